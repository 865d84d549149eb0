//! The declarations of a game: its settings, things, levels and groups.

mod animations;
mod appearance;
mod blocks;
mod constants;
mod families;
mod fonts;
mod frames;
mod layers;
mod levels;
mod lists;
mod looks;
mod map;
mod masks;
mod phrases;
mod pictures;
mod style;
mod things;
mod tilesets;

pub use things::usual_colour;

pub(crate) use appearance::property_named;

use crate::layout::Layout;
use crate::vocabulary::lone_control;
use crate::{Report, Symbol, Symbols, VariableId, VariableKind, resolve_control};
use blocks::Blocks;
use fastloop_assets::Loader;
use fastloop_program::ids_from_0;
use fastloop_program::{
    Column, Control, Controls, Global, Group, GroupStart, Level, ObjectId, Program, Size, Subject, Type, Value, limits,
};
use fastloop_syntax::{ControlName, Declaration, Diagnostic, DiagnosticCode, Line, Name, Sources, Span, Xy};
use rustc_hash::FxHashSet;

/// A program that lacks only what depends on the types of its values.
pub(crate) struct Declared {
    pub symbols: Symbols,
    program: Program,
    global_starts: Starts,
    /// For each object.
    object_starts: Vec<Starts>,
    /// For each level, each of its `with` lists.
    level_settings: Vec<Vec<Starts>>,
    /// What an object's lines put in its built-in columns.
    property_starts: Vec<(ObjectId, Column, i32)>,
    /// Those of a level that says nothing of them.
    fades: fastloop_program::Fades,
}

/// Starting values. A later entry for a variable replaces an earlier one.
type Starts = Vec<(VariableId, Value)>;

struct Declarer<'a, 'l> {
    sources: &'a Sources,
    loader: &'a mut Loader<'l>,
    report: &'a mut Report,
    declared: Declared,
    /// The objects that have the line `size from map`.
    sized_by_map: FxHashSet<ObjectId>,
    grid_bytes: usize,
    constants: constants::Constants,
}

const DEFAULT_KEYS: [(Control, &str); 8] = [
    (Control::UP, "Up"),
    (Control::DOWN, "Down"),
    (Control::LEFT, "Left"),
    (Control::RIGHT, "Right"),
    (Control::FIRE_1, "Shift"),
    (Control::FIRE_2, "Ctrl"),
    (Control::FIRE_3, "Space"),
    (Control::FIRE_4, "Enter"),
];
const HIGHEST_RATE: i32 = 10_000;

pub(crate) fn declare(sources: &Sources, lines: &[Line], loader: &mut Loader<'_>, report: &mut Report) -> Declared {
    let blocks = Blocks::gather(lines, report);
    let program = Program {
        screen: Size::new(640, 480),
        rate: 60,
        background: 0x1b2030,
        bindings: DEFAULT_KEYS
            .iter()
            .map(|&(control, key)| (control, Control::key(key).into_iter().collect()))
            .chain([(Control::ANY_KEY, Control::as_any_key())])
            .collect(),
        ..Program::default()
    };
    let declared = Declared {
        symbols: Symbols::default(),
        program,
        global_starts: Vec::new(),
        object_starts: Vec::new(),
        level_settings: Vec::new(),
        property_starts: Vec::new(),
        fades: Default::default(),
    };
    let mut declarer = Declarer {
        sources,
        loader,
        report,
        declared,
        sized_by_map: FxHashSet::default(),
        grid_bytes: 0,
        constants: Default::default(),
    };
    declarer.work_out_constants(&blocks);
    for &(declaration, span) in &blocks.settings {
        let outcome = declarer.setting(declaration, span);
        declarer.report.take(outcome);
    }
    declarer.declared.symbols.rate = declarer.declared.program.rate;
    declarer.declared.symbols.screen = declarer.declared.program.screen;
    declarer.things(&blocks);
    declarer.tilesets(&blocks);
    declarer.levels(&blocks);
    declarer.styles(&blocks);
    declarer.groups(&blocks);
    declarer.mention_constants();
    declarer.group_selves(&blocks);
    declarer.phrases(&blocks);
    declarer.declared
}

