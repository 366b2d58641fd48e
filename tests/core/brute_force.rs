//! The quickest way among props, by trying every input on every few ticks. It shares only the mover with the planner.
//!
//! It keeps a bot's margin: it stands, takes off and lands only a radius inside the edges of the floor and the props.

use crate::support::*;
use std::collections::{BTreeMap, BTreeSet};
use wayleap::internals::*;

const TICKS: u32 = 4;
const CELL: f64 = 0.3;
const HEADINGS: u32 = 16;

struct Search<'a> {
    terrain: &'a Terrain,
    /// The level without its props.
    bare: Terrain,
    goal: Sphere,
    best: u32,
    /// By step of time, one state for each cell.
    pending: BTreeMap<u32, BTreeMap<Cell, (Motion, Works)>>,
}

type Cell = (Option<u16>, [i32; 3], Vec<bool>);

impl Search<'_> {
    fn has_margin(&self, trial: &Trial) -> bool {
        let (Motion { feet, ground, grounded, .. }, radius) = (trial.motion, self.terrain.body.radius);
        let Some(ground) = ground.map(usize::from) else {
            return grounded && self.bare.spots_underfoot(feet, radius / 4.0).next().is_some();
        };
        let solid = self.terrain.level.settings.props[ground].solid();
        let (min, max) = (DVec3::from(solid.min), DVec3::from(solid.max));
        let offset = solid.axes().transpose() * (trial.now().pose_of(ground).unwrap().undo(feet) - min.midpoint(max));
        (offset.abs() - ((max - min) / 2.0 - radius).max(DVec3::ZERO)).xz().max_element() <= radius / 4.0
    }

    fn cell(&self, motion: &Motion, works: &Works) -> Cell {
        let level = &self.terrain.level;
        let pose = motion.ground.and_then(|ground| works.pose(level, ground.into(), works.time()));
        let local = pose.map_or(motion.feet, |pose| pose.undo(motion.feet));
        let away = (0..level.props.all.len()).map(|prop| works.rests_from(level, prop) > works.time());
        (motion.ground, (local / CELL + 0.37).floor().as_ivec3().to_array(), away.collect())
    }

    /// Returns whether it has stayed within the margins.
    fn go(&mut self, (motion, works): &(Motion, Works), input: Input) -> bool {
        let mut trial = Trial::new(self.terrain.mover().among(works), *motion);
        let (mut has_stayed, mut outside) = (true, 0);
        trial.mark = Some(self.goal);
        trial.step(input);
        while !trial.script.ticks().is_multiple_of(TICKS) || !self.has_margin(&trial) {
            let (was_aloft, is_inside) = (!trial.motion.grounded, trial.motion.grounded && self.has_margin(&trial));
            (has_stayed, outside) = (has_stayed && is_inside, outside + u32::from(!is_inside && !was_aloft));
            trial.step(Input::toward(input.steer));
            let lands_badly =
                was_aloft && trial.motion.grounded && trial.script.ticks() > 12 && !self.has_margin(&trial);
            if trial.is_lost() || trial.motion.feet.y < trial.lowest_landing() || outside > 16 || lands_badly {
                return false;
            }
        }
        let now = trial.works.clone().unwrap();
        trial.touched.into_iter().for_each(|tick| self.best = self.best.min(works.tick + tick));
        // Nothing goes faster than a run on the fastest prop.
        let (fastest, body) = (self.terrain.body.run_speed + self.terrain.level.props.top_speed, &self.terrain.body);
        let left = trial.motion.feet.xz().distance(self.goal.centre.xz()) - self.goal.radius - body.radius;
        if now.time() + left / fastest < f64::from(self.best) * TICK {
            let cell = self.cell(&trial.motion, &now);
            self.pending.entry(now.tick).or_default().entry(cell).or_insert((trial.motion, now));
        }
        has_stayed
    }
}

/// The tick of the first touch, if that is before some other.
pub fn quickest(terrain: &Terrain, start: Motion, goal: Sphere, before: u32) -> Option<u32> {
    let bare = terrain.level.edited(terrain.level.settings.without_props());
    let mut search = Search {
        terrain,
        bare: crate::support::terrain(bare, terrain.body),
        goal,
        best: before,
        pending: BTreeMap::new(),
    };
    let (works, mut settled) = (Works::of(&terrain.level).unwrap(), BTreeSet::new());
    search.go(&(start, works), Input::default());
    while let Some((tick, states)) = search.pending.pop_first().filter(|(tick, _)| *tick < search.best) {
        for (index, (cell, state)) in states.into_iter().enumerate() {
            search.go(&state, Input::default());
            let near = |reach: f64| {
                terrain.level.props.sweeps.near(&Bounds::of([state.0.feet]).grown(DVec3::splat(reach))).next().is_some()
            };
            // Far from every prop, a later visit can do nothing that the first did not.
            if !settled.insert(cell) && !near(6.0) {
                continue;
            }
            for heading in plan::compass(HEADINGS) {
                let is_at_edge = !search.go(&state, Input::toward(heading));
                let turn = (index as u32 + tick / TICKS) % 6;
                if is_at_edge || turn == 0 && near(2.5) {
                    search.go(&state, jumping_if(true, heading * if turn % 3 == 2 { 0.6 } else { 1.0 }));
                }
            }
        }
    }
    (search.best < before).then_some(search.best)
}
