//! The usual way to route: search through the portals' midpoints, then pull each walk taut. It can miss the shortest.

use super::landmarks::Bearing;
use super::{Landmarks, Query, Route, Stage};
use crate::geometry::{DVec2, DVec3, Extremes, Order, Vec3Swizzles, plan};
use crate::navmesh::{Edge, Spot, Zone, pull_taut};
use crate::search::{Algorithm, Graph, Search, Step};

/// Metres by which a point on a portal is kept from its end.
const HAIR: f64 = 4e-3;

pub(super) struct Portals<'a> {
    query: &'a Query<'a>,
    start: Spot,
    /// On each portal: one in the middle, or several from end to end.
    points: u32,
    /// By crossing. It is never negative.
    surcharge: &'a dyn Fn(u32) -> f64,
    /// The first number of the crossings and of the touches, and the start's.
    firsts: [u32; 3],
    bearing: Option<Bearing<'a>>,
}

/// Numbered in this order.
enum Node {
    /// Crossed into its polygon, at one of its points.
    Edge(u32, u32),
    /// Made, so at its exit.
    Crossing(u32),
    Touch(usize),
    Start,
    Goal,
}

impl<'a> Portals<'a> {
    pub fn new(query: &'a Query<'a>, start: Spot, points: u32, surcharge: &'a dyn Fn(u32) -> f64) -> Self {
        let crossings = query.terrain.mesh.edges.len() as u32 * points;
        let touches = crossings + query.links.crossings.len() as u32;
        Self {
            query,
            start,
            points,
            surcharge,
            firsts: [crossings, touches, touches + query.goal.touches.len() as u32],
            bearing: None,
        }
    }

    pub fn start_node(&self) -> u32 {
        self.firsts[2]
    }

    #[inline(always)]
    fn node(&self, number: u32) -> Node {
        match self.firsts {
            [crossings, ..] if number < crossings => {
                if self.points == 1 {
                    Node::Edge(number, 0)
                } else {
                    Node::Edge(number / self.points, number % self.points)
                }
            }
            [crossings, touches, _] if number < touches => Node::Crossing(number - crossings),
            [_, touches, start] if number < start => Node::Touch((number - touches) as usize),
            [.., start] if number == start => Node::Start,
            _ => Node::Goal,
        }
    }

    #[inline(always)]
    fn point_on(&self, [from, to]: [DVec2; 2], point: u32) -> DVec2 {
        if self.points == 1 {
            return from.midpoint(to);
        }
        from.move_towards(to, HAIR).lerp(to.move_towards(from, HAIR), f64::from(point) / f64::from(self.points - 1))
    }

    #[inline(never)]
    fn across(&self, edge: &Edge, twin: u32, visit: &mut dyn FnMut(u32, DVec2)) {
        (0..self.points)
            .for_each(|point| visit(twin * self.points + point, self.point_on([edge.to, edge.from], point)));
    }

    /// The least cost to each spot, by Dijkstra's algorithm. It may stop once it has the least of them all.
    pub fn costs(&self, targets: &[Option<Spot>], stops_at_least: bool) -> Vec<f64> {
        let mut search = Search::new(self, Algorithm::Dijkstra, self.firsts[2], u32::MAX);
        let mut spots: Vec<_> = targets.iter().enumerate().filter_map(|(index, &to)| Some((to?, index))).collect();
        spots.order_by_key(|(to, _)| to.polygon);
        let (mut costs, mut least) = (vec![f64::INFINITY; targets.len()], f64::INFINITY);
        while let Step::Closed(node) = search.step() {
            let Some((polygon, at)) = self.place(node) else { continue };
            let (so_far, pace) = (search.visit(node).cost, self.query.terrain.pace(polygon));
            if stops_at_least && so_far > least {
                break;
            }
            let from_here = &spots[spots.partition_point(|(to, _)| to.polygon < polygon)..];
            for &(to, index) in from_here.iter().take_while(|(to, _)| to.polygon == polygon) {
                costs[index] = costs[index].min(so_far + pace * at.distance(to.at.xz()));
                least = least.min(costs[index]);
            }
        }
        costs
    }

    /// None once the goal is touched.
    #[inline(always)]
    pub fn place(&self, number: u32) -> Option<(u32, DVec2)> {
        let on = |spot: Spot| Some((spot.polygon, spot.at.xz()));
        match self.node(number) {
            Node::Edge(edge, point) => Some(self.query.terrain.mesh.edge(edge))
                .map(|edge| (edge.polygon, self.point_on([edge.from, edge.to], point))),
            Node::Crossing(index) => on(self.query.links.crossings[index as usize].exit),
            Node::Start => on(self.start),
            Node::Touch(_) | Node::Goal => None,
        }
    }

