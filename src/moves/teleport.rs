//! Through the nearest teleporter that is within reach. Its links are placed by hand.

use super::{Button, Facts, Rules, Shape};
use crate::level::{PlacedKind, TELEPORT_REACH};
use crate::motion::{GROUND_REACH, Input, Motion, Mover, Tick};

pub struct Teleport;

const BUTTON: Button = Button { keys: &["KeyF"], ..Button::new("teleport", "Teleport", 'e') };

const FACTS: Facts = Facts { button: Some(BUTTON), outruns: true, ..Facts::of("teleport", Some(Shape::Instant)) };

impl Rules for Teleport {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    #[inline(always)]
    fn step(&self, mover: &Mover, &Motion { feet, grounded, .. }: &Motion, input: &Input) -> Option<Tick> {
        (input.buttons.has(BUTTON) && grounded).then_some(())?;
        let teleporters = mover.level.settings.links.iter().filter(|link| link.kind == PlacedKind::Teleport);
        let within_reach = teleporters.flat_map(|link| link.ways()).filter(|[from, _]| {
            (*from - feet).with_y(0.0).length() <= TELEPORT_REACH && (from.y - feet.y).abs() <= GROUND_REACH
        });
        let [_, to] = within_reach.min_by(|a, b| a[0].distance(feet).total_cmp(&b[0].distance(feet)))?;
        Some(Tick::Stand(mover.stand(to)?.feet))
    }
}
