//! The actions of the battle screen, and the keys bound to them. A key means different things on different
//! pages, so each page lists the bindings that currently apply.

use egui::Key;

use crate::battle::game::{Formation, Mode, Side};
use crate::shared::ui::bindings::Chord::{Plain, Shift, Typed};
use crate::shared::ui::bindings::{Binding, bind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraAction {
    /// Lets the automatic camera follow the fighting.
    Follow,
    /// Keeps both whole armies in view.
    Armies,
    /// Zooms in by this many steps, or out if the number is negative.
    Zoom(i8),
    /// Pans by this many steps to the right and down.
    Pan(i8, i8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Goes to the first page of a mode.
    Open(Mode),
    Menu,
    /// Leaves for the Life screen.
    Life,
    /// Starts the unattended demo.
    Demo,
    Load,
    Save,
    /// Opens the dialog that films the battle.
    Film,
    /// Goes on to the choice of formations, or to the next game.
    Proceed,
    /// Chooses a formation for the side whose turn it is to choose.
    Formation(Formation),
    /// Gives a side the turn to choose.
    Choose(Side),
    /// Switches the characters' special skills on or off.
    Skills,
    /// Changes the size of a legion battle.
    ChangeSize {
        more: bool,
    },
    Camera(CameraAction),
    Start,
    /// Sets up a new real-time battle.
    Reset,
    /// Pauses or resumes playback.
    Pause,
    Step {
        forwards: bool,
    },
    Slower,
    Faster,
    /// Seeks to a fraction of the battle's length, from 0 to 1.
    Seek(f32),
    Mute,
    Music,
    /// Changes the volume by a fraction of the full volume.
    ChangeVolume(f32),
}

/// An action with its keys and the locale key of its label.
pub type KeyBinding = &'static Binding<Action>;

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
pub const MENU: KeyBinding = &bind(Action::Menu, "arena-menu", &[Plain(Key::Backspace)]);
pub const LIFE: KeyBinding = &bind(Action::Life, "arena-life", &[Plain(Key::Backspace)]);
pub const DEMO: KeyBinding = &bind(Action::Demo, "arena-demo", &[Plain(Key::D)]);
/// This binding is only displayed. The app handles Esc itself, and calls the screen's `cancel`.
pub const LEAVE: KeyBinding = &bind(Action::Menu, "arena-leave-demo", &[Plain(Key::Escape)]);
pub const LOAD: KeyBinding = &bind(Action::Load, "arena-load", &[Plain(Key::L)]);
pub const SAVE: KeyBinding = &bind(Action::Save, "arena-save", &[Plain(Key::L)]);
pub const FILM: KeyBinding = &bind(Action::Film, "battle-film", &[Plain(Key::F9), Shift(Key::R)]);
pub const ENTER: KeyBinding = &bind(Action::Proceed, "arena-enter", &[Plain(Key::Enter), Plain(Key::Space)]);
pub const NEXT: KeyBinding = &bind(Action::Proceed, "arena-next", &[Plain(Key::Enter)]);
pub const SKILLS: KeyBinding = &bind(Action::Skills, "arena-skills", &[Plain(Key::S)]);
pub const START: KeyBinding = &bind(Action::Start, "arena-start", &[Plain(Key::Space)]);
pub const AGAIN: KeyBinding = &bind(Action::Seek(0.0), "arena-again", &[Plain(Key::Space), Plain(Key::Home)]);
pub const RESET: KeyBinding = &bind(Action::Reset, "arena-reset", &[Plain(Key::R)]);
pub const PAUSE: KeyBinding = &bind(Action::Pause, "arena-pause", &[Plain(Key::Space)]);
pub const RESUME: KeyBinding = &bind(Action::Pause, "arena-resume", &[Plain(Key::Space)]);
pub const STEP_BACK: KeyBinding =
    &bind(Action::Step { forwards: false }, "arena-back", &[Plain(Key::ArrowLeft)]);
pub const STEP: KeyBinding = &bind(Action::Step { forwards: true }, "arena-step", &[Plain(Key::ArrowRight)]);
pub const SLOWER: KeyBinding = &bind(Action::Slower, "arena-slower", &[Typed('-')]);
pub const FASTER: KeyBinding = &bind(Action::Faster, "arena-faster", &[Typed('+'), Typed('=')]);
pub const REWIND: KeyBinding = &bind(Action::Seek(0.0), "arena-rewind", &[Plain(Key::Home)]);
pub const SKIP: KeyBinding = &bind(Action::Seek(1.0), "arena-skip", &[Plain(Key::End)]);
pub const MUTE: KeyBinding = &SOUND[0];
pub const MUSIC: KeyBinding = &SOUND[3];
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
    pub listed: Vec<KeyBinding>,
    /// The bindings that work but are not listed in the bar.
    pub others: Vec<KeyBinding>,
}

impl Keys {
    /// Returns every binding that applies, including those for the sound, which always do.
    pub fn all(&self) -> impl Iterator<Item = KeyBinding> {
        self.listed.iter().chain(&self.others).copied().chain(SOUND)
    }
}
