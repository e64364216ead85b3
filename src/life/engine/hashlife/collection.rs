//! Collecting garbage on a thread of its own, since that takes about a second for each gigabyte.
//!
//! First the pattern is copied, a little at a time. The copy then stands in for the tree, so the world can still be
//! drawn, read and edited while the thread has the tree. Only stepping waits.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::solver::Solver;
use crate::life::world::tree::{PatternCopy, Tree};

pub struct Collection {
    stage: Stage,
    /// The bytes to which the tree is to shrink.
    target_bytes: u64,
}

enum Stage {
    Copying(Box<PatternCopy>),
    Collecting {
        collected: Receiver<(Tree, Solver)>,
        /// The memory that the thread was given.
        bytes: u64,
        /// Whether the copy has been edited since, which makes the thread's tree useless.
        is_outdated: bool,
    },
}

impl Collection {
    pub fn new(target_bytes: u64) -> Self {
        Self { stage: Stage::Copying(Box::default()), target_bytes }
    }

    /// Returns the bytes that the thread holds.
    pub fn memory(&self) -> u64 {
        if let Stage::Collecting { bytes, .. } = self.stage { bytes } else { 0 }
    }

    /// Call this when the cells or the rule have changed.
    pub fn note_change(&mut self) {
        if let Stage::Collecting { is_outdated, .. } = &mut self.stage {
            *is_outdated = true;
        }
    }

    /// Works or waits until `deadline`, and returns whether the garbage is gone. Meanwhile `tree` and `solver` are
    /// replaced by stand-ins. If there is no memory for that, the garbage is collected at once.
    pub fn continue_until(&mut self, tree: &mut Tree, solver: &mut Solver, deadline: Instant) -> bool {
        if let Stage::Copying(copy) = &mut self.stage {
            match copy.continue_from(tree, deadline) {
                Ok(None) => return false,
                Ok(Some(stand_in)) => self.start_thread(tree, solver, stand_in),
                Err(_) => {
                    self.stage = Stage::Copying(Box::default());
                    solver.collect_garbage(tree, &mut [], self.target_bytes);
                    return true;
                }
            }
        }
        self.wait(tree, solver, deadline.saturating_duration_since(Instant::now()))
    }

    /// Waits for the thread if it has started, and otherwise leaves the garbage where it is.
    pub fn end(self, tree: &mut Tree, solver: &mut Solver) {
        self.wait(tree, solver, Duration::MAX);
    }

    fn start_thread(&mut self, tree: &mut Tree, solver: &mut Solver, stand_in: Tree) {
        let (sender, collected) = mpsc::channel();
        self.stage =
            Stage::Collecting { collected, bytes: tree.memory() + solver.memory(), is_outdated: false };
        let target_bytes = self.target_bytes;
        let mut tree = std::mem::replace(tree, stand_in);
        let mut solver = std::mem::take(solver);
        // If the system refuses the thread, the tree is dropped, which frees the garbage too.
        _ = std::thread::Builder::new().spawn(move || {
            solver.collect_garbage(&mut tree, &mut [], target_bytes);
            // Nobody listens any more if the world has been closed.
            _ = sender.send((tree, solver));
        });
    }

    /// Returns whether the thread has finished within `time`.
    fn wait(&self, tree: &mut Tree, solver: &mut Solver, time: Duration) -> bool {
        let Stage::Collecting { collected, is_outdated, .. } = &self.stage else { return true };
        match collected.recv_timeout(time) {
            Ok((collected_tree, its_solver)) if !is_outdated => {
                *tree = collected_tree;
                *solver = its_solver;
                true
            }
            Err(RecvTimeoutError::Timeout) => false,
            // The stand-in has the whole pattern, so only cached results are lost.
            Ok(_) | Err(RecvTimeoutError::Disconnected) => true,
        }
    }
}
