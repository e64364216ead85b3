//! Tells a failure of the [`CellSource`] that gives a save its cells, such as a cancellation, from a failure of
//! the store. Only the second is worth retrying in the other store.

use crate::life::world::CellSource;
use crate::shared::text::Message;

/// Runs `work` on `cell_source`. Returns `Err` if the source itself failed, and otherwise `Ok` with the result of
/// `work`. The source hands its cells to a callback, `visit`. An error that it only passes on from there is the
/// store's, and does not count as its own.
pub fn separate_source_error<T>(
    cell_source: &mut CellSource,
    work: impl FnOnce(&mut CellSource) -> T,
) -> Result<T, Message> {
    let mut source_error = None;
    let outcome = work(&mut CellSource {
        tree: cell_source.tree,
        ..CellSource::new(|visit| {
            let mut has_visit_failed = false;
            let result =
                (cell_source.strips)(&mut |strip| visit(strip).inspect_err(|_| has_visit_failed = true));
            if !has_visit_failed {
                source_error = result.clone().err();
            }
            result
        })
    });
    source_error.map_or(Ok(outcome), Err)
}
