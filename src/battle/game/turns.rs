//! The turn game: each unit in order moves one cell, then duels the first enemy in range.

use std::cmp::Ordering;

use super::data::{FORMATIONS, UNITS};
use super::field::Direction;
use super::journal::Journal;
use super::{Cell, Character, Condition, Event, Formation, Random, State, TimedEvent, Unit, UnitId, duel};

/// Returns the line-up in these formations, with the units in turn order.
pub(super) fn opening(formations: [Formation; 2]) -> State {
    let rows = FORMATIONS.rows;
    let cols = FORMATIONS.cols;
    // The brothers' side stands on the left. A formation lists seven cells for the brothers. On the right, the minions
    // take those cells of their side's formation, rotated by 180 degrees.
    let [left, right] = formations.map(|formation| &FORMATIONS.formation[formation as usize]);
    let rotated = |cell: Cell| Cell { row: rows - 1 - cell.row, col: cols - 1 - cell.col };
    let line_up = std::iter::once((Character::Grandfather, left.grandfather))
        .chain(Character::ALL.into_iter().zip(left.brothers))
        .chain([(Character::Snake, right.snake), (Character::Scorpion, right.scorpion)])
        .chain(right.brothers.map(|cell| (Character::Minion, rotated(cell))));
    let rules = &UNITS.turns;
    let units =
        line_up.map(|(character, cell)| Unit::new(character, cell, rules.stats.of(character).hp, rules.mp));
    State::new(rows, cols, units.collect())
}

/// Fights a battle to its end, and returns its events. `skills` is whether the units use their skills.
pub(super) fn play(opening: State, seed: u64, skills: bool) -> Vec<TimedEvent> {
    let mut game = TurnGame::new(opening);
    let mut random = Random::new(seed);
    while !game.journal.is_over() {
        let unit = game.begin_turn();
        if game.state().units[unit].is_alive() {
            let to = choose_step(game.state(), unit, &mut random);
            game.act(unit, to, skills.then_some(&mut random));
        } else {
            game.decay(unit);
        }
    }
    game.journal.into_events()
}

/// Keeps the order of turns and applies each move. The caller supplies the moves, from the random generator
/// or from a record of the older program that this game is a remake of.
pub(super) struct TurnGame {
    pub journal: Journal,
    /// The unit that had the last turn.
    previous: Option<UnitId>,
    /// The turns that each unit has spent as a corpse.
    decayed: Vec<u32>,
}

impl TurnGame {
    pub fn new(opening: State) -> TurnGame {
        TurnGame { decayed: vec![0; opening.units.len()], previous: None, journal: Journal::new(opening) }
    }

    pub fn state(&self) -> &State {
        self.journal.state()
    }

    /// Returns the unit whose turn comes next.
    pub fn next_unit(&self) -> UnitId {
        let count = self.state().units.len();
        let first = self.previous.map_or(0, |previous| previous + 1);
        let mut order = (first..first + count).map(|id| id % count);
        order.find(|&id| is_on_field(&self.state().units[id])).unwrap_or(0)
    }

    /// Starts the next turn, and a new round if every unit has had its turn. Returns the unit whose turn it
    /// is.
    pub fn begin_turn(&mut self) -> UnitId {
        let unit = self.next_unit();
        self.journal.tick += 1;
        if self.previous.is_none_or(|previous| unit <= previous) {
            self.journal.add(Event::Round { number: self.state().round + 1 });
        }
        self.previous = Some(unit);
        unit
    }

    /// Plays a living unit's turn. `skills` is the generator that decides when a skill is used, or `None` if
    /// skills are off.
    pub fn act(&mut self, unit: UnitId, to: Option<Cell>, skills: Option<&mut Random>) {
        if let Some(to) = to {
            self.journal.add(Event::Move { unit, to });
        }
        let mover = &self.state().units[unit];
        let longest_range = if skills.is_some() { duel::range_with_skill(mover) } else { 1 };
        // An adjacent enemy is preferred to a distant one.
        let enemy_within = |range| first_enemy_within(self.state(), mover, range);
        if let Some(enemy) = enemy_within(1).or_else(|| enemy_within(longest_range)) {
            duel::fight(&mut self.journal, unit, enemy, skills);
            self.journal.end_if_decided();
        }
    }

    /// Plays a corpse's turn, which removes the corpse once it has lain long enough.
    pub fn decay(&mut self, unit: UnitId) {
        self.decayed[unit] += 1;
        if self.decayed[unit] > UNITS.turns.corpse_turns {
            self.journal.add(Event::Vanish { unit });
        }
    }
}

/// Returns whether the unit takes turns and blocks its cell, as living units and corpses do.
pub(super) fn is_on_field(unit: &Unit) -> bool {
    unit.condition != Condition::Gone
}

/// Returns the first living enemy in the square around `unit`, scanning row by row.
fn first_enemy_within(state: &State, unit: &Unit, range: u32) -> Option<UnitId> {
    let near = state
        .living(unit.side().enemy())
        .filter(|(_, enemy)| unit.cell.chebyshev_distance(enemy.cell) <= range);
    near.min_by_key(|(_, enemy)| enemy.cell).map(|(id, _)| id)
}

