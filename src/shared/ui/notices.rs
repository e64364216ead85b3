//! Short messages that appear over the window without blocking it. Errors stay until they are dismissed or newer
//! notices push them out, and other notices also expire.

use std::sync::{Arc, Weak, mpsc};
use std::time::{Duration, Instant};

use egui::{Align2, Id, Pos2, Rect, Sense, Ui, pos2, vec2};

use super::widgets::{self, Button};
use super::{icons, probe};
use crate::shared::text::{Message, Severity, msg};
use crate::shared::waker::Waker;

/// Beyond this many notices, the oldest are dropped, whatever their severity.
const MOST_SHOWN: usize = 3;
/// Information that has been shown for this long gives way to a newer notice. What arrives closer together is
/// about the same event.
const READING_TIME: Duration = Duration::from_secs(1);
/// The greatest width of a notice, in points.
const WIDTH: f32 = 460.0;
/// How far down the window the notices start unless the screen has room for them, in points. That is below the
/// first row of cards.
const USUAL_TOP: f32 = 112.0;
/// The space above the notices while a dialog is open, and between them and the dialog, in points.
const DIALOG_GAP: f32 = 6.0;

struct Notice {
    severity: Severity,
    message: Message,
    since: Instant,
    /// The target of a [`NoticeHandle`]'s weak reference, which is dropped with the notice.
    presence: Arc<()>,
}

/// A handle that tells whether a notice is still shown.
#[derive(Default)]
pub struct NoticeHandle(Weak<()>);

impl NoticeHandle {
    pub fn is_showing(&self) -> bool {
        self.0.strong_count() > 0
    }
}

/// Posts notices from any thread.
#[derive(Clone)]
pub struct Notifier {
    sender: mpsc::Sender<(Severity, Message)>,
    waker: Waker,
}

impl Notifier {
    pub fn post(&self, severity: Severity, message: Message) {
        if self.sender.send((severity, message)).is_ok() {
            self.waker.wake();
        }
    }

    /// Posts a success as information, or a failure as an error.
    pub fn outcome(&self, outcome: Result<Message, Message>) {
        match outcome {
            Ok(done) => self.post(Severity::Info, done),
            Err(error) => self.post(Severity::Error, error),
        }
    }
}

pub struct Notices {
    shown: Vec<Notice>,
    posted: mpsc::Receiver<(Severity, Message)>,
    pub notifier: Notifier,
    /// The middle of the first notice's top edge, if the screen has chosen it for this frame.
    place: Option<Pos2>,
}

impl Notices {
    pub fn new(waker: Waker) -> Self {
        let (sender, posted) = mpsc::channel();
        Self { shown: Vec::new(), posted, notifier: Notifier { sender, waker }, place: None }
    }

    pub fn info(&self, message: Message) {
        self.notifier.post(Severity::Info, message);
    }

    pub fn warn(&self, message: Message) {
        self.notifier.post(Severity::Warning, message);
    }

    pub fn error(&self, message: Message) {
        self.notifier.post(Severity::Error, message);
    }

    /// Shows an error, and returns a handle that tells when it has gone.
    pub fn tracked_error(&mut self, message: Message) -> NoticeHandle {
        let notice = Notice::new(Severity::Error, message);
        let tracked = NoticeHandle(Arc::downgrade(&notice.presence));
        self.shown.push(notice);
        self.notifier.waker.wake();
        tracked
    }

    /// Removes all notices. Returns whether there was a warning or an error among them.
    pub fn dismiss(&mut self) -> bool {
        self.shown.drain(..).any(|notice| notice.severity != Severity::Info)
    }

    /// Removes the notices that show any of `messages`.
    pub fn withdraw(&mut self, messages: &[Message]) {
        self.shown.retain(|notice| !messages.contains(&notice.message));
    }

