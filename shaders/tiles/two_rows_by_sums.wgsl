// Like two_rows_by_gates.wgsl, but for a birth/survival rule. One of the circuit_*.wgsl files supplies the circuit.

fn sum_row(row: vec3<u32>) -> vec2<u32> {
    return sum_three(row.x, row.y, row.z);
}

fn next_two_rows(above: vec3<u32>, upper: vec3<u32>, lower: vec3<u32>, below: vec3<u32>) -> vec2<u32> {
    let pair = sum_pair(sum_row(upper), sum_row(lower));
    return vec2(next_cells(pair, sum_row(above), upper.y), next_cells(pair, sum_row(below), lower.y));
}
