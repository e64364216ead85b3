//! Tracks how much of a file has been read, so that another thread can show a progress bar.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Clones share the same counts.
#[derive(Clone, Default)]
pub struct ReadProgress(Arc<ByteCounts>);

#[derive(Default)]
struct ByteCounts {
    read: AtomicU64,
    length: AtomicU64,
}

impl ReadProgress {
    /// Wraps `file`, which is `length` bytes long, so that reading it advances this progress.
    pub(super) fn watch<R: Read>(&self, file: R, length: u64) -> impl Read + use<R> {
        self.0.length.store(length, Relaxed);
        ProgressReader { file, read_progress: self.clone() }
    }

    /// Returns the fraction that has been read, from 0 to 1. It stays at 0 for a pipe, which has no length.
    pub fn fraction_read(&self) -> f32 {
        match self.0.length.load(Relaxed) {
            0 => 0.0,
            length => (self.0.read.load(Relaxed) as f32 / length as f32).min(1.0),
        }
    }
}

struct ProgressReader<R> {
    file: R,
    read_progress: ReadProgress,
}

impl<R: Read> Read for ProgressReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.read_progress.0.read.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_share_follows_the_reader() {
        let read_progress = ReadProgress::default();
        assert_eq!(read_progress.fraction_read(), 0.0);
        read_progress.watch(io::repeat(0), 400).read_exact(&mut [0; 100]).unwrap();
        assert_eq!(read_progress.fraction_read(), 0.25);
    }
}
