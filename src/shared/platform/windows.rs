//! The Windows console, and exiting at once. Lifefield is a console program, because shells wait only for those.

use std::io::{self, IsTerminal};
use std::os::windows::io::AsRawHandle;
use std::sync::OnceLock;

use windows_sys::Win32::System::Console::{
    CTRL_BREAK_EVENT, CTRL_C_EVENT, FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
    STD_OUTPUT_HANDLE, SetConsoleCtrlHandler, SetStdHandle,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, TerminateProcess};

pub fn exit_at_once(status: u8) -> ! {
    // SAFETY: neither call takes memory of ours.
    unsafe { TerminateProcess(GetCurrentProcess(), status.into()) };
    std::process::exit(status.into())
}

pub fn leave_own_console() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the buffer has the length that is given.
    let attached_processes = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) };
    // If no shell shares the console, Windows opened it for this program alone.
    if attached_processes == 1 {
        let streams = [
            (STD_INPUT_HANDLE, io::stdin().is_terminal()),
            (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
            (STD_ERROR_HANDLE, io::stderr().is_terminal()),
        ];
        // SAFETY: neither call takes memory of ours. The standard handles are cleared before the console closes
        // them, since a file opened later could reuse a handle's value.
        unsafe {
            for (stream, _) in streams.into_iter().filter(|(_, is_console)| *is_console) {
                SetStdHandle(stream, std::ptr::null_mut());
            }
            FreeConsole();
        }
    }
    io::stderr().as_raw_handle().is_null()
}

/// Calls `stop` when the console window is closed. Windows then gives the program five seconds to exit.
pub fn when_console_closes(stop: impl Fn() + Send + Sync + 'static) {
    static STOP: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();
    extern "system" fn on_event(event: u32) -> i32 {
        // Returning 0 passes the event on to the next handler.
        let Some(stop) = STOP.get().filter(|_| !matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT)) else {
            return 0;
        };
        stop();
        // Returning would end the process at once.
        loop {
            std::thread::park();
        }
    }

    STOP.get_or_init(|| Box::new(stop));
    // SAFETY: the handler has the signature that is asked for, and uses only a static.
    unsafe { SetConsoleCtrlHandler(Some(on_event), 1) };
}
