//! A body that can face, shoot, strike, shield and be hurt. A bot's actions and a person's keys both work it.

use super::aim::{AimSettings, intercept, scatter, turn};
use super::blows::Blow;
use super::senses::{Contact, Senses};
use super::shapes::Shield;
use super::{Melee, Weapon};
use crate::agent::{SightSettings, Walker, eye};
use crate::geometry::{DVec2, DVec3, Random, StateHasher, Vec3Swizzles, plan};
use crate::level::Capsule;
use crate::motion::{Body, Motion, Mover, TICK, Works, ticks_in};
use crate::moves::Move;
use crate::navmesh::Spot;
use crate::route::Navigator;
use std::sync::Arc;

/// A walk is planned again once its end has moved by this share of the way that is left.
const STALE_SHARE: f64 = 0.2;
const SWING_TICKS: u32 = 12;

/// What stays the same through a run.
pub struct Kit {
    /// Fighters with the same number are friends.
    pub team: usize,
    pub start: Motion,
    pub facing: DVec3,
    pub health: f64,
    /// Seconds.
    pub respawn: f64,
    pub memory: f64,
    pub weapon: Option<Weapon>,
    pub melee: Option<Melee>,
    pub has_shield: bool,
    pub sight: SightSettings,
    pub aim: AimSettings,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub shots: u32,
    pub hits: u32,
    /// Its shots that a shield stopped.
    pub blocked: u32,
    pub blows: u32,
    pub kills: u32,
    pub deaths: u32,
    /// The health that it has taken from others.
    pub damage: f64,
}

/// What has been asked of it for the next tick. Nothing lasts unless it is asked for again.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    pub is_going: bool,
    has_turned: bool,
    /// Where it looks if nothing else turns it.
    pub glance: Option<DVec3>,
    pub shields: bool,
    reloads: bool,
    pub shot: Option<DVec3>,
    pub blow: Option<Blow>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Going {
    Arrived,
    OnItsWay,
    NoRoute,
}

#[derive(Clone)]
pub struct Fighter {
    pub kit: Arc<Kit>,
    /// These three are its walker's, for the others to see.
    pub navigator: Arc<Navigator>,
    works: Option<Works>,
    feet: DVec3,
    /// As it stands or crouches.
    height: f64,
    /// Over the last tick.
    pub velocity: DVec3,
    pub facing: DVec3,
    pub health: f64,
    pub ammo: u32,
    pub senses: Senses,
    pub intent: Intent,
    pub tally: Tally,
    /// Ticks until it can attack again, and those that it has spent reloading or dead.
    recovery: u32,
    reloading: u32,
    pub dead_for: u32,
    /// The end of the walk that `go_to` planned.
    pub destination: Option<DVec3>,
    /// By a blow, and not yet on the ground again.
    pub is_thrown: bool,
    /// Ticks for which a blow is still drawn.
    pub(super) swing: u32,
    random: Random,
}

impl Fighter {
    pub fn new(kit: Arc<Kit>, walker: &Walker, random: Random) -> Self {
        Self {
            navigator: walker.navigator.clone(),
            works: walker.works.clone(),
            feet: walker.motion.feet,
            height: walker.body().capsule_in(&walker.motion).height,
            velocity: DVec3::ZERO,
            facing: kit.facing,
            health: kit.health,
            ammo: kit.weapon.map_or(0, |weapon| weapon.magazine),
            senses: Senses::default(),
            intent: Intent::default(),
            tally: Tally::default(),
            recovery: 0,
            reloading: 0,
            dead_for: 0,
            destination: None,
            is_thrown: false,
            swing: 0,
            random,
            kit,
        }
    }

    /// At its start, or as near to that as there is room.
    pub fn respawn(&mut self, walker: &mut Walker) {
        walker.halt();
        walker.place(self.kit.start);
        walker.find_room();
        walker.heading = DVec2::X;
        *self = Self { tally: self.tally, ..Self::new(self.kit.clone(), walker, self.random.clone()) };
    }

    pub fn throw(&mut self, walker: &mut Walker, velocity: DVec3) {
        walker.halt();
        walker.place(walker.motion.thrown(velocity));
        (self.destination, self.is_thrown) = (None, true);
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn is_foe(&self, other: &Self) -> bool {
        other.is_alive() && other.kit.team != self.kit.team
    }

    /// For the questions that it puts to the level, props and all.
    pub fn mover(&self) -> Mover<'_> {
        self.navigator.terrain.mover().among_any(self.works.as_ref())
    }

    /// After the props have moved.
    pub fn heed(&mut self, walker: &Walker) {
        self.works.clone_from(&walker.works);
    }

    pub fn body(&self) -> &Body {
        &self.navigator.terrain.body
    }

    pub fn feet(&self) -> DVec3 {
        self.feet
    }

    pub fn eye(&self) -> DVec3 {
        eye(self.feet(), &Body { height: self.height, ..*self.body() })
    }

    pub fn capsule(&self) -> Capsule {
        Capsule { height: self.height, ..self.body().capsule(self.feet()) }
    }

    pub fn facing_in_plan(&self) -> DVec2 {
        self.facing.xz().normalize_or(DVec2::X)
    }

    pub(super) fn shield(&self) -> Option<Shield> {
        self.intent.shields.then(|| Shield { body: self.capsule(), facing: self.facing_in_plan() })
    }

