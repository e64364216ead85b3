// Loading, masking and storing rows, for all stepping kernels. Each function works on ROWS consecutive rows, which
// start at a multiple of ROWS.
//
// `gpu/source.rs` generates the constants ROWS, PAIRS, TILES, PLANES, DIGITS, DEAD_EDGES, ALTERNATES and
// HAS_ENVELOPE.

alias Rows = array<Row, ROWS>;

@group(0) @binding(0) var<storage, read> source: array<Quad>;
@group(0) @binding(1) var<storage, read_write> destination: array<Quad>;
@group(0) @binding(2) var<storage, read> overlays: array<Quad>;

// Returns the left neighbours of the cells of a word, the cells themselves, and their right neighbours.
fn across(row: Row, index: u32) -> vec3<u32> {
    var words = row;
    let left = select(words[(index + 7u) % 8u], words[7] << 1u, index == 0u);
    let right = select(words[(index + 1u) % 8u], words[0] >> 1u, index == 7u);
    return vec3(left, words[index], right);
}

// Loads a quad of the middle tile, with the bits of its margins taken from the tiles on either side.
fn load_quad(tiles: Neighbours, offset: u32) -> Quad {
    let left = (source[tiles.left + offset] >> vec4(TILE_BITS)) & vec4(LEFT_MARGIN_MASK);
    let right = (source[tiles.right + offset] << vec4(TILE_BITS)) & vec4(RIGHT_MARGIN_MASK);
    return (source[tiles.middle + offset] & vec4(KEPT_BITS)) | left | right;
}

// `line` is counted from the top of the margin.
fn load_rows(task: TileTask, line: u32, plane: u32) -> Rows {
    var tiles = task.level;
    var top = line - MARGIN;
    if line < MARGIN {
        tiles = task.above;
        top += TILE_HEIGHT;
    }
    if line >= TILE_HEIGHT + MARGIN {
        tiles = task.below;
        top -= TILE_HEIGHT;
    }
    var rows: Rows;
    for (var r = 0u; r < ROWS; r++) { // unrolled
        for (var h = 0u; h < 2u; h++) { // unrolled
            let quad = load_quad(tiles, plane * PLANE_QUADS + row_offset(top, HALF) + row_offset(r, HALF) + h * HALF);
            for (var j = 0u; j < 4u; j++) { // unrolled
                rows[r][4u * h + j] = quad[j];
            }
        }
    }
    if task.overlay != 0u {
        let overlay = task.overlay + plane * OVERLAY_QUADS + row_offset(line, OVERLAY_HALF);
        for (var r = 0u; r < ROWS; r++) { // unrolled
            for (var h = 0u; h < 2u; h++) { // unrolled
                let quad = overlays[overlay + row_offset(r, OVERLAY_HALF) + h * OVERLAY_HALF];
                for (var j = 0u; j < 4u; j++) { // unrolled
                    rows[r][4u * h + j] |= quad[j];
                }
            }
        }
    }
    return rows;
}

// Clears the cells outside `world`. `inside` is the mask of its columns, and `top` the number of the first row.
fn only_inside(rows: Rows, inside: Row, world: Area, top: i32) -> Rows {
    var kept: Rows;
    for (var r = 0u; r < ROWS; r++) { // unrolled
        let row_inside = select(0u, ~0u, u32(top + i32(r) - world.top) < u32(world.bottom - world.top));
        for (var j = 0u; j < 8u; j++) { // unrolled
            kept[r][j] = rows[r][j] & inside[j] & row_inside;
        }
    }
    return kept;
}

// Converts stored cells to those that the circuit works on, or back, after this many generations of the pass. The
// two differ only under a B0 rule whose background is alive in odd generations.
fn toggle_background(rows: Rows, generations: u32) -> Rows {
    if !ALTERNATES {
        return rows;
    }
    let background = 0u - ((dispatch.inversions >> generations) & 1u);
    var toggled = rows;
    for (var r = 0u; r < ROWS; r++) { // unrolled
        for (var j = 0u; j < 8u; j++) { // unrolled
            toggled[r][j] ^= background;
        }
    }
    return toggled;
}

// Sets the cells beyond a dead edge to the background, as it is after this many generations of the pass.
fn clear_outside(rows: Rows, inside: Row, world: Area, top: i32, generations: u32) -> Rows {
    return toggle_background(only_inside(toggle_background(rows, generations), inside, world, top), generations);
}

// Stores the rows, and returns the bitwise OR of their words.
fn store_rows(rows: Rows, tile: u32, top: u32) -> u32 {
    var stored = 0u;
    for (var r = 0u; r < ROWS; r++) { // unrolled
        for (var h = 0u; h < 2u; h++) { // unrolled
            let quad = vec4(rows[r][4u * h], rows[r][4u * h + 1u], rows[r][4u * h + 2u], rows[r][4u * h + 3u]);
            destination[tile + row_offset(top, HALF) + row_offset(r, HALF) + h * HALF] = quad;
            stored |= quad.x | quad.y | quad.z | quad.w;
        }
    }
    return stored;
}
