// Draws a legion's soldiers from the `Trooper`s of src/battle/sprites/troops.rs, which documents the fields.
// This file is appended to sprite.wgsl to form one module.
//
// Near soldiers are animated figures. With distance they take on their regiment's colour and finally become
// dots, so that armies look like masses and the front like a bright line. A few are then drawn again, enlarged.

struct Look {
    weapon_tint: vec4f,
    first_frame: u32,
    weapon_frame: u32,
    weapon_size: f32,
    is_dyed: f32,
}

struct Dye {
    near: vec4f,
    afar: vec4f,
}

struct TroopView {
    centre: vec2f,
    middle: vec2f,
    zoom: vec2f,
    convergence: f32,
    horizon: f32,
    lag: f32,
    tick: f32,
    cheering: f32,
    enlargement: f32,
    // The atlas frames of a distant soldier's dot, a corpse's mark, dust and fire.
    shapes: vec4u,
    dust: vec4f,
    dyes: array<Dye, 16>,
    looks: array<Look, 19>,
}

@group(0) @binding(1) var<uniform> troops: TroopView;

const CHARGING = 1u;
const FLEEING = 2u;
const TOSSED = 3u;
const FROZEN = 4u;
const BURNING = 5u;
const POISONED = 6u;
const DEAD = 7u;
const EFFECTS = 4u;
const STAND_INS = 5u;

// The scale of the art for soldiers and for champions.
const SOLDIER = 0.92;
const CHAMPION = 2.1;
// Champions are larger already, so they get this fraction of the enlargement. It must match `stand_ins.rs`.
const CHAMPION_ENLARGEMENT = 0.7;
// A soldier that is fewer pixels tall than this is drawn as a dot.
const DOT_PIXELS = 3.5;
// A soldier that is at least this many pixels tall is drawn in its own colours.
const PLAIN_PIXELS = 20.0;
// How long a strike, a wound, a throw and a corpse are shown, in ticks.
const STRIKE_TICKS = 7.0;
const WOUND_TICKS = 4.0;
const TOSS_TICKS = 10.0;
const CORPSE_TICKS = 90.0;
const CREAM = vec3f(1.0, 0.95, 0.85);
const INK = vec3f(0.16, 0.1, 0.2);

struct Soldier {
    // The position on the stage.
    at: vec2f,
    // The stage units per field unit at that position, times any enlargement.
    scale: f32,
    // The soldier's height in pixels.
    pixels: f32,
    size: f32,
    // The speed, as a multiple of the marching pace.
    speed: f32,
    forward: f32,
    // The ticks since the soldier last struck.
    strike: f32,
    // The ticks since it was last wounded.
    wound: f32,
    // The ticks until its status ends.
    left: f32,
    status: u32,
    // A random number from 0 to 1 that keeps neighbours out of step.
    phase: f32,
    dye: Dye,
    look: Look,
}

fn arch(progress: f32) -> f32 {
    return max(4.0 * progress * (1.0 - progress), 0.0);
}

fn unpack(position: vec2i, motion: vec4u, looks: vec4u, enlargement: f32) -> Soldier {
    let velocity = vec2f(vec2i(motion.xy << vec2u(24u)) >> vec2u(24u));
    let flat = (vec2f(position) - velocity * troops.lag - troops.centre) * troops.zoom;
    let nearness = 1.0 / max(1.0 - troops.convergence * flat.y, 0.01);
    var soldier: Soldier;
    soldier.at = troops.middle + flat * nearness;
    let share = select(1.0, CHAMPION_ENLARGEMENT, looks.x >= 128u);
    soldier.scale = troops.zoom.x * nearness * max(enlargement * share, 1.0);
    soldier.size = select(SOLDIER, CHAMPION, looks.x >= 128u);
    soldier.pixels = 200.0 * soldier.size * soldier.scale * view.pixels_per_unit;
    soldier.speed = (abs(velocity.x) + abs(velocity.y)) / 30.0;
    soldier.forward = select(1.0, -1.0, looks.y >= 128u);
    soldier.status = looks.z & 7u;
    let is_resting = troops.cheering >= 0.0 && soldier.status != DEAD;
    soldier.strike = select(f32(motion.z) + 1.0 - troops.lag, 255.0, is_resting);
    soldier.wound = select(f32(motion.w) + 1.0 - troops.lag, 255.0, is_resting);
    soldier.status = select(soldier.status, 0u, is_resting);
    soldier.left = f32(looks.z >> 3u) - 1.0 + troops.lag;
    soldier.phase = f32(looks.w) / 256.0;
    soldier.dye = troops.dyes[looks.y & 15u];
    soldier.look = troops.looks[looks.x & 127u];
    return soldier;
}

