//! The JSON of the anchor from which a world's labels and commands count their coordinates and their time.

use serde::{Deserialize, Serialize};

use crate::life::world::{Anchor, CellPos, Count};

#[derive(Serialize, Deserialize)]
pub struct AnchorFields {
    origin: [i64; 2],
    generation: Count,
    time: u64,
}

impl AnchorFields {
    /// Returns `None` for the default anchor, which is left out.
    pub fn of(anchor: &Anchor) -> Option<Self> {
        let Anchor { origin: CellPos { col, row }, generation, time } = anchor.clone();
        (*anchor != Anchor::default()).then_some(Self { origin: [col, row], generation, time })
    }

    pub fn to_anchor(&self) -> Anchor {
        let [col, row] = self.origin;
        Anchor { origin: CellPos { col, row }, generation: self.generation.clone(), time: self.time }
    }
}
