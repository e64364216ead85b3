//! The dialog that asks what to film and how, and then for the film's file.

use std::path::PathBuf;

use egui::{Align, Layout, Ui, vec2};

use super::answer::DialogAnswer;
use super::forms::{confirm_value, read_number};
use crate::life::film::{CameraMove, FilmOutput, Run, Subject, frame_count, scene_frame_count};
use crate::life::screen::film_request::{FilmKind, FilmRequest, look_of, marked_object};
use crate::life::screen::formatting::verbatim;
use crate::life::screen::tab::Tab;
use crate::shared::text::{Message, msg};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;
use crate::shared::ui::picker::{Picked, Picker};
use crate::shared::ui::widgets;
use crate::shared::video::{Ffmpeg, FilmFormat, FrameRate, parse_size};

/// The width of the dialog, of the names of its rows, and of its fields, in points.
const WIDTH: f32 = 580.0;
const NAME_WIDTH: f32 = 116.0;
const FIELD_WIDTH: f32 = 120.0;
/// A film has this many steps until the user asks for another length.
const USUAL_STEPS: u64 = 200;
const SIZES: [&str; 5] = ["480p", "720p", "1080p", "4K", "1080×1080"];

/// The choices that are kept from one film to the next.
pub struct FilmSettings {
    format: FilmFormat,
    size: Option<[u32; 2]>,
    /// The index among the [`rates`] of the format.
    rate: usize,
}

