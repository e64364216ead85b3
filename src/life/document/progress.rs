//! How long-running work reports its progress and is cancelled.

use crate::shared::text::{Message, msg};

/// A callback that receives the fraction done, from 0 to 1, and returns an error to cancel the work.
pub type OnProgress<'a> = dyn FnMut(f32) -> Result<(), Cancelled> + 'a;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl From<Cancelled> for Message {
    fn from(_: Cancelled) -> Self {
        msg!("life-cancelled")
    }
}
