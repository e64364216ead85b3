//! The request that gives a world another rule, and with it perhaps other edges.

use super::environment::Environment;
use super::world::ScriptWorld;
use super::world_copy::WorldCopy;
use crate::life::document::Edit;
use crate::life::rule_files::RuleFinder;
use crate::life::world::{RuleText, StateMap, Topology, World};
use crate::shared::text::Message;

/// See [`WorldRequest::SetRule`](super::request::WorldRequest::SetRule).
pub fn set_rule(
    world: &mut ScriptWorld,
    text: &str,
    converts: bool,
    finder: &RuleFinder,
    environment: &Environment,
) -> Result<(), Message> {
    let old = world.world().clone();
    // The files come first, since a script may have written the rule anew. A save's rule may be in none of them.
    let RuleText { rule, topology } = finder
        .find_typed(text)
        .or_else(|cause| finder.clone().knowing(&old.rule).find_typed(text).or(Err(cause)))?;
    let new =
        World { topology: topology.unwrap_or(if converts { old.topology } else { Topology::PLANE }), rule };
    if new == old {
        return Ok(());
    }
    new.check()?;
    let highest = |world: &World| (world.rule.states() - 1) as u8;
    let conversion = new.rule.conversion_from(&old.rule);
    let states =
        if converts { conversion.clone() } else { StateMap::from_fn(|state| state.min(highest(&new))) };
    let is_ordinary_edit = (0..=highest(&old)).all(|state| states.of(state) == conversion.of(state));
    if is_ordinary_edit && new.topology == old.topology {
        return world.edit(Edit::Rule(new.rule));
    }
    let copy = world.read(move |engine| WorldCopy::moved_into(engine, new, &states))?;
    world.continue_with(copy.to_engine(&environment.backends)?)
}
