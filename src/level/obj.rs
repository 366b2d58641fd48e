//! Reads the faces, objects and groups of a Wavefront OBJ file. Every fault is named by its line.

use crate::geometry::DVec3;
use crate::input::{grouped, limits};
use crate::model::{Model, Node};
use earcut::{Earcut, utils3d::project3d_to_2d};
use std::borrow::Cow;

#[derive(Debug, thiserror::Error)]
pub enum ObjError {
    #[error("line {line}: a vertex needs three numbers")]
    ShortVertex { line: usize },
    #[error("line {line}: \"{text:.40}\" is not a finite number")]
    NotANumber { line: usize, text: String },
    #[error("line {line}: \"{text:.40}\" is not a vertex index")]
    NotAnIndex { line: usize, text: String },
    #[error("line {line}: the face names vertex {index}, but there are {count} vertices")]
    MissingVertex { line: usize, index: i64, count: usize },
    #[error("line {line}: a face has {} corners; the limit is {}", grouped(.corners), grouped(limits::FACE_CORNERS))]
    LargeFace { line: usize, corners: usize },
    #[error("line {line}: the file ends inside a face, so it has been cut short")]
    Cut { line: usize },
    #[error("has more triangles than the limit of {}", grouped(limits::TRIANGLES))]
    TooManyTriangles,
    #[error("has more objects and groups than the limit of {}", grouped(limits::TRIANGLES))]
    TooManyGroups,
    #[error("has no faces: it is empty, or not an OBJ file")]
    NoFaces,
}

pub fn parse(text: &str) -> Result<Model, ObjError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let faces = statements(&text).filter(|statement| statement.keyword == "f");
    if faces.map(|face| face.rest.split_whitespace().count().saturating_sub(2)).sum::<usize>() > limits::TRIANGLES {
        return Err(ObjError::TooManyTriangles);
    }
    let vertices = statements(&text).filter(|statement| statement.keyword == "v").map(|statement| statement.vertex());
    let vertices = vertices.collect::<Result<Vec<_>, _>>()?;

    let (mut faces, mut nodes, mut object) = (Faces::default(), Vec::<Node>::new(), None);
    let (mut vertices_so_far, notes) = (0, check_end(&text)?.into_iter().collect());
    for statement in statements(&text) {
        match statement.keyword {
            "v" => vertices_so_far += 1,
            "f" => faces.add(&statement.face(&vertices, vertices_so_far)?),
            keyword => {
                let (name, parent) = (statement.rest.trim().into(), object.filter(|_| keyword == "g"));
                // An object with no faces, such as a lone vertex, is at its first vertex.
                let at = vertices.get(vertices_so_far as usize).copied().unwrap_or_default().into();
                object = if keyword == "o" { Some(nodes.len()) } else { object };
                nodes.push(Node { name, parent, at, faces: [faces.corners.len() / 9; 2], ..Node::default() });
            }
        }
        nodes.last_mut().into_iter().for_each(|node| node.faces[1] = faces.corners.len() / 9);
        if nodes.len() > limits::TRIANGLES {
            return Err(ObjError::TooManyGroups);
        }
    }
    let Faces { corners, .. } = faces;
    if corners.is_empty() { Err(ObjError::NoFaces) } else { Ok(Model { corners, nodes, notes, ..Model::default() }) }
}

/// A file that is cut in a face may still end in a sound one, with fewer corners or a shorter index. That gets a note.
fn check_end(text: &str) -> Result<Option<String>, ObjError> {
    let last = text.rsplit('\n').next().filter(|last| !last.contains('#')).unwrap_or_default();
    let Some(Statement { keyword: "f", rest, .. }) = statements(last).next() else { return Ok(None) };
    let (line, corners) = (text.lines().count(), rest.split_whitespace().collect::<Vec<_>>());
    let slashes = |corner: &str| corner.matches('/').count();
    match corners[..] {
        [first, second, .., last] if slashes(last) >= slashes(first).min(slashes(second)) && !last.ends_with('/') => {
            Ok(Some(format!("The file ends in the face on line {line} with no line break, so it may be cut short.")))
        }
        _ => Err(ObjError::Cut { line }),
    }
}

