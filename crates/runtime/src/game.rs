//! A program made ready to run: what all of its worlds share and none changes.

use crate::mask::Mask;
use crate::natives::{self, Native};
use crate::stage::Stage;
use fastloop_program::{Code, LevelId, ObjectId, Program, SubjectId, name_key};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

pub struct Game {
    program: Arc<Program>,
    pub(crate) natives: Vec<Native>,
    /// One for each object, then an empty one for [`Game::nobody`].
    pub(crate) outlines: Vec<Outline>,
    pub(crate) loops_by_name: FxHashMap<String, u32>,
    /// For each object, one for each way of flipping it.
    masks: Vec<[OnceLock<Mask>; 4]>,
    stages: Vec<OnceLock<Stage>>,
}

/// What a test of overlap needs to know of an object, kept small and close together.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outline {
    pub size: (i32, i32),
    pub hot_spot: (i32, i32),
    pub is_box: bool,
    pub fixed_to_screen: bool,
}

/// The code being run, which is the game's own or a probe's.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub game: &'a Game,
    pub code: &'a Code,
    pub natives: &'a [Native],
}

impl Game {
    pub fn new(program: Arc<Program>) -> Arc<Game> {
        let outlines = program.objects.iter().map(|object| Outline {
            size: (object.look.width, object.look.height),
            hot_spot: object.hot_spot,
            is_box: object.look.is_box(),
            fixed_to_screen: object.fixed_to_screen,
        });
        Arc::new(Game {
            natives: natives::link(&program.code),
            outlines: outlines.chain([Outline::default()]).collect(),
            loops_by_name: program.loops.iter().zip(0..).map(|(each, id)| (name_key(&each.name), id)).collect(),
            masks: program.objects.iter().map(|_| Default::default()).collect(),
            stages: program.levels.iter().map(|_| OnceLock::new()).collect(),
            program,
        })
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn stage(&self, level: LevelId) -> &Stage {
        self.stages[level as usize].get_or_init(|| Stage::new(&self.program.levels[level as usize].backdrops))
    }

    pub(crate) fn context(&self) -> Context<'_> {
        Context { game: self, code: &self.program.code, natives: &self.natives }
    }

    #[inline]
    pub(crate) fn members(&self, subject: SubjectId) -> &[ObjectId] {
        &self.program.subjects[subject as usize].members
    }

    pub(crate) fn is_member(&self, object: ObjectId, subject: SubjectId) -> bool {
        object == subject || self.members(subject).binary_search(&object).is_ok()
    }

    /// The table that a subject with nothing selected is read from: every value in it is 0 or "".
    #[inline]
    pub(crate) fn nobody(&self) -> ObjectId {
        self.program.objects.len() as ObjectId
    }

    pub(crate) fn mask(&self, object: ObjectId, flips: (bool, bool)) -> &Mask {
        self.masks[object as usize][usize::from(flips.0) * 2 + usize::from(flips.1)]
            .get_or_init(|| Mask::new(&self.program.objects[object as usize].look, flips, None))
    }
}
