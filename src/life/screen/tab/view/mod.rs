//! A tab's view of its world: the camera, the picture of the cells, and the area that the minimap shows.
//!
//! The worker, which is the thread that holds the world, sends *samples*: the cells of an area at about the
//! resolution at which they are shown. The camera *glides*, which means that it eases towards a goal.

mod cell_view;
mod map_frame;
mod navigator;

use std::rc::Rc;
use std::time::{Duration, Instant};

use cell_view::CellView;
pub use cell_view::guards_against_strobing;
use glam::DVec2;
use map_frame::MapFrame;
pub use navigator::Navigator;

use super::document_client::DocumentClient;
use crate::life::document::{Control, Status};
use crate::life::engine::Sample;
use crate::life::render::cells::LifeRenderer;
use crate::life::render::{Camera, Copies, Viewport};
use crate::life::screen::geometry::to_vector;
use crate::life::store::SavedView;
use crate::life::world::{CellGrid, Rect, Topology};
use crate::shared::text::Message;
use crate::shared::ui::context::Context;
use crate::shared::ui::screen::FrameTarget;

/// The time by which the first frame of a glide advances it.
const FIRST_GLIDE_FRAME: Duration = Duration::from_millis(16);

pub struct View {
    pub navigator: Navigator,
    cells: CellView,
    map_frame: MapFrame,
    /// The bounds of the live cells that the worker last reported. See [`Self::live_bounds`].
    reported_bounds: Option<Rect>,
    /// When the camera last moved, while it glides.
    last_glide: Option<Instant>,
    pixels_per_point: f64,
}

impl View {
    pub(super) fn new(topology: Topology, renderer: Rc<LifeRenderer>, cx: &Context) -> Self {
        Self {
            navigator: Navigator::new(topology, cx.settings.repeats),
            cells: CellView::new(renderer, cx),
            map_frame: MapFrame::default(),
            reported_bounds: None,
            last_glide: None,
            pixels_per_point: 1.0,
        }
    }

    /// Drops the pictures, which belong to the old renderer's device and take much of its memory.
    pub fn start_afresh(&mut self, renderer: Rc<LifeRenderer>, cx: &Context) {
        let shows_activity = self.shows_activity();
        self.cells = CellView::new(renderer, cx);
        self.set_shows_activity(shows_activity);
    }

    /// Makes [`Self::update`] ask the worker for samples again.
    pub(super) fn forget_request(&mut self) {
        self.cells.forget_request();
    }

    pub fn set_pixels_per_point(&mut self, pixels_per_point: f64) {
        self.pixels_per_point = pixels_per_point;
    }

    pub(super) fn set_canvas(&mut self, canvas: egui::Rect, grid: CellGrid, cx: &Context) {
        let size = to_vector(canvas.size().to_pos2()).max(DVec2::ONE);
        self.navigator.set_viewport(Viewport { corner: to_vector(canvas.min), size });
        self.navigator.set_repeats(cx.settings.repeats);
        self.navigator.set_grid(grid);
    }

    /// Returns the same as [`Navigator::copies`], but with the camera in pixels instead of points.
    pub fn copies_px(&self) -> Copies {
        self.navigator.copies().scaled(self.pixels_per_point)
    }

    /// Returns whether the activity view is on, in which settled cells fade and active ones glow.
    pub fn shows_activity(&self) -> bool {
        self.cells.shows_activity
    }

    pub(super) fn set_shows_activity(&mut self, shows_activity: bool) {
        self.cells.shows_activity = shows_activity;
    }

    pub fn map_frame(&self) -> &MapFrame {
        &self.map_frame
    }

    /// The area of the minimap keeps still while the user drags in it.
    pub fn set_map_dragged(&mut self, is_dragged: bool) {
        self.map_frame.is_frozen = is_dragged;
    }

    /// Returns whether the worker should report the bounds of the live cells. Where they are expensive to find, they
    /// are found only while the camera follows the pattern.
    pub(super) fn wants_bounds(&self, status: &Status) -> bool {
        self.navigator.is_following() || status.world.topology.has_cheap_bounds(status.occupied.to_f64())
    }

    pub(super) fn has_requested_bounds(&self) -> bool {
        self.cells.has_requested_bounds()
    }

    /// Returns the bounds of the live cells. A world whose bounds are too expensive to find counts as full.
    pub fn live_bounds(&self, status: &Status) -> Option<Rect> {
        if self.wants_bounds(status) { self.reported_bounds } else { Some(status.world.topology.extent()) }
    }

    pub(super) fn set_live_bounds(&mut self, bounds: Option<Rect>) {
        self.reported_bounds = bounds;
        if let Some(live) = bounds {
            self.navigator.follow(live);
        }
    }

    pub(super) fn enter_world(&mut self, topology: Topology) {
        self.navigator.enter(topology);
        self.map_frame = MapFrame::default();
    }

    /// Points the camera at a world that has just been opened: as in its saved view, or else fitted to
    /// `bounds`.
    pub(super) fn show_opened(&mut self, grid: CellGrid, saved: Option<SavedView>, bounds: Option<Rect>) {
        self.navigator.set_grid(grid);
        self.reported_bounds = bounds;
        match saved {
            Some(view) => self.navigator.restore(view),
            None => self.navigator.fit_opened(bounds),
        }
        self.navigator.arrive();
    }

    /// Takes the samples of an update from the worker.
    pub(super) fn receive(
        &mut self,
        main: Option<Sample>,
        overview: Option<Sample>,
        activity: Option<Sample>,
        status: &Status,
        bounds: Option<Rect>,
        cx: &Context,
    ) {
        self.cells.receive_activity(activity, status);
        self.cells.receive(main, overview, status, bounds, cx);
    }

    /// Moves the camera by a frame, requests samples of the area in view, and applies changes of the colours.
    pub fn update(&mut self, document: &DocumentClient, cx: &Context) {
        if self.navigator.is_gliding() {
            let elapsed = self.last_glide.map_or(FIRST_GLIDE_FRAME, |last| last.elapsed());
            self.navigator.glide(elapsed.as_secs_f64());
            cx.waker.wake();
        }
        self.last_glide = self.navigator.is_gliding().then(Instant::now);
        document.set_saved_view(self.navigator.view_to_save());
        let status = document.status();
        self.map_frame.update(self.navigator.copies(), self.live_bounds(status));
        let wants_bounds = self.wants_bounds(status);
        if let Some(request) =
            self.cells.new_request(self.copies_px(), self.map_frame.rect(), wants_bounds, cx)
        {
            document.control(Control::Look(request));
        }
        self.cells.recolour(cx);
    }

    /// Returns whether the picture is of the area that was last requested.
    pub fn is_up_to_date(&self) -> bool {
        self.cells.is_current()
    }

    /// Draws the cells. `minimap` is the minimap's camera, in points.
    pub fn draw(&self, target: &mut FrameTarget<'_>, minimap: Option<Camera>, cx: &Context) {
        let minimap = minimap.map(|camera| camera.scaled(self.pixels_per_point));
        self.cells.draw(target, self.copies_px(), minimap, cx);
    }

    /// Returns a picture of the cells alone, scaled down if necessary to `longest_side` pixels.
    pub fn capture(&self, longest_side: f64, cx: &Context) -> Result<image::RgbaImage, Message> {
        self.cells.capture(self.copies_px(), longest_side, cx)
    }
}
