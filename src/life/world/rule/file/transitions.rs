//! Reading a `@TABLE` section.
//!
//! A *transition* is a line that gives the states of a cell and of its neighbours, and then the cell's next state. A
//! *variable* stands for a set of states. One that occurs more than once in a line is *bound*: it has the same value
//! throughout.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::limits::{MOST_TRANSITIONS, too_many_transitions};
use super::sections::{Line, Section, checked_state, leading_number, state_count};
use super::shape::{RingSymmetry, TableShape};
use crate::shared::text::{Message, msg};

/// States in the order in which they were declared, each at most once.
pub type States = Rc<[u8]>;

pub enum Term {
    AnyOf(States),
    /// An index into [`Transition::bound`].
    Bound(usize),
}

impl Term {
    /// Returns the states that the term allows while the bound variables have these `values`.
    pub fn states<'a>(&'a self, values: &'a [u8]) -> &'a [u8] {
        match self {
            Self::AnyOf(states) => states,
            Self::Bound(index) => &values[*index..][..1],
        }
    }
}

pub struct Transition {
    /// The middle cell, and then the ring of neighbours.
    pub cells: Vec<Term>,
    /// The next state, which is never a set of several. With `None` the cell keeps its state.
    pub next: Option<Term>,
    /// The values of each bound variable, in the order of the variables' names.
    pub bound: Vec<States>,
}

pub struct TransitionTable {
    pub states: u16,
    pub shape: &'static TableShape,
    pub symmetry: RingSymmetry,
    pub transitions: Vec<Transition>,
}

#[derive(Default)]
struct Reader<'a> {
    states: Option<u16>,
    shape: Option<&'static TableShape>,
    symmetry: Option<RingSymmetry>,
    variables: FxHashMap<&'a str, States>,
    /// The set of each single state, so that all transitions share it.
    single_states: FxHashMap<u8, States>,
    transitions: Vec<Transition>,
    /// The transitions so far, with one for each combination of values of the bound variables.
    expanded: u64,
}

pub fn read_table(section: Section<'_>) -> Result<TransitionTable, Message> {
    let mut reader = Reader::default();
    for line in section.statements() {
        reader.read_statement(line).map_err(|cause| line.fault(cause))?;
    }
    let (states, shape, symmetry) = reader.headers().map_err(|cause| section.heading.fault(cause))?;
    Ok(TransitionTable { states, shape, symmetry, transitions: reader.transitions })
}

/// Returns what follows `keyword`, which may be in any case.
fn after_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then_some(rest)
}

fn header_value<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    after_keyword(text, keyword)?.trim_start().strip_prefix(':').map(str::trim_start)
}

fn words<'a>(text: &'a str, separators: &'a [char]) -> impl Iterator<Item = &'a str> {
    text.split(|letter: char| letter.is_whitespace() || separators.contains(&letter))
        .filter(|word| !word.is_empty())
}

impl<'a> Reader<'a> {
    fn headers(&self) -> Result<(u16, &'static TableShape, RingSymmetry), Message> {
        let missing = |header: &str| msg!("rule-file-header-missing", header = header);
        Ok((
            self.states.ok_or_else(|| missing("n_states"))?,
            self.shape.ok_or_else(|| missing("neighborhood"))?,
            self.symmetry.ok_or_else(|| missing("symmetries"))?,
        ))
    }

    fn read_statement(&mut self, Line { text, .. }: Line<'a>) -> Result<(), Message> {
        let changed = |header: &str| msg!("rule-file-header-changed", header = header);
        if let Some(value) = header_value(text, "n_states") {
            let states = state_count(value)?;
            if self.states.replace(states).is_some_and(|earlier| earlier != states) {
                return Err(changed("n_states"));
            }
        } else if let Some(value) = header_value(text, "neighborhood") {
            let shape = TableShape::named(value)?;
            if self.shape.replace(shape).is_some_and(|earlier| !std::ptr::eq(earlier, shape)) {
                return Err(changed("neighborhood"));
            }
        } else if let Some(value) = header_value(text, "symmetries") {
            // As in Golly, the last of these lines applies to the whole table.
            let shape =
                self.shape.ok_or_else(|| msg!("rule-file-header-missing", header = "neighborhood"))?;
            self.symmetry = Some(shape.symmetry_named(value)?);
        } else if let Some(rest) =
            after_keyword(text, "var").filter(|rest| rest.starts_with(char::is_whitespace))
        {
            self.read_variable(rest)?;
        } else {
            self.read_transition(text)?;
        }
        Ok(())
    }