    /// Turns as far as one tick allows, unless it has turned already. Returns whether it now faces that way.
    pub fn face(&mut self, direction: DVec3) -> bool {
        if !std::mem::replace(&mut self.intent.has_turned, true) {
            self.facing = turn(self.facing, direction, self.kit.aim.turn_speed.to_radians() * TICK);
        }
        self.facing == direction
    }

    /// As a person does with a mouse.
    pub fn face_at_once(&mut self, direction: DVec3) {
        (self.facing, self.intent.has_turned) = (direction, true);
    }

    pub fn aim_at(&self, enemy: &Contact) -> DVec3 {
        let offset = enemy.mark - self.eye();
        let leading = self.kit.weapon.filter(|_| self.kit.aim.lead);
        let time = leading.and_then(|weapon| intercept(offset, enemy.velocity, weapon.speed));
        (offset + enemy.velocity * time.unwrap_or(0.0)).normalize_or(self.facing)
    }

    pub fn has_reacted(&self) -> bool {
        self.senses.seen_for > ticks_in(self.kit.aim.own_reaction())
    }

    pub fn is_ready(&self) -> bool {
        self.recovery == 0
    }

    /// Fires the way that it faces, up to `error` degrees wide, if it can.
    pub fn shoot(&mut self, error: f64) -> bool {
        let Some(weapon) = self.kit.weapon.filter(|_| self.is_ready() && self.ammo > 0) else { return false };
        let aimed = scatter(self.facing, error, &mut self.random);
        self.intent.shot = Some(scatter(aimed, weapon.spread, &mut self.random));
        (self.ammo, self.recovery, self.reloading) = (self.ammo - 1, ticks_in(weapon.interval).max(1), 0);
        self.tally.shots += 1;
        true
    }

    pub fn strike(&mut self, blow: Blow) -> bool {
        let is_ready = self.is_ready();
        if is_ready {
            (self.intent.blow, self.recovery) = (Some(blow), ticks_in(blow.weapon.interval).max(1));
            self.swing = SWING_TICKS;
        }
        is_ready
    }

    /// Goes on reloading for a tick. Returns whether the magazine is full.
    pub fn reload(&mut self) -> bool {
        let Some(weapon) = self.kit.weapon.filter(|weapon| self.ammo < weapon.magazine) else { return true };
        self.reloading += u32::from(!std::mem::replace(&mut self.intent.reloads, true));
        if self.reloading > ticks_in(weapon.reload) {
            (self.ammo, self.reloading) = (weapon.magazine, 0);
        }
        self.reloading == 0
    }

    pub fn is_reloading(&self) -> bool {
        self.reloading > 0
    }

    /// Makes for a spot on this tick, unless it has been sent elsewhere already. A jump is finished first.
    pub fn go_to(&mut self, walker: &mut Walker, spot: Spot) -> Going {
        let (apart, radius) = (self.feet().distance(spot.at), self.body().radius);
        if walker.is_footed() && apart <= radius {
            return Going::Arrived;
        }
        if std::mem::replace(&mut self.intent.is_going, true) || !walker.is_footed() {
            return Going::OnItsWay;
        }
        let is_planned = self.destination.is_some_and(|end| end.distance(spot.at) <= STALE_SHARE * apart);
        if is_planned && walker.is_on_its_way() {
            return Going::OnItsWay;
        }
        // A walk that was planned and is over has failed.
        let has_route = !is_planned && walker.head_for(spot);
        (self.destination, self.intent.is_going) = (has_route.then_some(spot.at), has_route);
        if has_route { Going::OnItsWay } else { Going::NoRoute }
    }

    /// Ends whatever was not asked for on this tick.
    pub fn settle_intent(&mut self, walker: &mut Walker) {
        let is_moving = self.velocity.xz() != DVec2::ZERO;
        let ahead = plan::lift(if is_moving { walker.heading } else { self.facing_in_plan() }, 0.0);
        self.face(self.intent.glance.unwrap_or(ahead));
        if !self.intent.is_going && walker.is_footed() {
            walker.halt();
            self.destination = None;
        }
        if !self.intent.reloads {
            self.reloading = 0;
        }
        // It takes both hands to shoot or to reload.
        self.intent.shields &= self.kit.has_shield && self.intent.shot.is_none() && self.reloading == 0;
    }

    /// After its body has been stepped.
    pub fn keep_up(&mut self, Walker { motion, .. }: &Walker) {
        self.velocity = if motion.acted == Move::Teleport { DVec3::ZERO } else { (motion.feet - self.feet) / TICK };
        (self.feet, self.height) = (motion.feet, self.body().capsule_in(motion).height);
        [self.recovery, self.swing] = [self.recovery, self.swing].map(|ticks| ticks.saturating_sub(1));
        self.is_thrown &= motion.is_aloft() && !motion.is_flying();
    }

    /// After its world has changed.
    pub fn resettle(&mut self, walker: &Walker) {
        (self.navigator, self.feet) = (walker.navigator.clone(), walker.motion.feet);
    }

    pub fn add_to_hash(&self, hasher: &mut StateHasher) {
        let Tally { shots, hits, blocked, blows, kills, deaths, .. } = self.tally;
        let counts =
            [shots, hits, blocked, blows, kills, deaths, self.ammo, self.recovery, self.reloading, self.dead_for];
        counts.into_iter().for_each(|count| hasher.count(count as usize));
        hasher.vector(self.facing);
        hasher.number(self.health);
    }
}
