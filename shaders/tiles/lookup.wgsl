// Stepping a word of cells by looking each one up in a rule file's decision tree; see `world/rule/decision/tree.rs`.
// The bit planes are turned into bytes four cells at a time: those at the same bit of each byte of the word.
//
// `walk`, which follows the tree down from a root, is generated for the rule, and so are the constants.

// The entries of the tree, followed by its roots.
@group(2) @binding(0) var<storage, read> decision_tree: array<u32>;

const LOW_BITS = 0x01010101u;

// The states of the 3x3 squares of four cells, in reading order, with a byte for each of the four.
struct Square {
    above: vec3<u32>,
    level: vec3<u32>,
    below: vec3<u32>,
}

// Returns the states of one of the three rows, for the cells at `bit` of each byte.
fn states_of_row(around: Around, row: u32, bit: u32) -> vec3<u32> {
    var rows = around;
    var states = (rows[row] >> vec3(bit)) & vec3(LOW_BITS);
    for (var d = 0u; d < DIGITS; d++) { // unrolled
        states += ((rows[3u * (d + 1u) + row] >> vec3(bit)) & vec3(LOW_BITS)) << vec3(d);
    }
    return states;
}

// Returns the next state of the cell whose bytes start at the bit `shift`.
fn next_state(square: Square, shift: u32) -> u32 {
    var outcome = walk(decision_tree[FIRST_ROOT], square, shift);
    if ROOTS > 1u {
        for (var root = 1u; root < ROOTS && outcome == UNMATCHED; root++) {
            outcome = walk(decision_tree[FIRST_ROOT + root], square, shift);
        }
    }
    // Any outcome that is no state leaves the cell as it is.
    return select(outcome, extractBits(square.level.y, shift, 8u), outcome >= UNMATCHED);
}

fn next_planes(around: Around) -> Words {
    var next: Words;
    let columns = around[0] | around[1] | around[2];
    let near_cells = select(columns.x | columns.y | columns.z, ~0u, FILLS_EMPTY_SPACE);
    for (var bit = 0u; bit < 8u; bit++) {
        if ((near_cells >> bit) & LOW_BITS) != 0u {
            let square = Square(states_of_row(around, 0u, bit), states_of_row(around, 1u, bit), states_of_row(around, 2u, bit));
            var occupied = 0u;
            var states = 0u;
            for (var b = 0u; b < 4u; b++) { // unrolled
                let state = next_state(square, 8u * b);
                occupied |= min(state, 1u) << (8u * b);
                states |= state << (8u * b);
            }
            next[0] |= occupied << bit;
            for (var d = 0u; d < DIGITS; d++) { // unrolled
                next[d + 1u] |= (((states - occupied) >> d) & LOW_BITS) << bit;
            }
        }
    }
    return next;
}

