//! A reason from the shape of the level alone, with no further bake: whatever lies where the floor that is in reach
//! comes nearest to the floor that is wanted.

use super::flight::{across, in_air};
use super::measure::{Span, narrowest_break};
use super::obstacle::Obstacle;
use crate::course::ReasonKind;
use crate::geometry::{Bounds, DVec3, Vec3Swizzles, describe, reported};
use crate::level::{Owner, Pose, Prop};
use crate::links::Attempt;
use crate::motion::{Among, Motion, Mover, Sphere};
use crate::navmesh::Terrain;

/// In radii: how near a floor must come to a door to be on one side of it.
const BY_A_DOOR: f64 = 4.0;

/// Two sets of islands, of which the first does not lead to the second.
#[derive(Clone, Copy)]
pub struct Divide<'a> {
    pub terrain: &'a Terrain,
    pub near: &'a [bool],
    pub far: &'a [bool],
    /// The switches that are thrown for good, a bit for each.
    pub thrown: u32,
}

impl Divide<'_> {
    /// For a sphere that no floor touches.
    pub fn short_of(&self, sphere: Sphere) -> Option<Obstacle> {
        let Terrain { mesh, body, level, .. } = self.terrain;
        let near = mesh.nearest_where(sphere.centre, |island| self.near[island as usize])?.at;
        let eyes =
            [body.height / 2.0, body.height + self.terrain.at_its_highest().apex()].map(|up| near + DVec3::Y * up);
        let centre = sphere.centre + DVec3::Y * 1e-2;
        let is_hidden = eyes.iter().all(|&eye| !level.is_clear(eye, centre));
        let ledge =
            self.terrain.mover().stand(sphere.centre).filter(|motion| motion.feet.y > near.y + body.step_height);
        Some(match (ledge, level.hits(eyes[0], centre).first()) {
            (Some(ledge), _) => self.between([near, ledge.feet]),
            (_, Some(hit)) if is_hidden => walled_off([near, sphere.centre], hit.point),
            _ => in_air(self.terrain, near, sphere, "target"),
        })
    }

    /// It is sought from the edge of the far side, or else from that of the near.
    pub fn obstacle(&self, is_from_far: bool) -> Option<(f64, Obstacle)> {
        let (mesh, [own, other]) =
            (&self.terrain.mesh, if is_from_far { [self.far, self.near] } else { [self.near, self.far] });
        let polygons: Vec<_> = (0..mesh.polygons.len() as u32).filter(|&one| own[mesh.island(one) as usize]).collect();
        let (width, spot, at) = narrowest_break(self.terrain, &polygons, &|island| other[island as usize])?;
        let ends = if is_from_far { [at, spot.at] } else { [spot.at, at] };
        Some(self.door().map_or_else(|| (width, self.between(ends)), |door| (0.0, door)))
    }

    /// For a near side that is off the navmesh.
    pub fn off_the_navmesh(&self, stands: &[Motion]) -> Option<Obstacle> {
        let is_far = |island: u32| self.far[island as usize];
        let ends = |stand: &Motion| Some([stand.feet, self.terrain.mesh.nearest_where(stand.feet, is_far)?.at]);
        let all = stands.iter().step_by(stands.len() / 40 + 1).filter_map(ends);
        all.min_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1]))).map(|ends| self.between(ends))
    }

    fn door(&self) -> Option<Obstacle> {
        let Terrain { level, mesh, body, .. } = self.terrain;
        let locked = |(index, prop): (usize, &Prop)| {
            let switch = prop.switch.filter(|&switch| self.thrown >> switch & 1 == 0)?;
            let (at, size) = (prop.centre(&Pose::STILL), prop.sweep.size());
            let spots = mesh.spots_near(at, size.xz().length() + BY_A_DOOR * body.radius, size.y + body.height);
            let side = |islands: &[bool]| {
                let is_by =
                    |at: DVec3| prop.sweep.gap_squared(&body.capsule(at).bounds()) <= (BY_A_DOOR * body.radius).powi(2);
                spots
                    .iter()
                    .find(|spot| islands[mesh.island(spot.polygon) as usize] && is_by(spot.at))
                    .map(|spot| spot.at)
            };
            let (ends, key) = ([side(self.near)?, side(self.far)?], &level.settings.switches[switch]);
            let at = at.with_y(ends[0].y.clamp(prop.settings.min[1], prop.settings.max[1]));
            let [door, name] = [Owner::Prop(index), Owner::Switch(switch)].map(|owner| owner.name(level));
            let lapses = if key.duration > 0.0 { format!(", for {} s", key.duration) } else { String::new() };
            let message = format!(
                "The door {door}, at {}, is locked. It is opened by {name}, at {}{lapses}.",
                describe(at),
                describe(key.at.into())
            );
            Some(Obstacle { prop: Some(index), ..Obstacle::new(ReasonKind::Locked, message, ends, at) })
        };
        level.props.all.iter().enumerate().find_map(locked)
    }

    fn between(&self, ends: [DVec3; 2]) -> Obstacle {
        let (terrain, span) = (self.terrain, Span::of(self.terrain, ends));
        let unlucky = |attempt: &Attempt| {
            let message = format!("From {}, the best jump {}.", describe(span.ends[0]), attempt.describe(terrain));
            Obstacle::new(ReasonKind::Blocked, message, span.ends, span.edge).after(terrain, attempt)
        };
        let obstacle = self.on_the_line(ends).unwrap_or_else(|| across(terrain, 0.0, &span, &unlucky));
        let mut props = terrain.level.props.near(&Bounds::of(ends).grown(DVec3::splat(terrain.body.radius)));
        let Some((prop, _)) = props.next() else { return obstacle };
        let mut obstacle = Obstacle { prop: Some(prop), ..obstacle };
        obstacle.reason.message += &format!(" No way past is found with {}.", Owner::Prop(prop).name(&terrain.level));
        obstacle
    }

    /// What is there besides a gap or a ledge.
    fn on_the_line(&self, ends @ [near, far]: [DVec3; 2]) -> Option<Obstacle> {
        let (Terrain { level, body, .. }, mover) =
            (self.terrain, Mover { among: Among::Nothing, ..self.terrain.mover() });
        let steps = (2.0 * near.xz().distance(far.xz()) / body.radius).ceil().clamp(2.0, 400.0);
        let line = || (1..steps as u32).map(|step| near.lerp(far, f64::from(step) / steps));
        let found = |kind: ReasonKind, at: DVec3, message: String| Some(Obstacle::new(kind, message, ends, at));
        if let Some((at, hazard)) = line().find_map(|at| Some((at, mover.hazard_at(at)?))) {
            return found(
                ReasonKind::Hazard,
                at,
                format!("The nearest way passes through {}, at {}.", hazard.name(level), describe(at)),
            );
        }
        if body.lethal_drop > 0.0 && near.y - far.y > body.lethal_drop {
            let (depth, most) = (near.y - far.y, body.lethal_drop);
            let message = format!(
                "The drop at {} is {depth:.2} m deep; a fall of more than {most} m kills this body.",
                describe(near)
            );
            return found(ReasonKind::Drop, near, message).map(|obstacle| obstacle.short_by(depth - most));
        }
        let ground =
            |at: DVec3| level.hits(at + DVec3::Y * body.step_height, at - DVec3::Y * body.height).first().copied();
        let steep = |at: DVec3| ground(at).filter(|hit| (0.1..mover.slope.normal_y).contains(&hit.normal.y));
        if let Some(hit) = steep(near.midpoint(far)).filter(|_| far.y - near.y > body.step_height) {
            let [is, most] = [hit.normal.y, mover.slope.normal_y].map(|cosine| libm::acos(cosine).to_degrees());
            let message = format!("The slope at {} is {is:.1}°; this body walks up {most:.1}°.", describe(hit.point));
            return found(ReasonKind::Slope, hit.point, message);
        }
        let (top, knee) = (near.y.max(far.y), body.step_height.min(body.radius) + 1e-2);
        let hit_at = |up: f64| level.hits(near.with_y(top + up), far.with_y(top + up)).first().map(|hit| hit.point);
        let is_level = (near.y - far.y).abs() <= body.step_height;
        if is_level && hit_at(knee).is_none() {
            let at = line().find(|&at| !mover.fits(at + DVec3::Y * knee))?;
            let (wide, high) = (2.0 * body.radius, body.least_height());
            let message =
                format!("The way at {} is too tight for a body {wide} m wide and {high} m high.", describe(at));
            let mut obstacle = found(ReasonKind::Narrow, at, message)?;
            let capsule = mover.capsule(at + DVec3::Y * knee);
            obstacle.reason.impact =
                level.near(&capsule.bounds()).deepest_overlap(&capsule).map(|own| reported(own.point));
            return Some(obstacle);
        }
        let over = near.with_y(top + body.height / 2.0);
        let ceiling = || level.hits(near + body.waist(), over).first().map(|hit| hit.point).filter(|_| far.y > near.y);
        hit_at(body.height / 2.0).or_else(ceiling).map(|at| walled_off(ends, at))
    }
}

fn walled_off(ends: [DVec3; 2], at: DVec3) -> Obstacle {
    let message = format!("The nearest way, from {}, is walled off at {}.", describe(ends[0]), describe(at));
    let mut obstacle = Obstacle::new(ReasonKind::Blocked, message, ends, at);
    obstacle.reason.impact = Some(reported(at));
    obstacle
}
