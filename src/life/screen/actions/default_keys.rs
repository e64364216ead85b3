//! The name and the default keys of each action of the Life screen.

use egui::Key;

use super::kinds::Action::{
    Brush, Edit, Explore, Label, OpenDialog, Panel, Rule, Search, Tab, Time, View, World,
};
use super::kinds::*;
use super::script::ScriptAction;
use super::search::{SearchAction, SoupAction};
use crate::life::document::{Speed, TimeDirection, Turn};
use crate::life::engine::PasteMode;
use crate::life::paint::Mirror;
use crate::life::rule_search::SearchMode;
use crate::life::screen::tools::{BrushMode, StrokeShape, Tool};
use crate::life::world::Family;
use crate::shared::ui::bindings::Chord::{Alt, Command, CommandShift, Plain, Shift, Typed};
use crate::shared::ui::bindings::{Binding, bind};

const TIME: &[Binding<Action>] = &[
    bind(Time(TimeAction::ToggleRun), "life-run", &[Plain(Key::Enter)]),
    bind(Time(TimeAction::PauseOrStep), "life-pause-or-step", &[Plain(Key::Space)]),
    bind(Time(TimeAction::Step), "life-step", &[Plain(Key::N)]),
    bind(Time(TimeAction::StepBack), "life-step-back", &[Plain(Key::B)]),
    bind(Time(TimeAction::GenerationBack), "build-generation-back", &[Shift(Key::Space)]),
    bind(OpenDialog(DialogKind::StepSize), "build-step-size", &[Shift(Key::G)]),
    bind(Time(TimeAction::Faster), "life-faster", &[Typed('+'), Typed('=')]),
    bind(Time(TimeAction::Slower), "life-slower", &[Typed('-')]),
    bind(Time(TimeAction::SetSpeed(Speed::FULL)), "keys-full-speed", &[]),
    bind(Time(TimeAction::BackToStart), "life-back-to-start", &[Command(Key::R)]),
    bind(Time(TimeAction::BackToLastEdit), "build-last-edit", &[Plain(Key::Home), Shift(Key::B)]),
    bind(Time(TimeAction::MakeGenerationZero), "build-generation-zero", &[Command(Key::Num0)]),
    bind(OpenDialog(DialogKind::SetGeneration), "build-set-generation", &[]),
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
    bind(OpenDialog(DialogKind::Film), "life-record", &[Plain(Key::F9), Shift(Key::R)]),
    bind(Action::Film(FilmAction::Loop), "film-loop", &[Shift(Key::F9), Alt(Key::R)]),
    bind(View(ViewAction::FitSelection), "keys-fit-selection", &[]),
    bind(View(ViewAction::CentreOnMiddle), "keys-middle", &[]),
    bind(View(ViewAction::ZoomTo(1)), "keys-zoom-1", &[]),
    bind(View(ViewAction::ZoomTo(2)), "keys-zoom-2", &[]),
    bind(View(ViewAction::ZoomTo(4)), "keys-zoom-4", &[]),
    bind(View(ViewAction::ZoomTo(8)), "keys-zoom-8", &[]),
    bind(View(ViewAction::ZoomTo(16)), "keys-zoom-16", &[]),
    bind(View(ViewAction::ZoomTo(32)), "keys-zoom-32", &[]),
];

const EDIT: &[Binding<Action>] = &[
    bind(Edit(EditAction::Use(Tool::Draw)), "life-draw", &[Typed('1'), Plain(Key::F2)]),
    bind(Edit(EditAction::Use(Tool::Select)), "life-select", &[Typed('2'), Plain(Key::F4)]),
    bind(Edit(EditAction::Use(Tool::Pan)), "life-pan", &[Typed('3'), Plain(Key::F5)]),
    bind(Edit(EditAction::Undo), "life-undo", &[Command(Key::Z)]),
    bind(Edit(EditAction::Redo), "life-redo", &[CommandShift(Key::Z), Command(Key::Y)]),
    bind(Edit(EditAction::SelectAll), "life-select-all", &[Command(Key::A)]),
    bind(Edit(EditAction::Drop), "keys-drop", &[]),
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
    bind(Edit(EditAction::SetPasteMode(PasteMode::Or)), "keys-paste-or", &[]),
    bind(Edit(EditAction::SetPasteMode(PasteMode::Copy)), "keys-paste-copy", &[]),
    bind(Edit(EditAction::SetPasteMode(PasteMode::Xor)), "keys-paste-xor", &[]),
    bind(Edit(EditAction::SetPasteMode(PasteMode::And)), "build-paste-mode-and", &[]),
    bind(Edit(EditAction::TogglePasteRule), "keys-paste-rule", &[]),
];

