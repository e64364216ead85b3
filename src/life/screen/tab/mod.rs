//! A tab: everything on the screen that belongs to one world.
//!
//! Each part of a [`Tab`] owns its state. The methods of `Tab` do the work that involves several parts:
//! `updates` handles what comes from the worker, and `apply` carries out actions.
//!
//! The *worker* is the thread that holds and runs the world. The *paste* is a pattern that follows the
//! pointer until it is placed. The *marked* object is the one that the user has picked, and a *card* is a
//! small panel that floats over the canvas.

mod apply;
mod birth_player;
mod births;
mod command_player;
mod commands;
mod director;
mod document_client;
mod editor;
mod explorer;
mod labels;
mod paste_preview;
mod preview_picture;
mod requests;
mod rule_changer;
mod rule_files;
mod scene_player;
mod scripted;
mod state_picker;
mod switching;
mod tab_request;
mod updates;
mod view;

use std::rc::Rc;
use std::time::Instant;

use birth_player::BirthPlayer;
use command_player::CommandPlayer;
pub use document_client::DocumentClient;
use editor::PointerTarget;
pub use editor::{Brush, Editor, FloatingPattern, FloatingPicture};
use egui::{Sense, Ui};
use explorer::Explorer;
pub use explorer::{CensusBrowser, CensusFilter, CensusJob, CensusOrder, CensusResult, Find};
use labels::LabelEditor;
pub use labels::{Listed, Shown};
pub use paste_preview::{PREVIEW_GENERATIONS, PastePreview, PreviewState, preview_generations};
pub use preview_picture::PreviewMark;
use rule_changer::RuleChanger;
pub use rule_changer::{DraggedRule, SYMMETRIES, births_and_survivals};
pub use rule_files::{Arrival, ChosenRule, RuleOrigin};
use rule_files::{RuleFiles, RuleTarget};
pub use scene_player::ScenePlayer;
use state_picker::StatePicker;
pub use switching::ToolsInHand;
pub use tab_request::{SoupToWatch, TabRequest, empty_start};
pub use updates::{Audience, ProposedCut, ScreenRequests};
pub use view::guards_against_strobing;
use view::{Navigator, View};

use super::actions::Action;
use super::geometry::to_point;
use super::tools::Tool;
use crate::life::document::{DirectedWorld, Status};
use crate::life::gallery::Scene;
use crate::life::render::Projection;
use crate::life::render::cells::LifeRenderer;
use crate::life::rule_search::needed_density;
use crate::life::world::{CellGrid, CellPos, Rect, Rule, Xy};
use crate::shared::text::Message;
use crate::shared::ui::context::Context;
use crate::shared::ui::{bindings, probe};

/// Going to a cell zooms in to at least this many points per cell.
const GO_TO_ZOOM: f64 = 8.0;

pub struct Tab {
    pub document: DocumentClient,
    pub view: View,
    pub editor: Editor,
    pub preview: PastePreview,
    pub explorer: Explorer,
    pub rule_changer: RuleChanger,
    pub rule_files: RuleFiles,
    pub state_picker: StatePicker,
    pub labels: LabelEditor,
    birth_player: Option<BirthPlayer>,
    command_player: Option<CommandPlayer>,
    /// A world whose commands are to be followed as soon as its status has arrived.
    opened_with_commands: Option<DirectedWorld>,
    /// The player of the gallery scene that is open or being opened.
    scene_player: Option<ScenePlayer>,
    /// The actions to carry out at the end of the frame.
    actions: Vec<Action>,
    /// When the input came that showed this tab, until a fresh picture answers it.
    unanswered_switch: Option<Instant>,
    /// Whether a first world has been opened. Until then the document holds an empty placeholder.
    has_world: bool,
}

impl Tab {
    /// Makes a tab for a document that has no world yet.
    pub fn new(document: DocumentClient, renderer: Rc<LifeRenderer>, cx: &Context) -> Self {
        let view = View::new(document.status().world.topology, renderer, cx);
        Self {
            document,
            view,
            editor: Editor::new(),
            preview: PastePreview::default(),
            explorer: Explorer::new(),
            rule_changer: RuleChanger::default(),
            rule_files: RuleFiles::default(),
            state_picker: StatePicker::default(),
            labels: LabelEditor::new(),
            birth_player: None,
            command_player: None,
            opened_with_commands: None,
            scene_player: None,
            actions: Vec::new(),
            unanswered_switch: None,
            has_world: false,
        }
    }

    pub fn status(&self) -> &Status {
        self.document.status()
    }

    pub fn has_world(&self) -> bool {
        self.has_world
    }

    /// Returns where the world's labels are on the screen.
    pub fn projection(&self) -> Projection {
        let Status { anchor, generation, about, .. } = self.status();
        Projection::new(self.navigator().copies(), anchor, generation, about)
    }

