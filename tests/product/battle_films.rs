//! `lifefield battle --video`. The films are tiny and short, and ffmpeg reads them back.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::program::Sandbox;

#[test]
fn a_legion_and_its_record_give_the_same_gif_with_every_frame() {
    let sandbox = Sandbox::new();
    let film = "--film-size 64x36 --headless --video";
    sandbox.succeeds(&format!("battle --units 200 --seed 2 --max-ticks 30 --record a.replay {film} new.gif"));
    sandbox.succeeds(&format!("battle --replay a.replay {film} replayed.gif"));
    let [new, replayed] = ["new.gif", "replayed.gif"].map(|name| std::fs::read(sandbox.path(name)).unwrap());
    assert!(new == replayed);
    let frames = GifDecoder::new(Cursor::new(new)).unwrap().into_frames().collect_frames().unwrap();
    // Two seconds of announcement, one of battle and four of the result.
    assert_eq!(frames.len(), 7 * 20);
    assert_eq!(frames[0].buffer().dimensions(), (64, 36));
    assert!(frames[39].buffer() != frames[59].buffer());
}

#[cfg(target_os = "linux")]
#[test]
fn a_video_has_a_sound_track_as_long_as_its_picture() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("battle --mode turns --seed 3 --max-ticks 2 --film-size 64x36 --video a.mp4");
    assert_eq!(report["ticks"], 2);
    let mut ffprobe = std::process::Command::new("ffprobe");
    ffprobe.args("-v error -show_streams -of json".split(' ')).arg(sandbox.path("a.mp4"));
    let listing: serde_json::Value = serde_json::from_slice(&ffprobe.output().unwrap().stdout).unwrap();
    let [picture, sound] = [0, 1].map(|index| &listing["streams"][index]);
    assert_eq!([&picture["r_frame_rate"], &sound["codec_type"]], ["30/1", "audio"]);
    let seconds = |stream: &serde_json::Value| stream["duration"].as_str().unwrap().parse::<f64>().unwrap();
    assert!(seconds(picture) > 8.0 && (seconds(picture) - seconds(sound)).abs() < 0.05, "{listing}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_film_that_fails_or_is_interrupted_leaves_the_old_file() {
    use std::process::Stdio;

    use crate::polling::wait_until;
    use crate::program::{failed, signal};

    let file_count = |sandbox: &Sandbox| std::fs::read_dir(sandbox.path("")).unwrap().count();
    let sandbox = Sandbox::new();
    sandbox.write("old.mp4", "old");
    sandbox.write("other.replay", include_str!("../fixtures/battles/legion-diverging.replay"));
    assert!(
        sandbox
            .fails("battle --headless --replay other.replay --video old.mp4", 1)
            .contains("no longer matches")
    );
    assert!(sandbox.fails("battle --headless --video old.avi", 2).contains(".webm"));
    assert!(sandbox.fails("battle --headless --video old.mp4 --film-size 5000x20", 2).contains("4,096"));
    assert!(sandbox.fails("battle --video old.mp4", 2).contains("--headless"));

    let files = file_count(&sandbox);
    let mut command = sandbox.command("battle --headless --mode turns --video old.mp4");
    let filming = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The writer has a partial file, and a scratch folder once the film has begun.
    wait_until("the film has begun", || file_count(&sandbox) > files + 1);
    signal(filming.id(), "INT");
    assert!(failed(filming.wait_with_output().unwrap(), 1).contains("cancelled"));
    assert_eq!(sandbox.read("old.mp4"), "old");
    assert_eq!(file_count(&sandbox), files);
}
