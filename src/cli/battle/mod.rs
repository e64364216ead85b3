//! `lifefield battle`: its options, and the choice between the window and a headless battle.

mod finished;
mod headless;
mod report;
mod video;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Failure, GeneralOptions, warn};
use crate::battle::game::legion::{MAX_UNITS, MIN_UNITS, RULES_VERSION};
use crate::battle::game::{Formation, Mode, Record, Setup, record};
use crate::battle::random_seed;
use crate::shared::text::{Language, msg};

const EXAMPLES: &str = "\
Examples:
  lifefield battle                                          The real-time game
  lifefield battle --mode turns --formations 1,8 --skills   Crane Wing against Arrowhead
  lifefield battle --mode legion --units 100000             Two armies of 50,000
  lifefield battle --demo --fullscreen                      Battle after battle, unattended
  lifefield battle --replay record.txt                      Play a record
  lifefield battle --headless --seed 7 --json               The result alone
  lifefield battle --headless --seed 7 --video battle.mp4   A film, with its sound";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Options {
    /// Which game [default: realtime, or the one that the other options are for]
    #[arg(long, value_parser = mode_parser())]
    mode: Option<Mode>,
    /// Play battle after battle, unattended
    #[arg(long, conflicts_with_all = ["headless", "json", "record"])]
    demo: bool,
    /// Open on the whole screen
    #[arg(long, conflicts_with_all = ["headless", "json"])]
    fullscreen: bool,
    /// Make no sound
    #[arg(long)]
    mute: bool,
    /// The same seed and options give the same battle [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The brothers' and the monsters' formations, from 1 to 8 [default: drawn from the seed]
    #[arg(long, value_name = "A,B", value_parser = parse_formations)]
    formations: Option<[Formation; 2]>,
    /// In the turn game, let units spend MP on their powers
    #[arg(long)]
    skills: bool,
    /// A legion battle's size, both sides together [default: to suit the machine; headless, 20000]
    #[arg(long, value_name = "N", value_parser = parse_units)]
    units: Option<u32>,
    /// The version of the legion's rules [default: the newest]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(RULES_VERSION)))]
    rules: Option<u32>,
    /// Play a record: Lifefield's own, or a record.txt of either original game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["demo", "seed", "formations", "skills", "units", "rules"])]
    replay: Option<PathBuf>,
    /// Which game to play of a record that holds several
    #[arg(long, value_name = "N", requires = "replay", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Record the battle; a real-time battle in a .txt file gets the original's format. An old file is kept,
    /// and the new one numbered
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// No window; full speed
    #[arg(long)]
    headless: bool,
    /// Print the result as one JSON object; implies --headless
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    headless_options: headless::Options,
}

fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.map(Mode::key))
        .try_map(|key| Mode::ALL.into_iter().find(|mode| mode.key() == key).ok_or("no such mode"))
}

fn parse_formations(text: &str) -> Result<[Formation; 2], &'static str> {
    let formation = |number: &str| Formation::from_number(number.trim().parse().ok()?);
    let both = text
        .split_once(',')
        .and_then(|(brothers, monsters)| Some([formation(brothers)?, formation(monsters)?]));
    both.ok_or("give two numbers from 1 to 8, the brothers' first, such as 1,8")
}

fn parse_units(text: &str) -> Result<u32, String> {
    let limit = Language::English.grouped(MAX_UNITS);
    let units = text.parse().ok().filter(|units| (MIN_UNITS..=MAX_UNITS).contains(units));
    units.ok_or_else(|| {
        format!("give a whole number from {MIN_UNITS} to {MAX_UNITS}; the limit is {limit} units")
    })
}

impl Options {
    /// Checks that the options suit the mode, and returns the battle that they describe. `random_seed` is
    /// used if there is no `--seed`.
    fn setup(&self, random_seed: u64) -> Result<Setup, Failure> {
        let mode = self.mode.unwrap_or(match self {
            Options { units: Some(_), .. } | Options { rules: Some(_), .. } => Mode::Legion,
            Options { skills: true, .. } | Options { formations: Some(_), .. } => Mode::Turns,
            _ => Mode::Realtime,
        });
        let misplaced = [
            (self.skills && mode != Mode::Turns, "--skills is for --mode turns"),
            (self.rules.is_some() && mode != Mode::Legion, "--rules is for --mode legion"),
            (self.units.is_some() && mode != Mode::Legion, "--units is for --mode legion"),
            (
                self.formations.is_some() && mode == Mode::Realtime,
                "--formations is for --mode turns or legion",
            ),
        ];
        // The demo plays every mode, so it accepts every option.
        if let Some((_, advice)) = misplaced.into_iter().find(|&(wrong, _)| wrong && !self.demo) {
            return Err(Failure::usage(advice));
        }
        let defaults = Setup::new(mode, self.seed.unwrap_or(random_seed));
        let formations = self.formations.unwrap_or(defaults.formations);
        let rules = self.rules.unwrap_or(RULES_VERSION);
        Ok(Setup { formations, skills: self.skills, units: self.units, rules, ..defaults })
    }

    /// Returns the games of `--replay`, starting at the one that `--game` selects.
    fn load_games(&self) -> Result<Vec<Record>, Failure> {
        let Some(path) = &self.replay else { return Ok(Vec::new()) };
        let mut loaded = record::load(path)?;
        loaded.warnings.iter().for_each(warn);
        let count = loaded.games.len();
        let first = self.game.unwrap_or(1) as usize;
        if first > count {
            return Err(msg!("replay-no-such-game", game = first, count = count).into());
        }
        let found = loaded.games[0].mode();
        if self.mode.is_some_and(|mode| mode != found) {
            warn(&msg!("replay-other-mode", mode = found.key()));
        }
        Ok(loaded.games.split_off(first - 1))
    }
}

/// Runs `lifefield battle`.
pub fn battle(options: Options, general: &GeneralOptions) -> Result<(), Failure> {
    let headless = options.headless || options.json;
    if !headless && options.headless_options.is_given() {
        return Err(Failure::usage("--max-ticks, --screenshot and --video need --headless"));
    }
    let setup = options.setup(random_seed())?;
    let games = options.load_games()?;
    if headless {
        if games.len() > 1 && options.game.is_none() {
            warn(&msg!("replay-first-game", count = games.len()));
        }
        let game = games.into_iter().next();
        let output = headless::Output {
            record_to: options.record.as_deref(),
            as_json: options.json,
            is_muted: options.mute,
            language: general.language(),
        };
        return headless::fight(&setup, game, &options.headless_options, output);
    }
    open_window(options, setup, games, general)
}

#[cfg(not(feature = "window"))]
fn open_window(_: Options, _: Setup, _: Vec<Record>, _: &GeneralOptions) -> Result<(), Failure> {
    Err(Failure::no_window())
}

#[cfg(feature = "window")]
fn open_window(
    options: Options,
    setup: Setup,
    games: Vec<Record>,
    general: &GeneralOptions,
) -> Result<(), Failure> {
    use crate::app::ScreenLaunch;
    use crate::battle::screen::{BattleLaunch, FirstPage};

    let first = if options.demo {
        FirstPage::Demo
    } else if games.is_empty() {
        FirstPage::Game
    } else {
        FirstPage::Replay(games)
    };
    let first_screen =
        ScreenLaunch::Battle(BattleLaunch { setup, first, record_to: options.record, mute: options.mute });
    crate::cli::launch::open_window(first_screen, options.fullscreen, general)
}
