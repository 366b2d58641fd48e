//! A person's keys, worked on a fighter.

use super::doing::nearest;
use crate::agent::Keys;
use crate::combat::{Blow, Fighter};
use crate::motion::Input;

/// Gives the input for the body, unless it is following a route.
pub fn play(keys: Keys, fighter: &mut Fighter) -> Option<Input> {
    let is_attacking = keys.fire || keys.strike;
    match (keys.aim(), fighter.senses.seen) {
        (Some(direction), _) => fighter.face_at_once(direction),
        // With nothing to aim by, as on a touch screen, it aims as a bot would.
        (None, Some(enemy)) if is_attacking || keys.shield => fighter.face_at_once(fighter.aim_at(&enemy)),
        (None, _) => {}
    }
    let blow = fighter.kit.melee.map(Blow::with).or(fighter.kit.has_shield.then_some(Blow::BASH));
    let has_struck = blow.is_some_and(|blow| keys.strike && fighter.strike(blow));
    let has_shot = keys.fire && !keys.shield && fighter.shoot(0.0);
    if !has_struck && !has_shot && (keys.reload || fighter.ammo == 0 || fighter.is_reloading()) {
        fighter.reload();
    }
    fighter.intent.shields = keys.shield;
    if let Some(spot) = keys.go_to().and_then(|at| nearest(fighter, at)) {
        fighter.go_to(spot);
    }
    fighter.settle_intent();
    (!fighter.walker.is_on_its_way()).then(|| keys.input(fighter.kit.navigator.terrain.mover(), &fighter.walker.motion))
}
