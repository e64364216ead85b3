//! Reading the words of the commands into a [`Script`]. This never fails: whatever is not understood is kept as it was.

use std::sync::Arc;

use super::blocks::CLOSE;
use super::layout::Layout;
use super::presentation::{Presentation, Track, Waypoint, WaypointKind};
use super::read_annotations::{AnnotationReader, PREFIXES};
use super::read_pastes::{PasteReader, skip_paste_arguments};
use super::script::Script;
use super::text::QuotedText;
use super::words::{LARGEST_NUMBER, Words};
use crate::life::pattern::tokens::excerpt;
use crate::life::world::{Anchor, CellChanges, CellPos, Schedule};
use crate::shared::text::{Message, msg};

/// The commands that change cells by LifeViewer's own random numbers.
const RANDOM_COMMANDS: [&str; 2] = ["RANDOMIZE", "RANDOMIZE2"];
/// The commands whose first argument may look like a command or a message.
const TAKE_ANY_WORD: [&str; 5] = ["COLOR", "COLOUR", "LINEAR", "BEZIER", "TITLE"];
const MOST_WAYPOINTS: usize = 10_000;

/// Why a command is only kept.
enum Skipped {
    /// It is meant for LifeViewer alone, as one that sets its theme is.
    Foreign,
    Malformed,
    /// It would have changed cells.
    Unperformed,
}

struct ScriptReader<'a> {
    layout: Layout,
    presentation: Presentation,
    annotations: AnnotationReader,
    pastes: PasteReader<'a>,
    kills_gliders: bool,
    /// How far `XOFFSET` and `YOFFSET` move the pattern.
    pattern_offset: CellPos,
    /// Whether the previous command was added to the `others` of a waypoint.
    was_keeping: bool,
}

/// Reads what [`take_commands`](super::blocks::take_commands) returned. The script's origin is relative to the one that
/// `layout` describes. There is a notice for the first malformed command, and for the first that should change cells
/// but will not.
pub fn read(commands: &str, layout: Layout) -> (Script, Vec<Message>) {
    let mut reader = ScriptReader {
        layout,
        presentation: Presentation::default(),
        annotations: AnnotationReader::new(),
        pastes: PasteReader::new(layout.paste_shift()),
        kills_gliders: false,
        pattern_offset: CellPos::ORIGIN,
        was_keeping: false,
    };
    let mut malformed = None;
    let mut unperformed = None;
    let mut words = Words::new(commands);
    loop {
        let start = words;
        let Some(command) = words.next() else { break };
        let mut ahead = words;
        let Err(reason) = reader.read(command, &mut ahead) else {
            words = ahead;
            reader.was_keeping = false;
            continue;
        };
        if PasteReader::COMMANDS.contains(&command) {
            skip_paste_arguments(command, &mut words);
        } else if TAKE_ANY_WORD.contains(&command) {
            words.take(Some);
        }
        words.skip_arguments();
        words.take(|word| (command == "LABEL" && word.starts_with('"')).then_some(()));
        words.take_word("INITIAL");
        let kept = words.since(start);
        let shown = || excerpt(&kept.replace('\n', " "));
        match reason {
            Skipped::Foreign => {}
            Skipped::Malformed => {
                _ = malformed.get_or_insert_with(|| msg!("commands-malformed", command = shown()))
            }
            Skipped::Unperformed => {
                unperformed.get_or_insert_with(|| msg!("commands-unperformed", command = shown()));
            }
        }
        reader.keep(command, kept);
    }
    let origin = CellPos { col: -reader.pattern_offset.col, row: -reader.pattern_offset.row };
    let changes = Arc::new(CellChanges::new(reader.pastes.pastes, reader.kills_gliders));
    reader.presentation.refused_pastes = reader.pastes.refused;
    let script = Script {
        schedule: Schedule { anchor: Anchor { origin, ..Anchor::default() }, changes },
        annotations: Arc::new(reader.annotations.annotations),
        presentation: Arc::new(reader.presentation),
    };
    (script, unperformed.into_iter().chain(malformed).collect())
}

impl<'a> ScriptReader<'a> {
    fn keep(&mut self, command: &str, words: &str) {
        if PasteReader::COMMANDS.contains(&command) {
            self.pastes.keep(command, words);
            self.was_keeping = false;
            return;
        }
        let others = &mut self.presentation.last_waypoint().others;
        match others.last_mut().filter(|_| self.was_keeping) {
            Some(run) => run.extend(["\n", words]),
            None => others.push(words.to_owned()),
        }
        self.was_keeping = true;
    }

