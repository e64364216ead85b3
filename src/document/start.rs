//! From the world options of a command line, or a choice in the window, to an engine full of cells.

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use super::backends::Backends;
use super::frozen::fill_from;
use super::progress::OnProgress;
use crate::engine::{Engine, Fill, PasteMode};
use crate::life::{Cells, Size, Soup, World};
use crate::pattern::{About, Overrides, Pattern, Position, STRIP_ROWS};
use crate::store::{self, Meter, Opened, SavedView, Saves, Snapshot};
use crate::text::{Language, Message};

/// For a world with no file to take a size from.
const DEFAULT_SIZE: Size = Size { width: 1024, height: 1024 };

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Start {
    pub origin: Origin,
    pub overrides: Overrides,
    /// Fills the world first; a pattern replaces its own rectangle of it.
    pub soup: Option<Soup>,
    /// Of the name and the description of a pattern from the library.
    pub language: Language,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Origin {
    #[default]
    Nothing,
    /// A pattern file, a snapshot, or the name of a pattern in the library.
    File(PathBuf),
    StandardInput,
    Save(String),
}

pub struct Started {
    pub engine: Engine,
    pub about: About,
    pub view: Option<SavedView>,
    pub notices: Vec<Message>,
}

impl Start {
    pub fn open(
        &self,
        backends: &Backends,
        saves: &Saves,
        progress: &mut OnProgress,
    ) -> Result<Started, Message> {
        let rule = self.overrides.rule.map(|text| text.rule);
        let opened = match &self.origin {
            Origin::Nothing => {
                let blank = World { size: DEFAULT_SIZE, edges: Default::default(), rule: Default::default() };
                let engine = self.background(self.overridden(blank), backends, progress)?;
                return Ok(Started { engine, about: About::default(), view: None, notices: Vec::new() });
            }
            Origin::File(path) => {
                let (path, language) = (path.clone(), self.language);
                cancellable(move |meter| store::open(&path, rule, language, meter), progress)?
            }
            Origin::StandardInput => {
                cancellable(move |_| store::read(std::io::stdin(), "stdin", rule), progress)?
            }
            Origin::Save(name) => Opened::Snapshot(saves.load(name)?),
        };
        self.place(opened, backends, progress)
    }

    /// Whether opening it once more would give the same world. A pipe cannot be read again.
    pub fn can_repeat(&self) -> bool {
        match &self.origin {
            Origin::File(path) => path.is_file() || !path.exists(),
            origin => *origin != Origin::StandardInput,
        }
    }

    /// Like [`Self::open`], for something that has been opened already.
    pub fn place(
        &self,
        opened: Opened,
        backends: &Backends,
        progress: &mut OnProgress,
    ) -> Result<Started, Message> {
        match opened {
            Opened::Pattern(pattern) => self.place_pattern(pattern, backends, progress),
            Opened::Snapshot(snapshot) => self.restore(snapshot, backends, progress),
        }
    }

    fn overridden(&self, own: World) -> World {
        let suffix = self.overrides.rule.and_then(|text| text.world);
        World {
            size: self.overrides.size.or(suffix.map(|(size, _)| size)).unwrap_or(own.size),
            edges: self.overrides.edges.or(suffix.map(|(_, edges)| edges)).unwrap_or(own.edges),
            rule: self.overrides.rule.map_or(own.rule, |text| text.rule),
        }
    }

    fn background(
        &self,
        world: World,
        backends: &Backends,
        progress: &mut OnProgress,
    ) -> Result<Engine, Message> {
        let mut engine = backends.engine(world)?;
        if let Some(soup) = self.soup {
            for strip in world.size.rect().strips(STRIP_ROWS) {
                progress(strip.row as f32 / world.size.height as f32)?;
                engine.fill(strip, Fill::Soup(soup))?;
            }
        }
        Ok(engine)
    }

    fn place_pattern(
        &self,
        pattern: Pattern,
        backends: &Backends,
        progress: &mut OnProgress,
    ) -> Result<Started, Message> {
        let placement = pattern.place(&self.overrides)?;
        let mut engine = self.background(placement.world, backends, progress)?;
        engine.paste(&pattern.cells, placement.rect.col, placement.rect.row, PasteMode::Copy)?;
        engine.set_generation(pattern.generation);
        let notices = pattern.notices.into_iter().chain(placement.notice).collect();
        Ok(Started { engine, about: pattern.about, view: None, notices })
    }

    fn restore(
        &self,
        snapshot: Snapshot,
        backends: &Backends,
        progress: &mut OnProgress,
    ) -> Result<Started, Message> {
        let (heading, view) = (snapshot.header.heading.clone(), snapshot.header.view);
        let world = self.overridden(heading.world);
        if world.size != heading.world.size || self.overrides.at.is_some() || self.soup.is_some() {
            return self.place_pattern(as_pattern(snapshot)?, backends, progress);
        }
        let mut engine = backends.engine(world)?;
        fill_from(snapshot, &mut engine, progress)?;
        engine.set_generation(heading.generation);
        Ok(Started { engine, about: heading.about, view, notices: Vec::new() })
    }
}

/// Reads on another thread, so that `progress` can cancel a huge file or a pipe that has stalled.
/// The reader is then left to end by itself.
fn cancellable(
    read: impl FnOnce(&Meter) -> Result<Opened, Message> + Send + 'static,
    progress: &mut OnProgress,
) -> Result<Opened, Message> {
    let (finished, ended) = mpsc::channel::<()>();
    let meter = Meter::default();
    let watched = meter.clone();
    let reader = std::thread::Builder::new().spawn(move || {
        let _dropped_at_the_end = finished;
        read(&watched)
    })?;
    while ended.recv_timeout(Duration::from_millis(50)) == Err(mpsc::RecvTimeoutError::Timeout) {
        progress(meter.share())?;
    }
    reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// A snapshot that goes into another world is placed as a pattern file with its position would be.
fn as_pattern(mut snapshot: Snapshot) -> Result<Pattern, Message> {
    let heading = snapshot.header.heading.clone();
    let World { size, edges, rule } = heading.world;
    let mut cells = Cells::new(size);
    while let Some((strip, part)) = snapshot.next_strip()? {
        cells.overlay(&part, strip.col, strip.row);
    }
    let live = cells.bounds().unwrap_or(Size { width: 1, height: 1 }.rect());
    let (x, y) = (live.col - i64::from(size.width / 2), live.row - i64::from(size.height / 2));
    Ok(Pattern {
        cells: cells.cropped(live),
        rule: Some(rule),
        world: Some((size, edges)),
        position: Position { x, y, stated: !cells.is_empty() },
        generation: heading.generation,
        about: heading.about,
        notices: Vec::new(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Cancelled;

    #[test]
    fn a_stalled_read_can_be_cancelled() {
        let (stalled, _writer) = std::io::pipe().unwrap();
        let outcome = cancellable(|_| store::read(stalled, "pipe", None), &mut |_| Err(Cancelled));
        assert_eq!(outcome.err(), Some(Cancelled.into()));
    }
}
