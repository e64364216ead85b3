//! Looks at a soup after each round, and decides whether its result is known.

use super::arena::{Arena, Survey, WorldNumber};
use super::catalogue::{Catalogue, Kind};
use super::gliders;
use super::population_log::{PopulationLog, ROUND, Trend};
use super::replay::{self, MOST_TILES};
use super::rule::SearchRule;
use super::{codes, growth, moving_ash, still_ash};
use crate::life::analysis::{Finding, ObjectRule, common_period};
use crate::life::engine::SmallTile;
use crate::life::world::Cells;

pub const PASSES_IN_ROUND: usize = ROUND as usize / SmallTile::MARGIN;
/// A soup is given up at this generation, or with so many tiles awake, or once so many planes of its tiles have been
/// stepped, which takes about a quarter of a second. None of the limits depends on the machine.
const LAST_GENERATION: u32 = 1 << 17;
const MOST_AWAKE_TILES: usize = 2048;
const MOST_TILES_STEPPED: usize = 1 << 24;
/// From this generation on, a soup is examined at each power of two even if its population shows no trend. Its periods
/// may have too large a common multiple.
const FIRST_UNPROMPTED_EXAMINATION: u32 = 1 << 14;
/// A lifespan is measured only if the ash has at most this period.
const LONGEST_PERIOD: u64 = 1 << 13;
/// The card hands over a soup that is still awake at this generation. No soup counts as growing for ever before it, so
/// that the card cannot see one end which the CPU has called endless.
pub const HANDOVER_GENERATION: u32 = 12_288;
/// The rounds for which the population must have been periodic before the soup is examined. Where gliders are taken
/// away, it is cheaper to wait for that.
const PATIENCE: usize = 4;
const PATIENCE_WITH_GLIDERS: usize = 32;
/// The empty tiles of a soup are freed once in so many rounds.
const ROUNDS_BETWEEN_FREEING: usize = 8;
/// Catagolue's thresholds for a soup that lives long, one that dies late, and one that leaves many cells. It has the
/// last two for Life only.
pub const LONG_LIFE: u32 = 25_000;
pub const LATE_DEATH: u32 = 500;
pub const LARGE_ASH: u32 = 3000;

/// What is known of a soup that is being run.
#[derive(Default)]
pub struct Case {
    pub world: WorldNumber,
    /// It counts the gliders that have been taken away too.
    pub populations: PopulationLog,
    gliders: u32,
    fronts: [i32; 4],
    tiles_stepped: usize,
    /// After an examination that decided nothing, the next one waits for this round.
    next_examination: usize,
}

impl Case {
    /// Reuses the memory of this case for a new soup.
    pub fn reopened(mut self, world: WorldNumber) -> Self {
        self.populations.0.clear();
        Self { world, populations: self.populations, ..Self::default() }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// Everything repeats, and the population has this lag, if it is known.
    Settled {
        lag: Option<usize>,
    },
    Growing,
    /// It was given up at the last generation.
    TooOld,
    /// It was given up for its size or its work.
    Exploded,
}

pub struct Judge<'rule> {
    pub catalogue: Catalogue<'rule>,
    /// The kinds of the soup that was decided last, once for each object.
    pub found: Vec<Kind>,
    pub removes_gliders: bool,
    is_life: bool,
    plane_count: usize,
}

impl<'rule> Judge<'rule> {
    pub fn new(rule: SearchRule, object_rule: &'rule ObjectRule) -> Self {
        let mut catalogue = Catalogue::new(object_rule);
        let removes_gliders = gliders::can_escape(rule, &mut catalogue.finder);
        Self {
            catalogue,
            found: Vec::new(),
            removes_gliders,
            is_life: rule == SearchRule::CONWAY,
            plane_count: rule.table().plane_count(),
        }
    }

    /// Call this after each round. With a verdict, [`Self::found`] has the soup's objects.
    pub fn look(&mut self, arena: &mut Arena, case: &mut Case) -> Option<Verdict> {
        let awake_tiles = self.survey(arena, case);
        self.found.clear();
        let verdict = self.decide(arena, case, awake_tiles)?;
        if case.gliders > 0 {
            let glider = self.catalogue.kind(codes::GLIDER);
            self.found.extend(std::iter::repeat_n(glider, case.gliders as usize));
        }
        Some(verdict)
    }

    /// Runs `cells` in an empty `arena` until there is a verdict.
    #[cfg(any(test, feature = "window"))]
    pub fn run_alone(&mut self, arena: &mut Arena, cells: &Cells) -> (Case, Verdict) {
        let mut case = Case::default().reopened(arena.add_cells(cells, cells.rect()));
        loop {
            (0..PASSES_IN_ROUND).for_each(|_| arena.pass(SmallTile::MARGIN));
            if let Some(verdict) = self.look(arena, &mut case) {
                return (case, verdict);
            }
        }
    }

    /// Logs the population, and takes away the gliders that have escaped. Returns how many tiles are awake.
    fn survey(&self, arena: &mut Arena, case: &mut Case) -> usize {
        let Survey { population, fronts, awake_tiles } = arena.survey(case.world);
        case.populations.0.push(population + 5 * case.gliders);
        case.tiles_stepped += awake_tiles * PASSES_IN_ROUND;
        if self.removes_gliders {
            // A front that a glider leads has advanced, unless another glider has been taken off it.
            for heading in (0..4).filter(|heading| fronts[*heading] > case.fronts[*heading]) {
                case.gliders += gliders::remove_escaped(arena, case.world, heading);
            }
            case.fronts = fronts;
        }
        if case.populations.rounds().is_multiple_of(ROUNDS_BETWEEN_FREEING) {
            arena.free_empty_tiles(case.world);
        }
        awake_tiles
    }

