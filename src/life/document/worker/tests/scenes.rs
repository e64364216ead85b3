//! Tests of what scenes of the gallery leave in the history and in the store.
//!
//! The tests drive a [`Worker`], the thread that owns the world, through a [`WorkerFixture`].

use super::*;
use crate::life::gallery::scenes;
use crate::shared::text::Language;

impl WorkerFixture {
    /// Opens the first scene, and runs it for a while.
    fn watch_scene(&mut self, replaces_scene: bool) {
        let scene = &scenes()[0];
        let language = Language::English;
        let before = self.status.scene_step;
        self.send_task(Task::Scene(SceneRequest { scene, seed: 1, language, replaces_scene }));
        self.wait_until(|status| status.scene_step != before);
        self.send(Command::ToggleRun);
        self.wait_until(|status| status.generation > 0);
    }
}

fn fixture() -> WorkerFixture {
    WorkerFixture::new(cpu().with_memory_limit(Some(4 << 20)), library("glider"))
}

#[test]
fn scenes_are_undone_one_by_one_and_only_the_work_before_them_is_autosaved() {
    let mut fixture = fixture();
    fixture.edit(vec![paste("2o$2o!", 50, 50)]);
    fixture.watch_scene(false);
    let first = fixture.status.scene_step;
    assert_eq!(fixture.status.identity.name, Some(scenes()[0].title()));
    fixture.watch_scene(false);
    fixture.send(Command::Undo);
    fixture.wait_until(|status| status.scene_step == first);
    fixture.worker.close().unwrap();
    let saved = fixture.saves.list().saves.into_iter().map(|save| save.preview.unwrap().population);
    assert_eq!(Vec::from_iter(saved), [9]);
}

#[test]
fn a_tour_of_many_scenes_is_one_undo_step() {
    let mut fixture = fixture();
    for _ in 0..4 {
        fixture.watch_scene(true);
    }
    let last = fixture.status.scene_step;
    fixture.send(Command::Undo);
    fixture.wait_until(|status| status.scene_step != last);
    assert_eq!(
        (fixture.status.scene_step, &fixture.status.population, fixture.status.can_undo),
        (None, &5.into(), false)
    );
    fixture.send(Command::Redo);
    fixture.wait_until(|status| status.scene_step == last);
    assert_eq!(fixture.status.about.name, Some(scenes()[0].title().to_string()));
}
