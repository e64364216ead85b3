//! Advancing in *leaps* of 2^n generations. They start at one generation, and double for as long as they are quick.
//!
//! A leap may take several rounds. The root changes only when the leap is complete, so the pattern can be drawn, read
//! and edited meanwhile. A rule *alternates* if even and odd generations run different tables, as under some B0 rules.

use std::time::{Duration, Instant};

use super::plan::{LeapPlan, greatest_exponent_on};
use super::solver::Attempt;
use super::state::HashLife;
use super::thread_choice::TIMED_SLICE;
use crate::life::engine::fault::Fault;
use crate::life::engine::stepper::RoundLimit;
use crate::life::world::Count;
use crate::life::world::tree::{EMPTY, Node};
use crate::shared::memory::Shortage;

/// The longest leap on the plane is 2^this generations, which bounds the depth of recursion.
const GREATEST_EXPONENT: u32 = 1024;
/// A leap that exceeds its time limit is halved, which loses little work and lets progress be seen and saved. On the
/// way to a target generation, the limit is this time or a quarter of the time spent so far, whichever is longer.
const LEAP_TIME_LIMIT_WITH_GOAL: Duration = Duration::from_millis(500);
/// The time limit of a leap while the user is watching the generations pass.
const LEAP_TIME_LIMIT_WHILE_WATCHING: Duration = Duration::from_millis(60);

impl HashLife {
    /// Works on one leap for at most `time`. Returns zero generations if the leap is unfinished or was discarded.
    pub(super) fn work_on_leap(&mut self, limit: &RoundLimit, time: Duration) -> Result<Count, Fault> {
        let exponent = self.next_exponent(limit);
        let started = Instant::now();
        let time_limit = if limit.is_goal {
            LEAP_TIME_LIMIT_WITH_GOAL.max(self.pace.total_time / 4)
        } else {
            LEAP_TIME_LIMIT_WHILE_WATCHING
        };
        let deadline = started + time.min(time_limit);
        let most_bytes = match self.make_room_to_leap(deadline) {
            Ok(Some(budget)) => budget,
            Ok(None) => return Ok(Count::ZERO),
            Err(fault) => return self.halve_leap_or_fail(exponent, fault),
        };
        if let Some(generations) = self.travel(&limit.generations)? {
            return Ok(generations);
        }
        // A long attempt is cut into slices, so that the number of threads can change between them.
        let deadline = deadline.min(started + TIMED_SLICE);
        let outcome = self.attempt(&Attempt {
            exponent,
            is_odd: self.must_reach_even_generation(),
            deadline,
            most_bytes,
        });
        self.pace.total_time += started.elapsed();
        self.pace.current_leap_time += started.elapsed();
        match outcome {
            Ok(Some(root)) => self.finish_leap(root, exponent, time_limit),
            Ok(None) if self.pace.current_leap_time >= time_limit && exponent > 0 => {
                self.pace.exponent = exponent - 1;
                self.pace.current_leap_time = Duration::ZERO;
                Ok(Count::ZERO)
            }
            // The next round resumes the leap. If memory ran out, it first collects garbage or reports the shortage.
            Ok(None) => Ok(Count::ZERO),
            Err(shortage) => {
                self.collect_now(&mut [], 0);
                self.halve_leap_or_fail(exponent, shortage.into())
            }
        }
    }

    fn next_exponent(&self, limit: &RoundLimit) -> u32 {
        if self.must_reach_even_generation() {
            return 0;
        }
        let greatest = self.topology.plain_torus().map_or(GREATEST_EXPONENT, greatest_exponent_on);
        self.pace.exponent.min(self.pace.max_exponent.unwrap_or(greatest)).min(limit.generations.floor_log2())
    }

    /// Long leaps are cached for even generations only, so a rule that alternates first takes a single step from an
    /// odd one.
    fn must_reach_even_generation(&self) -> bool {
        self.is_odd && self.blocks.alternates()
    }

    /// Moves a pattern that travels round a torus by as many whole periods as fit in `generations`. Returns the
    /// generations that passed, if any did.
    fn travel(&mut self, generations: &Count) -> Result<Option<Count>, Fault> {
        let Some(size) = self.topology.plain_torus() else { return Ok(None) };
        let Some((root, passed)) = self.recurrence.travel(&mut self.tree, size, generations)? else {
            return Ok(None);
        };
        self.tree.set_root(root)?;
        self.drop_unfinished_leap();
        self.is_odd ^= passed.is_odd();
        Ok(Some(passed))
    }

    /// Returns the pattern after the leap, around the same centre, or `None` if time or memory has run out.
    fn attempt(&mut self, attempt: &Attempt) -> Result<Option<Node>, Shortage> {
        let plan = match self.plan.take() {
            Some(plan) if plan.exponent == attempt.exponent => plan,
            _ => LeapPlan::new(&mut self.tree, self.topology.plain_torus(), attempt.exponent)?,
        };
        let updates_before = self.solver.cell_updates();
        let outcome =
            self.solver.solve(&mut self.tree.nodes, &self.blocks, &plan.inputs, attempt, &mut self.threads);
        self.cell_updates =
            self.cell_updates.wrapping_add(self.solver.cell_updates().wrapping_sub(updates_before));
        let Some(results) = outcome? else {
            self.plan = Some(plan);
            return Ok(None);
        };
        plan.assemble(&mut self.tree, &results).map(Some)
    }

    /// Makes `root` the pattern unless the leap went too far, and returns the generations that passed.
    fn finish_leap(&mut self, root: Node, exponent: u32, time_limit: Duration) -> Result<Count, Fault> {
        let took = std::mem::take(&mut self.pace.current_leap_time);
        // The pattern dies during this leap. Discard it, and look for the exact generation with shorter ones.
        if root.id == EMPTY && exponent > 0 {
            self.pace.max_exponent = Some(exponent - 1);
            return Ok(Count::ZERO);
        }
        if let Err(past_limit) = self.tree.set_root(root) {
            self.pace.max_exponent = Some(exponent.saturating_sub(1));
            return self.halve_leap_or_fail(exponent, past_limit.into());
        }
        // A quick leap is doubled, except for the first. The leaps are then 1, 1, 2, 4 and so on, so that their
        // sum is a power of two for as long as they keep doubling.
        if exponent == self.pace.exponent && took < time_limit / 2 && self.pace.finished_leaps > 0 {
            self.pace.exponent += 1;
        }
        self.pace.finished_leaps += 1;
        let generations = Count::power_of_two(exponent);
        self.is_odd ^= generations.is_odd();
        self.recurrence.observe(
            &mut self.tree,
            self.topology.plain_torus(),
            &generations,
            self.blocks.alternates(),
        );
        Ok(generations)
    }

    /// Halves the next leap and returns zero generations, or fails with `fault` if this leap was a single
    /// generation.
    fn halve_leap_or_fail(&mut self, exponent: u32, fault: Fault) -> Result<Count, Fault> {
        self.drop_unfinished_leap();
        self.pace.exponent = exponent.checked_sub(1).ok_or(fault)?;
        Ok(Count::ZERO)
    }
}
