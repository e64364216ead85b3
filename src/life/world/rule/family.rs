//! The families of rules that add states to a rule of two, as Golly defines them.
//!
//! - *History* shows where cells have lived, and has marks and walls.
//! - *Super* adds coloured trails, colours that are inherited, and labels.
//! - *Investigator* adds fixed and blinking cells that act on their neighbours.
//!
//! This file defines them one cell at a time. The engine runs the same definitions as bitwise logic, which is checked
//! against these. A cell is *near* another if it is one of its neighbours under the rule: eight, six or four.

/// Says what the states from 2 up mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// There are none, or they are the dying states of Generations.
    Ordinary,
    History,
    Super,
    Investigator,
}

/// Under History and Super, this state never changes, and kills the live cells near it.
pub const WALL: u8 = 6;

impl Family {
    /// The families that are named by a suffix to a rule of two states.
    pub const SUFFIXED: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    /// Returns the word that ends the text of a rule of this family.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Ordinary => "",
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    /// Returns the number of states. An ordinary rule may have more.
    pub fn states(self) -> u16 {
        match self {
            Self::Ordinary => 2,
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    /// Tells whether the odd states are alive, and the even ones are dead cells with a mark, such as the *envelope*:
    /// state 2, which shows where a cell has lived.
    pub fn keeps_history(self) -> bool {
        matches!(self, Self::History | Self::Super)
    }

    /// Returns what inverting a cell makes of `state`. Live and dead cells change places, while marks, walls and
    /// the fixed cells of Investigator stay. A cell in state 1 leaves no envelope.
    pub fn inverted(self, state: u8) -> u8 {
        match (self, state) {
            (Self::Ordinary, _) | (_, 0 | 1) => u8::from(state == 0),
            (Self::Investigator, _) => state,
            _ if state % 2 == 1 => history::after_death(state),
            (_, 10 | 12) => state - 1,
            _ => history::after_birth(state).unwrap_or(1),
        }
    }
}

/// A set of states below 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateSet(u32);

impl StateSet {
    pub const EMPTY: Self = Self(0);
    /// The live states of History and Super.
    pub const ODD: Self = Self(0xaaaa_aaaa);

    pub const fn of(states: &[u8]) -> Self {
        match states {
            [] => Self::EMPTY,
            [first, rest @ ..] => Self::of(rest).with(*first),
        }
    }

    /// Returns the states of a rule that has so many, up to 32.
    pub fn below(states: u16) -> Self {
        Self(u32::MAX >> (32 - states))
    }

    pub const fn with(self, state: u8) -> Self {
        Self(self.0 | 1 << state)
    }

    pub fn has(self, state: u8) -> bool {
        self.0 >> state & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Lists the states in ascending order.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        (0..32).filter(move |state| self.has(*state))
    }

    /// Returns the highest state, or 0 if there is none.
    pub fn highest(self) -> u8 {
        self.0.checked_ilog2().unwrap_or(0) as u8
    }
}

/// The definition of Super. History is the same, with only the states up to [`WALL`].
pub mod history {
    use super::{StateSet, WALL};

    /// These live states leave a trail of their own colour.
    pub const WITH_TRAIL: StateSet = StateSet::of(&[9, 11]);
    /// These leave none.
    pub const WITHOUT_TRAIL: StateSet = StateSet::of(&[13, 15, 17, 19, 21, 23, 25]);
    /// The state of a cell that is born to parents of several colours, none of which leaves a trail.
    pub const MIXED: u8 = 13;
    /// Each entry is a dead state, what it becomes, and the states of which one has to be near it for that.
    pub const LABEL_CHANGES: [(u8, u8, StateSet); 5] = [
        (16, 14, StateSet::ODD.with(14)),
        (18, 22, StateSet::of(&[22])),
        (20, 18, StateSet::of(&[18])),
        (22, 20, StateSet::of(&[20])),
        (24, 18, StateSet::ODD.with(14).with(18)),
    ];
    /// This dead state lasts one generation.
    pub const FLEETING_LABEL: u8 = 14;

    /// Returns what a live state becomes when it does not survive.
    pub fn after_death(state: u8) -> u8 {
        match state {
            5 => 4,
            ..=11 => state + 1,
            _ => 0,
        }
    }

    /// Returns what a wall makes of a state near it, or `None` if the state ignores walls.
    pub fn near_wall(state: u8) -> Option<u8> {
        match state {
            7 | 8 | 13.. => Some(0),
            _ if state % 2 == 1 => Some(after_death(state)),
            _ => None,
        }
    }

    /// Returns what a birth makes of a dead state, or `None` if that depends on the parents.
    pub fn after_birth(state: u8) -> Option<u8> {
        match state {
            4 | 8 => Some(state - 1),
            WALL => Some(WALL),
            _ => None,
        }
    }

    /// Returns the state of a cell that is born with the states `near` it.
    fn inherited(near: StateSet) -> u8 {
        let parents: Vec<u8> = near.iter().filter(|state| state % 2 == 1).collect();
        match parents[..] {
            [only] if only >= 9 => only,
            [3, other] if WITHOUT_TRAIL.has(other) => other,
            [7, other] if WITH_TRAIL.has(other) => other,
            [_, ..] if parents.iter().all(|state| WITHOUT_TRAIL.with(7).has(*state)) => MIXED,
            _ => 1,
        }
    }

    /// Returns `states` together with all that a world with those can have a generation later, and perhaps more.
    pub fn with_successors(states: StateSet) -> StateSet {
        let next = |state: u8| match LABEL_CHANGES.iter().find(|(from, ..)| *from == state) {
            Some((_, to, _)) => *to,
            None if state % 2 == 1 => after_death(state),
            None => after_birth(state).unwrap_or(1),
        };
        let all = states.iter().fold(states.with(0).with(1), |all, state| all.with(next(state)));
        let can_mix = states.has(7) || states.iter().filter(|state| WITHOUT_TRAIL.has(*state)).count() > 1;
        if can_mix { all.with(MIXED) } else { all }
    }

    /// `lives` is the outcome of the rule of two states.
    pub fn next_state(state: u8, near: StateSet, lives: bool) -> u8 {
        if let Some(next) = near_wall(state).filter(|_| near.has(WALL)) {
            return next;
        }
        match (state % 2 == 1, lives) {
            (true, true) => state,
            (true, false) => after_death(state),
            (false, true) => after_birth(state).unwrap_or_else(|| inherited(near)),
            (false, false) if state == FLEETING_LABEL => 0,
            (false, false) => {
                let change =
                    LABEL_CHANGES.iter().find(|(from, _, cause)| *from == state && near.meets(*cause));
                change.map_or(state, |(_, to, _)| *to)
            }
        }
    }
}

/// The definition of Investigator. Only the states 0 and 1 depend on their surroundings.
pub mod investigator {
    use super::StateSet;

    /// A live cell near one of these dies.
    pub const KILLERS: StateSet = StateSet::of(&[2, 3, 6, 7, 14, 16]);
    /// A dead cell near one of these is born.
    pub const SPAWNERS: StateSet = StateSet::of(&[8, 9, 12, 13, 14]);
    /// A dead cell near one of these is born only if a cell in state 1 is near it too.
    pub const CATALYSTS: StateSet = StateSet::of(&[15, 16]);

    const ALWAYS_COUNTED: StateSet = StateSet::of(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);
    /// The states that count as live neighbours for a dead cell, and those that do for a live one.
    pub const COUNTED: [StateSet; 2] = [ALWAYS_COUNTED.with(17).with(19), ALWAYS_COUNTED.with(18).with(20)];

    /// Returns the next state of a cell in state 2 or above. Four pairs of states blink, and the others stay.
    pub fn next_fixed_state(state: u8) -> u8 {
        match state {
            6 | 10 | 12 | 19 => state + 1,
            7 | 11 | 13 | 20 => state - 1,
            _ => state,
        }
    }

    /// `lives` is the outcome of the rule of two states, with the neighbours in [`COUNTED`] as alive.
    pub fn next_state(state: u8, near: StateSet, lives: bool) -> u8 {
        match state {
            0 => u8::from(near.meets(SPAWNERS) || (lives && (near.has(1) || !near.meets(CATALYSTS)))),
            1 => u8::from(lives && !near.meets(KILLERS)),
            _ => next_fixed_state(state),
        }
    }
}
