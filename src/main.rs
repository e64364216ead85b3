//! The `lifefield` program.

#[path = "platform/start.rs"]
mod start;

fn main() -> std::process::ExitCode {
    start::prepare_process();
    lifefield::command_line()
}
