//! The copies of a world that a camera sees beyond the world's joined edges, or *seams*.
//!
//! The copies fade out as more come into view, until only the world itself is shown. So no function here handles
//! more than a few hundred copies, however far the camera zooms out.

use glam::DVec2;

use super::{Camera, WorldPoint};
use crate::life::world::{CellPos, Orientation, Rect, Topology, Transform};

/// The copies start to fade when this many are in view.
const FADE_START: f64 = 100.0;
/// The copies are invisible when this many are in view.
const FADE_END: f64 = 300.0;
/// The fraction of a copy's brightness that is removed once the whole world is in view.
const MOST_DIMMING: f64 = 0.68;

#[derive(Clone, Copy, Debug)]
pub struct Copies {
    pub topology: Topology,
    pub camera: Camera,
    /// The visibility of the copies, from 0 to 1.
    visibility: f64,
}

impl Copies {
    /// `repeats` is whether the user wants to see copies.
    pub fn new(topology: Topology, camera: Camera, repeats: bool) -> Self {
        let world_on_screen = topology.extent().size.as_vector() * camera.zoom;
        let copies_per_axis = camera.grid.cells_over(camera.viewport.size) / world_on_screen;
        let count = copies_per_axis.max(DVec2::ONE).element_product();
        let visibility = ((FADE_END - count) / (FADE_END - FADE_START)).clamp(0.0, 1.0);
        Self { topology, camera, visibility: if repeats && topology.has_seams() { visibility } else { 0.0 } }
    }

    /// See [`Camera::scaled`].
    pub fn scaled(self, factor: f64) -> Self {
        Self { camera: self.camera.scaled(factor), ..self }
    }

    pub fn are_shown(self) -> bool {
        self.visibility > 0.0
    }

    /// Returns the world's rectangle if no copies are shown.
    pub fn alone(self) -> Option<Rect> {
        (!self.are_shown()).then(|| self.topology.extent())
    }

    /// Returns the transform from the world to the *home* copy, which is the one in the middle of the view.
    pub fn to_home(self) -> Transform {
        let piece = self.topology.pieces(self.camera.centre.cell.rect()).next();
        piece.filter(|_| self.are_shown()).map_or(Transform::IDENTITY, |piece| piece.to_copy)
    }

    /// Returns the rectangle of the home copy.
    pub fn home(self) -> Rect {
        self.to_home().rect(self.topology.extent())
    }

    /// Returns how much to dim everything outside [`Self::home`], from 0 to 1. Close up, copies are not dimmed. If no
    /// copies are shown, the result is 1.
    pub fn dimming(self) -> f64 {
        // The world's sides as multiples of the viewport's. An endless side does not count.
        let sides = self.topology.extent().size.as_vector() * self.camera.zoom / self.camera.viewport.size;
        let width = self.topology.width().map_or(0.0, |_| sides.x);
        let height = self.topology.height().map_or(0.0, |_| sides.y);
        // Dimming starts when the world is 1.4 times as large as the view, and is complete once the world fits.
        let dimming = MOST_DIMMING * ((1.4 - width.max(height)) / 0.4).clamp(0.0, 1.0);
        1.0 - self.visibility * (1.0 - dimming)
    }

    /// Returns how far the copies have faded out, from 0 to 1.
    pub fn fade_out(self) -> f64 {
        1.0 - self.visibility
    }

    /// Returns the cell of the world that is shown at `pos`, if any is.
    pub fn cell_at(self, pos: CellPos) -> Option<CellPos> {
        self.topology.fold(pos).filter(|cell| self.are_shown() || *cell == pos)
    }

    /// Returns the transforms from `rect` to each place in view where its cells are shown.
    pub fn images(self, rect: Rect) -> Vec<Transform> {
        if !self.topology.has_seams() {
            return vec![Transform::IDENTITY];
        }
        let view = self.alone().unwrap_or_else(|| self.camera.seen());
        let mut images = Vec::new();
        for part in self.topology.pieces_once(rect) {
            for copy in self.topology.pieces(view).filter(|copy| copy.rect.intersection(part.rect).is_some())
            {
                let image = part.to_copy.inverse().then(copy.to_copy);
                if !images.contains(&image) {
                    images.push(image);
                }
            }
        }
        images
    }

