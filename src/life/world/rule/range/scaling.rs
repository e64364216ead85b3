//! Carries a rule over to another neighbourhood, so that it behaves much the same at another scale.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::counts::CountSet;
use super::definition::RangeRule;
use super::mask::{Mask, Shape};
use crate::life::world::rule::neighbourhood::Neighbourhood;
use crate::life::world::rule::table::RuleTable;
use crate::shared::text::Message;

impl RangeRule {
    /// Returns the rule of range 1 that has every count of which `table` has at least half of the letters.
    pub fn of_table(table: &RuleTable) -> Result<Self, Message> {
        let neighbourhood = table.neighbourhood();
        let shape = match neighbourhood {
            Neighbourhood::Moore => Shape::Moore,
            Neighbourhood::Hexagonal => Shape::Hexagonal,
            Neighbourhood::VonNeumann => Shape::VonNeumann,
        };
        let counts = |alive| {
            let has_count = |count: &u32| {
                let classes = neighbourhood.classes_with(*count);
                2 * classes.clone().filter(|class| table.lives(alive, class)).count() >= classes.count()
            };
            CountSet::new(
                (0..=neighbourhood.size()).filter(has_count).map(|count| count.into()..=count.into()),
            )
        };
        Self::new(Arc::new(Mask::named(shape, 1)?), table.states(), &counts(false), &counts(true))
    }

    /// Returns the rule whose intervals are the same fractions of `mask` as this rule's are of its own.
    pub fn scaled_to(&self, mask: Arc<Mask>) -> Result<Self, Message> {
        let old_most = *self.mask().possible_counts().end();
        let new_most = *mask.possible_counts().end();
        let factor = (new_most + 1) as f64 / (old_most + 1) as f64;
        // A count stands for all that rounds to it, and includes the cell's `own` 0 or 1. That takes Life close to
        // Bosco's rule, and Bosco's rule back to Life.
        let scaled = |counts: &CountSet, own: f64| {
            let scale = |count: f64| (count + own) * factor - own;
            let interval = |old: &RangeInclusive<i64>| {
                // Neither B0 nor survival in full space may come or go by rounding.
                let first = match *old.start() {
                    0 => 0,
                    first => (scale(first as f64 - 0.5).ceil() as i64).max(1).min(new_most),
                };
                let last =
                    if *old.end() == old_most { new_most } else { scale(*old.end() as f64 + 0.5) as i64 };
                first..=last.min(new_most - i64::from(*old.end() < old_most)).max(first)
            };
            CountSet::new(counts.intervals().iter().map(interval))
        };
        Self::new(mask, self.states(), &scaled(self.births(), 0.0), &scaled(self.survivals(), 1.0))
    }
}

#[test]
fn counts_keep_their_share_of_the_neighbourhood() {
    use crate::life::world::Rule;
    let scaled = |text: &str, shape, range| {
        let rule: Rule = text.parse().unwrap();
        let rule = rule
            .range_rule()
            .cloned()
            .unwrap_or_else(|| RangeRule::of_table(&rule.table().unwrap()).unwrap());
        Rule::from(rule.scaled_to(Arc::new(Mask::named(shape, range).unwrap())).unwrap()).to_string()
    };
    assert_eq!(scaled("Life", Shape::Moore, 5), "R5,C0,S33-59,B34-47");
    assert_eq!(scaled("Bosco", Shape::Moore, 1), "B3/S23");
    assert_eq!(scaled("Bosco", Shape::Moore, 5), "R5,C0,S33-57,B34-45");
    assert_eq!(scaled("tlife", Shape::Moore, 1), "B3/S23");
    assert_eq!(scaled("08/2/7", Shape::Circular, 2), "R2,C7,S0-2,19-20,B4-5,NC");
    assert_eq!(scaled("R9,C2,S,B1", Shape::Moore, 2), "R2,C0,S,B1");
}
