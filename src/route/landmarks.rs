//! A closer estimate for A* than the straight line, after Goldberg and Harrelson (2005). No way to the goal is cheaper
//! than the difference between the costs to its two ends from a landmark.

use super::corridor::Portals;
use super::{Closures, Estimate, Goal, Query};
use crate::geometry::{DVec2, DVec3, Four, Vec3Swizzles};
use crate::links::Links;
use crate::navmesh::{Spot, Terrain};
use crate::search::{Algorithm, Graph, Search, Step};

const COUNT: usize = 8;

/// A cost from each landmark.
type Costs = [Four; COUNT / 4];

/// They are found for a level with every link open, since whatever else a query adds makes no way cheaper.
pub struct Landmarks {
    /// By edge, and then by crossing.
    nodes: Vec<Costs>,
    /// By polygon, if there are links: the least of the crossings that land there.
    landings: Vec<Costs>,
}

/// The least that the goal costs from each landmark; and the most, where every way can be taken back.
pub struct Bearing<'a> {
    nodes: &'a [Costs],
    least: Costs,
    most: Costs,
}

/// Sets out from several spots at once.
struct FromSpots<'a>(&'a Portals<'a>, &'a [Spot]);

impl Graph for FromSpots<'_> {
    fn node_count(&self) -> usize {
        self.0.node_count()
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        let Self(portals, spots) = self;
        match portals.place(node).filter(|_| node != portals.start_node()) {
            Some(place) => portals.onward(place, node, &mut visit),
            None => spots.iter().for_each(|spot| portals.onward((spot.polygon, spot.at.xz()), node, &mut visit)),
        }
    }

    fn estimate(&self, _: u32) -> f64 {
        0.0
    }

    fn rival(&self, node: u32) -> u32 {
        self.0.rival(node)
    }
}

fn packed(costs: [f32; COUNT]) -> Costs {
    std::array::from_fn(|four| Four::new(costs.as_chunks().0[four]))
}

impl Landmarks {
    /// Each is the farthest from those before it. With no links, every island has its own; otherwise, the largest.
    pub fn find(terrain: &Terrain, links: &Links) -> Self {
        let (mesh, goal, closures) = (&*terrain.mesh, &Goal::nowhere(DVec3::ZERO), &Closures::default());
        let query = Query { terrain, links, goal, banned: &[], closures, cooldown: 0, estimate: Estimate::none() };
        let portals = Portals::new(&query, Spot::aloft(DVec3::ZERO), 1, &|_| 0.0);
        let (mut spots, areas): (Vec<_>, _) =
            (mesh.largest_polygons().into_iter().map(|polygon| mesh.middle(polygon)).collect(), mesh.island_areas());
        let largest = (0..areas.len()).max_by(|&a, &b| areas[a].total_cmp(&areas[b]));
        let only = largest.filter(|_| !links.crossings.is_empty()).map(|island| island..island + 1);
        let mut nodes = vec![[f32::INFINITY; COUNT]; mesh.edges.len() + links.crossings.len()];
        // The first round only finds the first landmark.
        for landmark in [0].into_iter().chain(0..COUNT) {
            let graph = FromSpots(&portals, &spots[only.clone().unwrap_or(0..spots.len())]);
            let mut search = Search::new(&graph, Algorithm::Dijkstra, portals.start_node(), u32::MAX);
            while let Step::Closed(_) = search.step() {}
            for (costs, node) in nodes.iter_mut().zip(0..) {
                costs[landmark] = search.visit(node).cost.min(search.visit(portals.rival(node)).cost) as f32;
            }
            drop(search);
            let mut farthest = vec![0.0; spots.len()];
            for (edge, costs) in mesh.edges.iter().zip(&nodes).filter(|(edge, _)| edge.twin.is_some()) {
                let (island, nearest) =
                    (mesh.island(edge.polygon) as usize, costs.iter().copied().fold(f32::MAX, f32::min));
                if nearest > farthest[island] {
                    let at = mesh.vertices[edge.vertex as usize].at;
                    (farthest[island], spots[island]) = (nearest, Spot { polygon: edge.polygon, at });
                }
            }
        }
        let nodes: Vec<_> = nodes.into_iter().map(packed).collect();
        let mut landings = vec![packed([f32::INFINITY; COUNT]); only.map_or(0, |_| mesh.polygons.len())];
        for (crossing, costs) in links.crossings.iter().zip(&nodes[mesh.edges.len()..]) {
            let least = &mut landings[crossing.exit.polygon as usize];
            *least = [least[0].lesser(costs[0]), least[1].lesser(costs[1])];
        }
        Self { nodes, landings }
    }

    pub(super) fn toward(&self, Query { terrain, goal, .. }: &Query) -> Bearing<'_> {
        let most = Four::all(if self.landings.is_empty() { f32::NEG_INFINITY } else { f32::INFINITY });
        let mut bearing = Bearing { nodes: &self.nodes, least: [Four::all(f32::INFINITY); 2], most: [most; 2] };
        let mut add_end = |polygon: u32, at: DVec2, rest: f64| {
            let edges = terrain.mesh.polygons[polygon as usize].edges.clone();
            for (edge, number) in
                terrain.mesh.edges_of(polygon).iter().zip(edges).filter(|(edge, _)| edge.twin.is_some())
            {
                let walk = terrain.pace(polygon) * edge.from.midpoint(edge.to).distance(at);
                bearing.add(&self.nodes[number as usize], walk + rest);
            }
            self.landings.get(polygon as usize).into_iter().for_each(|least| bearing.add(least, rest));
        };
        goal.areas.iter().for_each(|area| add_end(area.deepest.polygon, area.deepest.at.xz(), 0.0));
        for touch in &goal.touches {
            add_end(touch.crossing.entry.polygon, touch.crossing.entry.at.xz(), goal.cost_of(touch, &terrain.body));
        }
        bearing
    }
}

impl Bearing<'_> {
    /// A node from which the goal costs so much more.
    #[inline]
    fn add(&mut self, [first, second]: &Costs, rest: f64) {
        let (on, back) = (Four::all(-rest as f32), Four::all(rest as f32));
        self.least = [self.least[0].lesser(first.less(on)), self.least[1].lesser(second.less(on))];
        self.most = [self.most[0].greater(first.less(back)), self.most[1].greater(second.less(back))];
    }

    /// It says nothing by a landmark that leads to neither.
    #[inline(always)]
    pub fn estimate(&self, node: u32) -> f64 {
        let Some(own) = self.nodes.get(node as usize) else { return 0.0 };
        let by = |known: Four, four: usize| {
            known.greater(self.least[four].less(own[four])).greater(own[four].less(self.most[four]))
        };
        f64::from(by(by(Four::all(0.0), 0), 1).greatest())
    }
}
