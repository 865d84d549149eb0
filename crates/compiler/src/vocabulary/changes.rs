//! What `set`, `add`, `subtract` and `toggle` come to, for each kind of target.

use super::slots::{Slots, action};
use crate::meaning::{Action, Meaning, TermId, TermKind, Wanted};
use crate::meaning::{AsTerms, BuiltIn, DecimalTerm, TextTerm, WholeTerm};
use crate::resolve::Resolved;
use fastloop_program::built_ins::{Command, DecimalFunction, TextFunction, WholeFunction};
use fastloop_program::{Axis, Binary, Type, Unary};
use fastloop_program::{ListId, SubjectId};

#[derive(Clone, Copy)]
pub(super) enum Change {
    Set(TermId),
    Add(TermId),
    Subtract(TermId),
    Toggle,
}

/// Where in a list or a grid, or among an instance's values.
#[derive(Clone, Copy)]
enum Place {
    Item { list: ListId, place: WholeTerm },
    Cell { grid: ListId, x: WholeTerm, y: WholeTerm },
    Named { instance: SubjectId, name: TextTerm },
}

pub(super) fn change(s: &mut Slots<'_, '_>, target: TermId, change: Change) -> Resolved<Meaning> {
    if let TermKind::BuiltIn(read) = s.resolver.terms[target].kind {
        if let (Some(place), Some(kind)) = (place_read_by(read), read.result()) {
            return change_in_place(s, place, kind, change);
        }
        if let Some(command) = change_of_game(s, read, target, change) {
            if let Change::Set(_) = change {
                // So that the debugger does not show it as read.
                s.resolver.terms[target].built_in = None;
            }
            return s.built_in_action(command);
        }
    }
    s.resolver.check_settable(target)?;
    action(Action::Set(vec![(target, new_value(s, target, change))]))
}

/// For the settings of the game as a whole, which `read` reads.
fn change_of_game(s: &mut Slots<'_, '_>, read: BuiltIn, target: TermId, change: Change) -> Option<Command<AsTerms>> {
    let mut whole = || WholeTerm::of(new_value(s, target, change), s.resolver);
    Some(match read {
        BuiltIn::Whole(WholeFunction::MusicVolume {}) => Command::SetMusicVolume { volume: whole() },
        BuiltIn::Whole(WholeFunction::ChannelVolume { channel }) => {
            Command::SetChannelVolume { channel, volume: whole() }
        }
        BuiltIn::Whole(WholeFunction::ViewX {}) => Command::ScrollView { axis: Axis::X, to: whole() },
        BuiltIn::Whole(WholeFunction::ViewY {}) => Command::ScrollView { axis: Axis::Y, to: whole() },
        BuiltIn::Whole(WholeFunction::ViewOffset { axis }) => Command::OffsetView { axis, to: whole() },
        BuiltIn::Decimal(DecimalFunction::ViewZoom {}) => {
            Command::ZoomView { zoom: DecimalTerm::of(new_value(s, target, change), s.resolver) }
        }
        _ => return None,
    })
}

fn place_read_by(read: BuiltIn) -> Option<Place> {
    match read {
        BuiltIn::Whole(WholeFunction::WholeItem { list, place })
        | BuiltIn::Decimal(DecimalFunction::DecimalItem { list, place })
        | BuiltIn::Text(TextFunction::TextItem { list, place }) => Some(Place::Item { list, place }),
        BuiltIn::Whole(WholeFunction::WholeCell { grid, x, y })
        | BuiltIn::Decimal(DecimalFunction::DecimalCell { grid, x, y })
        | BuiltIn::Text(TextFunction::TextCell { grid, x, y }) => Some(Place::Cell { grid, x, y }),
        BuiltIn::Decimal(DecimalFunction::ValueNamed { instance, name })
        | BuiltIn::Text(TextFunction::TextNamed { instance, name }) => Some(Place::Named { instance, name }),
        _ => None,
    }
}

fn new_value(s: &mut Slots<'_, '_>, target: TermId, change: Change) -> TermId {
    match change {
        Change::Set(value) => value,
        Change::Add(amount) => s.binary(Binary::Add, target, amount),
        Change::Subtract(amount) => s.binary(Binary::Subtract, target, amount),
        Change::Toggle => {
            let sign = s.term(TermKind::Unary(Unary::Sign, target));
            let (is_on, one) = (s.term(TermKind::Unary(Unary::Abs, sign)), s.constant(1));
            s.binary(Binary::Subtract, one, is_on)
        }
    }
}

/// The runtime changes the item where it is, so that its place is worked out only once.
fn change_in_place(s: &mut Slots<'_, '_>, place: Place, kind: Type, change: Change) -> Resolved<Meaning> {
    let given = match change {
        Change::Set(value) | Change::Add(value) => value,
        Change::Subtract(amount) => s.term(TermKind::Unary(Unary::Negate, amount)),
        // No operand, but converting it refuses a list of text.
        Change::Toggle => s.constant(1),
    };
    let value = s.convert(given, Wanted::exactly(kind));
    s.built_in_action(match (place, change) {
        (Place::Item { list, place }, Change::Set(_)) => Command::SetItem { list, place, value },
        (Place::Item { list, place }, Change::Add(_) | Change::Subtract(_)) => {
            Command::AddToItem { list, place, value }
        }
        (Place::Item { list, place }, Change::Toggle) => Command::ToggleItem { list, place },
        (Place::Cell { grid, x, y }, Change::Set(_)) => Command::SetCell { grid, x, y, value },
        (Place::Cell { grid, x, y }, Change::Add(_) | Change::Subtract(_)) => Command::AddToCell { grid, x, y, value },
        (Place::Cell { grid, x, y }, Change::Toggle) => Command::ToggleCell { grid, x, y },
        (Place::Named { instance, name }, Change::Set(_)) => Command::SetNamed { instance, name, value },
        (Place::Named { instance, name }, Change::Add(_) | Change::Subtract(_)) => {
            Command::AddToNamed { instance, name, value }
        }
        (Place::Named { instance, name }, Change::Toggle) => Command::ToggleNamed { instance, name },
    })
}
