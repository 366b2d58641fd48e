//! The ways to touch a sphere in a medium, or from one.

use super::{Dive, Entry, Media, leave, seconds};
use crate::geometry::{Bounds, DVec3, Order, Vec3Swizzles};
use crate::links::{Crossing, Prover, Touch, leaping_reach};
use crate::motion::{Script, Sphere, Trial};
use crate::navmesh::Spot;
use std::collections::BTreeMap;

/// So many nodes of each body of water or ladder are tried from, and so many ways in are added for one start.
const TRIES: usize = 6;
const NEAREST_ENTRIES: usize = 3;

/// A node, and the inputs that touch the sphere from there and end safely.
pub struct Approach(u32, Script);

impl Media {
    pub fn approaches(&self, prover: Prover, sphere: Sphere) -> Vec<Approach> {
        let (terrain, body) = (prover.terrain, &prover.terrain.body);
        let aim = sphere.centre - DVec3::Y * if sphere.is_stood_in { body.radius / 8.0 } else { body.height / 2.0 };
        let [across, _, up] = leaping_reach(terrain).map(|reach| reach + sphere.radius + body.radius);
        let mut near = self.lattice.near(aim, DVec3::splat(sphere.radius + body.height));
        let mut counts = BTreeMap::<_, usize>::new();
        near.retain(|&node| {
            *counts.entry(self.lattice.node(node).group).and_modify(|count| *count += 1).or_default() < TRIES / 2
        });
        // Out of it, what counts is the surface, and room for a leap.
        if !sphere.is_stood_in {
            let reach = Bounds::of([aim]).grown(DVec3::new(across, up + body.height, across));
            let mut rim: Vec<_> =
                self.rim_tree.overlapping(&reach).into_iter().map(|index| self.rim[index as usize]).collect();
            let effort = |node: u32| {
                (aim - self.lattice.node(node).feet).xz().length()
                    + 2.0 * (aim.y - self.lattice.node(node).feet.y).abs()
            };
            rim.order_by(|&a, &b| effort(a).total_cmp(&effort(b)));
            near.extend(rim);
        }
        let (mut tries, mut found) = (BTreeMap::<_, usize>::new(), BTreeMap::new());
        for node in near {
            let group = self.lattice.node(node).group;
            let tried = tries.entry(group).and_modify(|count| *count += 1).or_default();
            if *tried >= TRIES || found.contains_key(&group) {
                continue;
            }
            let mut start = self.trial_at(prover, node);
            start.mark = Some(sphere);
            let mut straight = start.clone();
            straight.glide_to(aim);
            straight.fly(Default::default(), |trial| trial.touched.is_none());
            // From the very edge of a floor that the water ends on, it goes back in.
            if straight.is_footed()
                && terrain.sure_footing(straight.motion.feet).is_none()
                && let Some(tick) = straight.touched.take()
            {
                straight.mark = None;
                straight.walk_to(self.lattice.node(node).feet.xz());
                straight.touched = Some(tick);
            }
            let is_safe = |trial: &Trial| {
                trial.motion.is_held
                    || trial.is_settled()
                        && trial.excess_drop().is_none()
                        && terrain.sure_footing(trial.motion.feet).is_some()
            };
            // A leap need get no higher than to touch it with its head.
            let lowest =
                aim.with_y(start.motion.feet.y.clamp(sphere.centre.y - body.height - 0.8 * sphere.radius, aim.y));
            let leaps =
                (!sphere.is_stood_in).then_some(start).into_iter().flat_map(|start| leave(prover, start, lowest));
            let mut tried = std::iter::once(straight).chain(leaps);
            found.extend(
                tried
                    .find(|trial| trial.touched.is_some() && is_safe(trial))
                    .map(|trial| (group, Approach(node, trial.script.clone()))),
            );
        }
        found.into_values().collect()
    }

    /// By the quickest of the approaches.
    pub fn touching<'a>(
        &self,
        prover: Prover<'a>,
        dive: &Dive,
        approaches: &[Approach],
        sphere: Sphere,
    ) -> Option<(Trial<'a>, Vec<u32>)> {
        let times = self.times_to(dive, if let [only] = approaches { only.0 } else { u32::MAX });
        let time = |approach: &&Approach| times.to(approach.0) + seconds(&approach.1);
        let Approach(node, script) = approaches.iter().min_by(|a, b| time(a).total_cmp(&time(b)))?;
        let mut trial = dive.trial.resume(prover.terrain.mover());
        trial.mark = Some(sphere);
        times.travel_from(trial, *node, script).filter(|(trial, _)| trial.touched.is_some())
    }

    pub fn touch_from(
        &self,
        prover: Prover,
        Entry { spot, dive }: &Entry,
        approaches: &[Approach],
        sphere: Sphere,
    ) -> Option<Touch> {
        let (trial, single_file) = self.touching(prover, dive, approaches, sphere)?;
        let exit = if trial.motion.is_held {
            self.way_out(&trial)
        } else {
            Some(prover.terrain.sure_footing(trial.motion.feet).filter(|_| trial.is_settled())?)
        };
        let crossing =
            Crossing { single_file, ..Crossing::of(self.kind_of(dive), *spot, exit.unwrap_or(*spot), &trial) };
        Some(Touch { is_endless: exit.is_none(), ..Touch::new(trial.touched?, crossing) })
    }

    /// The ways in that are worth trying, for a body that sets out from a spot.
    pub fn entries_for(&self, prover: Prover, sphere: Sphere, start: Spot) -> Vec<&Entry> {
        let terrain = prover.terrain;
        let outlook = |entry: &Entry| {
            let through =
                entry.dive.trial.motion.feet.distance(sphere.centre) / self.lattice.node(entry.dive.node).speed;
            start.at.distance(entry.spot.at) / terrain.body.run_speed + seconds(&entry.dive.trial.script) + through
        };
        let mut entries: Vec<_> =
            self.entries.iter().filter(|entry| terrain.island(entry.spot) == terrain.island(start)).collect();
        entries.order_by(|a, b| outlook(a).total_cmp(&outlook(b)));
        entries.into_iter().take(NEAREST_ENTRIES).chain(self.linked_entries(prover)).collect()
    }
}
