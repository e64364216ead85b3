//! What the dialogs ask the screen to do.

use std::path::PathBuf;

use crate::life::document::{AboutEdit, FileSave, StartOptions, WorldOrigin};
use crate::life::engine::Algorithm;
use crate::life::gallery::Scene;
use crate::life::pattern::library::LibraryEntry;
use crate::life::rule_files::IfDifferent;
use crate::life::screen::actions::Action;
use crate::life::screen::film_request::FilmRequest;
use crate::life::screen::scripts::Script;
use crate::life::screen::tab::Arrival;
use crate::life::world::{CellPos, Count, Rule, Topology};
use crate::shared::ui::request::Request;

/// What the user confirmed a dialog with.
pub enum DialogAnswer {
    /// Opens a new world, whose later soups have `density`.
    New {
        start: StartOptions,
        density: f64,
    },
    /// Moves the pattern into a world of another shape. With `may_cut`, the cells that do not fit are
    /// dropped. Without it, the user is asked first if there are any.
    Reshape {
        topology: Topology,
        may_cut: bool,
    },
    RandomFill,
    About(AboutEdit),
    /// Goes to a generation.
    Generation(Count),
    /// Gives the current generation another number.
    SetGeneration(Count),
    StepSize(Count),
    /// Fixes the algorithm, or with `None` leaves the choice to the engine.
    Pin(Option<Algorithm>),
    /// Goes to a cell.
    Place(CellPos),
    Open(WorldOrigin),
    /// Opens a scene of the gallery.
    Scene(&'static Scene),
    /// Starts the tour, which plays the gallery's scenes in turn.
    Tour,
    /// Saves the world under a name.
    Save(String),
    /// Writes a file, after going back to `at_generation` if that is given.
    SaveFile {
        request: FileSave,
        at_generation: Option<Count>,
    },
    /// Asks for another file to save to.
    SaveAs {
        closes_tab: bool,
    },
    /// Closes the current tab, although its file lacks changes.
    CloseTab,
    Export(PathBuf),
    ExportPopulations(PathBuf),
    Film(Box<FilmRequest>),
    ExportHaul(PathBuf),
    ExportCensus(PathBuf),
    /// Writes one object of each kind in the census.
    ExportObjects(PathBuf),
    /// Says whether the rules that have arrived replace the different ones that the user has.
    Install(Arrival, IfDifferent),
    Action(Action),
    Request(Request),
    RunScript(Script),
    RunScriptFile(PathBuf),
    /// Makes a pattern of the library the paste.
    Paste(&'static LibraryEntry),
    /// Changes the rule and keeps the cells.
    Rule(Rule),
}
