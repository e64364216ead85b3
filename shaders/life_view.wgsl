// Draws the colours from life_colour.wgsl under a camera.
// It runs for every pixel, on the CPU where there is no GPU: one texture read, and no integer division.

struct Placement {
    empty: vec4f,
    // The alpha is the strength of the lines.
    grid: vec4f,
    // The picture's texel coordinates at the pixel `corner`.
    origin: vec2f,
    corner: vec2f,
    // The part of the texture in use, and 1 / the size of all of it.
    size: vec2f,
    to_uv: vec2f,
    texel_px: f32,
    strength: f32,
    padding: vec2f,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(0) @binding(1) var colours: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn place_of(pixel: vec2f) -> vec2f {
    return placement.origin + (pixel - placement.corner) / placement.texel_px;
}

// Texels as squares whose edges are blended over one pixel, so that no zoom shimmers.
@fragment
fn texels(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = place_of(position.xy);
    let edge = round(place);
    let sharp = edge + clamp((place - edge) * placement.texel_px, vec2f(-0.5), vec2f(0.5));
    let uv = clamp(sharp, vec2f(0.5), placement.size - 0.5) * placement.to_uv;
    return vec4f(mix(placement.empty.rgb, textureSampleLevel(colours, linear, uv, 0.0).rgb, placement.strength), 1.0);
}

// Large cells as rounded tiles between grid lines. Trails shrink as they fade, and the
// smaller the tiles, the more of their colour is in the gaps.
@fragment
fn tiles(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = place_of(position.xy);
    let cell = textureLoad(colours, vec2i(min(place, placement.size - 0.5)), 0);
    let side = placement.texel_px;
    let from_middle = abs(fract(place) - 0.5) * side;
    let half_side = (side * 0.47 - 0.3) * select(0.42 + 0.85 * cell.a, 1.0, cell.a > 0.5);
    let radius = half_side * 0.42;
    let outside = length(max(from_middle - (half_side - radius), vec2f(0.0))) - radius;
    let on_line = saturate(max(from_middle.x, from_middle.y) - side * 0.5 + 1.0);
    let haze = mix(placement.empty.rgb, cell.rgb, select(0.5, 0.24, cell.a > 0.5) * saturate(9.0 / side));
    let ground = mix(haze, placement.grid.rgb, on_line * placement.grid.a);
    return vec4f(mix(ground, cell.rgb, saturate(0.5 - outside)), 1.0);
}

// Blended over what lies beyond the world's edges.
@fragment
fn veil() -> @location(0) vec4f {
    return vec4f(placement.empty.rgb, placement.strength);
}
