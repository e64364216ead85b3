// Runs before each pass. A kernel cannot read surrounding cells directly if they lie beyond a seam or in another
// page (a separate buffer of tiles). This shader copies such cells into the tile's *overlay*, which the kernel
// combines with the cells that it loads. One workgroup copies one rectangle.

struct Import {
    // The offsets of the tile that has the cells, and of the overlay.
    source: u32,
    overlay: u32,
    // Where the cells go, relative to the importing tile.
    area: Area,
    // The cell (x, y) of that area comes from (col + col_step * x, row + row_step * y) in the source, with x and y
    // exchanged if `transposed` is not 0.
    col: i32,
    row: i32,
    col_step: i32,
    row_step: i32,
    transposed: u32,
}

@group(0) @binding(0) var<storage, read> source: array<u32>;
@group(0) @binding(1) var<storage, read_write> overlays: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read> imports: array<Import>;

fn source_word(tile: u32, row: i32, index: i32) -> u32 {
    let word = u32(index & 7);
    return source[4u * (tile + row_offset(u32(row), HALF) + word / 4u * HALF) + word % 4u];
}

// Returns the word `index` of the imported row `y`. Only the bits in `mask` are valid.
fn imported_word(cells: Import, y: i32, index: u32, mask: u32) -> u32 {
    // Bit b is the cell x + 8 * b.
    let x = i32(index) - i32(MARGIN);
    if cells.transposed != 0u {
        let place = cells.col + cells.col_step * y + i32(MARGIN);
        var word = 0u;
        for (var bit = firstTrailingBit(mask); bit <= firstLeadingBit(mask); bit++) {
            let row = cells.row + cells.row_step * (x + 8 * i32(bit));
            word |= ((source_word(cells.source, row, place) >> u32(place >> 3u)) & 1u) << bit;
        }
        return word;
    }
    let place = cells.col + cells.col_step * x + i32(MARGIN);
    var word = source_word(cells.source, cells.row + cells.row_step * y, place);
    var skip = place >> 3u;
    if cells.col_step < 0 {
        word = reverseBits(word);
        skip = 31 - skip;
    }
    return (word >> u32(max(skip, 0))) << u32(max(-skip, 0));
}

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let cells = imports[dispatch.first + group.x];
    let index = thread % 8u;
    let mask = bits_within(cells.area, index);
    if mask == 0u {
        return;
    }
    for (var y = cells.area.top + i32(thread / 8u); y < cells.area.bottom; y += 32) {
        let word = imported_word(cells, y, index, mask) & mask;
        let quad = cells.overlay + row_offset(u32(y) + MARGIN, OVERLAY_HALF) + index / 4u * OVERLAY_HALF;
        // Other workgroups may be writing other bits of this word.
        let at = 4u * quad + index % 4u;
        atomicXor(&overlays[at], (atomicLoad(&overlays[at]) & mask) ^ word);
    }
}
