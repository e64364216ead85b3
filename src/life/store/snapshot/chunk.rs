//! The chunks that a snapshot consists of. Each has a kind byte, a 32-bit length, the payload, and a CRC-32
//! of all three.
//!
//! A lower-case kind is optional: a reader that does not know it skips the chunk. Such chunks must come right after the
//! header. An upper-case kind marks a chunk without which the world cannot be read.

use std::io::{self, Read, Write};

use crate::shared::memory;
use crate::shared::text::{Message, msg};

/// The world's settings, as JSON. Inside [`PAST`], it has the past's JSON, compressed with zstd.
pub const HEADER: u8 = b'H';
/// Some blocks of 64 x 64 cells.
pub const CELLS: u8 = b'C';
/// The outline of a quadtree, whose nodes follow in [`NODES`] chunks.
pub const TREE: u8 = b'T';
/// The outline of a quadtree that has a cell in a state above 1.
pub const TREE_OF_STATES: u8 = b'M';
pub const NODES: u8 = b'N';
/// An optional chunk with the starting pattern and the edits since.
pub const PAST: u8 = b'p';
/// A chunk inside [`PAST`] with the cells of one pattern.
pub const PATTERN: u8 = b'P';
/// The population and a thumbnail.
pub const SUMMARY: u8 = b'S';
/// A summary whose population needs more than 64 bits.
pub const WIDE_SUMMARY: u8 = b'W';
/// A summary of a world in which some dead cells have marks, as under History. It has two counts.
pub const MARKED_SUMMARY: u8 = b'L';
/// The bytes of a chunk besides its payload.
pub const FRAME_BYTES: usize = 9;
/// The longest payload that is read. It is about twice the largest chunk of incompressible blocks.
pub const MAX_PAYLOAD_BYTES: u32 = 32 << 20;

pub fn damaged() -> Message {
    msg!("snapshot-damaged")
}

/// Returns the error for an intact chunk that is out of place, or whose kind is unknown and so must be newer.
pub fn unexpected(kind: u8) -> Message {
    let is_known =
        [HEADER, CELLS, TREE, TREE_OF_STATES, NODES, PATTERN, SUMMARY, WIDE_SUMMARY, MARKED_SUMMARY]
            .contains(&kind);
    if kind.is_ascii_uppercase() && !is_known { msg!("snapshot-unknown-part") } else { damaged() }
}

pub fn is_outline(kind: u8) -> bool {
    [TREE, TREE_OF_STATES].contains(&kind)
}

pub fn is_optional(kind: u8) -> bool {
    kind.is_ascii_lowercase()
}

/// Writes a chunk whose payload is `parts`, concatenated.
pub fn write(kind: u8, parts: &[&[u8]], out: &mut dyn Write) -> io::Result<()> {
    let length = parts.iter().map(|part| part.len() as u32).sum::<u32>().to_le_bytes();
    let mut checksum = crc32fast::Hasher::new();
    for bytes in [&[kind][..], &length].iter().chain(parts) {
        checksum.update(bytes);
        out.write_all(bytes)?;
    }
    out.write_all(&checksum.finalize().to_le_bytes())
}

/// Returns the kind and the payload of the next chunk.
pub fn read(stream: &mut dyn Read) -> Result<(u8, Vec<u8>), Message> {
    let start = read_array::<5>(stream)?;
    let [kind, length @ ..] = start;
    let length = u32::from_le_bytes(length);
    if length > MAX_PAYLOAD_BYTES {
        return Err(damaged());
    }
    memory::check_with_reserve(0, length.into())?;
    let mut payload = vec![0; length as usize];
    stream.read_exact(&mut payload)?;
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&start);
    checksum.update(&payload);
    // A fuzzer cannot guess checksums, and would never get past them.
    if checksum.finalize().to_le_bytes() != read_array(stream)? && !cfg!(fuzzing) {
        return Err(damaged());
    }
    Ok((kind, payload))
}

/// Returns the payload of the next chunk, which must be of `kind`.
pub fn read_kind(kind: u8, stream: &mut dyn Read) -> Result<Vec<u8>, Message> {
    let (found, payload) = read(stream)?;
    if found == kind { Ok(payload) } else { Err(unexpected(found)) }
}

pub fn read_array<const N: usize>(stream: &mut dyn Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Decompresses zstd. Fails if the result would be longer than `limit` bytes.
pub fn unpack(packed: &[u8], limit: usize) -> Result<Vec<u8>, Message> {
    zstd::bulk::decompress(packed, limit).map_err(|_| damaged())
}
