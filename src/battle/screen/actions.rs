//! The actions of the battle screen, and the keys bound to them. A key means different things on different
//! pages, so each page lists the bindings that currently apply.

use egui::Key;

use crate::battle::game::{Formation, Mode, Side};
use crate::shared::ui::bindings::Chord::{Plain, Typed};
use crate::shared::ui::bindings::{Binding, bind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraAction {
    Follow,
    Armies,
    /// Zooms in by this many steps, or out if the number is negative.
    Zoom(i8),
    /// Pans by this many steps to the right and down.
    Pan(i8, i8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Open(Mode),
    Menu,
    Life,
    Demo,
    Load,
    Save,
    /// Goes on to the choice of formations, or to the next game.
    Proceed,
    /// Chooses a formation for the side whose turn it is to choose.
    Formation(Formation),
    /// Gives a side the turn to choose.
    Choose(Side),
    Skills,
    /// Changes the size of a legion battle.
    ChangeSize {
        more: bool,
    },
    Camera(CameraAction),
    Start,
    Reset,
    Pause,
    Step {
        forwards: bool,
    },
    Slower,
    Faster,
    /// Seeks to a share of the battle's length, from 0 to 1.
    Seek(f32),
    Mute,
    Music,
    /// Changes the volume by a share of the full volume.
    ChangeVolume(f32),
}

pub type KeyCommand = &'static Binding<Action>;

pub const MODES: &[Binding<Action>; 3] = &[
    bind(Action::Open(Mode::Realtime), "mode-realtime", &[Typed('1')]),
    bind(Action::Open(Mode::Turns), "mode-turns", &[Typed('2')]),
    bind(Action::Open(Mode::Legion), "mode-legion", &[Typed('3')]),
];
pub const FORMATIONS: &[Binding<Action>; 8] = &[
    bind(Action::Formation(Formation::CraneWing), "formation-crane-wing", &[Typed('1')]),
    bind(Action::Formation(Formation::WildGoose), "formation-wild-goose", &[Typed('2')]),
    bind(Action::Formation(Formation::Yoke), "formation-yoke", &[Typed('3')]),
    bind(Action::Formation(Formation::LongSnake), "formation-long-snake", &[Typed('4')]),
    bind(Action::Formation(Formation::FishScale), "formation-fish-scale", &[Typed('5')]),
    bind(Action::Formation(Formation::Square), "formation-square", &[Typed('6')]),
    bind(Action::Formation(Formation::CrescentMoon), "formation-crescent-moon", &[Typed('7')]),
    bind(Action::Formation(Formation::Arrowhead), "formation-arrowhead", &[Typed('8')]),
];
pub const SIDES: &[Binding<Action>; 2] = &[
    bind(Action::Choose(Side::Brothers), "arena-choose-brothers", &[Plain(Key::ArrowLeft)]),
    bind(Action::Choose(Side::Monsters), "arena-choose-monsters", &[Plain(Key::ArrowRight)]),
];
pub const MENU: KeyCommand = &bind(Action::Menu, "arena-menu", &[Plain(Key::Backspace)]);
pub const LIFE: KeyCommand = &bind(Action::Life, "arena-life", &[Plain(Key::Backspace)]);
pub const DEMO: KeyCommand = &bind(Action::Demo, "arena-demo", &[Plain(Key::D)]);
/// This binding is only displayed. The app handles Esc itself, and calls the screen's `cancel`.
pub const LEAVE: KeyCommand = &bind(Action::Menu, "arena-leave-demo", &[Plain(Key::Escape)]);
pub const LOAD: KeyCommand = &bind(Action::Load, "arena-load", &[Plain(Key::L)]);
pub const SAVE: KeyCommand = &bind(Action::Save, "arena-save", &[Plain(Key::L)]);
pub const ENTER: KeyCommand = &bind(Action::Proceed, "arena-enter", &[Plain(Key::Enter)]);
pub const NEXT: KeyCommand = &bind(Action::Proceed, "arena-next", &[Plain(Key::Enter)]);
pub const SKILLS: KeyCommand = &bind(Action::Skills, "arena-skills", &[Plain(Key::S)]);
pub const START: KeyCommand = &bind(Action::Start, "arena-start", &[Plain(Key::Space)]);
pub const AGAIN: KeyCommand = &bind(Action::Seek(0.0), "arena-again", &[Plain(Key::Home)]);
pub const RESET: KeyCommand = &bind(Action::Reset, "arena-reset", &[Plain(Key::R)]);
pub const PAUSE: KeyCommand = &bind(Action::Pause, "arena-pause", &[Plain(Key::Space)]);
pub const RESUME: KeyCommand = &bind(Action::Pause, "arena-resume", &[Plain(Key::Space)]);
pub const STEP_BACK: KeyCommand =
    &bind(Action::Step { forwards: false }, "arena-back", &[Plain(Key::ArrowLeft)]);
pub const STEP: KeyCommand = &bind(Action::Step { forwards: true }, "arena-step", &[Plain(Key::ArrowRight)]);
pub const SLOWER: KeyCommand = &bind(Action::Slower, "arena-slower", &[Typed('-')]);
pub const FASTER: KeyCommand = &bind(Action::Faster, "arena-faster", &[Typed('+'), Typed('=')]);
pub const REWIND: KeyCommand = &bind(Action::Seek(0.0), "arena-rewind", &[Plain(Key::Home)]);
pub const SKIP: KeyCommand = &bind(Action::Seek(1.0), "arena-skip", &[Plain(Key::End)]);
pub const SOUND: &[Binding<Action>; 4] = &[
    bind(Action::Mute, "arena-mute", &[Plain(Key::M)]),
    bind(Action::ChangeVolume(0.1), "arena-louder", &[Plain(Key::ArrowUp)]),
    bind(Action::ChangeVolume(-0.1), "arena-quieter", &[Plain(Key::ArrowDown)]),
    bind(Action::Music, "arena-music", &[Plain(Key::N)]),
];

/// The bindings that apply at one moment.
#[derive(Default)]
pub struct Keys {
    /// The bindings that the bar at the bottom lists.
    pub listed: Vec<KeyCommand>,
    /// The bindings that work but are not listed in the bar.
    pub others: Vec<KeyCommand>,
}

impl Keys {
    pub fn all(&self) -> impl Iterator<Item = KeyCommand> {
        self.listed.iter().chain(&self.others).copied().chain(SOUND)
    }
}
