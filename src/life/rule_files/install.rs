//! Installing a rule: copying its text into `rules/` of the data folder.

use std::fs;
use std::path::PathBuf;

use super::file_name::file_stem;
use super::finder::RuleFinder;
use super::place::files_of;
use super::read::{extension, read_rule_file};
use crate::life::world::RuleSource;
use crate::shared::files::write_atomically;
use crate::shared::text::{Message, in_file, msg};

/// What to do if the user already has a different rule of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfDifferent {
    Keep,
    Replace,
}

/// What became of a rule that was to be installed, with the path of the user's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Installation {
    Installed(PathBuf),
    /// The file was there already and says the same, so it was left alone.
    Identical(PathBuf),
    /// The file was there already and differs. Nothing was written; that needs [`IfDifferent::Replace`].
    Different(PathBuf),
}

impl RuleFinder {
    /// Installs `source` under its own name. It is not compiled, so the caller should refuse a broken one first.
    /// Mere colours, names or icons never replace a table or a tree: they take the place of those sections beside it.
    pub fn install(&self, source: &RuleSource, if_different: IfDifferent) -> Result<Installation, Message> {
        let folder = self.user_folder().ok_or_else(|| msg!("io-not-found"))?;
        if !source.has_definition() && !source.has_appearance() {
            return Err(msg!("rule-file-no-definition"));
        }
        let mut source = source.clone();
        let mut files = files_of(source.name(), folder, false).into_iter();
        if let Some(existing) = files.find(|path| extension(path) != "colors") {
            let before = read_rule_file(&existing);
            if !source.has_definition() {
                let overlay = std::mem::replace(&mut source, before.clone()?);
                source.take_appearance(&overlay);
            }
            // A file that cannot be read as a rule may still be the user's work, so it counts as different.
            if before.is_ok_and(|before| before.says_the_same_as(&source)) {
                return Ok(Installation::Identical(existing));
            }
            if if_different == IfDifferent::Keep {
                return Ok(Installation::Different(existing));
            }
        }
        fs::create_dir_all(folder).map_err(|error| in_file(&folder.display().to_string(), error.into()))?;
        let path = folder.join(file_stem(source.name()) + ".rule");
        write_atomically(&path, |out| out.write_all(source.text().as_bytes()))?;
        Ok(Installation::Installed(path))
    }
}
