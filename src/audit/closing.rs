//! A change that closes an escape, a skip, or the way to what should be out of reach.
//!
//! The equations say what would put the witness's hardest jump out of range. The level is then searched again, and if
//! there is another way, that is closed too.

use super::findings::{Entry, Remedy};
use super::settings::Expectation;
use super::territory::Territory;
use super::witness::Run;
use super::{AuditSettings, Finding, FindingKind, escapes, skips};
use crate::course::{Edit, LevelFix};
use crate::explain::{Face, Span, box_at, way_in_words};
use crate::geometry::{Bounds, DVec3, Order, Vec3Swizzles, describe, rounded};
use crate::input::Field;
use crate::job::Meter;
use crate::level::{BoxSettings, LevelSettings};
use crate::links::{highest_ledge, widest_gap};
use crate::navmesh::Terrain;
use std::collections::VecDeque;
use std::sync::Arc;

/// The most times that the level is searched again, and how many of those are kept for the surest changes.
const TRIES: usize = 12;
const CHANGES: usize = 4;
/// In radii: how far past the body's best a change goes, and how thick a wall is.
const BEYOND: f64 = 0.2;
const WALL: f64 = 0.5;

/// The scenario with some changes.
#[derive(Clone)]
struct Draft {
    level: LevelSettings,
    audit: AuditSettings,
    messages: Vec<String>,
}

struct Closing<'a> {
    territory: &'a Territory,
    finding: &'a Finding,
    target: Option<usize>,
    /// Those that must stay reachable.
    kept: &'a [usize],
    seed: u32,
}

enum Verdict {
    Closed,
    StillOpen(Box<Run>),
    /// Something else is lost by it.
    Spoiled,
}

pub async fn close(
    territory: &Territory,
    settings: &AuditSettings,
    (entry, kept): (Entry, &[usize]),
    seed: u32,
    meter: Meter,
) -> Option<LevelFix> {
    let (Remedy::Close(target), level) = (entry.remedy, &territory.terrain().level.settings) else { return None };
    let closing = Closing { territory, finding: &entry.finding, target, kept, seed };
    let first = Draft { level: level.clone(), audit: settings.clone(), messages: Vec::new() };
    let mut pending = VecDeque::from(closing.changes(&first, &entry.witness?.run()?));
    // Each change is tried alone before any two are. The last tries go to the surest, one on top of another.
    let mut surest = pending.back().cloned();
    for done in 0..TRIES {
        let is_late = done + CHANGES >= TRIES || pending.is_empty();
        let draft = if is_late { surest.take()? } else { pending.pop_front()? };
        match closing.judge(&draft, &meter.piece(done, TRIES)).await {
            Verdict::Closed => return Some(draft.report(&first)),
            Verdict::StillOpen(run) if is_late => surest = closing.changes(&draft, &run).pop(),
            Verdict::StillOpen(run) => pending.extend(closing.changes(&draft, &run).into_iter().take(1)),
            Verdict::Spoiled => {}
        }
    }
    None
}

impl Draft {
    fn with(&self, message: String, change: impl FnOnce(&mut Self)) -> Self {
        let mut draft = self.clone();
        draft.messages.push(message);
        change(&mut draft);
        draft
    }

    fn moving(&self, face: Face, amount: f64) -> Self {
        let boxes = &self.level.boxes;
        self.with(face.message(boxes, amount), |Self { level, audit, .. }| {
            face.move_by(&mut level.boxes, amount);
            let points = audit.spawns.iter_mut().chain(audit.targets.iter_mut().map(|target| &mut target.at));
            points.for_each(|point| *point = face.carried(boxes, *point, amount));
        })
    }

