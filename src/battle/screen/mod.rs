//! The battle screen: the menu, the three modes (real-time, turn-based, and legion with its whole armies),
//! replays of saved battles, and the demo, which plays battles unattended.
//!
//! [`page::Page`] holds the flow from page to page, and knows nothing of files, the audio device or the GPU.
//! [`BattleScreen`] adds those.

mod actions;
mod banners;
mod bar;
mod clock;
mod demo;
mod event_playback;
pub mod film;
mod formation_picker;
mod graphics;
mod help;
mod legion;
mod overlay;
mod page;
mod records;
mod series;
mod sound_control;
mod title;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{CursorIcon, Event, Ui};

use self::actions::{Action, Keys};
use self::demo::Demo;
use self::film::FilmDialog;
use self::graphics::Graphics;
use self::overlay::{Overlay, egui_colour};
use self::page::Page;
use self::records::Records;
use self::series::Series;
use self::sound_control::SoundControl;
use super::audio::Sound;
use crate::battle::game::record::Record;
use crate::battle::game::{Mode, Setup};
use crate::battle::random_seed;
use crate::battle::scene::palette;
use crate::shared::text::{Message, msg};
use crate::shared::ui::context::Context;
use crate::shared::ui::help::HelpSection;
use crate::shared::ui::keep_awake::KeepAwake;
use crate::shared::ui::request::{Request, ScreenId};
use crate::shared::ui::screen::{FrameTarget, Incoming, Screen};
use crate::shared::ui::{bindings, chord};

/// The clock of decorative motion wraps after this many seconds.
const AMBIENT_PERIOD: f32 = 16_384.0;
/// The most that playback advances in one frame, so that it does not jump ahead after a stall.
const LONGEST_FRAME: Duration = Duration::from_millis(500);

/// How long the demo shows a change of the sound settings.
const STATUS_TIME: Duration = Duration::from_secs(2);

/// How the battle screen opens.
pub struct BattleLaunch {
    /// The first battle. The seeds of later battles count up from its seed.
    pub setup: Setup,
    pub first: FirstPage,
    /// Where finished battles are recorded, instead of the records folder.
    pub record_to: Option<PathBuf>,
    /// Mutes this run without changing the settings.
    pub mute: bool,
}

pub enum FirstPage {
    Menu,
    /// The first page of the setup's mode.
    Game,
    Demo,
    /// The games of a record.
    Replay(Vec<Record>),
}

impl Default for BattleLaunch {
    fn default() -> BattleLaunch {
        BattleLaunch {
            setup: Setup::new(Mode::Realtime, random_seed()),
            first: FirstPage::Menu,
            record_to: None,
            mute: false,
        }
    }
}

pub struct BattleScreen {
    page: Page,
    series: Series,
    demo: Option<Demo>,
    keep_awake: Option<KeepAwake>,
    records: Records,
    film: FilmDialog,
    graphics: Graphics,
    sound_control: SoundControl,
    /// Whether the legion's size was measured for this machine rather than given by the user.
    is_size_measured: bool,
    /// The demo's message about the sound, and the time at which it disappears.
    sound_status: Option<(Message, Instant)>,
    /// The time for decorative motion such as clouds, in seconds.
    ambient: f32,
    last_frame: Option<Instant>,
}

impl BattleScreen {
    pub fn new(mut launch: BattleLaunch, cx: &mut Context) -> BattleScreen {
        let is_size_measured = launch.setup.units.is_none();
        launch.setup.units.get_or_insert_with(|| legion::controls::default_units(&cx.gpu));
        let mut screen = BattleScreen {
            page: Page::Menu,
            series: Series::new(launch.setup),
            demo: None,
            keep_awake: None,
            records: Records::new(&cx.data_dir, launch.record_to),
            film: FilmDialog::default(),
            graphics: Graphics::new(cx),
            sound_control: SoundControl::new(cx, launch.mute, launch.setup.seed),
            is_size_measured,
            sound_status: None,
            ambient: 0.0,
            last_frame: None,
        };
        match launch.first {
            FirstPage::Menu => {}
            FirstPage::Game => screen.page = Page::first_of_mode(launch.setup),
            FirstPage::Demo => screen.start_demo(launch.setup),
            FirstPage::Replay(games) => screen.watch(games),
        }
        screen
    }

    fn start_demo(&mut self, first: Setup) {
        let demo = Demo::new(first, self.is_size_measured);
        self.page = Page::new_battle(demo.setup());
        self.demo = Some(demo);
    }

    fn watch(&mut self, games: Vec<Record>) {
        if let Some(page) = Page::of_records(games) {
            self.page = page;
            self.demo = None;
            self.records.forget_save();
        }
    }

