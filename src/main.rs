//! The `lifefield` program.

#[path = "shared/platform/start.rs"]
mod start;

#[global_allocator]
static ALLOCATOR: lifefield::CountingAllocator = lifefield::CountingAllocator;

fn main() -> std::process::ExitCode {
    start::prepare_process();
    lifefield::command_line()
}
