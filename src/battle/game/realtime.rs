//! The real-time game, in which each unit steps, waits and looks for a fight on its own timer.
//!
//! It is a remake of an older program, called the original game. Two rules differ, so that every battle ends: any unit
//! can start a fight, and a unit that is blocked on its way to an enemy steps aside.

use super::data::{LAWN, UNITS};
use super::field::Direction;
use super::journal::Journal;
use super::{
    Cell, Character, Event, Facing, Formation, Random, Side, State, TimedEvent, Unit, UnitId, turns,
};

pub const REALTIME_TICK_MS: u32 = 50;
/// A fight lasts a second.
const FIGHT_TICKS: u32 = 1000 / REALTIME_TICK_MS;

/// One strike decides a fight, and there are no skills to spend magic points on.
const HP: u32 = 1;
const MP: u32 = 0;

/// The ticks between the frames of the original game's records, which have two frames a second.
pub(super) const FRAME_TICKS: u32 = 500 / REALTIME_TICK_MS;

/// Returns the standard line-up. The units are in the order of the original game's records, not in order of
/// age.
pub(super) fn opening() -> State {
    use Character::*;
    // Each character's letter in the map `LAWN`.
    let marks = "2165034gsnm".chars();
    let characters = [Yellow, Orange, Purple, Blue, Red, Green, Cyan, Grandfather, Snake, Scorpion, Minion];
    let lines: Vec<&str> = LAWN.lines().collect();
    let mut units = Vec::new();
    for (mark, character) in marks.zip(characters) {
        for (row, line) in lines.iter().enumerate() {
            let cells = line.match_indices(mark).map(|(col, _)| Cell { row: row as u8, col: col as u8 });
            units.extend(cells.map(|cell| Unit::new(character, cell, HP, MP)));
        }
    }
    State::new(lines.len() as u8, lines[0].len() as u8, units)
}

/// Returns a line-up of the same units in `formations`. Each stands as near as it can to its cell in the
/// turn game, and the extra minions stand at the back.
pub(super) fn opening_in_formations(formations: [Formation; 2]) -> State {
    let mut state = opening();
    let turn_game = turns::opening(formations);
    let mut unmatched: Vec<_> = turn_game.units.iter().collect();
    for id in 0..state.units.len() {
        let unit = state.units[id];
        let mut wanted = match unmatched.iter().position(|other| other.character == unit.character) {
            Some(index) => unmatched.remove(index).cell,
            // The extra minions are spread over the last column, three rows apart.
            None => Cell { row: id as u8 * 3 % state.rows, col: turn_game.cols - 1 },
        };
        // This field is wider than the turn game's, so the monsters move right by the difference.
        wanted.col += if unit.side() == Side::Monsters { state.cols - turn_game.cols } else { 0 };
        let cells = (0..state.rows).flat_map(|row| (0..state.cols).map(move |col| Cell { row, col }));
        let free = cells.filter(|cell| state.units[..id].iter().all(|other| other.cell != *cell));
        let distance = |cell: &Cell| cell.row.abs_diff(wanted.row) + cell.col.abs_diff(wanted.col);
        state.units[id].cell = free.min_by_key(distance).unwrap_or(unit.cell);
    }
    state
}

/// Fights a battle to its end, and returns its events.
pub(super) fn play(opening: State, seed: u64) -> Vec<TimedEvent> {
    let count = opening.units.len();
    let mut game = RealtimeGame {
        journal: Journal::new(opening),
        random: Random::new(seed),
        timers: vec![Timer::default(); count],
    };
    while !game.journal.is_over() {
        game.journal.tick += 1;
        for unit in 0..count {
            if !game.journal.is_over() {
                game.run_timer(unit);
            }
        }
    }
    game.journal.into_events()
}

/// When a unit next acts.
#[derive(Clone, Copy, Default)]
struct Timer {
    due_ms: u32,
    /// Whether the unit started its current fight. The attacker's timer decides when a fight ends.
    attacking: bool,
}

struct RealtimeGame {
    journal: Journal,
    random: Random,
    timers: Vec<Timer>,
}

