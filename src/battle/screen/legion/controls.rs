//! The keys that only legion mode (the battle of whole armies) has, and the choice of how many soldiers, or
//! units, take part. Lengths are in [stage units](crate::battle::scene::Picture).

use std::time::Instant;

use egui::Key;
use glam::{Vec2, vec2};

use crate::battle::game::legion::{Legion, LegionSetup, MAX_UNITS};
use crate::battle::game::{Formation, Mode, Setup};
use crate::battle::scene::legion::TICKS_PER_SECOND;
use crate::battle::scene::palette;
use crate::battle::screen::actions::{Action, CameraAction};
use crate::battle::screen::overlay::{Overlay, TextStyle};
use crate::shared::gpu::Gpu;
use crate::shared::text::msg;
use crate::shared::ui::bindings::Chord::{Plain, Typed};
use crate::shared::ui::bindings::{Binding, bind};
use crate::shared::ui::help::HelpSection;
use crate::shared::ui::keymap::Keymap;

pub const CAMERA: &[Binding<Action>] = &[
    bind(Action::Camera(CameraAction::Zoom(-1)), "legion-zoom-out", &[Typed('['), Plain(Key::PageDown)]),
    bind(Action::Camera(CameraAction::Zoom(1)), "legion-zoom-in", &[Typed(']'), Plain(Key::PageUp)]),
    bind(Action::Camera(CameraAction::Armies), "legion-armies", &[Plain(Key::F)]),
    bind(Action::Camera(CameraAction::Follow), "legion-follow", &[Plain(Key::C)]),
];
pub const PANS: &[Binding<Action>] = &[
    bind(Action::Camera(CameraAction::Pan(0, -1)), "legion-pan-up", &[Plain(Key::W)]),
    bind(Action::Camera(CameraAction::Pan(-1, 0)), "legion-pan-left", &[Plain(Key::A)]),
    bind(Action::Camera(CameraAction::Pan(0, 1)), "legion-pan-down", &[Plain(Key::S)]),
    bind(Action::Camera(CameraAction::Pan(1, 0)), "legion-pan-right", &[Plain(Key::D)]),
];
pub const SIZES: &[Binding<Action>] = &[
    bind(Action::ChangeSize { more: false }, "legion-fewer", &[Typed('-')]),
    bind(Action::ChangeSize { more: true }, "legion-more", &[Typed('+'), Typed('=')]),
];

/// The battle sizes that can be chosen, in ascending order.
const UNIT_COUNTS: [u32; 11] =
    [1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000, 200_000, 500_000, 1_000_000, MAX_UNITS];

pub fn help() -> HelpSection {
    let keymap = Keymap::default();
    let mut section = HelpSection::of(Mode::Legion.name(), SIZES, &keymap);
    for keys in [CAMERA, PANS] {
        section.rows.extend(HelpSection::of(Mode::Legion.name(), keys, &keymap).rows);
    }
    section.rows.push((msg!("legion-move-camera"), vec![msg!("legion-drag"), msg!("legion-wheel")]));
    section
}

/// Returns a number of units that plays smoothly on this machine, found by timing a few ticks of a trial
/// battle.
pub fn default_units(gpu: &Gpu) -> u32 {
    const TRIAL_UNITS: u32 = 20_000;
    let mut legion = Legion::new(LegionSetup::new(0, [Formation::Square; 2], TRIAL_UNITS));
    // Some of the simulation's work is done only every few ticks, so a trial averages over eight. The fastest
    // of three trials counts.
    let seconds_per_tick = |_| {
        let started = Instant::now();
        (0..8).for_each(|_| legion.step());
        started.elapsed().as_secs_f32() / 8.0
    };
    let seconds = (0..3).map(seconds_per_tick).fold(f32::INFINITY, f32::min);
    // `fraction` is the fraction of the time that simulating may take. It is small with a software adapter, which
    // draws on the same cores and takes far longer than the simulation.
    let (fraction, max_units) = match gpu.adapter.get_info().device_type {
        wgpu::DeviceType::Cpu => (0.012, 20_000),
        wgpu::DeviceType::DiscreteGpu => (0.5, 1_000_000),
        _ => (0.5, 200_000),
    };
    let units = (TRIAL_UNITS as f32 * fraction / (seconds * TICKS_PER_SECOND)) as u32;
    let largest_playable = UNIT_COUNTS.into_iter().rfind(|size| *size <= units.min(max_units));
    // Even a slow machine gets the second size.
    largest_playable.unwrap_or(UNIT_COUNTS[0]).max(UNIT_COUNTS[1])
}

/// Changes the number of units to the next larger or smaller size.
pub fn change_size(setup: &mut Setup, more: bool) {
    let units = setup.legion().units;
    let mut sizes = UNIT_COUNTS.into_iter();
    let next = if more { sizes.find(|&size| size > units) } else { sizes.rfind(|&size| size < units) };
    setup.units = next.or(setup.units);
}

/// Shows the number of units, between the buttons that change it.
pub fn draw_size_picker(overlay: &mut Overlay, setup: &Setup, centre: Vec2) {
    overlay.draw_pill(centre, vec2(360.0, 60.0), 30.0, palette::LACQUER, palette::GOLD);
    let size = msg!("legion-units", units = setup.legion().units);
    overlay.draw_text(&size, centre, TextStyle::new(25.0, palette::CREAM).bold().with_max_width(240.0));
    for (command, direction) in SIZES.iter().zip([-1.0, 1.0]) {
        let at = centre + Vec2::X * direction * 146.0;
        let clicked = overlay.click_area(command.label, at, Vec2::splat(56.0)).clicked();
        if clicked {
            overlay.actions.push(command.action);
        }
        overlay.draw_keycap(
            command.chords.defaults[0],
            at - Vec2::X * overlay.keycap_width(command.chords.defaults[0]) / 2.0,
            1.0,
            1.0,
        );
    }
}
