//! What the window remembers between runs, in `settings.toml`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize};

use super::files::write_atomically;
use crate::shared::text::{Language, Message, in_file, msg};

const FILE_NAME: &str = "settings.toml";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 16;
/// The library panel keeps at most this many added folders. That many paths of the greatest length still fit in
/// [`MAX_BYTES`].
const MOST_LIBRARY_FOLDERS: usize = 12;
const MOST_RECENT_FILES: usize = 12;
const MOST_RECENT_SCRIPTS: usize = 8;
/// A recent file with a longer path is not remembered, so that the rest of the settings fit too.
const LONGEST_RECENT_PATH: usize = 512;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The language that the user chose, or `None` to follow the system.
    pub language: Option<Language>,
    pub theme: Option<String>,
    /// The sound volume, from 0 to 1.
    pub volume: f32,
    pub muted: bool,
    /// Whether the battles play music.
    pub music: bool,
    /// The window's width and height, in logical pixels.
    pub window_size: Option<[u32; 2]>,
    pub age_colours: bool,
    /// Whether large cells are drawn as their rule's icons.
    pub icons: bool,
    pub minimap: bool,
    pub graph: bool,
    /// Whether to suppress the flashing of B0 rules.
    pub strobe_guard: bool,
    /// Whether copies of a world are drawn beyond its joined edges.
    pub repeats: bool,
    /// Whether a paste shows what will become of it, and how many generations on.
    pub preview: bool,
    pub preview_generations: u64,
    pub scrolling: Scrolling,
    /// The folders that the user added as tabs to the library panel, the oldest first.
    pub library_folders: Vec<PathBuf>,
    /// The folder that the panel shows in place of the built-in patterns.
    pub library_shown: Option<PathBuf>,
    /// The files that were opened or saved last, the latest first.
    pub recent_files: Vec<PathBuf>,
    /// The names of the entries that were last chosen in the command palette, the newest first.
    #[serde(deserialize_with = "or_default")]
    pub recent_commands: Vec<String>,
    /// The names of the scripts that were run last, the latest first.
    #[serde(deserialize_with = "or_default")]
    pub recent_scripts: Vec<String>,
    /// The name of the set of keys on which [`Self::keys`] builds, or `None` for Lifefield's own.
    #[serde(deserialize_with = "or_default")]
    pub key_preset: Option<String>,
    /// The keys that the user has changed. They are kept as they were written, including what cannot be understood.
    #[serde(deserialize_with = "or_default", skip_serializing_if = "toml::Table::is_empty")]
    pub keys: toml::Table,
}

/// Reads a value of the wrong type as the default, so that it does not make the whole file unusable.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(source: D) -> Result<T, D::Error> {
    Ok(toml::Value::deserialize(source)?.try_into().unwrap_or_default())
}

/// What scrolling does to a view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scrolling {
    /// A wheel zooms, and a trackpad pans.
    #[default]
    ByDevice,
    Zooms,
    Pans,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            theme: None,
            volume: 0.7,
            muted: false,
            music: true,
            window_size: None,
            age_colours: true,
            icons: true,
            minimap: true,
            graph: false,
            strobe_guard: true,
            repeats: true,
            preview: true,
            preview_generations: 120,
            scrolling: Scrolling::default(),
            library_folders: Vec::new(),
            library_shown: None,
            recent_commands: Vec::new(),
            recent_scripts: Vec::new(),
            key_preset: None,
            keys: toml::Table::new(),
            recent_files: Vec::new(),
        }
    }
}

