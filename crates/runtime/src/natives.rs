//! The functions behind the phrases that need no instruction of their own.
//!
//! The vocabulary names one of these and gives its operands in order. It is called once for each
//! instance that the clause visits.

use crate::arithmetic::{self, a_number, cosine, random_below, sine};
use crate::overlap::Solid;
use crate::world::{Change, OUTPUT_BYTES, PAIR_BYTES};
use crate::{Game, Instance, Limit, Output, Rect, World, abilities, everyday, lists, sound};
use fastloop_program::{Binary, Code, Column, Layer, Level, NativeCall, Operand, Type};
use std::fmt::Write;

pub(crate) type Native = fn(&mut Call<'_>) -> Result<(), Limit>;

pub(crate) fn link(code: &Code) -> Vec<Native> {
    let find =
        |call: &NativeCall| named(&call.name).unwrap_or_else(|| panic!("the runtime has no function `{}`", call.name));
    code.natives.iter().map(find).collect()
}

fn named(name: &str) -> Option<Native> {
    Some(match name {
        "round" => |call| call.give(call.decimal(0).round() as i32),
        "floor" => |call| call.give(call.decimal(0).floor() as i32),
        "ceil" => |call| call.give(call.decimal(0).ceil() as i32),
        "sqrt" => |call| call.give_decimal(call.decimal(0).sqrt()),
        "sin" => |call| call.give_decimal(sine(call.decimal(0))),
        "cos" => |call| call.give_decimal(cosine(call.decimal(0))),
        "tan" => |call| {
            call.give_decimal(arithmetic::decimal(Binary::Divide, sine(call.decimal(0)), cosine(call.decimal(0))))
        },
        "atan2" => |call| call.give_decimal(libm::atan2(call.decimal(0) + 0.0, call.decimal(1) + 0.0).to_degrees()),
        "distance" => {
            |call| call.give_decimal(libm::hypot(call.decimal(2) - call.decimal(0), call.decimal(3) - call.decimal(1)))
        }
        "random" => |call| {
            let bound = call.whole(0);
            let number = random_below(&mut call.world.state.random, bound);
            call.give(number)
        },

        "str" => |call| {
            let number = call.decimal(0) + 0.0;
            call.world.charge(8)?;
            call.give_text(24, |_, text| _ = write!(text, "{number}"))
        },
        "val" => |call| {
            call.world.charge(4 + call.text(0).len() / 16)?;
            call.give_decimal(call.text(0).trim().parse().ok().filter(|number: &f64| number.is_finite()).unwrap_or(0.0))
        },
        "len" => |call| {
            call.world.charge(call.text(0).len() / 64)?;
            call.give(call.text(0).chars().count() as i32)
        },

        "timer" => |call| call.give(call.timer(0) as i32),
        "every ms" => |call| {
            let period = i64::from(call.whole(0));
            call.give(period != 0 && call.timer(0) / period > call.timer(-1) / period)
        },
        "loop index" => |call| {
            let index = call.loop_counter(0)?.map_or(0, |counter| call.world.wholes[counter]);
            call.give(index)
        },
        "stop loop" => {
            |call| call.loop_counter(0).map(|counter| counter.into_iter().for_each(|at| call.world.wholes[at + 1] = 0))
        }

        "level name" => |call| {
            let name = &call.level().name;
            call.give_text(name.len(), |_, text| text.push_str(name))
        },
        "level width" => |call| call.give(call.level().size.0),
        "level height" => |call| call.give(call.level().size.1),
        "view X" => |call| call.give(call.world.view().0),
        "view Y" => |call| call.give(call.world.view().1),
        "mouse X" => |call| call.give(call.pointer_in_level().0),
        "mouse Y" => |call| call.give(call.pointer_in_level().1),
        "centre view" => |call| {
            let (screen, level) = (call.game.program().screen, call.level().size);
            let corner = |centre: i32, screen: i32, level: i32| {
                centre.saturating_sub(screen / 2).clamp(0, (level - screen).max(0))
            };
            call.world.state.view =
                (corner(call.whole(0), screen.0, level.0), corner(call.whole(1), screen.1, level.1));
            Ok(())
        },
        "restart level" => |call| call.change(Change::Level(call.world.level())),
        "go to level" => |call| call.change(Change::Level(call.constant(0))),
        "next level" => |call| {
            let next = call.world.level() + 1;
            call.change(if (next as usize) < call.game.program().levels.len() {
                Change::Level(next)
            } else {
                Change::EndGame
            })
        },
        "end game" => |call| call.change(Change::EndGame),
        "game has ended" => |call| call.give(call.world.has_ended()),
        "switch group" => |call| call.world.switch_group(call.game, call.constant(0), call.constant(1) != 0),
        "log" => |call| {
            let Operand::Register(register) = call.declared.operands[0] else { return Ok(()) };
            let line = call.world.register(register).to_string();
            call.world.charge(200 + line.len() / 8)?;
            call.world.reserve(line.len() + OUTPUT_BYTES)?;
            call.world.outputs.push(Output::Log(line));
            Ok(())
        },

        "count" => |call| {
            let members = call.game.members(call.constant(0));
            call.give(members.iter().map(|&object| call.world.table(object).living() as i32).sum::<i32>())
        },
        "selected count" => |call| call.give(call.world.selected_count(call.game, call.constant(0)) as i32),
        "pick all" => |call| {
            call.game.members(call.constant(0)).iter().try_for_each(|&object| call.world.select_living(object))?;
            call.give(call.world.selected_count(call.game, call.constant(0)) > 0)
        },
        "pick at random" => pick_at_random,
        "is a" => |call| call.give(call.instance(0).object == call.constant(1)),
        "create" => |call| {
            let object = &call.game.program().objects[call.constant(0) as usize];
            call.world
                .charge(4 + (object.start_wholes.len() + object.start_decimals.len() + object.start_texts.len()) / 4)?;
            call.world.create(call.game, call.constant(0), (call.whole(1), call.whole(2))).map(|_| ())
        },
        "destroy" => |call| call.act(World::destroy),
        "bring to front" => |call| call.act(World::bring_to_front),
        "send to back" => |call| call.act(World::send_to_back),

        "is outside the level" => |call| {
            let (width, height) = call.level().size;
            call.give(!call.world.bounds(call.instance(0)).meets(Rect { left: 0, top: 0, width, height }))
        },
        "mouse is over" => |call| {
            let is_fixed = call.game.outlines[call.instance(0).object as usize].fixed_to_screen;
            let (x, y) = if is_fixed { call.world.input().pointer } else { call.pointer_in_level() };
            call.give(call.world.covers(call.instance(0), x, y))
        },
        "backdrop at" => |call| {
            let pixel = Solid { bounds: Rect::pixel(call.whole(1), call.whole(2)), mask: None };
            let layer = Layer(call.constant(0));
            let is_on = call.world.solid_is_on(call.game, pixel, layer, false)?
                || call.world.is_on_solid_instance(call.game, pixel, None, layer, false)?;
            call.give(is_on)
        },
        "collides with backdrop" => collides_with_backdrop,
        "touching colour" => |call| {
            let own_colour = (call.declared.operands.len() > 2).then(|| call.constant(2));
            let touches = call.world.touches_colour(call.game, call.instance(0), own_colour, call.constant(1))?;
            call.give(touches)
        },
        "colour touching backdrop" => |call| {
            let (instance, colour, layer) = (call.instance(0), call.constant(1), Layer(call.constant(2)));
            let touches = call.world.colour_is_on(call.game, instance, colour, layer)?;
            call.give(touches)
        },
        _ => return [sound::named, abilities::named, everyday::named, lists::named].iter().find_map(|more| more(name)),
    })
}

fn pick_at_random(call: &mut Call<'_>) -> Result<(), Limit> {
    let subject = call.constant(0);
    let mut living = std::mem::take(&mut call.world.scratch.kernel.kept);
    living.clear();
    call.world.list_selected(call.game, subject, usize::MAX, &mut living);
    call.world.charge(living.len())?;
    living.retain(|&instance| call.world.is_living(instance));
    let picked = living.get(random_below(&mut call.world.state.random, living.len() as i32) as usize).copied();
    call.world.scratch.kernel.kept = living;
    picked.into_iter().for_each(|picked| call.world.selections.select_only(call.game.members(subject), picked));
    call.give(picked.is_some())
}

fn collides_with_backdrop(call: &mut Call<'_>) -> Result<(), Limit> {
    let (instance, layer, memory) = (call.instance(0), Layer(call.constant(1)), call.constant(2) as usize);
    let world = &mut *call.world;
    if !world.is_on_backdrop(call.game, instance, (0, 0), layer, false)? {
        return call.give(false);
    }
    world.reserve(PAIR_BYTES)?;
    // No instance has the id 0, so it can stand for the backdrops.
    let (pair, frame) = ((0, world.whole(instance, Column::ID)), world.frame());
    let is_new = world.state.collisions[memory].insert(pair, frame).is_none();
    call.give(is_new)
}

/// One call: its operands by position, and its result.
pub(crate) struct Call<'a> {
    pub world: &'a mut World,
    pub game: &'a Game,
    pub declared: &'a NativeCall,
}

