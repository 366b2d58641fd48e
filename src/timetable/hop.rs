//! The hops that a body at rest may make.

use super::posts::{Passage, WALK};
use super::stand::{Place, Stand};
use super::{Range, Timetable};
use crate::geometry::{Bounds, DVec2, DVec3, Vec3Swizzles};
use crate::links::{BRINK, Seat};
use crate::motion::{Body, Sphere, TICK};
use crate::navmesh::{Spot, Terrain};
use std::cell::Cell;

/// What times and makes hops.
pub struct Scout<'a> {
    pub terrain: &'a Terrain,
    pub timetable: &'a Timetable,
    pub may_leap: bool,
    /// Whether it does without margins.
    pub is_tight: bool,
    /// What the body is making for, and the ways to touch that from the floor.
    pub goal: Option<DVec3>,
    pub mark: Option<Sphere>,
    pub approaches: Vec<Passage>,
    /// For a body in traffic.
    pub taken: Option<&'a [Seat]>,
    /// Ticks of the mover, and looks at the props.
    pub work: Cell<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum To {
    Post(u32),
    Deck(u32),
    /// Another place of its own deck.
    Mark(u32),
    /// Into the timetable's passages, and then the scout's approaches.
    Passage(u32),
    /// A switch, or else the scout's mark, in the air or over a deck.
    Sphere(Option<u32>),
    /// Wherever it is taken once it can stay no longer.
    Adrift,
}

#[derive(Clone, Copy, Debug)]
pub struct Hop {
    pub to: To,
    /// Otherwise it walks, and may run off an edge.
    pub leaps: bool,
    /// Each failure has it try another way.
    pub failures: u32,
}

/// From the navmesh's edge to the last place that a body can jump from.
pub fn lead(body: &Body) -> f64 {
    BRINK * body.radius + body.run_speed * body.coyote_time
}

/// Seconds from rest to rest.
pub fn walk_time(body: &Body, distance: f64) -> f64 {
    let Some([acceleration, braking]) = body.inertia() else { return distance / body.run_speed };
    let slowness = 1.0 / acceleration + 1.0 / (0.9 * braking);
    let speed = (2.0 * distance / slowness).sqrt().min(body.run_speed);
    if speed > 0.0 { distance / speed + speed * slowness / 2.0 + 2.0 * TICK } else { 0.0 }
}

pub fn walk_ticks(body: &Body, distance: f64) -> u32 {
    (walk_time(body, distance) / TICK - 1e-6).ceil() as u32
}

impl<'a> Scout<'a> {
    pub fn new(terrain: &'a Terrain, timetable: &'a Timetable) -> Self {
        let (approaches, work) = Default::default();
        Self {
            terrain,
            timetable,
            may_leap: true,
            is_tight: false,
            goal: None,
            mark: None,
            taken: None,
            approaches,
            work,
        }
    }

    pub fn spend(&self, work: u32) {
        self.work.update(|spent| spent + u64::from(work));
    }

    pub fn passage(&self, index: u32) -> &Passage {
        let own = &self.timetable.passages;
        own.get(index as usize).unwrap_or_else(|| &self.approaches[index as usize - own.len()])
    }

    /// The first free one of a deck, for a body in traffic. The inner one is None if the deck is full.
    pub fn seat_on(&self, deck: u32) -> Option<Option<(Seat, DVec3)>> {
        let (taken, seats) = (self.taken?, self.timetable.decks[deck as usize].seats(self.terrain.body.radius));
        Some((0..).map(|seat| Seat { deck, seat }).zip(seats).find(|(seat, _)| !taken.contains(seat)))
    }

    pub fn sphere(&self, switch: Option<u32>) -> Option<Sphere> {
        switch.map(|switch| self.terrain.level.settings.switches[switch as usize].sphere()).or(self.mark)
    }

    /// The posts that a body on the floor may walk to among props, and those that it may jump to over one.
    pub fn neighbours(&self, feet: DVec3, open: Spot, safe: Option<Spot>) -> [Vec<u32>; 2] {
        let (Terrain { level, mesh, body, .. }, timetable) = (self.terrain, self.timetable);
        let (walk, jump) = (WALK * body.radius, self.terrain.at_its_highest().jump_range(0.0).unwrap_or(0.0));
        let near = Bounds::of([feet]).grown(DVec3::splat(walk.max(jump)));
        let is_low = |(_, prop): &(usize, &crate::level::Prop)| {
            prop.sweep.min.y + prop.settings.max[1] - prop.settings.min[1]
                < feet.y + self.terrain.at_its_highest().apex()
        };
        let low: Vec<_> = level
            .props
            .near(&near)
            .filter(is_low)
            .filter(|(_, prop)| prop.sweep.max.y > feet.y + 1e-3)
            .map(|(_, prop)| prop.sweep)
            .collect();
        let mut found = [Vec::new(), Vec::new()];
        for index in timetable.post_tree.overlapping(&near) {
            let post = &timetable.posts[index as usize];
            let apart = post.feet.xz().distance(feet.xz());
            let line = Bounds::of([feet, post.feet + DVec3::Y * body.radius]);
            let ways =
                [apart <= walk, (0.5 * jump..=jump).contains(&apart) && low.iter().any(|sweep| sweep.overlaps(&line))];
            let is_safe_walk = || post.safe.and(safe).is_some_and(|from| mesh.walk_straight(from, post.feet).is_some());
            if ways.contains(&true)
                && apart > 1e-6
                && !is_safe_walk()
                && timetable.open.mesh.walk_straight(open, post.open.at).is_some()
            {
                found.iter_mut().zip(ways).filter(|(_, is_way)| *is_way).for_each(|(posts, _)| posts.push(index));
            }
        }
        found
    }

