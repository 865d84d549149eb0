//! Which objects may gain or lose instances while an event runs.
//!
//! A selection that an event has not narrowed is just "all that are alive", which costs nothing. It
//! has to be fixed as a list of rows only where that could change under the event's feet.

use crate::meaning::{Action, LoopName, Trigger};
use crate::{EventId, Outline, Symbols};
use fastloop_program::ObjectId;
use std::collections::BTreeMap;

/// A set of objects that may also hold others, as ids share bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Objects(u128);

impl Objects {
    pub fn may_hold(self, object: ObjectId) -> bool {
        self.0 >> (object % 128) & 1 != 0
    }
}

/// Something that runs events: an event at the top depth, a trigger, or a loop whose name is computed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    Event(EventId),
    Routine(Trigger),
    AnyLoop,
}

/// For each event at the top depth, what it and all that it starts may create or destroy.
pub(super) fn volatile_objects(outline: &Outline, symbols: &Symbols) -> BTreeMap<EventId, Objects> {
    let mut started_by: BTreeMap<Node, Vec<Node>> = BTreeMap::new();
    let mut news = Vec::new();
    for &root in &outline.roots {
        let mut link = |started: Node, starter: Node| started_by.entry(started).or_default().push(starter);
        if let Some(trigger) = outline.event(root).trigger {
            link(Node::Event(root), Node::Routine(trigger));
            if matches!(trigger, Trigger::Loop(_)) {
                link(Node::Event(root), Node::AnyLoop);
            }
        }
        for action in outline.clauses_under(root).filter_map(|clause| outline.clause(clause).action()) {
            let started = match *action {
                Action::Create { object: subject, .. } | Action::Destroy { subject, .. } => {
                    news.push((
                        Node::Event(root),
                        symbols.subject(subject).members.iter().fold(0, |bits, object| bits | 1 << (object % 128)),
                    ));
                    continue;
                }
                Action::StartLoop { name: LoopName::Known(id), .. } => Node::Routine(Trigger::Loop(id)),
                Action::StartLoop { name: LoopName::Computed(_), .. } => Node::AnyLoop,
                Action::StartLoopOver { id, subject } => Node::Routine(Trigger::Each(id, subject)),
                Action::Call { function, .. } => Node::Routine(Trigger::Call(function)),
                _ => continue,
            };
            link(started, Node::Event(root));
        }
    }
    let mut known: BTreeMap<Node, u128> = BTreeMap::new();
    while let Some((node, bits)) = news.pop() {
        let known = known.entry(node).or_default();
        if bits & !*known != 0 {
            *known |= bits;
            news.extend(started_by.get(&node).into_iter().flatten().map(|&starter| (starter, *known)));
        }
    }
    known
        .into_iter()
        .filter_map(|(node, bits)| if let Node::Event(root) = node { Some((root, Objects(bits))) } else { None })
        .collect()
}
