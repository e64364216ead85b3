// What one dispatch works on, and where it reports.

struct Job {
    // A range of `tiles`.
    first: u32,
    count: u32,
    // The number of this pass within its round, and the generations in it.
    pass_index: u32,
    depth: u32,
    // Bit n stands for n neighbours.
    birth: u32,
    survival: u32,
    // Fills the struct to 16 bytes' alignment, which GL wants.
    unused: vec2<u32>,
}

struct Results {
    // How many passes have left something alive. The passes after one that did not are void, which
    // keeps the last living state. It starts at the largest u32 where that is not wanted.
    survived: atomic<u32>,
    // For each entry of `tiles`: the population, plus 2^24 for each patch that changed.
    reports: array<atomic<u32>>,
}

@group(1) @binding(0) var<uniform> job: Job;
// The awake tiles, each as its row << 16 | its column.
@group(1) @binding(1) var<storage, read> tiles: array<u32>;
@group(1) @binding(2) var<storage, read_write> results: Results;

// The first word (x) and row (y) of the job's tile number `slot`.
fn tile_corner(slot: u32) -> vec2<u32> {
    let tile = tiles[job.first + slot];
    return vec2((tile & 0xffffu) * LINE_WORDS, (tile >> 16u) * TILE_SIDE);
}
