// Makes the next generation of each tile from its outcomes; see rule.wgsl. A workgroup takes one tile of the batch, and a
// thread a row at a time. A cell that is dying, or begins to, adds one to its age, and is dead after the last age.

@group(0) @binding(1) var<storage, read> source: array<Quad>;
@group(0) @binding(2) var<storage, read_write> destination: array<Quad>;
@group(0) @binding(3) var<storage, read> outcomes: array<u32>;

// Stores the planes from 1 on of half a row, and returns plane 0.
fn advance_ages(offset: u32, lives: Quad) -> Quad {
    var dying = vec4(0u);
    var has_last_age = vec4(~0u);
    for (var plane = 1u; plane < rule.planes; plane++) {
        let digit = source[offset + plane * PLANE_QUADS];
        dying = dying | digit;
        // No younger cell has every digit of the last age set.
        has_last_age = has_last_age & (digit | vec4(((rule.last_age >> (plane - 1u)) & 1u) - 1u));
    }
    var occupied = lives & ~dying;
    var carry = source[offset] & ~occupied;
    for (var plane = 1u; plane < rule.planes; plane++) {
        let digit = source[offset + plane * PLANE_QUADS];
        let next = (digit ^ carry) & ~has_last_age;
        destination[offset + plane * PLANE_QUADS] = next;
        carry = carry & digit;
        occupied = occupied | next;
    }
    return occupied;
}

@compute @workgroup_size(96)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    if atomicLoad(&totals.survived) < dispatch.pass_index {
        return;
    }
    let task = tasks[dispatch.first + group.x];
    var inside: Row;
    for (var j = 0u; j < 8u; j++) { // unrolled
        inside[j] = bits_within(task.world, j);
    }
    var stored = 0u;
    for (var row = thread; row < TILE_HEIGHT; row += 96u) {
        var plain: Row;
        if i32(row) < task.world.bottom {
            for (var j = 0u; j < 7u; j++) { // unrolled
                let word = outcomes[(group.x * TILE_HEIGHT + row) * TILE_WORDS + j];
                plain[j] |= word << MARGIN;
                plain[j + 1u] = word >> (32u - MARGIN);
            }
        }
        let lives = to_interleaved(plain);
        for (var h = 0u; h < 2u; h++) { // unrolled
            const j = 4u * h;
            let offset = task.level.middle + row_offset(row, HALF) + h * HALF;
            var cells = vec4(lives[j], lives[j + 1u], lives[j + 2u], lives[j + 3u]);
            cells = cells & vec4(inside[j], inside[j + 1u], inside[j + 2u], inside[j + 3u]);
            if rule.planes > 1u {
                cells = advance_ages(offset, cells);
            }
            destination[offset] = cells;
            stored |= cells.x | cells.y | cells.z | cells.w;
        }
    }
    report_life(stored);
}
