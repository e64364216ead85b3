//! `--show`: generations as text. A terminal gets two rows of cells in each line, scaled to fit and redrawn in place; a
//! pipe gets every cell of the area shown as `.` or `O`. Both show only the live cells, without the marks of History.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::cli::Failure;
use crate::cli::interrupt;
use crate::life::engine::Engine;
use crate::life::pattern::DensityMap;
use crate::life::world::{CellPos, Rect, Size};
use crate::shared::text::{Message, msg};

/// The time between frames on a terminal.
const DEFAULT_DELAY_MS: u64 = 50;
/// A pipe gets one character for each cell, so printing an area with a longer side would practically never end.
const LONGEST_PRINTED_SIDE: i64 = 1 << 18;
const ROWS_READ_AT_ONCE: i64 = 512;

pub struct Console {
    area: Rect,
    delay: Duration,
    /// The height of the last frame on the terminal, by which the cursor moves up to overwrite it.
    lines_drawn: usize,
}

impl Console {
    pub fn new(area: Rect, delay_ms: Option<u64>) -> Result<Self, Message> {
        if terminal_dimensions().is_none() && area.size.width.max(area.size.height) > LONGEST_PRINTED_SIDE {
            return Err(msg!(
                "run-too-large-to-print",
                size = area.size.to_string(),
                limit = LONGEST_PRINTED_SIDE
            ));
        }
        let default = if terminal_dimensions().is_some() { DEFAULT_DELAY_MS } else { 0 };
        Ok(Self { area, delay: Duration::from_millis(delay_ms.unwrap_or(default)), lines_drawn: 0 })
    }

    /// Prints the generation, and waits unless it is the last.
    pub fn show(&mut self, engine: &mut Engine, is_last: bool) -> Result<(), Failure> {
        let started = Instant::now();
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let title = format!("Generation {}, population {}", engine.generation(), engine.population());
        match terminal_dimensions() {
            Some(room) => self.redraw(engine, title, room, &mut out)?,
            None => self.print(engine, &title, &mut out)?,
        }
        out.flush()?;
        while !is_last && started.elapsed() < self.delay && !interrupt::requested() {
            std::thread::sleep(self.delay.saturating_sub(started.elapsed()).min(Duration::from_millis(50)));
        }
        Ok(())
    }

    fn print(&self, engine: &mut Engine, title: &str, out: &mut impl Write) -> Result<(), Failure> {
        writeln!(out, "{title}")?;
        let rule = engine.world().rule.clone();
        for row in (self.area.row..self.area.bottom()).step_by(ROWS_READ_AT_ONCE as usize) {
            let height = ROWS_READ_AT_ONCE.min(self.area.bottom() - row);
            let strip = Rect { row, size: Size { height, ..self.area.size }, ..self.area };
            let cells = engine.read(strip).map_err(Message::from)?;
            for row in 0..strip.size.height {
                let is_alive = |col| rule.counts_as_alive(cells.state(CellPos { col, row }));
                let line = (0..strip.size.width).map(|col| if is_alive(col) { 'O' } else { '.' });
                writeln!(out, "{}", line.collect::<String>())?;
            }
        }
        Ok(writeln!(out)?)
    }

    fn redraw(
        &mut self,
        engine: &mut Engine,
        title: String,
        [cols, lines]: [u32; 2],
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        // `room` is in pixels, of which each character shows two, one above the other. The border takes two columns and
        // two lines, and the cursor one more line.
        let room = [cols.saturating_sub(2).max(1), 2 * lines.saturating_sub(3).max(1)];
        let sides = [self.area.size.width, self.area.size.height].map(|side| side as u64);
        let scale =
            sides[0].div_ceil(room[0].into()).max(sides[1].div_ceil(room[1].into())).next_power_of_two();
        let longest_side = sides[0].max(sides[1]).div_ceil(scale) as u32;
        let world = engine.world().clone();
        let shades = DensityMap::of(&world, self.area, longest_side, &mut engine.cell_source())?;
        let width = shades.size().width as usize;
        let levels = shades.levels();
        let title = if scale > 1 { format!("{title}, scale 1:{scale}") } else { title };

        // The top border is the title, padded with dashes to the picture's width and cut to the terminal's.
        let mut frame =
            vec![format!("{:─<1$.2$}┐", format!("┌ {title} "), width + 1, cols.saturating_sub(1) as usize)];
        for rows in levels.chunks(2 * width) {
            let lives = |index: usize| {
                usize::from(rows.get(index).is_some_and(|level| *level > DensityMap::DEAD_LEVEL))
            };
            let line: String =
                (0..width).map(|col| [' ', '▀', '▄', '█'][lives(col) + 2 * lives(width + col)]).collect();
            frame.push(format!("│{line}│"));
        }
        frame.push(format!("└{}┘", "─".repeat(width)));

        // The escape codes move the cursor up over the previous frame, and erase each line before it is written.
        if self.lines_drawn > 0 {
            write!(out, "\r\x1b[{}A", self.lines_drawn)?;
        }
        frame.iter().try_for_each(|line| writeln!(out, "\x1b[2K{line}"))?;
        self.lines_drawn = frame.len();
        Ok(())
    }
}

/// Returns the number of columns and lines, if standard output is a terminal.
fn terminal_dimensions() -> Option<[u32; 2]> {
    let size = terminal_size::terminal_size_of(io::stdout())
        .map(|(width, height)| [width.0.into(), height.0.into()]);
    io::stdout().is_terminal().then(|| size.unwrap_or([80, 24]))
}
