//! Tests of the requests, with no Python. `python/tests` has those of the modules.

mod requests;
mod tabs;

use std::io::BufRead;

use serde_json::{Value, json};

use super::*;
use crate::life::document::{Backends, ScriptLink};
use crate::life::engine::BackendChoice;
use crate::life::store::{Saves, StoreChoice};
use crate::shared::text::{Language, Message};

const GLIDER: [[i64; 3]; 5] = [[1, 0, 1], [2, 1, 1], [0, 2, 1], [1, 2, 1], [2, 2, 1]];

/// A host with one layer, which may be a tab.
struct OneLayer(Option<ScriptLink>);

impl Host for OneLayer {
    fn kind(&self) -> HostKind {
        HostKind::Window
    }
    fn layers(&mut self) -> (Vec<LayerId>, usize) {
        (vec![0], 0)
    }
    fn link(&mut self, _: LayerId) -> Result<Option<ScriptLink>, Message> {
        Ok(self.0.clone())
    }
    fn add_layer(&mut self) -> Result<(), Message> {
        Ok(())
    }
    fn set_layer(&mut self, _: usize) {}
    fn close_layer(&mut self) -> Result<(), Message> {
        Ok(())
    }
    fn move_layer(&mut self, _: usize, _: usize) {}
    fn view(&mut self) -> View {
        View::default()
    }
    fn change_view(&mut self, _: ViewChange) {}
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
        Ok(String::new())
    }
    fn set_clipboard(&mut self, _: String) {}
    fn show(&mut self, _: &str) {}
    fn print(&mut self, _: &str) {}
    fn ask(&mut self, _: Question) -> Result<Option<String>, Message> {
        Ok(None)
    }
}

fn environment(folder: &tempfile::TempDir) -> Environment {
    Environment {
        backends: Backends::new(BackendChoice::Cpu, Some(1), None, None).unwrap(),
        saves: Saves::new(folder.path(), StoreChoice::Files),
        language: Language::English,
        stopper: Stopper::default(),
    }
}

/// Plays the part of Python, for the world of the only layer.
struct Script<'a>(Session<'a>);

impl<'a> Script<'a> {
    fn new(host: &'a mut OneLayer, environment: &Environment) -> Self {
        let mut script = Self(Session::new(host, environment));
        assert_eq!(script.send(json!({"op": "layers"}), &[]).0["value"], json!([[1], 0]));
        script
    }

    /// Returns the reply, which is `null` for a quiet request, and its payload.
    fn send(&mut self, mut request: Value, payload: &[u8]) -> (Value, Vec<u8>) {
        request["bytes"] = payload.len().into();
        let mut output = Vec::new();
        let input = [format!("{request}\n").as_bytes(), payload].concat();
        assert_eq!(self.0.serve(&mut &input[..], &mut output, |_| {}), Ok(None));
        let mut rest = &output[..];
        let mut line = String::new();
        rest.read_line(&mut line).unwrap();
        (serde_json::from_str(&line).unwrap_or_default(), rest.to_vec())
    }

    fn send_to_world(&mut self, mut request: Value, payload: &[u8]) -> (Value, Vec<u8>) {
        request["world"] = 1.into();
        self.send(request, payload)
    }

    #[track_caller]
    fn call(&mut self, request: Value) -> Value {
        let (reply, _) = self.send_to_world(request, &[]);
        reply.get("value").unwrap_or_else(|| panic!("{reply}")).clone()
    }

    #[track_caller]
    fn put(&mut self, cells: &[[i64; 3]]) {
        let (reply, _) = self.send_to_world(json!({"op": "put", "states": true}), &payload_of(cells));
        assert_eq!(reply, json!({"value": null}));
    }

    fn run(&mut self, generations: u64) {
        self.call(json!({"op": "run", "generations": generations.to_string()}));
    }

    fn set_rule(&mut self, rule: &str) {
        self.call(json!({"op": "set_rule", "rule": rule}));
    }

    fn generation(&mut self) -> u64 {
        self.call(json!({"op": "counts"}))[0].as_u64().unwrap()
    }

    fn cells(&mut self) -> Vec<[i64; 3]> {
        let (_, payload) = self.send_to_world(json!({"op": "cells", "states": true}), &[]);
        let numbers: Vec<_> = payload.as_chunks().0.iter().map(|bytes| i64::from_le_bytes(*bytes)).collect();
        numbers.as_chunks().0.to_vec()
    }
}

fn payload_of(cells: &[[i64; 3]]) -> Vec<u8> {
    cells.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn moved(cells: &[[i64; 3]], right: i64, down: i64) -> Vec<[i64; 3]> {
    cells.iter().map(|[x, y, state]| [x + right, y + down, *state]).collect()
}
