//! Feeds the card with batches from the queue, names what it sends, and hands over what it cannot decide.

use std::ops::Range;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::card_run::CardRun;
use super::kernels::{HANDED_OVER, Recipe, placements};
use super::shape_table::ShapeTable;
use super::sizes::Sizes;
use crate::life::analysis::ObjectRule;
use crate::life::soup_search::catalogue::{Catalogue, Kind};
use crate::life::soup_search::counts::{Counts, Report};
use crate::life::soup_search::cpu_searcher::{CpuSearcher, Setup};
use crate::life::soup_search::queue::{CardRole, Job, Queue};
use crate::life::soup_search::tally::{Tally, most_samples};
use crate::life::soup_search::{codes, gliders};
use crate::shared::gpu::Gpu;
use crate::shared::text::{Message, msg};

/// The soups of the first batch, and of the test that comes before it.
const FIRST_BATCH: u64 = 64;
/// Batches grow until they take this long. The card is nearly idle while the last soups of one run, for some hundredths
/// of a second.
const BATCH_TIME: Duration = Duration::from_millis(700);
/// A batch is no larger than this if each soup is listed, since all its lines are held at once.
const LARGEST_LISTED_BATCH: u64 = 1 << 17;

pub struct GpuSearcher<'rule> {
    card: CardRun,
    setup: Setup,
    catalogue: Catalogue<'rule>,
    table: ShapeTable,
    glider: Kind,
    /// How many samples of each kind the earlier batches have given.
    samples: FxHashMap<Kind, usize>,
}

/// The results of a batch.
struct Batch {
    counts: Counts,
    handed_over: Vec<u64>,
    /// The groups that were sent, each once, with their objects.
    groups: FxHashMap<Box<[u32]>, Vec<Kind>>,
}

impl<'rule> GpuSearcher<'rule> {
    /// Compiles the kernels, and fails unless they agree with the CPU on some soups.
    pub fn new(gpu: &Gpu, setup: Setup, object_rule: &'rule ObjectRule) -> Result<Self, Message> {
        let mut catalogue = Catalogue::new(object_rule);
        let recipe = Recipe {
            rule: setup.rule,
            removes_gliders: gliders::can_escape(setup.rule, &mut catalogue.finder),
            sizes: Sizes::new(gpu.is_hardware(), setup.stepper.plane_count(), &setup.maker),
            placements: &placements(&setup.maker),
        };
        let mut searcher = Self {
            card: CardRun::new(gpu, &recipe)?,
            setup,
            glider: catalogue.kind(codes::GLIDER),
            catalogue,
            table: ShapeTable::new(),
            samples: FxHashMap::default(),
        };
        if !searcher.agrees_with_cpu(object_rule)? {
            return Err(msg!("search-card-wrong"));
        }
        Ok(searcher)
    }

    /// Runs some soups twice, so that the card first sends their groups and then counts them.
    fn agrees_with_cpu(&mut self, object_rule: &ObjectRule) -> Result<bool, Message> {
        let block = 0..FIRST_BATCH;
        let counts_of =
            |tally: Tally| Vec::from_iter(tally.kinds.into_iter().map(|(code, seen)| (code, seen.count)));
        let mut agrees = true;
        for is_counting in [false, true] {
            self.card.set_counted(&self.table.keys, is_counting);
            let queue = Queue::new(0..0, CardRole::None);
            let Some(batch) = self.run_batch(block.clone(), &queue)? else { return Ok(false) };
            batch.groups.iter().for_each(|(rows, kinds)| self.table.add(rows, kinds));
            let indices = block.clone().filter(|index| !batch.handed_over.contains(index)).collect();
            queue.hand_over(Job { block: block.clone(), indices });
            let mut expected = Tally::default();
            CpuSearcher::new(self.setup.clone(), object_rule)
                .run(&queue, |report| expected.add(report.tally));
            let found = batch.counts.into_report(block.clone(), &self.setup.maker.root, &self.catalogue);
            agrees &= counts_of(found.tally) == counts_of(expected);
        }
        self.table = ShapeTable::new();
        self.card.set_counted(&self.table.keys, false);
        Ok(agrees)
    }

