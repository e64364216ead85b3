//! The window's dialog for filming a battle. It asks for the format, the size and the sound, then for the file, and
//! then shows the progress of a thread that makes the film.

use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::Duration;

use egui::Ui;
use serde_json::{Value, json};

use super::options::{FilmOptions, FilmSound};
use super::recorder::make_film;
use crate::battle::game::legion::LegionRun;
use crate::battle::game::{Mode, Record, Replay};
use crate::battle::screen::page::ShownBattle;
use crate::shared::text::{Message, msg};
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;
use crate::shared::ui::picker::{Picked, Picker};
use crate::shared::ui::widgets::{self, Button};
use crate::shared::video::{Ffmpeg, FilmError, FilmFormat, FilmProgress};

const WIDTH: f32 = 440.0;
const VIDEO_SIZES: [[u32; 2]; 4] = [[640, 360], [1280, 720], [1920, 1080], [3840, 2160]];
const GIF_SIZES: [[u32; 2]; 3] = [[320, 180], [480, 270], [640, 360]];

/// The choices are kept from one film to the next.
pub struct FilmDialog {
    format: FilmFormat,
    size: [u32; 2],
    sound: FilmSound,
    stage: Stage,
}

enum Stage {
    Closed,
    Choosing {
        battle: ShownBattle,
        ffmpeg_search: Background<Result<Ffmpeg, Message>>,
        /// Why there is no ffmpeg, once the search has failed.
        ffmpeg_problem: Option<Message>,
    },
    Picking(ShownBattle, Picker),
    Filming(FilmProgress, JoinHandle<()>),
}

impl Default for FilmDialog {
    fn default() -> FilmDialog {
        let format = FilmFormat::Mp4;
        FilmDialog {
            format,
            size: FilmOptions::default_size(format),
            sound: FilmSound::Both,
            stage: Stage::Closed,
        }
    }
}

impl FilmDialog {
    pub fn is_open(&self) -> bool {
        !matches!(self.stage, Stage::Closed)
    }

    pub fn open(&mut self, battle: ShownBattle, cx: &Context) {
        if !self.is_open() {
            let ffmpeg_search = Background::start(&cx.waker, Ffmpeg::find);
            self.stage = Stage::Choosing { battle, ffmpeg_search, ffmpeg_problem: None };
        }
    }

    /// Closes the dialog, and cancels any film. Closing the window waits until its scratch files are gone.
    pub fn close(&mut self, cx: &mut Context) {
        if let Stage::Filming(progress, thread) = std::mem::replace(&mut self.stage, Stage::Closed) {
            progress.cancel();
            cx.writers.push(thread);
        }
    }

    pub fn show(&mut self, ui: &Ui, cx: &mut Context) {
        let before = std::mem::discriminant(&self.stage);
        self.stage = match std::mem::replace(&mut self.stage, Stage::Closed) {
            Stage::Closed => Stage::Closed,
            Stage::Choosing { battle, ffmpeg_search, ffmpeg_problem } => {
                let ffmpeg_problem = ffmpeg_problem.or_else(|| ffmpeg_search.finished()?.err());
                let title = msg!("battle-film-title");
                match widgets::dialog(ui, &title, WIDTH, |ui| self.show_choices(ui, ffmpeg_problem.as_ref()))
                {
                    None => Stage::Closed,
                    Some(false) => Stage::Choosing { battle, ffmpeg_search, ffmpeg_problem },
                    Some(true) => {
                        let picker = self.picker(&battle);
                        Stage::Picking(battle, picker)
                    }
                }
            }
            Stage::Picking(battle, mut picker) => match picker.show(ui, cx) {
                Picked::Open => Stage::Picking(battle, picker),
                Picked::Closed => Stage::Closed,
                Picked::Chosen(path) => self.start(battle, path, cx),
            },
            Stage::Filming(_, thread) if thread.is_finished() => {
                if thread.join().is_err() {
                    cx.notices.error(msg!("battle-film-stopped"));
                }
                Stage::Closed
            }
            Stage::Filming(progress, thread) => {
                show_progress(ui, &progress);
                Stage::Filming(progress, thread)
            }
        };
        if std::mem::discriminant(&self.stage) != before {
            ui.ctx().request_repaint();
        }
    }

    /// Returns whether the user goes on to choose the file.
    fn show_choices(&mut self, ui: &mut Ui, ffmpeg_problem: Option<&Message>) -> bool {
        widgets::weak(ui, &msg!("battle-film-about"));
        widgets::section(ui, &msg!("battle-film-format"));
        let formats = FilmFormat::ALL.map(|format| {
            let key = match format {
                FilmFormat::Gif => "battle-film-gif",
                FilmFormat::Mp4 => "battle-film-mp4",
                FilmFormat::WebM => "battle-film-webm",
            };
            (format, msg!(key))
        });
        let was_video = self.format.needs_ffmpeg();
        widgets::segmented(ui, &mut self.format, &formats);
        let is_video = self.format.needs_ffmpeg();
        if is_video != was_video {
            self.size = FilmOptions::default_size(self.format);
        }

        widgets::section(ui, &msg!("battle-film-size"));
        let sizes = if is_video { &VIDEO_SIZES[..] } else { &GIF_SIZES[..] };
        let label =
            |[width, height]: [u32; 2]| msg!("battle-film-pixels", size = format!("{width} × {height}"));
        let sizes: Vec<_> = sizes.iter().map(|&size| (size, label(size))).collect();
        widgets::segmented(ui, &mut self.size, &sizes);

        widgets::section(ui, &msg!("arena-sound"));
        if is_video {
            let sounds = [
                (FilmSound::Both, msg!("battle-film-both")),
                (FilmSound::Effects, msg!("battle-film-effects")),
                (FilmSound::Music, msg!("battle-film-music")),
                (FilmSound::Silent, msg!("battle-film-silent")),
            ];
            widgets::segmented(ui, &mut self.sound, &sounds);
        } else {
            widgets::row(ui, |ui| widgets::weak(ui, &msg!("battle-film-gif-is-silent")));
        }
        let problem = ffmpeg_problem.filter(|_| is_video);
        if let Some(problem) = problem {
            widgets::problem(ui, problem);
        }
        widgets::dialog_buttons(ui, Button::text(msg!("picker-continue")).primary(), problem.is_none())
    }

