//! Following a pattern's commands for the view and the pace.
//!
//! The camera and the speed each follow until the user changes them. Pauses and loops end as soon as the user changes
//! either, edits the world or goes back in time, so that they never get in a builder's way. `STOP` pauses the run once.

use super::director::{Director, request_frame};
use super::document_client::DocumentClient;
use super::view::{Navigator, View};
use crate::life::document::{Command, Control, Status};
use crate::life::pattern::viewer::{Itinerary, ScriptView};
use crate::life::render::captions::CAPTION_SECONDS;
use crate::life::render::{Camera, WorldPoint};
use crate::life::screen::formatting;
use crate::life::store::SavedView;
use crate::life::world::Size;
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;

/// A waypoint that fits the pattern leaves it this fraction of the view, and zooms in no further than this.
const FITTED_FRACTION: f64 = 0.75;
const LARGEST_FITTED_ZOOM: f64 = 16.0;

pub struct CommandPlayer {
    /// The [`Status::branch`] of the world whose commands these are.
    branch: u64,
    itinerary: Itinerary,
    /// The view of the whole pattern when the player was made, and the pattern's size then.
    opening: ScriptView,
    opening_size: Size,
    /// This is `None` while the commands are not being followed.
    director: Option<Director>,
    /// Whether pauses and loops still apply.
    is_undisturbed: bool,
    /// The [`Status::revision`] that shows that the user has neither edited nor gone back.
    revision: u64,
    phase: Phase,
    /// The script's time, and the seconds for which the world has been held there.
    time: u64,
    held: f64,
    /// The time at which the worker has been told to pause.
    pause_at: Option<u64>,
    point_of_interest: Option<usize>,
    /// The message on show, and the seconds since it appeared.
    caption: Option<(Message, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Resting,
    /// The world has been told to run, but has not been seen to yet.
    Starting,
    Running,
    /// The world stands still for a `PAUSE`, and runs afterwards.
    Holding,
    /// The world is on its way back to the start, and runs from there.
    Rewinding,
}

impl CommandPlayer {
    pub(super) fn new(status: &Status, view: &View) -> Self {
        let camera = view.navigator.camera();
        Self {
            branch: status.branch,
            itinerary: Itinerary::new(&status.about.script.presentation),
            opening: ScriptView { centre: camera.centre.minus(origin(status)), zoom: camera.zoom },
            opening_size: view.live_bounds(status).map_or(Size::ONE_CELL, |live| live.size),
            director: None,
            is_undisturbed: false,
            revision: status.revision,
            phase: Phase::Resting,
            time: status.anchor.time_of(&status.generation),
            held: 0.0,
            pause_at: None,
            point_of_interest: None,
            caption: None,
        }
    }

    pub(super) fn is_for(&self, status: &Status) -> bool {
        self.branch == status.branch
    }

    /// Whether the camera, the speed, the pauses and the loop all follow the commands.
    pub fn is_in_charge(&self) -> bool {
        self.is_undisturbed
    }

    /// Returns the message on show, and the seconds since it appeared.
    pub fn caption(&self) -> Option<(&Message, f64)> {
        self.caption
            .as_ref()
            .filter(|(_, seconds)| *seconds < CAPTION_SECONDS)
            .map(|(text, seconds)| (text, *seconds))
    }

    pub(super) fn follow(&mut self, document: &mut DocumentClient, view: &mut View) {
        self.stop_following(document);
        let bounds = view.live_bounds(document.status());
        let navigator = &mut view.navigator;
        navigator.set_tracking(false);
        self.director = Some(Director::begin(document, navigator));
        if self.itinerary.only_fits() {
            navigator.toggle_following(bounds);
        }
        self.is_undisturbed = true;
        self.revision = document.status().revision;
        self.point_of_interest = None;
        self.set_pace(document);
    }

    /// Goes to the generation that the commands start from, in a world that has just been opened. With `runs`, the run
    /// starts there.
    pub(super) fn start(&mut self, runs: bool, document: &mut DocumentClient, cx: &Context) {
        let status = document.status();
        if let Some(time) = status.about.script.presentation.start_from.filter(|time| *time > self.time) {
            document.command(Command::Seek(status.anchor.generation_at(time)), cx);
            self.time = time;
            self.set_pace(document);
            if runs {
                self.run(document);
            }
        } else if runs {
            self.phase = Phase::Holding;
        }
    }

    pub(super) fn stop_following(&mut self, document: &mut DocumentClient) {
        if let Some(director) = self.director.take() {
            director.end(document);
        }
        self.is_undisturbed = false;
        self.phase = Phase::Resting;
        self.caption = None;
        self.set_pace(document);
    }

    /// Does the work of one frame.
    pub(super) fn advance(
        &mut self,
        egui: &egui::Context,
        is_editing: bool,
        document: &mut DocumentClient,
        view: &mut View,
        cx: &Context,
    ) {
        let elapsed = match &mut self.director {
            Some(director) => director.begin_frame(is_editing, &mut view.navigator),
            None => egui.input(|input| input.stable_dt).into(),
        };
        if let Some(director) = &self.director {
            let navigator = &view.navigator;
            let has_camera =
                if self.itinerary.only_fits() { navigator.is_following() } else { navigator.is_directed() };
            let is_unchanged = self.phase == Phase::Rewinding || self.revision == document.status().revision;
            self.is_undisturbed &= has_camera && director.has_speed(document) && is_unchanged && !is_editing;
            self.keep_time(elapsed, document, cx);
            if view.navigator.is_directed() {
                self.move_camera(document.status(), view);
                let message = self.itinerary.message(self.time, self.held).map(formatting::verbatim);
                self.set_caption(message);
            }
        }
        if let Some((_, seconds)) = &mut self.caption {
            *seconds += elapsed;
        }
        if self.phase == Phase::Holding || self.caption().is_some() {
            request_frame(egui, cx);
        }
    }

