//! What props could possibly lead to. A search that has found all of that may stop.

use super::{Deck, Range, Timetable};
use crate::geometry::{Bounds, DVec3, Vec3Swizzles};
use crate::links::{include, is_arc_clear, is_in_view};
use crate::navmesh::{Spot, Terrain};
use crate::route::Navigator;

/// In radii: a deck is looked from about this often on its way, and at so many places at the most.
const APART: f64 = 4.0;
const MOST_POSES: f64 = 24.0;

impl Deck {
    fn lookouts(&self, Terrain { level, body, .. }: &Terrain) -> Vec<DVec3> {
        let track = &level.props.all[self.prop].track;
        let poses = (track.top_speed * track.trip / (APART * body.radius)).ceil().clamp(1.0, MOST_POSES);
        let shares = (0..=poses as u32).map(|pose| f64::from(pose) / poses).chain(track.stations());
        let marks = || self.outline.iter().step_by(self.outline.len().div_ceil(4)).chain([&self.centre]);
        shares.flat_map(|share| marks().map(move |&at| track.pose_by_share(share).apply(at))).collect()
    }
}

impl Timetable {
    /// Whether the feet might get from some deck to a box. `nearest` is its point for each place.
    pub fn has_in_view(&self, terrain: &Terrain, (bounds, nearest): (Bounds, &dyn Fn(DVec3) -> DVec3)) -> bool {
        self.decks.iter().any(|deck| {
            let (track, body) = (&terrain.level.props.all[deck.prop].track, terrain.at_its_utmost());
            let (range, [along, up]) = (Range::of(terrain, track.top_speed), track.top_speeds());
            let is_seen = |&from: &DVec3| {
                let (to, slack) = (nearest(from), APART * body.radius + deck.width());
                let rise = (to.y - from.y).min(bounds.min.y - from.y) - body.step_height - body.radius;
                let is_in_range =
                    |[_, time]: [f64; 2]| from.xz().distance(to.xz()) <= body.air_range(time) + along * time + slack;
                body.passing_times(body.jump_speed + up, rise).is_some_and(is_in_range)
                    && (is_in_view(terrain, from, to) || is_arc_clear(terrain, from, to))
            };
            range.from(deck.sweep).overlaps(&bounds) && deck.lookouts(terrain).iter().any(is_seen)
        })
    }

    /// Whether a body on some islands is anywhere near a prop.
    pub fn has_posts_on(&self, terrain: &Terrain, is_own: impl Fn(usize) -> bool) -> bool {
        self.posts.iter().filter_map(|post| post.safe).any(|spot| is_own(terrain.island(spot) as usize))
    }

    /// By island: whether props might take a body there from some places, or from the islands that it has `reached`,
    /// though links alone do not lead there from those that are `free`.
    pub fn prospects(&self, navigator: &Navigator, places: &[DVec3], [free, reached]: [&[bool]; 2]) -> Vec<bool> {
        let (Navigator { terrain, links, .. }, open) = (navigator, &self.open);
        let (mesh, mut found) = (&terrain.mesh, reached.to_vec());
        let mut twins = vec![None; mesh.island_count];
        for polygon in 0..mesh.polygons.len() as u32 {
            let (island, middle) = (mesh.island(polygon) as usize, mesh.middle(polygon));
            twins[island] = twins[island].or_else(|| open.sure_footing(middle.at).map(|spot| open.island(spot)));
            let nearest = |from: DVec3| mesh.nearest_in(polygon, from.xz()).at;
            found[island] = found[island] || self.has_in_view(terrain, (mesh.bounds_of(polygon), &nearest));
        }
        let starts: Vec<Spot> = places.iter().filter_map(|&feet| open.mesh.nearest(feet)).collect();
        loop {
            let islands = || (0..found.len()).filter(|&island| found[island]);
            let seeds =
                islands().filter_map(|island| twins[island]).chain(starts.iter().map(|&spot| open.island(spot)));
            let is_open = self.open_links.islands.reached_from_any(seeds);
            let mut more = links.islands.reached_from_any(islands().map(|island| island as u32));
            include(
                &mut more,
                &twins.iter().map(|twin| twin.is_some_and(|twin| is_open[twin as usize])).collect::<Vec<_>>(),
            );
            if std::mem::replace(&mut found, more) == found {
                return found.iter().zip(free).map(|(is_found, is_free)| *is_found && !is_free).collect();
            }
        }
    }
}