    fn keys(&self) -> Keys {
        match self.demo {
            Some(Demo { is_paused, .. }) => Keys {
                listed: vec![
                    if is_paused { actions::RESUME } else { actions::PAUSE },
                    actions::MUTE,
                    actions::MUSIC,
                    actions::LEAVE,
                ],
                others: vec![actions::FASTER, actions::SLOWER, actions::SKIP],
            },
            None => self.page.keys(self.graphics.is_loaded()),
        }
    }

    /// Handles key presses. The bindings are looked up again for each one, since a key may change the page.
    fn handle_keys(&mut self, ui: &Ui, cx: &mut Context) {
        if bindings::keyboard_is_taken(ui.ctx()) || self.film.is_open() {
            return;
        }
        let events = ui.input(|input| input.events.clone());
        if let Some(demo) = &mut self.demo
            && events.iter().any(|event| matches!(event, Event::Key { .. } | Event::PointerButton { .. }))
        {
            demo.idle_seconds = 0.0;
        }
        for press in chord::presses(&events) {
            let keys = self.keys();
            let pressed = keys.all().find(|command| command.chords.defaults.contains(&press.chord));
            // Esc is only listed here. The app handles it, and calls `cancel`.
            if let Some(command) = pressed.filter(|command| command.label != actions::LEAVE.label) {
                self.apply(command.action, cx);
                ui.ctx().request_repaint();
            }
        }
    }

    fn apply(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Life => cx.request(Request::Show(ScreenId::Life)),
            Action::Demo => self.start_demo(self.series.next(Mode::Realtime)),
            Action::Load => self.records.open_picker(),
            Action::Save => self.records.save(&self.page, cx),
            Action::Film => {
                if let Some(battle) = self.page.shown_battle() {
                    self.sound_control.stop_music();
                    self.film.open(battle, cx);
                }
            }
            Action::Mute | Action::Music | Action::ChangeVolume(_) => {
                self.sound_control.apply(action, cx);
                self.sound_status = Some((self.sound_control.status(action), Instant::now() + STATUS_TIME));
            }
            Action::Pause if let Some(demo) = &mut self.demo => {
                demo.is_paused = !demo.is_paused;
                self.sound_control.stop_music();
            }
            _ => {
                if action == Action::Start {
                    self.records.forget_save();
                    self.sound_control.play(Sound::Start);
                }
                self.page.apply(action, &mut self.series);
                self.record_if_due(cx);
            }
        }
    }

    fn is_paused(&self) -> bool {
        self.page.is_paused() || self.film.is_open() || self.demo.as_ref().is_some_and(|demo| demo.is_paused)
    }

    fn record_if_due(&mut self, cx: &mut Context) {
        if self.demo.is_none() {
            self.records.save_if_due(&self.page, cx);
        }
    }

    fn advance(&mut self, cx: &mut Context) {
        let now = Instant::now();
        let elapsed =
            self.last_frame.replace(now).map_or(Duration::ZERO, |last| (now - last).min(LONGEST_FRAME));
        if !self.graphics.is_loaded() || self.is_paused() {
            self.last_frame = None;
            return;
        }
        let seconds = elapsed.as_secs_f32();
        // Wrapping keeps the `f32` precise enough for smooth motion when the demo runs for days.
        self.ambient = (self.ambient + seconds) % AMBIENT_PERIOD;
        for sound in self.page.advance(seconds) {
            self.sound_control.play(sound);
        }
        self.record_if_due(cx);
        if self.demo.is_some() || self.page.is_playing() {
            self.sound_control.advance(seconds);
        }
        let Some(demo) = &mut self.demo else { return };
        if demo.advance(seconds, self.page.finished_mode().is_some(), self.page.winner()) {
            self.page = Page::new_battle(demo.setup());
        } else if !demo.is_announcing() && self.page.is_waiting() {
            self.apply(Action::Start, cx);
        }
    }

    /// Composes this frame's picture with its controls, and returns what was clicked.
    fn show(&mut self, ui: &Ui) -> Vec<Action> {
        let keys = self.keys();
        let area = ui.available_rect_before_wrap();
        let loading_progress = (!self.graphics.is_loaded()).then(|| self.graphics.progress());
        let picture = self.graphics.begin(area * ui.pixels_per_point());
        let mut overlay = Overlay {
            ui,
            picture,
            corner: area.min,
            is_interactive: self.demo.is_none(),
            hint_opacity: self.demo.as_ref().map_or(1.0, Demo::hint_opacity),
            actions: Vec::new(),
        };
        match loading_progress {
            Some(progress) => title::draw_loading(&mut overlay, progress),
            None => self.page.show(
                &mut overlay,
                self.ambient,
                self.demo.as_ref().map_or(self.records.footnote(), Demo::score),
            ),
        }
        bar::draw_keys(&mut overlay, &keys.listed);
        match &self.demo {
            None => bar::draw_sound_controls(&mut overlay, &self.sound_control),
            Some(demo) if loading_progress.is_none() => {
                if demo.is_announcing() {
                    banners::draw_announcement(&mut overlay, &demo.setup(), demo.score());
                }
                self.sound_status.take_if(|(_, until)| *until < Instant::now());
                if let Some((message, until)) = &self.sound_status {
                    banners::draw_status(&mut overlay, message);
                    ui.ctx().request_repaint_after(until.saturating_duration_since(Instant::now()));
                } else if demo.is_paused {
                    banners::draw_status(&mut overlay, &msg!("arena-paused"));
                }
                ui.painter().rect_filled(area, 0, egui_colour(palette::LACQUER.faded(demo.darkness())));
            }
            Some(_) => {}
        }
        overlay.actions
    }

    /// Returns the delay until the next frame, or `None` if the picture stands still.
    fn repaint_delay(&self, cx: &Context) -> Option<Duration> {
        if self.graphics.is_loading() && (!self.graphics.is_loaded() || self.is_paused()) {
            Some(Duration::from_millis(50))
        } else if self.is_paused() {
            None
        } else if cx.gpu.is_hardware() || self.page.is_playing() {
            Some(Duration::ZERO)
        } else {
            // A software adapter would spend every core on drifting clouds.
            Some(Duration::from_millis(50))
        }
    }
}

