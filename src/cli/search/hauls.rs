//! The files of a search. A haul is replaced only by one that has all its soups.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::life::soup_search::{Haul, Root, SearchRule, SearchSymmetry, SoupRange};
use crate::shared::files::write_atomically;
use crate::shared::text::{Message, in_file, msg};

/// What the command line says of the soups. A haul that is continued must agree with it.
pub struct Wishes {
    pub rule: Option<SearchRule>,
    pub symmetry: Option<SearchSymmetry>,
    pub root: Option<Root>,
    pub first: Option<u64>,
}

fn about(path: &Path, cause: Message) -> Message {
    in_file(&path.display().to_string(), cause)
}

fn read(path: &Path) -> Result<Haul, Message> {
    File::open(path).map_err(Message::from).and_then(Haul::read).map_err(|cause| about(path, cause))
}

/// Returns `None` if there is nothing at `path` to lose. An empty file is what `mktemp` leaves.
fn read_existing(path: &Path) -> Result<Option<Haul>, Message> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(metadata) if metadata.len() == 0 && !metadata.is_dir() => Ok(None),
        _ => read(path).map(Some),
    }
}

/// The file is read first, since it may have other soups, or another search may have got further with it.
pub fn write(haul: &Haul, path: Option<&Path>) -> Result<(), Message> {
    let Some(path) = path else { return Ok(()) };
    if read_existing(path)?.is_some_and(|earlier| !haul.holds(&earlier)) {
        return Err(about(path, msg!("haul-would-be-lost")));
    }
    write_atomically(path, |out| haul.write(out))
}

/// Returns the haul at `path` to continue, or else a new one. It has one range of soups.
pub fn open(path: Option<&Path>, wishes: Wishes) -> Result<Haul, Message> {
    if let Some(path) = path
        && let Some(haul) = read_existing(path)?
    {
        return check(&haul, wishes).map(|()| haul).map_err(|cause| about(path, cause));
    }
    let first = wishes.first.unwrap_or(0);
    let start = SoupRange { root: wishes.root.unwrap_or_else(Root::random), indices: first..first };
    Ok(Haul::new(wishes.rule.unwrap_or(SearchRule::CONWAY), wishes.symmetry.unwrap_or_default(), start))
}

fn check(haul: &Haul, wishes: Wishes) -> Result<(), Message> {
    haul.check_same_soups(wishes.rule.unwrap_or(haul.rule), wishes.symmetry.unwrap_or(haul.symmetry))?;
    let [SoupRange { root, indices }] = &haul.ranges[..] else { return Err(msg!("haul-not-continued")) };
    let wanted_root = wishes.root.as_ref().unwrap_or(root);
    let wanted_first = wishes.first.unwrap_or(indices.start);
    if wanted_root != root || wanted_first != indices.start {
        return Err(msg!(
            "haul-other-start",
            found = root.id(indices.start),
            wanted = wanted_root.id(wanted_first)
        ));
    }
    Ok(())
}

/// Adds up the hauls at `paths`, of which there is at least one, and writes the sum to `out`.
pub fn merge(paths: &[PathBuf], out: Option<&Path>) -> Result<Haul, Message> {
    let mut sum = read(&paths[0])?;
    for path in &paths[1..] {
        sum.merge(read(path)?).map_err(|cause| about(path, cause))?;
    }
    write(&sum, out)?;
    Ok(sum)
}
