//! Carries a command out on a pane's state.

use super::pane::Pane;
use super::state::PaneState;
use super::worlds::{Need, Supply, Worlds};
use crate::agent::{Agent, Sent, Walker, stand_among};
use crate::input::{Field, Files, Refusal, grouped, limits};
use crate::job::{Meter, at_once};
use crate::navmesh::Terrain;
use crate::route::{Navigator, Switch};
use crate::scenario::{Command, Spawn};
use crate::traffic::Manners;
use std::sync::Arc;

/// What it takes to bake for a body that is new.
pub struct Supplies<'a> {
    pub worlds: &'a mut Worlds,
    pub files: &'a Files,
}

impl PaneState {
    /// Carries out those of the pane's commands that are due. One that cannot be, since the scenario has been edited, is
    /// a problem, and still takes up its id.
    pub fn catch_up(&mut self, pane: &Pane, supplies: &mut Supplies) {
        while let Some(logged) = pane.commands.get(self.obeyed).filter(|logged| logged.tick <= self.tick) {
            if let Err(Refusal { path, message }) =
                self.obey(&logged.command, &logged.field(self.obeyed), pane, supplies)
            {
                self.next_id += u32::from(matches!(logged.command, Command::Spawn(_)));
                self.world.next_box += u32::from(matches!(logged.command, Command::AddBox(_)));
                if self.refused.len() < limits::REFUSED_COMMANDS {
                    Arc::make_mut(&mut self.refused)
                        .push(Field::default().child(&path.unwrap_or_default()).problem(message));
                }
            }
            self.obeyed += 1;
        }
    }

    /// A refusal leaves everything as it was.
    pub fn obey(
        &mut self,
        command: &Command,
        field: &Field,
        pane: &Pane,
        supplies: &mut Supplies,
    ) -> Result<(), Refusal> {
        let edit = match *command {
            Command::Spawn(ref spawn) => return self.spawn(spawn, field, pane, supplies),
            Command::SetGoal { id, at } => {
                let place = self.place_of_spawned(id, field)?;
                self.agents[place].parts::<Sent>().into_iter().for_each(|(sent, walker)| sent.send(walker, at.into()));
                return Ok(());
            }
            Command::Remove { id } => {
                self.agents.remove(self.place_of_spawned(id, field)?);
                self.world.forget(id);
                return Ok(());
            }
            Command::SetLink { from, to, open, agent } => {
                return self.set_link(Switch { ends: [from.into(), to.into()], is_open: open }, agent, field);
            }
            Command::AddBox(ref solid) => (None, Some(solid)),
            Command::MoveBox { id, ref solid } => (Some(self.world.place_of_box(id, field)?), Some(solid)),
            Command::RemoveBox { id } => (Some(self.world.place_of_box(id, field)?), None),
        };
        self.world.replace_box(edit, &mut self.agents, pane.settings.voxels, field)?;
        self.world.changed_at = Some(self.tick);
        Ok(())
    }

    fn place_of_spawned(&self, id: u32, field: &Field) -> Result<usize, Refusal> {
        match self.place_of(id) {
            Some(place) if self.spawned().contains(&place) => Ok(place),
            Some(_) => Err(field
                .child("id")
                .refuse(format!("agent {id} has a task of its own: this is for one that was spawned."))),
            None => Err(no_agent(id, &field.child("id"))),
        }
    }

    fn set_link(&mut self, switch: Switch, agent: Option<u32>, field: &Field) -> Result<(), Refusal> {
        let own = agent.map(|id| self.agent(id).ok_or_else(|| no_agent(id, &field.child("agent")))).transpose()?;
        if own.is_some_and(|own| !own.walker.navigator.links.method.means().placed_links) {
            return Err(field.child("agent").refuse("has a method that uses no links."));
        }
        self.world.switch(agent, switch, &mut self.agents, field)
    }

    fn spawn(&mut self, spawn: &Spawn, field: &Field, pane: &Pane, supplies: &mut Supplies) -> Result<(), Refusal> {
        if self.spawned().len() >= limits::AGENTS {
            return Err(field.refuse(format!("the limit is {} spawned agents at once.", grouped(limits::AGENTS))));
        }
        let (settings, body) = (&pane.settings, spawn.body.unwrap_or(pane.settings.body));
        spawn
            .method
            .check(&body, &if spawn.body.is_some() { field.child("body") } else { Field::default().child("body") })?;
        let suits = |one: &&Arc<Navigator>| {
            let is_shrunk = one.terrain.mesh.grid.is_some_and(|grid| grid.radius > 0.0);
            one.terrain.body == body && one.links.method == spawn.method && is_shrunk
        };
        let (navigator, start) = match self.world.navigators.iter().find(suits) {
            Some(known) => {
                (known.clone(), stand_among(&known.terrain, self.works.as_ref(), spawn.at.into(), &field.child("at"))?)
            }
            None => {
                let made = self.bake_for(Need::new(body, spawn.method, settings), field, pane, supplies)?;
                let start = stand_among(&made.terrain, self.works.as_ref(), spawn.at.into(), &field.child("at"))?;
                (self.world.add(&made), start)
            }
        };
        let (walker, avoids) = (
            Walker { works: self.works.clone(), ..Walker::new(navigator, start) },
            spawn.avoidance.unwrap_or(settings.avoidance),
        );
        let manners = avoids.then(|| Manners::new(&walker, true));
        let agent = Agent { manners, ..Agent::new(walker, Sent::new(avoids)).among_others(self.next_id) };
        self.agents.insert(self.spawned().end, agent);
        self.next_id += 1;
        Ok(())
    }

    fn bake_for(&self, need: Need, field: &Field, pane: &Pane, supplies: &mut Supplies) -> Result<Navigator, Refusal> {
        if self.world.navigators.len() >= limits::BODIES {
            return Err(field.refuse(format!("the limit is {} agents that differ in body or method.", limits::BODIES)));
        }
        let (level, meter) = (self.world.level(), Meter::unread());
        let made = at_once(supplies.worlds.supply(&level.settings, need, supplies.files, &Worlds::default(), &meter));
        let supply = made.map_err(|refusal| field.refuse(refusal.message))?;
        let navigator = pane
            .settings
            .navigator(Supply { terrain: Terrain::new(level.clone(), supply.terrain.mesh, need.body), ..supply });
        Ok(at_once(navigator.charted(&meter)))
    }
}

pub fn no_agent(id: u32, field: &Field) -> Refusal {
    field.refuse(format!("there is no agent {id}."))
}
