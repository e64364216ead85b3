// Draws the colours from life_colour.wgsl under a camera. It runs for every pixel, on the CPU if there is no GPU,
// so it makes one texture read and no integer division.

struct Placement {
    empty: vec4f,
    // The colour of the grid lines, whose alpha is their strength.
    grid: vec4f,
    // The picture's texel coordinates at the pixel `corner`.
    origin: vec2f,
    corner: vec2f,
    // The size of the part of the texture in use, and 1 / the size of the whole texture.
    size: vec2f,
    to_uv: vec2f,
    texel_px: f32,
    strength: f32,
    // On a hexagonal grid, the texel offset of a step down the screen. A step to the right follows the row.
    down: vec2f,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(0) @binding(1) var colours: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;

// The alpha of a cell that fills its whole square.
const FLAT = 127.0 / 255.0;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn place_of(pixel: vec2f) -> vec2f {
    return placement.origin + (pixel - placement.corner) / placement.texel_px;
}

// Draws texels as squares whose edges are blended over one pixel, so that the picture shimmers at no zoom.
fn texel_at(place: vec2f) -> vec3f {
    let edge = round(place);
    let sharp = edge + clamp((place - edge) * placement.texel_px, vec2f(-0.5), vec2f(0.5));
    let uv = clamp(sharp, vec2f(0.5), placement.size - 0.5) * placement.to_uv;
    return mix(placement.empty.rgb, textureSampleLevel(colours, linear, uv, 0.0).rgb, placement.strength);
}

@fragment
fn texels(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(texel_at(place_of(position.xy)), 1.0);
}

// Returns half the width of a large cell's tile, in pixels. Trails shrink as they fade.
fn half_tile(cell: vec4f) -> f32 {
    return (placement.texel_px * 0.47 - 0.3) * select(0.42 + 0.85 * cell.a, 1.0, cell.a > 0.5);
}

// Returns the colour of a pixel that is `outside` pixels beyond its tile's edge and `from_middle` pixels from its
// centre. The smaller the tiles are, the more of their colour spreads into the gaps.
fn tile_colour(cell: vec4f, outside: f32, from_middle: f32) -> vec3f {
    let on_line = saturate(from_middle - placement.texel_px * 0.5 + 1.0);
    let spread = select(0.5, 0.24, cell.a > 0.5) * saturate(9.0 / placement.texel_px);
    let is_flat = abs(cell.a - FLAT) < 0.001;
    let haze = mix(placement.empty.rgb, cell.rgb, select(spread, 1.0, is_flat));
    // The grid's own colour is too near to the envelope's to show on it.
    let line_colour = select(placement.grid.rgb, mix(cell.rgb, placement.empty.rgb, 0.6), is_flat);
    let ground = mix(haze, line_colour, on_line * placement.grid.a);
    return mix(ground, cell.rgb, saturate(0.5 - outside));
}

// Draws large cells as rounded tiles between grid lines.
@fragment
fn tiles(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = place_of(position.xy);
    let cell = textureLoad(colours, vec2i(min(place, placement.size - 0.5)), 0);
    let from_middle = abs(fract(place) - 0.5) * placement.texel_px;
    let radius = half_tile(cell) * 0.42;
    let outside = length(max(from_middle - (half_tile(cell) - radius), vec2f(0.0))) - radius;
    return vec4f(tile_colour(cell, outside, max(from_middle.x, from_middle.y)), 1.0);
}

// A flat colour that is blended over everything beyond the world's edges.
@fragment
fn veil() -> @location(0) vec4f {
    return vec4f(placement.empty.rgb, placement.strength);
}

// The three entry points below are the hexagonal versions of `texels`, `tiles` and `veil`. Their picture is a
// parallelogram, which no scissor rectangle fits, so they are blended and use transparency to clip.

fn slanted_place(pixel: vec2f) -> vec2f {
    let way = (pixel - placement.corner) / placement.texel_px;
    return placement.origin + vec2f(way.x, 0.0) + way.y * placement.down;
}

fn is_inside(place: vec2f) -> f32 {
    return f32(all(place >= vec2f(0.0)) && all(place < placement.size));
}

@fragment
fn slanted_texels(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = slanted_place(position.xy);
    return vec4f(texel_at(place), is_inside(place));
}

// Projects an offset from a cell's centre onto the three axes through its neighbours, which lie at distance 1.
fn towards_neighbours(way: vec2f) -> vec3f {
    return vec3f(way.x - 0.5 * way.y, way.y - 0.5 * way.x, 0.5 * (way.x + way.y));
}

@fragment
fn hexagons(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = slanted_place(position.xy);
    // Two corners of a cell's parallelogram belong to the hexagons beside it.
    let near = towards_neighbours(fract(place) - 0.5).xy;
    let step = select(vec2f(0.0), sign(near), abs(near) > max(abs(near.yx), vec2f(0.5)));
    let middle = floor(place) + step + 0.5;
    let cell = textureLoad(colours, vec2i(clamp(middle, vec2f(0.5), placement.size - 0.5)), 0);
    let ways = abs(towards_neighbours(place - middle)) * placement.texel_px;
    let from_middle = max(max(ways.x, ways.y), ways.z);
    return vec4f(tile_colour(cell, from_middle - half_tile(cell), from_middle), is_inside(middle));
}

@fragment
fn slanted_veil(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(placement.empty.rgb, placement.strength * (1.0 - is_inside(slanted_place(position.xy))));
}
