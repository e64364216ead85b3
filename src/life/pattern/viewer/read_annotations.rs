//! Reading the commands for labels, arrows and lines. Each of the three has a style of its own, which commands such
//! as `LABELSIZE` change for all that follow. A method returns `None` if its command is malformed.

use std::sync::Arc;

use glam::DVec2;

use super::annotation::{Alignment, Annotation, Figure, Style, TimeSpan};
use super::words::{LARGEST_NUMBER, Words};

/// The starts of the commands for each kind, in the order of [`DEFAULT_STYLES`].
pub const PREFIXES: [&str; 3] = ["LABEL", "ARROW", "POLY"];
pub const DEFAULT_STYLES: [Style; 3] = [Style::OF_LABELS, Style::OF_LINES, Style::OF_LINES];

pub struct AnnotationReader {
    pub annotations: Vec<Arc<Annotation>>,
    styles: [Style; 3],
}

impl AnnotationReader {
    pub fn new() -> Self {
        Self { annotations: Vec::new(), styles: DEFAULT_STYLES }
    }

    /// Returns the index of the kind that `command` is about, and the rest of the command's name.
    pub fn split(command: &str) -> Option<(usize, &str)> {
        PREFIXES.iter().enumerate().find_map(|(kind, prefix)| Some((kind, command.strip_prefix(prefix)?)))
    }

    pub fn read(&mut self, command: &str, words: &mut Words) -> Option<()> {
        let (kind, property) = Self::split(command)?;
        let style = &mut self.styles[kind];
        match property {
            "" | "LINE" | "FILL" => return self.read_figure(command, kind, words),
            "SIZE" => {
                style.size = words.number_in(1.0..=128.0)?;
                match command {
                    "LABELSIZE" => style.has_fixed_size = words.take_word("FIXED"),
                    "ARROWSIZE" => style.head = words.number_in(0.0..=1.0)?,
                    _ => {}
                }
            }
            "ALPHA" => style.opacity = words.number_in(0.0..=1.0)?,
            "ANGLE" => {
                style.angle = words.number_in(0.0..=360.0)?;
                style.has_fixed_angle = words.take_word("FIXED");
            }
            "T" if words.take_word("ALL") => style.times = None,
            "T" => {
                let times = TimeSpan { first: words.time()?, last: words.time()?, fade: words.time()? };
                times.last.checked_sub(times.first)?;
                style.times = Some(times);
            }
            "TRACK" if words.take_word("FIXED") => style.velocity = DVec2::ZERO,
            "TRACK" => style.velocity = words.point()?,
            "ZOOMRANGE" if words.take_word("OFF") => style.zoom_range = None,
            "ZOOMRANGE" => style.zoom_range = Some([words.zoom()?, words.zoom()?]),
            "VIEWDIST" if words.take_word("OFF") => style.view_distance = None,
            "VIEWDIST" => style.view_distance = Some(words.number_in(0.0..=LARGEST_NUMBER)?),
            "SHADOW" => style.has_shadow = !words.take_word("OFF"),
            "ALIGN" if command == "LABELALIGN" => {
                style.alignment = words.take(|word| match word {
                    "LEFT" => Some(Alignment::Left),
                    "CENTER" => Some(Alignment::Centre),
                    "RIGHT" => Some(Alignment::Right),
                    _ => None,
                })?;
            }
            _ => return None,
        }
        Some(())
    }

    /// Reads what follows `COLOR`: one of the [`PREFIXES`], and three numbers, `#rrggbb` or the name of a web colour.
    pub fn read_colour(&mut self, words: &mut Words) -> Option<()> {
        let kind = words.take(|word| PREFIXES.iter().position(|prefix| *prefix == word))?;
        self.styles[kind].colour = match words.take(|word| word.parse::<svgtypes::Color>().ok()) {
            Some(named) => [named.red, named.green, named.blue],
            None => {
                let mut channel = || words.number_in(0.0..=255.0).map(|level| level as u8);
                [channel()?, channel()?, channel()?]
            }
        };
        Some(())
    }

    fn read_figure(&mut self, command: &str, kind: usize, words: &mut Words) -> Option<()> {
        let points: Vec<_> = std::iter::from_fn(|| words.point()).take(Annotation::MOST_POINTS + 1).collect();
        let zoom = words.zoom()?;
        let is_fixed = words.take_word("FIXED");
        let figure = match (command, points.len()) {
            ("LABEL", 1) => Figure::Label(words.text()?),
            ("ARROW", 2) => Figure::Arrow,
            ("POLYLINE", 2..=Annotation::MOST_POINTS) => Figure::Line,
            ("POLYFILL", 2..=Annotation::MOST_POINTS) => Figure::Area,
            _ => return None,
        };
        let annotation = Annotation { figure, points, zoom, is_fixed, style: self.styles[kind] };
        (self.annotations.len() < Annotation::MOST).then(|| self.annotations.push(Arc::new(annotation)))
    }
}
