//! A program made ready to run: what all of its worlds share and none changes.

use crate::collision::{Atlas, LARGEST_FOOTPRINT, Mask, Stage};
use crate::native::Accelerator;
use fastloop_program::{
    Ability, AnimationNameId, Clock, Column, Flips, IndexVec, LevelId, LoopId, MaskMode, Object, ObjectId, Point,
    Program, Size, SubjectId, Terrain, limits, name_key,
};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

pub struct Game {
    program: Arc<Program>,
    /// One for each object, then an empty one for [`Game::nobody`].
    pub(crate) silhouettes: IndexVec<ObjectId, Silhouette>,
    pub(crate) loops_by_name: FxHashMap<String, LoopId>,
    pub(crate) levels_by_name: FxHashMap<String, LevelId>,
    /// Few games ask for these.
    values_by_name: OnceLock<IndexVec<ObjectId, FxHashMap<String, Column>>>,
    pub(crate) animations_by_name: FxHashMap<String, AnimationNameId>,
    /// The place of each animation among its object's.
    pub(crate) animations: FxHashMap<(ObjectId, AnimationNameId), i32>,
    /// The scale past which one of the object's pictures would be too large.
    pub(crate) largest_scales: IndexVec<ObjectId, f64>,
    /// The objects whose instances change with no event.
    pub(crate) animated_objects: Vec<ObjectId>,
    pub(crate) timed_objects: Vec<ObjectId>,
    pub(crate) moving_objects: Vec<ObjectId>,
    pub(crate) freezable_objects: Vec<ObjectId>,
    pub(crate) attachable_objects: Vec<ObjectId>,
    /// How much of the frame's number the backdrops' pictures go by.
    pub(crate) backdrop_clock: Clock,
    /// For each kind of backdrop, the objects whose instances can count as one.
    solid_objects: Vec<(Terrain, Vec<ObjectId>)>,
    /// One for each way of flipping the object.
    masks: IndexVec<ObjectId, [OnceLock<Mask>; 4]>,
    stages: IndexVec<LevelId, OnceLock<Stage>>,
    atlases: IndexVec<LevelId, OnceLock<Atlas>>,
    pub(crate) accelerator: OnceLock<Box<dyn Accelerator>>,
}

/// What a test of overlap needs to know of an object, kept small and close together.
#[derive(Clone, Copy, Default)]
pub struct Silhouette {
    pub size: Size,
    pub hot_spot: Point,
    pub is_box: bool,
    pub fixed_to_screen: bool,
    /// Its box and mask can change, so `size` and `is_box` may not hold.
    pub is_posed: bool,
    /// They do hold while it is neither turned nor scaled.
    pub is_posed_only_by_turning: bool,
    /// What is drawn can differ from its look.
    pub has_own_picture: bool,
}

impl Silhouette {
    /// While its instance is not posed.
    #[inline]
    pub fn has_footprint(&self) -> bool {
        !self.fixed_to_screen && (1..=LARGEST_FOOTPRINT).contains(&self.size.longer_side())
    }

    fn of(object: &Object) -> Silhouette {
        let can_turn = object.abilities.has(Ability::Turning);
        Silhouette {
            size: object.look.size(),
            hot_spot: object.hot_spot,
            is_box: object.look.is_box(),
            fixed_to_screen: object.fixed_to_screen,
            is_posed: match object.appearance.mask {
                MaskMode::Turning => can_turn,
                MaskMode::Fixed => false,
                MaskMode::FollowsPicture => true,
            },
            is_posed_only_by_turning: object.appearance.mask == MaskMode::Turning && largest_scale(object) >= 1.0,
            has_own_picture: can_turn || object.appearance.first_cel().is_some(),
        }
    }
}

