//! The page that plays a legion battle. [`battle_thread`] simulates the battle.

mod announcer;
mod battle_thread;
mod camera_control;
pub mod controls;
mod keyframes;

use std::time::Duration;

use glam::vec2;
use serde_json::{Value, json};

use self::battle_thread::{BattleFrame, BattleThread, FrameRequest};
use self::camera_control::CameraControl;
use self::controls::{CAMERA, PANS};
use super::actions::{self, Action, Keys};
use super::clock::PlaybackClock;
use super::overlay::{Overlay, TextStyle};
use super::{banners, bar};
use crate::battle::audio::Sound;
use crate::battle::game::legion::{LegionRecord, LegionRun, LegionSetup};
use crate::battle::game::{Character, Formation, Mode, Setup, Side};
use crate::battle::scene::legion::{self as scene, LegionPicture, Standings, TICKS_PER_SECOND, Viewpoint};
use crate::battle::scene::palette;
use crate::battle::sprites::Layer;
use crate::shared::text::{Message, msg};

/// The seconds between two strike sounds while soldiers are falling.
const SOUND_INTERVAL: f32 = 0.23;
/// A seek over more ticks than this shows its progress, and makes the camera find the fighting again.
const LONG_SEEK_TICKS: f32 = 60.0;
/// The top of the plaque with the result, in stage units.
const BELOW_CHART: f32 = 112.0;

pub struct LegionPlayback {
    /// `None` for a record.
    pub setup: Option<Setup>,
    legion_setup: LegionSetup,
    battle_thread: BattleThread,
    legion_picture: Option<LegionPicture>,
    camera_control: CameraControl,
    clock: PlaybackClock,
    started: bool,
    /// Whether `advance` has seen the last frame. The battle counts as over only from then on, because that
    /// is when the screen saves its record.
    has_seen_end: bool,
    /// The playback time, in ticks.
    time: f32,
    /// The value of `time` in the previous frame.
    previous_time: f32,
    /// The tick that a seek is heading for. Infinity stands for the end of the battle.
    seek_target: Option<f32>,
    /// The value of `time` when the current seek began.
    seek_origin: f32,
    /// The battle's last tick. It is an estimate until the simulation has reached the end.
    length: f32,
    /// The number of dead when the last sound was played.
    fallen_at_last_sound: u32,
    seconds_since_sound: f32,
}

impl LegionPlayback {
    /// Returns the page for a new battle, which waits to be started.
    pub fn fight(setup: Setup) -> LegionPlayback {
        let legion_setup = setup.legion();
        // A regiment's depth grows with the square root of the units, and so does the length of the battle.
        let length =
            if legion_setup.rules == 1 { 250.0 } else { 450.0 } + 16.0 * (legion_setup.units as f32).sqrt();
        let battle_thread = BattleThread::open(move || Ok(LegionRun::fight(legion_setup)));
        LegionPlayback {
            setup: Some(setup),
            started: false,
            ..LegionPlayback::playing(legion_setup, battle_thread, length)
        }
    }

    /// Returns the page for a record, which plays at once.
    pub fn watch(record: LegionRecord) -> LegionPlayback {
        let length = record.checkpoints.last().map_or(0, |last| last.tick).max(1) as f32;
        LegionPlayback::playing(record.setup, BattleThread::open(move || LegionRun::replay(record)), length)
    }

    fn playing(legion_setup: LegionSetup, battle_thread: BattleThread, length: f32) -> LegionPlayback {
        LegionPlayback {
            setup: None,
            legion_setup,
            battle_thread,
            legion_picture: None,
            camera_control: CameraControl::default(),
            clock: PlaybackClock::default(),
            started: true,
            has_seen_end: false,
            time: 0.0,
            previous_time: 0.0,
            seek_target: None,
            seek_origin: 0.0,
            length,
            fallen_at_last_sound: 0,
            seconds_since_sound: 0.0,
        }
    }

    fn standings(&self) -> Option<&Standings> {
        self.battle_thread.frame().map(|frame| &frame.standings)
    }

    /// Returns the battle's record while its last tick is shown.
    pub fn record(&self) -> Option<&LegionRecord> {
        self.battle_thread.frame()?.record.as_ref()
    }

    pub fn winner(&self) -> Option<Side> {
        self.standings()?.winner
    }

    pub fn is_waiting(&self) -> bool {
        !self.started
    }

    pub fn is_over(&self) -> bool {
        (self.has_seen_end && self.record().is_some()) || self.battle_thread.failure().is_some()
    }

    pub fn is_paused(&self) -> bool {
        self.clock.paused && self.record().is_none() && !self.is_over()
    }

