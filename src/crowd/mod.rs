//! Many agents that go from place to place, dodge each other, and take turns at doors and links.
//!
//! A tick is a few stages, each over all the agents, and each reads only what the stages before it wrote. So no agent
//! gains by its place in the list.

mod avoid;
mod grid;
mod member;
mod places;
mod queues;
mod report;
mod settings;
mod slide;
mod stopwatch;
mod traced;
mod turns;
mod velocity;

pub use avoid::Presence;
pub use member::Member;
pub use report::CrowdReport;
pub use settings::CrowdSettings;
pub use stopwatch::{Stopwatch, TickTimes};

use crate::geometry::{DVec2, DVec3, Purpose, Random, Vec3Swizzles};
use crate::input::{Field, Refusal};
use crate::job::Meter;
use crate::navmesh::Spot;
use crate::route::Navigator;
use grid::Grid;
use member::{STUCK_AFTER, Stance, Waypoint};
use queues::Queues;
use std::cell::RefCell;
use std::sync::Arc;
use turns::Turns;

/// Routes that are sought on one tick: so many, and one more for every so many agents.
const PLANS: usize = 4;
const AGENTS_PER_PLAN: usize = 100;
const PLANS_PER_SLICE: usize = 256;
/// A landing is kept clear for this many ticks beforehand.
const LANDING_NOTICE: u32 = 60;

/// What stays the same through a run.
pub struct Site {
    pub navigator: Navigator,
    settings: CrowdSettings,
    /// By station.
    spots: Vec<Vec<Spot>>,
}

#[derive(Clone)]
pub struct Crowd {
    pub site: Arc<Site>,
    pub members: Vec<Member>,
    random: Random,
    tick: u32,
    /// The agent that is first in line to plan.
    next_to_plan: usize,
    totals: CrowdReport,
    /// From where, and to where.
    first_without_route: Option<[DVec3; 2]>,
    first_stuck: Option<[DVec3; 2]>,
}

