// Counts, for each word of the windows, the cells before it in its line; see rule.wgsl. A thread takes one line.

// Up to 64 lines of a window.
struct Lines {
    start: u32,
    pitch: u32,
    count: u32,
}

@group(0) @binding(1) var<storage, read_write> windows: array<u32>;
@group(0) @binding(2) var<storage, read> groups: array<Lines>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let lines = groups[dispatch.first + group.x];
    if thread >= lines.count {
        return;
    }
    let start = lines.start + thread * lines.pitch;
    var before = 0u;
    for (var word = start; word < start + lines.pitch; word++) {
        windows[rule.prefixes + word] = before;
        before += countOneBits(windows[word]);
    }
}
