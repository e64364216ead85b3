//! The finds on their way from the search to the database and into a haul.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use jiff::Timestamp;

use super::database::FindsDatabase;
use super::kept_rules::MOST_TRIED;
use super::model::{Finds, Kind};
use super::*;
use crate::life::document::Backends;
use crate::life::engine::{BackendChoice, Simd};
use crate::life::soup_search::{
    CardUse, Haul, Search, SearchEvent, SearchPlan, SearchRule, Sightings, SoupRange, Tally,
};
use crate::life::world::reference::rule;
use crate::shared::text::Message;
use crate::shared::waker::Waker;

const FIXTURE: &[u8] = include_bytes!("../../../tests/fixtures/finds/version-1.sqlite");

fn subject(rule_text: &str, symmetry: &str) -> Subject {
    Subject { rule: SearchRule::new(&rule(rule_text)).unwrap(), symmetry: symmetry.parse().unwrap() }
}

fn life() -> Subject {
    subject("B3/S23", "C1")
}

fn at(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap()
}

/// Each kind has its code, its count and the index of a soup.
fn finds(root: &str, soups: u64, second: i64, kinds: &[(&str, u64, u64)]) -> Finds {
    let kinds = kinds.iter().map(|(code, count, index)| {
        ((*code).to_owned(), Sightings { count: *count, samples: vec![format!("{root}{index}")] })
    });
    Finds::of_tally(&root.parse().unwrap(), Tally { soups, kinds: kinds.collect() }, at(second))
}

fn lines(finds: &Finds) -> Vec<String> {
    let line = |kind: &Kind| {
        format!("{} {} {} {}", kind.code, kind.count, kind.first_seen.as_second(), kind.samples.join(" "))
    };
    finds.kinds.values().map(|kind| line(kind)).collect()
}

/// A client, and the notices that it has given.
struct Window(FindsClient, mpsc::Receiver<Message>);

impl Window {
    fn open(folder: &Path, subject: Subject) -> Self {
        let (sender, notices) = mpsc::channel();
        let notify = Box::new(move |_, notice| sender.send(notice).unwrap_or_default());
        let mut window = Self(FindsClient::start(folder, Waker::new(|| {}), notify).unwrap(), notices);
        window.0.send(Request::Show(subject));
        window.wait_until(|_| true);
        window
    }

    fn wait_until(&mut self, is_done: impl Fn(&FindsClient) -> bool) {
        while self.0.is_busy() || !is_done(&self.0) {
            std::thread::sleep(Duration::from_millis(5));
            self.0.refresh();
        }
    }

    /// Searches at least one more soup, and returns how many there are then.
    fn search(&mut self) -> u64 {
        let before = self.0.listing().unwrap().soups;
        self.0.send(Request::Run(Backends::new(BackendChoice::Cpu, Some(1), None, None).unwrap()));
        self.wait_until(|client| client.listing().unwrap().soups > before);
        self.0.pause_and_wait();
        self.wait_until(|_| true);
        self.0.listing().unwrap().soups
    }

    fn notices(&self) -> Vec<String> {
        self.1.try_iter().map(|notice| notice.to_string()).collect()
    }
}

#[test]
fn windows_add_up_and_the_first_sighting_stays() {
    let folder = tempfile::tempdir().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| FindsDatabase::new(folder.path()));
    assert_eq!(one.add(life(), &finds("k_z", 10, 5, &[("xs4_33", 7, 9)])), Ok(10));
    assert_eq!(other.add(life(), &finds("k_a", 4, 6, &[("xs4_33", 2, 0), ("xp2_7", 1, 3)])), Ok(14));
    assert_eq!(one.add(life(), &finds("k_z", 5, 7, &[("xp2_7", 3, 12)])), Ok(19));
    assert_eq!(one.add(subject("B3/S23", "D8_1"), &finds("k_z", 1, 8, &[("xp2_7", 4, 0)])), Ok(1));
    assert_eq!(lines(&other.finds(life()).unwrap()), ["xs4_33 9 5 k_z9 k_a0", "xp2_7 4 6 k_a3 k_z12"]);
    assert_eq!(other.finds(subject("B36/S23", "C1")), Ok(Finds::default()));
}