impl RealtimeGame {
    /// Lets the unit act if its timer is due: it ends its fight, starts one, or walks.
    fn run_timer(&mut self, id: UnitId) {
        let now_ms = self.journal.tick * REALTIME_TICK_MS;
        let timer = self.timers[id];
        if timer.due_ms > now_ms || !self.journal.state().units[id].is_alive() {
            return;
        }
        let enemy_beside = self.journal.state().idle_enemies_beside(id).next();
        match self.journal.state().units[id].opponent {
            Some(defender) if timer.attacking => self.decide_fight(id, defender),
            Some(_) => {}
            None => match enemy_beside {
                Some(defender) => {
                    self.journal.add(Event::Engage { attacker: id, defender });
                    self.timers[id] =
                        Timer { due_ms: now_ms + FIGHT_TICKS * REALTIME_TICK_MS, attacking: true };
                }
                None => {
                    self.walk(id);
                    self.wait(id, timer.due_ms);
                }
            },
        }
    }

    /// Sets the unit's timer to a random time after `from_ms`.
    fn wait(&mut self, id: UnitId, from_ms: u32) {
        let [least, most] = UNITS.realtime.wait_ms.of(self.journal.state().units[id].character);
        let due_ms = from_ms + least + self.random.below(most - least + 1);
        self.timers[id] = Timer { due_ms, attacking: false };
    }

    fn decide_fight(&mut self, attacker: UnitId, defender: UnitId) {
        let attacker_wins = match self.journal.state().units[attacker].side() {
            Side::Brothers => self.random.chance(UNITS.realtime.wins_attacking_percent),
            Side::Monsters => !self.random.chance(UNITS.realtime.wins_defending_percent),
        };
        let (winner, loser) = if attacker_wins { (attacker, defender) } else { (defender, attacker) };
        self.journal.strike_down(winner, loser);
        self.wait(winner, self.journal.tick * REALTIME_TICK_MS);
        self.journal.end_if_decided();
    }

    /// Moves a unit that has no fight. Minions patrol their row, and the grandfather wanders up and down while a
    /// brother lives. Everyone else heads for the nearest enemy.
    fn walk(&mut self, id: UnitId) {
        let state = self.journal.state();
        let brothers_live = state.living(Side::Brothers).any(|(_, unit)| unit.character.is_brother());
        match state.units[id].character {
            Character::Minion => self.patrol(id),
            Character::Grandfather if brothers_live => {
                let direction = self.random.pick(&[Direction::Up, Direction::Down]);
                self.try_step(id, direction);
            }
            _ => self.charge(id, brothers_live),
        }
    }

    /// Steps along the row: ahead if possible, and otherwise back. If both cells are blocked, turns round.
    fn patrol(&mut self, id: UnitId) {
        let ahead = Direction::from(self.journal.state().units[id].facing);
        if !self.try_step(id, ahead) && !self.try_step(id, ahead.reverse()) {
            let facing = if ahead == Direction::Left { Facing::Right } else { Facing::Left };
            self.journal.add(Event::Face { unit: id, facing });
        }
    }

    /// Steps towards the nearest enemy, matching its row first, or else in a random direction. With
    /// `spare_grandfather`, the grandfather is not a target.
    fn charge(&mut self, id: UnitId, spare_grandfather: bool) {
        let state = self.journal.state();
        let from = state.units[id].cell;
        let enemies = state.living(state.units[id].side().enemy()).map(|(_, enemy)| enemy);
        let targets =
            enemies.filter(|enemy| !(spare_grandfather && enemy.character == Character::Grandfather));
        let Some(goal) = targets.map(|enemy| enemy.cell).min_by_key(|&cell| from.manhattan_distance(cell))
        else {
            return;
        };
        if from.is_beside(goal) {
            // The enemy is already in a fight, so wait beside it.
            return;
        }
        let vertical = if goal.row < from.row { Direction::Up } else { Direction::Down };
        let towards_row = (goal.row != from.row).then_some(vertical);
        let towards_column = from.facing(goal).map(Direction::from);
        let first_sidestep = self.random.below(4) as usize;
        let sidesteps = (0..4).map(|turn| Direction::ALL[(first_sidestep + turn) % 4]);
        for direction in towards_row.into_iter().chain(towards_column).chain(sidesteps) {
            if self.try_step(id, direction) {
                return;
            }
        }
    }

