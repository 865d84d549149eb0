//! The whole editor on a sheet of 10,000 events, with its game running.
//!
//! A time runs from the input to the triangles of the first picture that shows its result. For an edit, a second
//! time runs on until the game has it, which takes in the compiler, the warnings and the debugger's reload.

use egui::accesskit::Rect as NodeRect;
use egui::{Context, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect, TouchPhase};
use egui::{pos2, vec2};
use fastloop_editor::{Editor, Library, Start};
use fastloop_host::{Browse, Desktop, Files, Folder, Hold, Host, Job, Memory, Task};
use fastloop_syntax::FileId;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

const SIZES: [usize; 2] = [100, 10_000];
const ROUNDS: usize = 15;
const PICTURE: Duration = Duration::from_micros(16_667);
const SCREEN: Rect = Rect { min: Pos2::ZERO, max: pos2(1280.0, 720.0) };

/// The desktop's clock and threads, with files in memory so that the user's own settings are left alone.
#[derive(Default)]
struct Sandbox(Memory);

impl Host for Sandbox {
    fn files(&self) -> &dyn Files {
        &self.0
    }

    fn now(&self) -> Duration {
        Desktop.now()
    }

    fn spawn(&self, job: Job) {
        Desktop.spawn(job);
    }

    fn run_together<'a>(&self, jobs: Vec<Box<dyn FnOnce() + Send + 'a>>) {
        Desktop.run_together(jobs);
    }

    fn workers(&self) -> usize {
        Desktop.workers()
    }

    fn folder(&self, folder: Folder) -> Option<PathBuf> {
        self.0.folder(folder)
    }

    fn claim(&self, path: &Path) -> io::Result<Hold> {
        self.0.claim(path)
    }

    fn watch(&self, folders: &[PathBuf], stir: Box<dyn Fn() + Send>) -> io::Result<Hold> {
        self.0.watch(folders, stir)
    }

    fn browse(&self, browse: Browse) -> Task<Option<PathBuf>> {
        self.0.browse(browse)
    }
}

fn sheet(events: usize) -> String {
    let mut sheet = String::from("object \"Ball\" 8 x 8\n    value speed\nend object\n\nbackdrop \"Wall\" 8 x 8\n");
    sheet += "end backdrop\n\nlevel \"One\"\n    place \"Ball\" at 8, 8\n    place \"Wall\" at 64, 64\nend level\n";
    for n in 0..events {
        sheet += &format!("\n// Event {n}\n+ speed(\"Ball\") < {n}\n+ \"Ball\" overlapping backdrop\n");
        sheet += &format!("    - add {n} to speed(\"Ball\")\n");
    }
    sheet
}

struct Window {
    context: Context,
    editor: Editor,
    pass_began: Instant,
}

impl Window {
    fn new(events: usize) -> Window {
        let host = Sandbox::default();
        host.0.put("/game/game.sheet", sheet(events));
        let export = Box::new(|_: &_, _: &_| unreachable!("nothing is exported"));
        let editor = Editor::new(Arc::new(host), Start::Disk("/game".into()), Library::default(), export);
        let editor = editor.expect("the sheet is in memory");
        let mut window = Window { context: Context::default(), editor, pass_began: Instant::now() };
        window.rest();
        window.click("Events");
        window.press(Key::ArrowDown);
        window.press(Key::ArrowDown);
        window
    }

