//! A person's keys, worked on a fighter.

use super::doing::nearest;
use crate::agent::{FIRE, Intent, Keys, RELOAD, SHIELD, STRIKE, Walker};
use crate::combat::{Blow, Fighter};

pub fn play(keys: &Keys, fighter: &mut Fighter, walker: &mut Walker) -> Intent {
    let [fires, strikes, shields, reloads] = [FIRE, STRIKE, SHIELD, RELOAD].map(|button| keys.buttons.has(button));
    let is_attacking = fires || strikes;
    match (keys.aim(), fighter.senses.seen) {
        (Some(direction), _) => fighter.face_at_once(direction),
        // With nothing to aim by, as on a touch screen, it aims as a bot would.
        (None, Some(enemy)) if is_attacking || shields => fighter.face_at_once(fighter.aim_at(&enemy)),
        (None, _) => {}
    }
    let blow = fighter.kit.melee.map(Blow::with).or(fighter.kit.has_shield.then_some(Blow::BASH));
    let has_struck = blow.is_some_and(|blow| strikes && fighter.strike(blow));
    let has_shot = fires && !shields && fighter.shoot(0.0);
    if !has_struck && !has_shot && (reloads || fighter.ammo == 0 || fighter.is_reloading()) {
        fighter.reload();
    }
    fighter.intent.shields = shields;
    if let Some(spot) = keys.go_to().and_then(|at| nearest(fighter, at)) {
        fighter.go_to(walker, spot);
    }
    fighter.settle_intent(walker);
    if walker.is_on_its_way() { Intent::Follow } else { walker.give(keys.input(walker.mover(), &walker.motion)) }
}
