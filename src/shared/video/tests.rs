//! Films are written and decoded again. The tests of MP4 and WebM need ffmpeg, and run on Linux only.

use std::fs;
use std::path::Path;

use image::{AnimationDecoder, Rgba, RgbaImage};

use super::*;

fn spec(size: [u32; 2]) -> FilmSpec {
    FilmSpec { size, rate: FrameRate::per_second(25), sound: None }
}

fn write_film(path: &Path, spec: FilmSpec, frames: &[RgbaImage]) {
    let mut writer = FilmWriter::create(path, spec, FilmProgress::default()).unwrap();
    frames.iter().for_each(|frame| writer.add_frame(frame.clone()).unwrap());
    writer.finish().unwrap();
}

fn through_a_gif(frames: &[RgbaImage]) -> Vec<RgbaImage> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("film.GIF");
    write_film(&path, spec(frames[0].dimensions().into()), frames);
    let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(fs::read(path).unwrap())).unwrap();
    decoder.into_frames().map(|frame| frame.unwrap().into_buffer()).collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_gif_keeps_every_frame_and_up_to_255_colours_exactly() {
    let moving = |time: u32| {
        RgbaImage::from_fn(30, 20, |x, y| match (x.wrapping_sub(time), y.wrapping_sub(2 * time)) {
            (x @ 0..15, y @ 0..15) => Rgba([x as u8 * 9, y as u8 * 9, 200, 255]),
            _ => Rgba([1, 2, 3, 255]),
        })
    };
    let frames = [0, 1, 1, 4, 40, 0].map(moving);
    assert_eq!(through_a_gif(&frames), frames);
}

#[test]
fn a_gif_of_many_colours_keeps_its_background_exact_and_the_rest_close() {
    let ground = Rgba([14, 17, 23, 255]);
    let frames = [0, 40].map(|left| {
        RgbaImage::from_fn(100, 50, |x, y| match x.wrapping_sub(left) {
            x @ 0..50 => Rgba([x as u8 * 5, y as u8 * 5, 90, 255]),
            _ => ground,
        })
    });
    for (decoded, frame) in through_a_gif(&frames).iter().zip(&frames) {
        for (decoded, pixel) in decoded.pixels().zip(frame.pixels()) {
            let tolerance = if *pixel == ground { 0 } else { 32 };
            assert!(
                (0..4).all(|at| decoded[at].abs_diff(pixel[at]) <= tolerance),
                "{decoded:?} for {pixel:?}"
            );
        }
    }
}

#[test]
fn sizes_are_read_within_their_limit() {
    assert_eq!(
        ["4K", "720p", "641x3"].map(|text| parse_size(text).unwrap()),
        [[3840, 2160], [1280, 720], [641, 3]]
    );
    assert!(parse_size("4097x10").unwrap_err().to_string().contains("4,096"));
    for text in ["", "x", "0x5", "-4x4", "12", "1x2x3", "99999999999x1"] {
        assert!(parse_size(text).is_err(), "{text}");
    }
}

#[test]
fn a_cancelled_film_leaves_the_old_file_and_nothing_else() {
    for name in ["old.gif", "old.mp4"].into_iter().take(if cfg!(target_os = "linux") { 2 } else { 1 }) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let progress = FilmProgress::default();
        progress.expect_frames(4);
        let mut writer = FilmWriter::create(&path, spec([16, 16]), progress.clone()).unwrap();
        writer.add_frame(RgbaImage::new(16, 16)).unwrap();
        progress.cancel();
        assert_eq!(writer.add_frame(RgbaImage::new(16, 16)), Err(FilmError::Cancelled));
        assert_eq!(writer.finish(), Err(FilmError::Cancelled));
        assert_eq!(progress.fraction(), 0.25);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(names_in(folder.path()), [name]);
    }
}

#[cfg(target_os = "linux")]
mod with_ffmpeg {
    use std::process::Command;

    use super::*;

    fn printed_by(program: &str, path: &Path, options: &str) -> Vec<u8> {
        let mut command = Command::new(program);
        command.args(["-v", "error", "-i"]).arg(path).args(options.split(' '));
        command.output().unwrap().stdout
    }

    #[test]
    fn a_video_has_every_frame_its_colours_and_its_sound_whatever_its_name() {
        let colours = [[200, 30, 40], [20, 220, 90], [14, 17, 23]];
        for name in ["-y concat:a|b %d.mp4", "pipe:1 'ü'.webm"] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join(name);
            let sound = Some(SoundFormat { sample_rate: 44_100, channels: 2 });
            let mut writer =
                FilmWriter::create(&path, FilmSpec { sound, ..spec([33, 17]) }, FilmProgress::default())
                    .unwrap();
            for [red, green, blue] in colours {
                writer.add_frame(RgbaImage::from_pixel(33, 17, Rgba([red, green, blue, 255]))).unwrap();
                writer.add_sound(&[0.25; 2 * 1764]).unwrap();
            }
            writer.finish().unwrap();
            assert_eq!(names_in(folder.path()), [name]);

            let streams = String::from_utf8(printed_by("ffprobe", &path, "-show_streams")).unwrap();
            for line in ["width=34", "height=18", "pix_fmt=yuv420p", "color_space=bt709", "channels=2"] {
                assert!(streams.lines().any(|found| found == line), "no {line} in {streams}");
            }
            let pixels = printed_by("ffmpeg", &path, "-vsync passthrough -f rawvideo -pix_fmt rgb24 -");
            assert_eq!(pixels.len(), 3 * 34 * 18 * 3);
            for (frame, colour) in pixels.chunks(34 * 18 * 3).zip(colours) {
                let mut pairs = frame.iter().zip(colour.iter().cycle());
                assert!(pairs.all(|(found, wanted)| found.abs_diff(*wanted) <= 5), "{:?}", &frame[..3]);
            }
        }
    }

    #[test]
    fn a_failure_of_ffmpeg_is_shown_in_its_words_and_leaves_the_old_file() {
        let tools = tempfile::tempdir().unwrap();
        let program = tools.path().join("ffmpeg");
        let script =
            "#!/bin/sh\ncase \"$*\" in *-encoders) echo ' V libx264';; *) echo 'No room' >&2; exit 1;; esac";
        // A shell writes the script, since one that this process has open cannot be run while another test forks.
        let install = ["-c", "printf %s \"$1\" > \"$2\"; chmod +x \"$2\"", "sh", script];
        assert!(Command::new("sh").args(install).arg(&program).status().unwrap().success());
        let folder = tempfile::tempdir().unwrap();
        let create = |name: &str| {
            let find = || Ok(Ffmpeg::ask(&program)?.unwrap());
            FilmWriter::create_with(
                &folder.path().join(name),
                spec([256, 256]),
                FilmProgress::default(),
                find,
            )
        };

        fs::write(folder.path().join("old.mp4"), "old").unwrap();
        let mut writer = create("old.mp4").unwrap();
        let error = (0..9).try_for_each(|_| writer.add_frame(RgbaImage::new(256, 256))).unwrap_err();
        drop(writer);
        assert!(
            crate::shared::text::Message::from(error)
                .to_string()
                .ends_with("old.mp4: ffmpeg failed: No room")
        );
        assert!(create("new.webm").err().unwrap().to_string().contains("libvpx-vp9"));
        assert_eq!(fs::read(folder.path().join("old.mp4")).unwrap(), b"old");
        assert_eq!(names_in(folder.path()), ["old.mp4"]);
    }
}
