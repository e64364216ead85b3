//! Finding the patterns that come with Golly.

use std::env;
use std::path::{Path, PathBuf};

/// Where the patterns are within a folder that has Golly's name: as Golly is unpacked or packaged, and under
/// Scoop, Snap and Flatpak.
const PATTERN_SUBFOLDERS: [&str; 5] = [
    "Patterns",
    "Contents/Resources/Patterns",
    "current/Patterns",
    "current/usr/share/golly/Patterns",
    "current/active/files/share/golly/Patterns",
];

/// Returns Golly's folder of patterns. It lists some folders, so it may block.
pub fn find_patterns() -> Option<PathBuf> {
    usual_locations().iter().find_map(|location| find_in(location))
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

/// Returns the folder of patterns of a Golly in `location`. Of several versions, it takes the last by name.
fn find_in(location: &Path) -> Option<PathBuf> {
    let entries = location.read_dir().ok()?.flatten();
    let golly_folders =
        entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase().contains("golly"));
    golly_folders
        .flat_map(|entry| PATTERN_SUBFOLDERS.map(|inside| entry.path().join(inside)))
        .filter(|path| path.is_dir())
        .max()
}

#[test]
fn the_newest_unpacked_version_is_found() {
    let location = tempfile::tempdir().unwrap();
    let make = |folder: &str| std::fs::create_dir_all(location.path().join(folder)).unwrap();
    make("other/Patterns");
    make("golly-5.0-src");
    assert_eq!(find_in(location.path()), None);
    make("golly-4.2-mac/Patterns");
    make("golly-4.3-mac/Patterns");
    assert_eq!(find_in(location.path()), Some(location.path().join("golly-4.3-mac/Patterns")));
}
