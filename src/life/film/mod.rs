//! Films of a world, for the window's dialog and for `lifefield run`.
//!
//! A [`Subject`] says what to film, and a [`FilmOutput`] where it goes and how it looks.
//! A [`Filming`] names the generation of each frame in turn, and draws it once its
//! caller has brought the world there, so no frame depends on the machine's speed. The functions of `making` are such
//! callers, for a world of the film's own.
//!
//! | Modules | Job |
//! |---|---|
//! | `plan`, `timetable` | What is filmed, and the generation of each frame |
//! | `framing`, `follower`, `camera_path` | The camera of each frame |
//! | `cycle` | Finding the period and the outline of an oscillator, a ship or a gun |
//! | `stage`, `painter`, `themed_painter`, `plain_painter`, `icon_sprites` | Drawing a frame, with a graphics adapter or without |

mod camera_path;
mod cycle;
mod filming;
mod follower;
mod framing;
mod icon_sprites;
mod making;
mod painter;
mod plain_painter;
mod plan;
mod stage;
#[cfg(test)]
mod tests;
#[cfg(feature = "window")]
mod themed_painter;
mod timetable;

pub use camera_path::{area_for_run, is_shown_whole};
pub use filming::Filming;
pub use making::{film_copy, film_loop, film_scene};
pub use painter::open_adapter;
pub use plan::{CameraMove, FilmOutput, Look, Run, SeenObject, Subject};
pub use timetable::{frame_count, scene_frame_count, usual_step};
