//! How long work reports its progress, and is stopped.

use crate::shared::text::{Message, msg};

/// Told the share done, from 0 to 1.
pub type OnProgress<'a> = dyn FnMut(f32) -> Result<(), Cancelled> + 'a;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl From<Cancelled> for Message {
    fn from(_: Cancelled) -> Self {
        msg!("life-cancelled")
    }
}