/// The one key that the file of every release has.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Settings {
    /// Reads the settings. A missing file gives the defaults, and an unusable one gives the defaults and a notice.
    pub fn load(data_dir: &Path) -> (Self, Option<Message>) {
        let path = data_dir.join(FILE_NAME);
        let loaded = match read_text(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            text => text.map_err(Message::from).and_then(|text| {
                let damaged = || msg!("settings-damaged", name = name_for_damaged(data_dir));
                Self::parse(&text).ok_or_else(|| newer_version_error(&text).unwrap_or_else(damaged))
            }),
        };
        match loaded {
            Ok(settings) => (settings, None),
            Err(cause) => {
                (Self::default(), Some(msg!("settings-unusable", file = path.as_path(), cause = cause)))
            }
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let mut settings =
            toml::from_str::<Self>(text).ok().filter(|settings| (0.0..=1.0).contains(&settings.volume))?;
        settings.window_size.take_if(|sides| !sides.iter().all(|side| (100..=16_384).contains(side)));
        Some(settings)
    }

    /// Adds a tab for `folder` to the library panel, and selects that tab.
    pub fn add_library_folder(&mut self, folder: PathBuf) {
        if !self.library_folders.contains(&folder) {
            self.library_folders.push(folder.clone());
            self.library_folders.drain(..self.library_folders.len().saturating_sub(MOST_LIBRARY_FOLDERS));
        }
        self.library_shown = Some(folder);
    }

    /// Takes the keys from the file, which other windows may have changed, except those that differ from `baseline`.
    /// That has this window's keys as they were when it started or last saved them.
    pub fn merge_stored_keys(&mut self, baseline: &Self, data_dir: &Path) {
        if let (mut stored, None) = Self::load(data_dir) {
            stored.apply_key_changes(baseline, self);
            self.keys = stored.keys;
            self.key_preset = stored.key_preset;
        }
    }

    /// Writes the keys that differ from `baseline`, and brings that up to date. All else in the file stays as it is.
    pub fn save_keys(&self, baseline: &mut Self, data_dir: &Path) -> Result<(), Message> {
        if let (mut stored, None) = Self::load(data_dir) {
            stored.apply_key_changes(baseline, self);
            stored.save(data_dir)?;
        } else {
            self.save(data_dir)?;
        }
        baseline.clone_from(self);
        Ok(())
    }

    fn apply_key_changes(&mut self, before: &Self, after: &Self) {
        if before.key_preset != after.key_preset {
            self.key_preset.clone_from(&after.key_preset);
        }
        for name in before.keys.keys().filter(|name| !after.keys.contains_key(*name)) {
            self.keys.remove(name);
        }
        for (name, keys) in after.keys.iter().filter(|(name, keys)| before.keys.get(*name) != Some(*keys)) {
            self.keys.insert(name.clone(), keys.clone());
        }
    }

    /// Takes the recent files from the file, which other windows may have added to. Those that this window has used
    /// since it started with `loaded` go first.
    pub fn merge_stored_recent_files(&mut self, loaded: &Self, data_dir: &Path) {
        let (stored, None) = Self::load(data_dir) else { return };
        let own = std::mem::replace(&mut self.recent_files, stored.recent_files);
        // The list ends in what is left of the loaded one, in its old order.
        let mut unused = loaded.recent_files.iter().rev();
        let unused_count = own.iter().rev().take_while(|path| unused.any(|old| old == *path)).count();
        own.iter().rev().skip(unused_count).for_each(|path| self.add_recent_file(path));
    }

    pub fn add_recent_file(&mut self, path: &Path) {
        let can_be_stored =
            |path: &PathBuf| path.to_str().is_some_and(|text| text.len() <= LONGEST_RECENT_PATH);
        if let Some(path) = std::path::absolute(path).ok().filter(can_be_stored) {
            self.recent_files.retain(|other| *other != path);
            self.recent_files.insert(0, path);
            self.recent_files.truncate(MOST_RECENT_FILES);
        }
    }

    pub fn add_recent_script(&mut self, name: String) {
        if name.len() <= LONGEST_RECENT_PATH {
            self.recent_scripts.retain(|other| *other != name);
            self.recent_scripts.insert(0, name);
            self.recent_scripts.truncate(MOST_RECENT_SCRIPTS);
        }
    }

    /// Writes the settings. A damaged file is renamed first, and one that is unreadable or from a newer release makes
    /// this fail without writing.
    pub fn save(&self, data_dir: &Path) -> Result<(), Message> {
        let path = data_dir.join(FILE_NAME);
        prepare_to_replace(&path, data_dir).map_err(|cause| in_file(&path.display().to_string(), cause))?;
        // TOML holds only Unicode. Other paths are left out, so that the remaining settings are still saved.
        let mut kept = self.clone();
        kept.library_folders.retain(|folder| folder.to_str().is_some());
        kept.library_shown.take_if(|folder| folder.to_str().is_none());
        // If the folder cannot be created, the write fails too, with an error that names the file.
        fs::create_dir_all(data_dir).ok();
        write_atomically(&path, |out| {
            write!(out, "version = {VERSION}\n{}", toml::to_string(&kept).map_err(io::Error::other)?)
        })
    }
}

