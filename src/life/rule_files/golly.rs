//! Finding the patterns and the rules of an installed Golly.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// The environment variable that names the folder with Golly's `Patterns` and `Rules`. If it is set, no other Golly is
/// looked for.
const VARIABLE: &str = "LIFEFIELD_GOLLY_DIR";
/// Where `Patterns` and `Rules` are within a folder that has Golly's name: as Golly is unpacked or packaged, and under
/// Scoop, Snap and Flatpak.
const SUBFOLDERS: [&str; 5] =
    ["", "Contents/Resources", "current", "current/usr/share/golly", "current/active/files/share/golly"];

/// Returns Golly's folder of patterns. It lists some folders, so it may block.
pub fn find_patterns() -> Option<PathBuf> {
    find_supplied("Patterns")
}

/// Returns the folder of the Python scripts that come with Golly. It may block too.
#[cfg(feature = "window")]
pub fn find_python_scripts() -> Option<PathBuf> {
    find_supplied("Scripts").map(|scripts| scripts.join("Python"))
}

/// Returns the folder into which Golly installs its user's rules, and then that of the rules that come with it, as far
/// as they exist. The first call may block.
pub(super) fn rule_folders() -> &'static [PathBuf] {
    static FOLDERS: OnceLock<Vec<PathBuf>> = OnceLock::new();
    FOLDERS.get_or_init(|| {
        let own = users_rules().filter(|folder| chosen_folder().is_none() && folder.is_dir());
        own.into_iter().chain(find_supplied("Rules")).collect()
    })
}

fn chosen_folder() -> Option<PathBuf> {
    env::var_os(VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

fn users_rules() -> Option<PathBuf> {
    let folders = directories::BaseDirs::new()?;
    let golly = match env::consts::OS {
        "windows" | "macos" => folders.data_dir().join("Golly"),
        _ => folders.home_dir().join(".golly"),
    };
    Some(golly.join("Rules"))
}

/// Returns the folder of this `name` that comes with Golly.
fn find_supplied(name: &str) -> Option<PathBuf> {
    match chosen_folder() {
        Some(golly) => Some(golly.join(name)).filter(|folder| folder.is_dir()),
        None => usual_locations().iter().find_map(|location| find_in(location, name)),
    }
}

/// Returns the folders that may contain Golly's. Golly has no installer for macOS and Windows, so its folder,
/// such as `golly-4.3-win-64bit`, is wherever it was unpacked.
fn usual_locations() -> Vec<PathBuf> {
    // The environment variables hold lists of paths. "" stands for the home folder itself.
    let (env_variables, absolute_paths, in_home): (&[&str], &[&str], &[&str]) = match env::consts::OS {
        "windows" => (
            &["ProgramFiles", "ProgramFiles(x86)"],
            &["C:\\"],
            &["AppData/Local/Programs", "scoop/apps", "", "Desktop", "Documents", "Downloads"],
        ),
        // Looking into Desktop or Downloads would make macOS ask for the user's permission.
        "macos" => {
            (&[], &["/Applications", "/opt/homebrew/share", "/usr/local/share"], &["Applications", ""])
        }
        _ => (
            &["XDG_DATA_HOME", "XDG_DATA_DIRS"],
            &["/usr/local/share", "/usr/share", "/opt", "/snap", "/var/lib/flatpak/app"],
            &[".local/share", ".local/share/flatpak/app", "", "Downloads"],
        ),
    };
    let path_lists = env_variables.iter().filter_map(env::var_os);
    let from_env = path_lists.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>());
    let in_home = in_home.iter().filter_map(|folder| Some(env::home_dir()?.join(folder)));
    from_env
        .chain(absolute_paths.iter().map(PathBuf::from))
        .chain(in_home)
        .filter(|location| location.is_absolute())
        .collect()
}

/// Returns the folder `name` of a Golly in `location`. Of several versions, it takes the last by name.
fn find_in(location: &Path, name: &str) -> Option<PathBuf> {
    let entries = location.read_dir().ok()?.flatten();
    let golly_folders =
        entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase().contains("golly"));
    golly_folders
        .flat_map(|entry| SUBFOLDERS.map(|inside| entry.path().join(inside).join(name)))
        .filter(|path| path.is_dir())
        .max()
}

#[test]
fn the_newest_unpacked_version_is_found() {
    let location = tempfile::tempdir().unwrap();
    let make = |folder: &str| std::fs::create_dir_all(location.path().join(folder)).unwrap();
    make("other/Patterns");
    make("golly-5.0-src");
    assert_eq!(find_in(location.path(), "Patterns"), None);
    make("golly-4.2-mac/Patterns");
    make("golly-4.3-mac/Patterns");
    assert_eq!(find_in(location.path(), "Patterns"), Some(location.path().join("golly-4.3-mac/Patterns")));
}
