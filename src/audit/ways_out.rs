//! Whether a player gets out of a place: to a spawn or an exit, or by dying.

use super::rim::{Footings, SLICE, edge_spots};
use super::territory::Territory;
use super::{AuditSettings, Thoroughness};
use crate::explorer::{Explorer, Interest};
use crate::geometry::{DVec2, DVec3, Vec3Swizzles, plan};
use crate::job::Meter;
use crate::links::{have_any_in_common, include};
use crate::motion::{Among, Input, Motion, Mover, Sphere, Trial, Works};
use crate::navmesh::{Edge, Terrain};
use crate::planners::{Errand, Target};
use crate::route::Navigator;
use crate::timetable::Flood;

/// Ticks of the mover before a place counts as having no way out: for each start, at the least, and among props.
const TICKS_PER_START: f64 = 400.0;
const LEAST_TICKS: f64 = 6_000.0;
const TICKS_AMONG_PROPS: f64 = 60_000.0;

/// A share of the run speed.
const CREEP: f64 = 0.25;

pub struct WaysOut<'a> {
    territory: &'a Territory,
    seed: u32,
    effort: f64,
    /// The exits, and the spawns that are off the navmesh.
    havens: Vec<Sphere>,
    /// By island: whether he is known to get out of it, or known not to without props.
    pub is_safe: Vec<bool>,
    pub is_stuck: Vec<bool>,
    footings: Footings,
    pub searched: Thoroughness,
}

/// What an explorer came to.
pub enum Outcome {
    Out,
    /// With the places off the navmesh that it stood in, and whether it came to any island.
    Kept(Vec<Motion>, bool),
}

impl<'a> WaysOut<'a> {
    pub fn new(territory: &'a Territory, settings: &AuditSettings, seed: u32) -> Self {
        let (terrain, mut homes) = (territory.terrain(), Vec::new());
        let mut havens: Vec<_> =
            settings.targets.iter().filter(|target| target.exit).map(|exit| exit.sphere()).collect();
        for start in &territory.starts {
            let feet = start.motion.feet;
            let is_exposed = terrain.mover().is_exposed(&start.motion);
            match terrain.sure_footing(feet).or_else(|| terrain.mesh.nearest(feet).filter(|_| is_exposed)) {
                Some(spot) => homes.push(terrain.island(spot)),
                None => havens.push(Sphere {
                    centre: feet + terrain.body.waist(),
                    radius: terrain.body.radius,
                    is_stood_in: false,
                }),
            }
        }
        for &haven in &havens {
            homes.extend(territory.islands_touching(haven));
            homes.extend(territory.tight_touches(haven).map(|touch| terrain.island(touch.entry)));
        }
        let is_safe = territory.all.links.islands.leading_to(homes);
        let (is_stuck, effort) = (vec![false; is_safe.len()], settings.effort.max(0.25));
        Self {
            territory,
            seed,
            effort,
            havens,
            is_safe,
            is_stuck,
            footings: Footings::default(),
            searched: Thoroughness::default(),
        }
    }

    /// Settles whether an island is safe or stuck, with no help from props.
    pub async fn judge(&mut self, island: u32, meter: &Meter) {
        let Navigator { terrain, links, .. } = &*self.territory.all;
        let mut onward = links.islands.reached_from(island);
        let mut is_out = self.explore_islands(&onward, &[], meter).await;
        if !is_out {
            let usual = &self.territory.usual.links;
            let islands: Vec<_> = (0..onward.len() as u32).filter(|&own| onward[own as usize]).collect();
            let scramble = usual.scramble_beyond(terrain, &islands, [&self.is_stuck, &self.is_safe], meter).await;
            let more: Vec<_> = scramble.islands.iter().zip(&onward).map(|(found, known)| *found && !known).collect();
            let perches: Vec<_> = scramble.asides().map(|(_, motion)| motion).collect();
            is_out = have_any_in_common(&scramble.islands, &self.is_safe)
                || self.havens.iter().any(|&haven| !scramble.touches(terrain, usual, haven, true).is_empty())
                || self.explore_islands(&more, &perches, meter).await;
            include(&mut onward, &scramble.islands);
        }
        if is_out {
            include(&mut self.is_safe, &links.islands.leading_to([island]));
        } else {
            include(&mut self.is_stuck, &onward);
        }
    }

    async fn explore_islands(&mut self, islands: &[bool], perches: &[Motion], meter: &Meter) -> bool {
        let (terrain, is_stuck) = (self.territory.terrain(), &self.is_stuck);
        let is_own = |island: u32| islands[island as usize] && !is_stuck[island as usize];
        if steps_to_death(terrain, &is_own) {
            return true;
        }
        // A hazard over the middle of a floor makes no edge.
        let under = terrain.level.hazards.hulls.iter().chain(&terrain.level.harms.hulls).filter_map(|hull| {
            let (middle, size) = (hull.bounds.min.midpoint(hull.bounds.max), hull.bounds.size());
            let reach = size.max_element() + terrain.body.height + terrain.at_its_utmost().apex();
            let spot =
                terrain.mesh.spots_near(middle, reach, reach).into_iter().find(|&spot| is_own(terrain.island(spot)))?;
            Some((spot, (middle - spot.at).xz().normalize_or_zero() * 0.2))
        });
        let on_floor = edge_spots(terrain, &is_own)
            .chain(under)
            .filter_map(|(spot, way)| Some((terrain.stand_on(spot)?, Some(way))));
        let starts: Vec<_> = on_floor.chain(perches.iter().map(|&perch| (perch, None))).collect();
        let ticks = (TICKS_PER_START * starts.len() as f64).max(LEAST_TICKS);
        !starts.is_empty() && matches!(self.explore(terrain.mover(), &starts, ticks, meter).await, Outcome::Out)
    }