    /// False if all that a hop may end on is too far from all that it may start on, at whatever time.
    fn may_span(&self, stand: &Stand, to: To, leaps: bool) -> bool {
        let [(own, from), (_, end)] = [To::Adrift, to].map(|to| self.destination(stand, to));
        let (body, props) = (self.terrain.at_its_utmost(), &self.terrain.level.props.all);
        let [along, up] = own.map_or([0.0; 2], |own| props[own].track.top_speeds());
        let rise = end.min.y - from.max.y - body.step_height - body.radius;
        let fall = rise.max(-body.max_drop - 2.0 * body.radius - body.step_height);
        let apart = (from.min - end.max).max(end.min - from.max).xz().max(DVec2::ZERO).length();
        let range = |[_, time]: [f64; 2]| body.air_range(time) + along * time + lead(&self.terrain.body);
        let climb = up + if leaps { body.jump_speed } else { 0.0 };
        body.passing_times(climb, fall).is_some_and(|times| apart <= range(times) + 4.0 * body.radius)
    }

    /// All that may be worth timing. `post` is the one that it stands on.
    pub fn hops(&self, stand: &Stand, post: Option<u32>, mut offer: impl FnMut(To, bool)) {
        let (Terrain { level, body, .. }, timetable, feet) = (self.terrain, self.timetable, stand.motion.feet);
        let ways = || [false, true].into_iter().take(1 + usize::from(self.may_leap));
        let mut spanning =
            |to: To| ways().filter(|&leaps| self.may_span(stand, to, leaps)).for_each(|leaps| offer(to, leaps));
        let (own, reach) = match stand.place {
            Place::Deck(deck) => {
                let own = &timetable.decks[deck as usize];
                (Some(deck), Range::of(self.terrain, level.props.all[own.prop].track.top_speed).from(own.sweep))
            }
            Place::Floor(_) => (None, Range::of(self.terrain, 0.0).from(Bounds::of([feet]))),
        };
        timetable
            .deck_tree
            .overlapping(&reach)
            .into_iter()
            .filter(|&deck| Some(deck) != own)
            .for_each(|deck| spanning(To::Deck(deck)));
        let Place::Floor(open) = stand.place else {
            timetable.post_tree.overlapping(&reach).into_iter().for_each(|post| spanning(To::Post(post)));
            let is_in_reach = |sphere: Sphere| {
                reach.gap_squared(&Bounds::of([sphere.centre])) <= (sphere.radius + body.height).powi(2)
            };
            let spheres = (0..level.settings.switches.len() as u32).map(Some).chain([None]);
            spheres
                .filter(|&switch| self.sphere(switch).is_some_and(is_in_reach))
                .for_each(|switch| ways().for_each(|leaps| offer(To::Sphere(switch), leaps)));
            let marks = own
                .filter(|_| stand.is_menaced || body.inertia().is_some())
                .map_or(0, |own| timetable.decks[own as usize].marks());
            (0..marks as u32).for_each(|mark| offer(To::Mark(mark), false));
            return offer(To::Adrift, false);
        };
        let (post, find) =
            (post.map(|post| &timetable.posts[post as usize]), || self.neighbours(feet, open, stand.safe));
        let found = post.is_none().then(find);
        let neighbours = post.map(|post| post.neighbours.get_or_init(find)).or(found.as_ref());
        for (posts, leaps) in
            neighbours.into_iter().flatten().zip([false, true]).filter(|(_, leaps)| self.may_leap || !leaps)
        {
            posts.iter().for_each(|&post| offer(To::Post(post), leaps));
        }
        let is_in_sight = |passage: &Passage| {
            passage.start.distance(feet) <= WALK * body.radius
                && timetable.open.mesh.walk_straight(open, passage.open.at).is_some()
        };
        let near = timetable.post_tree.overlapping(&Bounds::of([feet]).grown(DVec3::splat(2.0 * body.radius)));
        let passages = near.into_iter().flat_map(|post| &timetable.posts[post as usize].passages).copied();
        let all = passages.chain((0..self.approaches.len()).map(|own| (timetable.passages.len() + own) as u32));
        all.filter(|&passage| is_in_sight(self.passage(passage)))
            .for_each(|passage| offer(To::Passage(passage), false));
        offer(To::Adrift, false);
    }

    /// The prop that a hop ends on, and a box round where it may end.
    pub fn destination(&self, stand: &Stand, to: To) -> (Option<usize>, Bounds) {
        let of_deck =
            |deck: u32| (Some(self.timetable.decks[deck as usize].prop), self.timetable.decks[deck as usize].sweep);
        match (to, stand.place) {
            (To::Post(post), _) => (None, Bounds::of([self.timetable.posts[post as usize].feet])),
            (To::Deck(deck), _) | (To::Mark(_) | To::Adrift, Place::Deck(deck)) => of_deck(deck),
            (To::Passage(passage), _) => {
                let Passage { throw, path, .. } = self.passage(passage);
                throw.map_or((None, Bounds::of(path.iter().copied())), |throw| of_deck(throw.deck))
            }
            (To::Sphere(switch), _) => (None, Bounds::of(self.sphere(switch).map(|sphere| sphere.centre))),
            (To::Mark(_) | To::Adrift, Place::Floor(_)) => (None, Bounds::of([stand.motion.feet])),
        }
    }
}
