// Like step_gates_column.wgsl, but a cell sees every plane of its neighbours; see around.wgsl. ROWS is 1.

alias Planes = array<Rows, PLANES>;

// Returns `level` advanced by one generation.
fn step_row(above: Planes, level: Planes, below: Planes) -> Planes {
    var next: Planes;
    for (var j = 0u; j < 8u; j++) { // unrolled
        var around: Around;
        for (var p = 0u; p < PLANES; p++) { // unrolled
            around[3u * p] = across(above[p][0], j);
            around[3u * p + 1u] = across(level[p][0], j);
            around[3u * p + 2u] = across(below[p][0], j);
        }
        let words = next_planes(around);
        for (var p = 0u; p < PLANES; p++) { // unrolled
            next[p][0][j] = words[p];
        }
    }
    return next;
}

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
    // For each stage, which computes one generation: its last two rows of input.
    var levels: array<Planes, MAX_DEPTH>;
    var aboves: array<Planes, MAX_DEPTH>;
    var stored = 0u;
    let depth = dispatch.depth;
    for (var walked = 0u; walked < TILE_HEIGHT + 2u * MARGIN; walked++) {
        var planes: Planes;
        for (var p = 0u; p < PLANES; p++) { // unrolled
            planes[p] = load_rows(task, walked, p);
        }
        for (var s = 0u; s < MAX_DEPTH; s++) { // unrolled
            let level = levels[s];
            let next = step_row(aboves[s], level, planes);
            aboves[s] = level;
            levels[s] = planes;
            for (var p = 0u; p < PLANES; p++) { // unrolled
                for (var j = 0u; j < 8u; j++) { // unrolled
                    planes[p][0][j] = select(level[p][0][j], next[p][0][j], s < depth);
                }
                if DEAD_EDGES {
                    planes[p] = only_inside(planes[p], inside, task.world, i32(walked) - i32(MARGIN + s + 1u));
                }
            }
        }
        if walked >= 2u * MARGIN {
            let top = walked - 2u * MARGIN;
            for (var p = 0u; p < PLANES; p++) { // unrolled
                stored |= store_rows(only_inside(planes[p], inside, task.world, i32(top)), task.level.middle + p * PLANE_QUADS, top);
            }
        }
    }
    report_life(stored);
}
