//! What the window asks of the keeper, and what the keeper sends back.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use super::announcer::Announcement;
use super::kept_rules::{KeptRule, RuleNote};
use super::listing::{Filter, Listing};
use super::model::Subject;
use crate::life::document::Backends;
use crate::shared::text::{Message, Severity};

pub enum Request {
    /// Lists the finds of this subject from now on. A running search goes on with it.
    Show(Subject),
    Filter(Filter),
    /// Searches further soups, with the processors that these back ends allow.
    Run(Backends),
    /// Stops the search, and stores its finds.
    Pause,
    /// Writes all finds of the subject as a haul.
    Export(PathBuf),
    /// Reads the kept rules again, which another window may have changed.
    ReadRules,
    NoteRule(String, RuleNote),
    /// Replies once all earlier requests have been carried out.
    Confirm(mpsc::Sender<()>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum SearchState {
    #[default]
    Paused,
    Running {
        /// This is `None` until it has been measured.
        soups_per_second: Option<f64>,
    },
    /// The search has ended by itself, for this reason.
    Ended(Message),
}

/// The keeper's latest state. It replaces the previous one, so nothing piles up while the window draws no frames.
#[derive(Clone, Default)]
pub struct Update {
    pub listing: Option<Arc<Listing>>,
    pub state: SearchState,
    pub rules: Arc<[KeptRule]>,
    /// Why the database could not be used the last time.
    pub problem: Option<Message>,
    /// The latest announcement, until the window takes it.
    pub announcement: Option<Announcement>,
    /// How many requests have been carried out.
    pub requests_done: u64,
}

/// Shows a notice in the window.
pub type Notify = Box<dyn Fn(Severity, Message) + Send>;
