//! Commands at run time. Each acts from the present tick on, and is logged, so that the run rewinds and replays.

use super::obey::{Supplies, no_agent};
use super::{Event, Simulation};
use crate::agent::{Sent, SentStatus};
use crate::input::{Field, Refusal, grouped, limits};
use crate::level::BoxSettings;
use crate::scenario::{Command, LoggedCommand, Scenario, Spawn};
use serde_json::json;

impl Simulation {
    /// Adds an agent, and gives its id. A body or a method that is new to the pane is baked for first.
    pub fn spawn(&mut self, pane: usize, spawn: Spawn) -> Result<u32, Refusal> {
        self.command(pane, Command::Spawn(spawn.into()))
    }

    /// Sends an agent that was spawned to the floor at a point, or else to touch the point. Returns whether it has a route.
    pub fn set_goal(&mut self, pane: usize, id: u32, at: [f64; 3]) -> Result<bool, Refusal> {
        self.command(pane, Command::SetGoal { id, at })?;
        let sent = self.now.panes[pane].agent(id).and_then(|agent| agent.brain::<Sent>());
        Ok(sent.is_some_and(|sent| sent.status != SentStatus::Lost))
    }

    /// Takes away an agent that was spawned.
    pub fn remove(&mut self, pane: usize, id: u32) -> Result<(), Refusal> {
        self.command(pane, Command::Remove { id }).map(drop)
    }

    /// Gives its id. Those of `level.boxes` are their places in that list.
    pub fn add_box(&mut self, pane: usize, solid: BoxSettings) -> Result<u32, Refusal> {
        self.command(pane, Command::AddBox(solid))
    }

    pub fn move_box(&mut self, pane: usize, id: u32, solid: BoxSettings) -> Result<(), Refusal> {
        self.command(pane, Command::MoveBox { id, solid }).map(drop)
    }

    pub fn remove_box(&mut self, pane: usize, id: u32) -> Result<(), Refusal> {
        self.command(pane, Command::RemoveBox { id }).map(drop)
    }

    /// Switches a link off, or on again: for one agent, as its [`View`](super::View) numbers its links, or else for all.
    pub fn set_link_open(&mut self, pane: usize, index: usize, open: bool, agent: Option<u32>) -> Result<(), Refusal> {
        let field = Field::default().child("setLink");
        let view = self.view(pane, agent).ok_or_else(|| agent.map_or(no_level(&field), |id| no_agent(id, &field)))?;
        let ends = view.ends_of_link(index).ok_or_else(|| field.refuse(format!("there is no link {index}.")))?;
        self.command(pane, Command::SetLink { from: ends[0].into(), to: ends[1].into(), open, agent }).map(drop)
    }

    /// Gives the id of whatever it adds. Commands that were given on later ticks, before a rewind, are forgotten.
    pub(crate) fn command(&mut self, pane: usize, command: Command) -> Result<u32, Refusal> {
        let (field, tick, state) = (Field::default().child(command.name()), self.now.tick, &mut self.now.panes[pane]);
        command.validate(&field)?;
        if state.world.navigators.is_empty() {
            return Err(no_level(&field));
        }
        if tick > state.last_tick {
            return Err(field.refuse("the pane's duration is up."));
        }
        if state.obeyed >= limits::COMMANDS {
            return Err(field.refuse(format!("the limit is {} commands.", grouped(limits::COMMANDS))));
        }
        let id = if matches!(command, Command::Spawn(_)) { state.next_id } else { state.world.next_box };
        state.obey(
            &command,
            &field,
            &self.panes[pane],
            &mut Supplies { worlds: &mut self.worlds, files: &self.files },
        )?;
        self.panes[pane].commands.truncate(state.obeyed);
        self.panes[pane].commands.push(LoggedCommand { tick, command });
        state.obeyed += 1;
        self.history.forget_after(&self.now);
        self.verdicts.forget_after(&self.now);
        Ok(id)
    }

    /// Arrivals and lost routes from one tick to another, both included, as far as the run has been simulated. Whatever
    /// a command brings about at once comes with the next tick.
    pub fn events(&self, pane: usize, from: u32, to: u32) -> impl Iterator<Item = &Event> {
        self.history.events(pane, from, to)
    }

    /// The scenario with the commands in it, and whatever a person has played. It gives this very run.
    pub fn scenario(&self) -> Result<Scenario, Refusal> {
        let values = self.panes.iter().zip(&self.now.panes).enumerate().flat_map(|(index, (pane, state))| {
            let commands = (pane.commands != pane.settings.commands)
                .then(|| (Field::default().child("commands"), json!(pane.commands)));
            let played = state.person().filter(|_| pane.has_been_played).and_then(|agent| {
                let field = pane.settings.agents[agent.id as usize].field.child("recording");
                Some((field, json!({ "inputs": agent.brain.person()?.inputs(), "hash": null })))
            });
            commands.into_iter().chain(played).map(move |(field, value)| (index, field, value))
        });
        self.scenario.with(values)
    }
}

fn no_level(field: &Field) -> Refusal {
    field.refuse("needs a level, and this pane has none.")
}
