//! Finds the objects of a world that stays awake, because it has ships or longer periods, and whether any will meet.

use rustc_hash::FxHashSet;

use super::arena::{Arena, WorldNumber};
use crate::life::analysis::{Finding, ObjectFinder};

/// No object reaches further than this from where it is in any one phase, since its sides are no longer.
const LONGEST_REACH: u32 = 120;

/// Lists the objects of `world` and the cells that belong to none. The world must have been surveyed.
pub fn findings(
    arena: &Arena,
    world: WorldNumber,
    finder: &mut ObjectFinder,
) -> impl Iterator<Item = Finding> {
    clusters(arena, world).into_iter().flat_map(move |cluster| finder.in_cells(&arena.cells_of(&cluster)))
}

/// Returns the sets of occupied tiles that touch each other. An empty tile is wider than any gap within an object.
fn clusters(arena: &Arena, world: WorldNumber) -> Vec<Vec<u32>> {
    let occupied = || arena.tiles_of(world).iter().copied().filter(|tile| arena.tile(*tile).population > 0);
    let mut unvisited: FxHashSet<u32> = occupied().collect();
    let mut clusters = Vec::new();
    for first in occupied() {
        let mut cluster = Vec::from_iter(unvisited.take(&first));
        let mut visited = 0;
        while let Some(tile) = cluster.get(visited) {
            let [col, row] = arena.tile(*tile).place;
            let around = (0..9).map(|index| arena.tile_at(world, [col + index % 3 - 1, row + index / 3 - 1]));
            cluster.extend(around.filter(|tile| unvisited.remove(tile)));
            visited += 1;
        }
        if !cluster.is_empty() {
            clusters.push(cluster);
        }
    }
    clusters
}

/// Returns `findings` if each is an object, and no ship will ever come near an object that moves differently.
pub fn if_final(findings: impl Iterator<Item = Finding>) -> Option<Vec<Finding>> {
    let with_path = |finding: Finding| Some((Path::of(&finding)?, finding));
    let (paths, findings): (Vec<_>, _) = findings.map(with_path).collect::<Option<_>>()?;
    let mut ships = paths.iter().filter(|path| path.velocity != [0.0; 2]);
    let flies_free =
        |ship: &Path| paths.iter().all(|other| ship.velocity == other.velocity || !ship.will_meet(other));
    ships.all(flies_free).then_some(findings)
}

/// A box that moves steadily, and holds an object and its neighbouring cells in every generation. Each array has an
/// entry for the columns and one for the rows.
struct Path {
    start: [f64; 2],
    end: [f64; 2],
    /// In cells a generation.
    velocity: [f64; 2],
}

impl Path {
    fn of(finding: &Finding) -> Option<Self> {
        let period = finding.object.as_ref()?.period;
        // A generous box only means that a near miss is waited out.
        let rect = finding.place.rect.grown((period.min(LONGEST_REACH) + 1).into());
        Some(Self {
            start: [rect.col as f64, rect.row as f64],
            end: [rect.right() as f64, rect.bottom() as f64],
            velocity: finding.place.shift.map(|cells| cells as f64 / f64::from(period)),
        })
    }

    fn will_meet(&self, other: &Self) -> bool {
        let mut from = 0f64;
        let mut until = f64::INFINITY;
        for axis in 0..2 {
            // The boxes overlap on this axis while the distance that this one has gained lies between these two.
            let distances = [other.start[axis] - self.end[axis], other.end[axis] - self.start[axis]];
            let speed = self.velocity[axis] - other.velocity[axis];
            if speed != 0.0 {
                let [one_time, other_time] = distances.map(|distance| distance / speed);
                from = from.max(one_time.min(other_time));
                until = until.min(one_time.max(other_time));
            } else if distances[0] > 0.0 || distances[1] < 0.0 {
                return false;
            }
        }
        from <= until
    }
}
