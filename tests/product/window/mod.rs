//! Tests in the real window, each on an X server of its own.
#![cfg(target_os = "linux")]

mod battle;
mod brushes;
mod compiling;
mod desktop;
mod driver;
mod exploring;
mod faults;
mod files;
mod gallery;
mod hashlife;
mod keeping;
mod laptop;
mod legion;
mod life;
mod memory;
mod monkey;
mod painting;
mod preferences;
mod responsiveness;
mod rules;
mod settling;
mod walk;
mod worlds;
