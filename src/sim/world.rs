//! A pane's level as it is at one tick, as each of its bodies can get round it.

use crate::agent::Agent;
use crate::geometry::{Bounds, DVec3, StateHasher};
use crate::input::{Field, Refusal, grouped, limits};
use crate::job::{Meter, at_once};
use crate::level::{BoxSettings, Changes, Level};
use crate::motion::TICKS_PER_SECOND;
use crate::navmesh::{Terrain, bake};
use crate::route::{Navigator, Stage, Switch};
use crate::volume::{Room, VolumeMesh};
use crate::voxels::{VoxelSettings, Voxels};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct World {
    /// One for each body and method, and agent 0's first. There are none on the open plane.
    pub navigators: Vec<Arc<Navigator>>,
    /// The id of each of the level's boxes, and of the next.
    boxes: Arc<Vec<u32>>,
    pub next_box: u32,
    /// Each with the one agent that it is for, if it is not for all.
    switches: Arc<Vec<(Option<u32>, Switch)>>,
    /// The tick on which the level last changed.
    pub changed_at: Option<u32>,
}

impl World {
    pub fn new(navigators: Vec<Arc<Navigator>>) -> Self {
        let next_box = navigators.first().map_or(0, |first| first.terrain.level.settings.boxes.len() as u32);
        Self { navigators, boxes: Arc::new((0..next_box).collect()), next_box, ..Self::default() }
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.navigators[0].terrain.level
    }

    fn switches_for(&self, agent: Option<u32>) -> Vec<Switch> {
        self.switches.iter().filter(|(own, _)| own.is_none() || *own == agent).map(|&(_, switch)| switch).collect()
    }

    pub fn add(&mut self, navigator: &Navigator) -> Arc<Navigator> {
        self.navigators.push(Arc::new(navigator.switched(self.switches_for(None))));
        self.navigators[self.navigators.len() - 1].clone()
    }

    pub fn navigator_for(&self, Agent { id, walker, .. }: &Agent) -> Arc<Navigator> {
        let kind = |one: &Navigator| (one.terrain.body, one.links.method, one.terrain.mesh.grid);
        let is_its =
            |one: &&Arc<Navigator>| Arc::ptr_eq(one, &walker.navigator) || kind(one) == kind(&walker.navigator);
        let shared = self.navigators.iter().find(is_its);
        let shared = shared.expect("an agent's navigator comes from its world");
        let has_its_own = self.switches.iter().any(|(own, _)| *own == Some(*id));
        if has_its_own { Arc::new(shared.switched(self.switches_for(Some(*id)))) } else { shared.clone() }
    }

    /// Those whose route takes the link plan again.
    pub fn switch(
        &mut self,
        agent: Option<u32>,
        switch: Switch,
        agents: &mut [Agent],
        field: &Field,
    ) -> Result<(), Refusal> {
        let mut switches = self.switches.to_vec();
        switches.retain(|(own, earlier)| earlier.ends != switch.ends || agent.is_some() && *own != agent);
        // An open one is kept only to undo a closed one, which may name the same link by other ends.
        switches.extend(
            (!switch.is_open || switches.iter().any(|(_, earlier)| !earlier.is_open)).then_some((agent, switch)),
        );
        if switches.len() > limits::SWITCHES {
            return Err(
                field.refuse(format!("the limit is {} links that have been switched.", grouped(limits::SWITCHES)))
            );
        }
        self.switches = Arc::new(switches);
        if agent.is_none() {
            self.navigators =
                self.navigators.iter().map(|one| Arc::new(one.switched(self.switches_for(None)))).collect();
        }
        for own in agents.iter_mut().filter(|own| agent.is_none_or(|id| id == own.id)) {
            let navigator = self.navigator_for(own);
            own.move_to(navigator.clone(), &|stage| navigator.is_closed_to(stage));
        }
        Ok(())
    }

    /// Of an agent that has been removed.
    pub fn forget(&mut self, agent: u32) {
        Arc::make_mut(&mut self.switches).retain(|(own, _)| *own != Some(agent));
    }

    pub fn place_of_box(&self, id: u32, field: &Field) -> Result<usize, Refusal> {
        self.boxes.binary_search(&id).map_err(|_| field.child("id").refuse(format!("there is no box {id}.")))
    }

