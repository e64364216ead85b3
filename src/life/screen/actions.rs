//! The actions that keys and controls ask of the Life screen, their key bindings, and the help that lists
//! them.
//!
//! The *paste* is a pattern that follows the pointer until it is placed. The *marked* object is the one that
//! the user has picked, by pointing or from the census. A *census* counts the objects in the world by kind.

use egui::Key;

use super::tools::{BrushMode, StrokeShape, Tool};
use crate::life::document::{Speed, Turn};
use crate::life::engine::PasteMode;
use crate::life::paint::Mirror;
use crate::life::rule_search::SearchMode;
use crate::life::world::{CellPos, Family};
use crate::shared::text::msg;
use crate::shared::ui::bindings::Chord::{Alt, Command, CommandShift, Plain, Shift, Typed};
use crate::shared::ui::bindings::{Binding, bind};
use crate::shared::ui::help::HelpSection;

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
    ToggleRecording,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeAction {
    ToggleRun,
    /// Pauses a running world, and advances a paused one by a generation.
    PauseOrStep,
    Step,
    StepBack,
    Faster,
    Slower,
    SetSpeed(Speed),
    BackToStart,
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
    /// Pans right and down by fractions of the view's shorter side. If there is a paste or a selection, it nudges
    /// that in the same direction instead.
    Pan(f64, f64),
    CentreOn(CellPos),
    FitPattern,
    FitWorld,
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
    /// Shows or hides the palette of the rule's states.
    ToggleStates,
    ToggleCensus,
    ShowExplorePage(ExplorePage),
    CloseExplore,
    /// Opens the list of bookmarks, with the focus on the name of a new one.
    NameBookmark,
    TogglePerformance,
    /// Opens the autosave that is on offer, or else the newest.
    Resume,
    DeclineResume,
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
    Save,
    Load,
    Export,
    ExportPopulations,
    /// Asks for another size or shape for the current world.
    Size,
    RandomFill,
    Generation,
    Algorithm,
    /// Asks for the coordinates of a cell to go to.
    Place,
    About,
    Gallery,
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
from_parts!(Brush(BrushAction), Explore(ExploreAction), Rule(RuleAction), Panel(PanelAction));

use Action::{Brush, Edit, Explore, OpenDialog, Panel, Rule, Time, View, World};

const TIME: &[Binding<Action>] = &[
    bind(Time(TimeAction::ToggleRun), "life-run", &[Plain(Key::Enter)]),
    bind(Time(TimeAction::PauseOrStep), "life-pause-or-step", &[Plain(Key::Space)]),
    bind(Time(TimeAction::Step), "life-step", &[Plain(Key::N)]),
    bind(Time(TimeAction::StepBack), "life-step-back", &[Plain(Key::B), Shift(Key::Space)]),
    bind(Time(TimeAction::Faster), "life-faster", &[Typed('+'), Typed('=')]),
    bind(Time(TimeAction::Slower), "life-slower", &[Typed('-')]),
    bind(Time(TimeAction::BackToStart), "life-back-to-start", &[Command(Key::R)]),
    bind(OpenDialog(DialogKind::Generation), "life-go-to-generation", &[Command(Key::G)]),
    bind(Time(TimeAction::Settle), "life-settle", &[Plain(Key::U)]),
    bind(OpenDialog(DialogKind::Algorithm), "life-algorithm", &[Plain(Key::A)]),
];

const VIEW: &[Binding<Action>] = &[
    bind(View(ViewAction::ZoomIn), "life-zoom-in", &[Typed(']'), Plain(Key::PageUp)]),
    bind(View(ViewAction::ZoomOut), "life-zoom-out", &[Typed('['), Plain(Key::PageDown)]),
    bind(View(ViewAction::Pan(-0.1, 0.0)), "life-pan-left", &[Plain(Key::ArrowLeft)]),
    bind(View(ViewAction::Pan(0.1, 0.0)), "life-pan-right", &[Plain(Key::ArrowRight)]),
    bind(View(ViewAction::Pan(0.0, -0.1)), "life-pan-up", &[Plain(Key::ArrowUp)]),
    bind(View(ViewAction::Pan(0.0, 0.1)), "life-pan-down", &[Plain(Key::ArrowDown)]),
    bind(View(ViewAction::FitPattern), "life-fit-pattern", &[Plain(Key::F)]),
    bind(View(ViewAction::FitWorld), "life-fit-world", &[Shift(Key::F)]),
    bind(View(ViewAction::ToggleFollow), "life-follow", &[Plain(Key::T)]),
    bind(OpenDialog(DialogKind::Place), "life-go-to-place", &[Command(Key::J)]),
    bind(View(ViewAction::ToggleMinimap), "life-minimap", &[Plain(Key::M)]),
    bind(View(ViewAction::ToggleRepeats), "life-repeats", &[Plain(Key::W)]),
    bind(View(ViewAction::ToggleGraph), "life-graph", &[Plain(Key::G)]),
    bind(Panel(PanelAction::TogglePerformance), "life-performance", &[Plain(Key::F3), Shift(Key::I)]),
    bind(View(ViewAction::ToggleAges), "life-ages", &[Plain(Key::C)]),
    bind(View(ViewAction::ToggleActivity), "life-activity", &[Plain(Key::V)]),
    bind(View(ViewAction::ToggleStrobeGuard), "life-strobe-guard", &[]),
    bind(View(ViewAction::ToggleIcons), "icons-show", &[]),
    bind(View(ViewAction::Picture), "life-picture", &[Shift(Key::F12), CommandShift(Key::P)]),
    bind(Action::ToggleRecording, "life-record", &[Plain(Key::F9), Shift(Key::R)]),
];

const EDIT: &[Binding<Action>] = &[
    bind(Edit(EditAction::Use(Tool::Draw)), "life-draw", &[Typed('1'), Plain(Key::F2)]),
    bind(Edit(EditAction::Use(Tool::Select)), "life-select", &[Typed('2'), Plain(Key::F4)]),
    bind(Edit(EditAction::Use(Tool::Pan)), "life-pan", &[Typed('3'), Plain(Key::F5)]),
    bind(Edit(EditAction::Undo), "life-undo", &[Command(Key::Z)]),
    bind(Edit(EditAction::Redo), "life-redo", &[CommandShift(Key::Z), Command(Key::Y)]),
    bind(Edit(EditAction::SelectAll), "life-select-all", &[Command(Key::A)]),
    bind(Edit(EditAction::Cut), "life-cut", &[Command(Key::X)]),
    bind(Edit(EditAction::Copy), "life-copy", &[Command(Key::C)]),
    bind(Edit(EditAction::Paste), "life-paste", &[Command(Key::V)]),
    bind(Edit(EditAction::Clear), "life-clear", &[Plain(Key::Delete), Plain(Key::Backspace)]),
    bind(Edit(EditAction::Invert), "life-invert", &[Command(Key::I)]),
    bind(OpenDialog(DialogKind::RandomFill), "life-random-fill", &[Command(Key::Num5)]),
    bind(Edit(EditAction::Turn(Turn::Left)), "life-rotate-left", &[Typed('<')]),
    bind(Edit(EditAction::Turn(Turn::Right)), "life-rotate-right", &[Typed('>')]),
    bind(Edit(EditAction::Turn(Turn::FlipLeftRight)), "life-flip-left-right", &[Plain(Key::X)]),
    bind(Edit(EditAction::Turn(Turn::FlipTopBottom)), "life-flip-top-bottom", &[Plain(Key::Y)]),
    bind(Edit(EditAction::Advance), "life-advance", &[Shift(Key::N)]),
    bind(Edit(EditAction::NextPasteMode), "life-paste-mode", &[Shift(Key::M)]),
    bind(Panel(PanelAction::ToggleLibrary), "life-library", &[Plain(Key::L)]),
];

const BRUSH: &[Binding<Action>] = &[
    bind(Brush(BrushAction::Smaller), "life-smaller-brush", &[Typed(',')]),
    bind(Brush(BrushAction::Larger), "life-larger-brush", &[Typed('.')]),
    bind(Brush(BrushAction::NextMode), "paint-next-nib", &[Plain(Key::P)]),
    bind(Brush(BrushAction::NextShape), "paint-next-shape", &[Plain(Key::O)]),
    bind(Brush(BrushAction::NextMirror), "paint-next-mirror", &[Plain(Key::H)]),
    bind(Brush(BrushAction::StampWithPaste), "paint-stamp-with-paste", &[Shift(Key::P)]),
];

const WORLD: &[Binding<Action>] = &[
    bind(OpenDialog(DialogKind::New), "life-new", &[Command(Key::N)]),
    bind(OpenDialog(DialogKind::Gallery), "gallery", &[Plain(Key::E)]),
    bind(OpenDialog(DialogKind::Open), "life-open", &[Command(Key::O)]),
    bind(World(WorldAction::OpenClipboard), "life-open-clipboard", &[CommandShift(Key::O)]),
    bind(OpenDialog(DialogKind::Save), "life-save", &[Command(Key::S)]),
    bind(OpenDialog(DialogKind::Load), "life-load", &[Command(Key::L)]),
    bind(OpenDialog(DialogKind::Export), "life-export", &[Command(Key::E)]),
    bind(OpenDialog(DialogKind::ExportPopulations), "life-export-populations", &[]),
    bind(World(WorldAction::Reset), "life-reset", &[Command(Key::Delete), Command(Key::Backspace)]),
    bind(OpenDialog(DialogKind::Size), "life-resize", &[CommandShift(Key::N)]),
    bind(World(WorldAction::MoveToPlane), "life-move-to-plane", &[]),
    bind(World(WorldAction::MoveToTorus), "life-move-to-torus", &[]),
    bind(OpenDialog(DialogKind::About), "life-about", &[Plain(Key::I)]),
    bind(Panel(PanelAction::Resume), "life-resume", &[CommandShift(Key::L)]),
];

const EXPLORE: &[Binding<Action>] = &[
    bind(Panel(PanelAction::ToggleCensus), "explore-census", &[Plain(Key::K)]),
    bind(Explore(ExploreAction::NextFind), "explore-next", &[Plain(Key::J)]),
    bind(Explore(ExploreAction::NextKind), "explore-next-kind", &[Shift(Key::J)]),
    bind(Explore(ExploreAction::Identify), "explore-identify", &[Plain(Key::Q)]),
    bind(Explore(ExploreAction::ToggleMarkers), "explore-markers", &[Shift(Key::K)]),
    bind(Panel(PanelAction::NameBookmark), "explore-bookmarks", &[Command(Key::B)]),
];

const RULE: &[Binding<Action>] = &[
    bind(Panel(PanelAction::ToggleRules), "life-rule", &[Plain(Key::R)]),
    bind(Rule(RuleAction::Search(SearchMode::AnyRule)), "rules-random", &[Plain(Key::D)]),
    bind(Rule(RuleAction::Search(SearchMode::Mutation)), "rules-mutate", &[Shift(Key::D)]),
    bind(Rule(RuleAction::Reseed), "rules-reseed", &[Plain(Key::S)]),
    bind(Rule(RuleAction::NextSymmetry), "rules-next-symmetry", &[Shift(Key::S)]),
];

/// The chords with Alt are Golly's.
const STATES: &[Binding<Action>] = &[
    bind(Rule(RuleAction::SetFamily(Family::History)), "states-to-history", &[Alt(Key::H)]),
    bind(Rule(RuleAction::SetFamily(Family::Super)), "states-to-super", &[Alt(Key::G)]),
    bind(Rule(RuleAction::SetFamily(Family::Investigator)), "states-to-investigator", &[Alt(Key::I)]),
    bind(Rule(RuleAction::SetFamily(Family::Ordinary)), "states-to-two", &[Alt(Key::J)]),
    bind(Panel(PanelAction::ToggleStates), "states-palette", &[Plain(Key::Z)]),
    bind(Brush(BrushAction::PreviousState), "states-previous", &[Typed('(')]),
    bind(Brush(BrushAction::NextState), "states-next", &[Typed(')')]),
    bind(Edit(EditAction::Use(Tool::PickState)), "states-pick", &[Typed('4')]),
    bind(Edit(EditAction::Use(Tool::ReplaceState)), "states-replace", &[Typed('5'), Alt(Key::K)]),
    bind(Edit(EditAction::FillWithState), "states-fill", &[Command(Key::Num6)]),
];

pub fn bindings() -> impl Iterator<Item = &'static Binding<Action>> + Clone {
    [TIME, VIEW, EDIT, BRUSH, WORLD, EXPLORE, RULE, STATES].into_iter().flatten()
}

