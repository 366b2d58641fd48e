//! All that moves. A copy is a snapshot: it shares the levels, navmeshes and routes.

use super::task::Task;
use crate::behaviour::{Battle, Bot};
use crate::geometry::{Drawing, StateHasher};

#[derive(Clone)]
pub struct State {
    pub tick: u32,
    pub panes: Vec<PaneState>,
}

#[derive(Clone)]
pub struct PaneState {
    pub tasks: Vec<Task>,
    pub battle: Battle,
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
        }
        hasher.finish()
    }

    pub fn step(&mut self) {
        self.tick += 1;
        self.panes.iter_mut().for_each(PaneState::step);
    }
}

fn bots(tasks: &mut [Task]) -> Vec<(usize, &mut Bot)> {
    let numbered = tasks.iter_mut().enumerate();
    numbered
        .filter_map(|(agent, task)| if let Task::Fight(bot) = task { Some((agent, &mut **bot)) } else { None })
        .collect()
}

impl PaneState {
    pub fn new(mut tasks: Vec<Task>, ticks_left: u32) -> Self {
        let mut battle = Battle::default();
        battle.decide(&mut bots(&mut tasks));
        Self { tasks, battle, ticks_left }
    }

    /// The first task that has a recording.
    pub fn person(&self) -> Option<&Task> {
        self.tasks.iter().find(|task| task.person().is_some())
    }

    pub fn is_finished(&self) -> bool {
        self.ticks_left == 0 || self.tasks.iter().all(Task::is_finished)
    }

    pub fn step(&mut self) {
        self.battle.decisions.clear();
        if !self.is_finished() {
            self.ticks_left -= 1;
            self.tasks.iter_mut().for_each(Task::step);
            self.battle.step(&mut bots(&mut self.tasks));
        }
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        self.tasks.iter().enumerate().for_each(|(agent, task)| task.draw(agent, drawing));
        self.battle.draw(self.tasks.iter().enumerate().filter_map(|(agent, task)| Some((agent, task.bot()?))), drawing);
    }
}
