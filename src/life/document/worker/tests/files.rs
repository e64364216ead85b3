//! A world's file: the mark for unsaved changes, what is asked before saving, and resuming with the file.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::life::document::{AboutEdit, Concern, FileSave, SaveQuestion};
use crate::life::store::Bookmark;

const GLIDER: &str = "#N Glider\n#C It flies.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

/// A worker that has opened a file.
struct FileFixture {
    worker: WorkerFixture,
    path: PathBuf,
    folder: tempfile::TempDir,
}

impl FileFixture {
    fn new(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, contents).unwrap();
        Self { worker: WorkerFixture::new(cpu(), start_from(&path)), path, folder }
    }

    /// Returns the question, or `None` if the file has been written.
    fn save(&mut self, request: FileSave) -> Option<Box<SaveQuestion>> {
        self.worker.send_task(Task::SaveFile(request));
        self.worker.expect_event(|event| match event {
            Event::FileWritten { .. } => Some(None),
            Event::SaveQuestion(question) => Some(Some(question)),
            Event::Notice(Severity::Error, error) => panic!("{error}"),
            _ => None,
        })
    }

    /// Tries to save, and returns the keys of the concerns, of which there must be some.
    fn concerns(&mut self) -> Vec<&'static str> {
        let before = fs::read(&self.path).unwrap();
        let question = self.save(FileSave::default()).expect("the user is asked");
        assert_eq!(fs::read(&self.path).unwrap(), before);
        let key = |concern: &Concern| match concern {
            Concern::ChangedOnDisk => "changed",
            Concern::OtherGeneration(_) => "generation",
            Concern::Overwrites(text) | Concern::Loses(text) | Concern::Impossible(text) => text.key(),
        };
        question.concerns.iter().map(key).collect()
    }

    fn save_anyway(&mut self) {
        let accepted = self.save(FileSave::default()).unwrap().concerns;
        assert!(self.save(FileSave { accepted, ..FileSave::default() }).is_none());
    }

    fn add_block(&mut self, col: i64) {
        self.worker.edit(vec![paste("2o$2o!", col, 20)]);
    }

    #[track_caller]
    fn expect(&mut self, population: u64, has_unsaved_changes: bool) {
        self.worker.wait_until(|status| {
            status.population == population && status.identity.has_unsaved_changes() == has_unsaved_changes
        });
    }

    fn written(&self) -> Pattern {
        Pattern::read(fs::File::open(&self.path).unwrap(), "written", None).unwrap()
    }
}

fn start_from(path: &Path) -> StartOptions {
    StartOptions { origin: WorldOrigin::File(path.into()), ..Default::default() }
}

#[test]
fn the_mark_follows_edits_saves_and_undo() {
    let mut file = FileFixture::new("glider.rle", GLIDER);
    file.add_block(20);
    file.expect(9, true);
    file.worker.send(Command::Undo);
    file.expect(5, false);
    file.worker.send(Command::Redo);
    assert!(file.save(FileSave::default()).is_none());
    file.expect(9, false);
    let written = file.written();
    assert_eq!((written.cells.population(), written.about.comments), (9.into(), vec!["It flies.".into()]));
    file.worker.send(Command::Undo);
    file.expect(5, true);
    // This leaves as many edits as the file has, but other ones.
    file.add_block(30);
    file.expect(9, true);

    assert!(file.save(FileSave::default()).is_none());
    file.expect(9, false);
    let edit = AboutEdit::Text { name: None, author: Some("Me".into()), comments: Vec::new() };
    let step = file.worker.worker.new_step();
    file.worker.send(Command::EditAbout { step, edit });
    file.expect(9, true);
    file.worker.send(Command::Undo);
    file.expect(9, false);
}

