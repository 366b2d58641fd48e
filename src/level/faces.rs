//! Some of a level's triangles, indexed: its mesh's, which every edit shares, or its solids'.

use super::{Triangle, shells::Shells};
use crate::geometry::{Bounds, BoxTree, DVec3};

pub struct Faces {
    pub triangles: Vec<Triangle>,
    pub shells: Shells,
    pub tree: BoxTree,
    pub bounds: Bounds,
    /// Where what is drawn differs: that, and how many of the triangles come first and are seen.
    pub shown: Option<(Vec<Triangle>, usize)>,
}

impl Faces {
    pub fn new(triangles: Vec<Triangle>, shells: Shells) -> Self {
        let bounds = triangles.iter().map(Triangle::bounds).fold(Bounds::EMPTY, Bounds::union);
        Self { tree: BoxTree::new(triangles.iter().map(Triangle::bounds)), triangles, shells, bounds, shown: None }
    }

    pub fn is_unseen(&self, index: usize) -> bool {
        self.shown.as_ref().is_some_and(|(_, seen)| index >= *seen)
    }

    /// Those that may meet a box, each with its index.
    pub fn within(&self, bounds: &Bounds) -> impl Iterator<Item = (usize, &Triangle)> + use<'_> {
        self.tree.overlapping(bounds).into_iter().map(|index| (index as usize, &self.triangles[index as usize]))
    }

    /// Those that a segment passes through, each with its index and the share of the way.
    pub fn crossed(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = (usize, f64)> + '_ {
        let along = self.tree.along(from, to).map(|index| index as usize);
        along.filter_map(move |index| Some((index, self.triangles[index].crossing(from, to)?)))
    }

    pub fn block(&self, from: DVec3, to: DVec3) -> bool {
        let crosses = &mut |index: u32| self.triangles[index as usize].crossing(from, to).is_some();
        !self.triangles.is_empty() && self.tree.any_along(from, to, crosses)
    }

    /// Those straight above a point, each by its index, and whether it looks up.
    pub fn above(&self, point: DVec3) -> impl Iterator<Item = (u32, bool)> + '_ {
        let above = self.within(&Bounds::of([point, point.with_y(self.bounds.max.y.max(point.y))]));
        let crossed = above.filter(move |(_, triangle)| triangle.is_straight_above(point));
        crossed.map(|(index, triangle)| (index as u32, triangle.normal.y > 0.0))
    }
}
