//! What a script runs in: the window, or a terminal. A *layer* is a world that the user can see, which in the window is
//! a tab. All coordinates are the script's; see [`super::coordinates`].

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::coordinates::ScriptRect;
use crate::life::document::ScriptLink;
use crate::life::world::MAX_COORDINATE;
use crate::shared::text::Message;

/// A higher power would only make a number that takes long to write down.
const HIGHEST_STEP_POWER: i32 = 1000;

/// A host's own number for a layer, which stays the same when layers are added, moved or closed.
pub type LayerId = u64;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HostKind {
    Window,
    Terminal,
    /// Python has started the program, rather than the other way round.
    Pipe,
}

/// All methods are called on the script's thread. Scripts call most of them in tight loops, so only those that say so
/// may wait for a frame or for the user. A wait must end when the script is [stopped](super::Stopper).
pub trait Host {
    fn kind(&self) -> HostKind;

    /// Returns the layers in order, and the index of the current one.
    fn layers(&mut self) -> (Vec<LayerId>, usize);
    /// Returns the way to a layer's document, or `None` if the layer has none. It is called once for each layer that
    /// the script uses, and may wait for the layer's world to be loaded.
    fn link(&mut self, layer: LayerId) -> Result<Option<ScriptLink>, Message>;
    /// Adds an empty plane after the current layer, and makes it the current one. It may wait.
    fn add_layer(&mut self) -> Result<(), Message>;
    /// The indices of this and the next two methods are valid.
    fn set_layer(&mut self, index: usize);
    /// Closes the current layer, which is not the only one, and goes to the one before it. It may wait.
    fn close_layer(&mut self) -> Result<(), Message>;
    /// The layer that is moved becomes the current one.
    fn move_layer(&mut self, from: usize, to: usize);

    /// Returns the current layer's view, with every change that the script has made.
    fn view(&mut self) -> View;
    /// The user need not see the change before the next [`Self::redraw`] or question, or the end of the script.
    fn change_view(&mut self, change: ViewChange);
    /// Shows the current layer, whose document is up to date. If it `animates`, this waits for one frame.
    fn redraw(&mut self, animates: bool);

    /// `name` is that of one of Golly's options, such as `drawingstate`.
    fn option(&mut self, name: &str) -> Option<i64>;
    /// Ignores an option that the host has nothing like.
    fn set_option(&mut self, name: &str, value: i64);

    fn pointer(&mut self) -> Option<[i64; 2]>;
    /// Returns the oldest event. From now on, keys and clicks are kept for the script if it `listens`.
    fn next_event(&mut self, listens: bool) -> Result<Option<InputEvent>, Message>;
    fn pass_event(&mut self, event: InputEvent);

    /// It may wait.
    fn clipboard(&mut self) -> Result<String, Message>;
    fn set_clipboard(&mut self, text: String);

    /// Replaces the script's line of status.
    fn show(&mut self, text: &str);
    fn print(&mut self, text: &str);
    /// Waits for the answer, and returns `None` if the user cancels.
    fn ask(&mut self, question: Question) -> Result<Option<String>, Message>;
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct View {
    pub selection: Option<ScriptRect>,
    /// The cell in the middle of the view.
    pub middle: [i64; 2],
    /// A cell is 2 to this power pixels wide.
    pub magnification: i32,
    /// The width and the height of the view.
    pub pixels: [u32; 2],
    /// A step has the first number to the power of the second generations. A negative power is a delay in Golly, and
    /// the step is then one generation.
    pub step: (u32, i32),
}

/// In JSON, an object with one field, such as `{"select": null}` or `{"step": [2, 10]}`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ViewChange {
    Select(Option<ScriptRect>),
    Middle([i64; 2]),
    Magnification(i32),
    /// Shows all of a rectangle.
    Fit(ScriptRect),
    Step(u32, i32),
}

/// Names are Golly's. A key is a small letter, another printable character, `f1` to `f24`, or one of `space`, `home`,
/// `end`, `pageup`, `pagedown`, `insert`, `delete`, `tab`, `return`, `left`, `right`, `up` and `down`. A button is
/// `left`, `middle` or `right`. The modifiers are `none`, or those of `alt`, `cmd`, `ctrl`, `meta` and `shift` in one
/// word.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum InputEvent {
    Key { key: String, modifiers: String },
    KeyUp { key: String },
    Click { x: i64, y: i64, button: String, modifiers: String },
    MouseUp { button: String },
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Question {
    /// The answer is empty.
    Note {
        text: String,
        is_warning: bool,
        can_cancel: bool,
    },
    Text {
        prompt: String,
        initial: String,
        title: String,
    },
    /// The answer is the label of one of the buttons.
    Choice {
        prompt: String,
        details: String,
        labels: Vec<String>,
    },
    /// The answer is a path. `extensions` have no dots, and are empty if any file will do.
    OpenFile {
        title: String,
        extensions: Vec<String>,
        folder: Option<PathBuf>,
    },
    SaveFile {
        title: String,
        extensions: Vec<String>,
        folder: Option<PathBuf>,
        name: String,
    },
    Folder {
        title: String,
        folder: Option<PathBuf>,
    },
}

impl ViewChange {
    /// Keeps the values within what a window can show.
    pub(super) fn within_limits(self) -> Self {
        match self {
            Self::Middle(middle) => {
                Self::Middle(middle.map(|along| along.clamp(-MAX_COORDINATE, MAX_COORDINATE - 1)))
            }
            Self::Magnification(power) => Self::Magnification(power.clamp(View::FURTHEST, View::CLOSEST)),
            Self::Step(base, power) => Self::Step(base.max(2), power.min(HIGHEST_STEP_POWER)),
            Self::Select(_) | Self::Fit(_) => self,
        }
    }
}

impl Default for View {
    /// Returns the view that a new layer has in Golly.
    fn default() -> Self {
        Self { selection: None, middle: [0, 0], magnification: 5, pixels: [800, 600], step: (10, 0) }
    }
}

impl View {
    /// The magnification at which Golly stops zooming in, and the one at which all coordinates are in view.
    const CLOSEST: i32 = 5;
    const FURTHEST: i32 = -62;

    pub fn apply(&mut self, change: &ViewChange) {
        match *change {
            ViewChange::Select(selection) => self.selection = selection,
            ViewChange::Middle(middle) => self.middle = middle,
            ViewChange::Magnification(magnification) => self.magnification = magnification,
            ViewChange::Fit(ScriptRect { x, y, width, height }) => {
                let [across, down] = self.pixels.map(f64::from);
                let pixels_per_cell = (across / width as f64).min(down / height as f64);
                self.middle = [x + width / 2, y + height / 2];
                self.magnification = (pixels_per_cell.log2().floor() as i32).min(Self::CLOSEST);
            }
            ViewChange::Step(base, power) => self.step = (base, power),
        }
    }
}
