//! Opening another world in the worker: a file, a save, a new world or a scene of the gallery.
//!
//! The *worker* is the thread that owns the world. A `step` is the number of the undo step that takes the
//! opening back.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::clock::RunClock;
use super::protocol::{DirectedWorld, Event, OpenRequest, SceneRequest};
use super::state::WorkerState;
use crate::life::document::branch::SaveState;
use crate::life::document::start::{StartOptions, WorldOrigin};
use crate::life::gallery::Capacity;
use crate::life::pattern::{About, Overrides, Pattern};
use crate::life::store::Opened;
use crate::life::world::{RuleText, World};
use crate::shared::text::{Message, msg};

impl WorkerState {
    /// Opens a world. If `about` is given, it replaces the name and comments that come with the world.
    pub fn open(&mut self, step: u64, request: OpenRequest, about: Option<About>) -> Result<(), Message> {
        let OpenRequest { start, pattern, runs, chosen } = request;
        let document = &mut self.document;
        let outbox = &self.outbox;
        let progress = &mut |fraction| outbox.report_progress(fraction);
        // A pattern that is already in memory cannot be opened again from `start`.
        let source = pattern.is_none().then_some(&start);
        let mut next = match pattern {
            Some(pattern) => start.place(Opened::Pattern(*pattern), &document.timeline.backends, progress)?,
            None => start.open(&document.timeline.backends, &document.saves, progress)?,
        };
        next.about = about.unwrap_or(next.about);
        progress(1.0)?;
        let world = next.engine.world().clone();
        let view = next.view;
        // A saved world comes back as it was left.
        let presentation = Some(Arc::clone(&next.about.script.presentation));
        let directions = presentation.filter(|presentation| presentation.has_directions() && view.is_none());
        let carried_rules = std::mem::take(&mut next.carried_rules);
        let bounds = next.engine.bounds_across_seams()?;
        outbox.relabel_progress(msg!("life-checkpointing"));
        document.replace(chosen.then_some(step), next, source, progress)?;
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
        let World { topology, rule } =
            scene.world(|| self.document.timeline.backends.on_working_backend(Capacity::measure))?;
        let start = StartOptions {
            overrides: Overrides { rule: Some(RuleText { rule, topology: None }), ..Default::default() },
            topology: Some(topology),
            soup: scene.soup(seed),
            ..Default::default()
        };
        let about = About {
            name: Some(scene.title().text(language)),
            comments: vec![scene.what_to_look_for().text(language)],
            ..About::default()
        };
        let pattern =
            scene.pattern(seed).map(|pattern| Box::new(Pattern { topology: Some(topology), ..pattern }));
        let before = self.document.branch();
        let drops_previous_scene =
            replaces_scene && before.scene_step.is_some() && before.save_state == SaveState::OffUntilEdited;
        self.open(step, OpenRequest { start, pattern, runs: false, chosen: true }, Some(about))?;
        let branch = self.document.branch_mut();
        branch.save_state = SaveState::OffUntilEdited;
        branch.title = Some(scene.title());
        branch.scene_step = Some(step);
        if drops_previous_scene {
            self.document.forget_branch_before();
        }
        Ok(())
    }
}
