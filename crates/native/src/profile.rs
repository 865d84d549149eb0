//! What the interpreter has met at each instruction, in one level. It chooses what is compiled, and never what happens.

use fastloop_program::{Address, KernelId, ObjectId, Op, SubjectId};
use fastloop_runtime::{Game, World};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU16, AtomicU64, Ordering::Relaxed};

pub(crate) const REACHED: u8 = 1;
/// How many instances its subject had. For the start of a group's turns, `ONE` is the starter's `self` alone.
pub(crate) const NONE: u8 = 2;
pub(crate) const ONE: u8 = 4;
pub(crate) const MANY: u8 = 8;
/// What its quick form takes for granted has not held.
pub(crate) const UNUSUAL: u8 = 16;
/// Native code that starts here has been entered with a selection that its event had narrowed.
pub(crate) const NARROWED: u8 = 32;
/// The interpreter has come here so often that native code is to start here too.
const ENTRY: u8 = 64;

/// Of an object: it has been bound as the only row of its table, and as anything else.
const SINGLE: u8 = 1;
const NOT_SINGLE: u8 = 2;

const MOST_NEW_ENTRIES: usize = 8;

pub(crate) struct Profile {
    notes: Box<[AtomicU8]>,
    /// A bit for each object that the instruction was about, by its number modulo 64.
    objects: Box<[AtomicU64]>,
    singles: Box<[AtomicU8]>,
    /// How often the interpreter has started a pass there, or come back from a call.
    heat: Box<[AtomicU16]>,
    has_news: AtomicBool,
}

/// A profile that no longer changes.
pub(crate) struct Notes {
    notes: Vec<u8>,
    objects: Vec<u64>,
    singles: Vec<u8>,
}

fn bit(object: ObjectId) -> u64 {
    1 << (object.raw() % 64)
}

impl Profile {
    pub fn new(game: &Game) -> Profile {
        let ops = &game.program().code.lean.ops;
        Profile {
            notes: ops.iter().map(|_| AtomicU8::new(0)).collect(),
            objects: ops.iter().map(|_| AtomicU64::new(0)).collect(),
            singles: game.program().objects.iter().map(|_| AtomicU8::new(0)).collect(),
            heat: ops.iter().map(|_| AtomicU16::new(0)).collect(),
            has_news: AtomicBool::new(false),
        }
    }

    /// Gives whether that is news. Threads write only news, so that they do not slow each other.
    fn add(&self, notes: &AtomicU8, new: u8) -> bool {
        let is_news = notes.load(Relaxed) & new != new;
        if is_news {
            notes.fetch_or(new, Relaxed);
            self.has_news.store(true, Relaxed);
        }
        is_news
    }

    pub fn note(&self, address: Address, new: u8) -> bool {
        self.add(&self.notes[address.index()], new)
    }

    fn note_object(&self, address: Address, object: ObjectId) {
        let objects = &self.objects[address.index()];
        if objects.load(Relaxed) & bit(object) == 0 {
            objects.fetch_or(bit(object), Relaxed);
            self.has_news.store(true, Relaxed);
        }
    }

    /// Call it before the instruction runs. Gives whether there is any news.
    pub fn observe(&self, world: &World, game: &Game, address: Address) -> bool {
        let code = &game.program().code;
        let unless_afresh = || if world.is_afresh() { 0 } else { UNUSUAL };
        let met = match code.lean.ops[address.index()] {
            Op::Bind { subject, kernel, .. } => {
                let count = self.observe_subject(world, game, subject);
                if count != ONE {
                    self.observe_kernel(world, game, address, kernel);
                }
                count
            }
            Op::RunKernel { kernel, .. } => {
                self.observe_kernel(world, game, address, kernel);
                self.observe_subject(world, game, code.kernels[kernel].subjects[0])
            }
            Op::BindFirst { subject } => self.observe_subject(world, game, subject),
            Op::BeginUse { kernel } => {
                code.kernels[kernel].subjects.first().map_or(ONE, |&lead| self.observe_subject(world, game, lead))
            }
            Op::BeginTurns { subject, among, .. } if world.alone_in(game, subject, among).is_some() => ONE,
            Op::BeginTurns { .. } => MANY,
            Op::StartLoop { .. } | Op::StartLoopOver { .. } | Op::CallPhrase { .. } => unless_afresh(),
            Op::UnlessOnBackdrop { subject, .. } | Op::LoadEdge { subject, .. } => {
                self.note_object(address, world.cursor(subject).object);
                0
            }
            _ => 0,
        };
        self.note(address, REACHED | met)
    }

