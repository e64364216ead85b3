//! Opening a world: from the options of a command line, or a choice in the window, to an engine with cells.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::backends::Backends;
use super::edit::Edit;
use super::first_pastes::start_schedule;
use super::past;
use super::progress::OnProgress;
use super::reshape::reshaped;
use super::soup_patch::SoupPatch;
use super::stored_cells::fill_from;
use crate::life::engine::{Algorithm, Engine, Fault, PasteMode};
use crate::life::pattern::{About, Overrides, Pattern, ReadOptions};
use crate::life::soup_search::SearchSoup;
use crate::life::store::snapshot::past::Past;
use crate::life::store::{self, Bookmark, Header, Opened, ReadProgress, SavedView, Saves, Snapshot};
use crate::life::world::{Edges, Rule, RuleSource, RuleText, Size, Soup, Topology, World};
use crate::shared::text::{Language, Message, msg};

/// The size of a new finite world, and of a soup in an endless world, if the user gives none.
pub const DEFAULT_SIZE: Size = Size { width: 1024, height: 1024 };

/// Describes which world to open, and how.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StartOptions {
    pub origin: WorldOrigin,
    pub overrides: Overrides,
    /// The exact topology of a world that has no file. It takes precedence over any size or edges in `overrides`.
    pub topology: Option<Topology>,
    /// Set when HashLife is required. A world with no file and no size is then the plane, and any world that HashLife
    /// cannot run is refused.
    pub needs_hashlife: bool,
    /// A soup that fills the world before the pattern, if any, overwrites its own rectangle. Along an endless
    /// side, the soup's length is given by `overrides.size`.
    pub soup: Option<Soup>,
    /// The view in which a world that has no file opens. Without one, the whole world is shown.
    pub view: Option<SavedView>,
    /// The language for the name and description of a pattern from the library.
    pub language: Language,
}

/// Where a world's cells come from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum WorldOrigin {
    #[default]
    Nothing,
    /// A pattern file, a snapshot, or the name of a pattern in the library.
    File(PathBuf),
    StandardInput,
    Save(String),
    SearchSoup(SearchSoup),
}

/// A world that has just been opened, with all that came with its cells.
pub struct OpenedWorld {
    pub engine: Engine,
    pub about: About,
    pub view: Option<SavedView>,
    pub bookmarks: Vec<Bookmark>,
    /// The starting pattern and the edits that led to the engine's cells.
    pub past: Past,
    pub notices: Vec<Message>,
    /// The rule files that came with a pattern, for the window to install.
    pub carried_rules: Vec<RuleSource>,
}

impl From<Engine> for OpenedWorld {
    fn from(engine: Engine) -> Self {
        Self {
            engine,
            about: About::default(),
            view: None,
            bookmarks: Vec::new(),
            past: Past::Unknown,
            notices: Vec::new(),
            carried_rules: Vec::new(),
        }
    }
}

impl StartOptions {
    pub fn of_search_soup(soup: SearchSoup, rule: Rule) -> Self {
        let overrides = Overrides { rule: Some(RuleText { rule, topology: None }), ..Default::default() };
        Self { origin: WorldOrigin::SearchSoup(soup), overrides, ..Default::default() }
    }

    /// Makes an empty world that names no size and no edges the plane, as a script expects, rather than a torus.
    pub fn on_plane_by_default(mut self) -> Self {
        let Overrides { size, edges, rule, .. } = &mut self.overrides;
        let names_world = size.is_some() || rule.as_ref().is_some_and(|text| text.topology.is_some());
        let needs_edges =
            self.soup.is_some() || rule.as_ref().is_some_and(|text| text.rule.fills_empty_space());
        if self.origin == WorldOrigin::Nothing && !names_world && !needs_edges {
            edges.get_or_insert(Edges::Plane);
        }
        self
    }

    /// Whether the world is a soup of the search, alone on the plane. Its id and its rule then give it again.
    pub(super) fn is_plain_search_soup(&self) -> bool {
        let WorldOrigin::SearchSoup(_) = self.origin else { return false };
        let Overrides { size: None, edges: None, at: None, rule } = &self.overrides else { return false };
        self.soup.is_none() && rule.as_ref().is_none_or(|text| text.topology.is_none())
    }

