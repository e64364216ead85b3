//! One memory budget for the whole process.
//!
//! The allocator counts every byte in use. Code that may allocate a lot calls [`check`] first, and stops with a
//! [`Shortage`] if the amount does not fit. Nothing is released explicitly, since freed memory leaves the count.
//! The allocator itself never refuses, because a failed allocation would abort the process.
//!
//! The budget is `--memory`, or the system's free memory if that is less. Beyond it lies a *reserve*, which is for
//! temporary buffers such as those that read the cells out, so that a world that has filled the budget can still be
//! saved.

mod allocator;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use allocator::used;
pub use allocator::{CountingAllocator, Reservation};

use crate::shared::platform;
use crate::shared::text::{Message, bytes, msg};

/// Anything up to this size is granted unchecked, so that a glider or a built-in pattern never fails.
pub const ALWAYS_GRANTED: u64 = 2 << 20;
/// The reserve beyond `--memory` is this plus an eighth of the limit. The process may exceed the limit by a quarter
/// plus 40 MiB in all; the rest of that covers the program's code, fixed-size buffers and fragmentation.
const RESERVE_BYTES: u64 = 6 << 20;
/// The reserve within the system's free memory is this plus 1/32 of the total.
const SYSTEM_RESERVE_BYTES: u64 = 32 << 20;
/// This much of the system's free memory is never used, not even by the reserve.
const SYSTEM_MARGIN_BYTES: u64 = 16 << 20;
/// The system's free memory is read again after this time, or once the usage has changed by 1/32 of the budget.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

static BUDGET: Mutex<MemoryBudget> = Mutex::new(MemoryBudget::UNLIMITED);
static REFUSALS: AtomicU64 = AtomicU64::new(0);

/// A request that does not fit the budget. The amounts are in bytes, and include the memory already in use. Under the
/// user's limit, they leave out the `own_needs` of [`set_limit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortage {
    /// A lower bound, since work that stops half way does not know what the rest would take.
    pub needed: u64,
    pub available: u64,
    /// Whether `available` is the user's limit rather than the system's.
    pub is_users_limit: bool,
}

impl Shortage {
    /// Whether `needed` is over 1.5 times `available`. A smaller figure may only show where the work stopped, so
    /// messages leave it out, or users would take it for the full need.
    pub fn is_far_past_limit(&self) -> bool {
        self.needed / 3 > self.available / 2
    }

    /// Returns a phrase such as "16.0 MiB is available under --memory".
    pub fn what_is_available(&self) -> Message {
        if self.is_users_limit {
            msg!("memory-under-limit", available = bytes(self.available))
        } else {
            msg!("memory-in-system", available = bytes(self.available))
        }
    }
}

impl From<Shortage> for Message {
    fn from(shortage: Shortage) -> Self {
        let available = shortage.what_is_available();
        if shortage.is_far_past_limit() {
            msg!("world-too-large", needed = bytes(shortage.needed), available = available)
        } else {
            msg!("world-needs-more", available = available)
        }
    }
}

/// Sets the user's limit. The program's `own_needs`, in bytes, come on top of it.
pub fn set_limit(limit: Option<u64>, own_needs: u64) {
    *budget() = MemoryBudget { limit, own_needs, ..MemoryBudget::UNLIMITED };
}

/// Checks that a structure of `held` bytes may grow by `more` bytes. `held` is already counted, and only decides
/// whether the total is small enough for [`ALWAYS_GRANTED`].
pub fn check(held: u64, more: u64) -> Result<(), Shortage> {
    check_within(Scope::Budget, held, more)
}

/// Like [`check`], but may use the reserve. This is for temporary buffers, such as those that reading cells out needs.
pub fn check_with_reserve(held: u64, more: u64) -> Result<(), Shortage> {
    check_within(Scope::WithReserve, held, more)
}

/// Builds the error for a caller that limits itself to a part of the budget, which `more` bytes would exceed.
pub fn shortage(more: u64) -> Shortage {
    budget().shortage(Scope::Budget, used().saturating_add(more))
}

/// Counts the [`Shortage`]s so far. If it has risen during work that failed, more memory may let that work succeed.
pub fn refusals() -> u64 {
    REFUSALS.load(Ordering::Relaxed)
}

/// Returns the most bytes that [`check`] would grant now.
pub fn room() -> u64 {
    room_within(Scope::Budget)
}

pub fn room_with_reserve() -> u64 {
    room_within(Scope::WithReserve)
}

/// Returns [`room`], capped at the user's limit. Callers that plan to use a fraction of the memory start from this.
pub fn available() -> u64 {
    let limit = budget().limit;
    room().min(limit.unwrap_or(u64::MAX))
}

fn check_within(scope: Scope, held: u64, more: u64) -> Result<(), Shortage> {
    if held.saturating_add(more) <= ALWAYS_GRANTED {
        return Ok(());
    }
    let mut budget = budget();
    budget.poll_if_due();
    budget.check(scope, used().saturating_add(more))
}

fn room_within(scope: Scope) -> u64 {
    let mut budget = budget();
    budget.poll_if_due();
    budget.ceiling(scope).saturating_sub(used()).max(ALWAYS_GRANTED)
}

