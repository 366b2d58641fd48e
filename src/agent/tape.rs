//! A person's inputs by tick, and the text in which they travel. `docs/race.md` gives the format.

use super::keys::{AIMS, Control, HEADINGS, Keys, PLACES, STRENGTHS};
use crate::input::{grouped, limits};
use crate::motion::TICKS_PER_SECOND;
use std::fmt::{self, Display};

const MOST_TICKS: i64 = limits::DURATION as i64 * TICKS_PER_SECOND as i64;
const FARTHEST: i64 = (limits::COORDINATE * PLACES) as i64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tape {
    /// Each with the tick before which it holds.
    runs: Vec<(Keys, u32)>,
}

impl Tape {
    pub fn ticks(&self) -> u32 {
        self.runs.last().map_or(0, |run| run.1)
    }

    pub fn at(&self, tick: u32) -> Option<Keys> {
        self.runs.get(self.runs.partition_point(|run| run.1 <= tick)).map(|run| run.0)
    }

    /// Adds one tick.
    pub fn push(&mut self, control: Control) {
        self.hold(Keys::new(control, self.runs.last().map(|run| run.0.held).unwrap_or_default()), 1);
    }

    fn hold(&mut self, keys: Keys, ticks: u32) {
        match self.runs.last_mut() {
            Some((last, end)) if *last == keys => *end += ticks,
            _ => self.runs.push((keys, self.ticks() + ticks)),
        }
    }

    pub fn truncate(&mut self, ticks: u32) {
        let kept = self.runs.partition_point(|run| run.1 < ticks) + usize::from(ticks > 0);
        self.runs.truncate(kept);
        self.runs.last_mut().into_iter().for_each(|last| last.1 = last.1.min(ticks));
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let (mut tape, mut keys) = (Self::default(), Keys::default());
        let mut rest = text.trim_start();
        while let Some(letter) = rest.chars().next() {
            let after = &rest[letter.len_utf8()..];
            let (number, next) = after.split_at(after.find(|c| !matches!(c, '0'..='9' | '-')).unwrap_or(after.len()));
            let held = &mut keys.held;
            let turned =
                |from: u16, turn: i64, in_turn: i64| (i64::from(from) + turn % in_turn).rem_euclid(in_turn) as u16;
            match (letter, number.parse::<i64>()) {
                ('t', Ok(turn)) => held.heading = turned(held.heading.into(), turn, HEADINGS) as u8,
                ('h', Ok(turn)) => held.yaw = turned(held.yaw, turn, AIMS),
                ('p', Ok(turn)) => held.pitch = turned(held.pitch, turn, AIMS),
                ('s', Ok(strength @ 0..=STRENGTHS)) => held.strength = strength as u8,
                ('x'..='z', Ok(shift)) => {
                    let place = &mut held.place[letter as usize - 'x' as usize];
                    *place = shift.saturating_add((*place).into()).clamp(-FARTHEST, FARTHEST) as i32;
                }
                ('w', Ok(ticks @ 1..)) if ticks > MOST_TICKS - i64::from(tape.ticks()) => {
                    return Err(format!("is longer than the limit of {} s.", grouped(limits::DURATION)));
                }
                ('w', Ok(ticks @ 1..)) => {
                    tape.hold(keys, ticks as u32);
                    keys = keys.released();
                }
                _ => match keys.buttons().into_iter().find(|button| button.1 == letter && number.is_empty()) {
                    Some((is_down, _)) => *is_down = true,
                    None => {
                        let place = text.len() - rest.len() + 1;
                        return Err(format!("cannot be read at character {place}, \"{letter}{number:.12}\"."));
                    }
                },
            }
            rest = next.trim_start();
        }
        Ok(tape)
    }
}

impl Display for Tape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (mut before, mut start) = (Keys::default(), 0);
        for &(mut keys, end) in &self.runs {
            let (held, was) = (keys.held, before.held);
            let turn = |to: u16, from: u16, in_turn: i64| {
                (i64::from(to) - i64::from(from) + in_turn / 2).rem_euclid(in_turn) - in_turn / 2
            };
            let turns = [
                ('t', turn(held.heading.into(), was.heading.into(), HEADINGS)),
                ('h', turn(held.yaw, was.yaw, AIMS)),
                ('p', turn(held.pitch, was.pitch, AIMS)),
            ];
            let shifts =
                ('x'..='z').zip(0..).map(|(letter, axis)| (letter, i64::from(held.place[axis] - was.place[axis])));
            for (letter, change) in turns.into_iter().chain(shifts).filter(|&(_, change)| change != 0) {
                write!(out, "{letter}{change}")?;
            }
            if held.strength != was.strength {
                write!(out, "s{}", held.strength)?;
            }
            keys.buttons().iter().filter(|button| *button.0).try_for_each(|(_, letter)| write!(out, "{letter}"))?;
            write!(out, "w{}", end - start)?;
            (before, start) = (keys, end);
        }
        Ok(())
    }
}
