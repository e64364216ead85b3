//! Runs Python scripts. The user's own Python is a child process, which imports the modules in `python/` and sends
//! requests over a pipe. A crash of it therefore cannot take a world along, and a kill always stops it.
//!
//! | Modules | Job |
//! |---|---|
//! | `request`, `wire`, `coordinates`, `cell_lists`, `arrays` | What a script can ask for, and how that is encoded |
//! | `host`, `stopper`, `environment` | What a script runs in: the window or a terminal |
//! | `own_world`, `world_copy`, `starting_pattern`, `world` | A world as a script sees it, whether it is on the script's thread or in a tab |
//! | `opening`, `rule_change`, `studying`, `world_requests` | Carrying out the requests that concern one world |
//! | `session` | Carrying out all requests of one script |
//! | `modules`, `python` | The modules that the program carries, and the child process |

mod arrays;
mod cell_lists;
mod coordinates;
mod environment;
#[cfg(any(test, feature = "fuzz"))]
mod fuzz;
mod host;
mod modules;
mod opening;
mod own_world;
mod python;
mod request;
mod rule_change;
mod session;
mod starting_pattern;
mod stopper;
mod studying;
#[cfg(test)]
mod tests;
mod wire;
mod world;
mod world_copy;
mod world_requests;

#[cfg(feature = "window")]
pub use coordinates::{ScriptRect, cell_at, script_position};
pub use environment::Environment;
#[cfg(feature = "window")]
pub use environment::scripts_folder;
#[cfg(feature = "fuzz")]
pub use fuzz::check_requests;
pub use host::{Host, HostKind, InputEvent, LayerId, Question, View, ViewChange};
#[cfg(feature = "window")]
pub use modules::EXAMPLES;
#[cfg(feature = "window")]
pub use python::run;
pub use python::run_in;
pub use session::{Ending, Session};
pub use stopper::Stopper;
