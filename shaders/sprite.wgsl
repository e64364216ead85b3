// Draws instanced quads from one atlas. The structs match their Rust layouts in src/battle/sprites/.

struct View {
    origin: vec2f,
    pixels_per_unit: f32,
    target_size: vec2f,
    atlas_size: vec2f,
}

const LEVELS = 8u;

struct Frame {
    // The sprite's corner relative to its anchor, and its size, in art units.
    bounds: vec4f,
    // The corner and size of each mip level, in texels. Each level is half the size of the one before.
    levels: array<vec4f, LEVELS>,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var<storage, read> frames: array<Frame>;
@group(1) @binding(1) var atlas: texture_2d<f32>;
@group(1) @binding(2) var bilinear: sampler;

struct Quad {
    @location(0) position: vec2f,
    @location(1) scale: vec2f,
    @location(2) rotation: f32,
    @location(3) frame: u32,
    @location(4) tint: vec4f,
    @location(5) wash: vec4f,
}

// A premultiplied texel becomes `texel * gain + texel.a * bias`.
struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) gain: vec4f,
    @location(2) @interpolate(flat, either) bias: vec3f,
}

@vertex
fn place(@builtin(vertex_index) index: u32, quad: Quad) -> Corner {
    return corner_of(quad, index);
}

fn corner_of(quad: Quad, index: u32) -> Corner {
    let corner = vec2f(f32(index & 1u), f32((index >> 1u) & 1u));
    let bounds = frames[quad.frame].bounds;
    let local = (bounds.xy + corner * bounds.zw) * quad.scale;
    let turn = vec2f(cos(quad.rotation), sin(quad.rotation));
    let turned = local.x * turn + local.y * vec2f(-turn.y, turn.x);
    let pixel = (quad.position - view.origin + turned) * view.pixels_per_unit;

    // A quad has no perspective, so one mip level suits all of it. The level changes at 1.9 texels per pixel.
    let pixels = abs(bounds.zw * quad.scale) * view.pixels_per_unit;
    let texels_per_pixel = frames[quad.frame].levels[0].zw / max(pixels, vec2f(0.01));
    let level = 0.5 * log2(texels_per_pixel.x * texels_per_pixel.y) + 0.1;
    let region = frames[quad.frame].levels[u32(clamp(level, 0.0, f32(LEVELS - 1u)))];

    var out: Corner;
    out.position = vec4f((pixel / view.target_size * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
    out.uv = (region.xy + corner * region.zw) / view.atlas_size;
    out.gain = vec4f(quad.tint.rgb * (1.0 - quad.wash.a), 1.0) * quad.tint.a;
    out.bias = quad.wash.rgb * quad.wash.a * quad.tint.a;
    return out;
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    let texel = textureSampleLevel(atlas, bilinear, corner.uv, 0.0);
    return texel * corner.gain + vec4f(texel.a * corner.bias, 0.0);
}
