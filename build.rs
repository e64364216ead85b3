//! Lists the Python files that the program carries. It also gives the Windows executable its icon, its manifest, and a
//! main stack as large as on other systems.

use std::path::Path;
use std::{env, fs, io};

const STACK_BYTES: u32 = 8 << 20;

fn main() -> io::Result<()> {
    let mut modules = python_files(&["golly", "glife", "lifefield"])?;
    modules.push("run_script.py".to_owned());
    write_table("python_modules.rs", &modules, "")?;
    write_table("python_examples.rs", &python_files(&["examples"])?, "examples/")?;
    println!("cargo::rerun-if-changed=python/examples");
    prepare_windows_executable();
    Ok(())
}

/// Returns the sorted paths, from `python/`, of the Python files in its `folders`.
fn python_files(folders: &[&str]) -> io::Result<Vec<String>> {
    let mut paths = Vec::new();
    for folder in folders {
        for entry in fs::read_dir(Path::new("python").join(folder))? {
            paths.push(format!("{folder}/{}", entry?.file_name().display()));
        }
    }
    paths.retain(|path| path.ends_with(".py"));
    paths.sort();
    // Watching a package's folder would rebuild the program whenever Python writes its caches there. A new module is
    // still noticed, since another has to import it.
    paths.iter().for_each(|path| println!("cargo::rerun-if-changed=python/{path}"));
    Ok(paths)
}

/// Writes a Rust slice with a pair for each path: the path without `prefix`, and the file's text.
fn write_table(name: &str, paths: &[String], prefix: &str) -> io::Result<()> {
    let pair = |path: &String| {
        let key = path.trim_start_matches(prefix);
        format!(r#"("{key}", include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/python/{path}"))),"#)
    };
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join(name), format!("&[{}]", paths.iter().map(pair).collect::<String>()))
}

fn prepare_windows_executable() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    println!("cargo::rerun-if-changed=assets/lifefield.manifest");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    match env::var("CARGO_CFG_TARGET_ENV").as_deref() {
        Ok("msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        _ => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("assets/icon.ico").set_manifest_file("assets/lifefield.manifest");
    resource.set("ProductName", "Lifefield").set("FileDescription", "Lifefield");
    if let Err(cause) = resource.compile_for("lifefield") {
        println!("cargo::warning=Lifefield will have no icon: {cause}");
    }
}
