//! Timing Golly's QuickLife on the same soup, where `bgolly` is installed.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use super::life::{SOUP, SOUP_LIFETIME};
use super::{Facts, Trial};
use crate::life::{Rule, Size};
use crate::pattern::rle_text;
use crate::text::Message;

pub fn is_installed() -> bool {
    bgolly().status().is_ok()
}

/// On the unbounded plane, where QuickLife is fastest. The time to load the file is taken off.
pub fn quick_life(side: u32) -> Result<Trial, Message> {
    let size = Size { width: side, height: side };
    let mut file = tempfile::Builder::new().suffix(".rle").tempfile()?;
    file.write_all(rle_text(&SOUP.cells(size), Rule::CONWAY).as_bytes())?;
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
    let facts = Facts::new("bgolly, one thread".to_owned(), "cell updates/s")
        .with("width", side)
        .with("height", side);
    Ok(facts.sampled_by(move || {
        Ok((size.area() * SOUP_LIFETIME) as f64 / (seconds(SOUP_LIFETIME)? - seconds(0)?).max(1e-6))
    }))
}

fn bgolly() -> Command {
    let mut command = Command::new("bgolly");
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}
