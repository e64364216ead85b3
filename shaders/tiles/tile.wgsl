// The layout of a tile on the GPU. Every compute shader starts with this file.
//
// A tile has 224 x 480 cells, and is stepped with a margin of 16. A row is eight *woven* words: counting
// from the left of the margin, cell x is bit x / 8 of word x % 8. So a word's left and right neighbours
// are whole words, and the margin is two bits at each end of every word. Stored, those bits mean nothing.
//
// Buffers are arrays of quads, which are four words. Rows that are eight apart lie side by side, so that
// neighbouring threads read neighbouring memory. After the rows come the counts of the patches of 32 x 32
// cells: 15 rows of 8, of which 7 are used.
//
// Under Generations a tile has several such planes, one after another, and so has an overlay.
//
// A loop marked `unrolled` is written out before compiling, so that its arrays stay in registers.

const TILE_WIDTH = 224u;
const TILE_HEIGHT = 480u;
const MARGIN = 16u;
// How many cells a change can travel in one generation. The circuits are built for this value.
const RULE_RANGE = 1u;
// The most generations in a pass.
const MAX_DEPTH = MARGIN / RULE_RANGE;
// In each word of a row: how many bits belong to either margin and to the tile itself, and which bits those are.
const MARGIN_BITS = MARGIN / 8u;
const TILE_BITS = TILE_WIDTH / 8u;
const LEFT_MARGIN_MASK = (1u << MARGIN_BITS) - 1u;
const RIGHT_MARGIN_MASK = LEFT_MARGIN_MASK << (MARGIN_BITS + TILE_BITS);
const KEPT_BITS = ~(LEFT_MARGIN_MASK | RIGHT_MARGIN_MASK);
// In quads: from the first half of a row to the second, and from the start of a tile to its patches.
const HALF = TILE_HEIGHT / 8u;
const PATCHES = 2u * TILE_HEIGHT;
const PLANE_QUADS = PATCHES + 32u;
// An overlay is laid out likewise, but has the rows of the margin too.
const OVERLAY_HALF = (TILE_HEIGHT + 2u * MARGIN) / 8u;
const OVERLAY_QUADS = 16u * OVERLAY_HALF;

alias Quad = vec4<u32>;
alias Row = array<u32, 8>;

// Cells from the top left of a tile, without its margin. `right` and `bottom` are just outside.
struct Area {
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

fn row_offset(row: u32, half: u32) -> u32 {
    return row % 8u * 2u * half + row / 8u;
}

// The bits of the word `index` of a row whose cells are left of `col`.
fn bits_before(col: i32, index: u32) -> u32 {
    let count = u32(clamp((col + i32(MARGIN + 7u - index)) >> 3u, 0, 32));
    return select((1u << (count % 32u)) - 1u, ~0u, count == 32u);
}

fn bits_within(area: Area, index: u32) -> u32 {
    return bits_before(area.right, index) & ~bits_before(area.left, index);
}
