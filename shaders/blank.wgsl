// A trivial shader that tests whether an adapter can compile shaders at all. Nothing is drawn with it.

@group(0) @binding(0) var<uniform> colour: vec4<f32>;

@vertex
fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u), f32(index >> 1u), 0.0, 1.0);
}

@fragment
fn shade() -> @location(0) vec4<f32> {
    return colour;
}
