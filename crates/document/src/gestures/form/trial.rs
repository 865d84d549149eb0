//! Trying a clause before it is in the game.

use super::Form;
use crate::gestures::missing::Missing;
use crate::gestures::rows::{RowKind, Sheet};
use fastloop_compiler::{VariableKind, compile};
use fastloop_host::Files;
use fastloop_program::Value;
use fastloop_syntax::{Block, Declaration, Diagnostic, DiagnosticCode, LineKind, Role, SlotKind, quote, spell_name};
use std::path::{Path, PathBuf};

const MOST_NUMBERS_IN_A_TEXT: usize = 8;

pub struct Trouble {
    pub error: Diagnostic,
    /// What would mend it by being declared.
    pub missing: Option<Missing>,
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

    /// The form with its numbers or its bare words made into text, if that mends it.
    pub fn as_text(&self, form: &Form, files: &dyn Files) -> Option<Form> {
        self.with_str(form, files).or_else(|| self.with_quotes(form, files))
    }

    fn with_str(&self, form: &Form, files: &dyn Files) -> Option<Form> {
        let mut form = form.clone();
        for _ in 0..MOST_NUMBERS_IN_A_TEXT {
            let words = form.words();
            let Some(Trouble { error, .. }) = self.error(&words, files) else { return Some(form) };
            if error.code != DiagnosticCode::TypeMismatch {
                return None;
            }
            let (start, length) = (error.span.range().start.checked_sub(self.before.len())?, error.span.range().len());
            let place_in = |field: &str| {
                let mut starts = words.match_indices(field).filter_map(|(at, _)| start.checked_sub(at));
                starts.find(|within| within + length <= field.len())
            };
            let (index, within) =
                form.fields.iter().enumerate().find_map(|(index, field)| Some((index, place_in(field.trim())?)))?;
            let field = form.fields[index].trim();
            let (before, number, after) = (&field[..within], &field[within..][..length], &field[within + length..]);
            form.fields[index] = format!("{before}str({number}){after}");
        }
        None
    }

    fn with_quotes(&self, form: &Form, files: &dyn Files) -> Option<Form> {
        let is_bare = |&index: &usize| {
            let field = form.fields[index].trim();
            let takes_text = matches!(form.slots()[index].kind, SlotKind::Text | SlotKind::Value);
            takes_text && !field.is_empty() && !field.contains(['"', '“'])
        };
        let index = (0..form.fields.len()).rfind(is_bare)?;
        let mut quoted = form.clone();
        quoted.fields[index] = quote(form.fields[index].trim());
        self.error(&quoted.words(), files).is_none().then_some(quoted)
    }

    pub fn error(&self, words: &str, files: &dyn Files) -> Option<Trouble> {
        let text = [&self.before, words, &self.after].concat();
        let compiled = compile(&self.path, &Substitute { path: &self.path, text: &text, files }).ok()?;
        let own = self.before.rfind('\n').unwrap_or(0) + 1..=self.before.len() + words.len();
        let error = compiled.diagnostics.iter().find(|it| it.is_error() && own.contains(&(it.span.start as usize)))?;
        Some(Trouble { missing: Missing::of(error, &compiled.sources), error: error.clone() })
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
