// The activity view's colours, in place of those of life_colour.wgsl: cells are dim, and glow where
// something is about to change. The alpha is as in that file, for cells without a past.

struct Settings {
    empty: vec4f,
    ash: vec4f,
    // From the halo around a fire to its heart.
    halo: vec4f,
    warm: vec4f,
    hot: vec4f,
    // Where a texel is in the picture of changes, which may be of an earlier view: position * scale + offset.
    changes_offset: vec2f,
    // The part of that texture in use, and 1 / the size of all of it.
    changes_size: vec2f,
    to_uv: vec2f,
    changes_scale: f32,
    // In cells.
    texel_side: f32,
    // 0 or 1.
    inverted: f32,
    // The size is rounded up to a multiple of 16 bytes.
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var densities: texture_2d<f32>;
@group(0) @binding(2) var changes: texture_2d<f32>;
@group(0) @binding(3) var linear: sampler;

// About the share of the cells that change in a fresh soup.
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

// The mean of up to 16 texels, since each read blends four.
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

    // Close up, a cell that happens to be alive again later still burns with its neighbours.
    let afar = saturate(settings.texel_side - 1.0);
    let share = mix(max(here, around) * f32(density > 0.0), here, afar);
    // A small square can lie wholly in the thick of a fire.
    let fiercest = ABLAZE + 2.0 / settings.texel_side;
    // A fire that is alone stands out, so that one glider in a large square shows.
    let loneliness = afar * saturate(1.0 - 4.0 * (farther + 1e-6) / (here + 1e-6));
    let heat = mix(saturate(pow(share / fiercest + 1e-12, 0.42)), 1.0, 0.4 * loneliness);
    let haze = saturate(pow(around / ABLAZE + 1e-12, 0.25)) * mix(0.6, 1.2, afar);

    // Ash is nearly even from afar, where its grain would be all that one sees.
    let ashen = f32(density > 0.0) * mix(1.0, 0.4 + 0.6 * sqrt(density), afar);
    var colour = mix(settings.empty.rgb, settings.ash.rgb, ashen);
    colour = mix(colour, settings.halo.rgb, saturate(haze) * f32(afar > 0.0 || density == 0.0));
    colour = mix(colour, settings.warm.rgb, saturate(heat * 1.8));
    colour = mix(colour, settings.hot.rgb, saturate(heat * 2.0 - 1.0));
    return vec4f(colour, select(0.0, OCCUPIED, density > 0.0));
}
