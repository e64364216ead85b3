// Up to 16 generations a pass, a workgroup a tile. A thread keeps ROWS rows of its strip in
// registers, and before each generation swaps its first and last rows with the threads above and
// below it. Together the threads cover the tile and 16 rows more at each end.

const MARGIN = 16u;
const THREADS = STRIPS * ((TILE_SIDE + 2u * MARGIN) / ROWS);

// Two sets, used in turn, so that one barrier a generation is enough.
var<workgroup> first_rows: array<u32, 2u * RING * THREADS>;
var<workgroup> last_rows: array<u32, 2u * RING * THREADS>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let corner = tile_corner(group.x);
    let first = corner.x + thread % STRIPS * WORDS;
    let top = i32(corner.y + thread / STRIPS * ROWS) - i32(MARGIN);
    let inside = ring_inside(first);
    var rows: array<TwoRows, PAIRS>;
    for (var p = 0u; p < PAIRS; p++) { // unrolled
        rows[p] = TwoRows(load_ring(first, top + i32(2u * p)), load_ring(first, top + i32(2u * p) + 1));
    }
    for (var generation = 0u; generation < job.depth; generation++) {
        let exchange = generation % 2u * RING * THREADS;
        for (var j = 0u; j < RING; j++) { // unrolled
            first_rows[exchange + j * THREADS + thread] = rows[0].upper[j];
            last_rows[exchange + j * THREADS + thread] = rows[PAIRS - 1u].lower[j];
        }
        workgroupBarrier();
        // The outermost threads read each other's rows, which spoils only the margins.
        var outer: TwoRows;
        for (var j = 0u; j < RING; j++) { // unrolled
            outer.upper[j] = last_rows[exchange + j * THREADS + (thread + THREADS - STRIPS) % THREADS];
            outer.lower[j] = first_rows[exchange + j * THREADS + (thread + STRIPS) % THREADS];
        }
        var a = sum_ring(outer.upper);
        var b = sum_ring(rows[0].upper);
        for (var p = 0u; p < PAIRS; p++) { // unrolled
            var following = outer.lower;
            if p + 1u < PAIRS {
                following = rows[(p + 1u) % PAIRS].upper;
            }
            let c = sum_ring(rows[p].lower);
            let d = sum_ring(following);
            rows[p] = step_rows(rows[p], a, b, c, d, inside, top + i32(2u * p));
            a = c;
            b = d;
        }
    }
    if !pass_is_valid() {
        return;
    }
    var stored = 0u;
    for (var p = 0u; p < PAIRS; p++) { // unrolled
        // The margin and ROWS are even, so a pair is in the tile or out of it together.
        let y = u32(top + i32(2u * p));
        if y - corner.y < TILE_SIDE {
            stored |= store_ring(first, y, rows[p].upper) | store_ring(first, y + 1u, rows[p].lower);
        }
    }
    report_life(stored);
}
