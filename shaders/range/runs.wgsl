// Finds outcomes under any rule, by adding up runs; see rule.wgsl. A thread holds the sums of 32 cells as 32 numbers.
//
// A run has the cells before its end, less those before its start. For the first of the 32 cells, the prefixes give
// those numbers. Each further cell adds the bits that lie between it and the first.

// Returns the number of cells of a line before the column `col` of the word `at`, and the 32 cells from there on.
fn cells_around(at: u32, col: u32) -> vec2<u32> {
    let index = at + u32(i32(col) >> 5u);
    let skip = col & 31u;
    let low = windows[index];
    let before = windows[rule.prefixes + index] + countOneBits(low & ((1u << skip) - 1u));
    return vec2(before, (low >> skip) | ((windows[index + 1u] << 1u) << (31u - skip)));
}

// Returns a word with the byte `index` of each of four words.
fn bytes_at(a: u32, b: u32, c: u32, d: u32, index: u32) -> u32 {
    let first = ((a >> (8u * (index % 2u))) & 0x00ff00ffu) | ((b << (8u - 8u * (index % 2u))) & 0xff00ff00u);
    let second = ((c >> (8u * (index % 2u))) & 0x00ff00ffu) | ((d << (8u - 8u * (index % 2u))) & 0xff00ff00u);
    return ((first >> (16u * (index / 2u))) & 0x0000ffffu) | ((second << (16u - 16u * (index / 2u))) & 0xffff0000u);
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let strip = strip_for(group.x, thread);
    let conditions = current_conditions();
    var sums: array<u32, 32>;
    // With two sums, the thread goes down its strip twice.
    for (var turn = 0u; turn < rule.sum_count * strip.rows; turn++) {
        let is_second = turn >= strip.rows;
        let row = select(turn, turn - strip.rows, is_second);
        let at = strip.start + row * rule.layer_count * strip.pitch;
        var runs = rule.sums[u32(is_second)].change;
        if row == 0u || runs.first == runs.end {
            runs = rule.sums[u32(is_second)].whole;
            for (var cell = 0u; cell < 32u; cell++) { // unrolled
                sums[cell] = rule.empty_sum;
            }
        }
        for (var entry = runs.first; entry < runs.end; entry += 2u) {
            let one = rule.entries[entry];
            let other = rule.entries[entry + 1u];
            let one_start = cells_around(at + one.x * strip.pitch, one.y);
            let one_end = cells_around(at + one.x * strip.pitch, one.z);
            let other_start = cells_around(at + other.x * strip.pitch, other.y);
            let other_end = cells_around(at + other.x * strip.pitch, other.z);
            var total = one_end.x - one_start.x + other_end.x - other_start.x;
            for (var b = 0u; b < 4u; b++) { // unrolled
                // The cells at the two starts are subtracted by counting their complements, which adds 2 too much for each.
                let bits = bytes_at(one_end.y, other_end.y, ~one_start.y, ~other_start.y, b);
                for (var i = 0u; i < 8u; i++) { // unrolled
                    sums[8u * b + i] += one.w * (total + countOneBits(bits & (0x01010101u * ((1u << i) - 1u))) - 2u * i);
                }
                total += countOneBits(bits) - 16u;
            }
        }
        let alive = windows[at];
        var lives = 0u;
        for (var entry = conditions.birth.first; entry < conditions.survival.end; entry++) {
            let interval = rule.entries[entry];
            var within = 0u;
            for (var cell = 0u; cell < 32u; cell++) { // unrolled
                if sums[cell] - interval.x <= interval.y {
                    within |= 1u << cell;
                }
            }
            lives |= within & select(alive, ~alive, entry < conditions.birth.end);
        }
        let outcome = strip.outcome + row * TILE_WORDS;
        if is_second {
            let even_cells = EVEN_COLUMNS << ((strip.top + row) % 2u);
            lives = (outcomes[outcome] & even_cells) | (lives & ~even_cells);
        }
        outcomes[outcome] = lives;
    }
}
