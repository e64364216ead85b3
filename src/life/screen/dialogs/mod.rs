//! The modal dialogs of the Life screen, and what their answers lead to.

mod algorithm;
mod forms;
mod shape;
mod world;

use std::path::PathBuf;

use egui::Ui;
use world::WorldForm;
pub use world::size_with_margin;

use super::actions::DialogKind;
use super::gallery::GalleryBrowser;
use super::saves::{BrowserOutcome, SaveBrowser};
use super::{LifeScreen, formatting};
use crate::life::document::{Command, Control, Edit, Opening, Status, Task};
use crate::life::document::{Origin, Start};
use crate::life::engine::{Algorithm, Fill};
use crate::life::gallery::Scene;
use crate::life::store::{EXPORT_EXTENSIONS, OPEN_EXTENSIONS};
use crate::life::world::{Count, Density, Soup, Spot, Topology};
use crate::shared::text::msg;
use crate::shared::ui::context::Context;
use crate::shared::ui::picker::{Picked, Picker};
use crate::shared::ui::screenshot;
use crate::shared::ui::widgets::{self, Button};

/// Going to a place zooms in to at least this many points a cell.
const PLACE_ZOOM: f64 = 8.0;
/// Of the dialogs that choose a world, in points.
const WORLD_WIDTH: f32 = 576.0;
const GALLERY_WIDTH: f32 = 1100.0;

pub enum Dialog {
    New(WorldForm),
    Reshape(WorldForm),
    ConfirmCut {
        topology: Topology,
        lost: Count,
    },
    RandomFill,
    Generation(String),
    Algorithm,
    Place(String),
    About,
    Saves(SaveBrowser),
    Gallery(GalleryBrowser),
    /// With the answer that the file will make.
    File(Picker, fn(PathBuf) -> DialogAnswer),
}

/// What a dialog was closed with.
pub enum DialogAnswer {
    New(Start),
    Reshape { topology: Topology, may_cut: bool },
    RandomFill,
    Generation(Count),
    Pin(Option<Algorithm>),
    Place(Spot),
    Open(Origin),
    Scene(&'static Scene),
    Tour,
    Save(String),
    Export(PathBuf),
    ExportPopulations(PathBuf),
}

impl Dialog {
    pub fn asking(question: DialogKind, screen: &LifeScreen) -> Self {
        let (world, saves) = (screen.status.world, screen.saves.clone());
        let name = screen.status.save_name.as_deref().or(screen.status.about.name.as_deref());
        match question {
            DialogKind::New => Self::New(WorldForm::for_new(world)),
            DialogKind::Size => Self::Reshape(WorldForm::for_reshaping(world, screen.live_bounds())),
            DialogKind::RandomFill => Self::RandomFill,
            DialogKind::Generation => Self::Generation(screen.status.generation.to_string()),
            DialogKind::Algorithm => Self::Algorithm,
            DialogKind::Place => Self::Place(String::new()),
            DialogKind::About => Self::About,
            DialogKind::Gallery => Self::Gallery(GalleryBrowser::default()),
            DialogKind::Save => Self::Saves(SaveBrowser::for_saving(saves, name.unwrap_or_default())),
            DialogKind::Load => Self::Saves(SaveBrowser::for_loading(saves)),
            DialogKind::Open => Self::File(Picker::open(msg!("life-open"), OPEN_EXTENSIONS), |path| {
                DialogAnswer::Open(Origin::File(path))
            }),
            DialogKind::Export => Self::File(
                Picker::save(msg!("life-export"), export_name(&screen.status), EXPORT_EXTENSIONS),
                DialogAnswer::Export,
            ),
            DialogKind::ExportPopulations => Self::File(
                Picker::save(msg!("life-export-populations"), "population.csv", &["csv"]),
                DialogAnswer::ExportPopulations,
            ),
        }
    }
}

/// RLE is what most programs read, but it spells out all that a large tree says once.
fn export_name(status: &Status) -> &'static str {
    let is_large_tree = status.algorithm == Algorithm::HashLife && status.population > 1_000_000;
    if is_large_tree { "pattern.mc" } else { "pattern.rle" }
}

/// A soup that differs each time.
pub fn fresh_soup(density: f64) -> Soup {
    Soup { density: Density::new(density), seed: jiff::Timestamp::now().as_nanosecond() as u64 }
}

