//! The winit loop. It sleeps until input, a wake-up or the deadline that the last frame asked for,
//! and draws no faster than the monitor shows, also where presenting does not wait for it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};

use super::shell::{Next, Shell};
use super::{Launch, rescue};
use crate::signals;
use crate::text::{Message, msg};
use crate::waker::Waker;

/// What other threads ask of the loop.
enum Call {
    Frame,
    Quit,
}

struct Handler {
    launch: Option<Launch>,
    waker: Waker,
    shell: Option<Shell>,
    outcome: Result<(), Message>,
    frame_due: Option<Instant>,
    earliest_frame: Instant,
    frame_interval: Duration,
    occluded: bool,
}

pub fn run(launch: Launch) -> Result<(), Message> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| msg!("window-no-display"))?;
    let proxy = event_loop.create_proxy();
    quit_on_signals(proxy.clone());
    #[cfg(target_os = "linux")]
    if winit::platform::x11::EventLoopExtX11::is_x11(&event_loop) {
        rescue::save_when_x_server_goes();
    }
    let mut handler = Handler {
        launch: Some(launch),
        // Sending fails only once the loop has ended.
        waker: Waker::new(move || proxy.send_event(Call::Frame).unwrap_or_default()),
        shell: None,
        outcome: Ok(()),
        frame_due: Some(Instant::now()),
        earliest_frame: Instant::now(),
        frame_interval: Duration::ZERO,
        occluded: false,
    };
    let ended = catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut handler))).unwrap_or_else(|panic| {
        rescue::save_world().unwrap_or_else(|cause| rescue::tell(&cause));
        resume_unwind(panic)
    });
    handler.outcome.and(ended.map_err(|cause| msg!("window-display-failed", cause = cause.to_string())))
}

/// A signal closes the window in order. The world does not wait for that, since the window's thread
/// may be stuck on a display that is going away too.
fn quit_on_signals(proxy: EventLoopProxy<Call>) {
    let quit = move || {
        proxy.send_event(Call::Quit).unwrap_or_default();
        // Closing the window tries again, and reports a failure.
        let _ = std::thread::Builder::new().spawn(rescue::save_world);
    };
    signals::on_ctrl_c(quit.clone());
    signals::on_termination(quit);
}

impl Handler {
    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Message) {
        self.outcome = Err(error);
        event_loop.exit();
    }

    /// At the user's wish, in the window.
    fn quit(&mut self, event_loop: &ActiveEventLoop) {
        let Some(mut shell) = self.shell.take() else { return };
        match shell.close() {
            Err(error) if shell.stays_open_for(error.clone()) => self.shell = Some(shell),
            Err(error) => self.fail(event_loop, error),
            Ok(()) => event_loop.exit(),
        }
    }

    fn read_refresh_rate(&mut self) {
        let monitor = self.shell.as_ref().and_then(|shell| shell.window.current_monitor());
        let millihertz =
            monitor.and_then(|monitor| monitor.refresh_rate_millihertz()).filter(|rate| *rate >= 24_000);
        // A little short of the monitor's interval, so that vsync sets the pace where there is one.
        self.frame_interval = Duration::from_secs(950) / millihertz.unwrap_or(60_000);
    }
}

impl ApplicationHandler<Call> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(launch) = self.launch.take() else { return };
        match Shell::open(event_loop, launch, self.waker.clone()) {
            Ok(shell) => self.shell = Some(shell),
            Err(error) => self.fail(event_loop, error),
        }
        self.read_refresh_rate();
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, call: Call) {
        match call {
            Call::Frame => self.frame_due = Some(Instant::now()),
            Call::Quit => event_loop.exit(),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: winit::window::WindowId, event: WindowEvent) {
        let Some(shell) = &mut self.shell else { return };
        match event {
            WindowEvent::CloseRequested => self.quit(event_loop),
            WindowEvent::RedrawRequested => {
                self.earliest_frame = Instant::now() + self.frame_interval;
                match shell.frame() {
                    Ok(Next::RetryAfter(delay)) => self.frame_due = Some(Instant::now() + delay),
                    // X11 does not report a minimised window as occluded. Restoring it brings events.
                    Ok(Next::FrameAfter(_)) if shell.is_minimised() => self.frame_due = None,
                    Ok(Next::FrameAfter(delay)) => self.frame_due = Instant::now().checked_add(delay),
                    Ok(Next::Quit) => self.quit(event_loop),
                    Err(error) => self.fail(event_loop, error),
                }
            }
            _ => {
                if shell.handle(&event) {
                    self.frame_due = Some(Instant::now());
                }
                match event {
                    WindowEvent::Occluded(occluded) => self.occluded = occluded,
                    // Even a hidden window has to let go of a drag.
                    WindowEvent::Focused(false) => shell.window.request_redraw(),
                    WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                        self.read_refresh_rate()
                    }
                    _ => {}
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let due = self.frame_due.filter(|_| !self.occluded).map(|due| due.max(self.earliest_frame));
        event_loop.set_control_flow(match (due, &self.shell) {
            (Some(due), _) if due > Instant::now() => ControlFlow::WaitUntil(due),
            (Some(_), Some(shell)) => {
                self.frame_due = None;
                shell.window.request_redraw();
                ControlFlow::Wait
            }
            _ => ControlFlow::Wait,
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(Err(error)) = self.shell.take().map(|mut shell| shell.close()) {
            self.outcome = self.outcome.clone().and(Err(error));
        }
    }
}
