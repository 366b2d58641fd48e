//! Playing: a person's inputs are written into a pane's recording as the simulation steps.

use super::Simulation;
use super::task::Task;
use crate::agent::{Control, Person, Recording};

impl Simulation {
    /// Holds `control` for this many ticks, as the pane's first runner or fighter that has a `recording`. Whatever was
    /// recorded after the present tick is lost; if the recording ends before it, the simulation goes back to there.
    ///
    /// Returns whether that person has more to play.
    pub fn record(&mut self, pane: usize, control: Control, ticks: u32) -> bool {
        let recorded = self.now.panes[pane].person().and_then(Task::person).map(Person::recorded_ticks);
        if let Some(recorded) = recorded.filter(|&recorded| recorded < self.now.tick && self.player(pane).is_some()) {
            self.seek(recorded);
        }
        for _ in 0..ticks {
            let Some((person, is_grounded)) = self.player(pane) else { break };
            // A jump that is held in the air does nothing, and would only lengthen the link.
            person.record(Control {
                jump: control.jump && is_grounded,
                bounce: control.bounce && is_grounded,
                ..control
            });
            self.history.forget_after(&self.now);
            self.step(1);
        }
        self.player(pane).is_some()
    }

    /// The person, if there is more to play, and whether the body is on the ground.
    fn player(&self, pane: usize) -> Option<(&Person, bool)> {
        let state = &self.now.panes[pane];
        let task = state.person().filter(|task| !matches!(task, Task::Course(run) if run.is_past_last_checkpoint()))?;
        (state.ticks_left > 0).then_some((task.person()?, task.motion()?.grounded))
    }

    /// That person's inputs up to the present tick, with the hash of where they have led. As the task's `recording`,
    /// they replay the run.
    pub fn recording(&self, pane: usize) -> Option<Recording> {
        self.now.panes[pane].person()?.recording()
    }
}
