//! Asking for the preview of the paste, and keeping its latest picture.
//!
//! The *paste* is a pattern that follows the pointer until it is placed. A selection that stands for a pattern that has
//! just been put down has a preview too. The cells are computed and pictured on another thread.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use egui::{Color32, TextureHandle, Ui};

use super::document_client::{CellsVersion, DocumentClient};
use super::editor::Editor;
use super::preview_picture::{PreviewPicture, pixels_per_cell_for};
use crate::life::document::{Control, PreviewOutcome, PreviewRequest, PreviewSubject, Status, TimeDirection};
use crate::life::render::Copies;
use crate::life::world::{CellPos, Rect, Size, Topology};
use crate::shared::settings::Settings;
use crate::shared::ui::context::Context;
use crate::shared::ui::widgets;

/// How far a preview can look ahead. After a multiple of 60 generations, the common oscillators and guns look the same.
pub const PREVIEW_GENERATIONS: [u64; 12] = [1, 2, 4, 12, 30, 60, 120, 240, 480, 960, 1920, 3840];
const LARGEST_AREA: Size = Size { width: 1024, height: 1024 };
/// The area's edges lie at multiples of this many cells. It therefore seldom changes as the paste moves, and the run
/// without the paste can be used again.
const AREA_GRID: i64 = 16;
/// Below this many points per cell, a preview would be too small to read.
const SMALLEST_ZOOM: f64 = 0.25;
/// A picture counts as out of date once its successor has been awaited this long. Sooner, it would flicker.
const PATIENCE: Duration = Duration::from_millis(100);

pub fn preview_generations(settings: &Settings) -> u64 {
    settings
        .preview_generations
        .clamp(PREVIEW_GENERATIONS[0], PREVIEW_GENERATIONS[PREVIEW_GENERATIONS.len() - 1])
}

/// Makes previews look further ahead or less far, and switches them on.
pub fn change_generations(settings: &mut Settings, direction: TimeDirection) {
    let current = preview_generations(settings);
    let mut choices = PREVIEW_GENERATIONS.into_iter();
    let next = match direction {
        TimeDirection::Forwards => choices.find(|choice| *choice > current),
        TimeDirection::Backwards => choices.rfind(|choice| *choice < current),
    };
    settings.preview_generations = next.unwrap_or(current);
    settings.preview = true;
}

/// Everything on which the picture depends.
#[derive(PartialEq)]
struct Question {
    subject: PreviewSubject,
    area: Rect,
    /// The part of the area that is in view. The rest is only counted.
    visible: Rect,
    generations_ahead: u64,
    /// It is `None` for a running world, which the worker keeps up with unasked.
    version: Option<CellsVersion>,
    pixels_per_cell: usize,
    /// The colour of empty space, which tells the themes apart.
    background: Color32,
}

enum Answer {
    Picture(PreviewPicture),
    TooLarge,
    NoSubject,
}

#[derive(Default)]
pub enum PreviewState {
    #[default]
    None,
    Shown(ShownPreview),
    TooLarge,
}

pub struct ShownPreview {
    /// The area within which the preview is exact and complete.
    pub area: Rect,
    /// The part of the area that the texture covers.
    pub pictured: Rect,
    pub texture: TextureHandle,
    /// The numbers of cells that the paste causes and prevents in the generation that is shown.
    pub caused: u64,
    pub prevented: u64,
}

pub struct PastePreview {
    question: Option<Question>,
    /// The number of the latest question. Answers come with the number of theirs.
    asked: u64,
    /// The number of the latest question that has been answered or withdrawn.
    answered: u64,
    /// Since when the state has been older than the latest question.
    waiting_since: Option<Instant>,
    /// When the oldest input arrived whose effect the preview has yet to show.
    input_time: Option<Instant>,
    state: PreviewState,
    sender: mpsc::Sender<(u64, Answer)>,
    answers: mpsc::Receiver<(u64, Answer)>,
}

impl Default for PastePreview {
    fn default() -> Self {
        let (sender, answers) = mpsc::channel();
        let state = PreviewState::None;
        Self {
            question: None,
            asked: 0,
            answered: 0,
            waiting_since: None,
            input_time: None,
            state,
            sender,
            answers,
        }
    }
}

impl PastePreview {
    pub fn state(&self) -> &PreviewState {
        &self.state
    }

    /// Tells whether the state is the answer to the latest question.
    pub fn is_current(&self) -> bool {
        self.answered >= self.asked
    }

    /// Tells whether the state is of another place or time than the paste's, and has been so for long enough to matter.
    pub fn is_out_of_date(&self) -> bool {
        self.waiting_since.is_some_and(|since| since.elapsed() >= PATIENCE)
    }

