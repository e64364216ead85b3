//! The camera's movement: it glides towards a goal, except under a dragging hand.

mod flight;
mod tracking;

use flight::Flight;
use glam::DVec2;

use crate::life::render::{Camera, Copies, Viewport, WorldPoint};
use crate::life::store;
use crate::life::world::{Grid, Rect, Size, Spot, Topology, Transform};

/// In points a cell.
const LARGEST_ZOOM: f64 = 96.0;
const LARGEST_FITTED_ZOOM: f64 = 28.0;
/// A small pattern that has just been opened needs room to move in.
const LARGEST_OPENING_ZOOM: f64 = 16.0;
const SMALLEST_CLEAR_ZOOM: f64 = 3.0;
/// Zooming out ends where the whole world is so many points long.
const SMALLEST_WORLD_LENGTH: f64 = 4.0;
/// The time in which a glide covers 63% of its way, in seconds.
const GLIDE_SECONDS: f64 = 0.07;
const FOLLOW_SECONDS: f64 = 0.35;
/// A glide skips all but this many views of its way.
const LONGEST_GLIDE: f64 = 3.0;
/// What the floating controls take of the viewport, in points.
const CONTROLS: DVec2 = DVec2::new(140.0, 150.0);
/// A whole world with large cells rises this far above the transport, and needs no room at its top.
const LIFT: f64 = 32.0;
/// What shows of an empty endless world.
const EMPTY_VIEW: Size = Size { width: 64, height: 48 };

/// A rectangle to show on a share of the view.
#[derive(Clone, Copy)]
struct Fit {
    rect: Rect,
    share: f64,
    largest_zoom: f64,
}

pub struct Navigator {
    /// In points.
    camera: Camera,
    goal: Camera,
    topology: Topology,
    /// Whether the user wants to see the copies beyond seams.
    repeats: bool,
    /// Whether the camera keeps the pattern in view.
    follows: bool,
    /// Whether it stays on one ship; see [`Self::track`].
    tracks: bool,
    /// Takes the place of the glide, on a long way to the goal.
    flight: Option<Flight>,
    /// Whether a scene's script moves the camera.
    is_scripted: bool,
    /// What the view was last fitted to, until the user moves it. It is fitted again when the window changes.
    fitted_to: Option<Fit>,
}

impl Navigator {
    pub fn new(topology: Topology, repeats: bool) -> Self {
        let viewport = Viewport { corner: DVec2::ZERO, size: DVec2::splat(800.0) };
        let camera = Camera::fitting(viewport, world_or_pattern(topology, None), Grid::Squares);
        Self {
            camera,
            goal: camera,
            topology,
            repeats,
            follows: false,
            tracks: false,
            flight: None,
            is_scripted: false,
            fitted_to: None,
        }
    }

    pub fn set_viewport(&mut self, viewport: Viewport) {
        if self.camera.viewport == viewport {
            return;
        }
        self.change_view(|this| (this.camera.viewport, this.goal.viewport) = (viewport, viewport));
        self.fit_again();
    }

    pub fn set_grid(&mut self, grid: Grid) {
        if self.camera.grid != grid {
            self.change_view(|this| (this.camera.grid, this.goal.grid) = (grid, grid));
            self.fit_again();
        }
    }

    fn fit_again(&mut self) {
        if let Some(fit) = self.fitted_to.filter(|_| !self.follows) {
            self.fit(fit);
            self.arrive();
        }
    }

    pub fn set_repeats(&mut self, repeats: bool) {
        self.change_view(|this| this.repeats = repeats);
    }

