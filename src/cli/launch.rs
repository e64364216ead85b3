//! Opening the window from a command.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::failure::{Failure, translated};
use super::general::GeneralOptions;
use crate::app::{self, Launch, ScreenLaunch};
use crate::shared::{crash_log, platform};

/// Returns when the window has been closed.
pub fn open_window(opening: ScreenLaunch, fullscreen: bool, general: &GeneralOptions) -> Result<(), Failure> {
    let launch = Launch {
        opening,
        data_dir: general.data_dir(),
        store: general.store,
        language: general.lang,
        fullscreen,
    };
    if !platform::leave_own_console() {
        return Ok(app::run(launch)?);
    }
    // Nobody sees standard error now, so a failure or a panic is shown in a message box.
    let outcome = catch_unwind(AssertUnwindSafe(|| app::run(launch)))
        .unwrap_or_else(|_| Err(crash_log::notice(&general.data_dir())));
    if let Err(error) = &outcome {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Lifefield");
        dialog.set_description(translated(error)).show();
    }
    Ok(outcome?)
}