    /// Returns the copy of `rect` that is nearest to the middle of the view. `rect` lies in the world or reaches
    /// over its seams. With `upright`, mirrored and rotated copies are skipped.
    pub fn nearest(self, rect: Rect, upright: bool) -> Rect {
        if !self.are_shown() {
            return rect;
        }
        let distance = |image: &Rect| image.middle().minus(self.camera.centre).length_squared();
        let around = self.topology.pieces(self.home().grown(1));
        around
            .filter(|copy| !upright || copy.to_copy.orientation == Orientation::UPRIGHT)
            .map(|copy| copy.to_copy.rect(rect))
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
            .unwrap_or(rect)
    }

    /// Returns the point of the world itself that is shown in the middle of the view.
    pub fn folded_centre(self) -> WorldPoint {
        self.camera.centre.transformed(self.to_home().inverse())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::render::Viewport;
    use crate::life::world::{CellGrid, Size};

    fn copies(suffix: &str, centre: CellPos, zoom: f64) -> Copies {
        let viewport = Viewport { corner: DVec2::ZERO, size: DVec2::new(900.0, 600.0) };
        let camera = Camera { viewport, centre: centre.rect().middle(), zoom, grid: CellGrid::Squares };
        Copies::new(Topology::from_suffix(suffix).unwrap().unwrap(), camera, true)
    }

    #[test]
    fn a_cell_is_marked_wherever_it_shows() {
        for suffix in ["T10,8", "T10+3,8", "T0,7", "K10*,8", "K10,8*+1", "C10,8", "S9", "P10,8"] {
            let copies = copies(suffix, CellPos { col: -23, row: 17 }, 20.0);
            let seen = copies.camera.seen();
            let selected = Rect::new(CellPos { col: -1, row: 6 }, Size { width: 3, height: 4 });
            let images = copies.images(selected);
            let positions = |rect: Rect| {
                (rect.row..rect.bottom())
                    .flat_map(move |row| (rect.col..rect.right()).map(move |col| CellPos { col, row }))
            };
            let cells: Vec<_> = positions(selected).filter_map(|pos| copies.topology.fold(pos)).collect();
            for (pos, cell) in positions(seen).filter_map(|pos| Some((pos, copies.cell_at(pos)?))) {
                let is_marked = images.iter().any(|image| image.rect(selected).contains(pos));
                assert_eq!(is_marked, cells.contains(&cell), "{suffix} {pos:?}");
            }
        }
    }

    #[test]
    fn the_number_of_copies_is_bounded_at_every_zoom() {
        for (suffix, power) in ["T1,1", "T2000000000,1", "T0,7", "S40"]
            .into_iter()
            .flat_map(|suffix| (-60..7).map(move |power| (suffix, power)))
        {
            let copies = copies(suffix, CellPos::ORIGIN, f64::from(power).exp2());
            assert!(copies.images(CellPos::ORIGIN.rect()).len() < 700, "{suffix} {power}");
        }
    }

    #[test]
    fn an_upright_copy_is_always_near() {
        for suffix in ["K10*,8", "K10,8*+1", "C10,8", "S9"] {
            for (col, row) in [(95, 3), (105, 3), (95, 12), (105, 12)] {
                let copies = copies(suffix, CellPos { col, row }, 20.0);
                let corner = copies.nearest(CellPos::ORIGIN.rect(), true).top_left();
                assert!(
                    (corner.col - col).abs() <= 20 && (corner.row - row).abs() <= 20,
                    "{suffix} {corner:?}"
                );
                assert_eq!(copies.cell_at(corner.moved(2, 1)), Some(CellPos { col: 2, row: 1 }));
            }
        }
    }
}
