//! Finding the patterns that come with Golly.

use std::env;
use std::path::{Path, PathBuf};

/// Where they are in a folder with Golly's name: as it is unpacked or packaged, and under Scoop, Snap and Flatpak.
const INSIDE: [&str; 5] = [
    "Patterns",
    "Contents/Resources/Patterns",
    "current/Patterns",
    "current/usr/share/golly/Patterns",
    "current/active/files/share/golly/Patterns",
];

/// It lists some folders, so it may block.
pub fn find_patterns() -> Option<PathBuf> {
    usual_places().iter().find_map(|place| find_in(place))
}

/// Golly has no installer for macOS and Windows, so its folder, such as `golly-4.3-win-64bit`, is wherever it was unpacked.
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

/// Of several versions, the last by name.
fn find_in(place: &Path) -> Option<PathBuf> {
    let entries = place.read_dir().ok()?.flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase().contains("golly"));
    named.flat_map(|entry| INSIDE.map(|inside| entry.path().join(inside))).filter(|path| path.is_dir()).max()
}

#[test]
fn the_newest_unpacked_version_is_found() {
    let place = tempfile::tempdir().unwrap();
    let make = |folder: &str| std::fs::create_dir_all(place.path().join(folder)).unwrap();
    ["other/Patterns", "golly-5.0-src"].into_iter().for_each(make);
    assert_eq!(find_in(place.path()), None);
    ["golly-4.2-mac/Patterns", "golly-4.3-mac/Patterns"].into_iter().for_each(make);
    assert_eq!(find_in(place.path()), Some(place.path().join("golly-4.3-mac/Patterns")));
}
