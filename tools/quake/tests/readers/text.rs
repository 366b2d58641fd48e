//! Writes the brushes and entities of a .map.

/// Three points of each side, clockwise from outside.
pub fn box_sides([x0, y0, z0]: [i32; 3], [x1, y1, z1]: [i32; 3]) -> [String; 6] {
    [
        [[x0, y0, z0], [x0, y1, z0], [x0, y0, z1]],
        [[x0, y0, z0], [x0, y0, z1], [x1, y0, z0]],
        [[x0, y0, z0], [x1, y0, z0], [x0, y1, z0]],
        [[x1, y1, z1], [x1, y0, z1], [x0, y1, z1]],
        [[x1, y1, z1], [x0, y1, z1], [x1, y1, z0]],
        [[x1, y1, z1], [x1, y1, z0], [x1, y0, z1]],
    ]
    .map(|points| points.map(|[x, y, z]| format!("( {x} {y} {z} )")).join(" "))
}

pub fn brush(min: [i32; 3], max: [i32; 3], texture: &str) -> String {
    format!("{{\n{}}}\n", box_sides(min, max).map(|side| format!("{side} {texture} 0 0 0 1 1\n")).concat())
}

/// `keys` is such as "angle=90, origin=0 0 8".
pub fn entity(class: &str, keys: &str, shapes: &str) -> String {
    let pairs = keys.split(", ").filter_map(|pair| pair.split_once('='));
    let keys: String = pairs.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n\"classname\" \"{class}\"\n{keys}{shapes}}}\n")
}
