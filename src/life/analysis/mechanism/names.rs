//! The names of well-known guns, puffers and rakes of Life, from `assets/mechanism-names.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::frame::Frame;
use super::trace::working_cells;
use super::verify::Verified;
use crate::life::analysis::recognizer::Recognizer;
use crate::life::analysis::scratch_run::{includes, occupied, plane_without_marks};
use crate::life::pattern::library;
use crate::life::world::{Cells, Orientation, Rule};

#[derive(Deserialize)]
pub struct Known {
    pub name: String,
    pub period: u32,
    /// How many objects it adds in a period.
    output: u64,
    /// Cells that it has in some phase: the id of a pattern in the library, or RLE.
    pub cells: String,
}

pub fn known() -> &'static [Known] {
    #[derive(Deserialize)]
    struct NamesFile {
        mechanism: Vec<Known>,
    }
    static KNOWN: LazyLock<NamesFile> = LazyLock::new(|| {
        toml::from_str(include_str!("../../../../assets/mechanism-names.toml")).expect("the names are valid")
    });
    &KNOWN.mechanism
}

pub fn name_of(found: &Verified, rule: &Rule, recognizer: &mut Recognizer) -> Option<&'static str> {
    if plane_without_marks(rule).rule != Rule::CONWAY {
        return None;
    }
    let output: u64 = found.output.iter().map(|(_, count)| count).sum();
    let is_match = |known: &&Known| {
        known.period == found.pace.period && known.output == output && {
            let cells = library::cells_of(&known.cells);
            // The three lowest bits of `turn` choose among the eight orientations.
            (0..8).any(|turn| {
                let orientation = Orientation {
                    transposed: turn & 4 > 0,
                    flips_cols: turn & 2 > 0,
                    flips_rows: turn & 1 > 0,
                };
                // The phases have no gliders, though a published gun may.
                Frame::of(&cells.oriented(orientation)).is_some_and(|frame| {
                    let turned = working_cells(&frame, frame.groups.grid.rect, found.pace, recognizer);
                    found.phases.iter().any(|phase| has_anywhere(phase, &turned))
                })
            })
        }
    };
    known().iter().find(is_match).map(|known| known.name.as_str())
}

fn has_anywhere(whole: &Cells, part: &Cells) -> bool {
    let Some(first) = occupied(part).next() else { return false };
    occupied(whole).any(|pos| includes(whole, part, [pos.col - first.col, pos.row - first.row]))
}
