//! The brain of a fighter: a decider, or a person.

use super::blackboard::{Keys, read_senses};
use super::decider::Decider;
use super::doing::Actor;
use super::mind::{DeciderKind, Fact, Mind, Thought};
use super::player::play;
use super::settings::Loadout;
use crate::agent::{Agent, Brain, Counted, Intent, Person, ROUTE_BYTES, Score, Walker, stand_at};
use crate::combat::{Fighter, Kit, Tally};
use crate::course::Checkpoint;
use crate::geometry::{DVec2, DVec3, Drawing, Purpose, Random, StateHasher, rounded};
use crate::input::{Field, Files, Problem, Refusal};
use crate::job::Meter;
use crate::patrol::{Laps, Nodes, PatrolSettings, Patroller};
use crate::route::Navigator;
use schemars::JsonSchema;
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone)]
pub struct Bot {
    pub name: Arc<str>,
    pub(super) fighter: Fighter,
    board: Vec<f64>,
    /// Both keep their place through an interruption.
    patrol: Option<Box<Patroller>>,
    course: (Arc<[Checkpoint]>, usize),
    loadout: Arc<Loadout>,
    decider: Decider,
    person: Option<Person>,
    field: Arc<Field>,
    /// Why a person's run, at its end, was not the one that was recorded.
    discrepancy: Option<Arc<str>>,
    work: Work,
    /// The forms of the actions that had an effect on the last tick, a bit for each.
    used: u16,
    /// Its bullets that are still in the air.
    pub(super) in_flight: u32,
}

#[derive(Clone, Copy, Default)]
struct Work {
    last: u32,
    most: u32,
    sum: u64,
    ticks: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FighterReport {
    pub decider: DeciderKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    /// 0 while it is dead.
    pub health: f64,
    pub full_health: f64,
    pub ammo: u32,
    /// 0 with no gun.
    pub magazine: u32,
    pub reloading: bool,
    /// Bullets that have ended their flight, and of those, the ones that struck a body or a shield.
    pub shots: u32,
    pub hits: u32,
    pub blocked: u32,
    /// Blows that landed.
    pub blows: u32,
    pub kills: u32,
    pub deaths: u32,
    /// Its decider's steps of work on a tick: nodes ticked, facts and transitions tested, and actions tried or done.
    pub mean_work: f64,
    pub peak_work: u32,
}

impl Bot {
    /// `team` is a number that only its friends share.
    pub async fn new(
        loadout: &Arc<Loadout>,
        (name, team): (String, usize),
        navigator: Arc<Navigator>,
        seed: u32,
        files: &Files,
        field: &Field,
        meter: &Meter,
    ) -> Result<Agent<Self>, Refusal> {
        let settings = &loadout.settings;
        let mut start = settings
            .start
            .map(|start| stand_at(&navigator.terrain, start.into(), &field.child("start")))
            .transpose()?;
        let mut patrol = None;
        if let Some(written) = &settings.patrol {
            let first = written.start.or(settings.start.filter(|_| matches!(written.nodes, Nodes::Random(_))));
            let looping = PatrolSettings { loops: true, start: first, ..written.clone() };
            let (own, walker) =
                Patroller::new(&looping, navigator.clone(), seed, files, &field.child("patrol"), meter).await?;
            (patrol, start) = (Some(Box::new(own)), start.or(Some(walker.motion)));
        }
        let start = start.expect("validation asks for one of the two");
        let (sin, cos) = libm::sincos(settings.facing.to_radians());
        let kit = Kit {
            team,
            start,
            facing: DVec3::new(cos, 0.0, -sin),
            health: settings.health,
            respawn: settings.respawn,
            memory: settings.memory,
            weapon: loadout.weapon,
            melee: settings.melee,
            has_shield: settings.shield,
            sight: settings.sight,
            aim: settings.aim,
        };
        let walker = Walker::new(navigator, start);
        let fighter = Fighter::new(Arc::new(kit), &walker, Random::new(seed, Purpose::Aim));
        let person =
            settings.recording.as_ref().map(|recording| Person::new(recording, start, &field.child("recording")));
        Ok(Agent::new(
            walker,
            Self {
                name: name.into(),
                fighter,
                board: loadout.keys.initial(),
                patrol,
                course: (settings.course[..].into(), 0),
                loadout: loadout.clone(),
                decider: loadout.script.start(),
                person: person.transpose()?,
                field: Arc::new(field.clone()),
                discrepancy: None,
                work: Work::default(),
                used: 0,
                in_flight: 0,
            },
        ))
    }

    pub fn laps(&self) -> Option<&Laps> {
        Some(&self.patrol.as_ref()?.laps)
    }

    pub fn fighter(&self) -> &Fighter {
        &self.fighter
    }

    pub fn board(&self) -> &[f64] {
        &self.board
    }

    /// `form` is a place in `action_names`.
    pub fn is_doing(&self, form: usize) -> bool {
        self.used >> form & 1 == 1
    }

    /// A learner does these, one from each group, until it dies or is given others.
    pub fn order(&mut self, choices: &[usize]) {
        if let Decider::Learned(run) = &mut self.decider {
            run.order(choices);
        }
    }

