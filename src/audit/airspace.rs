//! All that a player who flies gets to: through the 3D navmesh from each spawn, and from the far side of each teleporter.

use super::AuditSettings;
use super::witness::{Run, Step, Way};
use crate::agent::Walker;
use crate::geometry::{Bounds, DVec3, Order};
use crate::job::Meter;
use crate::level::PlacedKind;
use crate::motion::{Input, Motion, Mover, Script, Sphere, Works};
use crate::moves::Move;
use crate::navmesh::Spot;
use crate::planners::Target;
use crate::route::Navigator;
use crate::volume::{Berth, Daring, Passes, VolumeMesh};
use std::sync::Arc;

/// Of the footholds from which something should be got to, so many are tried.
const TRIES: usize = 4;

/// A place that he sets out from.
pub struct Foothold {
    pub way: Way,
    pub berth: Berth,
    /// By cell.
    pub reached: Vec<bool>,
    /// The footholds that teleporters lead to from there.
    pub onward: Vec<usize>,
}

pub struct Airspace {
    pub navigator: Arc<Navigator>,
    pub volume: Arc<VolumeMesh>,
    works: Option<Works>,
    /// The spawns' come first.
    pub footholds: Vec<Foothold>,
    pub spawns: usize,
}

impl Airspace {
    pub async fn find(
        navigator: Arc<Navigator>,
        volume: Arc<VolumeMesh>,
        settings: &AuditSettings,
        meter: &Meter,
    ) -> Self {
        let works = Works::of(&navigator.terrain.level);
        let mut air = Self { navigator, volume, works, footholds: Vec::new(), spawns: 0 };
        for (spawn, &at) in settings.spawns.iter().enumerate() {
            let Some(start) = air.mover().put_at(at.into()) else { continue };
            air.add(
                Way { navigator: air.navigator.clone(), spawn, start, steps: Vec::new() },
                &start,
                air.works.clone(),
            );
        }
        air.spawns = air.footholds.len();
        // By teleporter: the foothold that it leads to.
        let (mut arrivals, mut done) = (Vec::<Option<usize>>::new(), 0);
        while done < air.footholds.len() {
            meter.pause(done, air.footholds.len()).await;
            let entrances = air.teleporters(&air.footholds[done].reached);
            arrivals.resize(entrances.len(), None);
            for (arrival, steps) in arrivals.iter_mut().zip(entrances).filter_map(|(own, steps)| Some((own, steps?))) {
                *arrival = arrival.or_else(|| air.take(done, steps));
                air.footholds[done].onward.extend(*arrival);
            }
            done += 1;
        }
        air
    }

    pub fn mover(&self) -> Mover<'_> {
        self.navigator.terrain.mover().among_any(self.works.as_ref())
    }

    fn add(&mut self, way: Way, motion: &Motion, works: Option<Works>) -> Option<usize> {
        let mover = self.navigator.terrain.mover().among_any(works.as_ref());
        let berth = self.volume.departure(mover, motion.feet)?;
        let reached = self.volume.reach_from(mover, Passes::of(mover, Daring::AnyGaps), berth).reached;
        self.footholds.push(Foothold { way, berth, reached, onward: Vec::new() });
        Some(self.footholds.len() - 1)
    }

    fn take(&mut self, from: usize, steps: [Step; 2]) -> Option<usize> {
        let way = steps.into_iter().fold(self.footholds[from].way.clone(), Way::then);
        let run = way.clone().finish().filter(|run| run.end().acted == Move::Teleport)?;
        self.add(way, &run.end(), run.works)
    }

    /// For each: the steps that take it, if it is in some cells. None fires on a body for as long as that flies.
    fn teleporters(&self, reached: &[bool]) -> Vec<Option<[Step; 2]>> {
        let (volume, mover, is_reached) = (&self.volume, self.mover(), |cell: u32| reached[cell as usize]);
        let tick = |input: Input| {
            let mut script = Script::default();
            script.push(input);
            Step::Give(script)
        };
        let triggers =
            mover.level.settings.triggers.iter().zip(&mover.level.triggers.hulls).filter(|(own, _)| own.to.is_some());
        let by_touch = triggers.map(|(_, hull)| {
            let berths =
                volume.berths_near(hull.bounds.middle(), hull.bounds.size().length() + mover.body.height, &is_reached);
            let is_in = |feet: &DVec3| hull.touches(&mover.capsule(*feet).grown(-0.2 * mover.body.radius));
            let feet = berths.into_iter().map(|berth| volume.feet(berth)).find(is_in)?;
            Some([Step::Go(Target::Spot(Spot::aloft(feet)), None), tick(Input::default())])
        });
        let placed = mover.level.settings.links.iter().filter(|link| link.kind == PlacedKind::Teleport);
        let by_press = placed.flat_map(|link| link.ways()).map(|[from, _]| {
            let sphere = Sphere::floor_at(mover.stand(from)?.feet, mover.body.radius / 2.0);
            volume.touching(mover, sphere, &is_reached).next()?;
            Some([
                Step::Go(Target::Sphere { sphere, then: None }, None),
                tick(Input::default().pressing(Move::Teleport)),
            ])
        });
        by_touch.chain(by_press).collect()
    }

    /// By foothold: whether he gets there from one.
    pub fn onward_from(&self, first: usize) -> Vec<bool> {
        let (mut found, mut pending) = (vec![false; self.footholds.len()], vec![first]);
        while let Some(own) = pending.pop() {
            if !std::mem::replace(&mut found[own], true) {
                pending.extend(&self.footholds[own].onward);
            }
        }
        found
    }

    pub fn touches(&self, foothold: &Foothold, sphere: Sphere) -> bool {
        self.volume.touching(self.mover(), sphere, &|cell| foothold.reached[cell as usize]).next().is_some()
    }

    pub fn reaches(&self, foothold: &Foothold, bounds: Bounds) -> bool {
        self.volume.cells_in(bounds).any(|cell| foothold.reached[cell as usize])
    }

    /// From the nearest spawn if any will do.
    pub fn touch(&self, sphere: Sphere) -> Option<Run> {
        let is_touched = |walker: &Walker, _| sphere.is_touched(walker.mover(), &walker.motion);
        let ways = self.nearest_first(sphere.centre).filter(|own| self.touches(own, sphere)).take(TRIES);
        ways.map(|own| own.way.clone().then(Step::Go(Target::Sphere { sphere, then: None }, None)))
            .find_map(|way| way.play(&is_touched))
    }

    pub fn nearest_first(&self, point: DVec3) -> impl Iterator<Item = &Foothold> {
        let (mut all, merit): (Vec<_>, _) =
            (self.footholds.iter().collect(), |own: &Foothold| (own.way.steps.len(), own.berth.at.distance(point)));
        all.order_by(|a, b| merit(a).0.cmp(&merit(b).0).then(merit(a).1.total_cmp(&merit(b).1)));
        all.into_iter()
    }
}
