//! What bounds the time and the memory that a file can take. docs/limits.md lists the same figures.

pub const TRIANGLES: usize = 2_000_000;
pub const ENTITIES: usize = 32_768;
pub const KEYS: usize = 256;
/// Brushes and patches, and apart from those, switches.
pub const NODES: usize = 200_000;
/// Each entity's targets, and what those fire in turn, summed over the entities.
pub const FIRINGS: usize = 4_000_000;
/// As in q3map2.
pub const BRUSH_SIDES: usize = 1_024;
/// Control points each way.
pub const PATCH_SIDE: usize = 129;
/// In Quake units from the origin, on each axis.
pub const COORDINATE: f64 = 1e6;
/// A longer name or value is cut.
pub const TEXT: usize = 255;
pub const INFLATED_BYTES: usize = 256 << 20;
/// Corners held against planes, and points of patches. A shipped map takes a few million.
const STEPS: usize = 300_000_000;

/// What a file has used so far. A .bsp may refer to one brush many times, and pays each time.
#[derive(Default)]
pub struct Budget {
    steps: usize,
    shapes: usize,
    triangles: usize,
}

impl Budget {
    pub fn work(&mut self, steps: usize) -> Result<(), String> {
        self.steps += steps;
        if self.steps > STEPS { Err("the brushes and patches are too intricate to read".into()) } else { Ok(()) }
    }

    pub fn add_shape(&mut self, triangles: usize) -> Result<(), String> {
        self.shapes += 1;
        self.triangles += triangles;
        if self.shapes > NODES {
            Err(format!("there are more than {NODES} brushes and patches"))
        } else if self.triangles > TRIANGLES {
            Err(format!("there are more than {TRIANGLES} triangles"))
        } else {
            Ok(())
        }
    }
}
