//! The keeper: the thread that starts and stops the search, adds up its results, and uses the database.

use std::path::Path;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::announcer::{Announcement, Announcer};
use super::database::FindsDatabase;
use super::kept_rules::{self, RuleNote};
use super::listing::{Filter, Listing};
use super::model::{Finds, Subject, objects_of};
use super::protocol::{Notify, Request, SearchState, Update};
use crate::life::document::Backends;
use crate::life::engine::Simd;
use crate::life::soup_search::{CardUse, Haul, Root, Search, SearchEvent, SearchPlan, SoupRange, Tally};
use crate::shared::files::write_atomically;
use crate::shared::gpu::DriverUse;
use crate::shared::text::{Message, Severity, msg};
use crate::shared::waker::Waker;

/// While a search runs, a request is noticed within this time.
const POLL_TIME: Duration = Duration::from_millis(30);
const TIME_BETWEEN_LISTINGS: Duration = Duration::from_millis(400);
/// A kill loses the finds of this time.
const TIME_BETWEEN_WRITES: Duration = Duration::from_secs(10);
/// The rate is measured over at least this time, since a card reports less than twice a second.
const RATE_TIME: Duration = Duration::from_secs(2);

pub struct Keeper {
    database: FindsDatabase,
    /// The root of all soups that this window searches.
    root: Root,
    /// One for each subject that has been searched.
    contributions: Vec<Contribution>,
    shown: Option<Shown>,
    filter: Filter,
    run: Option<Run>,
    /// The reason why the last search ended by itself.
    ending: Option<Message>,
    requests_done: u64,
    update: Arc<Mutex<Update>>,
    waker: Waker,
    notify: Notify,
}

/// What this window has added to a subject.
struct Contribution {
    subject: Subject,
    soups: u64,
    unstored: Finds,
}

struct Shown {
    subject: Subject,
    finds: Finds,
    /// See [`Listing::first_new`].
    first_new: Option<usize>,
}

struct Run {
    search: Search,
    subject: Subject,
    backends: Backends,
    driver_use: Option<DriverUse>,
    announcer: Announcer,
    listed_at: Instant,
    written_at: Instant,
    soups_per_second: Option<f64>,
    /// When the next measurement of the rate began, and the soups since.
    measured_from: Instant,
    soups_measured: u64,
}

impl Keeper {
    pub fn new(data_dir: &Path, update: Arc<Mutex<Update>>, waker: Waker, notify: Notify) -> Self {
        Self {
            database: FindsDatabase::new(data_dir),
            root: Root::random(),
            contributions: Vec::new(),
            shown: None,
            filter: Filter::default(),
            run: None,
            ending: None,
            requests_done: 0,
            update,
            waker,
            notify,
        }
    }

