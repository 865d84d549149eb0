//! What has a `self`: the sheet's own conditions and actions, and the groups that say `for each`.

use super::Declarer;
use super::blocks::Blocks;
use crate::vocabulary::{OwnPhrase, recognise};
use crate::{Namespace, Symbol, Thing, VariableKind};
use fastloop_program::{IndexVec, SubjectId, Type};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Heading, Name, Pattern, SlotKind, Span, Text, checked_tokens};

impl Declarer<'_, '_> {
    pub(super) fn group_selves(&mut self, blocks: &Blocks<'_>) {
        let mut has_self = IndexVec::new();
        for (id, group) in blocks.groups.iter_enumerated() {
            let is_inside = group.parent.is_some_and(|parent| has_self[parent]);
            has_self.push(is_inside || group.for_each.is_some());
            let Some(owner) = group.for_each else { continue };
            if is_inside {
                let help = "Groups inside a `for each` group share its `self`. Move this one out, or use the condition `for each` in its events.";
                self.report.error(DiagnosticCode::MisplacedSelf, owner.span, "this group has a `self` already", help);
            } else if let Some(own) = self.self_of(owner) {
                self.declared.symbols.group_selves.insert(id, own);
            }
        }
    }

    fn self_of(&mut self, owner: &Name) -> Option<SubjectId> {
        let found = self.declared.symbols.thing(owner, self.report).and_then(|thing| match thing {
            Thing::Subject(subject) => Ok(subject),
            Thing::Backdrop(_) => {
                let message = format!("\"{}\" is a backdrop, which has no instances", owner.text);
                Err(Diagnostic::error(DiagnosticCode::WrongKind, owner.span, message)
                    .help("Name an object or a family here."))
            }
        });
        self.report.take(found).map(|owner| self.declared.symbols.self_of(owner))
    }

    pub(super) fn phrases(&mut self, blocks: &Blocks<'_>) {
        for (heading, comments) in &blocks.phrases {
            let phrase = self.phrase(heading, comments);
            self.warn_if_hiding(&phrase);
            if !self.declared.symbols.phrases.add(phrase) {
                let help = "Reword or remove one of them. Phrases may share their words only if their objects differ.";
                self.report.error(DiagnosticCode::DeclaredTwice, heading.span, "this phrase is declared twice", help);
            }
        }
    }

    fn phrase(&mut self, heading: &Heading, comments: &[Span]) -> OwnPhrase {
        let mut parameters = Namespace::default();
        for name in heading.parameters() {
            let variable = self.declared.symbols.add_variable(name, VariableKind::Parameter, Type::Whole);
            self.report.mentions.push((name.span, Symbol::Variable(variable)));
            let outcome = parameters.declare(name, variable);
            self.report.take(outcome);
        }
        let lines = comments.iter().map(|&comment| self.sources.text(comment).str.trim_start_matches('/').trim());
        OwnPhrase {
            heading: heading.clone(),
            pattern: Pattern::of_heading(heading),
            help: lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" "),
            own: heading.owner().and_then(|owner| self.self_of(owner)),
            parameters,
        }
    }

    fn warn_if_hiding(&mut self, phrase: &OwnPhrase) {
        let sample =
            phrase.pattern.write(|_, slot| Some(if slot.kind == SlotKind::Object { "\"A\"" } else { "a" }.to_owned()));
        let line = Text::lone(&sample);
        let tokens = checked_tokens(line).unwrap_or_default();
        if let Ok(hidden) = recognise(phrase.role(), line, &tokens, line.span, false) {
            let message = format!("this hides the built-in phrase `{}`", hidden.phrase.usage());
            let help = "Outside its own body, these words now mean this one. If that is not meant, reword it.";
            self.report.warning(DiagnosticCode::HidesBuiltIn, phrase.span(), message, help);
        }
    }
}
