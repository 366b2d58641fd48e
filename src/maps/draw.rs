//! A representation, and its search and funnel as far as they have been shown.

use super::chart::Chart;
use super::run::{Inquiry, PathRun};
use super::settings::Through;
use super::{Map, PathPhase, cones};
use crate::geometry::{DVec3, Drawing, Layer, Vec3Swizzles, around, plan};
use crate::search::Offer;

/// Of a larger map only the floor is drawn, and of a longer search only its last so many nodes.
const DRAWN_NODES: usize = 100_000;
const DRAWN_EDGES: usize = 200_000;
/// The same for a search of cells that are drawn in runs.
const DRAWN_CELLS: usize = 2_000_000;
/// A search's tree is left out from so many branches on, which would bury its sets.
const MOST_BRANCHES: usize = 6_000;

fn draw_graph(map: &dyn Map, has_cells: bool, drawing: &mut Drawing) {
    let mut edges = 0;
    for node in map.nodes() {
        let at = map.position(node);
        drawing.layer("map.node").point(at, 0.0, node as usize);
        around(&map.shape(node)).filter(|_| has_cells).for_each(|(from, to)| drawing.layer("map.cell").line(from, to));
        map.neighbours(node, &mut |other, _| {
            if other > node && edges < DRAWN_EDGES {
                drawing.layer("map.edge").line(at, map.position(other));
                edges += 1;
            }
        });
    }
    map.draw(drawing);
}

impl PathRun {
    pub fn draw_map(&self, drawing: &mut Drawing) {
        let (chart, settings) = (&self.inquiry.charted.chart, &self.inquiry.settings);
        match chart {
            Chart::Flat(storey, _) => {
                let is_on_it = |polygon| storey.holds(storey.mesh.spot(polygon, storey.mesh.centre(polygon)));
                storey
                    .mesh
                    .draw_floor(drawing, |polygon| if is_on_it(polygon) { "map.floor" } else { "map.elsewhere" });
            }
            Chart::Air(_) => {}
            _ => chart.mesh().draw(drawing),
        }
        if let Chart::Unshrunk(floor, radius) = chart {
            let narrowed = floor.narrowed(*radius).whole();
            narrowed.nodes().for_each(|node| drawing.layer("map.narrowed").path(&narrowed.ends(node)));
        }
        if (settings.map.is_flat() || settings.through != Through::Exact) && self.report().nodes <= DRAWN_NODES {
            chart.with_map(|map| draw_graph(map, settings.map.is_flat(), drawing));
        }
    }

    /// `agent` is its number.
    pub(super) fn draw_search(&self, agent: usize, drawing: &mut Drawing) {
        let Inquiry { answer, ends, .. } = &*self.inquiry;
        drawing.layer("path.start").point(ends[0].at, 0.0, agent);
        drawing.layer("path.goal").point(ends[1].at, 0.0, agent);
        self.draw_sets(drawing);
        self.draw_cones(drawing);
        match self.phase() {
            (PathPhase::Search, _) => {}
            (PathPhase::Funnel, step) => self.draw_funnel(step as usize, drawing),
            _ => drawing.layer("path.final").path(&answer.path),
        }
        if self.phase().0 != PathPhase::Search && answer.raw != answer.path {
            drawing.layer("path.raw").path(&answer.raw);
        }
    }

