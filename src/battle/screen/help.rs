//! The battle screen's keys, as the help lists them.

use super::actions::{
    DEMO, FASTER, FILM, KeyBinding, LIFE, LOAD, MENU, MODES, NEXT, PAUSE, RESET, REWIND, SAVE, SIDES, SKILLS,
    SKIP, SLOWER, SOUND, START, STEP, STEP_BACK,
};
use super::legion::controls;
use crate::shared::text::msg;
use crate::shared::ui::help::HelpSection;
use crate::shared::ui::keymap::Keymap;

/// Returns the help's sections: the menu, the three modes, playback and sound.
pub fn sections() -> Vec<HelpSection> {
    let section = |title, commands: &[KeyBinding]| {
        let row = |command: &KeyBinding| {
            (msg!(command.label), command.chords.defaults.iter().map(|chord| chord.name()).collect())
        };
        HelpSection { title, rows: commands.iter().map(row).collect() }
    };
    let mut turns = section(msg!("mode-turns"), &[&SIDES[0], &SIDES[1], SKILLS, START, LOAD, SAVE, NEXT]);
    // The eight formation keys are listed together in one row.
    turns.rows.insert(0, (msg!("arena-formation"), vec![msg!("key-plain", key = "1–8")]));
    vec![
        section(msg!("arena-menu"), &[&MODES[0], &MODES[1], &MODES[2], DEMO, LOAD, LIFE]),
        section(msg!("mode-realtime"), &[START, RESET, LOAD]),
        turns,
        controls::help(),
        section(msg!("arena-playback"), &[PAUSE, STEP_BACK, STEP, SLOWER, FASTER, REWIND, SKIP, FILM, MENU]),
        HelpSection::of(msg!("arena-sound"), SOUND, &Keymap::default()),
    ]
}
