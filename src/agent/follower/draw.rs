use super::Follower;
use crate::geometry::Drawing;
use crate::motion::{Motion, TICKS_PER_SECOND};
use crate::navmesh::Terrain;

/// Of a flight, so many ticks ahead are drawn.
const FORESIGHT: usize = 30 * TICKS_PER_SECOND as usize;

impl Follower {
    pub fn draw(&self, terrain: &Terrain, motion: Motion, drawing: &mut Drawing) {
        if self.target.is_none() {
            return;
        }
        self.cast.iter().for_each(|cast| cast.draw(drawing));
        let layer = drawing.layer("route");
        let flight: Vec<_> = terrain
            .mover()
            .replay(motion, self.flight().iter().copied().take(FORESIGHT))
            .iter()
            .map(|state| state.feet)
            .collect();
        layer.path(&flight);
        let mut stages = self.route.stages.iter().skip(self.stage).filter(|_| !self.wants_plan);
        if let Some(stage) = stages.next() {
            let ahead = flight.last().into_iter().chain(stage.walk.iter().skip(self.steering.next));
            stage.draw(terrain, &ahead.copied().collect::<Vec<_>>(), layer);
        }
        stages.for_each(|stage| stage.draw(terrain, &stage.walk, layer));
    }
}
