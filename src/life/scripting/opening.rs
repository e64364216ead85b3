//! The requests that open a world, or give one another rule.

use std::io::Cursor;

use super::request::OpenOptions;
use super::setting::Setting;
use super::world::ScriptWorld;
use super::world_copy::WorldCopy;
use crate::life::document::{Edit, OpenedWorld, StartOptions, WorldOrigin};
use crate::life::pattern::{Overrides, ReadOptions};
use crate::life::rule_files::RuleFinder;
use crate::life::soup_search::{Root, SearchSoup};
use crate::life::store;
use crate::life::world::{Density, Edges, RuleText, Size, Soup, StateMap, Topology, World, Xy};
use crate::shared::text::Message;

/// Opens a world on the CPU. `contents` is a pattern file, unless it is empty.
pub fn open(
    options: OpenOptions,
    contents: Vec<u8>,
    finder: &RuleFinder,
    setting: &Setting,
) -> Result<OpenedWorld, Message> {
    let start = StartOptions { language: setting.language, ..start_options(options, finder)? };
    let backends = setting.backends.without_card()?;
    let progress = &mut |_| setting.stopper.check();
    if contents.is_empty() {
        return start.open(&backends, &setting.saves, progress);
    }
    let options = ReadOptions { rule: start.overriding_rule(), finder: finder.clone(), entry: None };
    start.place(store::read(Cursor::new(contents), "text", options)?, &backends, progress)
}

fn start_options(options: OpenOptions, finder: &RuleFinder) -> Result<StartOptions, Message> {
    let OpenOptions { file, load, soup_id, symmetry, rule, size, edges, soup, seed, at } = options;
    let finder = file.as_ref().map_or_else(|| finder.clone(), |path| store::finder_for(path, finder.clone()));
    let rule = rule.map(|text| finder.find_typed(&text)).transpose()?;
    let origin = match (file, load, soup_id) {
        (Some(path), _, _) => WorldOrigin::File(path),
        (_, Some(name), _) => WorldOrigin::Save(name),
        (_, _, Some(id)) => WorldOrigin::SearchSoup(SearchSoup {
            id: id.parse::<Root>()?.to_string(),
            symmetry: symmetry.map(|text| text.parse()).transpose()?.unwrap_or_default(),
        }),
        _ => WorldOrigin::Nothing,
    };
    let overrides = Overrides {
        size: size.map(|[width, height]| Size::new(width, height)).transpose()?,
        edges: edges.map(|name| name.parse::<Edges>()).transpose()?,
        rule,
        at: at.map(|[x, y]| Xy { x, y }),
    };
    let soup = soup.map(Density::checked).transpose()?.map(|density| Soup { density, seed });
    Ok(StartOptions { origin, overrides, soup, ..Default::default() }.on_plane_by_default())
}

/// See [`WorldRequest::SetRule`](super::request::WorldRequest::SetRule).
pub fn set_rule(
    world: &mut ScriptWorld,
    text: &str,
    converts: bool,
    finder: &RuleFinder,
    setting: &Setting,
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
    world.continue_with(copy.to_engine(&setting.backends)?)
}
