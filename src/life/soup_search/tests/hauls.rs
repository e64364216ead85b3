//! Reading, writing and merging hauls.

use proptest::prelude::*;

use super::*;
use crate::life::world::reference::seeded;

const VERSION_1: &str = include_str!("../../../../tests/fixtures/hauls/version-1.haul");
const MERGED: &str = include_str!("../../../../tests/fixtures/hauls/version-1-merged.haul");

fn read(text: &str) -> Result<Haul, Message> {
    Haul::read(text.as_bytes())
}

fn written(haul: &Haul) -> String {
    let mut bytes = Vec::new();
    haul.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn range(root: &str, indices: Range<u64>) -> SoupRange {
    SoupRange { root: root.parse().unwrap(), indices }
}

fn haul_of(soups: SoupRange) -> Haul {
    let mut haul = Haul::new(SearchRule::CONWAY, SearchSymmetry::default(), soups.clone());
    haul.extend(run(SearchPlan { soups, ..plan("Life", "C1", 0..0) }).tally);
    haul
}

#[test]
fn version_1_is_read_and_written() {
    let haul = haul_of(range(ROOT, 0..20));
    assert_eq!(read(VERSION_1).unwrap(), haul);
    assert_eq!(written(&haul), VERSION_1);

    let mut merged = haul_of(range("k_other", 7..10));
    merged.merge(haul_of(range(ROOT, 12..20))).unwrap();
    merged.merge(haul_of(range(ROOT, 0..12))).unwrap();
    assert_eq!(merged.ranges, [range(ROOT, 0..20), range("k_other", 7..10)]);
    assert_eq!(read(MERGED).unwrap(), merged);
    assert_eq!(written(&merged), MERGED);
}

#[test]
fn a_haul_is_the_same_however_an_editor_has_saved_it() {
    let haul = read(VERSION_1);
    let utf_16: Vec<u8> = format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Haul::read(&utf_16[..]), haul);
    for text in [
        format!("\u{feff}{VERSION_1}"),
        VERSION_1.replace('\n', " \r\n"),
        VERSION_1.replace(' ', "\t"),
        VERSION_1.trim_end().to_owned(),
        VERSION_1.replace("testing\n", ""),
        VERSION_1.replace("lifefield-haul-1", "v5.2-ll2.5.6"),
    ] {
        assert_eq!(read(&text), haul, "{text}");
    }
}

#[test]
fn a_haul_of_apgsearch_that_lacks_samples_can_be_written_and_read_again() {
    let without_last_line = VERSION_1.trim_end().rsplit_once('\n').unwrap().0;
    let haul = read(&without_last_line.replace("lifefield-haul-1", "v5.2-ll2.5.6")).unwrap();
    assert_eq!(read(&written(&haul)), Ok(haul));
}

#[test]
fn every_searchable_rule_keeps_its_meaning() {
    for (text, name) in [
        ("HighLife", "b36s23"),
        ("/2/3", "g3b2s"),
        ("tlife", "b3s2-i34q"),
        ("B2/S34H", "b2s34h"),
        ("34/2/4V", "g4b2s34v"),
        ("B03/S23", "b03s23"),
        ("W110", "W110"),
    ] {
        let haul = Haul::new(search_rule(text), "iD2_+1".parse().unwrap(), range("", 3..3));
        assert_eq!(haul.rule.to_string(), name);
        assert_eq!(read(&written(&haul)), Ok(haul));
    }
}

#[test]
fn damage_is_an_error_with_its_line() {
    let line_of = |start: &str| VERSION_1.lines().position(|line| line.starts_with(start)).unwrap() + 1;
    let last_line = VERSION_1.lines().last().unwrap();
    for (old, new, line) in [
        ("lifefield-haul-1", "lifefield-haul-2", 2),
        ("@ROOT k_l", "@ROOT k_x", line_of("@ROOT")),
        ("@RULE b3s23", "@RULE b9s23", line_of("@RULE")),
        ("@SYMMETRY C1", "@SYMMETRY C9", line_of("@SYMMETRY")),
        ("@SYMMETRY C1", "@RULE b3s23", line_of("@SYMMETRY")),
        ("@NUM_SOUPS 20", "@NUM_SOUPS -20", line_of("@NUM_SOUPS")),
        ("TABLE\nxs4_33 ", "TABLE\nxs4_33 1", line_of("@NUM_OBJECTS")),
        ("TABLE\nxs4_33 ", "TABLE\nxs4_33 x", line_of("xs4_33")),
        ("TABLE\nxs4_33 ", "TABLE\n\u{1b}[31m ", line_of("xs4_33")),
        ("SOUPIDS\nxs4_33 ", "SOUPIDS\nxs4_33 20 ", line_of("@SAMPLE") + 1),
        ("SOUPIDS\nxs4_33 ", "SOUPIDS\nxs4_34 ", line_of("@SAMPLE") + 1),
        (&format!("{last_line}\n"), "", VERSION_1.lines().count() - 1),
    ] {
        let error = read(&VERSION_1.replace(old, new)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("Line {line}: ")), "{new}: {error}");
    }
    let last_line_start = VERSION_1.len() - last_line.len() - 1;
    assert!((0..last_line_start).all(|length| read(&VERSION_1[..length]).is_err()));
}

#[test]
fn hauls_that_differ_or_overlap_are_not_merged() {
    let haul = read(VERSION_1).unwrap();
    for (other, key) in [
        (haul.clone(), "haul-overlap"),
        (haul_of(range("k_lifefieldA1", 9..12)), "haul-overlap"),
        (Haul { rule: search_rule("HighLife"), ..haul_of(range("b", 0..1)) }, "haul-other-rule"),
        (Haul { symmetry: "D8_1".parse().unwrap(), ..haul_of(range("b", 0..1)) }, "haul-other-symmetry"),
    ] {
        let mut sum = haul.clone();
        assert_eq!(sum.merge(other).unwrap_err().key(), key);
        assert_eq!(sum, haul);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn ranges_overlap_if_they_have_an_id_in_common(
        roots in [prop::sample::select(&["a", "a0", "a1", "a12", "b"][..]), prop::sample::select(&["a", "a1", "a2"][..])],
        starts in [0..150u64, 0..150u64],
        counts in [0..150u64, 0..150u64],
    ) {
        let [one, other] = [0, 1].map(|which| range(roots[which], starts[which]..starts[which] + counts[which]));
        let overlaps = one.indices.clone().any(|index| other.has(&one.root.id(index)));
        prop_assert_eq!(one.shared_soup(&other).is_some(), overlaps);
    }

    #[test]
    fn a_mutated_haul_is_refused_or_survives_writing(position: prop::sample::Index, byte: u8) {
        let mut bytes = MERGED.as_bytes().to_vec();
        *position.get_mut(&mut bytes) = byte;
        if let Ok(haul) = Haul::read(&bytes[..]) {
            prop_assert_eq!(read(&written(&haul)), Ok(haul));
        }
    }
}
