//! Converting between the points of annotations and the screen.

use egui::Pos2;
use glam::{DMat2, DVec2};

use super::geometry::to_vector;
use super::{Copies, WorldPoint};
use crate::life::pattern::About;
use crate::life::pattern::viewer::Viewpoint;
use crate::life::world::{Anchor, Count, Seam};

/// From this zoom on, in points per cell, a point can also lie between two cells.
const ZOOM_FOR_HALF_CELLS: f64 = 12.0;

/// Annotations show on the copy of the world that is in the middle of the view.
#[derive(Clone, Copy)]
pub struct Projection {
    pub viewpoint: Viewpoint,
    middle_on_screen: DVec2,
    /// This takes an offset in cells to one on the screen.
    scale: DMat2,
    /// Along each axis, the side of a world that wraps and is larger than the view, or else 0. There an annotation shows
    /// on the nearest copy.
    wrapping_sides: DVec2,
}

impl Projection {
    pub fn new(copies: Copies, anchor: &Anchor, generation: &Count, about: &About) -> Self {
        let Copies { camera, topology, .. } = copies;
        let orientation = copies.to_home().orientation;
        let turn = DMat2::from_cols(orientation.vector(DVec2::X), orientation.vector(DVec2::Y));
        let wrapping = |seam, side: Option<i64>, view: f64| {
            let side =
                side.filter(|_| copies.are_shown() && topology.wraps_plainly(seam)).unwrap_or(0) as f64;
            if side * camera.zoom > view { side } else { 0.0 }
        };
        Self {
            viewpoint: Viewpoint {
                time: anchor.time_of(generation),
                zoom: camera.zoom,
                centre: copies.folded_centre().minus(WorldPoint::corner_of(anchor.origin)) - 0.5,
                track: about.script.presentation.track_velocity(),
            },
            middle_on_screen: camera.viewport.centre(),
            scale: camera.grid.to_plane() * turn * camera.zoom,
            wrapping_sides: DVec2::new(
                wrapping(Seam::LeftRight, topology.width(), camera.viewport.size.x),
                wrapping(Seam::TopBottom, topology.height(), camera.viewport.size.y),
            ),
        }
    }

    pub fn to_screen(self, point: DVec2) -> DVec2 {
        let offset = point - self.viewpoint.centre;
        let laps = (offset / self.wrapping_sides.max(DVec2::ONE)).round();
        self.middle_on_screen + self.offset_on_screen(offset - laps * self.wrapping_sides)
    }

    pub fn offset_on_screen(self, offset: DVec2) -> DVec2 {
        self.scale * offset
    }

    /// Returns the point at `position`, rounded to a cell or half a cell.
    pub fn point_at(self, position: Pos2) -> DVec2 {
        let point =
            self.viewpoint.centre + self.scale.inverse() * (to_vector(position) - self.middle_on_screen);
        if self.viewpoint.zoom >= ZOOM_FOR_HALF_CELLS { (point * 2.0).round() / 2.0 } else { point.round() }
    }
}
