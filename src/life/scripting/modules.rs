//! The Python files that the program carries. `build.rs` lists them.

use std::io;

use tempfile::TempDir;

/// The path of each module within `python/`, and its text.
const MODULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/python_modules.rs"));
/// The file name and the text of each example.
#[cfg(feature = "window")]
pub const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/python_examples.rs"));

/// The module that connects to the program, and then runs the script.
pub const LAUNCHER: &str = "run_script.py";
/// The launcher interrupts the script once a file of this name is beside it.
pub const STOP_FILE: &str = "stop";

/// Writes the modules to a new temporary folder, which also gets a folder for the script's temporary files.
pub fn unpack() -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("lifefield-script-").tempdir()?;
    for (name, text) in MODULES {
        let path = folder.path().join(name);
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(path, text)?;
    }
    std::fs::create_dir(folder.path().join("temp"))?;
    Ok(folder)
}
