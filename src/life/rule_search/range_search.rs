//! Draws Larger than Life rules at random until one is lively. Under these rules a *lively* soup keeps moving, and
//! has open space between its bugs or waves.

use std::sync::Arc;

use super::search::SearchMode;
use super::trial::{small_size, small_world};
use crate::life::engine::{Backend, Fault};
use crate::life::world::{CellPos, Cells, CountSet, Mask, RangeRule, Rule, Shape};
use crate::shared::random::Random;
use crate::shared::text::{Message, msg};

/// How many rules are drawn before the search gives up. That takes a few seconds.
const ATTEMPTS: u32 = 400;
/// How many mutations are tried at the given density, before each gets one that suits its births.
const ATTEMPTS_AT_GIVEN_DENSITY: u32 = 30;
/// A rule of a greater range is first tried scaled down to this one, which is far quicker.
const QUICK_RANGE: i32 = 10;
/// A rule of a greater range than this is only tried scaled down.
const GREATEST_TRIED_RANGE: i32 = 32;
/// The generations that the soup runs before each time that it is judged.
const RUNS: [u64; 2] = [48, 132];
/// The soup is compared with itself so many generations later, which the common periods divide.
const COMPARED_AFTER: u64 = 12;
/// The least fraction of patches that change, and the greatest that have live cells. A patch is 1.5 ranges wide.
const MIN_CHANGING: f64 = 0.1;
const MAX_INHABITED: f64 = 0.8;

/// Returns another rule with the neighbourhood and the states of `from`, under which a soup of `density` is lively.
/// A mutation may need another density, which is then returned too.
pub fn search_range_rule(
    mode: SearchMode,
    from: &RangeRule,
    density: f64,
    seed: u64,
) -> Result<(RangeRule, Option<f64>), Message> {
    let backend = Backend::one_core()?;
    let mask = from.mask();
    let shape = if Shape::NAMED.contains(&mask.shape()) { mask.shape() } else { Shape::Circular };
    let quick_mask = Arc::new(Mask::named(shape, QUICK_RANGE as u32)?);
    for attempt in 0..ATTEMPTS {
        let random = || Random::new(Random::nth(seed, attempt.into()));
        let (rule, scaled_down) = match mode {
            SearchMode::AnyRule => {
                let drawn = |mask| any_rule(mask, from.states(), density, &mut random());
                (drawn(mask)?, drawn(&quick_mask)?)
            }
            SearchMode::Mutation => {
                // The changes grow from 1.5% of the neighbourhood to 10%, for a rule that is far from any lively one.
                let rule =
                    mutated(from, 0.015 + 0.085 * f64::from(attempt) / f64::from(ATTEMPTS), &mut random())?;
                (rule.clone(), rule.scaled_to(quick_mask.clone())?)
            }
        };
        let seeks_density = mode == SearchMode::Mutation && attempt >= ATTEMPTS_AT_GIVEN_DENSITY;
        let own_density = seeks_density.then(|| density_below_births(&rule)).flatten();
        let density = own_density.unwrap_or(density);
        if rule != *from
            && (mask.range() <= QUICK_RANGE || is_lively(&scaled_down, density, &backend)?)
            && (mask.range() > GREATEST_TRIED_RANGE || is_lively(&rule, density, &backend)?)
        {
            return Ok((rule, own_density));
        }
    }
    Err(msg!("rules-none-found"))
}

fn between(least: f64, most: f64, random: &mut Random) -> f64 {
    least + (most - least) * f64::from(random.below(1001)) / 1000.0
}

/// Returns about the standard deviation of the counts in a soup, as a fraction of the neighbourhood.
fn deviation(mask: &Mask, density: f64) -> f64 {
    let neighbours = (*mask.possible_counts().end()).min(i64::from(2 * mask.range() + 1).pow(2)).max(1);
    (density * (1.0 - density) / neighbours as f64).sqrt()
}

/// Returns a density at which cells are born only where the soup happens to be thick, and so in scattered clumps.
fn density_below_births(rule: &RangeRule) -> Option<f64> {
    let fraction =
        *rule.births().intervals().first()?.start() as f64 / *rule.mask().possible_counts().end() as f64;
    Some(fraction - deviation(rule.mask(), fraction)).filter(|density| *density > 0.0)
}

