//! Writing a [`Script`] as the lines of comments, for a file with a given [`Layout`].

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::DVec2;

use super::annotation::{Alignment, Annotation, Figure, Style, TimeSpan};
use super::blocks::{CLOSE, OPEN};
use super::layout::Layout;
use super::presentation::{Presentation, Track, Waypoint, WaypointKind};
use super::read_annotations::{DEFAULT_STYLES, PREFIXES};
use super::script::Script;
use crate::life::pattern::rle::items::snippet_lines;
use crate::life::world::{CellChanges, PasteLogic, Repeat, Timing};

/// A block continues on another line rather than pass this many bytes. No string is ever split.
const LINE_BYTES: usize = 110;

impl Script {
    /// Returns the commands, with the time counted as in this script.
    pub fn lines(&self, layout: Layout) -> Vec<String> {
        let mut writer = ScriptWriter { layout, lines: Vec::new() };
        writer.add_presentation(&self.presentation);
        writer.add_changes(&self.schedule.changes, &self.presentation.refused_pastes);
        writer.add_annotations(&self.annotations);
        writer.lines
    }
}

struct ScriptWriter {
    layout: Layout,
    lines: Vec<String>,
}

impl ScriptWriter {
    /// Adds a block with `parts`, unless there are none. A line may break between any two of them.
    fn add_block(&mut self, parts: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut line = OPEN.to_owned();
        for part in parts {
            let part = part.as_ref();
            if line != OPEN && line.len() + part.len() >= LINE_BYTES && !part.starts_with('"') {
                self.lines.push(std::mem::replace(&mut line, part.to_owned()));
            } else {
                line.extend([" ", part]);
            }
        }
        if line != OPEN {
            self.lines.push(format!("{line} {CLOSE}"));
        }
    }

    fn add_presentation(&mut self, presentation: &Presentation) {
        let Presentation {
            start,
            waypoints,
            starts_running,
            start_from,
            stop_at,
            loop_at,
            track,
            refused_pastes: _,
        } = presentation;
        let timed = [("STARTFROM", start_from), ("STOP", stop_at), ("LOOP", loop_at)];
        let mut commands: Vec<_> = starts_running.then(|| "AUTOSTART".to_owned()).into_iter().collect();
        commands.extend(timed.iter().filter_map(|(name, time)| Some(format!("{name} {}", (**time)?))));
        commands.extend(track.map(|track| match track {
            Track::Steady(velocity) => format!("TRACK {}", pair(velocity)),
            Track::Looping { period, velocity } => format!("TRACKLOOP {period} {}", pair(velocity)),
            Track::Growing([ahead, behind]) => format!("TRACKBOX {} {}", pair(ahead), pair(behind)),
        }));
        self.add_waypoint(commands, start);
        for (kind, waypoint) in waypoints {
            let command = match *kind {
                WaypointKind::Time(time) => format!("T {time}"),
                WaypointKind::Pause(seconds) => format!("PAUSE {}", number(seconds)),
                WaypointKind::PointOfInterest { is_initial } => flagged("POI", "INITIAL", is_initial),
            };
            self.add_waypoint(vec![command], waypoint);
        }
    }

    fn add_waypoint(&mut self, mut commands: Vec<String>, waypoint: &Waypoint) {
        let shift = self.layout.camera_shift();
        let settings = [
            ("X", waypoint.x.map(|x| rounded(x + shift.x))),
            ("Y", waypoint.y.map(|y| rounded(y + shift.y))),
            ("ZOOM", waypoint.zoom),
            ("GPS", waypoint.steps_per_second),
            ("STEP", waypoint.step),
        ];
        commands.extend(
            settings.into_iter().filter_map(|(name, value)| Some(format!("{name} {}", number(value?)))),
        );
        commands.extend(waypoint.fits.then(|| "AUTOFIT".to_owned()));
        commands.extend(waypoint.message.as_ref().map(|message| message.with_quotes()));
        self.add_block(commands);
        // Each gets a block of its own, so that none can become an argument of the one before.
        for other in &waypoint.others {
            self.add_block(other.split('\n'));
        }
    }

    fn add_changes(&mut self, changes: &CellChanges, refused_pastes: &[String]) {
        self.add_block(changes.kills_gliders.then_some("KILLGLIDERS"));
        let shift = self.layout.paste_shift();
        // The refused commands keep their own names for cells, so those must not be given out again.
        let taken: HashSet<_> = refused_pastes.iter().flat_map(|words| words.split(['\n', '['])).collect();
        let mut free_names =
            (1u64..).map(|number| format!("part{number}")).filter(|name| !taken.contains(&**name));
        let mut names = HashMap::new();
        let mut last_repeat_shift = [0, 0];
        for paste in changes.wanted_pastes() {
            let name = names.entry(Arc::as_ptr(&paste.cells)).or_insert_with(|| {
                let name = free_names.next().unwrap_or_default();
                self.add_block([format!("RLE {name}")].into_iter().chain(snippet_lines(&paste.cells)));
                name
            });
            if let Some(Repeat { shift: [cols, rows], .. }) = paste.timing.repeat
                && std::mem::replace(&mut last_repeat_shift, [cols, rows]) != [cols, rows]
            {
                self.add_block([format!("PASTEDELTA {cols} {rows}")]);
            }
            let evolution =
                if paste.evolution > 0 { format!("[{}]", paste.evolution) } else { String::new() };
            let col = paste.corner.col.saturating_add(shift.x);
            let row = paste.corner.row.saturating_add(shift.y);
            self.add_block([
                timing_command(paste.timing, &[], paste.logic),
                format!("PASTE {name}{evolution} {col} {row}"),
            ]);
        }
        // These come last, so that none takes the place of an accepted paste within the limits.
        for words in refused_pastes {
            self.add_block(words.split('\n'));
        }
    }

