//! Sorting a game's lines into the blocks that they stand in.

use crate::Report;
use fastloop_program::{GroupId, IndexVec};
use fastloop_syntax::{Block, Declaration, DiagnosticCode, Heading, Line, LineKind, MAX_NESTING, Name, Span, Xy};

#[derive(Default)]
pub(super) struct Blocks<'a> {
    /// What belongs to the game as a whole.
    pub settings: Vec<(&'a Declaration, Span)>,
    pub bodies: Vec<Body<'a>>,
    pub groups: IndexVec<GroupId, Group<'a>>,
    /// Each with the comments directly above it.
    pub phrases: Vec<(&'a Heading, Vec<Span>)>,
}

/// An object, an extension of one, a family, a backdrop or a level.
pub(super) struct Body<'a> {
    pub block: Block,
    pub extends: bool,
    pub name: &'a Name,
    pub size: Option<Xy>,
    pub items: Vec<Item<'a>>,
    /// One of its lines has an error, so what seems to be missing may not be.
    pub broken: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Declaration(&'a Declaration, Span),
    Row(Span),
}

pub(super) struct Group<'a> {
    pub name: &'a Name,
    pub for_each: Option<&'a Name>,
    pub inactive: bool,
    pub level: Option<&'a Name>,
    pub parent: Option<GroupId>,
    pub end: GroupId,
}

/// The blocks that a line may stand in. `None` among them is outside any.
fn homes(declaration: &Declaration) -> &'static [Option<Block>] {
    use Declaration::*;
    match declaration {
        Image(_) => &[Some(Block::Object), Some(Block::Backdrop), Some(Block::Tileset)],
        InTileset(_) => &[Some(Block::Tileset)],
        InLevel(_) => &[Some(Block::Level)],
        Colour(_) | Shape(_) | Ink(..) | Scale(_) | Animation(_) | Layer(_) | Opacity(_) => {
            &[Some(Block::Object), Some(Block::Backdrop)]
        }
        Frame(_) | ScalePercent(_) => &[Some(Block::Object), Some(Block::Backdrop)],
        Point(_) => &[Some(Block::Object)],
        Value(_) | Timer(_) | InFamily(_) => &[Some(Block::Object), Some(Block::Family)],
        HotSpot(_) | Invisible | Text(_) | FixedToScreen => &[Some(Block::Object)],
        Mask(_) | FontSize(_) | FontColour(_) | Align(_) | Solid(_) | SizeFromMap => &[Some(Block::Object)],
        Obstacle | Platform | Ladder | Scenery | Parallax(..) => &[Some(Block::Backdrop)],
        Style(style) => super::style::homes(style),
        HoldsSolids => &[Some(Block::Family)],
        Place { .. } | Map(_) | Size(_) => &[Some(Block::Level)],
        Grid(_) | Key { .. } => &[Some(Block::Level), None],
        _ => &[],
    }
}

impl<'a> Blocks<'a> {
    pub fn gather(lines: &'a [Line], report: &mut Report) -> Self {
        let mut gatherer = Gatherer {
            blocks: Blocks::default(),
            body: None,
            open_groups: Vec::new(),
            phrase: None,
            comments: Vec::new(),
            report,
        };
        for line in lines {
            match &line.kind {
                LineKind::Declaration(declaration) => gatherer.declaration(declaration, line.code),
                LineKind::Row(row) => match &mut gatherer.body {
                    Some(body) if !matches!(body.block, Block::Family | Block::Tileset) => {
                        body.items.push(Item::Row(*row))
                    }
                    _ => gatherer.report.error(
                        DiagnosticCode::MisplacedLine,
                        line.code,
                        "this row is not in an object, a backdrop or a level",
                        "Move it into the one that it draws.",
                    ),
                },
                LineKind::Clause(_) => gatherer.close_unended_body(),
                LineKind::Blank | LineKind::Unknown => {}
            }
            if let Some(body) = &mut gatherer.body {
                body.broken |= line.broken;
            }
            match (&line.kind, line.comment) {
                (LineKind::Blank, Some(comment)) => gatherer.comments.push(comment),
                _ => gatherer.comments.clear(),
            }
        }
        gatherer.close_unended_body();
        gatherer.close_unended_phrase();
        while let Some(group) = gatherer.close_group() {
            gatherer.report.error(
                DiagnosticCode::UnendedBlock,
                group.span,
                format!("the group \"{}\" is never ended", group.text),
                "Put `end group` after its last event.",
            );
        }
        gatherer.blocks
    }
}

