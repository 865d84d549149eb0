//! The actions.

use super::Section;
use super::changes::{Change, change};
use super::slots::{Slots, action};
use crate::meaning::{Action, LoopName, Meaning, TermId, WholeTerm};
use crate::resolve::Resolved;
use fastloop_program::Column;
use fastloop_program::Tint;
use fastloop_program::built_ins::Command;

pub(super) fn declare(section: &mut Section) {
    instances(section);
    super::looks::actions(section);
    super::movement::actions(section);
    super::obstacles::actions(section);
    super::attaching::actions(section);
    super::points::actions(section);
    super::time::actions(section);
    super::controls::actions(section);
    values(section);
    super::lists::actions(section);
    flow(section);
    super::locals::actions(section);
    game(section);
    super::sound::actions(section);
}

fn instances(section: &mut Section) {
    section.category("Instances");
    section.add(
        &[
            "set position({object}) to {number:X}, {number:Y} [from {object:B}]",
            "set position of {object} to {number:X}, {number:Y} [from {object:B}]",
        ],
        "Moves the instance's hot spot there. With `from`, measured from B's position.",
        |s| {
            let (subject, [x, y]) = (s.subject(0)?, s.position(1)?);
            action(Action::Set(vec![(s.column(subject, Column::X), x.id()), (s.column(subject, Column::Y), y.id())]))
        },
    );
    section.add(
        &["create {object} at {number:X}, {number:Y} [from {object:B}] [with {settings}]"],
        "Makes an instance, once for each selected instance of the first object that the position reads. Then just the new ones are selected. It can be given starting values, as a placed one can.",
        super::creating::create,
    );
    section.add(&["destroy {object}"], "The instance passes no more tests, and goes at the end of the frame.", |s| {
        let subject = s.subject(0)?;
        action(Action::Destroy { subject, term: s.built_in(Command::Destroy { instance: subject }) })
    });

    section.category("Looks");
    section.add(&["show {object}"], "Makes the instance visible.", |s| s.set_column(Column::HIDDEN, 0));
    section.add(&["hide {object}"], "Makes the instance invisible. It still overlaps.", |s| {
        s.set_column(Column::HIDDEN, 1)
    });
    section.add(&["set colour({object}) to {colour}"], "Paints all the instance's solid pixels in that colour.", |s| {
        s.set_column(Column::TINT, Tint::Replace(s.colour(1)).to_column())
    });
    super::colours::actions(section);
    section.add(&["bring {object} to front"], "Draws the instance over the others.", |s| {
        let instance = s.subject(0)?;
        s.built_in_action(Command::BringToFront { instance })
    });
    section.add(&["send {object} to back"], "Draws the instance under the others.", |s| {
        let instance = s.subject(0)?;
        s.built_in_action(Command::SendToBack { instance })
    });
    section.add(
        &["put {object} in front of {object:B}"],
        "Draws the instance just over B, if they are in one layer.",
        |s| put_beside(s, true),
    );
    section.add(&["put {object} behind {object:B}"], "Draws it just under B.", |s| put_beside(s, false));
    section.add(&["hide pointer"], "Hides the mouse's pointer over the game, until the level ends.", |s| {
        s.built_in_action(Command::HidePointer { hidden: true })
    });
    section.add(&["show pointer"], "Shows it again.", |s| s.built_in_action(Command::HidePointer { hidden: false }));
}

fn put_beside(s: &mut Slots<'_, '_>, in_front: bool) -> Resolved<Meaning> {
    let (instance, other) = (s.subject(0)?, s.subject(1)?);
    let x = WholeTerm::of(s.column(other, Column::X), s.resolver);
    s.built_in_action(Command::PutBeside { instance, other, x, in_front })
}

fn values(section: &mut Section) {
    section.category("Values");
    section.add(
        &["set {target} to {value}"],
        "Changes a global, a local, a value, or a property that can be set.",
        |s| {
            let (target, value) = (s.value(0)?, s.value(1)?);
            change(s, target, Change::Set(value))
        },
    );
    section
        .add(&["add {value} to {target}"], "Adds to a number, or joins on to a text.", |s| change_by(s, Change::Add));
    section.add(&["subtract {value} from {target}"], "Takes away from a number.", |s| change_by(s, Change::Subtract));
    section.add(&["toggle {target}"], "0 becomes 1, and anything else becomes 0.", |s| {
        let target = s.value(0)?;
        change(s, target, Change::Toggle)
    });
}

