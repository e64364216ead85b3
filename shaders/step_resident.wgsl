// Hundreds of generations a pass, for a world so small that dispatching would cost more than
// stepping. The whole world stays in one workgroup, a row of ROW_WORDS words in each thread, so
// there are no margins to go stale.

// Two sets of each row's sums, used in turn. The entry after the last row stays zero.
const ENTRIES = THREADS + 1u;
var<workgroup> shared_sums: array<vec2<u32>, 2u * ROW_WORDS * ENTRIES>;

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) y: u32) {
    let last_row = band.height - 1u;
    let last_bit = (band.width - 1u) % 32u;
    let wraps = select(~0u, 0u, DEAD_EDGES);
    let up = select(y - 1u, select(last_row, THREADS, DEAD_EDGES), y == 0u);
    let down = select(y + 1u, select(0u, THREADS, DEAD_EDGES), y == last_row);
    var row: array<u32, ROW_WORDS>;
    for (var j = 0u; j < ROW_WORDS; j++) { // unrolled
        row[j] = source[y * LINE_WORDS + j];
    }
    for (var generation = 0u; generation < job.depth; generation++) {
        let exchange = generation % 2u * ROW_WORDS * ENTRIES;
        var sums: array<vec2<u32>, ROW_WORDS>;
        for (var j = 0u; j < ROW_WORDS; j++) { // unrolled
            var left = row[(j + ROW_WORDS - 1u) % ROW_WORDS];
            var right = (row[j] >> 1u) | (row[(j + 1u) % ROW_WORDS] << 31u);
            if j == 0u {
                left = (left << (31u - last_bit)) & wraps;
            }
            if j == ROW_WORDS - 1u {
                right = (row[j] >> 1u) | ((row[0] & 1u & wraps) << last_bit);
            }
            sums[j] = add(row[j], (row[j] << 1u) | (left >> 31u), right);
            shared_sums[exchange + j * ENTRIES + y] = sums[j];
        }
        workgroupBarrier();
        for (var j = 0u; j < ROW_WORDS; j++) { // unrolled
            let pair = sum_pair(sums[j], shared_sums[exchange + j * ENTRIES + down]);
            row[j] = next_cells(pair, shared_sums[exchange + j * ENTRIES + up], row[j]) & columns_inside(j);
        }
    }
    if y <= last_row && pass_is_valid() {
        var stored = 0u;
        for (var j = 0u; j < ROW_WORDS; j++) { // unrolled
            destination[y * LINE_WORDS + j] = row[j];
            stored |= row[j];
        }
        report_life(stored);
    }
}
