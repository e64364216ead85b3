//! The decisions of the automatic choice, for made-up measurements.

use std::time::Duration;

use super::policy::*;
use crate::life::engine::stepper::Algorithm::{self, HashLife, Tiles};
use crate::life::engine::stepper::RoundLimit;

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn with_interval(interval: Duration) -> TrialPlan {
    let mut plan = TrialPlan::default();
    plan.interval = interval;
    plan
}

fn at_rate(rate: f64, time: Duration) -> Throughput {
    Throughput { generations: rate * time.as_secs_f64(), time }
}

/// Ends an interval in which `active` ran at `rate`, with `seconds_left` to go at that rate.
fn end_interval(
    plan: TrialPlan,
    active: Algorithm,
    rate: f64,
    blocks: u64,
    seconds_left: f64,
) -> (TrialPlan, AfterInterval) {
    let throughput = at_rate(rate, plan.interval);
    plan.after_interval(IntervalMeasurements {
        active,
        throughput,
        generations_left: rate * seconds_left,
        horizon: Horizon::MovingGoal,
        blocks,
        is_chaotic: false,
    })
}

/// Ends a trial against 1,000 generations a second, in whose two halves `challenger` had these rates.
fn end_trial(plan: TrialPlan, challenger: Algorithm, rates: [f64; 2]) -> (TrialPlan, TrialOutcome) {
    let time = plan.trial_length(challenger);
    let whole = at_rate((rates[0] + rates[1]) / 2.0, time);
    let second_half = at_rate(rates[1], time / 2);
    plan.after_trial_round(TrialMeasurements { challenger, active_rate: 1000.0, whole, second_half })
}

#[test]
fn a_pin_counts_only_if_its_algorithm_supports_the_world() {
    assert_eq!(fixed_algorithm([Tiles, HashLife], None), None);
    assert_eq!(fixed_algorithm([Tiles, HashLife], Some(HashLife)), Some(HashLife));
    assert_eq!(fixed_algorithm([HashLife, Tiles], Some(Tiles)), Some(Tiles));
    assert_eq!(fixed_algorithm([Tiles], Some(HashLife)), Some(Tiles));
    assert_eq!(fixed_algorithm([Tiles], None), Some(Tiles));
}

#[test]
fn only_a_small_pattern_with_a_far_goal_skips_the_trial() {
    let limit = |generations: u64, is_goal| RoundLimit { generations: generations.into(), is_goal };
    assert!(is_far_goal(&limit(4096, true)));
    assert!(!is_far_goal(&limit(4095, true)));
    assert!(!is_far_goal(&limit(1 << 17, false)));
    for (generations, most_blocks) in [(4096, 2000), (1 << 24, 16_384), (u64::MAX, 100_000)] {
        let is_small = |blocks| is_small_pattern(blocks, &limit(generations, true));
        assert!(is_small(most_blocks) && !is_small(most_blocks + 1));
    }
}

#[test]
fn an_interval_without_a_generation_lasts_up_to_a_second() {
    let is_over = |generations, time| TrialPlan::default().is_interval_over(Throughput { generations, time });
    assert!(!is_over(500.0, millis(7)));
    assert!(is_over(1.0, millis(8)));
    assert!(!is_over(0.0, millis(999)));
    assert!(is_over(0.0, millis(1000)));
}

#[test]
fn a_trial_waits_until_its_copy_is_a_sixteenth_of_the_interval() {
    // These blocks take 100 ms to copy.
    let mut plan = TrialPlan::default();
    let mut intervals_without_trial = Vec::new();
    while let (next, AfterInterval::Continue) = end_interval(plan, Tiles, 100.0, 100_000, 10.0) {
        intervals_without_trial.push(plan.interval.as_millis());
        plan = next;
    }
    assert_eq!(intervals_without_trial, [8, 16, 32, 64, 128, 256, 512, 1024]);
}

#[test]
fn a_long_run_of_tiles_pays_for_an_expensive_copy_at_once() {
    let (next, decision) = end_interval(TrialPlan::default(), Tiles, 100.0, 100_000, 101.0);
    assert_eq!((next.interval, decision), (millis(1600), AfterInterval::StartTrial));
    assert_eq!(end_interval(TrialPlan::default(), Tiles, 100.0, 100_000, 99.0).1, AfterInterval::Continue);
    assert_eq!(end_interval(TrialPlan::default(), HashLife, 100.0, 100_000, 1e6).1, AfterInterval::Continue);
}

#[test]
fn a_pattern_that_grows_with_the_intervals_gets_a_trial() {
    let (plan, first) = end_interval(with_interval(millis(64)), Tiles, 100.0, 20_000, 1.0);
    assert_eq!(first, AfterInterval::Continue);
    assert_eq!(end_interval(plan, Tiles, 100.0, 29_000, 1.0).1, AfterInterval::Continue);
    assert_eq!(end_interval(plan, Tiles, 100.0, 30_000, 1.0).1, AfterInterval::StartTrial);
    // This copy would take longer than the whole interval.
    assert_eq!(end_interval(plan, Tiles, 100.0, 129_000, 1.0).1, AfterInterval::Continue);
}

#[test]
fn long_intervals_double_only_for_a_far_goal_or_an_expensive_copy() {
    let long = with_interval(millis(32_000));
    let next_interval =
        |blocks, seconds_left| end_interval(long, Tiles, 100.0, blocks, seconds_left).0.interval;
    assert_eq!(next_interval(10, 31.0), millis(32_000));
    assert_eq!(next_interval(10, 33.0), millis(64_000));
    assert_eq!(next_interval(3_000_000, 31.0), millis(64_000));
}

