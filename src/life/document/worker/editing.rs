//! Reading a selection, and making several edits as one undo step.
//!
//! A `step` is the number of an undo step.

use super::outbox::Outbox;
use crate::life::document::edit::Edit;
use crate::life::document::selection;
use crate::life::document::state::Document;
use crate::life::document::stored_cells::CopyError;
use crate::life::world::{Content, Rect};
use crate::shared::text::{Message, Severity, bytes, msg};

/// With this argument an edit records its inverse, so that undo needs no checkpoint.
pub const RECORD_INVERSE: bool = true;

/// Reads the cells of `rect`, showing progress. Fails as soon as they take more than `limit` bytes.
pub fn read_selection(
    document: &mut Document,
    outbox: &Outbox,
    rect: Rect,
    limit: u64,
) -> Result<Content, Message> {
    let progress = &mut |fraction| outbox.report_progress(fraction);
    selection::read(document.engine(), rect, limit, progress).map_err(|failure| match failure {
        CopyError::TooLarge(_) => msg!("life-selection-too-large", limit = bytes(limit)),
        failure => failure.into(),
    })
}

/// Applies `edits`. If one is refused, those before it are undone, so that a half-finished move loses no cells. The
/// refusal is then reported here. If the device is lost, nothing can be undone, and the error is returned instead.
pub fn edit_as_one(
    document: &mut Document,
    outbox: &Outbox,
    step: u64,
    edits: Vec<Edit>,
    records_inverse: bool,
) -> Result<(), Message> {
    for (index, edit) in edits.into_iter().enumerate() {
        match document.edit(step, edit, records_inverse) {
            Err(cause) if index > 0 && document.timeline.device_fault().is_none() => {
                outbox.notify(Severity::Error, cause);
                return document.timeline.undo();
            }
            outcome => outcome?,
        }
    }
    Ok(())
}
