// A picture of one band for drawing, a byte for each square of 2^level x 2^level cells, for levels
// 0 to 7. A thread makes four bytes: from the cells when near, and from the patch counts when far.

struct View {
    level: u32,
    // The first texel, and the texels after which the picture wraps.
    col: u32,
    row: u32,
    cols_around: u32,
    rows_around: u32,
    width: u32,
    height: u32,
    pitch_words: u32,
}

@group(0) @binding(1) var<storage, read> cells: array<u32>;
// Not a uniform: lavapipe would compile the shader anew for its values at every dispatch, and leak it.
@group(1) @binding(0) var<storage> view: View;
@group(1) @binding(1) var<storage, read_write> texels: array<u32>;

fn count_square(x: u32, y: u32) -> u32 {
    let side = 1u << view.level;
    var count = 0u;
    if side < 32u {
        let first = row_offset(y) + word_offset(x / 32u);
        let mask = ((1u << side) - 1u) << (x % 32u);
        for (var line = 0u; line < side; line++) {
            count += countOneBits(cells[first + line * LINE_WORDS] & mask);
        }
    } else {
        let first = row_offset(y / TILE_SIDE * TILE_SIDE) + word_offset(x / 32u) + CELL_WORDS
            + y % TILE_SIDE / 32u * LINE_WORDS;
        for (var down = 0u; down < side / 32u; down++) {
            for (var across = 0u; across < side / 32u; across++) {
                count += cells[first + down * LINE_WORDS + across];
            }
        }
    }
    return count;
}

fn wrap(index: u32, around: u32) -> u32 {
    return min(select(index, index - around, index >= around), around - 1u);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3<u32>) {
    let y = (wrap(view.row + thread.y, view.rows_around) << view.level) - band.top;
    if thread.x * 4u >= view.width || y >= band.rows {
        return;
    }
    let area_bits = 2u * view.level;
    var shades = 0u;
    for (var i = 0u; i < 4u; i++) { // unrolled
        let count = count_square(wrap(view.col + thread.x * 4u + i, view.cols_around) << view.level, y);
        // Rounded up, so that a single cell shows.
        shades |= ((count * 255u + (1u << area_bits) - 1u) >> area_bits) << (8u * i);
    }
    texels[thread.y * view.pitch_words + thread.x] = shades;
}
