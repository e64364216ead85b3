//! Finds the still lifes, oscillators and ships in a world. In these modules, "live cells" are those in any state
//! but 0, such as the dying cells of Generations. The marks of History and Super have been removed beforehand.
//!
//! Cells within two cells of each other form a *group*, which nothing else can affect in the next generation.
//! Nearly every group in ash repeats alone within four generations, and the answer for each shape is cached.
//! Any other group is run for longer, together with the groups that it comes near. A shape that repeats is
//! split into the objects that would run the same separately. If active groups are left over, the ships near
//! them are removed and the area is classified again.
//!
//! Positions are in the *unfolded* world: the plane tiled with the copies of the world that lie beyond its
//! *seams*, where two edges are joined.
//!
//! | Modules | Job |
//! |---|---|
//! | `snapshot_cells`, `bit_grid`, `groups`, `union_find` | Hold the cells and sort them into groups |
//! | `shape`, `table_step`, `file_step`, `object_rule`, `obstacles`, `shape_cycle` | Run a small set of cells |
//! | `split`, `motion`, `object`, `recognizer` | Turn a shape that repeats into named objects |
//! | `classify`, `joint_run`, `ship_separation` | Decide what each group in one rectangle is |
//! | `census`, `border`, `identify` | Count the objects of a world, or name the one at a position |
//! | `census_export`, `census_report` | Write a census as a table, as a pattern, or as JSON |
//! | `scratch_run`, `mechanism`, `oscillation` | Run cells of any width with an engine, to find guns and puffers, and to measure heat |
//! | `object_finder` | Finds the objects of many small patterns, for the soup search |

mod bit_grid;
mod border;
mod census;
mod census_export;
mod census_report;
mod classify;
mod file_step;
mod groups;
mod identify;
mod joint_run;
mod mechanism;
mod motion;
mod object;
mod object_finder;
mod object_rule;
mod obstacles;
mod oscillation;
mod recognizer;
mod scratch_run;
mod shape;
mod shape_cycle;
mod ship_separation;
mod snapshot_cells;
mod split;
mod table_step;
#[cfg(test)]
mod tests;
mod union_find;

pub use census::{Census, CensusEntry};
pub use census_report::{CensusReport, CensusRow};
pub use identify::{Classification, Identification};
pub use mechanism::{Mechanism, MechanismKind, SEARCH_RADIUS, SMALL_POPULATION};
pub use motion::{Motion, ObjectKind, ShipDirection};
pub use object::{Object, Outline, Place, WideObject};
pub use object_finder::{Finding, ObjectFinder};
pub use object_rule::{ObjectRule, check_pointing, check_rule};
pub use oscillation::{Oscillation, PeriodMap};
pub use scratch_run::MOST_CELLS;
pub use shape::set_bits;
pub use shape_cycle::common_period;
pub use snapshot_cells::SnapshotCells;
pub use union_find::UnionFind;
