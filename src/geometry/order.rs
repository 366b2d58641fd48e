//! One stable sort for every type. The standard library's is compiled afresh for each comparison, at about 2 KB of the
//! download each time.

use smallvec::SmallVec;
use std::cmp::Ordering;

type Ranking = SmallVec<[u32; 16]>;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let swaps = swaps_to_order(self.len(), &|a, b| compare(&self[a as usize], &self[b as usize]));
            swaps.iter().enumerate().for_each(|(place, &other)| self.swap(place, other as usize));
        }
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps_to_order(count: usize, compare: &dyn Fn(u32, u32) -> Ordering) -> Ranking {
    let mut ranking: Ranking = (0..count as u32).collect();
    let sources = &mut ranking[..];
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that began at an earlier place has been swapped away from it.
        while (sources[place] as usize) < place {
            sources[place] = sources[sources[place] as usize];
        }
    }
    ranking
}
