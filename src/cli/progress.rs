//! A progress bar on standard error, which appears only on a terminal and only once the work has lasted half a second.

use std::time::{Duration, Instant};

use indicatif::ProgressStyle;

/// The length of the bar, which indicatif counts in whole steps.
const STEPS: u64 = 100_000;
/// The bar appears once the work has lasted this long.
const DELAY: Duration = Duration::from_millis(500);

pub struct ProgressBar {
    title: &'static str,
    template: &'static str,
    started: Instant,
    bar: Option<indicatif::ProgressBar>,
}

impl ProgressBar {
    pub fn new(title: &'static str) -> Self {
        let template = "{prefix} {bar:24.cyan/blue} {percent}%, {eta} left  {wide_msg}";
        Self { title, template, started: Instant::now(), bar: None }
    }

    /// Makes a bar for work whose end is not known. It shows the time in place of a percentage.
    pub fn open_ended(title: &'static str) -> Self {
        Self { title, template: "{prefix}, {elapsed}  {wide_msg}", started: Instant::now(), bar: None }
    }

    pub fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Updates the bar. `fraction` is how much of the work is done, from 0 to 1.
    pub fn show(&mut self, fraction: f64, detail: impl FnOnce() -> String) {
        if self.started.elapsed() < DELAY {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(self.template);
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("━╸─");
            indicatif::ProgressBar::new(STEPS).with_style(style).with_prefix(self.title)
        });
        bar.set_position((fraction * STEPS as f64) as u64);
        // The detail is computed only if it can be seen, since counting the population of HashLife's tree takes time.
        if !bar.is_hidden() {
            bar.set_message(detail());
        }
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        self.clear();
    }
}
