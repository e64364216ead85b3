// Stepping all planes, for rules that have their own circuit and perhaps dying states. In a stored tile, plane 0
// has the cells that are not dead. Inside a kernel it has only those that are alive. The DIGITS other planes have
// the binary digits of the cells' ages.
//
// `next_cells` and `next_plane` are generated for the rule.

alias Planes = array<Rows, PLANES>;

// Converts plane 0 from its stored form to the kernel's, or back.
fn toggle_dying(planes: Planes) -> Planes {
    var toggled = planes;
    for (var r = 0u; r < ROWS; r++) { // unrolled
        for (var j = 0u; j < 8u; j++) { // unrolled
            var dying = 0u;
            for (var d = 0u; d < DIGITS; d++) { // unrolled
                dying |= planes[d + 1u][r][j];
            }
            toggled[0][r][j] ^= dying;
        }
    }
    return toggled;
}

fn load_planes(task: TileTask, line: u32) -> Planes {
    var planes: Planes;
    for (var p = 0u; p < PLANES; p++) { // unrolled
        planes[p] = load_rows(task, line, p);
    }
    planes[0] = toggle_background(planes[0], 0u);
    return toggle_dying(planes);
}

// Stores the planes, and returns the bitwise OR of their words.
fn store_planes(planes: Planes, task: TileTask, inside: Row, top: u32) -> u32 {
    var toggled = toggle_dying(planes);
    toggled[0] = toggle_background(toggled[0], dispatch.depth);
    var stored = 0u;
    for (var p = 0u; p < PLANES; p++) { // unrolled
        stored |= store_rows(only_inside(toggled[p], inside, task.world, i32(top)), task.level.middle + p * PLANE_QUADS, top);
    }
    return stored;
}

// Returns the planes advanced by one generation if `steps` is true, and otherwise unchanged. `above` and `below`
// have the live cells of the neighbouring rows.
fn step_planes(above: Row, planes: Planes, below: Row, steps: bool) -> Planes {
    var window: array<Row, ROWS + 2u>;
    window[0] = above;
    window[ROWS + 1u] = below;
    for (var r = 0u; r < ROWS; r++) { // unrolled
        window[r + 1u] = planes[0][r];
    }
    var next: Planes;
    for (var j = 0u; j < 8u; j++) { // unrolled
        for (var r = 0u; r < ROWS; r++) { // unrolled
            let lives = next_cells(across(window[r], j), across(window[r + 1u], j), across(window[r + 2u], j));
            var words: array<u32, PLANES>;
            for (var p = 0u; p < PLANES; p++) { // unrolled
                words[p] = planes[p][r][j];
            }
            for (var p = 0u; p < PLANES; p++) { // unrolled
                next[p][r][j] = select(words[p], next_plane(p, words, lives), steps);
            }
        }
    }
    return next;
}
