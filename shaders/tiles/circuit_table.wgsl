// Any rule at all, by looking each cell up in the dispatch's table. It is slow, but quick to compile.

fn next_cells(above: vec3<u32>, level: vec3<u32>, below: vec3<u32>) -> u32 {
    var lives = 0u;
    for (var bit = 0u; bit < 32u; bit++) {
        let shift = vec3(bit);
        let columns = ((above >> shift) & vec3(1u)) * 64u + ((level >> shift) & vec3(1u)) * 8u + ((below >> shift) & vec3(1u));
        let cells = dot(columns, vec3(4u, 2u, 1u));
        lives |= ((dispatch.table[cells / 32u] >> (cells % 32u)) & 1u) << bit;
    }
    return lives;
}
