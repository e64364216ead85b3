//! Reading buffers and textures back from the device.

use std::sync::mpsc::{self, RecvTimeoutError};

use wgpu::{Buffer, BufferUsages};

use super::{DeviceFault, Gpu};

/// A submission that fills a staging buffer. Nothing blocks until [`Self::wait`] is called.
pub struct Readback {
    submission: wgpu::SubmissionIndex,
    staging: Buffer,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Readback {
    /// Waits for the submission and passes the bytes to `read`. Returns its result, and the buffer for reuse.
    pub fn wait<T>(self, gpu: &Gpu, read: impl FnOnce(&[u8]) -> T) -> Result<(T, Buffer), DeviceFault> {
        gpu.wait(self.submission)?;
        // Another thread's poll may have taken the mapping callback without having run it yet.
        gpu.poll_until(|time| match self.mapped.recv_timeout(time) {
            Ok(Ok(())) => Ok(true),
            Err(RecvTimeoutError::Timeout) => Ok(false),
            Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => Err(DeviceFault::Lost),
        })?;
        let value = read(&self.staging.get_mapped_range(..).map_err(|_| gpu.report(DeviceFault::Lost))?);
        self.staging.unmap();
        Ok((value, self.staging))
    }
}

impl Gpu {
    /// Creates a buffer that the device can copy into and the CPU can read.
    pub fn staging(&self, bytes: u64) -> Buffer {
        self.buffer("staging", bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST)
    }

    /// Submits `encoder`, which must fill `staging`, and maps that buffer once the work is done.
    pub fn submit_for_reading(&self, encoder: wgpu::CommandEncoder, staging: Buffer) -> Readback {
        let (sender, mapped) = mpsc::channel();
        encoder
            .map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        Readback { submission: self.submit([encoder.finish()]), staging, mapped }
    }

    /// Returns the texels of a 2D texture with `COPY_SRC`, row by row without padding.
    pub fn read_texture(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, DeviceFault> {
        let row_bytes = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
        let pitch = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let staging = self.staging(u64::from(pitch) * u64::from(texture.height()));
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(pitch), rows_per_image: None };
        let mut encoder = self.encoder();
        let target = wgpu::TexelCopyBufferInfo { buffer: &staging, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), target, texture.size());
        let unpad = |padded: &[u8]| {
            padded.chunks(pitch as usize).map(|row| &row[..row_bytes as usize]).collect::<Vec<_>>().concat()
        };
        Ok(self.submit_for_reading(encoder, staging).wait(self, unpad)?.0)
    }
}
