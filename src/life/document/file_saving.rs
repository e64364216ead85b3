//! Saving a world to its file, and finding what the user has to be asked before that.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::branch::SaveState;
use super::file_link::{FileLink, label_of_file};
use super::progress::OnProgress;
use super::start::WorldOrigin;
use super::state::Document;
use crate::life::pattern::{self, About, Carrying, FileSurvey, Format, WorldMetadata, WriteOptions};
use crate::life::rule_files::RuleFinder;
use crate::life::store::{self, FileKind, FileLabel, snapshot};
use crate::life::world::Count;
use crate::shared::text::{Message, msg};

/// A request to save the world to a file.
#[derive(Clone, Debug, Default)]
pub struct FileSave {
    /// A file that the user has just chosen, and agreed to replace. Without one, the world's own file is meant.
    pub new_path: Option<PathBuf>,
    /// The concerns that the user has already been asked about.
    pub accepted: Vec<Concern>,
    /// Whether the world's tab is to close once the file is written.
    pub closes_tab: bool,
}

/// A reason to ask before a file is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Concern {
    ChangedOnDisk,
    /// The world has been run, and the file holds this generation.
    OtherGeneration(Count),
    /// The file has something that would not be written back.
    Overwrites(Message),
    /// The format cannot hold a part of the world.
    Loses(Message),
    /// The world cannot be written there at all.
    Impossible(Message),
}

pub struct SaveQuestion {
    pub request: FileSave,
    pub path: PathBuf,
    pub concerns: Vec<Concern>,
    /// The file's generation, if the world has only been run since and can go back to it with all its edits.
    pub way_back: Option<Count>,
}

pub enum FileOutcome {
    Written(PathBuf),
    /// Nothing has been written.
    Question(SaveQuestion),
}

impl Document {
    pub(super) fn save_to_file(
        &mut self,
        request: FileSave,
        progress: &mut OnProgress,
    ) -> Result<FileOutcome, Message> {
        let link = self.branch().file.as_ref();
        let own_file = link.filter(|_| request.new_path.is_none());
        let mut accepted = request.accepted.clone();
        accepted.extend(own_file.iter().flat_map(|link| link.accepted_losses.clone()).map(Concern::Loses));
        let mut concerns = Vec::new();
        let (path, kind) = match (&request.new_path, own_file) {
            (Some(path), _) => (path.clone(), Some(FileKind::of(path)?)),
            (None, Some(link)) => (link.label.path.clone(), self.check_file(link, &mut concerns)),
            (None, None) => return Err(msg!("file-none")),
        };
        let file_generation = own_file.map(|link| link.label.generation.clone());
        if let Some(generation) = file_generation.clone().filter(|held| self.would_replace(held, kind)) {
            concerns.push(Concern::OtherGeneration(generation));
        }
        if let Some(FileKind::Pattern(format)) = kind {
            concerns.extend(self.losses(format, &path));
        }
        let is_impossible = concerns.iter().any(|concern| matches!(concern, Concern::Impossible(_)));
        let is_agreed = !is_impossible && concerns.iter().all(|concern| accepted.contains(concern));
        let Some(kind) = kind.filter(|_| is_agreed) else {
            concerns
                .retain(|concern| matches!(concern, Concern::Impossible(_)) || !accepted.contains(concern));
            let way_back = file_generation.filter(|held| {
                concerns.contains(&Concern::OtherGeneration(held.clone())) && self.can_return_to(held)
            });
            return Ok(FileOutcome::Question(SaveQuestion { request, path, concerns, way_back }));
        };

        let options = WriteOptions::of_program(Carrying::default());
        self.write(progress, |header, source| store::export_as(kind, &path, header, source, &options))?;
        let label = label_of_file(&path, self.timeline.engine.generation().clone());
        let path = label.path.clone();
        let loss = |concern| if let Concern::Loses(loss) = concern { Some(loss) } else { None };
        let accepted_losses = accepted.into_iter().filter_map(loss).collect();
        let link =
            FileLink { written_as: Some(kind), accepted_losses, ..FileLink::new(label, self.work_version()) };
        let branch = self.branch_mut();
        branch.file = Some(link);
        branch.origin = Some(WorldOrigin::File(path.clone()));
        branch.save_state = SaveState::On;
        self.autosaver.hurry();
        Ok(FileOutcome::Written(path))
    }

