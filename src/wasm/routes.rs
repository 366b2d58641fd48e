//! Routes cross as plain numbers: serde would take longer than the search.

use super::WasmSimulation;
use crate::RouteSearch;
use wasm_bindgen::prelude::*;

const SEARCHES: [RouteSearch; 3] = [RouteSearch::Exact, RouteSearch::AStar, RouteSearch::Dijkstra];

#[wasm_bindgen]
impl WasmSimulation {
    /// The time, the number of links, two numbers for each link and three for each corner.
    #[expect(clippy::too_many_arguments, reason = "an array would be allocated on both sides")]
    pub fn route(
        &self,
        pane: usize,
        search: Option<u8>,
        from_x: f64,
        from_y: f64,
        from_z: f64,
        to_x: f64,
        to_y: f64,
        to_z: f64,
    ) -> Option<Vec<f64>> {
        let search = search.map(|index| SEARCHES[usize::from(index)]);
        let route = self.0.route(pane, [from_x, from_y, from_z], [to_x, to_y, to_z], search)?;
        let mut numbers = Vec::with_capacity(2 + 2 * route.links.len() + 3 * route.corners.len());
        numbers.extend([route.time, route.links.len() as f64]);
        route.links.iter().for_each(|link| numbers.extend([link.index as f64, link.corner as f64]));
        numbers.extend(route.corners.as_flattened());
        Some(numbers)
    }
}
