//! What is asked of the search among props, and what it answers.

use super::Timetable;
use super::hop::Scout;
use super::posts::{Passage, WALK};
use super::walks::Sought;
use crate::geometry::{Bounds, DVec3, Order};
use crate::links::Seat;
use crate::motion::{Motion, Sphere, Works};
use crate::navmesh::Spot;
use crate::route::{Goal, Navigator};

/// One question to the search.
#[derive(Clone, Copy)]
pub struct Journey<'a> {
    pub navigator: &'a Navigator,
    pub timetable: &'a Timetable,
    /// At rest.
    pub from: Motion,
    pub works: &'a Works,
    pub is_tight: bool,
    pub banned: &'a [u32],
    pub crowding: Option<Crowding<'a>>,
    /// If given, it throws just these switches for good, a bit for each.
    pub throws: Option<u32>,
}

/// For a body in traffic.
#[derive(Clone, Copy)]
pub struct Crowding<'a> {
    /// Ticks by which it may be held up on a walk.
    pub leeway: u32,
    pub taken: &'a [Seat],
    /// Whether it would rather take another goal than a tight way.
    pub keeps_margins: bool,
}

pub struct NoWay {
    pub closest: Option<DVec3>,
    pub flood: Box<Flood>,
}

/// All that a body can get to.
pub struct Flood {
    /// By island: where it first gets there, and how things then stand.
    pub islands: Vec<Option<(Spot, Works)>>,
    /// The same for each island and each set of switches.
    pub landings: Vec<(Spot, Works)>,
    /// By prop: whether it stands on it. By switch: whether it throws it.
    pub props: Vec<bool>,
    pub switches: Vec<bool>,
    /// By target: the seconds and the metres to it.
    pub costs: Vec<Option<[f64; 2]>>,
    /// The budget ran out, so there may be more.
    pub gave_up: bool,
}

/// Whether a flood has found all that is wanted of it.
pub type Enough<'a> = &'a dyn Fn(&Flood) -> bool;

impl<'a> Journey<'a> {
    pub(super) fn scout(&self, goal: Option<DVec3>, mark: Option<Sphere>) -> Scout<'a> {
        let (Navigator { terrain, links, voxels, .. }, timetable) = (self.navigator, self.timetable);
        let is_among_props = |sphere: &Sphere| {
            let near = Bounds::of([sphere.centre]).grown(DVec3::splat(sphere.radius + WALK * terrain.body.radius));
            terrain.level.props.sweeps.near(&near).next().is_some()
        };
        let approaches = mark
            .filter(is_among_props)
            .map(|mark| Passage::all_to(&timetable.open, &timetable.open_links, mark, self.navigator.takes_any_way));
        let (may_leap, approaches) =
            (links.method.means().own_links || voxels.is_some(), approaches.unwrap_or_default());
        Scout {
            may_leap,
            is_tight: self.is_tight,
            taken: self.crowding.map(|own| own.taken),
            goal,
            mark,
            approaches,
            ..Scout::new(terrain, timetable)
        }
    }

    pub(super) fn sought(&self, goal: Option<(Goal, f64)>, targets: &[Option<Spot>]) -> Sought<'a> {
        let Navigator { terrain, links, .. } = self.navigator;
        let outruns = self.timetable.open_links.links.iter().any(|link| link.kind.facts().outruns);
        let (body, props) = (&terrain.body, &terrain.level.props.all);
        let carried = self.timetable.decks.iter().map(|deck| props[deck.prop].track.top_speed).fold(0.0, f64::max);
        let fastest =
            (body.run_speed / links.pace).max(if body.air_control > 0.0 { body.max_air_speed } else { 0.0 }) + carried;
        let bound =
            goal.as_ref().filter(|_| !outruns).map(|(goal, reach)| (goal.centre, *reach, body.run_speed / fastest));
        let mut targets: Vec<_> =
            targets.iter().enumerate().filter_map(|(index, &spot)| Some((spot?, index))).collect();
        targets.order_by_key(|(spot, _)| spot.polygon);
        let (navigator, timetable, banned) = (self.navigator, self.timetable, self.banned);
        Sought { navigator, timetable, goal: goal.map(|(goal, _)| goal), targets, banned, bound }
    }
}
