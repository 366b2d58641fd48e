use super::VolumeMesh;
use super::polytope::ON;
use crate::geometry::{DVec3, Drawing, Plane, around, plan};

impl VolumeMesh {
    /// Where a plane that is square to an axis cuts the cells and the portals. With a cell to start from, those that no
    /// way leads to are set apart.
    pub fn draw_slice(&self, axis: usize, at: f64, home: Option<u32>) -> Option<Drawing> {
        // Faces often lie at round numbers.
        let (plane, mut drawing) =
            (Plane { normal: *DVec3::AXES.get(axis)?, offset: at + 10.0 * ON }, Drawing::default());
        let (mut sheet, count) = (self.bounds, self.near_cell_count());
        (sheet.min[axis], sheet.max[axis]) = (plane.offset, plane.offset);
        for cell in self.cells_in(sheet).filter(|&cell| cell < count) {
            let Some(section) = self.shape(cell).section(plane) else { continue };
            if home.is_some_and(|home| self.island(home) != self.island(cell)) {
                drawing.layer("cell.apart").polygon(&section);
                continue;
            }
            drawing.layer(if self.nodes[cell as usize].is_gated { "cell.gated" } else { "cell" }).polygon(&section);
            around(&section).for_each(|(from, to)| drawing.layer("cell.edge").line(from, to));
            for &(portal, _) in self.exits_of(cell).iter().filter(|&&(_, beyond)| (cell..count).contains(&beyond)) {
                let mut cut = plan::clip(self.portal(portal), |corner| plane.height(corner));
                cut.retain(|corner| plane.height(*corner).abs() < ON);
                drawing.layer("cell.portal").path(&cut);
            }
        }
        Some(drawing)
    }
}
