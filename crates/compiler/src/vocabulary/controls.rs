//! Reading the players' controls, and ignoring them.

use super::Section;
use super::slots::{Slots, test};
use crate::meaning::{Meaning, Reach, Test};
use crate::resolve::Resolved;
use fastloop_program::ControlState;
use fastloop_program::Players;
use fastloop_program::built_ins::{Command, Predicate};
use fastloop_syntax::DiagnosticCode;

pub(super) fn conditions(section: &mut Section) {
    section.category("Controls");
    section.add(
        &["repeat while joystick {control:DIRECTION}"],
        "That direction is held: up, down, left or right.",
        held,
    );
    section.add(
        &["repeat while {control} pressed", "repeat while {control} is pressed"],
        "That control is held, such as `fire 1`, `key \"Z\"`, `any key`, `left mouse` or `player 2 left`.",
        held,
    );
    section.add(
        &["player [{count:PLAYER}] presses {control}"],
        "That control went down on this frame. As the first condition it is a trigger.",
        |s| test(Test::Control(s.players_control(0)?, ControlState::Pressed), Reach::Once),
    );
    section.add(&["player [{count:PLAYER}] releases {control}"], "That control went up on this frame.", |s| {
        test(Test::Control(s.players_control(0)?, ControlState::Released), Reach::Once)
    });
    section.add(&["mouse is over {object}"], "The pointer is on a solid pixel of the instance.", |s| {
        let instance = s.subject(0)?;
        s.built_in_test(Predicate::MouseIsOver { instance })
    });
}

fn held(s: &mut Slots<'_, '_>) -> Resolved<Meaning> {
    test(Test::Control(s.control(0)?, ControlState::Held), Reach::Once)
}

pub(super) fn actions(section: &mut Section) {
    section.category("Controls");
    section.add(
        &["ignore control|controls [of player {count:PLAYER}]"],
        "From now on, directions and fire buttons read as not held: all players', or that one's. Keys and the mouse still work.",
        |s| { let players = players(s)?;
 s.built_in_action(Command::IgnoreControl { players }) },
    );
    section.add(
        &["restore control|controls [of player {count:PLAYER}]"],
        "Reads them again from the next frame. A new level does so too.",
        |s| {
            let players = players(s)?;
            s.built_in_action(Command::RestoreControl { players })
        },
    );
}

fn players(s: &Slots<'_, '_>) -> Resolved<Players> {
    let Some(player) = s.count(0) else { return Ok(Players::ALL) };
    Players::only(player).ok_or_else(|| {
        s.error(DiagnosticCode::OutOfRange, 0, format!("there is no player {player}"), "There are players 1 to 4.")
    })
}
