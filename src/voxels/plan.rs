use crate::geometry::DVec3;
use crate::motion::{Input, KeptTrial, Script, Sphere, Trial};

/// One leg to plan.
#[derive(Clone)]
pub struct Errand {
    /// With no inputs yet. In the air it knows how far the body may still fall.
    pub start: KeptTrial,
    /// Inputs that are known to end its flight safely.
    pub way_down: Vec<Input>,
    pub sphere: Sphere,
    /// Where the body means to go afterwards.
    pub then: Option<DVec3>,
}

pub struct Plan {
    /// Up to the touch of the sphere, unless that is later than the end of the longest run.
    pub inputs: Vec<Input>,
    /// The next errand's start and way down.
    pub end: KeptTrial,
    pub way_down: Vec<Input>,
    /// The moves that the search tried.
    pub work: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct NoPlan {
    /// The budget ran out. Otherwise every state was tried.
    pub gave_up: bool,
    /// Of the places that it got to.
    pub closest: DVec3,
    pub work: u32,
}

impl Plan {
    /// `earlier` inputs lead to the start of `last`, which touches the sphere.
    pub(super) fn new(mut earlier: Vec<Input>, mut start: Trial, last: &Script, work: u32) -> Self {
        let mut inputs = last.inputs();
        while let Some(input) = start.touched.is_none().then(|| inputs.next()).flatten() {
            start.step(input);
            earlier.push(input);
        }
        start.script = Script::default();
        Self { inputs: earlier, end: start.keep(), way_down: inputs.collect(), work }
    }
}
