// The kernel for History, Super, Investigator and rule files. It is like step_gates.wgsl, but a cell sees every plane of
// its neighbours; see around.wgsl.

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let task = tasks[dispatch.first + group.x];
    let top = i32(thread * ROWS) - i32(MARGIN);
    var planes: array<Rows, PLANES>;
    for (var p = 0u; p < PLANES; p++) { // unrolled
        planes[p] = load_rows(task, thread * ROWS, p);
    }
    var inside: Row;
    for (var j = 0u; j < 8u; j++) { // unrolled
        inside[j] = bits_within(task.world, j);
    }

    for (var generation = 0u; generation < dispatch.depth; generation++) {
        // For each plane: the row above this thread's, its own rows, and the row below.
        var windows: array<array<Row, ROWS + 2u>, PLANES>;
        for (var p = 0u; p < PLANES; p++) { // unrolled
            let adjacent = exchange_rows(planes[p], thread);
            windows[p][0] = adjacent.above;
            windows[p][ROWS + 1u] = adjacent.below;
            for (var r = 0u; r < ROWS; r++) { // unrolled
                windows[p][r + 1u] = planes[p][r];
            }
        }
        for (var j = 0u; j < 8u; j++) { // unrolled
            var columns: array<array<vec3<u32>, ROWS + 2u>, PLANES>;
            for (var p = 0u; p < PLANES; p++) { // unrolled
                for (var r = 0u; r < WINDOW_ROWS; r++) { // unrolled
                    columns[p][r] = across(windows[p][r], j);
                }
            }
            for (var r = 0u; r < ROWS; r++) { // unrolled
                var around: Around;
                for (var p = 0u; p < PLANES; p++) { // unrolled
                    for (var k = 0u; k < 3u; k++) { // unrolled
                        around[3u * p + k] = columns[p][r + k];
                    }
                }
                let next = next_planes(around);
                for (var p = 0u; p < PLANES; p++) { // unrolled
                    planes[p][r][j] = next[p];
                }
            }
        }
        if DEAD_EDGES && task.is_at_edge != 0u {
            for (var p = 0u; p < PLANES; p++) { // unrolled
                planes[p] = only_inside(planes[p], inside, task.world, top);
            }
        }
    }

    if u32(top) < TILE_HEIGHT && atomicLoad(&totals.survived) >= dispatch.pass_index {
        var stored = 0u;
        for (var p = 0u; p < PLANES; p++) { // unrolled
            stored |= store_rows(only_inside(planes[p], inside, task.world, top), task.level.middle + p * PLANE_QUADS, u32(top));
        }
        report_life(stored);
    }
}
