//! A sheet's layout: actions and children stand in from their conditions, and a block's lines from its
//! head. Groups and phrases indent nothing.

use super::declarations::{declaration, heading};
use super::expressions::Speller;
use super::page::Page;
use fastloop_compiler::Compiled;
use fastloop_syntax::{
    Block, Clause, Declaration, FileId, LevelLine, Line, LineKind, MAX_NESTING, Role, Text, TilesetLine,
};

/// The new text of the sheet that `game` was compiled from.
pub fn format(game: &Compiled, speller: &Speller<'_>) -> String {
    let text = game.sources.whole(FileId::MAIN);
    let mut layout = Layout {
        text,
        speller,
        page: Page::like(text.str),
        comments: Vec::new(),
        in_body: false,
        in_layer: false,
        event_marks: None,
        above: Above::Nothing,
    };
    for line in game.lines.iter().filter(|line| line.span.file == FileId::MAIN) {
        layout.line(line);
    }
    layout.write_loose_comments();
    layout.page.finish()
}

#[derive(Clone, Copy, PartialEq)]
enum Above {
    Nothing,
    Action(usize),
    Other(usize),
}

struct Layout<'a, 's> {
    text: Text<'a>,
    speller: &'a Speller<'s>,
    page: Page,
    /// Held back until the line under them says how far in they stand.
    comments: Vec<Text<'a>>,
    /// In an object, a family, a backdrop or a level.
    in_body: bool,
    /// Under a level's `layer` line.
    in_layer: bool,
    /// How many marks the latest condition has, where that is certain.
    event_marks: Option<usize>,
    /// The statement directly above, with its depth.
    above: Above,
}

impl Layout<'_, '_> {
    fn line(&mut self, line: &Line) {
        let (code, comment) = (self.text.part(line.code), line.comment.map(|comment| self.text.part(comment)));
        let mut is_action = false;
        let (depth, written) = match &line.kind {
            LineKind::Blank if let Some(comment) = comment => return self.comments.push(comment),
            LineKind::Blank => {
                self.write_loose_comments();
                self.above = Above::Nothing;
                return self.page.blank();
            }
            LineKind::Clause(clause) => {
                is_action = clause.role == Role::Action;
                self.clause(clause)
            }
            LineKind::Declaration(found) if line.broken => (self.enter(found), None),
            LineKind::Declaration(found) if let Declaration::Phrase(phrase) = &**found => {
                (self.enter(found), Some(heading(code, phrase)))
            }
            LineKind::Declaration(found) => (self.enter(found), declaration(code)),
            LineKind::Row(_) => (self.depth(), Some(code.str.to_owned())),
            LineKind::Unknown => (usize::from(self.in_body), None),
        };
        self.write_comments(depth);
        match written {
            Some(written) => self.page.line(depth, &written, comment),
            None => self.page.untouched(self.text.part(line.span)),
        }
        self.above = if is_action { Above::Action(depth) } else { Above::Other(depth) };
    }

    /// Gives the clause's depth and its text.
    fn clause(&mut self, clause: &Clause) -> (usize, Option<String>) {
        self.in_body = false;
        if clause.role == Role::Condition {
            self.event_marks = clause.depth;
            if clause.depth == Some(1) && matches!(self.above, Above::Action(_)) {
                self.page.blank();
            }
        }
        let marks = clause.depth.or(self.event_marks).filter(|&marks| marks <= MAX_NESTING + 1);
        let (mark, depth) = match clause.role {
            Role::Condition => ("+", marks.unwrap_or(1) - 1),
            Role::Action => ("-", marks.unwrap_or(1)),
        };
        let words = self.speller.clause(clause.role, self.text.part(clause.text));
        (depth, marks.zip(words).map(|(marks, words)| format!("{} {words}", mark.repeat(marks))))
    }

    /// Gives the declaration's depth.
    fn enter(&mut self, found: &Declaration) -> usize {
        match found {
            Declaration::Begin { .. } | Declaration::Extend { .. } => (self.in_body, self.in_layer) = (true, false),
            Declaration::InLevel(LevelLine::Layer(_)) => {
                self.in_layer = true;
                return usize::from(self.in_body);
            }
            Declaration::Group { .. }
            | Declaration::Phrase(_)
            | Declaration::End(Block::Group | Block::Condition | Block::Action) => {
                self.in_body = false;
                self.event_marks = None;
            }
            Declaration::End(_) => {
                self.write_loose_comments();
                self.in_body = false;
            }
            _ => {
                if matches!(found, Declaration::Include(_)) {
                    // An included file may end in an event of any depth.
                    self.event_marks = None;
                }
                let is_a_part =
                    matches!(found, Declaration::Frame(_) | Declaration::InTileset(TilesetLine::Piece { .. }));
                return self.depth() + usize::from(self.in_body && is_a_part);
            }
        }
        0
    }

    fn depth(&self) -> usize {
        if self.in_body { 1 + usize::from(self.in_layer) } else { 0 }
    }

    /// Those with no statement directly under them stand like the one above.
    fn write_loose_comments(&mut self) {
        self.write_comments(match self.above {
            Above::Action(depth) | Above::Other(depth) if !self.in_body => depth,
            _ => self.depth(),
        });
    }

    fn write_comments(&mut self, depth: usize) {
        for comment in self.comments.drain(..) {
            self.page.line(depth, "", Some(comment));
        }
    }
}