fn budget() -> MutexGuard<'static, MemoryBudget> {
    BUDGET.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Copy)]
enum Scope {
    Budget,
    WithReserve,
}

/// All amounts are in bytes. A *ceiling* is the most that may be in use.
struct MemoryBudget {
    limit: Option<u64>,
    own_needs: u64,
    /// The memory in use plus the system's free memory, at the last poll.
    system_total: u64,
    /// The time of the last poll, and the memory in use then.
    last_poll: Option<(Instant, u64)>,
    /// The smallest excess of resident memory over counted memory since freed pages were last returned.
    least_excess: i64,
}

impl MemoryBudget {
    const UNLIMITED: Self =
        Self { limit: None, own_needs: 0, system_total: u64::MAX, last_poll: None, least_excess: i64::MAX };

    fn users_ceiling(&self, scope: Scope) -> u64 {
        let Some(limit) = self.limit else { return u64::MAX };
        let reserve = match scope {
            Scope::Budget => 0,
            Scope::WithReserve => RESERVE_BYTES + limit / 8,
        };
        limit.saturating_add(self.own_needs + reserve)
    }

    fn systems_ceiling(&self, scope: Scope) -> u64 {
        let reserve = match scope {
            Scope::Budget => SYSTEM_RESERVE_BYTES + self.system_total / 32,
            Scope::WithReserve => 0,
        };
        self.system_total.saturating_sub(SYSTEM_MARGIN_BYTES + reserve)
    }

    fn ceiling(&self, scope: Scope) -> u64 {
        self.users_ceiling(scope).min(self.systems_ceiling(scope))
    }

    fn check(&self, scope: Scope, needed: u64) -> Result<(), Shortage> {
        if needed <= self.ceiling(scope) { Ok(()) } else { Err(self.shortage(scope, needed)) }
    }

    fn shortage(&self, scope: Scope, needed: u64) -> Shortage {
        REFUSALS.fetch_add(1, Ordering::Relaxed);
        match self.limit.filter(|_| self.users_ceiling(scope) <= self.systems_ceiling(scope)) {
            Some(limit) => Shortage {
                needed: needed.saturating_sub(self.own_needs),
                available: limit,
                is_users_limit: true,
            },
            None => Shortage { needed, available: self.systems_ceiling(scope), is_users_limit: false },
        }
    }

    fn poll_if_due(&mut self) {
        let step = self.ceiling(Scope::Budget) / 32;
        let is_recent = |(time, used_then): (Instant, u64)| {
            used().abs_diff(used_then) < step && time.elapsed() < POLL_INTERVAL
        };
        if self.last_poll.is_some_and(is_recent) {
            return;
        }
        self.return_freed_pages(step);
        self.system_total = used().saturating_add(platform::memory::free());
        self.last_poll = Some((Instant::now(), used()));
    }

    /// Returns freed pages to the system once the allocator has gathered `step` more bytes of them. The allocator
    /// keeps what is freed, but may be unable to reuse it for other threads or other sizes.
    fn return_freed_pages(&mut self, step: u64) {
        let excess = || platform::memory::resident().map(|resident| resident as i64 - used() as i64);
        let Some(now) = excess() else { return };
        self.least_excess = self.least_excess.min(now);
        if now.abs_diff(self.least_excess) > step.max(ALWAYS_GRANTED) {
            platform::memory::return_freed_pages();
            self.least_excess = excess().unwrap_or(now);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: u64 = 1 << 20;

    fn refusal_text(budget: &MemoryBudget, scope: Scope, needed: u64) -> String {
        Message::from(budget.check(scope, needed).unwrap_err()).to_string()
    }

    #[test]
    fn the_limit_leaves_a_reserve_for_saving_and_is_named_as_the_user_gave_it() {
        let budget = MemoryBudget { limit: Some(64 * MIB), own_needs: 4 * MIB, ..MemoryBudget::UNLIMITED };
        assert_eq!(budget.check(Scope::Budget, 68 * MIB), Ok(()));
        assert_eq!(budget.check(Scope::WithReserve, 82 * MIB), Ok(()));
        assert!(budget.check(Scope::WithReserve, 82 * MIB + 1).is_err());
        assert_eq!(
            refusal_text(&budget, Scope::Budget, 68 * MIB + 1),
            "Out of memory: these cells need more, and only 64.0 MiB is available under --memory."
        );
        assert_eq!(
            refusal_text(&budget, Scope::Budget, 204 * MIB),
            "These cells need at least 200.0 MiB of memory, and only 64.0 MiB is available under --memory."
        );
    }

    #[test]
    fn a_system_with_less_than_the_limit_is_named_as_the_cause() {
        let budget =
            MemoryBudget { limit: Some(1024 * MIB), system_total: 320 * MIB, ..MemoryBudget::UNLIMITED };
        assert_eq!(budget.check(Scope::WithReserve, 304 * MIB), Ok(()));
        assert_eq!(
            refusal_text(&budget, Scope::Budget, 263 * MIB),
            "Out of memory: these cells need more, and only 262.0 MiB is available from the system."
        );
    }
}
