//! Asking for one line of text, such as a name.

use super::{Enter, Listed, Question, Surroundings, buttons, complain, main_field, title};
use crate::command::Command;
use crate::views::problems::sentence;
use egui::Ui;
use fastloop_analysis::{Analysis, Rename, Workspace, read_heading};
use fastloop_compiler::{Compiled, Symbol};
use fastloop_document::Project;
use fastloop_document::gestures::events::{Place, fresh_heading, heading_hint};
use fastloop_document::gestures::rows::Sheet;
use fastloop_document::gestures::{Change, Edit, Named, Rewrite};
use fastloop_syntax::{Block, FileId, Role, Span};

/// What an answer means, or why it cannot be.
type Outcome = Box<dyn Fn(&Project, &str) -> Result<Command, String>>;

pub struct Prompt {
    heading: String,
    field: &'static str,
    /// Shown under the field.
    advice: &'static str,
    /// If it asks for a phrase's heading: of what, and where that stands so far.
    wording: Option<(Role, Option<Span>)>,
    typed: String,
    outcome: Outcome,
    refusal: Option<String>,
}

impl Prompt {
    pub fn new(
        heading: impl Into<String>,
        typed: &str,
        change: impl Fn(&Project, &str) -> Result<Change, String> + 'static,
    ) -> Prompt {
        Prompt::leading_to(heading.into(), typed, move |project, typed| change(project, typed).map(Command::Edit))
    }

    fn leading_to(
        heading: String,
        typed: &str,
        outcome: impl Fn(&Project, &str) -> Result<Command, String> + 'static,
    ) -> Prompt {
        Prompt {
            heading,
            field: "Name",
            advice: "",
            wording: None,
            typed: typed.into(),
            outcome: Box::new(outcome),
            refusal: None,
        }
    }

    pub fn group(place: Place, file: FileId) -> Prompt {
        Prompt::new("New group", "", move |project, name| match project.compiled().symbols.groups.get(name) {
            _ if name.is_empty() => Err("Type a name.".into()),
            Some(_) => Err(format!("There is already a group called {name}.")),
            None => Ok(Sheet::new(project.page(file)).add_group(place, name)),
        })
    }

    /// It goes below that row.
    pub fn phrase(sheet: &Sheet, role: Role, below: Option<usize>) -> Prompt {
        let file = sheet.page.file;
        let title = format!("New {}", Block::of_phrase(role).keyword());
        let prompt = Prompt::new(title, &fresh_heading(&sheet.page.compiled, role), move |project, words| {
            read_heading(role, words).map_err(|error| sentence(&error))?;
            Ok(Sheet::new(project.page(file)).add_phrase(below, role, words))
        });
        prompt.for_wording(role, None)
    }

    /// Also of a heading that cannot be read, which then has no uses.
    pub fn heading(game: &Compiled, role: Role, heading: Span) -> Prompt {
        let title = format!("Reword the {} everywhere", Block::of_phrase(role).keyword());
        let prompt = Prompt::leading_to(title, game.sources.text(heading).str, move |project, words| {
            read_heading(role, words).map_err(|error| sentence(&error))?;
            let game = project.compiled();
            let Some((phrase, _)) = game.symbols.phrases.iter().find(|(_, phrase)| phrase.span() == heading) else {
                return Ok(Command::Edit(Edit::at(heading, words).into()));
            };
            let rename = Workspace::new(project.files()).knowing([game.clone()]).reword(game, phrase, words);
            Ok(renaming(Named::Phrase(phrase), rename.map_err(|refusal| refusal.summary())?))
        });
        prompt.for_wording(role, Some(heading))
    }

    fn for_wording(self, role: Role, own: Option<Span>) -> Prompt {
        let advice = "Write it as you will use it. An object or family goes in \"quotes\", and is self in its events. Each value that it is given has a name in {braces}.";
        Prompt { field: "Wording", advice, wording: Some((role, own)), ..self }
    }

    pub fn title(sheet: &Sheet, row: usize) -> Prompt {
        let (file, old) = (sheet.page.file, sheet.title(row).replace('\n', " "));
        let outcome = move |project: &Project, words: &str| {
            let sheet = Sheet::new(project.page(file));
            Ok(if sheet.title(row).replace('\n', " ") == words {
                Change::default()
            } else {
                sheet.set_title(row, words)
            })
        };
        Prompt { field: "Title", ..Prompt::new("What is it for?", &old, outcome) }
    }

    pub fn rename(compiled: &Compiled, symbol: Symbol) -> Option<Prompt> {
        let old = &Analysis::of(compiled).name_of(symbol)?.text;
        Some(Prompt::leading_to(format!("Rename {old} everywhere"), old, move |project, name| {
            let game = project.compiled();
            let rename = Workspace::new(project.files()).knowing([game.clone()]).rename(game, symbol, name);
            Ok(renaming(Named::Symbol(symbol), rename.map_err(|refusal| refusal.summary())?))
        }))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        title(ui, &self.heading);
        if main_field(ui, &mut self.typed, self.field, self.field).changed() {
            self.refusal = None;
        }
        if !self.advice.is_empty() {
            ui.weak(self.advice);
        }
        if let Some((role, own)) = self.wording
            && let Some(hint) = heading_hint(around.project.compiled(), role, self.typed.trim(), own)
        {
            ui.colored_label(crate::theme::colours(ui).warning, hint);
        }
        if let Some(refusal) = &self.refusal {
            complain(ui, refusal);
        }
        match buttons(ui, &["OK", "Cancel"], Enter::Answers) {
            Some(0) => match (self.outcome)(around.project, self.typed.trim()) {
                Ok(command) => around.commands.push(command),
                Err(refusal) => self.refusal = Some(refusal),
            },
            Some(_) => return false,
            None => return true,
        }
        self.refusal.is_some()
    }
}

/// Asks first if it reaches files that are not in view, or if it may not reach all that it should.
fn renaming(named: Named, rename: Rename) -> Command {
    let mut change = Change { renames: Some(named), ..Change::default() };
    let mut lines = Vec::new();
    for changed in rename.files {
        if let Some(file) = changed.file {
            change.edits.extend(changed.edits.into_iter().map(|edit| Edit {
                file,
                range: edit.range,
                text: edit.text,
            }));
            continue;
        }
        let source = &changed.source;
        let mut numbers: Vec<_> =
            changed.edits.iter().map(|edit| source.line_number(edit.range.start as u32)).collect();
        numbers.dedup();
        lines.extend(numbers.into_iter().map(|line| Listed::line(source, line)));
        change.rewrites.push(Rewrite { path: source.path.clone(), old: source.text.clone(), new: changed.edited() });
    }
    let mut paragraphs: Vec<_> = rename.cautions.iter().map(|caution| caution.summary()).collect();
    if !lines.is_empty() {
        paragraphs.push("These lines of other files name it too. They are written when you save the game.".into());
    }
    if paragraphs.is_empty() {
        return Command::Edit(change);
    }
    let mut question = Question::new("Before it is renamed", paragraphs.join("\n"));
    question.lines = lines;
    Command::ask(question.answer("Rename", [Command::Edit(change)]).answer("Cancel", []).taking_enter())
}