impl Action {
    /// Returns whether the action is only for rules with more than two states.
    pub fn needs_many_states(self) -> bool {
        match self {
            Self::Edit(EditAction::Use(tool)) => tool.is_for_states(),
            Self::Brush(BrushAction::PreviousState | BrushAction::NextState) => true,
            Self::Panel(PanelAction::ToggleStates) => true,
            _ => false,
        }
    }

    pub fn binding(self) -> &'static Binding<Self> {
        crate::shared::ui::bindings::binding(bindings(), self)
    }
}

pub fn help() -> Vec<HelpSection> {
    let rows = vec![
        (msg!("life-help-paint"), vec![msg!("mouse-left-drag")]),
        (
            msg!("life-help-erase"),
            vec![msg!("mouse-right-drag"), msg!("key-with-ctrl", key = msg!("mouse-left-drag"))],
        ),
        (msg!("paint-help-line"), vec![msg!("key-with-shift", key = msg!("mouse-left-drag"))]),
        (msg!("life-help-move"), vec![msg!("mouse-left-drag"), msg!("life-help-arrows")]),
        (msg!("life-help-pan"), vec![msg!("mouse-middle-drag"), msg!("mouse-two-fingers")]),
        (msg!("life-help-zoom"), vec![msg!("mouse-wheel"), msg!("mouse-pinch")]),
        (msg!("life-help-place"), vec![msg!("mouse-click"), msg!("key-enter")]),
        (msg!("life-help-stamp"), vec![msg!("key-with-shift", key = msg!("mouse-click"))]),
    ];
    vec![
        HelpSection { title: msg!("life-help-mouse"), rows },
        HelpSection::of(msg!("life-help-edit"), EDIT),
        HelpSection::of(msg!("life-brush"), BRUSH),
        HelpSection::of(msg!("life-help-view"), VIEW),
        HelpSection::of(msg!("life-help-time"), TIME),
        HelpSection::of(msg!("life-help-world"), WORLD),
        HelpSection::of(msg!("explore-help"), EXPLORE),
        HelpSection::of(msg!("rules-help"), RULE),
        HelpSection::of(msg!("states-help"), STATES),
    ]
}

#[test]
fn every_key_has_one_meaning_and_a_name() {
    crate::shared::ui::bindings::assert_valid_bindings(bindings());
}