    fn read_variable(&mut self, text: &'a str) -> Result<(), Message> {
        let (state_count, ..) = self.headers()?;
        let mut words = words(text, &['=', '{', ',', '}']);
        let name = words.next();
        let mut states = Vec::new();
        let mut is_listed = [false; 256];
        for word in words {
            let more = self.states_of(word, state_count)?;
            let is_new = |state: &&u8| !std::mem::replace(&mut is_listed[usize::from(**state)], true);
            states.extend(more.iter().filter(is_new));
        }
        let name = name.filter(|_| !states.is_empty()).ok_or_else(|| msg!("rule-file-variable"))?;
        self.variables.insert(name, states.into());
        Ok(())
    }

    /// A variable's name may look like a number, and goes first.
    fn states_of(&mut self, word: &str, state_count: u16) -> Result<States, Message> {
        if let Some(states) = self.variables.get(word) {
            return Ok(Rc::clone(states));
        }
        let number = leading_number(word).ok_or_else(|| msg!("rule-file-unknown-word", text = word))?;
        Ok(self.single_state(checked_state(number, state_count)?))
    }

    fn single_state(&mut self, state: u8) -> States {
        Rc::clone(self.single_states.entry(state).or_insert_with(|| [state].into()))
    }

    fn read_transition(&mut self, text: &str) -> Result<(), Message> {
        let (state_count, shape, _) = self.headers()?;
        let length = shape.ring.len() + 2;
        // With few states, a line may be a run of digits. Whatever follows the next state is ignored, in either form.
        let digits = text.as_bytes().get(..length).filter(|start| start.iter().all(u8::is_ascii_digit));
        let transition = match digits.filter(|_| state_count <= 10 && !text.contains(',')) {
            Some(digits) => {
                let states = digits.iter().map(|digit| checked_state((digit - b'0').into(), state_count));
                let terms = states.map(|state| state.map(|state| Term::AnyOf(self.single_state(state))));
                let mut cells = terms.collect::<Result<Vec<_>, _>>()?;
                Transition { next: cells.pop(), cells, bound: Vec::new() }
            }
            None => {
                let words: Vec<_> = words(text, &[',']).take(length).collect();
                if words.len() < length {
                    return Err(msg!("rule-file-too-few", found = words.len(), needed = length));
                }
                self.transition_of(&words, state_count)?
            }
        };
        // A line has at most five bound variables, so this cannot overflow.
        self.expanded += transition.bound.iter().map(|values| values.len() as u64).product::<u64>();
        if self.expanded > MOST_TRANSITIONS {
            return Err(too_many_transitions());
        }
        self.transitions.push(transition);
        Ok(())
    }

    fn transition_of(&mut self, words: &[&str], state_count: u16) -> Result<Transition, Message> {
        // A variable that only carries the middle cell's state over need not be tried value by value.
        let keeps_state = words[0] == words[words.len() - 1] && self.variables.contains_key(words[0]);
        let words = if keeps_state { &words[..words.len() - 1] } else { words };
        let is_repeated = |word: &str| words.iter().filter(|other| **other == word).count() > 1;
        let mut bound_names = words.to_vec();
        bound_names.retain(|word| self.variables.contains_key(word) && is_repeated(word));
        bound_names.sort_unstable();
        bound_names.dedup();
        let mut cells = Vec::new();
        for word in words {
            cells.push(match bound_names.binary_search(word) {
                Ok(index) => Term::Bound(index),
                Err(_) => Term::AnyOf(self.states_of(word, state_count)?),
            });
        }
        let mut next = if keeps_state { None } else { cells.pop() };
        if let (Some(Term::AnyOf(states)), Some(word)) = (&mut next, words.last())
            && states.len() > 1
        {
            // A name such as `1` then means the state, as it does in Golly.
            let number =
                leading_number(word).ok_or_else(|| msg!("rule-file-unbound-output", name = *word))?;
            *states = self.single_state(checked_state(number, state_count)?);
        }
        let bound = bound_names.iter().map(|name| Rc::clone(&self.variables[name])).collect();
        Ok(Transition { cells, next, bound })
    }
}
