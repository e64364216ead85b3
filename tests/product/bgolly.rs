//! Running `bgolly`, Golly's command-line program, as the reference that several tests compare with.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::program::{Sandbox, succeeded};

/// Where Debian's `golly` package keeps its patterns.
pub const COLLECTION: &str = "/usr/share/golly/Patterns";

/// Lists the pattern files in and below `folder`, sorted by path.
pub fn pattern_files(folder: &Path) -> Vec<PathBuf> {
    let entries =
        folder.read_dir().expect("Golly's patterns are installed").map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        entries.flat_map(|path| if path.is_dir() { pattern_files(&path) } else { vec![path] }).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension != "lua"));
    files.sort();
    files
}

/// Runs bgolly on `file` in the sandbox, with `options` split at spaces, and returns its standard output.
pub fn output(sandbox: &Sandbox, options: &str, file: &Path) -> String {
    run(sandbox, &options.split_whitespace().collect::<Vec<_>>(), file)
}

/// Acts as [`output`], with options that may contain spaces.
pub fn run(sandbox: &Sandbox, options: &[&str], file: &Path) -> String {
    let mut golly = Command::new("bgolly");
    golly.current_dir(sandbox.path("")).args(options).arg(file);
    // The exit status is ignored, because it is not 0 even after a script that went well.
    String::from_utf8(golly.output().expect("bgolly is installed").stdout).unwrap()
}

/// Returns the bounding box that Golly finds in `file`, such as `-5 2 .. -4 3`.
pub fn bounding_box(sandbox: &Sandbox, file: &str) -> String {
    sandbox.write("script", format!("load {file}\nedges\nquit\n"));
    let printed = output(sandbox, "--exec", Path::new("script"));
    printed.lines().find_map(|line| line.strip_prefix("Bounding box ")).unwrap().to_owned()
}

/// Runs `file` in Golly up to `generation`, and returns the result as RLE.
pub fn rle_at(sandbox: &Sandbox, file: &Path, generation: u64) -> String {
    let mut golly = Command::new("bgolly");
    golly.arg("-a").args(algorithm(sandbox, file));
    golly.current_dir(sandbox.path("")).args(["-q", "-q", "-m", &generation.to_string(), "-o", "golly.rle"]);
    succeeded(golly.arg(file).output().expect("bgolly is installed"));
    sandbox.read("golly.rle")
}

/// Returns the name of Golly's algorithm for the rule that Lifefield finds in `file`, with any options that it needs.
pub fn algorithm(sandbox: &Sandbox, file: &Path) -> &'static [&'static str] {
    let output = sandbox.command("run --generations 0 --json --backend cpu").arg(file).output().unwrap();
    let start: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let rule = start["rule"].as_str().unwrap();
    if ["JvN29", "Nobili32", "Hutton32"].contains(&rule) {
        return &["JvN"];
    }
    if rule.contains(",C") {
        return &["Larger than Life"];
    }
    // That includes LifeHistory, which older versions of Golly have only as a rule file.
    if Path::new(&format!("/usr/share/golly/Rules/{rule}.rule")).exists() {
        return &["RuleLoader", "-s", "/usr/share/golly/Rules/"];
    }
    // A Generations rule ends in its number of states, as in `345/2/4`.
    let has_states = rule
        .rsplit_once('/')
        .is_some_and(|(_, last)| last.trim_end_matches(['H', 'V']).parse::<u16>().is_ok());
    if has_states { &["Generations"] } else { &["QuickLife"] }
}

/// Strips the comments, the rule, any rule file and all white space from RLE. That leaves the size and the cells, which both
/// programs crop to the live cells.
pub fn size_and_cells(rle: &str) -> String {
    let lines =
        rle.lines().filter(|line| !line.starts_with('#')).take_while(|line| !line.starts_with("@RULE"));
    lines.flat_map(|line| line.split(", rule").next().unwrap().split_whitespace()).collect()
}
