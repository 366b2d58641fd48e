//! One tick of all the fighters of a pane: move, fly the bullets, sense, decide.

use super::Bot;
use super::mind::{Decision, DecisionKind};
use crate::combat::{Bullets, Fighter, Harm, land_blows, sense};
use crate::geometry::{Drawing, StateHasher};
use crate::input::limits;
use crate::motion::ticks_in;

/// The first fighters of a pane have their cone of sight drawn.
const CONES: usize = 16;

#[derive(Clone, Default)]
pub struct Battle {
    bullets: Bullets,
    tick: u32,
    /// Those of this tick.
    pub decisions: Vec<Decision>,
}

/// Each with its number among the agents.
type Bots<'a, 'b> = &'a mut [(usize, &'b mut Bot)];

fn fighters<'a>(bots: Bots<'a, '_>) -> Vec<&'a mut Fighter> {
    bots.iter_mut().map(|(_, bot)| &mut bot.actor.fighter).collect()
}

impl Battle {
    pub fn step(&mut self, bots: Bots) {
        self.tick += 1;

        let inputs: Vec<_> = bots.iter_mut().map(|(_, bot)| bot.read_keys()).collect();
        let mut all = fighters(bots);
        self.bullets.launch(&all);
        let mut harms = land_blows(&mut all);
        for (victim, (fighter, input)) in
            all.iter_mut().zip(inputs).enumerate().filter(|(_, (fighter, _))| fighter.is_alive())
        {
            fighter.advance(input);
            if fighter.kit.navigator.terrain.mover().has_left_level(&fighter.walker.motion) {
                harms.push(Harm { attacker: None, victim, damage: fighter.health, from: fighter.feet() });
            }
        }
        harms.extend(self.bullets.fly(&mut all));
        harms.retain(|harm| harm.apply(&mut all));
        self.raise_the_dead(bots);
        for Harm { attacker, victim, .. } in harms {
            let why = attacker
                .map_or("it fell out of the level".into(), |attacker| format!("killed by {}", bots[attacker].1.name));
            bots[victim].1.fall();
            self.note(bots[victim].0, (DecisionKind::Death, "dies".into(), why));
        }
        self.decide(bots);
    }

    fn raise_the_dead(&mut self, bots: Bots) {
        for (agent, bot) in bots.iter_mut().filter(|(_, bot)| !bot.fighter().is_alive()) {
            let fighter = &mut bot.actor.fighter;
            fighter.dead_for += 1;
            if fighter.dead_for > ticks_in(fighter.kit.respawn).max(1) {
                fighter.respawn();
                self.note(*agent, (DecisionKind::Respawn, "starts again".into(), String::new()));
            }
        }
    }

    /// All sense before any decides, so that none is favoured by its place in the list.
    pub fn decide(&mut self, bots: Bots) {
        let mut all = fighters(bots);
        for index in 0..all.len() {
            all[index].senses = if all[index].is_alive() { sense(&all, index) } else { Default::default() };
        }
        for (index, (agent, bot)) in bots.iter_mut().enumerate() {
            bot.in_flight = self.bullets.in_flight(index);
            bot.think().decisions.into_iter().for_each(|decision| self.note(*agent, decision));
        }
    }

    fn note(&mut self, agent: usize, (kind, what, why): (DecisionKind, String, String)) {
        let [what, why] = [what, why].map(|text| text.chars().take(limits::DECISION_CHARACTERS).collect());
        self.decisions.push(Decision { tick: self.tick, agent, kind, what, why });
    }

    pub fn bytes(&self) -> usize {
        self.bullets.bytes()
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        self.bullets.add_to_hash(hasher);
    }

    pub fn draw<'a>(&self, bots: impl Iterator<Item = (usize, &'a Bot)>, drawing: &mut Drawing) {
        self.bullets.draw(drawing);
        for (place, (agent, bot)) in bots.enumerate() {
            bot.fighter().draw(agent, drawing);
            if place < CONES && bot.fighter().is_alive() {
                bot.fighter().draw_sight(drawing);
            }
        }
    }
}
