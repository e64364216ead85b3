//! The card against apgsearch and the CPU.

use super::*;
use crate::shared::gpu::Gpu;

fn on_card(plan: SearchPlan) -> SearchPlan {
    SearchPlan { card: CardUse::First(Gpu::for_tests()), ..plan }
}

#[test]
fn each_soup_leaves_what_it_leaves_in_apgsearch() {
    // Each search compiles its own kernels, so this takes the thousand soups and one that is spread over many tiles.
    let is_taken =
        |(plan, lines): &(SearchPlan, Vec<_>)| lines.len() == 1000 || plan.symmetry.to_string() == "2x128";
    for (plan, expected) in apgsearch_results().into_iter().filter(is_taken) {
        assert_eq!(lines_of(on_card(plan)), expected);
    }
}

#[test]
fn the_card_counts_what_the_cpu_counts_and_needs_it_for_few_soups() {
    let outcome = run(on_card(plan("Life", "C1", 0..4000)));
    assert_eq!(outcome.notices, []);
    assert_eq!(outcome.tally, run(plan("Life", "C1", 0..4000)).tally);
    let SearchWork { on_card, handed_over, sent_for_naming, .. } = outcome.work;
    assert!(on_card == 4000 && handed_over <= 80 && sent_for_naming < 2500, "{:?}", outcome.work);
}

#[test]
fn other_forms_of_rule_give_the_same_on_the_card() {
    for (rule, symmetry) in [("B3678/S34678", "D4_x1"), ("tlife", "C1"), ("23/3/3", "C2_2")] {
        let outcome = run(on_card(plan(rule, symmetry, 0..150)));
        assert_eq!(outcome.notices, []);
        assert_eq!(outcome.tally, run(plan(rule, symmetry, 0..150)).tally, "{rule}");
        assert!(outcome.work.handed_over < 150, "{rule}");
    }
}

#[test]
fn a_card_that_miscounts_leaves_the_search_to_the_cpu() {
    let mut gpu = Gpu::for_tests();
    gpu.miscompile = Some(|source| {
        source.replace("atomicAdd(&shapes.counts[place], 1u)", "atomicAdd(&shapes.counts[place], 2u)")
    });
    let outcome = run(SearchPlan { card: CardUse::First(gpu), ..plan("Life", "C1", 0..100) });
    assert_eq!(outcome.notices.iter().map(Message::key).collect::<Vec<_>>(), ["search-card-failed"]);
    assert_eq!(outcome.tally, run(plan("Life", "C1", 0..100)).tally);
}