const BUILD: &[Binding<Action>] = &[
    bind(View(ViewAction::TogglePreview), "build-preview", &[Shift(Key::V)]),
    bind(View(ViewAction::ChangePreview(TimeDirection::Backwards)), "build-preview-nearer", &[Typed('{')]),
    bind(View(ViewAction::ChangePreview(TimeDirection::Forwards)), "build-preview-further", &[Typed('}')]),
    bind(Edit(EditAction::MoveAlongLane(TimeDirection::Backwards)), "build-lane-back", &[Typed(';')]),
    bind(Edit(EditAction::MoveAlongLane(TimeDirection::Forwards)), "build-lane-forward", &[Typed('\'')]),
    bind(Edit(EditAction::Use(Tool::PickUp)), "build-pick-up", &[Typed('6')]),
    bind(Edit(EditAction::Use(Tool::FloodFill)), "build-flood", &[Typed('7')]),
    bind(Edit(EditAction::Shrink), "build-shrink", &[Shift(Key::A)]),
    bind(Edit(EditAction::ClearOutside), "build-clear-outside", &[Shift(Key::Backspace), Shift(Key::Delete)]),
    bind(Edit(EditAction::AdvanceOutside), "build-advance-outside", &[Shift(Key::X)]),
    bind(Edit(EditAction::Tile), "build-tile", &[Shift(Key::T)]),
    bind(Edit(EditAction::TileWithClipboard), "build-tile-with-clipboard", &[Shift(Key::Y)]),
];

const BRUSH: &[Binding<Action>] = &[
    bind(Brush(BrushAction::Smaller), "life-smaller-brush", &[Typed(',')]),
    bind(Brush(BrushAction::Larger), "life-larger-brush", &[Typed('.')]),
    bind(Brush(BrushAction::NextMode), "paint-next-nib", &[Plain(Key::P)]),
    bind(Brush(BrushAction::NextShape), "paint-next-shape", &[Plain(Key::O)]),
    bind(Brush(BrushAction::NextMirror), "paint-next-mirror", &[Plain(Key::H)]),
    bind(Brush(BrushAction::StampWithPaste), "paint-stamp-with-paste", &[Shift(Key::P)]),
    bind(Brush(BrushAction::SetMode(BrushMode::Auto)), "keys-brush-auto", &[]),
    bind(Brush(BrushAction::SetMode(BrushMode::Solid)), "keys-brush-solid", &[]),
    bind(Brush(BrushAction::SetMode(BrushMode::Spray)), "keys-brush-spray", &[]),
    bind(Brush(BrushAction::SetMode(BrushMode::Stamp)), "keys-brush-stamp", &[]),
    bind(Brush(BrushAction::SetShape(StrokeShape::Free)), "paint-free", &[]),
    bind(Brush(BrushAction::SetShape(StrokeShape::Line)), "paint-line", &[]),
    bind(Brush(BrushAction::SetShape(StrokeShape::Rectangle)), "paint-rectangle", &[]),
    bind(Brush(BrushAction::SetMirror(Mirror::Off)), "keys-mirror-off", &[]),
    bind(Brush(BrushAction::SetMirror(Mirror::Two)), "keys-mirror-two", &[]),
    bind(Brush(BrushAction::SetMirror(Mirror::Four)), "keys-mirror-four", &[]),
    bind(Brush(BrushAction::SetMirror(Mirror::Eight)), "keys-mirror-eight", &[]),
    bind(Brush(BrushAction::ToggleFollowingZoom), "keys-brush-follows-zoom", &[]),
    bind(Brush(BrushAction::ToggleWaitForRelease), "paint-holds", &[]),
];

