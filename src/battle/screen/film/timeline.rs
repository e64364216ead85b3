//! Takes a battle through a film frame by frame: an announcement, the battle at its normal speed, and the result. It
//! needs no graphics adapter.

use super::options::FilmSound;
use crate::battle::audio::{MusicClock, Sound, SoundTrack};
use crate::battle::game::{Formation, Mode, Record};
use crate::battle::scene::Scenery;
use crate::battle::scene::legion::TICKS_PER_SECOND;
use crate::battle::screen::banners;
use crate::battle::screen::event_playback::EventPlayback;
use crate::battle::screen::overlay::Overlay;
use crate::battle::screen::page::Page;
use crate::battle::sprites::Layer;
use crate::shared::text::{Message, msg};
use crate::shared::video::{FilmError, FilmProgress};

const ANNOUNCEMENT_SECONDS: u32 = 2;
const RESULT_SECONDS: u32 = 4;
/// The sound fades out over this many seconds at the end.
const FADE_SECONDS: f32 = 1.2;
/// The longest battle that is filmed. The largest legions take about a quarter of it.
const MAX_MINUTES: u32 = 60;

pub struct Timeline {
    page: Page,
    /// The announcement's title and its second line.
    announcement: [Message; 2],
    frames_per_second: u32,
    /// The number of frames that have been begun.
    frames_begun: u32,
    pub frames: u32,
    sound: FilmSound,
    sound_track: SoundTrack,
    music: MusicClock,
}

impl Timeline {
    /// `frames_per_second` must divide [`SoundTrack::RATE`].
    pub fn new(
        record: Record,
        frames_per_second: u32,
        sound: FilmSound,
        progress: &FilmProgress,
    ) -> Result<Timeline, FilmError> {
        let battle_frames = count_battle_frames(&record, frames_per_second, progress)?;
        Ok(Timeline {
            announcement: announcement(&record),
            frames_per_second,
            frames_begun: 0,
            frames: battle_frames + (ANNOUNCEMENT_SECONDS + RESULT_SECONDS) * frames_per_second,
            sound,
            sound_track: SoundTrack::new(),
            music: MusicClock::new(record.seed().unwrap_or(0)),
            page: Page::of_record(record, Vec::new()),
        })
    }

    /// The time of the current frame, in seconds.
    pub fn seconds(&self) -> f32 {
        self.frames_begun as f32 / self.frames_per_second as f32
    }

    fn is_announcing(&self) -> bool {
        self.frames_begun <= ANNOUNCEMENT_SECONDS * self.frames_per_second
    }

    /// Goes on to the next frame, and returns its samples. The error is that of a legion that differs from its record.
    pub fn next_frame(&mut self) -> Result<Vec<f32>, Message> {
        let frame_seconds = (self.frames_per_second as f32).recip();
        self.frames_begun += 1;
        // The drums begin under the announcement, so that their gong sounds as the battle starts.
        let is_time_for_drums =
            self.frames_begun == ANNOUNCEMENT_SECONDS * self.frames_per_second - self.frames_per_second / 2;
        let mut effects = if self.is_announcing() { Vec::new() } else { self.page.advance(frame_seconds) };
        effects.extend(is_time_for_drums.then_some(Sound::Start));
        if let Page::Legion(legion) = &mut self.page {
            legion.wait_for_frame()?;
        }
        if self.sound.has_effects() {
            for effect in effects {
                if let Sound::Victory(_) = effect {
                    self.sound_track.stop_music();
                    self.music.rest_for_fanfare();
                }
                self.sound_track.play(effect);
            }
        }
        if self.sound.has_music()
            && let Some(phrase) = self.music.advance(frame_seconds)
        {
            self.sound_track.play(phrase);
        }
        // The sound has ended a few frames before the picture does.
        let seconds_left = (self.frames - self.frames_begun) as f32 * frame_seconds - 0.1;
        self.sound_track.set_volume((seconds_left / FADE_SECONDS).clamp(0.0, 1.0));
        Ok(self.sound_track.take(SoundTrack::RATE / self.frames_per_second))
    }

    /// Composes the picture of the current frame.
    pub fn show(&mut self, overlay: &mut Overlay) {
        self.page.show(overlay, self.seconds(), None);
        if self.is_announcing() {
            let [title, detail] = &self.announcement;
            banners::draw_title_plaque(overlay, title, detail);
        }
    }

    /// Returns the layers that are drawn under that picture.
    pub fn layers(&self) -> Option<[Layer<'_>; 2]> {
        self.page.layers()
    }
}

/// Returns the number of frames from the start of the battle to its result.
fn count_battle_frames(
    record: &Record,
    frames_per_second: u32,
    progress: &FilmProgress,
) -> Result<u32, FilmError> {
    let limit = MAX_MINUTES * 60 * frames_per_second;
    let frames = match record {
        Record::Legion(legion) => {
            let ticks = legion.checkpoints.last().map_or(0, |last| last.tick);
            (ticks as f32 / TICKS_PER_SECOND * frames_per_second as f32).ceil() as u32
        }
        // The speed of playback varies, so the battle is played through once.
        Record::Events(replay) => {
            let mut playback = EventPlayback::watch(replay.clone(), Vec::new());
            let mut frames = 0;
            while !playback.is_over() && frames <= limit {
                progress.check()?;
                playback.advance((frames_per_second as f32).recip());
                frames += 1;
            }
            frames
        }
    };
    if frames > limit {
        return Err(msg!("battle-film-too-long", minutes = MAX_MINUTES).into());
    }
    Ok(frames)
}

fn announcement(record: &Record) -> [Message; 2] {
    let formations = match record {
        Record::Events(replay) => replay.formations.filter(|_| replay.mode != Mode::Realtime),
        Record::Legion(legion) => Some(legion.setup.formations),
    };
    let title = formations
        .map(|both| both.map(Formation::name))
        .map_or(msg!("arena-title"), |[brothers, monsters]| {
            msg!("arena-pairing", brothers = brothers, monsters = monsters)
        });
    let land = Scenery::of_seed(record.seed()).land;
    [title, msg!("arena-beside", first = record.mode().name(), second = land.name())]
}