    /// Takes the latest answer, and asks again if the paste, the world or the view has changed.
    pub(super) fn update(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        copies: Copies,
        document: &DocumentClient,
        cx: &mut Context,
    ) {
        self.take_answer(ui, cx);
        let question = question(ui, editor, copies, document.status(), &cx.settings);
        if question != self.question {
            self.asked += 1;
            document
                .control(Control::Preview(question.as_ref().map(|question| self.request(question, ui, cx))));
            self.question = question;
            self.input_time = self.input_time.or(cx.times.unanswered_input);
        }
        if self.question.is_none() {
            // Answers that are still on their way are not wanted any more.
            self.answered = self.asked;
            self.input_time = None;
            self.state = PreviewState::None;
        }
        self.waiting_since = (!self.is_current()).then(|| self.waiting_since.unwrap_or_else(Instant::now));
        if self.waiting_since.is_some() && !self.is_out_of_date() {
            ui.ctx().request_repaint_after(PATIENCE);
        }
    }

    /// Frees the preview's thread and picture, for a tab that goes out of sight.
    pub(super) fn withdraw(&mut self, document: &DocumentClient) {
        if self.question.is_some() {
            document.control(Control::Preview(None));
        }
        *self = Self::default();
    }

    fn take_answer(&mut self, ui: &Ui, cx: &mut Context) {
        let latest = self
            .answers
            .try_iter()
            .filter(|(number, _)| *number >= self.answered)
            .max_by_key(|(number, _)| *number);
        let Some((number, answer)) = latest else { return };
        self.answered = number;
        self.waiting_since = None;
        cx.times.answered_command = cx.times.answered_command.or(self.input_time.take());
        self.state = match answer {
            Answer::Picture(PreviewPicture { area, pictured, image, options, caused, prevented }) => {
                let texture = ui.ctx().load_texture("preview", image, options);
                PreviewState::Shown(ShownPreview { area, pictured, texture, caused, prevented })
            }
            Answer::TooLarge => PreviewState::TooLarge,
            Answer::NoSubject => PreviewState::None,
        };
    }

    fn request(&self, question: &Question, ui: &Ui, cx: &Context) -> PreviewRequest {
        let number = self.asked;
        let sender = self.sender.clone();
        let waker = cx.waker.clone();
        let palette = *widgets::palette(ui);
        let Question { area, visible, generations_ahead, pixels_per_cell, .. } = *question;
        let reply = move |outcome| {
            let answer = match outcome {
                PreviewOutcome::Ready(preview) => {
                    Answer::Picture(PreviewPicture::of(&preview, visible, pixels_per_cell, &palette))
                }
                PreviewOutcome::TooLarge => Answer::TooLarge,
                PreviewOutcome::NoSubject => Answer::NoSubject,
            };
            if sender.send((number, answer)).is_ok() {
                waker.wake();
            }
        };
        PreviewRequest { subject: question.subject.clone(), area, generations_ahead, reply: Arc::new(reply) }
    }
}

/// Returns the preview that is wanted, if one is.
fn question(
    ui: &Ui,
    editor: &Editor,
    copies: Copies,
    status: &Status,
    settings: &Settings,
) -> Option<Question> {
    let camera = copies.camera;
    if !settings.preview || camera.zoom < SMALLEST_ZOOM {
        return None;
    }
    let generations_ahead = preview_generations(settings);
    let (subject, rect, reach) = match editor.paste() {
        Some(paste) => {
            let placement = paste.placement(editor.paste_position(camera), editor.paste_mode());
            let rect = placement.rect();
            let reach = placement.rule.as_ref().unwrap_or(&status.world.rule).reach();
            (PreviewSubject::Paste(placement), rect, reach)
        }
        None => {
            let rect = editor.just_placed().filter(|_| status.is_at_last_edit())?;
            (PreviewSubject::JustPlaced(rect), rect, status.world.rule.reach())
        }
    };
    let area = affected_area(rect, generations_ahead as i64 * reach, status.world.topology)?;
    Some(Question {
        subject,
        area,
        visible: visible_part(area, copies)?,
        generations_ahead,
        version: (!status.running).then(|| CellsVersion::of(status)),
        pixels_per_cell: pixels_per_cell_for(camera.zoom * f64::from(ui.pixels_per_point())),
        background: widgets::palette(ui).world,
    })
}

/// Returns the area that a paste in `rect` can affect, if its effects spread by `spread` cells, or the middle of that.
fn affected_area(rect: Rect, spread: i64, topology: Topology) -> Option<Rect> {
    let largest = rounded_out(rect.middle_cell().rect()).centred(LARGEST_AREA);
    let area = rounded_out(rect.grown(spread)).intersection(largest)?;
    area.intersection(topology.extent_around(rect.middle_cell()))
}

/// Returns a part of `area` that has all of it that is in view, in any copy of a world whose edges are joined.
fn visible_part(area: Rect, copies: Copies) -> Option<Rect> {
    let seen = copies.camera.seen();
    let parts = copies
        .images(area)
        .into_iter()
        .filter_map(|image| rounded_out(image.inverse().rect(seen)).intersection(area));
    parts.reduce(Rect::union)
}

fn rounded_out(rect: Rect) -> Rect {
    let round_down = |cell: CellPos| CellPos { col: cell.col & -AREA_GRID, row: cell.row & -AREA_GRID };
    Rect::spanning(
        round_down(rect.top_left()),
        round_down(rect.bottom_right()).moved(AREA_GRID - 1, AREA_GRID - 1),
    )
}
