//! How the documents of one window share its memory: those that rest give it back when the shown one needs it.
//!
//! A document *rests* while its tab is out of sight. Each document has a thread of its own, so memory is given back on
//! request. Only a document that is shown ever waits for an answer, and only from one that rests, so no two can wait
//! for each other.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use crate::shared::memory;

/// Nobody is asked for less than this many bytes.
const NEGLIGIBLE_BYTES: u64 = 1 << 20;
/// The most that resting documents keep on the graphics card together. A card does not tell how much it has free, and
/// running out there is a fault of the device, so they leave before they are needed to.
const MOST_RESTING_CARD_BYTES: u64 = 256 << 20;
/// Under `--memory`, they keep at most one part in this many of it there.
const RESTING_CARD_DIVISOR: u64 = 8;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// How much a resting document is to give back. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Release {
    /// Caches, and the checkpoints that can be computed again.
    Spare,
    /// The graphics card's memory. The cells move to the system's.
    Card,
    /// The cells move to the disk.
    All,
}

/// What a document holds, in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Holdings {
    /// The cells and their caches.
    pub cells: u64,
    /// The part of `cells` that is on a graphics card.
    pub on_card: u64,
    pub history: u64,
}

/// Makes a document's thread look at [`MemorySharing::request`].
pub type Nudge = dyn Fn() + Send + Sync;

#[derive(Clone, Default)]
struct Member {
    resting_since: Option<Instant>,
    holdings: Holdings,
    /// The request that has yet to be answered.
    request: Option<Release>,
    /// The most that has been asked since the document last worked.
    asked: Option<Release>,
    nudge: Option<Weak<Nudge>>,
}

#[derive(Default)]
struct Group {
    members: Vec<Weak<Mutex<Member>>>,
    /// The bytes that all histories may take together.
    history_budget: Option<u64>,
}

/// One document's part in the sharing.
#[derive(Clone, Default)]
pub struct MemorySharing {
    group: Arc<Mutex<Group>>,
    own: Arc<Mutex<Member>>,
}

