//! Carrying out the requests that concern one world.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::arrays::ArrayLayout;
use super::coordinates::ScriptRect;
use super::environment::Environment;
use super::request::{PasteModeName, TurnName, WorldRequest};
use super::wire::Reply;
use super::world::ScriptWorld;
use super::{cell_lists, opening, rule_change, studying};
use crate::life::document::{Edit, OpenedWorld, Turn};
use crate::life::engine::{Fill, PasteMode};
use crate::life::pattern::{self, About, Pattern, WorldMetadata};
use crate::life::render::theme_colours::state_colours;
use crate::life::rule_files::RuleFinder;
use crate::life::soup_search::SmallPatternRunner;
use crate::life::store::{self, Header, Saves};
use crate::life::world::{CellPos, CellSource, Cells, Content, Count, Density, Rect, Soup};
use crate::shared::text::{Message, msg};
use crate::shared::themes::Theme;

/// What the requests of all worlds share.
pub struct WorldRequests {
    pub environment: Environment,
    pub finder: RuleFinder,
    runner: Option<SmallPatternRunner>,
}

impl WorldRequests {
    pub fn new(environment: Environment) -> Self {
        Self { environment, finder: RuleFinder::of_program(), runner: None }
    }

    pub fn carry_out(
        &mut self,
        world: &mut ScriptWorld,
        request: WorldRequest,
        payload: Vec<u8>,
    ) -> Result<Reply, Message> {
        let topology = world.world().topology;
        let environment = &self.environment;
        match request {
            WorldRequest::Describe => return studying::describe(world, environment.language),
            WorldRequest::Counts => return Reply::of(world.counts()?),
            WorldRequest::Bounds => {
                return Reply::of(world.bounds()?.map(|rect| ScriptRect::of(rect, topology)));
            }
            WorldRequest::Colours => {
                return Reply::of(state_colours(Theme::Midnight.palette(), &world.world().rule));
            }
            WorldRequest::New { name } => {
                let old_name = world.name.take();
                world.clear()?;
                world.name = if name.is_empty() { old_name } else { Some(About::sanitized(&name)) };
            }
            WorldRequest::Open(options) => {
                let path = options.file.clone().filter(|path| path.is_file());
                let mut opened = opening::open(*options, payload, &self.finder, environment)?;
                let notices = std::mem::take(&mut opened.notices);
                self.remember_rules(&mut opened);
                world.replace(opened);
                world.path = path;
                return self.warnings(notices);
            }
            WorldRequest::CopyFrom { .. } => {
                unreachable!("the session has both worlds, and does this itself")
            }
            WorldRequest::SetName { name } => world.name = Some(About::sanitized(&name)),
            WorldRequest::SetRule { rule, converts } => {
                rule_change::set_rule(world, &rule, converts, &self.finder, environment)?;
            }
            WorldRequest::SetGeneration { generation } => set_generation(world, generation.parse()?)?,
            WorldRequest::Reset => world.reset()?,
            WorldRequest::Run { generations, seconds, stops_at_death } => {
                let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                return Reply::of(self.run(world, generations.parse()?, time, stops_at_death)?);
            }
            WorldRequest::Settle { generations } => {
                return studying::settle(
                    world,
                    generations.map(|text| text.parse()).transpose()?,
                    environment,
                );
            }
            WorldRequest::Put { states, toggles: false } => put(world, &payload, states)?,
            WorldRequest::Put { states, toggles: true } => {
                let listed =
                    cell_lists::decode(&cell_lists::without_pairs(&payload, states)?, states, world.world())?;
                paste_listed(world, listed.occupied, PasteMode::Xor)?;
            }
            WorldRequest::Cells { rect, states } => {
                let whole = || Ok::<_, Message>(world.bounds()?.map(|rect| ScriptRect::of(rect, topology)));
                let Some(rect) = rect.map_or_else(whole, |rect| Ok(Some(rect)))? else {
                    return Ok(Reply::of_payload(Vec::new()));
                };
                return cell_lists::encode(&listable_cells(world, rect)?, rect, states)
                    .map(Reply::of_payload);
            }
            WorldRequest::ReadArray { rect, packed } => {
                let rect = rect.in_world(topology)?;
                let layout = ArrayLayout::new(rect.size, packed)?;
                return layout.encode(&*world.cells_in(rect)?.flattened()?).map(Reply::of_payload);
            }
            WorldRequest::WriteArray { rect, packed } => {
                let rect = rect.in_world(topology)?;
                let cells = ArrayLayout::new(rect.size, packed)?.decode(&payload, world.world())?;
                paste(world, cells.into(), rect.top_left(), PasteMode::Copy)?;
            }
            WorldRequest::Fill { rect, state } => {
                let fill = if state == 0 { Fill::Dead } else { Fill::State(state) };
                world.edit(Edit::Fill { rect: rect.in_world(topology)?, fill })?;
            }
            WorldRequest::Soup { rect, density, seed } => {
                let fill = Fill::Soup(Soup { density: Density::checked(density)?, seed });
                world.edit(Edit::Fill { rect: rect.in_world(topology)?, fill })?;
            }
            WorldRequest::Turn { rect, turn, x, y } => turn_cells(world, rect, turn, [x, y])?,
            WorldRequest::Hash { rect } => {
                let has_states = world.world().rule.states() > 2;
                return Reply::of(cell_lists::golly_hash(&listable_cells(world, rect)?, has_states));
            }
            WorldRequest::Text { rect, margins: true } => {
                let cells = listable_cells(world, rect)?;
                return Reply::of(pattern::rle_text_with_margins(&cells, &world.world().rule));
            }
            WorldRequest::Text { rect, margins: false } => {
                let cells = world.cells_in(rect.in_world(topology)?)?;
                return Reply::of(pattern::clipboard_text(&cells, &world.world().rule)?);
            }
            WorldRequest::Paste { x, y, mode } => {
                return Reply::of(paste_file(world, &payload, [x, y], mode)?);
            }
            WorldRequest::Write { path } => {
                store::check_export(&path, world.world())?;
                return self
                    .warnings(self.write(world, move |header, cells| store::export(&path, header, cells))?);
            }
            WorldRequest::Save { name } => {
                Saves::check_name(&name)?;
                let saves = environment.saves.clone();
                let saved = self.write(world, move |header, cells| saves.save(&name, header, cells))?;
                return self.warnings(saved.notice);
            }
            WorldRequest::Census => return studying::census(world, environment),
            WorldRequest::Apgcode => return studying::apgcode(world),
            WorldRequest::Picture { rect, size } => {
                return studying::picture(world, rect.in_world(topology)?, size);
            }
        }
        Ok(Reply::default())
    }

