use super::GoapRun;
use super::planner::Found;
use crate::behaviour::mind::{MindNode, NodeStatus};
use crate::geometry::rounded;

impl GoapRun {
    /// Every goal, with the search under the one that is pursued and under those that found no plan.
    pub fn show(&self, board: &[f64]) -> Vec<MindNode> {
        let mut nodes = Vec::new();
        for (index, (goal, standing)) in self.goap.goals.iter().zip(&self.standings).enumerate() {
            let own_plan = self.plan.as_ref().filter(|plan| plan.goal == index).map(|plan| plan.done);
            // A plan that has ended on this very tick is still the one to show.
            let has_ended = self.plan.is_none()
                && self.chosen_in.is_none()
                && self.logged.as_ref().is_some_and(|(goal, _)| *goal == index);
            let done = own_plan.or(has_ended.then_some(usize::MAX));
            let wants = format!("wants {}", self.goap.words(goal.wants));
            let (status, detail) = match &standing.lack {
                _ if done.is_some() => (NodeStatus::Running, wants),
                _ if !goal.condition.holds(board) => (NodeStatus::Idle, goal.condition.finding(board)),
                _ if !standing.applies => (NodeStatus::Success, self.goap.words(goal.wants)),
                Some(lack) => (NodeStatus::Failure, lack.to_string()),
                None => (NodeStatus::Idle, wants),
            };
            let root = nodes.len();
            nodes.push(MindNode { role: "goal", label: goal.name.clone(), detail, parent: None, status });
            let inquiry =
                standing.inquiry.iter().filter(|_| matches!(status, NodeStatus::Running | NodeStatus::Failure));
            nodes.extend(inquiry.flat_map(|inquiry| &inquiry.found).map(|found| self.step_node(found, root, done)));
        }
        nodes
    }

    fn step_node(&self, found: &Found, root: usize, done: Option<usize>) -> MindNode {
        let status = match found.step.zip(done).map(|(step, done)| step.cmp(&done)) {
            Some(std::cmp::Ordering::Less) => NodeStatus::Success,
            Some(std::cmp::Ordering::Equal) => NodeStatus::Running,
            Some(std::cmp::Ordering::Greater) => NodeStatus::Planned,
            None if found.is_closed => NodeStatus::Closed,
            None => NodeStatus::Open,
        };
        let [cost, estimate] = [found.cost, found.estimate].map(|value| rounded(value, 2));
        MindNode {
            role: "step",
            label: self.goap.means[found.operator].name.clone(),
            detail: if estimate.is_finite() {
                format!("cost {cost}, estimate {estimate}")
            } else {
                format!("cost {cost}")
            },
            parent: Some(found.parent.map_or(root, |parent| root + 1 + parent)),
            status,
        }
    }
}
