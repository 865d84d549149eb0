//! A clause as a form with a field for each parameter, all read from the vocabulary.

use super::rows::{RowKind, Sheet};
use fastloop_analysis::are_worded_alike;
use fastloop_compiler::vocabulary::{OwnPhrase, Phrase, phrases, recognise};
use fastloop_compiler::{Compiled, Thing, VariableKind, compile};
use fastloop_host::Files;
use fastloop_program::{SubjectId, Value};
use fastloop_syntax::{
    ArgumentKind, Arguments, Block, Declaration, Diagnostic, HeadingPart, LineKind, Name, Pattern, Role, Slot,
    SlotKind, Text, TokenKind, checked_tokens, quote, spell_name, tokens,
};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub enum Wording {
    BuiltIn(&'static Phrase),
    Own(Arc<OwnPhrase>),
}

impl Wording {
    pub fn pattern(&self) -> &Pattern {
        match self {
            Wording::BuiltIn(phrase) => phrase.pattern(),
            Wording::Own(phrase) => &phrase.pattern,
        }
    }

    pub fn help(&self) -> &str {
        match self {
            Wording::BuiltIn(phrase) => phrase.help,
            Wording::Own(phrase) => &phrase.help,
        }
    }

    /// A sheet's own phrases go by their object or family.
    pub fn category(&self) -> &str {
        match self {
            Wording::BuiltIn(phrase) => phrase.category,
            Wording::Own(phrase) if phrase.is_inner() => "The workings of included sheets",
            Wording::Own(phrase) => phrase.heading.owner().map_or("This game's own", |owner| &owner.text),
        }
    }

    pub fn is_inner(&self) -> bool {
        matches!(self, Wording::Own(phrase) if phrase.is_inner())
    }

    pub fn is_own(&self) -> bool {
        matches!(self, Wording::Own(_))
    }
}

/// What a form's field holds for the instance that its event runs for.
pub const SELF: &str = "self";

#[derive(Clone)]
pub struct Form {
    pub phrase: Wording,
    /// One for each slot. A name stands without its quotes.
    pub fields: Vec<String>,
    pub is_negated: bool,
}

/// Whether the slot holds a quoted name, which a form shows bare.
pub fn is_named(kind: SlotKind) -> bool {
    let placeholder = Slot { kind, label: "".into(), in_brackets: false }.placeholder();
    kind == SlotKind::Thing || placeholder.contains('"')
}

pub fn unquoted(text: &str) -> String {
    let inner = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    match tokens(Text::lone(inner)).collect::<Vec<_>>()[..] {
        [only] if only.kind == TokenKind::Quoted && !stands_bare(&Name::read(only.text).text) => {
            Name::read(only.text).text
        }
        _ => text.to_owned(),
    }
}

fn stands_bare(word: &str) -> bool {
    ["backdrop", "platform", "ladder", SELF].contains(&word)
}

fn subject_named(compiled: &Compiled, name: &str, own: Option<SubjectId>) -> Option<SubjectId> {
    match compiled.symbols.things.get(name) {
        _ if name.eq_ignore_ascii_case(SELF) && own.is_some() => own,
        Some(Thing::Subject(subject)) => Some(subject),
        Some(Thing::Backdrop(_)) | None => None,
    }
}

/// Its first value, or else its text or its place.
fn likeliest_value(compiled: &Compiled, object: &str, own: Option<SubjectId>) -> String {
    let mut name = "X position";
    if let Some(subject) = subject_named(compiled, object, own) {
        let drawn =
            compiled.program.as_ref().and_then(|program| program.objects.get(compiled.symbols.named(subject).index()));
        if let Some(first) = compiled.symbols.subject(subject).values.names().next() {
            name = first;
        } else if drawn.is_some_and(|it| it.is_text) {
            name = "text";
        }
    }
    if object == SELF && own.is_some() { spell_name(name) } else { format!("{}({})", spell_name(name), quote(object)) }
}

impl Form {
    /// The sheet's own phrases that can be about that object, or else all of them.
    fn own_offered(compiled: &Compiled, role: Role, object: Option<&str>, own: Option<SubjectId>) -> Vec<Form> {
        let symbols = &compiled.symbols;
        let mut forms = Vec::new();
        for (id, phrase) in symbols.phrases.iter().filter(|(_, phrase)| phrase.role() == role) {
            let is_for = |subject: Option<SubjectId>| {
                subject.is_some_and(|subject| symbols.phrases.meant_for(id, subject, symbols) == Some(id))
            };
            let named = match object {
                Some(object) if is_for(subject_named(compiled, object, own)) => object,
                Some(_) => continue,
                None if is_for(own) => SELF,
                None => phrase.heading.owner().map_or("", |owner| &owner.text),
            };
            let start = |slot: &Slot| if slot.kind == SlotKind::Object { named.to_owned() } else { String::new() };
            let fields = phrase.pattern.slots.iter().map(start).collect();
            forms.push(Form { phrase: Wording::Own(phrase.clone().into()), fields, is_negated: false });
        }
        forms
    }

    /// The phrases that can be about that object, or else all, each with its likely values. The sheet's own come first.
    /// `has_self` is what `self` is where the clause will stand.
    pub fn offered(compiled: &Compiled, role: Role, object: Option<&str>, has_self: Option<SubjectId>) -> Vec<Form> {
        let value = object.map(|object| likeliest_value(compiled, object, has_self)).unwrap_or_default();
        let mut forms = Form::own_offered(compiled, role, object, has_self);
        for phrase in phrases(role) {
            let pattern = phrase.pattern();
            let compares = pattern.slots.iter().any(|slot| slot.kind == SlotKind::Comparison);
            let is_for_object = |index: &usize| {
                compares
                    || matches!(pattern.slots[*index].kind, SlotKind::Object | SlotKind::Target)
                        && !pattern.is_optional(*index)
            };
            let own = (0..pattern.slots.len()).find(is_for_object);
            if object.is_some() && own.is_none() {
                continue;
            }
            let start = |(index, slot): (usize, &Slot)| match slot.kind {
                SlotKind::Object if own == Some(index) => {
                    object.or(has_self.map(|_| SELF)).unwrap_or_default().to_owned()
                }
                _ if own == Some(index) => value.clone(),
                _ if pattern.is_optional(index) => String::new(),
                SlotKind::Thing => "backdrop".into(),
                SlotKind::Comparison => "=".into(),
                SlotKind::Choice => slot.label.split('|').next().unwrap_or_default().into(),
                SlotKind::Colour => "#ffffff".into(),
                _ => String::new(),
            };
            forms.push(Form {
                phrase: Wording::BuiltIn(phrase),
                fields: pattern.slots.iter().enumerate().map(start).collect(),
                is_negated: false,
            });
        }
        forms
    }

    pub fn read(compiled: &Compiled, role: Role, words: &str, own: Option<SubjectId>) -> Option<Form> {
        let text = Text::lone(words);
        let tokens = checked_tokens(text).ok()?;
        let symbols = &compiled.symbols;
        // The built-in `while` holds a whole condition.
        for reading in symbols.phrases.readings(role, text, &tokens).into_iter().filter(|reading| !reading.is_while) {
            let owner = reading.arguments.iter().flatten().find_map(|argument| match &argument.kind {
                ArgumentKind::Name(name) => subject_named(compiled, &name.text, own),
                _ => None,
            });
            if let Some(id) =
                owner.map_or(Some(reading.phrase), |owner| symbols.phrases.meant_for(reading.phrase, owner, symbols))
            {
                let phrase = Wording::Own(symbols.phrases.get(id).clone().into());
                return Some(Form::filled(phrase, &reading.arguments, text, reading.negation.is_some()));
            }
        }
        let found = recognise(role, text, &tokens, text.span, false).ok()?;
        Some(Form::filled(Wording::BuiltIn(found.phrase), &found.arguments, text, found.negation.is_some()))
    }

    fn filled(phrase: Wording, arguments: &Arguments, text: Text<'_>, is_negated: bool) -> Form {
        let field = |(argument, slot): (&Option<fastloop_syntax::Argument>, &Slot)| {
            let written = argument.as_ref().map_or("", |argument| text.part(argument.span).str);
            match unquoted(written) {
                _ if !is_named(slot.kind) => written.to_owned(),
                same if same == written && slot.kind == SlotKind::Loop && !written.starts_with('(') => {
                    format!("({written})")
                }
                bare => bare,
            }
        };
        let fields = arguments.iter().zip(&phrase.pattern().slots).map(field).collect();
        Form { phrase, fields, is_negated }
    }

    pub fn slots(&self) -> &[Slot] {
        &self.phrase.pattern().slots
    }

    /// What the form calls a field. A sheet's own phrase has named its own.
    pub fn caption(&self, index: usize) -> String {
        if let Wording::Own(phrase) = &self.phrase
            && let Some(slot) =
                phrase.heading.parts.iter().filter(|part| !matches!(part, HeadingPart::Word(_))).nth(index)
        {
            return slot.name().text.clone();
        }
        caption(&self.slots()[index])
    }

    /// Whether that name may stand in a field. A sheet's own phrase is for some objects only.
    pub fn admits(&self, compiled: &Compiled, index: usize, name: &str, own: Option<SubjectId>) -> bool {
        let (Wording::Own(phrase), SlotKind::Object) = (&self.phrase, self.slots()[index].kind) else { return true };
        let symbols = &compiled.symbols;
        let mut alike = symbols.phrases.iter().filter(|(_, other)| are_worded_alike(&other.heading, &phrase.heading));
        subject_named(compiled, name, own).is_some_and(|named| alike.any(|(_, other)| other.covers(named, symbols)))
    }

    /// The first field that must be filled and is not.
    pub fn first_gap(&self) -> Option<usize> {
        (0..self.fields.len())
            .find(|&index| self.fields[index].trim().is_empty() && !self.phrase.pattern().is_optional(index))
    }

    pub fn words(&self) -> String {
        let words = self.phrase.pattern().write(|index, slot| {
            let field = self.fields[index].trim();
            if field.is_empty() {
                return None;
            }
            let quoted = if field.starts_with(['"', '“']) { field.to_owned() } else { quote(field) };
            Some(match slot.kind {
                SlotKind::Loop if field.starts_with('(') => field.to_owned(),
                SlotKind::Loop => format!("({quoted})"),
                SlotKind::Thing if stands_bare(field) => field.to_owned(),
                SlotKind::Object if field.eq_ignore_ascii_case(SELF) => SELF.to_owned(),
                kind if is_named(kind) => quoted,
                _ => field.to_owned(),
            })
        });
        if self.is_negated { format!("NEGATE: {words}") } else { words }
    }

    /// How the picker lists it: the object by name, and a word for each other parameter.
    pub fn summary(&self) -> String {
        let pattern = self.phrase.pattern();
        pattern.write(|index, slot| match slot.kind {
            _ if pattern.is_optional(index) => None,
            SlotKind::Object if !self.fields[index].is_empty() => Some(self.fields[index].clone()),
            SlotKind::Comparison => Some("=".into()),
            SlotKind::Choice => Some(slot.label.replace('|', " or ")),
            _ => Some(format!("‹{}›", self.caption(index).to_lowercase())),
        })
    }
}

fn caption(slot: &Slot) -> String {
    let label = match (slot.kind, &*slot.label) {
        (SlotKind::Object, "A") => "Object",
        (SlotKind::Object, "B") => "Other object",
        (SlotKind::Colour, _) => "Colour",
        (SlotKind::Comparison, _) => "Comparison",
        (SlotKind::Choice, _) => "Which",
        (_, "N") => "Number",
        (_, "DX") => "X offset",
        (_, "DY") => "Y offset",
        (_, label) if label.chars().count() > 1 && label == label.to_uppercase() => {
            let (first, rest) = label.split_at(label.ceil_char_boundary(1));
            return first.to_owned() + &rest.to_lowercase();
        }
        (_, label) => label,
    };
    label.to_owned()
}

/// Finds a clause's errors before it is in the game. It compiles only the declarations and the
/// conditions above the clause, so its time does not grow with the number of events.
pub struct Trial {
    path: PathBuf,
    before: String,
    after: String,
}

impl Trial {
    /// The clause goes in `row` above `line`. With no row, it starts an event under `parent`.
    pub fn new(sheet: &Sheet, parent: Option<usize>, row: Option<usize>, line: usize, role: Role) -> Trial {
        let compiled = &sheet.page.compiled;
        let mut before = String::new();
        let mut in_level = false;
        for line in &compiled.lines {
            let is_needed = match &line.kind {
                LineKind::Declaration(declaration) => match **declaration {
                    Declaration::Begin { block, .. } => {
                        in_level = block == Block::Level;
                        true
                    }
                    Declaration::End(_) => {
                        in_level = false;
                        true
                    }
                    Declaration::Include(_) => false,
                    _ => !in_level,
                },
                LineKind::Row(_) => !in_level,
                _ => false,
            };
            if is_needed {
                before = before + compiled.sources.text(line.code).str + "\n";
            }
        }
        let mut above: Vec<_> = parent.into_iter().flat_map(|parent| sheet.ancestors(parent)).collect();
        above.reverse();
        above.extend(parent);
        before += &Trial::opening(sheet, &above);
        above.retain(|&row| sheet.rows[row].is_event());
        let marks = |mark: &str, depth: usize| mark.repeat(depth + 1);
        for depth in 0..=above.len() {
            // An event for `else` to follow.
            before += &format!("{} always\n{} do nothing\n", marks("+", depth), marks("-", depth));
            let conditions =
                above.get(depth).or(row.as_ref()).into_iter().flat_map(|&row| sheet.rows[row].active(Role::Condition));
            for condition in conditions.filter(|condition| condition.line < line || depth < above.len()) {
                let words = sheet.words(condition);
                if role == Role::Action || depth < above.len() || !words.eq_ignore_ascii_case("always") {
                    before += &format!("{} {words}\n", marks("+", depth));
                }
            }
            let event = above
                .get(depth)
                .or(row.as_ref().filter(|_| role == Role::Action))
                .and_then(|&row| sheet.rows[row].event);
            for (name, id) in event.into_iter().flat_map(|event| compiled.outline.locals_of(event)) {
                let local = compiled.symbols.variable(id);
                if local.kind == VariableKind::Local
                    && (depth < above.len() || sheet.page.line_at(name.span.start as usize) < line)
                {
                    before += &format!(
                        "{} let {} = {}\n",
                        marks("-", depth),
                        spell_name(&name.text),
                        Value::zero(local.value_type).literal()
                    );
                }
            }
        }
        before += &(marks(if role == Role::Condition { "+" } else { "-" }, above.len()) + " ");
        let after = format!("\n{} always\n{} do nothing\n", marks("+", above.len()), marks("-", above.len()));
        Trial { path: compiled.sources.file(sheet.page.file).path.clone(), before, after }
    }

    /// The line that gives the clause its `self` and its parameters, if any does. `above` is from the outermost in.
    fn opening(sheet: &Sheet, above: &[usize]) -> String {
        let mut opening = String::new();
        for row in above.iter().map(|&row| &sheet.rows[row]) {
            match &row.kind {
                RowKind::Group { for_each: Some(owner), .. } => {
                    opening = format!("group \"(trial)\" for each {}\n", quote(owner))
                }
                RowKind::Phrase { .. } => opening = format!("{}\n", sheet.page.text(row.head)),
                _ => {}
            }
        }
        opening
    }

    pub fn error(&self, words: &str, files: &dyn Files) -> Option<Diagnostic> {
        let text = [&self.before, words, &self.after].concat();
        let compiled = compile(&self.path, &Substitute { path: &self.path, text: &text, files }).ok()?;
        let own = self.before.rfind('\n').unwrap_or(0) + 1..=self.before.len() + words.len();
        compiled.diagnostics.into_iter().find(|found| found.is_error() && own.contains(&(found.span.start as usize)))
    }
}

struct Substitute<'a> {
    path: &'a Path,
    text: &'a str,
    files: &'a dyn Files,
}

impl Files for Substitute<'_> {
    fn read(&self, path: &Path, limit: u64) -> std::io::Result<Vec<u8>> {
        if path == self.path { Ok(self.text.into()) } else { self.files.read(path, limit) }
    }
}
