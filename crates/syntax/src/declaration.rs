//! The lines that are not events: settings, things, their looks, levels and groups.

mod frames;
mod heading;
mod media;
mod style;
mod tiles;

pub use frames::{Frame, Marks, NamedPoint};
pub use heading::{Heading, HeadingPart};
pub use media::{Align, Animation, Frames, List, Mask, MaskShape};
pub use style::{AlignDown, Blend, Fade, FontName, PictureFont, Style};
pub use tiles::{Layer, LevelLine, Openings, Picture, TileKind, TileMask, TilesetLine};

use crate::expression::{decimal_comma, number};
use crate::grammar::{self, Rule, covered};
use crate::source::QUOTE_MARKS;
use crate::{
    Diagnostic, DiagnosticCode, ExprKind, MAX_TEXT_BYTES, Name, RESERVED_WORDS, Role, Span, Text, TokenKind,
    checked_tokens, nearest, text_too_long, tokens,
};
use crate::{Expr, parse_tokens};
use pest::iterators::Pair;

#[derive(Clone, Debug, PartialEq)]
pub enum Declaration {
    Title(Name),
    Screen(Xy),
    Rate(i32),
    Background(u32),
    Include(Name),
    Global(Variable),
    Control {
        control: Span,
        keys: Vec<Name>,
    },
    Begin {
        block: Block,
        name: Name,
        size: Option<Xy>,
    },
    Extend {
        name: Name,
        size: Option<Xy>,
    },
    Group {
        name: Name,
        for_each: Option<Name>,
        inactive: bool,
        level: Option<Name>,
    },
    /// A sheet's own condition or action begins.
    Phrase(Heading),
    End(Block),
    Colour(u32),
    Shape(Shape),
    Ink(char, u32),
    Scale(i32),
    Image(Name),
    Value(Variable),
    InFamily(Name),
    HotSpot(Xy),
    Invisible,
    Text(Name),
    FixedToScreen,
    /// An instance takes the size of the shape that places it in a map.
    SizeFromMap,
    /// In a family.
    HoldsSolids,
    Obstacle,
    Platform,
    Ladder,
    Scenery,
    Place {
        thing: Name,
        at: Xy,
        size: Option<Xy>,
        values: Vec<Variable>,
    },
    Grid(Xy),
    Key {
        character: char,
        thing: Name,
        offset: Option<Xy>,
        values: Vec<Variable>,
    },
    Map(Name),
    InLevel(LevelLine),
    InTileset(TilesetLine),
    Size(Xy),
    SavedGlobal(Variable),
    Constant(Variable),
    Timer(Variable),
    Animation(Animation),
    Frame(Box<Frame>),
    Point(NamedPoint),
    ScalePercent(i32),
    Mask(Mask),
    Layer(i32),
    Opacity(i32),
    Parallax(f64, f64),
    FontSize(i32),
    FontColour(u32),
    Align(Align),
    Style(Style),
    Solid(crate::Scenery),
    List(List),
    NamedGrid {
        saved: bool,
        name: Name,
        size: Xy,
        fill: Option<(Literal, Span)>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Object,
    Family,
    Backdrop,
    Level,
    Tileset,
    Group,
    Condition,
    Action,
}

impl Block {
    pub fn of_phrase(role: Role) -> Block {
        match role {
            Role::Condition => Block::Condition,
            Role::Action => Block::Action,
        }
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Block::Object => "object",
            Block::Family => "family",
            Block::Backdrop => "backdrop",
            Block::Level => "level",
            Block::Tileset => "tileset",
            Block::Group => "group",
            Block::Condition => "condition",
            Block::Action => "action",
        }
    }
}

/// A point `X, Y` or a size `W x H`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Xy {
    pub x: i32,
    pub y: i32,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Box,
    Circle,
    SlopeUp,
    SlopeDown,
    Polygon(Vec<Xy>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: Name,
    pub literal: Option<(Literal, Span)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Whole(i32),
    Decimal(f64),
    Text(String),
    /// Arithmetic on literals and constants, for the compiler to work out.
    Formula(Box<Expr>),
}

