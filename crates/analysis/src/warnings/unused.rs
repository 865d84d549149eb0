//! A value that nothing reads, and a group that nothing activates.

use super::Warner;
use crate::names::declarations;
use crate::words::{code_tokens, faulty_lines, lacks_a_sheet, marks};
use fastloop_compiler::meaning::{Action, BuiltIn, Field, Lowered, Term, TermKind, enumerated};
use fastloop_compiler::{Clause, Compiled, VariableId, VariableKind};
use fastloop_program::built_ins::{DecimalFunction, TextFunction};
use fastloop_program::{GroupId, IndexVec, name_key};
use fastloop_syntax::{Declaration, DiagnosticCode, FileId, Name, quote, spell_name};
use rustc_hash::FxHashSet;

/// The names and words on lines that have errors or were not imported. Any may be the use that seems to be missing.
pub struct Doubtful(FxHashSet<String>);

impl Doubtful {
    /// `None` if a whole file is missing.
    pub fn find(game: &Compiled) -> Option<Doubtful> {
        if lacks_a_sheet(game) {
            return None;
        }
        let tokens = faulty_lines(game).chain(marks(game)).flat_map(code_tokens);
        Some(Doubtful(tokens.map(|token| name_key(&Name::read(token.text).text)).collect()))
    }

    pub fn holds(&self, name: &Name) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let key = name_key(&name.text);
        self.0.contains(&key) || key.split(' ').all(|word| self.0.contains(word))
    }
}

/// The values that `value named` or `text named` may mean, if the term is one.
pub fn reached_by_name(game: &Compiled, term: &Term) -> Vec<VariableId> {
    let TermKind::BuiltIn(
        BuiltIn::Decimal(DecimalFunction::ValueNamed { instance, .. })
        | BuiltIn::Text(TextFunction::TextNamed { instance, .. }),
    ) = term.kind
    else {
        return Vec::new();
    };
    let members = game.symbols.subject(instance).members.iter();
    members.flat_map(|&member| game.symbols.subject(member.into()).values.iter().map(|(_, id)| id)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Used {
    Never,
    OnlySet,
    Read,
}

pub struct Usage {
    variables: IndexVec<VariableId, Used>,
    activated: FxHashSet<GroupId>,
}

impl Usage {
    pub fn new(game: &Compiled) -> Usage {
        Usage { variables: vec![Used::Never; game.symbols.variables.len()].into(), activated: FxHashSet::default() }
    }

    pub fn note(&mut self, game: &Compiled, clause: &Clause, lowered: &Lowered) {
        let mut assignments = &[][..];
        match clause.action() {
            Some(Action::Set(pairs)) => assignments = pairs,
            Some(&Action::Switch { group, on: true, .. }) => {
                self.activated.insert(group);
            }
            _ => {}
        }
        for (id, term) in enumerated(&lowered.terms) {
            if let TermKind::Variable(variable) | TermKind::Field(_, Field::Value(variable)) = term.kind {
                let is_target = assignments.iter().any(|&(target, _)| target == id);
                let used = &mut self.variables[variable];
                *used = (*used).max(if is_target { Used::OnlySet } else { Used::Read });
            }
            for variable in reached_by_name(game, term) {
                self.variables[variable] = Used::Read;
            }
        }
    }

    pub fn report(&self, warner: &mut Warner<'_>, doubtful: &Doubtful) {
        self.report_values(warner, doubtful);
        self.report_groups(warner, doubtful);
    }

    fn report_values(&self, warner: &mut Warner<'_>, doubtful: &Doubtful) {
        let symbols = &warner.game.symbols;
        // Parameters are left out, as one event of a function need not want all that it is given. So is the second
        // declaration of a value that two families share.
        let mut declared = FxHashSet::<VariableId>::from_iter(symbols.globals.iter().map(|(_, id)| id));
        let mut of_families = FxHashSet::default();
        for (id, subject) in symbols.subjects.iter_enumerated() {
            declared.extend(subject.values.iter().map(|(_, id)| id));
            if symbols.is_family(id) {
                of_families.extend(subject.values.iter().map(|(_, id)| id));
            }
        }
        for ((id, variable), &used) in symbols.variables.iter_enumerated().zip(&self.variables) {
            if used == Used::Read
                || !declared.contains(&id)
                || symbols.saved.contains(&id)
                || symbols.constants_in_starts.contains(&id)
            {
                continue;
            }
            debug_assert_ne!(variable.kind, VariableKind::Parameter);
            // A family's value in an included sheet, such as a movement's, is there for any game that wants it.
            let is_offered = variable.name.span.file != FileId::MAIN && of_families.contains(&id);
            if used == Used::OnlySet && is_offered || doubtful.holds(&variable.name) {
                continue;
            }
            let (reason, fix) = if used == Used::OnlySet {
                ("so changing it has no effect on the game", "remove it and the actions that change it")
            } else {
                ("so it has no effect on the game", "remove it")
            };
            warner.warn(
                DiagnosticCode::NeverRead,
                variable.name.span,
                format!("`{}` is never read, {reason}", variable.name.text),
                format!("Use {} in a condition or an expression, or {fix}.", spell_name(&variable.name.text)),
            );
        }
    }

    fn report_groups(&self, warner: &mut Warner<'_>, doubtful: &Doubtful) {
        let groups = &warner.game.symbols.groups;
        if groups.is_empty() {
            return;
        }
        for declaration in declarations(warner.game) {
            let Declaration::Group { name, inactive: true, .. } = declaration else { continue };
            if groups.get(&name.text).is_none_or(|group| self.activated.contains(&group)) || doubtful.holds(name) {
                continue;
            }
            let quoted = quote(&name.text);
            warner.warn(
                DiagnosticCode::NeverActivated,
                name.span,
                format!("the events in {quoted} can never run, because it starts inactive and nothing activates it"),
                format!("Add the action `- activate group {quoted}` to an event outside it, or remove `inactive`."),
            );
        }
    }
}
