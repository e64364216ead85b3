//! Named saves on the command line, in both stores (the database and files), also with several processes at
//! once, with a process that is killed, and on a full disk.

use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::program::{BACKENDS, Sandbox, failed, succeeded};

const STORES: [&str; 2] = ["sqlite", "files"];

/// Returns a line that makes a soup without running it.
fn soup(side: u32, seed: u32) -> String {
    format!("run --size {side}x{side} --soup 0.5 --seed {seed} --generations 0 --backend cpu")
}

fn checksum(sandbox: &Sandbox, line: &str) -> Value {
    sandbox.json(line)["checksum"].take()
}

fn saved_checksum(sandbox: &Sandbox, name: &str) -> Value {
    checksum(sandbox, &format!("run --load {name} --generations 0 --backend cpu"))
}

#[test]
fn saves_are_listed_renamed_exported_and_deleted() {
    let sandbox = Sandbox::new();
    for store in STORES {
        let expected = checksum(
            &sandbox,
            &format!("run glider-lap --generations 9 --save ../滑翔机\u{1b} --store {store}"),
        );
        let listed = sandbox.succeeds("saves list");
        assert!(listed.starts_with("../滑翔机\\u{1b}\t"), "{listed}");
        assert!(listed.contains(&format!("\t{store}\t40x40 torus, B3/S23, generation 9, population 5\t0.")));
        assert!(listed.ends_with(" KiB\n"), "{listed}");
        sandbox.succeeds("saves rename ../滑翔机\u{1b} lap");
        sandbox
            .succeeds(&format!("run --load lap --generations 160 --save lap --store {store} --backend cpu"));
        sandbox.succeeds("saves export lap lap.rle");
        assert_eq!(checksum(&sandbox, "run lap.rle --generations 0 --backend cpu"), expected);
        assert!(sandbox.read("lap.rle").contains("Gen=169"));
        assert!(sandbox.fails("saves export lap lap.doc", 2).contains(".rle"));
        sandbox.succeeds("saves delete lap");
        assert!(sandbox.fails("saves delete lap", 1).contains("no save called “lap”"));
        assert_eq!(sandbox.succeeds("saves list"), "");
    }
}

#[test]
fn a_name_cannot_reorder_or_break_the_lines_of_the_terminal() {
    let sandbox = Sandbox::new();
    let name = "a\u{202e}b\u{2028}c";
    let shown = "a\\u{202e}b\\u{2028}c";
    succeeded(sandbox.command(&format!("{} --save", soup(9, 1))).arg(name).output().unwrap());
    assert!(sandbox.succeeds("saves list").starts_with(&format!("{shown}\t")));
    for (line, status) in [("run --generations 0 --backend cpu", 1), ("saves", 2)] {
        assert!(failed(sandbox.command(line).arg(name).output().unwrap(), status).contains(shown), "{line}");
    }
}

#[test]
fn the_user_is_told_when_a_save_goes_to_a_file() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("data")).unwrap();
    sandbox.write("data/saves.sqlite", "these bytes are no database");
    let output = sandbox.command(&format!("{} --save soup", soup(50, 1))).output().unwrap();
    assert!(failed(output, 0).contains("saved as a file"));
    assert_eq!(saved_checksum(&sandbox, "soup"), checksum(&sandbox, &soup(50, 1)));
    assert_eq!(sandbox.read("data/saves.sqlite"), "these bytes are no database");
}

