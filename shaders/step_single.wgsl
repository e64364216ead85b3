// One generation a pass, a word a thread. It serves for odd generations and slow speeds, and is the
// baseline of the benchmark.

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) thread: vec3<u32>) {
    if !pass_is_valid() {
        return;
    }
    let within = thread.x % CELL_WORDS;
    let at = tile_corner(thread.x / CELL_WORDS) + vec2(within % LINE_WORDS, within / LINE_WORDS);
    let y = i32(at.y);
    let here = load_ring(at.x, y);
    let pair = sum_pair(sum_ring(here)[0], sum_ring(load_ring(at.x, y + 1))[0]);
    let next = next_cells(pair, sum_ring(load_ring(at.x, y - 1))[0], here[0]);
    report_life(store_ring(at.x, at.y, Ring(next, 0u)));
}
