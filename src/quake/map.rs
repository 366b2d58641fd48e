//! Reads the text of a .map, in any of the forms that TrenchBroom and Radiant save.

use super::brush::Brush;
use super::contents::{self, Contents, Surface};
use super::entity::{Entity, Shape, bounds_of};
use super::limits::{self, Budget};
use super::patch;
use super::tokens::Tokens;
use crate::geometry::{Bounds, Plane};
use glam::DVec3;

struct Parser<'a> {
    tokens: Tokens<'a>,
    budget: Budget,
}

pub fn entities(text: &[u8]) -> Result<Vec<Entity>, String> {
    let mut parser = Parser { tokens: Tokens::new(text), budget: Budget::default() };
    parser.entities().map_err(|error| format!("line {}: {error}", parser.tokens.line))
}

impl Parser<'_> {
    fn entities(&mut self) -> Result<Vec<Entity>, String> {
        let mut entities = vec![self.entity()?];
        while self.tokens.peek().is_some() {
            if entities.len() == limits::ENTITIES {
                return Err(format!("there are more than {} entities", limits::ENTITIES));
            }
            entities.push(self.entity()?);
        }
        Ok(entities)
    }

    fn entity(&mut self) -> Result<Entity, String> {
        let mut entity = Entity::default();
        self.tokens.expect(b'{')?;
        while !self.tokens.eat(b'}') {
            match self.tokens.peek() {
                None => return Err("an entity is not closed".into()),
                Some(b'{') => entity.shapes.push(self.shape()?),
                Some(b'"') if entity.keys.len() == limits::KEYS => {
                    return Err(format!("an entity has more than {} keys", limits::KEYS));
                }
                Some(b'"') => {
                    let key = self.tokens.text()?.to_ascii_lowercase();
                    if self.tokens.peek() != Some(b'"') {
                        return Err(self.tokens.unexpected("a value in quotes"));
                    }
                    entity.keys.insert(key, self.tokens.text()?);
                }
                Some(_) => return Err(self.tokens.unexpected("a key or a brush")),
            }
        }
        let marks: Vec<_> = entity.shapes.extract_if(.., |shape| shape.contents == Contents::Origin).collect();
        entity.origin = bounds_of(&marks).map(Bounds::middle).or(entity.vector("origin"));
        Ok(entity)
    }

    fn shape(&mut self) -> Result<Shape, String> {
        self.tokens.expect(b'{')?;
        if !self.tokens.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            return self.brush();
        }
        let read = match self.tokens.text()?.as_str() {
            "brushDef" => Self::brush,
            "patchDef2" | "patchDef3" => Self::patch,
            other => {
                return Err(format!("{other:.20?} is not read: only brushes, brushDef, patchDef2 and patchDef3 are"));
            }
        };
        self.tokens.expect(b'{')?;
        let shape = read(self)?;
        self.tokens.expect(b'}')?;
        Ok(shape)
    }

    fn brush(&mut self) -> Result<Shape, String> {
        let (mut planes, mut textures) = (Vec::new(), Vec::new());
        while !self.tokens.eat(b'}') {
            if self.tokens.peek() != Some(b'(') {
                return Err(format!("a brush is not closed: {}", self.tokens.unexpected("a side or \"}\"")));
            }
            if planes.len() == limits::BRUSH_SIDES {
                return Err(format!("a brush has more than {} sides", limits::BRUSH_SIDES));
            }
            let (points, texture) = ([self.point()?, self.point()?, self.point()?], self.texture()?);
            // The compilers too pass over a side whose points are in a line.
            if let Some(plane) = Plane::through(points) {
                planes.push(plane);
                textures.push(texture);
            }
        }
        let Brush { triangles, sides } = Brush::new(&planes, &mut self.budget)?;
        let surface = |&side: &usize| Surface { texture: &textures[side].0, contents: textures[side].1 };
        let sides: Vec<_> = sides.iter().map(surface).collect();
        let contents = Contents::of_brush(&sides);
        let texture = contents::commonest(&sides, contents).unwrap_or("brush").into();
        Ok(Shape { texture, contents, is_brush: true, triangles })
    }

    /// All of a side that follows its points. How the texture is laid on is passed over.
    fn texture(&mut self) -> Result<(String, Contents), String> {
        let is_primitive = self.tokens.eat(b'(');
        if is_primitive {
            self.numbers::<3>(*b"()")?;
            self.numbers::<3>(*b"()")?;
            self.tokens.expect(b')')?;
        }
        let texture = contents::short_name(&self.tokens.text()?).to_owned();
        let is_valve = self.tokens.peek() == Some(b'[');
        if is_valve {
            self.numbers::<4>(*b"[]")?;
            self.numbers::<4>(*b"[]")?;
        }
        let placing = match (is_primitive, is_valve) {
            (true, _) => 0,
            (_, true) => 3,
            _ => 5,
        };
        (0..placing).try_for_each(|_| self.tokens.number().map(drop))?;
        let flags = self.tokens.try_number().unwrap_or(0.0) as i64 as u32;
        while self.tokens.try_number().is_some() {}
        let contents = Contents::from_name(&texture, flags);
        Ok((texture, contents))
    }

    fn patch(&mut self) -> Result<Shape, String> {
        let texture = contents::short_name(&self.tokens.text()?).to_owned();
        let [width, height] = patch::check_size(self.numbers(*b"()")?)?;
        let mut points = Vec::new();
        self.tokens.expect(b'(')?;
        for _ in 0..width {
            self.tokens.expect(b'(')?;
            for _ in 0..height {
                points.push(self.point()?);
            }
            self.tokens.expect(b')')?;
        }
        self.tokens.expect(b')')?;
        self.tokens.expect(b'}')?;
        let triangles =
            patch::triangles([width, height], |column, row| points[column * height + row], &mut self.budget)?;
        Ok(Shape { contents: Contents::from_name(&texture, 0), texture, is_brush: false, triangles })
    }

    fn point(&mut self) -> Result<DVec3, String> {
        let point = self.numbers(*b"()")?;
        if point.iter().all(|coordinate| coordinate.abs() <= limits::COORDINATE) {
            Ok(DVec3::from_array(point))
        } else {
            Err(format!("a point is not within {} units of the origin", limits::COORDINATE))
        }
    }

    /// The first numbers of a list in brackets.
    fn numbers<const N: usize>(&mut self, [open, close]: [u8; 2]) -> Result<[f64; N], String> {
        let mut numbers = [0.0; N];
        self.tokens.expect(open)?;
        for number in &mut numbers {
            *number = self.tokens.number()?;
        }
        while self.tokens.try_number().is_some() {}
        self.tokens.expect(close)?;
        Ok(numbers)
    }
}
