//! Which script is meant, and its name in the settings.

use std::path::{Path, PathBuf};

use crate::life::rule_files::golly;
use crate::life::screen::actions::SCRIPT_PREFIX;
use crate::life::scripting::{self, EXAMPLES};
use crate::shared::text::{Message, in_file, msg, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The user's folder of scripts.
    Own,
    Example,
    /// The scripts that come with an installed Golly.
    Golly,
    /// A file anywhere else.
    File,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub source: Source,
    /// This is relative to the source's folder, so that a script keeps its keys when that folder moves.
    pub path: PathBuf,
}

impl Source {
    const ALL: [Self; 4] = [Self::Own, Self::Example, Self::Golly, Self::File];

    fn name(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Example => "example",
            Self::Golly => "golly",
            Self::File => "file",
        }
    }

    pub fn title(self) -> Message {
        match self {
            Self::Own => msg!("scripts-own"),
            Self::Example => msg!("scripts-examples"),
            Self::Golly => msg!("scripts-of-golly"),
            Self::File => msg!("scripts-elsewhere"),
        }
    }
}

impl Script {
    /// `path` is absolute.
    pub fn of_file(path: PathBuf, data_dir: &Path) -> Self {
        let own_folder = std::path::absolute(scripting::scripts_folder(data_dir)).ok();
        match own_folder.and_then(|folder| path.strip_prefix(folder).ok()) {
            Some(inside) => Self { source: Source::Own, path: inside.to_owned() },
            None => Self { source: Source::File, path },
        }
    }

    /// Reads what [`Self::name`] returns.
    pub fn parse(name: &str) -> Option<Self> {
        let (source, path) = name.strip_prefix(SCRIPT_PREFIX)?.split_once(':')?;
        let source = Source::ALL.into_iter().find(|known| known.name() == source)?;
        Some(Self { source, path: path.into() })
    }

    /// Returns the name under which the script has keys, and is remembered as a recent one.
    pub fn name(&self) -> String {
        format!("{SCRIPT_PREFIX}{}:{}", self.source.name(), self.path.display())
    }

    /// Returns the file's name, after those of any subfolders of its source.
    pub fn title(&self) -> String {
        if self.source == Source::File { self.file_name() } else { printable(&self.with_slashes()) }
    }

    pub fn file_name(&self) -> String {
        printable(&self.path.file_name().unwrap_or_default().to_string_lossy())
    }

    fn with_slashes(&self) -> String {
        self.path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    /// Returns the text of an example, which is built in and has no file.
    pub(super) fn built_in_text(&self) -> Option<&'static str> {
        let is_meant = |name: &str| self.source == Source::Example && self.path == Path::new(name);
        EXAMPLES.iter().find(|(name, _)| is_meant(name)).map(|(_, text)| *text)
    }

    /// Returns the script's file, and fails if it has gone. This reads the disk.
    pub(super) fn find_file(&self, data_dir: &Path) -> Result<PathBuf, Message> {
        let path = match self.source {
            Source::Own => Some(scripting::scripts_folder(data_dir).join(&self.path)),
            Source::Golly => golly::find_python_scripts().map(|folder| folder.join(&self.path)),
            Source::File => Some(self.path.clone()),
            Source::Example => None,
        };
        match path {
            Some(path) if path.is_file() => Ok(path),
            path => {
                Err(in_file(&path.as_ref().unwrap_or(&self.path).to_string_lossy(), msg!("io-not-found")))
            }
        }
    }
}

#[test]
fn stored_names_keep_their_meaning() {
    let data_dir = std::path::absolute("data").unwrap();
    let own = Script::of_file(data_dir.join("scripts").join("a:b.py"), &data_dir);
    assert_eq!(own.name(), "script:own:a:b.py");
    let elsewhere = Script::of_file(data_dir.join("b.py"), &data_dir);
    assert_eq!(elsewhere.title(), "b.py");
    for script in [own, elsewhere] {
        assert_eq!(Script::parse(&script.name()), Some(script));
    }
    assert_eq!(Script::parse("script:golly:Margolus/export.py").unwrap().title(), "Margolus/export.py");
    assert_eq!(["life-run", "script:later:a.py", "script:own"].map(Script::parse), [None, None, None]);
}