    fn try_step(&mut self, unit: UnitId, direction: Direction) -> bool {
        let Some(to) = self.journal.state().step_target(unit, direction, Unit::is_alive) else {
            return false;
        };
        self.journal.add(Event::Move { unit, to });
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_up_is_twenty_units_on_the_lawn() {
        let state = opening();
        assert_eq!((state.rows, state.cols, state.units.len()), (8, 15, 20));
        let eldest = state.units.iter().find(|unit| unit.character == Character::Red).unwrap();
        assert_eq!(eldest.cell, Cell { row: 4, col: 4 });
        assert_eq!(state.living(Side::Monsters).count(), 12);
    }

    #[test]
    fn every_varied_line_up_has_room_for_all_and_is_fought_out() {
        for (seed, formations) in
            (0..).zip(Formation::ALL.into_iter().flat_map(|a| Formation::ALL.map(|b| [a, b])))
        {
            let state = opening_in_formations(formations);
            let cells: std::collections::HashSet<_> =
                state.units.iter().map(|unit| (unit.cell.row, unit.cell.col)).collect();
            assert_eq!(cells.len(), 20);
            assert!(matches!(play(state, seed).last().unwrap().event, Event::End { .. }));
        }
    }

    #[test]
    fn every_battle_ends_and_both_sides_win() {
        let mut wins = [0; 2];
        for seed in 0..3000 {
            let last = *play(opening(), seed).last().unwrap();
            let Event::End { winner } = last.event else { panic!("seed {seed} has no end") };
            assert!(last.tick * REALTIME_TICK_MS < 300_000, "seed {seed} takes {} ticks", last.tick);
            wins[winner.index()] += 1;
        }
        assert!(wins.iter().all(|&count| count > 450), "{wins:?}");
    }

    #[test]
    fn units_keep_to_the_rules() {
        // For each side: the fights that it started, and how many of them the brothers' side won.
        let mut fights = [[0.0_f64; 2]; 2];
        for seed in 0..400 {
            let mut state = opening();
            // For each unit: the tick at which its fight began and the side that began it, and the tick of
            // its last step.
            let mut engaged = [(0, Side::Brothers); 20];
            let mut stepped = [None; 20];
            for TimedEvent { tick, event } in play(opening(), seed) {
                match event {
                    Event::Move { unit: id, to } => {
                        let unit = state.units[id];
                        assert!(
                            unit.is_alive()
                                && unit.opponent.is_none()
                                && unit.cell.manhattan_distance(to) == 1
                        );
                        assert!(state.units.iter().all(|other| !other.is_alive() || other.cell != to));
                        assert!(unit.character != Character::Minion || to.row == unit.cell.row);
                        let least = UNITS.realtime.wait_ms.of(unit.character)[0] / REALTIME_TICK_MS;
                        assert!(stepped[id].replace(tick).is_none_or(|before| tick + 1 - before >= least));
                    }
                    Event::Engage { attacker, defender } => {
                        assert!(state.units[attacker].cell.is_beside(state.units[defender].cell));
                        engaged[attacker] = (tick, state.units[attacker].side());
                        engaged[defender] = engaged[attacker];
                    }
                    Event::Die { unit } => {
                        let (since, starter) = engaged[unit];
                        assert_eq!(tick - since, FIGHT_TICKS);
                        let [started, won] = &mut fights[starter.index()];
                        *started += 1.0;
                        *won += f64::from(state.units[unit].side() == Side::Monsters);
                    }
                    _ => {}
                }
                state.apply(&event);
            }
        }
        for ([all, won], expected) in fights.into_iter().zip([0.6, 0.7]) {
            assert!((won / all - expected).abs() < 0.03, "{won} of {all}");
        }
    }
}
