//! A world's *starting pattern*: the cells from which it first ran, to which a script's reset returns.

use super::own_world::OwnWorld;
use super::world_copy::WorldCopy;
use crate::life::document::{Backends, ScriptLink};
use crate::life::engine::Engine;
use crate::life::world::Count;
use crate::shared::text::{Message, msg};

/// The most bytes of a starting pattern that is kept outside a tab's history.
const LARGEST_COPY: u64 = 64 << 20;

pub enum StartingPattern {
    /// The world has not run, so its cells are the starting pattern.
    Current,
    InHistoryOf(ScriptLink),
    Copied {
        copy: Box<WorldCopy>,
        /// Whether running the copy leads to the current cells.
        has_only_run: bool,
    },
    TooLarge,
}

impl StartingPattern {
    /// Copies a world that is about to run for the first time.
    pub fn of(world: &mut OwnWorld) -> Self {
        let copy = world.copy(LARGEST_COPY).map(Box::new);
        copy.map_or(Self::TooLarge, |copy| Self::Copied { copy, has_only_run: true })
    }

    /// Returns the world at its start, or `None` if it is there already.
    pub fn to_engine(&self, backends: &Backends) -> Result<Option<Engine>, Message> {
        let engine = match self {
            Self::Current => return Ok(None),
            Self::InHistoryOf(tab) if tab.call(|document| Ok(document.is_at_start()))? => return Ok(None),
            Self::InHistoryOf(tab) => tab.call(|document| document.starting_engine())?,
            Self::Copied { copy, .. } => Some(copy.to_engine(backends)?),
            Self::TooLarge => None,
        };
        engine.map(Some).ok_or_else(|| msg!("script-start-lost"))
    }

    /// Returns the world at its start if it has done nothing but run since.
    pub fn leading_to_present(&self, backends: &Backends) -> Option<Engine> {
        let Self::Copied { copy, has_only_run: true } = self else { return None };
        copy.to_engine(backends).ok()
    }

    pub fn note_edit(&mut self) {
        if let Self::Copied { has_only_run, .. } = self {
            *has_only_run = false;
        }
    }

    /// As in Golly, cells that are given a generation which is not after the start become the starting pattern.
    pub fn note_generation(&mut self, generation: &Count) {
        if matches!(self, Self::Copied { copy, .. } if *generation <= copy.generation) {
            *self = Self::Current;
        }
    }

    /// Call this before a change that starts a tab's timeline again.
    pub fn copy_from_history(&mut self) -> Result<(), Message> {
        let Self::InHistoryOf(tab) = self else { return Ok(()) };
        *self = tab.call(|document| {
            if document.is_at_start() {
                return Ok(Self::Current);
            }
            // The start of a world that is huge now is most likely huge too, and would take long to make.
            let is_huge =
                document.engine().tree().is_none() && document.engine().cell_memory() > LARGEST_COPY;
            let engine = if is_huge { None } else { document.starting_engine()? };
            let copy =
                engine.and_then(|mut engine| WorldCopy::of(&mut engine, LARGEST_COPY).ok()).map(Box::new);
            Ok(copy.map_or(Self::TooLarge, |copy| Self::Copied { copy, has_only_run: false }))
        })?;
        Ok(())
    }
}