impl Screen for BattleScreen {
    fn shows_header(&self, cx: &Context) -> bool {
        !cx.fullscreen && self.demo.is_none()
    }

    fn title(&self) -> Option<Message> {
        Some(if self.demo.is_some() { msg!("title-demo") } else { self.page.title() })
    }

    fn update(&mut self, ui: &mut Ui, cx: &mut Context) {
        // The file picker comes before the keys, or the L that opens it would be typed into it.
        if let Some(games) = self.records.poll(ui, cx) {
            self.watch(games);
        }
        self.film.show(ui, cx);
        self.handle_keys(ui, cx);
        self.graphics.load(&cx.gpu, ui.content_rect() * ui.pixels_per_point());
        self.advance(cx);
        for action in self.show(ui) {
            self.apply(action, cx);
            ui.ctx().request_repaint();
        }
        if self.demo.is_some() {
            self.keep_awake.get_or_insert_with(|| KeepAwake::begin("Battle demo"));
            ui.ctx().set_cursor_icon(CursorIcon::None);
        } else {
            self.keep_awake = None;
        }
        if let Some(delay) = self.repaint_delay(cx) {
            ui.ctx().request_repaint_after(delay);
        }
    }

    fn draw(&mut self, target: &mut FrameTarget<'_>, _: &Context) {
        let layers = self.page.layers();
        self.graphics.draw(target, layers.as_ref().map_or(&[], |layers| layers));
    }

    fn help(&self, _: &Context) -> Vec<HelpSection> {
        help::sections()
    }

    fn cancel(&mut self, cx: &mut Context) -> bool {
        // An Esc may arrive between two of the film's dialogs.
        if self.film.is_open() {
            self.film.close(cx);
            return true;
        }
        let in_demo = self.demo.take().is_some();
        // Outside the demo, Esc first leaves the full screen or dismisses notices, and only then goes to the
        // menu.
        let goes_back = in_demo || (!cx.fullscreen && cx.notices.keys().is_empty());
        if goes_back {
            self.page = Page::Menu;
        }
        // In full screen the key is left to the app, so that one Esc ends both the demo and the full screen.
        goes_back && !cx.fullscreen
    }

    fn receive(&mut self, incoming: Incoming, cx: &mut Context) {
        if let Incoming::File(path) = incoming
            && let Some(games) = records::load(&path, cx)
        {
            self.watch(games);
        }
    }

    fn device_replaced(&mut self, cx: &mut Context) {
        self.graphics = Graphics::new(cx);
    }

    fn hide(&mut self, _: &mut Context) {
        self.sound_control.stop_music();
        self.last_frame = None;
    }

    fn close(&mut self, cx: &mut Context) -> Result<(), Message> {
        self.film.close(cx);
        Ok(())
    }

    fn report(&self) -> serde_json::Value {
        let mut report = self.page.report();
        report["loaded"] = self.graphics.is_loaded().into();
        report["demo"] = self.demo.as_ref().map(|demo| demo.finished).into();
        report["film"] = self.film.report();
        report["music"] = self.sound_control.has_music.into();
        report["muted"] = self.sound_control.muted.into();
        report["volume"] = ((self.sound_control.volume * 100.0).round() as u32).into();
        report
    }
}
