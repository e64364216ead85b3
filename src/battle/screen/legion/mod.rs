//! The page that plays a legion battle, the mode with whole armies. [`battle_thread`] simulates the battle in
//! ticks; this page keeps the playback time, asks for the matching tick and draws it. A record is a saved
//! battle.
//!
//! Lengths are in [stage units](crate::battle::scene::Picture). `ambient` is the clock of decorative motion,
//! in seconds.

mod announcer;
mod battle_thread;
mod camera_control;
pub mod controls;
mod keyframes;
mod sounds;

use std::time::Duration;

use glam::{Vec2, vec2};
use serde_json::{Value, json};

use self::battle_thread::{BattleFrame, BattleThread, FrameRequest};
use self::camera_control::CameraControl;
use self::controls::{CAMERA, PANS};
use self::sounds::LegionSounds;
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

/// A seek over more ticks than this shows its progress, and makes the camera find the fighting again.
const LONG_SEEK_TICKS: f32 = 60.0;
/// The top of the result's panel, which is just below the chart of both sides' strength.
const RESULT_TOP: f32 = 112.0;

pub struct LegionPlayback {
    /// The setup of a new battle, or `None` when a record is played.
    pub setup: Option<Setup>,
    /// The record that is played, or `None` for a new battle.
    watched: Option<LegionRecord>,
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
    sounds: LegionSounds,
}

impl LegionPlayback {
    /// Returns the page for a new battle, which waits to be started.
    pub fn fight(setup: Setup) -> LegionPlayback {
        let legion_setup = setup.legion();
        // The length in ticks is an estimate. A regiment's depth grows with the square root of the number of
        // units, and so does the length of the battle.
        let base_ticks = if legion_setup.rules == 1 { 250.0 } else { 450.0 };
        let length = base_ticks + 16.0 * (legion_setup.units as f32).sqrt();
        let battle_thread = BattleThread::spawn(move || Ok(LegionRun::fight(legion_setup)));
        LegionPlayback {
            setup: Some(setup),
            started: false,
            ..LegionPlayback::playing(legion_setup, battle_thread, length)
        }
    }

    /// Returns the page for a record, which plays at once.
    pub fn watch(record: LegionRecord) -> LegionPlayback {
        let length = record.checkpoints.last().map_or(0, |last| last.tick).max(1) as f32;
        let watched = Some(record.clone());
        let playback = LegionPlayback::playing(
            record.setup,
            BattleThread::spawn(move || LegionRun::replay(record)),
            length,
        );
        LegionPlayback { watched, ..playback }
    }

    fn playing(legion_setup: LegionSetup, battle_thread: BattleThread, length: f32) -> LegionPlayback {
        LegionPlayback {
            setup: None,
            watched: None,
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
            sounds: LegionSounds::default(),
        }
    }

    fn standings(&self) -> Option<&Standings> {
        self.battle_thread.frame().map(|frame| &frame.standings)
    }

    /// Returns the battle's record while its last tick is shown.
    pub fn record(&self) -> Option<&LegionRecord> {
        self.battle_thread.frame()?.record.as_ref()
    }

