// Draws the colours from life_colour.wgsl under a camera. It runs for every pixel, on the CPU if there is no GPU,
// so it makes one texture read, or three for icons, and no integer division.

// Describes the atlas of `render/cells/icon_atlas.rs`.
struct Icons {
    // How far icons have taken the place of tiles, from 0 to 1.
    strength: f32,
    // The mip level, and half a pixel of it as a share of an icon's side.
    level: f32,
    inset: f32,
    // The icons along each side of the atlas, and how many of its places are used.
    columns: f32,
    count: f32,
    // 1 if icons take the colour of their cell, else 0.
    are_masks: f32,
    // 1 if they are sheared with a hexagonal grid, else 0.
    are_bitmaps: f32,
    // How much partly covered pixels are strengthened, from 0 to 1.
    boldness: f32,
}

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
    icons: Icons,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(0) @binding(1) var colours: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;
// The state of each cell. Under a rule of two states any value will do.
@group(0) @binding(3) var states: texture_2d<f32>;
@group(0) @binding(4) var atlas: texture_2d<f32>;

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

// Returns the strength of the grid's colour at a pixel that is `from_middle` pixels from its cell's centre.
fn on_grid_line(from_middle: f32) -> f32 {
    return saturate(from_middle - placement.texel_px * 0.5 + 1.0) * placement.grid.a;
}

// Returns the colour of a pixel that is `outside` pixels beyond its tile's edge and `from_middle` pixels from its
// centre. The smaller the tiles are, the more of their colour spreads into the gaps.
fn tile_colour(cell: vec4f, outside: f32, from_middle: f32) -> vec3f {
    let spread = select(0.5, 0.24, cell.a > 0.5) * saturate(9.0 / placement.texel_px);
    let is_flat = abs(cell.a - FLAT) < 0.001;
    let haze = mix(placement.empty.rgb, cell.rgb, select(spread, 1.0, is_flat));
    // The grid's own colour is too near to the envelope's to show on it.
    let line_colour = select(placement.grid.rgb, mix(cell.rgb, placement.empty.rgb, 0.6), is_flat);
    let ground = mix(haze, line_colour, on_grid_line(from_middle));
    return mix(ground, cell.rgb, saturate(0.5 - outside));
}

// A pixel of a large cell.
struct TilePixel {
    // The cell's position in the picture, and its colour there.
    at: vec2i,
    cell: vec4f,
    // The pixel's offset from the cell's middle in columns and rows, and its distance from there in pixels.
    offset: vec2f,
    from_middle: f32,
    colour: vec3f,
}

fn square_pixel(place: vec2f) -> TilePixel {
    let at = vec2i(min(place, placement.size - 0.5));
    let cell = textureLoad(colours, at, 0);
    let offset = fract(place) - 0.5;
    let ways = abs(offset) * placement.texel_px;
    let radius = half_tile(cell) * 0.42;
    let outside = length(max(ways - (half_tile(cell) - radius), vec2f(0.0))) - radius;
    let from_middle = max(ways.x, ways.y);
    return TilePixel(at, cell, offset, from_middle, tile_colour(cell, outside, from_middle));
}

// Draws large cells as rounded tiles between grid lines.
@fragment
fn tiles(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(square_pixel(place_of(position.xy)).colour, 1.0);
}

// Returns the pixel's colour with an icon in place of an occupied cell's tile. An icon spans its whole cell, so that lines
// run on from one to the next, and the grid is fainter on it.
fn with_icon(pixel: TilePixel) -> vec3f {
    let set_up = placement.icons;
    let index = clamp(round(255.0 * textureLoad(states, pixel.at, 0).r), 1.0, set_up.count) - 1.0;
    let row = floor((index + 0.5) / set_up.columns);
    let inside = clamp(pixel.offset + 0.5, vec2f(set_up.inset), vec2f(1.0 - set_up.inset));
    let uv = (vec2f(index - row * set_up.columns, row) + inside) / set_up.columns;
    var icon = textureSampleLevel(atlas, linear, uv, set_up.level);
    icon *= 1.0 + set_up.boldness * (1.0 - icon.a);
    let drawn = placement.empty.rgb * (1.0 - icon.a) + icon.rgb * mix(vec3f(1.0), pixel.cell.rgb, set_up.are_masks);
    let colour = mix(drawn, placement.grid.rgb, on_grid_line(pixel.from_middle) * (1.0 - 0.6 * icon.a));
    return mix(pixel.colour, colour, set_up.strength * f32(pixel.cell.a > 0.5));
}

@fragment
fn icons(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(with_icon(square_pixel(place_of(position.xy))), 1.0);
}

// A flat colour that is blended over everything beyond the world's edges.
@fragment
fn veil() -> @location(0) vec4f {
    return vec4f(placement.empty.rgb, placement.strength);
}

// The entry points below are the hexagonal versions of `texels`, `tiles`, `icons` and `veil`. Their picture is a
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

fn hexagon_middle(place: vec2f) -> vec2f {
    // Two corners of a cell's parallelogram belong to the hexagons beside it.
    let near = towards_neighbours(fract(place) - 0.5).xy;
    let step = select(vec2f(0.0), sign(near), abs(near) > max(abs(near.yx), vec2f(0.5)));
    return floor(place) + step + 0.5;
}

fn hexagon_pixel(place: vec2f, middle: vec2f) -> TilePixel {
    let at = vec2i(clamp(middle, vec2f(0.5), placement.size - 0.5));
    let cell = textureLoad(colours, at, 0);
    let ways = abs(towards_neighbours(place - middle)) * placement.texel_px;
    let from_middle = max(max(ways.x, ways.y), ways.z);
    return TilePixel(at, cell, place - middle, from_middle, tile_colour(cell, from_middle - half_tile(cell), from_middle));
}

@fragment
fn hexagons(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = slanted_place(position.xy);
    let middle = hexagon_middle(place);
    return vec4f(hexagon_pixel(place, middle).colour, is_inside(middle));
}

// Bitmaps are made for Golly's square cells, so they are sheared with the grid. A line to a neighbour still points at it.
@fragment
fn hexagonal_icons(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = slanted_place(position.xy);
    let middle = hexagon_middle(place);
    var pixel = hexagon_pixel(place, middle);
    let on_screen = vec2f(pixel.offset.x - 0.5 * pixel.offset.y, pixel.offset.y / placement.down.y);
    pixel.offset = mix(on_screen, pixel.offset, placement.icons.are_bitmaps);
    return vec4f(with_icon(pixel), is_inside(middle));
}

@fragment
fn slanted_veil(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(placement.empty.rgb, placement.strength * (1.0 - is_inside(slanted_place(position.xy))));
}
