// What the shaders for Larger than Life know of the rule. `src/life/engine/tiled/logic/range.rs` defines window, layer,
// sum, run, term and threshold.
//
// A generation takes up to four shaders for each batch of tiles:
//
// 1. gather.wgsl copies the cells into windows, each of which serves a rectangle of tiles.
// 2. prefix.wgsl counts the cells along the rows of the windows, if the next shader needs that.
// 3. bit_sliced.wgsl or runs.wgsl finds the *outcome* of each cell: whether it is born or survives, unless it is dying.
// 4. apply.wgsl makes the next generation of the tiles from the outcomes.
//
// Windows and outcomes are *plain*: cell x of a row is bit x % 32 of word x / 32. A window has a *line* for each layer of
// its first row, then for each layer of the next, and so on.

// The words in a plain row of a tile.
const TILE_WORDS = TILE_WIDTH / 32u;
const EVEN_COLUMNS = 0x55555555u;

// Some of the rule's `entries`. `end` is exclusive.
struct Span {
    first: u32,
    end: u32,
}

struct Layer {
    // An entry for each state in the layer, whose x has a bit for each plane in which that state is set.
    states: Span,
    // The cells of a word that the layer keeps, in even and in odd rows.
    kept_in_even_rows: u32,
    kept_in_odd_rows: u32,
}

// An entry for a run has its line, counted from the cell's own in layer 0, its start, its end and its weight. Runs come in
// pairs of one weight.
struct Sum {
    whole: Span,
    // This is empty if each row starts afresh.
    change: Span,
}

// For runs.wgsl, each has an entry for each interval, with its first sum and its length less one. For bit_sliced.wgsl,
// `birth` has an entry for each digit of each pair of thresholds. Its x and y are all ones where that digit is 0.
struct Conditions {
    birth: Span,
    survival: Span,
}

struct Rule {
    planes: u32,
    last_age: u32,
    layer_count: u32,
    sum_count: u32,
    reach_down: u32,
    empty_sum: u32,
    // A thread finds the outcomes of a *strip*, which is one word wide and has this many rows.
    strip_rows: u32,
    // The distance in words from the windows to their prefixes.
    prefixes: u32,
    layers: array<Layer, 5>,
    sums: array<Sum, 2>,
    // For even and for odd generations.
    conditions: array<Conditions, 2>,
    entries: array<Quad>,
}

@group(0) @binding(0) var<storage, read> rule: Rule;