const WORLD: &[Binding<Action>] = &[
    bind(OpenDialog(DialogKind::New), "life-new", &[Command(Key::N)]),
    bind(OpenDialog(DialogKind::Gallery), "gallery", &[Plain(Key::E)]),
    bind(Action::StartTour, "keys-tour", &[]),
    bind(OpenDialog(DialogKind::Open), "life-open", &[Command(Key::O)]),
    bind(World(WorldAction::OpenClipboard), "life-open-clipboard", &[CommandShift(Key::O)]),
    bind(OpenDialog(DialogKind::RecentFiles), "file-recent", &[]),
    bind(Tab(TabAction::Save), "life-save", &[Command(Key::S)]),
    bind(OpenDialog(DialogKind::SaveAs), "file-save-as", &[CommandShift(Key::S)]),
    bind(OpenDialog(DialogKind::Save), "file-save-in-store", &[]),
    bind(OpenDialog(DialogKind::Load), "life-load", &[Command(Key::L)]),
    bind(OpenDialog(DialogKind::Export), "life-export", &[Command(Key::E)]),
    bind(OpenDialog(DialogKind::ExportPopulations), "life-export-populations", &[]),
    bind(World(WorldAction::Reset), "life-reset", &[Command(Key::Delete), Command(Key::Backspace)]),
    bind(OpenDialog(DialogKind::Size), "life-resize", &[CommandShift(Key::N)]),
    bind(World(WorldAction::MoveToPlane), "life-move-to-plane", &[]),
    bind(World(WorldAction::MoveToTorus), "life-move-to-torus", &[]),
    bind(OpenDialog(DialogKind::About), "life-about", &[Plain(Key::I)]),
    bind(Tab(TabAction::Resume), "life-resume", &[CommandShift(Key::L)]),
];

const TABS: &[Binding<Action>] = &[
    bind(Tab(TabAction::New), "tabs-new", &[Command(Key::T)]),
    bind(Tab(TabAction::Duplicate), "tabs-duplicate", &[Command(Key::D)]),
    bind(Tab(TabAction::Close), "tabs-close", &[Command(Key::W)]),
    bind(Tab(TabAction::ReopenClosed), "tabs-reopen", &[CommandShift(Key::T)]),
    bind(Tab(TabAction::Next), "tabs-next", &[Command(Key::PageDown), Command(Key::Tab)]),
    bind(Tab(TabAction::Previous), "tabs-previous", &[Command(Key::PageUp), CommandShift(Key::Tab)]),
    bind(Tab(TabAction::MoveLeft), "tabs-move-left", &[CommandShift(Key::PageUp)]),
    bind(Tab(TabAction::MoveRight), "tabs-move-right", &[CommandShift(Key::PageDown)]),
    bind(Tab(TabAction::Show(0)), "tabs-show-1", &[Alt(Key::Num1)]),
    bind(Tab(TabAction::Show(1)), "tabs-show-2", &[Alt(Key::Num2)]),
    bind(Tab(TabAction::Show(2)), "tabs-show-3", &[Alt(Key::Num3)]),
    bind(Tab(TabAction::Show(3)), "tabs-show-4", &[Alt(Key::Num4)]),
    bind(Tab(TabAction::Show(4)), "tabs-show-5", &[Alt(Key::Num5)]),
    bind(Tab(TabAction::Show(5)), "tabs-show-6", &[Alt(Key::Num6)]),
    bind(Tab(TabAction::Show(6)), "tabs-show-7", &[Alt(Key::Num7)]),
    bind(Tab(TabAction::Show(7)), "tabs-show-8", &[Alt(Key::Num8)]),
    bind(Tab(TabAction::ShowLast), "tabs-show-last", &[Alt(Key::Num9)]),
];

const EXPLORE: &[Binding<Action>] = &[
    bind(Panel(PanelAction::ToggleCensus), "explore-census", &[Plain(Key::K)]),
    bind(Explore(ExploreAction::NextFind), "explore-next", &[Plain(Key::J)]),
    bind(Explore(ExploreAction::NextKind), "explore-next-kind", &[Shift(Key::J)]),
    bind(Explore(ExploreAction::Identify), "explore-identify", &[Plain(Key::Q)]),
    bind(Explore(ExploreAction::ToggleDetails), "identify-details", &[Shift(Key::Q)]),
    bind(OpenDialog(DialogKind::ExportCensus), "census-export-table", &[Shift(Key::E)]),
    bind(OpenDialog(DialogKind::ExportObjects), "census-export-objects", &[]),
    bind(Explore(ExploreAction::CopySoupCommand), "soup-copy-command", &[]),
    bind(Explore(ExploreAction::ToggleMarkers), "explore-markers", &[Shift(Key::K)]),
    bind(Panel(PanelAction::NameBookmark), "explore-bookmarks", &[Command(Key::B)]),
    bind(Explore(ExploreAction::Count), "keys-count", &[]),
    bind(Explore(ExploreAction::CopyApgcode), "explore-copy-apgcode", &[]),
    bind(Explore(ExploreAction::BackToSighting), "keys-back-to-sighting", &[]),
];

