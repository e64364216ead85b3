//! Fitting a rule file's colours to the *ground*, which is the colour of empty space.
//!
//! The ground is always the theme's, and a file's colour for state 0 only tells whether the other colours were chosen for
//! a light or a dark one. Between the two, lightness is mirrored and hue is kept: black and white change places, and pure
//! red stays as it is. A colour that would still vanish is moved just far enough from the ground.

use glam::{FloatExt, Vec3};

pub type Rgb = [u8; 3];

/// On a dark ground, black gains this much luma. Pure blue gains more, since thin lines of it are hard to see, and colours
/// from [`UNLIFTED_LUMA`] up stay as they are.
const LIFT_OF_GREYS: f32 = 0.15;
const LIFT_OF_PURE_COLOURS: f32 = 0.3;
const UNLIFTED_LUMA: f32 = 0.21;
/// On a light ground no grey has more luma than this, and no pure colour more than [`LIGHTEST_PURE_LUMA`].
const LIGHTEST_LUMA: f32 = 0.86;
const LIGHTEST_PURE_LUMA: f32 = 0.56;

/// Returns the brightness of a colour, from 0 to 1.
pub fn luma(colour: Rgb) -> f32 {
    luma_of(to_vector(colour))
}

/// Returns how a file's `colour` is shown on a dark ground.
pub fn on_dark(colour: Rgb, is_meant_for_light: bool) -> Rgb {
    let colour = if is_meant_for_light { mirrored(to_vector(colour)) } else { to_vector(colour) };
    let luma = luma_of(colour).min(UNLIFTED_LUMA);
    let lift =
        FloatExt::lerp(LIFT_OF_GREYS, LIFT_OF_PURE_COLOURS, chroma_of(colour)) * (1.0 - luma / UNLIFTED_LUMA);
    to_rgb(colour.lerp(Vec3::ONE, lift / (1.0 - luma)))
}

/// Converts a result of [`on_dark`] for a light ground. life_colour.wgsl does the same to the mean colours of texels.
pub fn on_light(on_dark: Rgb) -> Rgb {
    let colour = mirrored(to_vector(on_dark));
    let lightest = FloatExt::lerp(LIGHTEST_LUMA, LIGHTEST_PURE_LUMA, chroma_of(colour));
    to_rgb(colour * lightest / luma_of(colour).max(lightest))
}

fn mirrored(colour: Vec3) -> Vec3 {
    colour + (1.0 - colour.max_element() - colour.min_element())
}

fn chroma_of(colour: Vec3) -> f32 {
    colour.max_element() - colour.min_element()
}

/// The weights are those of Rec. 709.
fn luma_of(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// Returns the channels from 0 to 1.
pub fn to_vector(colour: Rgb) -> Vec3 {
    Vec3::from(colour.map(f32::from)) / 255.0
}

pub fn to_rgb(colour: Vec3) -> Rgb {
    (colour * 255.0).round().to_array().map(|channel| channel as u8)
}
