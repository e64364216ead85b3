//! Tests of the search as a whole, and their helpers.

mod card;
mod hauls;
mod results;
mod stepping;

use std::ops::Range;
use std::time::Duration;

use super::tally::Tally;
use super::*;
use crate::life::engine::Simd;
use crate::life::world::reference::rule;
use crate::shared::text::Message;

const ROOT: &str = "k_lifefieldA";

fn search_rule(text: &str) -> SearchRule {
    SearchRule::new(&rule(text)).unwrap()
}

fn plan(rule: &str, symmetry: &str, indices: Range<u64>) -> SearchPlan {
    SearchPlan {
        rule: search_rule(rule),
        symmetry: symmetry.parse().unwrap(),
        soups: SoupRange { root: ROOT.parse().unwrap(), indices },
        threads: 2,
        simd: Simd::best(),
        card: CardUse::None,
        lists_each: false,
    }
}

#[derive(Default)]
struct Outcome {
    tally: Tally,
    lines: Vec<String>,
    work: SearchWork,
    /// Why the card failed, or why the search ended early.
    notices: Vec<Message>,
}

fn run(plan: SearchPlan) -> Outcome {
    let mut search = Search::start(plan).unwrap();
    let mut outcome = Outcome::default();
    loop {
        match search.next(Duration::from_secs(60)).unwrap() {
            SearchEvent::Soups { tally, lines } => {
                outcome.tally.add(tally);
                outcome.lines.extend(lines);
            }
            SearchEvent::CardFailed(cause) => outcome.notices.push(cause),
            SearchEvent::Waiting => {}
            SearchEvent::Explosive(cause) => break outcome.notices.push(cause),
            SearchEvent::Finished => break,
        }
    }
    outcome.work = search.work();
    search.finish();
    outcome
}

fn lines_of(plan: SearchPlan) -> Vec<String> {
    let outcome = run(SearchPlan { lists_each: true, ..plan });
    assert_eq!(outcome.notices, []);
    outcome.lines
}

/// Returns what apgsearch finds: for each heading of the fixture, a plan for its soups and their lines.
fn apgsearch_results() -> Vec<(SearchPlan, Vec<&'static str>)> {
    let fixture = include_str!("../../../../tests/fixtures/soups/apgsearch.txt");
    let section = |text: &'static str| {
        let mut lines = text.lines();
        let (rule, symmetry) = lines.next().unwrap().split_once(' ').unwrap();
        let lines: Vec<_> = lines.collect();
        let first: u64 = lines[0].split(' ').next().unwrap().strip_prefix(ROOT).unwrap().parse().unwrap();
        (plan(rule, symmetry, first..first + lines.len() as u64), lines)
    };
    fixture.split("\n= ").skip(1).map(section).collect()
}
