//! The modal dialogs of the Life screen. One is open at a time.

mod about;
mod algorithm;
mod answer;
mod commands;
mod counts;
mod files;
mod film;
mod forms;
mod gallery;
mod keys;
mod new_world;
mod rule_conflict;
mod rule_field;
mod saves;
mod scripts;
mod shape;
mod world;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use about::AboutForm;
pub use answer::DialogAnswer;
use commands::CommandPalette;
use egui::Ui;
use film::{FilmForm, FilmSettings};
use gallery::{GalleryBrowser, ScenePreviews};
use keys::KeyEditor;
use new_world::NewWorldForm;
use saves::{BrowserOutcome, SaveBrowser};
use scripts::ScriptMenu;
use world::ReshapeForm;

use super::actions::DialogKind;
use super::formatting;
use super::scripts::Catalogue;
use super::tab::{Arrival, ProposedCut, Tab};
use crate::life::document::{Control, FileSave, SaveQuestion, Status, WorldOrigin};
use crate::life::engine::Algorithm;
use crate::life::store::{EXPORT_EXTENSIONS, FileKind, OPEN_EXTENSIONS, Saves};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::picker::{Picked, Picker};
use crate::shared::ui::widgets::{self, Button};

/// The width of the dialogs that choose a world's shape, in points.
const WORLD_WIDTH: f32 = 576.0;
const GALLERY_WIDTH: f32 = 1100.0;
/// The width of the dialogs that ask for a single value, in points.
const FORM_WIDTH: f32 = 380.0;

/// The open dialog, and what the dialogs keep while they are closed.
pub struct Dialogs {
    open: Option<Dialog>,
    saves: Saves,
    previews: ScenePreviews,
    scripts: Catalogue,
    film_settings: FilmSettings,
}

enum Dialog {
    New(Box<NewWorldForm>),
    Reshape(ReshapeForm),
    Commands(CommandPalette),
    Keys(KeyEditor),
    Scripts(ScriptMenu),
    /// Asks whether to run a script that was opened like a pattern.
    ScriptOffer(PathBuf),
    /// Asks whether a change of shape may cut off live cells.
    ConfirmCut(ProposedCut),
    /// Asks whether rules that have arrived may replace different ones of the same names.
    RuleConflict(Arrival),
    SaveQuestion(Box<SaveQuestion>),
    /// Asks whether to save the file of this name before its tab closes.
    CloseQuestion(String),
    SaveAs {
        picker: Picker,
        closes_tab: bool,
    },
    /// Holds the index of the file that Enter would open.
    RecentFiles(usize),
    RandomFill,
    Generation(String),
    SetGeneration(String),
    StepSize(String),
    Algorithm,
    /// Asks for the coordinates of a cell to go to, and holds the text typed so far.
    Place(String),
    About(AboutForm),
    Saves(SaveBrowser),
    Gallery(GalleryBrowser),
    Film(Box<FilmForm>),
    /// A file picker, and the function that makes the answer from the chosen path.
    File(Picker, fn(PathBuf) -> DialogAnswer),
}

