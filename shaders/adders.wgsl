// Counting neighbours for 32 cells at once. A number is held as bit planes: x ones, y twos, z fours.
// `next_cells(pair, third, cells)`, which applies the rule, is generated.

fn add(a: u32, b: u32, c: u32) -> vec2<u32> {
    let odd = b ^ c;
    return vec2(odd ^ a, (odd & a) | (b & c));
}

// Each cell of `word` plus its left and right neighbours.
fn sum_across(left: u32, word: u32, right: u32) -> vec2<u32> {
    return add(word, (word << 1u) | (left >> 31u), (word >> 1u) | (right << 31u));
}

// The sum of two rows' sums, which serves both of those rows.
fn sum_pair(upper: vec2<u32>, lower: vec2<u32>) -> vec3<u32> {
    return vec3(upper.x ^ lower.x, add(upper.x & lower.x, upper.y, lower.y));
}
