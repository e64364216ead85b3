//! Telling a supply that stopped from a store that failed, since only the second is worth another try.

use crate::life::world::Supply;
use crate::shared::text::Message;

/// What `work` makes of `supply`, or the supply's own error. One that it only passes on from its
/// visitor is not its own.
pub fn separate_supply_error<T>(
    supply: &mut Supply,
    work: impl FnOnce(&mut Supply) -> T,
) -> Result<T, Message> {
    let mut supply_error = None;
    let outcome = work(&mut Supply {
        tree: supply.tree,
        ..Supply::new(|visit| {
            let mut has_visit_failed = false;
            let passed = (supply.strips)(&mut |strip| visit(strip).inspect_err(|_| has_visit_failed = true));
            if !has_visit_failed {
                supply_error = passed.clone().err();
            }
            passed
        })
    });
    supply_error.map_or(Ok(outcome), Err)
}