impl<'a> Call<'a> {
    pub fn constant(&self, operand: usize) -> u32 {
        match self.declared.operands[operand] {
            Operand::Register(register) => register.index,
            Operand::Instance(number) | Operand::Constant(number) => number,
        }
    }

    pub fn whole(&self, operand: usize) -> i32 {
        self.world.wholes[self.constant(operand) as usize]
    }

    pub fn decimal(&self, operand: usize) -> f64 {
        self.world.decimals[self.constant(operand) as usize]
    }

    pub fn text(&self, operand: usize) -> &str {
        &self.world.texts[self.constant(operand) as usize]
    }

    pub fn instance(&self, operand: usize) -> Instance {
        self.world.cursors[self.constant(operand) as usize]
    }

    pub fn result(&self, kind: Type) -> usize {
        self.declared.result.filter(|result| result.kind == kind).expect("the vocabulary declares this result").index
            as usize
    }

    pub fn give(&mut self, value: impl Into<i32>) -> Result<(), Limit> {
        let to = self.result(Type::Whole);
        self.world.wholes[to] = value.into();
        Ok(())
    }

    pub fn give_decimal(&mut self, value: f64) -> Result<(), Limit> {
        let to = self.result(Type::Decimal);
        self.world.decimals[to] = a_number(value);
        self.world.charge(2)
    }

