//! Tests in the real window, each on an X server of its own.
//!
//! `desktop`, `driver` and `life_screen` hold helpers, and each other module holds the tests of one topic.
#![cfg(target_os = "linux")]

mod autosave;
mod battle;
mod brushes;
mod building;
mod desktop;
mod driver;
mod exploring;
mod faults;
mod files;
mod first_visit;
mod gallery;
mod hashlife;
mod identify;
mod kernel_compilation;
mod keys;
mod labels;
mod legion;
mod life_screen;
mod memory;
mod painting;
mod preferences;
mod random_input;
mod responsiveness;
mod rule_files;
mod rules;
mod scripts;
mod settling;
mod soup_search;
mod tabs;
mod trackpad;
mod workbench;
mod worlds;