fn any_rule(mask: &Arc<Mask>, states: u16, density: f64, random: &mut Random) -> Result<RangeRule, Message> {
    // These are fractions of the neighbourhood. Dying cells brake the growth, and so leave room for more births.
    let birth = between(0.1, 0.36, random);
    let survival = birth + between(-0.15, 0.12, random);
    let birth_width = between(0.03, if states == 2 { 0.16 } else { 0.35 }, random);
    let mut ends = [birth, birth + birth_width, survival, survival + between(0.08, 0.3, random)];
    // In a wide neighbourhood all cells of a soup have nearly the same count. They would all die or all live, unless
    // an interval ends within about a standard deviation of that count.
    let most = *mask.possible_counts().end() as f64;
    let distance = |end: &f64| (end - density).abs();
    if let Some(nearest) = ends.iter_mut().min_by(|one, other| distance(one).total_cmp(&distance(other))) {
        *nearest = density + between(-1.5, 1.5, random) * deviation(mask, density);
    }
    // B0 is left out, so that the rule suits every world.
    let ends = ends.map(|end| ((end * most).round() as i64).max(1));
    RangeRule::new(
        mask.clone(),
        states,
        &CountSet::new([ends[0]..=ends[1]]),
        &CountSet::new([ends[2]..=ends[3]]),
    )
}

/// Moves each end of each interval by up to the fraction `amount` of the neighbourhood, or by 1 if that is more.
fn mutated(rule: &RangeRule, amount: f64, random: &mut Random) -> Result<RangeRule, Message> {
    let furthest = (amount * *rule.mask().possible_counts().end() as f64).max(1.0);
    let mut moved = |counts: &CountSet, least: i64| {
        let mut end = |count: &i64| (count + between(-furthest, furthest, random).round() as i64).max(least);
        CountSet::new(counts.intervals().iter().map(|interval| end(interval.start())..=end(interval.end())))
    };
    RangeRule::new(rule.mask().clone(), rule.states(), &moved(rule.births(), 1), &moved(rule.survivals(), 0))
}

fn is_lively(rule: &RangeRule, density: f64, backend: &Backend) -> Result<bool, Fault> {
    // With weights for the states, empty space may have a count at which cells are born.
    if rule.has_b0() {
        return Ok(false);
    }
    let side = i64::from(rule.mask().range()) * 3 / 2 + 1;
    let rule = Rule::from(rule.clone());
    let size = small_size(&rule);
    let mut engine = small_world(&rule, density, backend)?;
    for generations in RUNS {
        engine.advance(generations)?;
        let before = engine.read(size.rect())?;
        if before.population() == 0 {
            return Ok(false);
        }
        engine.advance(COMPARED_AFTER)?;
        let after = engine.read(size.rect())?;
        let patches: Vec<_> = (0..size.height / side)
            .flat_map(|row| {
                (0..size.width / side).map(move |col| CellPos { col: col * side, row: row * side })
            })
            .map(|corner| live_and_changed([&before, &after], corner, side))
            .collect();
        let total = |index: usize| patches.iter().map(|patch| patch[index]).sum::<u32>();
        let fraction = |index: usize| {
            patches.iter().filter(|patch| patch[index] > 0).count() as f64 / patches.len() as f64
        };
        // Frozen shapes with flickering rims change in many patches, but in few cells.
        if fraction(0) > MAX_INHABITED || fraction(1) < MIN_CHANGING || 4 * total(1) < total(0) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Counts the cells of a patch that are in state 1 afterwards, and those that are so only before or only afterwards.
fn live_and_changed(before_and_after: [&Cells; 2], corner: CellPos, side: i64) -> [u32; 2] {
    let mut counts = [0, 0];
    for row in corner.row..corner.row + side {
        for col in corner.col..corner.col + side {
            let [was_live, is_live] = before_and_after.map(|cells| cells.state(CellPos { col, row }) == 1);
            counts[0] += u32::from(is_live);
            counts[1] += u32::from(was_live != is_live);
        }
    }
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::world::reference::rule;

    #[test]
    fn bugs_and_waves_are_lively_but_blots_and_noise_are_not() {
        let backend = Backend::one_core().unwrap();
        for (text, density, expected) in [
            ("Nautilus", 0.16, true),
            ("Raindrops", 0.1, true),
            ("Bosco", 0.05, false),
            ("Majority R4", 0.5, false),
            ("R5,C2,S10-30,B10-45", 0.35, false),
        ] {
            assert_eq!(
                is_lively(rule(text).range_rule().unwrap(), density, &backend),
                Ok(expected),
                "{text}"
            );
        }
    }

    #[test]
    fn a_search_finds_another_lively_rule_with_the_same_neighbourhood_and_states() {
        let backend = Backend::one_core().unwrap();
        for (text, mode) in [
            ("Bosco", SearchMode::AnyRule),
            ("Bosco", SearchMode::Mutation),
            ("Nautilus", SearchMode::AnyRule),
            ("Nautilus", SearchMode::Mutation),
            ("R12,C4,S,B1,NH", SearchMode::AnyRule),
        ] {
            let from = rule(text).range_rule().unwrap().clone();
            let (found, density) = search_range_rule(mode, &from, 0.35, 7).unwrap();
            assert_eq!((found.mask(), found.states()), (from.mask(), from.states()));
            assert!(
                found != from && is_lively(&found, density.unwrap_or(0.35), &backend) == Ok(true),
                "{found}"
            );
        }
    }
}