impl Game {
    pub fn new(program: Arc<Program>) -> Arc<Game> {
        let mut game = Game {
            silhouettes: program.objects.iter().map(Silhouette::of).collect(),
            loops_by_name: program.loops.iter_enumerated().map(|(id, each)| (name_key(&each.name), id)).collect(),
            levels_by_name: program.levels.iter_enumerated().map(|(id, each)| (name_key(&each.name), id)).collect(),
            values_by_name: OnceLock::new(),
            animations_by_name: FxHashMap::default(),
            animations: FxHashMap::default(),
            largest_scales: program.objects.iter().map(largest_scale).collect(),
            animated_objects: Vec::new(),
            timed_objects: Vec::new(),
            moving_objects: Vec::new(),
            freezable_objects: Vec::new(),
            attachable_objects: Vec::new(),
            backdrop_clock: program.backdrops.iter().fold(Clock::Unread, |clock, each| clock.union(each.clock())),
            solid_objects: Vec::new(),
            masks: program.objects.iter().map(|_| Default::default()).collect(),
            stages: program.levels.iter().map(|_| OnceLock::new()).collect(),
            atlases: program.levels.iter().map(|_| OnceLock::new()).collect(),
            accelerator: OnceLock::new(),
            program: program.clone(),
        };
        game.silhouettes.push(Silhouette::default());
        for (id, object) in program.objects.iter_enumerated() {
            game.note_abilities(id, object);
        }
        Arc::new(game)
    }

    fn note_abilities(&mut self, id: ObjectId, object: &Object) {
        for (place, animation) in (0..).zip(&object.appearance.animations) {
            self.animations.entry((id, animation.name_id)).or_insert(place);
            self.animations_by_name.insert(name_key(&animation.name), animation.name_id);
        }
        if !object.appearance.animations.is_empty() {
            self.animated_objects.push(id);
        }
        if !object.timers.is_empty() {
            self.timed_objects.push(id);
        }
        if object.abilities.has(Ability::Motion) {
            self.moving_objects.push(id);
        }
        if object.abilities.has(Ability::Freezing) {
            self.freezable_objects.push(id);
        }
        if object.abilities.has(Ability::Attaching) {
            self.attachable_objects.push(id);
        }
        if object.abilities.has(Ability::Solid) && !object.fixed_to_screen {
            let terrain = Terrain::kind(object.solid_as);
            match self.solid_objects.iter_mut().find(|(kind, _)| *kind == terrain) {
                Some((_, objects)) => objects.push(id),
                None => self.solid_objects.push((terrain, vec![id])),
            }
        }
    }

    #[inline]
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn stage(&self, level: LevelId) -> &Stage {
        self.stages[level].get_or_init(|| Stage::new(&self.program, level))
    }

    #[inline]
    pub(crate) fn atlas(&self, level: LevelId) -> &Atlas {
        self.atlases[level].get_or_init(|| Atlas::new(self, level))
    }

    #[inline]
    pub fn members(&self, subject: SubjectId) -> &[ObjectId] {
        &self.program.subjects[subject].members
    }

    #[inline]
    pub fn is_member(&self, object: ObjectId, subject: SubjectId) -> bool {
        SubjectId::from(object) == subject || self.members(subject).binary_search(&object).is_ok()
    }

    /// The table that a subject with nothing selected is read from: every value in it is 0 or "".
    #[inline]
    pub fn nobody(&self) -> ObjectId {
        self.program.objects.len_idx()
    }

    /// The objects whose instances can count as that terrain.
    #[inline]
    pub fn solid_objects(&self, terrain: Terrain) -> &[ObjectId] {
        match self.solid_objects.iter().find(|(kind, _)| *kind == terrain) {
            Some((_, objects)) => objects,
            None => &[],
        }
    }

    pub(crate) fn value_named(&self, object: ObjectId, key: &str) -> Option<Column> {
        let of_object =
            |object: &Object| object.values.iter().map(|(name, column)| (name_key(name), *column)).collect();
        let all = self.values_by_name.get_or_init(|| self.program.objects.iter().map(of_object).collect());
        all.get(object)?.get(key).copied()
    }

    pub(crate) fn mask(&self, object: ObjectId, flips: Flips) -> &Mask {
        let way = usize::from(flips.x) * 2 + usize::from(flips.y);
        self.masks[object][way].get_or_init(|| Mask::of_look(&self.program.objects[object].look, flips))
    }
}

fn largest_scale(object: &Object) -> f64 {
    let cels = object.appearance.animations.iter().flat_map(|animation| &animation.cels);
    let mut longest = object.look.size().longer_side();
    let marks = object.appearance.animations.iter().flat_map(|animation| &animation.marks);
    for cel in cels.chain(&object.appearance.still).chain(marks.flat_map(|marks| &marks.mask)) {
        longest = longest.max(cel.look.size().longer_side());
    }
    f64::from(limits::PICTURE_SIDE) / f64::from(longest)
}
