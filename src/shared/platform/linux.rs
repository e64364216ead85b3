//! Linux desktops: detecting their file dialogs, and installing error handlers in Xlib and ALSA.

use std::ffi::{c_char, c_int, c_void};
use std::sync::{LazyLock, OnceLock};

use libloading::Library;

/// Whether the desktop's portal offers its file chooser, which is the first choice of `rfd`, the crate that shows file
/// dialogs.
pub fn has_file_portal() -> bool {
    let version = zbus::blocking::Connection::session().and_then(|bus| {
        bus.call_method(
            Some("org.freedesktop.portal.Desktop"),
            "/org/freedesktop/portal/desktop",
            Some("org.freedesktop.DBus.Properties"),
            "Get",
            &("org.freedesktop.portal.FileChooser", "version"),
        )
    });
    version.is_ok()
}

/// Whether the program that rfd falls back on is installed.
pub fn has_zenity() -> bool {
    std::env::var_os("PATH")
        .is_some_and(|path| std::env::split_paths(&path).any(|folder| folder.join("zenity").is_file()))
}

/// Runs `callback` if the X server goes away. Xlib then ends the process, so this has to happen in its error
/// handler.
pub fn when_x_server_goes(callback: fn()) {
    // Xlib passes no user data to the handler.
    static CALLBACK: OnceLock<fn()> = OnceLock::new();
    extern "C" fn on_io_error(_: *mut x11_dl::xlib::Display) -> c_int {
        if let Some(callback) = CALLBACK.get() {
            callback();
        }
        // SAFETY: the call only ends the process. `exit` would also run drivers' handlers, which use the display.
        unsafe { libc::_exit(1) }
    }

    CALLBACK.get_or_init(|| callback);
    if let Ok(xlib) = x11_dl::xlib::Xlib::open() {
        // SAFETY: the handler has the signature that Xlib asks for, and never returns, as it must not.
        unsafe { (xlib.XSetIOErrorHandler)(Some(on_io_error)) };
    }
}

/// Silences ALSA on this thread. Otherwise it prints a screenful of errors when it finds no sound card.
pub fn silence_alsa() {
    /// `snd_local_error_handler_t`; the last argument is a `va_list`.
    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
    extern "C" fn ignore(
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: *mut c_void,
    ) {
    }

    // SAFETY: this is the system's library that miniaudio loads anyway. It stays loaded, and so keeps the handler.
    static ALSA: LazyLock<Option<Library>> = LazyLock::new(|| unsafe { Library::new("libasound.so.2") }.ok());
    let Some(alsa) = &*ALSA else { return };
    // SAFETY: the signature is that of alsa/error.h, and the handler reads none of its arguments.
    unsafe {
        if let Ok(set) =
            alsa.get::<unsafe extern "C" fn(Handler) -> Option<Handler>>(b"snd_lib_error_set_local\0")
        {
            set(ignore);
        }
    }
}
