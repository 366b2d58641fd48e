//! A watcher who guesses each next node from the last few.
//!
//! It rules out the nodes that it remembers being searched. It has a hunch for each node that it remembers, that the
//! enemy goes to the nearest to that one, and one more, that the enemy goes where it went from here last time. It
//! follows whichever hunch has the best record.

use crate::job::Meter;
use crate::patrol::{Beat, Pool};

#[derive(Clone, Copy, Default)]
struct Record {
    hits: u32,
    tries: u32,
}

impl Record {
    /// Laplace's rule of succession, so that an untried hunch counts as an even chance.
    fn promise(self) -> f64 {
        f64::from(self.hits + 1) / f64::from(self.tries + 2)
    }
}

/// The share of the moves between `visits` that it guesses, if there are any.
pub async fn predictability(beat: &Beat, nodes: &[u32], visits: &[u32], meter: &Meter) -> Option<f64> {
    let (memory, precision) = (beat.settings.watcher, beat.settings.precision());
    let pool = Pool::new(&beat.distances, nodes.iter().copied());
    let (mut records, mut habits) = (vec![Record::default(); memory + 1], vec![None; beat.distances.nodes.len()]);
    let (mut hits, mut guesses) = (0, Vec::new());
    for step in 1..visits.len() {
        let (recent, current) = (&visits[step.saturating_sub(memory)..step], visits[step - 1] as usize);
        let is_open = |node: u32| recent.iter().all(|&seen| seen != node && beat.separation(seen, node) >= precision);
        guesses.clear();
        guesses
            .extend((0..memory).map(|lag| pool.nearest_where(recent[recent.len().saturating_sub(1 + lag)], is_open)));
        guesses.push(habits[current]);
        let offered = guesses.iter().zip(&records).filter_map(|(guess, record)| Some((record.promise(), (*guess)?)));
        let followed = offered.reduce(|held, other| if other.0 > held.0 { other } else { held });
        hits += usize::from(followed.is_some_and(|(_, guess)| guess == visits[step]));
        for (guess, record) in guesses.iter().zip(&mut records) {
            record.tries += u32::from(guess.is_some());
            record.hits += u32::from(*guess == Some(visits[step]));
        }
        habits[current] = Some(visits[step]);
        if step % 256 == 0 {
            meter.pause(step, visits.len()).await;
        }
    }
    (visits.len() > 1).then(|| hits as f64 / (visits.len() - 1) as f64)
}
