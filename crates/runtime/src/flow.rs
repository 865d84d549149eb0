//! Loops, calls and repeats. Their stack is plain data, so that a world can stop and be cloned
//! anywhere inside them.

use crate::selection::Checkpoint;
use crate::{Game, Instance, Limit, World};
use fastloop_program::{ClauseId, Register, SubjectId, Type, limits, register, write_name_key};

/// The room of a longer parameter is given back after its call.
const LARGEST_SPARE_TEXT: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Flow {
    /// An instruction of the marked listing; `None` between frames.
    pub resume_at: Option<u32>,
    /// Only a fault leaves a world part way through the lean listing.
    pub in_lean_listing: bool,
    /// A bit for each depth of event: whether any event of its `else` chain has run.
    pub ran: u128,
    stack: Vec<Entry>,
    /// How many entries are loops and calls.
    depth: usize,
    /// The instances that the running loops over instances visit, the innermost's last.
    turns: Vec<Instance>,
    /// The parameters of the calls that are waiting for an inner one.
    outer_wholes: Vec<i32>,
    outer_decimals: Vec<f64>,
    outer_texts: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    /// An index into the program's loops.
    Loop(u32),
    /// An index into the program's functions.
    Call(u32),
    Repeat,
}

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    nesting: Nesting,
    return_to: u32,
    /// The index register, and what it and the one after it held.
    counter: u32,
    outer_count: [i32; 2],
    passes: i32,
    /// For a loop over instances: its subject, and its next instance in `turns`.
    visiting: Option<(SubjectId, u32)>,
    first_turn: u32,
    outer_ran: u128,
    checkpoint: Checkpoint,
}

/// One loop, call or repeat that the world is inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Caller {
    pub nesting: Nesting,
    /// The clause that started it.
    pub clause: ClauseId,
    /// From 1; 0 for a call, or before a repeat's first pass.
    pub pass: u32,
    /// `None` if it runs until stopped.
    pub passes: Option<u32>,
}

impl Flow {
    pub fn bytes(&self) -> usize {
        let texts = self.outer_texts.iter().map(|text| text.len() + size_of::<String>()).sum::<usize>();
        size_of_val(&*self.stack) + 2 * size_of_val(&*self.turns) + texts
    }
}

impl World {
    /// The loops, calls and repeats that the world is inside, the outermost first.
    pub fn callers(&self) -> Vec<Caller> {
        let code = &self.program().code;
        let listing = if self.flow.in_lean_listing { &code.lean } else { &code.marked };
        let mut indices = rustc_hash::FxHashMap::default();
        let describe = |entry: &Entry| {
            let index =
                indices.insert(entry.counter, entry.outer_count[0]).unwrap_or(self.wholes[entry.counter as usize]);
            Caller {
                nesting: entry.nesting,
                clause: listing.clause_at(entry.return_to - 1).unwrap_or(0),
                pass: if matches!(entry.nesting, Nesting::Call(_)) { 0 } else { index.wrapping_add(1) as u32 },
                passes: (0..i32::MAX).contains(&entry.passes).then_some(entry.passes as u32),
            }
        };
        let mut callers: Vec<_> = self.flow.stack.iter().rev().map(describe).collect();
        callers.reverse();
        callers
    }

    /// How many loops and calls the world is inside.
    pub fn call_depth(&self) -> usize {
        self.flow.depth
    }

    #[inline]
    fn push_entry(&mut self, nesting: Nesting, counter: u32, count: [i32; 2], return_to: usize) {
        let registers = &mut self.wholes[counter as usize..][..2];
        self.flow.stack.push(Entry {
            nesting,
            return_to: return_to as u32,
            counter,
            outer_count: [registers[0], registers[1]],
            passes: count[1],
            visiting: None,
            first_turn: self.flow.turns.len() as u32,
            outer_ran: self.flow.ran,
            checkpoint: self.selections.checkpoint(),
        });
        registers.copy_from_slice(&count);
    }

    #[inline]
    fn deepen(&mut self) -> Result<(), Limit> {
        if self.flow.depth == limits::CALL_DEPTH {
            return Err(Limit::Nesting);
        }
        self.flow.depth += 1;
        Ok(())
    }

    /// Gives the instruction to go back to.
    #[inline]
    pub(crate) fn pop_nesting(&mut self, game: &Game) -> usize {
        let entry = self.flow.stack.pop().expect("the compiler pairs each end with a start");
        self.wholes[entry.counter as usize..][..2].copy_from_slice(&entry.outer_count);
        self.flow.turns.truncate(entry.first_turn as usize);
        self.selections.restore(entry.checkpoint);
        if entry.nesting != Nesting::Repeat {
            self.flow.depth -= 1;
            self.flow.ran = entry.outer_ran;
        }
        if let Nesting::Call(function) = entry.nesting {
            for parameter in game.program().functions[function as usize].parameters.iter().rev() {
                let index = parameter.index as usize;
                match parameter.kind {
                    Type::Whole => self.wholes[index] = self.flow.outer_wholes.pop().unwrap_or_default(),
                    Type::Decimal => self.decimals[index] = self.flow.outer_decimals.pop().unwrap_or_default(),
                    Type::Text => {
                        let outer = self.flow.outer_texts.pop().unwrap_or_default();
                        let mut used = std::mem::replace(&mut self.texts[index], outer);
                        used.clear();
                        self.scratch.spare_texts.extend(Some(used).filter(|it| it.capacity() <= LARGEST_SPARE_TEXT));
                    }
                }
            }
        }
        entry.return_to as usize
    }

