//! What a search need not do again. What has been thrown divides it into layers, and within one a body that came to a
//! place earlier, and could have waited, beats a later one.

use super::hop::{To, walk_time};
use super::posts::{APART, WALK, cell};
use super::search::{Edge, Node, Search};
use super::stand::{Place, Stand};
use super::walks::Walks;
use crate::geometry::{Bounds, DVec3, Vec3Swizzles};
use crate::level::{Owner, When};
use crate::motion::{TICK, Works};
use crate::navmesh::{Sweep, Terrain};
use crate::route::Departures;
use smallvec::SmallVec;
use std::collections::{BTreeMap, BTreeSet};

/// In seconds: an arrival must be this much earlier than a known one to count.
const SLACK: f64 = 0.08;
/// A timed switch is thrown at so many phases of the longest period.
const LAPSES: u32 = 12;
/// The most intervals of one place.
const INTERVALS: usize = 64;
const INTERVALS_OF_ANY_WAY: usize = 6;
/// The most layers with the same number of switches thrown for good.
const LAYERS: usize = 64;

/// The switches that are thrown for good, when the others lapse, and which props have been set off where that counts.
type Key = (u32, SmallVec<[u32; 2]>);

pub(super) struct Layer<'a> {
    key: Key,
    /// These three are made when a body first comes onto the navmesh.
    pub walks: Option<(Sweep<'a, Walks<'a>>, Departures)>,
    pub origins: BTreeMap<u32, u32>,
    pub visits: BTreeMap<Site, Visits>,
    pub islands: BTreeSet<usize>,
    /// By island, where any way will do and nothing is timed: whether links lead there from where it has landed.
    pub in_reach: Vec<bool>,
    /// How often the mover has failed to get to each place.
    pub misses: BTreeMap<To, u32>,
}

