// The layout of a tile on the GPU. Every shader that reads cells starts with this file. The terms pass, round,
// margin, patch and plane are defined in `src/life/engine/tiled/mod.rs`.
//
// A tile has 224 x 480 cells, and is stepped with a margin of 16. A row is eight *interleaved* words: counting from
// the left of the margin, cell x is bit x / 8 of word x % 8. So the left and right neighbours of a word's cells are
// whole words, and the margin is two bits at each end of every word. In a stored tile those bits are meaningless.
//
// Buffers are arrays of *quads* of four words. Rows that are eight apart are stored side by side, so that
// neighbouring threads read neighbouring memory. The rows are followed by the populations of the patches: 15 rows
// of 8, of which 7 are used.
//
// With more than two states a tile has several such planes, one after another, and so has an overlay (see
// import.wgsl).
//
// A loop marked `unrolled` is written out before compiling, so that its arrays stay in registers.

const TILE_WIDTH = 224u;
const TILE_HEIGHT = 480u;
const MARGIN = 16u;
// The most generations in a pass.
const MAX_DEPTH = MARGIN;
// In each word of a row: how many bits belong to either margin and to the tile itself, and which bits those are.
const MARGIN_BITS = MARGIN / 8u;
const TILE_BITS = TILE_WIDTH / 8u;
const LEFT_MARGIN_MASK = (1u << MARGIN_BITS) - 1u;
const RIGHT_MARGIN_MASK = LEFT_MARGIN_MASK << (MARGIN_BITS + TILE_BITS);
const KEPT_BITS = ~(LEFT_MARGIN_MASK | RIGHT_MARGIN_MASK);
// Distances in quads: from the first half of a row to the second, from the start of a plane to its patches, and to
// the next plane.
const HALF = TILE_HEIGHT / 8u;
const PATCHES = 2u * TILE_HEIGHT;
const PLANE_QUADS = PATCHES + 32u;
// An overlay has the same layout, but includes the rows of the margin.
const OVERLAY_HALF = (TILE_HEIGHT + 2u * MARGIN) / 8u;
const OVERLAY_QUADS = 16u * OVERLAY_HALF;

alias Quad = vec4<u32>;
alias Row = array<u32, 8>;

// A rectangle of cells, relative to the top left of a tile without its margin. `right` and `bottom` are exclusive.
struct Area {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

fn row_offset(row: u32, half: u32) -> u32 {
    return row % 8u * 2u * half + row / 8u;
}

// Returns a mask for the word `index` of a row, with the cells to the left of `col`.
fn bits_before(col: i32, index: u32) -> u32 {
    let count = u32(clamp((col + i32(MARGIN + 7u - index)) >> 3u, 0, 32));
    return select((1u << (count % 32u)) - 1u, ~0u, count == 32u);
}

fn bits_within(area: Area, index: u32) -> u32 {
    return bits_before(area.right, index) & ~bits_before(area.left, index);
}
