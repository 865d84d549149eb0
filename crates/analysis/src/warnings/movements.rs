//! What cannot work with the ready movements: a collision that they stop short of, and a chaser with no prey.

use super::Warner;
use super::census::Census;
use fastloop_compiler::meaning::{Action, BuiltIn, Condition, Field, Lowered, Meeting, TermKind, Test};
use fastloop_compiler::vocabulary::OwnPhrase;
use fastloop_compiler::{Clause, Compiled, Thing};
use fastloop_program::built_ins::Predicate;
use fastloop_program::{Ability, BackdropKind, Column, Object, ObjectId, Program, SubjectId, Terrain};
use fastloop_syntax::{DiagnosticCode, FileId, Span, quote};
use rustc_hash::FxHashSet;

/// An included movement that has one of these conditions keeps its members out of obstacles.
const WORDS_FOR_A_HIT: [&str; 2] = ["has hit a wall", "has just bounced"];
const CHASERS: &str = "Chaser";
const PREY: &str = "Chased";
/// Those of `send "Chaser" to {x}, {y}`.
const WORDS_FOR_SENDING: &str = "send to ,";

/// A test that wants `mover` to be inside something solid.
struct Contact {
    span: Span,
    mover: SubjectId,
    wall: Wall,
}

#[derive(Clone, Copy)]
enum Wall {
    Backdrops(Terrain),
    Solid(SubjectId),
}

pub struct Movements<'a> {
    keeping_out: Vec<&'a OwnPhrase>,
    contacts: Vec<Contact>,
    /// Those whose `solid` some action sets.
    switched: FxHashSet<SubjectId>,
    sends_chasers: bool,
}

fn reads(phrase: &OwnPhrase, words: &str) -> bool {
    phrase.span().file != FileId::MAIN && phrase.words().eq(words.split(' '))
}

impl<'a> Movements<'a> {
    pub fn of(game: &'a Compiled) -> Movements<'a> {
        let phrases = game.symbols.phrases.iter().map(|(_, phrase)| phrase);
        let keeping_out = phrases.filter(|phrase| WORDS_FOR_A_HIT.iter().any(|words| reads(phrase, words))).collect();
        Movements { keeping_out, contacts: Vec::new(), switched: FxHashSet::default(), sends_chasers: false }
    }

    pub fn note(&mut self, game: &Compiled, clause: &Clause, lowered: &Lowered) {
        match clause.action() {
            Some(Action::Own(used)) => {
                self.sends_chasers |= reads(game.symbols.phrases.get(used.phrase), WORDS_FOR_SENDING)
            }
            Some(Action::Set(pairs)) => {
                for &(target, _) in pairs {
                    if let TermKind::Field(subject, Field::Column(Column::SOLID)) = lowered.terms[target].kind {
                        self.switched.insert(subject);
                    }
                }
            }
            _ => {}
        }
        let Some(condition) = clause.condition().filter(|_| !self.keeping_out.is_empty()) else { return };
        for (mover, wall) in contacts(condition, lowered).into_iter().flatten() {
            // The movements' own tests are for a member that has been pushed in.
            if !game.symbols.is_family(mover) || clause.text.file == FileId::MAIN {
                self.contacts.push(Contact { span: clause.text, mover, wall });
            }
        }
    }

    pub fn report(&self, warner: &mut Warner<'_>, census: &Census) {
        let game = warner.game;
        let Some(program) = &game.program else { return };
        let switched = FxHashSet::from_iter(self.switched.iter().flat_map(|&it| &game.symbols.subject(it).members));
        for &Contact { span, mover, wall } in &self.contacts {
            if !self.keeping_out.iter().any(|phrase| phrase.covers(mover, &game.symbols)) {
                continue;
            }
            let wall = match wall {
                Wall::Backdrops(terrain) => name_of_obstacle(program, terrain),
                Wall::Solid(subject) => {
                    let members = &game.symbols.subject(subject).members;
                    let stays_solid = |member: &ObjectId| {
                        starts_as_an_obstacle(&program.objects[*member]) && !switched.contains(member)
                    };
                    (!members.is_empty() && members.iter().all(stays_solid)).then(|| warner.subject(subject))
                }
            };
            let (Some(wall), mover) = (wall, warner.subject(mover)) else { continue };
            warner.warn(
                DiagnosticCode::StopsShort,
                span,
                format!("{wall} is solid, so the movement of {mover} stops short of it, and this does not hold"),
                format!("Use `{mover} is next to {wall}`."),
            );
        }
        self.check_prey(warner, census);
    }

    fn check_prey(&self, warner: &mut Warner<'_>, census: &Census) {
        let symbols = &warner.game.symbols;
        let family = |name| match symbols.things.get(name) {
            Some(Thing::Subject(subject)) if symbols.is_family(subject) => Some(symbols.subject(subject)),
            _ => None,
        };
        let (Some(chasers), Some(prey)) = (family(CHASERS), family(PREY)) else { return };
        let is_ready_made = symbols.phrases.iter().any(|(_, phrase)| reads(phrase, WORDS_FOR_SENDING));
        if !is_ready_made || self.sends_chasers || !prey.members.is_empty() {
            return;
        }
        let Some(&chaser) = chasers.members.iter().find(|&&member| census.has_any(member.into())) else { return };
        let (name, _) =
            symbols.things.iter().find(|&(_, it)| it == Thing::Subject(chaser.into())).expect("it is declared");
        warner.warn(
            DiagnosticCode::NothingChased,
            name.span,
            format!("{} has nothing to chase, so it stands still", quote(&name.text)),
            format!("Choose the object that it should go after, and add the movement \"{PREY}\" to that."),
        );
    }
}

/// `overlapping backdrop` is left alone, as the way to ask whether something is stuck.
fn contacts(condition: &Condition, lowered: &Lowered) -> [Option<(SubjectId, Wall)>; 2] {
    match *condition {
        Condition::Meet { first, other, offset: None, meeting: Meeting::Collide } => {
            [Some((first, Wall::Solid(other))), Some((other, Wall::Solid(first)))]
        }
        Condition::Test {
            test: Test::OnBackdrop { subject, terrain, standing: false, offset: None },
            negated: false,
            ..
        } if terrain.only_backdrop().is_some() => [Some((subject, Wall::Backdrops(terrain))), None],
        Condition::Test { test: Test::Truth(term), .. }
            if let TermKind::BuiltIn(BuiltIn::Test(Predicate::CollidesWithBackdrop { instance, terrain, .. })) =
                lowered.terms[term].kind =>
        {
            [Some((instance, Wall::Backdrops(terrain))), None]
        }
        _ => [None, None],
    }
}

/// As a sheet writes it. `None` if it is no obstacle.
fn name_of_obstacle(program: &Program, terrain: Terrain) -> Option<String> {
    match terrain.only_backdrop().map(|backdrop| &program.backdrops[backdrop]) {
        Some(backdrop) => (backdrop.kind == BackdropKind::Obstacle).then(|| quote(&backdrop.name)),
        None => (terrain == Terrain::kind(BackdropKind::Obstacle)).then(|| "backdrop".to_owned()),
    }
}

fn starts_as_an_obstacle(object: &Object) -> bool {
    object.abilities.has(Ability::Solid)
        && object.solid_as == BackdropKind::Obstacle
        && object.start_wholes[Column::SOLID.index.index()] != 0
}