#[test]
fn a_run_does_not_replace_the_construction_unasked() {
    let mut file = FileFixture::new("glider.rle", GLIDER);
    file.add_block(-20);
    file.worker.send(Command::Seek(30.into()));
    assert_eq!(file.concerns(), ["generation"]);
    assert_eq!(file.save(FileSave::default()).unwrap().way_back, Some(0.into()));
    file.worker.send(Command::Seek(0.into()));
    assert!(file.save(FileSave::default()).is_none());
    assert_eq!((file.written().generation, file.written().cells.population()), (0.into(), 9.into()));

    file.worker.send(Command::Seek(30.into()));
    file.add_block(-30);
    assert_eq!(file.save(FileSave::default()).unwrap().way_back, None, "going back would lose the block");
    file.save_anyway();
    assert_eq!(file.written().generation, 30);

    // A snapshot keeps the start.
    let snapshot = file.folder.path().join("all.lifefield");
    assert!(file.save(FileSave { new_path: Some(snapshot), ..FileSave::default() }).is_none());
    file.worker.send(Command::Step);
    assert!(file.save(FileSave::default()).is_none());
}

#[test]
fn whatever_else_a_file_holds_is_asked_about() {
    let rule = "@RULE Dots\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n";
    for (name, contents, key) in [
        ("post.txt", format!("I found this.\n{GLIDER}"), "file-other-text"),
        ("two.rle", GLIDER.repeat(2), "file-other-text"),
        ("rule.rle", format!("{GLIDER}{rule}"), "file-other-rule"),
        ("old.lif", "#Life 1.05\n#P 0 0\n***\n".into(), "file-other-format"),
        ("old.mcl", "#MCell 4.00\n#L 3A\n".into(), "file-cannot-be-written"),
        ("named.lif", "#Life 1.06\n#N Pair\n0 0\n0 1\n".into(), "file-loses-comments"),
    ] {
        assert_eq!(FileFixture::new(name, contents).concerns(), [key], "{name}");
    }
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("glider.rle", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut archive, GLIDER.as_bytes()).unwrap();
    let mut zipped = FileFixture::new("set.rle", archive.finish().unwrap().into_inner());
    assert_eq!(zipped.concerns(), ["file-in-archive"]);
}

#[test]
fn a_file_keeps_the_format_of_its_contents() {
    let mut file = FileFixture::new("glider.txt", GLIDER);
    assert!(file.save(FileSave::default()).is_none());
    assert!(fs::read_to_string(&file.path).unwrap().ends_with("bo$2bo$3o!\n"));
}

#[test]
fn a_change_on_disk_and_a_loss_are_each_asked_about_once() {
    let mut file = FileFixture::new("pair.lif", "#Life 1.06\n0 0\n0 1\n");
    file.worker.edit(vec![Edit::Rule("B36/S23".parse().unwrap())]);
    let bookmarks = [Bookmark::new("here", VIEW)].into();
    file.worker.worker.control(Control::SetBookmarks { branch: file.worker.status.branch, bookmarks });
    assert_eq!(file.concerns(), ["export-loses-rule", "file-loses-bookmarks"]);
    file.save_anyway();
    assert!(file.save(FileSave::default()).is_none());
    fs::write(&file.path, "#Life 1.06\n0 0\n").unwrap();
    assert_eq!(file.concerns(), ["changed"]);
    file.save_anyway();
    file.worker.edit(vec![Edit::Rule("LifeHistory".parse().unwrap())]);
    let accepted = file.save(FileSave::default()).unwrap().concerns;
    let again = file.save(FileSave { accepted, ..FileSave::default() });
    assert!(matches!(again.unwrap().concerns[..], [Concern::Impossible(_)]));
}

#[test]
fn a_resumed_world_keeps_its_file_its_mark_and_its_autosave() {
    let mut file = FileFixture::new("glider.rle", GLIDER);
    file.add_block(20);
    file.expect(9, true);
    file.worker.worker.closer().save().unwrap();
    let id = file.worker.status.identity.id;
    file.worker.send_task(Task::Open(OpenRequest { start: soup(8), ..Default::default() }));
    file.worker.wait_until(|status| status.identity.id != id);
    file.worker.send_task(Task::Open(OpenRequest { resumes: Some(id), ..Default::default() }));
    file.worker.wait_until(|status| status.identity.id == id);
    assert_eq!(file.worker.status.identity.path(), Some(&file.path));
    file.expect(9, true);
    assert!(file.save(FileSave::default()).is_none());
    file.worker.worker.close().unwrap();
    let [autosave] = &file.worker.saves.list().saves[..] else { panic!("there is one autosave") };
    assert_eq!(autosave.world_name(), Some("glider.rle"));
    assert!(!autosave.world().unwrap().file.as_ref().unwrap().has_unsaved_changes);
}

