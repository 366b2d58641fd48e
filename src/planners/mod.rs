//! Whatever finds a body's way, behind one trait.

mod floors;
mod timed;
mod volume;
mod voxels;

use crate::geometry::DVec3;
use crate::job::Meter;
use crate::links::Timed;
use crate::motion::{Input, Motion, Sphere, Works};
use crate::navmesh::Spot;
use crate::route::{Navigator, Route};
use crate::timetable::Crowding;
use std::pin::Pin;
use std::sync::Arc;

/// What an agent is making for.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// It may be of the navmesh before some change.
    Spot(Spot),
    /// `then` is where it means to go afterwards.
    Sphere { sphere: Sphere, then: Option<DVec3> },
}

#[derive(Clone, Copy)]
pub struct Errand<'a> {
    pub target: Target,
    pub motion: Motion,
    /// What is left of the crossing or the fall that the body is in.
    pub flight: &'a [Input],
    /// Crossings that have failed, and are not to be tried again.
    pub banned: &'a [u32],
    /// If the level has props.
    pub works: Option<&'a Works>,
    pub crowding: Option<Crowding<'a>>,
    /// As for a journey.
    pub throws: Option<u32>,
}

/// Inputs to give as they are, and then a route to follow. Either may be empty.
#[derive(Clone, Default)]
pub struct Plan {
    pub flight: Arc<[Input]>,
    pub route: Arc<Route>,
    /// If the flight goes among props.
    pub timed: Option<Arc<Timed>>,
    /// Of a flight that has no margin, as for a crossing.
    pub tolerance: Option<f64>,
    /// The moves that were tried, by a planner that has a budget of them.
    pub work: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct NoPlan {
    /// The budget ran out. Otherwise there is no way.
    pub gave_up: bool,
    /// Of the places that the search got to, if it keeps count.
    pub closest: Option<DVec3>,
    pub work: u32,
}

pub type Planning<'a> = Pin<Box<dyn Future<Output = Result<Plan, NoPlan>> + Send + 'a>>;

pub trait Planner: Sync {
    fn plan<'a>(&'a self, navigator: &'a Navigator, errand: Errand<'a>, meter: &'a Meter) -> Planning<'a>;
}

impl Navigator {
    pub fn planner(&self) -> &dyn Planner {
        match (&self.volume, &self.voxels) {
            (Some(volume), _) => &**volume,
            (_, Some(voxels)) => &**voxels,
            _ => &self.search,
        }
    }
}

impl<'a> Errand<'a> {
    /// For a body that is in no flight, and is alone.
    pub fn to(target: Target, motion: Motion, works: Option<&'a Works>) -> Self {
        Self { target, motion, flight: &[], banned: &[], works, crowding: None, throws: None }
    }
}

impl Target {
    pub fn at(&self) -> DVec3 {
        match self {
            Self::Spot(spot) => spot.at,
            Self::Sphere { sphere, .. } => sphere.centre,
        }
    }

    pub fn sphere(&self) -> Option<Sphere> {
        if let Self::Sphere { sphere, .. } = *self { Some(sphere) } else { None }
    }
}