    fn pass(&mut self, events: Vec<Event>) -> egui::PlatformOutput {
        self.pass_began = Instant::now();
        let screen_rect = Some(SCREEN);
        let input = RawInput { screen_rect, events, time: Some(Desktop.now().as_secs_f64()), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| self.editor.ui(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        output.platform_output
    }

    /// A few pictures at a monitor's pace, as between two of a user's gestures.
    fn rest(&mut self) {
        self.pass(Vec::new());
        self.wait_for_game();
        for _ in 0..3 {
            self.paced_pass();
        }
    }

    /// Waits for the monitor, and then makes a picture.
    fn paced_pass(&mut self) {
        std::thread::sleep(PICTURE.saturating_sub(self.pass_began.elapsed()));
        self.pass(Vec::new());
    }

    fn wait_for_game(&mut self) {
        while !self.editor.project().is_settled() {
            self.paced_pass();
        }
    }

    fn send(&mut self, events: Vec<Event>) {
        self.pass(events);
        self.rest();
    }

    fn press(&mut self, which: Key) {
        self.send(key(Modifiers::NONE, which));
    }

    fn write(&mut self, text: &str) {
        self.send(vec![Event::Text(text.into())]);
    }

    /// What is in view of the leftmost widget with that name, as the panels on the right repeat the sheet's names.
    fn bounds(&mut self, name: &str) -> Rect {
        self.context.enable_accesskit();
        let tree = self.pass(Vec::new()).accesskit_update.expect("it was just asked for");
        self.context.disable_accesskit();
        let named = tree.nodes.iter().filter(|(_, node)| node.label() == Some(name));
        let leftmost = named.filter_map(|(_, node)| node.bounds()).min_by(|a, b| a.x0.total_cmp(&b.x0));
        let NodeRect { x0, y0, x1, y1 } = leftmost.expect(name);
        Rect::from_min_max(pos2(x0 as f32, y0 as f32), pos2(x1 as f32, y1 as f32)).intersect(SCREEN)
    }

    /// Presses the button on it, and gives the event that lets go.
    fn press_on(&mut self, name: &str) -> Vec<Event> {
        let pos = self.bounds(name).center();
        self.pass(vec![Event::PointerMoved(pos)]);
        self.pass(vec![button(pos, true)]);
        vec![button(pos, false)]
    }

    fn click(&mut self, name: &str) {
        let release = self.press_on(name);
        self.send(release);
    }

    /// Types into the open dialog, and gives the key that confirms it.
    fn answer(&mut self, text: &str) -> Vec<Event> {
        assert!(self.editor.has_dialog(), "no dialog asks for {text}");
        self.write(text);
        key(Modifiers::NONE, Key::Enter)
    }

    /// Until it shows, and until the game has it.
    fn time(&mut self, events: Vec<Event>, kind: Kind) -> [Duration; 2] {
        let revision = self.editor.project().revision();
        let started = Instant::now();
        self.pass(events);
        for _ in 1..kind.pictures() {
            self.pass(Vec::new());
        }
        let time = started.elapsed();

        let project = self.editor.project();
        assert_eq!(project.revision() > revision, matches!(kind, Kind::Typing | Kind::Gesture), "the input missed");
        assert_eq!(self.editor.has_dialog(), kind == Kind::Dialog, "the input missed");
        if kind != Kind::Typing {
            assert!(project.compiled().sources.main().text == **project.text(FileId::MAIN), "the views are behind");
        }
        self.wait_for_game();
        let whole = started.elapsed();
        if kind == Kind::Gesture {
            let running = &self.editor.debugger().expect("the game runs").loaded().compiled;
            assert!(Arc::ptr_eq(running, self.editor.project().compiled()), "the game is not the text's");
        }
        [time, whole]
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It changes nothing, and shows in the picture that hears it.
    Look,
    /// It shows in the picture that hears it, and a large game is compiled in the background.
    Typing,
    /// It takes effect after the picture that hears it, and shows in the next.
    Gesture,
    /// The same, but it changes no text.
    Command,
    /// It ends with a dialog, which takes one more picture to measure itself.
    Dialog,
}

impl Kind {
    fn pictures(self) -> usize {
        match self {
            Kind::Look | Kind::Typing => 1,
            Kind::Gesture | Kind::Command => 2,
            Kind::Dialog => 3,
        }
    }
}

fn key(modifiers: Modifiers, key: Key) -> Vec<Event> {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    vec![event(true), event(false)]
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

fn wheel() -> Vec<Event> {
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, -300.0),
        phase: TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Modifiers::NONE,
    };
    vec![Event::PointerMoved(pos2(300.0, 300.0)), wheel]
}

/// After the `clicks`, each round `prepare`s its input and times it.
fn measure(name: &str, kind: Kind, clicks: &[&str], prepare: impl Fn(&mut Window, usize) -> Vec<Event>) {
    if std::env::args().skip(1).any(|filter| !filter.starts_with('-') && !name.contains(&filter)) {
        return;
    }
    print!("{name:32}");
    for events in SIZES {
        let mut window = Window::new(events);
        for name in clicks {
            window.click(name);
        }
        let mut times = Vec::new();
        for round in 0..ROUNDS {
            let input = prepare(&mut window, round);
            times.push(window.time(input, kind));
            window.rest();
        }
        let [shown, played] = [0, 1].map(|which| {
            times.sort_by_key(|pair| pair[which]);
            [ROUNDS / 2, ROUNDS - 1].map(|round| times[round][which].as_secs_f64() * 1e3)
        });
        print!("{:10.1} {:10.1}", shown[0], shown[1]);
        if events == SIZES[1] && matches!(kind, Kind::Typing | Kind::Gesture) {
            print!("{:10.1} {:10.1}", played[0], played[1]);
        }
    }
    println!();
}

fn main() {
    use Kind::*;
    const PLAIN: Modifiers = Modifiers::NONE;
    println!(
        "{:32}{:>21}{:>21}{:>21}",
        "Milliseconds: median, worst", "100 events", "10,000 events", "the game has it"
    );
    measure("Scrolling the events", Look, &[], |_, _| wheel());
    measure("Scrolling the grid", Look, &["Grid"], |_, _| wheel());
    measure("Scrolling the text", Look, &["Text"], |_, _| wheel());
    measure("Moving the selection", Look, &[], |_, _| key(PLAIN, Key::ArrowDown));
    measure("Typing in the text", Typing, &["Text", "Sheet text"], |_, _| vec![Event::Text(" ".into())]);

    measure("Searching", Command, &["Search events"], |window, round| {
        window.send(key(Modifiers::COMMAND, Key::A));
        vec![Event::Text(format!("add {round}9"))]
    });
    measure("Selecting all", Command, &[], |window, _| {
        window.press(Key::Home);
        key(Modifiers::COMMAND, Key::A)
    });
    measure("Saving", Command, &[], |window, _| {
        window.press(Key::D);
        key(Modifiers::COMMAND, Key::S)
    });
    measure("Changing view after an edit", Command, &[], |window, round| {
        window.send(key(Modifiers::COMMAND, Key::Num1));
        window.press(Key::D);
        key(Modifiers::COMMAND, [Key::Num2, Key::Num3, Key::Num4, Key::Num5][round % 4])
    });
    measure("Leaving the text after typing", Command, &["Text", "Sheet text"], |window, _| {
        window.send(key(Modifiers::COMMAND, Key::Num5));
        window.pass(vec![Event::Text(" ".into())]);
        key(Modifiers::COMMAND, Key::Num1)
    });
    measure("Opening the phrases", Dialog, &[], |window, _| {
        window.press(Key::Escape);
        key(PLAIN, Key::A)
    });
    measure("Opening a clause's form", Dialog, &["add 1 to speed(\"Ball\")"], |window, _| {
        window.press(Key::Escape);
        key(PLAIN, Key::Enter)
    });
    measure("Listing an object's uses", Dialog, &["Objects", "Ball"], |window, _| {
        window.press(Key::Escape);
        window.press_on("Delete")
    });

    measure("Switching an event off or on", Gesture, &[], |_, _| key(PLAIN, Key::D));
    measure("Switching all off or on", Gesture, &[], |window, _| {
        window.send(key(Modifiers::COMMAND, Key::A));
        key(PLAIN, Key::D)
    });
    measure("Dragging a number", Gesture, &[], |window, round| {
        window.send(vec![button(Pos2::ZERO, false)]);
        if round > 0 {
            window.send(key(Modifiers::COMMAND, Key::Z));
        }
        let number = window.bounds("add 1 to speed(\"Ball\")").left_center() + vec2(52.0, 0.0);
        window.pass(vec![Event::PointerMoved(number)]);
        window.pass(vec![button(number, true)]);
        vec![Event::PointerMoved(number + vec2(24.0, 0.0))]
    });
    measure("Inserting an event", Gesture, &[], |window, _| {
        window.press(Key::E);
        window.answer("always")
    });
    measure("Changing a clause", Gesture, &["add 1 to speed(\"Ball\")"], |window, round| {
        window.press(Key::Enter);
        window.answer(["X position(\"Ball\")", "speed(\"Ball\")"][round % 2])
    });
    measure("Moving an event", Gesture, &[], |_, _| key(Modifiers::ALT, Key::ArrowDown));
    measure("Deleting an event", Gesture, &[], |_, _| key(PLAIN, Key::Delete));
    measure("Deleting all events", Gesture, &[], |window, _| {
        window.send(key(Modifiers::COMMAND, Key::Z));
        window.send(key(Modifiers::COMMAND, Key::A));
        key(PLAIN, Key::Delete)
    });
    measure("Pasting an event", Gesture, &[], |_, round| {
        vec![Event::Paste(format!("+ speed(\"Ball\") = {round}\n    - set speed(\"Ball\") to 0\n"))]
    });
    measure("Adding a group", Gesture, &[], |window, round| {
        window.press(Key::G);
        window.answer(&format!("Group {round}"))
    });
    measure("Adding a value", Gesture, &["Objects", "Ball"], |window, round| {
        // So that the button stays in view.
        window.send(key(Modifiers::COMMAND, Key::Z));
        window.click("+ New value");
        window.answer(&format!("value{round}"))
    });
    measure("Adding an object", Gesture, &["Objects"], |window, round| {
        window.click("New object");
        window.answer(&format!("Thing {round}"))
    });
    measure("Placing in a level", Gesture, &["Levels", "Ball"], |window, _| window.press_on("Level picture"));
    measure("Renaming an object", Gesture, &["Objects", "Ball"], |window, round| {
        window.click("Rename");
        window.answer(&format!("Ball {round}"))
    });
    measure("Undoing", Gesture, &[], |window, _| {
        window.press(Key::Delete);
        key(Modifiers::COMMAND, Key::Z)
    });
    measure("Redoing", Gesture, &[], |window, _| {
        window.press(Key::Delete);
        window.send(key(Modifiers::COMMAND, Key::Z));
        key(Modifiers::COMMAND, Key::Y)
    });
    measure("Moving again at once", Gesture, &[], |window, _| {
        window.pass(key(Modifiers::ALT, Key::ArrowDown));
        window.pass(Vec::new());
        key(Modifiers::ALT, Key::ArrowDown)
    });
    measure("Moving in a filtered sheet", Gesture, &["Filter by object", "Ball", "Event 1"], |_, _| {
        key(Modifiers::ALT, Key::ArrowDown)
    });
}
