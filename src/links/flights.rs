//! The flights that were tried for a level's links. After an edit, those that pass nowhere near it are not flown again.

use super::Attempt;
use crate::geometry::DVec3;
use crate::level::Changes;
use crate::motion::{KeptTrial, Mover, TICK, Trial};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault};
use std::sync::Mutex;
use twox_hash::XxHash64;

/// The mover feels the level for no more than this many radii round the feet.
const FELT: f64 = 6.0;

/// Every number, besides the level and the body, that decides a flight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Flight {
    /// The ends are the back of the run-up, the take-off and the aim.
    Leap { ends: [[u64; 3]; 3], late: bool, leap: u8 },
    /// The back of the run-up, the take-off, the edge and the aim.
    Drop([[u64; 3]; 4]),
    /// The rest of a pad's flight, from the state that it is in.
    Glide { from: [u64; 3], ticks: u32, feet: [u64; 3], velocity: [u64; 3], steer: [u64; 2] },
}

/// By their hashes, which are quicker to compare. Of two that share one, the later is kept.
#[derive(Default)]
pub struct Flights(BTreeMap<u64, Box<(Flight, Flown)>>);

type Flown = Result<KeptTrial, Attempt>;

impl Flight {
    fn key(&self) -> u64 {
        BuildHasherDefault::<XxHash64>::default().hash_one(self)
    }
}

/// The flights of one search for links, and those of an earlier one, for the same body, that it may take over.
pub struct FlightLog<'a> {
    earlier: Option<(&'a Flights, &'a Changes)>,
    flown: Mutex<Flights>,
    felt: f64,
}

pub fn bits(point: DVec3) -> [u64; 3] {
    point.to_array().map(f64::to_bits)
}

/// Metres from the body beyond which the level makes no difference to a flight.
pub fn felt(mover: Mover) -> f64 {
    // The speed of a run or of the strongest pad bounds how far the body strays within a tick.
    let launches = mover.level.launchers.iter().map(|launcher| launcher.velocity().length());
    FELT * mover.body.radius + 2.0 * launches.fold(mover.body.run_speed, f64::max) * TICK
}

impl<'a> FlightLog<'a> {
    pub fn after(earlier: Option<(&'a Flights, &'a Changes)>, mover: Mover) -> Self {
        Self { earlier, flown: Mutex::default(), felt: felt(mover) }
    }

    pub fn recall_or<'m>(
        &self,
        flight: Flight,
        mover: Mover<'m>,
        fly: impl FnOnce() -> Result<Trial<'m>, Attempt>,
    ) -> Result<Trial<'m>, Attempt> {
        let result = self.recall(flight, mover).unwrap_or_else(fly);
        let kept = result.as_ref().map(Trial::keep).map_err(Attempt::clone);
        self.flown
            .lock()
            .expect("nothing panics while it holds the log")
            .0
            .insert(flight.key(), Box::new((flight, kept)));
        result
    }

    fn recall<'m>(&self, flight: Flight, mover: Mover<'m>) -> Option<Result<Trial<'m>, Attempt>> {
        let ((flights, changes), body) = (self.earlier?, mover.body);
        let (_, flown) = &**flights.0.get(&flight.key()).filter(|known| known.0 == flight)?;
        let result = flown.as_ref().map(|kept| kept.resume(mover)).map_err(Attempt::clone);
        let extent = result.as_ref().map_or_else(|attempt| attempt.extent, |trial| trial.extent);
        let felt = extent.grown(DVec3::splat(self.felt));
        let may_leave_level = changes.bottom.is_some_and(|bottom| extent.min.y < bottom - body.height);
        (!may_leave_level && !changes.touch(&felt)).then_some(result)
    }

    pub fn finish(self) -> Flights {
        self.flown.into_inner().unwrap_or_default()
    }
}