    fn decide(&mut self, arena: &Arena, case: &mut Case, awake_tiles: usize) -> Option<Verdict> {
        let world = case.world;
        let log = &case.populations;
        if awake_tiles == 0 {
            if still_ash::count(arena, world, &mut self.catalogue, &mut self.found).is_none() {
                self.found.clear();
                if !self.add_all_objects(arena, world) {
                    self.add(codes::UNDECIDED);
                }
            }
            return Some(Verdict::Settled { lag: Some(1) });
        }
        let is_too_large = arena.tiles_of(world).len() > MOST_TILES || awake_tiles > MOST_AWAKE_TILES;
        if is_too_large || case.tiles_stepped * self.plane_count > MOST_TILES_STEPPED {
            self.add(code_for_growth(log));
            return Some(Verdict::Exploded);
        }
        let generation = log.generation();
        let patience = if self.removes_gliders { PATIENCE_WITH_GLIDERS } else { PATIENCE };
        let trend = if log.rounds() >= case.next_examination { log.trend(patience) } else { None };
        let trend =
            trend.filter(|trend| generation > HANDOVER_GENERATION || matches!(trend, Trend::Periodic { .. }));
        if trend.is_some() || (generation >= FIRST_UNPROMPTED_EXAMINATION && generation.is_power_of_two()) {
            case.next_examination = log.rounds() + patience.max(log.rounds() / 2);
            if let Some(verdict) = self.examine(arena, world, trend) {
                return Some(verdict);
            }
        }
        (generation >= LAST_GENERATION).then(|| {
            self.add_all_objects(arena, world);
            self.add(code_for_growth(log));
            Verdict::TooOld
        })
    }

    /// Identifies everything in a world that is awake.
    fn examine(&mut self, arena: &Arena, world: WorldNumber, trend: Option<Trend>) -> Option<Verdict> {
        let findings = moving_ash::findings(arena, world, &mut self.catalogue.finder);
        let lag = match trend {
            Some(Trend::Growing { lag, cells }) => {
                let mut findings: Vec<_> = findings.collect();
                let parts = growth::growing_parts(arena, world, &findings, lag as u32 * ROUND, cells)?;
                findings.retain(|finding| !parts.iter().any(|part| part.area.holds(finding.place.rect)));
                parts.iter().for_each(|part| self.add(&part.code));
                self.add_objects(&findings);
                return Some(Verdict::Growing);
            }
            Some(Trend::Periodic { lag }) => Some(lag),
            None => None,
        };
        let objects = moving_ash::if_final(findings)?;
        self.add_objects(&objects);
        let periods = objects.iter().filter_map(|finding| Some(finding.object.as_ref()?.period.into()));
        let period = common_period(periods.chain([ROUND.into()])).filter(|period| *period <= LONGEST_PERIOD);
        Some(Verdict::Settled { lag: lag.or(period.map(|period| period as usize / ROUND as usize)) })
    }

    /// Counts the objects of `world`, and returns whether all its cells belong to them.
    fn add_all_objects(&mut self, arena: &Arena, world: WorldNumber) -> bool {
        let findings: Vec<_> = moving_ash::findings(arena, world, &mut self.catalogue.finder).collect();
        self.add_objects(&findings);
        findings.iter().all(|finding| finding.object.is_some())
    }

    fn add_objects(&mut self, findings: &[Finding]) {
        findings
            .iter()
            .filter_map(|finding| finding.object.as_ref())
            .for_each(|object| self.add(&object.apgcode));
    }

    fn add(&mut self, code: &str) {
        self.found.push(self.catalogue.kind(code));
    }

    /// Adds the codes for a settled soup that lived long, died late or left many cells. `soup` returns its first cells.
    pub fn add_records(&mut self, arena: &Arena, case: &Case, verdict: Verdict, soup: impl Fn() -> Cells) {
        let Verdict::Settled { lag } = verdict else { return };
        let log = &case.populations;
        let population = log.0.last().copied().unwrap_or(0);
        if self.is_life && population >= LARGE_ASH {
            self.add(&format!("megasized_{}h", population / 100));
        }
        let has_died = self.is_life && population == 0;
        let threshold = if has_died { LATE_DEATH } else { LONG_LIFE };
        let Some(lag) = lag.filter(|_| log.generation() >= threshold) else { return };
        // The log has only one generation of each round, and two of those may have equal populations by chance.
        let earliest = log.last_change(lag);
        let latest = earliest + (3 + lag as u32) * ROUND;
        if latest < threshold {
            return;
        }
        let lifespan = replay::lifespan(arena, &soup(), [earliest, latest], lag as u32 * ROUND);
        if has_died && lifespan >= LATE_DEATH {
            self.add(&format!("messless_{}h", lifespan / 100));
        }
        if lifespan >= LONG_LIFE {
            self.add(&format!("methuselah_{}k", lifespan / 1000));
        }
    }
}

/// Returns Catagolue's code for a soup that is given up, by how fast it was growing.
fn code_for_growth(log: &PopulationLog) -> &'static str {
    match log.growth_exponent() {
        ..0.15 => codes::UNDECIDED,
        ..0.65 => "zz_REPLICATOR",
        ..1.1 => "zz_LINEAR",
        ..1.9 => "zz_EXPLOSIVE",
        _ => "zz_QUADRATIC",
    }
}
