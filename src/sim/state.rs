//! All that moves. A copy is a snapshot: it shares the levels, navmeshes and routes.

use super::task::{AgentState, Task};
use crate::behaviour::{Battle, Bot};
use crate::crowd::{Crowd, Presence, Stopwatch};
use crate::geometry::{DVec2, Drawing, StateHasher, Vec3Swizzles};

#[derive(Clone)]
pub struct State {
    pub tick: u32,
    pub panes: Vec<PaneState>,
}

#[derive(Clone)]
pub struct PaneState {
    pub tasks: Vec<Task>,
    pub battle: Battle,
    pub crowd: Option<Crowd>,
    pub ticks_left: u32,
}

impl State {
    pub fn is_finished(&self) -> bool {
        self.panes.iter().all(PaneState::is_finished)
    }

    pub fn hash(&self) -> String {
        let mut hasher = StateHasher::default();
        hasher.count(self.tick as usize);
        for pane in &self.panes {
            pane.tasks.iter().for_each(|task| task.add_to_hash(&mut hasher));
            pane.battle.add_to_hash(&mut hasher);
            pane.crowd.iter().for_each(|crowd| crowd.add_to_hash(&mut hasher));
        }
        hasher.finish()
    }

    /// With a stopwatch for each pane.
    pub fn step(&mut self, watches: &mut [Stopwatch]) {
        self.tick += 1;
        self.panes.iter_mut().zip(watches).for_each(|(pane, watch)| pane.step(watch));
    }

    pub fn bytes(&self) -> usize {
        self.panes.iter().map(PaneState::bytes).sum()
    }
}

fn bots(tasks: &mut [Task]) -> Vec<(usize, &mut Bot)> {
    let numbered = tasks.iter_mut().enumerate();
    numbered
        .filter_map(|(agent, task)| if let Task::Fight(bot) = task { Some((agent, &mut **bot)) } else { None })
        .collect()
}

impl PaneState {
    pub fn new(mut tasks: Vec<Task>, crowd: Option<Crowd>, ticks_left: u32) -> Self {
        let mut battle = Battle::default();
        battle.decide(&mut bots(&mut tasks));
        Self { tasks, battle, crowd, ticks_left }
    }

    fn bytes(&self) -> usize {
        self.tasks.iter().map(Task::bytes).sum::<usize>()
            + self.battle.bytes()
            + self.crowd.as_ref().map_or(0, Crowd::bytes)
    }

    /// The first task that has a recording.
    pub fn person(&self) -> Option<&Task> {
        self.tasks.iter().find(|task| task.person().is_some())
    }

    pub fn is_finished(&self) -> bool {
        self.ticks_left == 0 || self.crowd.is_none() && self.tasks.iter().all(Task::is_finished)
    }

    pub fn step(&mut self, watch: &mut Stopwatch) {
        self.battle.decisions.clear();
        if !self.is_finished() {
            self.ticks_left -= 1;
            watch.begin_tick();
            self.tasks.iter_mut().for_each(Task::step);
            self.battle.step(&mut bots(&mut self.tasks));
            watch.lap(|times| &mut times.others);
            if let Some(crowd) = &mut self.crowd {
                let presence = |task: &Task| {
                    let velocity = if task.is_finished() { DVec2::ZERO } else { task.motion()?.velocity.xz() };
                    Some(Presence::unyielding(task.motion()?.feet, velocity, task.state().radius))
                };
                crowd.step(self.tasks.iter().filter_map(presence), watch);
            }
        }
    }

    /// The tasks' agents, and then the crowd's.
    pub fn agents(&self) -> impl Iterator<Item = AgentState> + '_ {
        let members = self.crowd.iter().flat_map(|crowd| {
            let body = &crowd.site.navigator.terrain.body;
            crowd.members.iter().map(move |member| {
                AgentState::of(member.motion, Some(body), member.walked, [member.arrivals as usize, 0])
            })
        });
        self.tasks.iter().map(Task::state).chain(members)
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        self.crowd.iter().for_each(|crowd| crowd.draw(self.tasks.len(), drawing));
        self.tasks.iter().enumerate().for_each(|(agent, task)| task.draw(agent, drawing));
        self.battle.draw(self.tasks.iter().enumerate().filter_map(|(agent, task)| Some((agent, task.bot()?))), drawing);
    }
}
