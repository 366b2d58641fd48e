//! A navmesh as a graph of its polygons' centres, its portals' midpoints or its corners.

use super::Map;
use super::settings::Through;
use crate::geometry::{DVec2, DVec3, Vec3Swizzles, plan};
use crate::navmesh::{Edge, NavMesh, Spot};
use smallvec::SmallVec;
use std::sync::Arc;

/// A node's number is its polygon's, its vertex's, or the lower of its portal's two edges'.
pub struct Portals {
    pub mesh: Arc<NavMesh>,
    pub through: Through,
}

/// A portal as the funnel takes it, on the way out by an edge: its right end, then its left.
pub fn gate(mesh: &NavMesh, edge: u32) -> [DVec3; 2] {
    mesh.ends(mesh.edge(edge))
}

impl Portals {
    fn polygons_at(&self, node: u32) -> SmallVec<[u32; 8]> {
        let polygon = |edge: u32| self.mesh.edge(edge).polygon;
        match self.through {
            Through::Centres => [node].into_iter().collect(),
            Through::Corners => self.mesh.fan(node).map(polygon).collect(),
            _ => [node].into_iter().chain(self.mesh.edge(node).twin).map(polygon).collect(),
        }
    }

    fn nodes_of(&self, polygon: u32) -> impl Iterator<Item = u32> {
        self.mesh.polygons[polygon as usize].edges.clone().filter_map(move |edge| match self.through {
            Through::Centres => (edge == self.mesh.polygons[polygon as usize].edges.start).then_some(polygon),
            Through::Corners => Some(self.mesh.edge(edge).vertex),
            _ => self.mesh.edge(edge).twin.map(|twin| twin.min(edge)),
        })
    }

    /// Each portal of a polygon, with the polygon beyond it.
    fn exits(&self, polygon: u32) -> impl Iterator<Item = (u32, u32)> {
        let edges = self.mesh.polygons[polygon as usize].edges.clone();
        edges.filter_map(|edge| Some((edge, self.mesh.edge(self.mesh.edge(edge).twin?).polygon)))
    }

    /// From centre to centre by a portal: the point of it that is passed, and the length. A straight line may miss it.
    fn passage(&self, edge: u32, beyond: u32) -> (DVec2, f64) {
        let &Edge { from, to, polygon, .. } = self.mesh.edge(edge);
        let [start, end] = [polygon, beyond].map(|polygon| self.mesh.centre(polygon));
        let [before, after] = [from, to].map(|point| plan::side(start, end, point));
        let passed = from.lerp(to, if before == after { 0.5 } else { (before / (before - after)).clamp(0.0, 1.0) });
        (passed, start.distance(passed) + passed.distance(end))
    }

    fn best_exit(&self, polygon: u32, beyond: u32) -> Option<u32> {
        let ways = self.exits(polygon).filter(|&(_, other)| other == beyond).map(|(edge, _)| edge);
        ways.min_by(|&a, &b| self.passage(a, beyond).1.total_cmp(&self.passage(b, beyond).1))
    }

    /// The corners of a way through these nodes.
    pub fn corners(&self, nodes: &[u32]) -> Vec<DVec3> {
        let mut corners = Vec::new();
        for (index, &node) in nodes.iter().enumerate() {
            corners.push(self.position(node));
            let next = nodes.get(index + 1).filter(|_| self.through == Through::Centres);
            let exit = next.and_then(|&next| Some((self.best_exit(node, next)?, next)));
            corners.extend(exit.map(|(edge, next)| self.mesh.spot(node, self.passage(edge, next).0).at));
        }
        corners
    }

    /// The edges by which that way leaves one polygon for the next, with no polygon entered twice.
    pub fn corridor(&self, from: Spot, nodes: &[u32], to: Spot) -> Vec<u32> {
        let (mut polygons, mut edges) = (vec![from.polygon], Vec::new());
        for (index, &node) in nodes.iter().enumerate() {
            let here = polygons[polygons.len() - 1];
            let onward =
                nodes.get(index + 1).map_or([to.polygon].into_iter().collect(), |&next| self.polygons_at(next));
            for edge in self.way_round(node, here, &onward) {
                let beyond = self.mesh.edge(self.mesh.edge(edge).twin.unwrap_or(edge)).polygon;
                let known = polygons.iter().position(|&polygon| polygon == beyond);
                polygons.push(beyond);
                edges.push(edge);
                known.into_iter().for_each(|place| (polygons.truncate(place + 1), edges.truncate(place)).0);
            }
        }
        edges
    }

