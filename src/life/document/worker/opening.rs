//! Opening another world in the worker: a file, a save, a new world or a scene of the gallery.
//!
//! The *worker* is the thread that owns the world. A `step` is the number of the undo step that takes the
//! opening back.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::clock::RunClock;
use super::protocol::{DirectedWorld, Event, OpenRequest, SceneRequest};
use super::state::WorkerState;
use crate::life::document::branch::SaveState;
use crate::life::document::file_link::{FileLink, label_before_opening, opens_unchanged};
use crate::life::document::progress::OnProgress;
use crate::life::document::scene_world;
use crate::life::document::start::{OpenedWorld, StartOptions, WorldOrigin};
use crate::life::document::state::Document;
use crate::life::pattern::About;
use crate::life::store::snapshot::SaveLabel;
use crate::life::store::{AUTOSAVE, Autosave, FileLabel, Header, Opened, WorldLabel};
use crate::shared::text::{Message, msg};

impl WorkerState {
    /// Opens a world. If `about` is given, it replaces the name and comments that come with the world.
    pub fn open(&mut self, step: u64, request: OpenRequest, about: Option<About>) -> Result<(), Message> {
        let OpenRequest { mut start, pattern, copy, resumes, title, runs, chosen } = request;
        let document = &mut self.document;
        let outbox = &self.outbox;
        let progress = &mut |fraction| outbox.report_progress(fraction);
        if resumes.is_some() {
            // The autosave to go on with may be the one that is being written.
            document.wait_for_autosave();
        }
        let autosave = resumes.map(|id| document.saves.autosave_of(id)).transpose()?.flatten();
        let is_resumed = autosave.is_some();
        if let Some(name) = autosave {
            start = StartOptions {
                origin: WorldOrigin::Save(name),
                language: start.language,
                ..Default::default()
            };
        } else if resumes.is_some() && start.origin == WorldOrigin::Nothing && start.topology.is_none() {
            return Err(msg!("tabs-autosave-gone"));
        }
        // Cells that are already in memory cannot be opened again from `start`.
        let source = (pattern.is_none() && copy.is_none()).then_some(&start);
        let file = source.and_then(label_before_opening);
        let backends = &document.timeline.backends;
        let (mut next, label) = match (pattern, copy) {
            (_, Some(copy)) => (*copy, None),
            (Some(pattern), None) => (start.place(Opened::Pattern(*pattern), backends, progress)?, None),
            (None, None) => backends.sharing.retry_with_more_memory(|| read(&start, document, progress))?,
        };
        next.about = about.unwrap_or(next.about);
        progress(1.0)?;
        let world = next.engine.world().clone();
        let view = next.view;
        // A saved world comes back as it was left.
        let presentation = Some(Arc::clone(&next.about.script.presentation));
        let is_fresh = view.is_none() && resumes.is_none();
        let directions = presentation.filter(|presentation| presentation.has_directions() && is_fresh);
        let carried_rules = std::mem::take(&mut next.carried_rules);
        let bounds = next.engine.bounds_across_seams()?;
        outbox.relabel_progress(msg!("life-checkpointing"));
        document.replace(chosen.then_some(step), next, source, progress)?;
        self.is_opening = false;
        document.language = start.language;
        if title.is_some() {
            document.branch_mut().title = title;
        }
        if let Some(file) = file {
            let generation = document.engine().generation().clone();
            let link = FileLink::new(FileLabel { generation, ..file }, document.work_version());
            document.branch_mut().file = Some(link);
        }
        if let Some(label) = label {
            take_over(document, label, is_resumed);
        }
        let runs = runs && !document.engine().has_died_out();
        self.step_size = 1.into();
        self.clock = (runs && directions.is_none()).then(|| RunClock::start(self.speed, Instant::now()));
        self.pause_at = None;
        outbox.send(Event::Opened { world: world.clone(), view, bounds });
        if let Some(directions) = directions {
            let runs = runs || (chosen && directions.starts_running);
            outbox.send(Event::Directed(DirectedWorld { branch: document.timeline.branch, runs }));
        }
        let file = match &start.origin {
            WorldOrigin::File(path) => path.ancestors().find(|path| path.is_file()).map(PathBuf::from),
            _ => None,
        };
        if file.is_some() || !carried_rules.is_empty() {
            outbox.send(Event::OpenedFrom { file, carried_rules });
        }
        Ok(())
    }

