// What the dispatches of a round work on, and where they report.

struct Dispatch {
    // The first of `tasks`, or of the imports, and the one after the last.
    first: u32,
    end: u32,
    // The number of this pass in its series, and the generations in it.
    pass_index: u32,
    depth: u32,
    // The one to survey.
    plane: u32,
    // Bit n is `Logic::is_inverted` after n generations of the pass.
    inversions: u32,
}

// Where three tiles that lie side by side start in their page. A missing one is the empty tile at 0.
struct Neighbours {
    left: u32,
    middle: u32,
    right: u32,
}

// One tile to step.
struct TileTask {
    above: Neighbours,
    level: Neighbours,
    below: Neighbours,
    // Where the cells start that it imports, or 0 if there are none.
    overlay: u32,
    // Not 0 if the tile or its margin reaches out of the `world`.
    is_at_edge: u32,
    world: Area,
}

struct Totals {
    // How many passes have left something alive. The passes after one that did not are void, which
    // keeps the last living state. It starts at the largest u32 where that is not wanted.
    survived: atomic<u32>,
    changed_tiles: atomic<u32>,
    // The sums of the tiles' populations modulo 256, and divided by 256.
    population_low: atomic<u32>,
    population_high: atomic<u32>,
}

// Not a uniform: lavapipe would compile the shader anew for its values at every dispatch, and leak it.
@group(1) @binding(0) var<storage, read> dispatch: Dispatch;
@group(1) @binding(1) var<storage, read> tasks: array<TileTask>;
@group(1) @binding(2) var<storage, read_write> totals: Totals;
