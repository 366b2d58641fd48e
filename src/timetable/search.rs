//! The search over safe intervals (SIPP; Phillips and Likhachev, 2011), with each hop proven only when its turn comes.
//!
//! Every node is a state that the mover has really come to, props and switches included.

use super::chance::{Chance, Miss};
use super::forecast::{cycle, horizon};
use super::hop::{Hop, Scout, To};
use super::journey::{Enough, Flood, Journey};
use super::layers::{Layer, Visits};
use super::making::Made;
use super::posts::{APART, WALK};
use super::stand::{Place, Stand};
use super::walks::{Find, Sought};
use crate::geometry::{DVec3, Vec3Swizzles};
use crate::links::Seat;
use crate::motion::{Script, TICK, ticks_in};
use crate::navmesh::Spot;
use crate::search::Queue;
use smallvec::SmallVec;

/// In seconds: a leap must be this much quicker than a walk.
const RELUCTANCE: f64 = 0.1;
/// A hop is looked at this far ahead in one turn, since another may make it needless; and this far past any horizon.
const LOOKAHEAD: f64 = 0.3;
const SPARE: f64 = 2.0;
/// A body that has touched its goal must be safe for this long after.
const RESPITE: f64 = 0.2;
/// Seconds after which a full deck is tried again.
const FULL: f64 = 1.5;
/// The most times that the mover fails at one hop.
const FAILURES: u32 = 12;
/// The same for all the hops to a deck or a sphere, where any way will do.
const MISSES: u32 = 200;
/// The most work of one search: a tick of the mover is 4, and a look at the props 1. An audit searches for all
/// that it cannot reach, so each of its searches has less.
const BUDGET: u64 = 40_000_000;

pub(super) struct Node {
    pub parent: Option<u32>,
    /// None if it got here by the navmesh and its links.
    pub made: Option<Step>,
    pub stand: Stand,
    pub layer: usize,
    pub metres: f64,
}

pub(super) struct Step {
    pub script: Script,
    pub wait: (DVec3, u32, bool),
    pub seat: Option<Seat>,
}

/// A hop that is still to be tried.
pub(super) struct Edge {
    pub node: u32,
    pub hop: Hop,
    /// The next to look at.
    tick: u32,
    chance: Option<Box<Chance>>,
    /// In seconds: when it was last in range, for how long it may go without, and when it has nothing new to offer.
    in_range: f64,
    horizons: Option<[f64; 2]>,
}

pub(super) enum Event {
    Edge(Edge),
    Walked(usize, Find),
    Touched(u32, u32),
}

/// The last node of a way, the tick of the touch, and whether the navmesh leads there from that node.
pub(super) struct Arrival {
    pub node: u32,
    pub tick: u32,
    pub goes_on: bool,
}

pub(super) struct Search<'a> {
    pub journey: Journey<'a>,
    pub scout: &'a Scout<'a>,
    pub sought: &'a Sought<'a>,
    pub nodes: Vec<Node>,
    pub layers: Vec<Layer<'a>>,
    /// By the time of the earliest arrival that each could lead to.
    pub events: Queue<Event>,
    pub latest: f64,
    pub flood: Flood,
    pub is_enough: Enough<'a>,
    pub is_done: bool,
}

impl Journey<'_> {
    /// `is_enough` is asked whenever it gets to a new island.
    pub fn flood(&self, targets: &[Option<Spot>], is_enough: Enough) -> Flood {
        let (scout, sought) = (self.scout(None, None), self.sought(None, targets));
        let mut search = Search::new(*self, &scout, &sought, f64::INFINITY);
        (search.flood.costs, search.is_enough) = (vec![None; targets.len()], is_enough);
        search.run();
        search.flood
    }
}

impl<'a> Search<'a> {
    /// For an arrival within so many seconds.
    pub fn new(journey: Journey<'a>, scout: &'a Scout<'a>, sought: &'a Sought<'a>, within: f64) -> Self {
        let terrain = &journey.navigator.terrain;
        let flood = Flood {
            islands: vec![None; terrain.mesh.island_count],
            landings: Vec::new(),
            props: vec![false; terrain.level.props.all.len()],
            switches: vec![false; terrain.level.settings.switches.len()],
            costs: Vec::new(),
            gave_up: false,
        };
        let (nodes, layers, events, latest) = (Vec::new(), Vec::new(), Queue::default(), journey.works.time() + within);
        Self { journey, scout, sought, nodes, layers, events, latest, flood, is_enough: &|_| false, is_done: false }
    }

