//! The pages of the battle screen, and how one leads to the next. A record is a saved battle. `ambient` is
//! the clock of decorative motion, in seconds.

use serde_json::{Value, json};

use super::actions::{self, Action, Keys};
use super::event_playback::EventPlayback;
use super::formation_picker::FormationPicker;
use super::legion::LegionPlayback;
use super::overlay::Overlay;
use super::series::Series;
use super::title;
use crate::battle::audio::Sound;
use crate::battle::game::record::Record;
use crate::battle::game::{Mode, Setup, Side};
use crate::battle::sprites::Layer;
use crate::shared::text::{Message, msg};

pub enum Page {
    Menu,
    /// The turn-based mode's title page, which waits for Enter or Space.
    Title,
    Formations(FormationPicker),
    /// A real-time or turn-based battle, played back from its list of events.
    Events(EventPlayback),
    /// A battle of whole armies, simulated as it is shown.
    Legion(Box<LegionPlayback>),
}

/// The battle that a page shows.
pub enum ShownBattle {
    Recorded(Record),
    /// A battle that may not have been fought to its end yet.
    New(Setup),
}

impl Page {
    /// Returns the first page of the setup's mode.
    pub fn first_of_mode(setup: Setup) -> Page {
        match setup.mode {
            Mode::Realtime => Page::new_battle(setup),
            Mode::Turns => Page::Title,
            Mode::Legion => Page::Formations(FormationPicker::new(setup)),
        }
    }

    /// Returns the page of a battle that waits for [`Action::Start`].
    pub fn new_battle(setup: Setup) -> Page {
        match setup.mode {
            Mode::Legion => Page::Legion(LegionPlayback::fight(setup).into()),
            Mode::Realtime | Mode::Turns => Page::Events(EventPlayback::fight(setup)),
        }
    }

    /// Returns a page that plays the first of a file's games.
    pub fn of_records(games: Vec<Record>) -> Option<Page> {
        let mut games = games.into_iter();
        Some(Page::of_record(games.next()?, games.collect()))
    }

    /// Returns a page that plays `record`. The `later_games` follow it in its file.
    pub fn of_record(record: Record, later_games: Vec<Record>) -> Page {
        match record {
            Record::Events(replay) => Page::Events(EventPlayback::watch(replay, later_games)),
            Record::Legion(record) => Page::Legion(LegionPlayback::watch(record).into()),
        }
    }

    /// Returns the bindings that apply. `loaded` says whether the art has been loaded.
    pub fn keys(&self, loaded: bool) -> Keys {
        use actions::*;
        let mut keys = match self {
            Page::Menu => return Keys { listed: vec![DEMO, LOAD, LIFE], others: MODES.iter().collect() },
            Page::Title => {
                let listed = if loaded { vec![ENTER, LOAD, MENU] } else { vec![LOAD, MENU] };
                return Keys { listed, others: Vec::new() };
            }
            Page::Formations(picker) => picker.keys(),
            Page::Events(playback) => playback.keys(),
            Page::Legion(playback) => playback.keys(),
        };
        // The way back to the menu stays last.
        keys.listed.insert(keys.listed.len() - 1, FILM);
        keys
    }

    /// Applies an action, which may replace this page with another. `series` supplies the setup of the next
    /// battle.
    pub fn apply(&mut self, action: Action, series: &mut Series) {
        let choose_formations = |mode| Page::Formations(FormationPicker::new(series.next(mode)));
        // An arm that gives a page switches to it. An arm that returns has dealt with the action itself.
        *self = match (&mut *self, action) {
            (_, Action::Menu) => Page::Menu,
            (_, Action::Open(mode)) => Page::first_of_mode(series.next(mode)),
            (_, Action::Reset) => Page::new_battle(series.next(Mode::Realtime)),
            (Page::Title, Action::Proceed) => choose_formations(Mode::Turns),
            (Page::Events(playback), Action::Proceed) => {
                Page::of_records(std::mem::take(&mut playback.later_games))
                    .unwrap_or_else(|| choose_formations(Mode::Turns))
            }
            (Page::Legion(_), Action::Proceed) => choose_formations(Mode::Legion),
            (Page::Formations(picker), Action::Start) => {
                *self = Page::new_battle(picker.setup);
                return self.apply(action, series);
            }
            (Page::Formations(picker), _) => return picker.apply(action),
            (Page::Events(playback), _) => {
                if action == Action::Start
                    && let Some(setup) = playback.setup
                {
                    series.started(setup);
                }
                return playback.apply(action);
            }
            (Page::Legion(playback), _) => {
                if let Some(setup) = playback.setup {
                    series.started(setup);
                }
                return playback.apply(action);
            }
            (Page::Menu | Page::Title, _) => return,
        };
    }

