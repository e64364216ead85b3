//! The actions that keys and controls ask of the Life screen.
//!
//! The *paste* is a pattern that follows the pointer until it is placed. The *marked* object is the one that
//! the user has picked, by pointing or from the census. A *census* counts the objects in the world by kind.

use super::script::ScriptAction;
use super::search::SearchAction;
use crate::life::document::{Speed, TimeDirection, Turn};
use crate::life::engine::PasteMode;
use crate::life::paint::Mirror;
use crate::life::rule_search::SearchMode;
use crate::life::screen::tools::{BrushMode, StrokeShape, Tool};
use crate::life::world::{CellPos, Family};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Time(TimeAction),
    View(ViewAction),
    Edit(EditAction),
    Brush(BrushAction),
    World(WorldAction),
    OpenDialog(DialogKind),
    Explore(ExploreAction),
    Rule(RuleAction),
    Panel(PanelAction),
    Label(LabelAction),
    Tab(TabAction),
    Search(SearchAction),
    Script(ScriptAction),
    Film(FilmAction),
    /// Plays the gallery's scenes in turn.
    StartTour,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FilmAction {
    /// Writes a GIF of one period of the marked object, or else of the selection or the pattern.
    Loop,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeAction {
    ToggleRun,
    /// Pauses a running world, and advances a paused one by a generation.
    PauseOrStep,
    /// Goes on by a step, whose size the user can set.
    Step,
    StepBack,
    GenerationBack,
    Faster,
    Slower,
    SetSpeed(Speed),
    BackToStart,
    /// Goes to the generation of the last edit, and selects the pattern that it placed.
    BackToLastEdit,
    MakeGenerationZero,
    /// Runs until the world has settled.
    Settle,
    /// Goes to a position on the timeline, from 0 to 1.
    Seek(f64),
    /// Cancels the slow task or step that is in progress.
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewAction {
    ZoomIn,
    ZoomOut,
    /// Zooms to this many points per cell.
    ZoomTo(u8),
    /// Pans right and down by fractions of the view's shorter side. If there is a paste or a selection, it nudges
    /// that in the same direction instead.
    Pan(f64, f64),
    CentreOn(CellPos),
    CentreOnMiddle,
    FitPattern,
    FitWorld,
    /// Fits the selection, or without one the pattern.
    FitSelection,
    /// Switches whether the camera stays on the marked ship, or without one on the whole pattern.
    ToggleFollow,
    ToggleMinimap,
    /// Shows or hides the copies of the world beyond its joined edges.
    ToggleRepeats,
    ToggleGraph,
    /// Switches whether cells are coloured by their age.
    ToggleAges,
    /// Switches the activity view, in which settled cells fade and changing ones glow.
    ToggleActivity,
    /// Switches whether the generations in which a B0 rule fills empty space are shown inverted, to stop the flashing.
    ToggleStrobeGuard,
    ToggleIcons,
    /// Switches whether the paste shows what will become of it.
    TogglePreview,
    /// Makes that preview look less far ahead, or further.
    ChangePreview(TimeDirection),
    /// Saves a picture of the cells in view.
    Picture,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EditAction {
    Use(Tool),
    Undo,
    Redo,
    SelectAll,
    /// Discards the paste, or else the selection.
    Drop,
    Cut,
    Copy,
    Paste,
    /// Places the paste where it is.
    Place,
    Clear,
    Invert,
    /// Gives every selected cell the brush's state.
    FillWithState,
    /// Rotates or flips the paste or the selection.
    Turn(Turn),
    /// Moves the paste or the selection by columns and rows.
    Nudge([i64; 2]),
    /// Advances the paste or the selection by one generation.
    Advance,
    /// Moves the paste or the selection along its own course by one generation.
    MoveAlongLane(TimeDirection),
    /// Advances everything but the selection by one generation.
    AdvanceOutside,
    /// Shrinks the selection to its live cells.
    Shrink,
    ClearOutside,
    /// Fills the selection with copies of its live cells.
    Tile,
    TileWithClipboard,
    SetPasteMode(PasteMode),
    NextPasteMode,
    /// Switches whether placing the paste also adopts its rule.
    TogglePasteRule,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BrushAction {
    /// Sets the diameter by its position among the sizes on offer, from 0 to 1.
    SetSize(f64),
    Smaller,
    Larger,
    /// Switches between a width that is fixed on the screen and one that is fixed in cells.
    ToggleFollowingZoom,
    SetMode(BrushMode),
    NextMode,
    SetShape(StrokeShape),
    NextShape,
    SetMirror(Mirror),
    NextMirror,
    /// Sets the state to paint with.
    SetState(u8),
    PreviousState,
    NextState,
    /// Switches whether a stroke in a running world takes effect only when the button is released.
    ToggleWaitForRelease,
    /// Makes the paste the brush's stamp, the pattern that it puts down in place of paint.
    StampWithPaste,
}

impl TimeAction {
    /// Returns whether the action runs the world, or takes it to a generation other than that of the last edit.
    pub fn leaves_generation(self) -> bool {
        let is_step = matches!(self, Self::PauseOrStep | Self::Step | Self::StepBack | Self::GenerationBack);
        is_step || matches!(self, Self::ToggleRun | Self::BackToStart | Self::Settle | Self::Seek(_))
    }
}

impl EditAction {
    /// Returns whether the action makes a selection or works on the selected cells.
    pub fn concerns_selection(self) -> bool {
        matches!(
            self,
            Self::SelectAll
                | Self::Cut
                | Self::Copy
                | Self::Clear
                | Self::Invert
                | Self::FillWithState
                | Self::Turn(_)
                | Self::Nudge(_)
                | Self::Advance
                | Self::MoveAlongLane(_)
                | Self::AdvanceOutside
                | Self::Shrink
                | Self::ClearOutside
                | Self::Tile
                | Self::TileWithClipboard
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorldAction {
    /// Opens the pattern on the clipboard as a world.
    OpenClipboard,
    /// Empties the world and goes to generation 0.
    Reset,
    MoveToPlane,
    MoveToTorus,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExploreAction {
    /// Takes a census.
    Count,
    CancelCount,
    /// Goes to the first object of a row, or to the next one.
    Visit(CensusRow),
    /// Goes to the first object of a kind, which is given by its index among the census's entries.
    VisitFirst(usize),
    /// Goes to the next object of the census.
    NextFind,
    /// Goes to an object of the next kind in the census.
    NextKind,
    Identify,
    /// Shows or hides the outlines on bookmarks and rare objects.
    ToggleMarkers,
    /// Takes the mark off the marked object, and puts the Identify tool away.
    Unmark,
    CopyCells,
    CopyApgcode,
    /// Shows or hides the card with the marked object's heat, output or soup.
    ToggleDetails,
    /// Copies the command that opens the soup that the world began as.
    CopySoupCommand,
    /// Copies the command that takes the last census again.
    CopyCensusCommand,
    /// Goes back to the last generation in which the marked object was seen.
    BackToSighting,
    GoToBookmark(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleAction {
    /// Finds a rule, and starts a soup under it.
    Search(SearchMode),
    /// Starts a new soup under the current rule.
    Reseed,
    /// Changes the symmetry of soups, and starts a new one.
    NextSymmetry,
    /// Keeps the births and survivals, and changes what further states there are.
    SetFamily(Family),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PanelAction {
    ToggleLibrary,
    ToggleRules,
    /// Opens a panel if it is closed, and gives it the keyboard.
    TypeInto(SidePanel),
    /// Shows or hides the palette of the rule's states.
    ToggleStates,
    ToggleCensus,
    ToggleSearch,
    /// Opens the rule panel on the rules that were starred or tried.
    ShowKeptRules,
    /// Gives the world's rule a star, or takes it away.
    StarRule,
    ShowExplorePage(ExplorePage),
    CloseExplore,
    /// Opens the list of bookmarks, with the focus on the name of a new one.
    NameBookmark,
    TogglePerformance,
    DeclineResume,
}

/// A panel that has a field to type into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SidePanel {
    Library,
    Rules,
    Census,
    Search,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabelAction {
    /// Shows or hides the labels, arrows and lines.
    ToggleShown,
    /// Sets the colour of the selected label, arrow or line, and of new ones.
    SetColour([u8; 3]),
    Delete,
    /// Switches whether the view and the pace follow the pattern's commands.
    ToggleCommands,
    NextPointOfInterest,
}

/// An action on the list of tabs, or on the current tab's file. Tabs are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TabAction {
    New,
    Duplicate,
    Close,
    CloseAt(usize),
    ReopenClosed,
    Next,
    Previous,
    Show(usize),
    ShowLast,
    MoveLeft,
    MoveRight,
    Move {
        from: usize,
        to: usize,
    },
    /// Writes the tab's file. Without one, it asks for a name among the saves.
    Save,
    /// Brings back the tabs of earlier windows, or else the autosave that is on offer, or else the newest.
    Resume,
}

/// A page of the explore panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExplorePage {
    Census,
    Bookmarks,
}

/// A row of a census.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CensusRow {
    /// A kind of object, given by its index among the census's entries.
    ObjectKind(usize),
    /// The groups of cells that have not settled.
    Active,
    Unidentified,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DialogKind {
    New,
    Open,
    RecentFiles,
    /// Asks for a name among the saves.
    Save,
    /// Asks for a file, which then is the tab's own.
    SaveAs,
    Load,
    Export,
    ExportPopulations,
    ExportHaul,
    ExportCensus,
    /// Exports one object of each kind in the census.
    ExportObjects,
    /// Asks for another size or shape for the current world.
    Size,
    RandomFill,
    Generation,
    /// Asks for the number by which the current generation is to be known.
    SetGeneration,
    StepSize,
    Algorithm,
    /// Asks for the coordinates of a cell to go to.
    Place,
    About,
    Gallery,
    Film,
    /// The command palette, which finds an action by its name.
    Commands,
    Keys,
    /// The menu of scripts.
    Scripts,
    /// Asks for a script to run.
    ScriptFile,
}

// Implements `From` for each kind of action that `Action` wraps.
macro_rules! from_parts {
    ($($variant:ident($part:ty)),*) => {$(
        impl From<$part> for Action {
            fn from(part: $part) -> Self {
                Self::$variant(part)
            }
        }
    )*};
}
from_parts!(Time(TimeAction), View(ViewAction), Edit(EditAction), World(WorldAction), OpenDialog(DialogKind));
from_parts!(Tab(TabAction), Film(FilmAction));
from_parts!(Brush(BrushAction), Explore(ExploreAction), Rule(RuleAction), Panel(PanelAction));
from_parts!(Label(LabelAction), Search(SearchAction), Script(ScriptAction));

impl Action {
    /// Returns what the action means when it comes from the keyboard. A panel's key never closes it, because what the
    /// user types next would then go to the world.
    pub fn for_keyboard(self) -> Self {
        match self {
            Self::Panel(PanelAction::ToggleLibrary) => PanelAction::TypeInto(SidePanel::Library).into(),
            Self::Panel(PanelAction::ToggleRules) => PanelAction::TypeInto(SidePanel::Rules).into(),
            Self::Panel(PanelAction::ToggleCensus) => PanelAction::TypeInto(SidePanel::Census).into(),
            Self::Panel(PanelAction::ToggleSearch) => PanelAction::TypeInto(SidePanel::Search).into(),
            _ => self,
        }
    }

    /// Returns whether the action is only for rules with more than two states.
    pub fn needs_many_states(self) -> bool {
        match self {
            Self::Edit(EditAction::Use(tool)) => tool.is_for_states(),
            Self::Brush(BrushAction::PreviousState | BrushAction::NextState) => true,
            Self::Panel(PanelAction::ToggleStates) => true,
            _ => false,
        }
    }
}
