//! Timing the soup search under Life with no symmetry, which is what most of Catagolue's soups are.

use std::time::{Duration, Instant};

use super::case::BenchCase;
use super::measurement::{CaseInfo, PreparedCase};
use crate::life::engine::{Backend, Simd};
use crate::life::soup_search::{
    CardUse, Search, SearchEvent, SearchPlan, SearchRule, SearchSymmetry, SearchWork, SoupRange,
};
use crate::shared::text::Message;

const ONE_THREAD: &str = "search/cpu/one-thread";
const ALL_THREADS: &str = "search/cpu";
const SOUPS_PER_THREAD: u64 = 50_000;
/// A card is timed for this long, after as long again in which it learns the common objects and its batches grow.
const CARD_TIME: Duration = Duration::from_secs(5);

/// The numbers of soups are divided by the square of `shrink`.
pub fn cpu_cases(backend: &Backend, shrink: u64) -> Vec<BenchCase> {
    let case = |name: String, baseline: &str, threads: usize, simd: Simd| {
        let hardware = backend.name();
        BenchCase::new(name, &[baseline], move || {
            let soups = SOUPS_PER_THREAD * threads as u64 / (shrink * shrink);
            let info = CaseInfo::new(hardware.clone(), "soups/s").with("threads", threads);
            Ok(info.sampled_by(move || {
                let started = Instant::now();
                let mut search = Search::start(SearchPlan { threads, simd, ..plan(soups)? })?;
                while next_soups(&mut search)?.is_some() {}
                Ok(soups as f64 / started.elapsed().as_secs_f64())
            }))
        })
    };
    let mut cases = vec![
        case(ONE_THREAD.to_owned(), "", 1, Simd::best()),
        case(ALL_THREADS.to_owned(), ONE_THREAD, backend.threads(), Simd::best()),
    ];
    for simd in Simd::available().into_iter().skip(1) {
        cases.push(case(format!("{ONE_THREAD}/{}", simd.name().to_lowercase()), ONE_THREAD, 1, simd));
    }
    cases
}

/// The time is divided by the square of `shrink`.
pub fn gpu_case(backend: &Backend, shrink: u32) -> BenchCase {
    let backend = backend.clone();
    BenchCase::new("search/gpu".to_owned(), &[ALL_THREADS], move || {
        prepare_card(&backend, CARD_TIME / (shrink * shrink))
    })
}

fn prepare_card(backend: &Backend, time: Duration) -> Result<PreparedCase, Message> {
    let (_, [warm, later]) = time_card(backend, time)?;
    let per_soup = |count: fn(SearchWork) -> u64| {
        (count(later) - count(warm)) as f64 / (later.on_card - warm.on_card).max(1) as f64
    };
    let info = CaseInfo::new(backend.name(), "soups/s")
        .with("cpu_share", per_soup(|work| work.handed_over))
        .with("named_share", per_soup(|work| work.sent_for_naming))
        .with("tile_steps_per_soup", per_soup(|work| work.tiles_stepped_on_card));
    let backend = backend.clone();
    Ok(info.sampled_by(move || Ok(time_card(&backend, time)?.0)).with_fewer_samples())
}

/// Returns the rate, and the work that had been done at the start and at the end of the timed part.
fn time_card(backend: &Backend, time: Duration) -> Result<(f64, [SearchWork; 2]), Message> {
    let card = backend.gpu().cloned().map_or(CardUse::None, CardUse::First);
    let mut search = Search::start(SearchPlan { threads: backend.threads(), card, ..plan(u64::MAX)? })?;
    rate_over(&mut search, time)?;
    let warm = search.work();
    let rate = rate_over(&mut search, time)?;
    let work = [warm, search.work()];
    search.finish();
    Ok((rate, work))
}

/// Returns the soups a second from now until the first results after `time`.
fn rate_over(search: &mut Search, time: Duration) -> Result<f64, Message> {
    let started = Instant::now();
    let mut soups = 0;
    while soups == 0 || started.elapsed() < time {
        soups += next_soups(search)?.unwrap_or(0);
    }
    Ok(soups as f64 / started.elapsed().as_secs_f64())
}

fn plan(soups: u64) -> Result<SearchPlan, Message> {
    Ok(SearchPlan {
        rule: SearchRule::CONWAY,
        symmetry: SearchSymmetry::default(),
        soups: SoupRange { root: "k_lifefieldA".parse()?, indices: 0..soups },
        threads: 1,
        simd: Simd::best(),
        card: CardUse::None,
        lists_each: false,
    })
}

/// Waits for more results, and returns their number of soups, or `None` at the end.
fn next_soups(search: &mut Search) -> Result<Option<u64>, Message> {
    loop {
        match search.next(Duration::from_secs(1))? {
            SearchEvent::Soups { tally, .. } => return Ok(Some(tally.soups)),
            SearchEvent::CardFailed(cause) | SearchEvent::Explosive(cause) => return Err(cause),
            SearchEvent::Waiting => {}
            SearchEvent::Finished => return Ok(None),
        }
    }
}