    pub fn run(&mut self) -> Option<Arrival> {
        let stand = self.scout.stand(self.journey.from, self.journey.works.clone())?;
        let layer = self.layer_of(&stand.works)?;
        self.nodes.push(Node { parent: None, made: None, stand, layer, metres: 0.0 });
        self.arrive(0);
        if self.nodes[0].stand.safe.is_some() {
            self.expand(0, None);
        }
        while !self.is_done {
            self.flood.gave_up = self.is_spent();
            (!self.flood.gave_up).then_some(())?;
            let arrival = match self.events.pop()? {
                Event::Edge(edge) => self.follow(edge).and(None),
                Event::Walked(layer, find) => self.walked(layer, find),
                Event::Touched(node, tick) => Some(Arrival { node, tick, goes_on: false }),
            };
            if arrival.is_some() {
                return arrival;
            }
        }
        None
    }

    fn is_spent(&self) -> bool {
        let share = if self.journey.is_tight { 16 } else { 4 };
        self.scout.work.get() > if self.journey.navigator.takes_any_way { BUDGET / share } else { BUDGET }
    }

    pub fn speed(&self) -> f64 {
        self.scout.terrain.body.run_speed
    }

    /// In metres of running since the start, and back.
    pub fn cost_at(&self, time: f64) -> f64 {
        (time - self.journey.works.time()) * self.speed()
    }

    pub fn time_at(&self, cost: f64) -> f64 {
        self.journey.works.time() + cost / self.speed()
    }

    fn push(&mut self, time: f64, at: DVec3, event: Event) {
        let whole = time + self.sought.left(at.xz(), None) / self.speed();
        if whole <= self.latest {
            self.events.push(whole, event);
        }
    }

    /// Takes up a node that the mover has come to.
    fn arrive(&mut self, index: u32) {
        let Node { stand, layer, .. } = &self.nodes[index as usize];
        let (layer, time, level) = (*layer, stand.works.time(), &*self.scout.terrain.level);
        if let Some(spot) = stand.safe {
            let cost = self.cost_at(time) + spot.at.xz().distance(stand.local.xz());
            return self.land(layer, index, spot, cost);
        }
        let site = self.site(stand.place, stand.local);
        if self.beaten_until(layer, site, stand.local, time).is_some() {
            return;
        }
        let around =
            self.scout.destination(stand, To::Adrift).1.grown(DVec3::splat(WALK * self.scout.terrain.body.radius));
        let last = || horizon(level, &stand.works, &self.scout.forecast(&stand.works).around(around)) + SPARE;
        self.layers[layer]
            .visits
            .entry(site)
            .or_insert_with(|| Visits { nodes: Vec::new(), horizon: last() })
            .nodes
            .push(index);
        self.scout.prop_of(stand.place).into_iter().for_each(|prop| self.flood.props[prop] = true);
        self.expand(index, None);
    }

    pub fn expand(&mut self, node: u32, post: Option<u32>) {
        let (mut hops, stand) = (Vec::new(), &self.nodes[node as usize].stand);
        self.scout.hops(stand, post, |to, leaps| hops.push(Hop { to, leaps, failures: 0 }));
        let (time, feet, level) = (stand.works.time(), stand.motion.feet, &*self.scout.terrain.level);
        // While it stands on a timed switch, each wait leaves it with another start.
        let is_renewed = |switch: usize| {
            stand
                .works
                .thrown_until(level, switch)
                .is_some_and(|until| until == time + level.settings.switches[switch].duration)
        };
        let lingers = (0..level.settings.switches.len()).any(is_renewed).then(|| self.lapse()).flatten();
        let until = stand.until;
        let adrift = lingers.map_or(stand.until, |step| stand.until.min(time + step));
        for hop in hops {
            let first = if hop.to == To::Adrift { adrift.max(time) } else { time };
            let edge =
                Edge { node, hop, tick: (first / TICK + 1e-6) as u32, chance: None, in_range: first, horizons: None };
            if first.is_finite() && self.worth_from(&edge, first) <= first.max(until + TICK).min(f64::MAX) {
                self.push(first, feet, Event::Edge(edge));
            }
        }
    }

