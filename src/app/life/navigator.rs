//! The camera's movement: it glides towards a goal, except under a dragging hand.

use glam::DVec2;

use crate::life::{Edges, Rect, World};
use crate::render::{Camera, Viewport};
use crate::store;

/// In points a cell.
const LARGEST_ZOOM: f64 = 96.0;
const LARGEST_FITTED_ZOOM: f64 = 28.0;
const SMALLEST_CLEAR_ZOOM: f64 = 3.0;
/// The time in which a glide covers 63% of its way, in seconds.
const GLIDE_SECONDS: f64 = 0.07;
const FOLLOW_SECONDS: f64 = 0.35;
/// What the floating controls take of the viewport, in points.
const CONTROLS: DVec2 = DVec2::new(140.0, 150.0);

pub struct Navigator {
    /// In points.
    pub camera: Camera,
    goal: Camera,
    world: World,
    /// Whether the camera keeps the pattern in view.
    pub follows: bool,
    /// What the view was last fitted to, until the user moves it. It is fitted again when the window changes.
    fitted_to: Option<Option<Rect>>,
}

impl Navigator {
    pub fn new(world: World) -> Self {
        let camera =
            Camera::fitting(Viewport { corner: DVec2::ZERO, size: DVec2::splat(800.0) }, world.size.rect());
        Self { camera, goal: camera, world, follows: false, fitted_to: None }
    }

    pub fn set_viewport(&mut self, viewport: Viewport) {
        let resized = self.camera.viewport != viewport;
        (self.camera.viewport, self.goal.viewport) = (viewport, viewport);
        if let Some(bounds) = self.fitted_to.filter(|_| resized && !self.follows) {
            self.fit_pattern(bounds);
            self.arrive();
        }
    }

    /// A world of another shape is shown whole.
    pub fn set_world(&mut self, world: World) {
        let old = std::mem::replace(&mut self.world, world);
        if (old.size, old.edges) != (world.size, world.edges) {
            self.fit_world();
            self.arrive();
        }
    }

    pub fn world(&self) -> World {
        self.world
    }

    pub fn is_gliding(&self) -> bool {
        self.camera != self.goal
    }

    pub fn arrive(&mut self) {
        self.camera = self.goal;
    }

    pub fn glide(&mut self, seconds: f64) {
        let step = 1.0 - (-seconds / if self.follows { FOLLOW_SECONDS } else { GLIDE_SECONDS }).exp();
        let (from, to) = (self.camera, self.goal);
        let zoom = from.zoom * (to.zoom / from.zoom).powf(step);
        // Moving the centre in step with the cells per point holds the cell under the pointer still.
        let zooms = (to.zoom / from.zoom - 1.0).abs() > 1e-9;
        let share = if zooms {
            (zoom.recip() - from.zoom.recip()) / (to.zoom.recip() - from.zoom.recip())
        } else {
            step
        };
        self.camera = Camera { zoom, centre: from.centre.lerp(to.centre, share), ..from };
        if (to.zoom / zoom - 1.0).abs() < 0.002 && self.camera.centre.distance(to.centre) * zoom < 0.5 {
            self.arrive();
        }
    }

    /// Moves the world with the hand, by so many points.
    pub fn drag(&mut self, by: DVec2) {
        self.aim(Camera { centre: self.camera.centre - by / self.camera.zoom, ..self.camera });
        self.arrive();
    }

    /// By a share of the view.
    pub fn pan(&mut self, share: DVec2) {
        let by = share * self.goal.viewport.size.min_element() / self.goal.zoom;
        self.aim(Camera { centre: self.goal.centre + by, ..self.goal });
    }

    pub fn zoom_at(&mut self, point: Option<DVec2>, factor: f64) {
        let point = point.unwrap_or(self.camera.viewport.centre());
        self.aim(self.goal.zoomed_at(point, self.allowed(self.goal.zoom * factor)));
    }

    /// Goes to a place, zooming in to at least `least_zoom`.
    pub fn centre_on(&mut self, cell: DVec2, least_zoom: f64) {
        let centre = self.camera.nearest_copy(cell, self.world);
        self.aim(Camera { centre, zoom: self.goal.zoom.max(least_zoom), ..self.goal });
    }

