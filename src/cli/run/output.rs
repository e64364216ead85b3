//! Where the result of a run goes: `--out` and `--save`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::populations::PopulationFile;
use crate::cli::progress::ProgressBar;
use crate::cli::{Failure, warn};
use crate::life::document::Document;
use crate::life::pattern::{self, Carrying, Format, WriteOptions};
use crate::life::store::{self, FileKind, Header, Saved, Saves};
use crate::life::world::{CellSource, World};
use crate::shared::files::AtomicFile;
use crate::shared::text::Message;
use crate::shared::text::in_file;
use crate::shared::video::{FilmFormat, FilmWriter};

#[derive(Default)]
pub struct Outputs {
    files: Vec<PathBuf>,
    /// Whether RLE goes to standard output.
    prints: bool,
    writing: WriteOptions,
    save: Option<String>,
    /// These are written by [`super::films`].
    films: Vec<PathBuf>,
    csvs: Vec<PathBuf>,
    population_files: Vec<PopulationFile>,
}

impl Outputs {
    /// Sorts the outputs by kind and checks that they can be written, so that a long run does not fail at its end.
    pub fn check(paths: &[PathBuf], save: Option<&str>, writing: WriteOptions) -> Result<Self, Failure> {
        let ends_in = |wanted: &'static str| {
            move |path: &PathBuf| {
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
            }
        };
        let (dashes, paths): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| path.as_os_str() == "-");
        let (films, files): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| FilmFormat::of(path).is_some());
        let (csvs, files): (Vec<_>, Vec<_>) = files.into_iter().partition(ends_in("csv"));
        files.iter().try_for_each(|path| FileKind::of(path).map(drop)).map_err(Failure::usage)?;
        save.map(Saves::check_name).transpose().map_err(Failure::usage)?;
        paths.iter().try_for_each(|path| AtomicFile::create(path).map(drop).map_err(error_in(path)))?;
        films.iter().try_for_each(|path| FilmWriter::check(path).map(drop))?;
        Ok(Self {
            files,
            prints: !dashes.is_empty(),
            save: save.map(str::to_owned),
            writing,
            films,
            csvs,
            ..Self::default()
        })
    }

    /// Checks that each file's format can hold `world`.
    pub fn check_world(&self, world: &World) -> Result<(), Message> {
        self.files.iter().try_for_each(|path| store::check_export(path, world))
    }

    pub fn is_empty(&self) -> bool {
        !self.keeps_world() && !self.animates() && !self.lists_populations()
    }

    /// Tells whether the last generation is written in a form that can be opened again.
    pub fn keeps_world(&self) -> bool {
        !self.files.is_empty() || self.prints || self.save.is_some()
    }

    pub fn prints(&self) -> bool {
        self.prints
    }

    pub fn animates(&self) -> bool {
        !self.films.is_empty()
    }

    pub fn films(&self) -> &[PathBuf] {
        &self.films
    }

    pub fn lists_populations(&self) -> bool {
        !self.csvs.is_empty()
    }

    pub fn begin_populations(&mut self, document: &mut Document) {
        if self.lists_populations() {
            document.count_every_generation();
        }
        self.population_files =
            self.csvs.iter().map(|path| PopulationFile::create(path, document.goal())).collect();
    }

    /// Writes the populations of the generations since the last call.
    pub fn add_populations(&mut self, document: &mut Document) {
        let populations = document.take_populations();
        self.population_files.iter_mut().for_each(|file| file.add(&populations));
    }

    /// Tells whether writing a CSV file has failed, so that the run should stop. [`Self::finish`] returns the reason.
    pub fn has_failed(&self) -> bool {
        self.population_files.iter().any(PopulationFile::has_failed)
    }

    /// Writes everything that can be written, whatever else fails. Returns the failures.
    pub fn finish(&mut self, document: &mut Document, saves: &Saves) -> Vec<Message> {
        let mut results = Vec::new();
        self.add_populations(document);
        for (file, path) in self.population_files.drain(..).zip(&self.csvs) {
            results.push(file.finish(&document.goal()).map_err(error_in(path)));
        }
        let mut bar = ProgressBar::new("Writing");
        let progress = &mut |fraction: f32| {
            bar.show(fraction.into(), String::new);
            Ok(())
        };
        let mut losses = Vec::new();
        for path in &self.files {
            let written = document.with_intact_world(Instant::now(), |document| {
                document
                    .write(progress, |header, source| store::export_with(path, header, source, &self.writing))
            });
            results.push(written.map(|lost| losses.extend(lost)));
        }
        let saved = self.save.as_ref().map(|name| {
            document.with_intact_world(Instant::now(), |document| {
                document.write(progress, |header, source| saves.save(name, header, source))
            })
        });
        drop(bar);
        losses.iter().for_each(warn);
        let print_notices =
            |saved: Saved| saved.notice.iter().chain(&document.notice_of_lost_start()).for_each(warn);
        results.extend(saved.map(|saved| saved.map(print_notices)));
        if self.prints {
            Format::Rle.losses(document.engine().world(), &self.writing).iter().for_each(warn);
            // `with_intact_world` repeats its work if the GPU fails meanwhile. A pipe cannot be written twice, so here
            // the world is only restored beforehand.
            let intact = document.with_intact_world(Instant::now(), |_| Ok(()));
            let print =
                |header: &Header, source: &mut CellSource| print_rle(header, source, self.writing.carrying);
            results.push(intact.and_then(|()| document.write(&mut |_| Ok(()), print)));
        }
        results.into_iter().filter_map(Result::err).collect()
    }
}

fn print_rle(header: &Header, cell_source: &mut CellSource, carrying: Carrying) -> Result<(), Message> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = pattern::write_carrying(Format::Rle, carrying, &header.metadata, cell_source, &mut out);
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Returns a function that turns an I/O error into a message that names `path`.
fn error_in(path: &Path) -> impl Fn(io::Error) -> Message {
    move |error| in_file(&path.display().to_string(), error.into())
}
