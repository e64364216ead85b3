// For the kernels of birth/survival rules, whose circuit gives `sum_three`, `Pair`, `sum_pair` and `next_cells`.

// Two bit planes: x has the ones, y the twos.
alias Sum = vec2<u32>;

// Each cell of a word, plus its left and right neighbours.
fn sum_across(row: Row, index: u32) -> Sum {
    let cells = across(row, index);
    return sum_three(cells.x, cells.y, cells.z);
}
