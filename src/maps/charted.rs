//! A chart with what decided it, so that a later run can take it over: to drag a goal builds nothing.

use super::PathSettings;
use super::chart::Chart;
use super::storey::Storey;
use crate::geometry::Order;
use crate::input::{Field, Problem, Refusal};
use crate::job::Meter;
use crate::motion::Body;
use crate::navmesh::{NavMesh, Spot};
use std::sync::Arc;

pub struct Charted {
    pub chart: Chart,
    pub problems: Vec<Problem>,
    /// Its nodes, edges and bytes.
    pub size: (usize, usize, usize),
    source: Option<(Arc<NavMesh>, Decided)>,
}

/// The islands of the two ends, the settings without those ends, the body, the seed and where the settings are written.
type Decided = ([u32; 2], PathSettings, Body, u32, Field);

impl Charted {
    pub fn new(chart: Chart, problems: Vec<Problem>) -> Self {
        let size = chart.with_map(|map| {
            let (mut others, mut edges) = (Vec::new(), 0);
            for node in map.nodes() {
                map.neighbours(node, &mut |other, _| others.extend((other > node).then_some(other)));
                others.order();
                others.dedup();
                edges += others.drain(..).count();
            }
            (map.nodes().count(), edges, map.bytes())
        });
        let size = if let Chart::Air(air) = &chart { air.size() } else { size.unwrap_or_default() };
        Self { chart, problems, size, source: None }
    }

    /// One of the `earlier` ones, if that is what would be built.
    pub async fn of_floor(
        (floor, ends): (&Arc<NavMesh>, [Spot; 2]),
        given @ (settings, body, seed): (&PathSettings, &Body, u32),
        earlier: &[Arc<Self>],
        field: &Field,
        meter: &Meter,
    ) -> Result<Arc<Self>, Refusal> {
        let endless = PathSettings { from: [0.0; 3], to: [0.0; 3], ..settings.clone() };
        let decided = (ends.map(|end| floor.island(end.polygon)), endless, *body, seed, field.clone());
        let has_same_storey = |known: &Self| match &known.chart {
            Chart::Flat(own, _) => {
                Storey::new(own.mesh.clone(), settings.slice, ends[0], body.height).slice == own.slice
            }
            _ => true,
        };
        let has_same_source = |(own, how): &(Arc<NavMesh>, Decided)| Arc::ptr_eq(own, floor) && *how == decided;
        if let Some(known) =
            earlier.iter().find(|known| known.source.as_ref().is_some_and(has_same_source) && has_same_storey(known))
        {
            return Ok(known.clone());
        }
        let (chart, problems) = Chart::build(floor, ends, given, field, meter).await?;
        Ok(Arc::new(Self { source: Some((floor.clone(), decided)), ..Self::new(chart, problems) }))
    }
}