/// Makes sure that writing the file at `path` loses nothing that could not be read from it.
fn prepare_to_replace(path: &Path, data_dir: &Path) -> Result<(), Message> {
    if !path.exists() {
        return Ok(());
    }
    let text = read_text(path)?;
    if let Some(cause) = newer_version_error(&text) {
        return Err(cause);
    }
    if Settings::parse(&text).is_none() {
        fs::rename(path, data_dir.join(name_for_damaged(data_dir)))?;
    }
    Ok(())
}

/// Returns a free name under which a damaged file can be kept.
fn name_for_damaged(data_dir: &Path) -> String {
    let mut names = (1..u32::MAX).map(|number| format!("settings-damaged-{number}.toml"));
    names.find(|name| !data_dir.join(name).exists()).unwrap_or_default()
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Returns an error message if `text` is from a newer release.
fn newer_version_error(text: &str) -> Option<Message> {
    let Versioned { version } = toml::from_str(text).ok()?;
    (version > VERSION).then(|| msg!("format-newer", version = version))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen() -> Settings {
        Settings {
            language: Some(Language::Chinese),
            theme: Some("light".to_owned()),
            volume: 0.25,
            muted: true,
            window_size: Some([1024, 700]),
            ..Settings::default()
        }
    }

    #[test]
    fn saved_settings_load_unchanged() {
        let folder = tempfile::tempdir().unwrap();
        let data_dir = folder.path().join("new");
        assert_eq!(Settings::load(&data_dir), (Settings::default(), None));
        chosen().save(&data_dir).unwrap();
        assert_eq!(Settings::load(&data_dir), (chosen(), None));
    }

    #[cfg(unix)]
    #[test]
    fn the_newest_library_folders_are_saved_if_their_names_are_unicode() {
        use std::os::unix::ffi::OsStrExt;
        let folder = tempfile::tempdir().unwrap();
        let mut settings = chosen();
        (0..20).chain([19]).for_each(|number| settings.add_library_folder(format!("/图案/{number}").into()));
        settings.add_library_folder(std::ffi::OsStr::from_bytes(b"/\xff").into());
        settings.save(folder.path()).unwrap();
        let library_folders = (9..20).map(|number| format!("/图案/{number}").into()).collect();
        assert_eq!(Settings::load(folder.path()), (Settings { library_folders, ..chosen() }, None));
    }

    #[test]
    fn two_windows_keep_each_others_recent_files() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let loaded = Settings { recent_files: ["b", "a"].map(path).into(), ..Settings::default() };
        loaded.save(folder.path()).unwrap();
        for used in [&["c"][..], &["d", "a", "d"], &[]] {
            let mut window = loaded.clone();
            used.iter().for_each(|name| window.add_recent_file(&path(name)));
            window.merge_stored_recent_files(&loaded, folder.path());
            window.save(folder.path()).unwrap();
        }
        assert_eq!(Settings::load(folder.path()).0.recent_files, ["d", "a", "c", "b"].map(path));
    }

    #[test]
    fn version_1_is_read_however_it_was_edited() {
        let text = include_str!("../../tests/fixtures/store-v1/settings.toml");
        assert_eq!(Settings::parse(text), Some(chosen()));
        assert_eq!(Settings::parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), Some(chosen()));
        assert_eq!(Settings::parse("window_size = [0, 0]\nlater = 1"), Some(Settings::default()));
    }

    #[test]
    fn every_setting_of_the_earlier_releases_is_read_and_written_again() {
        let text = include_str!("../../tests/fixtures/settings/every-field-of-0.1.toml");
        let written = toml::Table::try_from(Settings::parse(text).unwrap()).unwrap();
        let defaults = toml::Table::try_from(Settings::default()).unwrap();
        let mut released: toml::Table = text.parse().unwrap();
        released.remove("version");
        assert_eq!(released.len(), 14);
        for (name, value) in &released {
            assert_eq!(written.get(name), Some(value), "{name}");
            assert_ne!(defaults.get(name), Some(value), "{name} would be right even if it were not read");
        }
    }

    #[test]
    fn keys_are_kept_as_written_and_their_damage_loses_no_other_setting() {
        let folder = tempfile::tempdir().unwrap();
        let settings = Settings::parse(include_str!("../../tests/fixtures/keys/settings.toml")).unwrap();
        assert_eq!(settings.key_preset.as_deref(), Some("golly"));
        chosen().save(folder.path()).unwrap();
        settings.save_keys(&mut chosen(), folder.path()).unwrap();
        assert_eq!(Settings::load(folder.path()).0.theme, chosen().theme);
        let mut other_window = chosen();
        other_window.merge_stored_keys(&chosen(), folder.path());
        assert!(other_window.keys == settings.keys && settings.keys.contains_key("life-step"));

        let damaged = Settings::parse("muted = true\nkeys = 5\nkey_preset = [1]\nrecent_commands = 'x'");
        assert_eq!(damaged, Some(Settings { muted: true, ..Settings::default() }));
    }

    #[test]
    fn two_windows_keep_each_others_keys() {
        let folder = tempfile::tempdir().unwrap();
        let with_keys = |text: &str| Settings::parse(&format!("keys = {{ {text} }}")).unwrap();
        let loaded = with_keys("old = 'O'");
        loaded.save(folder.path()).unwrap();
        let [mut first_baseline, mut second_baseline] = [loaded.clone(), loaded];
        let mut first = with_keys("old = 'O', step = 'A', fit = 'F'");
        first.save_keys(&mut first_baseline, folder.path()).unwrap();
        with_keys("step = 'B'").save_keys(&mut second_baseline, folder.path()).unwrap();
        let merged = with_keys("step = 'B', fit = 'F'");
        assert_eq!(Settings::load(folder.path()).0, merged);
        first.merge_stored_keys(&first_baseline, folder.path());
        assert_eq!(first, merged);
    }

    #[test]
    fn a_damaged_file_gives_defaults_and_a_notice_and_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let contents = [&b"volume = "[..], b"volume = nan", b"language = 'tlh'", b"\xff\0\0"];
        for (number, content) in (1..).zip(contents) {
            fs::write(folder.path().join(FILE_NAME), content).unwrap();
            let (settings, notice) = Settings::load(folder.path());
            assert_eq!(settings, Settings::default());
            let kept = format!("settings-damaged-{number}.toml");
            assert!(notice.unwrap().to_string().contains(&kept));
            chosen().save(folder.path()).unwrap();
            assert_eq!(fs::read(folder.path().join(kept)).unwrap(), content);
            assert_eq!(Settings::load(folder.path()), (chosen(), None));
        }
    }

    #[test]
    fn a_newer_file_is_read_where_it_can_be_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let text = "version = 2\nmuted = true";
        fs::write(folder.path().join(FILE_NAME), text).unwrap();
        assert!(Settings::load(folder.path()).0.muted);
        assert!(chosen().save(folder.path()).is_err());
        assert_eq!(fs::read_to_string(folder.path().join(FILE_NAME)).unwrap(), text);
    }
}
