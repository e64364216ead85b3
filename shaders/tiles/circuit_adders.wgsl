// The circuit for any birth/survival rule, which adds up all nine cells in binary.
//
// Three functions are generated for the rule. `sums_0_to_3` is the outcome for the lowest sums, and `flips_4_to_7`
// and `flips_8_and_9` say where it differs for the higher ones. Flipping a result takes fewer gates than choosing
// between two.

struct Pair {
    ones: u32,
    twos: u32,
    fours: u32,
}

fn sum_three(a: u32, b: u32, c: u32) -> vec2<u32> {
    let odd = a ^ c;
    return vec2(odd ^ b, (odd & b) | (a & c));
}

fn sum_pair(upper: vec2<u32>, lower: vec2<u32>) -> Pair {
    let higher = sum_three(upper.y, upper.x & lower.x, lower.y);
    return Pair(upper.x ^ lower.x, higher.x, higher.y);
}

fn next_cells(pair: Pair, third: vec2<u32>, cells: u32) -> u32 {
    let ones = pair.ones ^ third.x;
    let higher = sum_three(pair.twos, pair.ones & third.x, third.y);
    let fours = higher.y ^ pair.fours;
    let eights = higher.y & pair.fours;
    let low = sums_0_to_3(cells, higher.x, ones);
    return low ^ (fours & flips_4_to_7(cells, higher.x, ones)) ^ (eights & flips_8_and_9(cells, higher.x, ones));
}