    /// Puts a box in the place of another, or of none, or takes one away. A refusal leaves everything as it was.
    pub fn replace_box(
        &mut self,
        (place, solid): (Option<usize>, Option<&BoxSettings>),
        agents: &mut [Agent],
        voxels: VoxelSettings,
        field: &Field,
    ) -> Result<(), Refusal> {
        let (mut settings, count) = (self.level().settings.clone(), self.boxes.len());
        let places = place.map_or(count..count, |place| place..place + 1);
        settings.boxes.splice(places.clone(), solid.cloned());
        if settings.boxes.len() > limits::SOLIDS {
            return Err(field.refuse(format!("the limit is {} boxes.", grouped(limits::SOLIDS))));
        }
        if settings.is_empty() {
            return Err(field.refuse("nothing would be left of the level."));
        }
        let level = Arc::new(self.level().edited(settings).checked(field)?);
        let (changes, mut repaired) = (Changes::between(self.level(), &level), Vec::new());
        for old in &self.navigators {
            repaired.push(Arc::new(at_once(repair(old, (&level, &changes), &repaired, voxels, field))?));
        }
        let id = place.map_or(self.next_box, |place| self.boxes[place]);
        Arc::make_mut(&mut self.boxes).splice(places, solid.map(|_| id));
        (self.navigators, self.next_box) = (repaired, self.next_box + u32::from(place.is_none()));
        for agent in agents {
            let body = agent.walker.body();
            let room = DVec3::new(1.5 * body.radius, body.height, 1.5 * body.radius);
            agent.move_to(self.navigator_for(agent), &|stage| {
                passes(stage, |bounds| changes.touch(&bounds.grown(room)))
            });
        }
        Ok(())
    }

    /// What a snapshot on this tick keeps alive that the one before does not.
    pub fn bytes(&self, tick: u32) -> usize {
        let is_new = self.changed_at.is_some_and(|changed| changed + TICKS_PER_SECOND >= tick);
        let cells = |one: &Navigator| one.volume.as_ref().map_or(0, |volume| volume.own_bytes());
        self.navigators
            .iter()
            .filter(|_| is_new)
            .map(|one| 2 * (one.terrain.mesh.bytes() + one.links.bytes) + cells(one))
            .sum()
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        for solid in self.changed_at.iter().flat_map(|_| &self.level().settings.boxes) {
            [solid.min, solid.max, [solid.yaw; 3]].into_iter().for_each(|vector| hasher.vector(vector.into()));
        }
        for (agent, Switch { ends, is_open }) in self.switches.iter() {
            ends.iter().for_each(|&end| hasher.vector(end));
            hasher.count(2 * agent.map_or(0, |id| id as usize + 1) + usize::from(*is_open));
        }
    }
}

fn passes(stage: &Stage, is_changed: impl Fn(Bounds) -> bool) -> bool {
    let walks = stage.walk.windows(2).map(|ends| Bounds::of(ends.iter().copied()));
    walks.chain(stage.crossing.as_ref().map(|crossing| crossing.extent)).any(is_changed)
}

/// Bodies that shared a navmesh go on sharing it with those that are `done`.
async fn repair(
    old: &Navigator,
    (level, changes): (&Arc<Level>, &Changes),
    done: &[Arc<Navigator>],
    voxels: VoxelSettings,
    field: &Field,
) -> Result<Navigator, Refusal> {
    let (Terrain { mesh, body, .. }, meter) = (&old.terrain, Meter::unread());
    let grid = mesh.grid.expect("a world's navmesh is baked");
    let mesh = match done.iter().map(|other| &other.terrain.mesh).find(|other| other.grid == Some(grid)) {
        Some(shared) => shared.clone(),
        None => Arc::new(
            bake(level, grid, Some((mesh, changes)), &meter).await.map_err(|why| field.refuse(why.to_string()))?,
        ),
    };
    if mesh.polygons.is_empty() && level.props.is_empty() && old.volume.is_none() {
        return Err(field.refuse(format!("no floor would be left with room for a body of radius {} m.", body.radius)));
    }
    let voxels = match old.voxels {
        Some(_) => Some(Arc::new(Voxels::build(level, body, voxels, &meter).await?)),
        None => None,
    };
    let volume = match &old.volume {
        Some(earlier) => {
            Some(Arc::new(VolumeMesh::build(Room::air(level, body), Some((earlier, changes)), &meter).await?))
        }
        None => None,
    };
    Ok(Navigator { voxels, volume, ..old.repaired(Terrain::new(level.clone(), mesh, *body), changes, &meter).await })
}
