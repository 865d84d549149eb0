//! The whole editor on a level of 500 x 200 tiles, all of them painted, with 1,000 instances, beside one of a single screen.
//!
//! A time runs from the input to the triangles and the textures of the picture that shows its result.

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, pos2, vec2};
use fastloop_editor::{Editor, Library, Start};
use fastloop_host::Memory;
use std::sync::Arc;
use std::time::{Duration, Instant};

const SCREEN: Rect = Rect { min: Pos2::ZERO, max: pos2(1280.0, 720.0) };
const TILES: &[u8] = include_bytes!("../../../examples/lantern/maps/tiles.png");
const DRAGS: usize = 8;
const MOVES: usize = 25;
/// Each with its columns and rows, and how many times it is zoomed into.
const VIEWS: [(&str, usize, usize, usize); 3] =
    [("20 x 15", 20, 15, 0), ("500 x 200, close", 500, 200, 7), ("500 x 200, whole", 500, 200, 0)];

fn sheet(columns: usize, rows: usize) -> String {
    let mut sheet = String::from("screen 320 x 240\nobject \"Coin\" 12 x 12\nend object\n");
    sheet += "tileset \"Ground\"\nimage \"tiles.png\"\ncell 16 x 16\nterrain g \"Grass\"\n";
    let places = ["top left", "top", "top right", "left", "right", "bottom left", "bottom", "bottom right"];
    sheet.extend((2..).zip(places).map(|(tile, edges)| format!("piece {tile} edges {edges}\n")));
    sheet += &format!("piece 1\nend tileset\nlevel \"Wide\"\nsize {} x {}\n", columns * 16, rows * 16);
    for (x, y) in (0..columns).step_by(10).flat_map(|x| (0..rows).step_by(10).map(move |y| (x, y))) {
        sheet += &format!("place \"Coin\" at {}, {}\n", x * 16, y * 16);
    }
    sheet += &format!("place \"Coin\" at {}, {} with scale = 8\ntiles \"Ground\"\n", columns * 8 - 48, rows * 8 - 48);
    for y in 0..rows {
        let cell = |x: usize| {
            if (x / 7 + y / 5).is_multiple_of(2) { " g".to_owned() } else { format!("{:2}", 10 + (x + y) % 4) }
        };
        sheet += &format!("|{}|\n", Vec::from_iter((0..columns).map(cell)).join(" "));
    }
    sheet + "end level\n"
}

struct Window {
    context: Context,
    editor: Editor,
    host: Arc<Memory>,
}

impl Window {
    fn new(columns: usize, rows: usize) -> Window {
        let host = Arc::new(Memory::default());
        host.put("/game/game.sheet", sheet(columns, rows));
        host.put("/game/tiles.png", TILES);
        let export = Box::new(|_: &_, _: &_| unreachable!("nothing is exported"));
        let editor = Editor::new(host.clone(), Start::Disk("/game".into()), Library::default(), export);
        let mut window = Window { context: Context::default(), editor: editor.expect("the sheet is in memory"), host };
        assert_eq!(window.editor.project().problems(), []);
        window.rest();
        window.click("Levels");
        window
    }

    fn pass(&mut self, events: Vec<Event>) -> egui::PlatformOutput {
        let input = RawInput { screen_rect: Some(SCREEN), events, ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| self.editor.ui(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        output.platform_output
    }

    fn time(&mut self, events: Vec<Event>) -> Duration {
        let started = Instant::now();
        self.pass(events);
        started.elapsed()
    }

    /// What the editor leaves to other threads is done here, outside the times.
    fn rest(&mut self) {
        for _ in 0..4 {
            self.pass(Vec::new());
            self.host.run_jobs();
        }
    }

    fn middle_of(&mut self, name: &str) -> Pos2 {
        self.context.enable_accesskit();
        let tree = self.pass(Vec::new()).accesskit_update.expect("it was just asked for");
        self.context.disable_accesskit();
        let bounds = tree.nodes.iter().find(|(_, node)| node.label() == Some(name)).and_then(|(_, node)| node.bounds());
        let bounds = bounds.expect(name);
        pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0)
    }

    fn click(&mut self, name: &str) {
        let pos = self.middle_of(name);
        for event in [
            Event::PointerMoved(pos),
            button(pos, PointerButton::Primary, true),
            button(pos, PointerButton::Primary, false),
        ] {
            self.pass(vec![event]);
        }
        self.rest();
    }

    /// Adds the time of each picture of the drag, and of the two that end it.
    fn drag(&mut self, with: PointerButton, way: Vec2, [during, ending]: &mut [Vec<Duration>; 2]) {
        let from = self.middle_of("Level picture");
        let revision = self.editor.project().revision();
        self.pass(vec![Event::PointerMoved(from)]);
        during.push(self.time(vec![button(from, with, true)]));
        for step in 1..=MOVES {
            during.push(self.time(vec![Event::PointerMoved(from + way * step as f32 / MOVES as f32)]));
        }
        assert_eq!(self.editor.project().revision(), revision, "a drag under way changed the text");
        ending.push(self.time(vec![button(from + way, with, false)]).max(self.time(Vec::new())));
        self.rest();
        assert_eq!(self.editor.project().revision() > revision, with != PointerButton::Middle, "the drag missed");
        let undo = |pressed| Event::Key {
            key: Key::Z,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        };
        self.pass(vec![undo(true), undo(false)]);
        self.rest();
    }
}

fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

fn measure(name: &str, clicks: &[&str], with: PointerButton) {
    let mut lines = [format!("{name:32}"), format!("{:32}", "    letting go")];
    for (_, columns, rows, zooms) in VIEWS {
        let mut window = Window::new(columns, rows);
        std::iter::repeat_n(&"Zoom in", zooms).chain(clicks).for_each(|name| window.click(name));
        let mut times = [Vec::new(), Vec::new()];
        for round in 0..DRAGS {
            // There and back, so that a view that is panned stays on the level.
            let way = Vec2::angled(0.4 + (round / 2) as f32) * vec2(280.0, 140.0);
            window.drag(with, if round % 2 == 0 { way } else { -way }, &mut times);
        }
        for (line, mut times) in lines.iter_mut().zip(times) {
            times.sort();
            let [median, worst] = [times.len() / 2, times.len() - 1].map(|at| times[at].as_secs_f64() * 1e3);
            *line += &format!("{median:10.1} {worst:10.1}");
        }
    }
    println!("{}", lines.join("\n"));
}

fn main() {
    use PointerButton::*;
    let [small, close, whole] = VIEWS.map(|view| view.0);
    println!("{:32}{small:>21}{close:>21}{whole:>21}", "Milliseconds: median, worst");
    measure("Painting a terrain", &["Tiles", "Terrain Grass"], Primary);
    measure("Rubbing out", &["Tiles", "Terrain Grass"], Secondary);
    measure("Dragging a rectangle", &["Tiles", "Terrain Grass", "Rectangle"], Primary);
    measure("Painting things", &["Coin", "Paint"], Primary);
    measure("Dragging a thing", &[], Primary);
    measure("Panning", &[], Middle);
}
