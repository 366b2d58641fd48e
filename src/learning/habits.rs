//! What a fighter spends its life doing, and where.

use crate::behaviour::{Bot, DeciderKind, action_names};
use crate::geometry::{DVec3, Layer, rounded};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;

/// A fighter's, over many bouts.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Habits {
    pub agent: usize,
    pub name: String,
    pub decider: DeciderKind,
    /// Those that it ever used, but for `wait` and `set`.
    pub actions: Vec<ActionUse>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ActionUse {
    pub action: &'static str,
    /// Of its time alive, and of that with an enemy in sight. Several actions may go on at once.
    pub share: f64,
    pub fighting: f64,
}

pub struct Diary {
    habits: Habits,
    /// The side of a cell.
    cell: f64,
    /// Ticks alive and ticks fighting: in all, and for each action.
    ticks: [u64; 2],
    doing: Vec<[u64; 2]>,
    /// By cell: ticks, and the sum of where it stood.
    places: BTreeMap<[i32; 3], (f64, DVec3)>,
}

impl Diary {
    pub fn new(agent: usize, bot: &Bot, cell: f64) -> Self {
        let habits = Habits { agent, name: bot.name.to_string(), decider: bot.report().decider, actions: Vec::new() };
        Self { habits, cell, ticks: [0; 2], doing: vec![[0; 2]; action_names().count()], places: BTreeMap::new() }
    }

    pub fn agent(&self) -> usize {
        self.habits.agent
    }

    pub fn note(&mut self, bot: &Bot) {
        let fighter = bot.fighter();
        if !fighter.is_alive() {
            return;
        }
        let count = |ticks: &mut [u64; 2]| *ticks = [ticks[0] + 1, ticks[1] + u64::from(fighter.senses.seen.is_some())];
        count(&mut self.ticks);
        self.doing.iter_mut().enumerate().filter(|(form, _)| bot.is_doing(*form)).for_each(|(_, ticks)| count(ticks));
        let size = DVec3::new(self.cell, fighter.body().height.max(self.cell), self.cell);
        let place = self.places.entry((fighter.feet() / size).round().as_ivec3().into()).or_default();
        *place = (place.0 + 1.0, place.1 + fighter.feet());
    }

    pub fn habits(&self) -> Habits {
        let used = |(action, ticks): (&'static str, &[u64; 2])| {
            let [share, fighting] = [0, 1].map(|of| rounded(ticks[of] as f64 / self.ticks[of].max(1) as f64, 3));
            (ticks[0] > 0).then_some(ActionUse { action, share, fighting })
        };
        Habits { actions: action_names().zip(&self.doing).filter_map(used).collect(), ..self.habits.clone() }
    }

    /// A disc for each cell, whose area is as its share of the time.
    pub fn draw(&self, layer: &mut Layer) {
        /// Of all the discs, in cells; and the least radius that is drawn.
        const AREA: f64 = 40.0;
        const SPECK: f64 = 0.08;
        for &(ticks, sum) in self.places.values() {
            let radius = (AREA * ticks / self.ticks[0] as f64 / std::f64::consts::PI).sqrt();
            if radius >= SPECK {
                layer.point(sum / ticks, radius * self.cell, self.agent());
            }
        }
    }
}
