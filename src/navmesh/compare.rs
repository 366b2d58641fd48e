//! What a navmesh has in common with the one before an edit.

use super::{Edge, NavMesh, Spot};
use crate::geometry::{Bounds, DVec3, Order, Vec3Swizzles};

pub struct Comparison<'a> {
    old: &'a NavMesh,
    new: &'a NavMesh,
    /// By old polygon: the new one with the same corners and walls.
    polygons: Vec<Option<u32>>,
    /// The ends of the walls that only one of them has.
    pub walls: Vec<[DVec3; 2]>,
    /// Each old island with each new one that has some of its floor, in order.
    islands: Vec<[u32; 2]>,
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a NavMesh, new: &'a NavMesh) -> Self {
        let (mut is_matched, mut islands, mut next) = (vec![false; new.polygons.len()], Vec::new(), 0);
        let twin = |polygon: u32| {
            let twin = new.polygon_like(old, polygon, next)?;
            (is_matched[twin as usize], next) = (true, twin + 1);
            islands.push([old.island(polygon), new.island(twin)]);
            Some(twin)
        };
        let polygons: Vec<_> = (0..old.polygons.len() as u32).map(twin).collect();

        let mut unmatched = old.walls_where(|polygon| polygons[polygon].is_none());
        unmatched.extend(new.walls_where(|polygon| !is_matched[polygon]));
        unmatched.order_by_key(|(ends, _)| ends.map(|end| end.to_array().map(f64::to_bits)));
        let mut walls = Vec::new();
        for same in unmatched.chunk_by(|a, b| a.0 == b.0) {
            match same {
                [(_, before), (_, after)] => islands.push([*before, *after]),
                _ => walls.push(same[0].0),
            }
        }
        islands.dedup();
        islands.order();
        islands.dedup();
        Self { old, new, polygons, walls, islands }
    }

    /// The same place on the new navmesh, if that is still floor.
    #[inline]
    pub fn carry(&self, spot: Spot) -> Option<Spot> {
        match self.polygons[spot.polygon as usize] {
            Some(polygon) if std::ptr::eq(self.old.ground(spot.polygon), self.new.ground(polygon)) => {
                Some(Spot { polygon, ..spot })
            }
            Some(polygon) => Some(self.new.spot(polygon, spot.at.xz())),
            None => self.new.spots_near(spot.at, self.new.cell / 100.0, self.new.cell).first().copied(),
        }
    }

    /// By new island: whether none of its floor is as it was.
    pub fn new_islands(&self) -> Vec<bool> {
        let mut is_new = vec![true; self.new.island_count];
        self.islands.iter().for_each(|&[_, island]| is_new[island as usize] = false);
        is_new
    }

    /// For each island that has been cut up: the islands that it has become.
    pub fn parted(&self) -> impl Iterator<Item = Vec<u32>> + '_ {
        let parted = self.islands.chunk_by(|a, b| a[0] == b[0]).filter(|pieces| pieces.len() > 1);
        parted.map(|pieces| pieces.iter().map(|&[_, new]| new).collect())
    }
}

impl NavMesh {
    /// Polygons keep their order, so the one after the last that was found is `likely`.
    fn polygon_like(&self, other: &Self, polygon: u32, likely: u32) -> Option<u32> {
        let side = |mesh: &Self, edge: &Edge| (mesh.vertices[edge.vertex as usize].at, edge.twin.is_some());
        let sides = other.edges_of(polygon).iter().map(|edge| side(other, edge));
        let is_like = |&own: &u32| self.edges_of(own).iter().map(|edge| side(self, edge)).eq(sides.clone());
        Some(likely).filter(|&own| (own as usize) < self.polygons.len()).filter(is_like).or_else(|| {
            let corner = Bounds::of([sides.clone().next()?.0]).grown(DVec3::Y * (self.step + self.cell));
            self.tree.overlapping(&corner).into_iter().find(is_like)
        })
    }

    /// The ends and the island of each wall of some polygons.
    fn walls_where(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<([DVec3; 2], u32)> {
        let polygons = (0..self.polygons.len()).filter(|&polygon| is_wanted(polygon));
        let walls = polygons.flat_map(|polygon| self.edges_of(polygon as u32)).filter(|edge| edge.twin.is_none());
        walls.map(|wall| (self.ends(wall), self.island(wall.polygon))).collect()
    }
}