    /// Lets the script name the rules that came with a pattern.
    pub fn remember_rules(&mut self, opened: &mut OpenedWorld) {
        let mut rules = std::mem::take(&mut opened.carried_rules);
        rules.retain(|rule| !self.finder.carried().contains(rule));
        self.finder = self.finder.clone().carrying(rules);
    }

    fn warnings(&self, warnings: impl IntoIterator<Item = Message>) -> Result<Reply, Message> {
        Reply::of(
            warnings.into_iter().map(|warning| warning.text(self.environment.language)).collect::<Vec<_>>(),
        )
    }

    /// Returns the generations that are left after `time`.
    fn run(
        &mut self,
        world: &mut ScriptWorld,
        generations: Count,
        time: Option<Duration>,
        stops_at_death: bool,
    ) -> Result<Count, Message> {
        self.environment.stopper.check()?;
        if generations.is_zero() || world.is_extinct()? {
            return Ok(Count::ZERO);
        }
        world.begin_run();
        // A small pattern's run does not tell when it died.
        if !stops_at_death && world.run_small(&generations, &mut self.runner)? {
            return Ok(Count::ZERO);
        }
        let goal = &world.counts()?[0] + &generations;
        let started = Instant::now();
        loop {
            let (reached, is_extinct) = world.run_slice(goal.clone())?;
            if reached == goal || is_extinct && stops_at_death {
                return Ok(Count::ZERO);
            } else if is_extinct {
                return world.run_past_death(goal).map(|()| Count::ZERO);
            }
            if time.is_some_and(|time| started.elapsed() >= time) {
                return Ok(goal.saturating_sub(&reached));
            }
            self.environment.stopper.check()?;
        }
    }

