//! Timing Golly's QuickLife on the same cells, where `bgolly` is installed.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use super::life::{SOUP, SOUP_LIFETIME};
use super::{Facts, Trial};
use crate::life::{Cells, Rule, Size};
use crate::pattern::rle_text;
use crate::text::Message;

const HARDWARE: &str = "bgolly, one thread";

pub fn is_installed() -> bool {
    bgolly().status().is_ok()
}

/// One of the patterns that come with Golly, from where packages put them.
pub fn pattern_file(name: &str) -> Option<Vec<u8>> {
    let folders = ["/usr/share/golly/Patterns", "/usr/local/share/golly/Patterns"];
    folders.into_iter().find_map(|folder| std::fs::read(Path::new(folder).join(name)).ok())
}

pub fn soup(side: i64) -> Result<Trial, Message> {
    let size = Size { width: side, height: side };
    let facts = Facts::new(HARDWARE.to_owned(), "cell updates/s").with("width", side).with("height", side);
    quick_life(facts, &SOUP.cells(size), SOUP_LIFETIME, size.area() as f64)
}

pub fn pattern(cells: &Cells, generations: u64) -> Result<Trial, Message> {
    quick_life(Facts::new(HARDWARE.to_owned(), "generations/s"), cells, generations, 1.0)
}

/// On the plane, where QuickLife is fastest. The time to start and to load the file is taken off.
fn quick_life(
    facts: Facts,
    cells: &Cells,
    generations: u64,
    units_a_generation: f64,
) -> Result<Trial, Message> {
    let mut file = tempfile::Builder::new().suffix(".rle").tempfile()?;
    file.write_all(rle_text(cells, Rule::CONWAY).as_bytes())?;
    let seconds = move |generations: u64| {
        let started = Instant::now();
        let status = bgolly()
            .args(["-a", "QuickLife", "-q", "-q", "-m", &generations.to_string()])
            .arg(file.path())
            .status()?;
        if status.success() {
            Ok(started.elapsed().as_secs_f64())
        } else {
            Err(io::Error::other(status.to_string()))
        }
    };
    let units = units_a_generation * generations as f64;
    Ok(facts.sampled_by(move || Ok(units / (seconds(generations)? - seconds(0)?).max(1e-6))))
}

fn bgolly() -> Command {
    let mut command = Command::new("bgolly");
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}
