// Conway's rule in the fewest two-input gates that a search has found.

struct Pair {
    upper_ones: u32,
    ones_differ: u32,
    twos_differ: u32,
    both_twos: u32,
    tilt: u32,
}

fn sum_three(a: u32, b: u32, c: u32) -> vec2<u32> {
    let odd = a ^ c;
    return vec2(odd ^ b, (odd & b) | (~odd & a));
}

// Computes the gates that the results for two neighbouring rows share.
fn sum_pair(upper: vec2<u32>, lower: vec2<u32>) -> Pair {
    let twos_differ = upper.y ^ lower.y;
    return Pair(upper.x, upper.x ^ lower.x, twos_differ, upper.y & lower.y, upper.x ^ twos_differ);
}

// `cells` are in one row of the pair, and `third` is the sum of the row on their other side.
fn next_cells(pair: Pair, third: vec2<u32>, cells: u32) -> u32 {
    let mixed = pair.ones_differ | (pair.upper_ones ^ third.x);
    let odd_or_alive = (pair.ones_differ ^ third.x) | cells;
    return odd_or_alive & ((mixed | pair.tilt) ^ pair.both_twos) & ~(pair.twos_differ ^ third.y ^ mixed);
}
