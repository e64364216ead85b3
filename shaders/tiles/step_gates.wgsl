// Like step.wgsl, but for a rule with its own circuit. Threads exchange the live cells of their first and last rows
// instead of sums.

const THREADS = (TILE_HEIGHT + 2u * MARGIN) / ROWS;

var<workgroup> first_rows: array<Quad, 2u * THREADS>;
var<workgroup> last_rows: array<Quad, 2u * THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = tasks[dispatch.first + group.x];
    let top = i32(thread * ROWS) - i32(MARGIN);
    var planes = load_planes(task, thread * ROWS);
    var inside: Row;
    for (var j = 0u; j < 8u; j++) { // unrolled
        inside[j] = bits_within(task.world, j);
    }

    for (var generation = 0u; generation < dispatch.depth; generation++) {
        let first = planes[0][0];
        let last = planes[0][ROWS - 1u];
        workgroupBarrier();
        for (var h = 0u; h < 2u; h++) { // unrolled
            first_rows[h * THREADS + thread] = vec4(first[4u * h], first[4u * h + 1u], first[4u * h + 2u], first[4u * h + 3u]);
            last_rows[h * THREADS + thread] = vec4(last[4u * h], last[4u * h + 1u], last[4u * h + 2u], last[4u * h + 3u]);
        }
        workgroupBarrier();
        var above: Row;
        var below: Row;
        for (var h = 0u; h < 2u; h++) { // unrolled
            // The first and the last thread read each other's rows, which affects only the margins.
            let upper = last_rows[h * THREADS + (thread + THREADS - 1u) % THREADS];
            let lower = first_rows[h * THREADS + (thread + 1u) % THREADS];
            for (var j = 0u; j < 4u; j++) { // unrolled
                above[4u * h + j] = upper[j];
                below[4u * h + j] = lower[j];
            }
        }
        planes = step_planes(above, planes, below, true);
        if DEAD_EDGES && task.is_at_edge != 0u {
            planes[0] = clear_outside(planes[0], inside, task.world, top, generation + 1u);
        }
    }

    if u32(top) < TILE_HEIGHT && atomicLoad(&totals.survived) >= dispatch.pass_index {
        report_life(store_planes(planes, task, inside, u32(top)));
    }
}