/// The bytes that decide whether resting documents hold too much.
struct Limits {
    /// What is free in the budget of the process.
    room: u64,
    /// What the resting documents may hold on the card.
    card: u64,
    /// What all histories may take.
    history: u64,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl MemorySharing {
    /// Returns the part of another document, in the same group.
    pub fn join(&self, nudge: Weak<Nudge>) -> Self {
        let own = Arc::new(Mutex::new(Member { nudge: Some(nudge), ..Member::default() }));
        let members = &mut lock(&self.group).members;
        members.retain(|member| member.strong_count() > 0);
        members.push(Arc::downgrade(&own));
        Self { group: Arc::clone(&self.group), own }
    }

    /// Returns the budget of all histories, which is the first one that was `proposed`.
    pub fn history_budget(&self, proposed: u64) -> u64 {
        *lock(&self.group).history_budget.get_or_insert(proposed)
    }

    /// The window's thread calls this, so that a document counts as resting even while it finishes long work.
    pub fn set_resting(&self, is_resting: bool) {
        let mut own = lock(&self.own);
        own.resting_since = is_resting.then(Instant::now);
        own.request = None;
        own.asked = None;
    }

    pub fn request(&self) -> Option<Release> {
        lock(&self.own).request
    }

    /// Ends the request, unless a greater one has come in the meantime.
    pub fn answer(&self, done: Release) {
        lock(&self.own).request.take_if(|request| *request <= done);
    }

    #[cfg(test)]
    pub fn holdings(&self) -> Holdings {
        lock(&self.own).holdings
    }

    pub fn report(&self, holdings: Holdings) {
        let mut own = lock(&self.own);
        if holdings.cells > own.holdings.cells {
            own.asked = own.request;
        }
        own.holdings = holdings;
    }

    /// Asks this document itself, if it rests.
    pub fn ask_for(&self, release: Release) {
        ask(&self.own, release);
    }

    /// Asks a resting document for memory if they hold too much, without waiting. Each answer is followed by another
    /// call. `memory_limit` is the user's.
    pub fn balance(&self, memory_limit: Option<u64>) {
        let members = self.members();
        let states: Vec<_> = members.iter().map(|member| lock(member).clone()).collect();
        if states.iter().all(|state| state.resting_since.is_none()) {
            return;
        }
        let on_card_in_use: u64 = states
            .iter()
            .filter(|state| state.resting_since.is_none())
            .map(|state| state.holdings.on_card)
            .sum();
        let card_share =
            |limit: u64| (limit / RESTING_CARD_DIVISOR).min(limit.saturating_sub(on_card_in_use));
        let limits = Limits {
            room: memory::room(),
            card: memory_limit.map_or(u64::MAX, card_share).min(MOST_RESTING_CARD_BYTES),
            history: lock(&self.group).history_budget.unwrap_or(u64::MAX),
        };
        if let Some((index, release)) = next_request(&states, &limits) {
            ask(&members[index], release);
        }
    }

    /// Has the resting documents give back all that they can, and waits for that. Returns whether any had something to
    /// give, so that work which lacked memory is worth trying again.
    pub fn reclaim(&self) -> bool {
        let mut asked = self.members();
        asked.retain(|member| {
            let Member { holdings, asked, request, .. } = lock(member).clone();
            let has_more = asked < Some(Release::All) || request.is_some();
            !Arc::ptr_eq(member, &self.own)
                && has_more
                && holdings.cells + holdings.history > NEGLIGIBLE_BYTES
                && ask(member, Release::All)
        });
        let is_shown = || lock(&self.own).resting_since.is_none();
        while is_shown() && asked.iter().any(|member| lock(member).request.is_some()) {
            std::thread::sleep(POLL_INTERVAL);
        }
        is_shown() && !asked.is_empty()
    }

    /// Calls `work`, and once more if it failed for lack of memory that resting documents have since given back.
    pub fn retry_with_more_memory<T, E>(&self, mut work: impl FnMut() -> Result<T, E>) -> Result<T, E> {
        let refusals = memory::refusals();
        match work() {
            Err(_) if memory::refusals() > refusals && self.reclaim() => work(),
            outcome => outcome,
        }
    }

    /// Call this when the document's thread ends, so that nobody waits for it.
    pub fn leave(&self) {
        *lock(&self.own) = Member::default();
    }

    fn members(&self) -> Vec<Arc<Mutex<Member>>> {
        lock(&self.group).members.iter().filter_map(Weak::upgrade).collect()
    }
}

/// Returns whether `member` rests, and so has been asked.
fn ask(member: &Mutex<Member>, release: Release) -> bool {
    let mut member = lock(member);
    let nudge = member.nudge.as_ref().and_then(Weak::upgrade).filter(|_| member.resting_since.is_some());
    let Some(nudge) = nudge else { return false };
    member.request = member.request.max(Some(release));
    member.asked = member.asked.max(Some(release));
    nudge();
    true
}

/// Chooses whom to ask for what. The document that has rested longest goes first, and caches go before cells.
fn next_request(members: &[Member], limits: &Limits) -> Option<(usize, Release)> {
    if members.iter().any(|member| member.request.is_some()) {
        return None;
    }
    let resting = || members.iter().enumerate().filter(|(_, member)| member.resting_since.is_some());
    let total = |part: fn(&Holdings) -> u64| resting().map(|(_, member)| part(&member.holdings)).sum::<u64>();
    let oldest_with = |part: fn(&Holdings) -> u64, release| {
        let able = resting()
            .filter(|(_, member)| member.asked < Some(release) && part(&member.holdings) > NEGLIGIBLE_BYTES);
        able.min_by_key(|(_, member)| member.resting_since).map(|(index, _)| (index, release))
    };
    let on_card = |held: &Holdings| held.on_card;
    let history = |held: &Holdings| held.history;
    let everything = |held: &Holdings| held.cells + held.history;
    let all_histories: u64 = members.iter().map(|member| member.holdings.history).sum();
    // Those that rest may hold as much as is still free, so they give way step by step as the shown one grows.
    let is_short = total(everything) > limits.room;
    [
        oldest_with(on_card, Release::Card).filter(|_| total(on_card) > limits.card),
        oldest_with(history, Release::Spare).filter(|_| all_histories > limits.history),
        oldest_with(everything, Release::Spare).filter(|_| is_short),
        oldest_with(everything, Release::All).filter(|_| is_short),
    ]
    .into_iter()
    .flatten()
    .next()
}

#[test]
fn the_longest_resting_give_way_first_and_only_under_pressure() {
    const MIB: u64 = 1 << 20;
    let start = Instant::now();
    let member = |rests_from: Option<u64>, [cells, on_card, history]: [u64; 3]| Member {
        resting_since: rests_from.map(|seconds| start + Duration::from_secs(seconds)),
        holdings: Holdings { cells: cells * MIB, on_card: on_card * MIB, history: history * MIB },
        ..Member::default()
    };
    let requests = |[room, card, history]: [u64; 3]| {
        let mut members = [
            member(None, [900, 900, 50]),
            member(Some(2), [100, 100, 0]),
            member(Some(1), [100, 0, 60]),
            member(Some(0), [0, 0, 0]),
        ];
        let limits = Limits { room: room * MIB, card: card * MIB, history: history * MIB };
        Vec::from_iter(std::iter::from_fn(|| {
            let (index, release) = next_request(&members, &limits)?;
            members[index].asked = Some(release);
            Some((index, release))
        }))
    };
    assert_eq!(requests([260, 100, 110]), []);
    assert_eq!(requests([260, 99, 110]), [(1, Release::Card)]);
    assert_eq!(requests([260, 100, 109]), [(2, Release::Spare)]);
    let in_turn = [(2, Release::Spare), (1, Release::Spare), (2, Release::All), (1, Release::All)];
    assert_eq!(requests([259, 100, 110]), in_turn);
}
