//! Scripts in the window: listing them, running one, and showing what it says.
//!
//! A script runs on a thread of its own, where `window_host` answers its calls. That thread and the window share a
//! `mirror` of all that scripts read and set in tight loops, which `run` compares with the tabs in every frame. The few
//! calls that need the window itself are sent there as *orders*. A *layer* is what a script calls a tab.

mod bar;
mod catalogue;
mod details;
mod input;
mod layer;
mod mirror;
mod options;
mod output;
mod question;
mod run;
mod script;
mod state;
mod window_host;

pub use catalogue::{Catalogue, ListedScript};
pub use script::{Script, Source};
pub use state::Scripts;
