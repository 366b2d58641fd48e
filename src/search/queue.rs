use std::{cmp::Ordering, collections::BinaryHeap};

/// Room for a small search, so that it allocates once.
const FIRST_CAPACITY: usize = 64;

/// Gives back the item of least cost first. Of equal costs the latest goes first, so that ties resolve alike everywhere.
pub struct Queue<T> {
    /// An entry that comes before all in the heap. A search that is on its way takes the one that it has just added.
    front: Option<Entry<T>>,
    heap: BinaryHeap<Entry<T>>,
    pushed: u32,
}

struct Entry<T> {
    /// Falls as the cost rises, in the order of `f64::total_cmp`.
    merit: i64,
    order: u32,
    item: T,
}

impl<T> Default for Queue<T> {
    #[inline(always)]
    fn default() -> Self {
        Self { front: None, heap: BinaryHeap::with_capacity(FIRST_CAPACITY), pushed: 0 }
    }
}

impl<T> Queue<T> {
    #[inline]
    pub fn push(&mut self, cost: f64, item: T) {
        self.pushed += 1;
        let bits = cost.to_bits() as i64;
        let entry = Entry { merit: if bits < 0 { bits & i64::MAX } else { !bits }, order: self.pushed, item };
        let is_first = self.front.as_ref().or(self.heap.peek()).is_none_or(|first| entry.merit >= first.merit);
        if let Some(later) = if is_first { self.front.replace(entry) } else { Some(entry) } {
            self.heap.push(later);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.front.take().or_else(|| self.heap.pop()).map(|entry| entry.item)
    }
}

impl<T> Ord for Entry<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.merit, self.order).cmp(&(other.merit, other.order))
    }
}

impl<T> PartialOrd for Entry<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap's one comparison, without branches.
    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        (self.merit < other.merit) | (self.merit == other.merit) & (self.order <= other.order)
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order
    }
}

impl<T> Eq for Entry<T> {}
