//! Drives the real window with xdotool, and reads its state from the *probe*: the JSON that each frame writes to
//! the file that `LIFEFIELD_PROBE` names. Its field `state` describes the current screen, `controls` has the
//! rectangle of each control, and `notices` has the keys of the messages on show.
//!
//! The probe lags behind the input, and the world changes on another thread. So a test waits for a condition that
//! no earlier frame could have met, and asserts only on the probe that the wait returns.

use std::cell::Cell;
use std::fs::File;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::desktop::{Desktop, Process};
use crate::polling::eventually;

/// A place in the window, in pixels from its top left.
pub type Point = [i32; 2];

pub struct Window<'a> {
    pub desktop: &'a Desktop,
    /// The X window's id.
    pub id: String,
    process: Process,
}

impl<'a> Window<'a> {
    /// Starts `lifefield` with arguments split at spaces, and waits until it has the keyboard.
    pub fn open(desktop: &'a Desktop, arguments: &str) -> Self {
        Self::spawn(desktop, &mut desktop.lifefield(arguments))
    }

    /// Does the same as [`Self::open`] with a command that the caller has built.
    pub fn spawn(desktop: &'a Desktop, command: &mut Command) -> Self {
        let _ = std::fs::remove_file(desktop.path("probe.json"));
        command
            .env("LIFEFIELD_PROBE", desktop.path("probe.json"))
            .stderr(File::create(desktop.path("stderr")).unwrap());
        let mut window = Self { desktop, id: String::new(), process: Process::spawn(command) };
        window.wait("the focus", |probe| probe["focused"] == true);
        // The CPU stands in until the kernels are compiled, but a test that asks for the GPU has to run them.
        let arguments: Vec<_> = command.get_args().collect();
        let has_faulty_compiler =
            ["slow-compiler", "no-kernels"].iter().any(|name| desktop.path(name).exists());
        if arguments.windows(2).any(|pair| pair == ["--backend", "gpu"]) && !has_faulty_compiler {
            window.expect("backend", "gpu");
        }
        window.id =
            eventually(|| Some(desktop.xdotool("getactivewindow")).filter(|id| !id.is_empty())).unwrap();
        window
    }

    /// Returns the probe of the latest frame, or null before the first frame.
    pub fn probe(&self) -> Value {
        let text = std::fs::read(self.desktop.path("probe.json")).unwrap_or_default();
        serde_json::from_slice(&text).unwrap_or_default()
    }

    pub fn stderr(&self) -> String {
        std::fs::read_to_string(self.desktop.path("stderr")).unwrap()
    }

