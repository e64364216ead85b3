//! A *glance* tells which ships and oscillators a rule has, from its stored finds and a short search on one thread.
//! Its soups are the same every time, so they are not stored.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::database::FindsDatabase;
use super::listing::{Filter, Group, Listing};
use super::model::{Finds, Subject, objects_of};
use crate::life::analysis::Object;
use crate::life::engine::Simd;
use crate::life::soup_search::{CardUse, Root, Search, SearchEvent, SearchPlan, SearchRule, SoupRange};
use crate::shared::text::Message;
use crate::shared::waker::Waker;

const ROOT: &str = "k_glance_";
/// The search ends when there are this many soups, with the stored ones.
const MOST_SOUPS: u64 = 20_000;
/// It also ends after the usual time if it has the fewest soups, and after the longest time in any case.
const FEWEST_SOUPS: u64 = 100;
const USUAL_TIME: Duration = Duration::from_millis(1500);
const LONGEST_TIME: Duration = Duration::from_secs(8);
const POLL_TIME: Duration = Duration::from_millis(50);
const TIME_BETWEEN_RESULTS: Duration = Duration::from_millis(400);
/// Soups are said to explode once this many have, if they are at least half of all.
const FEWEST_EXPLOSIONS: u64 = 2;
const MOST_SHIPS: usize = 4;
const MOST_SPECIMENS: usize = 6;
/// So many of the commonest ships, and of the commonest oscillators, are looked at.
const MOST_CANDIDATES: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Glance {
    #[default]
    Searching,
    /// The commonest ship of each speed, and then the commonest oscillator of each period. There is at least one.
    Specimens(Arc<[Specimen]>),
    /// So many soups left something, but no ship and no oscillator.
    NothingMoves(u64),
    DiesOut,
    Explodes,
    /// No soup was decided in the time.
    Undecided,
    Failed(Message),
}

#[derive(Debug, PartialEq)]
pub struct Specimen {
    pub object: Arc<Object>,
    /// The id of a soup without symmetry that leaves it.
    pub soup: String,
}

/// Dropping it ends the search.
pub struct Glancer {
    pub subject: Subject,
    published: Arc<Mutex<Glance>>,
}

impl Glancer {
    pub fn start(rule: SearchRule, data_dir: &Path, waker: Waker) -> Self {
        let subject = Subject { rule, symmetry: Default::default() };
        let published = Arc::default();
        let outlet = Outlet { published: Arc::downgrade(&published), waker };
        let mut database = FindsDatabase::new(data_dir);
        std::thread::spawn(move || {
            // The keeper warns of a database that cannot be read.
            let stored = database.finds(subject).unwrap_or_default();
            let glance = search(subject, stored, &outlet).unwrap_or_else(Glance::Failed);
            outlet.publish(glance);
        });
        Self { subject, published }
    }

    pub fn glance(&self) -> Glance {
        self.published.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

struct Outlet {
    published: Weak<Mutex<Glance>>,
    waker: Waker,
}

impl Outlet {
    fn is_wanted(&self) -> bool {
        self.published.strong_count() > 0
    }

    fn publish(&self, glance: Glance) {
        if let Some(published) = self.published.upgrade() {
            *published.lock().unwrap_or_else(PoisonError::into_inner) = glance;
            self.waker.wake();
        }
    }
}

fn search(subject: Subject, mut finds: Finds, outlet: &Outlet) -> Result<Glance, Message> {
    let root: Root = ROOT.parse()?;
    let stored_soups = finds.soups();
    let mut search = Search::start(SearchPlan {
        rule: subject.rule,
        symmetry: subject.symmetry,
        soups: SoupRange { root: root.clone(), indices: 0..MOST_SOUPS.saturating_sub(stored_soups) },
        threads: 1,
        simd: Simd::best(),
        card: CardUse::None,
        lists_each: false,
    })?;
    let started = Instant::now();
    let mut next_result = if stored_soups > 0 { started } else { started + TIME_BETWEEN_RESULTS };
    while outlet.is_wanted() {
        if Instant::now() >= next_result {
            next_result = Instant::now() + TIME_BETWEEN_RESULTS;
            if let glance @ Glance::Specimens(_) = summary(subject, &finds) {
                outlet.publish(glance);
            }
        }
        match search.next(POLL_TIME)? {
            SearchEvent::Soups { tally, .. } => finds.add(&Finds::of_tally(&root, tally, Timestamp::now())),
            SearchEvent::Explosive(_) => return Ok(Glance::Explodes),
            SearchEvent::Finished => break,
            SearchEvent::CardFailed(_) | SearchEvent::Waiting => {}
        }
        let exploded = search.work().exploded;
        if exploded >= FEWEST_EXPLOSIONS && 2 * exploded >= finds.soups() - stored_soups {
            return Ok(Glance::Explodes);
        }
        if started.elapsed() >= if finds.soups() >= FEWEST_SOUPS { USUAL_TIME } else { LONGEST_TIME } {
            break;
        }
    }
    Ok(summary(subject, &finds))
}

pub(super) fn summary(subject: Subject, finds: &Finds) -> Glance {
    let mut specimens = specimens_of(Group::Ships, MOST_SHIPS, subject, finds);
    let mut oscillators = specimens_of(Group::Oscillators, MOST_SPECIMENS - specimens.len(), subject, finds);
    oscillators.sort_by_key(|specimen| specimen.object.period);
    specimens.extend(oscillators);
    match finds.soups() {
        0 => Glance::Undecided,
        _ if !specimens.is_empty() => Glance::Specimens(specimens.into()),
        _ if finds.kinds.is_empty() => Glance::DiesOut,
        soups => Glance::NothingMoves(soups),
    }
}

/// Returns the commonest object of `group` for each way of moving, up to `most`.
fn specimens_of(group: Group, most: usize, subject: Subject, finds: &Finds) -> Vec<Specimen> {
    let filter = Filter { group, is_commonest_first: true, ..Filter::default() };
    let listing = Listing::new(subject, finds, &filter, None);
    let kinds = || listing.rows.iter().take(MOST_CANDIDATES).map(|index| &listing.kinds[*index]);
    let objects = objects_of(subject, kinds().map(|kind| kind.code.as_str()));
    let way_of_moving = |object: &Object| {
        let motion = object.motion();
        (motion.direction(), motion.speed().unwrap_or_else(|| motion.period.to_string()))
    };
    let mut specimens = Vec::<Specimen>::new();
    for (kind, object) in kinds().zip(objects) {
        let Some((object, soup)) = object.zip(kind.samples.first()) else { continue };
        if specimens.iter().all(|other| way_of_moving(&other.object) != way_of_moving(&object)) {
            specimens.push(Specimen { object, soup: soup.clone() });
        }
    }
    specimens.truncate(most);
    specimens
}
