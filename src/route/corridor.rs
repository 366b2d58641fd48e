//! The usual way to route: search through the portals' midpoints, then pull each walk taut. It can miss the shortest.

use super::{Query, Route, Stage};
use crate::geometry::{DVec2, Vec3Swizzles, plan};
use crate::navmesh::{Spot, pull_taut};
use crate::search::{Algorithm, Graph, Search};

struct Portals<'a> {
    query: &'a Query<'a>,
    start: Spot,
    /// By crossing. It is never negative.
    surcharge: &'a dyn Fn(u32) -> f64,
    /// The first number of the crossings and of the touches, and the start's.
    firsts: [u32; 3],
}

/// Numbered in this order.
enum Node {
    /// Crossed into its polygon.
    Edge(u32),
    /// Made, so at its exit.
    Crossing(u32),
    Touch(usize),
    Start,
    Goal,
}

impl<'a> Portals<'a> {
    fn new(query: &'a Query<'a>, start: Spot, surcharge: &'a dyn Fn(u32) -> f64) -> Self {
        let crossings = query.terrain.mesh.edges.len() as u32;
        let touches = crossings + query.links.crossings.len() as u32;
        Self { query, start, surcharge, firsts: [crossings, touches, touches + query.goal.touches.len() as u32] }
    }

    #[inline]
    fn node(&self, number: u32) -> Node {
        match self.firsts {
            [crossings, ..] if number < crossings => Node::Edge(number),
            [crossings, touches, _] if number < touches => Node::Crossing(number - crossings),
            [_, touches, start] if number < start => Node::Touch((number - touches) as usize),
            [.., start] if number == start => Node::Start,
            _ => Node::Goal,
        }
    }

    /// None once the goal is touched.
    #[inline(always)]
    fn place(&self, number: u32) -> Option<(u32, DVec2)> {
        let on = |spot: Spot| Some((spot.polygon, spot.at.xz()));
        match self.node(number) {
            Node::Edge(edge) => {
                Some(self.query.terrain.mesh.edge(edge)).map(|edge| (edge.polygon, edge.from.midpoint(edge.to)))
            }
            Node::Crossing(index) => on(self.query.links.crossings[index as usize].exit),
            Node::Start => on(self.start),
            Node::Touch(_) | Node::Goal => None,
        }
    }
}

impl Graph for Portals<'_> {
    fn node_count(&self) -> usize {
        self.firsts[2] as usize + 2
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        let (Query { terrain, goal, .. }, [crossings, touches, start]) = (self.query, self.firsts);
        let Some((polygon, at)) = self.place(node) else { return visit(start + 1, 0.0) };
        let mesh = &*terrain.mesh;
        for (edge, number) in mesh.edges_of(polygon).iter().zip(mesh.polygons[polygon as usize].edges.start..) {
            if let Some(twin) = edge.twin.filter(|_| number != node) {
                visit(twin, at.distance(edge.from.midpoint(edge.to)));
            }
        }
        for (index, crossing) in self.query.leaving(polygon) {
            let cost = at.distance(crossing.entry.at.xz()) + crossing.cost(&terrain.body) + self.query.reluctance();
            visit(crossings + index, cost + (self.surcharge)(index));
        }
        for (index, touch) in goal.touches_from(polygon) {
            let cost = goal.cost_of(touch, &terrain.body) + goal.touch_reluctance(&terrain.body);
            visit(touches + index as u32, at.distance(touch.crossing.entry.at.xz()) + cost);
        }
        goal.area(polygon).into_iter().for_each(|area| visit(start + 1, at.distance(area.deepest.at.xz())));
    }

    #[inline]
    fn estimate(&self, node: u32) -> f64 {
        self.place(node).map_or(0.0, |(_, at)| self.query.estimate.from(at, None))
    }
}

pub(super) fn funnelled(
    query: &Query,
    start: Spot,
    algorithm: Algorithm,
    surcharge: &dyn Fn(u32) -> f64,
) -> Option<Route> {
    let (Query { terrain, links, goal, .. }, graph) = (query, Portals::new(query, start, surcharge));
    let nodes = Search::new(&graph, algorithm, graph.firsts[2], graph.firsts[2] + 1).finish()?.nodes;
    let (mesh, mut route) = (&terrain.mesh, Route { stages: Vec::new(), cost: 0.0 });
    let (mut from, mut polygon, mut portals) = (start, start.polygon, Vec::with_capacity(nodes.len()));
    for node in nodes {
        let (crossing, source, cost) = match graph.node(node) {
            Node::Start => continue,
            Node::Edge(edge) => {
                let [left, right] = mesh.ends(mesh.edge(edge));
                portals.push([right, left]);
                polygon = mesh.edge(edge).polygon;
                continue;
            }
            Node::Crossing(index) => (
                Some(&links.crossings[index as usize]),
                Some(index),
                links.crossings[index as usize].cost(&terrain.body),
            ),
            Node::Touch(index) => {
                (Some(&goal.touches[index].crossing), None, goal.cost_of(&goal.touches[index], &terrain.body))
            }
            Node::Goal => (None, None, 0.0),
        };
        let end = crossing.map(|crossing| crossing.entry).or_else(|| Some(goal.area(polygon)?.deepest))?;
        let walk = pull_taut(mesh.just_inside(from), &std::mem::take(&mut portals), end.at);
        route.cost += plan::length(&walk) + cost;
        route.stages.push(Stage { from, walk, crossing: crossing.cloned().map(Box::new), source });
        let Some(crossing) = crossing.filter(|_| source.is_some()) else { break };
        (from, polygon) = (crossing.exit, crossing.exit.polygon);
    }
    Some(route)
}