/// One kind of declaration: its first word, and lines that show how it is written.
pub struct Form {
    pub keyword: &'static str,
    pub examples: &'static [&'static str],
    rule: Rule,
    build: fn(&mut Parts<'_>) -> Option<Declaration>,
}

impl Form {
    /// All its examples, as a sentence lists them.
    pub fn example(&self) -> String {
        match self.examples {
            [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            only => only.concat(),
        }
    }
}

const fn form(
    keyword: &'static str,
    examples: &'static [&'static str],
    rule: Rule,
    build: fn(&mut Parts<'_>) -> Option<Declaration>,
) -> Form {
    Form { keyword, examples, rule, build }
}

#[rustfmt::skip]
pub static FORMS: &[Form] = {
    use Declaration as D;
    &[
        form("title", &["title \"My game\""], Rule::after_quoted, |p| p.quoted().map(D::Title)),
        form("screen", &["screen 640 x 480"], Rule::after_size, |p| p.size().map(D::Screen)),
        form("rate", &["rate 60"], Rule::after_whole, |p| p.whole().map(D::Rate)),
        form("background", &["background #1a1b26"], Rule::after_colour, |p| p.colour().map(D::Background)),
        form("include", &["include \"platformer.sheet\""], Rule::after_quoted, |p| p.quoted().map(D::Include)),
        form("global", &["global score = 0"], Rule::after_variable, |p| p.variable().map(D::Global)),
        form("control", &["control fire 1 = key \"Z\", key \"W\""], Rule::after_control, |p| p.control()),
        form("object", &["object \"Player\" 16 x 16"], Rule::after_thing, |p| p.begin(Block::Object)),
        form("extend", &["extend object \"Player\""], Rule::after_extend, |p| Some(D::Extend { name: p.quoted()?, size: p.size() })),
        form("family", &["family \"Enemy\""], Rule::after_quoted, |p| p.begin(Block::Family)),
        form("backdrop", &["backdrop \"Ground\" 16 x 16"], Rule::after_thing, |p| p.begin(Block::Backdrop)),
        form("level", &["level \"Meadow\""], Rule::after_quoted, |p| p.begin(Block::Level)),
        form("group", &["group \"Jumping\"", "group \"Falling\" for each \"Body\""], Rule::after_group, |p| p.group()),
        form("condition", &["condition \"Player\" is faster than {speed}"], Rule::after_heading, |p| p.heading(Role::Condition)),
        form("action", &["action hurt \"Player\" by {harm}"], Rule::after_heading, |p| p.heading(Role::Action)),
        form("end", &["end object"], Rule::after_end, |p| p.block().map(D::End)),
        form("colour", &["colour #e8590c"], Rule::after_colour, |p| p.colour().map(D::Colour)),
        form("shape", &["shape box", "shape circle", "shape slope up", "shape slope down", "shape polygon 0,8 4,0 8,8"], Rule::after_shape, |p| p.shape().map(D::Shape)),
        form("ink", &["ink r #ff0000"], Rule::after_ink, |p| Some(D::Ink(p.character()?, p.colour()?))),
        form("scale", &["scale 2", "scale 50%"], Rule::after_scale, |p| p.scale()),
        form("image", &["image \"hero.png\""], Rule::after_quoted, |p| p.quoted().map(D::Image)),
        form("value", &["value speed = 0"], Rule::after_variable, |p| p.variable().map(D::Value)),
        form("in", &["in family \"Enemy\""], Rule::after_in, |p| p.quoted().map(D::InFamily)),
        form("holds", &["holds every solid object"], Rule::after_holds, |_| Some(D::HoldsSolids)),
        form("hot", &["hot spot 8, 15"], Rule::after_hot, |p| p.point().map(D::HotSpot)),
        form("invisible", &["invisible"], Rule::after_nothing, |_| Some(D::Invisible)),
        form("text", &["text \"Game over\""], Rule::after_quoted, |p| p.quoted().map(D::Text)),
        form("fixed", &["fixed to screen"], Rule::after_fixed, |_| Some(D::FixedToScreen)),
        form("obstacle", &["obstacle"], Rule::after_nothing, |_| Some(D::Obstacle)),
        form("platform", &["platform"], Rule::after_nothing, |_| Some(D::Platform)),
        form("ladder", &["ladder"], Rule::after_nothing, |_| Some(D::Ladder)),
        form("scenery", &["scenery"], Rule::after_nothing, |_| Some(D::Scenery)),
        form("place", &["place \"Player\" at 32, 64"], Rule::after_place, |p| Some(D::Place { thing: p.quoted()?, at: p.point()?, size: p.size(), values: p.settings() })),
        form("grid", &["grid 16 x 16"], Rule::after_grid, |p| p.grid(false)),
        form("key", &["key # \"Ground\""], Rule::after_key, |p| Some(D::Key { character: p.character()?, thing: p.quoted()?, offset: p.point(), values: p.settings() })),
        form("map", &["map \"level.tmx\""], Rule::after_quoted, |p| p.quoted().map(D::Map)),
        form("tileset", &["tileset \"Cave\""], Rule::after_thing, |p| p.begin(Block::Tileset)),
        form("cell", &["cell 16 x 16", "cell 16 x 16 margin 1 spacing 2"], Rule::after_cell, |p| p.cell()),
        form("tile", &["tile 3 platform", "tile 4 to 6 counts as \"Spikes\"", "tile 7 mask slope up"], Rule::after_tile, |p| p.tile()),
        form("terrain", &["terrain g \"Grass\"", "terrain g \"Grass\" joins 7, 8"], Rule::after_terrain, |p| p.terrain()),
        form("piece", &["piece 1 edges top left", "piece 9 corners top left"], Rule::after_piece, |p| p.piece()),
        form("tiles", &["tiles \"Cave\""], Rule::after_quoted, |p| p.quoted().map(|name| D::InLevel(LevelLine::Tiles(name)))),
        form("picture", &["picture \"sky.png\" at 0, 0 size 640 x 480 repeat across"], Rule::after_picture, |p| p.picture()),
        form("size", &["size 1280 x 480", "size from map"], Rule::after_own_size, |p| Some(p.size().map_or(D::SizeFromMap, D::Size))),
        form("saved", &["saved global best = 0", "saved list \"Scores\"", "saved grid \"Map\" 10 x 10"], Rule::after_saved, |p| p.saved()),
        form("constant", &["constant gravity = 0.5"], Rule::after_constant, |p| p.variable().map(D::Constant)),
        form("timer", &["timer reload = 30"], Rule::after_variable, |p| p.variable().map(D::Timer)),
        form("animation", &["animation \"Run\" from \"run.png\" cell 16 x 16 frames 1 to 6 speed 12 once"], Rule::after_animation, |p| p.animation()),
        form("mask", &["mask 10 x 14 at 3, 2"], Rule::after_mask, |p| p.mask().map(D::Mask)),
        form("frame", &["frame \"run-1.png\"", "frame \"all.png\" part 16 x 16 at 32, 0 for 200 ms", "frame 2 hot spot 8, 15 point \"Gun\" at 14, 6 mask 10 x 14 at 3, 2"], Rule::after_frame, |p| p.frame()),
        form("point", &["point \"Gun\" at 14, 6"], Rule::after_point, |p| p.named_point().map(D::Point)),
        form("layer", &["layer 1", "layer -1 \"Hills\" parallax 0.5, 1", "layer 1 \"Leaves\" scenery opacity 80"], Rule::after_layer, |p| p.layer()),
        form("opacity", &["opacity 50"], Rule::after_whole, |p| p.whole().map(D::Opacity)),
        form("parallax", &["parallax 0.5, 1"], Rule::after_parallax, |p| p.parallax()),
        form("font", &["font size 20", "font colour #ffd43b", "font \"title.ttf\"", "font sans", "font sans bold", "font pixel", "font \"digits.png\" letters \"0123456789\"", "font outline #000000 width 2"], Rule::after_font, |p| p.font()),
        form("align", &["align left", "align centre", "align right", "align top", "align middle", "align bottom"], Rule::after_align, |p| p.align_down().or_else(|| p.align())),
        form("tint", &["tint #ffc9c9"], Rule::after_colour, |p| Some(D::Style(Style::Tint(p.colour()?)))),
        form("blend", &["blend add", "blend subtract", "blend multiply", "blend normal"], Rule::after_blend, |p| p.blend()),
        form("fade", &["fade out 20 frames to #000000", "fade in 20 frames from #000000"], Rule::after_fade, |p| p.fade()),
        form("solid", &["solid", "solid platform", "solid ladder"], Rule::after_solid, |p| p.solid()),
        form("list", &["list \"Waves\" = 3, 5, 8"], Rule::after_list, |p| p.list(false)),
    ]
};

/// Gives the declaration and its comment. After an error it may still give a guess, so that the
/// lines of a block with a faulty head are not reported too.
pub(crate) fn parse(
    keyword: Text<'_>,
    rest: Text<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Option<Declaration>, Option<Span>) {
    let word = if keyword.str.eq_ignore_ascii_case("color") { "colour" } else { keyword.str };
    let Some(form) = FORMS.iter().find(|form| form.keyword.eq_ignore_ascii_case(word)) else {
        let near = nearest(word, FORMS.iter().map(|form| form.keyword));
        let help = match near {
            Some(near) => format!("Did you mean `{near}`? If this is a condition or an action, start it with + or -."),
            None => "A condition starts with +, an action with -, and a comment with //.".to_owned(),
        };
        diagnostics.push(
            Diagnostic::error(DiagnosticCode::UnknownLine, keyword.span, format!("no line starts with `{word}`"))
                .help(help),
        );
        return (near.and_then(|near| guess(near, rest)), None);
    };
    let Ok(pairs) = grammar::parse(form.rule, rest) else {
        diagnostics.push(explain(form, keyword, rest));
        return (guess(form.keyword, rest), None);
    };
    let comment = pairs.clone().find(|pair| pair.as_rule() == Rule::comment).map(|pair| covered(rest, &pair).span);
    let declaration = (form.build)(&mut Parts { text: rest, pairs: pairs.peekable(), diagnostics });
    if declaration.is_none() {
        diagnostics.push(explain(form, keyword, rest));
    }
    (declaration, comment)
}

fn explain(form: &Form, keyword: Text<'_>, rest: Text<'_>) -> Diagnostic {
    // After `key` and `ink` comes any one character, perhaps a quote or a bracket.
    let after_character = rest.trim().str.chars().next().filter(|_| matches!(form.keyword, "key" | "ink"));
    let checked = rest.trim().slice(after_character.map_or(0, char::len_utf8)..rest.trim().str.len());
    let found = match checked_tokens(checked) {
        Ok(found) => found,
        Err(diagnostic) => return diagnostic,
    };
    let literals = found.iter().position(|token| token.is("=")).map_or(&[][..], |at| &found[at..]);
    decimal_comma(literals).unwrap_or_else(|| {
        let span = found.last().map_or(keyword.span, |last| keyword.span.to(last.span()));
        let mut help = format!("Write it like this: {}", form.example());
        if found.iter().any(|token| token.kind == TokenKind::Number && token.text.str.contains('.'))
            && literals.is_empty()
        {
            help += ". Its numbers are whole.";
        }
        Diagnostic::error(
            DiagnosticCode::MalformedDeclaration,
            span,
            format!("this `{}` line cannot be read", form.keyword),
        )
        .help(help)
    })
}

fn guess(keyword: &str, rest: Text<'_>) -> Option<Declaration> {
    let first = |kinds: &[TokenKind]| tokens(rest).take(3).find(|token| kinds.contains(&token.kind));
    let name = || {
        let token = first(&[TokenKind::Quoted]).or_else(|| first(&[TokenKind::Word]));
        token.map_or(Name { text: String::new(), span: rest.span }, |token| Name::read(token.text))
    };
    let variable = || {
        let name = rest.slice(0..rest.str.find('=')?).trim();
        Some(Variable {
            name: Name::read(name.slice(0..name.str.find(QUOTE_MARKS).unwrap_or(name.str.len()))),
            literal: None,
        })
    };
    let size = Some(Xy { x: 1, y: 1, span: rest.span });
    Some(match keyword {
        "object" => Declaration::Begin { block: Block::Object, name: name(), size },
        "backdrop" => Declaration::Begin { block: Block::Backdrop, name: name(), size },
        "family" => Declaration::Begin { block: Block::Family, name: name(), size: None },
        "level" => Declaration::Begin { block: Block::Level, name: name(), size: None },
        "tileset" => Declaration::Begin { block: Block::Tileset, name: name(), size: None },
        "tiles" => Declaration::InLevel(LevelLine::Tiles(name())),
        "extend" => Declaration::Extend { name: name(), size: None },
        "group" => Declaration::Group { name: name(), for_each: None, inactive: false, level: None },
        "condition" => Declaration::Phrase(Heading { role: Role::Condition, parts: Vec::new(), span: rest.span }),
        "action" => Declaration::Phrase(Heading { role: Role::Action, parts: Vec::new(), span: rest.span }),
        "global" => Declaration::Global(variable()?),
        "value" => Declaration::Value(variable()?),
        "constant" => Declaration::Constant(variable()?),
        "timer" => Declaration::Timer(variable()?),
        "animation" => Declaration::Animation(Animation { name: name(), ..Animation::default() }),
        _ => return None,
    })
}

/// Why a name cannot stand without backticks, if it cannot.
pub fn why_not_bare(name: &str) -> Option<String> {
    let words: Vec<_> = tokens(Text::lone(name)).collect();
    if let Some(other) = words.iter().find(|token| token.kind != TokenKind::Word) {
        Some(format!("it holds `{}`", other.text.str))
    } else if let Some(word) = RESERVED_WORDS.iter().find(|word| words.iter().any(|token| token.is(word))) {
        Some(format!("it holds the word `{word}`"))
    } else {
        let first = words.first()?;
        ["not", "negate", "while", "repeat"]
            .iter()
            .find(|word| first.is(word))
            .map(|word| format!("it starts with `{word}`"))
    }
}

/// A value's name as a sheet must write it.
pub fn spell_name(name: &str) -> String {
    if why_not_bare(name).is_some() { format!("`{name}`") } else { name.to_owned() }
}

/// The parts of a line that the grammar accepted, taken from the left.
struct Parts<'a> {
    text: Text<'a>,
    pairs: std::iter::Peekable<pest::iterators::Pairs<'a, Rule>>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> Parts<'a> {
    fn take(&mut self, rule: Rule) -> Option<Pair<'a, Rule>> {
        self.pairs.next_if(|pair| pair.as_rule() == rule)
    }

