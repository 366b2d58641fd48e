//! The ways that should take a player to some part of his territory, to be played until one does.

use super::rim::Aside;
use super::territory::{Start, Territory};
use super::witness::{Approach, Step, Way};
use crate::geometry::{DVec3, Order};
use crate::links::{Crossing, Scramble};
use crate::motion::{Sphere, Works};
use crate::navmesh::{Spot, Terrain};
use crate::planners::Target;
use crate::route::{Goal, Navigator};
use crate::timetable::Timetable;
use std::sync::Arc;

/// Of the ways that should do, so many of each sort are played before the next sort.
const TRIES: usize = 2;

impl Territory {
    /// The indices of the starts, the nearest to a point first.
    pub fn starts_by(&self, point: DVec3) -> Vec<usize> {
        let (mut order, apart) =
            (Vec::from_iter(0..self.starts.len()), |&own: &usize| self.starts[own].motion.feet.distance(point));
        order.order_by(|a, b| apart(a).total_cmp(&apart(b)));
        order
    }

    pub fn way(&self, navigator: &Arc<Navigator>, start: usize, steps: Vec<Step>) -> Way {
        let Start { spawn, motion, .. } = self.starts[start];
        Way { navigator: navigator.clone(), spawn, start: motion, steps }
    }

    /// One step, from the first of some starts that lead to any of some islands: with margins if any does.
    fn ways_by(&self, islands: &[u32], starts: &[usize], step: Step) -> Vec<Way> {
        let mut ways = Vec::new();
        for (navigator, has_props) in [(&self.usual, false), (&self.all, false), (&self.all, true)] {
            let leading = navigator.links.islands.leading_to(islands.iter().copied());
            let leads = |&&start: &&usize| match (has_props, &self.starts[start]) {
                (true, start) => start.flood.is_some_and(|flood| {
                    self.floods[flood].1.islands.iter().zip(&leading).any(|(found, &leads)| leads && found.is_some())
                }),
                (false, start) => start.is_on_any(&leading),
            };
            ways.extend(
                starts.iter().filter(leads).take(TRIES).map(|&start| self.way(navigator, start, vec![step.clone()])),
            );
            if !ways.is_empty() {
                break;
            }
        }
        ways
    }

    pub fn ways_to_spot(&self, spot: Spot) -> Vec<Way> {
        self.ways_by(&[self.terrain().island(spot)], &self.starts_by(spot.at), Step::Go(Target::Spot(spot), None))
    }

    pub fn ways_along(&self, approach: Approach, starts: &[usize]) -> Vec<Way> {
        self.ways_by(&[self.terrain().island(approach.entry)], starts, Step::Approach(approach))
    }

    pub fn ways_aside(&self, aside: Aside, at: DVec3) -> Vec<Way> {
        self.approach(aside).map(|approach| self.ways_along(approach, &self.starts_by(at))).unwrap_or_default()
    }

    /// The islands from which a sphere is touched, on foot or in a flight with margins.
    pub fn islands_touching(&self, sphere: Sphere) -> Vec<u32> {
        let Navigator { terrain, links, .. } = &*self.all;
        let goal = terrain
            .mesh
            .nearest(sphere.centre)
            .map(|near| Goal::by(links.prover(terrain).sparing(true), links, sphere, near));
        goal.iter().flat_map(Goal::spots).map(|spot| terrain.island(spot)).collect()
    }

    /// The same with none.
    pub fn tight_touches(&self, sphere: Sphere) -> impl Iterator<Item = Crossing> + '_ {
        let Navigator { terrain, links, .. } = &*self.usual;
        let of = move |scramble: &Scramble| scramble.touches(terrain, links, sphere, true).into_iter();
        self.scrambles.iter().flat_map(of).map(|touch| touch.crossing)
    }

    /// The plainest first. Each sort is worked out only once those before it have all failed.
    pub fn ways_to<'a>(&'a self, sphere: Sphere, starts: &'a [usize]) -> impl Iterator<Item = Way> + 'a {
        let (terrain, go) = (self.terrain(), move || Step::Go(Target::Sphere { sphere, then: None }, None));
        // To look for flights that touch it a little sooner would cost more than all the rest.
        let on_foot = move || {
            let mut spots: Vec<_> = Goal::on_ground(terrain, sphere).spots().collect();
            spots.retain(|&spot| self.reached[terrain.island(spot) as usize]);
            spots.order_by(|a, b| a.at.distance(sphere.centre).total_cmp(&b.at.distance(sphere.centre)));
            let is_on_one = spots.iter().all(|&spot| terrain.island(spot) == terrain.island(spots[0]));
            let nearest = spots.first().filter(|_| is_on_one);
            let ways = |&spot: &Spot| self.ways_by(&[terrain.island(spot)], starts, Step::Go(Target::Spot(spot), None));
            nearest.map(ways).unwrap_or_default()
        };
        let works = Works::of(&terrain.level);
        let is_touching = move |&&start: &&usize| {
            sphere.is_touched(terrain.mover().among_any(works.as_ref()), &self.starts[start].motion)
        };
        let at_once = starts.iter().filter(is_touching).map(|&start| self.way(&self.usual, start, Vec::new()));
        let is_anyones = move |&&start: &&usize| {
            let own = &self.starts[start];
            let is_off_mesh = terrain.sure_footing(own.motion.feet).is_none() || own.islands.is_empty();
            is_off_mesh || own.flood.is_some_and(|flood| self.floods[flood].0 == start && self.is_among_props(sphere))
        };
        let by_planner =
            starts.iter().filter(is_anyones).take(TRIES).map(move |&start| self.way(&self.all, start, vec![go()]));
        at_once
            .chain(lazily(on_foot))
            .chain(lazily(move || self.ways_by(&self.islands_touching(sphere), starts, go())))
            .chain(self.tight_touches(sphere).flat_map(move |touch| self.ways_along(Approach::of(&touch), starts)))
            .chain(by_planner)
    }

    /// Whether a sphere is where a prop may be, or within a leap of one.
    fn is_among_props(&self, sphere: Sphere) -> bool {
        let (Terrain { level, body, .. }, feet) = (self.terrain(), sphere.centre - self.terrain().body.waist());
        let is_in_view = |own: &Arc<Timetable>| own.has_in_view(self.terrain(), (sphere.bounds(body), &|_| feet));
        level.props.sweeps.near(&sphere.bounds(body)).next().is_some()
            || self.usual.timetable.as_ref().is_some_and(is_in_view)
    }
}

fn lazily<T>(find: impl FnOnce() -> Vec<T>) -> impl Iterator<Item = T> {
    std::iter::once_with(find).flatten()
}
