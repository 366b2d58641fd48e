use super::beat::Laps;
use super::order::Fate;
use super::{Gauge, Norm};
use crate::geometry::{DVec3, Drawing, Layer, around, plan};

/// Earlier stops keep their precision disc up to this many; more would only cover the picture.
const DISCS: usize = 60;
const DISC_SIDES: u32 = 48;

impl Laps {
    /// The patrol as it stands on leaving a stop.
    pub fn draw(&self, stop: usize, drawing: &mut Drawing) {
        let (order, beat) = (&self.now, &self.beat);
        // The game's search strikes nodes off as it sets out, not as it arrives.
        let struck = (stop + usize::from(beat.area.is_some())).min(order.last_stop());
        for (node, (&at, &fate)) in beat.distances.nodes.iter().zip(&order.fates).enumerate() {
            let tag = match fate {
                Fate::WalkedTo(when) if when <= stop => "node.walked",
                Fate::Searched(when) if when <= struck => "node.searched",
                Fate::GivenUp => "node.given-up",
                Fate::Dropped => "node.dropped",
                Fate::LeftOut => "node.left-out",
                _ => "node.unsearched",
            };
            drawing.layer(tag).point(at, 0.0, node);
        }
        self.draw_discs(struck, drawing);
        if let Some(reference) = order.stops.get(stop + 1).and_then(|next| next.reference) {
            let layer = drawing.layer("patrol.reference");
            layer.point(reference, 0.0, 0);
            layer.line(reference, order.position(stop + 1));
        }
        if let Some(area) = &beat.area {
            drawing.layer("search.origin").point(area.origin, 0.0, 0);
            let width = beat.settings.search.width;
            if beat.distances.nodes.iter().any(|node| node.distance(area.origin) > width) {
                outline(&disc(area.origin, width, Norm::EUCLIDEAN), drawing.layer("search.width"));
            }
        }
    }

    /// A precision along routes has no simple shape, and is not drawn.
    fn draw_discs(&self, stop: usize, drawing: &mut Drawing) {
        let (beat, precision) = (&self.beat, self.beat.settings.precision());
        let (norm, earlier) = match (&beat.area, &beat.distances.gauge) {
            _ if precision == 0.0 => return,
            (Some(area), _) => (Norm::EUCLIDEAN, if area.is_on_level { 0 } else { DISCS }),
            (None, &Gauge::Straight(norm)) => (norm, DISCS),
            (None, Gauge::Table(_)) => return,
        };
        for shown in stop.saturating_sub(earlier)..=stop {
            let layer = drawing.layer(if shown == stop { "precision.current" } else { "precision.past" });
            let corners = disc(self.now.position(shown), precision, norm);
            layer.polygon(&corners);
            outline(&corners, layer);
        }
    }
}

/// The norm's own "circle": a diamond for Manhattan, and ever squarer for higher powers.
fn disc(centre: DVec3, radius: f64, norm: Norm) -> Vec<DVec3> {
    let directions = plan::compass(DISC_SIDES).map(|way| DVec3::new(way.x, 0.0, -way.y));
    directions.map(|direction| centre + direction * radius / norm.length(direction)).collect()
}

fn outline(corners: &[DVec3], layer: &mut Layer) {
    around(corners).for_each(|(from, to)| layer.line(from, to));
}
