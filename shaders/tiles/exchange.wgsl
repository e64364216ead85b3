// For kernels in which a workgroup shares a tile, and each thread has ROWS consecutive rows of it: passing the first
// and the last of those rows to the threads above and below.

const THREADS = (TILE_HEIGHT + 2u * MARGIN) / ROWS;

var<workgroup> first_rows: array<Quad, 2u * THREADS>;
var<workgroup> last_rows: array<Quad, 2u * THREADS>;

struct AdjacentRows {
    above: Row,
    below: Row,
}

// Takes one plane of this thread's rows. All threads must call it together.
fn exchange_rows(rows: Rows, thread: u32) -> AdjacentRows {
    let first = rows[0];
    let last = rows[ROWS - 1u];
    workgroupBarrier();
    for (var h = 0u; h < 2u; h++) { // unrolled
        first_rows[h * THREADS + thread] = vec4(first[4u * h], first[4u * h + 1u], first[4u * h + 2u], first[4u * h + 3u]);
        last_rows[h * THREADS + thread] = vec4(last[4u * h], last[4u * h + 1u], last[4u * h + 2u], last[4u * h + 3u]);
    }
    workgroupBarrier();
    var adjacent: AdjacentRows;
    for (var h = 0u; h < 2u; h++) { // unrolled
        // The first and the last thread read each other's rows, which affects only the margins.
        let upper = last_rows[h * THREADS + (thread + THREADS - 1u) % THREADS];
        let lower = first_rows[h * THREADS + (thread + 1u) % THREADS];
        for (var j = 0u; j < 4u; j++) { // unrolled
            adjacent.above[4u * h + j] = upper[j];
            adjacent.below[4u * h + j] = lower[j];
        }
    }
    return adjacent;
}
