//! Our own work to draw a full-HD screen with two parallax layers and 1,000 turned, translucent sprites:
//! `cargo bench -p fastloop-render`.

use cpu_time::ProcessTime;
use fastloop_host::InMemory;
use fastloop_program::LevelId;
use fastloop_render::{Picture, Renderer};
use fastloop_runtime::{Input, World};
use fastloop_session::Loaded;
use image::{ImageFormat, Rgba, RgbaImage};
use std::hint::black_box;
use std::io::Cursor;
use std::path::Path;

const FRAMES: usize = 300;
const LONGEST_TEXTURE: i32 = 8192;

const SHEET: &str = r#"
screen 1920 x 1080
backdrop "Sky"
    image "sky.png"
    parallax 0.25
    layer -2
end backdrop
backdrop "Hills"
    image "hills.png"
    parallax 0.5
    layer -1
end backdrop
object "Ball"
    image "ball.png"
    hot spot 16, 16
end object
level "Field"
    size 8000 x 1080
    place "Sky" at 0, 0 size 8000 x 1080
    place "Hills" at 0, 0 size 8000 x 1080
end level
+ start of level
+ repeat 1000 times
    - create "Ball" at random(1920), random(1080)
    - set opacity("Ball") to 60
+ always
    - set view X to frame * 8
    - add 8 to X position("Ball")
    - set angle("Ball") to frame * 3 + id("Ball") * 7.3
"#;

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u32; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y).map(|part| part as u8)));
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn world() -> World {
    let solid_if = |is_solid: bool| 255 * u32::from(is_solid);
    let sky = png(1920, 1080, |x, y| [x / 16, y / 8, 200, 255]);
    let hills =
        png(1920, 1080, |x, y| [40, 90 + (x / 16 + y / 16) % 9, 40, solid_if(y > 500 + (x % 480).abs_diff(240))]);
    let ball = png(32, 32, |x, y| [x * 8, y * 8, 90, solid_if(x.abs_diff(16).pow(2) + y.abs_diff(16).pow(2) < 256)]);
    let files = InMemory::default()
        .with("game.sheet", SHEET)
        .with("sky.png", sky)
        .with("hills.png", hills)
        .with("ball.png", ball);
    let loaded = Loaded::open(Path::new("game.sheet"), &files).unwrap_or_else(|problem| panic!("{problem}"));
    World::new(loaded.game.clone(), LevelId::FIRST, 0)
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let clock = ProcessTime::now();
    work();
    clock.elapsed().as_secs_f64() * 1e3
}

fn main() {
    let mut world = world();
    let (mut software, mut picture, mut for_gpu) = (Renderer::default(), Picture::default(), Renderer::default());
    let (mut drawn, mut meshed) = (Vec::new(), Vec::new());
    let (mut quads, mut calls) = (0, 0);
    for _ in 0..FRAMES {
        world.run_frame(Input::default()).unwrap();
        drawn.push(milliseconds(|| software.draw_screen(&world, black_box(&mut picture))));
        meshed.push(milliseconds(|| {
            let list = for_gpu.list_screen(&world);
            let mesh = black_box(for_gpu.mesh(&list, LONGEST_TEXTURE)).expect("it fits in the atlas");
            (quads, calls) = (mesh.quads.len(), mesh.batches.len());
        }));
    }
    assert!(quads > 1000, "the sprites are on the screen");
    println!("| Way | First frame, ms | Median, ms | Slowest later frame, ms |\n| --- | --- | --- | --- |");
    for (way, mut times) in [("Display list, played in software", drawn), ("Display list and mesh", meshed)] {
        let first = times.remove(0);
        times.sort_by(f64::total_cmp);
        println!("| {way} | {first:.2} | {:.2} | {:.2} |", times[times.len() / 2], times[times.len() - 1]);
    }
    println!("The last mesh has {quads} quads, in {calls} call(s).");
}
