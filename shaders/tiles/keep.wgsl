// Runs before a paired pass, and keeps the cells that the pass will overwrite, for the survey to compare with. A
// workgroup takes one tile. The bindings are those of survey.wgsl.

@group(0) @binding(1) var<storage, read_write> odd: array<Quad>;
@group(0) @binding(3) var<storage, read_write> kept: array<Quad>;

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let tile = tasks[dispatch.first + group.x].level.middle;
    let quads = dispatch.kept_planes * PLANE_QUADS;
    for (var quad = thread; quad < quads; quad += 64u) {
        kept[group.x * quads + quad] = odd[tile + quad];
    }
}
