// Traces the groups of a soup that has fallen asleep, and looks them up. A *group* is a set of cells that are linked by
// being within two cells of each other. It belongs to the tile that has its first cell in reading order.

// A group is traced in a window of 32 x 32 cells, in which its first cell has this column and this row.
const FIRST_COLUMN = 15u;
const FIRST_ROW = 2u;
const MOST_SWEEPS = 16u;
const NOT_FOUND = 0xffffffffu;

// The rows of the window, with two more above and below that stay empty.
var<private> group_rows: array<u32, 36>;

// Fills `group_rows` with the cells that are linked to the one at `first`. Returns the number of rows from that cell down,
// or 0 if the group may go on outside the window.
fn trace(slot: u32, first: vec2<i32>) -> u32 {
    for (var y = 0u; y < 36u; y++) {
        group_rows[y] = 0u;
    }
    group_rows[2u + FIRST_ROW] = 1u << FIRST_COLUMN;
    let corner = first - vec2<i32>(vec2(FIRST_COLUMN, FIRST_ROW));
    var window: array<u32, 32>;
    var loaded = 0u;
    var bottom = FIRST_ROW;
    for (var sweep = 0u; sweep < MOST_SWEEPS; sweep++) {
        var has_grown = false;
        for (var y = 0u; y <= min(bottom + 2u, 31u); y++) {
            if y == loaded {
                window[y] = row_from(slot, corner + vec2(0, i32(y)));
                loaded++;
            }
            var near = group_rows[y] | group_rows[y + 1u] | group_rows[y + 2u] | group_rows[y + 3u] | group_rows[y + 4u];
            near |= (near << 1u) | (near >> 1u);
            let linked = window[y] & (near | (near << 1u) | (near >> 1u));
            if linked != group_rows[y + 2u] {
                group_rows[y + 2u] = linked;
                has_grown = true;
                bottom = max(bottom, y);
            }
        }
        if !has_grown {
            return select(bottom + 1u - FIRST_ROW, 0u, bottom >= 30u);
        }
    }
    return 0u;
}

// Returns the place of the traced group in `shapes`. `key_of` in `shape_table.rs` computes the same key.
fn find_shape(height: u32, left: u32) -> u32 {
    var key = vec2(height, 0u);
    for (var y = 0u; y < height; y++) {
        key.x = (key.x ^ (group_rows[2u + FIRST_ROW + y] >> left)) * 0x9e3779b1u;
        key.x ^= key.x >> 15u;
        key.y = (key.y + key.x) * 0x85ebca6bu;
        key.y ^= key.y >> 13u;
        key.x += key.y;
    }
    key.y |= 1u;
    var place = key.x % SHAPE_PLACES;
    while shapes.keys[place].y != 0u && any(shapes.keys[place] != key) {
        place = (place + 1u) % SHAPE_PLACES;
    }
    return select(place, NOT_FOUND, shapes.keys[place].y == 0u);
}

// What is done with a group depends on the stage. While the soup is still `RUNNING`, it is only checked.
fn use_group(slot: u32, height: u32) {
    var columns = 0u;
    var population = 0u;
    for (var y = 0u; y < height; y++) {
        columns |= group_rows[2u + FIRST_ROW + y];
        population += countOneBits(group_rows[2u + FIRST_ROW + y]);
    }
    let left = firstTrailingBit(columns);
    let stage = work.slots[slot].stage;
    if stage == SENDING {
        let at = atomicAdd(&work.slots[slot].cursor, 1u + height);
        output[at] = height;
        for (var y = 0u; y < height; y++) {
            output[at + 1u + y] = group_rows[2u + FIRST_ROW + y] >> left;
        }
        return;
    }
    let place = find_shape(height, left);
    if stage == COUNTING {
        atomicAdd(&shapes.counts[place], 1u);
        return;
    }
    atomicAdd(&work.slots[slot].population, population);
    atomicAdd(&work.slots[slot].output_words, 1u + height);
    if height == 0u || (columns & 0xc0000003u) != 0u {
        leave_to_cpu(slot);
    } else if place == NOT_FOUND {
        atomicOr(&work.slots[slot].flags, HAS_NEW_SHAPE);
    }
}

fn use_groups(entry: u32, tile: u32) {
    var untraced: array<u32, SIDE>;
    for (var y = 0u; y < SIDE; y++) {
        untraced[y] = live_row(tile, y);
    }
    var row = 0u;
    while row < SIDE {
        if untraced[row] == 0u {
            row++;
            continue;
        }
        let column = firstTrailingBit(untraced[row]);
        let height = trace(slot_of(entry), corner_of(entry) + vec2<i32>(vec2(column, row)));
        for (var y = row; y < SIDE; y++) {
            let traced = group_rows[2u + FIRST_ROW + y - row];
            let moved = select(traced >> (FIRST_COLUMN - column), traced << (column - FIRST_COLUMN), column >= FIRST_COLUMN);
            untraced[y] &= ~moved;
        }
        let before_first = group_rows[2] | group_rows[3] | (group_rows[2u + FIRST_ROW] % (1u << FIRST_COLUMN));
        if before_first == 0u {
            use_group(slot_of(entry), height);
        }
    }
}
