//! The pattern that the window shows when it is given none: a soup with the symmetry of a square, which
//! unfolds like a kaleidoscope, between four glider guns that keep feeding it.

use crate::life::document::OpenRequest;
use crate::life::pattern::Pattern;
use crate::life::world::{BlockPos, CellPos, Cells, Density, Size, Soup, Topology};

const WORLD: Size = Size { width: 4096, height: 4096 };
/// The size of the scene's bottom right quarter. The other three are its mirror images.
const QUARTER: Size = Size { width: 88, height: 44 };
/// The soup lies between these distances from the middle, in cells.
const RING: std::ops::Range<f64> = 8.0..34.0;
/// With this seed the guns outlive the debris, so the scene never comes to rest.
const SEED: u64 = 4;
/// Bill Gosper's gun, firing down and to the right.
const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

pub fn request() -> OpenRequest {
    OpenRequest { pattern: Some(Box::new(pattern())), ..Default::default() }
}

fn pattern() -> Pattern {
    // A block is 64 rows of 64 random bits.
    let noise = Soup { density: Density::new(0.36), seed: SEED }.block(BlockPos { row: 0, col: 0 });
    let mut quarter = Cells::new(QUARTER);
    for (col, row) in (0..64).flat_map(|row| (0..64).map(move |col| (col, row))) {
        let in_ring = RING.contains(&f64::from(col).hypot(row.into()));
        // Sorting the coordinates makes the quarter symmetric about its diagonal.
        let noise_row = noise[u32::min(col, row) as usize];
        let is_alive = noise_row >> u32::max(col, row) & 1 == 1;
        if in_ring && is_alive {
            quarter.add_run(CellPos { col: col.into(), row: row.into() }, 1);
        }
    }
    let gun = Pattern::read(GUN.as_bytes(), "gun", None).expect("the gun is valid RLE").cells;
    let gun = gun.flattened().expect("the gun is small");
    // The gun goes in the outer corner of the quarter, turned to fire at the middle.
    quarter.overlay(&gun.flipped_left_right().flipped_top_bottom(), 52, 35);

    // The quarters share the middle row and column.
    let (right, down) = (QUARTER.width - 1, QUARTER.height - 1);
    let mut cells = Cells::new(Size { width: QUARTER.width * 2 - 1, height: QUARTER.height * 2 - 1 });
    cells.overlay(&quarter, right, down);
    cells.overlay(&cells.flipped_left_right(), 0, 0);
    cells.overlay(&cells.flipped_top_bottom(), 0, 0);
    Pattern { topology: Some(Topology::torus(WORLD)), ..Pattern::new(cells) }
}
