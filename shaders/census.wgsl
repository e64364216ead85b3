// After the last pass of a round: counts each tile and compares its two copies. A workgroup takes a
// tile, and a thread a patch.

@group(0) @binding(1) var<storage, read_write> older: array<u32>;
@group(0) @binding(2) var<storage, read_write> newer: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let corner = tile_corner(group.x);
    let tile = row_offset(corner.y - band.top) + word_offset(corner.x);
    let first = tile + thread / LINE_WORDS * 32u * LINE_WORDS + thread % LINE_WORDS;
    var count = 0u;
    for (var line = 0u; line < 32u; line++) { // unrolled
        count += countOneBits(newer[first + line * LINE_WORDS]);
    }
    // In a busy tile the first line settles it.
    var difference = 0u;
    for (var line = 0u; line < 32u && difference == 0u; line++) {
        difference = newer[first + line * LINE_WORDS] ^ older[first + line * LINE_WORDS];
    }
    newer[tile + CELL_WORDS + thread] = count;
    if difference == 0u {
        // The tile may now sleep, and either copy be drawn.
        older[tile + CELL_WORDS + thread] = count;
    }
    atomicAdd(&results.reports[job.first + group.x], count + select(0u, 1u << 24u, difference != 0u));
}