    /// Returns the Fluent keys of the notices that are shown.
    pub fn keys(&self) -> Vec<&'static str> {
        self.shown.iter().map(|notice| notice.message.key()).collect()
    }

    /// Shows this frame's notices at the top of `room`, as near to `middle_x` as they fit. Too narrow a room is ignored.
    pub fn place_in(&mut self, room: Rect, middle_x: f32) {
        let middles = room.shrink2(vec2(WIDTH / 2.0, 0.0)).x_range();
        self.place = (middles.span() >= 0.0).then(|| pos2(middles.clamp(middle_x), room.top()));
    }

    pub fn show(&mut self, ui: &Ui) {
        let top_edge = ui.ctx().content_rect().center_top();
        let usual_place = self.place.take().unwrap_or(top_edge + vec2(0.0, USUAL_TOP));
        let has_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        let place = if has_dialog { top_edge + vec2(0.0, DIALOG_GAP) } else { usual_place };
        for (severity, message) in self.posted.try_iter() {
            self.shown.retain(|old| old.message != message && !old.gives_way());
            self.shown.push(Notice::new(severity, message));
        }
        drop_surplus(&mut self.shown);
        self.shown.retain(|notice| notice.time_left() != Some(Duration::ZERO));
        if let Some(soonest) = self.shown.iter().filter_map(Notice::time_left).min() {
            ui.ctx().request_repaint_after(soonest + Duration::from_millis(30));
        }
        let mut bottom = 0.0;
        if !self.shown.is_empty() {
            let area = egui::Area::new(Id::unique("notices")).order(egui::Order::Tooltip).fade_in(false);
            // Information has no close button, so on its own it lets clicks through to what it covers.
            let area = area.interactable(self.shown.iter().any(|notice| notice.severity != Severity::Info));
            area.pivot(Align2::CENTER_TOP).fixed_pos(place).show(ui.ctx(), |ui| {
                ui.set_width(WIDTH);
                self.shown.retain(|notice| notice.show(ui));
                bottom = ui.min_rect().height() + 2.0 * DIALOG_GAP;
            });
        }
        widgets::keep_dialogs_below(ui.ctx(), bottom);
    }
}

impl Notice {
    fn new(severity: Severity, message: Message) -> Self {
        Self { severity, message, since: Instant::now(), presence: Arc::default() }
    }

    fn gives_way(&self) -> bool {
        self.severity == Severity::Info && self.since.elapsed() >= READING_TIME
    }

    fn time_left(&self) -> Option<Duration> {
        let seconds = match self.severity {
            Severity::Info => 4,
            Severity::Warning => 12,
            Severity::Error => return None,
        };
        Some(Duration::from_secs(seconds).saturating_sub(self.since.elapsed()))
    }

    /// Draws the notice. Returns false if the user closed it.
    fn show(&self, ui: &mut Ui) -> bool {
        let palette = widgets::palette(ui);
        let (icon, colour) = match self.severity {
            // Information may be a hint or a refusal, which a tick would pass off as a success.
            Severity::Info => (icons::INFO, palette.accent),
            Severity::Warning => (icons::INFO, palette.warning),
            Severity::Error => (icons::WARNING, palette.danger),
        };
        let text = widgets::translate(ui, &self.message);
        let galley = ui.painter().layout(text, egui::FontId::proportional(14.0), palette.text, 370.0);
        let (row, _) = ui.allocate_exact_size(vec2(WIDTH, galley.size().y + 22.0), Sense::hover());
        let rect = Rect::from_center_size(
            row.center(),
            vec2(galley.size().x + if self.severity == Severity::Info { 56.0 } else { 84.0 }, row.height()),
        );
        ui.painter().add(widgets::card(ui).inner_margin(0).paint(rect));
        icon.paint(ui, rect.left_center() + vec2(22.0, 0.0), 18.0, colour);
        ui.painter().galley(rect.min + vec2(40.0, 11.0), galley, palette.text);
        // Automated tests find the notice by its key.
        probe::note(ui, self.message.key(), rect);
        if self.severity == Severity::Info {
            return true;
        }
        let cross = Rect::from_center_size(rect.right_center() - vec2(20.0, 0.0), vec2(26.0, 26.0));
        let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(cross));
        !Button::icon(icons::CLOSE, msg!("window-dismiss")).min_size(26.0, 26.0).clicked(&mut corner)
    }
}

/// Removes the oldest notices until [`MOST_SHOWN`] are left. Errors go last, since the user has not dismissed them,
/// and the newest notice always stays.
fn drop_surplus(shown: &mut Vec<Notice>) {
    while shown.len() > MOST_SHOWN {
        let older = &shown[..shown.len() - 1];
        let oldest_other = older.iter().position(|notice| notice.severity != Severity::Error);
        shown.remove(oldest_other.unwrap_or(0));
    }
}

#[test]
fn newer_information_does_not_push_out_an_error() {
    use Severity::{Error, Info, Warning};

    let kept = |severities: &[Severity]| {
        let notice = |severity: &Severity| Notice::new(*severity, msg!("window-dismiss"));
        let mut shown: Vec<_> = severities.iter().map(notice).collect();
        drop_surplus(&mut shown);
        shown.iter().map(|notice| notice.severity).collect::<Vec<_>>()
    };
    assert_eq!(kept(&[Error, Warning, Info, Info, Info]), [Error, Info, Info]);
    assert_eq!(kept(&[Error, Error, Error, Info]), [Error, Error, Info]);
}

#[test]
fn only_information_that_could_be_read_gives_way() {
    let aged = |severity, age| Notice {
        since: Instant::now() - age,
        ..Notice::new(severity, msg!("window-dismiss"))
    };
    assert!(aged(Severity::Info, READING_TIME).gives_way());
    assert!(!aged(Severity::Warning, READING_TIME).gives_way());
    assert!(!aged(Severity::Error, READING_TIME).gives_way());
}
