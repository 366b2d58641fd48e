//! An action under way. It asks the fighter for one tick at a time, so to interrupt it is simply to drop it.

use super::action::{Action, Verb};
use super::blackboard::reach;
use super::cover::find_cover;
use super::mind::NodeStatus;
use crate::agent::Walker;
use crate::combat::{Blow, Fighter, Going};
use crate::course::Checkpoint;
use crate::geometry::{DVec2, DVec3, plan};
use crate::motion::TICKS_PER_SECOND;
use crate::navmesh::Spot;
use crate::patrol::Patroller;
use crate::planners::Target;
use std::f64::consts::TAU;
use std::sync::Arc;

/// A search ends with one turn on the spot, which takes this long.
const LOOK_ROUND_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Of its reach: how near a chase with no distance comes, so that a blow still lands on an enemy who backs off.
const CLOSING_SHARE: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Running,
    Success,
    /// With the cause.
    Failure(&'static str),
}

const NO_ROUTE: Status = Status::Failure("there is no route");
const NO_ENEMY: Status = Status::Failure("no enemy is in sight");
const NO_MEMORY: Status = Status::Failure("no enemy is known");

/// All that actions work on.
pub struct Actor<'a> {
    pub walker: &'a mut Walker,
    pub fighter: &'a mut Fighter,
    pub board: &'a mut [f64],
    pub patrol: &'a mut Option<Box<Patroller>>,
    pub course: &'a mut (Arc<[Checkpoint]>, usize),
    /// A bit for the form of each action that has had an effect on this tick.
    pub used: u16,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Doing {
    ticks: u32,
    spot: Option<Spot>,
    /// Whether the body is on a way that this action gave it.
    has_set_out: bool,
    /// Ticks of looking round.
    looked: u32,
}

impl Doing {
    pub fn step(&mut self, action: &Action, actor: &mut Actor) -> Status {
        let status = self.carry_on(action.verb, actor);
        let has_effect = match action.verb {
            Verb::Wait(_) | Verb::Set(..) => false,
            Verb::Aim | Verb::Shoot | Verb::Bash | Verb::Melee => !matches!(status, Status::Failure(_)),
            _ => status == Status::Running,
        };
        actor.used |= u16::from(has_effect) << action.form;
        status
    }

    fn carry_on(&mut self, verb: Verb, actor: &mut Actor) -> Status {
        self.ticks += 1;
        let (fighter, walker) = (&mut *actor.fighter, &mut *actor.walker);
        let until = |ticks: Option<u32>| done_if(ticks.is_some_and(|ticks| self.ticks > ticks));
        match verb {
            Verb::Patrol => self.patrol(actor),
            Verb::GoTo(at) => self.go(fighter, walker, |fighter| nearest(fighter, at), NO_ROUTE),
            Verb::RunCourse => self.run_course(actor),
            Verb::Chase(within) => chase(fighter, walker, within),
            Verb::Search => self.search(fighter, walker),
            Verb::Aim => aim(fighter),
            Verb::Shoot => shoot(fighter),
            Verb::Reload if fighter.kit.weapon.is_none() => Status::Failure("it has no gun"),
            Verb::Reload => done_if(fighter.reload()),
            Verb::Shield(_) | Verb::Bash if !fighter.kit.has_shield => Status::Failure("it has no shield"),
            Verb::Shield(ticks) => {
                fighter.intent.shields = true;
                until(ticks)
            }
            Verb::Bash => {
                fighter.intent.shields = true;
                strike(fighter, Blow::BASH)
            }
            Verb::Melee => match fighter.kit.melee {
                Some(weapon) => strike(fighter, Blow::with(weapon)),
                None => Status::Failure("it has no melee weapon"),
            },
            Verb::TakeCover if self.spot.is_none() && fighter.senses.memory.is_none() => NO_MEMORY,
            Verb::TakeCover => self.go(fighter, walker, find_cover, Status::Failure("there is no cover nearby")),
            Verb::Wait(ticks) => until(ticks),
            Verb::Set(key, value) => {
                actor.board[key] = value;
                Status::Success
            }
        }
    }

    /// To a spot that is chosen once.
    fn go(
        &mut self,
        fighter: &mut Fighter,
        walker: &mut Walker,
        choose: impl FnOnce(&Fighter) -> Option<Spot>,
        nowhere: Status,
    ) -> Status {
        self.spot = self.spot.or_else(|| choose(fighter));
        self.spot.map_or(nowhere, |spot| status_of(fighter.go_to(walker, spot)))
    }

    /// Takes the walker for this tick, unless another action has it, or the body is yet to land from a jump or a blow.
    fn takes_walker(&mut self, fighter: &mut Fighter, walker: &mut Walker) -> bool {
        let is_taken = std::mem::replace(&mut fighter.intent.is_going, true);
        self.has_set_out &= !is_taken && fighter.destination.is_none() && !fighter.is_thrown;
        if !is_taken && !self.has_set_out && walker.is_footed() {
            walker.halt();
            fighter.destination = None;
            return true;
        }
        self.has_set_out
    }

    /// With no nodes, it stands guard.
    fn patrol(&mut self, Actor { walker, fighter, patrol, .. }: &mut Actor) -> Status {
        if let Some(run) = patrol.as_mut().filter(|_| self.takes_walker(fighter, walker)) {
            run.guide(walker, std::mem::replace(&mut self.has_set_out, true));
        }
        Status::Running
    }

