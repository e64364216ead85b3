//! `lifefield script`: its options, and finding Python. `python/tests` has the tests of what scripts can do.

use crate::program::Sandbox;

const ADVANCE: &str = "import golly as g\ng.run(100)\ng.show('done \\x1b[2J')\n";

#[test]
fn a_script_takes_the_world_options_and_the_outputs_of_run() {
    let sandbox = Sandbox::new();
    sandbox.write("advance.py", ADVANCE);
    for world in ["acorn", "--size 61x40 --soup 0.4 --seed 3 --edges klein --rule 345/2/4"] {
        let expected = sandbox.json(&format!("run {world} --generations 100"))["checksum"].clone();
        let report = sandbox.json(&format!("script advance.py {world} --out end.rle --save end"));
        assert_eq!(report["checksum"], expected);
        for result in ["end.rle", "--load end"] {
            assert_eq!(sandbox.json(&format!("run {result} --generations 0"))["checksum"], expected);
        }
    }
    assert!(!sandbox.succeeds("script advance.py").contains('\x1b'));
    assert!(sandbox.fails("script advance.py --out run.gif", 2).contains("lifefield run"));
}

#[test]
fn a_script_that_fails_or_crashes_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("old.rle", "old");
    for (end, status, cause) in
        [("1 / 0", 1, "ZeroDivisionError"), ("os._exit(9)", 1, "unexpectedly"), ("exit(7)", 7, "")]
    {
        sandbox.write("bad.py", format!("import os, golly\ngolly.setcell(0, 0, 1)\n{end}\n"));
        let output = sandbox.command("script bad.py --out old.rle").output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
        assert_eq!(sandbox.read("old.rle"), "old");
    }
    assert!(sandbox.fails("script missing.py", 1).contains("missing.py"));
}

#[test]
#[cfg(unix)]
fn without_python_a_script_says_what_to_install_and_all_else_works() {
    use std::os::unix::fs::PermissionsExt;

    use crate::program::{failed, succeeded};

    let sandbox = Sandbox::new();
    sandbox.write("advance.py", ADVANCE);
    // Like the stand-ins that Windows and macOS have, this one only offers to install Python.
    sandbox.write("python3", "#!/bin/sh\necho Get Python from the store\nexit 9\n");
    std::fs::set_permissions(sandbox.path("python3"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let run = |line: &str, python: &str| {
        sandbox.command(line).env("PATH", sandbox.path("")).env("LIFEFIELD_PYTHON", python).output().unwrap()
    };
    if cfg!(target_os = "linux") {
        assert!(failed(run("script advance.py", ""), 1).contains("python.org"));
    }
    let error = failed(run("script advance.py", "no-such-python"), 1);
    assert!(error.contains("LIFEFIELD_PYTHON names no-such-python"), "{error}");
    succeeded(run("run acorn --generations 1", ""));
}