    /// The fewest portals at a node, from one of its polygons to one of the next node's.
    fn way_round(&self, node: u32, here: u32, onward: &[u32]) -> Vec<u32> {
        if onward.contains(&here) {
            return Vec::new();
        }
        match self.through {
            Through::Centres => self.best_exit(here, onward[0]).into_iter().collect(),
            Through::Corners => {
                let outgoing = self.mesh.fan(node).find(|&edge| self.mesh.edge(edge).polygon == here);
                let ways = [true, false].map(|is_leftward| self.turn_round(outgoing?, is_leftward, onward));
                ways.into_iter().flatten().min_by_key(Vec::len).unwrap_or_default()
            }
            _ => [node]
                .into_iter()
                .chain(self.mesh.edge(node).twin)
                .filter(|&edge| self.mesh.edge(edge).polygon == here)
                .collect(),
        }
    }

    /// Round the vertex that an edge starts at, unless a wall comes first.
    fn turn_round(&self, mut outgoing: u32, is_leftward: bool, onward: &[u32]) -> Option<Vec<u32>> {
        let mut crossed = Vec::new();
        while !onward.contains(&self.mesh.edge(outgoing).polygon) {
            let exit = if is_leftward { self.mesh.edge(outgoing).previous } else { outgoing };
            let twin = self.mesh.edge(exit).twin.filter(|_| !crossed.contains(&exit))?;
            crossed.push(exit);
            outgoing = if is_leftward { twin } else { self.mesh.edge(twin).next };
        }
        Some(crossed)
    }
}

impl Map for Portals {
    fn numbers(&self) -> usize {
        match self.through {
            Through::Centres => self.mesh.polygons.len(),
            Through::Corners => self.mesh.vertices.len(),
            _ => self.mesh.edges.len(),
        }
    }

    fn position(&self, node: u32) -> DVec3 {
        match self.through {
            Through::Centres => self.mesh.spot(node, self.mesh.centre(node)).at,
            Through::Corners => self.mesh.vertices[node as usize].at,
            _ => {
                let edge = self.mesh.edge(node);
                self.mesh.spot(edge.polygon, edge.from.midpoint(edge.to)).at
            }
        }
    }

    fn neighbours(&self, node: u32, visit: &mut dyn FnMut(u32, f64)) {
        if self.through == Through::Centres {
            return self.exits(node).for_each(|(edge, beyond)| visit(beyond, self.passage(edge, beyond).1));
        }
        let at = self.position(node).xz();
        let others = self.polygons_at(node).into_iter().flat_map(|polygon| self.nodes_of(polygon));
        others.filter(|&other| other != node).for_each(|other| visit(other, at.distance(self.position(other).xz())));
    }

    fn entries(&self, spot: Spot) -> Vec<u32> {
        self.nodes_of(spot.polygon).collect()
    }

    fn joins(&self, from: Spot, to: Spot) -> bool {
        from.polygon == to.polygon
    }

    fn shape(&self, node: u32) -> plan::Corners {
        let edges = if self.through == Through::Centres { self.mesh.edges_of(node) } else { &[] };
        edges.iter().rev().map(|edge| self.mesh.vertices[edge.vertex as usize].at).collect()
    }

    fn nodes(&self) -> Box<dyn Iterator<Item = u32> + '_> {
        let is_by_portal = !matches!(self.through, Through::Centres | Through::Corners);
        Box::new(
            (0..self.numbers() as u32)
                .filter(move |&node| !is_by_portal || self.mesh.edge(node).twin.is_some_and(|twin| twin > node)),
        )
    }

    fn bytes(&self) -> usize {
        self.mesh.bytes()
    }
}
