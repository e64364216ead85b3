//! The Calabash Brothers battles. [`game`] fights them, [`scene`] turns them into quads, [`sprites`] draws those,
//! and [`screen`] shows them in the window, with [`audio`].

#[cfg(feature = "window")]
pub mod audio;
pub mod game;
pub mod scene;
#[cfg(feature = "window")]
pub mod screen;
pub mod sprites;
