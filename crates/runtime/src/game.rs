//! A program made ready to run: what all of its worlds share and none changes.

use crate::mask::Mask;
use crate::natives::{self, Native};
use crate::posed_overlap::PosedMasks;
use crate::stage::Stage;
use crate::{abilities, pose};
use fastloop_program::{Ability, Code, Layer, LevelId, MaskMode, Object, ObjectId, Program, SubjectId, name_key};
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
    pub(crate) posed_masks: PosedMasks,
    pub(crate) largest_scales: Vec<f64>,
    /// Those with animations, timers or a direction.
    pub(crate) restless_objects: Vec<ObjectId>,
    /// Those whose instances can count as backdrops, each with the kind.
    pub(crate) solid_objects: Vec<(ObjectId, Layer)>,
}

/// What a test of overlap needs to know of an object, kept small and close together.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outline {
    pub size: (i32, i32),
    pub hot_spot: (i32, i32),
    pub is_box: bool,
    pub fixed_to_screen: bool,
    /// Its box and mask can change, so `size` and `is_box` may not hold.
    pub is_posed: bool,
    /// What is drawn can differ from its look.
    pub has_own_picture: bool,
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
        let objects = || (0..).zip(&program.objects);
        let solid_objects: Vec<_> = objects()
            .filter(|(_, object)| object.abilities.has(Ability::Solid) && !object.fixed_to_screen)
            .map(|(id, object)| (id, Layer::kind(object.solid_as)))
            .collect();
        let is_posed = |object: &Object| match object.appearance.mask {
            MaskMode::Turning => object.abilities.has(Ability::Turning),
            mode => mode == MaskMode::FollowsPicture,
        };
        let outlines = program.objects.iter().map(|object| Outline {
            size: (object.look.width, object.look.height),
            hot_spot: object.hot_spot,
            is_box: object.look.is_box(),
            fixed_to_screen: object.fixed_to_screen,
            is_posed: is_posed(object),
            has_own_picture: object.appearance.first_frame().is_some() || object.abilities.has(Ability::Turning),
        });
        Arc::new(Game {
            natives: natives::link(&program.code),
            outlines: outlines.chain([Outline::default()]).collect(),
            loops_by_name: program.loops.iter().zip(0..).map(|(each, id)| (name_key(&each.name), id)).collect(),
            masks: program.objects.iter().map(|_| Default::default()).collect(),
            stages: program.levels.iter().map(|_| OnceLock::new()).collect(),
            posed_masks: PosedMasks::default(),
            largest_scales: program.objects.iter().map(pose::largest_scale).collect(),
            restless_objects: objects().filter(|each| abilities::acts_by_itself(each.1)).map(|each| each.0).collect(),
            solid_objects,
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
