//! One pass over the course: a beam of racers, all at the same tick, of which the most promising go on.

use super::choices::{Choice, Choices};
use super::circuit::{Circuit, Lap, Racer};
use super::guide::Guide;
use super::hands::Hands;
use super::promise::{Likeness, Promise};
use super::style::Style;
use super::variety::{Entry, Variety};
use crate::geometry::Random;
use crate::job::Meter;
use crate::motion::Input;
use crate::moves::Move;

/// Steps of the mover between two pauses.
const SLICE: u64 = 10_000;
/// The choices that each racer tries.
const BRANCHES: usize = 7;
/// In seconds apart from the best lap: within these, a racer tries to echo it, and to retrace it.
const ECHOING: f64 = 0.8;
const RETRACING: f64 = 0.3;
/// Seconds that are held against a racer that sees none of the way.
const BLINDNESS: f64 = 0.5;
/// Seconds that are held against a lap for each change of its controls, and for each that is a bot's exact input, up to
/// a limit. So of two that are about as quick, the one that is shorter to write is kept.
const FUSS: f64 = 0.0004;
const EXACTNESS: f64 = 0.01;
const MOST_EXACTNESS: f64 = 0.2;

/// How a racer got to where it is.
#[derive(Clone, Copy)]
enum Link {
    /// By the best lap, up to this tick.
    Root(u32),
    /// By a choice, from a place in the trail.
    After(u32, Choice),
}

#[derive(Clone)]
struct Entrant {
    racer: Racer,
    hands: Hands,
    mark: usize,
    likeness: Likeness,
    link: Link,
    handicap: f64,
    hopeful: f64,
}

pub struct Pass<'a> {
    circuit: &'a Circuit,
    guide: &'a Guide<'a>,
    promise: Promise<'a>,
    choices: Choices<'a>,
    random: &'a mut Random,
    trail: Vec<Link>,
    /// The earliest so far: its tick, and its last link.
    finish: Option<(usize, Link)>,
    pub steps: u64,
}

/// About as many as one place in a beam takes.
pub fn steps_of_one(ticks: usize) -> f64 {
    (ticks * (BRANCHES + 1)) as f64
}

impl<'a> Pass<'a> {
    pub fn new(guide: &'a Guide, style: Style, random: &'a mut Random) -> Self {
        let (circuit, promise) = (guide.circuit, Promise::new(guide, style));
        let choices = Choices::new(circuit, guide.lap, style.ticks);
        Self { circuit, guide, promise, choices, random, trail: Vec::new(), finish: None, steps: 0 }
    }

    /// A lap that is no slower than the best, if it finds one.
    pub async fn run(&mut self, mut variety: Variety, meter: &Meter) -> Option<Lap> {
        let (best, spell) = (self.guide.lap, self.choices.ticks);
        let (mut beam, mut next, mut paused, mut exactness) = (Vec::new(), Vec::new(), 0, 0.0);
        for tick in (0..best.ticks()).step_by(spell) {
            beam.push(self.on_best_lap(tick, exactness));
            let changes =
                best.keys[tick..].windows(2).take(spell).filter(|two| two[0] != two[1] && !two[0].are_whole());
            exactness = MOST_EXACTNESS.min(exactness + EXACTNESS * changes.count() as f64);
            for entrant in beam.drain(..) {
                self.branch(&entrant, tick, &mut next);
                if self.steps >= paused + SLICE {
                    paused = self.steps;
                    meter.pause(tick, best.ticks()).await;
                }
            }
            if let Some((_, link)) = self.finish {
                return Some(self.lap(link));
            }
            let entries: Vec<_> = next.iter().map(|entrant| self.entry(entrant)).collect();
            beam.extend(variety.pick(&entries).into_iter().map(|index| next[index].clone()));
            next.clear();
        }
        None
    }

    /// So the beam never dies out, and keeps whatever part of that lap it cannot better.
    fn on_best_lap(&self, tick: usize, handicap: f64) -> Entrant {
        Entrant {
            racer: self.guide.lap.states[tick].clone(),
            hands: self.choices.hands_before(tick),
            mark: self.guide.mark_after(tick),
            likeness: Likeness { tick, apart: 0.0 },
            link: Link::Root(tick as u32),
            handicap,
            hopeful: 0.0,
        }
    }

