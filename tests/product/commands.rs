//! LifeViewer's commands that change cells, on the command line and in the Rust library.

use std::path::Path;

use lifefield::{BackendChoice, Simulation};

use crate::program::Sandbox;

/// An empty world gets a block in generation 10, and a blinker in generations 20, 30 and 40.
const PASTES: &str = "x = 0, y = 0, rule = B3/S23\n!\n\
    #C [[ PASTET 10 PASTE 2o$2o! 0 -9 PASTET EVERY 10 20 40 PASTEDELTA 8 0 PASTE 3o! LABEL 1 -4 8 \"A \"block\"\" ]]\n";

#[test]
fn a_run_makes_each_paste_once_even_across_files() {
    let folder = Sandbox::new();
    folder.write("first.rle", PASTES);
    let whole = folder.json("run first.rle --backend cpu --until-stable");
    assert_eq!((&whole["stable_at"], &whole["population"]), (&40.into(), &13.into()));
    let output = folder
        .command("run first.rle --backend cpu --generations 20 --out later.rle --out later.lif")
        .output();
    let warnings = String::from_utf8(output.unwrap().stderr).unwrap();
    assert!(warnings.contains("later.lif") && !warnings.contains("later.rle"), "{warnings}");
    assert_eq!(folder.json("run later.rle --backend cpu --generations 20")["checksum"], whole["checksum"]);
}

#[test]
fn the_library_pastes_too_and_a_stored_world_keeps_its_commands() {
    let mut life = Simulation::read(PASTES.as_bytes(), BackendChoice::Cpu).unwrap();
    assert_eq!(
        [9, 1, 15].map(|generations| life.advance(generations).map(|_| life.population()).unwrap()),
        [0, 4, 7]
    );

    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/labels/generation-25.lifefield");
    let mut stored = Simulation::builder().backend(BackendChoice::Cpu).open(stored).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let [text, stored_text] = [&mut life, &mut stored].map(|life| {
        assert_eq!(life.settle(None).unwrap().unwrap().generation.to_u64(), Some(40));
        life.write(folder.path().join("end.rle")).unwrap();
        std::fs::read_to_string(folder.path().join("end.rle")).unwrap()
    });
    assert_eq!(text, stored_text);
    assert!(text.contains("[[ LABEL 1 -4 8 \"A \"block\"\" ]]") && !text.contains("PASTE"), "{text}");
}