    /// The neighbours of a node that is at some place.
    #[inline(always)]
    pub fn onward(&self, (polygon, at): (u32, DVec2), node: u32, visit: &mut impl FnMut(u32, f64)) {
        let (Query { terrain, goal, .. }, [crossings, touches, start]) = (self.query, self.firsts);
        let (mesh, pace) = (&*terrain.mesh, terrain.pace(polygon));
        let walk = |to: DVec2| pace * at.distance(to);
        for (edge, number) in mesh.edges_of(polygon).iter().zip(mesh.polygons[polygon as usize].edges.start..) {
            match edge.twin {
                Some(twin) if self.points == 1 && number != node => visit(twin, walk(edge.to.midpoint(edge.from))),
                // It may go along a portal on this side and then cross back.
                Some(twin) if self.points > 1 => self.across(edge, twin, &mut |next, at| visit(next, walk(at))),
                _ => {}
            }
        }
        if !self.query.links.has_leaving(polygon) && goal.touches.is_empty() && goal.area(polygon).is_none() {
            return;
        }
        for (index, crossing) in self.query.leaving(polygon) {
            let cost = walk(crossing.entry.at.xz()) + crossing.cost(&terrain.body) + self.query.reluctance();
            visit(crossings + index, cost + (self.surcharge)(index));
        }
        for (index, touch) in goal.touches_from(polygon) {
            let cost = goal.cost_of(touch, &terrain.body) + goal.touch_reluctance(&terrain.body);
            visit(touches + index as u32, walk(touch.crossing.entry.at.xz()) + cost);
        }
        goal.area(polygon).into_iter().for_each(|area| visit(start + 1, walk(area.deepest.at.xz())));
    }
}

impl Graph for Portals<'_> {
    fn node_count(&self) -> usize {
        self.firsts[2] as usize + 2
    }

    fn neighbours(&self, node: u32, mut visit: impl FnMut(u32, f64)) {
        match self.place(node) {
            Some(place) => self.onward(place, node, &mut visit),
            None => visit(self.firsts[2] + 1, 0.0),
        }
    }

    #[inline(always)]
    fn estimate(&self, node: u32) -> f64 {
        let straight = self.place(node).map_or(0.0, |(_, at)| self.query.estimate.from(at, None));
        self.bearing.as_ref().map_or(straight, |bearing| straight.greater(bearing.estimate(node)))
    }

    /// It is no use to go back through a portal's middle.
    #[inline(always)]
    fn rival(&self, node: u32) -> u32 {
        let edge = self.query.terrain.mesh.edges.get(node as usize).filter(|_| self.points == 1);
        edge.and_then(|edge| edge.twin).unwrap_or(node)
    }
}

pub(super) fn funnelled(
    query: &Query,
    start: Spot,
    algorithm: Algorithm,
    surcharge: &dyn Fn(u32) -> f64,
) -> Option<Route> {
    let taut = |from: Spot, portals: &[(u32, DVec2)], end: Spot| {
        let mesh = &query.terrain.mesh;
        let mut gates = Vec::with_capacity(portals.len());
        for &(edge, _) in portals {
            let [left, right] = mesh.ends(mesh.edge(edge));
            gates.push([right, left]);
        }
        pull_taut(mesh.just_inside(from), &gates, end.at)
    };
    let landmarks = || query.links.landmarks.get_or_init(|| Landmarks::find(query.terrain, query.links));
    // Within one polygon there is nothing to choose between.
    let is_there = query.goal.area(start.polygon).is_some();
    let bearing = (algorithm == Algorithm::AStar && !is_there).then(|| landmarks().toward(query));
    route_through(&Portals { bearing, ..Portals::new(query, start, 1, surcharge) }, algorithm, &taut)
}

/// Makes a walk of its start, each edge that it crosses with the point at which it does, and its end.
type Shaper<'a> = &'a dyn Fn(Spot, &[(u32, DVec2)], Spot) -> Vec<DVec3>;

pub(super) fn route_through(graph: &Portals, algorithm: Algorithm, shape: Shaper) -> Option<Route> {
    let (Query { terrain, links, goal, .. }, start) = (graph.query, graph.start);
    let nodes = Search::new(graph, algorithm, graph.firsts[2], graph.firsts[2] + 1).finish()?.nodes;
    let (mesh, mut route) = (&terrain.mesh, Route::default());
    let (mut from, mut polygon, mut portals) = (start, start.polygon, Vec::with_capacity(nodes.len()));
    for node in nodes {
        let (crossing, source, cost) = match graph.node(node) {
            Node::Start => continue,
            Node::Edge(edge, _) => {
                portals.push((edge, graph.place(node)?.1));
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
        let stage = Stage { from, walk: shape(from, &portals, end), crossing: crossing.cloned().map(Box::new), source };
        // A funnel's walk keeps to the polygons that were searched.
        let is_plain = |polygon: u32| mesh.zone(polygon) == Zone::PLAIN;
        let is_plain = !mesh.has_zones
            || graph.points == 1
                && is_plain(from.polygon)
                && portals.iter().all(|&(edge, _)| is_plain(mesh.edge(edge).polygon));
        route.cost += cost + if is_plain { plan::length(&stage.walk) } else { stage.price(terrain) };
        route.stages.push(stage);
        portals.clear();
        let Some(crossing) = crossing.filter(|_| source.is_some()) else { break };
        (from, polygon) = (crossing.exit, crossing.exit.polygon);
    }
    Some(route)
}