#[test]
fn trials_take_a_small_share_of_the_time() {
    let plan = with_interval(millis(1200));
    assert_eq!([HashLife, Tiles].map(|challenger| plan.trial_length(challenger)), [100, 50].map(millis));
    let plan = with_interval(millis(12_000));
    assert_eq!([HashLife, Tiles].map(|challenger| plan.trial_length(challenger)), [1000, 100].map(millis));
}

#[test]
fn a_challenger_must_win_clearly_once_it_has_warmed_up() {
    let outcome = |challenger, rates| end_trial(with_interval(millis(1200)), challenger, rates).1;
    assert_eq!(outcome(HashLife, [0.0, 1250.0]), TrialOutcome::ChallengerWon);
    assert_eq!(outcome(HashLife, [1150.0, 1150.0]), TrialOutcome::ChallengerLost);
    assert_eq!(outcome(Tiles, [1450.0, 1450.0]), TrialOutcome::ChallengerLost);
    assert_eq!(outcome(Tiles, [0.0, 1550.0]), TrialOutcome::ChallengerWon);
}

#[test]
fn a_trial_ends_early_only_when_the_challenger_is_far_ahead() {
    let outcome = |generations| {
        let whole = Throughput { generations, time: millis(1) };
        let second_half = Throughput::default();
        let measured = TrialMeasurements { challenger: HashLife, active_rate: 1000.0, whole, second_half };
        with_interval(millis(1200)).after_trial_round(measured).1
    };
    // It must beat 120 generations in its 100 ms.
    assert_eq!([0.0, 119.0].map(outcome), [TrialOutcome::Undecided; 2]);
    assert_eq!(outcome(121.0), TrialOutcome::ChallengerWon);
}

#[test]
fn beaten_tiles_sit_out_trials_for_longer_the_worse_they_lost() {
    let intervals_without_trial = |hashlife_rate| {
        // With a pass that the trial may have missed, the tiles' best rate is 1,300, so the ceiling is 2,600.
        let (mut plan, _) = end_trial(with_interval(millis(1200)), Tiles, [20.0, 20.0]);
        let mut count = 0;
        while let (next, AfterInterval::Continue) = end_interval(plan, HashLife, hashlife_rate, 10, 1.0) {
            plan = next;
            count += 1;
        }
        count
    };
    assert_eq!([2500.0, 2700.0, 30_000.0].map(intervals_without_trial), [0, 1, 4]);
}

#[test]
fn hashlife_that_no_brute_force_can_reach_is_never_challenged() {
    let mut plan = TrialPlan::default();
    for _ in 0..100 {
        let decision;
        (plan, decision) = end_interval(plan, HashLife, 1e9, 10, 1e30);
        assert_eq!(decision, AfterInterval::Continue);
    }
}

/// Ends an interval of tiles over 10,000 blocks, whose copy is taken to need 10 ms.
fn end_interval_of_tiles(
    interval: Duration,
    horizon: Horizon,
    seconds_left: f64,
    is_chaotic: bool,
) -> Option<Duration> {
    let (plan, decision) = with_interval(interval).after_interval(IntervalMeasurements {
        active: Tiles,
        throughput: at_rate(1000.0, interval),
        generations_left: 1000.0 * seconds_left,
        horizon,
        blocks: 10_000,
        is_chaotic,
    });
    (decision == AfterInterval::StartTrial).then(|| plan.trial_length(HashLife))
}

#[test]
fn a_young_soup_gets_only_rare_and_short_trials_and_none_while_it_is_watched() {
    let trial =
        |interval, horizon, is_chaotic| end_interval_of_tiles(millis(interval), horizon, 1e6, is_chaotic);
    assert_eq!(trial(960, Horizon::FixedGoal, false), Some(millis(160)));
    assert_eq!(trial(960, Horizon::FixedGoal, true), None);
    assert_eq!(trial(9600, Horizon::FixedGoal, true), Some(millis(100)));
    assert_eq!(trial(9600, Horizon::Watching, true), None);
    assert_eq!(TrialPlan::for_random_pattern(10_000).interval, millis(160));
}

#[test]
fn trials_shrink_and_then_end_as_a_fixed_goal_comes_near() {
    let trial = |horizon, seconds_left| end_interval_of_tiles(millis(960), horizon, seconds_left, false);
    assert_eq!(trial(Horizon::FixedGoal, 2.0), Some(millis(125)));
    assert_eq!(trial(Horizon::FixedGoal, 0.25), None);
    assert_eq!(trial(Horizon::MovingGoal, 0.25), Some(millis(160)));
}

#[test]
fn hashlife_gets_a_tenth_of_the_time_that_tiles_would_need_to_reach_a_goal() {
    let outcome = |generations_left, horizon| {
        let (plan, decision) = with_interval(millis(1000)).after_interval(IntervalMeasurements {
            active: HashLife,
            throughput: at_rate(1000.0, millis(1000)),
            generations_left,
            horizon,
            blocks: 10,
            is_chaotic: false,
        });
        (decision == AfterInterval::StartTrial).then(|| end_trial(plan, Tiles, [50_000.0; 2]).1)
    };
    assert_eq!(outcome(490_000.0, Horizon::FixedGoal), Some(TrialOutcome::ChallengerWon));
    assert_eq!(outcome(510_000.0, Horizon::FixedGoal), Some(TrialOutcome::ChallengerLost));
    assert_eq!(outcome(1e9, Horizon::FixedGoal), None);
    assert_eq!(outcome(1e9, Horizon::Watching), Some(TrialOutcome::ChallengerWon));
}
