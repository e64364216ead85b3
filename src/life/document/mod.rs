//! A world that is being worked on, in the window or on the command line: how it is opened, its edits, its
//! history and checkpoints, its autosaves, and its recovery from a failed graphics device.
//!
//! The methods of [`Document`] are synchronous. `lifefield run` calls them directly, while the window sends
//! commands to a [`Worker`], which owns a document on another thread.

mod about_history;
mod autosave;
mod backends;
mod batch;
mod bookmarks;
mod branch;
mod describing;
mod dying_out;
mod edit;
mod fault_count;
mod file_link;
mod file_saving;
mod fingerprint;
mod first_pastes;
mod flood;
mod history;
mod identity;
mod lane;
mod memory_sharing;
mod parking;
mod past;
mod past_cache;
mod period;
mod placement;
mod preview;
mod progress;
mod recovery;
mod regions;
mod reseed;
mod reshape;
mod saving;
mod scene_world;
mod script_access;
mod selection;
mod settling;
pub mod snapshot_cells;
mod soup_origin;
mod soup_patch;
mod start;
mod state;
mod stored_cells;
#[cfg(test)]
mod tests;
mod tiling;
mod timeline;
mod trajectory;
mod worker;
mod world_copy;

pub use about_history::AboutEdit;
pub use backends::Backends;
pub use batch::{RunError, run_until_settled};
pub use edit::{Edit, Turn};
pub use file_saving::{Concern, FileSave, SaveQuestion};
pub use identity::name_of_file;
pub use lane::{TimeDirection, moved_along_lane};
pub use past::export_start;
pub use placement::Placement;
pub use preview::Preview;
pub use progress::Cancelled;
pub use reseed::Reseeding;
pub use scene_world::open_scene;
pub use selection::{advanced, read_cells};
pub use settling::{SettledCycle, SettlingSearch, may_count_laps, shorter_object_period};
pub use soup_origin::{SoupOrigin, SoupRecipe};
pub use soup_patch::SoupPatch;
pub use start::{OpenedWorld, StartOptions, WorldOrigin};
pub use state::Document;
pub use tiling::Tile;
pub use timeline::HistoryBudget;
pub use trajectory::Trajectory;
pub use worker::{
    CSV_HEADER, CensusCells, Closer, Command, Control, DirectedWorld, Event, FoundObject, GraphPoint,
    Inspection, LongWork, OpenRequest, OtherContents, PopulationSample, SceneRequest, ScriptLink, Sighting,
    Speed, SpeedKind, Status, Task, Update, ViewRequest, Worker,
};
pub use worker::{PickedObject, PreviewOutcome, PreviewRequest, PreviewSubject, Selection, SelectionTask};
pub use world_copy::WorldCopy;