    fn entry<'b>(&self, Entrant { racer, likeness, handicap, hopeful, .. }: &'b Entrant) -> Entry<'b> {
        Entry { racer, hopeful: hopeful + handicap, sure: self.promise.sure(*likeness) + handicap }
    }

    fn branch(&mut self, from: &Entrant, tick: usize, next: &mut Vec<Entrant>) {
        let Entrant { racer, hands, likeness: Likeness { tick: like, apart }, .. } = from;
        let seen = self.guide.look(racer, from.mark, &mut self.steps);
        let (mark, parent) = (seen.unwrap_or(from.mark), self.trail.len() as u32);
        self.trail.push(from.link);
        let outlook =
            self.choices.outlook(racer, *hands, self.guide.marks[mark].feet - racer.motion.feet, &mut self.steps);
        let usual = [
            Some(Choice::Change(0, outlook.hands)),
            (outlook.toward != outlook.hands).then_some(Choice::Change(0, outlook.toward)),
            (*apart < ECHOING).then_some(Choice::Echo(*like as u32)),
            (*apart < RETRACING).then_some(Choice::Retrace(*like as u32)),
        ];
        let mut usual = usual.into_iter().flatten();
        for index in 0..BRANCHES {
            let choice = usual.next().unwrap_or_else(|| self.choices.any(&outlook, self.random));
            let (link, handicap) = (Link::After(parent, choice), from.handicap + if index > 0 { FUSS } else { 0.0 });
            let mut entrant = Entrant { racer: racer.clone(), mark, link, handicap, ..*from };
            if self.play(&mut entrant, choice, tick) {
                let Entrant { racer, mark, likeness, hopeful, .. } = &mut entrant;
                *hopeful = self.promise.hopeful(racer, *mark) + if seen.is_some() { 0.0 } else { BLINDNESS };
                *likeness = self.promise.likeness(racer, likeness.tick + self.choices.ticks);
                next.push(entrant);
            }
        }
    }

    /// Returns whether it is still on its way.
    fn play(&mut self, entrant: &mut Entrant, mut choice: Choice, from: usize) -> bool {
        let Entrant { racer, hands, mark, link, likeness, .. } = entrant;
        let (mut input, reached) = (Input::default(), racer.reached);
        for tick in 0..self.choices.ticks {
            let before = std::mem::replace(hands, self.choices.hands(&mut choice, tick, *hands, &racer.motion));
            if tick == 0 || *hands != before || hands.presses_any() {
                input = self.circuit.input(racer, &hands.keys());
            }
            self.steps += 1;
            if !self.circuit.step(racer, input) {
                return false;
            }
            if self.circuit.is_finished(racer) {
                self.note_finish(racer, from + tick + 1, *link);
                return false;
            }
            if racer.motion.acted == Move::Teleport {
                *mark = self.guide.nearest(racer);
                likeness.tick = self.guide.marks[*mark].tick;
            }
        }
        *mark = self.guide.keep_up(racer, *mark);
        if racer.reached > reached {
            *mark = self.guide.look(racer, *mark, &mut self.steps).unwrap_or(*mark);
        }
        true
    }

    fn note_finish(&mut self, racer: &Racer, tick: usize, link: Link) {
        let latest = self.finish.map_or(self.guide.lap.ticks(), |(earliest, _)| earliest - 1);
        if tick <= latest && self.circuit.can_land(racer, &mut self.steps) {
            self.finish = Some((tick, link));
        }
    }

    /// Makes the choices of a racer that has finished again.
    fn lap(&self, mut link: Link) -> Lap {
        let mut choices = Vec::new();
        let root = loop {
            match link {
                Link::Root(tick) => break tick as usize,
                Link::After(parent, choice) => {
                    choices.push(choice);
                    link = self.trail[parent as usize];
                }
            }
        };
        let (mut lap, mut hands) = (self.guide.lap.until(root), self.choices.hands_before(root));
        for mut choice in choices.into_iter().rev() {
            for tick in 0..self.choices.ticks {
                hands = self.choices.hands(&mut choice, tick, hands, &lap.last().motion);
                self.circuit.extend(&mut lap, hands.keys());
            }
        }
        lap
    }
}
