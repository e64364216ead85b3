//! The link between a world and the file that it was opened from or last saved to.

use std::path::Path;
use std::sync::Arc;

use super::history::EditMark;
use super::start::{StartOptions, WorldOrigin};
use crate::life::pattern::{About, Overrides};
use crate::life::store::{Bookmark, FileKind, FileLabel, FileStamp};
use crate::life::world::Count;
use crate::shared::text::Message;

/// Identifies all that the user can change about a world. Running it changes none of this.
pub struct WorkVersion {
    pub edits: EditMark,
    pub about: Arc<About>,
    pub bookmarks: Arc<[Bookmark]>,
}

impl PartialEq for WorkVersion {
    fn eq(&self, other: &Self) -> bool {
        // This is asked for every update, and there may be thousands of labels.
        let has_same_about = || Arc::ptr_eq(&self.about, &other.about) || self.about == other.about;
        self.edits == other.edits && self.bookmarks == other.bookmarks && has_same_about()
    }
}

pub struct FileLink {
    /// Its `has_unsaved_changes` is not kept up to date. See [`Self::label_at`].
    pub label: FileLabel,
    /// The version that the file holds, unless that is from before the world was resumed.
    pub saved: Option<WorkVersion>,
    /// The format of the file, if this program has written it. It then holds nothing but the world.
    pub written_as: Option<FileKind>,
    /// The losses that the user has agreed to for this file.
    pub accepted_losses: Vec<Message>,
}

impl FileLink {
    /// `now` is the version of the world that `label` describes.
    pub fn new(label: FileLabel, now: WorkVersion) -> Self {
        let saved = (!label.has_unsaved_changes).then_some(now);
        Self { label, saved, written_as: None, accepted_losses: Vec::new() }
    }

    pub fn label_at(&self, now: &WorkVersion) -> FileLabel {
        FileLabel { has_unsaved_changes: self.saved.as_ref() != Some(now), ..self.label.clone() }
    }
}

/// Describes the file at `path` as it is now, which holds a world at `generation`.
pub fn label_of_file(path: &Path, generation: Count) -> FileLabel {
    FileLabel {
        path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
        stamp: FileStamp::of(path),
        generation,
        was_converted: false,
        has_unsaved_changes: false,
    }
}

/// Describes the file that `start` is about to read, if there is one. The caller sets the generation.
pub fn label_before_opening(start: &StartOptions) -> Option<FileLabel> {
    let WorldOrigin::File(path) = &start.origin else { return None };
    // The name of a pattern in the library is no file, and neither is a pipe. A pattern in an archive is within one.
    path.ancestors()
        .any(Path::is_file)
        .then(|| FileLabel { was_converted: !opens_unchanged(start), ..label_of_file(path, Count::ZERO) })
}

/// Whether `start` opens its origin as it is.
pub fn opens_unchanged(start: &StartOptions) -> bool {
    start.overrides == Overrides::default() && start.soup.is_none()
}
