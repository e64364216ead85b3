// A legion's soldiers, from the troopers of src/render/sprites/troops.rs. It follows sprite.wgsl in one module.
//
// Near ones are animated figures. With distance they take on their regiment's colour and at last become dots, so
// that armies read as masses and the front as a bright line.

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
    // A dot, a scrap, dust and fire.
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

// How much larger than the art soldiers and champions are.
const SOLDIER = 0.92;
const CHAMPION = 2.1;
// The pixels of a soldier's height below which it is a dot, and from which it has its own colours.
const DOT_PIXELS = 3.5;
const PLAIN_PIXELS = 20.0;
// The ticks for which a blow and a wound show, a throw lasts, and the dead lie.
const BLOW_TICKS = 7.0;
const WOUND_TICKS = 4.0;
const TOSS_TICKS = 10.0;
const CORPSE_TICKS = 90.0;
const CREAM = vec3f(1.0, 0.95, 0.85);
const INK = vec3f(0.16, 0.1, 0.2);

struct Soldier {
    // On the stage, the scale of things there, and the soldier's height in pixels.
    at: vec2f,
    scale: f32,
    pixels: f32,
    size: f32,
    // In marching steps.
    haste: f32,
    forward: f32,
    // Ticks since each, and left of the plight.
    blow: f32,
    wound: f32,
    left: f32,
    plight: u32,
    // From 0 to 1.
    phase: f32,
    dye: Dye,
    look: Look,
}

fn arch(progress: f32) -> f32 {
    return max(4.0 * progress * (1.0 - progress), 0.0);
}

fn unpack(position: vec2i, motion: vec4u, looks: vec4u) -> Soldier {
    let velocity = vec2f(vec2i(motion.xy << vec2u(24u)) >> vec2u(24u));
    let flat = (vec2f(position) - velocity * troops.lag - troops.centre) * troops.zoom;
    let nearness = 1.0 / max(1.0 - troops.convergence * flat.y, 0.01);
    var soldier: Soldier;
    soldier.at = troops.middle + flat * nearness;
    soldier.scale = troops.zoom.x * nearness;
    soldier.size = select(SOLDIER, CHAMPION, looks.x >= 128u);
    soldier.pixels = 200.0 * soldier.size * soldier.scale * view.pixels_per_unit;
    soldier.haste = (abs(velocity.x) + abs(velocity.y)) / 30.0;
    soldier.forward = select(1.0, -1.0, looks.y >= 128u);
    soldier.plight = looks.z & 7u;
    let is_resting = troops.cheering >= 0.0 && soldier.plight != DEAD;
    soldier.blow = select(f32(motion.z) + 1.0 - troops.lag, 255.0, is_resting);
    soldier.wound = select(f32(motion.w) + 1.0 - troops.lag, 255.0, is_resting);
    soldier.plight = select(soldier.plight, 0u, is_resting);
    soldier.left = f32(looks.z >> 3u) - 1.0 + troops.lag;
    soldier.phase = f32(looks.w) / 256.0;
    soldier.dye = troops.dyes[looks.y & 15u];
    soldier.look = troops.looks[looks.x & 127u];
    return soldier;
}

fn plain(frame: u32, at: vec2f, size: vec2f, tint: vec4f) -> Quad {
    return Quad(at, max(size, vec2f(1.0 / view.pixels_per_unit)) / 64.0, 0.0, frame, tint, vec4f(0.0));
}

// The colour that a plight lends, and how strongly.
fn curse(plight: u32) -> vec4f {
    var colour = select(vec4f(0.0), vec4f(0.75, 0.93, 1.0, 0.72), plight == FROZEN);
    colour = select(colour, vec4f(1.0, 0.45, 0.1, 0.55), plight == BURNING);
    return select(colour, vec4f(0.62, 0.76, 0.22, 0.36), plight == POISONED);
}

fn living(soldier: Soldier) -> Quad {
    let curse = curse(soldier.plight);
    let grain = soldier.dye.afar.rgb * (1.0 - 0.26 * soldier.phase) * select(1.0, 0.72, soldier.plight == FLEEING);
    // Those who strike only glint, since a whole regiment looses its volley at once.
    let is_hit = soldier.wound < 8.0 || soldier.plight == TOSSED;
    let glint = select(0.2 * f32(soldier.blow < 6.0), 1.0, is_hit);
    let afar = mix(mix(grain, CREAM, glint), curse.rgb, ceil(curse.a));
    if soldier.pixels < DOT_PIXELS {
        return plain(troops.shapes.x, soldier.at, vec2f(250.0 * soldier.size * soldier.scale), vec4f(afar, 1.0));
    }
    // The pose, the offset forwards and up, and the lean.
    let haste = min(soldier.haste, 1.0);
    let beat = troops.tick + 1.0 - troops.lag;
    let step = arch(fract(beat / select(10.0, 6.0, soldier.haste > 1.3) + soldier.phase));
    var pose = u32(step * min(haste * 2.0, 1.0) > 0.55);
    var stance = vec3f(0.0, step * (3.0 + 15.0 * haste), 0.07 * step * haste + select(0.0, 0.16, soldier.plight == FLEEING));
    if troops.cheering >= 0.0 {
        let hop = arch(fract(troops.cheering * 1.3 + soldier.phase) * 1.6);
        pose = u32(hop > 0.55);
        stance = vec3f(0.0, hop * 44.0, 0.0);
    } else if soldier.plight == TOSSED {
        let flight = arch(saturate(1.0 - soldier.left / TOSS_TICKS));
        pose = 1u;
        stance = vec3f(0.0, flight * (90.0 + 130.0 * soldier.phase), -flight * (0.6 + 1.2 * soldier.phase));
    } else if soldier.plight == FROZEN {
        stance = vec3f(0.0);
    } else if soldier.blow < BLOW_TICKS {
        pose = 2u;
        stance = vec3f(36.0, 0.0, 0.14) * arch(soldier.blow / BLOW_TICKS);
    }
    let distance = 1.0 - smoothstep(DOT_PIXELS, PLAIN_PIXELS, soldier.pixels);
    let flash = saturate(0.7 - 0.7 * soldier.wound / WOUND_TICKS) * select(1.0, 0.4, soldier.size > 1.0);
    let near = select(vec4f(1.0, 1.0, 1.0, flash), curse, curse.a > 0.0);
    let cover = max(near.a, 0.92 * distance);
    let wash = vec4f(mix(near.rgb, afar, 0.92 * distance / max(cover, 0.001)), cover);
    let size = soldier.scale * (soldier.size + 0.45 * distance) * (0.95 + 0.1 * fract(soldier.phase * 16.0));
    let at = soldier.at + stance.xy * vec2f(soldier.forward, -1.0) * size;
    let frame = soldier.look.first_frame + pose;
    return Quad(at, vec2f(soldier.forward, 1.0) * size, stance.z * soldier.forward, frame, vec4f(1.0), wash);
}

