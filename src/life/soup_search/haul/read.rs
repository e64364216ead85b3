//! Reading a haul that Lifefield or apgsearch has written. Its totals are checked, so that a damaged one is refused.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use md5::{Digest, Md5};

use super::model::{Haul, MOST_RANGES, VERSION, VERSION_PREFIX};
use crate::life::soup_search::ranges::{SoupRange, joined};
use crate::life::soup_search::rule::SearchRule;
use crate::life::soup_search::soup::Root;
use crate::life::soup_search::tally::{Sightings, Tally, id_order, most_samples};
use crate::life::world::RuleTable;
use crate::shared::text::{Message, msg};

/// The most bytes in a line, which is enough for the most samples with the longest ids.
const LONGEST_LINE: u64 = 4 << 20;
/// The header lines that every haul has.
const FIELDS: [&str; 7] = ["@VERSION", "@MD5", "@ROOT", "@RULE", "@SYMMETRY", "@NUM_SOUPS", "@NUM_OBJECTS"];

impl Haul {
    /// An error names its line.
    pub fn read(source: impl Read) -> Result<Self, Message> {
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(source);
        let mut lines = Lines { source: BufReader::new(decoded), number: 0, text: String::new() };
        let header = Header::read(&mut lines)?;
        let mut haul = header.empty_haul()?;
        read_counts(&mut lines, &mut haul.tally)?;
        let objects = header.value("@NUM_OBJECTS", number)?;
        let sum: u128 = haul.tally.kinds.values().map(|sightings| u128::from(sightings.count)).sum();
        if sum != objects.into() {
            return Err(header.error_in(
                "@NUM_OBJECTS",
                msg!("haul-wrong-objects", stated = objects, counted = sum.to_string()),
            ));
        }
        let sampled = read_samples(&mut lines, &header.value("@ROOT", str::parse::<Root>)?, &mut haul)?;
        // apgsearch leaves out the line of a kind without samples, but in a haul of ours that means that its end is missing.
        let is_ours = header.value("@VERSION", |version| Ok(version.starts_with(VERSION_PREFIX)))?;
        match haul.tally.kinds.keys().find(|code| !sampled.contains(*code)) {
            Some(code) if is_ours => Err(lines.error(msg!("haul-no-samples", code = code.as_str()))),
            _ => Ok(haul),
        }
    }
}

struct Lines<R> {
    source: R,
    number: u64,
    text: String,
}

impl<R: BufRead> Lines<R> {
    /// Moves to the next line that is not blank. Returns false at the end.
    fn advance(&mut self) -> Result<bool, Message> {
        loop {
            self.text.clear();
            let length = self.source.by_ref().take(LONGEST_LINE).read_line(&mut self.text)?;
            if length == 0 {
                return Ok(false);
            }
            self.number += 1;
            if length as u64 == LONGEST_LINE {
                return Err(self.error(msg!("haul-long-line")));
            }
            if !self.text.trim().is_empty() {
                return Ok(true);
            }
        }
    }

    /// Moves to the next line, which must exist. Returns false if it is `heading`.
    fn advance_until(&mut self, heading: &str) -> Result<bool, Message> {
        if !self.advance()? {
            return Err(self.error(msg!("haul-missing", what = heading)));
        }
        Ok(!self.text.split_whitespace().eq(heading.split(' ')))
    }

    fn error(&self, cause: Message) -> Message {
        at_line(self.number.max(1), cause)
    }
}

fn at_line(line: u64, cause: Message) -> Message {
    msg!("haul-at-line", line = line.to_string(), cause = cause)
}

fn number(text: &str) -> Result<u64, Message> {
    text.parse().map_err(|_| msg!("haul-bad-number", text = text))
}

struct Header {
    /// The line and the value of each of [`FIELDS`].
    fields: BTreeMap<&'static str, (u64, String)>,
    ranges: Vec<SoupRange>,
}

impl Header {
    fn read(lines: &mut Lines<impl BufRead>) -> Result<Self, Message> {
        let mut header = Self { fields: BTreeMap::new(), ranges: Vec::new() };
        let mut is_first = true;
        while lines.advance_until("@CENSUS TABLE")? {
            // The first line is the token of an upload, unless somebody has taken that out.
            if !std::mem::take(&mut is_first) || lines.text.starts_with('@') {
                header.add(&lines.text, lines.number).map_err(|cause| lines.error(cause))?;
            }
        }
        match FIELDS.into_iter().find(|name| !header.fields.contains_key(name)) {
            Some(name) => Err(lines.error(msg!("haul-missing", what = name))),
            None => Ok(header),
        }
    }