    /// Returns the record of the whole battle, if it is a replay or has ended.
    pub fn whole_record(&self) -> Option<&LegionRecord> {
        self.watched.as_ref().or(self.record())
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
            // Watching again plays, even if the end was reached while paused.
            Action::Seek(0.0) if self.is_over() => {
                self.seek_target = Some(0.0);
                self.clock.paused = false;
            }
            Action::Seek(1.0..) => self.seek_target = Some(f32::INFINITY),
            Action::Seek(fraction) => self.seek_target = Some((fraction * self.length).round()),
            Action::Camera(camera_action) => self.camera_control.apply(camera_action),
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
            self.time += self.clock.playback_seconds(seconds) * TICKS_PER_SECOND;
        }
        let Some(frame) = self.battle_thread.frame() else { return Vec::new() };
        self.sounds.advance(seconds, frame, self.seek_target.is_some())
    }

    /// Takes the thread's newest frame, and asks it for the next.
    fn exchange_frames(&mut self, overlay: &Overlay) {
        let tick_to_request = |seek_target: Option<f32>, time: f32| seek_target.unwrap_or(time).ceil() as u32;
        if let Some(BattleFrame { request, still_frame, record, points_of_interest, .. }) =
            self.battle_thread.receive()
        {
            let tick = still_frame.tick as f32;
            let on_time = still_frame.tick == request.tick && record.is_none();
            // If the thread fell short of the requested tick, playback waits for it, so a slow machine plays
            // more slowly.
            if !on_time || self.seek_target.is_some() {
                self.time = tick;
            }
            let has_arrived =
                tick_to_request(self.seek_target, self.time) == request.tick && (on_time || record.is_some());
            if has_arrived && self.seek_target.is_some() {
                self.seek_target = None;
                if (tick - self.seek_origin).abs() > LONG_SEEK_TICKS {
                    self.camera_control.jump_to_fighting(points_of_interest);
                }
            }
            self.length = if record.is_some() { tick.max(1.0) } else { self.length.max(tick + 1.0) };
        }
        if self.seek_target.is_none() {
            self.seek_origin = self.time;
        }
        self.battle_thread.request(FrameRequest {
            tick: tick_to_request(self.seek_target, self.time),
            seeking: self.seek_target.is_some(),
            focus: self.focus_to_keep(),
        });
        // A paused window does not repaint on its own, so it has to poll for the frame.
        if self.battle_thread.is_busy() && (self.is_paused() || self.seek_target.is_some()) {
            overlay.ui.ctx().request_repaint_after(Duration::from_millis(10));
        }
    }

    /// Returns the point of the field that the camera is following, if it is to stay with that fight.
    fn focus_to_keep(&self) -> Option<Vec2> {
        let keeps_focus = self.camera_control.is_following() && self.seek_target.is_none();
        self.battle_thread.frame()?.points_of_interest.focus.filter(|_| keeps_focus)
    }

    /// Waits for the tick that the playback time calls for. A film calls this before it shows each frame, so that the
    /// speed of the machine changes nothing in it.
    pub fn wait_for_frame(&mut self) -> Result<(), Message> {
        let request =
            FrameRequest { tick: self.time.ceil() as u32, seeking: false, focus: self.focus_to_keep() };
        // The thread answers with an earlier tick when its time budget is spent, and is then asked again.
        self.battle_thread.request(request);
        while self.battle_thread.is_busy() {
            self.battle_thread.wait()?;
            self.battle_thread.request(request);
        }
        if let Some(frame) = self.battle_thread.frame().filter(|frame| frame.record.is_some()) {
            self.time = frame.still_frame.tick as f32;
        }
        self.previous_time = self.time;
        Ok(())
    }

    /// Returns the layers that are drawn under the overlay's picture.
    pub fn layers(&self) -> Option<[Layer<'_>; 2]> {
        self.legion_picture.as_ref().map(LegionPicture::layers)
    }

    /// Draws the battle, its banners and its controls. `footnote` goes under the result.
    pub fn show(&mut self, overlay: &mut Overlay, ambient: f32, footnote: Option<Message>) {
        // The tick that arrives was requested in the previous frame, so the picture uses that frame's time.
        let shown_time = self.previous_time;
        self.exchange_frames(overlay);
        self.previous_time = self.time;
        if let Some(frame) = self.battle_thread.frame() {
            let pixels = (overlay.picture.size * overlay.picture.pixels_per_unit).round().as_uvec2();
            let camera = self.camera_control.update(overlay, frame, self.is_paused());
            // If the next tick is late, a negative lag keeps the soldiers moving at their last velocity.
            let min_lag = if frame.record.is_some() { 0.0 } else { -1.0 };
            let lag = (frame.still_frame.tick as f32 - shown_time).clamp(min_lag, 1.0);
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
            } else if let Some(target) =
                self.seek_target.filter(|target| (target - self.seek_origin).abs() > LONG_SEEK_TICKS)
            {
                self.show_seeking(overlay, target);
            } else if let Some((message, side, leader)) = news {
                banners::draw_news(overlay, &message, side, leader);
            }
        }
        let centre = overlay.picture.size * vec2(0.5, 0.4);
        if let Some(failure) = self.battle_thread.failure() {
            overlay.draw_plaque(centre, vec2(1400.0, 130.0), palette::LACQUER);
            overlay.draw_text(failure, centre, TextStyle::new(30.0, palette::CREAM).with_max_width(1300.0));
        } else if self.started && overlay.is_interactive {
            let [time, length] = [self.time, self.length].map(|ticks| ticks / TICKS_PER_SECOND);
            bar::draw_timeline(overlay, time, length, self.clock.speed(), std::iter::empty());
            if let Some(target) = self.seek_target {
                bar::draw_seek_target(overlay, (target / self.length).min(1.0));
            }
        } else if overlay.is_interactive {
            overlay.draw_primary_button(centre * vec2(1.0, 2.2), vec2(300.0, 72.0), actions::START);
        }
    }

    /// Shows the progress of a seek towards the tick `target`.
    fn show_seeking(&self, overlay: &mut Overlay, target: f32) {
        // A seek backwards restarts from a keyframe before the goal, so its progress is measured from tick 0.
        let from = if target > self.seek_origin { self.seek_origin } else { 0.0 };
        let to = target.min(self.length);
        let percent = (100.0 * (self.time - from) / (to - from).max(1.0)).clamp(0.0, 99.0) as u32;
        banners::draw_status(
            overlay,
            &msg!("legion-seeking", time = bar::format_time(to / TICKS_PER_SECOND), percent = percent),
        );
    }

    fn show_result(
        &self,
        overlay: &mut Overlay,
        BattleFrame { standings, still_frame, .. }: &BattleFrame,
        footnote: Option<Message>,
    ) {
        // The panel shows all the characters of the winning side, whether or not they have survived.
        let winners =
            Character::ALL.into_iter().filter(|character| Some(character.side()) == standings.winner);
        let summary = msg!(
            "legion-summary",
            survivors = standings.strength().iter().sum::<u32>(),
            fallen = standings.fallen(),
            time = bar::format_time(self.time / TICKS_PER_SECOND),
        );
        let best = still_frame.commander.as_ref().and_then(announcer::best_fighter);
        banners::draw_result(
            overlay,
            RESULT_TOP,
            standings.winner,
            &winners.collect::<Vec<_>>(),
            [Some(summary), best, footnote],
        );
    }

    /// Describes the page for tests that drive the window.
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