    fn picker(&self, battle: &ShownBattle) -> Picker {
        let extensions: &[&str] = match self.format {
            FilmFormat::Gif => &["gif"],
            FilmFormat::Mp4 => &["mp4"],
            FilmFormat::WebM => &["webm"],
        };
        let (mode, seed) = match battle {
            ShownBattle::Recorded(record) => (record.mode(), record.seed()),
            ShownBattle::New(setup) => (setup.mode, Some(setup.seed)),
        };
        let seed = seed.map(|seed| format!("-{seed}")).unwrap_or_default();
        Picker::save(msg!("battle-film-save"), &format!("{}{seed}.{}", mode.key(), extensions[0]), extensions)
    }

    /// Starts the thread, which posts a notice of its result.
    fn start(&self, battle: ShownBattle, path: PathBuf, cx: &Context) -> Stage {
        let options = FilmOptions { path, size: self.size, sound: self.sound, language: cx.language };
        let progress = FilmProgress::default();
        let threads_progress = progress.clone();
        let gpu = cx.gpu.clone();
        let notifier = cx.notices.notifier.clone();
        let thread = std::thread::spawn(move || {
            let record = fight_to_the_end(battle, &threads_progress);
            notifier.outcome(
                match record.and_then(|record| make_film(record, &options, &gpu, &threads_progress)) {
                    Ok(()) => Ok(msg!("window-written", path = options.path.as_path())),
                    Err(FilmError::Cancelled) => Ok(FilmError::Cancelled.into()),
                    Err(FilmError::Failed(cause)) => Err(cause),
                },
            );
        });
        Stage::Filming(progress, thread)
    }

    /// Describes the dialog for tests that drive the window.
    pub fn report(&self) -> Value {
        match &self.stage {
            Stage::Closed => Value::Null,
            Stage::Choosing { .. } => json!("choosing"),
            Stage::Picking(..) => json!("picking"),
            Stage::Filming(progress, _) => json!(progress.frames_done()),
        }
    }
}

/// Returns the record of the whole battle, so that the film's length is known before its first frame.
fn fight_to_the_end(battle: ShownBattle, progress: &FilmProgress) -> Result<Record, FilmError> {
    let setup = match battle {
        ShownBattle::Recorded(record) => return Ok(record),
        ShownBattle::New(setup) if setup.mode == Mode::Legion => setup.legion(),
        ShownBattle::New(setup) => return Ok(Record::Events(Replay::play(&setup))),
    };
    let mut run = LegionRun::fight(setup);
    while !run.is_over() {
        progress.check()?;
        run.step()?;
    }
    Ok(Record::Legion(run.record()))
}

/// Shows how far the film has come, and cancels it if the user dismisses the dialog.
fn show_progress(ui: &Ui, progress: &FilmProgress) {
    ui.ctx().request_repaint_after(Duration::from_millis(250));
    let wants_to_cancel = widgets::dialog(ui, &msg!("battle-film-filming"), WIDTH, |ui| {
        let palette = widgets::palette(ui);
        ui.add(egui::ProgressBar::new(progress.fraction()).desired_height(8.0).fill(palette.accent));
        let status = match progress.frames_done() {
            0 => msg!("battle-film-preparing"),
            done => msg!("battle-film-frames", done = done, count = progress.frames_expected()),
        };
        widgets::row(ui, |ui| {
            widgets::weak(ui, &status);
            let right_to_left = egui::Layout::right_to_left(egui::Align::Center);
            let cancel = Button::text(msg!("window-cancel")).min_size(88.0, 32.0);
            ui.with_layout(right_to_left, |ui| cancel.clicked(ui)).inner
        })
    });
    // A click beside the dialog dismisses it too, but should not throw away minutes of work.
    let is_clicked_beside = ui.input(|input| input.pointer.any_click()) && !is_pointer_in_dialog(ui);
    if wants_to_cancel.unwrap_or(!is_clicked_beside) {
        progress.cancel();
    }
}

fn is_pointer_in_dialog(ui: &Ui) -> bool {
    let dialog = ui.memory(|memory| memory.area_rect(memory.top_modal_layer()?.id));
    dialog
        .zip(ui.input(|input| input.pointer.interact_pos()))
        .is_some_and(|(dialog, pointer)| dialog.contains(pointer))
}
