//! The camera's movement. The camera *glides* towards a goal, easing in to it, except that a drag or a gallery
//! scene's script moves it at once. The way to an object or a bookmark is a *flight*, which zooms out and in again.
//!
//! All zooms are in points per cell. Where a world's edges are joined at a *seam*, the view may show *copies*
//! of the world beyond it.

mod flight;
#[cfg(test)]
mod tests;
mod tracking;

use flight::Flight;
use glam::DVec2;

use crate::life::render::{Camera, Copies, Viewport, WorldPoint};
use crate::life::store;
use crate::life::world::{CellGrid, CellPos, Rect, Size, Topology, Transform};

const LARGEST_ZOOM: f64 = 96.0;
/// The largest zoom to which a pattern is fitted.
const LARGEST_FITTED_ZOOM: f64 = 28.0;
/// The largest zoom for a pattern that has just been opened, which needs room to move in.
const LARGEST_OPENING_ZOOM: f64 = 16.0;
/// The smallest zoom at which single cells are easy to see.
const SMALLEST_CLEAR_ZOOM: f64 = 3.0;
/// Zooming out ends where the whole world is this many points long.
const SMALLEST_WORLD_LENGTH: f64 = 4.0;
/// The time in which a glide covers 63% of its distance, in seconds.
const GLIDE_SECONDS: f64 = 0.07;
/// The same as [`GLIDE_SECONDS`], while the camera follows a pattern or tracks a ship.
const FOLLOW_SECONDS: f64 = 0.35;
/// The longest distance that is glided, in diagonals of the view. The rest of a longer one is skipped.
const LONGEST_GLIDE: f64 = 3.0;
/// The width and height that the floating controls take from the viewport, in points.
const CONTROLS_SIZE: DVec2 = DVec2::new(140.0, 150.0);
/// A fitted world of few rows is raised by this many points, to clear the playback controls. It needs no
/// margin at its top.
const LIFT: f64 = 32.0;
/// The area that is shown of an empty endless world.
const EMPTY_VIEW: Size = Size { width: 64, height: 48 };
/// The most rows of a world that is raised by [`LIFT`].
const MOST_LIFTED_ROWS: i64 = 128;
/// As the argument of [`Copies::nearest`], this skips the copies that are mirrored or rotated.
const UPRIGHT_ONLY: bool = true;

/// A rectangle to fit into the view.
#[derive(Clone, Copy)]
struct Fit {
    rect: Rect,
    /// The fraction of the available room that the rectangle may take.
    fraction: f64,
    largest_zoom: f64,
}

pub struct Navigator {
    /// The camera as it is now, in points.
    camera: Camera,
    goal: Camera,
    topology: Topology,
    /// Whether the user wants to see the copies beyond seams.
    repeats: bool,
    /// Whether the camera keeps the pattern in view.
    follows: bool,
    /// Whether the camera stays on one ship. See [`Self::track`].
    tracks: bool,
    /// A long move to the goal, which takes the place of the glide.
    flight: Option<Flight>,
    /// Whether a scene's script moves the camera.
    is_directed: bool,
    /// What the view was last fitted to, until the user moves it. The view is fitted again when the viewport
    /// changes.
    fitted_to: Option<Fit>,
    /// The width that the palette takes from the left of the view, in points. A fit keeps clear of it.
    covered_width: f64,
}

impl Navigator {
    pub fn new(topology: Topology, repeats: bool) -> Self {
        let viewport = Viewport { corner: DVec2::ZERO, size: DVec2::splat(800.0) };
        let camera = Camera::fitting(viewport, world_or_pattern(topology, None), CellGrid::Squares);
        Self {
            camera,
            goal: camera,
            topology,
            repeats,
            follows: false,
            tracks: false,
            flight: None,
            is_directed: false,
            fitted_to: None,
            covered_width: 0.0,
        }
    }

    pub fn set_viewport(&mut self, viewport: Viewport) {
        if self.camera.viewport == viewport {
            return;
        }
        self.change_view(|this| {
            this.camera.viewport = viewport;
            this.goal.viewport = viewport;
        });
        self.fit_again();
    }

    /// The view stays as it is until the next fit.
    pub fn set_covered_width(&mut self, width: f64) {
        self.covered_width = width.min(self.camera.viewport.size.x / 2.0);
    }

