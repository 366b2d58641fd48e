//! Nodes at the same spot are searched as one: they would fill each other's lists of neighbours.

use crate::geometry::{DVec3, Order};
use crate::patrol::{Distances, Gauge};

pub struct Twins {
    /// The lowest node of each spot, in ascending order, so that ties are settled as among all nodes.
    pub distinct: Distances,
    /// For each of those: all the nodes there.
    groups: Vec<Vec<u32>>,
}

impl Twins {
    /// None if there are none.
    pub fn find(distances: &Distances) -> Option<Self> {
        let Gauge::Straight(norm) = distances.gauge else { return None };
        // Adding zero turns -0 into 0.
        let spots = distances.nodes.iter().map(|&at| (at + DVec3::ZERO).to_array().map(f64::to_bits));
        let mut sorted: Vec<(_, u32)> = spots.zip(0..).collect();
        sorted.order();
        let mut groups = vec![Vec::new(); sorted.len()];
        for group in sorted.chunk_by(|a, b| a.0 == b.0) {
            groups[group[0].1 as usize].extend(group.iter().map(|entry| entry.1));
        }
        groups.retain(|group| !group.is_empty());
        let nodes = groups.iter().map(|group| distances.nodes[group[0] as usize]).collect();
        (groups.len() < sorted.len())
            .then_some(Self { distinct: Distances { nodes, gauge: Gauge::Straight(norm) }, groups })
    }

    /// With any precision at all, one node of a spot covers the rest.
    pub fn restore(&self, stops: &[u32], precision: f64) -> Vec<u32> {
        let walked = if precision > 0.0 { 1 } else { usize::MAX };
        stops.iter().flat_map(|&stop| self.groups[stop as usize].iter().take(walked)).copied().collect()
    }
}
