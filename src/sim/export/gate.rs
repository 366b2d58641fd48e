use crate::geometry::{DVec3, Order, reported, rounded};
use crate::level::{Pose, When};
use crate::links::Crossing;
use crate::motion::Trial;
use crate::navmesh::Terrain;
use crate::timetable::Windows;
use schemars::JsonSchema;
use serde::Serialize;

/// What must be so before a link is taken.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Gate {
    /// The names of those that must have been thrown.
    pub switches: Vec<String>,
    /// Whether it closes again, so that it must be begun within one of the link's `timed.windows`.
    pub timed: bool,
    /// Those that are near it. Its `inputs` and `path` hold if it is begun when they are where theirs begin.
    pub props: Vec<PropPath>,
}

/// Where a prop is during a link. Each list is by tick, as the link's `path` is, and ends once the prop stays as it is.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PropPath {
    /// Into `level.props`.
    pub prop: usize,
    /// Of the middle of its box.
    pub path: Vec<[f64; 3]>,
    /// Degrees that it has turned, +X toward -Z, from -180 to 180.
    pub turns: Vec<f64>,
}

fn until_still<T: PartialEq>(mut values: Vec<T>) -> Vec<T> {
    while values.len() > 1 && values[values.len() - 1] == values[values.len() - 2] {
        values.pop();
    }
    values
}

impl Gate {
    pub(super) fn of(terrain: &Terrain, crossing: &Crossing, windows: &Windows) -> Self {
        let (level, body) = (&*terrain.level, &terrain.body);
        let named = |prop: usize| match &level.props.all[prop].settings.when {
            When::Switch(name) => Some(name.clone()),
            _ => None,
        };
        let own = [windows.from_prop, windows.to_prop, windows.past_prop].into_iter().flatten();
        let mut switches: Vec<_> = own.filter_map(named).collect();
        switches.order();
        switches.dedup();

        let mut trial = Trial::new(crossing.mover(terrain), crossing.start);
        let mut ticks = Vec::from_iter(trial.works.clone());
        for input in crossing.script.inputs() {
            trial.step(input);
            ticks.extend(trial.works.clone());
        }
        let near = level.props.near(&trial.extent.grown(DVec3::splat(body.height + body.radius)));
        let props = near.filter_map(|(index, prop)| {
            let poses: Vec<_> = ticks.iter().map_while(|works| works.pose(level, index, works.time())).collect();
            let degrees = |pose: &Pose| rounded(libm::atan2(-pose.turn.y, pose.turn.x).to_degrees(), 2);
            let path = until_still(poses.iter().map(|pose| reported(prop.centre(pose))).collect());
            (!poses.is_empty()).then(|| PropPath {
                prop: index,
                path,
                turns: until_still(poses.iter().map(degrees).collect()),
            })
        });
        Self { switches, timed: windows.windows.iter().any(|(_, last)| last.is_some()), props: props.collect() }
    }
}
