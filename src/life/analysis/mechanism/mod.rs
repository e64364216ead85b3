//! Identifies what the census cannot: guns, puffers and rakes, which never repeat as a whole, and oscillators and
//! ships that are too large for it. Any of these is a *mechanism*, and what it leaves behind is its *output*.
//!
//! Guesses only propose some cells, a period and a shift. Nothing is reported until those cells, run alone, have been
//! seen to return with that period and shift, and to add the same finished objects each time.
//!
//! | Module | Job |
//! |---|---|
//! | `frame`, `pace` | One generation, sorted into groups; a period with its shift |
//! | `search`, `landmarks` | Runs the cells around a position, and proposes each period and shift with which some of them recur |
//! | `trace` | Follows a period, to tell a mechanism from its output and from its neighbours |
//! | `verify` | Runs a proposal alone |
//! | `model`, `names` | The result, and the names of well-known mechanisms |

mod frame;
mod landmarks;
mod model;
mod names;
mod pace;
mod search;
#[cfg(test)]
mod tests;
mod trace;
mod verify;

pub use model::{Mechanism, MechanismKind};
pub use search::{FoundMechanism, SEARCH_RADIUS, SMALL_POPULATION, mechanism_at};
