//! The least change that lets a player get to a target, or out of a trap.

use super::AuditSettings;
use super::findings::{Entry, Remedy};
use super::territory::Territory;
use crate::course::{Checkpoint, Edit, Fix, LevelFix, ReasonKind};
use crate::explain::{Case, Obstacle};
use crate::geometry::{DVec3, describe, reported};
use crate::job::Meter;
use crate::navmesh::{Spot, Terrain};

pub async fn open(
    territory: &Territory,
    settings: &AuditSettings,
    entry: Entry,
    meter: Meter,
) -> Option<(Option<Fix>, Option<LevelFix>)> {
    let (terrain, mut others) = (territory.terrain(), settings.points());
    let (way, obstacle, reached): (_, Obstacle, _) = match entry.remedy {
        Remedy::Open(index, obstacle) => {
            let (target, (field, _)) = (&settings.targets[index], others.remove(settings.spawns.len() + index));
            // Among props it matters what he has thrown on the way.
            let start = match territory.floods.first() {
                Some(&(start, _)) => settings.spawns[territory.starts[start].spawn],
                None => {
                    let near =
                        terrain.mesh.nearest_where(obstacle.near, |island| territory.reached[island as usize])?;
                    well_away(terrain, near)?.into()
                }
            };
            let goal = Checkpoint { at: target.at, radius: target.radius, stand: false };
            if obstacle.reason.kind == ReasonKind::InsideSolid {
                let free = obstacle.near + terrain.body.waist();
                let message = format!("Move the target to {}.", describe(free));
                return Some((
                    None,
                    Some(LevelFix { message, edits: vec![Edit::of(&field, reported(free))], route: Vec::new() }),
                ));
            }
            ((start, goal, Some(field)), obstacle, territory.reached.clone())
        }
        Remedy::Free(obstacle) => {
            let (end, far) = (entry.witness?.run()?.end().feet, terrain.free_spot(obstacle.far)?);
            let far = terrain.mesh.nearest(far).map_or(far, |spot| terrain.mesh.middle(spot.polygon).at);
            let goal = Checkpoint { at: far.into(), radius: terrain.body.radius, stand: true };
            ((end.into(), goal, None), obstacle, Vec::new())
        }
        _ => return None,
    };
    Some(Case::of_way(territory.usual.clone(), way, others).mend(obstacle, &reached, meter).await)
}

/// On the same floor as a spot, where whatever is added beside that will not bury it.
fn well_away(terrain @ Terrain { mesh, body, .. }: &Terrain, spot: Spot) -> Option<DVec3> {
    let own = (0..mesh.polygons.len() as u32).filter(|&polygon| mesh.island(polygon) == terrain.island(spot));
    let merit = |&polygon: &u32| {
        mesh.area_of(polygon).sqrt().min(body.height) * mesh.middle(polygon).at.distance(spot.at).min(3.0 * body.height)
    };
    terrain.free_spot(mesh.middle(own.max_by(|a, b| merit(a).total_cmp(&merit(b)))?).at)
}
