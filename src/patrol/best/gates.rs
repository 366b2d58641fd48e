//! The edges between clusters are few, and decide most of the length. Their ends, the gates, have neighbours only
//! within their own clusters, so ordinary moves hardly ever change the order of the clusters. Here the search sees
//! nothing but the gates.

use super::search::Search;

/// An edge is long if it is so many times the mean.
const LONG: f64 = 2.0;

impl Search<'_> {
    /// Spends up to half of these steps: the more of the length is in long edges, the more.
    pub async fn work_on_gates(&mut self, steps: u64) {
        if steps < 20 * self.tour.len as u64 * self.problem.price {
            return;
        }
        let (gates, others, share) = self.find_gates().await;
        if gates.len() < 4 {
            return;
        }
        let limit = self.problem.spent() + (steps as f64 * share * share / 2.0) as u64;
        let ordinary = std::mem::replace(&mut self.known_neighbours, vec![None; self.problem.count as usize + 1]);
        others.iter().for_each(|&stop| self.tree.mark(stop, false));
        self.wake(&gates);
        self.gates = gates;
        self.iterate(limit).await;
        let gates = std::mem::take(&mut self.gates);
        self.wake(&gates);
        others.iter().for_each(|&stop| self.tree.mark(stop, true));
        self.known_neighbours = ordinary;
        self.problem.spend(4 * others.len() as u64);
    }

    /// The gates, the other stops, and about what share of the length the long edges have.
    async fn find_gates(&mut self) -> (Vec<u32>, Vec<u32>, f64) {
        let (mut gates, mut others, mut sum) = (Vec::new(), Vec::new(), 0.0);
        let stops: Vec<_> = self.tour.stops().filter(|&stop| stop != self.problem.count).collect();
        for stop in stops {
            let (cost, _) = self.longer_edge(stop);
            if cost > LONG * self.length / self.tour.len as f64 {
                gates.push(stop);
                sum += cost / 2.0;
            } else {
                others.push(stop);
            }
            self.problem.pace().await;
        }
        (gates, others, (sum / self.length).min(1.0))
    }

    /// Of the two edges at a stop: its cost, and the stop at which it starts.
    pub fn longer_edge(&self, stop: u32) -> (f64, u32) {
        let edge = |from| (self.problem.cost(from, self.tour.next(from)), from);
        let (before, after) = (edge(self.tour.previous(stop)), edge(stop));
        if before.0 > after.0 { before } else { after }
    }
}
