use super::Bounds;
use super::four::{Four, Lanes};
use super::four_boxes::{FourBoxes, Probe, Ray, Reach};
use glam::DVec3;
use smallvec::SmallVec;

/// Every box is grown by this many metres, so that rounding loses nothing that only touches.
const MARGIN: f64 = 1e-3;

/// Finds, among many boxes, those that may meet a box or a ray. Callers make the exact test.
pub struct BoxTree(Vec<Node>);

/// Up to four boxes: a leaf's are the caller's, and the others' are round whole nodes. The root comes last.
pub struct Node {
    boxes: FourBoxes,
    indices: [u32; 4],
    is_leaf: bool,
}

/// A box's middle and its size, and its index. A few large boxes among small ones would swell every node round them.
type Item = ([f32; 4], u32);

impl Node {
    /// A leaf whose one box, of index 0, meets any other.
    pub const ONE: Self = Self { boxes: FourBoxes::EVERYWHERE, indices: [0; 4], is_leaf: true };

    /// The indices of those of its boxes that may meet another.
    #[inline(always)]
    pub fn meeting(&self, reach: &Reach) -> impl Iterator<Item = u32> + use<'_> {
        reach.meeting(&self.boxes).map(|lane| self.indices[lane])
    }
}

impl BoxTree {
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        Self::of(&boxes.collect::<Vec<_>>())
    }

    fn of(boxes: &[Bounds]) -> Self {
        let place = |own: &Bounds| {
            let (middle, size) = (own.middle().as_vec3(), own.size().max_element() / 2.0);
            [middle.x, middle.y, middle.z, size as f32]
        };
        let mut items: Vec<Item> = boxes.iter().map(place).zip(0..).collect();
        let mut tree = Self(Vec::with_capacity(boxes.len() / 2 + 1));
        tree.add(&mut items, boxes);
        tree.0.shrink_to_fit();
        tree
    }

    /// Adds a subtree, and gives the box round it.
    fn add(&mut self, items: &mut [Item], boxes: &[Bounds]) -> Bounds {
        let (mut own, mut indices, is_leaf) = ([Bounds::EMPTY; 4], [0; 4], items.len() <= 4);
        if is_leaf {
            for (lane, &(_, index)) in items.iter().enumerate() {
                (own[lane], indices[lane]) = (boxes[index as usize].grown(DVec3::splat(MARGIN)), index);
            }
        } else {
            let [[first, second], [third, fourth]] = halves(items).map(halves);
            for (lane, quarter) in [first, second, third, fourth].into_iter().enumerate() {
                if !quarter.is_empty() {
                    own[lane] = self.add(quarter, boxes);
                    indices[lane] = self.0.len() as u32 - 1;
                }
            }
        }
        self.0.push(Node { boxes: FourBoxes::new(&own), indices, is_leaf });
        own.into_iter().fold(Bounds::EMPTY, Bounds::union)
    }

    /// Whether `accept` holds for any leaf in which boxes are met, as found in the tree's own order.
    #[inline(always)]
    fn any_leaf<'a>(&'a self, probe: &impl Probe, accept: &mut impl FnMut(&'a Node, Lanes) -> bool) -> bool {
        let root = &self.0[self.0.len() - 1];
        let lanes = probe.meeting(&root.boxes);
        !lanes.is_empty() && if root.is_leaf { accept(root, lanes) } else { self.any_under(root, lanes, probe, accept) }
    }

    fn any_under<'a>(
        &'a self,
        node: &Node,
        lanes: Lanes,
        probe: &impl Probe,
        accept: &mut impl FnMut(&'a Node, Lanes) -> bool,
    ) -> bool {
        for lane in lanes {
            let child = &self.0[node.indices[lane] as usize];
            let met = probe.meeting(&child.boxes);
            if !met.is_empty()
                && if child.is_leaf { accept(child, met) } else { self.any_under(child, met, probe, accept) }
            {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn any_met(&self, probe: &impl Probe, accept: &mut dyn FnMut(u32) -> bool) -> bool {
        self.any_leaf(probe, &mut |leaf, mut lanes| lanes.any(|lane| accept(leaf.indices[lane])))
    }

    /// Adds the leaves that hold a box which may meet another, for many smaller questions to be put to.
    #[inline]
    pub fn gather<'a>(&'a self, bounds: &Bounds, leaves: &mut SmallVec<[&'a Node; 32]>) {
        self.any_leaf(&Reach::of(bounds), &mut |leaf, _| {
            leaves.push(leaf);
            false
        });
    }

    /// Whether `accept` holds for any that may meet a box. They are offered in no set order.
    #[inline]
    pub fn any_overlapping(&self, bounds: &Bounds, accept: &mut dyn FnMut(u32) -> bool) -> bool {
        self.any_met(&Reach::of(bounds), accept)
    }

    /// The same along a segment.
    pub fn any_along(&self, from: DVec3, to: DVec3, accept: &mut dyn FnMut(u32) -> bool) -> bool {
        self.any_met(&Ray::new(from, to), accept)
    }

    /// Indices in ascending order, so that no result depends on the shape of the tree.
    pub fn overlapping(&self, bounds: &Bounds) -> SmallVec<[u32; 32]> {
        in_order(|accept| self.any_overlapping(bounds, accept))
    }

    pub fn along(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = u32> + use<> {
        in_order(|accept| self.any_along(from, to, accept)).into_iter()
    }
}

#[inline(always)]
fn in_order(any: impl FnOnce(&mut dyn FnMut(u32) -> bool) -> bool) -> SmallVec<[u32; 32]> {
    let mut found = SmallVec::new();
    any(&mut |index| {
        found.push(index);
        false
    });
    found.sort_unstable();
    found
}

/// Splits near the middle of the axis on which the items are most spread, at a whole number of leaves.
fn halves(items: &mut [Item]) -> [&mut [Item]; 2] {
    if items.len() <= 4 {
        return [items, &mut []];
    }
    let (mut least, mut most) = (Four::new(items[0].0), Four::new(items[0].0));
    for &(place, _) in items.iter() {
        (least, most) = (least.lesser(Four::new(place)), most.greater(Four::new(place)));
    }
    let (least, most) = (least.lanes(), most.lanes());
    let wider = |a: usize, b: usize| if most[b] - least[b] > most[a] - least[a] { b } else { a };
    let axis = wider(wider(0, 1), wider(2, 3));
    let (middle, mut before) = (least[axis].midpoint(most[axis]), 0);
    for index in 0..items.len() {
        let is_before = items[index].0[axis] < middle;
        items.swap(before, index);
        before += usize::from(is_before);
    }
    // A bound on how lopsided it is bounds the depth. Few are shared evenly, so that they fill one node's leaves.
    let (leaves, wanted) = (items.len().div_ceil(4), (before + 2) / 4);
    let half = 4 * if leaves <= 4 { leaves.div_ceil(2) } else { wanted.clamp(leaves.div_ceil(16), leaves * 15 / 16) };
    let (first, end) = if half < before { (0, before) } else { (before, items.len()) };
    if half != before {
        items[first..end].select_nth_unstable_by(half - first, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    }
    items.split_at_mut(half).into()
}
