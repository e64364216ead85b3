// The kernel for birth/survival rules on software adapters, whose barriers are slow. One thread takes a whole tile
// and walks down it, ROWS rows at a time, through a pipeline of MAX_DEPTH stages. Each stage is one generation
// ahead of the previous stage, and one row behind it.

// The last two rows of a stage's previous input, followed by its new input.
alias Window = array<Row, ROWS + 2u>;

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
    var stages: array<array<Row, 2>, MAX_DEPTH>;
    // For each stage, the last row of the envelope that came with its previous input.
    var envelope_rows: array<Row, MAX_DEPTH>;
    var stored = 0u;
    // This is read once, because lavapipe would load it again for every stage.
    let depth = dispatch.depth;
    for (var walked = 0u; walked < TILE_HEIGHT + 2u * MARGIN; walked += ROWS) {
        let top = i32(walked) - i32(MARGIN);
        var rows = toggle_background(load_rows(task, walked, 0u), 0u);
        var envelope = rows;
        if HAS_ENVELOPE {
            rows = without(envelope, load_rows(task, walked, 1u));
        }
        for (var s = 0u; s < MAX_DEPTH; s++) { // unrolled
            var window: Window;
            window[0] = stages[s][0];
            window[1] = stages[s][1];
            for (var r = 0u; r < ROWS; r++) { // unrolled
                window[r + 2u] = rows[r];
            }
            stages[s] = array(rows[ROWS - 2u], rows[ROWS - 1u]);
            rows = step_window(window, s < depth);
            if DEAD_EDGES {
                rows = clear_outside(rows, inside, task.world, top - i32(s) - 1, min(s + 1u, depth));
            }
            if HAS_ENVELOPE {
                // The envelope falls one row behind too. A column has two ROWS.
                let earlier = envelope_rows[s];
                envelope_rows[s] = envelope[1];
                envelope[1] = envelope[0];
                envelope[0] = earlier;
                envelope = either(envelope, rows);
            }
        }
        if walked >= 2u * MARGIN {
            let row = walked - 2u * MARGIN;
            if HAS_ENVELOPE {
                stored |= store_with_envelope(rows, only_inside(envelope, inside, task.world, i32(row)), task.level.middle, row);
            } else {
                rows = toggle_background(rows, depth);
                stored |= store_rows(only_inside(rows, inside, task.world, i32(row)), task.level.middle, row);
            }
        }
    }
    report_life(stored);
}

// Returns the window without its first and last row, advanced by one generation if `steps` is true.
fn step_window(window: Window, steps: bool) -> Rows {
    var next: Rows;
    for (var j = 0u; j < 8u; j++) { // unrolled
        for (var p = 0u; p < PAIRS; p++) { // unrolled
            const r = 2u * p;
            let pair = sum_pair(sum_across(window[r + 1u], j), sum_across(window[r + 2u], j));
            let upper = next_cells(pair, sum_across(window[r], j), window[r + 1u][j]);
            let lower = next_cells(pair, sum_across(window[r + 3u], j), window[r + 2u][j]);
            next[r][j] = select(window[r + 1u][j], upper, steps);
            next[r + 1u][j] = select(window[r + 2u][j], lower, steps);
        }
    }
    return next;
}
