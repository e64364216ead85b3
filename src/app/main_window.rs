//! The open window. It owns the screens and the state that they share, and runs each frame from input to picture.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use egui::ViewportId;
use serde_json::json;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::device_faults::DeviceFaults;
use super::display::Display;
use super::new_window::{self, create_window};
use super::screens::Screens;
use super::type_ahead::TypeAhead;
use super::{Launch, header};
use crate::shared::settings::Settings;
use crate::shared::text::{Language, Message, msg};
use crate::shared::ui::bindings::{self, EVERYWHERE};
use crate::shared::ui::context::Context;
use crate::shared::ui::notices::{NoticeHandle, Notices};
use crate::shared::ui::painter::PanelMeshes;
use crate::shared::ui::request::{Request, ScreenId};
use crate::shared::ui::screen::Incoming;
use crate::shared::ui::{fault_injection, fonts, help, keymap, probe, screenshot, scrolling, widgets};
use crate::shared::waker::Waker;

pub struct MainWindow {
    screens: Screens,
    cx: Context,
    display: Display,
    input: egui_winit::State,
    pub window: Arc<Window>,
    /// The title that was last set.
    title: String,
    type_ahead: TypeAhead,
    help_open: bool,
    /// Whether to take a screenshot of the next frame, by which time the menu that asked for it has closed.
    screenshot_due: bool,
    faults: DeviceFaults,
    /// The notice that the window stayed open because saving failed.
    refusal_to_close: NoticeHandle,
    /// The settings as they were read at the start, to tell whether they need saving.
    stored_settings: Settings,
}

/// What the event loop is to do after a frame.
pub enum AfterFrame {
    /// Draw the next frame after this delay. `Duration::MAX` means that none is needed until something happens.
    FrameAfter(Duration),
    /// There was no device to draw with.
    RetryAfter(Duration),
    Quit,
}

