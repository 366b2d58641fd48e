//! Words and draws what has been found.

use super::candidates::Candidate;
use super::patches::{Patch, Piece};
use super::report::{ReviewFinding, ReviewFindingKind as Kind};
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

impl Findings<'_> {
    fn add(&mut self, kind: Kind, message: String, at: DVec3, [from, to]: [DVec3; 2]) -> &mut ReviewFinding {
        let Terrain { level, body, .. } = self.terrain;
        let slice = at.y.max(from.y).max(to.y) + 0.9 * body.height;
        let over = level.hits(at.with_y(slice), at.with_y(slice.max(level.bounds().max.y) + body.height));
        let slice = over.iter().any(|hit| !level.is_on_sky(hit.point, 0.01)).then(|| rounded(slice, 2));
        let ([at, from, to], (link, made, area, saves)) = ([at, from, to].map(reported), Default::default());
        self.list.push(ReviewFinding { kind, message, at, from, to, link, made, area, saves, slice });
        self.list.last_mut().expect("one has just been added")
    }

    /// The islands that `matter`, since Recast covers every roof as well.
    pub fn draw_sheet(&mut self, sheet: &Sheet, matters: &[bool]) {
        let is_shown = |triangle: usize| matters[sheet.islands[triangle] as usize];
        for (_, face) in sheet.triangles.iter().enumerate().filter(|(triangle, _)| is_shown(*triangle)) {
            let [a, b, c] = face.corners;
            self.drawing.layer("review.floor").triangle([a, c, b]);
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
        let message = format!("{} {}.", if *is_back { "The way back" } else { "The link" }, miss.words);
        self.add(Kind::BrokenLink, message, hit.unwrap_or(from.midpoint(*to)), [*from, *to]).link = Some(*link);
    }

    pub fn add_wanted(&mut self, link: &Candidate, gain: Gain) {
        let (ends, made) = (link.ends.map(|end| end.at), link.made());
        let path = link.crossing.map_or(ends.to_vec(), |crossing| crossing.arc(self.terrain, ARC_PIECES));
        let layer = self.drawing.layer("review.wanted");
        layer.path(&path);
        layer.point(ends[1], 0.0, 0);
        let (words, area, saves) = match gain {
            Gain::Opens(area) => (format!("opens {area:.1} m² that its bots cannot get to"), Some(area), None),
            Gain::LeadsBack(area) => {
                (format!("leads back from {area:.1} m² where its bots are stuck"), Some(area), None)
            }
            Gain::Saves(time) => (format!("saves its bots {time:.1} s"), None, Some(time)),
        };
        let (noun, [from, to]) = (made.facts().noun, ends.map(describe));
        let at = if made.facts().outruns { ends[0] } else { path[(path.len() - 1) / 2].midpoint(path[path.len() / 2]) };
        let finding = self.add(Kind::MissingLink, format!("The {noun} from {from} to {to} {words}."), at, ends);
        let [area, saves] = [area, saves].map(|figure| figure.map(|figure| rounded(figure, 2)));
        (finding.made, finding.area, finding.saves) = (Some(made), area, saves);
    }

    /// `words` say what is wrong with it.
    pub fn add_place(&mut self, kind: Kind, place: &Patch, pieces: &[&Piece], words: &str) {
        let layer = self.drawing.layer(if kind == Kind::MissingFloor { "review.missing" } else { "review.false" });
        for &member in &place.members {
            layer.polygon(&pieces[member].corners.iter().rev().copied().collect::<Vec<_>>());
        }
        let (at, Bounds { min, max }) = (pieces[place.middle].at, place.bounds);
        let message = format!("{:.1} m² of floor at {} {words}.", place.area, describe(at));
        self.add(kind, message, at, [min, max]).area = Some(rounded(place.area, 2));
    }
}
