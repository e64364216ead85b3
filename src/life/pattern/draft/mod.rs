//! A pattern while it is being read. A format's reader fills a [`Draft`] in, and then finishes it.
//!
//! *Golly's coordinates* count from the middle of the world, with y downwards. A rule's *suffix* names the world,
//! as the `T80,60` of `B3/S23:T80,60` names a torus. A *notice* is a message for the user that is not an error.

mod comment_lines;
mod finishing;
mod rule_choice;
mod state;

pub use finishing::cropped;
pub use state::{Draft, Syntax};
