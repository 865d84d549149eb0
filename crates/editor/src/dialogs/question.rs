//! A question with a few answers, and what the user must see to choose between them.

use super::{Enter, Errand, PathDialog, Surroundings, buttons, title};
use crate::command::{Command, Commands, FileCommand, Leaving};
use crate::{theme, words};
use egui::{Frame, Label, RichText, ScrollArea, Ui};
use fastloop_analysis::{UseKind, Workspace};
use fastloop_compiler::Symbol;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::deleting::Deletion;
use fastloop_document::gestures::design::Spot;
use fastloop_document::{Conflict, Contents, Obstacle, Project, Side};
use fastloop_syntax::SourceFile;
use std::path::Path;

const TALLEST_LIST: f32 = 200.0;
const PLACE_WIDTH: f32 = 130.0;

pub struct Question {
    heading: String,
    text: String,
    pub lines: Vec<Listed>,
    /// The first is the main one.
    answers: Vec<(&'static str, Commands)>,
    enter: Enter,
}

/// A line of some file.
pub struct Listed {
    pub place: String,
    pub words: String,
    /// Of the two versions of a file, the one that has it.
    pub side: Option<Side>,
}

impl Listed {
    /// `line` counts from 1.
    pub fn line(file: &SourceFile, line: u32) -> Listed {
        let words = words::shortened(file.text[file.line_range(line)].trim()).into_owned();
        Listed { place: format!("{}:{line}", words::file_name(&file.path)), words, side: None }
    }
}

/// Whether an obstacle stopped a save, which goes on once it is out of the way.
pub enum Saving {
    No,
    AndThen(Option<Leaving>),
}

impl Question {
    /// Enter does not answer it, since it may come up in the middle of typing, and its answers change things.
    pub fn new(heading: impl Into<String>, text: impl Into<String>) -> Question {
        Question {
            heading: heading.into(),
            text: text.into(),
            lines: Vec::new(),
            answers: Vec::new(),
            enter: Enter::DoesNothing,
        }
    }

    pub fn answer(mut self, name: &'static str, commands: impl IntoIterator<Item = Command>) -> Question {
        self.answers.push((name, commands.into_iter().collect()));
        self
    }

    /// For a main answer that loses nothing.
    pub fn taking_enter(self) -> Question {
        Question { enter: Enter::Answers, ..self }
    }

    pub fn message(heading: &str, text: impl Into<String>) -> Question {
        Question::new(heading, text).answer("OK", []).taking_enter()
    }

    pub fn unsaved(project: &Project, leaving: Leaving) -> Question {
        let names: Vec<_> = project.unsaved_paths().map(words::file_name).collect();
        Question::new("Save your changes?", format!("There are unsaved changes in {}.", names.join(", ")))
            .answer("Save", [FileCommand::Save(Some(leaving.clone())).into()])
            .answer("Don't save", [FileCommand::Discard(leaving).into()])
            .answer("Cancel", [])
            .taking_enter()
    }

    /// `texts` are the draft's, each beside its file as that is now.
    pub fn recover(game: &Path, texts: &[Conflict]) -> Question {
        let text = format!(
            "The editor stopped while {} had unsaved changes. Discarding them drops the lines marked +.",
            game.display()
        );
        let lines = texts.iter().flat_map(differences).collect();
        Question { lines, ..Question::new("Recover unsaved work?", text) }
            .answer("Recover", [FileCommand::RecoverDraft.into()])
            .answer("Discard", [FileCommand::DiscardDraft.into()])
            .answer("Not now", [FileCommand::KeepDraft.into()])
            .taking_enter()
    }

    pub fn about(obstacle: Obstacle, saving: Saving) -> Question {
        let (save_again, then) = match saving {
            Saving::No => (None, None),
            Saving::AndThen(then) => (Some(then.clone()), then),
        };
        let and_save = |command: FileCommand| {
            std::iter::once(command).chain(save_again.clone().map(FileCommand::Save)).map(Command::from)
        };
        let question = match obstacle {
            Obstacle::Changed(conflict) | Obstacle::Occupied(conflict) => {
                let question = Question::changed(&conflict);
                let question = question.answer("Keep mine", and_save(FileCommand::KeepMine(conflict.clone())));
                if matches!(conflict.theirs, Contents::Text(_)) {
                    question.answer("Load the file", [FileCommand::TakeTheirs(conflict).into()])
                } else {
                    question
                }
            }
            Obstacle::FolderGone { folder, moved_to } => {
                let mut question = Question::folder_gone(&folder, moved_to.as_deref());
                if let Some(to) = moved_to {
                    let follow = FileCommand::FollowFolder { from: folder.clone(), to };
                    question = question.answer("Work there", and_save(follow));
                }
                question.answer("Make it again", and_save(FileCommand::RemakeFolder(folder)))
            }
            Obstacle::Failed(why) => {
                Question::new("The game was not saved", format!("{why}\nYour text is still here."))
            }
        };
        question.answer("Save as…", [Command::AskForPath(Errand::SaveAs(then))]).answer("Not now", [])
    }

    fn changed(conflict: &Conflict) -> Question {
        let trouble = match conflict.theirs {
            Contents::Bytes(_) => "It is no longer UTF-8 text, so it cannot be loaded until it is saved as that.",
            _ => "It has unsaved changes here too.",
        };
        let text = format!(
            "{} was changed by another program. {trouble}\nIf you keep yours, saving will drop the lines marked −.",
            conflict.path.display()
        );
        Question { lines: differences(conflict), ..Question::new("The file has changed on disk", text) }
    }