    /// Opens a scene, paused. A scene is not autosaved just for having been run.
    pub fn open_scene(&mut self, step: u64, request: SceneRequest) -> Result<(), Message> {
        let SceneRequest { scene, seed, language, replaces_scene } = request;
        let (start, pattern) = scene_world::start_of(scene, seed, &self.document.timeline.backends)?;
        let start = StartOptions { language, ..start };
        let about = About {
            name: Some(scene.title().text(language)),
            comments: scene.captions().map(|caption| caption.text(language)).collect(),
            ..About::default()
        };
        let pattern = pattern.map(Box::new);
        let before = self.document.branch();
        let drops_previous_scene =
            replaces_scene && before.scene_step.is_some() && before.save_state == SaveState::OffUntilEdited;
        self.open(step, OpenRequest { start, pattern, chosen: true, ..Default::default() }, Some(about))?;
        let branch = self.document.branch_mut();
        branch.save_state = SaveState::OffUntilEdited;
        branch.is_supplied = true;
        branch.title = Some(scene.title());
        branch.scene_step = Some(step);
        if drops_previous_scene {
            self.document.forget_branch_before();
        }
        Ok(())
    }

    /// Sends a copy of the world, with all that a save would keep of it.
    pub fn duplicate(&mut self) -> Result<(), Message> {
        let Header { metadata, view, bookmarks, past } = self.document.split_for_saving().1.header();
        let copy = self.document.copy_engine(&self.document.timeline.backends.preferred())?;
        let world = OpenedWorld { about: metadata.about, view, bookmarks, past, ..copy.into() };
        self.outbox.send(Event::Duplicated(Box::new(world)));
        Ok(())
    }
}

/// Opens the world of `start`. If that is an autosave, its label is returned too.
fn read(
    start: &StartOptions,
    document: &Document,
    progress: &mut OnProgress,
) -> Result<(OpenedWorld, Option<SaveLabel>), Message> {
    let backends = &document.timeline.backends;
    let WorldOrigin::Save(name) = &start.origin else {
        return Ok((start.open(backends, &document.saves, progress)?, None));
    };
    let snapshot = document.saves.load(name)?;
    let label = snapshot.label.clone().filter(|label| label.autosave.is_some());
    Ok((
        start.place(Opened::Snapshot(snapshot), backends, progress)?,
        label.filter(|_| opens_unchanged(start)),
    ))
}

/// Gives a world that has been opened from an autosave the name and the file that it had. A world that `is_resumed`
/// also goes on with that autosave, whereas any other is a copy.
fn take_over(document: &mut Document, label: SaveLabel, is_resumed: bool) {
    let Some(WorldLabel { id, name, save_name, mut file }) = label.world.as_deref().cloned() else { return };
    if let Some(file) = file.as_mut().filter(|file| file.has_changed_on_disk()) {
        file.has_unsaved_changes = true;
        document.warnings.push(msg!("file-changed-meanwhile", file = file.path.as_path()));
    }
    // Changes that no file has must not depend on an autosave that the user may delete.
    let needs_autosave = is_resumed || file.as_ref().is_some_and(|file| file.has_unsaved_changes);
    let origin = match &file {
        Some(file) => (!file.was_converted).then(|| WorldOrigin::File(file.path.clone())),
        None => save_name.clone().filter(|name| name != AUTOSAVE).map(WorldOrigin::Save),
    };
    let file = file.map(|file| FileLink::new(file, document.work_version()));
    let saves = document.saves.clone();
    let branch = document.branch_mut();
    branch.file = file;
    branch.save_name = save_name;
    if let Some(name) = name {
        branch.title = Some(msg!("life-value", value = name));
    }
    if needs_autosave {
        branch.save_state = SaveState::On;
    }
    if is_resumed {
        branch.id = id;
        branch.origin = origin;
        branch.autosave = Arc::new(Mutex::new(Autosave::resuming(saves, label)));
        document.autosaver.note_resumed(&document.timeline);
    }
}
