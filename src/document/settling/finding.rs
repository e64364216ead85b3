//! What a look at a running world has shown.

use crate::document::likeness::Fingerprint;

pub enum Finding {
    Nothing,
    Extinction,
    Repeat { of: Fingerprint, period: u64 },
}