    /// Advances the page by `seconds`, and returns the sounds to play.
    pub fn advance(&mut self, seconds: f32) -> Vec<Sound> {
        match self {
            Page::Menu | Page::Title => {}
            Page::Formations(picker) => picker.advance(seconds),
            Page::Events(playback) => return playback.advance(seconds),
            Page::Legion(playback) => return playback.advance(seconds),
        }
        Vec::new()
    }

    /// Whether a battle is set up and waits for [`Action::Start`].
    pub fn is_waiting(&self) -> bool {
        matches!(self, Page::Events(playback) if playback.is_waiting())
            || matches!(self, Page::Legion(playback) if playback.is_waiting())
    }

    /// Whether the picture stands still.
    pub fn is_paused(&self) -> bool {
        matches!(self, Page::Events(playback) if playback.is_paused())
            || matches!(self, Page::Legion(playback) if playback.is_paused())
    }

    /// Whether a battle has started and is not over. It may be paused.
    pub fn is_playing(&self) -> bool {
        matches!(self, Page::Events(playback) if !playback.is_waiting() && !playback.is_over())
            || matches!(self, Page::Legion(playback) if !playback.is_waiting() && !playback.is_over())
    }

    /// Returns the mode of the battle on screen if it has ended and is not a loaded record.
    pub fn finished_mode(&self) -> Option<Mode> {
        match self {
            Page::Events(playback) if playback.is_over() => playback.setup.map(|setup| setup.mode),
            Page::Legion(playback) if playback.is_over() => playback.setup.map(|setup| setup.mode),
            _ => None,
        }
    }

    pub fn winner(&self) -> Option<Side> {
        match self {
            Page::Events(playback) => playback.winner(),
            Page::Legion(playback) => playback.winner(),
            _ => None,
        }
    }

    pub fn record(&self) -> Option<Record> {
        match self {
            Page::Events(playback) => Some(Record::Events(playback.replay().clone())),
            Page::Legion(playback) => playback.record().cloned().map(Record::Legion),
            _ => None,
        }
    }

    pub fn shown_battle(&self) -> Option<ShownBattle> {
        match self {
            Page::Menu | Page::Title => None,
            Page::Formations(picker) => Some(ShownBattle::New(picker.setup)),
            Page::Events(_) => self.record().map(ShownBattle::Recorded),
            Page::Legion(playback) => match playback.whole_record() {
                Some(record) => Some(ShownBattle::Recorded(Record::Legion(record.clone()))),
                None => playback.setup.map(ShownBattle::New),
            },
        }
    }

    /// Returns the layers that are drawn under the page's picture. Only a legion battle has any.
    pub fn layers(&self) -> Option<[Layer<'_>; 2]> {
        if let Page::Legion(playback) = self { playback.layers() } else { None }
    }

    /// Draws the page. `footnote` goes under the result of a battle.
    pub fn show(&mut self, overlay: &mut Overlay, ambient: f32, footnote: Option<Message>) {
        match self {
            Page::Menu => title::draw_menu(overlay, ambient),
            Page::Title => title::draw_turn_game_title(overlay, ambient),
            Page::Formations(picker) => picker.show(overlay, ambient),
            Page::Events(playback) => playback.show(overlay, ambient, footnote),
            Page::Legion(playback) => playback.show(overlay, ambient, footnote),
        }
    }

    /// Returns the window's title.
    pub fn title(&self) -> Message {
        let (mode, is_replay) = match self {
            Page::Menu => return msg!("screen-battle"),
            Page::Title => (Mode::Turns, false),
            Page::Formations(picker) => (picker.setup.mode, false),
            Page::Events(playback) => (playback.replay().mode, playback.setup.is_none()),
            Page::Legion(playback) => (Mode::Legion, playback.setup.is_none()),
        };
        if is_replay { msg!("title-replay", mode = mode.name()) } else { mode.name() }
    }

