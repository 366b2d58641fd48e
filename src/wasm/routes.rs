//! Routes cross as plain numbers: serde would take longer than the search.

use super::WasmSimulation;
use crate::{Refusal, RouteSearch};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

const SEARCHES: [RouteSearch; 3] = [RouteSearch::Exact, RouteSearch::AStar, RouteSearch::Dijkstra];

thread_local! {
    /// JavaScript reads the latest route in place, since a typed array of its own costs a tenth of a query.
    static LATEST: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

#[wasm_bindgen]
impl WasmSimulation {
    /// 0 if there is none, or else an index into the memory, in numbers: to the time, the counts of links and of corners, 1 if it is
    /// approximate, two numbers for each link and three for each corner.
    #[expect(clippy::too_many_arguments, reason = "an array would be allocated on both sides")]
    pub fn route(
        &self,
        pane: usize,
        agent: Option<u32>,
        search: Option<u8>,
        from_x: f64,
        from_y: f64,
        from_z: f64,
        to_x: f64,
        to_y: f64,
        to_z: f64,
    ) -> Result<usize, Refusal> {
        let search = search.map(|index| SEARCHES[usize::from(index)]);
        let (from, to) = ([from_x, from_y, from_z], [to_x, to_y, to_z]);
        let Some(route) = self.view(pane, agent)?.and_then(|view| view.route(from, to, search)) else { return Ok(0) };
        LATEST.with_borrow_mut(|numbers| {
            numbers.clear();
            numbers.extend([
                route.time,
                route.links.len() as f64,
                route.corners.len() as f64,
                route.approximate.into(),
            ]);
            route.links.iter().for_each(|link| numbers.extend([link.index as f64, link.corner as f64]));
            route.corners.iter().for_each(|&corner| numbers.extend(corner));
            Ok(numbers.as_ptr().addr() / size_of::<f64>())
        })
    }
}