    /// Passes the world's header and cells to `write`, which stores them in a file or a save.
    fn write<T: Send + 'static>(
        &self,
        world: &mut ScriptWorld,
        write: impl FnOnce(&Header, &mut CellSource) -> Result<T, Message> + Send + 'static,
    ) -> Result<T, Message> {
        if let Some(own) = world.own().filter(|own| own.is_new_work) {
            let opened = own.opened()?;
            let engine = &mut opened.engine;
            let mut about = opened.about.clone();
            about.script.schedule = engine.schedule().clone();
            let metadata = WorldMetadata {
                world: engine.world().clone(),
                generation: engine.generation().clone(),
                about,
            };
            return write(&metadata.into(), &mut engine.cell_source());
        }
        // The tab has the name, the comments and the labels.
        world.return_to_tab()?;
        let stopper = self.environment.stopper.clone();
        let tab = world.tab().expect("only a world with a tab continues the work in it");
        tab.call(move |document| document.write(&mut |_| stopper.check(), write))
    }
}

fn set_generation(world: &mut ScriptWorld, generation: Count) -> Result<(), Message> {
    let [current, ..] = world.counts()?;
    if generation == current { Ok(()) } else { world.renumber(generation) }
}

/// Returns the cells of `rect`, moved to start at (0, 0). Fails if they are too many to go through one by one.
fn listable_cells(world: &mut ScriptWorld, rect: ScriptRect) -> Result<Cells, Message> {
    let content = world.cells_in(rect.in_world(world.world().topology)?)?;
    if content.population() > cell_lists::MOST_CELLS {
        return Err(msg!(
            "script-too-many-cells",
            count = &content.population(),
            limit = cell_lists::MOST_CELLS
        ));
    }
    match content {
        Content::Cells(cells) => Ok(cells),
        tree => Ok(tree.flattened()?.into_owned()),
    }
}

fn put(world: &mut ScriptWorld, payload: &[u8], has_states: bool) -> Result<(), Message> {
    let listed = cell_lists::decode(payload, has_states, world.world())?;
    paste_listed(world, listed.dead, PasteMode::Erase)?;
    if world.add_to_small(&listed.occupied) {
        return Ok(());
    }
    paste_listed(world, listed.occupied, PasteMode::Or)
}

/// Pastes cells that are in the world's coordinates.
fn paste_listed(world: &mut ScriptWorld, cells: Cells, mode: PasteMode) -> Result<(), Message> {
    let Some(bounds) = cells.bounds() else { return Ok(()) };
    paste(world, cells.cropped(bounds).into(), bounds.top_left(), mode)
}

fn paste(world: &mut ScriptWorld, cells: Content, corner: CellPos, mode: PasteMode) -> Result<(), Message> {
    world.edit(Edit::Paste { cells: Arc::new(cells), col: corner.col, row: corner.row, mode })
}

fn turn_cells(
    world: &mut ScriptWorld,
    rect: ScriptRect,
    turn: TurnName,
    corner: [i64; 2],
) -> Result<(), Message> {
    let turn = match turn {
        TurnName::Left => Turn::Left,
        TurnName::Right => Turn::Right,
        TurnName::FlipLeftRight => Turn::FlipLeftRight,
        TurnName::FlipTopBottom => Turn::FlipTopBottom,
    };
    let topology = world.world().topology;
    let rect = rect.in_world(topology)?;
    let target = ScriptRect::at(corner, turn.rect(rect).size)?.in_world(topology)?;
    let turned = turn.content(&world.cells_in(rect)?)?;
    world.edit(Edit::Fill { rect, fill: Fill::Dead })?;
    paste(world, turned, target.top_left(), PasteMode::Copy)
}

fn paste_file(
    world: &mut ScriptWorld,
    file: &[u8],
    corner: [i64; 2],
    mode: Option<PasteModeName>,
) -> Result<ScriptRect, Message> {
    let pattern = Pattern::read_for_world(file, "clipboard", &world.world().rule)?;
    let claimed = pattern.with_margins.unwrap_or(pattern.cells.rect());
    let placed = ScriptRect::at(corner, claimed.size)?;
    let mode = match mode {
        None => return Ok(placed),
        Some(PasteModeName::Or) => PasteMode::Or,
        Some(PasteModeName::Copy) => PasteMode::Copy,
        Some(PasteModeName::Xor) => PasteMode::Xor,
        Some(PasteModeName::And) => PasteMode::And,
    };
    let target = placed.in_world(world.world().topology)?;
    let of_cells = Rect::new(target.top_left().moved(-claimed.col, -claimed.row), pattern.cells.size());
    if matches!(mode, PasteMode::Copy | PasteMode::And) {
        for margin in target.without(of_cells) {
            world.edit(Edit::Fill { rect: margin, fill: Fill::Dead })?;
        }
    }
    paste(world, pattern.cells, of_cells.top_left(), mode).map(|()| placed)
}
