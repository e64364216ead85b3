//! What differs between desktops: the event loop, the window's identity, the shortcut key, file dialogs and the file
//! manager.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use std::path::PathBuf;

use winit::error::EventLoopError;
use winit::event_loop::EventLoop;
use winit::window::{Icon, WindowAttributes};

#[cfg(target_os = "linux")]
use super::linux;

/// Whether shortcuts use Cmd in place of Ctrl.
pub const HAS_COMMAND_KEY: bool = cfg!(target_os = "macos");
/// Whether a file dialog lets the user choose among its filters. The macOS dialog applies all filters at once, and
/// treats `*` as a literal extension.
pub const OFFERS_FILE_FILTERS: bool = !cfg!(target_os = "macos");

/// Creates the event loop. Under X11, losing the display ends the process, and `on_display_loss` runs just before.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables, reason = "only Xlib ends the process"))]
pub fn event_loop<T>(on_display_loss: fn()) -> Result<EventLoop<T>, EventLoopError> {
    let mut builder = EventLoop::with_user_event();
    // The menu's Cmd+Q would end the program even if the world could not be saved.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop = builder.build()?;
    #[cfg(target_os = "linux")]
    if winit::platform::x11::EventLoopExtX11::is_x11(&event_loop) {
        linux::when_x_server_goes(on_display_loss);
    }
    Ok(event_loop)
}

/// Calls `open` for each file that the desktop hands to the running program. Only macOS does that; other desktops
/// start the program with the files as arguments. Call this between creating the event loop and running it.
pub fn on_file_from_desktop(open: impl Fn(PathBuf) + Send + Sync + 'static) {
    cfg_select! {
        target_os = "macos" => { super::macos::on_file_from_desktop(open) }
        _ => { drop(open) }
    }
}

/// Returns the attributes by which the desktop identifies the program.
pub fn window_attributes(icon: Option<Icon>) -> WindowAttributes {
    let attributes = WindowAttributes::default().with_window_icon(icon.clone());
    cfg_select! {
        // Desktops find the desktop entry by this name, on X11 too.
        target_os = "linux" => {
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "lifefield", "lifefield")
        }
        windows => { winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon) }
        _ => { attributes }
    }
}

/// Whether the desktop has a dialog for choosing files. This call may block for a while.
pub fn has_file_dialog() -> bool {
    cfg_select! {
        target_os = "linux" => { linux::has_file_portal() || linux::has_zenity() }
        _ => { true }
    }
}

/// Shows `folder` in the desktop's file manager. This call may block until that is closed.
pub fn show_folder(folder: &Path) -> io::Result<()> {
    let program = cfg_select! {
        windows => { "explorer" }
        target_os = "macos" => { "open" }
        _ => { "xdg-open" }
    };
    let mut command = Command::new(program);
    let status = command.arg(std::path::absolute(folder)?).stdin(Stdio::null()).status()?;
    // Explorer's status says that it has failed even when it has not.
    if status.success() || cfg!(windows) { Ok(()) } else { Err(io::Error::other(status.to_string())) }
}
