//! The window's handle on the keeper. Only [`FindsClient::pause_and_wait`] blocks.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use super::announcer::Announcement;
use super::keeper::Keeper;
use super::kept_rules::KeptRule;
use super::listing::Listing;
use super::protocol::{Notify, Request, SearchState, Update};
use crate::shared::text::Message;
use crate::shared::waker::Waker;

/// Dropping it ends the keeper, which first stores its finds.
pub struct FindsClient {
    requests: mpsc::Sender<Request>,
    requests_sent: u64,
    published: Arc<Mutex<Update>>,
    /// The copy that stays the same throughout a frame.
    update: Update,
}

impl FindsClient {
    /// The database is not touched before the first request.
    pub fn start(data_dir: &Path, waker: Waker, notify: Notify) -> Result<Self, Message> {
        let (requests, receiver) = mpsc::channel();
        let published = Arc::default();
        let keeper = Keeper::new(data_dir, Arc::clone(&published), waker, notify);
        std::thread::Builder::new().name("finds".to_owned()).spawn(move || keeper.serve(&receiver))?;
        Ok(Self { requests, requests_sent: 0, published, update: Update::default() })
    }

    pub fn send(&mut self, request: Request) {
        // The state changes at once, so that a second press of a key undoes the first.
        match request {
            Request::Run(_) => self.update.state = SearchState::Running { soups_per_second: None },
            Request::Pause => self.update.state = SearchState::Paused,
            _ => {}
        }
        self.requests_sent += 1;
        // This fails only after a panic of the keeper, which has been logged.
        self.requests.send(request).unwrap_or_default();
    }

    /// Takes the keeper's latest state. Returns the first sighting that is to be announced, if there is one.
    pub fn refresh(&mut self) -> Option<Announcement> {
        let mut published = self.published.lock().unwrap_or_else(PoisonError::into_inner);
        let announcement = published.announcement.take();
        let expected_state = std::mem::replace(&mut self.update, published.clone()).state;
        if self.is_busy() {
            self.update.state = expected_state;
        }
        announcement
    }

    /// Whether any request has yet to show its effect.
    pub fn is_busy(&self) -> bool {
        self.update.requests_done < self.requests_sent
    }

    pub fn listing(&self) -> Option<&Arc<Listing>> {
        self.update.listing.as_ref()
    }

    pub fn state(&self) -> &SearchState {
        &self.update.state
    }

    pub fn is_running(&self) -> bool {
        matches!(self.update.state, SearchState::Running { .. })
    }

    /// Returns the starred rules and then the others, each with the latest first.
    pub fn rules(&self) -> &Arc<[KeptRule]> {
        &self.update.rules
    }

    /// Returns why the finds are not being kept.
    pub fn problem(&self) -> Option<&Message> {
        self.update.problem.as_ref()
    }

    /// Stops the search, and waits until everything has been written.
    pub fn pause_and_wait(&mut self) {
        let (reply, confirmation) = mpsc::channel();
        self.send(Request::Pause);
        self.send(Request::Confirm(reply));
        confirmation.recv().unwrap_or_default();
    }
}
