// Like step_column.wgsl, but for a rule with its own circuit. A thread walks down a tile one row at a time, so ROWS
// is 1.

@compute @workgroup_size(TILES)
fn main(@builtin(global_invocation_id) thread: vec3<u32>) {
    if dispatch.first + thread.x >= dispatch.end || atomicLoad(&totals.survived) < dispatch.pass_index {
        return;
    }
    let task = tasks[dispatch.first + thread.x];
    var inside: Row;
    for (var j = 0u; j < 8u; j++) { // unrolled
        inside[j] = bits_within(task.world, j);
    }
    // For each stage: its previous input row, and the live cells of the row above that.
    var levels: array<Planes, MAX_DEPTH>;
    var aboves: array<Row, MAX_DEPTH>;
    var stored = 0u;
    let depth = dispatch.depth;
    for (var walked = 0u; walked < TILE_HEIGHT + 2u * MARGIN; walked++) {
        var planes = load_planes(task, walked);
        for (var s = 0u; s < MAX_DEPTH; s++) { // unrolled
            let level = levels[s];
            levels[s] = planes;
            planes = step_planes(aboves[s], level, planes[0][0], s < depth);
            aboves[s] = level[0][0];
            if DEAD_EDGES {
                let top = i32(walked) - i32(MARGIN + s + 1u);
                planes[0] = clear_outside(planes[0], inside, task.world, top, min(s + 1u, depth));
            }
        }
        if walked >= 2u * MARGIN {
            stored |= store_planes(planes, task, inside, walked - 2u * MARGIN);
        }
    }
    report_life(stored);
}