#[test]
fn paused_and_parallel_searches_export_exactly_the_soups_that_they_name() {
    let folder = tempfile::tempdir().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| Window::open(folder.path(), life()));
    one.search();
    other.search();
    let soups = one.search();
    let mut next_day = Window::open(folder.path(), life());
    assert_eq!(next_day.0.listing().unwrap().soups, soups);
    let path = folder.path().join("life.haul");
    next_day.0.send(Request::Export(path.clone()));
    next_day.wait_until(|_| true);
    let haul = Haul::read(std::fs::File::open(path).unwrap()).unwrap();

    let mut expected = Tally::default();
    for SoupRange { root, indices } in haul.ranges.clone() {
        let Subject { rule, symmetry } = life();
        let soups = SoupRange { root, indices };
        let plan = SearchPlan {
            rule,
            symmetry,
            soups,
            threads: 1,
            simd: Simd::best(),
            card: CardUse::None,
            lists_each: false,
        };
        let mut search = Search::start(plan).unwrap();
        while let SearchEvent::Soups { tally, .. } = search.next(Duration::from_secs(600)).unwrap() {
            expected.add(tally);
        }
    }
    let counts =
        |tally: Tally| Vec::from_iter(tally.kinds.into_iter().map(|(code, seen)| (code, seen.count)));
    assert_eq!((haul.ranges.len(), expected.soups), (2, soups));
    assert_eq!(counts(haul.tally), counts(expected));
}

#[test]
fn version_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("finds.sqlite"), FIXTURE).unwrap();
    let mut database = FindsDatabase::new(folder.path());
    let stored = database.finds(life()).unwrap();
    assert_eq!((stored.soups(), lines(&stored)), (1, vec!["xp2_7 2 1700000000 k_lifefieldA0".to_owned()]));
    let kept =
        |text: &str, is_starred, second| KeptRule { text: text.into(), is_starred, tried_at: at(second) };
    assert_eq!(
        database.rules().unwrap(),
        [kept("B36/S23", true, 1700000001), kept("WireWorld", false, 1700000002)]
    );
}

#[test]
fn an_unusable_database_is_named_once_and_left_alone_while_the_search_works() {
    let changed = |sql: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, FIXTURE).unwrap();
        rusqlite::Connection::open(&file).unwrap().execute_batch(sql).unwrap();
        std::fs::read(&file).unwrap()
    };
    // A write version above 2 makes SQLite treat the file as read-only, whoever runs the test.
    let mut read_only = FIXTURE.to_vec();
    read_only[18] = 3;
    for (bytes, cause) in [
        (FIXTURE[..5000].to_vec(), msg_text("database-damaged")),
        (changed("UPDATE kinds SET count = -1"), msg_text("database-damaged")),
        (changed("PRAGMA user_version = 2"), "newer release".to_owned()),
        (changed("PRAGMA application_id = 7"), msg_text("database-foreign")),
        (read_only, msg_text("io-denied")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("finds.sqlite");
        std::fs::write(&path, &bytes).unwrap();
        let mut window = Window::open(folder.path(), life());
        window.0.send(Request::NoteRule("B2/S".into(), RuleNote::Starred));
        let soups = window.search();
        window.0.send(Request::Show(subject("B36/S23", "C1")));
        window.0.send(Request::Show(life()));
        window.0.send(Request::ReadRules);
        window.wait_until(|_| true);
        assert_eq!((window.0.listing().unwrap().soups, window.0.rules()[0].text.as_str()), (soups, "B2/S"));
        let notices = window.notices();
        assert!(notices.len() == 1 && notices[0].contains(&cause), "{cause}: {notices:?}");
        assert!(std::fs::read(path).unwrap() == bytes, "{cause}");
    }
}