    fn report(self, first: &Self) -> LevelFix {
        let mut edits = Edit::between(&first.level, &self.level);
        let points = self.audit.points().into_iter().zip(first.audit.points()).filter(|(new, old)| new != old);
        edits.extend(points.map(|((field, at), _)| Edit::of(&field, at)));
        let grown = self
            .audit
            .targets
            .iter()
            .zip(&first.audit.targets)
            .enumerate()
            .filter(|(_, (new, old))| new.radius != old.radius);
        let targets = Field::default().child("audit.targets");
        edits.extend(grown.map(|(index, (new, _))| Edit::of(&targets.item(index).child("radius"), new.radius)));
        LevelFix { message: self.messages.join(" ").trim().into(), edits, route: Vec::new() }
    }
}

impl Closing<'_> {
    async fn judge(&self, draft: &Draft, meter: &Meter) -> Verdict {
        let Some(navigator) = self.territory.usual.edited(draft.level.clone(), &meter.between(0.0, 0.2)).await else {
            return Verdict::Spoiled;
        };
        let (navigator, audit) = (Arc::new(navigator), &draft.audit);
        let territory = Territory::find(navigator.clone(), audit, self.seed, &meter.between(0.2, 0.7)).await;
        let is_kept = |&index: &usize| {
            let (target, starts) = (&audit.targets[index], Vec::from_iter(0..territory.starts.len()));
            target.expect == Expectation::Unreachable
                || territory.ways_to_target(index, target.sphere(), &starts).next().is_some()
        };
        if territory.starts.len() < self.territory.starts.len() || !self.kept.iter().all(is_kept) {
            return Verdict::Spoiled;
        }
        let (meter, gate) = (meter.between(0.7, 1.0), self.gate(audit));
        let run = match (self.target, gate, audit.bounds) {
            (Some(target), Some(gate), _) => skips::shunning(&navigator, audit, (gate, self.seed), &meter)
                .await
                .and_then(|own| skips::skip(&own, audit, target)),
            (Some(target), ..) => skips::skip(&territory, audit, target),
            (.., Some(bounds)) => {
                let is_same = |(entry, _): &(Entry, Run)| {
                    self.finding.likeness(FindingKind::Escape, None, entry.finding.at).is_some()
                };
                escapes::find(&territory, bounds, &meter).await.into_iter().find(is_same).map(|(_, run)| run)
            }
            _ => None,
        };
        run.map_or(Verdict::Closed, |run| Verdict::StillOpen(run.into()))
    }

    fn gate(&self, audit: &AuditSettings) -> Option<usize> {
        audit.gate_of(&audit.targets[self.target.filter(|_| self.finding.kind == FindingKind::Skip)?])
    }

    /// The least first. The last is the surest.
    fn changes(&self, draft: &Draft, run: &Run) -> Vec<Draft> {
        let terrain = &run.witness.way.navigator.terrain;
        let hardest = run.culprit(self.target.map(|target| draft.audit.targets[target].sphere()));
        let span = hardest.as_ref().and_then(|(flight, _)| flight.span(terrain));
        let mut changes: Vec<_> = span.iter().flat_map(|span| of_boxes(draft, terrain, span)).collect();
        if let Some(((flight, jump), target)) = hardest.as_ref().filter(|_| span.is_none()).zip(self.target)
            && self.finding.kind == FindingKind::Reachable
            && flight.to.is_aloft()
        {
            let by = rounded(highest_ledge(&terrain.body) - jump.rise.max(0.0) + BEYOND * terrain.body.radius, 2);
            changes.push(draft.with(format!("Raise the target by {by} m."), |draft| {
                draft.audit.targets[target].at[1] = rounded(draft.audit.targets[target].at[1] + by, 4)
            }));
        }
        changes.extend(span.iter().map(|span| wall_across(draft, terrain, span)));
        changes.extend(self.gate(&draft.audit).map(|gate| wider_gate(draft, terrain, gate, run)));
        changes.extend(self.target.is_none().then(|| fence(draft, terrain, run.end().feet)).flatten());
        changes
    }
}

