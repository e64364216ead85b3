//! [`RuleFinder`], which turns the name of a rule into the rule.
//!
//! The search goes through the [`Place`]s in order, and ends at the first file with a table or a tree. A file before it
//! that has only colours, names or icons is an *overlay*. Whatever of those three the rule `Foo-x` then still lacks comes
//! from `Foo-shared`. All this is joined into one text, so that a save or an export can carry the result.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::compiled::compile;
use super::file_name::file_stem;
use super::golly;
use super::place::{ListedRule, Place, files_in, files_of, key_of, name_of};
use super::read::{RULE_EXTENSIONS, extension, read_rule_file};
use crate::life::world::{Rule, RuleSource, RuleTable, RuleText, Topology, built_in};
use crate::shared::text::{Message, in_file, msg};

const SHARED_SUFFIX: &str = "-shared";

static OF_PROGRAM: OnceLock<RuleFinder> = OnceLock::new();

/// The places to look in. It is cheap to clone, and reads the files anew for each search, so it sees every edit. The
/// default reads no files, and finds only what is carried or built in.
#[derive(Clone, Debug, Default)]
pub struct RuleFinder {
    carried: Arc<[RuleSource]>,
    /// The rule of the world at hand, which comes next.
    known: Option<Rule>,
    beside: Option<PathBuf>,
    given: Vec<PathBuf>,
    installed: Option<PathBuf>,
    golly: GollyFolders,
}

#[derive(Clone, Debug)]
enum GollyFolders {
    /// They are searched for when they are first needed.
    OfThisMachine,
    Known(Vec<PathBuf>),
}

impl Default for GollyFolders {
    fn default() -> Self {
        Self::Known(Vec::new())
    }
}

/// A rule, and the file that was read first for it. That is the overlay, if there is one.
#[derive(Clone, Debug, PartialEq)]
pub struct FoundRule {
    pub rule: Rule,
    pub place: Place,
    /// It is `None` for a rule that is carried or built in.
    pub path: Option<PathBuf>,
}

/// One text that adds to a rule.
struct Layer {
    source: RuleSource,
    place: Place,
    path: Option<PathBuf>,
}

impl Layer {
    /// Adds to `cause` where the text is from.
    fn fault(&self, cause: Message) -> Message {
        match &self.path {
            Some(path) => in_file(&path.display().to_string(), cause),
            None => msg!("rule-file-in-rule", rule = self.source.name(), cause = cause),
        }
    }
}

impl RuleFinder {
    /// Looks in the `given` folders, in `rules/` of the data folder, and in this machine's Golly.
    pub fn new(data_dir: &Path, given: Vec<PathBuf>) -> Self {
        Self {
            given,
            installed: Some(data_dir.join("rules")),
            golly: GollyFolders::OfThisMachine,
            ..Self::default()
        }
    }

    /// Returns the finder that the command line has set up, or else the default.
    pub fn of_program() -> Self {
        OF_PROGRAM.get().cloned().unwrap_or_default()
    }

    /// Only the first call in a process has an effect.
    pub fn set_for_program(self) {
        OF_PROGRAM.get_or_init(|| self);
    }

    /// Takes `folders` for those of Golly.
    #[cfg(test)]
    pub fn with_golly(self, folders: Vec<PathBuf>) -> Self {
        Self { golly: GollyFolders::Known(folders), ..self }
    }

    /// Also looks in the folder of the pattern `file`.
    pub fn beside(self, file: &Path) -> Self {
        let folder = std::path::absolute(file).ok().and_then(|file| Some(file.parent()?.to_owned()));
        Self { beside: folder, ..self }
    }

    /// Looks among `sources` before anywhere else.
    pub fn carrying(self, sources: Vec<RuleSource>) -> Self {
        Self { carried: sources.into_iter().chain(self.carried.iter().cloned()).collect(), ..self }
    }

    /// Finds `rule` by its name, unless one of that name is carried. It may have come from a save, and be nowhere else.
    pub fn knowing(self, rule: &Rule) -> Self {
        Self { known: Some(rule.clone()), ..self }
    }

    pub fn carried(&self) -> &[RuleSource] {
        &self.carried
    }

    /// Returns the folder into which rules are installed. It need not exist yet.
    pub fn user_folder(&self) -> Option<&Path> {
        self.installed.as_deref()
    }

    /// Returns the rule that `name` spells out or names. It is never taken as a path.
    pub fn find(&self, name: &str) -> Result<Rule, Message> {
        Ok(self.locate(name)?.rule)
    }

    /// Like [`Self::find`], but also tells where the rule is from.
    pub fn locate(&self, name: &str) -> Result<FoundRule, Message> {
        let name = name.trim();
        let is_hidden =
            || self.carried.iter().any(|source| source.name() == name) || RuleTable::is_spelled_out(name);
        match self.known_as(name).filter(|_| !is_hidden()) {
            Some(rule) => Ok(FoundRule { rule: rule.clone(), place: Place::Carried, path: None }),
            None => self.locate_under(Vec::new(), name),
        }
    }