fn msg_text(key: &'static str) -> String {
    Message::new(key).to_string()
}

#[test]
fn a_changed_byte_never_leads_to_a_panic() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = crate::shared::random::Random::new(1);
    let used: Vec<_> = (0..FIXTURE.len()).filter(|index| FIXTURE[*index] != 0).collect();
    let mut refused = 0;
    for change in 0..300 {
        let mut bytes = FIXTURE.to_vec();
        bytes[random.pick(&used)] ^= 1 << (change % 8);
        std::fs::write(folder.path().join("finds.sqlite"), bytes).unwrap();
        let mut database = FindsDatabase::new(folder.path());
        let haul = database.finds(life()).and_then(|finds| finds.to_haul(life()));
        refused += usize::from(database.rules().and(haul).map(|haul| haul.write(&mut Vec::new())).is_err());
    }
    assert!((1..300).contains(&refused), "{refused}");
}

#[test]
fn starred_rules_outlast_the_others_and_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let mut database = FindsDatabase::new(folder.path());
    let odd = "x'); DROP TABLE rules; --";
    database.note_rule(odd, RuleNote::Starred, at(0)).unwrap();
    let mut rules = database.note_rule(odd, RuleNote::Tried, at(1)).unwrap();
    assert_eq!(database.rules().unwrap(), [KeptRule { text: odd.into(), is_starred: true, tried_at: at(1) }]);
    for number in 0..300 {
        kept_rules::apply(&mut rules, &number.to_string(), RuleNote::Tried, at(2 + number));
    }
    assert_eq!((rules.len(), rules[0].text.as_str(), rules[1].text.as_str()), (MOST_TRIED + 1, odd, "299"));
    assert!(!database.note_rule(odd, RuleNote::Unstarred, at(2)).unwrap()[0].is_starred);
}

#[test]
fn a_listing_is_filtered_and_has_the_rarest_first() {
    let kinds =
        [("xs4_33", 9, 0), ("xs6_696", 1, 0), ("xq4_153", 1, 0), ("xp2_7", 5, 0), ("zz_LINEAR", 2, 0)];
    let finds = finds("k_a", 1, 0, &kinds);
    let codes = |filter: Filter| {
        let listing = Listing::new(life(), &finds, &filter, None);
        Vec::from_iter(listing.rows.iter().map(|index| listing.kinds[*index].code.clone()))
    };
    assert_eq!(codes(Filter::default()), ["xq4_153", "xs6_696", "zz_LINEAR", "xp2_7", "xs4_33"]);
    assert_eq!(codes(Filter { group: Group::Other, ..Filter::default() }), ["zz_LINEAR"]);
    assert_eq!(
        codes(Filter { query: " BL".into(), is_commonest_first: true, group: Group::All }),
        ["xs4_33", "xp2_7"]
    );
}

#[test]
fn a_glance_has_one_specimen_for_each_speed_and_period() {
    let summary = |kinds: &[(&str, u64, u64)]| glance::summary(life(), &finds("k_a", 50, 0, kinds));
    let kinds =
        [("xq4_153", 90, 0), ("xq4_6frc", 4, 1), ("xq4_27dee6", 2, 2), ("xp2_7", 99, 3), ("xp2_7e", 7, 4)];
    let Glance::Specimens(specimens) = summary(&kinds) else { panic!("there are ships") };
    let described = specimens.iter().map(|specimen| format!("{} {}", specimen.object.apgcode, specimen.soup));
    assert_eq!(Vec::from_iter(described), ["xq4_153 k_a0", "xq4_6frc k_a1", "xp2_7 k_a3"]);
    assert_eq!(summary(&[("xs4_33", 1, 0)]), Glance::NothingMoves(50));
    assert_eq!(summary(&[]), Glance::DiesOut);
}
