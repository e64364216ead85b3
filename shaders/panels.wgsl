// Draws egui's triangles: a vertex colour times a texel, both premultiplied and in sRGB.

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

@vertex
fn corner(@location(0) clip: vec2f, @location(1) uv: vec2f, @location(2) colour: vec4f) -> Corner {
    return Corner(vec4f(clip, 0.0, 1.0), uv, colour);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
    return corner.colour * textureSampleLevel(picture, filtering, corner.uv, 0.0);
}
