use super::{NavMesh, Spot};
use crate::geometry::{DVec2, NodeRandom, plan};

impl NavMesh {
    /// Spots spread evenly by area over some islands, without end.
    pub fn scatter(&self, is_on_island: impl Fn(u32) -> bool, seed: u32) -> impl Iterator<Item = Spot> {
        let mut total = 0.0;
        let mut triangles: Vec<(f64, u32, [DVec2; 3])> = Vec::new();
        for edge in self.edges.iter().filter(|edge| is_on_island(self.island(edge.polygon))) {
            let apex = self.edges_of(edge.polygon)[0].from;
            total += plan::side(edge.from, edge.to, apex).max(0.0);
            triangles.push((total, edge.polygon, [apex, edge.from, edge.to]));
        }
        let mut random = NodeRandom::new(seed);
        std::iter::from_fn(move || {
            let share = random.unit() * total;
            let &(_, polygon, [apex, from, to]) =
                triangles.get(triangles.partition_point(|triangle| triangle.0 <= share))?;
            let (outward, along) = (random.unit().sqrt(), random.unit());
            Some(self.spot(polygon, apex.lerp(from.lerp(to, along), outward)))
        })
    }
}