    /// Looks for a hop's next chance, or tries the one that it has.
    fn follow(&mut self, mut edge: Edge) -> Option<()> {
        let Some(chance) = edge.chance.take() else { return self.look_ahead(edge) };
        let span = chance.arrives - f64::from(chance.ready) * TICK;
        let mut needless = self.needless_until(&edge, chance.arrives, Some(chance.end));
        // A place that is missed from many others is most likely covered.
        let (navigator, layer) = (self.journey.navigator, self.nodes[edge.node as usize].layer);
        let missed = |layer: &Layer| layer.misses.get(&edge.hop.to).copied().unwrap_or(0);
        let misses = missed(&self.layers[layer]);
        let most = if matches!(edge.hop.to, To::Post(_)) { FAILURES } else { MISSES };
        let is_hopeless = || misses >= most || self.layers.iter().map(missed).sum::<u32>() >= 3 * most;
        (!navigator.takes_any_way || !is_hopeless()).then_some(())?;
        if needless <= chance.arrives {
            let Node { stand, .. } = &self.nodes[edge.node as usize];
            let seat = if let Place::Deck(deck) = stand.place { self.scout.seat_on(deck).flatten() } else { None };
            let made = self.scout.make(stand, &edge.hop, &chance, seat.map(|(_, at)| at));
            match made.and_then(|made| self.take(&edge, made, seat.map(|(seat, _)| seat))) {
                Some(until) => needless = until,
                None => {
                    edge.hop.failures += 1;
                    self.layers[layer].misses.extend((edge.hop.to != To::Adrift).then_some((edge.hop.to, misses + 1)));
                }
            }
        }
        let again = (needless - span).max(f64::from(chance.ready + 2 + 2 * edge.hop.failures) * TICK);
        let patience = FAILURES * if matches!(edge.hop.to, To::Sphere(_)) || self.journey.is_tight { 2 } else { 1 };
        (again.is_finite() && edge.hop.failures < patience && edge.hop.to != To::Adrift).then_some(())?;
        (again <= self.horizons(&mut edge)[1]).then_some(())?;
        (edge.tick, edge.in_range) = (ticks_in(again), again);
        self.put_off(edge)
    }

    /// The props that a hop leaves and lands on.
    fn ends(&self, edge: &Edge) -> SmallVec<[usize; 2]> {
        let stand = &self.nodes[edge.node as usize].stand;
        self.scout.prop_of(stand.place).into_iter().chain(self.scout.destination(stand, edge.hop.to).0).collect()
    }

    fn horizons(&self, edge: &mut Edge) -> [f64; 2] {
        let (scout, stand, level) = (self.scout, &self.nodes[edge.node as usize].stand, &*self.scout.terrain.level);
        let find = || {
            let [from, to] = [To::Adrift, edge.hop.to].map(|to| scout.destination(stand, to).1);
            let around = scout.forecast(&stand.works).around(from.union(to));
            [cycle(level, self.ends(edge)), horizon(level, &stand.outlook, &around)].map(|time| time + SPARE)
        };
        let horizons = edge.horizons.unwrap_or_else(find);
        *edge.horizons.insert(horizons)
    }

    fn put_off(&mut self, edge: Edge) -> Option<()> {
        let (stand, time) = (&self.nodes[edge.node as usize].stand, f64::from(edge.tick) * TICK);
        let pose = self.scout.pose(&stand.works, self.scout.prop_of(stand.place), time)?;
        self.push(time, pose.apply(stand.local), Event::Edge(edge));
        Some(())
    }