    pub fn navigator(&self) -> &Navigator {
        &self.view.navigator
    }

    /// See [`View::live_bounds`].
    pub fn live_bounds(&self) -> Option<Rect> {
        self.view.live_bounds(self.status())
    }

    /// Returns the coordinates of the cell under the pointer.
    pub fn pointed_cell(&self) -> Option<Xy> {
        Some(self.navigator().topology().to_xy(self.cell_under_pointer()?))
    }

    fn cell_under_pointer(&self) -> Option<CellPos> {
        self.navigator().world_cell_at(self.editor.pointer()?)
    }

    /// Returns the marked object, unless the user is working with a selection, whose card is then shown
    /// instead.
    pub fn shown_find(&self) -> Option<&Find> {
        self.explorer.marked().filter(|_| !self.editor.is_selecting())
    }

    /// Returns the player of the gallery scene, once the scene's world is open.
    pub fn playing_scene(&self) -> Option<&ScenePlayer> {
        self.scene_player.as_ref().filter(|player| player.has_begun())
    }

    /// Returns the gallery scene that is open or being opened.
    pub fn scene(&self) -> Option<&'static Scene> {
        self.scene_player.as_ref().map(ScenePlayer::scene)
    }

    pub fn queue(&mut self, actions: impl IntoIterator<Item = Action>) {
        self.actions.extend(actions);
    }

    /// Whether there are actions, and all of them are about the list of tabs.
    pub fn has_only_tab_actions(&self) -> bool {
        !self.actions.is_empty() && self.actions.iter().all(|action| matches!(action, Action::Tab(_)))
    }

    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    /// Fits the view to `canvas`, and the view and the editor to the world's rule.
    pub fn set_canvas(&mut self, canvas: egui::Rect, cx: &Context) {
        let rule = &self.document.status().world.rule;
        self.view.set_canvas(canvas, CellGrid::of(rule), cx);
        self.editor.follow_rule(&self.rule_changer.latest_rule(self.document.status()), cx);
    }

    /// Handles this frame's pointer input on `canvas`.
    pub fn read_pointer(&mut self, ui: &Ui, canvas: egui::Rect, is_under_dialog: bool, cx: &Context) {
        let egui = ui.ctx();
        let response = ui.interact(canvas, ui.auto_id_with("canvas"), Sense::CLICK | Sense::DRAG);
        probe::note(ui, "canvas", canvas);
        let is_blocked = is_under_dialog || bindings::is_dialog_or_menu_open(egui);
        let is_exposed = |point| {
            !is_blocked
                && canvas.contains(point)
                && egui.layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
        };
        let target = PointerTarget {
            is_editable: self.document.long_work().is_none_or(|work| work.is_step),
            navigator: &mut self.view.navigator,
            document: &mut self.document,
            is_exposed: &is_exposed,
            marker_areas: self.explorer.marker_areas(),
        };
        let has_paste = self.editor.paste().is_some();
        let is_tool_click = response.clicked() && !has_paste && !self.editor.only_pans();
        self.editor.read_input(egui, target, cx);
        if is_tool_click && self.editor.tool() == Tool::Identify {
            self.explorer.mark_under_pointer(&self.document, &self.view.navigator, &self.editor);
        }
        let cell = self.cell_under_pointer();
        if let Some(cell) = cell.filter(|_| is_tool_click) {
            self.state_picker.click(cell, &mut self.editor, &mut self.document);
        }
        self.state_picker.update(egui, cell, &mut self.editor, &self.document);
        if self.editor.pointer().is_some() && (response.hovered() || self.editor.is_in_gesture()) {
            egui.set_cursor_icon(self.editor.cursor(self.navigator().camera()));
        }
        let tool = self.editor.tool();
        if has_paste || !tool.is_for_labels() || self.editor.only_pans() {
            self.labels.finish_typing(&mut self.document, cx);
            while self.labels.cancel() {}
            return;
        }
        let projection = self.projection();
        self.labels.read_input(egui, tool, projection, &is_exposed, &mut self.document, cx);
        if let Some(pointer) = self.editor.pointer().filter(|_| !self.editor.is_in_gesture()) {
            egui.set_cursor_icon(self.labels.cursor(to_point(pointer), tool));
        }
    }

    pub fn show_label_field(&mut self, ui: &Ui, canvas: egui::Rect, cx: &Context) {
        let projection = self.projection();
        self.labels.show_field(ui, canvas, projection, &mut self.document, cx);
    }

    /// See [`PastePreview::update`].
    pub fn update_preview(&mut self, ui: &Ui, cx: &mut Context) {
        self.editor.put_back_if_outdated(self.document.status(), cx);
        self.preview.update(ui, &self.editor, self.view.navigator.copies(), &self.document, cx);
    }

    /// See [`Explorer::update`].
    pub fn update_explorer(&mut self, egui: &egui::Context, is_census_shown: bool, cx: &Context) {
        let Self { explorer, document, view, editor, .. } = self;
        explorer.update(egui, is_census_shown, document, &mut view.navigator, editor, cx);
    }

    /// Starts a census of the selection, or else of the whole world.
    pub fn start_census(&mut self, cx: &Context) {
        self.explorer.census.start(self.editor.area_to_count(), &mut self.document, cx);
    }

    /// Centres the view on `cell` and selects it.
    pub fn go_to_cell(&mut self, cell: CellPos) {
        self.view.navigator.centre_on(cell, GO_TO_ZOOM);
        self.editor.select(cell.rect());
    }

    /// Changes to `rule`, and replaces the cells with a new soup.
    pub fn reseed(&mut self, rule: &Rule, cx: &Context) {
        let copies = self.navigator().copies();
        self.rule_changer.reseed(rule, self.editor.density(), copies, &mut self.document, cx);
    }

    /// Changes to the rule that the user has chosen. With `starts_soup`, a new soup replaces the cells.
    pub fn use_rule(&mut self, chosen: &ChosenRule, starts_soup: bool, cx: &Context) -> Result<(), Message> {
        if starts_soup {
            self.status().world.with_rule(chosen.rule.clone()).check()?;
            self.reseed(&chosen.rule, cx);
        } else {
            self.rule_changer.set_rule(&chosen.rule, &mut self.document, cx)?;
        }
        self.rule_files.note_choice(chosen);
        Ok(())
    }

    /// Takes the rules that have been installed, and the edits of the rule's file.
    pub fn update_rule_files(&mut self, cx: &mut Context) {
        let target = RuleTarget { changer: &mut self.rule_changer, document: &mut self.document };
        self.rule_files.update(target, cx);
    }

    /// Starts a soup under the rule that a search has just found. Returns whether there was one.
    pub fn try_found_rule(&mut self, cx: &Context) -> bool {
        let Some((rule, density)) = self.rule_changer.take_found_rule(cx) else { return false };
        if let Some(density) = density {
            *self.editor.density_mut() = density;
        }
        self.reseed(&rule, cx);
        true
    }

    /// Opens a gallery scene. With `replaces_scene`, undo skips the scene that was open before, if it is unedited.
    pub fn open_scene(&mut self, scene: &'static Scene, replaces_scene: bool, cx: &Context) {
        self.stop_scene();
        self.scene_player = Some(ScenePlayer::open(scene, replaces_scene, &mut self.document, cx));
    }

    /// Advances the script of the open scene by a frame. Returns whether the scene began in this frame.
    fn play_scene(&mut self, egui: &egui::Context, cx: &Context) -> bool {
        let Some(player) = &mut self.scene_player else { return false };
        if !player.is_open(self.document.status()) {
            if player.has_begun() {
                self.stop_scene();
            }
            return false;
        }
        let begins = !player.has_begun();
        if begins {
            self.editor.drop_paste_or_selection();
            if let Some(density) = needed_density(&self.document.status().world.rule) {
                *self.editor.density_mut() = density;
            }
            player.begin(&mut self.document, &mut self.view);
        }
        let is_editing = self.editor.is_in_gesture() || self.editor.paste().is_some();
        player.advance(egui, is_editing, &mut self.document, &mut self.view, cx);
        begins
    }

    fn stop_scene(&mut self) {
        if let Some(player) = self.scene_player.take() {
            player.restore_settings(&mut self.document, &mut self.view);
        }
    }

    /// Handles Esc, which cancels one thing at a time. Returns whether there was anything to cancel.
    pub fn cancel(&mut self) -> bool {
        let work = self.document.progress().filter(|work| work.cancellable);
        self.editor.stop_waiting();
        if self.editor.cancel_gesture() || self.labels.cancel() {
            return true;
        }
        let Some(work) = work else { return self.drop_foremost() };
        // While the work is a slow advance of a running world, the card of a paste, a selection or a marked
        // object hides its progress. Esc then drops that card first.
        if !(work.is_step && self.drop_foremost()) {
            self.document.cancel();
        }
        true
    }

    /// Drops the paste, a tool with instructions, the selection or the marked object, whichever has its card on show.
    /// Returns whether there was one.
    fn drop_foremost(&mut self) -> bool {
        if self.editor.paste().is_none() && self.editor.put_click_tool_away() {
            true
        } else if self.editor.paste().is_some() || self.editor.is_selecting() {
            self.editor.drop_paste_or_selection()
        } else if self.editor.tool().is_for_labels() {
            self.editor.set_tool(Tool::Draw);
            true
        } else {
            self.explorer.unmark(&mut self.view.navigator, &mut self.editor)
        }
    }
}