impl Declarer<'_, '_> {
    fn setting(&mut self, declaration: &Declaration, span: Span) -> Result<(), Diagnostic> {
        let program = &mut self.declared.program;
        match declaration {
            Declaration::Title(title) => program.title.clone_from(&title.text),
            Declaration::Screen(size) => program.screen = checked_size(*size, limits::PICTURE_SIDE, "the screen")?,
            Declaration::Rate(rate @ 1..=HIGHEST_RATE) => program.rate = *rate,
            Declaration::Rate(_) => {
                return Err(Diagnostic::error(
                    DiagnosticCode::OutOfRange,
                    span,
                    "a rate is from 1 to 10,000 frames a second",
                )
                .help("Most games use: rate 60"));
            }
            Declaration::Background(colour) => program.background = *colour,
            Declaration::Global(global) | Declaration::SavedGlobal(global) => {
                let start = self.starting_value(global);
                let id = self.global(&global.name, start)?;
                if matches!(declaration, Declaration::SavedGlobal(_)) {
                    self.declared.symbols.saved.insert(id);
                }
            }
            Declaration::Constant(constant) => {
                let value = self.constant(&constant.name);
                let id = self.global(&constant.name, value.clone())?;
                self.declared.symbols.constants.insert(id, value);
            }
            Declaration::List(list) => self.list(&list.name, None, &list.items, list.zero.as_ref(), list.saved)?,
            Declaration::NamedGrid { name, size, fill, saved } => {
                self.list(name, Some(*size), fill.as_slice(), None, *saved)?
            }
            Declaration::Control { control: name, keys } => {
                let control = lone_control(self.sources.text(*name))?;
                if control.player().is_none() {
                    let error = Diagnostic::error(
                        DiagnosticCode::WrongKind,
                        *name,
                        "only a player's directions and fire buttons can be given keys",
                    );
                    return Err(error.help("Write it like this: control fire 1 = key \"Z\""));
                }
                let key =
                    |name: &Name| resolve_control(&ControlName { player: None, name: name.clone(), is_key: true });
                let keys = keys.iter().map(key).collect::<Result<Controls, _>>()?;
                program.bindings.retain(|binding| binding.0 != control);
                program.bindings.push((control, keys));
            }
            _ => {}
        }
        Ok(())
    }

    fn global(&mut self, name: &Name, start: Value) -> Result<VariableId, Diagnostic> {
        check_declarable(name)?;
        let Declared { symbols, global_starts, .. } = &mut self.declared;
        let id = symbols.add_variable(name, VariableKind::Global, start.kind());
        symbols.globals.declare(name, id)?;
        self.report.mentions.push((name.span, Symbol::Variable(id)));
        global_starts.push((id, start));
        Ok(id)
    }

    fn groups(&mut self, blocks: &Blocks<'_>) {
        let Declared { program, symbols, .. } = &mut self.declared;
        for (id, group) in ids_from_0().zip(&blocks.groups) {
            let outcome = symbols.groups.declare(group.name, id);
            self.report.take(outcome);
            self.report.mentions.push((group.name.span, Symbol::Group(id)));
            let level =
                group.level.map(|name| symbols.level(name, self.report)).and_then(|found| self.report.take(found));
            let starts = level
                .map_or(if group.inactive { GroupStart::Inactive } else { GroupStart::Active }, GroupStart::InLevel);
            let name = group.name.text.clone();
            program.groups.push(Group {
                name,
                parent: group.parent,
                end: group.end,
                starts,
                activation_registers: Vec::new(),
                activation_marks: Vec::new(),
            });
        }
    }

    /// Makes a variable's type fit one more literal that it is given.
    fn admit(&mut self, id: VariableId, value: &Value, span: Span) {
        let variable = &mut self.declared.symbols.variables[id];
        if self.declared.symbols.timers.contains(&id) && value.kind().max(variable.value_type) != Type::Whole {
            let message = format!("`{}` is a timer, which counts whole frames", variable.name.text);
            self.report.error(DiagnosticCode::TypeMismatch, span, message, "Give it a whole number, such as 30.");
        } else if (variable.value_type == Type::Text) == (value.kind() == Type::Text) {
            variable.value_type = variable.value_type.max(value.kind());
        } else {
            let (holds, help) = match variable.value_type {
                Type::Text => ("text, but is given a number here", "Put it in quotes."),
                _ => (
                    "a number, but is given text here",
                    "Take off the quotes, or declare the value with text in the first place.",
                ),
            };
            self.report.error(
                DiagnosticCode::TypeMismatch,
                span,
                format!("`{}` holds {holds}", variable.name.text),
                help,
            );
        }
    }
}

