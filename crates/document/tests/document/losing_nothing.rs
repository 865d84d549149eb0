//! Edits, saves, kills, recoveries and outside changes, in any order.
//!
//! Each line that anyone writes is unlike any other. It must stay in the editor, a file or a draft until the user
//! has been shown it and has given it up, or another program has removed it.

use fastloop_document::gestures::{Change, Edit, Rewrite};
use fastloop_document::{Conflict, Contents, Drafts, Library, Obstacle, Origin, Project, Side};
use fastloop_host::{Files, Memory, read_text};
use fastloop_syntax::FileId;
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const GAME: &str = "include \"lib/part.sheet\"\n";

type Lines = BTreeSet<u32>;

fn lines_in(text: &str) -> Lines {
    text.split('@').skip(1).map(|rest| rest.split(';').next().unwrap().parse().unwrap()).collect()
}

struct Desk {
    rng: Rng,
    host: Arc<Memory>,
    project: Project,
    drafts: Drafts,
    written: u32,
    /// The lines that must not be lost.
    wanted: Lines,
    /// Those typed too lately to be in a draft.
    fresh: Lines,
    /// How often each kind of question was asked.
    asked: BTreeMap<&'static str, u32>,
}

impl Desk {
    fn new(seed: u64) -> Desk {
        let host = Arc::new(Memory::default());
        host.put("/games/0/game.sheet", GAME);
        host.put("/games/0/lib/part.sheet", "");
        host.put("/games/0/test.replay", "");
        Desk {
            rng: Rng::with_seed(seed),
            project: Project::open(host.clone(), Origin::Disk("/games/0".into())).unwrap(),
            drafts: Drafts::new(host.clone()).unwrap(),
            host,
            written: 0,
            wanted: Lines::new(),
            fresh: Lines::new(),
            asked: BTreeMap::new(),
        }
    }

    fn new_line(&mut self) -> String {
        self.written += 1;
        self.wanted.insert(self.written);
        format!("// @{};\n", self.written)
    }

    fn new_folder(&mut self) -> PathBuf {
        self.written += 1;
        format!("/games/{}", self.written).into()
    }

    fn give_up(&mut self, lines: &Lines) {
        self.wanted.retain(|line| !lines.contains(line));
    }

    fn on_disk(&self, path: &Path) -> Lines {
        match self.host.list(path) {
            Ok(inside) => inside.iter().flat_map(|path| self.on_disk(path)).collect(),
            Err(_) => lines_in(&self.host.text(path).unwrap_or_default()),
        }
    }

    fn sheets(&self) -> [PathBuf; 3] {
        ["game.sheet", "lib/part.sheet", "test.replay"].map(|name| self.project.path().with_file_name(name))
    }

    fn in_editor(&self) -> Lines {
        let read = |path: &PathBuf| self.project.files().read(path, u64::MAX).unwrap_or_default();
        self.sheets().iter().flat_map(|path| lines_in(&String::from_utf8_lossy(&read(path)))).collect()
    }

    fn type_a_line(&mut self) {
        let file = FileId::new(self.rng.usize(..self.project.compiled().sources.files.len()));
        let end = self.project.text(file).len();
        let edit = Edit { file, range: end..end, text: self.new_line() };
        self.fresh.insert(self.written);
        self.project.apply(Change::from(edit), None).unwrap();
    }

    /// As a renaming does.
    fn rewrite_the_test(&mut self) {
        let [.., path] = self.sheets();
        let Ok(old) = read_text(self.project.files(), &path, u64::MAX) else { return };
        let new = old.clone() + &self.new_line();
        self.fresh.insert(self.written);
        self.project.apply(Change { rewrites: vec![Rewrite { path, old, new }], ..Change::default() }, None).unwrap();
    }

    fn undo_or_redo(&mut self) {
        let before = self.in_editor();
        if self.rng.u8(..3) == 0 {
            self.project.redo();
        } else {
            self.project.undo();
        }
        self.give_up(&(&before - &self.in_editor()));
    }

    fn change_outside(&mut self) {
        let path = self.sheets()[self.rng.usize(..3)].clone();
        let Ok(mut bytes) = self.host.read(&path, u64::MAX) else { return };
        match self.rng.u8(..6) {
            0 => {
                self.give_up(&self.on_disk(&path));
                return self.host.delete(path);
            }
            1 => {
                self.give_up(&self.on_disk(&path));
                bytes = if path.ends_with("game.sheet") { GAME.into() } else { Vec::new() };
            }
            2 => bytes.extend(b"// caf\xe9\n"),
            _ => {}
        }
        bytes.extend(self.new_line().bytes());
        self.host.put(path, bytes);
    }

    fn rename_folder(&mut self) {
        let new = self.new_folder();
        self.host.rename(self.project.path().parent().unwrap(), new);
    }

    fn wait(&mut self) {
        while let Some(wait) = self.drafts.follow(&self.project).unwrap() {
            assert!(wait <= Duration::from_secs(1));
            self.host.pass_time(wait);
        }
        self.host.run_jobs();
        self.fresh.clear();
    }