    fn observe_subject(&self, world: &World, game: &Game, subject: SubjectId) -> u8 {
        if let Some(object) = game.program().as_object(subject) {
            self.add(&self.singles[object.index()], if world.is_single(game, object) { SINGLE } else { NOT_SINGLE });
        }
        match world.only_selected(game, subject) {
            Some(_) => ONE,
            None if world.selected_count(game, subject) == 0 => NONE,
            None => MANY,
        }
    }

    fn observe_kernel(&self, world: &World, game: &Game, address: Address, kernel: KernelId) {
        let lead = game.program().code.kernels[kernel].subjects[0];
        for &object in game.members(lead) {
            if world.selected_count(game, object.into()) > 0 {
                self.note_object(address, object);
            }
        }
        if lead == game.program().own_subject() {
            self.note_object(address, world.cursor(lead).object);
        }
    }

    /// Native code has found the world not as it expects at its start.
    pub fn observe_refusal(&self, world: &World, game: &Game, address: Address) {
        if !world.is_at_mark() {
            self.note(address, NARROWED);
        }
        for (object, notes) in game.program().objects.indices().zip(&self.singles) {
            if notes.load(Relaxed) == SINGLE && !world.is_single(game, object) {
                self.add(notes, NOT_SINGLE);
            }
        }
    }

    pub fn warm(&self, address: Address) {
        let heat = &self.heat[address.index()];
        heat.store(heat.load(Relaxed).saturating_add(1), Relaxed);
    }

    pub fn has_news(&self) -> bool {
        self.has_news.load(Relaxed)
    }

    pub fn has_seen_start(&self) -> bool {
        self.notes[0].load(Relaxed) & REACHED != 0
    }

    /// Makes entries of the hottest places, and gives whether there were any.
    pub fn add_entries(&self, least_heat: u16) -> bool {
        let mut hot = Vec::new();
        for (at, heat) in self.heat.iter().enumerate() {
            if heat.load(Relaxed) >= least_heat && self.notes[at].load(Relaxed) & ENTRY == 0 {
                hot.push((heat.load(Relaxed), at));
            }
        }
        hot.sort_unstable();
        for &(_, at) in hot.iter().rev().take(MOST_NEW_ENTRIES) {
            self.add(&self.notes[at], ENTRY);
        }
        !hot.is_empty()
    }

    pub fn forget_heat(&self) {
        for heat in &self.heat {
            heat.store(0, Relaxed);
        }
    }

    pub fn take_notes(&self) -> Notes {
        self.has_news.store(false, Relaxed);
        Notes {
            notes: self.notes.iter().map(|notes| notes.load(Relaxed)).collect(),
            objects: self.objects.iter().map(|objects| objects.load(Relaxed)).collect(),
            singles: self.singles.iter().map(|notes| notes.load(Relaxed)).collect(),
        }
    }
}

impl Notes {
    /// Whether it has any of these.
    pub fn has(&self, at: u32, notes: u8) -> bool {
        self.notes[at as usize] & notes != 0
    }

    pub fn may_have_met(&self, at: u32, object: ObjectId) -> bool {
        self.objects[at as usize] & bit(object) != 0
    }

    pub fn is_always_single(&self, object: ObjectId) -> bool {
        self.singles[object.index()] == SINGLE
    }

    pub fn entries(&self) -> impl Iterator<Item = u32> {
        (0..self.notes.len() as u32).filter(|&at| at == 0 || self.has(at, ENTRY))
    }
}