fn of_boxes(draft: &Draft, Terrain { body, .. }: &Terrain, span: &Span) -> Vec<Draft> {
    let (boxes, beyond, way) = (&draft.level.boxes, BEYOND * body.radius, span.far - span.near);
    let [near, far] = span.ends.map(|end| box_at(boxes, end, body.radius / 2.0));
    let (higher, wider) =
        (highest_ledge(body) - span.rise + beyond, widest_gap(body, span.rise, body.run_speed) - span.width + beyond);
    let faces = [
        (near.map(|near| Face::top(near, false)), higher),
        (far.map(|far| Face::top(far, true)), higher),
        (near.map(|near| Face::toward(boxes, near, way, false)), wider),
        (far.map(|far| Face::toward(boxes, far, -way, false)), wider),
    ];
    let faces = faces
        .into_iter()
        .filter_map(|(face, amount)| Some((face.filter(|_| near != far)?, rounded(amount.max(beyond), 2))));
    let mut faces: Vec<_> = faces.filter(|(face, amount)| *amount <= face.most(boxes)).collect();
    // A box that is trimmed or lowered by less may still be much more of a change.
    let size = |(face, amount): &(Face, f64)| amount * face.area(boxes);
    faces.order_by(|a, b| size(a).total_cmp(&size(b)));
    faces.into_iter().map(|(face, amount)| draft.moving(face, amount)).collect()
}

fn walled(draft: &Draft, message: String, Bounds { min, max }: Bounds, yaw: f64) -> Draft {
    let [min, max] = [min, max].map(|corner| corner.to_array().map(|value| rounded(value, 2)));
    draft.with(message, |draft| draft.level.boxes.push(BoxSettings { min, max, yaw }))
}

/// On the far edge, as wide as any jump that would land there.
fn wall_across(draft: &Draft, terrain: &Terrain, span: &Span) -> Draft {
    let (body, way) = (&terrain.body, (span.far - span.near).xz());
    let width = 2.0 * terrain.at_its_utmost().jump_range(0.0).unwrap_or(0.0).max(body.height);
    let top = span.edge.y.max(span.ledge.y) + highest_ledge(body) + body.radius;
    let half = DVec3::new(WALL * body.radius, 0.0, width) / 2.0;
    let bounds = Bounds { min: span.ledge - half, max: (span.ledge + half).with_y(top) };
    let message =
        format!("Add a wall {width:.1} m wide and {:.1} m high at {}.", top - span.ledge.y, describe(span.ledge));
    walled(draft, message, bounds, rounded(libm::atan2(-way.y, way.x).to_degrees(), 0).rem_euclid(180.0))
}

/// Just inside the side of the bounds that a body has left by.
fn fence(draft: &Draft, Terrain { body, .. }: &Terrain, out: DVec3) -> Option<Draft> {
    let mut bounds = draft.audit.bounds?.bounds();
    let way = (out - out.clamp(bounds.min, bounds.max)).with_y(0.0).try_normalize()?;
    let axis = way.abs().max_position();
    match way[axis] > 0.0 {
        true => bounds.min[axis] = bounds.max[axis] - WALL * body.radius,
        false => bounds.max[axis] = bounds.min[axis] + WALL * body.radius,
    }
    bounds.max.y += highest_ledge(body);
    Some(walled(draft, format!("Add a wall along the {} side of the bounds.", way_in_words(way)), bounds, 0.0))
}

fn wider_gate(draft: &Draft, Terrain { body, .. }: &Terrain, gate: usize, run: &Run) -> Draft {
    let target = &draft.audit.targets[gate];
    let passes = (run.nearest_to(target.at.into()) + body.waist()).distance(target.at.into());
    let radius = rounded((1.5 * target.radius).max(passes + body.height), 1);
    let mut wider = draft.with(format!("Raise the radius of {} to {radius} m.", target.title()), |draft| {
        draft.audit.targets[gate].radius = radius
    });
    let last = wider.messages.len() - 1;
    // A later radius stands for an earlier one, which still counts as a change.
    wider.messages[..last].iter_mut().filter(|message| message.starts_with("Raise the radius")).for_each(String::clear);
    wider
}