    /// Works until the sender of `requests` is dropped.
    pub fn serve(mut self, requests: &Receiver<Request>) {
        loop {
            let next = match self.run {
                Some(_) => requests.try_recv(),
                None => requests.recv().map_err(TryRecvError::from),
            };
            match next {
                Ok(request) => {
                    self.carry_out(request);
                    self.requests_done += 1;
                    self.publish();
                }
                Err(TryRecvError::Empty) => self.collect(),
                Err(TryRecvError::Disconnected) => return self.pause(),
            }
        }
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            Request::Show(subject) => self.show(subject),
            Request::Filter(filter) => self.filter = filter,
            Request::Run(backends) => self.start(backends),
            Request::Pause => self.pause(),
            Request::Export(path) => match self.export(&path) {
                Ok(()) => (self.notify)(Severity::Info, msg!("window-written", path = path.as_path())),
                Err(cause) => (self.notify)(Severity::Error, cause),
            },
            Request::ReadRules => match self.database.rules() {
                // Rules that could not be written would be lost.
                Ok(_) if self.update().problem.is_some() => {}
                Ok(rules) => self.update().rules = rules.into(),
                Err(cause) => self.report(cause),
            },
            Request::NoteRule(text, note) => self.note_rule(&text, note),
            Request::Confirm(reply) => reply.send(()).unwrap_or_default(),
        }
    }

    fn show(&mut self, subject: Subject) {
        if self.shown.as_ref().is_some_and(|shown| shown.subject == subject) {
            return self.reload();
        }
        let backends = self.run.as_ref().map(|run| run.backends.clone());
        self.pause();
        self.ending = None;
        let finds = self.load(subject).unwrap_or_else(|| self.unstored(subject).cloned().unwrap_or_default());
        let first_new = Some(finds.kinds.len()).filter(|count| *count > 0);
        self.shown = Some(Shown { subject, finds, first_new });
        if let Some(backends) = backends {
            self.start(backends);
        }
    }

    fn unstored(&self, subject: Subject) -> Option<&Finds> {
        self.contributions.iter().find(|own| own.subject == subject).map(|own| &own.unstored)
    }

    /// Returns the stored finds together with those that are not stored yet.
    fn load(&mut self, subject: Subject) -> Option<Finds> {
        let mut finds = self.database.finds(subject).map_err(|cause| self.report(cause)).ok()?;
        self.unstored(subject).inspect(|unstored| finds.add(unstored));
        Some(finds)
    }

    /// Takes in what other windows have stored. The kinds that were shown keep their indices.
    fn reload(&mut self) {
        let loaded = self.shown.as_ref().map(|shown| shown.subject).and_then(|subject| self.load(subject));
        if let Some((shown, loaded)) = self.shown.as_mut().zip(loaded) {
            shown.finds.roots.extend(loaded.roots);
            shown.finds.kinds.extend(loaded.kinds);
        }
    }

    fn start(&mut self, backends: Backends) {
        let Some(shown) = self.shown.as_ref().filter(|_| self.run.is_none()) else { return };
        let subject = shown.subject;
        let first = self.contributions.iter().find(|own| own.subject == subject).map_or(0, |own| own.soups);
        let (card, threads) = backends.for_search();
        let driver_use = (!matches!(card, CardUse::None)).then(DriverUse::begin);
        let started = Search::start(SearchPlan {
            rule: subject.rule,
            symmetry: subject.symmetry,
            soups: SoupRange { root: self.root.clone(), indices: first..u64::MAX },
            threads,
            simd: Simd::best(),
            card,
            lists_each: false,
        });
        let now = Instant::now();
        self.ending = started.as_ref().err().cloned();
        self.run = started.ok().map(|search| Run {
            search,
            subject,
            backends,
            driver_use,
            announcer: Announcer::new(shown.finds.soups(), now),
            listed_at: now,
            written_at: now,
            soups_per_second: None,
            measured_from: now,
            soups_measured: 0,
        });
    }

    fn pause(&mut self) {
        if let Some(Run { search, driver_use, .. }) = self.run.take() {
            // A thread that is compiling kernels may take seconds to stop, which nobody should have to wait for.
            std::thread::spawn(move || {
                search.finish();
                drop(driver_use);
            });
        }
        self.store();
    }

    /// Waits a moment for the search's next results, and does whatever is due.
    fn collect(&mut self) {
        let Some(run) = &mut self.run else { return };
        let subject = run.subject;
        match run.search.next(POLL_TIME) {
            Ok(SearchEvent::Soups { tally, .. }) => self.add(subject, tally),
            Ok(SearchEvent::CardFailed(cause)) => (self.notify)(Severity::Warning, cause),
            Ok(SearchEvent::Waiting) => {}
            Ok(SearchEvent::Finished) => return self.end(None),
            Ok(SearchEvent::Explosive(cause)) | Err(cause) => return self.end(Some(cause)),
        }
        let Some(run) = self.run.as_mut().filter(|run| run.listed_at.elapsed() >= TIME_BETWEEN_LISTINGS)
        else {
            return;
        };
        let now = Instant::now();
        run.listed_at = now;
        if now >= run.measured_from + RATE_TIME {
            let seconds = (now - std::mem::replace(&mut run.measured_from, now)).as_secs_f64();
            run.soups_per_second = Some(std::mem::take(&mut run.soups_measured) as f64 / seconds);
        }
        let announcement = run.announcer.take_due(now);
        if now >= run.written_at + TIME_BETWEEN_WRITES {
            run.written_at = now;
            self.store();
        }
        if let Some(announcement) = announcement {
            let object = objects_of(subject, std::iter::once(announcement.code.as_str())).remove(0);
            self.update().announcement = Some(Announcement { object, ..announcement });
        }
        self.publish();
    }

    fn end(&mut self, cause: Option<Message>) {
        self.ending = cause;
        self.pause();
        self.publish();
    }

    fn add(&mut self, subject: Subject, tally: Tally) {
        let (Some(run), Some(shown)) = (&mut self.run, &mut self.shown) else { return };
        let more = Finds::of_tally(&self.root, tally, Timestamp::now());
        run.soups_measured += more.soups();
        let known = shown.finds.kinds.len();
        shown.finds.add(&more);
        for code in shown.finds.kinds[known..].keys() {
            run.announcer.note_first_sighting(code, Instant::now());
        }
        match self.contributions.iter_mut().find(|own| own.subject == subject) {
            Some(own) => {
                own.soups += more.soups();
                own.unstored.add(&more);
            }
            None => self.contributions.push(Contribution { subject, soups: more.soups(), unstored: more }),
        }
    }

    /// Finds that cannot be stored wait for the next time.
    fn store(&mut self) {
        for index in 0..self.contributions.len() {
            let Contribution { subject, ref mut unstored, .. } = self.contributions[index];
            if unstored.roots.is_empty() {
                continue;
            }
            match self.database.add(subject, unstored) {
                Ok(stored_soups) => {
                    *unstored = Finds::default();
                    self.update().problem = None;
                    let is_behind =
                        |shown: &Shown| shown.subject == subject && shown.finds.soups() < stored_soups;
                    if self.shown.as_ref().is_some_and(is_behind) {
                        self.reload();
                    }
                }
                Err(cause) => return self.report(cause),
            }
        }
    }

    fn export(&mut self, path: &Path) -> Result<(), Message> {
        self.reload();
        let shown = self.shown.as_ref().ok_or_else(|| msg!("finds-nothing-to-export"))?;
        let mut text = Vec::new();
        shown.finds.to_haul(shown.subject)?.write(&mut text)?;
        // The reader knows the limits of a haul, and no file is written that it would refuse.
        Haul::read(&text[..])?;
        write_atomically(path, |out| out.write_all(&text))
    }

    fn note_rule(&mut self, text: &str, note: RuleNote) {
        let now = Timestamp::now();
        let rules = self.database.note_rule(text, note, now).unwrap_or_else(|cause| {
            self.report(cause);
            let mut rules = self.update().rules.to_vec();
            kept_rules::apply(&mut rules, text, note, now);
            rules
        });
        self.update().rules = rules.into();
    }

    /// Warns of a failure of the database, unless it is the same as the last.
    fn report(&self, cause: Message) {
        let problem = msg!("finds-not-kept", cause = cause);
        let previous = self.update().problem.replace(problem.clone());
        if previous.as_ref() != Some(&problem) {
            (self.notify)(Severity::Warning, problem);
        }
    }

    fn update(&self) -> MutexGuard<'_, Update> {
        self.update.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn publish(&self) {
        let listing = self
            .shown
            .as_ref()
            .map(|shown| Arc::new(Listing::new(shown.subject, &shown.finds, &self.filter, shown.first_new)));
        let mut update = self.update();
        update.listing = listing;
        update.requests_done = self.requests_done;
        update.state = match (&self.run, &self.ending) {
            (Some(run), _) => SearchState::Running { soups_per_second: run.soups_per_second },
            (None, Some(cause)) => SearchState::Ended(cause.clone()),
            (None, None) => SearchState::Paused,
        };
        drop(update);
        self.waker.wake();
    }
}
