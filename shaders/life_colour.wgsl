// Colours a sample of the world, one texel at a time, using each texel's history.
//
// The result's alpha stores that history, called the memory, as a number from 0 to 255. Below 128 the texel is
// empty, and the number is the strength of its trail. From 128 up the texel is occupied, and the number minus 128
// is how many steps it has stayed unchanged. With more than two states there is no memory, and the alpha only gives the
// shape in which life_view.wgsl draws a large cell.

struct Settings {
    empty: vec4f,
    young: vec4f,
    grown: vec4f,
    old: vec4f,
    trail: vec4f,
    // A texel's position in the previous picture is position * scale + offset.
    previous_offset: vec2f,
    previous_size: vec2f,
    previous_scale: f32,
    // The number of steps since the previous picture, which is 0 after an edit or a pan.
    steps: f32,
    // The mean density of what is shown, and 1 / the standard deviation of a texel's density in a random soup.
    mean: f32,
    contrast: f32,
    // The side of a texel, in cells.
    texel_side: f32,
    // These four are flags, each 0 or 1.
    inverted: f32,
    previous_inverted: f32,
    aged: f32,
    keeps_trails: f32,
    // For Generations rules: the age of the last state.
    last_age: f32,
    // 0 if the sample has only densities, so that all its cells are in state 1. Otherwise it is 1.
    has_states: f32,
    // 1 if empty space is dark, else 0.
    is_dark: f32,
    // The steps since the first picture of these cells, which is as old as any of them can have become.
    steps_watched: f32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
// The densities of the cells that count as alive.
@group(0) @binding(1) var densities: texture_2d<f32>;
@group(0) @binding(2) var previous_densities: texture_2d<f32>;
@group(0) @binding(3) var previous_colours: texture_2d<f32>;
// One line of 256 colours. `Colouring::palette` describes it, and the alpha is 1 for a state that counts as alive.
@group(0) @binding(4) var palette: texture_2d<f32>;
// The other layers of a sample, which `engine/sample.rs` describes.
@group(0) @binding(5) var ages: texture_2d<f32>;
@group(0) @binding(6) var occupied_densities: texture_2d<f32>;
@group(0) @binding(7) var salient_states: texture_2d<f32>;
@group(0) @binding(8) var reds: texture_2d<f32>;
@group(0) @binding(9) var greens: texture_2d<f32>;
@group(0) @binding(10) var blues: texture_2d<f32>;

const OCCUPIED = 128.0;
const GROWN_AGE = 2.0;
const OLD_AGE = 40.0;
// The alphas of a full-sized tile, and of a cell that fills its square and so joins its neighbours. No trail is as
// strong as the second.
const TILE = (OCCUPIED + GROWN_AGE) / 255.0;
const FLAT = (OCCUPIED - 1.0) / 255.0;
// The state that shows where cells have lived, under the rules that keep a history.
const ENVELOPE = 2.0;

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn density_at(picture: texture_2d<f32>, place: vec2f, inverted: f32) -> f32 {
    return abs(inverted - textureLoad(picture, vec2i(place), 0).r);
}

fn memory_at(place: vec2f) -> f32 {
    return round(textureLoad(previous_colours, vec2i(place), 0).a * 255.0);
}

fn previous_place(place: vec2f) -> vec2f {
    return place * settings.previous_scale + settings.previous_offset;
}

fn was_shown(place: vec2f) -> bool {
    return all(place >= vec2f(0.0)) && all(place < settings.previous_size);
}

// Guesses the age of an occupied texel that was not in the previous picture. Taking it for young would draw a band along
// the edge of the view as the camera zooms out or pans. It gets the age of the oldest among some texels that mirror it
// across that edge, or else the greatest age possible. Too high a guess is put right when the texel next changes.
fn guessed_age(place: vec2f, is_needed: bool) -> f32 {
    let last = max(settings.previous_size - 1.0, vec2f(0.0));
    let mirrored = last - abs(last - abs(place));
    // A software adapter would run an `if` for every texel, but it skips a loop that has no turns.
    let taps = select(0u, 16u, is_needed && settings.steps_watched > 0.0);
    var oldest = 0.0;
    for (var tap = 0u; tap < taps; tap++) {
        let offset = vec2f(f32(tap & 3u), f32(tap >> 2u)) * 3.0 - 4.0;
        oldest = max(oldest, memory_at(clamp(mirrored + offset, vec2f(0.0), last)));
    }
    return GROWN_AGE + select(settings.steps_watched, max(oldest - OCCUPIED - GROWN_AGE, 0.0), oldest >= OCCUPIED);
}

fn zoomed_out() -> f32 {
    return saturate(settings.texel_side - 1.0);
}

// Returns how much denser a texel is than those around it, in standard deviations.
fn grain_at(place: vec2f, density: f32) -> f32 {
    let aside = vec2f(2.0, 1.0);
    let around = 0.5 * (density_at(densities, place + aside, settings.inverted) + density_at(densities, place - aside, settings.inverted));
    return (density - around) / max(2.0 * sqrt(around * (1.0 - around)) / settings.texel_side, 1.0 / 255.0);
}

// Returns how far a texel's density is from the mean, in standard deviations.
fn standing_out(place: vec2f, density: f32) -> f32 {
    let spreads = (density - settings.mean) * settings.contrast;
    // Where every texel is far above the mean, as in a patch of soup on the plane, local differences give the
    // texture.
    let grain = saturate(spreads / 3.0 - 1.0) * clamp(grain_at(place, density), -2.0, 2.0);
    return clamp(spreads, -2.5, 3.0) + grain;
}

// Brightness rises with the density and, more steeply, with its difference from the mean. That gives a uniform soup
// some texture, and makes anything in an empty world bright.
fn brightness_of(density: f32, spreads: f32) -> f32 {
    return mix(1.0, 0.24 + 0.62 * sqrt(density) + 0.14 * spreads, zoomed_out());
}

fn paint(place: vec2f, density: f32, age: f32, trail: f32) -> vec4f {
    let shown_age = mix(GROWN_AGE, age, settings.aged);
    var live = mix(settings.young.rgb, settings.grown.rgb, saturate(shown_age / GROWN_AGE));
    let oldness = saturate((shown_age - GROWN_AGE) / OLD_AGE);
    live = mix(live, settings.old.rgb, oldness);
    let brightness = brightness_of(density, standing_out(place, density));
    live = mix(settings.old.rgb, live, saturate(brightness * 2.4 - 0.9));
    live = mix(settings.empty.rgb, live, clamp(brightness, 0.16, 1.0));
    live = mix(live, settings.young.rgb, saturate(brightness - 1.0) * 1.5 * (1.0 - oldness));
    let dead = mix(settings.empty.rgb, settings.trail.rgb, settings.aged * trail / OCCUPIED);
    return select(vec4f(dead, trail / 255.0), vec4f(live, (OCCUPIED + min(age, 127.0)) / 255.0), density > 0.0);
}

@fragment
fn same_level(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let density = density_at(densities, position.xy, settings.inverted);
    let place = previous_place(position.xy);
    let known = was_shown(place);
    let memory = select(0.0, memory_at(place), known);
    let unchanged = abs(density - density_at(previous_densities, place, settings.previous_inverted)) < 0.002;
    let newborn = select(guessed_age(place, !known && density > 0.0), GROWN_AGE * zoomed_out(), known);
    let age = select(newborn, memory - OCCUPIED + settings.steps, unchanged && memory >= OCCUPIED);
    let fresh_trail = select(0.0, 120.0, settings.steps > 0.0);
    let trail = select(floor(memory * (1.0 - 0.09 * settings.steps)), fresh_trail, memory >= OCCUPIED);
    return paint(position.xy, density, age, trail * settings.keeps_trails);
}

// Used when zooming has changed the texel size. A texel inherits the memory of those that it overlaps.
@fragment
fn new_level(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let place = previous_place(position.xy);
    let reach = vec2f(0.25, -0.25) * settings.previous_scale;
    let inherited = max(
        max(memory_at(place + reach.xx), memory_at(place + reach.xy)),
        max(memory_at(place + reach.yx), memory_at(place + reach.yy)),
    );
    let known = was_shown(place + reach.xx) && was_shown(place + reach.yy);
    let memory = select(0.0, inherited, known);
    let density = density_at(densities, position.xy, settings.inverted);
    let age = select(guessed_age(place, !known && density > 0.0), max(memory - OCCUPIED, GROWN_AGE), known);
    return paint(position.xy, density, age, select(memory * settings.keeps_trails, 0.0, memory >= OCCUPIED));
}

fn palette_at(index: f32) -> vec4f {
    return textureLoad(palette, vec2i(i32(clamp(index + 0.5, 0.0, 255.0)), 0), 0);
}

// Used for Generations rules, whose states already show the history. Dying cells are drawn smaller, as trails are.
@fragment
fn fading(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let density = density_at(densities, position.xy, 0.0);
    let age = density_at(ages, position.xy, 0.0) * settings.has_states;
    let share = age * settings.last_age / (settings.last_age + 1.0);
    // When zoomed out, ages average out. So the remaining differences are amplified, and dense texels get younger
    // colours.
    let afar = saturate(log2(settings.texel_side) / 3.0);
    let aside = vec2f(2.0, 1.0);
    let around = 0.5 * (density_at(ages, position.xy + aside, 0.0) + density_at(ages, position.xy - aside, 0.0));
    let spreads = standing_out(position.xy, density);
    let colour = palette_at(255.0 * (share + afar * (1.5 * density * (age - around) + 0.2 - 0.1 * spreads))).rgb;
    let strength = clamp(brightness_of(density, spreads) + 0.3 * (1.0 - afar) + 0.1, 0.25, 1.0);
    let size = select(0.49 - 0.2 * share, TILE, age == 0.0);
    return select(vec4f(settings.empty.rgb, 0.0), vec4f(mix(settings.empty.rgb, colour, strength), size), density > 0.0);
}

// Used for rules whose states have colours of their own. Live cells are tiles, on a flat ground of dead states.
@fragment
fn states(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let alive = density_at(densities, position.xy, 0.0);
    let occupied = density_at(occupied_densities, position.xy, 0.0);
    let state = mix(f32(occupied > 0.0), round(255.0 * density_at(salient_states, position.xy, 0.0)), settings.has_states);
    let own = palette_at(state);
    // The dead cells beside live ones are taken to be envelope. A thin lane keeps most of its colour from afar.
    let dead = occupied - alive;
    let ground = mix(settings.empty.rgb, palette_at(ENVELOPE).rgb, f32(dead > 0.0) * (0.7 + 0.3 * sqrt(max(dead, 0.0))));
    // A patch of soup on the plane is far above the mean everywhere. It is toned down, so that its envelope shows.
    let far_above = saturate((alive - settings.mean) * settings.contrast / 3.0);
    let brightness = brightness_of(alive, standing_out(position.xy, alive) - 1.8 * far_above * dead * dead);
    // Marks are there to be seen, so they stay strong however few they are.
    let of_marks = 0.7 + 0.3 * sqrt(occupied);
    // Thin ash is dimmed further, or from afar it would turn all of the envelope a muddy green.
    let of_unmarked = 0.12 + 0.88 * smoothstep(0.2, 0.9, brightness);
    let strength = select(of_marks, of_unmarked, state == 1.0);
    let colour = mix(ground, own.rgb, strength * f32(state != ENVELOPE || own.a > 0.0));
    return vec4f(colour, f32(state > 0.0) * mix(FLAT, TILE, own.a));
}

// Returns a texel whose cells have the `colour`, under a rule file. Their machines are drawn with thin wires, so a sparse
// texel keeps much of its colour, and a lone speck in an empty view keeps nearly all.
fn with_own_colour(place: vec2f, colour: vec3f) -> vec4f {
    let density = density_at(densities, place, settings.inverted);
    let least = mix(0.8, 0.3, saturate(sqrt(settings.mean) * 8.0));
    let strength = mix(least, 1.0, pow(density + 1e-6, 0.6));
    return select(vec4f(settings.empty.rgb, 0.0), vec4f(mix(settings.empty.rgb, colour, strength), TILE), density > 0.0);
}

// Used for a rule file if a texel is one cell, or if all cells are in state 1.
@fragment
fn file_states(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let state = mix(1.0, 255.0 * density_at(salient_states, position.xy, 0.0), settings.has_states);
    return with_own_colour(position.xy, palette_at(state).rgb);
}

// Does what `on_light` in `world/rule/file/ground.rs` does.
fn on_light(on_dark: vec3f) -> vec3f {
    let most = max(max(on_dark.r, on_dark.g), on_dark.b);
    let least = min(min(on_dark.r, on_dark.g), on_dark.b);
    let colour = on_dark + (1.0 - most - least);
    let lightest = mix(0.86, 0.56, most - least);
    return colour * lightest / max(dot(colour, vec3f(0.2126, 0.7152, 0.0722)), lightest);
}

// Used for a rule file if the sample has the mean colour of each texel.
@fragment
fn mean_colours(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let mean = vec3f(density_at(reds, position.xy, 0.0), density_at(greens, position.xy, 0.0), density_at(blues, position.xy, 0.0));
    return with_own_colour(position.xy, mix(on_light(mean), mean, settings.is_dark));
}