    fn read(&mut self, command: &'a str, words: &mut Words<'a>) -> Result<(), Skipped> {
        let is_at_point_of_interest =
            matches!(self.presentation.waypoints.last(), Some((WaypointKind::PointOfInterest { .. }, _)));
        match command {
            CLOSE => Ok(()),
            _ if RANDOM_COMMANDS.contains(&command) => Err(Skipped::Unperformed),
            _ if PasteReader::COMMANDS.contains(&command) => {
                self.pastes.read(command, words).ok_or(Skipped::Unperformed)
            }
            _ if AnnotationReader::split(command).is_some() => {
                self.annotations.read(command, words).ok_or(Skipped::Malformed)
            }
            "COLOR" | "COLOUR" if PREFIXES.contains(&words.peek()) => {
                self.annotations.read_colour(words).ok_or(Skipped::Malformed)
            }
            "STOP" | "LOOP" if is_at_point_of_interest => Err(Skipped::Foreign),
            // With this argument, a point of interest takes a setting from the start, as it does anyway.
            _ if words.peek() == "INITIAL" && command != "POI" && !command.starts_with('"') => {
                Err(Skipped::Foreign)
            }
            _ => self.read_direction(command, words),
        }
    }

    /// Reads a command for the view or the pace.
    fn read_direction(&mut self, command: &str, words: &mut Words) -> Result<(), Skipped> {
        use Skipped::Malformed;
        let camera_shift = self.layout.camera_shift();
        let presentation = &mut self.presentation;
        let waypoint = presentation.last_waypoint();
        let time_or_off = |words: &mut Words| {
            if words.take_word("OFF") { Some(None) } else { words.time().filter(|time| *time > 0).map(Some) }
        };
        match command {
            _ if command.starts_with('"') => {
                waypoint.message = Some(QuotedText::read(command).ok_or(Malformed)?)
            }
            "X" => waypoint.x = Some(words.number().ok_or(Malformed)? - camera_shift.x),
            "Y" => waypoint.y = Some(words.number().ok_or(Malformed)? - camera_shift.y),
            "ZOOM" | "Z" => waypoint.zoom = Some(words.zoom().ok_or(Malformed)?),
            "AUTOFIT" => waypoint.fits = !words.take_word("OFF"),
            "GPS" => waypoint.steps_per_second = Some(words.number_in(1.0..=1e6).ok_or(Malformed)?),
            "STEP" => waypoint.step = Some(words.number_in(1.0..=1e6).ok_or(Malformed)?),
            "AUTOSTART" => presentation.starts_running = !words.take_word("OFF"),
            "STARTFROM" => presentation.start_from = Some(words.time().ok_or(Malformed)?),
            "STOP" => presentation.stop_at = time_or_off(words).ok_or(Malformed)?,
            "LOOP" => presentation.loop_at = time_or_off(words).ok_or(Malformed)?,
            "TRACK" => presentation.track = Some(Track::Steady(words.point().ok_or(Malformed)?)),
            "TRACKLOOP" => {
                let period = words.time().filter(|period| *period > 0).ok_or(Malformed)?;
                presentation.track =
                    Some(Track::Looping { period, velocity: words.point().ok_or(Malformed)? });
            }
            "TRACKBOX" => {
                let ahead = words.point().ok_or(Malformed)?;
                let behind = words.point().ok_or(Malformed)?;
                presentation.track = Some(Track::Growing([ahead, behind]));
            }
            "T" => match words.time().ok_or(Malformed)? {
                0 => {}
                time => self.begin_waypoint(WaypointKind::Time(time))?,
            },
            "PAUSE" => {
                let seconds = words.number_in(0.0..=LARGEST_NUMBER).ok_or(Malformed)?;
                self.begin_waypoint(WaypointKind::Pause(seconds))?;
            }
            "POI" => {
                self.begin_waypoint(WaypointKind::PointOfInterest { is_initial: words.take_word("INITIAL") })?
            }
            "XOFFSET" => self.pattern_offset.col = words.integer().ok_or(Malformed)?,
            "YOFFSET" => self.pattern_offset.row = words.integer().ok_or(Malformed)?,
            "KILLGLIDERS" => self.kills_gliders = true,
            _ => return Err(Skipped::Foreign),
        }
        Ok(())
    }

    fn begin_waypoint(&mut self, kind: WaypointKind) -> Result<(), Skipped> {
        let waypoints = &mut self.presentation.waypoints;
        if waypoints.len() >= MOST_WAYPOINTS {
            return Err(Skipped::Malformed);
        }
        waypoints.push((kind, Waypoint::default()));
        Ok(())
    }
}
