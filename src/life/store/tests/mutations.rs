//! Damaged snapshots whose checksums are right. A fuzzer that changes raw bytes rarely gets past zstd, so
//! these tests unpack a chunk, change it, and pack it again.

use std::io::Cursor;

use super::snapshots::chunk;
use super::*;
use crate::life::store::snapshot::SnapshotPreview;
use crate::life::store::snapshot::past::Past;
use crate::shared::random::Random;

const ROUNDS: u32 = 3000;
/// The length of the signature and the version.
const START_BYTES: usize = 12;
/// The size of the field at the end that holds the summary's length.
const END_BYTES: usize = 4;
/// The values that replace a number in JSON.
const NUMBERS: [&str; 9] =
    ["0", "1", "-1", "9", "4294967296", "4611686018427387904", "-9223372036854775808", "1e999", "null"];

/// Splits `bytes` into the kind and payload of each chunk. A chunk is a kind byte, a 4-byte length, the payload and
/// a 4-byte checksum.
fn chunks(mut bytes: &[u8]) -> Vec<(u8, &[u8])> {
    let mut chunks = Vec::new();
    while let Some((&[kind, ref length @ ..], rest)) = bytes.split_first_chunk::<5>() {
        let (payload, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
        chunks.push((kind, payload));
        bytes = &rest[4..];
    }
    chunks
}

/// Drops, repeats or changes one of the chunks.
fn mutated_chunks(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let chunks = chunks(bytes);
    let chosen = random.below(chunks.len() as u32) as usize;
    let mut mutated = Vec::new();
    for (index, (kind, payload)) in chunks.into_iter().enumerate() {
        if index != chosen {
            mutated.extend(chunk(kind, payload));
        } else if random.chance(10) {
            mutated.extend(chunk(kind, payload).repeat(random.pick(&[0, 2])));
        } else if matches!(kind, b'p' | b'P') {
            // The chunks of the past and of its patterns contain further chunks.
            mutated.extend(chunk(kind, &mutated_chunks(payload, random)));
        } else if let Ok(unpacked) = zstd::decode_all(payload) {
            mutated.extend(chunk(kind, &zstd::bulk::compress(&mutated_bytes(&unpacked, random), 1).unwrap()));
        } else {
            mutated.extend(chunk(kind, &mutated_bytes(payload, random)));
        }
    }
    mutated
}

/// Replaces a number in JSON, or else a byte.
fn mutated_bytes(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let at = random.below(bytes.len() as u32) as usize;
    let number_at = (at..bytes.len()).find(|index| bytes[*index].is_ascii_digit());
    let Some(start) = number_at.filter(|_| bytes.starts_with(b"{")) else {
        // Half of the changes go to the first 24 bytes, where the positions and counts are.
        let at = if random.chance(50) { at % 24 } else { at };
        return [&bytes[..at], &[random.bits() as u8], &bytes[at + 1..]].concat();
    };
    let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    [&bytes[..start], random.pick(&NUMBERS).as_bytes(), &bytes[start + digits..]].concat()
}

/// Reads all of a snapshot, and asserts that any past it has survives being packed again.
fn read_whole(bytes: &[u8]) -> Result<(), Message> {
    SnapshotPreview::read(&mut Cursor::new(bytes))?;
    let mut snapshot = Snapshot::new(Cursor::new(bytes.to_vec()), "test")?;
    let WorldMetadata { world, generation, .. } = snapshot.header.metadata.clone();
    if let Past::Kept(packed) = &snapshot.header.past {
        let past = packed.unpack(&world, &generation)?;
        let again = past.pack().unwrap().unpack(&world, &generation).unwrap();
        assert_eq!((again.start, again.edits.len()), (past.start, past.edits.len()));
    }
    if let Some(tree) = snapshot.take_tree()? {
        assert!(world.rule.has_state(tree.highest_state()) && tree.in_even_states() <= tree.population());
    }
    while let Some(strip) = snapshot.next_strip()? {
        assert!(world.topology.extent().holds(strip.bounds().unwrap()));
        assert!(world.rule.has_state(strip.highest_state()));
    }
    Ok(())
}

#[test]
fn a_changed_snapshot_of_version_4_is_read_or_refused() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for entry in ["store-v4/worlds", "torus-tree", "many-states"]
        .iter()
        .flat_map(|name| fixtures.join(name).read_dir().unwrap())
    {
        let bytes = fs::read(entry.unwrap().path()).unwrap();
        let (start, rest) = bytes.split_at(START_BYTES);
        let (body, end) = rest.split_at(rest.len() - END_BYTES);
        let mut random = Random::new(4);
        let mut is_read = || read_whole(&[start, &mutated_chunks(body, &mut random), end].concat()).is_ok();
        let read = (0..ROUNDS).filter(|_| is_read()).count() as u32;
        // Both outcomes are common, or else the changes would be too mild or too wild to show anything.
        assert!((ROUNDS / 50..ROUNDS * 9 / 10).contains(&read), "{read}");
    }
}
