//! The truly shortest walks, after Polyanya (Cui, Harabor and Grastien, 2017).
//!
//! Cones of sight spread through the portals, the most promising first. Each corner that one reaches sends a new cone
//! into its shadow. What is sought, and what else may be done in a polygon, is left to a `Quest`.

use super::cone::Cone;
use super::{Edge, NavMesh, Spot};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles};
use crate::search::{Costs, Queue};

/// The ends of the part of a portal that is in sight: the right, then the left.
pub type Window = [DVec2; 2];

pub trait Quest {
    type Find;

    /// No more than what is left to go from a point, by way of a window if there is one.
    fn estimate(&self, from: DVec2, window: Option<Window>) -> f64;

    /// Offers what a cone sees in a polygon, each with no more than the whole distance by way of it.
    fn look(&mut self, sight: &Sight, offer: impl FnMut(f64, Self::Find));
}

#[derive(Clone, Copy)]
pub struct Sight {
    pub cone: Cone,
    pub polygon: u32,
    pub root: u32,
    /// The root at which this walk began.
    pub departure: u32,
    /// The distance to the cone's apex.
    pub so_far: f64,
}

/// A point from which a walk goes straight on: a departure or a corner.
#[derive(Clone, Copy)]
struct Root {
    at: DVec3,
    distance: f64,
    previous: Option<u32>,
    departure: u32,
}

enum Lead<Find> {
    Window { root: u32, polygon: u32, window: Window },
    Corner { root: u32, vertex: u32 },
    Find(Find),
}

pub struct Sweep<'a, Q: Quest> {
    pub quest: Q,
    mesh: &'a NavMesh,
    roots: Vec<Root>,
    to_vertex: Costs,
    leads: Leads<Q::Find>,
}

/// The queue holds only their numbers, which are quicker to shuffle.
struct Leads<Find> {
    /// Nothing longer is followed up.
    limit: f64,
    all: Vec<Option<Lead<Find>>>,
    queue: Queue<u32>,
}

impl<Find> Leads<Find> {
    #[inline]
    fn push(&mut self, least: f64, lead: Lead<Find>) {
        if least <= self.limit {
            self.queue.push(least, self.all.len() as u32);
            self.all.push(Some(lead));
        }
    }

    fn pop(&mut self) -> Option<Lead<Find>> {
        self.all[self.queue.pop()? as usize].take()
    }
}

impl<'a, Q: Quest> Sweep<'a, Q> {
    pub fn new(mesh: &'a NavMesh, quest: Q, limit: f64) -> Self {
        Self {
            quest,
            mesh,
            roots: Vec::with_capacity(32),
            to_vertex: Costs::new(mesh.vertices.len()),
            leads: Leads { limit, all: Vec::with_capacity(64), queue: Queue::default() },
        }
    }

    /// Starts walks from a spot that is `distance` along already. Returns their root.
    pub fn depart(&mut self, spot: Spot, distance: f64) -> u32 {
        let (root, at) = (self.roots.len() as u32, self.mesh.just_inside(spot));
        self.roots.push(Root { at, distance, previous: None, departure: root });
        self.look(root, Cone::all_round(at.xz()), spot.polygon);
        root
    }

    /// Whether a corner of its polygon already gives a way to a spot that is no longer.
    pub fn has_beaten(&self, spot: Spot, distance: f64) -> bool {
        let by_corner = |edge: &Edge| self.to_vertex.get(edge.vertex) + edge.from.distance(spot.at.xz());
        self.mesh.edges_of(spot.polygon).iter().any(|edge| by_corner(edge) <= distance)
    }

    /// The best of what the quest has offered, once nothing that is still to be seen could be better.
    pub fn next_find(&mut self) -> Option<Q::Find> {
        loop {
            match self.leads.pop()? {
                Lead::Window { root, polygon, window } => {
                    self.look(root, Cone::through(self.roots[root as usize].at.xz(), window), polygon);
                }
                Lead::Corner { root, vertex } => self.turn(root, vertex),
                Lead::Find(find) => return Some(find),
            }
        }
    }

    /// The root that the next departure will have.
    pub fn next_root(&self) -> u32 {
        self.roots.len() as u32
    }

    /// The corners from a departure to a root, and that departure's own root.
    pub fn corners(&self, last: u32) -> (Vec<DVec3>, u32) {
        let roots: Vec<_> = std::iter::successors(Some(last), |&root| self.roots[root as usize].previous).collect();
        (roots.iter().rev().map(|&root| self.roots[root as usize].at).collect(), roots[roots.len() - 1])
    }

    fn look(&mut self, root: u32, cone: Cone, polygon: u32) {
        let (mesh, Root { distance: so_far, departure, .. }) = (self.mesh, self.roots[root as usize]);
        for edge in mesh.edges_of(polygon) {
            if cone.holds(edge.from) {
                self.reach_vertex(root, edge.vertex, so_far + cone.apex.distance(edge.from));
            }
            let Some((twin, window)) =
                edge.twin.and_then(|twin| Some((mesh.edge(twin), cone.exit(edge.from, edge.to)?)))
            else {
                continue;
            };
            // Xin and Wang's filter: if a way round one end of the portal wins at the window's far end, it wins all along.
            let loses_to = |end: &Edge, far: DVec2| {
                let known = self.to_vertex.get(end.vertex);
                known < f64::INFINITY && known + end.from.distance(far) < so_far + cone.apex.distance(far) - 1e-6
            };
            if !loses_to(edge, window[1]) && !loses_to(twin, window[0]) {
                self.leads.push(
                    so_far + self.quest.estimate(cone.apex, Some(window)),
                    Lead::Window { root, polygon: twin.polygon, window },
                );
            }
        }
        let sight = Sight { cone, polygon, root, departure, so_far };
        self.quest.look(&sight, |least, find| self.leads.push(least, Lead::Find(find)));
    }

    #[inline]
    fn reach_vertex(&mut self, from: u32, vertex: u32, distance: f64) {
        let corner = &self.mesh.vertices[vertex as usize];
        if self.to_vertex.lower(vertex, distance) && corner.walls.is_some() {
            let lead = Lead::Corner { root: self.roots.len() as u32, vertex };
            self.roots.push(Root { at: corner.at, distance, previous: Some(from), ..self.roots[from as usize] });
            self.leads.push(distance + self.quest.estimate(corner.at.xz(), None), lead);
        }
    }

    fn turn(&mut self, root: u32, vertex: u32) {
        let Root { at, distance, previous, .. } = self.roots[root as usize];
        let (Some(previous), Some(walls)) = (previous, self.mesh.vertices[vertex as usize].walls) else { return };
        let heading = (at - self.roots[previous as usize].at).xz().normalize_or_zero();
        if let Some(cone) =
            Cone::behind_corner(at.xz(), heading, walls).filter(|_| distance <= self.to_vertex.get(vertex))
        {
            self.mesh.fan(vertex).for_each(|edge| self.look(root, cone, self.mesh.edge(edge).polygon));
        }
    }
}
