//! Moving AI's `.map` files: a floor of 1 m squares, with walls round it. Column x of row y is at (x, y) in plan.

use super::Triangle;
use crate::geometry::{DVec3, around};
use crate::input::{grouped, limits};

/// Above the default body's jump. Frozen with the format.
const WALL_HEIGHT: f64 = 2.0;
const OPEN: &[u8] = b".GSgs";
const BLOCKED: &[u8] = b"@OTWotw";
/// Of a square, counter-clockwise from above, each with the way to the square beyond the side that starts there.
const CORNERS: [([i64; 2], [i64; 2]); 4] = [([0, 0], [-1, 0]), ([0, 1], [0, 1]), ([1, 1], [1, 0]), ([1, 0], [0, -1])];

struct Tiles<'a>(Vec<&'a [u8]>);

/// An error reads on from the file's name.
pub fn parse(text: &str) -> Result<Vec<Triangle>, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    if text.trim().is_empty() {
        return Err("is empty".into());
    }
    let [height, width] = header(&mut lines)?;
    let mut tiles = Tiles(Vec::new());
    for (row, number) in lines {
        if let Some(stray) = row
            .chars()
            .find(|&tile| !tile.is_ascii() || ![OPEN, BLOCKED].iter().any(|known| known.contains(&(tile as u8))))
        {
            return Err(format!("has {stray:?} on line {number}; a tile is one of . G S (open) or @ O T W (blocked)"));
        }
        if row.len() != width {
            return Err(format!("has {} tiles on line {number}, but its width is {width}", row.len()));
        }
        tiles.0.push(row.as_bytes());
    }
    if tiles.0.len() != height {
        return Err(format!("has {} rows, but its height is {height}", tiles.0.len()));
    }
    let mut triangles = Vec::new();
    for tile in (0..height as i64).flat_map(|z| (0..width as i64).map(move |x| [x, z])) {
        tiles.add_faces(tile, &mut triangles);
        if triangles.len() > limits::TRIANGLES {
            return Err(format!(
                "makes more than the limit of {} triangles, at two for each open tile",
                grouped(limits::TRIANGLES)
            ));
        }
    }
    if triangles.is_empty() { Err("has no open tile".into()) } else { Ok(triangles) }
}

fn header<'a>(lines: &mut impl Iterator<Item = (&'a str, usize)>) -> Result<[usize; 2], String> {
    let mut size = [None; 2];
    for (line, number) in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if let Some(side) = ["height", "width"].iter().position(|name| key.eq_ignore_ascii_case(name)) {
            size[side] = Some(
                value.trim().parse().map_err(|_| format!("has no whole number after \"{key}\" on line {number}"))?,
            );
        } else if line.eq_ignore_ascii_case("map") {
            return size[0]
                .zip(size[1])
                .map(Into::into)
                .ok_or(format!("gives no height and width before line {number}"));
        }
    }
    Err("is not a Moving AI map: it has no line \"map\" after its height and width".into())
}

impl Tiles<'_> {
    fn at(&self, [x, z]: [i64; 2]) -> Option<&u8> {
        self.0.get(usize::try_from(z).ok()?)?.get(usize::try_from(x).ok()?)
    }

    fn is_open(&self, tile: [i64; 2]) -> bool {
        self.at(tile).is_some_and(|tile| OPEN.contains(tile))
    }

    /// Blocked tiles that are far from the floor are left out, or their tops would be the level's largest floor.
    fn is_wall(&self, [x, z]: [i64; 2]) -> bool {
        self.at([x, z]).is_some_and(|tile| BLOCKED.contains(tile))
            && (-1..=1).any(|east| (-1..=1).any(|south| self.is_open([x + east, z + south])))
    }

    fn add_faces(&self, [x, z]: [i64; 2], triangles: &mut Vec<Triangle>) {
        let mut quad = |[a, b, c, d]: [DVec3; 4]| triangles.extend([[a, b, c], [a, c, d]].map(Triangle::new));
        let at = |[east, south]: [i64; 2], height| DVec3::new((x + east) as f64, height, (z + south) as f64);
        if self.is_open([x, z]) {
            quad(CORNERS.map(|(corner, _)| at(corner, 0.0)));
        } else if self.is_wall([x, z]) {
            quad(CORNERS.map(|(corner, _)| at(corner, WALL_HEIGHT)));
            for ((from, _), (to, _)) in
                around(&CORNERS).filter(|((_, [east, south]), _)| !self.is_wall([x + east, z + south]))
            {
                quad([at(from, 0.0), at(to, 0.0), at(to, WALL_HEIGHT), at(from, WALL_HEIGHT)]);
            }
        }
    }
}
