// DEPTH generations a pass, with no barriers: a thread walks down ROWS rows of its strip, PAIRS
// pairs at a time, through a pipeline of DEPTH stages. Each stage is one generation ahead of the
// last, and one row behind it. The first 2 * DEPTH rows only fill the pipeline.

const THREADS_PER_TILE = STRIPS * (TILE_SIDE / ROWS);
alias Stride = array<TwoRows, PAIRS>;

// The next generation of the rows from `y - 1`, given those from `y` and the two `before` them.
// Summing those two again is cheaper than carrying their sums from one stride to the next.
fn step_stride(before: TwoRows, rows: Stride, inside: Ring, y: i32) -> Stride {
    var next: Stride;
    var a = sum_ring(before.upper);
    var b = sum_ring(before.lower);
    var upper = before.lower;
    for (var p = 0u; p < PAIRS; p++) { // unrolled
        let c = sum_ring(rows[p].upper);
        let d = sum_ring(rows[p].lower);
        next[p] = step_rows(TwoRows(upper, rows[p].upper), a, b, c, d, inside, y - 1 + i32(2u * p));
        a = c;
        b = d;
        upper = rows[p].lower;
    }
    return next;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3<u32>) {
    let slot = thread.x / THREADS_PER_TILE;
    if slot >= job.count || !pass_is_valid() {
        return;
    }
    let within = thread.x % THREADS_PER_TILE;
    let corner = tile_corner(slot) + vec2(within % STRIPS * WORDS, within / STRIPS * ROWS);
    let inside = ring_inside(corner.x);
    // The last two rows that each stage was given.
    var stages: array<TwoRows, DEPTH>;
    var stored = 0u;
    for (var walked = 0u; walked < ROWS + 2u * DEPTH; walked += 2u * PAIRS) {
        let y = i32(corner.y + walked) - i32(DEPTH);
        var rows: Stride;
        for (var p = 0u; p < PAIRS; p++) { // unrolled
            rows[p] = TwoRows(load_ring(corner.x, y + i32(2u * p)), load_ring(corner.x, y + i32(2u * p) + 1));
        }
        for (var s = 0u; s < DEPTH; s++) { // unrolled
            let before = stages[s];
            stages[s] = rows[PAIRS - 1u];
            rows = step_stride(before, rows, inside, y - i32(s));
        }
        if walked >= 2u * DEPTH {
            for (var p = 0u; p < PAIRS; p++) { // unrolled
                let top = corner.y + walked - 2u * DEPTH + 2u * p;
                stored |= store_ring(corner.x, top, rows[p].upper) | store_ring(corner.x, top + 1u, rows[p].lower);
            }
        }
    }
    report_life(stored);
}