    pub fn open(
        &self,
        backends: &Backends,
        saves: &Saves,
        progress: &mut OnProgress,
    ) -> Result<OpenedWorld, Message> {
        let options = ReadOptions::of_program(self.overriding_rule());
        let opened = match &self.origin {
            WorldOrigin::Nothing => {
                return self.new_without_pattern(backends, progress);
            }
            WorldOrigin::File(path) => {
                let path = path.clone();
                let language = self.language;
                read_cancellably(
                    move |read_progress| store::open(&path, options, language, read_progress),
                    progress,
                )?
            }
            WorldOrigin::StandardInput => {
                read_cancellably(move |_| store::read(std::io::stdin(), "stdin", options), progress)?
            }
            WorldOrigin::Save(name) => Opened::Snapshot(saves.load(name)?),
            WorldOrigin::SearchSoup(soup) => {
                Opened::Pattern(soup.pattern(&self.overriding_rule().unwrap_or_default()))
            }
        };
        self.place(opened, backends, progress)
    }

    /// Whether the world can be opened a second time. A pipe cannot be read again.
    pub fn can_reopen(&self) -> bool {
        match &self.origin {
            // A path that does not exist names a pattern of the library.
            WorldOrigin::File(path) => path.is_file() || !path.exists(),
            origin => *origin != WorldOrigin::StandardInput,
        }
    }

    /// Like [`Self::open`], for a pattern or snapshot that has already been read.
    pub fn place(
        &self,
        opened: Opened,
        backends: &Backends,
        progress: &mut OnProgress,
    ) -> Result<OpenedWorld, Message> {
        match opened {
            Opened::Pattern(pattern) => self.place_pattern(pattern, backends, progress),
            Opened::Snapshot(snapshot) => self.restore(snapshot, backends, progress),
        }
    }

    /// Makes the world that the options describe, empty or with their soup. The origin is ignored.
    pub fn new_without_pattern(
        &self,
        backends: &Backends,
        progress: &mut OnProgress,
    ) -> Result<OpenedWorld, Message> {
        Ok(OpenedWorld { view: self.view, ..self.new_engine(&self.new_world()?, backends, progress)?.into() })
    }

    /// Returns the rule that replaces a file's own, if the options have one.
    pub fn overriding_rule(&self) -> Option<Rule> {
        self.overrides.rule.as_ref().map(|text| text.rule.clone())
    }

    pub fn soup_size(&self) -> Size {
        self.overrides.size.unwrap_or(DEFAULT_SIZE)
    }

    pub(super) fn soup_patch(&self) -> Option<SoupPatch> {
        self.soup.map(|soup| SoupPatch { soup, size: self.soup_size() })
    }

    fn new_world(&self) -> Result<World, Message> {
        let Some(topology) = self.topology else {
            let is_plane = self.needs_hashlife && self.overrides.size.is_none();
            let topology = if is_plane { Topology::PLANE } else { Topology::torus(DEFAULT_SIZE) };
            return self.overrides.world(&World { topology, rule: Rule::default() }, DEFAULT_SIZE);
        };
        Ok(World { topology, rule: self.overriding_rule().unwrap_or_default() })
    }

    /// Fails if HashLife is required but cannot run `world`.
    fn check(&self, world: &World) -> Result<(), Message> {
        if !self.needs_hashlife || Algorithm::HashLife.supports(world) {
            Ok(())
        } else if world.rule.range_rule().is_some() {
            Err(msg!("hashlife-range"))
        } else if !world.topology.suits_trees() {
            Err(msg!("hashlife-edges"))
        } else {
            Err(msg!("hashlife-fills-space"))
        }
    }

    /// Creates the engine, and fills it with the soup if there is one.
    fn new_engine(
        &self,
        world: &World,
        backends: &Backends,
        progress: &mut OnProgress,
    ) -> Result<Engine, Message> {
        self.check(world)?;
        let mut engine = backends.engine(world)?;
        if let Some(patch) = self.soup_patch() {
            let filled = patch.fill(&mut engine, &backends.for_opening(world.topology), progress);
            filled.map_err(|fault| match fault {
                Fault::MemoryFull(_) => msg!("soup-too-large", cause = Message::from(fault)),
                fault => fault.into(),
            })?;
        }
        Ok(engine)
    }

    fn place_pattern(
        &self,
        pattern: Pattern,
        backends: &Backends,
        progress: &mut OnProgress,
    ) -> Result<OpenedWorld, Message> {
        let placement = pattern.place(&self.overrides)?;
        let world = placement.world;
        let rect = placement.rect;
        let mut engine = self.new_engine(&world, backends, progress)?;
        let paste = Edit::Paste {
            cells: Arc::new(pattern.cells),
            col: rect.col,
            row: rect.row,
            mode: PasteMode::Copy,
        };
        paste.apply(&mut engine, &backends.for_opening(world.topology))?;
        let mut about = pattern.about;
        // A soup's seed and one paste do not describe what a script adds.
        let soup = self.soup_patch().filter(|_| about.script.is_empty());
        let past = soup.map(|soup| past::of_soup(&world, &pattern.generation, soup, &[paste]));
        engine.set_generation(pattern.generation);
        let mut notices: Vec<_> = pattern.notices.into_iter().chain(placement.notice).collect();
        if !about.script.is_empty() {
            about.script.move_by(rect.col, rect.row);
            notices.extend(start_schedule(&mut engine, &about.script.schedule, backends)?);
        }
        about.script.schedule = engine.schedule().clone();
        Ok(OpenedWorld {
            engine,
            about,
            view: None,
            bookmarks: Vec::new(),
            past: past.unwrap_or_default(),
            notices,
            carried_rules: pattern.carried_rules,
        })
    }

