// The kernel for birth/survival rules. One workgroup steps one tile through a pass. Each thread keeps ROWS whole
// rows in registers. In each generation it exchanges the sums of its first and last row with the threads above and
// below it.

const THREADS = (TILE_HEIGHT + 2u * MARGIN) / ROWS;

var<workgroup> first_sums: array<Quad, 4u * THREADS>;
var<workgroup> last_sums: array<Quad, 4u * THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = tasks[dispatch.first + group.x];
    let top = i32(thread * ROWS) - i32(MARGIN);
    var rows = toggle_background(load_rows(task, thread * ROWS, 0u), 0u);
    var envelope = rows;
    if HAS_ENVELOPE {
        rows = without(envelope, load_rows(task, thread * ROWS, 1u));
    }
    var inside: Row;
    for (var j = 0u; j < 8u; j++) { // unrolled
        inside[j] = bits_within(task.world, j);
    }

    for (var generation = 0u; generation < dispatch.depth; generation++) {
        var old = rows;
        var firsts: array<Sum, 8>;
        var lasts: array<Sum, 8>;
        for (var j = 0u; j < 8u; j++) { // unrolled
            firsts[j] = sum_across(old[0], j);
            lasts[j] = sum_across(old[ROWS - 1u], j);
        }
        workgroupBarrier();
        for (var q = 0u; q < 4u; q++) { // unrolled
            first_sums[q * THREADS + thread] = vec4(firsts[2u * q].x, firsts[2u * q].y, firsts[2u * q + 1u].x, firsts[2u * q + 1u].y);
            last_sums[q * THREADS + thread] = vec4(lasts[2u * q].x, lasts[2u * q].y, lasts[2u * q + 1u].x, lasts[2u * q + 1u].y);
        }
        workgroupBarrier();
        // Working on one column at a time keeps few registers in use.
        for (var q = 0u; q < 4u; q++) { // unrolled
            // The first and the last thread read each other's sums, which affects only the margins.
            let above = last_sums[q * THREADS + (thread + THREADS - 1u) % THREADS];
            let below = first_sums[q * THREADS + (thread + 1u) % THREADS];
            for (var k = 0u; k < 2u; k++) { // unrolled
                const j = 2u * q + k;
                // The sums of this thread's rows, and of the rows just above and below them.
                var sums: array<Sum, ROWS + 2u>;
                for (var r = 0u; r < ROWS; r++) { // unrolled
                    sums[r + 1u] = sum_across(old[r], j);
                }
                sums[0] = vec2(above[2u * k], above[2u * k + 1u]);
                sums[ROWS + 1u] = vec2(below[2u * k], below[2u * k + 1u]);
                for (var p = 0u; p < PAIRS; p++) { // unrolled
                    let pair = sum_pair(sums[2u * p + 1u], sums[2u * p + 2u]);
                    rows[2u * p][j] = next_cells(pair, sums[2u * p], old[2u * p][j]);
                    rows[2u * p + 1u][j] = next_cells(pair, sums[2u * p + 3u], old[2u * p + 1u][j]);
                }
            }
        }
        if DEAD_EDGES && task.is_at_edge != 0u {
            rows = clear_outside(rows, inside, task.world, top, generation + 1u);
        }
        if HAS_ENVELOPE {
            envelope = either(envelope, rows);
        }
    }

    if u32(top) >= TILE_HEIGHT || atomicLoad(&totals.survived) < dispatch.pass_index {
        return;
    }
    if HAS_ENVELOPE {
        report_life(store_with_envelope(rows, only_inside(envelope, inside, task.world, top), task.level.middle, u32(top)));
        return;
    }
    rows = toggle_background(rows, dispatch.depth);
    if !DEAD_EDGES && task.is_at_edge != 0u {
        rows = only_inside(rows, inside, task.world, top);
    }
    report_life(store_rows(rows, task.level.middle, u32(top)));
}