    /// Tells whether a rule file of exactly this name is carried, known, or in a folder other than Golly's.
    pub fn has_file(&self, name: &str) -> bool {
        self.known_as(name).is_some() || self.layers(name, true).next().is_some()
    }

    fn known_as(&self, name: &str) -> Option<&Rule> {
        self.known.as_ref().filter(|rule| rule.file().is_some_and(|file| file.name() == name))
    }

    /// Reads a rule as the user types it: a notation, a name, or the path of a rule file, and then perhaps a suffix such
    /// as `:T100,100`.
    pub fn find_typed(&self, text: &str) -> Result<RuleText, Message> {
        let text = text.trim();
        let has_rule_extension = |text: &str| RULE_EXTENSIONS.contains(&extension(Path::new(text)).as_str());
        // A path may have a colon of its own, as it does after a drive's letter.
        let is_whole_path = has_rule_extension(text) || Path::new(text).is_file();
        let (name, suffix) = if is_whole_path { (text, "") } else { RuleText::split(text) };
        let path = Path::new(name);
        let rule = if has_rule_extension(name) {
            self.open(path)?.rule
        } else {
            // A file of any other name comes last, so that a pattern called `HighLife` does not hide that rule.
            self.find(name)
                .or_else(|cause| if path.is_file() { Ok(self.open(path)?.rule) } else { Err(cause) })?
        };
        Ok(RuleText { rule, topology: Topology::from_suffix(suffix)? })
    }

    /// Reads and compiles the rule file at `path`, with whatever the files beside it and elsewhere add to it.
    pub fn open(&self, path: &Path) -> Result<FoundRule, Message> {
        let layer = Layer { source: read_rule_file(path)?, place: Place::Given, path: Some(path.to_owned()) };
        let finder = self.clone().beside(path);
        let colours = path.with_extension("colors");
        if extension(path) != "rule" && layer.source.has_definition() && colours.is_file() {
            let overlay =
                Layer { source: read_rule_file(&colours)?, place: layer.place, path: layer.path.clone() };
            return finder.assemble(&[overlay], layer);
        }
        finder.complete(layer)
    }

    /// Like [`Self::open`], for a text that has been read already. Unlike a search for its name, this gives the text's
    /// own rule even if that name is a notation.
    pub fn compile(&self, source: &RuleSource) -> Result<Rule, Message> {
        Ok(self.complete(Layer { source: source.clone(), place: Place::Carried, path: None })?.rule)
    }

    /// Lists the rule files that [`Self::find`] finds, sorted by name, each with the first place that has it. No file is
    /// read, but folders are listed, so it may block.
    pub fn list(&self) -> Vec<ListedRule> {
        let unfiled = |name: &str, place| ListedRule { name: name.to_owned(), place, path: None };
        let mut rules: Vec<_> =
            self.carried.iter().map(|source| unfiled(source.name(), Place::Carried)).collect();
        for (place, folder) in self.folders(true) {
            let files = files_in(&folder).into_iter().filter(|path| extension(path) != "colors");
            rules.extend(files.map(|path| ListedRule { name: name_of(&path), place, path: Some(path) }));
        }
        rules.extend(built_in::names().map(|name| unfiled(name, Place::BuiltIn)));
        let mut seen = HashSet::new();
        rules.retain(|ListedRule { name, place, .. }| {
            let is_hidden = match place {
                Place::Golly | Place::BuiltIn => name.parse::<RuleTable>().is_ok(),
                _ => RuleTable::is_spelled_out(name),
            };
            !is_hidden && !name.ends_with(SHARED_SUFFIX) && seen.insert(key_of(name))
        });
        rules.sort_by_cached_key(|rule| rule.name.to_lowercase());
        rules
    }

    /// Compiles `layer`, or lays it over the rule of its name if it has no definition.
    fn complete(&self, layer: Layer) -> Result<FoundRule, Message> {
        if layer.source.has_definition() {
            return self.assemble(&[], layer);
        }
        let name = layer.source.name().to_owned();
        let no_definition = layer.fault(msg!("rule-file-no-definition"));
        self.locate_under(vec![layer], &name)
            .and_then(|found| found.rule.file().is_some().then_some(found).ok_or(no_definition))
    }

    /// Finds `name`, and lays `overlays` and any further ones over it. The first overlay is the topmost.
    fn locate_under(&self, mut overlays: Vec<Layer>, name: &str) -> Result<FoundRule, Message> {
        if let Some(rule) = Rule::from_range_notation(name) {
            return Ok(FoundRule { rule: rule?, place: Place::BuiltIn, path: None });
        }
        let table = Rule::from_table_or_name(name);
        if !RuleTable::is_spelled_out(name) && !name.is_empty() {
            for layer in self.layers(name, table.is_ok()) {
                let layer = layer?;
                if layer.source.has_definition() {
                    return self.assemble(&overlays, layer);
                }
                overlays.push(layer);
            }
        }
        let cause = match table {
            Ok(rule) => return Ok(FoundRule { rule, place: Place::BuiltIn, path: None }),
            Err(cause) => cause,
        };
        match (built_in::find(name).transpose()?, overlays.first()) {
            (Some(rule), None) => Ok(FoundRule { rule, place: Place::BuiltIn, path: None }),
            (Some(rule), Some(_)) => {
                let source = RuleSource::parse(rule.file().map_or("", |file| file.text()))?;
                self.assemble(&overlays, Layer { source, place: Place::BuiltIn, path: None })
            }
            (None, Some(overlay)) => Err(overlay.fault(msg!("rule-file-no-definition"))),
            // Such a text is far more likely a faulty notation than the name of a file.
            (None, None) if name.is_empty() || name.contains(['/', ',']) => Err(cause),
            (None, None) => Err(self.with_suggestion(name, self.not_found(name, cause))),
        }
    }