    fn folder_gone(folder: &Path, moved_to: Option<&Path>) -> Question {
        let mut text = format!("{} was moved, renamed or deleted. Your text is still here.", folder.display());
        if let Some(other) = moved_to {
            text += &format!("\nThe game as you last saved it is in {}.", other.display());
        }
        Question::new("A folder of the game is gone", text)
    }

    pub fn replace(conflict: Conflict, errand: Errand, project: &Project) -> Question {
        let text = format!("{} already exists. Replacing it drops the lines marked −.", conflict.path.display());
        let lines = differences(&conflict);
        let path = conflict.path;
        let again = PathDialog::new(errand.clone(), project).at(&path);
        Question { lines, ..Question::new("Replace that file?", text) }
            .answer("Choose another name", [Command::ask(again)])
            .answer("Replace", [FileCommand::Errand { errand, path, agreed: conflict.theirs }.into()])
            .answer("Cancel", [])
            .taking_enter()
    }

    pub fn delete(project: &Project, name: &str, symbol: Option<Symbol>, deletion: Deletion) -> Question {
        let workspace = Workspace::new(project.files()).knowing([project.compiled().clone()]);
        let mut left = symbol.map(|symbol| workspace.uses(project.compiled(), symbol)).unwrap_or_default();
        left.retain(|used| match used.file {
            Some(file) => deletion.lines.binary_search(&Spot { file, line: used.line as usize - 1 }).is_err(),
            None => true,
        });
        let mut text = String::new();
        if deletion.instances > 0 {
            text += &match deletion.instances {
                1 => "It is placed once in your levels. That goes too.\n".to_owned(),
                count => format!("It is placed {count} times in your levels. Those go too.\n"),
            };
        }
        text += if left.is_empty() {
            "Nothing else names it."
        } else {
            "These lines name it. They stay, and show as problems until you change them."
        };
        if left.iter().any(|used| used.kind == UseKind::Map) {
            text += "\nA map that places it is not changed. Remove it there, in Tiled.";
        }
        let lines = left.iter().map(|used| Listed::line(&used.source, used.line)).collect();
        Question { lines, ..Question::new(format!("Delete {}?", words::shortened(name)), text) }
            .answer("Delete", [Command::Edit(deletion.change)])
            .answer("Cancel", [])
            .taking_enter()
    }

    /// The lines count from 0.
    pub fn delete_hidden(file: &SourceFile, lines: impl IntoIterator<Item = usize>, change: Change) -> Question {
        let text = "The search or the filter hides some of what is selected, which starts on these lines.";
        let lines = lines.into_iter().map(|line| Listed::line(file, line as u32 + 1)).collect();
        Question { lines, ..Question::new("Delete what is hidden too?", text) }
            .answer("Delete", [Command::Edit(change)])
            .answer("Cancel", [])
            .taking_enter()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        title(ui, &self.heading);
        ScrollArea::vertical().id_salt("text").max_height(TALLEST_LIST).show(ui, |ui| ui.label(&self.text));
        if !self.lines.is_empty() {
            let colours = theme::colours(ui);
            let frame = Frame::new().fill(colours.canvas).corner_radius(theme::RADIUS).inner_margin(theme::GAP);
            let fits = frame.show(ui, |ui| self.list(ui)).inner;
            if !fits {
                ui.label(format!("{} in all. Scroll to see the rest.", words::counted(self.lines.len(), "line")));
            }
        }
        let names: Vec<_> = self.answers.iter().map(|(name, _)| *name).collect();
        let Some(answer) = buttons(ui, &names, self.enter) else { return true };
        around.commands.append(&mut self.answers[answer].1);
        false
    }

    /// Gives whether it all shows at once.
    fn list(&self, ui: &mut Ui) -> bool {
        let colours = theme::colours(ui);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let height = ui.spacing().interact_size.y;
        let tallest = TALLEST_LIST.min(ui.ctx().content_rect().height() / 4.0);
        let area = ScrollArea::both().id_salt("lines").auto_shrink([false, true]).max_height(tallest);
        let area = area.min_scrolled_height(tallest);
        area.show_rows(ui, height, self.lines.len(), |ui, shown| {
            for line in &self.lines[shown] {
                let colour = match line.side {
                    Some(Side::File) => colours.bad,
                    Some(Side::Editor) => colours.good,
                    None => colours.text,
                };
                ui.horizontal(|ui| {
                    let left = ui.cursor().left();
                    ui.label(RichText::new(&line.place).small().weak());
                    ui.add_space((left + PLACE_WIDTH - ui.cursor().left()).max(0.0));
                    ui.add(Label::new(RichText::new(words::shortened(&line.words)).monospace().color(colour)).extend());
                });
            }
        });
        self.lines.len() as f32 * height <= tallest
    }
}

fn differences(conflict: &Conflict) -> Vec<Listed> {
    let mut lines = Vec::new();
    for difference in conflict.theirs.differences(&conflict.mine) {
        let (mark, whose) = match difference.side {
            Side::File => ('−', "The file's"),
            Side::Editor => ('+', "Your"),
        };
        lines.push(Listed {
            place: format!("{whose} line {}", difference.line),
            // The fonts have no picture for a byte that is not UTF-8.
            words: format!("{mark} {}", difference.text.replace(char::REPLACEMENT_CHARACTER, "?")),
            side: Some(difference.side),
        });
    }
    lines
}