impl Declared {
    pub fn into_program(self, symbols: &Symbols, layout: &Layout) -> Program {
        let mut program = self.program;
        let typed = |id: VariableId, value: Value| match (symbols.variable(id).value_type, value) {
            (Type::Decimal, Value::Whole(whole)) => Value::Decimal(whole.into()),
            (_, value) => value,
        };
        let global = |(id, start)| Global {
            name: symbols.variable(id).name.text.clone(),
            register: layout.register(id),
            start: typed(id, start),
            saved: symbols.saved.contains(&id),
            is_constant: symbols.constants.contains_key(&id),
        };

        program.points = symbols.points.names().map(str::to_owned).collect();
        program.globals = self.global_starts.into_iter().map(global).collect();
        program.subjects = symbols
            .subjects
            .iter()
            .map(|each| Subject {
                name: each.name.clone(),
                members: each.members.clone(),
                is_self: each.self_of.is_some(),
            })
            .collect();
        program.subjects.push(Subject { name: "self".into(), members: Vec::new(), is_self: true });
        for (((object, starts), subject), widths) in
            program.objects.iter_mut().zip(self.object_starts).zip(&symbols.subjects).zip(&layout.widths)
        {
            object.values = subject.values.iter().map(|(name, id)| (name.text.clone(), layout.column(id))).collect();
            object.start_wholes.resize(widths.whole as usize, 0);
            object.start_decimals.resize(widths.decimal as usize, 0.0);
            object.start_texts.resize(widths.text as usize, String::new());
            for (id, value) in starts {
                let column = layout.column(id).index.index();
                match typed(id, value) {
                    Value::Whole(value) => object.start_wholes[column] = value,
                    Value::Decimal(value) => object.start_decimals[column] = value,
                    Value::Text(value) => object.start_texts[column] = value,
                }
            }
        }
        for ((object, subject), &abilities) in program.objects.iter_mut().zip(&symbols.subjects).zip(&symbols.abilities)
        {
            let timers = subject.values.iter().filter(|(_, id)| symbols.timers.contains(id));
            object.timers = timers.map(|(_, id)| layout.column(id)).collect();
            object.abilities = abilities;
            for (column, start) in abilities.columns() {
                match column.kind {
                    Type::Whole => object.start_wholes[column.index.index()] = start,
                    _ => object.start_decimals[column.index.index()] = start.into(),
                }
            }
        }
        for (object, column, start) in self.property_starts {
            program.objects[object].start_wholes[column.index.index()] = start;
        }
        for (level, lists) in program.levels.iter_mut().zip(self.level_settings) {
            for (settings, list) in level.settings.iter_mut().zip(lists) {
                settings.extend(list.into_iter().map(|(id, value)| (layout.column(id), typed(id, value))));
            }
        }
        if program.levels.is_empty() {
            program.levels.push(Level { size: program.screen, fades: self.fades, ..Level::default() });
        }
        program
    }
}

fn check_declarable(name: &Name) -> Result<(), Diagnostic> {
    let key = fastloop_program::name_key(&name.text);
    if ["x position", "y position", "x flip", "y flip", "text"].contains(&key.as_str()) {
        let error = Diagnostic::error(
            DiagnosticCode::ReservedName,
            name.span,
            format!("every object has `{}` already, so it cannot be declared", name.text),
        );
        return Err(error.help("Use the one that it has, or choose another name."));
    }
    Ok(())
}

fn checked_size(size: Xy, limit: i32, what: &str) -> Result<Size, Diagnostic> {
    if size.x < 1 || size.y < 1 {
        Err(Diagnostic::error(DiagnosticCode::OutOfRange, size.span, format!("{what} must be at least 1 x 1"))
            .help("Give it a width and a height of 1 or more."))
    } else if size.x.max(size.y) > limit {
        let limit = if limit == limits::PICTURE_SIDE { "8,192" } else { "1 million" };
        Err(Diagnostic::error(
            DiagnosticCode::PastLimit,
            size.span,
            format!("a side of {what} is past the limit of {limit} pixels"),
        )
        .help("Make it smaller."))
    } else {
        Ok(Size::new(size.x, size.y))
    }
}