fn plain(frame: u32, at: vec2f, size: vec2f, tint: vec4f) -> Quad {
    return Quad(at, max(size, vec2f(1.0 / view.pixels_per_unit)) / 64.0, 0.0, frame, tint, vec4f(0.0));
}

// Returns the colour of a frozen, burning or poisoned soldier. Its alpha is the colour's strength.
fn ailment_colour(status: u32) -> vec4f {
    var colour = select(vec4f(0.0), vec4f(0.75, 0.93, 1.0, 0.72), status == FROZEN);
    colour = select(colour, vec4f(1.0, 0.45, 0.1, 0.55), status == BURNING);
    return select(colour, vec4f(0.62, 0.76, 0.22, 0.36), status == POISONED);
}

fn living(soldier: Soldier) -> Quad {
    let ailment = ailment_colour(soldier.status);
    let grain = soldier.dye.afar.rgb * (1.0 - 0.26 * soldier.phase) * select(1.0, 0.72, soldier.status == FLEEING);
    // A soldier that strikes brightens only a little, because a whole regiment shoots its volley at once.
    let is_hit = soldier.wound < 8.0 || soldier.status == TOSSED;
    let glint = select(0.2 * f32(soldier.strike < 6.0), 1.0, is_hit);
    let afar = mix(mix(grain, CREAM, glint), ailment.rgb, ceil(ailment.a));
    if soldier.pixels < DOT_PIXELS {
        return plain(troops.shapes.x, soldier.at, vec2f(250.0 * soldier.size * soldier.scale), vec4f(afar, 1.0));
    }
    // Choose the pose and the stance. The stance holds the forward offset, the upward offset and the lean.
    let speed = min(soldier.speed, 1.0);
    let beat = troops.tick + 1.0 - troops.lag;
    let step = arch(fract(beat / select(10.0, 6.0, soldier.speed > 1.3) + soldier.phase));
    var pose = u32(step * min(speed * 2.0, 1.0) > 0.55);
    var stance = vec3f(0.0, step * (3.0 + 15.0 * speed), 0.07 * step * speed + select(0.0, 0.16, soldier.status == FLEEING));
    if troops.cheering >= 0.0 {
        let hop = arch(fract(troops.cheering * 1.3 + soldier.phase) * 1.6);
        pose = u32(hop > 0.55);
        stance = vec3f(0.0, hop * 44.0, 0.0);
    } else if soldier.status == TOSSED {
        let flight = arch(saturate(1.0 - soldier.left / TOSS_TICKS));
        pose = 1u;
        stance = vec3f(0.0, flight * (90.0 + 130.0 * soldier.phase), -flight * (0.6 + 1.2 * soldier.phase));
    } else if soldier.status == FROZEN {
        stance = vec3f(0.0);
    } else if soldier.strike < STRIKE_TICKS {
        pose = 2u;
        stance = vec3f(36.0, 0.0, 0.14) * arch(soldier.strike / STRIKE_TICKS);
    }
    let distance = 1.0 - smoothstep(DOT_PIXELS, PLAIN_PIXELS, soldier.pixels);
    let flash = saturate(0.7 - 0.7 * soldier.wound / WOUND_TICKS) * select(1.0, 0.4, soldier.size > 1.0);
    let near = select(vec4f(1.0, 1.0, 1.0, flash), ailment, ailment.a > 0.0);
    let cover = max(near.a, 0.92 * distance);
    let wash = vec4f(mix(near.rgb, afar, 0.92 * distance / max(cover, 0.001)), cover);
    let size = soldier.scale * (soldier.size + 0.45 * distance) * (0.95 + 0.1 * fract(soldier.phase * 16.0));
    let at = soldier.at + stance.xy * vec2f(soldier.forward, -1.0) * size;
    let frame = soldier.look.first_frame + pose;
    return Quad(at, vec2f(soldier.forward, 1.0) * size, stance.z * soldier.forward, frame, vec4f(1.0), wash);
}

// Returns the quad of a corpse, which is thrown back and then fades. A permanent mark is a fallen blossom in the
// regiment's colour.
fn dead(soldier: Soldier) -> Quad {
    if soldier.strike > CORPSE_TICKS + 1.0 || soldier.pixels < DOT_PIXELS {
        let size = vec2f(104.0, 70.0) * soldier.scale * (0.7 + 0.6 * soldier.phase);
        return plain(troops.shapes.y, soldier.at, size, vec4f(mix(soldier.dye.near.rgb, INK, 0.2), 0.6));
    }
    let age = soldier.strike / CORPSE_TICKS;
    let fall = saturate(soldier.strike / 9.0);
    let size = soldier.scale * soldier.size;
    let at = soldier.at + vec2f(soldier.forward * 90.0 * (1.0 - fall), -arch(fall) * 130.0 * soldier.phase) * size;
    let tint = vec4f(1.0, 1.0, 1.0, saturate(4.0 - 4.0 * age));
    let wash = vec4f(INK, saturate(0.2 * fall + 0.7 * age));
    return Quad(at, vec2f(soldier.forward, 1.0) * size, soldier.forward * (1.0 - fall), soldier.look.first_frame + 3u, tint, wash);
}

