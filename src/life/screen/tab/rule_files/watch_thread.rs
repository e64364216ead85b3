//! The thread on which a [`RuleWatcher`] looks at the disk. It wakes the window only when it has news.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::watcher::{RuleOrigin, RuleWatcher, Subject};
use crate::life::rule_files::{FoundRule, RuleFinder};
use crate::shared::text::Message;
use crate::shared::waker::Waker;

/// An edit is taken after one or two of these.
const INTERVAL: Duration = Duration::from_millis(250);

pub struct Report {
    subject: Subject,
    pub origin: RuleOrigin,
    /// The new version of a file that the world follows, or what is wrong with it.
    pub edit: Option<Result<FoundRule, Message>>,
}

/// Dropping this ends the thread.
pub struct WatchThread {
    subject: Subject,
    /// `None` pauses the thread until the next subject.
    subjects: Sender<Option<Subject>>,
    reports: Receiver<Report>,
}

impl WatchThread {
    pub fn start(subject: Subject, waker: &Waker) -> Self {
        let (subjects, new_subjects) = channel();
        let (reporter, reports) = channel();
        let first = subject.clone();
        let waker = waker.clone();
        std::thread::spawn(move || watch(first, &new_subjects, &reporter, &waker));
        Self { subject, subjects, reports }
    }

    pub fn set_subject(&mut self, subject: Subject) {
        if subject != self.subject {
            self.subject = subject.clone();
            self.subjects.send(Some(subject)).unwrap_or_default();
        }
    }

    /// A resting thread does not look at the disk. It finds the edits of that time once it goes on.
    pub fn set_resting(&self, is_resting: bool) {
        self.subjects.send((!is_resting).then(|| self.subject.clone())).unwrap_or_default();
    }

    /// Takes the reports that have arrived, without those about an earlier subject.
    pub fn take_reports(&self) -> Vec<Report> {
        self.reports.try_iter().filter(|report| report.subject == self.subject).collect()
    }
}

fn watch(
    mut subject: Subject,
    new_subjects: &Receiver<Option<Subject>>,
    reporter: &Sender<Report>,
    waker: &Waker,
) {
    let finder = RuleFinder::of_program();
    let mut watcher = RuleWatcher::new(subject.clone(), &finder);
    let mut news = Some(None);
    loop {
        if let Some(edit) = news {
            let report = Report { subject: subject.clone(), origin: watcher.origin(), edit };
            reporter.send(report).unwrap_or_default();
            waker.wake();
        }
        news = match new_subjects.recv_timeout(INTERVAL) {
            Ok(next) => {
                let latest = new_subjects.try_iter().last().unwrap_or(next);
                let Some(latest) = latest.or_else(|| new_subjects.iter().flatten().next()) else { return };
                subject = latest;
                watcher = watcher.changed_to(subject.clone(), &finder);
                Some(None)
            }
            Err(RecvTimeoutError::Timeout) => watcher.poll(),
            Err(RecvTimeoutError::Disconnected) => return,
        };
    }
}