    pub fn set_grid(&mut self, grid: CellGrid) {
        if self.camera.grid != grid {
            self.change_view(|this| {
                this.camera.grid = grid;
                this.goal.grid = grid;
            });
            self.fit_again();
        }
    }

    fn fit_again(&mut self) {
        if let Some(fit) = self.fitted_to
            && !self.follows
        {
            self.fit(fit);
            self.arrive();
        }
    }

    pub fn set_repeats(&mut self, repeats: bool) {
        self.change_view(|this| this.repeats = repeats);
    }

    /// Resets the camera to the middle of a new world.
    pub fn enter(&mut self, topology: Topology) {
        let Camera { viewport, grid, .. } = self.camera;
        *self = Self { covered_width: self.covered_width, ..Self::new(topology, self.repeats) };
        self.set_viewport(viewport);
        self.set_grid(grid);
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Returns the world's own cell at a point of the view, also where the point lies on a copy of the world.
    pub fn world_cell_at(&self, point: DVec2) -> Option<CellPos> {
        let copies = self.copies();
        copies.cell_at(copies.camera.cell_at(point))
    }

    pub fn topology(&self) -> Topology {
        self.topology
    }

    pub fn copies(&self) -> Copies {
        Copies::new(self.topology, self.camera, self.repeats)
    }

    pub fn is_gliding(&self) -> bool {
        self.camera != self.goal || self.flight.is_some()
    }

    /// Ends a glide or a flight by jumping to the goal.
    pub fn arrive(&mut self) {
        self.flight = None;
        self.change_view(|this| this.camera = this.goal);
    }

    /// Moves the camera towards its goal, as far as it gets in `seconds`.
    pub fn glide(&mut self, seconds: f64) {
        if let Some(flight) = &mut self.flight {
            return match flight.advance(seconds) {
                Some((centre, zoom)) => self.camera = Camera { centre, zoom, ..self.camera },
                None => self.arrive(),
            };
        }
        let time_constant = if self.follows || self.tracks { FOLLOW_SECONDS } else { GLIDE_SECONDS };
        let progress = 1.0 - (-seconds / time_constant).exp();
        let from = self.camera;
        let to = self.goal;
        let zoom = from.zoom * (to.zoom / from.zoom).powf(progress);
        // The centre moves in proportion to 1 / zoom, which holds the cell under the pointer still.
        let zooms = (to.zoom / from.zoom - 1.0).abs() > 1e-9;
        let fraction_left = if zooms {
            (zoom.recip() - to.zoom.recip()) / (from.zoom.recip() - to.zoom.recip())
        } else {
            1.0 - progress
        };
        let longest = LONGEST_GLIDE * to.viewport.size.length() / from.zoom.min(to.zoom);
        // The centre is measured from the goal, so that rounding errors over a long distance do not add up.
        let displacement_left = from.centre.minus(to.centre).clamp_length_max(longest) * fraction_left;
        self.change_view(|this| {
            this.camera = Camera { zoom, centre: to.centre.moved(displacement_left), ..from }
        });
        // The glide ends within 0.2% of the zoom and half a point of the goal.
        if (to.zoom / zoom - 1.0).abs() < 0.002 && displacement_left.length() * zoom < 0.5 {
            self.arrive();
        }
    }

    /// Moves the world with the pointer, by a distance in points.
    pub fn drag(&mut self, by: DVec2) {
        self.set_goal(Camera { centre: self.camera.centre.moved(self.camera.in_cells(-by)), ..self.camera });
        self.arrive();
    }

    /// Pans by a fraction of the view's shorter side.
    pub fn pan(&mut self, fraction: DVec2) {
        let by = self.goal.in_cells(fraction * self.goal.viewport.size.min_element());
        self.set_goal(Camera { centre: self.goal.centre.moved(by), ..self.goal });
    }

    /// Zooms about `point`, or else about the middle of the view. A ship that is tracked stays in the middle.
    pub fn zoom_at(&mut self, point: Option<DVec2>, factor: f64) {
        if self.tracks {
            self.goal.zoom = self.clamped_zoom(self.goal.zoom * factor);
            self.flight = None;
            return;
        }
        let point = point.unwrap_or(self.camera.viewport.centre());
        self.set_goal(self.goal.zoomed_at(point, self.clamped_zoom(self.goal.zoom * factor)));
    }

    pub fn zoom_to(&mut self, zoom: f64) {
        self.zoom_at(None, zoom / self.goal.zoom);
    }

    /// Goes to a cell of the world, zooming in to at least `least_zoom`.
    pub fn centre_on(&mut self, cell: CellPos, least_zoom: f64) {
        let centre = self.copies().nearest(cell.rect(), UPRIGHT_ONLY).middle();
        self.set_goal(Camera { centre, zoom: self.goal.zoom.max(least_zoom), ..self.goal });
    }

    /// Fits the whole world. Along an endless side, it fits `bounds` instead.
    pub fn fit_world(&mut self, bounds: Option<Rect>) {
        self.fit(self.world_fit(bounds));
    }

    /// Fits a pattern that has just been opened, or its whole world if the cells still show there.
    pub fn fit_opened(&mut self, bounds: Option<Rect>) {
        let world = self.world_fit(bounds);
        match bounds {
            Some(_) if self.topology.size().is_some() && self.zoom_for(world) >= SMALLEST_CLEAR_ZOOM => {
                self.fit(world)
            }
            Some(live) => self.fit_within_world(live, LARGEST_OPENING_ZOOM),
            None => self.fit(world),
        }
    }

    /// Fits the pattern. If there is none, or it fills the world, the world is fitted instead.
    pub fn fit_pattern(&mut self, bounds: Option<Rect>) {
        match bounds {
            Some(live) => self.fit_within_world(live, LARGEST_FITTED_ZOOM),
            None => self.fit_world(None),
        }
    }

    pub fn is_following(&self) -> bool {
        self.follows
    }

    pub fn toggle_following(&mut self, bounds: Option<Rect>) {
        self.follows ^= true;
        if let Some(live) = bounds {
            self.follow(live);
        }
    }

    /// While following is on, keeps a growing or travelling pattern in view. Small changes of its size do not
    /// change the zoom.
    pub fn follow(&mut self, bounds: Rect) {
        if !self.follows {
            return;
        }
        let with_margin = self.fitted(Fit {
            rect: self.as_shown(bounds),
            fraction: 0.75,
            largest_zoom: LARGEST_FITTED_ZOOM / 2.0,
        });
        let zoom = if (0.5..=1.25).contains(&(self.goal.zoom / with_margin.zoom)) {
            self.goal.zoom
        } else {
            with_margin.zoom
        };
        self.goal = Camera { zoom, ..with_margin };
        self.fitted_to = None;
        self.flight = None;
        // The camera is kept near its goal, because a fast ship would outrun the glide.
        let slack = self.camera.viewport.size * 0.3 / self.camera.zoom;
        self.camera.centre =
            self.camera.centre.clamped(with_margin.centre.moved(-slack), with_margin.centre.moved(slack));
    }

    pub fn is_directed(&self) -> bool {
        self.is_directed
    }

    pub fn set_directed(&mut self, is_directed: bool) {
        self.is_directed = is_directed;
    }

    /// Moves the camera at once, for a scene's script, which does its own smoothing.
    pub fn set_by_script(&mut self, centre: WorldPoint, zoom: f64) {
        self.goal = Camera { centre, zoom: self.clamped_zoom(zoom), ..self.goal };
        self.camera = self.goal;
        self.fitted_to = None;
    }

    pub fn restore(&mut self, view: store::SavedView) {
        let centre = WorldPoint::corner_of(view.centre).moved(view.fraction.into());
        self.set_goal(Camera { centre, zoom: self.clamped_zoom(view.points_per_cell), ..self.goal });
    }

    pub fn view_to_save(&self) -> store::SavedView {
        self.saved_view(self.goal)
    }

    fn saved_view(&self, camera: Camera) -> store::SavedView {
        let centre = Copies::new(self.topology, camera, self.repeats).folded_centre();
        store::SavedView {
            centre: centre.cell,
            fraction: centre.fraction.into(),
            points_per_cell: camera.zoom,
        }
    }

    fn world_fit(&self, bounds: Option<Rect>) -> Fit {
        let largest_zoom = if self.topology.size().is_some() { LARGEST_ZOOM } else { LARGEST_FITTED_ZOOM };
        Fit { rect: world_or_pattern(self.topology, bounds), fraction: 1.0, largest_zoom }
    }

    fn fit_within_world(&mut self, rect: Rect, largest_zoom: f64) {
        let pattern = Fit { rect: self.as_shown(rect), fraction: 0.92, largest_zoom };
        let world = self.world_fit(Some(rect));
        let fills_world = self.topology.size().is_some() && self.zoom_for(pattern) <= self.zoom_for(world);
        self.fit(if fills_world { world } else { pattern });
    }

    /// Returns the area that `rect` takes on the screen. Without copies, what reaches over a seam shows at
    /// both sides of the world.
    fn as_shown(&self, rect: Rect) -> Rect {
        let parts = self.topology.pieces_once(rect).map(|piece| piece.rect);
        if self.repeats { rect } else { parts.reduce(Rect::union).unwrap_or(rect) }
    }

    fn fit(&mut self, fit: Fit) {
        self.set_goal(self.fitted(fit));
        self.fitted_to = Some(fit);
    }

    /// Returns the camera that shows `fit`.
    fn fitted(&self, fit: Fit) -> Camera {
        let centre = self.copies().nearest(fit.rect, UPRIGHT_ONLY).middle();
        let camera = Camera { centre, zoom: self.zoom_for(fit), ..self.goal };
        let aside = DVec2::new(-self.covered_width / 2.0, self.lift(fit.rect));
        Camera { centre: centre.moved(camera.in_cells(aside)), ..camera }
    }

    /// Returns by how many points `rect` is raised when it is fitted.
    fn lift(&self, rect: Rect) -> f64 {
        if rect == self.topology.extent() && rect.size.height <= MOST_LIFTED_ROWS { LIFT } else { 0.0 }
    }

    fn zoom_for(&self, Fit { rect, fraction, largest_zoom }: Fit) -> f64 {
        let size = self.goal.viewport.size - DVec2::X * self.covered_width;
        let room = (size - CONTROLS_SIZE + DVec2::Y * 2.0 * self.lift(rect)).max(size / 2.0) * fraction;
        let zoom = (room / self.goal.grid.extent(rect.size)).min_element().min(largest_zoom);
        // Small cells look even only if they are a whole number of points wide.
        if zoom > 2.0 { zoom.floor() } else { zoom }
    }

    fn clamped_zoom(&self, zoom: f64) -> f64 {
        zoom.clamp(
            SMALLEST_WORLD_LENGTH / self.topology.extent().size.as_vector().max_element(),
            LARGEST_ZOOM,
        )
    }

    /// Sets a new goal, and ends following, tracking, a flight and a script's control.
    fn set_goal(&mut self, goal: Camera) {
        self.goal = self.kept_in_view(goal);
        self.follows = false;
        self.fitted_to = None;
        self.tracks = false;
        self.flight = None;
        self.is_directed = false;
    }

    /// Returns `camera`, moved if necessary so that a world that is shown without copies stays in view.
    fn kept_in_view(&self, camera: Camera) -> Camera {
        if Copies::new(self.topology, camera, self.repeats).are_shown() {
            return camera;
        }
        // The centre may leave the world by 40% of the view, so at least 10% of the view's span is on the
        // world.
        let slack = camera.viewport.size * 0.4 / camera.zoom;
        let [first, last] = self.copies().home().corners();
        Camera { centre: camera.centre.clamped(first.moved(-slack), last.moved(slack)), ..camera }
    }

    /// Applies `change`. If that hides the world's copies, the camera moves from the copy that was in view to
    /// the world itself.
    fn change_view(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.copies();
        let repeated = self.repeats;
        change(self);
        if before.are_shown() && !self.copies().are_shown() {
            let last_seen =
                Copies::new(self.topology, Camera { centre: self.camera.centre, ..before.camera }, repeated);
            let copy = last_seen.home();
            let world = self.topology.extent();
            for camera in [&mut self.camera, &mut self.goal] {
                camera.centre =
                    camera.centre.transformed(Transform::moving(world.col - copy.col, world.row - copy.row));
            }
            self.goal = self.kept_in_view(self.goal);
        }
    }
}

/// Returns a rectangle that spans the world along each bounded side, and the pattern along each endless one.
fn world_or_pattern(topology: Topology, bounds: Option<Rect>) -> Rect {
    let live = bounds.unwrap_or(topology.extent().centred(EMPTY_VIEW));
    let (col, width) = topology.width().map_or((live.col, live.size.width), |width| (0, width));
    let (row, height) = topology.height().map_or((live.row, live.size.height), |height| (0, height));
    Rect { col, row, size: Size { width, height } }
}