/// Returns the cell to step to, or `None` if the unit is boxed in. If the wanted direction is blocked, the
/// first free one is taken.
fn choose_step(state: &State, unit: UnitId, random: &mut Random) -> Option<Cell> {
    let wanted = if random.chance(UNITS.turns.purposeful_percent) {
        towards_most_enemies(state, &state.units[unit], random)
    } else {
        random.pick(&Direction::ALL)
    };
    std::iter::once(wanted)
        .chain(Direction::ALL)
        .find_map(|direction| state.step_target(unit, direction, is_on_field))
}

/// Picks one of the two directions that span the quadrant with the most enemies. Each direction is weighted
/// by those enemies' summed distance along it. An enemy in the unit's own row or column counts for the
/// quadrants on both sides.
fn towards_most_enemies(state: &State, unit: &Unit, random: &mut Random) -> Direction {
    use Direction::*;
    let from = unit.cell;
    let quadrants = [(Up, Right), (Down, Right), (Down, Left), (Up, Left)].map(|(vertical, horizontal)| {
        // Returns how an enemy's row or column compares with the unit's if the enemy lies the other way from
        // `direction`, and so outside the quadrant.
        let behind =
            |direction| if matches!(direction, Up | Left) { Ordering::Greater } else { Ordering::Less };
        let mut count = 0;
        let mut row_distance = 0;
        let mut col_distance = 0;
        for (_, enemy) in state.living(unit.side().enemy()) {
            let Cell { row, col } = enemy.cell;
            if row.cmp(&from.row) != behind(vertical) && col.cmp(&from.col) != behind(horizontal) {
                count += 1;
                row_distance += u32::from(row.abs_diff(from.row));
                col_distance += u32::from(col.abs_diff(from.col));
            }
        }
        let goes_vertically = random.below(row_distance + col_distance) < row_distance;
        (count, if goes_vertically { vertical } else { horizontal })
    });
    let most = quadrants.iter().map(|&(count, _)| count).max();
    let best: Vec<Direction> =
        quadrants.iter().filter(|(count, _)| Some(*count) == most).map(|&(_, direction)| direction).collect();
    random.pick(&best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::game::{Side, Skill};

    fn pairings() -> impl Iterator<Item = [Formation; 2]> {
        Formation::ALL.into_iter().flat_map(|a| Formation::ALL.map(|b| [a, b]))
    }

    /// The fraction of battles that the brothers win, over 32 seeds for each pairing.
    fn brothers_win_rate(skills: bool) -> f64 {
        let mut wins = 0;
        for (pairing, formations) in pairings().enumerate() {
            for seed in (0..32).map(|seed| (pairing * 32 + seed) as u64) {
                let last = *play(opening(formations), seed, skills).last().unwrap();
                assert!(last.tick < 2000, "{formations:?}, seed {seed}: {} turns", last.tick);
                wins += u32::from(last.event == Event::End { winner: Side::Brothers });
            }
        }
        f64::from(wins) / (64.0 * 32.0)
    }

    #[test]
    fn every_pairing_ends_and_both_sides_win() {
        let rate = brothers_win_rate(false);
        assert!((0.1..0.9).contains(&rate), "{rate}");
    }

    #[test]
    fn every_pairing_ends_with_skills_and_the_sides_are_even() {
        let rate = brothers_win_rate(true);
        assert!((0.45..0.55).contains(&rate), "{rate}");
    }

    #[test]
    fn no_two_units_ever_share_a_cell() {
        for (seed, formations) in pairings().enumerate() {
            let mut state = opening(formations);
            assert_eq!(state.units.len(), 17);
            for timed in play(state.clone(), seed as u64, seed % 2 == 0) {
                let mut cells: Vec<Cell> =
                    state.units.iter().filter(|u| is_on_field(u)).map(|u| u.cell).collect();
                cells.sort();
                assert!(cells.windows(2).all(|pair| pair[0] != pair[1]), "{formations:?}");
                assert!(cells.iter().all(|&cell| state.contains(cell)));
                state.apply(&timed.event);
            }
        }
    }

    #[test]
    fn a_corpse_goes_on_its_fourth_turn() {
        let mut game = TurnGame::new(opening([Formation::Yoke; 2]));
        game.journal.add(Event::Die { unit: 3 });
        let conditions = [(); 4].map(|()| {
            game.decay(3);
            game.state().units[3].condition
        });
        assert_eq!(conditions, [Condition::Corpse, Condition::Corpse, Condition::Corpse, Condition::Gone]);
    }

    #[test]
    fn no_skill_is_cast_with_skills_off_and_every_skill_with_them_on() {
        let casts = |skills| -> Vec<Skill> {
            let events = (0..40).flat_map(|seed| play(opening([Formation::Square; 2]), seed, skills));
            events
                .filter_map(|t| if let Event::Cast { skill, .. } = t.event { Some(skill) } else { None })
                .collect()
        };
        assert_eq!(casts(false), []);
        let cast = casts(true);
        assert!(Skill::ALL.iter().all(|skill| cast.contains(skill)));
    }
}
