//! The `lifefield` program.

fn main() -> std::process::ExitCode {
    lifefield::command_line()
}
