//! What a script runs in when there is no window. The layers, their views and the clipboard are only remembered, and
//! questions are answered from standard input.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crate::life::document::ScriptLink;
use crate::life::scripting::{Host, HostKind, InputEvent, LayerId, Question, Stopper, View, ViewChange};
use crate::shared::text::{Message, msg, printable};

/// Where a script's messages and prints go.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Stdout,
    Stderr,
    /// Standard input and output carry the requests and the replies, so Python prints and asks by itself.
    Pipe,
}

pub struct Terminal {
    output: Output,
    stopper: Stopper,
    layers: Vec<(LayerId, View)>,
    current: usize,
    last_layer: LayerId,
    clipboard: String,
    has_lost_its_reader: bool,
    /// Whether the script goes on even if nobody reads its output, because its world is still wanted.
    pub outlasts_reader: bool,
}

impl Terminal {
    pub fn new(output: Output, stopper: Stopper) -> Self {
        Self {
            output,
            stopper,
            layers: vec![(0, View::default())],
            current: 0,
            last_layer: 0,
            clipboard: String::new(),
            has_lost_its_reader: false,
            outlasts_reader: false,
        }
    }

    /// Whether the script was stopped because the reader of standard output has left, as `head` does.
    pub fn has_lost_its_reader(&self) -> bool {
        self.has_lost_its_reader
    }

    /// Prints `prompt` to standard error, and returns a line of standard input, or `None` after a stop.
    fn read_answer(&self, prompt: &str, hint: &str) -> Result<Option<String>, Message> {
        let no_answer = || msg!("script-no-answer", question = prompt.lines().next().unwrap_or_default());
        if self.output == Output::Pipe {
            return Err(no_answer());
        }
        write!(io::stderr(), "{}{} ", printable_lines(prompt).trim_end(), printable(hint))
            .unwrap_or_default();
        // Another thread reads, so that Ctrl+C ends the wait.
        let (sender, line) = mpsc::channel();
        std::thread::Builder::new().spawn(move || sender.send(io::stdin().lines().next()))?;
        let line = loop {
            match line.recv_timeout(Duration::from_millis(20)) {
                Err(RecvTimeoutError::Timeout) if self.stopper.is_stopped() => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                outcome => break outcome.ok().flatten(),
            }
        };
        if !io::IsTerminal::is_terminal(&io::stdin()) {
            writeln!(io::stderr()).unwrap_or_default();
        }
        Ok(Some(line.ok_or_else(no_answer)??.trim_start_matches('\u{feff}').to_owned()))
    }

    /// An empty line takes the first label.
    fn choose(&self, prompt: &str, labels: Vec<String>) -> Result<Option<String>, Message> {
        let Some(answer) = self.read_answer(prompt, &format!(" [{}]", labels.join(", ")))? else {
            return Ok(None);
        };
        let answer = answer.trim();
        let chosen = labels
            .into_iter()
            .find(|label| answer.is_empty() || label.to_lowercase() == answer.to_lowercase());
        chosen.map(Some).ok_or_else(|| msg!("script-no-such-choice", answer = answer))
    }

    /// An empty line cancels. The answer is made absolute, since the script works in its own folder.
    fn read_path(&self, prompt: &str) -> Result<Option<String>, Message> {
        let Some(answer) = self.read_answer(prompt, ":")?.filter(|answer| !answer.is_empty()) else {
            return Ok(None);
        };
        Ok(Some(std::path::absolute(answer)?.display().to_string()))
    }
}

/// Escapes what a terminal would act on, since a script's messages may quote patterns' names and comments.
fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(&line.replace('\t', " ")) + "\n").collect()
}

impl Host for Terminal {
    fn kind(&self) -> HostKind {
        if self.output == Output::Pipe { HostKind::Pipe } else { HostKind::Terminal }
    }

    fn layers(&mut self) -> (Vec<LayerId>, usize) {
        (self.layers.iter().map(|(id, _)| *id).collect(), self.current)
    }

    fn link(&mut self, _: LayerId) -> Result<Option<ScriptLink>, Message> {
        Ok(None)
    }

    fn add_layer(&mut self) -> Result<(), Message> {
        self.last_layer += 1;
        self.current += 1;
        self.layers.insert(self.current, (self.last_layer, View::default()));
        Ok(())
    }

    fn set_layer(&mut self, index: usize) {
        self.current = index;
    }

    fn close_layer(&mut self) -> Result<(), Message> {
        self.layers.remove(self.current);
        self.current = self.current.saturating_sub(1);
        Ok(())
    }

    fn move_layer(&mut self, from: usize, to: usize) {
        let layer = self.layers.remove(from);
        self.layers.insert(to, layer);
        self.current = to;
    }

    fn view(&mut self) -> View {
        self.layers[self.current].1.clone()
    }

    fn change_view(&mut self, change: ViewChange) {
        self.layers[self.current].1.apply(&change);
    }

    fn redraw(&mut self, _: bool) {}

    fn option(&mut self, _: &str) -> Option<i64> {
        None
    }

    fn set_option(&mut self, _: &str, _: i64) {}

    fn pointer(&mut self) -> Option<[i64; 2]> {
        None
    }

    fn next_event(&mut self, _: bool) -> Result<Option<InputEvent>, Message> {
        Ok(None)
    }

    fn pass_event(&mut self, _: InputEvent) {}

    fn clipboard(&mut self) -> Result<String, Message> {
        Ok(self.clipboard.clone())
    }

    fn set_clipboard(&mut self, text: String) {
        self.clipboard = text;
    }

    fn show(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.print(&printable_lines(text));
        }
    }

    fn print(&mut self, text: &str) {
        if self.output != Output::Stdout {
            return io::stderr().write_all(text.as_bytes()).unwrap_or_default();
        }
        let mut out = io::stdout().lock();
        if let Err(error) = out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            let is_closed_pipe = error.kind() == io::ErrorKind::BrokenPipe;
            if !(is_closed_pipe && self.outlasts_reader) {
                self.has_lost_its_reader = is_closed_pipe;
                self.stopper.stop();
            }
        }
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, Message> {
        match question {
            Question::Note { text, is_warning: true, .. } => {
                write!(io::stderr(), "{}", printable_lines(&text))?
            }
            Question::Note { text, .. } => self.show(&text),
            Question::Text { prompt, initial, .. } => {
                let hint = if initial.is_empty() { String::new() } else { format!(" [{initial}]") };
                return Ok(self
                    .read_answer(&prompt, &hint)?
                    .map(|line| if line.is_empty() { initial } else { line }));
            }
            Question::Choice { prompt, details, labels } => {
                return self.choose(&format!("{prompt}\n{details}"), labels);
            }
            Question::OpenFile { title, .. }
            | Question::SaveFile { title, .. }
            | Question::Folder { title, .. } => {
                return self.read_path(&title);
            }
        }
        Ok(Some(String::new()))
    }
}
