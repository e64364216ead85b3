//! The generation that each frame of a film shows.

use crate::life::gallery::Scene;
use crate::life::world::Count;
use crate::shared::text::{Message, msg};
use crate::shared::video::FrameRate;

/// The most frames in a film, which is over four hours at 60 a second.
const MOST_FRAMES: u64 = 1_000_000;
/// The usual step gives a run at most this many frames after its first.
const USUAL_FRAMES: u64 = 1000;

pub enum Timetable {
    /// A frame at `first` and one after each step. The last step may be shorter, so that the film ends at `last`.
    Steps { first: Count, step: Count, last: Count, frames: u64 },
    /// The generation of each frame. A slow scene shows a generation in several frames.
    Listed(Vec<Count>),
}

impl Timetable {
    pub fn of_steps(first: &Count, step: &Count, generations: &Count) -> Result<Self, Message> {
        let frames = frame_count(step, generations)?;
        Ok(Self::Steps { first: first.clone(), step: step.clone(), last: first + generations, frames })
    }

    /// Follows the speeds of a scene's script.
    pub fn of_scene(scene: &Scene, rate: FrameRate) -> Self {
        let frame_time = rate.seconds_per_frame();
        let frames = scene_frame_count(scene, rate);
        let mut generation = 0.0;
        let generations = (0..frames).map(|frame| {
            let shown = Count::from_u128(generation as u128);
            generation += scene.script.rate((frame as f64 + 0.5) * frame_time) * frame_time;
            shown
        });
        Self::Listed(generations.collect())
    }

    pub fn frames(&self) -> u64 {
        match self {
            Self::Steps { frames, .. } => *frames,
            Self::Listed(generations) => generations.len() as u64,
        }
    }

    /// Returns `None` past the last frame.
    pub fn generation_of(&self, frame: u64) -> Option<Count> {
        match self {
            Self::Steps { first, step, last, frames } => {
                (frame < *frames).then(|| (first + &(step * frame)).min(last.clone()))
            }
            Self::Listed(generations) => generations.get(frame as usize).cloned(),
        }
    }
}

/// Returns the frames in a film of so many `generations`, unless they are too many. `step` is at least 1.
pub fn frame_count(step: &Count, generations: &Count) -> Result<u64, Message> {
    let steps = (generations + step).saturating_sub(&1.into()).divided_by(step);
    let steps = steps.to_u64().filter(|steps| *steps < MOST_FRAMES);
    steps.map(|steps| steps + 1).ok_or_else(|| msg!("film-too-long", limit = MOST_FRAMES))
}

pub fn scene_frame_count(scene: &Scene, rate: FrameRate) -> u64 {
    (scene.script.duration() / rate.seconds_per_frame()).round().max(1.0) as u64
}

/// Returns the step for a run whose user has chosen none. It is odd, so that blinkers still blink.
pub fn usual_step(generations: &Count) -> Count {
    let step = generations.div_ceil(USUAL_FRAMES);
    &step + (1 - &step % 2)
}
