//! Drives the real window with xdotool, and reads its state from the file that `LIFEFIELD_PROBE` names.

use std::fs::File;
use std::process::Command;

use serde_json::Value;

use super::desktop::{Desktop, Process, eventually};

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

    pub fn spawn(desktop: &'a Desktop, command: &mut Command) -> Self {
        let _ = std::fs::remove_file(desktop.path("probe.json"));
        command
            .env("LIFEFIELD_PROBE", desktop.path("probe.json"))
            .stderr(File::create(desktop.path("stderr")).unwrap());
        let mut window = Self { desktop, id: String::new(), process: Process::spawn(command) };
        window.wait("the focus", |probe| probe["focused"] == true);
        // The CPU steps until the kernels are compiled, but a test that asks for the card means to run them.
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

    /// What the latest frame showed; null before the first.
    pub fn probe(&self) -> Value {
        let text = std::fs::read(self.desktop.path("probe.json")).unwrap_or_default();
        serde_json::from_slice(&text).unwrap_or_default()
    }

    pub fn stderr(&self) -> String {
        std::fs::read_to_string(self.desktop.path("stderr")).unwrap()
    }

    pub fn process_id(&self) -> u32 {
        self.process.0.id()
    }

    /// Waits for a frame that meets `condition`, and returns its probe.
    #[track_caller]
    pub fn wait(&mut self, what: &str, condition: impl Fn(&Value) -> bool) -> Value {
        let found = eventually(|| match self.process.0.try_wait().unwrap() {
            Some(_) => Some(None),
            None => Some(self.probe()).filter(&condition).map(Some),
        });
        match found.flatten() {
            Some(probe) => probe,
            None => panic!("waited in vain for {what}\n{}\n{}", self.probe(), self.stderr()),
        }
    }

    /// Waits until a field of the screen's state has a value.
    #[track_caller]
    pub fn expect(&mut self, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        self.wait(&format!("{field} = {value}"), |probe| probe["state"][field] == value)["state"].take()
    }

    #[track_caller]
    pub fn expect_notice(&mut self, key: &str) {
        self.wait(key, |probe| probe["notices"].as_array().is_some_and(|keys| keys.contains(&key.into())));
    }

    /// Presses keys as xdotool names them, such as `ctrl+z Return`.
    pub fn keys(&self, keys: &str) {
        self.desktop.xdotool(&format!("key {keys}"));
    }

    /// Types into the text field that has the focus, or is about to.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        self.wait("a text field", |probe| probe["typing"] == true);
        assert!(self.desktop.command("xdotool").args(["type", "--", text]).status().unwrap().success());
    }

    /// The left, top, right and bottom of a control, which is named by its Fluent key.
    #[track_caller]
    pub fn control(&mut self, name: &str) -> [i32; 4] {
        let probe = self.wait(name, |probe| probe["controls"][name].is_array());
        std::array::from_fn(|side| probe["controls"][name][side].as_f64().unwrap() as i32)
    }

    /// Moves the pointer, and waits until the window has seen it there.
    #[track_caller]
    pub fn hover(&mut self, [x, y]: Point) {
        self.desktop.xdotool(&format!("mousemove --window {} {x} {y}", self.id));
        self.wait("the pointer", |probe| probe["pointer"] == serde_json::json!([x, y]));
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        // A control may still move in the frames after it appears.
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

    /// Turns the wheel down where the pointer is, until the control shows.
    pub fn scroll_to(&mut self, name: &str) {
        let desktop = self.desktop;
        self.wait(name, |probe| {
            desktop.xdotool("click 5");
            probe["controls"][name].is_array()
        });
        std::thread::sleep(std::time::Duration::from_millis(500));
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.desktop.xdotool(&format!("windowsize {} {width} {height}", self.id));
        self.wait("the new size", |probe| probe["size"] == serde_json::json!([width, height]));
    }

    /// Quits by Ctrl+Q, and checks that the program ends well.
    #[track_caller]
    pub fn quit(self) {
        self.keys("ctrl+q");
        self.expect_exit(0);
    }

    /// Sends signals, named as for `kill` and split at spaces.
    pub fn signal(&self, names: &str) {
        crate::program::signal(self.process_id(), names);
    }

    /// Waits for the program to end, however it does.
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
