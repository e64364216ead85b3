//! What the players of a gallery scene and of a pattern's commands have in common: each moves the camera and sets the
//! speed, until the user takes over the one or the other.

use std::time::{Duration, Instant};

use super::document_client::DocumentClient;
use super::view::Navigator;
use crate::life::document::Speed;
use crate::shared::ui::context::Context;

/// The most that one frame advances a script, so that the script does not jump after a stall.
const LONGEST_FRAME: Duration = Duration::from_millis(500);
/// The time between frames on a software adapter, which draws with the cores that step the world.
const SOFTWARE_FRAME_INTERVAL: Duration = Duration::from_millis(33);

pub struct Director {
    last_frame: Instant,
    /// The speed that the script last set. It is `None` once the user has set another.
    scripted_speed: Option<Speed>,
    speed_before: Speed,
}

impl Director {
    /// Takes the camera and the speed.
    pub fn begin(document: &DocumentClient, navigator: &mut Navigator) -> Self {
        navigator.set_directed(true);
        Self {
            last_frame: Instant::now(),
            scripted_speed: Some(document.speed()),
            speed_before: document.speed(),
        }
    }

    /// Returns the seconds since the previous frame. Editing takes the camera from the script, because nobody can draw
    /// in a view that moves.
    pub fn begin_frame(&mut self, is_editing: bool, navigator: &mut Navigator) -> f64 {
        if is_editing || navigator.is_following() || navigator.is_tracking() {
            navigator.set_directed(false);
        }
        let now = Instant::now();
        (now - std::mem::replace(&mut self.last_frame, now)).min(LONGEST_FRAME).as_secs_f64()
    }

    pub fn has_speed(&self, document: &DocumentClient) -> bool {
        self.scripted_speed == Some(document.speed())
    }

    /// Sets the speed nearest to `rate` generations a second, unless the user has set another.
    pub fn set_rate(&mut self, rate: f64, document: &mut DocumentClient) {
        let wanted = Speed::near(rate).min(document.top_speed());
        self.scripted_speed = self.has_speed(document).then_some(wanted);
        if self.scripted_speed.is_some() && wanted != document.speed() {
            document.set_speed(wanted);
        }
    }

    /// Gives back the earlier speed, unless the user has set another. Otherwise the next world could start at billions
    /// of generations a second.
    pub fn end(self, document: &mut DocumentClient) {
        if self.scripted_speed.is_some_and(|speed| speed.min(document.top_speed()) == document.speed()) {
            document.set_speed(self.speed_before);
        }
    }
}

/// Asks for the next frame of an animation.
pub fn request_frame(egui: &egui::Context, cx: &Context) {
    egui.request_repaint_after(if cx.gpu.is_hardware() { Duration::ZERO } else { SOFTWARE_FRAME_INTERVAL });
}
