//! The editor as a browser has it: games by name, zip files and links.

use crate::window::{WALKER, Window, real_library};
use egui::{Key, Modifiers};
use fastloop_archive::link::Link;
use fastloop_archive::{File, zip};
use fastloop_editor::{Page, Start};
use fastloop_host::{Files, Memory};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

/// Each download and each link.
#[derive(Clone, Default)]
struct Handed(Rc<RefCell<Vec<File>>>);

impl Page for Handed {
    fn download(&self, name: &str, contents: &[u8]) {
        self.0.borrow_mut().push((name.into(), contents.into()));
    }

    fn show_link(&self, fragment: &str, _: &str) {
        self.download(fragment, &[]);
    }
}

fn files(named: &[(&str, &str)]) -> Vec<File> {
    named.iter().map(|&(name, text)| (name.into(), text.into())).collect()
}

fn empty_page() -> Window {
    let mut window = Window::start(Arc::new(Memory::default()), Start::New);
    window.enter_page();
    window
}

impl Window {
    fn enter_page(&mut self) -> Handed {
        let handed = Handed::default();
        self.harness.state_mut().enter_page(Box::new(handed.clone()), false);
        handed
    }

    fn hand_over(&mut self, item: &str) -> File {
        let handed = self.enter_page();
        self.click("File");
        self.click(item);
        handed.0.take().pop().expect("something is handed over")
    }

    fn bring(&mut self, name: &str, contents: impl AsRef<[u8]>) {
        let path = Path::new("/uploads").join(name);
        self.host.put(&path, contents);
        self.host.point_at(path);
        self.command(Key::O);
        self.click("From this computer…");
        self.host.run_jobs();
        self.settle();
    }

    fn follow(&mut self, fragment: &str) {
        self.harness.state_mut().follow_link(fragment.into());
        self.harness.run_steps(12);
    }

    fn game_path(&self) -> &str {
        self.editor().project().path().to_str().unwrap()
    }
}

#[test]
fn a_link_opens_at_the_same_step_with_unsaved_text_and_the_future() {
    let mut sender = Window::after(WALKER, "hold right for 9\n");
    sender.type_at_end("// not saved\n");
    sender.press_with(Modifiers::SHIFT, Key::F6);
    sender.press_with(Modifiers::SHIFT, Key::F11);
    assert!(sender.debugger().world().is_mid_frame() && sender.moment().frame < 9);
    let (link, _) = sender.hand_over("Share a link…");

    let mut receiver = empty_page();
    for _ in 0..2 {
        receiver.follow(&link);
        assert_eq!(receiver.game_path(), "/home/mine/game.sheet");
        assert_eq!((receiver.text(), receiver.moment(), receiver.x()), (sender.text(), sender.moment(), sender.x()));
        assert_eq!(receiver.debugger().timeline(), sender.debugger().timeline());
    }
}

#[test]
fn a_game_with_errors_is_shared_with_no_replay() {
    let (link, _) = Window::running("+ nonsense\n").hand_over("Share a link…");
    assert_eq!(Link::read(&link), Ok(Link { files: files(&[("mine/game.sheet", "+ nonsense\n")]), ..Link::default() }));
}

#[test]
fn every_template_and_lantern_fit_in_a_link_with_their_pictures_and_sounds() {
    let library = real_library();
    for game in library.templates.iter().cloned().chain(["examples/lantern/game.sheet".into()]) {
        let mut sender = Window::with_library(Arc::default(), Start::Example(game), library.clone());
        let (link, _) = sender.hand_over("Share a link…");
        let mut receiver = Window::with_library(Arc::default(), Start::New, library.clone());
        receiver.enter_page();
        receiver.follow(&link);
        let contents = |window: &Window| {
            let project = window.editor().project();
            BTreeSet::from_iter(
                project.compiled().assets.iter().map(|path| project.files().read(path, u64::MAX).unwrap()),
            )
        };
        assert!(contents(&sender).len() > 3 && contents(&sender) == contents(&receiver));
        assert_eq!(receiver.editor().project().problems(), []);
    }
}

#[test]
fn a_picture_that_a_link_names_and_this_editor_lacks_is_missing() {
    let sheet = "object \"A\"\nimage \"a.png\"\nend object\n";
    let sent = files(&[("Old/game.sheet", sheet), ("Old/a.png", "fastloop's own 0123456789abcdef0123456789abcdef")]);
    let mut window = empty_page();
    window.follow(&Link { files: sent, ..Link::default() }.write().unwrap());
    assert_eq!((window.text(), window.host.entry(Path::new("/home/Old/a.png"))), (sheet, None));
}

