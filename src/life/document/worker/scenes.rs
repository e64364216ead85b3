//! Opening a scene of the gallery. It is a load like any other, but merely watching it is not work.

use super::protocol::{Opening, SceneOpening};
use super::state::WorkerState;
use crate::life::document::branch::SaveState;
use crate::life::document::start::Start;
use crate::life::gallery::Capacity;
use crate::life::pattern::{About, Overrides, Pattern};
use crate::life::world::{RuleText, World};
use crate::shared::text::Message;

impl WorkerState {
    /// The world is left paused.
    pub fn open_scene(&mut self, step: u64, opening: SceneOpening) -> Result<(), Message> {
        let SceneOpening { scene, seed, language, replaces_scene } = opening;
        let World { topology, rule } =
            scene.world(|| self.document.timeline.backends.on_working_backend(Capacity::measure))?;
        let start = Start {
            overrides: Overrides { rule: Some(RuleText { rule, topology: None }), ..Default::default() },
            topology: Some(topology),
            soup: scene.soup(seed),
            ..Default::default()
        };
        let about = About {
            name: Some(scene.title().text(language)),
            author: None,
            comments: vec![scene.what_to_look_for().text(language)],
        };
        let pattern =
            scene.pattern(seed).map(|pattern| Box::new(Pattern { topology: Some(topology), ..pattern }));
        let before = self.document.branch();
        let forgets =
            replaces_scene && before.scene_step.is_some() && before.save_state == SaveState::OffUntilEdited;
        self.open(step, Opening { start, pattern, runs: false, chosen: true }, Some(about))?;
        let branch = self.document.branch_mut();
        (branch.save_state, branch.title, branch.scene_step) =
            (SaveState::OffUntilEdited, Some(scene.title()), Some(step));
        if forgets {
            self.document.forget_branch_before();
        }
        Ok(())
    }
}
