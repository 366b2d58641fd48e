//! Picks the racers that go on: the most promising, but not many that are alike.

use super::circuit::Racer;
use crate::geometry::{DVec3, Order};
use crate::motion::Body;

/// The share of a beam that is picked by the sure guess.
const SURE_SHARE: f64 = 0.3;
/// The sides of a cell of states: in the body's radii, and as a share of its run speed.
const TWINS: [f64; 2] = [0.6, 0.1];
const KIN: [f64; 2] = [3.75, 0.6];
/// In radii: the sides of a place, and the heights of take-off that count as one.
const PLACE: f64 = 5.0;
const STOREY: f64 = 2.5;
/// In seconds: what a racer is set back by for each better twin, by the sure guess and by the hopeful one; for each
/// better one of its kin, over the root of the beam's width; and for a whole beam of its kind, or through its place.
const SURE_TWIN: f64 = 0.1;
const HOPEFUL_TWIN: f64 = 0.3;
const EACH_OF_KIN: f64 = 2.0;
const ALL_OF_A_KIND: f64 = 1.0;
const ALL_BEEN_HERE: f64 = 0.1;
/// The share of kin that still count one choice later, so that a state is worth less for having been reached sooner.
const LINGERING: f64 = 0.7;

/// Counts by a cell's hash. Cells that collide are counted together, which only costs a little variety.
struct Tally(Vec<u32>);

pub struct Variety {
    body: Body,
    width: usize,
    spread: f64,
    twins: Tally,
    kin: Tally,
    kinds: Tally,
    /// Through the whole pass, so that a beam that is stuck in a dead end spills out of it.
    visits: Tally,
}

/// A racer, and the two guesses at its seconds to go.
pub struct Entry<'a> {
    pub racer: &'a Racer,
    pub hopeful: f64,
    pub sure: f64,
}

impl Tally {
    fn new(cells: usize) -> Self {
        Self(vec![0; cells.next_power_of_two()])
    }

    fn of(&mut self, cell: u64) -> &mut u32 {
        let last = self.0.len() - 1;
        &mut self.0[(cell >> 32) as usize & last]
    }

    /// Gives how many came before.
    fn add(&mut self, cell: u64) -> f64 {
        let count = self.of(cell);
        *count += 1;
        f64::from(*count - 1)
    }

    fn keep(&mut self, share: f64) {
        self.0.iter_mut().for_each(|count| *count = (f64::from(*count) * share) as u32);
    }
}

fn mixed(hash: u64, number: u64) -> u64 {
    (hash.rotate_left(23) ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn cell(hash: u64, at: DVec3, side: f64) -> u64 {
    (at / side).floor().to_array().into_iter().fold(hash, |hash, along| mixed(hash, along as i64 as u64))
}

fn leg(racer: &Racer) -> u64 {
    mixed(1, racer.reached as u64)
}

/// The least costly first, and of equals the earliest.
fn ranked(costs: &mut dyn Iterator<Item = (usize, f64)>) -> impl Iterator<Item = usize> + use<> {
    let mut costs: Vec<_> = costs.collect();
    costs.order_by(|a, b| (a.1 + 0.0).total_cmp(&(b.1 + 0.0)));
    costs.into_iter().map(|(index, _)| index)
}

impl Variety {
    pub fn new(body: Body, width: usize, spread: f64) -> Self {
        let [twins, kin, kinds] = [64, 32, 8].map(|each| Tally::new(each * width));
        Self { body, width, spread, twins, kin, kinds, visits: Tally::new(1 << 16) }
    }

    /// The places in the list of those that go on.
    pub fn pick(&mut self, entries: &[Entry]) -> Vec<usize> {
        let mut picked = self.surest(entries);
        let mut is_picked = vec![false; entries.len()];
        picked.iter().for_each(|&index| is_picked[index] = true);
        let room = self.width - picked.len();
        picked.extend(self.by_hope(entries).filter(|&index| !is_picked[index]).take(room));
        for &index in &picked {
            self.visits.add(self.place(entries[index].racer));
        }
        picked
    }

    fn surest(&mut self, entries: &[Entry]) -> Vec<usize> {
        self.twins.keep(0.0);
        let count = (self.width as f64 * SURE_SHARE) as usize;
        let mut crowded = ranked(&mut entries.iter().map(|entry| entry.sure).enumerate()).map(|index| {
            let Entry { racer, sure, .. } = entries[index];
            (index, sure + SURE_TWIN * self.spread * self.twins.add(self.state(leg(racer), racer, TWINS)))
        });
        ranked(&mut crowded).take(count).collect()
    }

    fn by_hope(&mut self, entries: &[Entry]) -> impl Iterator<Item = usize> + use<> {
        [&mut self.twins, &mut self.kinds].into_iter().for_each(|tally| tally.keep(0.0));
        self.kin.keep(LINGERING * self.spread.min(1.0));
        let width = self.width as f64;
        ranked(&mut ranked(&mut entries.iter().map(|entry| entry.hopeful).enumerate()).map(|index| {
            let Entry { racer, hopeful, .. } = entries[index];
            let kind = self.kind(racer);
            let crowding = HOPEFUL_TWIN * self.twins.add(self.state(kind, racer, TWINS))
                + EACH_OF_KIN * self.kin.add(self.state(kind, racer, KIN)) / width.sqrt()
                + ALL_OF_A_KIND * self.kinds.add(kind) / width
                + ALL_BEEN_HERE * f64::from(*self.visits.of(self.place(racer))) / width;
            (index, hopeful + self.spread * crowding)
        }))
    }

    /// All that bears on what it can do next, but for where it is and how fast it goes.
    fn kind(&self, racer @ Racer { motion, streak, .. }: &Racer) -> u64 {
        let footing = motion.rope.map_or(u64::from(motion.is_aloft()), |rope| 2 + u64::from(rope.anchor));
        let storey = (motion.fell_from / (STOREY * self.body.radius)).round() as i64 as u64;
        let traits = [footing, storey, *streak as u64, (motion.cooldown > 0).into(), motion.ground.is_some().into()];
        traits.into_iter().fold(leg(racer), mixed)
    }

    fn state(&self, hash: u64, Racer { motion, .. }: &Racer, sides: [f64; 2]) -> u64 {
        let [place, velocity] = sides.map(|side| side * self.spread);
        cell(cell(hash, motion.feet, place * self.body.radius), motion.velocity, velocity * self.body.run_speed)
    }

    fn place(&self, racer: &Racer) -> u64 {
        cell(leg(racer), racer.motion.feet, PLACE * self.body.radius)
    }
}
