//! Flying to an object or a bookmark, and tracking a ship.
//!
//! A *flight* is a long move of the camera, which zooms out on the way. Where a world's edges are joined, the
//! view may show the world repeated beyond them. These repetitions are its *copies*.

use glam::DVec2;

use super::flight::Flight;
use super::{Fit, Navigator};
use crate::life::render::{Camera, Copies, WorldPoint};
use crate::life::store;
use crate::life::world::Rect;

/// The largest zoom for an object, in points per cell. It leaves room for the object's neighbours.
const LARGEST_FIND_ZOOM: f64 = 14.0;

impl Navigator {
    pub fn is_flying(&self) -> bool {
        self.flight.is_some()
    }

    /// Flies to a small part of the world, and shows it close up.
    pub fn fly_to(&mut self, rect: Rect) {
        let upright_only = false;
        self.fly(rect, upright_only, self.zoom_for_object(rect), |copy| copy.middle());
    }

    fn zoom_for_object(&self, rect: Rect) -> f64 {
        self.zoom_for(Fit { rect: rect.grown(4), fraction: 0.5, largest_zoom: LARGEST_FIND_ZOOM })
    }

    /// Returns the view that a flight to `rect` would end in, for a bookmark.
    pub fn view_of(&self, rect: Rect) -> store::SavedView {
        let camera = Camera { centre: rect.middle(), zoom: self.zoom_for_object(rect), ..self.goal };
        self.saved_view(camera)
    }

    pub fn fly_to_view(&mut self, view: store::SavedView) {
        let centre = |copy: Rect| WorldPoint::corner_of(copy.top_left()).moved(view.fraction.into());
        let upright_only = true;
        self.fly(view.centre.rect(), upright_only, self.clamped_zoom(view.points_per_cell), centre);
    }

    /// Flies to the nearest copy of `rect`. `centre` gives the point of that copy to centre on. With
    /// `upright_only`, mirrored and rotated copies are skipped.
    fn fly(&mut self, rect: Rect, upright_only: bool, zoom: f64, centre: impl Fn(Rect) -> WorldPoint) {
        let copy = Copies::new(self.topology, Camera { zoom, ..self.camera }, self.repeats)
            .nearest(rect, upright_only);
        self.set_goal(Camera { centre: centre(copy), zoom, ..self.goal });
        self.flight = Some(Flight::new(self.camera, self.goal));
    }

    pub fn is_tracking(&self) -> bool {
        self.tracks
    }

    pub fn stop_tracking(&mut self) {
        self.tracks = false;
    }

    /// Turns the tracking of a ship on or off. Either way, the camera stops following the whole pattern.
    pub fn set_tracking(&mut self, tracks: bool) {
        self.tracks = tracks;
        self.follows = false;
        self.fitted_to = None;
    }

    /// While tracking is on, keeps the camera on a ship that is now in `rect`. `cells_per_frame` is how far the
    /// ship has moved since the previous frame.
    pub fn track(&mut self, rect: Rect, cells_per_frame: f64) {
        if !self.tracks || self.flight.is_some() {
            return;
        }
        // A picture is sampled where the camera was earlier, so the camera zooms out until a fast ship stays
        // within the previous picture.
        let slack_points = self.camera.viewport.size.min_element() * 0.2;
        let zoom = self.clamped_zoom(self.goal.zoom.min(slack_points / cells_per_frame));
        self.change_view(|this| {
            this.camera.zoom = this.camera.zoom.min(zoom.max(slack_points / cells_per_frame))
        });
        let upright_only = false;
        self.goal.centre = self.copies().nearest(rect, upright_only).middle();
        self.goal.zoom = zoom;
        let centre = self.goal.centre;
        let slack_cells = DVec2::splat(slack_points / self.camera.zoom);
        self.camera.centre =
            self.camera.centre.clamped(centre.moved(-slack_cells), centre.moved(slack_cells));
    }
}
