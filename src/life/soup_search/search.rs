//! A running search. Its threads work on their own, and the caller collects their results in the order of the soups, so
//! that what it has is always an unbroken range that can be continued.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::counts::{Report, SearchWork};
use super::cpu_searcher::{CpuSearcher, Setup};
use super::gpu::GpuSearcher;
use super::queue::{CardRole, Queue};
use super::ranges::SoupRange;
use super::rule::SearchRule;
use super::soup::{Root, SoupMaker};
use super::symmetry::SearchSymmetry;
use super::tally::Tally;
use crate::life::engine::{BackendChoice, Simd, SmallTileStepper};
use crate::shared::gpu::Gpu;
use crate::shared::text::{Message, msg};

/// The threads wait while this many reports are uncollected, or one with the lines of its soups.
const MOST_WAITING_REPORTS: usize = 256;
/// A search ends once this many soups have exploded, if they are at least half of all.
const FEWEST_EXPLOSIONS: u64 = 8;

pub struct SearchPlan {
    pub rule: SearchRule,
    pub symmetry: SearchSymmetry,
    pub soups: SoupRange,
    pub threads: usize,
    pub simd: Simd,
    pub card: CardUse,
    /// Whether [`SearchEvent::Soups`] says what each soup left.
    pub lists_each: bool,
}

pub enum CardUse {
    None,
    /// The card and the CPU both take soups.
    Alongside(Gpu),
    /// The CPU takes only the soups that the card cannot decide.
    First(Gpu),
}

impl CardUse {
    /// `gpu` is the device that `choice` has led to, if any.
    pub fn new(choice: BackendChoice, gpu: Option<Gpu>) -> Self {
        match gpu {
            Some(gpu) if choice == BackendChoice::Gpu => Self::First(gpu),
            Some(gpu) => Self::Alongside(gpu),
            None => Self::None,
        }
    }
}

pub enum SearchEvent {
    /// The results of the next soups. A line is a soup's id, and then ` code:count` for each kind.
    Soups {
        tally: Tally,
        lines: Vec<String>,
    },
    /// The card has failed, and the CPU goes on alone.
    CardFailed(Message),
    /// Nothing has happened in the time allowed.
    Waiting,
    /// Most soups grow without bound, so the search has ended. The message says so.
    Explosive(Message),
    Finished,
}

/// Dropping it tells the threads to stop, without waiting for them.
pub struct Search {
    queue: Arc<Queue>,
    reports: Receiver<Result<Report, Message>>,
    threads: Vec<JoinHandle<()>>,
    rule: SearchRule,
    root: Root,
    lists_each: bool,
    /// The soups whose results have not been returned yet.
    remaining: Range<u64>,
    /// What has been reported of later soups, by the first index of each block.
    blocks: BTreeMap<u64, Report>,
    soups_reported: u64,
    work: SearchWork,
}

impl Search {
    pub fn start(plan: SearchPlan) -> Result<Self, Message> {
        let SearchPlan { rule, symmetry, soups: SoupRange { root, indices }, lists_each, .. } = plan;
        let (role, gpu) = match plan.card {
            CardUse::None => (CardRole::None, None),
            CardUse::Alongside(gpu) => (CardRole::Alongside, Some(gpu)),
            CardUse::First(gpu) => (CardRole::First, Some(gpu)),
        };
        let queue = Arc::new(Queue::new(indices.clone(), role));
        let (sender, reports) = mpsc::sync_channel(if lists_each { 1 } else { MOST_WAITING_REPORTS });
        let stepper = SmallTileStepper::new(rule.table(), plan.simd);
        let setup = Setup {
            rule,
            stepper,
            maker: SoupMaker::new(root.clone(), symmetry, rule.table().into()),
            lists_each,
        };
        let mut search = Self {
            queue,
            reports,
            threads: Vec::new(),
            rule,
            root,
            lists_each,
            remaining: indices,
            blocks: BTreeMap::new(),
            soups_reported: 0,
            work: SearchWork::default(),
        };
        for _ in 0..plan.threads.max(1) {
            search.spawn(&setup, &sender, |setup, queue, sender| {
                let object_rule = setup.rule.for_objects();
                CpuSearcher::new(setup, &object_rule).run(queue, |report| drop(sender.send(Ok(report))));
            })?;
        }
        if let Some(gpu) = gpu {
            search.spawn(&setup, &sender, move |setup, queue, sender| {
                let object_rule = setup.rule.for_objects();
                let outcome = GpuSearcher::new(&gpu, setup, &object_rule)
                    .and_then(|mut searcher| searcher.run(queue, |report| drop(sender.send(Ok(report)))));
                if let Err(cause) = outcome {
                    drop(sender.send(Err(msg!("search-card-failed", adapter = gpu.name(), cause = cause))));
                }
                queue.retire_card();
            })?;
        }
        Ok(search)
    }

