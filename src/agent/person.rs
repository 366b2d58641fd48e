//! A runner whose inputs come from a recording, which may still be being made.

use super::tape::Tape;
use super::{Control, Keys};
use crate::geometry::StateHasher;
use crate::input::{Field, Refusal};
use crate::motion::Motion;
use crate::navmesh::Terrain;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex, MutexGuard};

/// A person's run, or a bot's.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with inputs")]
#[non_exhaustive]
pub struct Recording {
    /// The inputs by tick, as text.
    pub inputs: String,
    /// Of the runner's last state. A replay that ends in another is listed under `problems`.
    pub hash: Option<String>,
}

struct Take {
    tape: Tape,
    hash: Option<String>,
}

#[derive(Clone)]
pub struct Person {
    /// Shared by every snapshot. It changes only from the present tick on, and later snapshots are then dropped.
    take: Arc<Mutex<Take>>,
    tick: u32,
    /// Where a reset or a fall from the level returns to, and the number of checkpoints reached before it.
    haven: (Motion, usize),
}

/// Frozen: recordings keep this hash, so it covers only what the inputs and the mover decide.
fn hash(tick: u32, motion: &Motion, reached: usize) -> String {
    let mut hasher = StateHasher::default();
    [tick as usize, motion.grounded.into(), reached].into_iter().for_each(|count| hasher.count(count));
    [motion.feet, motion.velocity].into_iter().for_each(|vector| hasher.vector(vector));
    hasher.finish()
}

impl Recording {
    /// With where it has led.
    pub(crate) fn of(tape: &Tape, motion: &Motion, reached: usize) -> Self {
        Self { inputs: tape.to_string(), hash: Some(hash(tape.ticks(), motion, reached)) }
    }

    pub(crate) fn validate(&self, field: &Field) -> Result<(), Refusal> {
        self.tape(field).map(drop)
    }

    fn tape(&self, field: &Field) -> Result<Tape, Refusal> {
        Tape::parse(&self.inputs).map_err(|message| field.child("inputs").refuse(message))
    }
}

impl Person {
    pub fn new(recording: &Recording, start: Motion, field: &Field) -> Result<Self, Refusal> {
        let take = Take { tape: recording.tape(field)?, hash: recording.hash.clone() };
        Ok(Self { take: Arc::new(Mutex::new(take)), tick: 0, haven: (start, 0) })
    }

    fn take(&self) -> MutexGuard<'_, Take> {
        self.take.lock().expect("nothing panics while it holds the tape")
    }

    pub fn recorded_ticks(&self) -> u32 {
        self.take().tape.ticks()
    }

    pub fn is_out_of_inputs(&self) -> bool {
        self.tick >= self.recorded_ticks()
    }

    pub fn is_at_end(&self) -> bool {
        self.tick == self.recorded_ticks()
    }

    pub fn next_keys(&mut self) -> Keys {
        self.tick += 1;
        self.take().tape.at(self.tick - 1).unwrap_or_default()
    }

    /// Replaces all that was recorded from this tick on with one tick of `control`.
    pub fn record(&self, control: Control) {
        let mut take = self.take();
        take.tape.truncate(self.tick);
        take.tape.push(control);
        take.hash = None;
    }

    pub fn haven(&self) -> Motion {
        self.haven.0
    }

    /// The first safe ground after each checkpoint becomes the haven.
    pub fn note_ground(&mut self, terrain: &Terrain, motion: &Motion, reached: usize) {
        if reached > self.haven.1 && motion.grounded && terrain.spot_underfoot(motion.feet, 0.0).is_some() {
            self.haven = (Motion::standing(motion.feet), reached);
        }
    }

    /// All that has been recorded.
    pub fn inputs(&self) -> String {
        self.take().tape.to_string()
    }

    /// The run up to this tick.
    pub fn recording(&self, motion: &Motion, reached: usize) -> Recording {
        let mut tape = self.take().tape.clone();
        tape.truncate(self.tick);
        Recording::of(&tape, motion, reached)
    }

    /// Why a replay that ends here is not the run that was recorded, if it is not.
    pub fn discrepancy(&self, motion: &Motion, reached: usize) -> Option<String> {
        let (kept, found) = (self.take().hash.clone()?, hash(self.tick, motion, reached));
        (!kept.eq_ignore_ascii_case(&found)).then(|| {
            format!(
                "This run replays differently from when it was recorded: it ends with the hash {found}. The level, the \
                 course or the body has changed since, or this release moves a body differently."
            )
        })
    }
}
