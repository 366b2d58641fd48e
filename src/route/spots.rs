//! The places that a brain sends a body to: on its navmesh, or anywhere in the air for one that flies.

use super::{Navigator, Toll};
use crate::geometry::{DVec3, length_along};
use crate::motion::{Motion, Works};
use crate::navmesh::Spot;
use crate::planners::Target;
use crate::volume::{Daring, Passes, VolumeMesh};

/// To more than so many places, a flyer's ways are measured roughly.
const MOST_FLOWN: usize = 100;

impl Navigator {
    /// Unless it searches voxels, or flies.
    pub fn keeps_to_navmesh(&self) -> bool {
        self.voxels.is_none() && self.volume.is_none()
    }

    pub fn speed(&self) -> f64 {
        if self.volume.is_some() { self.terrain.body.fly_speed } else { self.terrain.body.run_speed }
    }

    pub fn searches_voxels(&self) -> bool {
        self.voxels.is_some() && self.volume.is_none()
    }

    /// The one that a body is at, or else the nearest.
    pub fn spot_at(&self, feet: DVec3) -> Option<Spot> {
        let Some(volume) = &self.volume else {
            return self.terrain.footing(feet).or_else(|| self.terrain.mesh.nearest(feet));
        };
        let mover = self.terrain.mover();
        let berth = volume.departure(mover, feet).or_else(|| volume.nearest_berth(feet, &|_| true));
        berth.map(|berth| Spot::aloft(volume.feet(berth)))
    }

    /// One of this world, or of the one before some change. None if its place has gone.
    pub fn find_again(&self, spot: Spot) -> Option<Spot> {
        match self.volume {
            Some(_) => self.spot_at(spot.at).filter(|own| own.at.distance(spot.at) <= self.terrain.body.radius),
            None => self.terrain.find_again(spot),
        }
    }

    pub fn rest_at(&self, spot: Spot) -> Option<Motion> {
        if spot.is_aloft() { Some(self.terrain.mover().hovering(spot.at)) } else { self.terrain.stand_on(spot) }
    }

    /// Whether a way from the feet to a spot is no longer than so many metres.
    pub fn is_within(&self, feet: DVec3, spot: Spot, metres: f64) -> bool {
        let Self { terrain, volume, .. } = self;
        let walk = || terrain.mesh.shortest_walk(terrain.footing(feet)?, terrain.find_again(spot)?, metres);
        spot.at.distance(feet) <= metres
            && match volume {
                Some(volume) => self.flights(volume, feet, &[Some(spot)], Toll::Metres)[0] <= metres,
                None => walk().is_some(),
            }
    }

    /// By island of the navmesh: a cell that a flyer takes off into from there.
    pub fn cells_over_floors(&self, volume: &VolumeMesh) -> Vec<Option<u32>> {
        let (mesh, mut cells) = (&self.terrain.mesh, vec![None; self.terrain.mesh.island_count]);
        for polygon in 0..mesh.polygons.len() as u32 {
            let cell: &mut Option<u32> = &mut cells[mesh.island(polygon) as usize];
            *cell = cell.or_else(|| Some(volume.departure(self.terrain.mover(), mesh.middle(polygon).at)?.cell));
        }
        cells
    }

    /// By island: whether a flyer gets there, if no door is in its way. None for a body that does not fly.
    pub fn floors_flown_to(&self, feet: DVec3) -> Option<Vec<bool>> {
        let volume = self.volume.as_ref()?;
        let home = volume.departure(self.terrain.mover(), feet).map(|berth| volume.island(berth.cell));
        Some(
            self.cells_over_floors(volume)
                .into_iter()
                .map(|cell| cell.is_some_and(|cell| Some(volume.island(cell)) == home))
                .collect(),
        )
    }

    /// As for `costs_from`, with the props as they begin. Its metres are not in plan.
    pub(super) fn flights(&self, volume: &VolumeMesh, feet: DVec3, targets: &[Option<Spot>], toll: Toll) -> Vec<f64> {
        let works = Works::of(&self.terrain.level);
        let mover = self.terrain.mover().among_any(works.as_ref());
        let flown = |to: &Option<Spot>| {
            let route = volume.route(mover, feet, Target::Spot((*to)?))?;
            Some(route.stages.iter().map(|stage| length_along(&stage.walk)).sum())
        };
        let metres = match volume.departure(mover, feet).filter(|_| targets.iter().flatten().count() > MOST_FLOWN) {
            Some(from) => {
                let berths: Vec<_> = targets.iter().map(|to| volume.departure(mover, (*to)?.at)).collect();
                let passes = volume.reach_from(mover, Passes::of(mover, Daring::AnyGaps), from).passes;
                volume.rough_lengths(from, &berths, passes)
            }
            None => targets.iter().map(|to| flown(to).unwrap_or(f64::INFINITY)).collect(),
        };
        metres
            .into_iter()
            .map(|metres| if toll == Toll::Seconds { metres / mover.body.fly_speed } else { metres })
            .collect()
    }
}
