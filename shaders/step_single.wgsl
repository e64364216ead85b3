// One generation a pass, for odd generations and slow speeds. A thread takes ROWS rows of a strip.

const THREADS_PER_TILE = STRIPS * (TILE_SIDE / ROWS);

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) thread: vec3<u32>) {
    if !pass_is_valid() {
        return;
    }
    let within = thread.x % THREADS_PER_TILE;
    let corner = tile_corner(thread.x / THREADS_PER_TILE) + vec2(within % STRIPS * WORDS, within / STRIPS * ROWS);
    var upper = load_ring(corner.x, i32(corner.y));
    var a = sum_ring(load_ring(corner.x, i32(corner.y) - 1));
    var b = sum_ring(upper);
    var stored = 0u;
    for (var y = corner.y; y < corner.y + ROWS; y += 2u) {
        let lower = load_ring(corner.x, i32(y) + 1);
        let following = load_ring(corner.x, i32(y) + 2);
        let c = sum_ring(lower);
        let d = sum_ring(following);
        let next = step_rows(TwoRows(upper, lower), a, b, c, d, ring_inside(corner.x), i32(y));
        stored |= store_ring(corner.x, y, next.upper) | store_ring(corner.x, y + 1u, next.lower);
        upper = following;
        a = c;
        b = d;
    }
    report_life(stored);
}