    pub fn give_text(&mut self, length: usize, write: impl FnOnce(&World, &mut String)) -> Result<(), Limit> {
        self.world.write_text(self.result(Type::Text) as u32, length, write)
    }

    fn act(&mut self, action: fn(&mut World, Instance)) -> Result<(), Limit> {
        let instance = self.instance(0);
        action(self.world, instance);
        Ok(())
    }

    fn change(&mut self, change: Change) -> Result<(), Limit> {
        self.world.state.change = Some(change);
        Ok(())
    }

    fn level(&self) -> &'a Level {
        &self.game.program().levels[self.world.level() as usize]
    }

    fn timer(&self, frames_ahead: i64) -> i64 {
        (i64::from(self.world.frame()) + frames_ahead).max(0) * 1000 / i64::from(self.game.program().rate)
    }

    fn pointer_in_level(&self) -> (i32, i32) {
        let (pointer, view) = (self.world.input().pointer, self.world.view());
        (pointer.0.wrapping_add(view.0), pointer.1.wrapping_add(view.1))
    }

    /// The index register of the loop that a text operand names.
    fn loop_counter(&mut self, operand: usize) -> Result<Option<usize>, Limit> {
        let id = self.world.loop_named(self.game, self.constant(operand))?;
        Ok(id.map(|id| self.game.program().loops[id as usize].index_register as usize))
    }
}