fn change_by(s: &mut Slots<'_, '_>, by: fn(TermId) -> Change) -> Resolved<Meaning> {
    let (amount, target) = (s.value(0)?, s.value(1)?);
    change(s, target, by(amount))
}

fn flow(section: &mut Section) {
    section.category("Loops and calls");
    section.add(
        &["start fastloop|loop {loop} {number} times|time"],
        "Runs the `on loop` events that many times, at once. -1 runs until stopped.",
        |s| action(Action::StartLoop { name: s.loop_name(0)?, passes: s.whole(1)?.id() }),
    );
    section.add(&["stop fastloop|loop {loop}"], "Lets the present pass finish, and starts no other.", |s| {
        match s.loop_name(0)? {
            LoopName::Known(id) => action(Action::StopLoop(id)),
            LoopName::Computed(name) => s.built_in_action(Command::StopLoop { name }),
        }
    });
    section.add(
        &["start loop|fastloop {loop name} for each {object}"],
        "Runs the `on each` events for each selected instance, at once.",
        |s| {
            let (id, subject) = (s.loop_id(0)?, s.subject(1)?);
            action(Action::StartLoopOver { id, subject, named: s.resolver.symbols.named(subject) })
        },
    );
    section.add(&["call {function} [with {values}]"], "Runs the `on call` events at once, with this selection.", |s| {
        action(Action::Call { function: s.function(0), arguments: s.values(1)?, kept: None })
    });
    section.add(&["break"], "Leaves the innermost `repeat`, `for each` or `while` at once.", |_| action(Action::Break));

    section.category("Groups");
    section.add(&["activate group {group}"], "Switches the group on, at once.", |s| switch(s, true));
    section.add(&["deactivate group {group}"], "Switches the group off, at once. The running event finishes.", |s| {
        switch(s, false)
    });
}

fn switch(s: &mut Slots<'_, '_>, on: bool) -> Resolved<Meaning> {
    let group = s.group(0)?;
    action(Action::Switch { group, on, term: s.built_in(Command::SwitchGroup { group, on }) })
}

fn game(section: &mut Section) {
    section.category("The game");
    section.add(
        &["centre view on {number:X}, {number:Y}"],
        "Scrolls so that this point is in the middle. The view stays inside the level.",
        |s| {
            let command = Command::CentreView { x: s.whole(0)?, y: s.whole(1)? };
            s.built_in_action(command)
        },
    );
    section.add(
        &["restart level"],
        "Starts this level afresh at the end of the frame. Globals keep their values.",
        |s| s.built_in_action(Command::RestartLevel {}),
    );
    section.add(
        &["restart game"],
        "Changes to the first level at the end of the frame. Globals, lists and grids are then as they began, but for those that are saved.",
        |s| s.built_in_action(Command::RestartGame {}),
    );
    section.add(&["go to level {level}"], "Changes to that level at the end of the frame.", |s| {
        let level = s.level(0)?;
        s.built_in_action(Command::GoToLevel { level })
    });
    section.add(
        &["go to level named {text}"],
        "The same, for a name that is worked out, such as \"Room \" + str(room). It does nothing if no level has that name.",
        |s| {
            if let Some(name) = s.quoted(0) {
                let level = s.resolver.symbols.level(name, s.resolver.report)?;
                return s.built_in_action(Command::GoToLevel { level });
            }
            let name = s.text(0)?;
            s.built_in_action(Command::GoToLevelNamed { name })
        },
    );
    section.add(
        &["next level"],
        "Changes to the next level at the end of the frame. After the last, the game ends.",
        |s| s.built_in_action(Command::NextLevel {}),
    );
    section.add(
        &["pause until {control} is pressed", "pause until {control} pressed"],
        "From the end of this frame no event runs and nothing moves, until that control goes down. Sound goes on.",
        |s| {
            let until = s.control(0)?;
            s.built_in_action(Command::Pause { until })
        },
    );
    section.add(&["end game"], "Ends the game at the end of the frame.", |s| s.built_in_action(Command::EndGame {}));
    section.add(&["log {value}"], "Writes to the editor's log, or to standard error.", |s| {
        let value = s.value(0)?;
        s.built_in_action(Command::Log { value })
    });
    section.add(&["do nothing"], "Ends an event that has no other action.", |_| action(Action::Nothing));
}
