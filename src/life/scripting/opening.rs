//! The request that opens a world.

use std::io::Cursor;

use super::environment::Environment;
use super::request::OpenOptions;
use crate::life::document::{OpenedWorld, StartOptions, WorldOrigin};
use crate::life::pattern::{Overrides, ReadOptions};
use crate::life::rule_files::RuleFinder;
use crate::life::soup_search::{Root, SearchSoup};
use crate::life::store;
use crate::life::world::{Density, Edges, Size, Soup, Xy};
use crate::shared::text::Message;

/// Opens a world on the CPU. `contents` is a pattern file, unless it is empty.
pub fn open(
    options: OpenOptions,
    contents: Vec<u8>,
    finder: &RuleFinder,
    environment: &Environment,
) -> Result<OpenedWorld, Message> {
    let start = StartOptions { language: environment.language, ..start_options(options, finder)? };
    let backends = environment.backends.without_card()?;
    let progress = &mut |_| environment.stopper.check();
    if contents.is_empty() {
        return start.open(&backends, &environment.saves, progress);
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
