//! A wave's ways into water and onto ladders, and out again.

use super::Flood;
use crate::geometry::{Bounds, DVec3, Vec3Swizzles};
use crate::job::Meter;
use crate::links::media::{Dive, Media, leave, ways_in};
use crate::links::tight::hop::Place;
use crate::links::tight::leap::{self, Flown};
use crate::links::tight::source::{Source, is_in_view, leaping_reach};
use crate::motion::Trial;
use std::collections::BTreeMap;

/// In one wave, so many ways into one body of water are tried, and so many out to one mark.
const ENTRIES: usize = 8;
const EXITS: usize = 3;
/// So many ways in are looked along, to find those.
const LOOKS: usize = 256;

/// In order of effort, the earlier first.
fn keep_easiest<T>(kept: &mut Vec<(f64, T)>, most: usize, effort: f64, option: T) {
    let place = kept.partition_point(|(other, _)| *other <= effort);
    if place < most {
        kept.truncate(most - 1);
        kept.insert(place, (effort, option));
    }
}

/// A way in that has been made.
pub struct Dip {
    pub from: Place,
    pub dive: Dive,
}

impl<'a> Flood<'a> {
    pub(super) async fn dip_from(&mut self, sources: &[Source], meter: &Meter) {
        let (terrain, Some(media)) = (self.prover.terrain, self.prover.media()) else { return };
        for entry in &media.entries {
            if self.found.islands[terrain.island(entry.spot) as usize] {
                self.dip(media, Place::Floor(entry.spot), entry.dive.clone(), meter).await;
            }
        }
        let ([across, _, up], mut options) = (leaping_reach(terrain), BTreeMap::<_, Vec<_>>::new());
        for &source in sources {
            let Bounds { min, max } = source.bounds(terrain, &self.found.perches);
            let reach = Bounds {
                min: (min - across).with_y(terrain.level.lowest()),
                max: max + DVec3::new(across, up, across),
            };
            let (middle, mut easiest) = (min.midpoint(max), BTreeMap::<_, Vec<_>>::new());
            let effort = |way: DVec3| way.xz().length() + 2.0 * way.y.max(-way.y / 8.0);
            for node in media.rim_within(&reach).filter(|node| !self.dipped.contains(&node.group)) {
                keep_easiest(easiest.entry(node.group).or_default(), ENTRIES, effort(node.feet - middle), node.feet);
            }
            for (group, (_, feet)) in
                easiest.into_iter().flat_map(|(group, own)| own.into_iter().map(move |one| (group, one)))
            {
                let from = source.nearest(terrain, &self.found.perches, feet.xz());
                keep_easiest(options.entry(group).or_default(), LOOKS, effort(feet - from.at()), (from, feet));
            }
            if let Source::Perch(hop) = source
                && let Some(dive) =
                    media.dive_of(Trial::new(terrain.mover(), self.found.perches[hop as usize].end), None)
            {
                self.dip(media, source.nearest(terrain, &self.found.perches, min.xz()), dive, meter).await;
            }
        }
        for (group, options) in options {
            for (_, (from, aim)) in
                options.into_iter().filter(|(_, (from, aim))| is_in_view(terrain, from.at(), *aim)).take(ENTRIES)
            {
                let Some(ready) = from.ready(self.prover).filter(|_| !self.dipped.contains(&group)) else { continue };
                let (mut at_brink, heading) = (ready.clone(), (aim - ready.start).xz().normalize_or_zero());
                at_brink.walk_to(
                    ready.start.xz()
                        + heading * ready.mover.room_along(ready.start, heading, 2.0 * terrain.body.radius),
                );
                let tries = [ready, at_brink].into_iter().filter(Trial::is_settled);
                let dive = tries
                    .flat_map(|trial| ways_in(self.prover, trial, aim))
                    .find_map(|flown| media.catch(&flown, group));
                if let Some(dive) = dive {
                    self.dip(media, from, dive, meter).await;
                }
                self.pause(meter).await;
            }
        }
    }

    /// Takes every way out that leads to something new.
    async fn dip(&mut self, media: &'a Media, from: Place, dive: Dive, meter: &Meter) {
        if self.dipped.contains(&media.group_of(&dive)) {
            return;
        }
        let (prover, terrain, times) = (self.prover, self.prover.terrain, media.times_from(&dive));
        let (kind, [across, down, up]) = (media.kind_of(&dive), leaping_reach(terrain));
        for exit in media.exits.iter().filter(|exit| times.to(exit.node).is_finite()) {
            let is_new = !self.found.islands[terrain.island(exit.spot) as usize];
            if is_new && !self.arrivals.contains(&terrain.island(exit.spot)) {
                times
                    .travel(prover, exit.node, &exit.script)
                    .and_then(|(trial, _)| self.land(Flown { from, kind, trial }, None));
            }
        }
        let (mut options, dipped) = (BTreeMap::<_, Vec<_>>::new(), self.dipped.clone());
        for (index, node) in
            media.rim().filter(|(index, node)| times.to(*index).is_finite() && !dipped.contains(&node.group))
        {
            self.dipped.insert(node.group);
            let reach = Bounds {
                min: node.feet - DVec3::new(across, down, across),
                max: node.feet + DVec3::new(across, up, across),
            };
            for mark in self.marks.within(&reach).filter(|&mark| self.is_open(mark)) {
                let way = self.marks.all[mark as usize].nearest_to(node.feet.xz()) - node.feet;
                if leap::range(terrain.at_its_utmost(), way.y).is_some_and(|range| way.xz().length() <= range) {
                    keep_easiest(
                        options.entry(mark).or_default(),
                        4 * EXITS,
                        node.effort_to(terrain, way),
                        (index, node.feet),
                    );
                }
            }
        }
        self.dipped.insert(media.group_of(&dive));
        for (mark, options) in options {
            let own = &self.marks.all[mark as usize];
            let seen =
                options.into_iter().filter(|(_, (_, feet))| is_in_view(terrain, *feet, own.nearest_to(feet.xz())));
            for (_, (node, feet)) in seen.take(EXITS) {
                let Some(aim) = own.aim_from(terrain, feet.xz()).filter(|_| self.is_open(mark)) else { break };
                let is_near = |out: &Trial| {
                    out.motion.grounded
                        && out.excess_drop().is_none()
                        && out.motion.feet.distance(aim) < 3.0 * terrain.body.radius
                };
                for out in
                    leave(prover, Trial::new(terrain.mover(), terrain.mover().resting(feet)), aim).filter(is_near)
                {
                    let flown = times.travel(prover, node, &out.script).map(|(trial, _)| Flown { from, kind, trial });
                    if flown.and_then(|flown| self.land(flown, Some(mark))).is_some() {
                        self.take_shore(mark);
                        break;
                    }
                }
                self.pause(meter).await;
            }
            // Whatever can be walked to from there need not be swum to.
            self.walk_from(&[], meter).await;
        }
        self.found.dips.push(Dip { from, dive: dive.clone() });
        self.walk_from(&[], meter).await;
    }
}
