// One pass: each thread takes a listed tile, loads the window of 32 x 32 cells around it into registers, advances that
// by four generations, and lists the tiles that read what has changed. `cpu/small_tiles.rs` explains the windows.
//
// `next_two_rows` and `next_plane` depend on the rule.

// The number of the pass within its round. Even passes write half 1.
@group(1) @binding(0) var<storage, read> pass_number: u32;

fn across(row: u32) -> vec3<u32> {
    return vec3(row << 1u, row, row >> 1u);
}

fn union_of(rows: vec4<u32>) -> u32 {
    return rows.x | rows.y | rows.z | rows.w;
}

fn step_tile(entry: u32, half: u32) {
    let is_forward = half == 1u;
    let first_entry = select(entry - DIRECTORY_SIDE - 1u, entry, is_forward);
    let upper = vec2(tile_of(first_entry), tile_of(first_entry + 1u));
    let lower = vec2(tile_of(first_entry + DIRECTORY_SIDE), tile_of(first_entry + DIRECTORY_SIDE + 1u));
    // The window starts this many rows and columns into the four tiles.
    let skipped = select(16u, 0u, is_forward);
    var rows: array<array<u32, 32>, PLANES>;
    for (var p = 0u; p < PLANES; p++) { // unrolled
        for (var v = 0u; v < 8u; v++) { // unrolled
            let vector = v + skipped / 4u;
            let tiles = select(upper, lower, vector >= VECTORS);
            let at = tiles * TILE_VECTORS + ((1u - half) * PLANES + p) * VECTORS + vector % VECTORS;
            let joined = (cells[at.x] >> vec4(skipped)) | (cells[at.y] << vec4(SIDE - skipped));
            for (var r = 0u; r < 4u; r++) { // unrolled
                rows[p][4u * v + r] = joined[r];
            }
        }
    }

    // A result takes the place of the row above it, and each generation has two rows fewer.
    for (var generation = 0u; generation < 4u; generation++) {
        for (var pair = 0u; pair < 15u; pair++) { // unrolled
            if pair < 12u || pair + generation < 15u {
                let lives = next_two_rows(
                    across(rows[0][2u * pair]),
                    across(rows[0][2u * pair + 1u]),
                    across(rows[0][2u * pair + 2u]),
                    across(rows[0][2u * pair + 3u]),
                );
                for (var r = 0u; r < 2u; r++) { // unrolled
                    var words: array<u32, PLANES>;
                    for (var p = 0u; p < PLANES; p++) { // unrolled
                        words[p] = rows[p][2u * pair + r + 1u];
                    }
                    for (var p = 0u; p < PLANES; p++) { // unrolled
                        rows[p][2u * pair + r] = next_plane(p, words, lives[r]);
                    }
                }
            }
        }
    }

    var tile = select(lower.y, upper.x, is_forward);
    var results: array<vec4<u32>, PLANES * VECTORS>;
    // The changes in each third of the rows.
    var changes: array<vec4<u32>, 3>;
    for (var p = 0u; p < PLANES; p++) { // unrolled
        for (var v = 0u; v < 6u; v++) { // unrolled
            let middle = vec4(rows[p][4u * v], rows[p][4u * v + 1u], rows[p][4u * v + 2u], rows[p][4u * v + 3u]);
            let result = (middle >> vec4(4u)) & vec4(ROW_MASK);
            results[p * VECTORS + v] = result;
            changes[v / 2u] |= result ^ cells[tile * TILE_VECTORS + (half * PLANES + p) * VECTORS + v];
        }
    }
    let anywhere = union_of(changes[0] | changes[1] | changes[2]);
    if anywhere == 0u {
        return;
    }
    if tile == 0u {
        tile = add_tile(entry);
        if tile == 0u {
            return;
        }
    }
    for (var v = 0u; v < TILE_HALF; v++) { // unrolled
        cells[tile * TILE_VECTORS + half * PLANES * VECTORS + v] = results[v];
    }

    let in_shared_rows = union_of(select(changes[0], changes[2], is_forward));
    let shared_columns = select(0xffu, 0xffff0000u, is_forward);
    for (var reader = 0u; reader < 4u; reader++) {
        let is_beside = reader % 2u == 1u;
        let seen = select(anywhere, in_shared_rows, reader >= 2u) & select(0xffffffffu, shared_columns, is_beside);
        if seen != 0u {
            let distance = reader % 2u + reader / 2u * DIRECTORY_SIDE;
            wake(select(entry - distance, entry + distance, is_forward), (pass_number + 1u) % PASSES);
        }
    }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    let parity = pass_number % 2u;
    let count = min(atomicLoad(&work.totals.listed[pass_number]), LIST_LENGTH);
    if id.x == 0u {
        atomicStore(&work.totals.listed[(pass_number + PASSES - 1u) % PASSES], 0u);
        atomicAdd(&work.totals.tiles_stepped, count);
    }
    for (var position = id.x; position < count; position += work.totals.step_threads) {
        let entry = work.lists[parity * LIST_LENGTH + position];
        atomicAnd(&directory[entry], ~(LISTED << parity));
        // A soup that is left to the CPU thus falls asleep.
        if !needs_cpu(slot_of(entry)) {
            step_tile(entry, 1u - parity);
        }
    }
}