    /// The threads ignore a failure to send, which means that the search has been dropped and the queue stopped.
    fn spawn(
        &mut self,
        setup: &Setup,
        sender: &SyncSender<Result<Report, Message>>,
        work: impl FnOnce(Setup, &Queue, SyncSender<Result<Report, Message>>) + Send + 'static,
    ) -> Result<(), Message> {
        let setup = setup.clone();
        let sender = sender.clone();
        let queue = Arc::clone(&self.queue);
        let thread = std::thread::Builder::new().name("soup search".to_owned());
        self.threads.push(thread.spawn(move || work(setup, &queue, sender))?);
        Ok(())
    }

    /// Returns the next event, and waits for it no longer than `patience`.
    pub fn next(&mut self, patience: Duration) -> Result<SearchEvent, Message> {
        let deadline = Instant::now() + patience;
        loop {
            if let Some(event) = self.next_block() {
                return Ok(event);
            }
            if self.remaining.is_empty() {
                return Ok(SearchEvent::Finished);
            }
            let exploded = self.work.exploded;
            if exploded >= FEWEST_EXPLOSIONS && 2 * exploded >= self.soups_reported {
                self.queue.stop();
                let rule = self.rule.table().to_string();
                let message =
                    msg!("search-explosive", rule = rule, exploded = exploded, soups = self.soups_reported);
                return Ok(SearchEvent::Explosive(message));
            }
            // A thread that has panicked leaves a gap in the results, which would never be filled.
            if self.threads.extract_if(.., |thread| thread.is_finished()).any(|thread| thread.join().is_err())
            {
                return Err(msg!("search-crashed"));
            }
            match self.reports.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Ok(report)) => self.add(report),
                Ok(Err(cause)) => return Ok(SearchEvent::CardFailed(cause)),
                Err(RecvTimeoutError::Timeout) => return Ok(SearchEvent::Waiting),
                Err(RecvTimeoutError::Disconnected) => return Err(msg!("search-crashed")),
            }
        }
    }

    fn add(&mut self, mut report: Report) {
        self.soups_reported += report.tally.soups;
        self.work.add(report.work);
        if let Some(earlier) = self.blocks.remove(&report.block.start) {
            report.tally.add(earlier.tally);
            report.lines.extend(earlier.lines);
        }
        self.blocks.insert(report.block.start, report);
    }

    /// Returns the results of the first block, if they are complete.
    fn next_block(&mut self) -> Option<SearchEvent> {
        let first = self.blocks.first_entry()?;
        let block = first.get().block.clone();
        if block.start != self.remaining.start || first.get().tally.soups < block.end - block.start {
            return None;
        }
        let report = first.remove();
        self.remaining.start = block.end;
        let mut lines = Vec::new();
        if self.lists_each {
            lines.extend(block.clone().map(|index| self.root.id(index)));
            report.lines.iter().for_each(|(index, line)| lines[(index - block.start) as usize] += line);
        }
        Some(SearchEvent::Soups { tally: report.tally, lines })
    }

    pub fn work(&self) -> SearchWork {
        self.work
    }

    /// Stops the threads and waits for them. A program must not end while one of them is in the graphics driver.
    pub fn finish(mut self) {
        let threads = std::mem::take(&mut self.threads);
        drop(self);
        // A panic has been logged already.
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.queue.stop();
    }
}
