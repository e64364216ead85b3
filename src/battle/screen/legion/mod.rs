//! The page that plays a legion battle. [`battle_thread`] simulates the battle.

mod battle_thread;
mod camera_control;
pub mod controls;
mod herald;
mod keyframes;

use std::time::Duration;

use glam::vec2;
use serde_json::{Value, json};

use self::battle_thread::{BattleThread, Cue, Frame};
use self::camera_control::CameraControl;
use self::controls::{CAMERA, PANS};
use super::actions::{self, Action, Keys};
use super::clock::Clock;
use super::overlay::{Overlay, Type};
use super::{banners, bar};
use crate::battle::audio::Sound;
use crate::battle::game::legion::{LegionRecord, LegionRun, LegionSetup};
use crate::battle::game::{Character, Formation, Mode, Setup, Side};
use crate::battle::scene::legion::{self as scene, LegionPicture, Standings, TICKS_PER_SECOND, Viewpoint};
use crate::battle::scene::palette;
use crate::battle::sprites::Layer;
use crate::shared::text::{Message, msg};

/// The seconds between two strike sounds while soldiers are falling.
const DIN: f32 = 0.23;
/// A seek over more ticks than this shows its progress, and makes the camera find the fighting again.
const LEAP: f32 = 60.0;
/// The top of the plaque with the result, in stage units.
const BELOW_CHART: f32 = 112.0;

pub struct Campaign {
    /// `None` for a record.
    pub setup: Option<Setup>,
    muster: LegionSetup,
    battle_thread: BattleThread,
    panorama: Option<LegionPicture>,
    camera_control: CameraControl,
    clock: Clock,
    started: bool,
    /// Whether `advance` has seen the last frame. The battle counts as over only from then on, because that
    /// is when the screen saves its record.
    concluded: bool,
    /// The playback time, in ticks.
    time: f32,
    /// The value of `time` in the previous frame.
    asked: f32,
    /// The tick that a seek is heading for.
    sought: Option<f32>,
    /// The value of `time` when the current seek began.
    departure: f32,
    /// The battle's last tick. It is an estimate until the simulation has reached the end.
    length: f32,
    /// The number of dead when the last sound was played.
    fallen_at_last_sound: u32,
    seconds_since_sound: f32,
}

impl Campaign {
    /// Returns the page for a new battle, which waits to be started.
    pub fn fight(setup: Setup) -> Campaign {
        let muster = setup.legion();
        // A regiment's depth grows with the square root of the units, and so does the length of the battle.
        let length = if muster.rules == 1 { 250.0 } else { 450.0 } + 16.0 * (muster.units as f32).sqrt();
        let battle_thread = BattleThread::open(move || Ok(LegionRun::fight(muster)));
        Campaign { setup: Some(setup), started: false, ..Campaign::playing(muster, battle_thread, length) }
    }

    /// Returns the page for a record, which plays at once.
    pub fn watch(record: LegionRecord) -> Campaign {
        let length = record.checkpoints.last().map_or(0, |last| last.tick).max(1) as f32;
        Campaign::playing(record.muster, BattleThread::open(move || LegionRun::replay(record)), length)
    }

