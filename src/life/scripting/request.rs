//! What a script can ask for. The Python modules build Golly's functions and the `lifefield` package out of these.
//!
//! A request is a JSON object whose field `op` is the name of a variant here, in snake case. `wire` says how it is
//! framed, with its *payload* of bytes. Each variant's comment gives the value of the reply, which is otherwise `null`.
//!
//! Coordinates are Golly's: they count from the middle of the world, and y grows downwards. A rectangle is
//! `[x, y, width, height]`, and must lie inside the world. Counts of any size are strings of digits in requests, and
//! numbers in replies. A payload of cells holds x and y, or x, y and the state, as little-endian 64-bit integers.

use std::path::PathBuf;

use serde::Deserialize;

use super::coordinates::ScriptRect;
use super::host::{InputEvent, Question, ViewChange};

/// The number of a world, which is unique within one run of a script.
pub type WorldNumber = u64;

/// Raised whenever a request changes, since the `lifefield` package may be installed apart from the program.
pub const PROTOCOL_VERSION: u32 = 1;

/// A request that names a `world`, and reads or changes it.
#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum WorldRequest {
    /// Returns `rule`, with Golly's suffix for a bounded world, `states`, `width` and `height`, which are 0 along an
    /// endless side, `edges`, `name`, `comments`, the `path` of its file or `null`, and `is_scene`, which
    /// says that the program chose the world, and the user has not changed it.
    Describe,
    /// Returns `[generation, occupied cells, live cells]`.
    Counts,
    /// Returns the rectangle around the occupied cells, or `null`.
    Bounds,
    /// Returns `[red, green, blue]` for each state.
    Colours,
    /// Starts an empty world with the same rule and edges, at generation 0.
    New {
        name: String,
    },
    /// Starts another world, and returns the warnings about its file. A payload is a pattern file's contents.
    Open(Box<OpenOptions>),
    /// Starts a copy of the world `from`. With `empty`, only its rule and edges are copied.
    CopyFrom {
        from: WorldNumber,
        #[serde(default)]
        empty: bool,
    },
    SetName {
        name: String,
    },
    /// As in Golly, the edges become those of the rule's suffix, cells outside them are lost, and states keep their
    /// numbers as far as the rule has them. With `converts`, it acts like `--rule` instead.
    SetRule {
        rule: String,
        #[serde(default)]
        converts: bool,
    },
    SetGeneration {
        generation: String,
    },
    /// Goes back to the starting pattern: the cells from which the world first ran.
    Reset,
    /// Returns the generations that are left to run, which are 0 unless the time in `seconds` ran out. As in Golly, an
    /// empty world stays as it is, but one that dies on the way counts on to the end, unless it `stops_at_death`.
    Run {
        generations: String,
        seconds: Option<f64>,
        #[serde(default)]
        stops_at_death: bool,
    },
    /// Runs until the world settles, or for `generations`. Returns `null`, or `stable_at`, `period` and
    /// `object_period`.
    Settle {
        generations: Option<String>,
    },
    /// Sets the payload's cells in order. Without `states` they get state 1. With `toggles` they are pasted with xor.
    Put {
        #[serde(default)]
        states: bool,
        #[serde(default)]
        toggles: bool,
    },
    /// Returns a payload of the occupied cells in `rect`, or in the whole world, row by row.
    Cells {
        rect: Option<ScriptRect>,
        #[serde(default)]
        states: bool,
    },
    /// Returns a payload with a byte for each cell, row by row from the top. With `packed`, each row has a bit for each
    /// cell, the lowest first, and is padded to whole bytes.
    ReadArray {
        rect: ScriptRect,
        #[serde(default)]
        packed: bool,
    },
    /// Replaces the cells of `rect` by a payload like that of `ReadArray`.
    WriteArray {
        rect: ScriptRect,
        #[serde(default)]
        packed: bool,
    },
    Fill {
        rect: ScriptRect,
        state: u8,
    },
    /// Fills `rect` with a soup whose `density` is from 0 to 1.
    Soup {
        rect: ScriptRect,
        density: f64,
        seed: u64,
    },
    /// Clears `rect`, and puts its cells back turned, with the top left at `x` and `y`.
    Turn {
        rect: ScriptRect,
        turn: TurnName,
        x: i64,
        y: i64,
    },
    /// Returns Golly's hash of the cells in `rect`.
    Hash {
        rect: ScriptRect,
    },
    /// Returns the cells of `rect` as the text that the window would copy, which is RLE unless they are very many.
    /// With `margins` it is always RLE, and has the size of `rect`.
    Text {
        rect: ScriptRect,
        #[serde(default)]
        margins: bool,
    },
    /// Pastes the pattern file in the payload, with the top left of the rectangle that it claims at `x` and `y`, and
    /// returns that rectangle. Without a `mode`, it only returns the rectangle.
    Paste {
        x: i64,
        y: i64,
        mode: Option<PasteModeName>,
    },
    /// Writes a file in the format that its extension names, and returns the warnings.
    Write {
        path: PathBuf,
    },
    /// Keeps the world as a named save, and returns the warnings.
    Save {
        name: String,
    },
    /// Returns the `census` and its other fields as `run --census --json` has them.
    Census,
    /// Returns the apgcode of all cells together, or `null` if they are no still life, oscillator or ship.
    Apgcode,
    /// Returns a payload with a PNG picture of `rect`, whose longer side has at most about `size` pixels.
    Picture {
        rect: ScriptRect,
        size: u32,
    },
}