struct Statement<'a> {
    line: usize,
    keyword: &'a str,
    rest: Cow<'a, str>,
}

/// The vertices, the faces and the names. A backslash continues one on the next line; after a comment or a name, it ends a path.
fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut lines = text.lines().map(|text| text.split('#').next().unwrap_or_default().trim()).zip(1..);
    std::iter::from_fn(move || {
        let mut statement = lines.find_map(|(text, line)| {
            let (keyword, rest) = text.split_at_checked(1)?;
            let is_read = matches!(keyword, "v" | "f" | "o" | "g")
                && rest.chars().next().is_none_or(|next| next.is_whitespace() || next == '\\');
            is_read.then_some(Statement { line, keyword, rest: rest.into() })
        })?;
        while statement.rest.ends_with('\\') && matches!(statement.keyword, "v" | "f") {
            let rest = statement.rest.to_mut();
            rest.pop();
            rest.extend([" ", lines.next().map_or("", |(text, _)| text)]);
        }
        Some(statement)
    })
}

impl Statement<'_> {
    fn vertex(&self) -> Result<DVec3, ObjError> {
        let line = self.line;
        let mut words = self.rest.split_whitespace();
        let mut number = || {
            let text = words.next().ok_or(ObjError::ShortVertex { line })?;
            let value = text.parse::<f64>().ok().filter(|value| value.is_finite());
            value.ok_or_else(|| ObjError::NotANumber { line, text: text.into() })
        };
        Ok(DVec3::new(number()?, number()?, number()?))
    }

    fn face(&self, vertices: &[DVec3], vertices_so_far: i64) -> Result<Vec<DVec3>, ObjError> {
        let line = self.line;
        let corner = |text: &str| {
            let index = text.split('/').next().and_then(|index| index.parse::<i64>().ok());
            let index = index.ok_or_else(|| ObjError::NotAnIndex { line, text: text.into() })?;
            let position = if index < 0 { vertices_so_far + index } else { index - 1 };
            let vertex = usize::try_from(position).ok().and_then(|position| vertices.get(position));
            vertex.copied().ok_or(ObjError::MissingVertex { line, index, count: vertices.len() })
        };
        let corners = self.rest.split_whitespace().map(corner).collect::<Result<Vec<_>, _>>()?;
        if corners.len() > limits::FACE_CORNERS {
            Err(ObjError::LargeFace { line, corners: corners.len() })
        } else {
            Ok(corners)
        }
    }
}

#[derive(Default)]
struct Faces {
    corners: Vec<f64>,
    earcut: Earcut<f64>,
}

impl Faces {
    fn add(&mut self, corners: &[DVec3]) {
        let turn = |at: usize| {
            let [a, b, c] = [0, 1, 2].map(|offset| corners[(at + offset) % corners.len()]);
            (b - a).cross(c - b)
        };
        // Convex faces are fanned, as engines do: a quad that is not flat then folds along the same diagonal.
        if (1..corners.len()).all(|at| turn(at).dot(turn(0)) > 0.0) || corners.len() == 3 {
            let fan = (2..corners.len()).flat_map(|last| [0, last - 1, last]);
            return self.corners.extend(fan.flat_map(|index| corners[index].to_array()));
        }
        let relative: Vec<_> = corners.iter().map(|&corner| (corner - corners[0]).to_array()).collect();
        let (mut flat, mut indices) = (Vec::new(), Vec::<usize>::new());
        if project3d_to_2d(&relative, relative.len(), &mut flat) {
            self.earcut.earcut(flat, &[], &mut indices);
            self.corners.extend(indices.iter().flat_map(|&index| corners[index].to_array()));
        }
    }
}