    fn playing(muster: LegionSetup, battle_thread: BattleThread, length: f32) -> Campaign {
        Campaign {
            setup: None,
            muster,
            battle_thread,
            panorama: None,
            camera_control: CameraControl::default(),
            clock: Clock::default(),
            started: true,
            concluded: false,
            time: 0.0,
            asked: 0.0,
            sought: None,
            departure: 0.0,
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
        (self.concluded && self.record().is_some()) || self.battle_thread.failure().is_some()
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
        let now = self.sought.filter(|sought| sought.is_finite()).unwrap_or(self.time);
        match action {
            Action::Start => self.started = true,
            Action::Pause => self.sought = None,
            Action::Step { forwards: true } => self.sought = Some(now.floor() + 1.0),
            Action::Step { forwards: false } => self.sought = Some((now.ceil() - 1.0).max(0.0)),
            Action::Seek(0.0) if self.is_over() => {
                self.sought = Some(0.0);
                self.clock.paused = false;
            }
            Action::Seek(1.0..) => self.sought = Some(f32::INFINITY),
            Action::Seek(share) => self.sought = Some((share * self.length).round()),
            Action::Camera(order) => self.camera_control.obey(order),
            _ => {}
        }
        self.clock.apply(action);
    }

    /// Advances playback, and returns the sounds to play.
    pub fn advance(&mut self, seconds: f32) -> Vec<Sound> {
        self.concluded = self.record().is_some();
        let fighting = self.started && !self.is_over();
        self.camera_control.advance(seconds, fighting, self.battle_thread.frame().map(|frame| &frame.sights));
        if fighting && self.sought.is_none() {
            self.time += self.clock.scale(seconds) * TICKS_PER_SECOND;
        }
        self.seconds_since_sound += seconds;
        self.listen().into_iter().collect()
    }

    /// Picks a sound if more soldiers have died: the victory, a power that has just landed, a gong for each
    /// twentieth of all soldiers, or else a strike or a character's call.
    fn listen(&mut self) -> Option<Sound> {
        let Frame { standings, tableau, .. } = self.battle_thread.frame()?;
        let before = self.fallen_at_last_sound;
        let fallen = standings.fallen();
        let winner = standings.winner;
        if fallen == before || self.seconds_since_sound < DIN {
            return None;
        }
        self.fallen_at_last_sound = fallen;
        self.seconds_since_sound = 0.0;
        let twentieths = |fallen: u32| fallen * 20 / self.muster.units;
        let champion = Character::ALL[fallen as usize % Character::ALL.len()];
        let blows = tableau.command.iter().flat_map(|command| command.blows.iter().rev());
        let power = blows
            .take_while(|blow| blow.launch_tick + 22 > tableau.tick)
            .find(|blow| blow.start_tick <= tableau.tick)
            .and_then(|blow| blow.skill);
        match winner {
            Some(winner) => Some(Sound::Victory(winner)),
            None if fallen < before || self.sought.is_some() => None,
            None if power.is_some() => power.map(Sound::Skill),
            None if twentieths(fallen) > twentieths(before) => Some(Sound::Death),
            None if fallen.is_multiple_of(13) => Some(Sound::Call(champion)),
            None => Some(Sound::Strike),
        }
    }

    /// Takes the thread's newest frame, and asks it for the next.
    fn exchange_frames(&mut self, overlay: &Overlay) {
        let wanted = |sought: Option<f32>, time: f32| sought.unwrap_or(time).ceil() as u32;
        if let Some(Frame { cue, tableau, record, sights, .. }) = self.battle_thread.receive() {
            let tick = tableau.tick as f32;
            let on_time = tableau.tick == cue.tick && record.is_none();
            // A machine that cannot keep up plays more slowly.
            if !on_time || self.sought.is_some() {
                self.time = tick;
            }
            let has_arrived = wanted(self.sought, self.time) == cue.tick && (on_time || record.is_some());
            if has_arrived && self.sought.is_some() {
                self.sought = None;
                if (tick - self.departure).abs() > LEAP {
                    self.camera_control.find_fight_again(sights);
                }
            }
            self.length = if record.is_some() { tick.max(1.0) } else { self.length.max(tick + 1.0) };
        }
        if self.sought.is_none() {
            self.departure = self.time;
        }
        let stays = self.camera_control.is_following() && self.sought.is_none();
        let fray = self.battle_thread.frame().and_then(|frame| frame.sights.fray).filter(|_| stays);
        self.battle_thread.request(Cue {
            tick: wanted(self.sought, self.time),
            seeking: self.sought.is_some(),
            fray,
        });
        if self.battle_thread.is_busy() && (self.is_paused() || self.sought.is_some()) {
            overlay.ui.ctx().request_repaint_after(Duration::from_millis(10));
        }
    }

    /// Returns the layers that are drawn under the overlay's picture.
    pub fn layers(&self) -> Option<[Layer<'_>; 2]> {
        self.panorama.as_ref().map(LegionPicture::layers)
    }

    /// `footnote` goes under the result.
    pub fn show(&mut self, overlay: &mut Overlay, ambient: f32, footnote: Option<Message>) {
        // The tick that arrives was requested in the previous frame, so the picture uses that frame's time.
        let shown = self.asked;
        self.exchange_frames(overlay);
        self.asked = self.time;
        if let Some(frame) = self.battle_thread.frame() {
            let pixels = (overlay.picture.size * overlay.picture.pixels_per_unit).round().as_uvec2();
            let camera = self.camera_control.handle(overlay, frame, self.is_paused());
            // If the next tick is late, a negative lag keeps the soldiers moving at their last velocity.
            let least = if frame.record.is_some() { 0.0 } else { -1.0 };
            let lag = (frame.tableau.tick as f32 - shown).clamp(least, 1.0);
            let panorama = self
                .panorama
                .insert(LegionPicture::new(&frame.tableau, &Viewpoint { pixels, camera, lag, ambient }));
            overlay.picture.background = panorama.backdrop.background;
            scene::draw_standings(overlay.picture, &frame.standings, ambient);
            frame.standings.draw_chart(overlay.picture);
            overlay.set_captions();
            let call =
                frame.tableau.command.as_ref().and_then(|command| herald::call(command, frame.tableau.tick));
            if frame.record.is_some() {
                self.show_result(overlay, frame, footnote);
            } else if let Some(goal) = self.sought.filter(|goal| (goal - self.departure).abs() > LEAP) {
                self.show_seeking(overlay, goal);
            } else if let Some((message, side, leader)) = call {
                banners::call(overlay, &message, side, leader);
            }
        }
        let centre = overlay.picture.size * vec2(0.5, 0.4);
        if let Some(failure) = self.battle_thread.failure() {
            overlay.plaque(centre, vec2(1400.0, 130.0), palette::LACQUER);
            overlay.text(failure, centre, Type::new(30.0, palette::CREAM).within(1300.0));
        } else if self.started && overlay.attended {
            let [time, length] = [self.time, self.length].map(|ticks| ticks / TICKS_PER_SECOND);
            bar::timeline(overlay, time, length, self.clock.speed(), std::iter::empty());
            if let Some(goal) = self.sought {
                bar::goal(overlay, (goal / self.length).min(1.0));
            }
        } else if overlay.attended {
            overlay.button(centre * vec2(1.0, 2.2), vec2(300.0, 72.0), actions::START, true);
        }
    }

    fn show_seeking(&self, overlay: &mut Overlay, goal: f32) {
        // A seek backwards restarts from a keyframe before the goal, so its progress is measured from tick 0.
        let from = if goal > self.departure { self.departure } else { 0.0 };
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
        Frame { standings, tableau, .. }: &Frame,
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
        let best = tableau.command.as_ref().and_then(herald::best_fighter);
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
            "seed": self.muster.seed,
            "formations": self.muster.formations.map(Formation::number),
            "units": self.muster.units,
            "rules": self.muster.rules,
            "seeking": self.sought.is_some(),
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