    /// A decider thinks as the tick ends, so that what is shown of it goes with where the bodies are.
    pub(super) fn decide(&mut self, walker: &mut Walker) -> Thought {
        let (tally, mut thought) = (self.tally(), Thought::default());
        let Self { fighter, board, patrol, course, .. } = self;
        // A person's shield is still shown as it was held.
        let shields = std::mem::take(&mut fighter.intent).shields;
        fighter.intent.shields = shields && self.person.is_some();
        read_senses(fighter, board);
        if let Some(person) = &self.person {
            if person.is_at_end() {
                self.discrepancy = person.discrepancy(&walker.motion, tally).map(Arc::from);
            }
        } else if fighter.is_alive() {
            let mut actor = Actor { walker, fighter, board, patrol, course, used: 0 };
            self.decider.think(&mut actor, &mut thought);
            self.used = actor.used;
            fighter.settle_intent(walker);
            let Work { most, sum, ticks, .. } = self.work;
            self.work = Work {
                last: thought.work,
                most: most.max(thought.work),
                sum: sum + u64::from(thought.work),
                ticks: ticks + 1,
            };
        }
        thought
    }

    /// The blackboard and the decider start afresh too.
    pub(super) fn fall(&mut self, walker: &mut Walker) {
        self.decider.restart(&self.loadout.script);
        (self.board, self.work.last) = (self.loadout.keys.initial(), 0);
        walker.halt();
    }

    /// What a recording's hash holds of the fight.
    pub fn tally(&self) -> usize {
        let Tally { hits, blows, deaths, .. } = self.fighter.tally;
        (hits + blows + deaths) as usize
    }

    fn kind(&self) -> DeciderKind {
        if self.person.is_some() { DeciderKind::Person } else { self.decider.kind() }
    }

    pub fn mind(&self) -> Mind {
        let fact = |(key, (name, &value)): (usize, (&str, &f64))| Fact {
            name: name.into(),
            value: value.is_finite().then(|| rounded(value, 3)),
            is_flag: Keys::is_flag(key),
        };
        let (nodes, edges) = if self.person.is_some() { Default::default() } else { self.decider.show(&self.board) };
        let blackboard = self.loadout.keys.names().zip(&self.board).enumerate().map(fact).collect();
        let preferences = match &self.decider {
            Decider::Learned(run) if self.person.is_none() => run.show(),
            _ => Vec::new(),
        };
        Mind { kind: self.kind(), blackboard, nodes, edges, preferences, work: self.work.last }
    }

    pub fn report(&self) -> FighterReport {
        let fighter = &self.fighter;
        let Tally { shots, hits, blocked, blows, kills, deaths, .. } = fighter.tally;
        FighterReport {
            decider: self.kind(),
            team: self.loadout.settings.team.clone(),
            health: fighter.health,
            full_health: fighter.kit.health,
            ammo: fighter.ammo,
            magazine: fighter.kit.weapon.map_or(0, |weapon| weapon.magazine),
            reloading: fighter.is_reloading(),
            shots: shots - self.in_flight - u32::from(fighter.intent.shot.is_some()),
            hits,
            blocked,
            blows,
            kills,
            deaths,
            mean_work: rounded(self.work.sum as f64 / f64::from(self.work.ticks.max(1)), 3),
            peak_work: self.work.most,
        }
    }
}

impl Brain for Bot {
    /// A person's keys are read as the tick begins.
    fn think(&mut self, walker: &mut Walker) -> Intent {
        match self.person.as_mut().map(Person::next_keys) {
            _ if !self.fighter.is_alive() => Intent::Rest,
            Some(keys) => play(&keys, &mut self.fighter, walker),
            None => Intent::Follow,
        }
    }

    fn review(&mut self, walker: &mut Walker) {
        self.fighter.keep_up(walker);
    }

    fn resettle(&mut self, walker: &mut Walker) {
        self.fighter.resettle(walker);
    }

    fn score(&self) -> Score {
        let [done, total] = [self.fighter.health, self.fighter.kit.health].map(|health| health.ceil() as usize);
        Score { counts: Counted::Health, done, total }
    }

    fn facing(&self) -> Option<DVec2> {
        Some(self.fighter.facing_in_plan())
    }

    fn person(&self) -> Option<&Person> {
        self.person.as_ref()
    }

    fn problems(&self, _: &Walker) -> Vec<Problem> {
        let replay = self.discrepancy.iter().map(|message| self.field.child("recording.hash").problem(&**message));
        let nodes = self.patrol.iter().flat_map(|run| run.site.problems.iter().cloned());
        nodes.chain(self.decider.problems()).chain(replay).collect()
    }

    /// Of the deciders, only a tree keeps much.
    fn bytes(&self) -> usize {
        let tree = if let Decider::Tree(run) = &self.decider { run.bytes() } else { 0 };
        ROUTE_BYTES + tree + self.laps().map_or(0, Laps::bytes)
    }

    fn add_to_hash(&self, hasher: &mut StateHasher) {
        self.fighter.add_to_hash(hasher);
        self.board.iter().for_each(|&value| hasher.number(value));
        hasher.number(self.work.sum as f64);
    }

    fn draw(&self, agent: usize, drawing: &mut Drawing) {
        self.fighter.draw(agent, drawing);
    }
}
