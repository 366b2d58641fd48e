//! The search's way over the navmesh: from where it lands, to the posts and the goal that it walks to.

use super::hop::walk_time;
use super::layers::Layer;
use super::search::{Arrival, Event, Node, Search};
use super::stand::Place;
use super::walks::{Find, Found, Walks};
use crate::links::include;
use crate::motion::{TICK, ticks_in};
use crate::navmesh::{Spot, Sweep};
use crate::route::{Departures, Navigator};

impl Search<'_> {
    /// Sets out over the navmesh, unless a walk gets there as soon.
    pub fn land(&mut self, layer: usize, origin: u32, spot: Spot, cost: f64) {
        let Navigator { terrain, links, takes_any_way, .. } = self.journey.navigator;
        let (island, most) = (terrain.island(spot) as usize, self.cost_at(self.latest));
        if *takes_any_way && self.layers[layer].is_passing() {
            // Whatever it has not got to by the time that all is at rest again is no part of this layer.
            let settled = self.nodes[origin as usize].stand.works.settled(&terrain.level);
            let (over, rest) = (self.cost_at(settled.time()), self.layer_of(&settled).filter(|&rest| rest != layer));
            if let Some(rest) = rest.filter(|&rest| self.layers[rest].in_reach.get(island) != Some(&true)) {
                self.land(rest, origin, spot, cost.max(over));
            }
            if cost > over {
                return;
            }
        } else if *takes_any_way && self.layers[layer].in_reach.get(island) != Some(&true) {
            self.layers[layer].in_reach.resize(terrain.mesh.island_count, false);
            include(&mut self.layers[layer].in_reach, &links.islands.reached_from(island as u32));
        }
        let Layer { walks, origins, islands, .. } = &mut self.layers[layer];
        let (sweep, departures) = walks
            .get_or_insert_with(|| (Sweep::new(&terrain.mesh, Walks::new(self.sought), most), Departures::default()));
        let Some(root) = departures.land(sweep, spot, cost) else { return };
        origins.insert(root, origin);
        let is_first = islands.insert(island);
        let works = || self.nodes[origin as usize].stand.works.at(ticks_in(self.time_at(cost)));
        let landing = is_first.then(|| (spot, works()));
        self.flood.landings.extend(landing.clone());
        if self.flood.islands[island].is_none() {
            self.flood.islands[island] = landing;
            self.is_done |= (self.is_enough)(&self.flood);
        }
        self.walk_on(layer);
    }

    /// Each layer's sweep is kept one find ahead.
    fn walk_on(&mut self, layer: usize) {
        self.scout.spend(20);
        if let Some(find) = self.layers[layer].walks.as_mut().and_then(|(sweep, _)| sweep.next_find()) {
            self.events.push(self.time_at(find.whole), Event::Walked(layer, find));
        }
    }

    pub fn walked(&mut self, layer: usize, Find { what, departure, cost, .. }: Find) -> Option<Arrival> {
        let (origin, terrain, time) = (self.layers[layer].origins[&departure], self.scout.terrain, self.time_at(cost));
        let from = &self.nodes[origin as usize];
        let walked = (time - from.stand.works.time()) * self.speed();
        let metres = from.metres + walked;
        let is_late = || {
            self.journey.navigator.takes_any_way
                && self.layers[layer].is_passing()
                && time > from.stand.works.settled(&terrain.level).time()
        };
        match what {
            Found::Goal if self.journey.throws.is_some_and(|own| own != from.stand.works.thrown(&terrain.level)) => {}
            Found::Goal => return Some(Arrival { node: origin, tick: ticks_in(time), goes_on: true }),
            Found::Target(target) => {
                _ = self.flood.costs[target].get_or_insert([cost / terrain.body.run_speed, metres])
            }
            Found::Crossing(crossing) => {
                self.land(layer, origin, self.journey.navigator.links.crossings[crossing as usize].exit, cost)
            }
            Found::Post(_) if is_late() => {}
            Found::Post(index) if self.cost_to_post(layer, index) >= cost => {
                let post = &self.scout.timetable.posts[index as usize];
                // The follower takes whole ticks over each corner, and a slow body stops at the end.
                let late = walk_time(&terrain.body, walked) - walked / self.speed() + 0.01 * walked / self.speed();
                let tick = ((time + late) / TICK).ceil() as u32 + 1 + self.journey.crowding.map_or(0, |own| own.leeway);
                let mut node = Node { parent: Some(origin), made: None, stand: from.stand.clone(), layer, metres };
                if post.feet.distance(from.stand.local) > 1e-6 {
                    let (motion, mut works) = (terrain.mover().resting(post.feet), from.stand.works.at(tick));
                    works.notice(terrain.mover(), &motion);
                    node.stand = self.scout.stand_at(motion, works, (Place::Floor(post.open), post.feet), post.safe);
                }
                self.nodes.push(node);
                self.expand(self.nodes.len() as u32 - 1, Some(index));
            }
            Found::Post(_) => {}
        }
        self.walk_on(layer);
        None
    }
}