    /// Returns a figure from `/proc/PID/status` in MiB, such as `VmRSS` for the resident memory or `VmHWM` for
    /// its peak.
    pub fn memory_mebibytes(&self, field: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':')).unwrap();
        let kibibytes: u64 = line.split_whitespace().next().unwrap().parse().unwrap();
        kibibytes / 1024
    }

    /// Waits for a frame that meets `condition`, and returns its probe.
    #[track_caller]
    pub fn wait(&mut self, what: &str, condition: impl Fn(&Value) -> bool) -> Value {
        let outcome = eventually(|| {
            if let Some(status) = self.process.0.try_wait().unwrap() {
                return Some(Err(status));
            }
            let probe = self.probe();
            condition(&probe).then_some(Ok(probe))
        });
        let problem = match outcome {
            Some(Ok(probe)) => return probe,
            Some(Err(status)) => format!("the program ended with {status}"),
            None => "timed out".to_owned(),
        };
        panic!("{problem} while waiting for {what}\n{}\n{}", self.probe(), self.stderr())
    }

    /// Waits until a field of the screen's state has a value, and returns that frame's state.
    #[track_caller]
    pub fn expect(&mut self, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        self.wait(&format!("{field} = {value}"), |probe| probe["state"][field] == value)["state"].take()
    }

    /// Waits until all the fields of the JSON object `fields` have their values in one frame, and returns that
    /// frame's state. Use it where one field can get its final value sooner than another.
    #[track_caller]
    pub fn expect_all(&mut self, fields: Value) -> Value {
        let expected = fields.as_object().expect("the fields are a JSON object");
        let has_all = |probe: &Value| expected.iter().all(|(field, value)| probe["state"][field] == *value);
        self.wait(&fields.to_string(), has_all)["state"].take()
    }

    /// Waits for the notice with this Fluent key. Most notices expire after a few seconds.
    #[track_caller]
    pub fn expect_notice(&mut self, key: &str) {
        self.wait(key, |probe| probe["notices"].as_array().is_some_and(|keys| keys.contains(&key.into())));
    }

    /// Presses keys as xdotool names them, such as `ctrl+z Return`.
    pub fn keys(&self, keys: &str) {
        self.desktop.xdotool(&format!("key {keys}"));
    }

    /// Types into the text field that has the focus, or is about to get it.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        self.wait("a text field", |probe| probe["typing"] == true);
        assert!(self.desktop.command("xdotool").args(["type", "--", text]).status().unwrap().success());
    }

    /// Replaces the contents of the text field that has the focus, or is about to get it.
    #[track_caller]
    pub fn replace_text(&mut self, text: &str) {
        self.wait("a text field", |probe| probe["typing"] == true);
        self.keys("ctrl+a");
        self.type_text(text);
    }

    /// Waits for a control, which is named by its Fluent key, and returns its left, top, right and bottom.
    #[track_caller]
    pub fn control(&mut self, name: &str) -> [i32; 4] {
        let probe = self.wait(name, |probe| probe["controls"][name].is_array());
        std::array::from_fn(|side| probe["controls"][name][side].as_f64().unwrap() as i32)
    }

    /// Moves the pointer, and waits until the window has seen it there. Input is handled in order, so if the
    /// pointer was elsewhere before, the window has then handled all earlier input too.
    #[track_caller]
    pub fn hover(&mut self, [x, y]: Point) {
        let desktop = self.desktop;
        let movement = format!("mousemove --window {} {x} {y}", self.id);
        desktop.xdotool(&movement);
        let moved_at = Cell::new(Instant::now());
        self.wait("the pointer", |probe| {
            let has_arrived = probe["pointer"] == serde_json::json!([x, y]);
            // The window manager may have moved the window under the pointer, for instance into full screen.
            if !has_arrived && moved_at.get().elapsed() > Duration::from_secs(2) {
                desktop.xdotool(&movement);
                moved_at.set(Instant::now());
            }
            has_arrived
        });
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        // A control may still move in the frames after it appears, so aim again until it has stayed in place.
        let mut aimed_at = None;
        while aimed_at != Some(self.control(name)) {
            let [left, top, right, bottom] = *aimed_at.insert(self.control(name));
            self.hover([(left + right) / 2, (top + bottom) / 2]);
        }
        self.press_and_release("click 1");
    }

    /// Drags with a button (1 left, 2 middle, 3 right), jumping from point to point. One point is a click.
    #[track_caller]
    pub fn drag(&mut self, button: u8, path: &[Point]) {
        self.hover(path[0]);
        let moves: String =
            path[1..].iter().map(|[x, y]| format!("mousemove --window {} {x} {y} ", self.id)).collect();
        self.press_and_release(&format!("mousedown {button} {moves} mouseup {button}"));
    }

    #[track_caller]
    fn press_and_release(&mut self, arguments: &str) {
        let before = self.probe()["releases"].clone();
        self.desktop.xdotool(arguments);
        self.wait("the button's release", |probe| probe["releases"] != before);
    }

    /// Turns the wheel down until the top of a control has come up to the pointer, which must be over the list.
    #[track_caller]
    pub fn scroll_to(&mut self, name: &str) {
        const MOST_NOTCHES: i32 = 100;
        let [x, y]: Point = serde_json::from_value(self.probe()["pointer"].take()).unwrap();
        for notch in 1..=MOST_NOTCHES {
            self.desktop.xdotool("click 5");
            // Waiting for a small move keeps notches from piling up and scrolling past the control.
            self.hover([x + notch % 2, y]);
            if self.probe()["controls"][name][1].as_f64().is_some_and(|top| top <= f64::from(y)) {
                return;
            }
        }
        panic!("{name} did not come up to the pointer\n{}", self.probe());
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.desktop.xdotool(&format!("windowsize {} {width} {height}", self.id));
        self.wait("the new size", |probe| probe["size"] == serde_json::json!([width, height]));
    }

    /// Presses Ctrl+Q, and checks that the program exits with status 0.
    #[track_caller]
    pub fn quit(self) {
        self.keys("ctrl+q");
        self.expect_exit(0);
    }

    /// Sends signals, in order. `names` are as for `kill`, with spaces between them.
    pub fn signal(&self, names: &str) {
        crate::program::signal(self.process.0.id(), names);
    }

    /// Waits for the program to end, with any status.
    pub fn wait_for_end(&mut self) -> std::process::ExitStatus {
        eventually(|| self.process.0.try_wait().unwrap()).expect("the window closes")
    }

    #[track_caller]
    pub fn expect_exit(mut self, code: i32) {
        let status = self.wait_for_end();
        let errors = self.stderr();
        assert!(status.code() == Some(code) && !errors.contains("panicked"), "{status}\n{errors}");
    }
}