    fn add_annotations(&mut self, annotations: &[Arc<Annotation>]) {
        let mut styles = DEFAULT_STYLES;
        for annotation in annotations {
            let (kind, command) = match annotation.figure {
                Figure::Label(_) => (0, "LABEL"),
                Figure::Arrow => (1, "ARROW"),
                Figure::Line => (2, "POLYLINE"),
                Figure::Area => (2, "POLYFILL"),
            };
            let before = std::mem::replace(&mut styles[kind], annotation.style);
            if before != annotation.style {
                let in_force = style_commands(PREFIXES[kind], &before);
                let wanted = style_commands(PREFIXES[kind], &annotation.style);
                self.add_block(wanted.iter().filter(|command| !in_force.contains(command)));
            }
            let shift = self.layout.annotation_shift();
            let mut parts = vec![command.to_owned()];
            parts.extend(annotation.points.iter().map(|point| pair((*point + shift).map(rounded))));
            parts.push(flagged(&number(annotation.zoom), "FIXED", annotation.is_fixed));
            if let Figure::Label(text) = &annotation.figure {
                parts.push(text.with_quotes());
            }
            self.add_block(parts);
        }
    }
}

/// `delays` lead from the first paste to further ones, if it does not repeat.
pub fn timing_command(timing: Timing, delays: &[u64], logic: PasteLogic) -> String {
    let first = timing.first;
    let time = match timing.repeat {
        None => [first].iter().chain(delays).map(u64::to_string).collect::<Vec<_>>().join(" "),
        Some(Repeat { every, until: None, .. }) => format!("EVERY {every} {first}"),
        Some(Repeat { every, until: Some(until), .. }) => format!("EVERY {every} {first} {until}"),
    };
    let mode = match logic {
        PasteLogic::OR => "OR".to_owned(),
        PasteLogic::COPY => "COPY".to_owned(),
        PasteLogic(table) => format!("{table:04b}"),
    };
    format!("PASTET {time} PASTEMODE {mode}")
}

/// Returns a command for each part of `style`, for the kind of annotation whose commands start with `prefix`.
fn style_commands(prefix: &str, style: &Style) -> Vec<String> {
    let [red, green, blue] = style.colour;
    let size = match prefix {
        "ARROW" => format!("{} {}", number(style.size), number(style.head)),
        _ => flagged(&number(style.size), "FIXED", style.has_fixed_size),
    };
    let times = style.times.map(|TimeSpan { first, last, fade }| format!("{first} {last} {fade}"));
    let alignment = match style.alignment {
        Alignment::Left => "LEFT",
        Alignment::Centre => "CENTER",
        Alignment::Right => "RIGHT",
    };
    vec![
        format!("COLOR {prefix} {red} {green} {blue}"),
        format!("{prefix}SIZE {size}"),
        format!("{prefix}ALPHA {}", number(style.opacity)),
        format!("{prefix}ANGLE {}", flagged(&number(style.angle), "FIXED", style.has_fixed_angle)),
        format!("{prefix}ALIGN {alignment}"),
        format!(
            "{prefix}ZOOMRANGE {}",
            style.zoom_range.map_or("OFF".to_owned(), |range| pair(range.into()))
        ),
        format!("{prefix}T {}", times.as_deref().unwrap_or("ALL")),
        format!("{prefix}TRACK {}", pair(style.velocity)),
        format!("{prefix}VIEWDIST {}", style.view_distance.map_or("OFF".to_owned(), number)),
        flagged(&format!("{prefix}SHADOW"), "OFF", !style.has_shadow),
    ]
}

fn flagged(words: &str, flag: &str, is_set: bool) -> String {
    if is_set { format!("{words} {flag}") } else { words.to_owned() }
}

/// Rounds a coordinate to a thousandth of a cell, which removes the errors of shifting it.
fn rounded(coordinate: f64) -> f64 {
    format!("{coordinate:.3}").parse().unwrap_or(coordinate)
}

/// Formats a number exactly. Speeds and small zooms are shorter as fractions.
fn number(value: f64) -> String {
    // Adding zero removes the sign of -0.
    let decimal = (value + 0.0).to_string();
    if decimal.len() <= 6 || value.abs() >= 8.0 {
        return decimal;
    }
    let denominators = (2..=100).map(f64::from).chain([value.abs().recip().round()]);
    let mut fractions = denominators.map(|below| ((value * below).round(), below));
    fractions
        .find(|(above, below)| above / below == value)
        .map_or(decimal, |(above, below)| format!("{above}/{below}"))
}

fn pair(point: DVec2) -> String {
    format!("{} {}", number(point.x), number(point.y))
}
