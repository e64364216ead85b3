//! The films of `lifefield run`, decoded again.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};

use crate::program::{Sandbox, failed, succeeded};

/// Returns the frames of a GIF as a viewer shows them.
pub fn frames_of(sandbox: &Sandbox, name: &str) -> Vec<RgbaImage> {
    let decoder = GifDecoder::new(Cursor::new(std::fs::read(sandbox.path(name)).unwrap())).unwrap();
    decoder.into_frames().map(|frame| frame.unwrap().into_buffer()).collect()
}

/// Counts the pixels that are as bright as a live cell is in the usual theme.
fn lit_pixels(frame: &RgbaImage) -> usize {
    frame.pixels().filter(|pixel| pixel.0[1] > 110).count()
}

/// Counts the pixels that differ by more than a GIF's choice of colours explains.
fn differing_pixels(one: &RgbaImage, other: &RgbaImage) -> usize {
    let differs = |(one, other): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        (0..3).any(|at| one[at].abs_diff(other[at]) > 16)
    };
    one.pixels().zip(other.pixels()).filter(differs).count()
}

#[test]
fn the_loop_of_a_ship_is_small_and_has_no_jump() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("run lwss --loop --out loop.gif --backend cpu");
    assert!(sandbox.path("loop.gif").metadata().unwrap().len() < 50_000);
    let looped = frames_of(&sandbox, "loop.gif");
    assert_eq!(looped.len(), 4);

    // In a long film that follows the ship, the ages and trails have settled. Its last four frames are the loop's.
    sandbox.succeeds("run lwss --generations 51 --out long.gif --backend cpu");
    let long = frames_of(&sandbox, "long.gif");
    for (frame, later) in looped.iter().zip(&long[48..]) {
        assert_eq!((frame.dimensions(), differing_pixels(frame, later)), (later.dimensions(), 0));
    }
    assert!(differing_pixels(&looped[0], &looped[1]) > 1000);
    assert_eq!(
        differing_pixels(&looped[0], &long[0]) > 1000,
        cfg!(feature = "window"),
        "the first has no trail"
    );
}

#[test]
fn a_loop_is_of_one_period_or_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("two.rle", "3o20$20bo$21bo$19b3o!");
    let small = "--film-size 96x64 --backend cpu --out loop.gif";
    for (subject, frames) in [
        ("gosper-gun --step 3", 10),
        ("two.rle --at 0,0 --object 1,22", 2),
        ("two.rle --at 0,0 --view 18,-1,6x6", 4),
    ] {
        sandbox.succeeds(&format!("run {subject} --loop {small}"));
        assert_eq!(frames_of(&sandbox, "loop.gif").len(), frames, "{subject}");
    }
    sandbox.write("loop.gif", "old");
    assert!(sandbox.fails(&format!("run diehard --loop {small}"), 1).contains("do not repeat"));
    assert!(sandbox.fails(&format!("run pulsar --loop --step 2 {small}"), 1).contains("period of 3"));
    assert_eq!(sandbox.read("loop.gif"), "old");
}

#[test]
fn a_ship_stays_in_the_frame_with_an_adapter_and_without() {
    let sandbox = Sandbox::new();
    for adapter in ["", "no such adapter"] {
        let mut run =
            sandbox.command("run glider --generations 1e4 --step 999 --film-size 160x120 --out far.gif");
        succeeded(run.env("WGPU_ADAPTER_NAME", adapter).output().unwrap());
        let lit: Vec<_> = frames_of(&sandbox, "far.gif").iter().map(lit_pixels).collect();
        assert!(
            lit.len() == 12 && lit.iter().all(|pixels| (100..300).contains(pixels)),
            "{adapter}: {lit:?}"
        );
    }
}

