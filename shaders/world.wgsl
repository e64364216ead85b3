// The layout of a world on the GPU. Every compute shader starts with this file.
//
// A cell is a bit, with bit 0 at the left of its word. Tiles of 256 x 256 cells lie one after
// another, row by row: 256 lines of 8 words, then the counts of the tile's 8 x 8 patches of
// 32 x 32 cells. Bits outside the world are zero. Whole rows of tiles make a band, which is one
// buffer for each copy of the world.
//
// A loop marked `unrolled` is written out before compiling, so that its arrays stay in registers.

const TILE_SIDE = 256u;
const LINE_WORDS = 8u;
const CELL_WORDS = TILE_SIDE * LINE_WORDS;
const TILE_WORDS = CELL_WORDS + 64u;

struct Band {
    // Of the world, in cells.
    width: u32,
    height: u32,
    tile_cols: u32,
    unused: u32,
    // The first row and the number of rows of this band, and the first rows of its neighbours.
    top: u32,
    rows: u32,
    above_top: u32,
    below_top: u32,
}

@group(0) @binding(0) var<uniform> band: Band;

// A word is at row_offset(its row within the band) + word_offset(its index within the row).
fn row_offset(row: u32) -> u32 {
    return row / TILE_SIDE * band.tile_cols * TILE_WORDS + row % TILE_SIDE * LINE_WORDS;
}

fn word_offset(word: u32) -> u32 {
    return word / LINE_WORDS * TILE_WORDS + word % LINE_WORDS;
}
