//! Random changes that get the route out of a local optimum. After each, every node is covered.

use super::search::Search;

/// The most steps of a random walk between two cuts.
const LONGEST_STRIDE: usize = 30;
const MOST_DROPPED: usize = 4;
/// A repair compares about so many stops at most, however many nodes are within the precision.
const MOST_CANDIDATES: f64 = 24.0;

impl Search<'_> {
    pub async fn kick(&mut self) {
        self.problem.spend(20);
        self.chain_credit += 1;
        let node = self.random.below(self.problem.count as usize) as u32;
        let chance = self.random.unit();
        if !self.gates.is_empty() {
            self.double_bridge(self.gates[(chance * self.gates.len() as f64) as usize]);
        } else if self.problem.precision <= 0.0 || chance < 0.4 {
            self.double_bridge(self.stop_near(node));
        } else if chance < 0.6 && !self.tour.has(node) {
            // A stop that nothing needs may still free others.
            self.add_cheapest(&[node], node);
        } else {
            let bare = self.drop_some(self.stop_near(node)).await;
            self.cover_again(bare).await;
        }
    }

    /// The node itself, if it is a stop.
    fn stop_near(&self, node: u32) -> u32 {
        if self.tour.has(node) {
            return node;
        }
        self.find_neighbours(node).iter().map(|near| near.1).find(|&stop| stop != self.problem.count).unwrap_or(0)
    }

    /// The change of order that no chain undoes in one go. Its cuts are near each other, so that it is quick to mend.
    fn double_bridge(&mut self, mut stop: u32) {
        let stride = 1 + self.random.below(LONGEST_STRIDE);
        let mut cuts = Vec::new();
        for _ in 0..8 {
            let cut = if self.gates.is_empty() { stop } else { self.longer_edge(stop).1 };
            if !cuts.contains(&cut) {
                let reach = |cut: u32| self.tour.along(0, cut, true);
                cuts.insert(cuts.partition_point(|&other| reach(other) < reach(cut)), cut);
            }
            if cuts.len() == 4 {
                break;
            }
            stop = (0..stride).fold(stop, |stop, _| self.random_neighbour(stop));
        }
        if cuts.len() > 2 {
            self.reorder_parts(&cuts, true);
        }
    }

    fn random_neighbour(&mut self, stop: u32) -> u32 {
        let neighbours = self.neighbours(stop);
        let chosen = neighbours.get(self.random.below(neighbours.len())).map(|near| near.1);
        chosen.filter(|&next| next != self.problem.count && self.tour.has(next)).unwrap_or(stop)
    }

    /// Takes out a few stops in a row, and gives the nodes that are left bare.
    async fn drop_some(&mut self, mut stop: u32) -> Vec<u32> {
        let mut bare = Vec::new();
        for _ in 0..=self.random.below(MOST_DROPPED) {
            let next = self.tour.next(stop);
            if stop != 0 && stop != self.problem.count {
                self.drop_stop(stop);
                bare.extend(self.covered_by(stop).into_iter().filter(|&node| self.coverage[node as usize] == 0));
                self.problem.pace().await;
            }
            stop = next;
        }
        bare
    }

    async fn cover_again(&mut self, mut bare: Vec<u32>) {
        self.random.shuffle(&mut bare);
        for node in bare {
            if self.coverage[node as usize] == 0 {
                let mut candidates = self.coverers_of(node);
                // Some are always overlooked, or the stops that were dropped would come straight back.
                let share = (MOST_CANDIDATES / candidates.len() as f64).min(0.6);
                candidates.retain(|_| self.random.unit() < share);
                candidates.extend(candidates.is_empty().then_some(node));
                self.add_cheapest(&candidates, node);
                self.problem.pace().await;
            }
        }
    }
}