struct Gatherer<'a, 'r> {
    blocks: Blocks<'a>,
    body: Option<Body<'a>>,
    open_groups: Vec<GroupId>,
    phrase: Option<&'a Heading>,
    comments: Vec<Span>,
    report: &'r mut Report,
}

impl<'a> Gatherer<'a, '_> {
    fn declaration(&mut self, declaration: &'a Declaration, span: Span) {
        match declaration {
            Declaration::Begin { block, name, size } => self.open_body(*block, false, name, *size),
            Declaration::Extend { name, size } => self.open_body(Block::Object, true, name, *size),
            Declaration::Phrase(heading) => {
                self.close_unended_body();
                self.close_unended_phrase();
                self.phrase = Some(heading);
                self.blocks.phrases.push((heading, std::mem::take(&mut self.comments)));
            }
            Declaration::Group { name, for_each, inactive, level } => {
                self.close_unended_body();
                self.close_unended_phrase();
                if self.open_groups.len() == MAX_NESTING {
                    self.report.error(
                        DiagnosticCode::PastLimit,
                        span,
                        "groups are nested past the limit of 100",
                        "Is an `end group` missing above?",
                    );
                }
                let parent = self.open_groups.last().copied();
                self.open_groups.push(self.blocks.groups.next_idx());
                self.blocks.groups.push(Group {
                    name,
                    for_each: for_each.as_ref(),
                    inactive: *inactive,
                    level: level.as_ref(),
                    parent,
                    end: GroupId::default(),
                });
            }
            Declaration::End(block) => self.end(*block, span),
            _ => self.line(declaration, span),
        }
    }

    fn line(&mut self, declaration: &'a Declaration, span: Span) {
        if let Some(body) = &self.body
            && matches!(body.block, Block::Object | Block::Family)
        {
            warn_if_shared(declaration, span, body.name, self.report);
        }
        let homes = homes(declaration);
        match &mut self.body {
            Some(body) if homes.contains(&Some(body.block)) => body.items.push(Item::Declaration(declaration, span)),
            body if homes.is_empty() || body.is_none() && homes.contains(&None) => {
                self.blocks.settings.push((declaration, span))
            }
            body => {
                let here =
                    body.as_ref().map_or("on its own".to_owned(), |body| format!("in {}", with_article(body.block)));
                let homes: Vec<_> = homes.iter().flatten().map(|&block| with_article(block)).collect();
                let mut help = format!("It belongs in {}.", homes.join(" or "));
                match (declaration, &body) {
                    (Declaration::Value(_), None) => help += " For a value of the whole game, write `global`.",
                    (Declaration::Value(_), Some(_)) => help += " Only things that have instances hold values.",
                    (Declaration::Solid(_), _) => help += " A backdrop is an obstacle unless it says otherwise.",
                    (Declaration::Layer(_), _) => help += " A level's layer has a name too, as in: layer 1 \"Leaves\"",
                    (Declaration::Obstacle, _) => help += " For an object, write `solid`.",
                    (Declaration::Size(_), _) => {
                        help += " A thing's size follows its name, as in: object \"Player\" 16 x 16"
                    }
                    _ => {}
                }
                self.report.error(DiagnosticCode::MisplacedLine, span, format!("this line cannot stand {here}"), help);
            }
        }
    }

    fn open_body(&mut self, block: Block, extends: bool, name: &'a Name, size: Option<Xy>) {
        self.close_unended_body();
        self.close_unended_phrase();
        self.body = Some(Body { block, extends, name, size, items: Vec::new(), broken: false });
    }

    fn end(&mut self, block: Block, span: Span) {
        let keyword = block.keyword();
        if block == Block::Group && !self.open_groups.is_empty() {
            self.close_unended_body();
            self.close_unended_phrase();
            self.close_group();
        } else if let Some(heading) = self.phrase.take() {
            let open = Block::of_phrase(heading.role);
            if open != block {
                let message = format!("this ends {}, but {} is open", with_article(block), with_article(open));
                self.report.error(
                    DiagnosticCode::UnmatchedEnd,
                    span,
                    message,
                    format!("Write `end {}`.", open.keyword()),
                );
            }
        } else if let Some(body) = self.body.take() {
            if body.block != block {
                let open = body.block.keyword();
                self.report.error(
                    DiagnosticCode::UnmatchedEnd,
                    span,
                    format!("this ends {}, but the {open} \"{}\" is open", with_article(block), body.name.text),
                    format!("Write `end {open}`."),
                );
            }
            self.blocks.bodies.push(body);
        } else {
            self.report.error(
                DiagnosticCode::UnmatchedEnd,
                span,
                format!("there is no {keyword} to end here"),
                format!("Remove this line, or start the {keyword} above it."),
            );
        }
    }

    fn close_group(&mut self) -> Option<&'a Name> {
        let group = self.open_groups.pop()?;
        let end = self.blocks.groups.next_idx();
        self.blocks.groups[group].end = end;
        Some(self.blocks.groups[group].name)
    }

    fn close_unended_phrase(&mut self) {
        if let Some(heading) = self.phrase.take() {
            let keyword = Block::of_phrase(heading.role).keyword();
            let help = format!(
                "Put `end {keyword}` after its last line. It cannot hold a group, an object or another phrase."
            );
            self.report.error(
                DiagnosticCode::UnendedBlock,
                heading.span,
                format!("this {keyword} is never ended"),
                help,
            );
        }
    }

    fn close_unended_body(&mut self) {
        if let Some(body) = self.body.take() {
            let keyword = body.block.keyword();
            if !body.broken {
                let message = format!("the {keyword} \"{}\" is never ended", body.name.text);
                self.report.error(
                    DiagnosticCode::UnendedBlock,
                    body.name.span,
                    message,
                    format!("Put `end {keyword}` after its last line."),
                );
            }
            self.blocks.bodies.push(body);
        }
    }
}

