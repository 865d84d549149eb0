//! Declaring things, levels and values, and changing their lines.

use super::{Change, Edit, Page};
use fastloop_compiler::Compiled;
use fastloop_program::{Size, name_key};
use fastloop_syntax::{
    Block, Declaration, Expr, ExprKind, FileId, LineKind, Span, Text, Xy, parse_expression, quote, spell_name,
};
use std::ops::Range;
use std::sync::Arc;

pub const INDENT: &str = "    ";

/// Tells the lines of one kind, such as `colour`, from the rest.
pub type Kind<'a> = &'a dyn Fn(&Declaration) -> bool;

/// A game's declarations, by where they stand.
pub struct Design {
    pages: Vec<Page>,
    pub bodies: Vec<Body>,
    /// The declarations outside any block, in the order that they count.
    settings: Vec<Spot>,
}

/// A line of a file, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub file: FileId,
    pub line: usize,
}

/// An object, an extension of one, a family, a backdrop or a level.
#[derive(Clone, Debug)]
pub struct Body {
    pub block: Block,
    pub name: String,
    pub head: Spot,
    /// The lines between its first and its `end`.
    pub inside: Range<usize>,
    pub extends: bool,
}

/// Whose lines are meant.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Owner {
    #[default]
    Game,
    Thing(String),
    Level(String),
    Tileset(String),
}

impl Body {
    pub fn owner(&self) -> Owner {
        match self.block {
            Block::Level => Owner::Level(self.name.clone()),
            Block::Tileset => Owner::Tileset(self.name.clone()),
            _ => Owner::Thing(self.name.clone()),
        }
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let file = self.head.file;
        self.inside.clone().map(move |line| Spot { file, line })
    }
}

/// What was typed for a value, as a sheet writes it. Anything that is no number is text.
fn literal(typed: &str) -> String {
    let typed = typed.trim();
    // A decimal comma stays as it is, for the error that names it.
    let is_number =
        typed.replace(',', ".").trim_start_matches('-').parse::<f64>().is_ok() && !typed.contains(char::is_alphabetic);
    match typed {
        "" => "0".into(),
        _ if is_number || typed.starts_with(['"', '“']) => typed.into(),
        _ => quote(typed),
    }
}

impl Design {
    pub fn new(compiled: &Arc<Compiled>) -> Design {
        let pages: Vec<_> = compiled.sources.files.indices().map(|file| Page::new(compiled.clone(), file)).collect();
        let mut bodies: Vec<Body> = Vec::new();
        let mut settings = Vec::new();
        let mut is_open = false;
        let mut counts = vec![0; pages.len()];
        for source in &compiled.lines {
            let file = source.span.file;
            let spot = Spot { file, line: counts[file.index()] };
            counts[file.index()] += 1;
            let mut open = |block, name: &str, extends| {
                let inside = spot.line + 1..spot.line + 1;
                bodies.push(Body { block, name: name.to_owned(), head: spot, inside, extends });
                is_open = true;
            };
            match (&source.kind, pages[file.index()].declaration(spot.line)) {
                (_, Some(Declaration::Begin { block, name, .. })) => open(*block, &name.text, false),
                (_, Some(Declaration::Extend { name, .. })) => open(Block::Object, &name.text, true),
                (LineKind::Clause(_), _) | (_, Some(Declaration::End(_) | Declaration::Group { .. })) => {
                    is_open = false
                }
                _ if is_open
                    && let Some(body) = bodies.last_mut()
                    && body.head.file == file =>
                {
                    body.inside.end = spot.line + 1;
                }
                (_, Some(_)) => settings.push(spot),
                (_, None) => {}
            }
        }
        Design { pages, bodies, settings }
    }

    pub fn compiled(&self) -> &Arc<Compiled> {
        &self.pages[0].compiled
    }

    pub fn page(&self, file: FileId) -> &Page {
        &self.pages[file.index()]
    }

    pub fn declaration(&self, spot: Spot) -> Option<&Declaration> {
        self.page(spot.file).declaration(spot.line)
    }

    pub fn code(&self, spot: Spot) -> Span {
        self.page(spot.file).line(spot.line).code
    }

    pub fn slice(&self, span: Span) -> &str {
        self.page(span.file).slice(span)
    }

