//! The brain of one of a crowd: it goes round the stations, to a random spot of each.

use super::Site;
use crate::agent::{Brain, Counted, EventKind, Intent, Score, Setback, Walker};
use crate::geometry::{DVec3, Random, StateHasher, Vec3Swizzles};
use crate::links::Crossing;
use crate::navmesh::Spot;
use crate::planners::Target;
use crate::route::Stage;
use std::sync::Arc;

/// Radii from its goal at which it has arrived.
const ARRIVAL: f64 = 2.0;
/// The first so many have their ways drawn.
const WAYS_DRAWN: u32 = 6;

#[derive(Clone)]
pub struct Wanderer {
    pub(super) site: Arc<Site>,
    random: Random,
    /// The one that it is bound for, and the last that it got to.
    station: usize,
    last_station: usize,
    goal: Spot,
    origin: Spot,
    ticks: u32,
    pub arrivals: u32,
    pub no_route: u32,
    pub falls: u32,
    /// The first time that it had no route, and that it was stuck.
    pub mishaps: [Option<Arc<Mishap>>; 2],
}

pub struct Mishap {
    pub tick: u32,
    /// From where, and to where.
    pub ends: [DVec3; 2],
}

impl Wanderer {
    pub(super) fn setting_out(
        site: Arc<Site>,
        (station, spot): (usize, Spot),
        random: Random,
        walker: &mut Walker,
    ) -> Self {
        let (last_station, goal, origin, mishaps) = (station, spot, spot, [None, None]);
        let mut wanderer = Self {
            site,
            random,
            station,
            last_station,
            goal,
            origin,
            ticks: 0,
            arrivals: 0,
            no_route: 0,
            falls: 0,
            mishaps,
        };
        wanderer.choose_goal(walker);
        wanderer
    }

    fn choose_goal(&mut self, walker: &mut Walker) {
        self.station = (self.station + 1) % self.site.spots.len();
        let spots = &self.site.spots[self.station];
        self.goal = spots[self.random.below(spots.len())];
        walker.ask_for(Target::Spot(self.goal));
    }

    /// A goal may be at any height beside the body: a navmesh with a raised step knows those at a ledge only roughly.
    fn has_arrived(&self, walker: &Walker) -> bool {
        let (offset, body) = (self.goal.at - walker.motion.feet, walker.body());
        if self.goal.is_aloft() {
            return offset.length() <= ARRIVAL * body.radius;
        }
        offset.xz().length() <= ARRIVAL * body.radius
            && (-body.radius - walker.terrain().mesh.step..body.height).contains(&offset.y)
            && walker.is_footed()
    }

    /// It is reported, and tries its next goal. One that a box has since been put on is no fault.
    fn give_up(&mut self, walker: &mut Walker, setback: Setback) {
        if walker.navigator.find_again(self.goal).is_some() {
            self.no_route += u32::from(setback == Setback::NoRoute);
            let mishap = Mishap { tick: self.ticks, ends: [walker.motion.feet, self.goal.at] };
            self.mishaps[setback as usize].get_or_insert_with(|| Arc::new(mishap));
        }
        walker.news.push(EventKind::Lost);
        self.choose_goal(walker);
    }

    /// It begins again at its goal, and goes back.
    fn climb_back(&mut self, walker: &mut Walker) {
        let start = walker.navigator.spot_at(self.goal.at).and_then(|spot| walker.navigator.rest_at(spot));
        start.into_iter().for_each(|start| walker.place(start));
        std::mem::swap(&mut self.goal, &mut self.origin);
        walker.ask_for(Target::Spot(self.goal));
        self.falls += 1;
    }
}

impl Brain for Wanderer {
    /// It has no `review`: to fetch each brain twice a tick would cost a large crowd 3% of its time.
    fn think(&mut self, walker: &mut Walker) -> Intent {
        if self.has_arrived(walker) {
            // With the other stations out of reach, it has only moved about within its own.
            self.arrivals += u32::from(self.site.spots.len() == 1 || self.station != self.last_station);
            (self.last_station, self.origin) = (self.station, self.goal);
            walker.news.push(EventKind::Arrived);
            self.choose_goal(walker);
        } else if !walker.motion.grounded && walker.mover().has_perished(&walker.motion) {
            self.climb_back(walker);
        } else if let Some(setback) = walker.follower.setback {
            self.give_up(walker, setback);
        }
        self.ticks += 1;
        Intent::Follow
    }

    fn score(&self) -> Score {
        Score { counts: Counted::Goals, done: self.arrivals as usize, total: 0 }
    }

    /// Most routes have a stage or two, and outlast a few snapshots.
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of::<(Stage, Crossing)>() / 2
    }

    fn add_to_hash(&self, hasher: &mut StateHasher) {
        hasher.count(self.arrivals as usize);
    }

    fn shows_route(&self, agent: u32) -> bool {
        agent < self.site.first + WAYS_DRAWN
    }
}
