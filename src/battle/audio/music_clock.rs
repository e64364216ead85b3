//! Says when each phrase of the music is due. A phrase is determined by its number.

use super::music::PHRASE_SECONDS;
use super::sound::Sound;

/// The music begins again this many seconds after a fanfare does, while its last gong still rings.
const FANFARE_SECONDS: f32 = 2.8;

pub struct MusicClock {
    next_phrase: u32,
    seconds_until_phrase: f32,
}

impl MusicClock {
    /// `seed` selects the music.
    pub fn new(seed: u64) -> MusicClock {
        // Consecutive seeds start 16 phrases apart.
        MusicClock { next_phrase: (seed as u32) << 4, seconds_until_phrase: 0.0 }
    }

    /// Advances by `seconds`, and returns the next phrase if it is due.
    pub fn advance(&mut self, seconds: f32) -> Option<Sound> {
        self.seconds_until_phrase -= seconds;
        if self.seconds_until_phrase > 0.0 {
            return None;
        }
        let phrase = Sound::Phrase(self.next_phrase);
        self.next_phrase = self.next_phrase.wrapping_add(1);
        // Up to 0.1 seconds of lateness is made up, so that the music keeps its tempo.
        self.seconds_until_phrase = PHRASE_SECONDS + self.seconds_until_phrase.max(-0.1);
        Some(phrase)
    }

    /// Holds the next phrase back until a fanfare that begins now is over, since the two tunes would clash.
    pub fn rest_for_fanfare(&mut self) {
        self.seconds_until_phrase = FANFARE_SECONDS;
    }

    /// Makes the next phrase due at once.
    pub fn skip_to_next_phrase(&mut self) {
        self.seconds_until_phrase = 0.0;
    }
}
