// Two rows of cells under a rule that has its own circuit. `next_cells` is generated for the rule.

// Returns the cells of `upper` and of `lower` that would be alive next if none were dying. Each argument is a row
// three times: with the left neighbours of the cells, with the cells themselves, and with their right neighbours.
fn next_two_rows(above: vec3<u32>, upper: vec3<u32>, lower: vec3<u32>, below: vec3<u32>) -> vec2<u32> {
    return vec2(next_cells(above, upper, lower), next_cells(upper, lower, below));
}
