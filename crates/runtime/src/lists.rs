//! Lists and grids of values. Clones of a world share each one until it changes.

use crate::arithmetic::{a_number, random_below};
use crate::natives::{Call, Native};
use crate::{Limit, World};
use fastloop_program::{List, Operand, Value, limits};
use std::cmp::Ordering;
use std::sync::Arc;

pub(crate) type Items = Arc<Vec<Value>>;

pub(crate) fn start(list: &List) -> Items {
    Arc::new(match list.grid {
        Some((width, height)) => vec![list.start[0].clone(); (width * height) as usize],
        None => list.start.clone(),
    })
}

pub(crate) fn bytes(items: &[Value]) -> usize {
    size_of_val(items) + items.iter().map(text_bytes).sum::<usize>()
}

fn text_bytes(value: &Value) -> usize {
    if let Value::Text(text) = value { text.len() } else { 0 }
}

/// The first operand is the list. A place follows it, as one number or a grid's two, and a value is last.
pub(crate) fn named(name: &str) -> Option<Native> {
    Some(match name {
        "item" => |call| {
            let kind = declared(call).kind;
            match place(call).map_or(Value::zero(kind), |at| items(call)[at].clone()) {
                Value::Whole(value) => call.give(value),
                Value::Decimal(value) => call.give_decimal(value),
                Value::Text(value) => call.give_text(value.len(), |_, text| text.push_str(&value)),
            }
        },
        "set item" => |call| change_item(call, |_, new| new),
        "add to item" => |call| {
            change_item(call, |old, amount| match (old, amount) {
                (Value::Whole(old), Value::Whole(amount)) => Value::Whole(old.wrapping_add(amount)),
                (Value::Decimal(old), Value::Decimal(amount)) => Value::Decimal(a_number(old + amount)),
                (old, amount) => Value::Text(format!("{old}{amount}")),
            })
        },
        "toggle item" => {
            |call| change_item(call, |old, one| if old.number() == Some(0.0) { one } else { Value::zero(one.kind()) })
        }
        "item count" => |call| call.give(items(call).len() as i32),
        "item index" => |call| {
            let value = value(call);
            let same =
                |item: &Value| item == &value || item.number().is_some_and(|number| Some(number) == value.number());
            let found = items(call).iter().position(same);
            call.world.charge(found.unwrap_or(items(call).len()) * (1 + text_bytes(&value) / 64))?;
            call.give(found.map_or(-1, |at| at as i32))
        },
        "append" => |call| insert(call, items(call).len()),
        "insert" => |call| match usize::try_from(call.whole(1)) {
            Ok(at) if at <= items(call).len() => insert(call, at),
            _ => Ok(()),
        },
        "remove item" => |call| {
            let Some(at) = place(call) else { return Ok(()) };
            change(call, 0, (items(call).len() - at) / 4).map(|items| _ = items.remove(at))
        },
        "clear list" => |call| change(call, 0, items(call).len() / 4).map(Vec::clear),
        "sort list" => |call| {
            let work = bytes(items(call)) / size_of::<Value>() * (items(call).len() + 1).ilog2() as usize;
            change(call, 0, work).map(|items| items.sort_by(order))
        },
        "shuffle list" => |call| {
            let mut random = call.world.state.random;
            let items = change(call, 0, items(call).len())?;
            (1..items.len())
                .rev()
                .for_each(|last| items.swap(last, random_below(&mut random, last as i32 + 1) as usize));
            call.world.state.random = random;
            Ok(())
        },
        "fill grid" => |call| {
            let (value, count) = (value(call), items(call).len());
            let added = text_bytes(&value).saturating_mul(count).min(limits::MEMORY_BYTES + 1);
            change(call, added, count).map(|items| items.fill(value))
        },
        _ => return None,
    })
}

fn declared<'a>(call: &Call<'a>) -> &'a List {
    &call.game.program().lists[call.constant(0) as usize]
}

fn items<'c>(call: &'c Call<'_>) -> &'c [Value] {
    call.world.list(call.constant(0))
}

fn value(call: &Call<'_>) -> Value {
    match call.declared.operands.last() {
        Some(&Operand::Register(register)) => call.world.register(register),
        _ => unreachable!("the vocabulary puts the value last"),
    }
}

/// `None` if it is outside.
fn place(call: &Call<'_>) -> Option<usize> {
    let within = |operand: usize, count: i32| Some(call.whole(operand)).filter(|at| (0..count).contains(at));
    Some(match declared(call).grid {
        Some((width, height)) => within(2, height)? * width + within(1, width)?,
        None => within(1, items(call).len() as i32)?,
    } as usize)
}

fn change<'c>(call: &'c mut Call<'_>, added_bytes: usize, work: usize) -> Result<&'c mut Vec<Value>, Limit> {
    let list = call.constant(0) as usize;
    call.world.reserve(added_bytes)?;
    call.world.charge(2 + work + added_bytes / 64)?;
    Ok(Arc::make_mut(&mut call.world.state.lists[list]))
}

/// `new` is given the item and the call's value.
fn change_item(call: &mut Call<'_>, new: fn(&Value, Value) -> Value) -> Result<(), Limit> {
    let Some(at) = place(call) else { return Ok(()) };
    let item = new(&items(call)[at], value(call));
    if text_bytes(&item) > limits::TEXT_BYTES {
        return Err(Limit::Text);
    }
    change(call, text_bytes(&item), 0).map(|items| items[at] = item)
}

fn insert(call: &mut Call<'_>, at: usize) -> Result<(), Limit> {
    let (value, count) = (value(call), items(call).len());
    if count == limits::ITEMS {
        return Err(Limit::Items);
    }
    change(call, 2 * size_of::<Value>() + text_bytes(&value), (count - at) / 4).map(|items| items.insert(at, value))
}

fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Text(a), Value::Text(b)) => a.cmp(b),
        _ => a.number().partial_cmp(&b.number()).unwrap_or(Ordering::Equal),
    }
}

impl World {
    /// The items of one of the program's lists, or a grid's cells row by row.
    pub fn list(&self, list: u32) -> &[Value] {
        &self.state.lists[list as usize]
    }
}
