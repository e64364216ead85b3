// Colours a sample for the activity view, in place of life_colour.wgsl: settled cells (ash) are dim, and cells that
// are about to change glow like a fire. The alpha has the same meaning as there, without ages or trails.

struct Settings {
    empty: vec4f,
    ash: vec4f,
    // The colours of the glow, from its edge to its centre.
    halo: vec4f,
    warm: vec4f,
    hot: vec4f,
    // A texel's position in the texture of changes, which may be of an earlier view, is position * scale + offset.
    changes_offset: vec2f,
    // The size of the part of that texture in use, and 1 / the size of the whole texture.
    changes_size: vec2f,
    to_uv: vec2f,
    changes_scale: f32,
    // The side of a texel, in cells.
    texel_side: f32,
    // 1 if dead cells are drawn in place of live ones, else 0.
    inverted: f32,
    // The struct's size is rounded up to a multiple of 16 bytes.
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var densities: texture_2d<f32>;
@group(0) @binding(2) var changes: texture_2d<f32>;
@group(0) @binding(3) var linear: sampler;

// The approximate share of cells that change in a fresh soup.
const ABLAZE = 0.3;
const OCCUPIED = 130.0 / 255.0;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn changes_at(place: vec2f) -> f32 {
    let inside = clamp(place, vec2f(0.5), settings.changes_size - 0.5);
    return textureSampleLevel(changes, linear, inside * settings.to_uv, 0.0).r;
}

// Returns the mean of up to 16 texels, since each of the four reads blends four.
fn changes_around(place: vec2f, distance: f32) -> f32 {
    let aside = vec2f(distance, -distance);
    return 0.25 * (changes_at(place + aside.xx) + changes_at(place + aside.xy)
        + changes_at(place + aside.yx) + changes_at(place + aside.yy));
}

@fragment
fn glow(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let density = abs(settings.inverted - textureLoad(densities, vec2i(position.xy), 0).r);
    let place = position.xy * settings.changes_scale + settings.changes_offset;
    let is_known = f32(all(place >= vec2f(0.0)) && all(place < settings.changes_size));
    let here = is_known * changes_at(place);
    let around = is_known * changes_around(place, 0.6);
    let farther = changes_around(place, 2.5);

    // Close up, a live cell glows if its neighbours change, even if it happens to be alive in both generations
    // compared.
    let afar = saturate(settings.texel_side - 1.0);
    let share = mix(max(here, around) * f32(density > 0.0), here, afar);
    // A small texel can lie entirely within an active region, so its share of changes can be higher.
    let fiercest = ABLAZE + 2.0 / settings.texel_side;
    // Isolated activity is made brighter, so that one glider in a large texel is visible.
    let loneliness = afar * saturate(1.0 - 4.0 * (farther + 1e-6) / (here + 1e-6));
    let heat = mix(saturate(pow(share / fiercest + 1e-12, 0.42)), 1.0, 0.4 * loneliness);
    let haze = saturate(pow(around / ABLAZE + 1e-12, 0.25)) * mix(0.6, 1.2, afar);

    // When zoomed out, ash is drawn nearly uniform, or its noise would dominate the picture.
    let ashen = f32(density > 0.0) * mix(1.0, 0.4 + 0.6 * sqrt(density), afar);
    var colour = mix(settings.empty.rgb, settings.ash.rgb, ashen);
    colour = mix(colour, settings.halo.rgb, saturate(haze) * f32(afar > 0.0 || density == 0.0));
    colour = mix(colour, settings.warm.rgb, saturate(heat * 1.8));
    colour = mix(colour, settings.hot.rgb, saturate(heat * 2.0 - 1.0));
    return vec4f(colour, select(0.0, OCCUPIED, density > 0.0));
}