    pub fn keys(&self) -> Keys {
        use actions::*;
        let (mut listed, mut others) = if !self.started {
            (vec![START], vec![])
        } else if self.battle_thread.failure().is_some() {
            (vec![NEXT, LOAD], vec![])
        } else if self.is_over() {
            (vec![NEXT, LOAD, AGAIN], vec![STEP_BACK])
        } else if self.clock.paused {
            (vec![RESUME, STEP_BACK, STEP, SKIP], vec![SLOWER, FASTER, REWIND])
        } else {
            (vec![PAUSE, SLOWER, FASTER, SKIP], vec![STEP_BACK, STEP, REWIND])
        };
        listed.extend(CAMERA.iter().chain([MENU]));
        others.extend(PANS);
        Keys { listed, others }
    }

    pub fn apply(&mut self, action: Action) {
        let now = self.seek_target.filter(|target| target.is_finite()).unwrap_or(self.time);
        match action {
            Action::Start => self.started = true,
            Action::Pause => self.seek_target = None,
            Action::Step { forwards: true } => self.seek_target = Some(now.floor() + 1.0),
            Action::Step { forwards: false } => self.seek_target = Some((now.ceil() - 1.0).max(0.0)),
            Action::Seek(0.0) if self.is_over() => {
                self.seek_target = Some(0.0);
                self.clock.paused = false;
            }
            Action::Seek(1.0..) => self.seek_target = Some(f32::INFINITY),
            Action::Seek(share) => self.seek_target = Some((share * self.length).round()),
            Action::Camera(order) => self.camera_control.apply(order),
            _ => {}
        }
        self.clock.apply(action);
    }

    /// Advances playback, and returns the sounds to play.
    pub fn advance(&mut self, seconds: f32) -> Vec<Sound> {
        self.has_seen_end = self.record().is_some();
        let fighting = self.started && !self.is_over();
        self.camera_control.advance(
            seconds,
            fighting,
            self.battle_thread.frame().map(|frame| &frame.points_of_interest),
        );
        if fighting && self.seek_target.is_none() {
            self.time += self.clock.scale(seconds) * TICKS_PER_SECOND;
        }
        self.seconds_since_sound += seconds;
        self.pick_sound().into_iter().collect()
    }

    /// Picks a sound if more soldiers have died: the victory, a power that has just landed, a gong for each
    /// twentieth of all soldiers, or else a strike or a character's call.
    fn pick_sound(&mut self) -> Option<Sound> {
        let BattleFrame { standings, still_frame, .. } = self.battle_thread.frame()?;
        let before = self.fallen_at_last_sound;
        let fallen = standings.fallen();
        let winner = standings.winner;
        if fallen == before || self.seconds_since_sound < SOUND_INTERVAL {
            return None;
        }
        self.fallen_at_last_sound = fallen;
        self.seconds_since_sound = 0.0;
        let twentieths = |fallen: u32| fallen * 20 / self.legion_setup.units;
        let champion = Character::ALL[fallen as usize % Character::ALL.len()];
        let attacks = still_frame.commander.iter().flat_map(|commander| commander.attacks.iter().rev());
        let power = attacks
            .take_while(|attack| attack.launch_tick + 22 > still_frame.tick)
            .find(|attack| attack.start_tick <= still_frame.tick)
            .and_then(|attack| attack.skill);
        match winner {
            Some(winner) => Some(Sound::Victory(winner)),
            None if fallen < before || self.seek_target.is_some() => None,
            None if power.is_some() => power.map(Sound::Skill),
            None if twentieths(fallen) > twentieths(before) => Some(Sound::Death),
            None if fallen.is_multiple_of(13) => Some(Sound::Call(champion)),
            None => Some(Sound::Strike),
        }
    }

    /// Takes the thread's newest frame, and asks it for the next.
    fn exchange_frames(&mut self, overlay: &Overlay) {
        let wanted = |seek_target: Option<f32>, time: f32| seek_target.unwrap_or(time).ceil() as u32;
        if let Some(BattleFrame { request, still_frame, record, points_of_interest, .. }) =
            self.battle_thread.receive()
        {
            let tick = still_frame.tick as f32;
            let on_time = still_frame.tick == request.tick && record.is_none();
            // A machine that cannot keep up plays more slowly.
            if !on_time || self.seek_target.is_some() {
                self.time = tick;
            }
            let has_arrived =
                wanted(self.seek_target, self.time) == request.tick && (on_time || record.is_some());
            if has_arrived && self.seek_target.is_some() {
                self.seek_target = None;
                if (tick - self.seek_origin).abs() > LONG_SEEK_TICKS {
                    self.camera_control.find_fight_again(points_of_interest);
                }
            }
            self.length = if record.is_some() { tick.max(1.0) } else { self.length.max(tick + 1.0) };
        }
        if self.seek_target.is_none() {
            self.seek_origin = self.time;
        }
        let stays = self.camera_control.is_following() && self.seek_target.is_none();
        let focus =
            self.battle_thread.frame().and_then(|frame| frame.points_of_interest.focus).filter(|_| stays);
        self.battle_thread.request(FrameRequest {
            tick: wanted(self.seek_target, self.time),
            seeking: self.seek_target.is_some(),
            focus,
        });
        if self.battle_thread.is_busy() && (self.is_paused() || self.seek_target.is_some()) {
            overlay.ui.ctx().request_repaint_after(Duration::from_millis(10));
        }
    }

