//! Reads what a player collides with from a Quake III .bsp: its brushes and its patches.

use super::brush::Brush;
use super::contents::{self, Contents, Surface};
use super::entity::{Entity, Shape};
use super::limits::{self, Budget};
use super::lumps::{Lumps, Record};
use super::{map, patch, tokens};
use crate::geometry::Plane;

/// The type of a surface that is a patch.
const PATCH: usize = 2;

struct Reader<'a> {
    lumps: Lumps<'a>,
    budget: Budget,
}

pub fn entities(bytes: &[u8]) -> Result<Vec<Entity>, String> {
    let mut reader = Reader { lumps: Lumps::new(bytes)?, budget: Budget::default() };
    let mut entities = map::entities(reader.lumps.entities).map_err(|error| damaged("entities", &error))?;
    for (index, entity) in entities.iter_mut().enumerate() {
        let model = entity.text("model").and_then(|model| model.strip_prefix('*')?.parse().ok());
        entity.shapes.clear();
        if index == 0 {
            entity.shapes = reader.shapes(0)?;
        } else if let Some(model) = model.filter(|&model| model > 0) {
            entity.shapes = reader.shapes(model)?;
            let origin = *entity.origin.get_or_insert_default();
            let corners = entity.shapes.iter_mut().flat_map(|shape| shape.triangles.as_flattened_mut());
            corners.for_each(|corner| *corner += origin);
        }
    }
    Ok(entities)
}

fn damaged(lump: &str, error: &str) -> String {
    format!("cannot be read in its {lump} lump: {error}")
}

impl Reader<'_> {
    fn shapes(&mut self, model: usize) -> Result<Vec<Shape>, String> {
        let model = self.lumps.models.get(model)?;
        let brushes = self.lumps.brushes.range(model.index(8), model.index(9))?;
        let mut shapes = brushes.map(|brush| self.brush(brush)).collect::<Result<Vec<_>, _>>()?;
        for surface in self.lumps.surfaces.range(model.index(6), model.index(7))? {
            self.budget.work(1).map_err(|error| damaged("surfaces", &error))?;
            if surface.index(2) == PATCH {
                shapes.push(self.patch(surface)?);
            }
        }
        Ok(shapes)
    }

    fn brush(&mut self, brush: Record) -> Result<Shape, String> {
        if brush.index(1) > limits::BRUSH_SIDES {
            return Err(damaged("brushes", &format!("a brush has more than {} sides", limits::BRUSH_SIDES)));
        }
        let records: Vec<_> = self.lumps.sides.range(brush.index(0), brush.index(1))?.collect();
        let planes = records.iter().map(|side| self.plane(side.index(0))).collect::<Result<Vec<_>, _>>()?;
        let Brush { triangles, sides } =
            Brush::new(&planes, &mut self.budget).map_err(|error| damaged("brushes", &error))?;
        let shaders = sides.iter().map(|&side| self.shader(records[side].index(1))).collect::<Result<Vec<_>, _>>()?;
        let sides: Vec<_> =
            shaders.iter().map(|(texture, contents)| Surface { texture, contents: *contents }).collect();

        // The brush's own shader says whether it is solid, and its sides say whether it is seen.
        let (own_texture, mut contents) = self.shader(brush.index(2))?;
        if contents.is_solid() {
            contents =
                sides.iter().map(|side| side.contents).filter(|side| side.is_solid()).fold(contents, Contents::max);
        }
        let texture = contents::commonest(&sides, contents).map_or(own_texture, String::from);
        Ok(Shape { texture, contents, is_brush: true, triangles })
    }

    fn plane(&self, index: usize) -> Result<Plane, String> {
        let record = self.lumps.planes.get(index)?;
        let (normal, distance) = (record.vector(), record.float(3));
        let length = normal.length();
        if (0.5..2.0).contains(&length) && distance.is_finite() {
            Ok(Plane { normal: normal / length, offset: distance / length })
        } else {
            Err(damaged("planes", &format!("plane {index} has no direction or no place")))
        }
    }

    fn patch(&mut self, surface: Record) -> Result<Shape, String> {
        let in_surfaces = |error: String| damaged("surfaces", &error);
        let [width, height] =
            patch::check_size([24, 25].map(|word| surface.index(word) as f64)).map_err(in_surfaces)?;
        let points: Vec<_> = self.lumps.vertices.range(surface.index(3), width * height)?.map(Record::vector).collect();
        if !points.iter().all(|point| point.length() <= limits::COORDINATE) {
            return Err(damaged(
                "vertices",
                &format!("a point is not within {} units of the origin", limits::COORDINATE),
            ));
        }
        let triangles = patch::triangles([width, height], |column, row| points[row * width + column], &mut self.budget);
        let (texture, contents) = self.shader(surface.index(0))?;
        Ok(Shape { texture, contents, is_brush: false, triangles: triangles.map_err(in_surfaces)? })
    }

    fn shader(&self, index: usize) -> Result<(String, Contents), String> {
        let record = self.lumps.shaders.get(index)?;
        let name = tokens::decoded(record.0[..64].split(|&byte| byte == 0).next().unwrap_or_default());
        let contents = Contents::from_flags(&name, record.word(17), record.word(16));
        Ok((contents::short_name(&name).into(), contents))
    }
}