/// Kept from tick to tick only so that a tick need not allocate.
#[derive(Default)]
struct Scratch {
    presences: Vec<Presence>,
    grid: Grid,
    queues: Queues,
    turns: Turns,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Crowd {
    pub async fn new(
        settings: &CrowdSettings,
        navigator: Navigator,
        seed: u32,
        meter: &Meter,
    ) -> Result<Self, Refusal> {
        let field = Field::default().child("crowd");
        let spots = places::draw_spots(&navigator, settings, seed, &field)?;
        let starts = places::starts(&navigator.terrain, &spots, settings.count, &field)?;
        let mut crowd = Self {
            site: Arc::new(Site { navigator, settings: settings.clone(), spots }),
            members: starts.into_iter().map(|(station, spot, motion)| Member::new(motion, spot, station)).collect(),
            random: Random::new(!seed, Purpose::Crowd),
            tick: 0,
            next_to_plan: 0,
            totals: CrowdReport::default(),
            first_without_route: None,
            first_stuck: None,
        };
        for index in 0..settings.count {
            if index % PLANS_PER_SLICE == 0 {
                meter.pause(index, settings.count).await;
            }
            crowd.choose_goal(index);
            crowd.plan(index, &Queues::default());
        }
        Ok(crowd)
    }

    /// `others` are the bodies that are no part of the crowd.
    pub fn step(&mut self, others: impl Iterator<Item = Presence>, watch: &mut Stopwatch) {
        let site = self.site.clone();
        let (navigator, avoids) = (&site.navigator, site.settings.avoidance);
        self.tick += 1;
        self.members.iter_mut().zip(0..).for_each(|(member, index)| member.steer(navigator, index, self.tick));
        watch.lap(|times| &mut times.steering);
        SCRATCH.with_borrow_mut(|scratch| {
            scratch.queues.count(if avoids { &self.members } else { &[] }, navigator);
            self.review(&scratch.queues);
            self.plan_some(&scratch.queues);
            watch.lap(|times| &mut times.planning);
            scratch.turns.give(&mut self.members, navigator, avoids);
            watch.lap(|times| &mut times.queueing);
            self.cast_traces();
            watch.lap(|times| &mut times.traces);
            if avoids {
                self.avoid(others, scratch);
            }
            watch.lap(|times| &mut times.avoidance);
        });
        for member in &mut self.members {
            self.totals.jumps += u32::from(member.stance == Stance::Crossing(0));
            member.advance(navigator);
            if navigator.terrain.mover().has_left_level(&member.motion) {
                member.motion = navigator.terrain.stand_on(member.goal).unwrap_or(member.motion);
                let fell_from = std::mem::replace(&mut member.spot, member.goal);
                member.head_for(fell_from);
                self.totals.falls += 1;
            }
        }
        watch.lap(|times| &mut times.moving);
    }

    /// One that is stuck is reported, and tries its next goal.
    fn review(&mut self, queues: &Queues) {
        for index in 0..self.members.len() {
            let member = &mut self.members[index];
            member.review(&self.site.navigator, queues, index as u32, self.tick);
            if member.progress.is_idle_for(STUCK_AFTER) && !matches!(member.stance, Stance::Crossing(_)) {
                self.first_stuck.get_or_insert([member.motion.feet, member.goal.at]);
                (member.has_been_stuck, member.progress.idle_ticks) = (true, 0);
                self.choose_goal(index);
            }
        }
    }

    /// Those that find no turn on this tick stand until the next.
    fn plan_some(&mut self, queues: &Queues) {
        let (count, first) = (self.members.len(), self.next_to_plan);
        let mut left = PLANS + count / AGENTS_PER_PLAN;
        for index in (first..count).chain(0..first) {
            if left > 0 && self.members[index].stance == Stance::Planning {
                if self.members[index].has_arrived(&self.site.navigator.terrain) {
                    // With the other stations out of reach, it has only moved about within its own.
                    let member = &mut self.members[index];
                    member.arrivals += u32::from(self.site.spots.len() == 1 || member.station != member.last_station);
                    member.last_station = member.station;
                    self.choose_goal(index);
                }
                self.plan(index, queues);
                self.members[index].steer(&self.site.navigator, index as u32, self.tick);
                (left, self.next_to_plan) = (left - 1, (index + 1) % count);
            }
        }
    }

    fn choose_goal(&mut self, index: usize) {
        let (member, spots) = (&mut self.members[index], &self.site.spots);
        member.station = (member.station + 1) % spots.len();
        member.head_for(spots[member.station][self.random.below(spots[member.station].len())]);
    }

    fn plan(&mut self, index: usize, queues: &Queues) {
        self.totals.plans += 1;
        if !self.members[index].plan(&self.site.navigator, queues) {
            self.totals.no_route += 1;
            let member = &self.members[index];
            self.first_without_route.get_or_insert([member.spot.at, member.goal.at]);
            self.choose_goal(index);
        }
    }

    fn cast_traces(&mut self) {
        for member in &mut self.members {
            let Some((full, short)) = member.traces(&self.site.navigator) else { continue };
            self.totals.traces_cast += f64::from(full.count() + short.map_or(0, |short| short.count()));
            let (body, obstacle) = (&self.site.navigator.terrain.body, short.unwrap_or(full).obstacle());
            self.totals.jumps += u32::from(obstacle.is_some_and(|obstacle| member.jump_at(obstacle, body)));
        }
    }

    fn avoid(&mut self, others: impl Iterator<Item = Presence>, Scratch { presences, grid, .. }: &mut Scratch) {
        let (navigator, body) = (&self.site.navigator, &self.site.navigator.terrain.body);
        let presence = |member: &Member| {
            let (wanted, right) = (member.input.steer * body.run_speed, member.right());
            Presence {
                feet: member.motion.feet,
                velocity: member.motion.velocity.xz(),
                wanted,
                radius: body.radius,
                right,
            }
        };
        let landing = |member: &Member| {
            let (Stance::Crossing(tick), crossing) = (member.stance, member.crossing(navigator)?) else { return None };
            (tick + LANDING_NOTICE >= crossing.script.ticks())
                .then(|| Presence::unyielding(crossing.end.feet, DVec2::ZERO, body.radius))
        };
        presences.clear();
        presences
            .extend(self.members.iter().map(presence).chain(self.members.iter().filter_map(landing)).chain(others));
        grid.fill(presences.iter().map(|presence| presence.feet.xz()), avoid::reach(body));
        for (index, member) in self.members.iter_mut().enumerate().filter(|(_, member)| member.can_dodge()) {
            avoid::dodge(member, index, presences, grid, &navigator.terrain);
        }
    }

    /// Of a snapshot that shares no way with another.
    pub fn bytes(&self) -> usize {
        self.members.iter().map(|member| size_of::<Member>() + (member.way.len() + 1) * size_of::<Waypoint>()).sum()
    }
}