    /// Works until the queue is stopped or has nothing more. If the card fails, its batch is handed over.
    pub fn run(&mut self, queue: &Queue, mut report: impl FnMut(Report)) -> Result<(), Message> {
        let largest = u64::from(self.card.sizes.batch());
        let largest = if self.setup.lists_each { largest.min(LARGEST_LISTED_BATCH) } else { largest };
        let mut size = FIRST_BATCH;
        // A batch's time includes waiting for the CPU, since its results count only once that has done its part.
        let mut started = Instant::now();
        while let Some(block) = queue.take_block(size) {
            let hand_over = |indices| queue.hand_over(Job { block: block.clone(), indices });
            let batch =
                self.run_batch(block.clone(), queue).inspect_err(|_| hand_over(block.clone().collect()))?;
            let Some(batch) = batch else { break };
            if !self.setup.lists_each {
                self.count_more_on_card(&batch);
            }
            let needs_cpu_often = 16 * batch.handed_over.len() as u64 > size;
            hand_over(batch.handed_over);
            report(batch.counts.into_report(block, &self.setup.maker.root, &self.catalogue));
            // The slots stay full only if a batch has several times as many soups.
            let leaves_slots_empty = !needs_cpu_often && size < 16 * u64::from(self.card.sizes.slots);
            let is_small = started.elapsed() < BATCH_TIME || leaves_slots_empty;
            size = if is_small { 2 * size } else { size * 3 / 4 }.clamp(FIRST_BATCH, largest);
            started = Instant::now();
        }
        Ok(())
    }

    /// Returns `None` if the queue is stopped.
    fn run_batch(&mut self, block: Range<u64>, queue: &Queue) -> Result<Option<Batch>, Message> {
        let counts = Counts::new(self.setup.lists_each);
        let mut batch = Batch { counts, handed_over: Vec::new(), groups: FxHashMap::default() };
        let mut found = Vec::new();
        let read_record = |index: u64, gliders: u32, groups: &[u32]| {
            found.clear();
            if gliders == HANDED_OVER
                || name_groups(groups, &mut self.catalogue, &mut found, &mut batch).is_none()
            {
                return batch.handed_over.push(index);
            }
            found.extend(std::iter::repeat_n(self.glider, gliders as usize));
            batch.counts.add_soup(index, &found, &self.catalogue);
        };
        let on_card =
            self.card.run(block.clone(), &mut self.setup.maker, || queue.is_stopped(), read_record)?;
        let Some(on_card) = on_card else { return Ok(None) };

        let Batch { counts, handed_over, .. } = &mut batch;
        let gliders = (on_card.gliders, &[self.glider][..]);
        let shapes = self.table.shapes.iter().map(|(place, kinds)| (on_card.shapes[*place], &kinds[..]));
        for (count, kinds) in shapes.chain([gliders]).filter(|(count, _)| *count > 0) {
            kinds.iter().for_each(|kind| counts.add_objects(*kind, count.into(), &self.catalogue));
        }
        handed_over.sort_unstable();
        counts.work.on_card = block.end - block.start;
        counts.work.handed_over = handed_over.len() as u64;
        counts.work.sent_for_naming = counts.soups;
        counts.work.tiles_stepped_on_card = on_card.tiles_stepped;
        counts.soups = counts.work.on_card - counts.work.handed_over;
        Ok(Some(batch))
    }

    /// Lets the card count the groups of `batch` whose objects all have their samples now.
    fn count_more_on_card(&mut self, batch: &Batch) {
        for (kind, count) in batch.counts.sample_counts() {
            *self.samples.entry(kind).or_default() += count;
        }
        let has_samples = |kind: &Kind| {
            self.samples.get(kind).is_some_and(|count| *count >= most_samples(self.catalogue.code(*kind)))
        };
        for (rows, kinds) in batch.groups.iter().filter(|(_, kinds)| kinds.iter().all(has_samples)) {
            self.table.add(rows, kinds);
        }
        self.card.set_counted(&self.table.keys, has_samples(&self.glider));
    }
}

/// Adds the objects of the groups of a record to `found`. Returns `None` if any group does not repeat alone.
fn name_groups(
    mut words: &[u32],
    catalogue: &mut Catalogue,
    found: &mut Vec<Kind>,
    batch: &mut Batch,
) -> Option<()> {
    while let Some((height, rest)) = words.split_first() {
        let (rows, rest) = rest.split_at_checked(*height as usize)?;
        let known = found.len();
        catalogue.add_group(rows, found)?;
        if !batch.groups.contains_key(rows) {
            batch.groups.insert(rows.into(), found[known..].to_vec());
        }
        words = rest;
    }
    Some(())
}