const SEARCH: &[Binding<Action>] = &[
    bind(Panel(PanelAction::ToggleSearch), "finds-search", &[Command(Key::F)]),
    bind(Search(SearchAction::ToggleRun), "finds-toggle", &[Shift(Key::C)]),
    bind(Search(SearchAction::Soup(SoupAction::Next)), "finds-next-soup", &[Shift(Key::O)]),
    bind(Search(SearchAction::Soup(SoupAction::Previous)), "finds-previous-soup", &[]),
    bind(Search(SearchAction::Soup(SoupAction::Watch)), "finds-watch-again", &[]),
    bind(Search(SearchAction::Soup(SoupAction::CopyId)), "finds-copy-id", &[]),
    bind(OpenDialog(DialogKind::ExportHaul), "finds-export", &[]),
];

const LABELS: &[Binding<Action>] = &[
    bind(Edit(EditAction::Use(Tool::Label)), "labels-tool", &[Typed('8')]),
    bind(Edit(EditAction::Use(Tool::Line)), "labels-line-tool", &[Typed('9')]),
    bind(Label(LabelAction::Delete), "labels-delete", &[]),
    bind(Label(LabelAction::ToggleShown), "labels-show", &[Shift(Key::L)]),
    bind(Label(LabelAction::NextPointOfInterest), "commands-next-point", &[Shift(Key::W)]),
    bind(Label(LabelAction::ToggleCommands), "commands-follow", &[]),
];

const RULE: &[Binding<Action>] = &[
    bind(Panel(PanelAction::ToggleRules), "life-rule", &[Plain(Key::R)]),
    bind(Rule(RuleAction::Search(SearchMode::AnyRule)), "rules-random", &[Plain(Key::D)]),
    bind(Rule(RuleAction::Search(SearchMode::Mutation)), "rules-mutate", &[Shift(Key::D)]),
    bind(Rule(RuleAction::Reseed), "rules-reseed", &[Plain(Key::S)]),
    bind(Rule(RuleAction::NextSymmetry), "rules-next-symmetry", &[Shift(Key::S)]),
    bind(Panel(PanelAction::StarRule), "kept-star", &[]),
    bind(Panel(PanelAction::ShowKeptRules), "kept-rules", &[]),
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

const SCRIPTS: &[Binding<Action>] = &[
    bind(OpenDialog(DialogKind::Scripts), "scripts-menu", &[CommandShift(Key::J)]),
    bind(OpenDialog(DialogKind::ScriptFile), "scripts-run-file", &[]),
    bind(Action::Script(ScriptAction::RunLast), "scripts-run-last", &[CommandShift(Key::R)]),
    bind(Action::Script(ScriptAction::ShowOutput), "scripts-show-output", &[]),
    bind(Action::Script(ScriptAction::ShowFolder), "scripts-show-folder", &[]),
];

const COMMANDS: &[Binding<Action>] = &[
    bind(OpenDialog(DialogKind::Commands), "keys-commands", &[Command(Key::K), Typed('/')]),
    bind(OpenDialog(DialogKind::Keys), "keys-change", &[Command(Key::Comma)]),
];

/// The tables, each with the Fluent key of its title.
pub const SECTIONS: &[(&str, &[Binding<Action>])] = &[
    ("keys-commands-section", COMMANDS),
    ("life-help-edit", EDIT),
    ("build-help", BUILD),
    ("life-brush", BRUSH),
    ("life-help-view", VIEW),
    ("life-help-time", TIME),
    ("life-help-world", WORLD),
    ("tabs-help", TABS),
    ("explore-help", EXPLORE),
    ("finds-search", SEARCH),
    ("labels-help", LABELS),
    ("rules-help", RULE),
    ("states-help", STATES),
    ("scripts-section", SCRIPTS),
];

pub fn bindings() -> impl Iterator<Item = &'static Binding<Action>> + Clone {
    SECTIONS.iter().flat_map(|(_, table)| *table)
}

impl Action {
    pub fn binding(self) -> &'static Binding<Self> {
        crate::shared::ui::bindings::binding(bindings(), self)
    }
}

#[test]
fn every_key_has_one_meaning_and_a_name() {
    crate::shared::ui::bindings::assert_valid_bindings(bindings());
}
