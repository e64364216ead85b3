//! The winit event loop. It sleeps until there is input, a wake-up, or the deadline that the last frame asked for.
//! It draws no faster than the monitor refreshes, even where presenting does not wait for the monitor.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};

use super::Launch;
use super::main_window::{AfterFrame, MainWindow};
use crate::life::screen::rescue;
use crate::shared::platform;
use crate::shared::text::{Message, msg};
use crate::shared::waker::Waker;

/// What other threads ask of the loop.
enum LoopEvent {
    Frame,
    OpenPattern(PathBuf),
    Quit,
}

struct EventHandler {
    /// The options for the window, until it has been opened.
    launch: Option<Launch>,
    waker: Waker,
    main_window: Option<MainWindow>,
    outcome: Result<(), Message>,
    /// When the next frame is wanted, if one is.
    frame_due: Option<Instant>,
    /// No frame starts before this time, which limits the frame rate.
    earliest_frame: Instant,
    frame_interval: Duration,
    /// When to read the monitor's refresh rate again. No event reports a change, and at first Wayland reports no
    /// rate.
    rate_expires: Instant,
    /// Whether the window is completely hidden from view, in which case no frames are scheduled.
    occluded: bool,
}

/// Opens the window, and returns when it has been closed.
pub fn run(launch: Launch) -> Result<(), Message> {
    let event_loop =
        platform::event_loop(rescue::save_without_display).map_err(|_| msg!("window-no-display"))?;
    let proxy = event_loop.create_proxy();
    quit_on_signals(proxy.clone());
    let opener = proxy.clone();
    platform::on_file_from_desktop(move |path| {
        opener.send_event(LoopEvent::OpenPattern(path)).unwrap_or_default()
    });

    let mut handler = EventHandler {
        launch: Some(launch),
        // Sending fails only once the loop has ended.
        waker: Waker::new(move || proxy.send_event(LoopEvent::Frame).unwrap_or_default()),
        main_window: None,
        outcome: Ok(()),
        frame_due: Some(Instant::now()),
        earliest_frame: Instant::now(),
        frame_interval: Duration::ZERO,
        rate_expires: Instant::now(),
        occluded: false,
    };
    let ended = catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut handler))).unwrap_or_else(|panic| {
        rescue::save_worlds().unwrap_or_else(|cause| rescue::tell(&cause));
        resume_unwind(panic)
    });
    handler.outcome.and(ended.map_err(|cause| msg!("window-display-failed", cause = cause.to_string())))
}

/// Makes a signal close the window normally. The worlds are also saved at once on another thread, since the window's
/// thread may be blocked on a display that is shutting down too.
fn quit_on_signals(proxy: EventLoopProxy<LoopEvent>) {
    let quit = move || {
        proxy.send_event(LoopEvent::Quit).unwrap_or_default();
        // If this save fails, closing the window tries again and reports the failure.
        let _ = std::thread::Builder::new().spawn(rescue::save_worlds);
    };
    platform::on_ctrl_c(quit.clone());
    platform::on_termination(quit);
}

impl EventHandler {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Message) {
        self.outcome = Err(error);
        event_loop.exit();
    }

    /// Closes the window at the user's request. If saving fails, the window stays open to show the error, unless it
    /// is already showing such an error.
    fn quit(&mut self, event_loop: &ActiveEventLoop) {
        let Some(mut main_window) = self.main_window.take() else { return };
        match main_window.close() {
            Err(error) if main_window.refuse_to_close(error.clone()) => self.main_window = Some(main_window),
            Err(error) => self.fail(event_loop, error),
            Ok(()) => event_loop.exit(),
        }
    }

    /// Sets the earliest time for the next frame. Call this when a frame begins.
    fn pace_next_frame(&mut self) {
        let now = Instant::now();
        if let Some(main_window) = self.main_window.as_ref().filter(|_| self.rate_expires <= now) {
            let monitor = main_window.window.current_monitor();
            // A rate below 24 Hz is not believed, and an unknown one is taken as 60 Hz.
            let millihertz =
                monitor.and_then(|monitor| monitor.refresh_rate_millihertz()).filter(|rate| *rate >= 24_000);
            // If presenting waits for the monitor, a slightly shorter interval lets the monitor set the pace.
            let thousandths = if main_window.waits_for_monitor() { 950 } else { 1000 };
            self.frame_interval = Duration::from_secs(thousandths) / millihertz.unwrap_or(60_000);
            self.rate_expires = now + Duration::from_secs(1);
        }
        // Counting from the last deadline keeps late wake-ups from adding up.
        let interval = self.frame_interval;
        self.earliest_frame = (self.earliest_frame + interval).clamp(now + interval * 3 / 4, now + interval);
    }
}

impl ApplicationHandler<LoopEvent> for EventHandler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(launch) = self.launch.take() else { return };
        match MainWindow::open(event_loop, launch, self.waker.clone()) {
            Ok(main_window) => self.main_window = Some(main_window),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: LoopEvent) {
        match event {
            LoopEvent::Frame => self.frame_due = Some(Instant::now()),
            LoopEvent::OpenPattern(path) => {
                // winit holds back these events until `resumed` has opened the window.
                if let Some(main_window) = &mut self.main_window {
                    main_window.open_pattern(path);
                }
                self.frame_due = Some(Instant::now());
            }
            LoopEvent::Quit => event_loop.exit(),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: winit::window::WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::RedrawRequested) {
            self.pace_next_frame();
        }
        let Some(main_window) = &mut self.main_window else { return };
        match event {
            WindowEvent::CloseRequested => self.quit(event_loop),
            WindowEvent::RedrawRequested => {
                match main_window.frame() {
                    Ok(AfterFrame::RetryAfter(delay)) => self.frame_due = Some(Instant::now() + delay),
                    // X11 does not report a minimised window as occluded. Restoring it brings events.
                    Ok(AfterFrame::FrameAfter(_)) if main_window.is_minimised() => self.frame_due = None,
                    Ok(AfterFrame::FrameAfter(delay)) => self.frame_due = Instant::now().checked_add(delay),
                    Ok(AfterFrame::Quit) => self.quit(event_loop),
                    Err(error) => self.fail(event_loop, error),
                }
            }
            _ => {
                if main_window.handle(&event) {
                    self.frame_due = Some(Instant::now());
                }
                match event {
                    WindowEvent::Occluded(occluded) => self.occluded = occluded,
                    // Even a hidden window needs a frame, to end any drag.
                    WindowEvent::Focused(false) => main_window.window.request_redraw(),
                    _ => {}
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let due = self.frame_due.filter(|_| !self.occluded).map(|due| due.max(self.earliest_frame));
        event_loop.set_control_flow(match (due, &self.main_window) {
            (Some(due), _) if due > Instant::now() => ControlFlow::WaitUntil(due),
            (Some(_), Some(main_window)) => {
                self.frame_due = None;
                main_window.window.request_redraw();
                ControlFlow::Wait
            }
            _ => ControlFlow::Wait,
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Err(error)) = self.main_window.take().map(|mut main_window| main_window.close()) {
            self.outcome = self.outcome.clone().and(Err(error));
        }
    }
}