    /// Starts afresh in the middle of a world.
    pub fn enter(&mut self, topology: Topology) {
        let Camera { viewport, grid, .. } = self.camera;
        *self = Self::new(topology, self.repeats);
        self.set_viewport(viewport);
        self.set_grid(grid);
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Returns the world's own cell at a point of the view, also where the point lies on a copy of the world.
    pub fn world_cell_at(&self, point: DVec2) -> Option<Spot> {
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

    pub fn arrive(&mut self) {
        self.flight = None;
        self.change_view(|this| this.camera = this.goal);
    }

    pub fn glide(&mut self, seconds: f64) {
        if let Some(flight) = &mut self.flight {
            return match flight.advance(seconds) {
                Some((centre, zoom)) => self.camera = Camera { centre, zoom, ..self.camera },
                None => self.arrive(),
            };
        }
        let step =
            1.0 - (-seconds / if self.follows || self.tracks { FOLLOW_SECONDS } else { GLIDE_SECONDS }).exp();
        let (from, to) = (self.camera, self.goal);
        let zoom = from.zoom * (to.zoom / from.zoom).powf(step);
        // Moving the centre in step with the cells per point holds the cell under the pointer still.
        let zooms = (to.zoom / from.zoom - 1.0).abs() > 1e-9;
        let share_left = if zooms {
            (zoom.recip() - to.zoom.recip()) / (from.zoom.recip() - to.zoom.recip())
        } else {
            1.0 - step
        };
        let longest = LONGEST_GLIDE * to.viewport.size.length() / from.zoom.min(to.zoom);
        // Counted from the goal, so that rounding on a long way does not add up.
        let way_left = from.centre.minus(to.centre).clamp_length_max(longest) * share_left;
        self.change_view(|this| this.camera = Camera { zoom, centre: to.centre.moved(way_left), ..from });
        if (to.zoom / zoom - 1.0).abs() < 0.002 && way_left.length() * zoom < 0.5 {
            self.arrive();
        }
    }

    /// Moves the world with the hand, by so many points.
    pub fn drag(&mut self, by: DVec2) {
        self.set_goal(Camera { centre: self.camera.centre.moved(self.camera.in_cells(-by)), ..self.camera });
        self.arrive();
    }

    /// By a share of the view.
    pub fn pan(&mut self, share: DVec2) {
        let by = self.goal.in_cells(share * self.goal.viewport.size.min_element());
        self.set_goal(Camera { centre: self.goal.centre.moved(by), ..self.goal });
    }

    pub fn zoom_at(&mut self, point: Option<DVec2>, factor: f64) {
        if self.tracks {
            (self.goal.zoom, self.flight) = (self.clamped_zoom(self.goal.zoom * factor), None);
            return;
        }
        let point = point.unwrap_or(self.camera.viewport.centre());
        self.set_goal(self.goal.zoomed_at(point, self.clamped_zoom(self.goal.zoom * factor)));
    }

    /// Goes to a cell of the world, zooming in to at least `least_zoom`.
    pub fn centre_on(&mut self, cell: Spot, least_zoom: f64) {
        let centre = self.copies().nearest(cell.rect(), true).middle();
        self.set_goal(Camera { centre, zoom: self.goal.zoom.max(least_zoom), ..self.goal });
    }

    /// Along an endless side, this fits the pattern.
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

    /// With no pattern, or one that fills the world, this fits the world.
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

    /// Keeps a growing or travelling pattern in view, without zooming at its every breath.
    pub fn follow(&mut self, bounds: Rect) {
        if !self.follows {
            return;
        }
        let roomy = self.fitted(Fit {
            rect: self.as_shown(bounds),
            share: 0.75,
            largest_zoom: LARGEST_FITTED_ZOOM / 2.0,
        });
        let zoom =
            if (0.5..=1.25).contains(&(self.goal.zoom / roomy.zoom)) { self.goal.zoom } else { roomy.zoom };
        (self.goal, self.fitted_to, self.flight) = (Camera { zoom, ..roomy }, None, None);
        // A fast ship would outrun the glide.
        let slack = self.camera.viewport.size * 0.3 / self.camera.zoom;
        self.camera.centre =
            self.camera.centre.clamped(roomy.centre.moved(-slack), roomy.centre.moved(slack));
    }

    pub fn is_scripted(&self) -> bool {
        self.is_scripted
    }

    pub fn set_scripted(&mut self, is_scripted: bool) {
        self.is_scripted = is_scripted;
    }

    /// A move by a scene's script, which makes its own glides.
    pub fn set_by_script(&mut self, centre: WorldPoint, zoom: f64) {
        self.goal = Camera { centre, zoom: self.clamped_zoom(zoom), ..self.goal };
        (self.camera, self.fitted_to) = (self.goal, None);
    }

    pub fn restore(&mut self, view: store::SavedView) {
        let centre = WorldPoint::corner_of(view.centre).moved(view.fraction.into());
        self.set_goal(Camera { centre, zoom: self.clamped_zoom(view.points_per_cell), ..self.goal });
    }

    pub fn view_to_save(&self) -> store::SavedView {
        let centre = Copies::new(self.topology, self.goal, self.repeats).folded_centre();
        store::SavedView {
            centre: centre.cell,
            fraction: centre.fraction.into(),
            points_per_cell: self.goal.zoom,
        }
    }

    fn world_fit(&self, bounds: Option<Rect>) -> Fit {
        let largest_zoom = if self.topology.size().is_some() { LARGEST_ZOOM } else { LARGEST_FITTED_ZOOM };
        Fit { rect: world_or_pattern(self.topology, bounds), share: 1.0, largest_zoom }
    }

    fn fit_within_world(&mut self, rect: Rect, largest_zoom: f64) {
        let (pattern, world) =
            (Fit { rect: self.as_shown(rect), share: 0.92, largest_zoom }, self.world_fit(Some(rect)));
        let fills_world = self.topology.size().is_some() && self.zoom_for(pattern) <= self.zoom_for(world);
        self.fit(if fills_world { world } else { pattern });
    }

    /// Without repeats, what reaches over a seam shows at both sides of the world.
    fn as_shown(&self, rect: Rect) -> Rect {
        let parts = self.topology.pieces_once(rect).map(|piece| piece.rect);
        if self.repeats { rect } else { parts.reduce(Rect::union).unwrap_or(rect) }
    }

    fn fit(&mut self, fit: Fit) {
        self.set_goal(self.fitted(fit));
        self.fitted_to = Some(fit);
    }

    fn fitted(&self, fit: Fit) -> Camera {
        let centre = self.copies().nearest(fit.rect, true).middle();
        let camera = Camera { centre, zoom: self.zoom_for(fit), ..self.goal };
        Camera { centre: centre.moved(camera.in_cells(DVec2::Y * self.lift(fit.rect))), ..camera }
    }

    fn lift(&self, rect: Rect) -> f64 {
        if rect == self.topology.extent() && rect.size.height <= 128 { LIFT } else { 0.0 }
    }

    fn zoom_for(&self, Fit { rect, share, largest_zoom }: Fit) -> f64 {
        let size = self.goal.viewport.size;
        let room = (size - CONTROLS + DVec2::Y * 2.0 * self.lift(rect)).max(size / 2.0) * share;
        let zoom = (room / self.goal.grid.extent(rect.size)).min_element().min(largest_zoom);
        // Small cells look even only at a whole number of points.
        if zoom > 2.0 { zoom.floor() } else { zoom }
    }

    fn clamped_zoom(&self, zoom: f64) -> f64 {
        zoom.clamp(
            SMALLEST_WORLD_LENGTH / self.topology.extent().size.as_vector().max_element(),
            LARGEST_ZOOM,
        )
    }

    /// The user's own move, which ends following.
    fn set_goal(&mut self, goal: Camera) {
        (self.goal, self.follows, self.fitted_to) = (self.kept_in_view(goal), false, None);
        (self.tracks, self.flight) = (false, None);
        self.is_scripted = false;
    }

    /// A world that shows alone cannot be lost from sight.
    fn kept_in_view(&self, camera: Camera) -> Camera {
        if Copies::new(self.topology, camera, self.repeats).are_shown() {
            return camera;
        }
        let (slack, [first, last]) =
            (camera.viewport.size * 0.4 / camera.zoom, self.copies().home().corners());
        Camera { centre: camera.centre.clamped(first.moved(-slack), last.moved(slack)), ..camera }
    }

    /// If `change` makes the copies vanish, the world itself takes the place of the one that was in view.
    fn change_view(&mut self, change: impl FnOnce(&mut Self)) {
        let (before, repeated) = (self.copies(), self.repeats);
        change(self);
        if before.are_shown() && !self.copies().are_shown() {
            let last_seen =
                Copies::new(self.topology, Camera { centre: self.camera.centre, ..before.camera }, repeated);
            let (copy, world) = (last_seen.home(), self.topology.extent());
            for camera in [&mut self.camera, &mut self.goal] {
                camera.centre =
                    camera.centre.transformed(Transform::moving(world.col - copy.col, world.row - copy.row));
            }
            self.goal = self.kept_in_view(self.goal);
        }
    }
}

/// All of the world along a side with ends, and the pattern along an endless one.
fn world_or_pattern(topology: Topology, bounds: Option<Rect>) -> Rect {
    let live = bounds.unwrap_or(topology.extent().centred(EMPTY_VIEW));
    let (col, width) = topology.width().map_or((live.col, live.size.width), |width| (0, width));
    let (row, height) = topology.height().map_or((live.row, live.size.height), |height| (0, height));
    Rect { col, row, size: Size { width, height } }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn navigator(suffix: &str) -> Navigator {
        Navigator::new(Topology::from_suffix(suffix).unwrap().unwrap_or(Topology::PLANE), true)
    }

    /// Returns the frames that it takes.
    fn glide_to_rest(navigator: &mut Navigator, mut check: impl FnMut(Camera)) -> usize {
        (1..1000)
            .find(|_| {
                navigator.glide(1.0 / 60.0);
                check(navigator.camera);
                !navigator.is_gliding()
            })
            .unwrap()
    }

    #[test]
    fn the_cell_under_the_pointer_stays_there_all_through_a_zoom() {
        let mut far = navigator("");
        far.centre_on(Spot { col: 1 << 60, row: -(1 << 60) }, 0.0);
        far.zoom_at(None, 0.001);
        far.arrive();
        for mut navigator in [navigator("T65536"), far] {
            let pointer = DVec2::new(100.0, 650.0);
            let cell = navigator.camera.to_world(pointer);
            navigator.zoom_at(Some(pointer), 1000.0);
            let frames = glide_to_rest(&mut navigator, |camera| {
                assert!(camera.to_screen(cell).distance(pointer) < 0.01)
            });
            assert!(frames <= 60);
        }
    }

    #[test]
    fn a_far_cell_is_reached_exactly_and_soon() {
        let (mut navigator, cell) = (navigator(""), Spot { col: (1 << 60) + 1, row: -(1 << 60) - 3 });
        navigator.centre_on(cell, 8.0);
        assert!(glide_to_rest(&mut navigator, drop) <= 60);
        assert_eq!(navigator.camera.centre, WorldPoint { cell, fraction: DVec2::splat(0.5) });
    }

    #[test]
    fn the_world_stays_in_view_when_its_copies_go() {
        for suffix in ["T40", "T40+7,30", "K40*,30", "S40", "T0,7"] {
            for zooms_out in [false, true] {
                let mut navigator = navigator(suffix);
                navigator.drag(DVec2::new(-50_000.0, 70_000.0));
                match zooms_out {
                    true => navigator.zoom_at(Some(DVec2::ZERO), 1e-30),
                    false => navigator.set_repeats(false),
                }
                glide_to_rest(&mut navigator, drop);
                assert!(!navigator.copies().are_shown());
                assert!(
                    navigator.camera.seen().intersection(navigator.topology.extent()).is_some(),
                    "{suffix}"
                );
            }
        }
    }
}
