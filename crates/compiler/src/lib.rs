//! Internal to fastloop: a sheet's tree to a [`Program`].
//!
//! This crate holds the vocabulary, resolves names, infers types and writes the machine's code. It
//! also compiles single expressions against a finished game, for watches. It never runs a game, and
//! files reach it only through [`Files`].

pub mod artwork;
mod assets;
mod declare;
mod emit;
mod layout;
mod load;
mod lower;
pub mod meaning;
mod memo;
mod outline;
mod parser;
mod partners;
mod probe;
mod resolve;
mod sketch;
mod sounds;
mod structure;
mod switched_off;
mod symbols;
pub mod tiles;
mod types;
pub mod vocabulary;

pub use declare::usual_colour;
use fastloop_host::{Files, Host, ReadError};
pub use outline::{Clause, Event, EventId, Home, Outline};
pub use probe::{Assignment, ProbeCode, Reading, Storage, Understood};
pub use resolve::{property_named, resolve_control};
pub use sketch::{Meanings, Sketch};
pub use symbols::{Namespace, Symbol, Symbols, Thing, Variable, VariableId, VariableKind};

use fastloop_assets::{Cache, Loader};
use fastloop_program::Program;
use fastloop_syntax::{Diagnostic, DiagnosticCode, Line, Sources, Span};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Everything that is known about a game's text.
#[derive(Clone)]
pub struct Compiled {
    /// `None` if there is an error, other than one that [`Compiler::forgives_files`].
    pub program: Option<Arc<Program>>,
    /// In the order of the files and their lines.
    pub diagnostics: Vec<Diagnostic>,
    /// The game's own sheet is file 0.
    pub sources: Sources,
    /// The lines of all files, with each included file's after its `include`.
    pub lines: Vec<Line>,
    /// The files other than sheets that the game names, whether or not they could be read.
    pub assets: Vec<PathBuf>,
    pub symbols: Symbols,
    /// Each place where something is named, its declaration included.
    pub mentions: Vec<(Span, Symbol)>,
    pub outline: Outline,
    /// The comments that read as clauses, in the order of the files and their lines.
    pub switched_off: Vec<fastloop_syntax::Clause>,
    /// It is a [`Sketch`]'s: no clause is lowered, and all else is only what the declarations say.
    pub is_sketch: bool,
    layout: layout::Layout,
}

/// Compiles again and again, for an editor. What it remembers changes only how long that takes, and is bounded in memory.
#[derive(Default)]
pub struct Compiler {
    parser: parser::Parser,
    own_parser: parser::OwnParser,
    assets: Cache,
    /// A picture or a sound that cannot be read is still an error, but there is a program that does without it.
    pub forgives_files: bool,
}

/// For a game that is compiled once. See [`Compiler::compile`].
pub fn compile(path: &Path, files: &dyn Files) -> Result<Compiled, ReadError> {
    Compiler::default().compile(path, files)
}

impl Compiler {
    /// The pictures, maps and sounds that it has decoded and kept.
    pub fn assets(&self) -> &Cache {
        &self.assets
    }

    /// Fails only if the sheet at `path` cannot be read. Faults within it are [`Compiled::diagnostics`].
    pub fn compile(&mut self, path: &Path, files: &dyn Files) -> Result<Compiled, ReadError> {
        let mut game = self.understand(path, files)?;
        let written = game.write_code();
        game.take_code(written);
        Ok(game)
    }

    /// The same, but `beside` is run while the code is being written. The program that it sees has none yet.
    pub fn compile_beside(
        &mut self,
        path: &Path,
        files: &dyn Files,
        host: &dyn Host,
        beside: impl FnOnce(&Compiled) + Send,
    ) -> Result<Compiled, ReadError> {
        let mut game = self.understand(path, files)?;
        let mut written = None;
        host.run_together(vec![Box::new(|| beside(&game)), Box::new(|| written = game.write_code())]);
        game.take_code(written);
        Ok(game)
    }

    /// All but the code.
    fn understand(&mut self, path: &Path, files: &dyn Files) -> Result<Compiled, ReadError> {
        let mut report = Report { forgiven: self.forgives_files.then(Vec::new), ..Report::default() };
        let (sources, lines) = load::load(path, files, &mut self.parser, &mut report)?;
        let mut loader = Loader::new(&mut self.assets, files);
        let mut declared = declare::declare(&sources, &lines, &mut loader, &mut report);
        let mut outline = outline::read(&lines, &declared.symbols, &mut report);
        let mut symbols = lower::lower_all(
            &sources,
            std::mem::take(&mut declared.symbols),
            &mut outline,
            &mut self.parser,
            &mut self.own_parser,
            &mut report,
        );
        let switched_off = switched_off::find(&sources, &lines, &symbols, &mut self.parser, &mut self.own_parser);
        self.parser.end_compile();
        structure::check(&mut outline, &symbols, &mut report);
        partners::find(&mut outline, &symbols);
        types::infer(&mut symbols, &mut outline, &mut report);

        let sounds = sounds::load(&symbols, &mut outline, &sources, &mut loader, &mut report);

        let layout = layout::Layout::new(&symbols, &outline);
        let is_sound = report.is_sound();
        let (diagnostics, mentions) = report.finish();
        let assets = loader.finish();
        let program = is_sound.then(|| Arc::new(Program { sounds, ..declared.into_program(&symbols, &layout) }));
        Ok(Compiled {
            program,
            diagnostics,
            sources,
            lines,
            assets,
            symbols,
            mentions,
            outline,
            switched_off,
            is_sketch: false,
            layout,
        })
    }
}

impl Compiled {
    fn write_code(&self) -> Option<emit::Written> {
        Some(emit::game(self, self.program.as_ref()?))
    }

    fn take_code(&mut self, written: Option<emit::Written>) {
        let (Some(mut program), Some(written)) = (self.program.take(), written) else { return };
        written.put_into(Arc::make_mut(&mut program), self);
        self.program = Some(program);
    }
}

/// What the passes have found to say.
#[derive(Default)]
pub(crate) struct Report {
    pub diagnostics: Vec<Diagnostic>,
    pub mentions: Vec<(Span, Symbol)>,
    /// The errors that do not stop the game. `None` if all do.
    pub forgiven: Option<Vec<Diagnostic>>,
    /// Nobody will see its errors.
    pub is_unread: bool,
}

impl Report {
    fn is_sound(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// All its diagnostics, in order, and its mentions.
    fn finish(self) -> (Vec<Diagnostic>, Vec<(Span, Symbol)>) {
        let Report { mut diagnostics, mentions, forgiven, .. } = self;
        diagnostics.extend(forgiven.into_iter().flatten());
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        diagnostics.dedup();
        (diagnostics, mentions)
    }

    pub fn error(&mut self, code: DiagnosticCode, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(code, span, message).help(help));
    }

    pub fn warning(&mut self, code: DiagnosticCode, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.diagnostics.push(Diagnostic::warning(code, span, message).help(help));
    }

    /// Keeps the error, if it is one.
    pub fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.diagnostics.push(diagnostic)).ok()
    }

    /// A search for the nearest name looks at every name, which is too slow to do for each of
    /// thousands of errors.
    pub fn can_suggest(&self) -> bool {
        !self.is_unread && self.diagnostics.len() < 200
    }
}