    /// Joins the `definition` with its overlays and its shared file, and compiles the result.
    fn assemble(&self, overlays: &[Layer], definition: Layer) -> Result<FoundRule, Message> {
        let mut source = definition.source.clone();
        for overlay in overlays.iter().rev() {
            source.take_appearance(&overlay.source);
        }
        if let Some((family, _)) = definition.source.name().rsplit_once('-') {
            for shared in self.layers(&format!("{family}{SHARED_SUFFIX}"), false) {
                source.add_missing_appearance(&shared?.source);
            }
        }
        let rule = compile(&source).map_err(|cause| {
            // Lines may have moved in the joined text, so the fault is looked for in the file as it is.
            let own_fault = (source != definition.source).then(|| definition.source.compile().err());
            definition.fault(own_fault.flatten().unwrap_or(cause))
        })?;
        let first = overlays.first().unwrap_or(&definition);
        Ok(FoundRule { rule, place: first.place, path: first.path.clone() })
    }

    /// Lists the texts of this name in the order of the search. Each file is read only when its turn comes.
    ///
    /// A common name such as `HighLife` is not looked for in Golly. It also has to match exactly, because listing the
    /// folder of every pattern that uses one would be slow.
    fn layers<'a>(
        &'a self,
        name: &'a str,
        is_common: bool,
    ) -> impl Iterator<Item = Result<Layer, Message>> + 'a {
        let key = key_of(name);
        let mut carried: Vec<_> = self.carried.iter().filter(|source| key_of(source.name()) == key).collect();
        carried.sort_by_key(|source| source.name() != name);
        let carried = carried
            .into_iter()
            .map(|source| Ok(Layer { source: source.clone(), place: Place::Carried, path: None }));
        carried.chain(self.folders(!is_common).flat_map(move |(place, folder)| {
            let files = files_of(name, &folder, !is_common).into_iter();
            files.map(move |path| Ok(Layer { source: read_rule_file(&path)?, place, path: Some(path) }))
        }))
    }

    /// Lists the paths at which a file that decides about the rule `name` may be, whether or not it is there.
    #[cfg(feature = "window")]
    pub fn possible_files(&self, name: &str) -> Vec<PathBuf> {
        self.folders(true).flat_map(|(_, folder)| super::place::paths_for(name, &folder)).collect()
    }

    /// Lists the folders in the order of the search. Golly is searched for only when its turn comes.
    pub fn folders(&self, includes_golly: bool) -> impl Iterator<Item = (Place, PathBuf)> {
        let golly = includes_golly.then_some(&self.golly).into_iter().flat_map(|folders| match folders {
            GollyFolders::OfThisMachine => golly::rule_folders(),
            GollyFolders::Known(folders) => folders,
        });
        let at = |place| move |folder: &PathBuf| (place, folder.clone());
        (self.beside.iter().map(at(Place::Beside)))
            .chain(self.given.iter().map(at(Place::Given)))
            .chain(self.installed.iter().map(at(Place::Installed)))
            .chain(golly.map(at(Place::Golly)))
    }

    /// Puts the most similar name in front of `cause`, if at most a quarter of its letters differ from `name`.
    fn with_suggestion(&self, name: &str, cause: Message) -> Message {
        let wanted = name.to_lowercase();
        let files = self.list().into_iter().map(|rule| rule.name);
        let known = Rule::common_names().map(str::to_owned).chain(files);
        let near =
            known.filter(|known| known.len().abs_diff(name.len()) <= known.len() / 4).filter_map(|known| {
                let distance = strsim::osa_distance(&wanted, &known.to_lowercase());
                (distance <= known.chars().count() / 4).then_some((distance, known))
            });
        match near.min_by_key(|(distance, _)| *distance) {
            Some((_, known)) => msg!("rule-suggestion", name = known, cause = cause),
            None => cause,
        }
    }

    /// Adds to `cause`, which says why `name` is no notation, where its file was looked for.
    fn not_found(&self, name: &str, cause: Message) -> Message {
        let mut folders: Vec<_> =
            self.folders(true).map(|(_, folder)| folder.display().to_string()).collect();
        folders.dedup();
        if folders.is_empty() {
            return cause;
        }
        let missing = msg!(
            "rule-file-not-found",
            cause = cause,
            file = file_stem(name) + ".rule",
            folders = folders.join(", ")
        );
        if self.folders(true).any(|(place, _)| place == Place::Golly) {
            return missing;
        }
        msg!("rule-file-no-golly", cause = missing)
    }
}