/// These may stand anywhere, but inside an object they look like each instance's own.
fn warn_if_shared(declaration: &Declaration, span: Span, owner: &Name, report: &mut Report) {
    let (what, help) = match declaration {
        Declaration::List(_) => (
            "list or grid",
            "Move it out of the block. To keep items apart, give each instance a row of one grid, or hold them in a text `value` and read them with piece(…).",
        ),
        Declaration::Global(_) | Declaration::SavedGlobal(_) => (
            "global",
            "To give each instance its own, write `value` in place of `global`. Otherwise move it out of the block.",
        ),
        _ => return,
    };
    let message = format!(
        "there is one such {what} for the whole game, and not one for each {}",
        fastloop_syntax::quote(&owner.text)
    );
    report.warning(DiagnosticCode::SharedByAll, span, message, help);
}

fn with_article(block: Block) -> String {
    format!("{} {}", if matches!(block, Block::Object | Block::Action) { "an" } else { "a" }, block.keyword())
}

impl<'a> Body<'a> {
    pub fn declarations(&self) -> impl Iterator<Item = &'a Declaration> + use<'a, '_> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Declaration(declaration, _) = item { Some(*declaration) } else { None })
    }
}

/// A row's characters, each with its place, and `None` for those that are empty.
pub(super) fn cells(row: fastloop_syntax::Text<'_>) -> impl Iterator<Item = Option<(char, Span)>> {
    row.str.char_indices().map(move |(at, character)| {
        (character != '.' && !character.is_whitespace())
            .then(|| (character, row.slice(at..at + character.len_utf8()).span))
    })
}