    fn text(&mut self, rule: Rule) -> Option<Text<'a>> {
        self.take(rule).map(|pair| covered(self.text, &pair))
    }

    fn inside<T>(&mut self, rule: Rule, read: impl FnOnce(&mut Parts<'_>, Span) -> Option<T>) -> Option<T> {
        let pair = self.take(rule)?;
        let span = covered(self.text, &pair).span;
        read(&mut Parts { text: self.text, pairs: pair.into_inner().peekable(), diagnostics: self.diagnostics }, span)
    }

    fn quoted(&mut self) -> Option<Name> {
        let mut name = Name::read(self.text(Rule::quoted)?);
        if name.text.len() > MAX_TEXT_BYTES {
            self.diagnostics.push(text_too_long(name.span));
            name.text = String::new();
        }
        Some(name)
    }

    fn character(&mut self) -> Option<char> {
        self.text(Rule::character)?.str.chars().next()
    }

    fn colour(&mut self) -> Option<u32> {
        u32::from_str_radix(&self.text(Rule::colour)?.str[1..], 16).ok()
    }

    fn number(&mut self, text: Text<'_>) -> Literal {
        let digits = text.str.trim_start_matches(|character: char| !character.is_ascii_digit() && character != '.');
        let sign = if digits.len() < text.str.len() { -1 } else { 1 };
        match number(digits) {
            ExprKind::Decimal(value) => Literal::Decimal(value * f64::from(sign)),
            whole => {
                let fitting =
                    if let ExprKind::Whole(value) = whole { i32::try_from(value * i64::from(sign)).ok() } else { None };
                Literal::Whole(fitting.unwrap_or_else(|| {
                    self.diagnostics.push(whole_too_large(text.span));
                    1
                }))
            }
        }
    }

    fn whole(&mut self) -> Option<i32> {
        let text = self.text(Rule::whole)?;
        if let Literal::Whole(value) = self.number(text) { Some(value) } else { None }
    }

    fn size(&mut self) -> Option<Xy> {
        self.inside(Rule::size, |parts, span| Some(Xy { x: parts.whole()?, y: parts.whole()?, span }))
    }

    fn point(&mut self) -> Option<Xy> {
        self.inside(Rule::point, |parts, span| Some(Xy { x: parts.whole()?, y: parts.whole()?, span }))
    }

    fn variable(&mut self) -> Option<Variable> {
        let name = match self.text(Rule::new_words) {
            Some(words) => {
                if let Some(reason) = why_not_bare(words.str) {
                    let error = Diagnostic::error(
                        DiagnosticCode::NeedsBackticks,
                        words.span,
                        format!("this name needs backticks, because {reason}"),
                    );
                    self.diagnostics.push(
                        error.help(format!("Write `{}` with the backticks, here and wherever it is used.", words.str)),
                    );
                }
                words
            }
            None => self.text(Rule::backticked)?,
        };
        Some(Variable { name: Name::read(name), literal: self.literal() })
    }

    fn literal(&mut self) -> Option<(Literal, Span)> {
        if let Some(text) = self.text(Rule::formula) {
            return Some((self.formula(text.trim()), text.trim().span));
        }
        match self.text(Rule::signed) {
            Some(digits) => Some((self.number(digits), digits.span)),
            None => self.quoted().map(|text| (Literal::Text(text.text), text.span)),
        }
    }

    fn formula(&mut self, text: Text<'_>) -> Literal {
        match checked_tokens(text).and_then(|tokens| parse_tokens(text, &tokens)) {
            Ok(expression) => Literal::Formula(expression.into()),
            Err(error) => {
                self.diagnostics.push(error);
                Literal::Whole(0)
            }
        }
    }

    fn settings(&mut self) -> Vec<Variable> {
        std::iter::from_fn(|| self.inside(Rule::setting, |parts, _| parts.variable())).collect()
    }

    fn begin(&mut self, block: Block) -> Option<Declaration> {
        Some(Declaration::Begin { block, name: self.quoted()?, size: self.size() })
    }

    fn group(&mut self) -> Option<Declaration> {
        let name = self.quoted()?;
        let for_each = self.inside(Rule::for_each, |parts, _| parts.quoted());
        Some(Declaration::Group { name, for_each, inactive: self.take(Rule::inactive).is_some(), level: self.quoted() })
    }

    fn heading(&mut self, role: Role) -> Option<Declaration> {
        let text = self.text(Rule::heading)?.trim();
        Some(Declaration::Phrase(Heading::read(role, text).unwrap_or_else(|error| {
            self.diagnostics.push(error);
            Heading { role, parts: Vec::new(), span: text.span }
        })))
    }

    fn control(&mut self) -> Option<Declaration> {
        let control = self.text(Rule::control)?.trim().span;
        Some(Declaration::Control { control, keys: std::iter::from_fn(|| self.quoted()).collect() })
    }

    fn block(&mut self) -> Option<Block> {
        let word = self.text(Rule::word)?;
        [Block::Object, Block::Family, Block::Backdrop, Block::Level, Block::Group, Block::Condition, Block::Action]
            .into_iter()
            .chain([Block::Tileset])
            .find(|block| block.keyword().eq_ignore_ascii_case(word.str))
    }

    fn shape(&mut self) -> Option<Shape> {
        Some(match self.pairs.peek()?.as_rule() {
            Rule::box_shape => Shape::Box,
            Rule::circle => Shape::Circle,
            Rule::slope_up => Shape::SlopeUp,
            Rule::slope_down => Shape::SlopeDown,
            _ => Shape::Polygon(self.corners()?),
        })
    }

    fn corners(&mut self) -> Option<Vec<Xy>> {
        self.inside(Rule::polygon, |parts, _| Some(std::iter::from_fn(|| parts.point()).collect()))
    }
}

pub fn whole_too_large(span: Span) -> Diagnostic {
    Diagnostic::error(DiagnosticCode::NumberTooLarge, span, "this is too large for a whole number")
        .help("Whole numbers go from -2147483648 to 2147483647. Add .0 to make it a decimal.")
}
