//! Words and draws what has been found.

use super::candidates::Candidate;
use super::patches::{Patch, Piece};
use super::report::{MissingLink, ReviewFinding, ReviewFindingKind as Kind};
use super::sheet::Sheet;
use super::trials::{Outcome, Way};
use super::wanted::Gain;
use crate::geometry::{Bounds, DVec3, Drawing, describe, reported, rounded};
use crate::links::Fault;
use crate::navmesh::Terrain;

const ARC_PIECES: usize = 20;

pub struct Findings<'a> {
    pub terrain: &'a Terrain,
    pub list: Vec<ReviewFinding>,
    pub drawing: Drawing,
}

/// A fault's words, but for a position at their end.
fn without_place(words: &str) -> &str {
    let before = words.rsplit_once(" (").filter(|_| words.ends_with(')')).and_then(|(start, _)| start.rsplit_once(' '));
    before.map_or(words, |(start, preposition)| if preposition == "to" { "does not get there" } else { start })
}

impl Findings<'_> {
    fn add(
        &mut self,
        kind: Kind,
        [title, message]: [String; 2],
        at: DVec3,
        [from, to]: [DVec3; 2],
    ) -> &mut ReviewFinding {
        let Terrain { level, body, .. } = self.terrain;
        let slice = at.y.max(from.y).max(to.y) + 0.9 * body.height;
        let over = level.hits(at.with_y(slice), at.with_y(slice.max(level.bounds().max.y) + body.height));
        let slice = over.iter().any(|hit| !level.is_on_sky(hit.point, 0.01)).then(|| rounded(slice, 2));
        let ([at, from, to], (link, add, area, saves)) = ([at, from, to].map(reported), Default::default());
        self.list.push(ReviewFinding { kind, title, message, at, from, to, link, add, area, saves, slice });
        self.list.last_mut().expect("one has just been added")
    }

    /// The islands that `matter`, since Recast covers every roof as well.
    pub fn draw_sheet(&mut self, sheet: &Sheet, matters: &[bool], reached: &[bool]) {
        let is_shown = |triangle: usize| matters[sheet.islands[triangle] as usize];
        for (triangle, face) in sheet.triangles.iter().enumerate().filter(|(triangle, _)| is_shown(*triangle)) {
            let [a, b, c] = face.corners;
            let tag = if reached[sheet.islands[triangle] as usize] { "review.floor" } else { "review.cut-off" };
            self.drawing.layer(tag).triangle([a, c, b]);
        }
        for (_, [from, to]) in sheet.walls.iter().filter(|(triangle, _)| is_shown(*triangle as usize)) {
            self.drawing.layer("review.wall").line(*from, *to);
        }
    }

    pub fn add_way(&mut self, Way { link, is_back, ends: [from, to], outcome, .. }: &Way) {
        let Outcome::Missed(miss) = outcome else { return self.drawing.layer("review.link").line(*from, *to) };
        let broken = self.drawing.layer("review.broken");
        broken.line(*from, *to);
        broken.point(*to, 0.0, *link);
        let flown = miss.attempt.as_ref().filter(|attempt| attempt.script.ticks() > 0);
        flown.iter().for_each(|attempt| self.drawing.layer("review.try").path(&attempt.arc(self.terrain)));
        let hit = flown.filter(|own| own.fault == Fault::Blocked).and_then(|own| own.point_of_impact(self.terrain));
        hit.iter().for_each(|&at| self.drawing.layer("review.impact").point(at, 0.0, *link));
        let fault = without_place(&miss.words);
        let fault = fault.strip_prefix("is ").unwrap_or(fault);
        // A fault that both ways have is told once.
        if self.list.last().is_some_and(|last| last.link == Some(*link) && last.title == fault) {
            return;
        }
        let words = match is_back {
            true => [format!("way back: {fault}"), format!("The way back {}.", miss.words)],
            false => [fault.into(), format!("The link {}.", miss.words)],
        };
        self.add(Kind::BrokenLink, words, hit.unwrap_or(from.midpoint(*to)), [*from, *to]).link = Some(*link);
    }

    pub fn add_wanted(&mut self, chain: &[Candidate], gain: Gain) {
        let (mut add, mut at) = (Vec::new(), None);
        for link in chain {
            let ([from, to], kind) = (link.ends.map(|end| end.at), link.made());
            let path = link.crossing.map_or(vec![from, from.midpoint(to), to], |own| own.arc(self.terrain, ARC_PIECES));
            let layer = self.drawing.layer("review.wanted");
            layer.path(&path);
            layer.point(to, 0.0, 0);
            at = at.or(Some(if kind.facts().outruns { from } else { path[path.len() / 2] }));
            add.push(MissingLink { kind, from: reported(from), to: reported(to) });
        }
        let ends = [chain[0].ends[0].at, chain[chain.len() - 1].ends[1].at];
        let subject = match chain {
            [only] => only.crossing.map_or("walk", |own| own.kind.facts().noun).into(),
            _ => format!("way of {} links", chain.len()),
        };
        let (does, why, area, saves) = match gain {
            Gain::Opens(area) => (format!("opens {area:.1} m²"), " that its bots cannot get to", Some(area), None),
            Gain::LeadsBack(area) => {
                (format!("leads back from {area:.1} m²"), " where its bots are stuck", Some(area), None)
            }
            Gain::Saves(time) => (format!("saves {time:.1} s"), " between its ends", None, Some(time)),
        };
        let [from, to] = ends.map(describe);
        let words = [format!("{subject} {does}"), format!("The {subject} from {from} to {to} {does}{why}.")];
        let finding = self.add(Kind::MissingLink, words, at.unwrap_or(ends[0]), ends);
        let [area, saves] = [area, saves].map(|figure| figure.map(|figure| rounded(figure, 2)));
        (finding.add, finding.area, finding.saves) = (add, area, saves);
    }

    /// `words` say what is wrong with it.
    pub fn add_place(&mut self, kind: Kind, place: &Patch, pieces: &[&Piece], words: &str) {
        let layer = self.drawing.layer(if kind == Kind::MissingFloor { "review.missing" } else { "review.false" });
        for &member in &place.members {
            layer.polygon(&pieces[member].corners.iter().rev().copied().collect::<Vec<_>>());
        }
        let (at, Bounds { min, max }) = (pieces[place.middle].at, place.bounds);
        let message = format!("{:.1} m² of floor at {} {words}.", place.area, describe(at));
        let title = format!("{:.1} m² {}", place.area, if kind == Kind::MissingFloor { "in reach" } else { words });
        self.add(kind, [title, message], at, [min, max]).area = Some(rounded(place.area, 2));
    }
}
