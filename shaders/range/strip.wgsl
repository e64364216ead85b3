// Which cells a thread of bit_sliced.wgsl or runs.wgsl works on; see rule.wgsl. The dispatch's range counts strips.

// Where a tile of the batch lies in its window.
struct Place {
    // The offset of its top left word in layer 0, and the words in a line.
    start: u32,
    pitch: u32,
    // How many of its words and rows are inside the world.
    words: u32,
    rows: u32,
}

struct Strip {
    // The offset in the windows of its first word, and the words from one line to the next.
    start: u32,
    pitch: u32,
    // The offset in the outcomes of its first word.
    outcome: u32,
    // Its first row in the tile, and its number of rows, which is 0 outside the world.
    top: u32,
    rows: u32,
}

@group(0) @binding(1) var<storage, read> windows: array<u32>;
// The plain rows of one tile after another.
@group(0) @binding(2) var<storage, read_write> outcomes: array<u32>;
@group(0) @binding(3) var<storage, read> places: array<Place>;

fn strip_for(group: u32, thread: u32) -> Strip {
    let index = dispatch.first + 64u * group + thread;
    let word = index % TILE_WORDS;
    // This counts the rows of all tiles of the batch. A spare thread must not look past the last tile.
    let row = min(index, dispatch.end - 1u) / TILE_WORDS * rule.strip_rows;
    let top = row % TILE_HEIGHT;
    let place = places[row / TILE_HEIGHT];
    var strip: Strip;
    strip.start = place.start + top * rule.layer_count * place.pitch + word;
    strip.pitch = place.pitch;
    strip.outcome = row * TILE_WORDS + word;
    strip.top = top;
    if index < dispatch.end && word < place.words && top < place.rows {
        strip.rows = min(rule.strip_rows, place.rows - top);
    }
    return strip;
}

fn current_conditions() -> Conditions {
    return rule.conditions[dispatch.inversions & 1u];
}