    fn shown(&mut self, conflict: &Conflict, side: Side) {
        let differences = conflict.theirs.differences(&conflict.mine);
        for difference in differences.iter().filter(|difference| difference.side == side) {
            self.give_up(&lines_in(&difference.text));
        }
    }

    fn answer(&mut self, obstacle: Obstacle) {
        let kind = match (obstacle, self.rng.u8(..3)) {
            (_, 0) | (Obstacle::Failed(_), _) => "put off",
            (Obstacle::Changed(conflict), 1) => {
                self.shown(&conflict, Side::File);
                // The file may change again while the question is open.
                if self.rng.bool() {
                    self.change_outside();
                }
                self.project.keep_mine(&conflict);
                "keep mine"
            }
            (Obstacle::Changed(conflict), _) => {
                self.shown(&conflict, Side::Editor);
                self.project.take_theirs(&conflict);
                "take theirs"
            }
            (Obstacle::Occupied(conflict), _) => {
                self.shown(&conflict, Side::File);
                self.save_as(&conflict.path, &conflict.theirs);
                "replace"
            }
            (Obstacle::FolderGone { folder, moved_to: Some(to) }, 1) => {
                self.project.follow_folder(&folder, &to);
                "follow"
            }
            (Obstacle::FolderGone { folder, .. }, _) => {
                self.project.remake_folder(&folder).unwrap();
                "make again"
            }
        };
        *self.asked.entry(kind).or_default() += 1;
    }

    fn after_saving(&mut self, outcome: Result<(), Obstacle>) {
        match outcome {
            Ok(()) => {
                assert!(
                    self.project.text(FileId::MAIN).as_str() == self.host.text(self.project.path()).unwrap()
                        || self.is_in_conflict()
                );
                self.drafts.keep_now(&self.project).unwrap();
            }
            Err(obstacle) => self.answer(obstacle),
        }
    }

    fn is_in_conflict(&mut self) -> bool {
        !self.project.check_disk().is_empty()
    }

    fn save_as(&mut self, path: &Path, agreed: &Contents) {
        let outcome = self.project.save_as(path, agreed);
        self.after_saving(outcome);
    }

    fn save_elsewhere(&mut self) {
        let path = self.new_folder().join("game.sheet");
        if self.rng.bool() {
            let line = self.new_line();
            self.host.put(&path, line);
        }
        self.save_as(&path, &Contents::Absent);
    }

    fn kill_and_start_again(&mut self) {
        drop(self.host.take_jobs());
        self.give_up(&(&self.fresh - &self.on_disk("/".as_ref())));
        let origin = Origin::Disk(self.project.path().to_owned());
        self.project = Project::open(self.host.clone(), origin).unwrap_or_else(|_| {
            let path = self.new_folder().join("game.sheet");
            self.host.put(&path, GAME);
            self.host.put(path.with_file_name("lib/part.sheet"), "");
            Project::open(self.host.clone(), Origin::Disk(path)).unwrap()
        });
        self.drafts = Drafts::new(self.host.clone()).unwrap();
        let mut abandoned = self.drafts.abandoned();
        if abandoned.is_empty() || self.rng.u8(..4) == 0 {
            return;
        }
        let draft = abandoned.swap_remove(self.rng.usize(..abandoned.len()));
        if let Ok(project) = draft.recover(&Library::default(), &mut self.drafts) {
            self.project = project;
            *self.asked.entry("recover").or_default() += 1;
        }
    }

    fn act(&mut self) -> u8 {
        let deed = self.rng.u8(..20);
        match deed {
            0..3 => self.type_a_line(),
            3 => self.rewrite_the_test(),
            4..6 => self.undo_or_redo(),
            6..9 => self.change_outside(),
            9 => self.rename_folder(),
            10..12 => self.wait(),
            12..14 => {
                for obstacle in self.project.check_disk() {
                    self.answer(obstacle);
                }
            }
            14..17 => {
                let outcome = self.project.save();
                self.after_saving(outcome);
            }
            17 => self.save_elsewhere(),
            _ => self.kill_and_start_again(),
        }
        self.project.settle();
        deed
    }
}

#[test]
fn no_line_is_lost_unasked() {
    let mut asked: BTreeMap<_, u32> = BTreeMap::new();
    for seed in 0..100 {
        let mut desk = Desk::new(seed);
        let mut deeds = Vec::new();
        for _ in 0..60 {
            deeds.push(desk.act());
            let kept = &desk.in_editor() | &desk.on_disk("/".as_ref());
            let lost = &desk.wanted - &kept;
            assert!(lost.is_empty(), "seed {seed} lost {lost:?} after {deeds:?}");
        }
        for (kind, count) in desk.asked {
            *asked.entry(kind).or_default() += count;
        }
    }
    assert!(asked.len() == 7 && asked.values().all(|&count| count > 5), "{asked:?}");
}