    /// From a place off the navmesh.
    pub async fn explore_from(&mut self, motion: Motion, meter: &Meter) -> Outcome {
        let Navigator { terrain, links, .. } = &*self.territory.usual;
        let (media, trial) = (links.prover(terrain).media(), Trial::new(terrain.mover(), motion));
        if media.is_some_and(|media| media.shores_of(&trial).any(|spot| self.is_safe[terrain.island(spot) as usize])) {
            return Outcome::Out;
        }
        match self.explore(terrain.mover(), &[(motion, None)], LEAST_TICKS, meter).await {
            Outcome::Kept(stands, false) => match &links.first_islands(terrain, motion.feet)[..] {
                islands if islands.iter().any(|&island| self.is_safe[island as usize]) => Outcome::Out,
                islands => Outcome::Kept(stands, !islands.is_empty()),
            },
            outcome => outcome,
        }
    }

    async fn explore(
        &mut self,
        mover: Mover<'_>,
        starts: &[(Motion, Option<DVec2>)],
        ticks: f64,
        meter: &Meter,
    ) -> Outcome {
        let (terrain, mut explorer) = (self.territory.terrain(), Explorer::with_no_start(mover, self.seed));
        starts.iter().for_each(|&(motion, heading)| _ = explorer.start_at(motion, heading));
        let (havens, is_safe, footings, mut has_landed) = (&self.havens, &self.is_safe, &mut self.footings, false);
        let mut lookout = |_, trial: &Trial| {
            let island = footings.island(terrain, &trial.motion);
            has_landed |= island.is_some();
            let is_home = || havens.iter().any(|haven| haven.is_touched(trial.now(), &trial.motion));
            match island {
                _ if has_really_perished(terrain, trial) || is_home() => Interest::Stop,
                Some(island) if is_safe[island as usize] => Interest::Stop,
                Some(_) if trial.works.is_none() && trial.landing.is_some() => Interest::EndOuting,
                Some(_) if trial.works.is_none() => Interest::Pass,
                _ => Interest::Keep,
            }
        };
        let (budget, mut is_out) = (ticks * self.effort, false);
        while !is_out && (explorer.ticks as f64) < budget {
            is_out = explorer.explore_with(SLICE, &mut lookout);
            if !is_out {
                meter.pause(0, 1).await;
            }
        }
        self.searched.count(&explorer, starts.len());
        if is_out {
            Outcome::Out
        } else {
            Outcome::Kept(explorer.stands.iter().map(|stand| stand.motion).collect(), has_landed)
        }
    }

    /// Gives all that he gets to, unless that is a way out.
    pub async fn among_props(&mut self, from: Motion, works: &Works, meter: &Meter) -> Option<Flood> {
        let navigator @ Navigator { terrain, timetable, .. } = &*self.territory.all;
        let flood = {
            let is_out =
                |flood: &Flood| flood.islands.iter().zip(&self.is_safe).any(|(own, &is_safe)| is_safe && own.is_some());
            Some(timetable.as_ref()?.journey(navigator, from, works).flood_either_way(&is_out))
                .filter(|flood| !is_out(flood))?
        };
        let is_had = |&sphere: &Sphere| {
            let is_by_props = terrain
                .level
                .props
                .near(&sphere.bounds(&terrain.body).grown(DVec3::splat(terrain.body.height)))
                .next()
                .is_some();
            is_by_props && Errand::to(Target::Sphere { sphere, then: None }, from, Some(works)).route(navigator).is_ok()
        };
        (!self.havens.iter().any(is_had)).then_some(())?;
        let outcome = self.explore(terrain.mover().among(works), &[(from, None)], TICKS_AMONG_PROPS, meter).await;
        matches!(outcome, Outcome::Kept(..)).then_some(flood)
    }
}

/// To a mover that knows no time, all that a prop sweeps is deadly. What only harms him kills him if he lets it.
fn has_really_perished(terrain: &Terrain, trial: &Trial) -> bool {
    let (motion, mover) = (&trial.motion, Mover { among: Among::Nothing, ..terrain.mover() });
    let near = terrain.body.capsule_in(motion).grown(terrain.body.radius);
    let is_swept = || terrain.level.props.sweeps.touching(&near).is_some() && mover.hazard_touching(&near).is_none();
    mover.has_perished(motion) && !(motion.is_dead && trial.works.is_none() && is_swept())
        || terrain.level.harms.touching(&terrain.body.capsule_in(motion)).is_some()
}

/// Random play may well miss one small hole, so he walks slowly off every edge that has no wall.
fn steps_to_death(terrain: &Terrain, is_own: &dyn Fn(u32) -> bool) -> bool {
    let Terrain { mesh, level, body, .. } = terrain;
    let is_deadly = |edge: &Edge| {
        let (spot, outward) =
            (mesh.spot(edge.polygon, edge.from.midpoint(edge.to)), -(edge.to - edge.from).normalize().perp());
        let (knee, beyond) = (spot.at + DVec3::Y * body.step_height, spot.at.xz() + outward * 2.1 * body.radius);
        level.is_clear(knee, plan::lift(beyond, knee.y)).then_some(())?;
        let mut trial = Trial::new(terrain.mover(), terrain.stand_on(spot)?);
        trial.run_off(Input::toward(outward * CREEP), 4.0 * body.radius);
        trial.coast();
        has_really_perished(terrain, &trial).then_some(())
    };
    mesh.edges
        .iter()
        .filter(|edge| edge.twin.is_none() && is_own(mesh.island(edge.polygon)))
        .any(|edge| is_deadly(edge).is_some())
}