#[test]
fn a_resumed_world_is_saved_again_if_its_autosave_was_deleted() {
    let mut file = FileFixture::new("glider.rle", GLIDER);
    file.add_block(20);
    file.expect(9, true);
    let id = file.worker.status.identity.id;
    file.worker.send_task(Task::Open(OpenRequest { start: soup(8), ..Default::default() }));
    file.worker.wait_until(|status| status.identity.id != id);
    file.worker.send_task(Task::Open(OpenRequest { resumes: Some(id), ..Default::default() }));
    file.worker.wait_until(|status| status.identity.id == id);
    assert_eq!(file.worker.status.identity.origin, Some(WorldOrigin::File(file.path.clone())));
    let saves = file.worker.saves.clone();
    saves.delete(&saves.autosave_of(id).unwrap().unwrap()).unwrap();
    file.worker.worker.close().unwrap();
    assert!(saves.autosave_of(id).unwrap().is_some());
}

#[test]
fn an_edit_after_game_over_keeps_the_file_the_labels_and_the_construction() {
    let pair = "#N Pair\n#C It dies.\n#C [[ LABEL 0 0 4 \"Here\" ]]\nx = 2, y = 1, rule = B3/S23\n2o!\n";
    let mut file = FileFixture::new("pair.rle", pair);
    let about = Arc::clone(&file.worker.status.about);
    file.worker.send(Command::ToggleRun);
    file.worker.wait_until(|status| status.game_over);
    file.add_block(20);
    file.worker.wait_until(|status| status.population == 4);
    assert!(file.worker.status.identity.has_unsaved_changes());
    assert!(file.worker.status.about == about && about.script.annotations.len() == 1);
    assert_eq!(file.concerns(), ["generation"]);
    file.worker.send(Command::BackToStart);
    file.expect(2, false);
}

#[test]
fn going_back_without_a_checkpoint_keeps_the_file_of_save_as() {
    let folder = tempfile::tempdir().unwrap();
    let [original, copy] = ["original.rle", "copy.rle"].map(|name| folder.path().join(name));
    fs::write(&original, GLIDER).unwrap();
    let saves = Saves::new(folder.path(), StoreChoice::Files);
    let document = Document::blank(cpu(), saves, HistoryBudget::for_timeline(folder.path())).unwrap();
    let (events, _received) = mpsc::channel();
    let drawing_slows_stepping = false;
    let outbox = Outbox::new(Arc::default(), events, Waker::new(|| {}), drawing_slows_stepping);
    let mut state = WorkerState::new(document, outbox);
    state.perform(1, Task::Open(OpenRequest { start: start_from(&original), ..Default::default() })).unwrap();
    state.execute(Command::Edit { step: 2, edits: vec![paste("2o$2o!", 20, 20)] }).unwrap();
    state
        .perform(3, Task::SaveFile(FileSave { new_path: Some(copy.clone()), ..Default::default() }))
        .unwrap();
    state.document.timeline.history.forget_checkpoints();
    state.execute(Command::BackToStart).unwrap();
    let Status { identity, population, .. } = state.status();
    assert_eq!((identity.path(), population), (Some(&copy), 5.into()));
    assert!(identity.has_unsaved_changes());
}

#[test]
fn a_copy_has_no_margins_and_its_labels_stay_on_their_cells() {
    let mut file = FileFixture::new("glider.rle", format!("{GLIDER}#C [[ LABEL 2 1 4 \"Nose\" ]]\n"));
    file.worker.send_task(Task::Copy { rect: CellPos::ORIGIN.rect().grown(9), cut: false });
    let text =
        file.worker.expect_event(|event| if let Event::Copied(text) = event { Some(text) } else { None });
    assert!(
        text.starts_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n") && text.contains("LABEL 2 1 "),
        "{text}"
    );
}