/// The fields are the world options of the command line, except that a world that names no edges is the plane.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct OpenOptions {
    /// A file, a name from the library or an apgcode.
    pub file: Option<PathBuf>,
    pub load: Option<String>,
    pub soup_id: Option<String>,
    pub symmetry: Option<String>,
    pub rule: Option<String>,
    pub size: Option<[u64; 2]>,
    pub edges: Option<String>,
    pub soup: Option<f64>,
    pub seed: u64,
    /// As `--at` has it, with y upwards.
    pub at: Option<[i64; 2]>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TurnName {
    Left,
    Right,
    FlipLeftRight,
    FlipTopBottom,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PasteModeName {
    Or,
    Copy,
    Xor,
    And,
}

/// Any other request. A *layer* is a world that the user can see, which in the window is a tab.
#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum HostRequest {
    /// Comes first. Returns `protocol`, `version`, `host` (`window`, `terminal` or `pipe`), `language`, `most_layers`,
    /// and the paths `program`, `data_folder`, `rules_folder`, `scripts_folder` and `golly_folder`, which may be
    /// `null`.
    Hello,
    /// Comes last. `traceback` is the text of an error, and `stopped` says that the user's Esc or Ctrl+C ended the
    /// script.
    End {
        traceback: Option<String>,
        #[serde(default)]
        stopped: bool,
        /// The status that the script gave to `sys.exit`.
        #[serde(default)]
        status: i32,
    },
    /// Does nothing, but reports the error of an earlier request that had no reply.
    Check,
    /// Says that the script has learnt of a stop in another way than by a reply, and is now tidying up.
    NoteStop,
    /// Returns the number of an empty plane under Conway's rule, which is no layer.
    AddWorld,
    DropWorld {
        number: WorldNumber,
    },
    /// Returns `[the layers' worlds, the current index]`, and so do the next four.
    Layers,
    /// Adds an empty plane after the current layer, and makes it the current one.
    AddLayer,
    SetLayer {
        index: usize,
    },
    /// Closes the current layer. The one before it, if there is one, becomes the current one.
    CloseLayer,
    MoveLayer {
        from: usize,
        to: usize,
    },
    /// Returns the current layer's [`View`](super::host::View).
    View,
    ChangeView {
        change: ViewChange,
    },
    /// Shows the current layer as it is now.
    Update,
    /// Returns one of Golly's options, or `null` if the host has nothing like it.
    Option {
        name: String,
    },
    SetOption {
        name: String,
        value: i64,
    },
    /// Returns `[x, y]` for the cell under the mouse, or `null`.
    Pointer,
    /// Returns the oldest [`InputEvent`] or `null`. From now on keys and clicks are kept for the script if it
    /// `listens`. With no window, listening is an error after a while, since no event can ever come.
    Event {
        listens: bool,
    },
    /// Has the window handle an event as it would without a script.
    PassEvent {
        event: InputEvent,
    },
    Clipboard,
    SetClipboard {
        text: String,
    },
    /// Replaces the script's line of status.
    Show {
        text: String,
    },
    /// Adds to the script's standard output.
    Print {
        text: String,
    },
    /// Returns the answer, or `null` if the user cancels.
    Ask {
        question: Question,
    },
}