#[test]
fn the_installed_editor_unpacks_a_zip_beside_it_and_replaces_nothing() {
    let host = Arc::new(Memory::default());
    host.put("/in/Jump/game.sheet", "title \"Mine\"");
    host.put("/in/download.zip", zip::pack(&files(&[("Jump/game.sheet", WALKER)])));
    for _ in 0..2 {
        let window = Window::open(host.clone(), "/in/download.zip");
        assert_eq!((window.game_path(), window.text()), ("/in/Jump 2/game.sheet", WALKER));
    }
    assert_eq!(host.text("/in/Jump/game.sheet").unwrap(), "title \"Mine\"");
}

#[test]
fn an_example_goes_out_as_a_zip_that_stands_alone_with_its_tests() {
    let start = Start::Example(fastloop_editor::FIRST_GAME.into());
    let (name, archive) = Window::with_library(Arc::default(), start, real_library()).hand_over("Download as zip");
    let mut window = empty_page();
    window.bring(&name, archive);
    assert_eq!(window.game_path(), "/home/Platform movement with slopes/game.sheet");
    assert_eq!(window.editor().project().problems(), []);
    assert!(window.host.text("/home/Platform movement with slopes/hill.replay").is_some());
}

#[test]
fn a_zip_holds_the_whole_folder_and_replaces_no_game() {
    let mut window = empty_page();
    window.host.put("/home/Jump/jump.sheet", "title \"Mine\"");
    let sent =
        files(&[("Jump/a.sheet", ""), ("Jump/jump.sheet", "include \"a.sheet\"\n"), ("Jump/notes/to do.txt", "Art")]);
    window.bring("download (1).zip", zip::pack(&sent));
    assert_eq!(window.game_path(), "/home/Jump 2/jump.sheet");
    assert_eq!(window.host.text("/home/Jump/jump.sheet").unwrap(), "title \"Mine\"");
    let (name, archive) = window.hand_over("Download as zip");
    let renamed = sent.into_iter().map(|(path, contents)| (path.replace("Jump/", "Jump 2/"), contents));
    assert_eq!((&*name, zip::unpack(&archive, zip::LIMITS)), ("Jump 2.zip", Ok(renamed.collect())));
}

#[test]
fn a_fusion_project_opens_alone_or_from_a_zip() {
    let project = fastloop_testkit::mfa::Project::sample().bytes();
    let mut window = empty_page();
    window.bring("Ball.mfa", &project);
    assert_eq!(window.game_path(), "/home/Ball/game.sheet");
    window.bring("Sent.zip", zip::pack(&[("Ball.mfa".into(), project)]));
    assert_eq!(window.game_path(), "/home/Sent/game.sheet");
}

#[test]
fn what_is_refused_leaves_nothing_behind() {
    let mut window = empty_page();
    let refused = [
        (files(&[("game.sheet", ""), ("../other/game.sheet", "")]), "leads out of its folder"),
        (files(&[("game.sheet", "include \"../other/game.sheet\"")]), "outside its folder"),
        (files(&[("game.sheet", "object \"A\"\nimage \"/data/a.png\"\nend object")]), "outside its folder"),
        (files(&[("index.html", "")]), "An exported page can be played"),
    ];
    for (sent, words) in refused {
        window.bring("sent.zip", zip::pack(&sent));
        window.expect(words);
        window.click("OK");
    }
    window.follow("frame=3&game=AAAA");
    window.expect("Copy the whole link");
    assert_eq!(window.host.entry(Path::new("/home")), None);
}

#[test]
fn games_are_saved_opened_and_deleted_by_name() {
    let mut window = empty_page();
    window.host.put("/home/Old/game.sheet", "title \"Old\"");
    window.host.put("/home/Old/game-other-1.sheet", "title \"Aside\"");
    window.command(Key::S);
    window.fill("Name", "Old");
    window.expect("A game has that name already");
    window.fill("Name", "../New: 2");
    assert_eq!(window.game_path(), "/home/New 2/game.sheet");

    window.command(Key::O);
    window.click("Another tab's version: game-other-1.sheet");
    assert_eq!(window.text(), "title \"Aside\"");
    window.command(Key::O);
    window.click("Delete New 2");
    window.click("Delete");
    assert_eq!(window.host.text("/home/New 2/game.sheet"), None);
    window.click("Old");
    assert_eq!(window.text(), "title \"Old\"");
}
