//! The scripts that are on offer. The disk is read only in the background.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::script::{Script, Source};
use crate::life::pattern::ScriptLanguage;
use crate::life::rule_files::golly;
use crate::life::scripting::{self, EXAMPLES};
use crate::shared::text::printable;
use crate::shared::ui::background::Background;
use crate::shared::ui::context::Context;
use crate::shared::ui::listing;

/// The most scripts that are listed from one folder with its subfolders. Those nearest the top are taken.
const MOST_LISTED: usize = 1000;
/// A script's summary is looked for within this many bytes from its start.
const HEAD_BYTES: u64 = 1024;
/// These folders hold modules that scripts import, rather than scripts.
const MODULE_FOLDERS: [&str; 3] = ["glife", "site-packages", "__pycache__"];

#[derive(Clone)]
pub struct ListedScript {
    pub script: Script,
    /// The first sentence of the script's opening comment.
    pub summary: String,
}

#[derive(Default)]
pub struct Catalogue {
    scripts: Vec<ListedScript>,
    reading: Option<Background<Vec<ListedScript>>>,
}

impl Catalogue {
    /// Returns the last list that was read, in the order of the sources.
    pub fn scripts(&self) -> &[ListedScript] {
        &self.scripts
    }

    /// Starts reading the list again. Besides the folders, it has the files that were run lately or have keys.
    pub fn refresh(&mut self, cx: &Context) {
        let names = cx.settings.recent_scripts.iter().chain(cx.settings.keys.keys());
        let known: Vec<_> = names.filter_map(|name| Script::parse(name)).collect();
        let own_folder = scripting::scripts_folder(&cx.data_dir);
        let read = move || list(&own_folder, golly::find_python_scripts().as_deref(), known);
        self.reading.get_or_insert_with(|| Background::start(&cx.waker, read));
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// Takes the new list if it has been read, and returns whether it has.
    pub fn update(&mut self) -> bool {
        let Some(scripts) = self.reading.as_ref().and_then(Background::finished) else { return false };
        self.scripts = scripts;
        self.reading = None;
        true
    }
}

fn list(own_folder: &Path, golly_folder: Option<&Path>, known: Vec<Script>) -> Vec<ListedScript> {
    let mut scripts = list_folder(Source::Own, own_folder);
    scripts.extend(EXAMPLES.iter().map(|(name, text)| ListedScript {
        script: Script { source: Source::Example, path: name.into() },
        summary: summary(text),
    }));
    scripts.extend(golly_folder.into_iter().flat_map(|folder| list_folder(Source::Golly, folder)));
    for script in known.into_iter().filter(|script| script.source == Source::File && script.path.is_file()) {
        if !scripts.iter().any(|listed| listed.script == script) {
            scripts.push(ListedScript { summary: summary_of_file(&script.path), script });
        }
    }
    scripts
}

fn list_folder(source: Source, folder: &Path) -> Vec<ListedScript> {
    let is_script = |path: &PathBuf| {
        let is_module = path.iter().any(|part| MODULE_FOLDERS.iter().any(|name| part == *name));
        ScriptLanguage::is_plain_python(path) && !is_module && !path.ends_with("__init__.py")
    };
    let files = listing::files_below(folder).unwrap_or_default();
    let paths = files.iter().filter_map(|file| Some(file.path.strip_prefix(folder).ok()?.to_owned()));
    let describe = |path| ListedScript {
        summary: summary_of_file(&folder.join(&path)),
        script: Script { source, path },
    };
    paths.filter(is_script).take(MOST_LISTED).map(describe).collect()
}

fn summary_of_file(path: &Path) -> String {
    let mut head = Vec::new();
    // A script that cannot be read is still listed, and running it says why.
    File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).ok();
    summary(&String::from_utf8_lossy(&head))
}

fn summary(text: &str) -> String {
    let is_setting = |line: &&str| line.starts_with("#!") || line.contains("coding:");
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut lines = lines.skip_while(|line| line.is_empty() || is_setting(line)).peekable();
    let quotes = ["\"\"\"", "'''"]
        .into_iter()
        .find(|quotes| lines.peek().is_some_and(|line| line.starts_with(quotes)));
    let comment: Vec<_> = match quotes {
        Some(quotes) => text.split(quotes).nth(1).unwrap_or_default().lines().map(str::trim).collect(),
        None => lines.map_while(|line| Some(line.strip_prefix('#')?.trim_matches(['#', ' ']))).collect(),
    };
    let paragraph =
        comment.into_iter().skip_while(|line| line.is_empty()).take_while(|line| !line.is_empty());
    let paragraph = paragraph.collect::<Vec<_>>().join(" ");
    printable(paragraph.split(". ").next().unwrap_or_default().trim_end_matches('.'))
}

#[test]
fn scripts_are_listed_with_their_first_sentence_and_modules_are_not() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("own/b.py", "#!/usr/bin/env python3\n# Builds a\n# gun. By Ann.\nimport golly"),
        ("own/deep/A.PY", "\"\"\"\nCounts gliders.\n\nMore words.\n\"\"\""),
        ("own/c.lua", ""),
        ("own/glife/base.py", ""),
        ("loose.py", "import golly\n# No summary."),
    ] {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let known = ["loose.py", "gone.py", "loose.py"]
        .map(|name| Script { source: Source::File, path: folder.path().join(name) });
    let listed = list(&folder.path().join("own"), None, known.into());
    let described = listed.iter().filter(|listed| listed.script.source != Source::Example);
    assert_eq!(
        Vec::from_iter(described.map(|listed| format!("{}: {}", listed.script.title(), listed.summary))),
        ["b.py: Builds a gun", "deep/A.PY: Counts gliders", "loose.py: "]
    );
}