// A body, which is thrown back and then fades. One that is kept for good is a scrap of its colour.
fn dead(soldier: Soldier) -> Quad {
    if soldier.blow > CORPSE_TICKS + 1.0 || soldier.pixels < DOT_PIXELS {
        let size = vec2f(170.0, 100.0) * soldier.scale * (0.7 + 0.8 * soldier.phase);
        return plain(troops.shapes.y, soldier.at, size, vec4f(mix(soldier.dye.near.rgb, INK, 0.62), 0.36));
    }
    let age = soldier.blow / CORPSE_TICKS;
    let fall = saturate(soldier.blow / 9.0);
    let size = soldier.scale * soldier.size;
    let at = soldier.at + vec2f(soldier.forward * 90.0 * (1.0 - fall), -arch(fall) * 130.0 * soldier.phase) * size;
    let tint = vec4f(1.0, 1.0, 1.0, saturate(4.0 - 4.0 * age));
    let wash = vec4f(INK, saturate(0.2 * fall + 0.7 * age));
    return Quad(at, vec2f(soldier.forward, 1.0) * size, soldier.forward * (1.0 - fall), soldier.look.first_frame + 3u, tint, wash);
}

// Flames, dust or a blow's arc. Most soldiers have none.
fn effect(soldier: Soldier) -> Quad {
    let beat = fract((troops.tick + 1.0 - troops.lag) / 14.0 + soldier.phase);
    let facing = vec2f(soldier.forward, 1.0) * soldier.scale;
    if soldier.plight == BURNING {
        let at = soldier.at - vec2f(0.0, 150.0) * soldier.scale;
        return Quad(at, facing * (0.6 + 0.3 * arch(beat)), 0.0, troops.shapes.w, vec4f(1.0), vec4f(0.0));
    }
    if soldier.plight == CHARGING || (soldier.plight == TOSSED || soldier.plight == FLEEING) && soldier.phase < 0.2 {
        let at = soldier.at - vec2f(90.0 + 170.0 * beat, 10.0 + 50.0 * beat) * facing;
        let tint = vec4f(troops.dust.rgb, 0.62 * arch(beat));
        return Quad(at, facing * vec2f(-1.0, 1.0) * (0.5 + 0.7 * beat), 0.0, troops.shapes.z, tint, vec4f(0.0));
    }
    let progress = soldier.blow / BLOW_TICKS;
    let size = soldier.look.weapon_size * f32(progress < 1.0);
    let at = soldier.at + vec2f(80.0 + 60.0 * progress, -90.0) * facing * max(size, 1.0);
    let tint = vec4f(soldier.look.weapon_tint.rgb, saturate(arch(progress) * 1.3));
    return Quad(at, facing * size * (0.7 + 0.4 * progress), (progress - 0.4) * soldier.forward * 0.6, soldier.look.weapon_frame, tint, vec4f(0.0));
}

// As `Corner`, and what a texel gains for each part of it that is pure green.
struct DyedCorner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) gain: vec4f,
    @location(2) @interpolate(flat, either) bias: vec3f,
    @location(3) @interpolate(flat, either) dye: vec3f,
}

@vertex
fn muster(@builtin(vertex_index) index: u32, @location(0) position: vec2i, @location(1) motion: vec4u, @location(2) looks: vec4u) -> DyedCorner {
    let soldier = unpack(position, motion, looks);
    let part = index / 4u;
    var quad: Quad;
    if part == EFFECTS {
        quad = effect(soldier);
    } else if soldier.plight == DEAD {
        quad = dead(soldier);
    } else {
        quad = living(soldier);
        // A row is 256 deep.
        quad.scale *= f32(part == 0u || part - 1u == (u32(position.y) & 255u) * 3u / 256u);
    }
    // Things fade into the foot of the mountains.
    quad.tint.a *= saturate((soldier.at.y - troops.horizon) / 36.0);
    quad.scale *= f32(quad.tint.a > 0.0);
    let corner = corner_of(quad, index);
    let dye = (soldier.dye.near.rgb - vec3f(0.0, 1.0, 0.0)) * soldier.look.is_dyed * f32(quad.frame >= soldier.look.first_frame);
    return DyedCorner(corner.position, corner.uv, corner.gain, corner.bias, dye * corner.gain.rgb);
}

@fragment
fn dress(corner: DyedCorner) -> @location(0) vec4f {
    let texel = textureSampleLevel(atlas, bilinear, corner.uv, 0.0);
    let green = max(texel.g - max(texel.r, texel.b), 0.0);
    return texel * corner.gain + vec4f(texel.a * corner.bias + green * corner.dye, 0.0);
}