    fn add(&mut self, line: &str, line_number: u64) -> Result<(), Message> {
        let line = line.trim();
        let (name, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if name == "@SOUPS" {
            return self.add_range(value);
        }
        let name = FIELDS.into_iter().find(|field| *field == name).ok_or_else(|| msg!("haul-bad-header"))?;
        if name == "@VERSION"
            && let Some(version) = value.trim().strip_prefix(VERSION_PREFIX)
            && number(version)? > VERSION.into()
        {
            return Err(msg!("haul-newer"));
        }
        match self.fields.insert(name, (line_number, value.trim().to_owned())) {
            Some(_) => Err(msg!("haul-repeated", what = name)),
            None => Ok(()),
        }
    }

    fn add_range(&mut self, value: &str) -> Result<(), Message> {
        let (first, count, root) = match value.split_whitespace().collect::<Vec<_>>()[..] {
            [first, count] => (first, count, ""),
            [first, count, root] => (first, count, root),
            _ => return Err(msg!("haul-bad-header")),
        };
        let first = number(first)?;
        let end = first.checked_add(number(count)?).ok_or_else(|| msg!("haul-bad-number", text = count))?;
        let range = SoupRange { root: root.parse()?, indices: first..end };
        if self.ranges.len() == MOST_RANGES {
            return Err(msg!("haul-too-large", ranges = MOST_RANGES));
        }
        if let Some(id) = self.ranges.iter().find_map(|earlier| earlier.shared_soup(&range)) {
            return Err(msg!("haul-overlap", id = id));
        }
        self.ranges.push(range);
        Ok(())
    }

    fn value<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T, Message>) -> Result<T, Message> {
        parse(&self.fields[name].1).map_err(|cause| self.error_in(name, cause))
    }

    fn error_in(&self, name: &str, cause: Message) -> Message {
        at_line(self.fields[name].0, cause)
    }

    /// Returns the haul without its kinds.
    fn empty_haul(&self) -> Result<Haul, Message> {
        let root: Root = self.value("@ROOT", str::parse)?;
        let root_hash = format!("{:x}", Md5::digest(root.as_str()));
        if !self.fields["@MD5"].1.eq_ignore_ascii_case(&root_hash) {
            return Err(self.error_in("@ROOT", msg!("haul-wrong-root")));
        }
        let soups = self.value("@NUM_SOUPS", number)?;
        let ranges = match &self.ranges[..] {
            [] => vec![SoupRange { root, indices: 0..soups }],
            ranges => joined(ranges.to_vec()),
        };
        if ranges.iter().map(|range| u128::from(range.count())).sum::<u128>() != soups.into() {
            return Err(self.error_in("@NUM_SOUPS", msg!("haul-wrong-soups")));
        }
        Ok(Haul {
            rule: self.value("@RULE", |text| SearchRule::new(&text.parse::<RuleTable>()?.into()))?,
            symmetry: self.value("@SYMMETRY", str::parse)?,
            ranges,
            tally: Tally { soups, kinds: BTreeMap::new() },
        })
    }
}

fn read_counts(lines: &mut Lines<impl BufRead>, tally: &mut Tally) -> Result<(), Message> {
    while lines.advance_until("@SAMPLE_SOUPIDS")? {
        let is_code = |code: &str| code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let (code, count) = match lines.text.split_whitespace().collect::<Vec<_>>()[..] {
            [code, count] if is_code(code) => (code, number(count).map_err(|cause| lines.error(cause))?),
            _ => return Err(lines.error(msg!("haul-bad-count"))),
        };
        if tally.kinds.insert(code.to_owned(), Sightings { count, samples: Vec::new() }).is_some() {
            return Err(lines.error(msg!("haul-repeated", what = code)));
        }
    }
    Ok(())
}

/// Returns the codes that have a line.
fn read_samples(
    lines: &mut Lines<impl BufRead>,
    root: &Root,
    haul: &mut Haul,
) -> Result<BTreeSet<String>, Message> {
    let mut sampled = BTreeSet::new();
    while lines.advance()? {
        let mut words = lines.text.split_whitespace();
        let code = words.next().unwrap_or_default();
        let Some(Sightings { samples, .. }) = haul.tally.kinds.get_mut(code) else {
            return Err(lines.error(msg!("haul-uncounted-code", code = code)));
        };
        if !sampled.insert(code.to_owned()) {
            return Err(lines.error(msg!("haul-repeated", what = code)));
        }
        samples.extend(words.take(most_samples(code)).map(|ending| format!("{root}{ending}")));
        if let Some(id) = samples.iter().find(|id| !haul.ranges.iter().any(|range| range.has(id))) {
            return Err(lines.error(msg!("haul-foreign-sample", id = id.as_str())));
        }
        samples.sort_by(|one, other| id_order(one).cmp(&id_order(other)));
        samples.dedup();
    }
    Ok(sampled)
}