    pub fn declared(&self, block: Block) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter(move |body| body.block == block && !body.extends)
    }

    /// Its own block first, then those that extend it.
    pub fn bodies_of(&self, owner: &Owner) -> Vec<&Body> {
        let (Owner::Thing(name) | Owner::Level(name) | Owner::Tileset(name)) = owner else { return Vec::new() };
        let key = name_key(name);
        let kind = [matches!(owner, Owner::Level(_)), matches!(owner, Owner::Tileset(_))];
        let is_its = |body: &&Body| {
            [body.block == Block::Level, body.block == Block::Tileset] == kind && name_key(&body.name) == key
        };
        let mut bodies: Vec<_> = self.bodies.iter().filter(is_its).collect();
        bodies.sort_by_key(|body| body.extends);
        bodies
    }

    /// Of two lines of one kind, the later counts.
    pub fn lines(&self, owner: &Owner) -> impl DoubleEndedIterator<Item = (Spot, &Declaration)> + use<'_> {
        let spots: Vec<_> = match owner {
            Owner::Game => self.settings.clone(),
            _ => self.bodies_of(owner).into_iter().flat_map(Body::spots).collect(),
        };
        spots.into_iter().filter_map(|spot| Some((spot, self.declaration(spot)?)))
    }

    pub fn last(&self, owner: &Owner, kind: Kind<'_>) -> Option<&Declaration> {
        self.lines(owner).map(|(_, declaration)| declaration).rfind(|declaration| kind(declaration))
    }

    /// Rewrites the owner's line of that kind, or adds one.
    pub fn set_line(&self, owner: &Owner, kind: Kind<'_>, code: &str) -> Change {
        match self.lines(owner).rfind(|(_, declaration)| kind(declaration)) {
            Some((spot, _)) => Edit::at(self.code(spot), code).into(),
            None => self.add_line(owner, &|_| false, code),
        }
    }

    /// The block that new lines go in.
    pub fn home_body(&self, owner: &Owner) -> Option<&Body> {
        let bodies = self.bodies_of(owner);
        bodies.iter().rfind(|body| body.head.file == FileId::MAIN).or(bodies.last()).copied()
    }

    pub fn home_file(&self, owner: &Owner) -> FileId {
        self.home_body(owner).map_or(FileId::MAIN, |body| body.head.file)
    }

    /// Below the last line that is `like` it. A first one goes at the end of a thing, and at the top of
    /// a level or a game.
    pub fn add_line(&self, owner: &Owner, like: Kind<'_>, code: &str) -> Change {
        let body = self.home_body(owner);
        let is_near = |spot: &Spot| match body {
            Some(body) => spot.file == body.head.file && body.inside.contains(&spot.line),
            None => spot.file == FileId::MAIN,
        };
        let above = self.lines(owner).rfind(|(spot, declaration)| like(declaration) && is_near(spot));
        let mut plan = self.page(body.map_or(FileId::MAIN, |body| body.head.file)).plan();
        match (above, body) {
            (Some((spot, _)), _) => {
                plan.insert(spot.line + 1, [self.page(spot.file).indent(spot.line).to_owned() + code])
            }
            (_, Some(body)) if body.block == Block::Level => {
                plan.insert(body.inside.start, [self.indented(body, code)])
            }
            (_, Some(body)) => plan.insert(body.inside.end, [self.indented(body, code)]),
            _ if code.starts_with("global") => plan.insert_apart(self.end_of_heading(), vec![code.into()], 0),
            _ => plan.insert(self.end_of_heading(), [code.into()]),
        }
        Change { focus: None, ..plan.finish() }
    }

    pub fn indented(&self, body: &Body, code: &str) -> String {
        let page = self.page(body.head.file);
        match body.inside.clone().find(|&line| !page.is_empty_line(line)) {
            Some(line) => format!("{}{code}", page.indent(line)),
            None => format!("{}{INDENT}{code}", page.indent(body.head.line)),
        }
    }

    /// Past the title, the includes and their like, with which the game's own sheet starts.
    fn end_of_heading(&self) -> usize {
        use Declaration::*;
        let page = self.page(FileId::MAIN);
        let code = (0..page.line_count()).filter(|&line| page.line(line).kind != LineKind::Blank);
        let is_heading = |line: &usize| {
            matches!(
                page.declaration(*line),
                Some(Title(_) | Screen(_) | Rate(_) | Background(_) | Include(_) | Style(_))
            )
        };
        code.take_while(is_heading).last().map_or(0, |line| line + 1)
    }

    pub fn remove(&self, spots: impl IntoIterator<Item = Spot>) -> Change {
        let mut plans: Vec<_> = self.pages.iter().map(Page::plan).collect();
        let spots: Vec<_> = spots.into_iter().collect();
        for spot in &spots {
            plans[spot.file.index()].remove(spot.line);
        }
        for run in spots.chunk_by(|a, b| a.file == b.file && a.line + 1 == b.line) {
            plans[run[0].file.index()].close_gap(run[0].line);
        }
        plans.into_iter().map(|plan| plan.finish()).collect()
    }

    pub fn remove_lines(&self, owner: &Owner, kind: Kind<'_>) -> Change {
        self.remove(self.lines(owner).filter(|(_, declaration)| kind(declaration)).map(|(spot, _)| spot))
    }

    /// An empty block, after the last of its kind in the game's own sheet.
    pub fn declare(&self, block: Block, name: &str) -> Result<Change, String> {
        // Left unsaid, an object's colour would change whenever one above it came or went.
        let colour = fastloop_compiler::usual_colour(self.compiled().symbols.object_count as usize);
        match block {
            Block::Object => self.declare_with(block, name, " 16 x 16", &[format!("colour #{colour:06x}")]),
            Block::Backdrop => self.declare_with(block, name, " 16 x 16", &[]),
            _ => self.declare_with(block, name, "", &[]),
        }
    }

    /// `size` follows its name.
    pub fn declare_with(&self, block: Block, name: &str, size: &str, inside: &[String]) -> Result<Change, String> {
        let symbols = &self.compiled().symbols;
        if name.trim().is_empty() {
            return Err("Type a name.".into());
        }
        let is_taken = match block {
            Block::Level => symbols.levels.get(name).is_some(),
            _ => symbols.things.get(name).is_some(),
        };
        if is_taken {
            return Err(format!("There is already something called {name}."));
        }
        let line = self.line_for_new(block);
        let keyword = block.keyword();
        let mut plan = self.page(FileId::MAIN).plan();
        let mut lines = vec![format!("{keyword} {}{size}", quote(name))];
        lines.extend(inside.iter().map(|line| format!("{INDENT}{line}").trim_end().to_owned()));
        lines.push(format!("end {keyword}"));
        plan.insert_apart(line, lines, 0);
        Ok(Change { focus: None, ..plan.finish() })
    }

    pub(super) fn line_for_new(&self, block: Block) -> usize {
        let own: Vec<_> = self.bodies.iter().filter(|body| body.head.file == FileId::MAIN).collect();
        let last_alike = own.iter().rfind(|body| body.block == block);
        if let Some(last) = last_alike.or(own.iter().rfind(|body| body.block != Block::Level)) {
            return (last.inside.end + 1).min(self.page(FileId::MAIN).line_count());
        }
        let first_block = own.first().map_or(usize::MAX, |body| body.head.line);
        let last_setting = self.settings.iter().rfind(|spot| spot.file == FileId::MAIN && spot.line < first_block);
        last_setting.map_or(0, |spot| spot.line + 1)
    }

    /// A global for the game, and a value for a thing.
    pub fn add_value(&self, owner: &Owner, name: &str) -> Result<Change, String> {
        self.add_variable(owner, if *owner == Owner::Game { "global" } else { "value" }, name)
    }

    pub fn add_variable(&self, owner: &Owner, keyword: &str, name: &str) -> Result<Change, String> {
        let is_value = |declaration: &Declaration| variable_of(declaration).is_some();
        let mut known = self.lines(owner).filter_map(|(_, declaration)| variable_of(declaration));
        if name.trim().is_empty() || name.contains('`') {
            return Err("Type a name, such as: speed".into());
        } else if known.any(|known| name_key(&known.name.text) == name_key(name)) {
            return Err(format!("There is already a value called {name}."));
        }
        Ok(self.add_line(owner, &is_value, &format!("{keyword} {} = 0", spell_name(name))))
    }

    pub fn set_start(&self, variable: &fastloop_syntax::Variable, typed: &str) -> Change {
        let name = variable.name.span;
        let literal = self.start(typed);
        match variable.literal {
            Some((_, span)) => Edit::at(span, literal).into(),
            None => Edit::at(Span { start: name.end, ..name }, format!(" = {literal}")).into(),
        }
    }

    /// What was typed, as a starting value. Arithmetic on numbers and constants stays as it is.
    pub fn start(&self, typed: &str) -> String {
        let is_formula = parse_expression(Text::lone(typed)).is_ok_and(|typed| self.is_formula(&typed));
        if is_formula { typed.trim().to_owned() } else { literal(typed) }
    }

    fn is_formula(&self, expression: &Expr) -> bool {
        let symbols = &self.compiled().symbols;
        match &expression.kind {
            ExprKind::Whole(_) | ExprKind::Decimal(_) | ExprKind::Text(_) => true,
            ExprKind::Name(name) => {
                symbols.globals.get(&name.text).is_some_and(|id| symbols.constants.contains_key(&id))
            }
            ExprKind::Negative(inner) | ExprKind::Bracketed(inner) => self.is_formula(inner),
            ExprKind::Binary(_, left, right) => self.is_formula(left) && self.is_formula(right),
            ExprKind::Call(..) => false,
        }
    }

    /// The size that follows a thing's name. With none, its rows or its image give it.
    pub fn set_size(&self, body: &Body, size: Option<Size>) -> Change {
        let (Some(Declaration::Begin { name, size: old, .. }) | Some(Declaration::Extend { name, size: old })) =
            self.declaration(body.head)
        else {
            return Change::default();
        };
        let after_name =
            Span { start: name.span.end, end: old.map_or(name.span.end, |Xy { span, .. }| span.end), ..name.span };
        Edit::at(after_name, size.map_or(String::new(), |Size { width, height }| format!(" {width} x {height}"))).into()
    }
}

pub fn variable_of(declaration: &Declaration) -> Option<&fastloop_syntax::Variable> {
    use Declaration::*;
    if let Value(it) | Timer(it) | Global(it) | SavedGlobal(it) | Constant(it) = declaration { Some(it) } else { None }
}
