//! Keeping the window's session on disk, so that its tabs come back however the program ends.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use crate::life::store::session::{Session, TabRecord};
use crate::life::store::session_folder::{self, SessionFile};
use crate::shared::text::{Message, Severity, msg};
use crate::shared::ui::context::Context;

/// The least time between two writes, since the view may change in every frame.
const PAUSE: Duration = Duration::from_millis(500);

/// Writes the latest session, from any thread.
#[derive(Clone)]
pub struct SessionWriter {
    /// This has a lock of its own, so that the window's thread never waits for the disk.
    unwritten: Arc<Mutex<Unwritten>>,
    /// The window's own file, once there has been something to write.
    file: Arc<Mutex<Option<SessionFile>>>,
    data_dir: PathBuf,
}

#[derive(Default)]
struct Unwritten {
    session: Option<Session>,
    /// The files of other windows whose tabs are in `session`. They are deleted once that is written.
    taken_over: Vec<SessionFile>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SessionWriter {
    /// After a failure, the next call tries again.
    pub fn write(&self) -> Result<(), Message> {
        let mut file = lock(&self.file);
        let (session, taken_over) = {
            let mut unwritten = lock(&self.unwritten);
            (unwritten.session.take(), std::mem::take(&mut unwritten.taken_over))
        };
        let Some(session) = session else { return Ok(()) };
        let outcome = self.replace(&mut file, &session);
        if outcome.is_ok() {
            taken_over.into_iter().for_each(SessionFile::delete);
        } else {
            let mut unwritten = lock(&self.unwritten);
            unwritten.session.get_or_insert(session);
            unwritten.taken_over.extend(taken_over);
        }
        outcome.map_err(|cause| msg!("tabs-not-remembered", cause = cause))
    }

    fn replace(&self, file: &mut Option<SessionFile>, session: &Session) -> Result<(), Message> {
        if session.tabs.is_empty() {
            file.take().into_iter().for_each(SessionFile::delete);
            return Ok(());
        }
        let own = file.take().map_or_else(|| SessionFile::create(&self.data_dir), Ok)?;
        file.insert(own).write(session)
    }
}

/// The window's side of its session. It hands changes to a thread that writes them.
pub struct SessionKeeper {
    pub writer: SessionWriter,
    changes: mpsc::Sender<()>,
    last: Session,
    /// The files whose tabs have been taken since the last change.
    taken_over: Vec<SessionFile>,
}

/// What earlier windows have left.
#[derive(Default)]
pub struct EarlierTabs {
    /// How many tabs wait to come back.
    pub waiting: usize,
    /// The tabs of windows that had only one. They do not come back unasked.
    pub lone: Vec<TabRecord>,
}

impl SessionKeeper {
    pub fn start(cx: &Context) -> Self {
        let writer =
            SessionWriter { unwritten: Arc::default(), file: Arc::default(), data_dir: cx.data_dir.clone() };
        let (changes, changed) = mpsc::channel();
        let notifier = cx.notices.notifier.clone();
        let in_background = writer.clone();
        std::thread::spawn(move || {
            let mut has_warned = false;
            while changed.recv().is_ok() {
                changed.try_iter().for_each(drop);
                let outcome = in_background.write();
                if let Some(cause) = outcome.clone().err().filter(|_| !has_warned) {
                    notifier.post(Severity::Warning, cause);
                }
                has_warned = outcome.is_err();
                std::thread::sleep(PAUSE);
            }
        });
        Self { writer, changes, last: Session::default(), taken_over: Vec::new() }
    }

    /// Has `session` written if it differs from the last one. A session without tabs leaves no file.
    pub fn remember(&mut self, session: Session) {
        if session != self.last || !self.taken_over.is_empty() {
            let mut unwritten = lock(&self.writer.unwritten);
            unwritten.session = Some(session.clone());
            unwritten.taken_over.append(&mut self.taken_over);
            self.last = session;
            self.changes.send(()).unwrap_or_default();
        }
    }

    /// Takes the tabs of all windows that have ended, as one session, provided that any of them are to come back.
    pub fn take_waiting_tabs(&mut self, cx: &Context) -> Option<Session> {
        let waiting = waiting_sessions(cx);
        if !waiting.iter().any(|(_, session)| session.comes_back()) {
            return None;
        }
        let mut all = Session::default();
        for (file, session) in waiting {
            for (index, tab) in session.tabs.into_iter().enumerate() {
                // A window that was killed just after it took tabs over leaves them in two files.
                let known = all.tabs.iter().position(|other| other.world == tab.world);
                if index == session.current {
                    all.current = known.unwrap_or(all.tabs.len());
                }
                all.tabs.extend(known.is_none().then_some(tab));
            }
            self.taken_over.push(file);
        }
        Some(all)
    }

    /// Leaves the tabs that are to come back waiting, and clears the other sessions away.
    pub fn look_back(cx: &Context) -> EarlierTabs {
        let mut earlier = EarlierTabs::default();
        for (file, session) in waiting_sessions(cx) {
            if session.comes_back() {
                earlier.waiting += session.tabs.len();
            } else {
                earlier.lone.extend(session.tabs);
                file.delete();
            }
        }
        earlier
    }
}

fn waiting_sessions(cx: &Context) -> Vec<(SessionFile, Session)> {
    let (waiting, warnings) = session_folder::take_waiting(&cx.data_dir);
    warnings.into_iter().for_each(|warning| cx.notices.warn(warning));
    waiting
}
