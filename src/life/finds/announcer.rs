//! Decides when first sightings get a notice. Under a new rule everything is one, and even after a million soups a
//! still life is new every few seconds.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::listing::rank;
use crate::life::analysis::Object;
use crate::life::soup_search::codes::{self, Category};

/// A subject with fewer soups than this gets no notices in the first [`QUIET_START`] of its search.
const KNOWN_SOUPS: u64 = 100_000;
const QUIET_START: Duration = Duration::from_secs(10);
/// The least time before the next notice, if that is of a ship, an oscillator, a gun or a puffer, and if it is not.
const SHORT_GAP: Duration = Duration::from_secs(10);
const LONG_GAP: Duration = Duration::from_secs(120);

#[derive(Clone, Debug, PartialEq)]
pub struct Announcement {
    /// The most interesting of the kinds that are new since the last notice.
    pub code: String,
    pub object: Option<Arc<Object>>,
    /// How many others are new.
    pub others: usize,
}

pub struct Announcer {
    quiet_until: Instant,
    last_notice: Option<Instant>,
    waiting: Option<Announcement>,
}

impl Announcer {
    /// Starts for a search that follows `earlier_soups`.
    pub fn new(earlier_soups: u64, now: Instant) -> Self {
        let quiet_until = if earlier_soups < KNOWN_SOUPS { now + QUIET_START } else { now };
        Self { quiet_until, last_notice: None, waiting: None }
    }

    pub fn note_first_sighting(&mut self, code: &str, now: Instant) {
        if now < self.quiet_until {
            return;
        }
        match &mut self.waiting {
            None => self.waiting = Some(Announcement { code: code.to_owned(), object: None, others: 0 }),
            Some(waiting) => {
                waiting.others += 1;
                if rank(code) < rank(&waiting.code) {
                    waiting.code = code.to_owned();
                }
            }
        }
    }

    /// Returns the notice that is due, still without its object.
    pub fn take_due(&mut self, now: Instant) -> Option<Announcement> {
        let gap = match codes::category(&self.waiting.as_ref()?.code) {
            Category::Ship | Category::Oscillator | Category::Growth => SHORT_GAP,
            Category::StillLife | Category::Record | Category::Undecided => LONG_GAP,
        };
        if self.last_notice.is_some_and(|last| now < last + gap) {
            return None;
        }
        self.last_notice = Some(now);
        self.waiting.take()
    }
}

#[test]
fn the_first_seconds_are_quiet_and_later_sightings_share_a_notice() {
    let start = Instant::now();
    let notices = |earlier_soups, sightings: &[(u64, &str)]| {
        let mut announcer = Announcer::new(earlier_soups, start);
        let mut notices = Vec::new();
        for second in 0..200 {
            let now = start + Duration::from_secs(second);
            for (_, code) in sightings.iter().filter(|(time, _)| *time == second) {
                announcer.note_first_sighting(code, now);
            }
            let due = announcer.take_due(now);
            notices.extend(due.map(|notice| format!("{second} {} {}", notice.code, notice.others)));
        }
        notices
    };
    let sightings = [(1, "xq4_a"), (12, "xs4_b"), (13, "xs4_c"), (14, "xq4_d"), (15, "xp2_e"), (30, "xs4_f")];
    assert_eq!(notices(0, &sightings), ["12 xs4_b 0", "22 xq4_d 2", "142 xs4_f 0"]);
    assert_eq!(notices(KNOWN_SOUPS, &sightings[..1]), ["1 xq4_a 0"]);
}
