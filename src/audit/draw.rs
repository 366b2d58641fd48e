use super::findings::Findings;
use super::{AuditSettings, TargetStatus};
use crate::geometry::{DVec3, Drawing};
use crate::level::BoxSettings;

/// So many ticks of a witness are one piece of its line.
const STRIDE: usize = 3;

impl Findings {
    /// The spawns, the targets and the bounds.
    pub fn draw(&self, settings: &AuditSettings, drawing: &mut Drawing) {
        settings
            .spawns
            .iter()
            .enumerate()
            .for_each(|(index, &at)| drawing.layer("audit.spawn").point(at.into(), 0.0, index));
        for (index, target) in self.targets.iter().enumerate() {
            let tag = match target.status {
                TargetStatus::Pending => "audit.target.pending",
                TargetStatus::Reachable => "audit.target.reachable",
                TargetStatus::Unreachable => "audit.target.unreachable",
            };
            drawing.layer(tag).point(target.at.into(), target.radius, index);
        }
        if let Some(bounds) = settings.bounds {
            let corners = BoxSettings { min: bounds.min, max: bounds.max, yaw: 0.0 }.corners();
            for side in 0..4 {
                let next = (side + 1) % 4;
                let edges = [[side, next], [side + 4, next + 4], [side, side + 4]];
                edges.into_iter().for_each(|[from, to]| drawing.layer("audit.bounds").line(corners[from], corners[to]));
            }
        }
    }

    /// A finding's floor, its witness's way, its jump and what stops the body; or the same for a target.
    pub fn draw_one(&self, id: &str) -> Option<Drawing> {
        let (mut drawing, terrain) = (Drawing::default(), self.territory.as_ref()?.terrain());
        let (jump, reason) = match self.entry(id) {
            Some(entry) => {
                terrain.mesh.draw_polygons(&entry.polygons, drawing.layer("finding.floor"));
                (&entry.finding.jump, &entry.finding.reason)
            }
            None => {
                self.targets.iter().find(|target| target.id == id).map(|target| (&target.hardest, &target.reason))?
            }
        };
        if let Some(run) = self.witness(id).and_then(|(witness, _)| witness.run()) {
            let feet: Vec<_> = run.states.iter().map(|state| state.feet).collect();
            let way: Vec<_> = feet.iter().copied().step_by(STRIDE).chain([run.end().feet]).collect();
            let is_stride = |ends: &&[DVec3]| ends[0].distance(ends[1]) < 20.0 * terrain.body.height;
            way.windows(2).filter(is_stride).for_each(|ends| drawing.layer("finding.way").line(ends[0], ends[1]));
            let tick_at = |at: [f64; 3], from: usize| {
                feet[from..].iter().position(|feet| feet.distance(at.into()) < 1e-3).map(|own| from + own)
            };
            let ticks = jump
                .as_ref()
                .and_then(|jump| tick_at(jump.from, 0).and_then(|first| Some(first..=tick_at(jump.to, first)?)));
            ticks.into_iter().for_each(|ticks| drawing.layer("finding.jump").path(&feet[ticks]));
        }
        reason.iter().for_each(|reason| reason.draw(0, &mut drawing));
        Some(drawing)
    }
}
