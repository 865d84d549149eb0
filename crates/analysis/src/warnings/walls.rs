//! Tests for touching a wall, of something whose movement stops before it touches.

use super::Warner;
use fastloop_compiler::meaning::{BuiltIn, Condition, Lowered, Meeting, TermKind, Test};
use fastloop_compiler::vocabulary::OwnPhrase;
use fastloop_compiler::{Clause, Compiled};
use fastloop_program::built_ins::Predicate;
use fastloop_program::{Ability, BackdropKind, Column, Object, Program, SubjectId, Terrain};
use fastloop_syntax::{DiagnosticCode, FileId, Role};

/// An included movement that has one of these conditions keeps its members out of obstacles.
const WORDS_FOR_A_HIT: [&str; 2] = ["has hit a wall", "has just bounced"];

pub struct Movements<'a>(Vec<(&'a OwnPhrase, &'static str)>);

impl<'a> Movements<'a> {
    pub fn of(game: &'a Compiled) -> Movements<'a> {
        let mut found = Vec::new();
        for (_, phrase) in game.symbols.phrases.iter() {
            let words = WORDS_FOR_A_HIT.into_iter().find(|words| phrase.words().eq(words.split(' ')));
            if let Some(words) = words
                && phrase.role() == Role::Condition
                && phrase.span().file != FileId::MAIN
            {
                found.push((phrase, words));
            }
        }
        Movements(found)
    }

    pub fn check(&self, warner: &mut Warner<'_>, clause: &Clause, lowered: &Lowered) {
        let game = warner.game;
        let (Some(program), Some(condition), false) = (&game.program, clause.condition(), self.0.is_empty()) else {
            return;
        };
        for mover in meeting_a_wall(game, program, condition, lowered).into_iter().flatten() {
            let Some(&(phrase, words)) = self.0.iter().find(|(phrase, _)| phrase.covers(mover, &game.symbols)) else {
                continue;
            };
            // The movements' own tests are for a member that has been pushed in.
            if game.symbols.is_family(mover) && clause.text.file != FileId::MAIN
                || phrase.span().file == clause.text.file
            {
                continue;
            }
            let name = warner.subject(mover);
            warner.warn(
                DiagnosticCode::StopsShort,
                clause.text,
                format!("the movement of {name} stops it short of walls, so this holds only if it is put inside one"),
                format!("Use `{name} {words}`. For one side or one kind of wall, use `overlapping` at an offset."),
            );
        }
    }
}

/// Those that the condition wants to be inside an obstacle. `overlapping backdrop` is left alone, as the way to ask whether
/// something is stuck.
fn meeting_a_wall(
    game: &Compiled,
    program: &Program,
    condition: &Condition,
    lowered: &Lowered,
) -> [Option<SubjectId>; 2] {
    let is_named_obstacle = |terrain: Terrain| {
        terrain.only_backdrop().is_some_and(|backdrop| program.backdrops[backdrop].kind == BackdropKind::Obstacle)
    };
    let is_solid = |subject: SubjectId| {
        let members = &game.symbols.subject(subject).members;
        let mut objects = members.iter().map(|&member| &program.objects[member]);
        !members.is_empty() && objects.all(starts_as_an_obstacle)
    };
    match *condition {
        Condition::Meet { first, other, offset: None, meeting: Meeting::Collide } => {
            [is_solid(other).then_some(first), is_solid(first).then_some(other)]
        }
        Condition::Test {
            test: Test::OnBackdrop { subject, terrain, standing: false, offset: None },
            negated: false,
            ..
        } if is_named_obstacle(terrain) => [Some(subject), None],
        Condition::Test { test: Test::Truth(term), .. }
            if let TermKind::BuiltIn(BuiltIn::Test(Predicate::CollidesWithBackdrop { instance, terrain, .. })) =
                lowered.terms[term].kind
                && (terrain == Terrain::kind(BackdropKind::Obstacle) || is_named_obstacle(terrain)) =>
        {
            [Some(instance), None]
        }
        _ => [None, None],
    }
}

fn starts_as_an_obstacle(object: &Object) -> bool {
    let can_be_solid = Ability::of(Column::SOLID).is_some_and(|ability| object.abilities.has(ability));
    can_be_solid && object.solid_as == BackdropKind::Obstacle && object.start_wholes[Column::SOLID.index.index()] != 0
}
