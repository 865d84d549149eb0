//! A quick reading of a game, from which an editor shows an edit while the whole is being compiled.

use crate::meaning::Lowered;
use crate::parser::{OwnParser, Parser};
use crate::resolve::Resolver;
use crate::{Compiled, Compiler, EventId, Report, Symbols, declare, layout::Layout, load, outline, switched_off};
use fastloop_assets::Loader;
use fastloop_host::{Files, ReadError};
use fastloop_program::{ClauseId, Code, Program, ids_in};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::path::Path;

pub struct Sketch {
    /// It has no program, so it cannot be run by mistake.
    pub game: Compiled,
    /// The objects and the levels, for drawing: it has no code. `None` if a declaration has an error.
    pub scenery: Option<Program>,
}

impl Compiler {
    /// Takes what `other` has decoded in the place of its own, so that nothing is held twice.
    pub fn share_assets(&mut self, other: &Compiler) {
        self.assets = other.assets.clone();
    }

    /// Another that remembers the same lines and assets, for another thread.
    pub fn twin(&self) -> Compiler {
        Compiler { parser: self.parser.clone(), assets: self.assets.clone(), own_parser: OwnParser::default(), ..*self }
    }

    /// The lines, the declarations and the tree of events, just as [`Self::compile`] gives them.
    pub fn sketch(&mut self, path: &Path, files: &dyn Files) -> Result<Sketch, ReadError> {
        let mut report = Report { forgiven: self.forgives_files.then(Vec::new), ..Report::default() };
        let (sources, lines) = load::load(path, files, &mut self.parser, &mut report)?;
        let mut loader = Loader::new(&mut self.assets, files);
        let mut declared = declare::declare(&sources, &lines, &mut loader, &mut report);
        let assets = loader.finish();
        let symbols = std::mem::take(&mut declared.symbols);
        let outline = outline::read(&lines, &symbols, &mut report);
        self.own_parser.prepare(&symbols.phrases);
        let switched_off = switched_off::find(&sources, &lines, &symbols, &mut self.parser, &mut self.own_parser);
        self.parser.end_compile();

        let layout = Layout::new(&symbols, &outline);
        let is_sound = report.is_sound();
        let (diagnostics, mentions) = report.finish();
        let registers = layout.lasting_registers;
        let code = Code { lasting_registers: registers, registers, ..Code::default() };
        let scenery = is_sound.then(|| Program { code, ..declared.into_program(&symbols, &layout) });
        let game = Compiled {
            program: None,
            diagnostics,
            sources,
            lines,
            assets,
            symbols,
            mentions,
            outline,
            switched_off,
            is_sketch: true,
            layout,
        };
        Ok(Sketch { game, scenery })
    }
}

/// Lowers the clauses of one sketch as they are asked for. Their terms have no types, and only their subjects and
/// declared values have the ids that they will have in the game.
#[derive(Default)]
pub struct Meanings {
    known: FxHashMap<ClauseId, Option<Lowered>>,
    /// A copy of the sketch's, to which clauses add their loops and locals.
    symbols: Option<Symbols>,
    parser: Parser,
    own_parser: OwnParser,
}

impl Meanings {
    /// `None` if it has an error.
    pub fn of<'a>(&'a mut self, game: &'a Compiled, clause: ClauseId) -> Option<&'a Lowered> {
        if !game.is_sketch {
            return game.outline.clause(clause).lowered.as_ref();
        }
        if !self.known.contains_key(&clause) {
            self.lower(game, game.outline.clause(clause).event);
        }
        self.known[&clause].as_ref()
    }

    /// With the events that it is under, for their locals.
    fn lower(&mut self, game: &Compiled, event: EventId) {
        let outline = &game.outline;
        let symbols = self.symbols.take().unwrap_or_else(|| {
            self.own_parser.prepare(&game.symbols.phrases);
            game.symbols.clone()
        });
        let mut report = Report { is_unread: true, ..Report::default() };
        let mut resolver = Resolver::new(Cow::Owned(symbols), &mut report);
        let upwards = Vec::from_iter(std::iter::successors(Some(event), |&event| outline.event(event).parent));
        for &event in upwards.iter().rev() {
            resolver.enter(outline, event);
            for id in ids_in(outline.event(event).clauses()) {
                let lowered = resolver.lower(outline.clause(id), &game.sources, &mut self.parser, &mut self.own_parser);
                self.known.insert(id, lowered);
            }
        }
        self.symbols = Some(resolver.symbols.into_owned());
    }
}
