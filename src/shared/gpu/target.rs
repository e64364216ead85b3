//! Render targets: creating textures, drawing into them, and reading them back as images.

use wgpu::{TextureFormat, TextureUsages};

use crate::shared::gpu::Gpu;
use crate::shared::text::Message;

pub fn texture(gpu: &Gpu, size: [u32; 2], format: TextureFormat, usage: TextureUsages) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

/// Creates a texture that can be drawn into and then passed to [`read_picture`].
pub fn target_texture(gpu: &Gpu, size: [u32; 2], format: TextureFormat) -> wgpu::Texture {
    texture(gpu, size, format, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC)
}

/// Begins a render pass that clears `view` to the colour `clear`, or keeps its content if that is `None`.
pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<[u8; 3]>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |colour| {
        let [r, g, b] = colour.map(|channel| f64::from(channel) / 255.0);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}

/// Reads a texture with four 8-bit channels into an opaque image.
pub fn read_picture(gpu: &Gpu, texture: &wgpu::Texture) -> Result<image::RgbaImage, Message> {
    let blue_first = texture.format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
    let texels = gpu.read_texture(texture)?;
    let mut picture = image::RgbaImage::new(texture.width(), texture.height());
    for (pixel, &[first, green, third, _]) in picture.pixels_mut().zip(texels.as_chunks().0) {
        pixel.0 = if blue_first { [third, green, first, 255] } else { [first, green, third, 255] };
    }
    Ok(picture)
}
