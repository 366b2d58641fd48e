//! The quickest ways over the lattice from one way in, and the mover's run along them.

use super::lattice::is_open;
use super::{Bridge, Dive, Exit, Media, seconds};
use crate::geometry::DVec3;
use crate::job::{Meter, at_once};
use crate::links::{Crossing, Prover, Source};
use crate::motion::{Mover, Script, Trial};
use crate::moves::Move;
use crate::navmesh::Spot;
use crate::search::{Algorithm, Graph, Search, Step};
use crate::volume::{Asked, Daring, Passes, Room, VolumeMesh};

/// In radii: the most that a straightened way may cut into a corner.
const GRAZING: f64 = 0.02;

pub struct Times<'a> {
    media: &'a Media,
    dive: &'a Dive,
    search: Search<'a, Media>,
}

impl Graph for Media {
    fn node_count(&self) -> usize {
        self.lattice.nodes.len()
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        let own = self.lattice.node(node);
        for &other in &self.lattice.neighbours[node as usize] {
            visit(other, own.feet.distance(self.lattice.node(other).feet) / own.speed);
        }
        self.bridges_from(node).for_each(|bridge| visit(bridge.to, seconds(&bridge.script)));
    }

    fn estimate(&self, _: u32) -> f64 {
        0.0
    }
}

impl Media {
    fn bridges_from(&self, node: u32) -> impl Iterator<Item = &Bridge> {
        self.bridges[self.bridges.partition_point(|bridge| bridge.from < node)..]
            .iter()
            .take_while(move |bridge| bridge.from == node)
    }

    /// The corners after the first. None where the body would have to duck, or to slide along something.
    fn swim(&self, mover: Mover, ends: [DVec3; 2]) -> Option<Vec<DVec3>> {
        if is_open(&mover, None, ends, GRAZING, false) {
            return Some(vec![ends[1]]);
        }
        let room = Room { level: mover.level, body: mover.body, is_water: true };
        let waters =
            self.waters.get_or_init(|| at_once(VolumeMesh::build(room, None, &Meter::unread())).ok()).as_ref()?;
        let [from, to] = ends
            .map(|feet| waters.berths_near(feet + waters.waist, mover.body.radius / 2.0, &|_| true).first().copied());
        let way = waters.way([from?, to?], Passes::of(mover, Daring::Nothing), Asked::TAUT).corners;
        (!way.is_empty()).then(|| way.into_iter().map(|middle| middle - waters.waist).chain([ends[1]]).collect())
    }

    pub fn times_from<'a>(&'a self, dive: &'a Dive) -> Times<'a> {
        self.times_to(dive, u32::MAX)
    }

    /// The same, for no farther than one node.
    pub(super) fn times_to<'a>(&'a self, dive: &'a Dive, goal: u32) -> Times<'a> {
        let mut search = Search::new(self, Algorithm::Dijkstra, dive.node, goal);
        while matches!(search.step(), Step::Closed(_)) {}
        Times { media: self, dive, search }
    }
}

impl Times<'_> {
    /// In seconds. It is infinite if there is no way.
    pub fn to(&self, node: u32) -> f64 {
        self.search.visit(node).cost
    }

    /// The dive, the way to a node, and then a script. With it come the ladders that it has taken.
    pub fn travel<'a>(&self, prover: Prover<'a>, node: u32, script: &Script) -> Option<(Trial<'a>, Vec<u32>)> {
        self.travel_from(self.dive.trial.resume(prover.terrain.mover()), node, script)
    }

    /// The same for a copy of the dive, which stops in the medium if it touches its mark.
    pub(super) fn travel_from<'a>(
        &self,
        mut trial: Trial<'a>,
        node: u32,
        script: &Script,
    ) -> Option<(Trial<'a>, Vec<u32>)> {
        let lattice = &self.media.lattice;
        self.to(node).is_finite().then_some(())?;
        let mut path: Vec<_> = std::iter::successors(Some(node), |&node| self.search.visit(node).from).collect();
        path.reverse();
        let narrow = path.iter().map(|&node| lattice.node(node)).filter(|node| node.medium.is_single_file);
        let mut single_file: Vec<_> = narrow.map(|node| node.volume).collect();
        single_file.dedup();

        let mut runs = path.chunk_by(|&a, &b| lattice.node(a).group == lattice.node(b).group).peekable();
        while let Some(run) = runs.next() {
            let places: Vec<_> =
                [trial.motion.feet].into_iter().chain(run.iter().map(|&node| lattice.node(node).feet)).collect();
            let is_swum = run.iter().all(|&node| lattice.node(node).medium.made == Move::Swim);
            let swim = is_swum.then(|| self.media.swim(trial.mover, [places[0], places[run.len()]])).flatten();
            swim.unwrap_or_else(|| straightened(&trial.mover, &places))
                .into_iter()
                .all(|corner| trial.glide_to(corner))
                .then_some(())?;
            if trial.touched.is_some() && trial.motion.is_held {
                break;
            }
            let bridge =
                |next: &&[u32]| self.media.bridges_from(run[run.len() - 1]).find(|bridge| bridge.to == next[0]);
            let onward = if let Some(next) = runs.peek() { &bridge(next)?.script } else { script };
            onward.inputs().for_each(|input| trial.step(input));
        }
        Some((trial, single_file))
    }

    pub fn crossing(&self, prover: Prover, entry: Spot, exit: &Exit) -> Option<Crossing> {
        let (trial, single_file) = self.travel(prover, exit.node, &exit.script)?;
        // It is judged by the margin only once it is known for what it is.
        let crossing = prover.with_no_margin().judge(self.media.kind_of(self.dive), entry, &trial).ok()?;
        let crossing = Crossing { source: Source::Medium, single_file, ..crossing };
        (prover.margin == 0.0 || crossing.tolerates(prover.terrain, prover.margin)).then_some(crossing)
    }
}

/// The corners, after the first, of a way with as few as will do.
fn straightened(mover: &Mover, places: &[DVec3]) -> Vec<DVec3> {
    let is_straight = |from: DVec3, to: DVec3| is_open(mover, None, [from, to], GRAZING, false);
    let (mut corners, mut pending) = (vec![places[0]], vec![places]);
    while let Some(part) = pending.pop() {
        let (from, to) = (part[0], part[part.len() - 1]);
        let stray = |index: usize| (part[index] - from).cross(to - from).length_squared();
        match (1..part.len() - 1).max_by(|&a, &b| stray(a).total_cmp(&stray(b))).filter(|_| !is_straight(from, to)) {
            Some(worst) => pending.extend([&part[worst..], &part[..=worst]]),
            None => {
                while corners.len() > 1 && is_straight(corners[corners.len() - 2], to) {
                    corners.pop();
                }
                corners.push(to);
            }
        }
    }
    corners.split_off(1)
}