impl Dialogs {
    pub fn new(saves: Saves) -> Self {
        Self {
            open: None,
            saves,
            previews: ScenePreviews::default(),
            scripts: Catalogue::default(),
            film_settings: FilmSettings::default(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn open(&mut self, kind: DialogKind, tab: &Tab, cx: &Context) {
        let status = tab.status();
        if matches!(kind, DialogKind::Commands | DialogKind::Keys | DialogKind::Scripts) {
            self.scripts.refresh(cx);
        }
        self.open = Some(match kind {
            DialogKind::New => Dialog::New(Box::new(NewWorldForm::new(tab))),
            DialogKind::Commands => Dialog::Commands(CommandPalette::new(tab, self.scripts.scripts(), cx)),
            DialogKind::Keys => Dialog::Keys(KeyEditor::new(self.scripts.scripts(), cx)),
            DialogKind::Scripts => Dialog::Scripts(ScriptMenu::new(&self.scripts, cx)),
            DialogKind::ScriptFile => {
                Dialog::File(Picker::open(msg!("scripts-run-file"), &["py"]), DialogAnswer::RunScriptFile)
            }
            DialogKind::Size => Dialog::Reshape(ReshapeForm::new(status.world.clone(), tab.live_bounds())),
            DialogKind::RandomFill => Dialog::RandomFill,
            DialogKind::Generation => Dialog::Generation(status.generation.to_string()),
            DialogKind::SetGeneration => Dialog::SetGeneration(status.generation.to_string()),
            DialogKind::StepSize => Dialog::StepSize(status.step_size.to_string()),
            DialogKind::Algorithm => Dialog::Algorithm,
            DialogKind::Place => Dialog::Place(String::new()),
            DialogKind::About => Dialog::About(AboutForm::new(&status.about)),
            DialogKind::Gallery => Dialog::Gallery(GalleryBrowser::default()),
            DialogKind::Film => {
                // Otherwise the subject could have left the view or the selection by the time that the file is named.
                tab.document.control(Control::Pause);
                Dialog::Film(Box::new(FilmForm::new(tab, cx)))
            }
            DialogKind::Save => {
                let name = status.save_name.as_deref().or(status.about.name.as_deref());
                Dialog::Saves(SaveBrowser::for_saving(self.saves.clone(), name.unwrap_or_default()))
            }
            DialogKind::SaveAs => Dialog::SaveAs { picker: picker_for_saving(status), closes_tab: false },
            DialogKind::RecentFiles => Dialog::RecentFiles(0),
            DialogKind::Load => Dialog::Saves(SaveBrowser::for_loading(self.saves.clone())),
            DialogKind::Open => Dialog::File(Picker::open(msg!("life-open"), OPEN_EXTENSIONS), |path| {
                DialogAnswer::Open(WorldOrigin::File(path))
            }),
            DialogKind::Export => Dialog::File(
                Picker::save(msg!("life-export"), export_name(status), EXPORT_EXTENSIONS),
                DialogAnswer::Export,
            ),
            DialogKind::ExportCensus => Dialog::File(
                Picker::save(msg!("census-export-table"), "census.csv", &["csv"]),
                DialogAnswer::ExportCensus,
            ),
            DialogKind::ExportObjects => Dialog::File(
                Picker::save(msg!("census-export-objects"), "objects.rle", &["rle"]),
                DialogAnswer::ExportObjects,
            ),
            DialogKind::ExportHaul => Dialog::File(
                Picker::save(msg!("finds-export"), "soups.haul", &["haul"]),
                DialogAnswer::ExportHaul,
            ),
            DialogKind::ExportPopulations => Dialog::File(
                Picker::save(msg!("life-export-populations"), "population.csv", &["csv"]),
                DialogAnswer::ExportPopulations,
            ),
        });
    }

    pub fn dismiss(&mut self) {
        self.open = None;
    }

    pub fn ask_before_saving(&mut self, question: Box<SaveQuestion>) {
        self.open = Some(Dialog::SaveQuestion(question));
    }

    pub fn ask_before_closing(&mut self, file_name: String) {
        self.open = Some(Dialog::CloseQuestion(file_name));
    }

    pub fn save_as(&mut self, status: &Status, closes_tab: bool) {
        self.open = Some(Dialog::SaveAs { picker: picker_for_saving(status), closes_tab });
    }

    pub fn offer_script(&mut self, path: PathBuf) {
        self.open = Some(Dialog::ScriptOffer(path));
    }

    /// Gives the open dialog the list of scripts, when that has been read again.
    fn update_scripts(&mut self, cx: &Context) {
        if !self.scripts.update() {
            return;
        }
        match &mut self.open {
            Some(Dialog::Commands(palette)) => palette.set_scripts(self.scripts.scripts(), cx),
            Some(Dialog::Keys(editor)) => editor.add_scripts(self.scripts.scripts(), cx),
            Some(Dialog::Scripts(menu)) => menu.find(&self.scripts, cx),
            _ => {}
        }
    }

    pub fn confirm_cut(&mut self, cut: ProposedCut) {
        self.open = Some(Dialog::ConfirmCut(cut));
    }

    pub fn ask_about_conflicts(&mut self, arrival: Arrival) {
        self.open = Some(Dialog::RuleConflict(arrival));
    }

    /// Shows the open dialog, and returns its answer once the user confirms it. The only part of the tab that
    /// a dialog changes directly is the density of soups.
    pub fn show(&mut self, ui: &Ui, tab: &mut Tab, cx: &mut Context) -> Option<DialogAnswer> {
        self.update_scripts(cx);
        let status = tab.document.status();
        let has_selection = tab.editor.selection().is_some();
        // This is `None` if the dialog was dismissed, and `Some(None)` if it stays open.
        let shown = match self.open.as_mut()? {
            Dialog::New(form) => {
                widgets::dialog(ui, &msg!("life-new-title"), WORLD_WIDTH, |ui| form.show(ui, tab, cx))
            }
            Dialog::Commands(palette) => palette.show(ui, cx),
            Dialog::Keys(editor) => editor.show(ui, cx).then_some(None),
            Dialog::Scripts(menu) => menu.show(ui, &self.scripts, cx),
            Dialog::ScriptOffer(path) => scripts::offer(ui, path, cx),
            Dialog::Reshape(form) => widgets::dialog(ui, &msg!("life-resize"), WORLD_WIDTH, |ui| {
                form.show(ui).map(|topology| DialogAnswer::Reshape { topology, may_cut: false })
            }),
            Dialog::ConfirmCut(cut) => {
                let size = formatting::sides(cut.topology);
                let question = msg!("life-cut-question", size = size, count = &cut.lost_cells);
                let confirm = Button::text(msg!("life-cut-confirm")).danger();
                let confirmed = widgets::question(ui, &msg!("life-cut-title"), &question, confirm);
                let answer = DialogAnswer::Reshape { topology: cut.topology, may_cut: true };
                confirmed.map(|confirmed| confirmed.then_some(answer))
            }
            Dialog::RuleConflict(arrival) => {
                widgets::dialog(ui, &msg!("rule-panel-conflict-title"), 440.0, |ui| {
                    let answer = rule_conflict::show(ui, arrival)?;
                    Some(DialogAnswer::Install(std::mem::take(arrival), answer))
                })
            }
            Dialog::Saves(browser) => match browser.show(ui, cx) {
                BrowserOutcome::StaysOpen => Some(None),
                BrowserOutcome::Closed => None,
                BrowserOutcome::Save(name) => Some(Some(DialogAnswer::Save(name))),
                BrowserOutcome::Load(name) => Some(Some(DialogAnswer::Open(WorldOrigin::Save(name)))),
                BrowserOutcome::Import(path) => Some(Some(DialogAnswer::Open(WorldOrigin::File(path)))),
                BrowserOutcome::Export(path) => Some(Some(DialogAnswer::Export(path))),
            },
            Dialog::Gallery(browser) => widgets::dialog(ui, &msg!("gallery"), GALLERY_WIDTH, |ui| {
                browser.show(ui, &mut self.previews, &cx.waker)
            }),
            Dialog::Film(form) => form.show(ui, &mut self.film_settings, tab, cx),
            Dialog::File(picker, answer) => show_picker(ui, picker, *answer, cx),
            Dialog::SaveAs { picker, closes_tab } => {
                let request =
                    |path| FileSave { new_path: Some(path), closes_tab: *closes_tab, accepted: Vec::new() };
                show_picker(
                    ui,
                    picker,
                    |path| DialogAnswer::SaveFile { request: request(path), at_generation: None },
                    cx,
                )
            }
            Dialog::SaveQuestion(question) => {
                widgets::dialog(ui, &files::title_of(question), files::WIDTH, |ui| {
                    files::show_save_question(ui, question, status)
                })
            }
            Dialog::CloseQuestion(name) => widgets::dialog(ui, &msg!("file-unsaved"), files::WIDTH, |ui| {
                files::show_close_question(ui, name)
            }),
            Dialog::RecentFiles(chosen) => widgets::dialog(ui, &msg!("file-recent"), files::WIDTH, |ui| {
                files::show_recent(ui, &cx.settings.recent_files, chosen)
            }),
            Dialog::RandomFill => widgets::dialog(ui, &msg!("life-random-fill"), FORM_WIDTH, |ui| {
                forms::show_random_fill(ui, tab.editor.density_mut(), has_selection, status.world.topology)
                    .then_some(DialogAnswer::RandomFill)
            }),
            Dialog::Generation(text) => {
                widgets::dialog(ui, &msg!("life-go-to-generation"), FORM_WIDTH, |ui| {
                    forms::show_generation(ui, text, status).map(DialogAnswer::Generation)
                })
            }
            Dialog::SetGeneration(text) => {
                widgets::dialog(ui, &msg!("build-set-generation"), FORM_WIDTH, |ui| {
                    counts::show_new_generation(ui, text).map(DialogAnswer::SetGeneration)
                })
            }
            Dialog::StepSize(text) => widgets::dialog(ui, &msg!("build-step-size"), FORM_WIDTH, |ui| {
                counts::show_step_size(ui, text).map(DialogAnswer::StepSize)
            }),
            Dialog::Algorithm => widgets::dialog(ui, &msg!("life-algorithm"), 440.0, |ui| {
                algorithm::show(ui, status).map(DialogAnswer::Pin)
            }),
            Dialog::Place(text) => widgets::dialog(ui, &msg!("life-go-to-place"), FORM_WIDTH, |ui| {
                forms::show_coordinates(ui, text, status.world.topology).map(DialogAnswer::Place)
            }),
            Dialog::About(form) => widgets::dialog(ui, &msg!("life-about"), 640.0, |ui| {
                form.show(ui, &status.about.script).map(DialogAnswer::About)
            }),
        };
        if !matches!(shown, Some(None)) {
            self.open = None;
            cx.waker.wake();
        }
        shown.flatten()
    }
}

/// Returns what [`widgets::dialog`] would, with the `answer` to the path that is chosen.
fn show_picker(
    ui: &Ui,
    picker: &mut Picker,
    answer: impl FnOnce(PathBuf) -> DialogAnswer,
    cx: &Context,
) -> Option<Option<DialogAnswer>> {
    match picker.show(ui, cx) {
        Picked::Open => Some(None),
        Picked::Closed => None,
        Picked::Chosen(path) => Some(Some(answer(path))),
    }
}

/// Proposes the world's own file, or else its name with the usual extension.
fn picker_for_saving(status: &Status) -> Picker {
    let path = status.identity.path();
    let usual = Path::new(export_name(status));
    let with_extension =
        |stem: &OsStr| Path::new(stem).with_added_extension(usual.extension().unwrap_or_default());
    let name = match (path, status.save_name.as_ref().or(status.about.name.as_ref())) {
        (Some(path), _) if FileKind::of(path).is_ok() => path.file_name().unwrap_or_default().into(),
        (Some(path), _) => with_extension(path.file_stem().unwrap_or_default()),
        (None, Some(name)) => with_extension(name.as_ref()),
        (None, None) => usual.to_owned(),
    };
    let picker = Picker::save(msg!("file-save-as"), &name.to_string_lossy(), EXPORT_EXTENSIONS);
    match path.and_then(|path| path.ancestors().find(|folder| folder.is_dir())) {
        Some(folder) => picker.starting_in(folder.to_owned()),
        None => picker,
    }
}

/// Returns the file name to propose. Most programs read RLE, but it spells out every repetition that a
/// HashLife tree stores once, so a large tree gets the macrocell format.
fn export_name(status: &Status) -> &'static str {
    let is_large_tree = status.algorithm == Algorithm::HashLife && status.occupied > 1_000_000;
    if is_large_tree { "pattern.mc" } else { "pattern.rle" }
}