    fn draw_sets(&self, drawing: &mut Drawing) {
        let (step, offers, is_searching) = (self.expanded(), self.offers_so_far(), self.phase().0 == PathPhase::Search);
        let [mut open, mut closed, mut tree] = <[Layer; 3]>::default();
        let rows = if let Chart::Flat(_, map) = &self.inquiry.charted.chart { map.in_rows() } else { None };
        let shown = &offers[offers.len().saturating_sub(if rows.is_some() { DRAWN_CELLS } else { DRAWN_NODES })..];
        let has_tree =
            shown.iter().filter(|offer| offer.ended > step || offer.is_expanded).nth(MOST_BRANCHES).is_none();
        let mut is_closed = vec![false; rows.filter(|_| !has_tree).map_or(0, Map::numbers)];
        for offer in shown {
            let is_open = offer.ended > step;
            if is_open || offer.is_expanded {
                let layer = if is_open { &mut open } else { &mut closed };
                match offer.shape.and_then(|node| is_closed.get_mut(node as usize)).filter(|_| !is_open) {
                    Some(is_closed) => *is_closed = true,
                    None => match &self.shape_of(offer)[..] {
                        [] => layer.point(offer.at, 0.0, 0),
                        shape => layer.polygon(shape),
                    },
                }
                if let Some(parent) = offers.get(offer.parent as usize).filter(|_| has_tree) {
                    tree.line(parent.at, offer.at);
                }
            }
            if is_searching && offer.is_expanded && offer.ended == step {
                let way = std::iter::successors(Some(offer), |offer| offers.get(offer.parent as usize));
                drawing.layer("query.current").path(&way.map(|offer| offer.at).collect::<Vec<_>>());
                drawing.layer("query.current").point(offer.at, 0.0, 0);
            }
        }
        rows.into_iter().for_each(|grid| grid.draw_runs(&is_closed, &mut closed));
        for (tag, layer) in [("query.open", open), ("query.closed", closed), ("query.tree", tree)] {
            drawing.add(tag, layer);
        }
    }

    fn shape_of(&self, offer: &Offer) -> plan::Corners {
        match (&self.inquiry.charted.chart, offer.shape) {
            (Chart::Flat(_, map), Some(node)) => map.shape(node),
            (Chart::Mesh(portals), Some(node)) => portals.shape(node),
            (Chart::Air(air), Some(portal)) => air.portal(portal),
            _ => plan::Corners::new(),
        }
    }

    fn draw_cones(&self, drawing: &mut Drawing) {
        let (mesh, sights) = (self.inquiry.charted.chart.mesh(), &self.inquiry.answer.sights);
        let shown = &sights[..sights.len().min(self.expanded() as usize)];
        shown
            .iter()
            .rev()
            .take(DRAWN_NODES)
            .for_each(|sight| drawing.layer("query.closed").polygon(&cones::seen(mesh, sight)));
        if let Some(sight) = shown.last().filter(|_| self.phase().0 == PathPhase::Search) {
            let (seen, layer) = (cones::seen(mesh, sight), drawing.layer("query.cone"));
            let apex = plan::lift(sight.cone.apex, mesh.spot(sight.polygon, mesh.centre(sight.polygon)).at.y);
            layer.polygon(&seen);
            layer.point(apex, 0.0, 0);
            for ray in [sight.cone.right, sight.cone.left] {
                let along = seen
                    .iter()
                    .map(|corner| corner.xz() - sight.cone.apex)
                    .filter(|offset| offset.perp_dot(ray).abs() < 1e-6);
                layer.line(apex, apex + plan::lift(ray, 0.0) * along.map(|offset| offset.dot(ray)).fold(0.0, f64::max));
            }
        }
    }

    fn draw_funnel(&self, step: usize, drawing: &mut Drawing) {
        let answer = &self.inquiry.answer;
        answer.gates.iter().for_each(|gate| drawing.layer("funnel.portal").path(gate));
        let Some(now) = answer.funnel.get(step) else { return };
        answer.gates.get(now.portal).into_iter().for_each(|gate| drawing.layer("funnel.current").path(gate));
        let taut: Vec<DVec3> = answer.funnel[..=step].iter().map(|step| step.apex).collect();
        drawing.layer("path.final").path(&taut);
        let [right, left] = now.sides;
        drawing.layer("funnel.right").line(now.apex, right);
        drawing.layer("funnel.left").line(now.apex, left);
        drawing.layer("funnel").triangle([now.apex, left, right]);
        drawing.layer("funnel").point(now.apex, 0.0, 0);
    }
}
