//! A sheet of events: a flat list of rows, in which marker rows open and close groups and children.

use super::bytes::Bytes;
use super::{Data, Parameter, Read, Refusal, parameters};
use std::collections::BTreeMap;

const SYSTEM: i16 = -1;
const COMMENT: i16 = -9;
const GROUP_START: i16 = -10;
const GROUP_END: i16 = -11;
const CHILDREN_END: i16 = -42;
const HAS_CHILDREN: u16 = 0x40;
const SWITCHED_OFF: u16 = 0x4000;
/// Of groups and children together. It leaves room below the language's limit for the groups that are put round them.
const DEEPEST: usize = 90;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Events {
    pub nodes: Vec<Node>,
    /// Every number of an object in an event is a key of this.
    pub objects: BTreeMap<u16, EventObject>,
    /// By their ids.
    pub comments: BTreeMap<u32, String>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// By its id.
    Comment(u32),
    Group {
        id: u16,
        name: String,
        is_inactive: bool,
        nodes: Vec<Node>,
    },
    Event(Row),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Row {
    pub conditions: Vec<Step>,
    /// Without the empty ones.
    pub actions: Vec<Step>,
    pub is_off: bool,
    pub children: Vec<Node>,
}

/// A condition or an action.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The type of its object. Those of the system are negative.
    pub kind: i16,
    pub number: i16,
    /// For a player's, the player from 0.
    pub object: u16,
    pub is_negated: bool,
    pub parameters: Vec<Parameter>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct EventObject {
    pub kind: u16,
    pub name: String,
    pub target: Target,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// A handle of this frame's.
    Object(u32),
    /// Whichever the running frame has of that name and type.
    Named,
    /// The same, and failing that the behaviour's object.
    Owner,
    Qualifier(i16),
}

/// Global events and behaviours are in a blob, which may be empty.
pub fn boxed(bytes: &mut Bytes<'_>) -> Read<Events> {
    let mut blob = bytes.blob()?;
    if blob.rest().is_empty() {
        return Ok(Events::default());
    }
    blob.skip(16)?;
    read(&mut blob)
}

pub fn read(bytes: &mut Bytes<'_>) -> Read<Events> {
    let mut events = Events::default();
    loop {
        match &bytes.array()? {
            b"!DNE" => return Ok(events),
            b"Evts" | b"STVE" => events.nodes.extend(nodes(&mut bytes.blob()?)?),
            b"Rems" | b"SMER" => events.comments.extend(bytes.list(|bytes| Ok((bytes.u32()?, bytes.text()?)))?),
            b"EvOb" | b"SJBO" => events.objects.extend(bytes.list(object)?),
            b"SPRG" => _ = bytes.list(|bytes| bytes.skip(6 + 80 * bytes.character_size()))?,
            b"EvEd" => columns(bytes)?,
            b"EvTs" => bytes.skip(22)?,
            b"EvLs" => bytes.skip(18)?,
            b"EvCs" => bytes.skip(20)?,
            b"E2Ts" | b"TYAL" => _ = bytes.blob()?,
            _ => return Err(bytes.damaged("a block has an unknown tag")),
        }
    }
}

fn columns(bytes: &mut Bytes<'_>) -> Read<()> {
    let first = bytes.u16()?;
    if first != u16::MAX {
        return bytes.skip(6 * usize::from(first));
    }
    let columns = bytes.u16()?;
    bytes.skip(6 * usize::from(columns))?;
    let folders = bytes.u16()?;
    bytes.skip_texts(folders.into())
}

fn object(bytes: &mut Bytes<'_>) -> Read<(u16, EventObject)> {
    let (handle, sort, kind, name) = (bytes.u32()?, bytes.u16()?, bytes.u16()?, bytes.text()?);
    bytes.skip_texts(1)?;
    let flags = bytes.u16()?;
    let target = match sort {
        1 => {
            let handle = bytes.u32()?;
            bytes.skip(4)?;
            Target::Object(handle)
        }
        2 if &bytes.array()? == b"OIC2" => bytes.blob().map(|_| Target::Named)?,
        2 if flags & 1 != 0 => Target::Owner,
        2 => Target::Named,
        3 => Target::Qualifier(bytes.i16()?),
        _ => return Err(bytes.damaged("an event's object is of no known kind")),
    };
    Ok((handle as u16, EventObject { kind, name, target }))
}

/// The tree as it is read: the groups and parents that are still open hold what has come since.
#[derive(Default)]
struct Tree {
    done: Vec<Node>,
    open: Vec<Node>,
}

impl Tree {
    fn add(&mut self, node: Node) {
        match self.open.last_mut() {
            Some(Node::Group { nodes, .. } | Node::Event(Row { children: nodes, .. })) => nodes.push(node),
            _ => self.done.push(node),
        }
    }

    fn close(&mut self) {
        if let Some(node) = self.open.pop() {
            self.add(node);
        }
    }

    fn is_in_children(&self) -> bool {
        matches!(self.open.last(), Some(Node::Event(_)))
    }

    fn close_children(&mut self) {
        while self.is_in_children() {
            self.close();
        }
    }
}

fn nodes(bytes: &mut Bytes<'_>) -> Read<Vec<Node>> {
    let mut tree = Tree::default();
    while bytes.rest().len() > 2 {
        let size = bytes.u16()?.wrapping_neg();
        let (flags, row) = row(&mut bytes.rest_of(size.into(), 2)?)?;
        let marker = row.conditions.first().filter(|first| first.kind == SYSTEM);
        let data = marker.and_then(|marker| marker.parameters.first()).map(|parameter| &parameter.data);
        match (marker.map(|marker| marker.number), data) {
            (Some(COMMENT), Some(&Data::Number(id))) => tree.add(Node::Comment(id as u32)),
            (Some(COMMENT), _) => {}
            (Some(GROUP_START), Some(Data::Group { id, name, is_inactive })) => {
                let is_inactive = *is_inactive || row.is_off;
                tree.open.push(Node::Group { id: *id, name: name.clone(), is_inactive, nodes: Vec::new() });
            }
            (Some(GROUP_START), _) => return Err(bytes.damaged("a group has no name")),
            (Some(GROUP_END), _) => {
                tree.close_children();
                tree.close();
            }
            (Some(CHILDREN_END), _) if tree.is_in_children() => tree.close(),
            (Some(CHILDREN_END), _) => {}
            _ if flags & HAS_CHILDREN != 0 => tree.open.push(Node::Event(row)),
            _ => tree.add(Node::Event(row)),
        }
        if tree.open.len() > DEEPEST {
            let message = format!("has groups and child events past the limit of {DEEPEST} inside one another");
            return Err(Refusal::new(message, "Move the innermost out in Fusion."));
        }
    }
    while !tree.open.is_empty() {
        tree.close();
    }
    Ok(tree.done)
}

fn row(bytes: &mut Bytes<'_>) -> Read<(u16, Row)> {
    let (conditions, actions, flags) = (bytes.u8()?, bytes.u8()?, bytes.u16()?);
    bytes.skip(8)?;
    let conditions = (0..conditions).map(|_| step(bytes, true)).collect::<Read<_>>()?;
    let mut actions = (0..actions).map(|_| step(bytes, false)).collect::<Read<Vec<_>>>()?;
    actions.retain(|action| (action.kind, action.number) != (SYSTEM, 0));
    Ok((flags, Row { conditions, actions, is_off: flags & SWITCHED_OFF != 0, children: Vec::new() }))
}

fn step(bytes: &mut Bytes<'_>, is_condition: bool) -> Read<Step> {
    let size = bytes.u16()?;
    let bytes = &mut bytes.rest_of(size.into(), 2)?;
    let (kind, number, object) = (bytes.i16()?, bytes.i16()?, bytes.u16()?);
    let [_, _, _, flags, count, _] = bytes.array()?;
    if is_condition {
        bytes.skip(2)?;
    }
    let parameters = (0..count).map(|_| parameters::read(bytes)).collect::<Read<_>>()?;
    Ok(Step { kind, number, object, is_negated: is_condition && flags & 1 != 0, parameters })
}