    /// Notices where the world is, and deals with its arrival at a pause, a stop or the end of the loop.
    fn keep_time(&mut self, elapsed: f64, document: &mut DocumentClient, cx: &Context) {
        let status = document.status();
        let time = status.anchor.time_of(&status.generation);
        let is_running = status.running;
        let has_arrived = !is_running && self.pause_at == Some(time);
        let previous_time = std::mem::replace(&mut self.time, time);
        if time != previous_time {
            self.held = 0.0;
        }
        self.phase = match self.phase {
            _ if is_running => Phase::Running,
            Phase::Rewinding if self.itinerary.loop_at.is_some_and(|end| time < end) => {
                self.revision = status.revision;
                Phase::Holding
            }
            Phase::Starting | Phase::Running if has_arrived => self.arrive(document, cx),
            Phase::Running => Phase::Resting,
            // The user has stepped the world, or gone to another generation.
            Phase::Holding if time != previous_time => Phase::Resting,
            phase => phase,
        };
        self.set_pace(document);
        if self.phase == Phase::Holding {
            self.held += elapsed;
            if !self.is_undisturbed || self.held >= self.itinerary.pause_at(time) {
                self.run(document);
            }
        } else if is_running {
            // The user may have cut a pause short.
            self.held = self.held.max(self.itinerary.pause_at(time));
        }
    }

    fn arrive(&self, document: &DocumentClient, cx: &Context) -> Phase {
        if self.itinerary.stop_at == Some(self.time) {
            cx.notices.info(msg!("commands-stopped"));
            Phase::Resting
        } else if self.is_undisturbed && self.itinerary.loop_at == Some(self.time) {
            document.command(Command::Seek(document.status().anchor.generation.clone()), cx);
            Phase::Rewinding
        } else {
            Phase::Holding
        }
    }

    fn run(&mut self, document: &DocumentClient) {
        document.run_if_paused();
        self.phase = Phase::Starting;
    }

    /// Sets the speed, and tells the worker where to pause next.
    fn set_pace(&mut self, document: &mut DocumentClient) {
        let itinerary = &self.itinerary;
        let mut stops = Vec::new();
        if let Some(director) = &mut self.director {
            stops.push(itinerary.stop_at);
            if let Some(rate) = itinerary.rate(self.time) {
                director.set_rate(rate, document);
            }
        }
        if self.is_undisturbed {
            stops.extend([itinerary.loop_at, itinerary.next_pause_after(self.time)]);
        }
        let next = stops.into_iter().flatten().filter(|stop| *stop > self.time).min();
        if std::mem::replace(&mut self.pause_at, next) != next {
            let generation = next.map(|time| document.status().anchor.generation_at(time));
            document.control(Control::PauseAt(generation));
        }
    }

    fn move_camera(&self, status: &Status, view: &mut View) {
        let Camera { viewport, grid, .. } = view.navigator.camera();
        let fitted = view.live_bounds(status).map_or(self.opening, |live| {
            let camera = Camera::fitting(viewport, live, grid);
            let zoom = (camera.zoom * FITTED_FRACTION).min(LARGEST_FITTED_ZOOM);
            ScriptView { centre: camera.centre.minus(origin(status)), zoom }
        });
        let wanted = self.itinerary.view(self.time, self.held, self.opening, self.opening_size, fitted);
        view.navigator.set_by_script(origin(status).moved(wanted.centre), wanted.zoom);
    }

    fn set_caption(&mut self, message: Option<Message>) {
        if message.as_ref() != self.caption.as_ref().map(|(shown, _)| shown) {
            self.caption = message.map(|message| (message, 0.0));
        }
    }

    pub(super) fn visit_next_point(&mut self, status: &Status, navigator: &mut Navigator, cx: &Context) {
        let count = self.itinerary.point_of_interest_count();
        if count == 0 {
            return cx.notices.info(msg!("commands-no-points"));
        }
        let index = self.point_of_interest.map_or(0, |index| (index + 1) % count);
        self.point_of_interest = Some(index);
        let time = status.anchor.time_of(&status.generation);
        let (view, message) = self.itinerary.point_of_interest(index, time, self.opening);
        let WorldPoint { cell, fraction } = origin(status).moved(view.centre);
        navigator.fly_to_view(SavedView {
            centre: cell,
            fraction: fraction.into(),
            points_per_cell: view.zoom,
        });
        let numbered = || msg!("commands-point", number = index as u64 + 1, count = count as u64);
        self.caption = Some((message.map_or_else(numbered, formatting::verbatim), 0.0));
    }
}

fn origin(status: &Status) -> WorldPoint {
    WorldPoint::corner_of(status.anchor.origin)
}