    /// Gives whether there is a first pass. -1 passes, compared without its sign, is as good as endless.
    pub(crate) fn start_loop(&mut self, game: &Game, id: u32, passes: i32, return_to: usize) -> Result<bool, Limit> {
        if passes < 1 && passes != -1 {
            return Ok(false);
        }
        self.deepen()?;
        self.push_entry(Nesting::Loop(id), game.program().loops[id as usize].index_register, [0, passes], return_to);
        self.selections.start_afresh();
        Ok(true)
    }

    pub(crate) fn loop_named(&mut self, game: &Game, name: u32) -> Result<Option<u32>, Limit> {
        self.charge(8 + self.texts[name as usize].len() / 8)?;
        write_name_key(&self.texts[name as usize], &mut self.scratch.name_key);
        Ok(game.loops_by_name.get(&self.scratch.name_key).copied())
    }

    pub(crate) fn start_loop_over(
        &mut self,
        game: &Game,
        id: u32,
        subject: SubjectId,
        return_to: usize,
    ) -> Result<(), Limit> {
        self.deepen()?;
        self.visit_selected(
            game,
            Nesting::Loop(id),
            game.program().loops[id as usize].index_register,
            subject,
            return_to,
        )?;
        self.selections.start_afresh();
        Ok(())
    }

    pub(crate) fn begin_for_each(&mut self, game: &Game, subject: SubjectId, pc: usize) -> Result<(), Limit> {
        self.visit_selected(game, Nesting::Repeat, register::REPEAT_INDEX, subject, pc)
    }

    fn visit_selected(
        &mut self,
        game: &Game,
        nesting: Nesting,
        counter: u32,
        subject: SubjectId,
        pc: usize,
    ) -> Result<(), Limit> {
        let count = self.selected_count(game, subject);
        self.reserve(2 * count * size_of::<Instance>())?;
        self.charge(count)?;
        self.push_entry(nesting, counter, [-1, count as i32], pc);
        let mut turns = std::mem::take(&mut self.flow.turns);
        let first = turns.len() as u32;
        self.list_selected(game, subject, usize::MAX, &mut turns);
        self.flow.turns = turns;
        if let Some(entry) = self.flow.stack.last_mut() {
            entry.visiting = Some((subject, first));
        }
        Ok(())
    }

    pub(crate) fn begin_repeat(&mut self, passes: i32, pc: usize) {
        self.push_entry(Nesting::Repeat, register::REPEAT_INDEX, [-1, passes.max(0)], pc);
    }

    /// Goes back to the selection as it stood, and gives whether there is another pass.
    #[inline]
    pub(crate) fn next_turn(&mut self, game: &Game, counter: u32) -> bool {
        let entry = self.flow.stack.last_mut().expect("the compiler puts each turn inside a start");
        let (turns, tables) = (&self.flow.turns, &self.tables);
        self.selections.next_pass(entry.checkpoint, entry.nesting != Nesting::Repeat);
        if let Some((subject, next)) = &mut entry.visiting {
            let waiting = &turns[*next as usize..];
            let Some(skipped) = waiting.iter().position(|each| tables[each.object as usize].is_living(each.row)) else {
                return false;
            };
            *next += skipped as u32 + 1;
            self.selections.select_only(game.members(*subject), waiting[skipped]);
            self.selections.hold();
        }
        count_pass(&mut self.wholes, counter)
    }

    pub(crate) fn call(
        &mut self,
        game: &Game,
        function: u32,
        arguments: &[Register],
        return_to: usize,
    ) -> Result<(), Limit> {
        self.deepen()?;
        self.push_entry(Nesting::Call(function), register::REPEAT_INDEX, [0, 0], return_to);
        self.selections.hold();
        for (parameter, argument) in game.program().functions[function as usize].parameters.iter().zip(arguments) {
            let (to, from) = (parameter.index as usize, argument.index as usize);
            match parameter.kind {
                Type::Whole => {
                    self.flow.outer_wholes.push(self.wholes[to]);
                    self.wholes[to] = self.wholes[from];
                }
                Type::Decimal => {
                    self.flow.outer_decimals.push(self.decimals[to]);
                    self.decimals[to] = self.decimals[from];
                }
                Type::Text => {
                    let spare = self.scratch.spare_texts.pop().unwrap_or_default();
                    self.flow.outer_texts.push(std::mem::replace(&mut self.texts[to], spare));
                    self.texts.swap(to, from);
                }
            }
        }
        Ok(())
    }
}

/// Counts a pass, and gives whether there is another.
#[inline(always)]
pub(crate) fn count_pass(wholes: &mut [i32], counter: u32) -> bool {
    let passes = wholes[counter as usize + 1];
    let next = wholes[counter as usize].wrapping_add(1);
    let another = (next as u32) < passes as u32;
    if another {
        wholes[counter as usize] = next;
    }
    another
}
