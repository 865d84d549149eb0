//! The workbench's own work for a frame, on a sheet of 10,000 events: laying it out and making its triangles.

use egui::{Context, Event, Key, Modifiers, MouseWheelUnit, RawInput, Rect, TouchPhase, pos2, vec2};
use fastloop_editor::{Decorations, Origin, Settings, View, Workbench};
use fastloop_host::InMemory;
use std::time::{Duration, Instant};

const FRAMES: usize = 60;

fn open(view: View, events: usize) -> Workbench {
    let event = |n| {
        format!(
            "\n// Event {n}\n+ speed(\"Ball\") < {n}\n+ \"Ball\" overlapping backdrop\n    - add {n} to speed(\"Ball\")\n"
        )
    };
    let sheet =
        format!("object \"Ball\" 8 x 8\n    value speed\nend object\n{}", (0..events).map(event).collect::<String>());
    let origin = Origin::BuiltIn { path: "game.sheet".into(), files: InMemory::default().with("game.sheet", sheet) };
    Workbench::new(origin, Settings { view, ..Settings::default() }).expect("the sheet is in memory")
}

fn frame(ctx: &Context, workbench: &mut Workbench, events: Vec<Event>) -> Duration {
    let started = Instant::now();
    let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1280.0, 720.0)));
    let mut output = ctx.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| {
        workbench.begin_frame(ctx, false);
        workbench.show(ui, &Decorations::default());
        workbench.end_frame(ctx, &[]);
    });
    output.textures_delta.clear();
    std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
    started.elapsed()
}

fn measure(name: &str, view: View, edits: bool, input: impl Fn(usize) -> Event) {
    print!("{name:32}");
    for events in [100, 10_000] {
        let (ctx, mut workbench, pos) = (Context::default(), open(view, events), pos2(300.0, 300.0));
        let button = |pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for events in [vec![], vec![], vec![Event::PointerMoved(pos)], vec![button(true)], vec![button(false)], vec![]]
        {
            frame(&ctx, &mut workbench, events);
        }
        let timed = |index| {
            // A fast typist's pace, so that compiles on the other thread end and are taken up.
            std::thread::sleep(Duration::from_millis(if edits { 40 } else { 0 }));
            frame(&ctx, &mut workbench, vec![input(index)])
        };
        let mut times: Vec<_> = (0..FRAMES).map(timed).collect();
        assert_eq!(workbench.project().revision() > 0, edits, "the input missed");
        times.sort();
        print!("{:10.2} {:10.2}", times[FRAMES / 2].as_secs_f64() * 1e3, times[FRAMES - 1].as_secs_f64() * 1e3);
    }
    println!();
}

fn main() {
    let key = |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::NONE };
    let wheel = |_| Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, -300.0),
        phase: TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    };
    println!("{:32}{:>21}{:>21}", "Milliseconds: median, worst", "100 events", "10,000 events");
    measure("Scrolling the events", View::Events, false, wheel);
    measure("Scrolling the grid", View::Grid, false, wheel);
    measure("Scrolling the text", View::Text, false, wheel);
    measure("Moving the selection", View::Events, false, |_| key(Key::ArrowDown));
    measure("Typing in the text", View::Text, true, |_| Event::Text("1".into()));
    measure("Switching an event off or on", View::Events, true, |_| key(Key::D));
}
