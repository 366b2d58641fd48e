//! Links as a saved bake holds them: without the indices, which are quick to make again, or the log of flights.

use super::{Crossing, Link, Links, Method, Tally};
use crate::input::Problem;
use crate::navmesh::Terrain;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Deserialize, Serialize)]
pub struct SavedLinks<'a> {
    method: Method,
    margin: f64,
    links: Cow<'a, [Link]>,
    crossings: Cow<'a, [Crossing]>,
    tally: Tally,
    /// By their fields, since a report's way of writing one leaves out those that are empty.
    problems: Vec<(String, String, Option<[f64; 3]>)>,
}

impl Links {
    pub fn saved(&self) -> SavedLinks<'_> {
        let fields = |Problem { path, message, nearest }| (path, message, nearest);
        SavedLinks {
            method: self.method,
            margin: self.margin,
            links: Cow::Borrowed(&self.links),
            crossings: Cow::Borrowed(&self.crossings),
            tally: self.tally,
            problems: self.problems.iter().cloned().map(fields).collect(),
        }
    }
}

impl SavedLinks<'_> {
    /// On the terrain that they were found for.
    pub fn restored(self, terrain: &Terrain) -> Links {
        let Self { method, margin, links, crossings, tally, problems } = self;
        let problems =
            problems.into_iter().map(|(path, message, nearest)| Problem { path, message, nearest }).collect();
        Links { tally, problems, ..Links::index(terrain, method, margin, links.into_owned(), crossings.into_owned()) }
    }
}