impl MainWindow {
    pub fn open(event_loop: &ActiveEventLoop, launch: Launch, waker: Waker) -> Result<Self, Message> {
        let notices = Notices::new(waker.clone());
        let (settings, load_warning) = Settings::load(&launch.data_dir);
        if let Some(warning) = load_warning {
            notices.warn(warning);
        }
        let window = Arc::new(create_window(event_loop, &settings, launch.fullscreen)?);
        let display = Display::open(Arc::new(event_loop.owned_display_handle()), Arc::clone(&window))?;
        let stored_settings = settings.clone();
        let mut cx = Context {
            gpu: display.gpu.clone(),
            format: display.format,
            window: Arc::clone(&window),
            data_dir: launch.data_dir,
            language: launch.language.or(settings.language).or_else(Language::of_system).unwrap_or_default(),
            key_baseline: Arc::new(Mutex::new(settings.clone())),
            settings,
            keymap: Arc::default(),
            fullscreen: launch.fullscreen,
            notices,
            times: Default::default(),
            waker,
            requests: Vec::new(),
            writers: Vec::new(),
        };
        let egui = egui::Context::default();
        egui.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // A drag on the world, too, takes the keyboard from a panel.
            options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
        });
        fonts::install(&egui);
        let texture_side = cx.gpu.device.limits().max_texture_dimension_2d as usize;
        let input = egui_winit::State::new(egui, ViewportId::ROOT, &window, None, None, Some(texture_side));
        let screens = Screens::open(launch.opening, launch.store, &mut cx)?;
        window.set_visible(true);
        Ok(Self {
            screens,
            cx,
            display,
            input,
            window,
            title: String::new(),
            type_ahead: TypeAhead::default(),
            help_open: false,
            screenshot_due: false,
            faults: DeviceFaults::default(),
            refusal_to_close: NoticeHandle::default(),
            stored_settings,
        })
    }

    /// Passes on a window event, and returns whether it needs a frame.
    pub fn handle(&mut self, event: &WindowEvent) -> bool {
        match event {
            WindowEvent::DroppedFile(path) => {
                self.screens.shown().receive(Incoming::File(path.clone()), &mut self.cx)
            }
            WindowEvent::KeyboardInput { .. }
            | WindowEvent::MouseInput { .. }
            | WindowEvent::MouseWheel { .. }
            | WindowEvent::CursorMoved { .. } => {
                self.cx.times.unanswered_input.get_or_insert_with(Instant::now);
            }
            _ => {}
        }
        self.input.on_window_event(&self.window, event).repaint
    }

    /// Opens a file in the Life screen, whichever screen is shown.
    pub fn open_pattern(&mut self, path: PathBuf) {
        self.window.set_minimized(false);
        self.screens.show(ScreenId::Life, &mut self.cx);
        if self.screens.id() == ScreenId::Life {
            self.screens.shown().receive(Incoming::File(path), &mut self.cx);
        }
    }

    /// Runs one frame: handles the input, lays out the panels, paints, and carries out the requests.
    pub fn frame(&mut self) -> Result<AfterFrame, Message> {
        let started = Instant::now();
        if !self.replace_faulty_device()? {
            return Ok(AfterFrame::RetryAfter(crate::shared::gpu::RETRY_INTERVAL));
        }
        let egui = self.input.egui_ctx().clone();
        self.cx.fullscreen = self.window.fullscreen().is_some();
        widgets::set_theme_and_language(&egui, self.cx.theme(), self.cx.language);
        scrolling::prefer(&egui, self.cx.settings.scrolling);
        egui.set_zoom_factor(self.zoom());
        let mut input = self.input.take_egui_input(&self.window);
        input.events = self.type_ahead.admit(input.events, egui.text_edit_focused());
        // The battles keep their own keys.
        let is_life = self.screens.id() == ScreenId::Life;
        keymap::install(&egui, if is_life { Arc::clone(&self.cx.keymap) } else { Arc::default() });
        // Esc has already taken the focus away by the time that the frame is laid out.
        let had_focus = egui.egui_wants_keyboard_input();
        let mut output = egui.run_ui(input, |ui| {
            self.read_keys(ui.ctx(), had_focus);
            self.lay_out(ui);
        });
        self.input.handle_platform_output(&self.window, output.platform_output);
        // Outside text fields Ctrl+C, X and V are keys like any other.
        self.input.set_clipboard_shortcuts(egui.text_edit_focused());
        self.update_title();
        let pixels_per_point = output.pixels_per_point;
        let panels =
            PanelMeshes { primitives: egui.tessellate(output.shapes, pixels_per_point), pixels_per_point };

        self.display.add_textures(&mut output.textures_delta);
        let presented = self.paint(&panels);
        self.display.free_textures(&mut output.textures_delta);
        self.display.watch_for_hang();
        self.cx.times.end_frame(presented.then_some(started));
        probe::publish(&egui, || self.report());

        let mut delay =
            output.viewport_output.get(&ViewportId::ROOT).map_or(Duration::MAX, |root| root.repaint_delay);
        if self.cx.gpu.check().is_err() || !self.cx.requests.is_empty() || self.type_ahead.is_busy() {
            delay = Duration::ZERO;
        } else if !presented && self.display.size_px().is_some() {
            // The surface had no texture to draw into, so the frame is tried again soon.
            delay = Duration::from_millis(100);
        }
        for request in std::mem::take(&mut self.cx.requests) {
            if request == Request::Quit {
                return Ok(AfterFrame::Quit);
            }
            self.carry_out(request);
        }
        Ok(AfterFrame::FrameAfter(delay))
    }

    /// Shows the window again with a notice that the world could not be saved, and returns true. If that notice is
    /// already shown, the user has chosen to close anyway, and this returns false.
    pub fn refuse_to_close(&mut self, error: Message) -> bool {
        if self.refusal_to_close.is_showing() {
            return false;
        }
        let notice = msg!("window-not-closed", key = self.cx.keymap.hint("life-export"), cause = error);
        self.refusal_to_close = self.cx.notices.tracked_error(notice);
        self.window.set_visible(true);
        true
    }

    /// Hides the window, closes the screens, waits for files being written, and saves the settings.
    pub fn close(&mut self) -> Result<(), Message> {
        if !self.cx.fullscreen && !self.window.is_maximized() {
            let size = self.window.inner_size().to_logical::<u32>(self.window.scale_factor());
            self.cx.settings.window_size = Some(size.into());
        }
        self.window.set_visible(false);
        let closed = self.screens.close(&mut self.cx);
        self.cx.writers.drain(..).for_each(|writer| writer.join().unwrap_or_default());
        let key_baseline = self.cx.key_baseline.lock().unwrap_or_else(PoisonError::into_inner);
        self.cx.settings.merge_stored_keys(&key_baseline, &self.cx.data_dir);
        self.cx.settings.merge_stored_recent_files(&self.stored_settings, &self.cx.data_dir);
        // A failure to save the settings is only printed, and does not keep the window open.
        if self.cx.settings != self.stored_settings
            && let Err(error) = self.cx.settings.save(&self.cx.data_dir)
        {
            // Unlike `eprintln!`, this does not panic when the terminal has gone.
            let _ = writeln!(std::io::stderr(), "{}", error.text(self.cx.language));
        }
        closed
    }

    /// Whether presenting a frame blocks until the monitor refreshes.
    pub fn waits_for_monitor(&self) -> bool {
        self.display.present_mode != wgpu::PresentMode::Mailbox
    }

    pub fn is_minimised(&self) -> bool {
        self.window.is_minimized() == Some(true)
    }

    fn update_title(&mut self) {
        let title = new_window::title(self.screens.shown().title(), self.cx.language);
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    /// Returns the interface's zoom factor. It is above 1 from 2400 x 1500 logical pixels up, as on a 4K display that
    /// reports no scaling.
    fn zoom(&self) -> f32 {
        let size = self.window.inner_size().to_logical::<f32>(self.window.scale_factor());
        // The factor is how often 1600 x 1000 fits into the window, rounded down to a half, and at least 1.
        ((size.height / 1000.0).min(size.width / 1600.0) * 2.0).floor().max(2.0) / 2.0
    }

    /// Turns the keys that work on every screen into requests. `had_focus` is whether a control had the focus before
    /// this frame's input.
    fn read_keys(&mut self, egui: &egui::Context, had_focus: bool) {
        if bindings::take_recording_mark(egui) {
            return;
        }
        bindings::reserve_tab(egui);
        // Esc means `Request::Cancel`, unless a dialog, a menu or a focused control has the keyboard.
        let escape_is_taken = had_focus || bindings::keyboard_is_taken(egui);
        let pressed = bindings::pressed_even_in_dialogs(egui, EVERYWHERE).into_iter();
        self.cx.requests.extend(pressed.filter(|request| !(escape_is_taken && *request == Request::Cancel)));
    }

    fn lay_out(&mut self, ui: &mut egui::Ui) {
        let cx = &mut self.cx;
        let egui = ui.ctx().clone();
        if !fonts::can_show(&egui, cx.language) {
            cx.language = Language::English;
            cx.notices.warn(msg!("window-no-chinese-font"));
            widgets::set_theme_and_language(&egui, cx.theme(), cx.language);
        }
        fault_injection::obey_keys(&egui, &cx.gpu);
        let shown = self.screens.id();
        let screen = self.screens.shown();
        if screen.shows_header(cx) {
            header::show(ui, shown, screen, cx);
        }
        screen.update(ui, cx);
        self.help_open = self.help_open && help::show(ui, screen.help(cx));
        cx.notices.show(ui);
    }

    /// Returns whether a frame was presented.
    fn paint(&mut self, panels: &PanelMeshes) -> bool {
        let Self { display, cx, screens, screenshot_due, .. } = self;
        if cx.gpu.check().is_err() {
            return false;
        }
        let screen = screens.shown();
        let painted = catch_unwind(AssertUnwindSafe(|| {
            if std::mem::take(screenshot_due) {
                let picture = display.capture(panels, |target| screen.draw(target, cx));
                screenshot::save(picture, cx);
            }
            display.present(panels, |target| screen.draw(target, cx))
        }));
        // wgpu panics in places if the device is lost in mid-frame; any other panic is a bug.
        painted.unwrap_or_else(|panic| if cx.gpu.check().is_err() { false } else { resume_unwind(panic) })
    }

    /// Replaces the device if it has a fault, and returns whether there is a working one. Fails once retrying is
    /// given up.
    fn replace_faulty_device(&mut self) -> Result<bool, Message> {
        let Err(fault) = self.cx.gpu.check().map_err(Message::from) else { return Ok(true) };
        if !self.faults.may_replace() {
            return Err(fault);
        }
        if let Err(cause) = self.display.reopen() {
            if self.faults.may_wait() {
                return Ok(false);
            }
            return Err(msg!("window-no-other-device", fault = fault, cause = cause));
        }
        self.faults.note_replacement();
        self.cx.gpu = self.display.gpu.clone();
        self.cx.format = self.display.format;
        self.cx.notices.warn(msg!("window-device-replaced", fault = fault, adapter = self.cx.gpu.name()));
        self.screens.device_replaced(&mut self.cx);
        Ok(true)
    }

    fn carry_out(&mut self, request: Request) {
        let cx = &mut self.cx;
        match request {
            Request::Show(id) => self.screens.show(id, cx),
            Request::SetLanguage(language) => {
                cx.language = language;
                cx.settings.language = Some(language);
            }
            Request::SetTheme(theme) => cx.settings.theme = Some(theme.name().to_owned()),
            Request::SetScrolling(scrolling) => cx.settings.scrolling = scrolling,
            Request::ToggleFullscreen => {
                self.window.set_fullscreen((!cx.fullscreen).then_some(Fullscreen::Borderless(None)));
            }
            Request::Screenshot => self.screenshot_due = true,
            Request::Help => self.help_open ^= true,
            Request::Clipboard => {
                let text = self.input.clipboard_text().unwrap_or_default();
                self.screens.shown().receive(Incoming::Clipboard(text), cx);
            }
            Request::Cancel => {
                if !self.screens.shown().cancel(cx) && !cx.notices.dismiss() {
                    self.window.set_fullscreen(None);
                }
            }
            // `frame` handles this request itself.
            Request::Quit => {}
        }
    }

    /// Returns the window's state for the probe, through which automated tests watch the window.
    fn report(&mut self) -> serde_json::Value {
        let cx = &self.cx;
        let egui = self.input.egui_ctx();
        let size = egui.viewport_rect().size() * egui.pixels_per_point();
        json!({
            "screen": if self.screens.id() == ScreenId::Life { "life" } else { "battle" },
            "state": self.screens.shown().report(),
            "frame": egui.cumulative_frame_nr(),
            "size": [size.x.round() as u32, size.y.round() as u32],
            "fullscreen": cx.fullscreen,
            "focused": self.window.has_focus(),
            "minimised": self.is_minimised(),
            "typing": egui.text_edit_focused(),
            "covered": bindings::is_dialog_or_menu_open(egui),
            "language": cx.language.code(),
            "theme": cx.theme().name(),
            "notices": cx.notices.keys(),
            "interface": cx.gpu.adapter.get_info().backend.to_str(),
            "faults": self.faults.replacements,
            "frame_ms": cx.times.frame.median_and_p95_ms(),
            "input_ms": cx.times.input.median_and_p95_ms(),
            "command_ms": cx.times.command.median_and_p95_ms(),
        })
    }
}
