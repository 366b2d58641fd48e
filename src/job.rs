//! Long work in slices. A job is an `async fn` that awaits `Meter::pause` wherever it may be interrupted; whoever
//! advances it can show progress between slices, or drop it to cancel. No executor and no clock is involved.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

pub struct Job<T> {
    future: Pin<Box<dyn Future<Output = T> + Send>>,
    meter: Meter,
}

/// A job that keeps its result until that is asked for.
pub struct Task<T> {
    job: Job<T>,
    outcome: Option<T>,
}

/// Where one part of a job reports how far it is.
#[derive(Clone)]
pub struct Meter {
    share: Arc<AtomicU64>,
    from: f64,
    to: f64,
}

impl<T> Job<T> {
    pub fn new<Work: Future<Output = T> + Send + 'static>(start: impl FnOnce(Meter) -> Work) -> Self {
        let meter = Meter::unread();
        Self { future: Box::pin(start(meter.clone())), meter }
    }

    /// Does one slice. Once it has given the result, it must not be called again.
    pub fn advance(&mut self) -> Option<T> {
        match self.future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        f64::from_bits(self.meter.share.load(Ordering::Relaxed))
    }
}

impl<T> Task<T> {
    pub fn new<Work: Future<Output = T> + Send + 'static>(start: impl FnOnce(Meter) -> Work) -> Self {
        Self { job: Job::new(start), outcome: None }
    }

    /// Does one slice, unless it has ended. Gives the share that is done, until it has.
    pub fn advance(&mut self) -> Option<f64> {
        self.outcome = self.outcome.take().or_else(|| self.job.advance());
        self.outcome.is_none().then(|| self.job.share())
    }

    /// Does whatever is left.
    pub fn finish(mut self) -> T {
        loop {
            if let Some(outcome) = self.outcome.take().or_else(|| self.job.advance()) {
                return outcome;
            }
        }
    }
}

impl<T, Fault: Clone> Task<Result<T, Fault>> {
    /// The same as `advance`, but a fault is told as soon as it is met.
    pub fn try_advance(&mut self) -> Result<Option<f64>, Fault> {
        let share = self.advance();
        if let Some(Err(fault)) = &self.outcome { Err(fault.clone()) } else { Ok(share) }
    }
}

impl Meter {
    pub fn unread() -> Self {
        Self { share: Arc::default(), from: 0.0, to: 1.0 }
    }

    /// The meter for the work between two shares of this part.
    pub fn between(&self, from: f64, to: f64) -> Self {
        let [from, to] = [from, to].map(|share| self.from + (self.to - self.from) * share);
        Self { share: self.share.clone(), from, to }
    }

    /// The meter for one of several equal pieces of this part.
    pub fn piece(&self, index: usize, count: usize) -> Self {
        self.between(index as f64 / count as f64, (index + 1) as f64 / count as f64)
    }

    /// Ends a slice, with so many of `count` things done.
    pub async fn pause(&self, done: usize, count: usize) {
        // Numbers that are not negative are in the same order as their bits.
        self.share.fetch_max(self.piece(done, count.max(1)).from.to_bits(), Ordering::Relaxed);
        let mut has_paused = false;
        poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
    }
}

/// Runs work to its end with no pause.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}
