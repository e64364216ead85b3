// Horizontal sums, for the kernels of birth/survival rules. One of the circuit_*.wgsl files supplies `sum_three`,
// `Pair`, `sum_pair` and `next_cells`.

// A number from 0 to 3 for each cell of a word: x has the ones, and y the twos.
alias Sum = vec2<u32>;

// Adds each cell of a word to its left and right neighbours.
fn sum_across(row: Row, index: u32) -> Sum {
    let cells = across(row, index);
    return sum_three(cells.x, cells.y, cells.z);
}