    /// Loads a snapshot. If the options give it a world of another size, a position or a soup, it is placed
    /// like a pattern file. If they move it to the plane from a world with joined edges, a pattern that lies
    /// across those edges is put together first.
    fn restore(
        &self,
        snapshot: Snapshot,
        backends: &Backends,
        progress: &mut OnProgress,
    ) -> Result<OpenedWorld, Message> {
        let Header { metadata, view, bookmarks, past } = snapshot.header.clone();
        let saved_topology = metadata.world.topology;
        let world = self.overrides.world(&metadata.world, DEFAULT_SIZE)?;
        self.check(&world)?;
        let keeps_extent = world.topology.extent() == saved_topology.extent();
        let unwraps_to_plane = world.topology == Topology::PLANE && saved_topology.has_seams();
        if !(keeps_extent || unwraps_to_plane) || self.overrides.at.is_some() || self.soup.is_some() {
            return self.place_pattern(
                snapshot.into_pattern()?.converted_to(&world.rule)?,
                backends,
                progress,
            );
        }
        let backends = &backends.for_opening(world.topology);
        let first_topology = if keeps_extent { world.topology } else { saved_topology };
        let mut engine = backends.engine(&world.with_topology(first_topology))?;
        let conversion = world.rule.conversion_from(&metadata.world.rule);
        fill_from(snapshot, &conversion, &mut engine, backends, progress)?;
        let saved_rule = &metadata.world.rule;
        let mut notices = Vec::new();
        if !conversion.keeps_up_to((saved_rule.states() - 1) as u8) {
            notices.push(msg!(
                "pattern-converted",
                from = saved_rule.to_string(),
                to = world.rule.to_string()
            ));
        }
        let past = past::changed_to(past, &metadata, &world);
        engine.set_generation(metadata.generation);
        let mut about = metadata.about;
        let schedule = &mut about.script.schedule;
        schedule.changes = Arc::new(schedule.changes.mapped(&conversion));
        notices.extend(start_schedule(&mut engine, schedule, backends)?);
        if !keeps_extent {
            let moved = reshaped(&mut engine, world.topology, backends, progress)?;
            *schedule = moved.schedule().clone();
            return Ok(OpenedWorld { about, past, notices, ..moved.into() });
        }
        *schedule = engine.schedule().clone();
        Ok(OpenedWorld { about, view, bookmarks, past, notices, ..engine.into() })
    }
}

/// Reads a pattern file or a snapshot, for pasting.
pub(super) fn read_pattern(path: PathBuf, progress: &mut OnProgress) -> Result<Pattern, Message> {
    match read_cancellably(
        move |read_progress| {
            store::open(&path, ReadOptions::of_program(None), Language::default(), read_progress)
        },
        progress,
    )? {
        Opened::Pattern(pattern) => Ok(pattern),
        Opened::Snapshot(snapshot) => snapshot.into_pattern(),
    }
}

/// Reads on another thread, so that `progress` can cancel a huge file or a stalled pipe. After a cancellation
/// the thread is detached, and ends when its read does.
fn read_cancellably(
    read: impl FnOnce(&ReadProgress) -> Result<Opened, Message> + Send + 'static,
    progress: &mut OnProgress,
) -> Result<Opened, Message> {
    // Nothing is sent. The channel disconnects when the reader ends, even by a panic.
    let (finished, ended) = mpsc::channel::<()>();
    let read_progress = ReadProgress::default();
    let watched = read_progress.clone();
    let reader = std::thread::Builder::new().spawn(move || {
        let _dropped_at_the_end = finished;
        read(&watched)
    })?;
    while ended.recv_timeout(Duration::from_millis(50)) == Err(mpsc::RecvTimeoutError::Timeout) {
        progress(read_progress.fraction_read())?;
    }
    reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::document::Cancelled;

    #[test]
    fn a_stalled_read_can_be_cancelled() {
        let (stalled, _writer) = std::io::pipe().unwrap();
        let outcome = read_cancellably(|_| store::read(stalled, "pipe", ReadOptions::default()), &mut |_| {
            Err(Cancelled)
        });
        assert_eq!(outcome.err(), Some(Cancelled.into()));
    }
}