impl LifeScreen {
    pub(super) fn show_dialog(&mut self, ui: &Ui, cx: &mut Context) {
        let Some(dialog) = &mut self.dialog else { return };
        let (status, density) = (&self.status, &mut self.editor.density);
        // `None` once it is dismissed, and `Some(None)` while it stays open.
        let shown = match dialog {
            Dialog::New(form) => widgets::dialog(ui, &msg!("life-new-title"), WORLD_WIDTH, |ui| {
                form.show_new(ui, density).map(DialogAnswer::New)
            }),
            Dialog::Reshape(form) => widgets::dialog(ui, &msg!("life-resize"), WORLD_WIDTH, |ui| {
                form.show_reshaping(ui).map(|topology| DialogAnswer::Reshape { topology, may_cut: false })
            }),
            &mut Dialog::ConfirmCut { topology, ref lost } => {
                let question = msg!("life-cut-question", size = formatting::sides(topology), count = lost);
                let confirm = Button::text(msg!("life-cut-confirm")).danger();
                let confirmed = widgets::question(ui, &msg!("life-cut-title"), &question, confirm);
                confirmed
                    .map(|confirmed| confirmed.then_some(DialogAnswer::Reshape { topology, may_cut: true }))
            }
            Dialog::Saves(browser) => match browser.show(ui, cx) {
                BrowserOutcome::Open => Some(None),
                BrowserOutcome::Closed => None,
                BrowserOutcome::Save(name) => Some(Some(DialogAnswer::Save(name))),
                BrowserOutcome::Load(name) => Some(Some(DialogAnswer::Open(Origin::Save(name)))),
                BrowserOutcome::Import(path) => Some(Some(DialogAnswer::Open(Origin::File(path)))),
                BrowserOutcome::Export(path) => Some(Some(DialogAnswer::Export(path))),
            },
            Dialog::Gallery(browser) => widgets::dialog(ui, &msg!("gallery"), GALLERY_WIDTH, |ui| {
                browser.show(ui, &mut self.previews, &cx.waker)
            }),
            Dialog::File(picker, answer) => match picker.show(ui, cx) {
                Picked::Open => Some(None),
                Picked::Closed => None,
                Picked::Chosen(path) => Some(Some(answer(path))),
            },
            Dialog::RandomFill => widgets::dialog(ui, &msg!("life-random-fill"), 380.0, |ui| {
                forms::random_fill(ui, density, self.editor.selection.is_some(), status.world.topology)
                    .then_some(DialogAnswer::RandomFill)
            }),
            Dialog::Generation(text) => widgets::dialog(ui, &msg!("life-go-to-generation"), 380.0, |ui| {
                forms::generation(ui, text, status).map(DialogAnswer::Generation)
            }),
            Dialog::Algorithm => widgets::dialog(ui, &msg!("life-algorithm"), 440.0, |ui| {
                algorithm::show(ui, status).map(DialogAnswer::Pin)
            }),
            Dialog::Place(text) => widgets::dialog(ui, &msg!("life-go-to-place"), 380.0, |ui| {
                forms::place(ui, text, status.world.topology).map(DialogAnswer::Place)
            }),
            Dialog::About => widgets::dialog(ui, &msg!("life-about"), 560.0, |ui| {
                forms::about(ui, &status.about);
                None
            }),
        };
        if !matches!(shown, Some(None)) {
            self.dialog = None;
            cx.waker.wake();
        }
        if let Some(answer) = shown.flatten() {
            self.act_on(answer, cx);
        }
    }

    fn act_on(&mut self, answer: DialogAnswer, cx: &mut Context) {
        match answer {
            DialogAnswer::Open(origin) => self.open(origin),
            DialogAnswer::Scene(scene) => self.open_scene(scene, false, cx),
            DialogAnswer::Tour => self.start_tour(cx),
            DialogAnswer::Save(name) => self.task(Task::Save { name }),
            DialogAnswer::Export(path) => self.task(Task::Export { path }),
            DialogAnswer::ExportPopulations(path) => {
                let population_log = self.worker.population_log().clone();
                screenshot::write_in_background(cx, path, move |out| population_log.write_csv(out));
            }
            DialogAnswer::New(start) => {
                self.task(Task::Open(Opening { start, chosen: true, ..Default::default() }))
            }
            DialogAnswer::Reshape { topology, may_cut } => self.task(Task::Reshape { topology, may_cut }),
            DialogAnswer::RandomFill => {
                let soup = fresh_soup(self.editor.density);
                match self.editor.selection {
                    Some(rect) => self.edit(vec![Edit::Fill { rect, fill: Fill::Soup(soup) }], cx),
                    None => {
                        let step = self.worker.new_step();
                        self.command(Command::Restart { step, soup: Some(soup) }, cx);
                        // In an endless world, the soup may be far from the view.
                        if self.status.world.topology.size().is_none() {
                            self.task(Task::FindBounds);
                        }
                    }
                }
            }
            DialogAnswer::Generation(generation) => self.command(Command::Seek(generation), cx),
            DialogAnswer::Pin(algorithm) => self.worker.control(Control::Pin(algorithm)),
            DialogAnswer::Place(spot) => {
                self.navigator.centre_on(spot, PLACE_ZOOM);
                self.editor.selection = Some(spot.rect());
            }
        }
    }
}
