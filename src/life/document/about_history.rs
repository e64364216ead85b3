//! A world's name, author, comments and labels, with their own undo.
//!
//! They are not part of the timeline, so a label that is added in generation 150 is there in generation 0 too, and
//! undoing it neither pauses the world nor goes back in time. The numbers of the undo steps tell whether an edit of
//! these or of the cells came last.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::life::pattern::About;
use crate::life::pattern::viewer::Annotation;
use crate::shared::text::{Message, msg};

const MOST_UNDO_STEPS: usize = 1000;

#[derive(Clone)]
pub enum AboutEdit {
    Text {
        name: Option<String>,
        author: Option<String>,
        comments: Vec<String>,
    },
    /// Adds, changes or removes an annotation. `index` is its place in the list, which may be out of date.
    Annotation {
        index: usize,
        old: Option<Arc<Annotation>>,
        new: Option<Arc<Annotation>>,
    },
}

impl AboutEdit {
    /// Applies the edit, and returns the one that undoes it, or `None` if nothing has changed.
    pub fn apply(self, about: &mut About) -> Result<Option<Self>, Message> {
        match self {
            Self::Text { name, author, comments } => {
                if name == about.name && author == about.author && comments == about.comments {
                    return Ok(None);
                }
                Ok(Some(Self::Text {
                    name: std::mem::replace(&mut about.name, name),
                    author: std::mem::replace(&mut about.author, author),
                    comments: std::mem::replace(&mut about.comments, comments),
                }))
            }
            Self::Annotation { old, new, .. } if old == new => Ok(None),
            Self::Annotation { index, old, new } => {
                let list = Arc::make_mut(&mut about.script.annotations);
                let index = match &old {
                    None if list.len() >= Annotation::MOST => {
                        return Err(msg!("labels-too-many", limit = Annotation::MOST as u64));
                    }
                    None => Some(index.min(list.len())),
                    Some(old) if list.get(index) == Some(old) => Some(index),
                    Some(old) => list.iter().position(|listed| listed == old),
                };
                let Some(index) = index else { return Ok(None) };
                list.splice(index..index + usize::from(old.is_some()), new.clone());
                Ok(Some(Self::Annotation { index, old: new, new: old }))
            }
        }
    }
}

struct LoggedEdit {
    step: u64,
    /// The last undo step of the cells when this one was made.
    after_cell_step: Option<u64>,
    /// The edit that undoes it or, once it has been undone, redoes it.
    reversal: AboutEdit,
}

#[derive(Default)]
pub struct AboutHistory {
    about: Arc<About>,
    done: VecDeque<LoggedEdit>,
    undone: Vec<LoggedEdit>,
}

impl AboutHistory {
    pub fn new(about: About) -> Self {
        Self { about: Arc::new(about), ..Self::default() }
    }

    /// The schedule of its script is that of the opened world. The engine has the current one.
    pub fn current(&self) -> &Arc<About> {
        &self.about
    }

    pub fn was_edited(&self) -> bool {
        !self.done.is_empty() || self.can_redo()
    }

    /// Returns whether anything changed. `cell_step` is the undo step of the cells that undo would take back now.
    pub fn edit(&mut self, step: u64, edit: AboutEdit, cell_step: Option<u64>) -> Result<bool, Message> {
        let Some(reversal) = edit.apply(Arc::make_mut(&mut self.about))? else { return Ok(false) };
        self.undone.clear();
        self.done.push_back(LoggedEdit { step, after_cell_step: cell_step, reversal });
        if self.done.len() > MOST_UNDO_STEPS {
            self.done.pop_front();
        }
        Ok(true)
    }

    /// Whether undo is to take back an edit of these rather than the cells' step `cell_step`.
    pub fn undoes_before(&self, cell_step: Option<u64>) -> bool {
        self.done.back().is_some_and(|edit| Some(edit.step) > cell_step)
    }

    /// Whether redo is to repeat an edit of these rather than one of the cells, whose last step is `cell_step`.
    pub fn redoes_after(&self, cell_step: Option<u64>) -> bool {
        self.undone.last().is_some_and(|edit| edit.after_cell_step <= cell_step)
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        let edit = self.done.pop_back().and_then(|edit| self.reverse(edit));
        self.undone.extend(edit);
    }

    pub fn redo(&mut self) {
        let edit = self.undone.pop().and_then(|edit| self.reverse(edit));
        self.done.extend(edit);
    }

    /// A new edit of the cells ends the redo of these too.
    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    fn reverse(&mut self, edit: LoggedEdit) -> Option<LoggedEdit> {
        let reversal = edit.reversal.apply(Arc::make_mut(&mut self.about)).ok()??;
        Some(LoggedEdit { reversal, ..edit })
    }
}
