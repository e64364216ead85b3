// Conway's rule in 7.5 three-input gates for each word. Each expression is one gate, written in the form that a
// compiler is least likely to split. Timing the kernel shapes shows whether this circuit is faster on a given
// adapter.

struct Pair {
    upper_ones: u32,
    lower_ones: u32,
    first: u32,
    second: u32,
    third: u32,
}

fn sum_three(a: u32, b: u32, c: u32) -> vec2<u32> {
    return vec2(~c ^ (~a ^ b), (a & c) | (b & (c ^ a)));
}

fn sum_pair(upper: vec2<u32>, lower: vec2<u32>) -> Pair {
    let first = (~lower.x | lower.y) & (upper.y | (lower.y & ~lower.x));
    let second = (lower.y & upper.y) ^ (lower.x & (~upper.y ^ (lower.x & ~lower.y)));
    let third = (first ^ upper.x) & (~lower.x ^ (upper.x | ~first));
    return Pair(upper.x, lower.x, first, second, third);
}

fn next_cells(pair: Pair, third: vec2<u32>, cells: u32) -> u32 {
    let carry = third.x ^ (~pair.third & (third.x ^ pair.first));
    let three_or_four = (carry | pair.second) ^ (third.y | (pair.second & (third.y ^ carry)));
    let odd = pair.lower_ones ^ (third.x ^ pair.upper_ones);
    return three_or_four & (odd | cells);
}
