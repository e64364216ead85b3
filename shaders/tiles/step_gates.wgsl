// Like step.wgsl, but for a rule with its own circuit. Threads exchange the live cells of their first and last rows
// instead of sums.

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
        let adjacent = exchange_rows(planes[0], thread);
        planes = step_planes(adjacent.above, planes, adjacent.below, true);
        if DEAD_EDGES && task.is_at_edge != 0u {
            planes[0] = clear_outside(planes[0], inside, task.world, top, generation + 1u);
        }
    }

    if u32(top) < TILE_HEIGHT && atomicLoad(&totals.survived) >= dispatch.pass_index {
        report_life(store_planes(planes, task, inside, u32(top)));
    }
}
