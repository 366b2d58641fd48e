//! How Lethal Company's search routine chooses its targets. `search_walk` adds its timers.

use super::beat::Beat;
use super::order::{Fate, Order};
use super::settings::SearchSettings;
use crate::geometry::{DVec3, Random};

/// A search that begins within this many metres of the enemy measures from the enemy.
const BEGUN_AT_SELF: f64 = 2.0;
/// Of a randomised search: the chance that a nearer candidate displaces the best so far.
const DISPLACING_CHANCE: f64 = 0.65;

pub struct SearchArea {
    pub origin: DVec3,
    pub measures_from_enemy: bool,
    pub is_on_level: bool,
    /// Nodes that are too far from the origin, or out of its sight.
    outsiders: Vec<u32>,
}

impl SearchArea {
    /// `is_in_sight` is from the origin, and is absent on the open plane.
    pub fn new(
        settings: &SearchSettings,
        [origin, enemy]: [DVec3; 2],
        nodes: &[DVec3],
        is_in_sight: Option<&dyn Fn(DVec3) -> bool>,
    ) -> Self {
        let is_hidden = |node| settings.line_of_sight && is_in_sight.is_some_and(|is_in_sight| !is_in_sight(node));
        let outsiders =
            nodes.iter().zip(0..).filter(|(node, _)| node.distance(origin) > settings.width || is_hidden(**node));
        Self {
            origin,
            measures_from_enemy: origin.distance(enemy) <= BEGUN_AT_SELF,
            is_on_level: is_in_sight.is_some(),
            outsiders: outsiders.map(|(_, node)| node).collect(),
        }
    }

    pub fn drop_outsiders(&self, order: &mut Order) {
        self.outsiders.iter().for_each(|&node| drop_node(order, node));
    }
}

fn drop_node(order: &mut Order, node: u32) {
    if order.is_waiting(node) {
        order.fates[node as usize] = Fate::Dropped;
    }
}

/// The candidates as the enemy finds them at one moment.
pub struct Outlook {
    pub from: DVec3,
    /// By node. Infinite where there is no complete path.
    pub distances: Vec<f64>,
}

#[derive(Clone, Default)]
pub struct Routine {
    /// The target after the present one, and the place that it was chosen from.
    pub next: Option<(u32, DVec3)>,
}

impl Routine {
    /// Makes a node the target and chooses the one after it. Returns false when no node is left.
    pub fn set_out(&mut self, beat: &Beat, order: &mut Order, outlook: &Outlook, random: &mut Random) -> bool {
        let pathless =
            (0..outlook.distances.len() as u32).filter(|&node| outlook.distances[node as usize].is_infinite());
        pathless.for_each(|node| drop_node(order, node));
        let mut random = Some(random).filter(|_| beat.settings.search.randomised);
        let chosen = self.next.take().filter(|&(node, _)| order.is_waiting(node));
        let Some((target, reference)) = chosen.or_else(|| choose(order, outlook, &mut random)) else { return false };
        order.walk_to(target, Some(reference));
        let near =
            (0..order.fates.len() as u32).filter(|&node| beat.separation(target, node) < beat.settings.precision());
        near.for_each(|node| order.strike_off(node));
        self.next = choose(order, outlook, &mut random);
        true
    }

    /// On the open plane there is no clock: the enemy gets right to each target before it sets out for the next.
    pub fn whole_lap(beat: &Beat, area: &SearchArea, start: u32, random: &mut Random) -> Order {
        let (mut routine, mut order) = (Self::default(), beat.blank_lap(start));
        let outlook = |order: &Order| {
            let from = if area.measures_from_enemy { order.position(order.last_stop()) } else { area.origin };
            Outlook { from, distances: beat.distances.nodes.iter().map(|node| node.distance(from)).collect() }
        };
        loop {
            let outlook = outlook(&order);
            if !routine.set_out(beat, &mut order, &outlook, random) {
                break;
            }
        }
        if beat.settings.is_circuit() {
            order.go_home(beat.home());
        }
        order
    }
}

/// Scans from the last node to the first. With no `random`, ties go to the lowest number.
fn choose(order: &Order, outlook: &Outlook, random: &mut Option<&mut Random>) -> Option<(u32, DVec3)> {
    let chosen = order.nodes_where(|fate| fate == Fate::Waiting).rev().reduce(|best, node| {
        let [held, offered] = [best, node].map(|node| outlook.distances[node as usize]);
        let displaces =
            random.as_mut().map_or(offered <= held, |random| offered < held && random.unit() < DISPLACING_CHANCE);
        if displaces { node } else { best }
    });
    Some((chosen?, outlook.from))
}
