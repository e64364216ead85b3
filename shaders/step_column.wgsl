// DEPTH generations a pass, with no barriers: a thread walks down ROWS rows of its strip, two at a
// time, through a pipeline of DEPTH stages. Each stage is one generation ahead of the last, and
// one row behind it. The first 2 * DEPTH rows only fill the pipeline.

const THREADS_PER_TILE = STRIPS * (TILE_SIDE / ROWS);

// The last two rows that a stage was given.
struct Stage {
    upper_sums: Sums,
    lower_sums: Sums,
    lower: Ring,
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
    var stages: array<Stage, DEPTH>;
    var stored = 0u;
    for (var walked = 0u; walked < ROWS + 2u * DEPTH; walked += 2u) {
        let y = i32(corner.y + walked) - i32(DEPTH);
        var rows = TwoRows(load_ring(corner.x, y), load_ring(corner.x, y + 1));
        for (var s = 0u; s < DEPTH; s++) { // unrolled
            let old = stages[s];
            let fresh = Stage(sum_ring(rows.upper), sum_ring(rows.lower), rows.lower);
            stages[s] = fresh;
            rows = step_rows(
                TwoRows(old.lower, rows.upper),
                old.upper_sums, old.lower_sums, fresh.upper_sums, fresh.lower_sums,
                inside, y - 1 - i32(s),
            );
        }
        if walked >= 2u * DEPTH {
            let top = corner.y + walked - 2u * DEPTH;
            stored |= store_ring(corner.x, top, rows.upper) | store_ring(corner.x, top + 1u, rows.lower);
        }
    }
    report_life(stored);
}
