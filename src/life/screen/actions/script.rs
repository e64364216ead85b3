//! The actions that concern Python scripts. A script's own keys are kept under its name, and are in no table.

/// The names of scripts start with this, in the keymap and the settings.
pub const SCRIPT_PREFIX: &str = "script:";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScriptAction {
    RunLast,
    Stop,
    /// Shows what the last script has printed, and its error.
    ShowOutput,
    DismissBar,
    /// Shows the user's folder of scripts in the desktop's file manager.
    ShowFolder,
}
