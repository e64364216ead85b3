//! Runs soups on one thread of the CPU. Several are under way at a time, and a new one starts whenever there is room.

use std::time::{Duration, Instant};

use super::arena::Arena;
use super::counts::{Counts, Report};
use super::judge::{Case, Judge, PASSES_IN_ROUND, Verdict};
use super::queue::{Job, Queue};
use super::rule::SearchRule;
use super::soup::SoupMaker;
use crate::life::analysis::ObjectRule;
use crate::life::engine::{SmallTile, SmallTileStepper};

/// New soups start while fewer tiles are awake. With fewer, the last batch of a pass would often be half empty, and with
/// more, a rule that explodes would be noticed later. Soups that explode keep others from starting, which bounds the memory.
const WANTED_AWAKE_TILES: usize = 128;
/// Jobs grow or shrink until they take about this long, so that results come often but cost little to report.
const JOB_TIME: Duration = Duration::from_millis(50);

/// What all searchers of a search have in common.
#[derive(Clone)]
pub struct Setup {
    pub rule: SearchRule,
    pub stepper: SmallTileStepper,
    pub maker: SoupMaker,
    pub lists_each: bool,
}

struct OpenJob {
    number: u64,
    job: Job,
    /// How many of its soups have been started.
    started: usize,
    counts: Counts,
}

struct RunningSoup {
    index: u64,
    job_number: u64,
    case: Case,
}

pub struct CpuSearcher<'rule> {
    arena: Arena,
    judge: Judge<'rule>,
    maker: SoupMaker,
    lists_each: bool,
    jobs: Vec<OpenJob>,
    jobs_taken: u64,
    /// How many soups the last job had, and when it was taken.
    job_size: u64,
    job_taken_at: Instant,
    soups: Vec<RunningSoup>,
    spare_cases: Vec<Case>,
}

impl<'rule> CpuSearcher<'rule> {
    pub fn new(setup: Setup, object_rule: &'rule ObjectRule) -> Self {
        Self {
            arena: Arena::new(setup.stepper),
            judge: Judge::new(setup.rule, object_rule),
            maker: setup.maker,
            lists_each: setup.lists_each,
            jobs: Vec::new(),
            jobs_taken: 0,
            job_size: 1,
            job_taken_at: Instant::now(),
            soups: Vec::new(),
            spare_cases: Vec::new(),
        }
    }

    /// Works until the queue is stopped or has nothing more, and calls `report` for each job.
    pub fn run(&mut self, queue: &Queue, mut report: impl FnMut(Report)) {
        while !queue.is_stopped() {
            while self.arena.awake_count() < WANTED_AWAKE_TILES && self.start_soup(queue).is_some() {}
            if self.soups.is_empty() && !queue.wait_for_job() {
                return;
            }
            for _ in 0..PASSES_IN_ROUND {
                self.arena.pass(SmallTile::MARGIN);
            }
            self.judge_soups();
            for open in self.jobs.extract_if(.., |open| open.counts.soups == open.job.indices.len() as u64) {
                report(open.counts.into_report(open.job.block, &self.maker.root, &self.judge.catalogue));
            }
        }
    }

    /// Returns `None` if there is no soup to start now.
    fn start_soup(&mut self, queue: &Queue) -> Option<()> {
        if self.jobs.last().is_none_or(|open| open.started == open.job.indices.len()) {
            self.take_job(queue)?;
        }
        let open = self.jobs.last_mut()?;
        let index = open.job.indices[open.started];
        open.started += 1;
        let hash = self.maker.hash(index);
        let world = self.arena.add_world();
        for tile in &self.maker.tiles {
            self.arena.set_plane(world, tile.place, 0, tile.cells(&hash));
        }
        let case = self.spare_cases.pop().unwrap_or_default().reopened(world);
        self.soups.push(RunningSoup { index, job_number: open.number, case });
        Some(())
    }

    fn take_job(&mut self, queue: &Queue) -> Option<()> {
        let was_quick = self.job_taken_at.elapsed() < JOB_TIME;
        // A job that is still open may be slow, so the first ones stay small until some have ended.
        let has_ended_jobs = self.jobs_taken > self.jobs.len() as u64;
        let size = if was_quick && has_ended_jobs {
            self.job_size + self.job_size / 4 + 1
        } else {
            self.job_size.div_ceil(2)
        };
        let job = queue.take_job(size)?;
        self.job_size = job.indices.len() as u64;
        self.job_taken_at = Instant::now();
        self.jobs_taken += 1;
        self.jobs.push(OpenJob {
            number: self.jobs_taken,
            job,
            started: 0,
            counts: Counts::new(self.lists_each),
        });
        Some(())
    }

    fn judge_soups(&mut self) {
        for position in (0..self.soups.len()).rev() {
            let Some(verdict) = self.judge.look(&mut self.arena, &mut self.soups[position].case) else {
                continue;
            };
            let RunningSoup { index, job_number, case } = self.soups.swap_remove(position);
            self.judge.add_records(&self.arena, &case, verdict, || self.maker.cells(index));
            let open = self.jobs.iter_mut().find(|open| open.number == job_number);
            let counts = &mut open.expect("a job stays open until its last soup ends").counts;
            counts.add_soup(index, &self.judge.found, &self.judge.catalogue);
            counts.work.exploded += u64::from(verdict == Verdict::Exploded);
            self.arena.remove_world(case.world);
            self.spare_cases.push(case);
        }
    }
}