#[test]
fn processes_that_start_together_share_a_new_data_folder() {
    for store in STORES {
        let sandbox = Sandbox::new();
        let start = |seed| {
            let line = format!("{} --store {store} --save soup{}", soup(900, seed), seed % 3);
            sandbox.command(&line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
        };
        for child in [0, 1, 2, 3, 4, 5].map(start) {
            succeeded(child.wait_with_output().unwrap());
        }
        assert_eq!(sandbox.succeeds("saves list").lines().count(), 3);
        let winner = saved_checksum(&sandbox, "soup1");
        assert!([1, 4].into_iter().any(|seed| checksum(&sandbox, &soup(900, seed)) == winner));
    }
}

#[test]
fn processes_that_save_one_name_to_different_stores_leave_one_of_their_saves() {
    let sandbox = Sandbox::new();
    for round in 1..=10 {
        let start = |store| {
            let line =
                format!("run block --size 9x9 --generations {round} --backend cpu --save x --store {store}");
            sandbox.command(&line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
        };
        for child in STORES.map(start) {
            succeeded(child.wait_with_output().unwrap());
        }
        assert_eq!(sandbox.json("run --load x --generations 0 --backend cpu")["generation"], round);
    }
}

#[test]
fn every_generation_that_a_run_reaches_is_read_back() {
    let sandbox = Sandbox::new();
    let targets = "--save late --out late.rle --out late.rle.gz --out late.png --out late.lifefield";
    for generation in [10_000_000_000_000_000_000, u64::MAX] {
        sandbox.succeeds(&format!("run block --size 9x9 --generations {generation} {targets} --backend cpu"));
        for origin in ["--load late", "late.rle", "late.rle.gz", "late.png", "late.lifefield"] {
            let result = sandbox.json(&format!("run {origin} --generations 0 --backend cpu"));
            assert_eq!(result["generation"], generation, "{origin}");
        }
    }
    sandbox.write("last.rle", format!("#CXRLE Gen={}\nbo$2bo$3o!", u64::MAX - 5));
    for backend in BACKENDS {
        assert_eq!(
            sandbox.json(&format!("run last.rle --size 9x9 --generations 5 --backend {backend}"))["generation"],
            u64::MAX
        );
    }
}

/// Returns the total size of everything in and below `folder`.
fn bytes_in(folder: &std::path::Path) -> u64 {
    let size =
        |entry: std::fs::DirEntry| entry.metadata().map_or(0, |file| file.len()) + bytes_in(&entry.path());
    folder.read_dir().into_iter().flatten().flatten().map(size).sum()
}

#[test]
fn a_kill_in_the_middle_of_a_save_leaves_the_old_save_or_the_new() {
    for store in STORES {
        let sandbox = Sandbox::new();
        let old = checksum(&sandbox, &format!("{} --save world --store {store}", soup(700, 1)));
        let line = format!("{} --save world --store {store}", soup(16_384, 2));
        let mut saving = sandbox.command(&line).stdout(Stdio::null()).spawn().unwrap();
        while bytes_in(&sandbox.path("data")) < 4 << 20 && saving.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        saving.kill().unwrap();
        saving.wait().unwrap();
        let found = saved_checksum(&sandbox, "world");
        assert!(found == old || found == checksum(&sandbox, &soup(16_384, 2)), "{store}");
        assert_eq!(sandbox.succeeds("saves list").lines().count(), 1);
        sandbox.succeeds("saves delete world");
        assert!(bytes_in(&sandbox.path("data")) < 100_000, "{store} left something behind");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_previous_save_and_file() {
    for store in ["auto", "sqlite", "files"] {
        let sandbox = Sandbox::new();
        let targets = format!("--save world --store {store} --out world.lifefield");
        let old = checksum(&sandbox, &format!("{} {targets}", soup(100, 1)));
        let output = sandbox.limited("-f 400", &format!("{} {targets}", soup(6000, 2))).output().unwrap();
        let errors = failed(output, 1);
        assert!(errors.contains("“world” could not be saved") && errors.contains("no room"), "{errors}");
        assert_eq!(saved_checksum(&sandbox, "world"), old);
        assert_eq!(checksum(&sandbox, "run world.lifefield --generations 0 --backend cpu"), old);
        assert!(bytes_in(&sandbox.path("")) < 100_000, "{store} left something behind");
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_data_folder_can_be_read_and_says_why_it_cannot_be_written() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let sandbox = Sandbox::new();
    for store in STORES {
        sandbox.succeeds(&format!("{} --save {store} --store {store}", soup(60, 1)));
    }
    let allow = |mode| {
        for name in ["", "data", "data/worlds"] {
            std::fs::set_permissions(sandbox.path(name), std::fs::Permissions::from_mode(mode)).unwrap();
        }
    };
    // Root ignores permissions, so the program may have to run as another user, who needs a copy within reach.
    // `cp` makes the copy, because a file that this process has open for writing is inherited by the children
    // that other tests are just starting, and cannot be executed until they have closed it.
    let mut copy = std::process::Command::new("cp");
    succeeded(copy.arg(env!("CARGO_BIN_EXE_lifefield")).arg(sandbox.path("lifefield")).output().unwrap());
    let as_user = |line: &str| {
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &format!("./lifefield {line} --data-dir data")]).current_dir(sandbox.path(""));
        if sandbox.path("data").metadata().unwrap().uid() == 0 {
            command.uid(65_534);
        }
        command.output().unwrap()
    };
    allow(0o555);
    let [listed, loaded, refused] = [
        "saves list",
        "run --load sqlite --generations 1 --backend cpu",
        &format!("{} --save new", soup(9, 1)),
    ]
    .map(as_user);
    allow(0o755);
    assert_eq!(succeeded(listed).lines().count(), 2);
    succeeded(loaded);
    assert!(failed(refused, 1).contains("read-only"));
}

/// Returns a sandbox with three saves of about a megabyte each, called 1, 2 and 3. The database of an earlier
/// release has no reserve file, which sets disk space aside for the journal.
#[cfg(target_os = "linux")]
fn sandbox_with_three_saves(is_from_earlier_release: bool) -> Sandbox {
    let sandbox = Sandbox::new();
    for seed in 1..=3 {
        sandbox.succeeds(&format!("{} --save {seed}", soup(2800, seed)));
    }
    if is_from_earlier_release {
        let database = rusqlite::Connection::open(sandbox.path("data/saves.sqlite")).unwrap();
        database.execute_batch("PRAGMA auto_vacuum = FULL").unwrap();
        std::fs::remove_file(sandbox.path("data/saves.reserve")).unwrap();
    }
    sandbox
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "mounts a small disk in a namespace of its own, which not every system allows"]
fn a_save_in_the_database_is_deleted_on_a_full_disk() {
    // In the first case the temporary folder is read-only too, so only the reserve file has room for the journal.
    for (is_from_earlier_release, other_disks) in
        [(false, "mount -t tmpfs -o ro disk /var/tmp"), (true, "true")]
    {
        let sandbox = sandbox_with_three_saves(is_from_earlier_release);
        let script = format!(
            r#"mkdir disk && mount -t tmpfs -o size=4m disk disk && cp data/* disk && {other_disks} || exit
            cat /dev/zero > disk/filler
            export LIFEFIELD_DATA_DIR=disk TMPDIR=/var/tmp
            "$0" saves delete 1 && head -c 800000 /dev/zero > disk/room && cp disk/saves.sqlite data"#,
        );
        let mut shell = std::process::Command::new("unshare");
        shell.args(["-rm", "sh", "-c", &script, env!("CARGO_BIN_EXE_lifefield")]);
        succeeded(shell.current_dir(sandbox.path("")).output().unwrap());
        assert_eq!(sandbox.succeeds("saves list").lines().count(), 2);
        for seed in [2, 3] {
            assert_eq!(saved_checksum(&sandbox, &seed.to_string()), checksum(&sandbox, &soup(2800, seed)));
        }
    }
}

#[test]
fn a_comment_keeps_its_marks_of_direction_through_a_save() {
    let sandbox = Sandbox::new();
    let comment = "#C שלום\u{200f}!\n";
    sandbox.write("in.rle", format!("{comment}3o!"));
    sandbox.succeeds("run in.rle --generations 0 --backend cpu --save x");
    sandbox.succeeds("saves export x out.rle");
    assert!(sandbox.read("out.rle").contains(comment));
}
