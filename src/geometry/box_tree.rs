use super::Bounds;
use glam::DVec3;
use smallvec::SmallVec;

/// Every box is grown by this many metres, so that rounding loses nothing that only touches.
const MARGIN: f64 = 1e-3;

/// Finds, among many boxes, those that may meet a box or a ray. Callers make the exact test.
pub struct BoxTree(Vec<Node>);

/// Nodes are in depth-first order, so a search needs no stack.
struct Node {
    bounds: Bounds,
    /// The nodes of its subtree, itself included.
    size: u32,
    /// A leaf's box.
    index: u32,
}

impl BoxTree {
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let mut boxes: Vec<_> = boxes.map(|bounds| bounds.grown(DVec3::splat(MARGIN))).zip(0..).collect();
        let mut tree = Self(Vec::with_capacity(2 * boxes.len()));
        tree.add(&mut boxes);
        tree
    }

    /// Halves the boxes along the axis on which their middles are most spread.
    fn add(&mut self, boxes: &mut [(Bounds, u32)]) {
        let Some(&(_, index)) = boxes.first() else { return };
        let bounds = Bounds::of(boxes.iter().flat_map(|(own, _)| [own.min, own.max]));
        self.0.push(Node { bounds, size: 2 * boxes.len() as u32 - 1, index });
        if boxes.len() > 1 {
            let middle = |(own, _): &(Bounds, u32)| own.min + own.max;
            let (axis, half) = (Bounds::of(boxes.iter().map(middle)).size().max_position(), boxes.len() / 2);
            boxes.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
            let (first, second) = boxes.split_at_mut(half);
            self.add(first);
            self.add(second);
        }
    }

    /// In the tree's own order.
    fn met(&self, is_met: impl Fn(&Bounds) -> bool) -> impl Iterator<Item = u32> {
        let mut at = 0;
        std::iter::from_fn(move || {
            loop {
                let node = self.0.get(at)?;
                let is_met = is_met(&node.bounds);
                at += if is_met { 1 } else { node.size as usize };
                if is_met && node.size == 1 {
                    return Some(node.index);
                }
            }
        })
    }

    /// Indices in ascending order, so that no result depends on the shape of the tree.
    fn leaves(&self, is_met: impl Fn(&Bounds) -> bool) -> SmallVec<[u32; 32]> {
        let mut found = SmallVec::new();
        self.met(is_met).for_each(|index| found.push(index));
        found.sort_unstable();
        found
    }

    pub fn overlapping(&self, bounds: &Bounds) -> SmallVec<[u32; 32]> {
        self.leaves(|node| node.overlaps(bounds))
    }

    /// The boxes along a segment.
    pub fn along(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = u32> + use<> {
        self.leaves(crosses(from, to)).into_iter()
    }

    /// The same in no set order, found as they are asked for.
    pub fn any_along(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = u32> {
        self.met(crosses(from, to))
    }
}

fn crosses(from: DVec3, to: DVec3) -> impl Fn(&Bounds) -> bool {
    // Finite, so that a segment in the plane of a box's side gives 0 and not NaN.
    let pace = (to - from).recip().clamp(DVec3::splat(-1e30), DVec3::splat(1e30));
    move |node| {
        let [near, far] = [node.min, node.max].map(|corner| (corner - from) * pace);
        near.min(far).max_element().max(0.0) <= near.max(far).min_element().min(1.0)
    }
}