    /// Adds the concerns about what the world's own file holds, and returns the kind to write it as.
    fn check_file(&self, link: &FileLink, concerns: &mut Vec<Concern>) -> Option<FileKind> {
        let FileLabel { path, was_converted, .. } = &link.label;
        if path.ancestors().any(pattern::is_archive) {
            concerns.push(Concern::Impossible(msg!("file-in-archive")));
            return None;
        }
        if *was_converted {
            concerns.push(Concern::Overwrites(msg!("file-was-converted")));
        }
        let has_changed = link.label.has_changed_on_disk();
        if has_changed {
            concerns.push(Concern::ChangedOnDisk);
        } else if link.written_as.is_some() {
            return link.written_as;
        }
        let by_contents = if path.exists() { self.survey(path, concerns) } else { None };
        let kind = by_contents.or_else(|| FileKind::of(path).ok());
        if kind.is_none() {
            concerns.push(Concern::Impossible(msg!("file-cannot-be-written")));
        } else if by_contents.is_none() && path.exists() && !has_changed {
            concerns.push(Concern::Overwrites(msg!("file-other-format")));
        }
        kind
    }

    /// Reads the file again, for whatever it holds besides the world. Returns its kind, if that can be written.
    fn survey(&self, path: &Path, concerns: &mut Vec<Concern>) -> Option<FileKind> {
        let (start, stream) = File::open(path).and_then(pattern::peek).ok()?;
        if start == snapshot::SIGNATURE {
            return Some(FileKind::Snapshot);
        }
        let rule = &self.timeline.engine.world().rule;
        let survey = FileSurvey::read(stream, RuleFinder::of_program().beside(path).knowing(rule)).ok()?;
        if survey.has_other_text {
            concerns.push(Concern::Overwrites(msg!("file-other-text")));
        }
        let carries = matches!(survey.format, Some(Format::Rle | Format::GzippedRle));
        let kept = Carrying::default().file_of(rule).filter(|_| carries).map(|file| file.name());
        if let Some(name) = survey.carried_rules.iter().find(|name| Some(name.as_str()) != kept) {
            concerns.push(Concern::Overwrites(msg!("file-other-rule", rule = name.as_str())));
        }
        survey.format.map(FileKind::Pattern)
    }

    /// Whether saving now would put another generation in the place of `held`, the one in the file.
    fn would_replace(&mut self, held: &Count, kind: Option<FileKind>) -> bool {
        let generation = self.timeline.engine.generation();
        // A snapshot keeps its past, so a later generation takes nothing away from it.
        let keeps_past =
            kind == Some(FileKind::Snapshot) && generation > held && !self.past.lacks_start(&self.timeline);
        generation != held && !keeps_past
    }

    fn can_return_to(&self, generation: &Count) -> bool {
        let history = &self.timeline.history;
        let position = history.position_at(generation.clone());
        position < self.timeline.now()
            && position.applied == history.applied
            && history.checkpoint_before(&position).is_some()
    }

    /// Returns what `format` cannot hold of the world.
    fn losses(&self, format: Format, path: &Path) -> Vec<Concern> {
        let engine = &self.timeline.engine;
        if let Err(cause) = format.check_world(engine.world()) {
            return vec![Concern::Impossible(cause)];
        }
        let metadata = WorldMetadata {
            world: engine.world().clone(),
            generation: engine.generation().clone(),
            about: About::clone(self.branch().about.current()),
        };
        let options =
            WriteOptions { carrying: Carrying::default(), finder: RuleFinder::of_program().beside(path) };
        let mut losses = format.losses(&metadata.world, &options);
        losses.extend(format.omissions(&metadata));
        losses.extend(format.loss_of(&metadata.about.script));
        if !self.bookmarks().is_empty() {
            losses.push(msg!("file-loses-bookmarks"));
        }
        losses.into_iter().map(Concern::Loses).collect()
    }
}