// Returns the quad of a soldier's flames, dust or weapon arc. For most soldiers it is empty.
fn effect(soldier: Soldier) -> Quad {
    let beat = fract((troops.tick + 1.0 - troops.lag) / 14.0 + soldier.phase);
    let facing = vec2f(soldier.forward, 1.0) * soldier.scale;
    if soldier.status == BURNING {
        let at = soldier.at - vec2f(0.0, 150.0) * soldier.scale;
        return Quad(at, facing * (0.6 + 0.3 * arch(beat)), 0.0, troops.shapes.w, vec4f(1.0), vec4f(0.0));
    }
    if soldier.status == CHARGING || (soldier.status == TOSSED || soldier.status == FLEEING) && soldier.phase < 0.2 {
        let at = soldier.at - vec2f(90.0 + 170.0 * beat, 10.0 + 50.0 * beat) * facing;
        let tint = vec4f(troops.dust.rgb, 0.62 * arch(beat));
        return Quad(at, facing * vec2f(-1.0, 1.0) * (0.5 + 0.7 * beat), 0.0, troops.shapes.z, tint, vec4f(0.0));
    }
    let progress = soldier.strike / STRIKE_TICKS;
    let size = soldier.look.weapon_size * f32(progress < 1.0);
    let at = soldier.at + vec2f(80.0 + 60.0 * progress, -90.0) * facing * max(size, 1.0);
    let tint = vec4f(soldier.look.weapon_tint.rgb, saturate(arch(progress) * 1.3));
    return Quad(at, facing * size * (0.7 + 0.4 * progress), (progress - 0.4) * soldier.forward * 0.6, soldier.look.weapon_frame, tint, vec4f(0.0));
}

// A champion near the camera fades out before the stage's edge cuts through it. This must match
// `Lens::champion_opacity`, which explains the numbers.
fn champion_opacity(at: vec2f, scale: f32) -> f32 {
    let stage = view.target_size / view.pixels_per_unit + view.origin;
    let room = min(min(at.x, stage.x - at.x) - 280.0 * scale, stage.y - 60.0 - at.y);
    return max(saturate(room / 30.0), saturate((0.3 - scale) / 0.05));
}

// Like `Corner`, with `dye` added to each texel in proportion to its pure green.
struct DyedCorner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) gain: vec4f,
    @location(2) @interpolate(flat, either) bias: vec3f,
    @location(3) @interpolate(flat, either) dye: vec3f,
}

@vertex
fn place_soldier(@builtin(vertex_index) index: u32, @location(0) position: vec2i, @location(1) motion: vec4u, @location(2) looks: vec4u) -> DyedCorner {
    let part = index / 4u;
    let soldier = unpack(position, motion, looks, select(1.0, troops.enlargement, part == STAND_INS));
    var quad: Quad;
    if part == EFFECTS {
        quad = effect(soldier);
    } else if soldier.status == DEAD {
        quad = dead(soldier);
    } else {
        quad = living(soldier);
        // A row is 256 field units deep. Parts 1 to 3 each draw the soldiers in one third of it.
        quad.scale *= f32(part == 0u || part == STAND_INS || part - 1u == (u32(position.y) & 255u) * 3u / 256u);
    }
    // Things fade into the foot of the mountains.
    quad.tint.a *= saturate((soldier.at.y - troops.horizon) / 36.0);
    if looks.x >= 128u {
        quad.tint.a *= champion_opacity(soldier.at, soldier.scale);
    }
    quad.scale *= f32(quad.tint.a > 0.0);
    let corner = corner_of(quad, index);
    let dye = (soldier.dye.near.rgb - vec3f(0.0, 1.0, 0.0)) * soldier.look.is_dyed * f32(quad.frame >= soldier.look.first_frame);
    return DyedCorner(corner.position, corner.uv, corner.gain, corner.bias, dye * corner.gain.rgb);
}

@fragment
fn paint_soldier(corner: DyedCorner) -> @location(0) vec4f {
    let texel = textureSampleLevel(atlas, bilinear, corner.uv, 0.0);
    let green = max(texel.g - max(texel.r, texel.b), 0.0);
    return texel * corner.gain + vec4f(texel.a * corner.bias + green * corner.dye, 0.0);
}