impl Layer<'_> {
    /// Whether something has been set off that will run its course.
    pub fn is_passing(&self) -> bool {
        !self.key.1.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Site {
    Cell([i32; 3]),
    Deck(u32),
}

pub(super) struct Visits {
    pub nodes: Vec<u32>,
    /// After this time, a body there finds nothing that an earlier one did not.
    pub horizon: f64,
}

impl Search<'_> {
    /// The seconds by which throws of a timed switch are told apart. With nothing that moves by itself, none are,
    /// and nor are they in a first search for any way.
    pub fn lapse(&self) -> Option<f64> {
        (self.journey.is_tight || !self.journey.navigator.takes_any_way).then_some(())?;
        let periods = self.scout.terrain.level.props.all.iter().filter_map(|prop| prop.period());
        periods.reduce(f64::max).map(|period| period / f64::from(LAPSES))
    }

    /// None if there are too many like it.
    pub fn layer_of(&mut self, works: &Works) -> Option<usize> {
        let (level, mut key) = (&*self.scout.terrain.level, Key::default());
        for switch in 0..level.settings.switches.len() {
            let Some(until) = works.thrown_until(level, switch) else { continue };
            level.settings.namesakes(switch).for_each(|own| self.flood.switches[own] = true);
            if until.is_finite() {
                key.1.extend([switch as u32, self.lapse().map_or(0, |step| (until / step) as u32 % LAPSES)])
            } else {
                key.0 |= 1 << switch
            }
        }
        self.journey.throws.is_none_or(|allowed| key.0 & !allowed == 0).then_some(())?;
        // A lift that has been sent away, or a floor that has gone, may be what opens a way.
        let is_away = |&prop: &usize| {
            matches!(level.props.all[prop].settings.when, When::Ridden | When::Crumbles(_))
                && works.rests_from(level, prop) > works.time()
        };
        let away = (0..level.props.all.len()).filter(|_| self.journey.is_tight).filter(is_away);
        key.1.extend(
            away.max_by(|&a, &b| works.set_off_at(a).unwrap_or(0.0).total_cmp(&works.set_off_at(b).unwrap_or(0.0)))
                .map(|prop| prop as u32),
        );
        if let Some(known) = self.layers.iter().position(|layer| layer.key == key) {
            return Some(known);
        }
        let is_alike =
            |layer: &&Layer| layer.key.0.count_ones() == key.0.count_ones() && layer.key.1.len() == key.1.len();
        let passing = if self.journey.navigator.takes_any_way && key.1.len() > 2 { LAYERS / 16 } else { LAYERS };
        let most = if key.1.is_empty() { LAYERS / (1 + level.settings.switches.len() / 8).pow(2) } else { passing };
        (self.layers.iter().filter(is_alike).count() < most).then_some(())?;
        self.layers.push(Layer {
            key,
            walks: None,
            origins: BTreeMap::new(),
            visits: BTreeMap::new(),
            islands: BTreeSet::new(),
            in_reach: Vec::new(),
            misses: BTreeMap::new(),
        });
        Some(self.layers.len() - 1)
    }

    pub fn site(&self, place: Place, local: DVec3) -> Site {
        if let Place::Deck(deck) = place {
            Site::Deck(deck)
        } else {
            Site::Cell(cell(local, APART * self.scout.terrain.body.radius))
        }
    }

    /// If an earlier body beats one that comes to a place at some time: the time from which it no longer does.
    pub fn beaten_until(&self, layer: usize, site: Site, local: DVec3, time: f64) -> Option<f64> {
        let (visits, body) = (self.layers[layer].visits.get(&site)?, &self.scout.terrain.body);
        let beats = |stand: &&Stand| {
            let apart = stand.local.xz().distance(local.xz());
            let is_same = apart < APART * body.radius;
            let is_as_good = is_same || !stand.is_menaced && body.inertia().is_none();
            is_as_good
                && stand.works.time() + if is_same { 0.0 } else { walk_time(body, apart) } <= time + SLACK
                && time <= stand.until + TICK
        };
        let earlier = visits.nodes.iter().map(|&node| &self.nodes[node as usize].stand);
        let intervals = if self.journey.navigator.takes_any_way { INTERVALS_OF_ANY_WAY } else { INTERVALS };
        let is_spent =
            time > visits.horizon || visits.nodes.len() >= intervals * if let Site::Deck(_) = site { 4 } else { 1 };
        if is_spent {
            Some(f64::INFINITY)
        } else {
            earlier.filter(beats).map(|stand| stand.until + TICK).reduce(f64::max)
        }
    }

    pub fn cost_to_post(&self, layer: usize, post: u32) -> f64 {
        self.layers[layer].walks.as_ref().map_or(f64::INFINITY, |(sweep, _)| sweep.quest.posts.get(post))
    }

    /// A first search for any way races against one timed switch at a time, past doors and by the props that it moves.
    fn is_beside_the_point(&self, Edge { node, hop, .. }: &Edge) -> bool {
        let (Terrain { level, body, .. }, timetable) = (self.scout.terrain, self.scout.timetable);
        let Node { layer, stand: Stand { works, .. }, .. } = &self.nodes[*node as usize];
        let is_other = |owner: &Owner| match *owner {
            Owner::Prop(prop) => match level.props.all[prop].settings.when {
                When::Switch(_) => works.rests_from(level, prop) <= works.time(),
                ref when => !matches!(when, When::Near(_)),
            },
            Owner::Switch(switch) => works.thrown_until(level, switch).is_none(),
        };
        (self.journey.navigator.takes_any_way && !self.journey.is_tight && self.layers[*layer].is_passing())
            && match hop.to {
                To::Deck(deck) => is_other(&Owner::Prop(timetable.decks[deck as usize].prop)),
                To::Post(post) => {
                    let owners = level.props.sweeping(&body.capsule(timetable.posts[post as usize].feet));
                    !owners.is_empty() && owners.iter().all(is_other)
                }
                To::Passage(passage) => self.scout.passage(passage).switch.is_some(),
                _ => false,
            }
    }

    /// The time before which an arrival by a hop would add nothing.
    pub fn needless_until(&self, edge: &Edge, arrives: f64, end: Option<DVec3>) -> f64 {
        let (Node { layer, stand, .. }, scout) = (&self.nodes[edge.node as usize], self.scout);
        let is_thrown = |switch: Option<usize>| {
            switch.and_then(|switch| stand.works.thrown_until(&scout.terrain.level, switch)) == Some(f64::INFINITY)
        };
        let island = match edge.hop.to {
            To::Post(post) => scout.timetable.posts[post as usize].safe.map(|spot| scout.terrain.island(spot)),
            To::Passage(passage) => scout.passage(passage).exit,
            _ => None,
        };
        if island.is_some_and(|island| self.layers[*layer].in_reach.get(island as usize) == Some(&true)) {
            return f64::INFINITY;
        }
        if self.is_beside_the_point(edge) {
            return f64::INFINITY;
        }
        let thrown = if let To::Passage(passage) = edge.hop.to { scout.passage(passage).throw } else { None };
        let beaten = match (thrown.map_or(edge.hop.to, |throw| To::Deck(throw.deck)), stand.place) {
            (To::Post(index), _) => match &scout.timetable.posts[index as usize] {
                post if post.safe.is_none() => {
                    self.beaten_until(*layer, self.site(Place::Floor(post.open), post.feet), post.feet, arrives)
                }
                _ => (self.cost_to_post(*layer, index) <= self.cost_at(arrives + SLACK)).then_some(f64::INFINITY),
            },
            (To::Deck(deck), _) | (To::Mark(_), Place::Deck(deck)) => {
                let own = &scout.timetable.decks[deck as usize];
                let corners = own.outline.iter().copied().filter(|_| end.is_none());
                let each = corners.chain(end).map(|at| self.beaten_until(*layer, Site::Deck(deck), at, arrives));
                each.map(|until| until.unwrap_or(0.0)).reduce(f64::min)
            }
            (To::Passage(passage), _) if is_thrown(scout.passage(passage).switch) => Some(f64::INFINITY),
            (To::Passage(passage), _) if !scout.passage(passage).is_touch => {
                let last = scout.passage(passage).path.last().copied().unwrap_or_default();
                let near = scout
                    .timetable
                    .post_tree
                    .overlapping(&Bounds::of([last]).grown(DVec3::splat(WALK * scout.terrain.body.radius)));
                let is_walked = |&post: &u32| {
                    let from = &scout.timetable.posts[post as usize];
                    self.cost_to_post(*layer, post) + from.feet.distance(last) <= self.cost_at(arrives + SLACK)
                        && from.safe.is_some_and(|spot| scout.terrain.mesh.walk_straight(spot, last).is_some())
                };
                end.is_some_and(|_| near.iter().any(is_walked)).then_some(f64::INFINITY)
            }
            (To::Sphere(switch), _) => is_thrown(switch.map(|switch| switch as usize)).then_some(f64::INFINITY),
            _ => None,
        };
        beaten.unwrap_or(0.0)
    }

    /// The first time, from some one on, at which it is worth setting out on a hop. It may be infinite.
    pub fn worth_from(&self, edge: &Edge, time: f64) -> f64 {
        let (stand, body) = (&self.nodes[edge.node as usize].stand, &self.scout.terrain.body);
        let unless_needless = |least: f64| {
            if self.needless_until(edge, time + least, None).is_finite() { time } else { f64::INFINITY }
        };
        let To::Post(post) = edge.hop.to else { return unless_needless(0.0) };
        let end = self.scout.timetable.posts[post as usize].feet;
        if let Some(index) = self.scout.prop_of(stand.place) {
            let (prop, pose) =
                (&self.scout.terrain.level.props.all[index], self.scout.pose(&stand.outlook, Some(index), time));
            let apart = pose.map_or(0.0, |pose| prop.gap_in_plan(&pose, end));
            return unless_needless(if body.air_control > 0.0 {
                0.0
            } else {
                apart / (body.run_speed + prop.track.top_speed)
            });
        }
        let way = end - stand.local;
        let walk = walk_time(body, way.xz().length());
        let [least, most] = match edge.hop.leaps {
            false => [walk; 2],
            true if self.scout.terrain.leaps.len() == 1 => [body.jump_time(way.y).unwrap_or(0.0); 2],
            true => [0.0, walk + self.scout.longest_flight()],
        };
        time.max(self.needless_until(edge, time + least, None) - most)
    }
}
