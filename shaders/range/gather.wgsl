// Copies parts of tiles into windows; see rule.wgsl. A workgroup copies one layer of one part, and a thread a row at a
// time. Where no tile exists, the empty one is copied.

struct Part {
    // The offset of the tile, and the area of it to copy.
    tile: u32,
    area: Area,
    // The offset of the window's line for the first of those rows in layer 0, and the words in a line.
    line: u32,
    pitch: u32,
    // The window's column for the tile's column 0, and 1 if the first row is an odd one there.
    col: i32,
    is_odd: u32,
}

@group(0) @binding(1) var<storage, read> source: array<Quad>;
@group(0) @binding(2) var<storage, read_write> windows: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read> parts: array<Part>;

// Returns the cells of half a row, at `offset` in plane 0, that are in one of the `states`.
fn cells_in_states(offset: u32, states: Span) -> Quad {
    var found = vec4(0u);
    for (var state = states.first; state < states.end; state++) {
        let set_planes = rule.entries[state].x;
        var alike = vec4(~0u);
        for (var plane = 0u; plane < rule.planes; plane++) {
            alike = alike & (source[offset + plane * PLANE_QUADS] ^ vec4(((set_planes >> plane) & 1u) - 1u));
        }
        found = found | alike;
    }
    return found;
}

fn low_bits(count: i32) -> u32 {
    return select((1u << (u32(max(count, 0)) % 32u)) - 1u, ~0u, count >= 32);
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let part = parts[group.x / rule.layer_count];
    let index = group.x % rule.layer_count;
    let layer = rule.layers[index];
    // A row of the tile lands on up to eight words of the window, from this one on.
    let first_line = part.line + index * part.pitch + u32(part.col >> 5u);
    let row_words = rule.layer_count * part.pitch;
    let shift = u32(part.col) & 31u;
    // A thread's rows are all even or all odd.
    let kept = select(layer.kept_in_even_rows, layer.kept_in_odd_rows, (thread + part.is_odd) % 2u == 1u);
    var masks: Row;
    for (var j = 0u; j < 8u; j++) { // unrolled
        let start = i32(32u * j) - i32(shift);
        masks[j] = low_bits(part.area.right - start) & ~low_bits(part.area.left - start);
    }
    for (var down = thread; i32(down) < part.area.bottom - part.area.top; down += 64u) {
        var row: Row;
        for (var h = 0u; h < 2u; h++) { // unrolled
            let quad = cells_in_states(part.tile + row_offset(u32(part.area.top) + down, HALF) + h * HALF, layer.states);
            for (var j = 0u; j < 4u; j++) { // unrolled
                row[4u * h + j] = quad[j];
            }
        }
        let plain = to_plain(row);
        let line = first_line + down * row_words;
        var before = 0u;
        for (var j = 0u; j < 8u; j++) { // unrolled
            let cells = (plain[j] >> MARGIN) | (plain[(j + 1u) % 8u] << (32u - MARGIN));
            let word = ((cells << shift) | ((before >> 1u) >> (31u - shift))) & kept;
            before = cells;
            if masks[j] == ~0u {
                atomicStore(&windows[line + j], word);
            } else if masks[j] != 0u {
                // Other workgroups may be writing other bits of this word.
                atomicXor(&windows[line + j], (atomicLoad(&windows[line + j]) ^ word) & masks[j]);
            }
        }
    }
}