    /// Returns the layers that are drawn under the overlay's picture.
    pub fn layers(&self) -> Option<[Layer<'_>; 2]> {
        self.legion_picture.as_ref().map(LegionPicture::layers)
    }

    /// `footnote` goes under the result.
    pub fn show(&mut self, overlay: &mut Overlay, ambient: f32, footnote: Option<Message>) {
        // The tick that arrives was requested in the previous frame, so the picture uses that frame's time.
        let shown = self.previous_time;
        self.exchange_frames(overlay);
        self.previous_time = self.time;
        if let Some(frame) = self.battle_thread.frame() {
            let pixels = (overlay.picture.size * overlay.picture.pixels_per_unit).round().as_uvec2();
            let camera = self.camera_control.handle(overlay, frame, self.is_paused());
            // If the next tick is late, a negative lag keeps the soldiers moving at their last velocity.
            let least = if frame.record.is_some() { 0.0 } else { -1.0 };
            let lag = (frame.still_frame.tick as f32 - shown).clamp(least, 1.0);
            let legion_picture = self
                .legion_picture
                .insert(LegionPicture::new(&frame.still_frame, &Viewpoint { pixels, camera, lag, ambient }));
            overlay.picture.background = legion_picture.backdrop.background;
            scene::draw_standings(overlay.picture, &frame.standings, ambient);
            frame.standings.draw_chart(overlay.picture);
            overlay.draw_captions();
            let news = frame
                .still_frame
                .commander
                .as_ref()
                .and_then(|commander| announcer::latest_news(commander, frame.still_frame.tick));
            if frame.record.is_some() {
                self.show_result(overlay, frame, footnote);
            } else if let Some(goal) =
                self.seek_target.filter(|goal| (goal - self.seek_origin).abs() > LONG_SEEK_TICKS)
            {
                self.show_seeking(overlay, goal);
            } else if let Some((message, side, leader)) = news {
                banners::news(overlay, &message, side, leader);
            }
        }
        let centre = overlay.picture.size * vec2(0.5, 0.4);
        if let Some(failure) = self.battle_thread.failure() {
            overlay.plaque(centre, vec2(1400.0, 130.0), palette::LACQUER);
            overlay.text(failure, centre, TextStyle::new(30.0, palette::CREAM).within(1300.0));
        } else if self.started && overlay.is_interactive {
            let [time, length] = [self.time, self.length].map(|ticks| ticks / TICKS_PER_SECOND);
            bar::timeline(overlay, time, length, self.clock.speed(), std::iter::empty());
            if let Some(goal) = self.seek_target {
                bar::goal(overlay, (goal / self.length).min(1.0));
            }
        } else if overlay.is_interactive {
            overlay.button(centre * vec2(1.0, 2.2), vec2(300.0, 72.0), actions::START, true);
        }
    }

    fn show_seeking(&self, overlay: &mut Overlay, goal: f32) {
        // A seek backwards restarts from a keyframe before the goal, so its progress is measured from tick 0.
        let from = if goal > self.seek_origin { self.seek_origin } else { 0.0 };
        let to = goal.min(self.length);
        let percent = (100.0 * (self.time - from) / (to - from).max(1.0)).clamp(0.0, 99.0) as u32;
        banners::sign(
            overlay,
            &msg!("legion-seeking", time = bar::minutes(to / TICKS_PER_SECOND), percent = percent),
        );
    }

    fn show_result(
        &self,
        overlay: &mut Overlay,
        BattleFrame { standings, still_frame, .. }: &BattleFrame,
        footnote: Option<Message>,
    ) {
        let winners =
            Character::ALL.into_iter().filter(|character| Some(character.side()) == standings.winner);
        let summary = msg!(
            "legion-summary",
            survivors = standings.strength().iter().sum::<u32>(),
            fallen = standings.fallen(),
            time = bar::minutes(self.time / TICKS_PER_SECOND),
        );
        let best = still_frame.commander.as_ref().and_then(announcer::best_fighter);
        banners::result(
            overlay,
            BELOW_CHART,
            standings.winner,
            &winners.collect::<Vec<_>>(),
            [Some(summary), best, footnote],
        );
    }

    pub fn report(&self) -> Value {
        json!({
            "page": if self.is_over() { "result" } else if self.started { "battle" } else { "ready" },
            "mode": Mode::Legion.key(),
            "seed": self.legion_setup.seed,
            "formations": self.legion_setup.formations.map(Formation::number),
            "units": self.legion_setup.units,
            "rules": self.legion_setup.rules,
            "seeking": self.seek_target.is_some(),
            "replay": self.setup.is_none(),
            "paused": self.clock.paused,
            "speed": self.clock.speed(),
            "tick": self.standings().map(Standings::tick),
            "strength": self.standings().map(Standings::strength),
            "winner": self.winner().map(Side::key),
            "diverged": self.battle_thread.failure().is_some(),
            "camera": self.camera_control.report(),
        })
    }
}