    pub fn fit_world(&mut self) {
        self.fit_pattern(None);
    }

    /// Fits a pattern that has just been opened, or its whole world if the cells still show there.
    pub fn introduce(&mut self, bounds: Option<Rect>) {
        self.fit_world();
        if self.goal.zoom < SMALLEST_CLEAR_ZOOM {
            self.fit_pattern(bounds);
        }
    }

    /// With no pattern, or one that fills the world, this fits the world.
    pub fn fit_pattern(&mut self, bounds: Option<Rect>) {
        let whole = self.fitted(self.world.size.rect(), 1.0, LARGEST_ZOOM);
        let pattern = bounds.map(|bounds| self.fitted(bounds, 0.92, LARGEST_FITTED_ZOOM));
        self.aim(pattern.filter(|pattern| pattern.zoom > whole.zoom).unwrap_or(whole));
        self.fitted_to = Some(bounds);
    }

    /// Keeps a growing or travelling pattern in view, without zooming at its every breath.
    pub fn follow(&mut self, bounds: Rect) {
        if !self.follows {
            return;
        }
        let roomy = self.fitted(bounds, 0.75, LARGEST_FITTED_ZOOM / 2.0);
        let zoom =
            if (0.5..=1.25).contains(&(self.goal.zoom / roomy.zoom)) { self.goal.zoom } else { roomy.zoom };
        (self.goal, self.fitted_to) = (Camera { zoom, ..roomy }, None);
        // A fast ship would outrun the glide.
        let slack = self.camera.viewport.size * 0.3 / self.camera.zoom;
        self.camera.centre = self.camera.centre.clamp(roomy.centre - slack, roomy.centre + slack);
    }

    pub fn restore(&mut self, view: store::SavedView) {
        let centre = DVec2::new(view.centre_col, view.centre_row);
        self.aim(Camera { centre, zoom: self.allowed(view.points_per_cell), ..self.goal });
    }

    pub fn view_to_save(&self) -> store::SavedView {
        let centre = match self.world.edges {
            Edges::Torus => self.goal.centre.rem_euclid(self.world.size.as_vector()),
            Edges::Dead => self.goal.centre,
        };
        store::SavedView { centre_col: centre.x, centre_row: centre.y, points_per_cell: self.goal.zoom }
    }

    fn fitted(&self, rect: Rect, share: f64, largest_zoom: f64) -> Camera {
        let size = self.goal.viewport.size;
        let room = (size - CONTROLS).max(size / 2.0) * share;
        let zoom = (room / rect.size.as_vector()).min_element().min(largest_zoom);
        // Small cells look even only at a whole number of points.
        let zoom = if zoom > 2.0 { zoom.floor() } else { zoom };
        Camera { centre: self.camera.nearest_copy(rect.middle(), self.world), zoom, ..self.goal }
    }

    fn allowed(&self, zoom: f64) -> f64 {
        zoom.clamp(self.fitted(self.world.size.rect(), 0.5, LARGEST_ZOOM / 8.0).zoom, LARGEST_ZOOM)
    }

    /// The user's own move, which ends following. A world with dead edges cannot be lost from sight.
    fn aim(&mut self, mut goal: Camera) {
        if self.world.edges == Edges::Dead {
            let slack = goal.viewport.size * 0.4 / goal.zoom;
            goal.centre = goal.centre.clamp(-slack, self.world.size.as_vector() + slack);
        }
        (self.goal, self.follows, self.fitted_to) = (goal, false, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Rule, Size};

    #[test]
    fn the_cell_under_the_pointer_stays_there_all_through_a_zoom() {
        let size = Size { width: 65_536, height: 65_536 };
        let mut navigator = Navigator::new(World { size, edges: Edges::Torus, rule: Rule::CONWAY });
        let pointer = DVec2::new(100.0, 650.0);
        let cell = navigator.camera.to_cell(pointer);
        navigator.zoom_at(Some(pointer), 1000.0);
        for _ in 0..60 {
            navigator.glide(1.0 / 60.0);
            assert!(navigator.camera.to_screen(cell).distance(pointer) < 0.01);
        }
        assert!(!navigator.is_gliding());
    }
}