    fn look_ahead(&mut self, mut edge: Edge) -> Option<()> {
        let (scout, stand, first) = (self.scout, &self.nodes[edge.node as usize].stand, f64::from(edge.tick) * TICK);
        let worth = self.worth_from(&edge, first);
        if worth > first + TICK {
            (worth <= (stand.until + TICK).min(self.horizons(&mut edge)[1])).then_some(())?;
            (edge.tick, edge.in_range) = (ticks_in(worth), worth);
            return self.put_off(edge);
        }
        let (level, ends) = (&*scout.terrain.level, self.ends(&edge));
        if let (To::Deck(deck), true) = (edge.hop.to, first < self.journey.works.time() + FULL)
            && self.scout.seat_on(deck).is_some_and(|seat| seat.is_none())
        {
            edge.tick = ticks_in(self.journey.works.time() + FULL) + 1;
            return self.put_off(edge);
        }
        loop {
            let time = f64::from(edge.tick) * TICK;
            // It may walk to the far side of its deck before its own spot is reached.
            (time <= stand.until + TICK || edge.tick == stand.works.tick || edge.hop.to == To::Adrift).then_some(())?;
            if time > first + LOOKAHEAD {
                return self.put_off(edge);
            }
            let wait = match scout.foresee(stand, &edge.hop, edge.tick) {
                Ok(chance) => {
                    let at = scout.pose(&stand.outlook, chance.onto, chance.arrives)?.apply(chance.end);
                    let at = if let To::Passage(passage) = edge.hop.to {
                        scout.passage(passage).path.last().copied()?
                    } else {
                        at
                    };
                    let is_touch = matches!(edge.hop.to, To::Sphere(None))
                        || matches!(edge.hop.to, To::Passage(own) if own as usize >= scout.timetable.passages.len());
                    let (at, time) = if is_touch {
                        (scout.goal?, time)
                    } else {
                        (at, chance.arrives + if edge.hop.leaps { RELUCTANCE } else { 0.0 })
                    };
                    edge.chance = Some(Box::new(chance));
                    self.push(time, at, Event::Edge(edge));
                    return Some(());
                }
                Err(Miss::OutOfRange(wait)) => wait,
                Err(Miss::Blocked(wait)) => {
                    edge.in_range = time;
                    wait
                }
            };
            wait.is_finite().then_some(())?;
            let [without, last] = self.horizons(&mut edge);
            let settled = ends.iter().map(|&prop| stand.outlook.last_change(level, prop)).fold(edge.in_range, f64::max);
            (time <= last && time <= settled + without).then_some(())?;
            edge.tick += ticks_in(wait.min(last)).max(1);
        }
    }

    /// Makes a node of a hop. If it got where it meant to, gives the time until which another would add nothing.
    fn take(
        &mut self,
        edge: &Edge,
        Made { motion, works, script, touched, wait }: Made,
        seat: Option<Seat>,
    ) -> Option<f64> {
        let (scout, from) = (self.scout, &self.nodes[edge.node as usize]);
        let (stand, level) = (scout.stand(motion, works)?, &*scout.terrain.level);
        let has_thrown =
            |switch: usize| stand.works.thrown_until(level, switch) > from.stand.works.thrown_until(level, switch);
        let has_touched = |switch: Option<usize>| switch.map_or(touched.is_some(), has_thrown);
        let is_there = match edge.hop.to {
            To::Post(post) => {
                stand.local.distance(scout.timetable.posts[post as usize].feet)
                    < 2.0 * APART * scout.terrain.body.radius
            }
            To::Deck(deck) => scout.prop_of(stand.place) == Some(scout.timetable.decks[deck as usize].prop),
            To::Passage(passage) if scout.passage(passage).throw.is_some() => {
                scout.prop_of(stand.place) == scout.destination(&stand, edge.hop.to).0
            }
            To::Passage(passage) => !scout.passage(passage).is_touch || has_touched(scout.passage(passage).switch),
            To::Sphere(switch) => has_touched(switch.map(|switch| switch as usize)),
            To::Mark(_) | To::Adrift => true,
        };
        let (metres, time, until) =
            (from.metres + from.stand.motion.feet.xz().distance(motion.feet.xz()), stand.works.time(), stand.until);
        let (layer, index) = (self.layer_of(&stand.works), self.nodes.len() as u32);
        let node = Node {
            parent: Some(edge.node),
            made: Some(Step { script, wait, seat }),
            stand,
            layer: layer.unwrap_or(0),
            metres,
        };
        self.nodes.push(node);
        if let Some(tick) = touched.filter(|_| until >= time + RESPITE) {
            let time = f64::from(tick) * TICK;
            self.push(time, self.scout.goal?, Event::Touched(index, tick));
        }
        layer.into_iter().for_each(|_| self.arrive(index));
        is_there.then_some(until.max(time) + TICK)
    }

    /// Of all the places that it has got to.
    pub fn closest(&self, goal: DVec3) -> Option<DVec3> {
        let (mesh, islands) = (&self.scout.terrain.mesh, &self.flood.islands);
        let floor = mesh.nearest_where(goal, |island| islands[island as usize].is_some()).map(|spot| spot.at);
        let decks = self.scout.timetable.decks.iter().filter(|deck| self.flood.props[deck.prop]).flat_map(|deck| {
            let track = &self.scout.terrain.level.props.all[deck.prop].track;
            let poses = track.stations().into_iter().map(|share| track.pose_by_share(share));
            poses.map(|pose| pose.apply(deck.nearest(pose.undo(goal).xz()))).collect::<Vec<_>>()
        });
        floor.into_iter().chain(decks).min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal)))
    }
}
