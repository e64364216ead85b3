//! The bytes of a pattern file: unpacking gzip, and enforcing the limit on the unpacked length.

use std::fs::File;
use std::io::{self, BufReader, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::limits::{MAX_BYTES, ReadLimits, too_long};
use crate::shared::memory;
use crate::shared::text::{Message, msg};

const GZIP_SIGNATURE: &[u8] = &[0x1f, 0x8b];
/// Deflate cannot compress by more than this factor.
const MAX_DEFLATE_RATIO: u64 = 1032;

/// Opens a file, and fails early if its length, packed or unpacked, is past the limit. A file that starts
/// with the signature `exempt` is not a pattern file, and has no limit.
pub fn open_within_limit(path: &Path, exempt: &[u8]) -> io::Result<File> {
    let mut file = File::open(path)?;
    let metadata = file.metadata()?;
    // A shorter file cannot unpack past the limit. A pipe has no length and cannot seek, so it is not checked
    // here.
    if metadata.is_file() && metadata.len() > MAX_BYTES / MAX_DEFLATE_RATIO {
        let (signature, _) = peek(&mut file)?;
        let is_limited = signature != exempt;
        if is_limited && (metadata.len() > MAX_BYTES || unpacks_past_limit(&mut file, metadata.len())?) {
            return Err(too_long().into());
        }
        file.rewind()?;
    }
    Ok(file)
}

/// Returns true if `file` proves to be gzip that unpacks to more than the limit. It may miss such a file, which then
/// fails while it is read. It unpacks and discards a step at a time, for as long as the ratio so far predicts too large
/// a total; an ordinary file takes one step. The length in gzip's trailer is modulo 4 GiB, so it can prove that a file
/// is too long, but not that it is short enough.
fn unpacks_past_limit(file: &mut File, packed_length: u64) -> io::Result<bool> {
    const STEP: u64 = 4 << 20;
    let mut trailer = [0; 4];
    file.seek(SeekFrom::End(-4))?;
    file.read_exact(&mut trailer)?;
    file.rewind()?;
    let mut decoder = MultiGzDecoder::new(BufReader::new(file));
    let mut unpacked = 0;
    while io::copy(&mut decoder.by_ref().take(STEP), &mut io::sink()).is_ok_and(|count| count == STEP) {
        unpacked += STEP;
        let packed_so_far = decoder.get_mut().stream_position()?.max(1);
        let predicted_total = unpacked * packed_length / packed_so_far;
        if predicted_total <= MAX_BYTES {
            break;
        }
        if unpacked.max(u32::from_le_bytes(trailer).into()) > MAX_BYTES {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Returns the first eight bytes of `stream`, and a stream that still begins with them.
pub fn peek<R: Read>(mut stream: R) -> io::Result<(Vec<u8>, impl Read + use<R>)> {
    let mut start = Vec::new();
    stream.by_ref().take(8).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(stream)))
}

/// Like [`peek`], but unpacks gzip first. The returned stream fails once it passes `limits`.
pub fn unpacked<'a>(stream: impl Read + 'a, limits: ReadLimits) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let (start, stream) = peek(stream)?;
    let mut stream: Box<dyn Read> = Box::new(stream);
    if start.starts_with(GZIP_SIGNATURE) {
        stream = Box::new(MultiGzDecoder::new(BufReader::new(stream)));
    }
    let (start, stream) = peek(LimitedReader { stream, length: 0, limits })?;
    Ok((start, Box::new(stream)))
}

/// Reads all of `stream` within the memory budget, for a format that cannot be decoded from front to back.
pub fn read_all(mut stream: impl Read) -> Result<Vec<u8>, Message> {
    const MIN_STEP: usize = 1 << 16;
    let mut bytes = Vec::new();
    loop {
        // The buffer grows by an eighth at a time, since doubling it could pass the memory budget.
        let step = MIN_STEP.max(bytes.len() / 8);
        memory::check(bytes.len() as u64, step as u64)?;
        bytes.reserve_exact(step);
        if stream.by_ref().take(step as u64).read_to_end(&mut bytes)? < step {
            return Ok(bytes);
        }
    }
}

/// Fails once more bytes have been read than `limits` allow, and gives gzip's errors a plain message.
struct LimitedReader<R> {
    stream: R,
    /// The number of bytes read so far.
    length: u64,
    limits: ReadLimits,
}

impl<R: Read> Read for LimitedReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::InvalidData => msg!("pattern-gzip-damaged").into(),
            _ => error,
        })?;
        self.length += count as u64;
        self.limits.check_bytes(self.length)?;
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_may_reach_the_limit_but_not_pass_it() {
        let drain = |length| {
            let stream = io::repeat(b' ').take(length);
            io::copy(
                &mut LimitedReader { stream, length: MAX_BYTES - 100, limits: ReadLimits::Full },
                &mut io::sink(),
            )
        };
        assert_eq!(drain(100).unwrap(), 100);
        assert_eq!(Message::from(drain(101).unwrap_err()), too_long());
    }
}
