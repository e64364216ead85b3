//! Telling a source that stopped from a store that failed, since only the second is worth another try.

use crate::life::Source;
use crate::text::Message;

/// What `work` makes of `source`, or the source's own error. One that it only passes on from its
/// visitor is not its own.
pub fn unless_stopped<T>(source: &mut Source, work: impl FnOnce(&mut Source) -> T) -> Result<T, Message> {
    let mut stopped = None;
    let outcome = work(&mut |visit| {
        let mut has_visit_failed = false;
        let passed = source(&mut |strip| visit(strip).inspect_err(|_| has_visit_failed = true));
        if !has_visit_failed {
            stopped = passed.clone().err();
        }
        passed
    });
    stopped.map_or(Ok(outcome), Err)
}
