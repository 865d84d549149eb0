//! What a replay's lines name in its game.

use crate::names::{InReach, guess_mentions};
use fastloop_compiler::meaning::Lowered;
use fastloop_compiler::{Compiled, Symbol, Understood};
use fastloop_program::PhraseId;
use fastloop_session::replay::patterns;
use fastloop_syntax::{ArgumentKind, Diagnostic, FileId, SlotKind, Sources, Span, Text, checked_tokens};
use rustc_hash::FxHashSet;

/// A recording is the same few lines over and over, so so many of those that name nothing are remembered.
const MOST_REMEMBERED: usize = 1 << 16;

/// A replay as its game understands it. Spans are in `sources`, which holds just the replay.
pub struct Test {
    pub sources: Sources,
    pub mentions: Vec<(Span, Symbol)>,
    /// Its conditions, and what it sets.
    pub meanings: Vec<Lowered>,
    /// The conditions that are the sheet's own.
    pub uses: Vec<(Span, PhraseId)>,
    /// The parts that do not fit the game.
    pub errors: Vec<Diagnostic>,
}

impl Test {
    pub fn read(sources: Sources, game: &Compiled) -> Test {
        let mut test = Test {
            sources: sources.clone(),
            mentions: Vec::new(),
            meanings: Vec::new(),
            uses: Vec::new(),
            errors: Vec::new(),
        };
        let mut nameless = FxHashSet::default();
        for line in sources.whole(FileId::MAIN).lines().map(Text::trim) {
            if !nameless.contains(line.str) && !test.read_line(line, game) && nameless.len() < MOST_REMEMBERED {
                nameless.insert(line.str);
            }
        }
        test
    }

    /// Gives whether the line could name anything.
    fn read_line(&mut self, line: Text<'_>, game: &Compiled) -> bool {
        let tokens = checked_tokens(line).unwrap_or_default();
        let found = patterns().find_map(|pattern| Some((pattern, pattern.read(line, &tokens)?)));
        let Some((pattern, Ok(arguments))) = found else {
            let guesses = guess_mentions(&game.symbols, &InReach::default(), line);
            self.mentions.extend(&guesses);
            return !guesses.is_empty();
        };
        let mut could_name = false;
        for (argument, slot) in arguments.iter().zip(&pattern.slots) {
            let Some(argument) = argument else { continue };
            match (&argument.kind, slot.kind) {
                (ArgumentKind::Name(name), SlotKind::Level) => {
                    if let Some(level) = game.symbols.levels.get(&name.text) {
                        self.mentions.push((name.span, Symbol::Level(level)));
                    }
                }
                (ArgumentKind::Expr(target), SlotKind::Target) => {
                    self.add(game.understand_expression(target), line.part(target.span), game);
                }
                (ArgumentKind::Tokens(range), _) => {
                    for (part, understood) in game.understand_conditions(line, &tokens[range.clone()], None) {
                        self.add(understood, line.part(part), game);
                    }
                }
                _ => continue,
            }
            could_name = true;
        }
        could_name
    }

    fn add(&mut self, understood: Result<Understood, Diagnostic>, words: Text<'_>, game: &Compiled) {
        match understood {
            Ok(Understood { lowered, mentions }) => {
                self.uses.extend(lowered.used().map(|used| (words.span, used.phrase)));
                self.meanings.push(lowered);
                self.mentions.extend(mentions);
            }
            Err(error) => {
                self.mentions.extend(guess_mentions(&game.symbols, &InReach::default(), words));
                self.errors.push(error);
            }
        }
    }
}