    /// Describes the page for tests that drive the window.
    pub fn report(&self) -> Value {
        match self {
            Page::Menu => json!({ "page": "menu" }),
            Page::Title => json!({ "page": "title" }),
            Page::Formations(picker) => picker.report(),
            Page::Events(playback) => playback.report(),
            Page::Legion(playback) => playback.report(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::game::{Formation, Replay};
    use crate::shared::ui::bindings::assert_valid_bindings;

    /// Applies actions, each of which must have a key at that moment, and returns the last page's report.
    fn report_after(page: &mut Page, actions: &[Action]) -> Value {
        let mut series = Series::new(Setup::new(Mode::Realtime, 7));
        for &action in actions {
            let keys = page.keys(true);
            assert_valid_bindings(keys.all());
            assert!(keys.all().any(|command| command.action == action), "no key for {action:?}");
            page.apply(action, &mut series);
        }
        page.report()
    }

    #[test]
    fn reset_draws_a_new_seed_only_once_the_battle_has_been_fought() {
        use Action::*;
        assert_eq!(report_after(&mut Page::Menu, &[Open(Mode::Realtime), Reset])["seed"], 7);
        let next = report_after(&mut Page::Menu, &[Open(Mode::Realtime), Start, Seek(1.0), Reset]);
        assert_eq!((&next["page"], &next["seed"]), (&json!("ready"), &json!(8)));
    }

    #[test]
    fn reset_and_load_wait_for_the_end_of_a_battle() {
        let mut page = Page::Menu;
        report_after(&mut page, &[Action::Open(Mode::Realtime), Action::Start]);
        assert!(!page.keys(true).all().any(|command| matches!(command.action, Action::Reset | Action::Load)));
    }

    #[test]
    fn the_turn_game_waits_for_the_art_and_keeps_the_choices_for_the_next_game() {
        use Action::{Open, Proceed, Seek, Skills, Start};
        assert!(!Page::Title.keys(false).all().any(|command| command.action == Proceed));
        let [first, second] = [Formation::Yoke, Formation::Square].map(Action::Formation);
        let next = report_after(
            &mut Page::Menu,
            &[Open(Mode::Turns), Proceed, first, second, Skills, Start, Seek(1.0), Proceed],
        );
        assert_eq!((&next["formations"], &next["skills"]), (&json!([3, 6]), &json!(true)));
    }

    #[test]
    fn space_leads_through_every_page_of_a_game() {
        let mut page = Page::first_of_mode(Setup::new(Mode::Turns, 1));
        let press_space = |page: &mut Page| {
            let space = crate::shared::ui::bindings::Chord::Plain(egui::Key::Space);
            let command = page.keys(true).all().find(|command| command.chords.defaults.contains(&space));
            report_after(page, &[command.unwrap().action])
        };
        assert_eq!(press_space(&mut page)["page"], "formations");
        assert_eq!(press_space(&mut page)["page"], "battle");
        assert_eq!(press_space(&mut page)["paused"], true);
        assert_eq!(report_after(&mut page, &[Action::Seek(1.0)])["page"], "result");
        let again = press_space(&mut page);
        assert_eq!((&again["time"], &again["paused"]), (&json!(0.0), &json!(false)));
    }

    #[test]
    fn nobody_is_asked_to_choose_once_both_have() {
        use Action::{Choose, Open};
        let [first, second] = [Formation::WildGoose, Formation::Square].map(Action::Formation);
        let choosing = |actions: &[Action]| {
            report_after(&mut Page::Menu, &[&[Open(Mode::Legion)], actions].concat())["choosing"].take()
        };
        assert_eq!(choosing(&[first]), "monsters");
        assert_eq!(choosing(&[first, second]), Value::Null);
        assert_eq!(choosing(&[Choose(Side::Monsters), first]), "brothers");
    }

    #[test]
    fn enter_goes_through_the_games_of_a_file() {
        let games = [1, 2].map(|seed| Record::Events(Replay::play(&Setup::new(Mode::Turns, seed))));
        let mut page = Page::of_records(games.into()).unwrap();
        assert_eq!(report_after(&mut page, &[Action::Proceed])["seed"], 2);
        assert_eq!(page.finished_mode(), None);
        assert_eq!(report_after(&mut page, &[Action::Seek(1.0), Action::Proceed])["page"], "formations");
    }

    #[test]
    fn the_frame_rate_changes_neither_the_sounds_nor_the_end() {
        let sounds_and_report = |frame_seconds| {
            let mut page = Page::new_battle(Setup::new(Mode::Realtime, 3));
            report_after(&mut page, &[Action::Start]);
            let mut sounds = Vec::new();
            while page.finished_mode().is_none() {
                sounds.extend(page.advance(frame_seconds));
            }
            (sounds, page.report())
        };
        assert!(sounds_and_report(0.4).0.contains(&Sound::Death));
        assert_eq!(sounds_and_report(0.4), sounds_and_report(1.0 / 144.0));
    }
}