    fn run_course(&mut self, Actor { walker, fighter, course: (checkpoints, next), .. }: &mut Actor) -> Status {
        while checkpoints.get(*next).is_some_and(|at| at.sphere().is_touched(walker.mover(), &walker.motion)) {
            (*next, self.has_set_out) = (*next + 1, false);
        }
        let Some(sphere) = checkpoints.get(*next).map(Checkpoint::sphere) else {
            *next = 0;
            return if checkpoints.is_empty() { Status::Failure("it has no course") } else { Status::Success };
        };
        if self.takes_walker(fighter, walker) && !std::mem::replace(&mut self.has_set_out, true) {
            let then = checkpoints.get(*next + 1).map(|after| after.at.into());
            walker.make_for(Target::Sphere { sphere, then });
        }
        if self.has_set_out && !walker.is_on_its_way() { NO_ROUTE } else { Status::Running }
    }

    /// Goes to where the enemy last was, as near as it can, looks round, and forgets.
    fn search(&mut self, fighter: &mut Fighter, walker: &mut Walker) -> Status {
        if fighter.senses.seen.is_some() {
            return Status::Success;
        }
        if let Some((at, _)) = fighter.senses.memory.filter(|&(_, age)| self.spot.is_none() || age <= 1) {
            (self.spot, self.looked) = (nearest(fighter, at), 0);
        }
        let Some(spot) = self.spot else { return NO_MEMORY };
        if self.looked == 0 && fighter.go_to(walker, spot) == Going::OnItsWay {
            return Status::Running;
        }
        self.looked += 1;
        let (sin, cos) = libm::sincos(TAU / f64::from(LOOK_ROUND_TICKS));
        fighter.face(plan::lift(fighter.facing_in_plan().rotate(DVec2::new(cos, sin)), 0.0));
        if self.looked == LOOK_ROUND_TICKS {
            fighter.senses.memory = None;
        }
        done_if(self.looked == LOOK_ROUND_TICKS)
    }

    /// For an action that starts again whenever it ends.
    pub fn step_again(&mut self, action: &Action, actor: &mut Actor) -> Status {
        let status = self.step(action, actor);
        if status != Status::Running {
            *self = Self::default();
        }
        status
    }
}

impl Status {
    /// With the cause of a failure.
    pub fn shown(self) -> (NodeStatus, &'static str) {
        match self {
            Self::Running => (NodeStatus::Running, ""),
            Self::Success => (NodeStatus::Success, ""),
            Self::Failure(cause) => (NodeStatus::Failure, cause),
        }
    }
}

fn done_if(is_done: bool) -> Status {
    if is_done { Status::Success } else { Status::Running }
}

fn status_of(going: Going) -> Status {
    if going == Going::NoRoute { NO_ROUTE } else { done_if(going == Going::Arrived) }
}

/// The floor under a point, which may be in the air, or else the nearest. A flyer goes to the point itself.
pub fn nearest(fighter: &Fighter, at: DVec3) -> Option<Spot> {
    if fighter.navigator.volume.is_some() {
        return fighter.navigator.spot_at(at);
    }
    let terrain = &fighter.navigator.terrain;
    let below = terrain.level.hits(at + DVec3::Y * terrain.body.radius, at - DVec3::Y * terrain.body.max_drop);
    below.first().and_then(|hit| terrain.footing(hit.point)).or_else(|| terrain.mesh.nearest(at))
}

fn chase(fighter: &mut Fighter, walker: &mut Walker, within: Option<f64>) -> Status {
    let Some((at, _)) = fighter.senses.memory else { return NO_MEMORY };
    if let Some(enemy) = fighter.senses.seen {
        fighter.intent.glance = (enemy.mark - fighter.eye()).try_normalize();
        if enemy.gap <= within.unwrap_or(CLOSING_SHARE * reach(fighter)) && walker.is_footed() {
            return Status::Success;
        }
    }
    match nearest(fighter, at).map_or(Going::NoRoute, |spot| fighter.go_to(walker, spot)) {
        Going::Arrived if fighter.senses.seen.is_none() => Status::Failure("the enemy has gone"),
        going => status_of(going),
    }
}

/// At the enemy, or else at where it last was.
fn aim(fighter: &mut Fighter) -> Status {
    let recalled = || (fighter.senses.memory?.0 - fighter.feet()).try_normalize();
    let direction = fighter.senses.seen.map(|enemy| fighter.aim_at(&enemy)).or_else(recalled);
    direction.map_or(NO_MEMORY, |direction| done_if(fighter.face(direction)))
}

fn shoot(fighter: &mut Fighter) -> Status {
    match fighter.senses.seen {
        _ if fighter.kit.weapon.is_none() => Status::Failure("it has no gun"),
        _ if fighter.ammo == 0 => Status::Failure("the magazine is empty"),
        None => NO_ENEMY,
        Some(enemy) => {
            let is_aimed = fighter.face(fighter.aim_at(&enemy));
            done_if(is_aimed && fighter.has_reacted() && fighter.shoot(fighter.kit.aim.own_error()))
        }
    }
}

fn strike(fighter: &mut Fighter, blow: Blow) -> Status {
    match fighter.senses.seen {
        None => NO_ENEMY,
        Some(enemy) if enemy.gap > blow.weapon.reach => Status::Failure("the enemy is out of reach"),
        Some(enemy) => {
            let is_facing = fighter.face((enemy.feet - fighter.feet()).with_y(0.0).normalize_or(fighter.facing));
            done_if(is_facing && fighter.has_reacted() && fighter.strike(blow))
        }
    }
}
