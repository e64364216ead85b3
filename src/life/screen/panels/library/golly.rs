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
    usual_places().iter().find_map(|place| find_in(place))
}

/// Returns the folders that may contain Golly's. Golly has no installer for macOS and Windows, so its folder,
/// such as `golly-4.3-win-64bit`, is wherever it was unpacked.
fn usual_places() -> Vec<PathBuf> {
    let (variables, fixed, at_home): (&[&str], &[&str], &[&str]) = match env::consts::OS {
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
    let lists = variables.iter().filter_map(env::var_os);
    let named = lists.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>());
    let at_home = at_home.iter().filter_map(|folder| Some(env::home_dir()?.join(folder)));
    named.chain(fixed.iter().map(PathBuf::from)).chain(at_home).filter(|place| place.is_absolute()).collect()
}

/// Returns the folder of patterns of a Golly in `place`. Of several versions, it takes the last by name.
fn find_in(place: &Path) -> Option<PathBuf> {
    let entries = place.read_dir().ok()?.flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase().contains("golly"));
    named
        .flat_map(|entry| PATTERN_SUBFOLDERS.map(|inside| entry.path().join(inside)))
        .filter(|path| path.is_dir())
        .max()
}

#[test]
fn the_newest_unpacked_version_is_found() {
    let place = tempfile::tempdir().unwrap();
    let make = |folder: &str| std::fs::create_dir_all(place.path().join(folder)).unwrap();
    make("other/Patterns");
    make("golly-5.0-src");
    assert_eq!(find_in(place.path()), None);
    make("golly-4.2-mac/Patterns");
    make("golly-4.3-mac/Patterns");
    assert_eq!(find_in(place.path()), Some(place.path().join("golly-4.3-mac/Patterns")));
}