impl Default for FilmSettings {
    fn default() -> Self {
        Self { format: FilmFormat::Gif, size: None, rate: 1 }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum SubjectKind {
    View,
    Pattern,
    Selection,
    Object,
    Scene,
}

pub struct FilmForm {
    subject: SubjectKind,
    camera: CameraMove,
    loops: bool,
    step: String,
    generations: String,
    ffmpeg_search: Background<Option<Message>>,
    /// Why there can be no MP4 or WebM.
    ffmpeg_problem: Option<Message>,
    /// The picker that follows the form, and what the form was confirmed with.
    picking: Option<(Picker, FilmKind)>,
}

impl FilmForm {
    pub fn new(tab: &Tab, cx: &Context) -> Self {
        let subject = match subjects(tab).last() {
            Some((SubjectKind::Pattern, _)) | None => SubjectKind::View,
            Some((most_particular, _)) => *most_particular,
        };
        let step = &tab.status().step_size;
        Self {
            subject,
            camera: usual_camera(subject),
            loops: false,
            step: step.to_string(),
            generations: (step * USUAL_STEPS).to_string(),
            ffmpeg_search: Background::start(&cx.waker, || Ffmpeg::find().err()),
            ffmpeg_problem: None,
            picking: None,
        }
    }

    /// Returns what [`widgets::dialog`] does.
    pub fn show(
        &mut self,
        ui: &Ui,
        settings: &mut FilmSettings,
        tab: &Tab,
        cx: &Context,
    ) -> Option<Option<DialogAnswer>> {
        let Some((picker, _)) = &mut self.picking else {
            let confirmed =
                widgets::dialog(ui, &msg!("film-title"), WIDTH, |ui| self.show_form(ui, settings, tab))?;
            if let Some(kind) = confirmed {
                self.picking = Some((picker_for(settings.format, tab), kind));
                cx.waker.wake();
            }
            return Some(None);
        };
        let path = match picker.show(ui, cx) {
            Picked::Open => return Some(None),
            Picked::Closed => return None,
            Picked::Chosen(path) => path,
        };
        let (_, kind) = self.picking.take()?;
        Some(Some(DialogAnswer::Film(Box::new(FilmRequest { kind, output: settings.output(path, tab, cx) }))))
    }

    fn show_form(&mut self, ui: &mut Ui, settings: &mut FilmSettings, tab: &Tab) -> Option<FilmKind> {
        ui.spacing_mut().item_spacing.y = 6.0;
        if row(ui, &msg!("film-subject"), |ui| widgets::choices(ui, &mut self.subject, &subjects(tab))) {
            self.camera = usual_camera(self.subject);
        }
        if self.subject != SubjectKind::Scene {
            self.show_time_rows(ui);
        }
        ui.separator();
        settings.show(ui);
        ui.add_space(4.0);

        if let Some(problem) = self.ffmpeg_search.finished() {
            self.ffmpeg_problem = problem;
        }
        let lacking = self.ffmpeg_problem.clone().filter(|_| settings.format.needs_ffmpeg());
        let kind = lacking.map_or_else(|| self.kind(tab), Err);
        let summary =
            kind.as_ref().map_or_else(|_| msg!("film-title"), |kind| summary(kind, settings.per_second()));
        confirm_value(ui, kind, &summary, msg!("film-save"))
    }

    fn show_time_rows(&mut self, ui: &mut Ui) {
        let field = |ui: &mut Ui, text: &mut String, hint: Message, unit: Message| {
            widgets::text_field(ui, text, FIELD_WIDTH, &hint, false);
            widgets::weak(ui, &unit);
        };
        let kinds = [(false, msg!("film-kind-run")), (true, msg!("film-kind-loop"))];
        if row(ui, &msg!("film-kind"), |ui| widgets::choices(ui, &mut self.loops, &kinds)) && self.loops {
            // No other step divides every period.
            self.step = "1".into();
        }
        if !self.loops {
            let cameras = [
                (CameraMove::Stay, msg!("film-stays")),
                (CameraMove::Follow, msg!("film-follows")),
                (CameraMove::ZoomOut, msg!("film-zooms-out")),
                (CameraMove::ZoomIn, msg!("film-zooms-in")),
            ];
            row(ui, &msg!("film-camera"), |ui| widgets::choices(ui, &mut self.camera, &cameras));
            let length = msg!("film-length");
            row(ui, &length, |ui| field(ui, &mut self.generations, length.clone(), msg!("film-length-unit")));
        }
        let step = msg!("film-step");
        row(ui, &step, |ui| field(ui, &mut self.step, step.clone(), msg!("film-step-unit")));
    }

    /// Returns what the form asks for, or else what is wrong with it.
    fn kind(&self, tab: &Tab) -> Result<FilmKind, Message> {
        let subject = match self.subject {
            SubjectKind::View => Some(Subject::View(tab.navigator().camera())),
            SubjectKind::Pattern => Some(Subject::Pattern),
            SubjectKind::Selection => tab.editor.selection().map(Subject::Area),
            SubjectKind::Object => marked_object(tab),
            SubjectKind::Scene => match tab.playing_scene() {
                Some(player) => return Ok(FilmKind::Scene(player.scene())),
                None => None,
            },
        };
        let subject = subject.ok_or_else(|| msg!("film-subject-gone"))?;
        let step = read_number(&self.step)
            .filter(|step| !step.is_zero())
            .ok_or_else(|| msg!("film-step-unreadable"))?;
        if self.loops {
            return Ok(FilmKind::Loop { subject, step });
        }
        let generations = read_number(&self.generations).ok_or_else(|| msg!("film-length-unreadable"))?;
        frame_count(&step, &generations)?;
        Ok(FilmKind::Run(Run { subject, camera: self.camera, step, generations }))
    }
}

impl FilmSettings {
    fn show(&mut self, ui: &mut Ui) {
        let formats = [
            (FilmFormat::Gif, msg!("film-gif")),
            (FilmFormat::Mp4, msg!("film-mp4")),
            (FilmFormat::WebM, msg!("film-webm")),
        ];
        row(ui, &msg!("film-format"), |ui| widgets::choices(ui, &mut self.format, &formats));
        let fixed = SIZES.map(|name| (parse_size(name).ok(), verbatim(name)));
        let sizes: Vec<_> = [(None, msg!("film-size-fitting"))].into_iter().chain(fixed).collect();
        row(ui, &msg!("film-size"), |ui| widgets::choices(ui, &mut self.size, &sizes));
        let rates: Vec<_> = rates(self.format).into_iter().map(verbatim).enumerate().collect();
        row(ui, &msg!("film-rate"), |ui| widgets::choices(ui, &mut self.rate, &rates));
    }

    fn per_second(&self) -> u32 {
        rates(self.format)[self.rate]
    }

    fn output(&self, path: PathBuf, tab: &Tab, cx: &Context) -> FilmOutput {
        FilmOutput {
            path,
            size: self.size,
            rate: Some(FrameRate::per_second(self.per_second())),
            look: look_of(tab, cx),
        }
    }
}

/// Returns the frames a second that are offered. A GIF counts in hundredths of a second, so it has no 30 or 60.
fn rates(format: FilmFormat) -> [u32; 4] {
    if format == FilmFormat::Gif { [10, 20, 25, 50] } else { [10, 20, 30, 60] }
}

/// Lists what there is to film, with the most particular last.
fn subjects(tab: &Tab) -> Vec<(SubjectKind, Message)> {
    let all = [
        (SubjectKind::View, msg!("film-view"), true),
        (SubjectKind::Pattern, msg!("film-pattern"), true),
        (SubjectKind::Scene, msg!("film-scene"), tab.playing_scene().is_some()),
        (SubjectKind::Selection, msg!("film-selection"), tab.editor.selection().is_some()),
        (SubjectKind::Object, msg!("film-object"), marked_object(tab).is_some()),
    ];
    all.into_iter().filter(|(_, _, is_there)| *is_there).map(|(kind, name, _)| (kind, name)).collect()
}

fn usual_camera(subject: SubjectKind) -> CameraMove {
    match subject {
        SubjectKind::Pattern | SubjectKind::Object => CameraMove::Follow,
        SubjectKind::View | SubjectKind::Selection | SubjectKind::Scene => CameraMove::Stay,
    }
}

/// Says how long the film will be.
fn summary(kind: &FilmKind, per_second: u32) -> Message {
    let frames = match kind {
        FilmKind::Run(run) => frame_count(&run.step, &run.generations).unwrap_or_default(),
        FilmKind::Scene(scene) => scene_frame_count(scene, FrameRate::per_second(per_second)),
        FilmKind::Loop { .. } => return msg!("film-loop-help"),
    };
    let seconds = ((frames as f64 / f64::from(per_second)).round() as u64).max(1);
    msg!("film-summary", frames = frames, time = format!("{}:{:02}", seconds / 60, seconds % 60))
}

fn picker_for(format: FilmFormat, tab: &Tab) -> Picker {
    let extensions: &[&str] = match format {
        FilmFormat::Gif => &["gif"],
        FilmFormat::Mp4 => &["mp4"],
        FilmFormat::WebM => &["webm"],
    };
    let name = tab.status().about.name.as_deref().unwrap_or("film");
    Picker::save(msg!("film-save-title"), &format!("{name}.{}", format.extension()), extensions)
}

/// Shows a row's name, and its controls beside it. In a narrow window they wrap.
fn row<T>(ui: &mut Ui, name: &Message, controls: impl FnOnce(&mut Ui) -> T) -> T {
    const HEIGHT: f32 = 32.0;
    let beside = |ui: &mut Ui| {
        ui.allocate_ui_with_layout(vec2(NAME_WIDTH, HEIGHT), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(NAME_WIDTH, HEIGHT));
            widgets::weak(ui, name);
        });
        let wrapping = Layout::left_to_right(Align::Center).with_main_wrap(true);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), wrapping, controls).inner
    };
    ui.horizontal_top(beside).inner
}
