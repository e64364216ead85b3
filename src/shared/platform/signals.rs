//! Catches the signals that would end the program, so that it can save first.

use std::time::{Duration, Instant};

/// The first Ctrl+C calls `stop`, which must not block; a second ends the program at once.
pub fn on_ctrl_c(stop: impl Fn() + Send + 'static) {
    let mut first_press = None;
    on_each_ctrl_c(move || {
        // Wrappers such as `timeout` and `cargo run` can deliver one key press twice.
        if first_press.get_or_insert_with(Instant::now).elapsed() > Duration::from_millis(250) {
            // 130 is the status by which shells report an end through Ctrl+C.
            std::process::exit(130);
        }
        stop();
    });
}

/// Every Ctrl+C calls `stop`, which must not block.
pub fn on_each_ctrl_c(stop: impl FnMut() + Send + 'static) {
    // Without a handler Ctrl+C keeps its usual meaning, which is no reason to refuse to start.
    let _ = ctrlc::set_handler(stop);
}

/// Calls `stop` on SIGTERM, SIGHUP and the other terminating signals listed below, which do not include Ctrl+C. Repeats
/// do not force an exit, since a logout sends several.
#[cfg(unix)]
pub fn on_termination(stop: impl Fn() + Send + 'static) {
    use libc::{SIGALRM, SIGHUP, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU, SIGXFSZ};

    let mut ending = vec![SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGVTALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ];
    #[cfg(target_os = "linux")]
    ending.extend([libc::SIGPWR, libc::SIGIO]);
    // Signals that `nohup` or a similar wrapper ignores stay ignored.
    ending.retain(|signal| !is_ignored(*signal));
    // The thread installs the handlers itself, so the signals keep their default action if it cannot be spawned.
    let (ready, listening) = std::sync::mpsc::channel::<()>();
    let _ = std::thread::Builder::new().name("signals".into()).stack_size(256 << 10).spawn(move || {
        let Ok(mut signals) = signal_hook::iterator::Signals::new(ending) else { return };
        drop(ready);
        // SIGXFSZ is caught but ignored, so that writing past the file size limit fails as it would on a full disk.
        signals.forever().filter(|signal| *signal != SIGXFSZ).for_each(|_| stop());
    });
    listening.recv().unwrap_or_default();
}

#[cfg(windows)]
pub use super::windows::when_console_closes as on_termination;

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeroes is a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
