use crate::{fails_with, fastloop};
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Frame};
use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

const SHEET: &str = r#"
    screen 40 x 30
    object "Ball" 6 x 6
        shape circle
        colour #e8590c
    end object
    level "Only"
        place "Ball" at 0, 4
    end level
    + frame <= 20
        - add 1 to X position("Ball")
"#;

fn pictures(folder: &Path) -> Vec<Frame> {
    let file = Cursor::new(std::fs::read(folder.join("a.gif")).unwrap());
    GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap()
}

#[test]
fn it_shows_the_run_at_the_games_speed() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for rate in [10, 60, 240] {
        std::fs::write(folder.join("game.sheet"), format!("rate {rate}\n{SHEET}")).unwrap();
        let frames = (2 * rate).to_string();
        fastloop(folder, &["run", ".", "--frames", &frames, "--gif", "a.gif", "--screenshot", "a.png", "--scale", "3"])
            .success();
        let pictures = pictures(folder);
        let delays: Vec<_> = pictures.iter().map(|picture| Duration::from(picture.delay())).collect();
        assert_eq!(delays.iter().sum::<Duration>(), Duration::from_secs(2), "rate {rate}");
        assert!((5..=20).contains(&delays.len()) && delays.iter().all(|delay| delay.as_millis() >= 20), "{delays:?}");
        let last = pictures.last().unwrap().buffer();
        assert_eq!(last.dimensions(), (120, 90));
        assert!(*last == image::open(folder.join("a.png")).unwrap().into_rgba8());
    }
}

#[test]
fn a_run_that_fails_still_gives_what_led_up_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let endless = "+ frame = 9\n+ while 1 = 1\n- do nothing";
    std::fs::write(folder.path().join("game.sheet"), format!("{SHEET}\n{endless}")).unwrap();
    fails_with(fastloop(folder.path(), &["run", ".", "--gif", "a.gif", "--work-limit", "1000"]), 1, "work limit");
    assert_eq!(pictures(folder.path()).len(), 5);
}

#[test]
fn no_frames_give_one_picture_and_too_large_a_scale_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.sheet"), "screen 600 x 4").unwrap();
    fastloop(folder.path(), &["run", ".", "--gif", "a.gif", "--frames", "0"]).success();
    assert_eq!(pictures(folder.path()).len(), 1);
    fails_with(fastloop(folder.path(), &["run", ".", "--gif", "a.gif", "--scale", "16"]), 1, "smaller --scale");
}