#[test]
#[cfg(feature = "window")]
fn a_film_has_the_theme_and_the_labels() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "#C [[ LABEL 0 -3 16 \"A blinker\" ]]\nx = 3, y = 1\n3o!");
    let first_frame = |options: &str| {
        sandbox.succeeds(&format!(
            "run in.rle --generations 0 --theme paper --out in.gif --backend cpu {options}"
        ));
        frames_of(&sandbox, "in.gif").remove(0)
    };
    let bare = first_frame("--no-labels");
    assert_eq!(bare.get_pixel(10, 10).0, [0xf6, 0xf2, 0xe9, 255]);
    assert!(differing_pixels(&bare, &first_frame("")) > 100);
}

#[test]
fn options_that_cannot_give_a_film_are_refused_at_once() {
    let sandbox = Sandbox::new();
    for (line, status, cause) in [
        ("glider --generations 4 --step 2", 2, "--out"),
        ("glider --generations 4 --step 0 --out a.gif", 2, "from 1"),
        ("glider --generations 4 --film-size 5000x10 --out a.gif", 2, "4,096"),
        ("glider --generations 2^40 --step 1 --out a.gif", 1, "1,000,000"),
        ("glider --scene gun --out a.gif", 2, "--scene"),
        ("--scene gun --out a.gif --out a.rle", 2, "--scene"),
    ] {
        assert!(sandbox.fails(&format!("run {line} --backend cpu"), status).contains(cause), "{line}");
    }
    sandbox.fails("run diehard --until-stable --object 900,900 --out a.gif --out end.rle --backend cpu", 1);
    assert!(sandbox.read("end.rle").contains("Gen=130"), "the search's result is kept");
    // On macOS, an ffmpeg from Homebrew is found whatever the path is.
    if !cfg!(target_os = "macos") {
        let mut run = sandbox.command("run glider --generations 2^40 --out a.mp4");
        let errors = failed(run.env("PATH", "").env_remove("LIFEFIELD_FFMPEG").output().unwrap(), 1);
        assert!(errors.contains("install") && errors.contains("GIF"), "{errors}");
    }
    assert!(!sandbox.path("a.gif").exists() && !sandbox.path("a.mp4").exists());
}

#[cfg(target_os = "linux")]
mod with_ffmpeg {
    use std::process::{Command, Stdio};

    use super::*;
    use crate::polling::wait_until;
    use crate::program::signal;

    /// Returns the width, the height, the frame rate and the number of frames.
    fn measures(sandbox: &Sandbox, name: &str) -> String {
        let mut probe = Command::new("ffprobe");
        probe.args("-v error -count_frames -show_entries stream=width,height,r_frame_rate,nb_read_frames -of csv=p=0".split(' '));
        succeeded(probe.arg(sandbox.path(name)).output().unwrap()).trim().to_owned()
    }

    #[test]
    fn videos_have_a_frame_for_each_step_whatever_their_names() {
        let sandbox = Sandbox::new();
        sandbox.succeeds("run acorn --generations 40 --step 4 --fps 30 --film-size 96x64 --out=-%d.mp4 --out concat:a.webm --backend cpu");
        assert_eq!(["-%d.mp4", "concat:a.webm"].map(|name| measures(&sandbox, name)), ["96,64,30/1,11"; 2]);
        sandbox.succeeds("run --scene gun --fps 1 --film-size 96x64 --out scene.mp4 --backend cpu");
        assert_eq!(measures(&sandbox, "scene.mp4"), "96,64,1/1,28");
    }

    #[test]
    fn an_interrupted_film_replaces_no_file() {
        let sandbox = Sandbox::new();
        sandbox.write("old.mp4", "old");
        let line = "run pulsar --generations 900000 --step 1 --film-size 64x64 --out new.gif --out old.mp4 --backend cpu";
        let child = sandbox.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let entries = || sandbox.path("").read_dir().unwrap().map(|entry| entry.unwrap().path());
        wait_until("ffmpeg has started", || entries().any(|path| path.join("picture").exists()));
        signal(child.id(), "INT");
        assert!(failed(child.wait_with_output().unwrap(), 1).contains("old.mp4 is left as it was"));
        assert_eq!(sandbox.read("old.mp4"), "old");
        assert!(!frames_of(&sandbox, "new.gif").is_empty());
        assert!(entries().all(|path| path.extension().is_none_or(|extension| extension != "partial")));
    }
}
