//! Predicts where an object is in other generations than the one in which it was seen, if nothing disturbs
//! it.
//!
//! Beyond a *seam*, where two edges of the world are joined, lie further copies of the world. Together they
//! form the *unfolded* plane.

use crate::life::analysis::Place;
use crate::life::world::{CellPos, Count, MAX_COORDINATE, Rect, Topology};

#[derive(Clone, Debug)]
pub struct Trajectory {
    /// Where the object was seen, and how far it moves in one `period`.
    pub place: Place,
    pub period: u32,
    /// The generation in which the object was at `place`.
    pub generation: Count,
}

impl Trajectory {
    pub fn moves(&self) -> bool {
        self.place.shift != [0, 0]
    }

    /// Returns the generations from the sighting to `generation`, which are negative before it.
    fn elapsed_at(&self, generation: &Count) -> i128 {
        // At least one of these two is 0.
        i128::from(generation.since(&self.generation)) - i128::from(self.generation.since(generation))
    }

    /// Returns the object's place on the unfolded plane, or `None` if it has moved too far for the coordinates.
    /// Between whole periods the place is only approximate, since the object's shape changes.
    pub fn place_at(&self, generation: &Count) -> Option<Place> {
        self.place_after(self.elapsed_at(generation))
    }

    /// Returns where the object's corner was when it last looked as at the sighting, and the generations since.
    pub(super) fn corner_and_phase_at(&self, generation: &Count) -> Option<(CellPos, u32)> {
        let elapsed = self.elapsed_at(generation);
        let phase = elapsed.rem_euclid(self.period.into());
        Some((self.place_after(elapsed - phase)?.rect.top_left(), phase as u32))
    }

    fn place_after(&self, elapsed: i128) -> Option<Place> {
        let moved_by = |shift: i64| {
            let distance = i128::from(shift) * elapsed / i128::from(self.period);
            (distance.abs() <= MAX_COORDINATE.into()).then_some(distance as i64)
        };
        let Place { rect, cell, shift } = self.place;
        let cols = moved_by(shift[0])?;
        let rows = moved_by(shift[1])?;
        Some(Place { rect: rect.moved(cols, rows), cell: cell.moved(cols, rows), shift })
    }

    /// Returns the object's bounding box, folded so that its middle is inside the world. Returns `None` if
    /// the object has left the world.
    pub fn rect_at(&self, generation: &Count, topology: Topology) -> Option<Rect> {
        let rect = self.place_at(generation)?.rect;
        let copy = topology.pieces(rect.middle_cell().rect()).next()?;
        Some(copy.to_copy.inverse().rect(rect))
    }
}

#[test]
fn a_ship_is_found_again_beyond_every_kind_of_seam() {
    use crate::life::world::Size;
    use crate::life::world::reference::topology;

    let cell = CellPos { col: 5, row: 2 };
    let place = Place { rect: Rect::new(cell, Size { width: 3, height: 3 }), cell, shift: [1, 1] };
    let glider = Trajectory { place, period: 4, generation: 8.into() };
    let corner = |suffix, generation: &str| {
        glider.rect_at(&generation.parse().unwrap(), topology(suffix)).map(|rect| [rect.col, rect.row])
    };
    assert_eq!(corner("", "0"), Some([3, 0]));
    assert_eq!(corner("", "4000000000008"), Some([1_000_000_000_005, 1_000_000_000_002]));
    assert_eq!(corner("T40,20", "88"), Some([25, 2]));
    assert_eq!(corner("K40*,20", "88"), Some([12, 2]));
    assert_eq!([corner("P40,20", "88"), corner("", "2^100")], [None; 2]);
}
