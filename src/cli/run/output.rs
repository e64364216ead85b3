//! Where the result of a run goes: `--out` and `--save`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::cli::progress::Progress;
use crate::cli::{Failure, warn};
use crate::engine::Engine;
use crate::life::{Rect, Size};
use crate::pattern::{About, Animation, Heading, in_file};
use crate::store::{self, AtomicFile, FileKind, Header, Saves, View};
use crate::text::Message;

/// A longer run is shown at intervals.
const MOST_FRAMES: u64 = 1000;

#[derive(Default)]
pub struct Outputs {
    files: Vec<PathBuf>,
    save: Option<String>,
    gifs: Vec<PathBuf>,
    animations: Vec<Animation<AtomicFile>>,
    next_frame: u64,
    frame_interval: u64,
}

impl Outputs {
    /// Finds now what would otherwise fail at the end of a long run.
    pub fn check(paths: &[PathBuf], save: Option<&str>) -> Result<Self, Failure> {
        let is_gif =
            |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
        let (gifs, files): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(is_gif);
        files.iter().try_for_each(|path| FileKind::of(path).map(drop)).map_err(Failure::usage)?;
        save.map(Saves::check_name).transpose().map_err(Failure::usage)?;
        paths.iter().try_for_each(|path| AtomicFile::create(path).map(drop).map_err(about(path)))?;
        Ok(Self { files, save: save.map(str::to_owned), gifs, ..Self::default() })
    }

    /// The same, for what depends on the world.
    pub fn check_size(&self, size: Size) -> Result<(), Message> {
        self.files.iter().try_for_each(|path| store::check_export(path, size))
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.save.is_none() && !self.animates()
    }

    pub fn animates(&self) -> bool {
        !self.gifs.is_empty()
    }

    pub fn begin_animations(
        &mut self,
        area: Rect,
        delay_ms: u64,
        run: RangeInclusive<u64>,
    ) -> Result<(), Message> {
        // Odd, so that blinkers still blink.
        self.frame_interval = (run.end() - run.start()).div_ceil(MOST_FRAMES) | 1;
        for path in &self.gifs {
            let animation = AtomicFile::create(path).and_then(|file| Animation::new(file, area, delay_ms));
            self.animations.push(animation.map_err(about(path))?);
        }
        Ok(())
    }

    /// Adds a frame if one is due, and returns the generation of the next.
    pub fn animate(&mut self, engine: &mut Engine, is_last: bool) -> Result<u64, Message> {
        if !self.animates() {
            return Ok(u64::MAX);
        }
        if is_last || engine.generation() >= self.next_frame {
            for (animation, path) in self.animations.iter_mut().zip(&self.gifs) {
                animation.add_frame(&mut |rect| engine.read(rect)).map_err(about(path))?;
            }
            self.next_frame = engine.generation().saturating_add(self.frame_interval);
        }
        Ok(self.next_frame)
    }

    /// Writes everything that can be written, whatever else fails.
    pub fn finish(
        &mut self,
        engine: &mut Engine,
        words: About,
        view: Option<View>,
        saves: &Saves,
    ) -> Result<(), Failure> {
        let world = engine.world();
        let header =
            Header { heading: Heading { world, generation: engine.generation(), about: words }, view };
        let mut progress = Progress::new("Writing");
        let mut source = |strip: Rect| {
            progress.show(strip.row as f64 / f64::from(world.size.height), String::new);
            engine.read(strip)
        };
        let mut results = Vec::new();
        for (animation, path) in self.animations.drain(..).zip(&self.gifs) {
            results.push(animation.finish().and_then(AtomicFile::commit).map_err(about(path)));
        }
        results.extend(self.files.iter().map(|path| store::export(path, &header, &mut source)));
        let saved = self.save.as_ref().map(|name| saves.save(name, &header, &mut source));
        drop(progress);
        results.extend(saved.map(|saved| saved.map(|saved| saved.notice.iter().for_each(warn))));
        let errors: Vec<_> = results.into_iter().filter_map(Result::err).collect();
        if errors.is_empty() { Ok(()) } else { Err(Failure::Failed(errors)) }
    }
}

fn about(path: &Path) -> impl Fn(std::io::Error) -> Message {
    move |error| in_file(&path.display().to_string(), error.into())
}
