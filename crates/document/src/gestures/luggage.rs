//! What copied events need in another game: the things, globals, lists, phrases and files that they name.

use super::Change;
use super::design::{Design, Owner, Spot, variable_of};
use super::movements::Movement;
use crate::assets::{NewFile, quoted_paths};
use crate::{Library, Project};
use base64::prelude::{BASE64_STANDARD, Engine};
use fastloop_analysis::Analysis;
use fastloop_compiler::{Compiled, Symbol, VariableKind};
use fastloop_program::name_key;
use fastloop_syntax::{Block, Declaration, FileId, Span, quote};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

const LARGEST_FILE: u64 = 256 << 20;
/// Of all the files that are carried whole.
const MOST_CARRIED: u64 = 32 << 20;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Luggage {
    /// What went to the clipboard.
    events: String,
    /// Those that the events name, and those that these name in turn.
    parts: Vec<Part>,
    /// Where each path that they write leads.
    files: BTreeMap<String, PathBuf>,
    /// Those of them that no disk holds as they are, in base 64.
    #[serde(default)]
    carried: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Part {
    kind: Kind,
    name: String,
    /// The name of the file that declares it.
    sheet: PathBuf,
    lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Kind {
    Thing,
    Global,
    List,
    Phrase,
}

impl Part {
    fn is_in(&self, game: &Compiled) -> bool {
        let symbols = &game.symbols;
        match self.kind {
            Kind::Thing => symbols.things.get(&self.name).is_some(),
            Kind::Global => symbols.globals.get(&self.name).is_some(),
            Kind::List => symbols.lists.get(&self.name).is_some(),
            Kind::Phrase => {
                symbols.phrases.iter().any(|(_, it)| name_key(game.sources.text(it.span()).str) == name_key(&self.name))
            }
        }
    }
}

fn spot_of(design: &Design, span: Span) -> Spot {
    Spot { file: span.file, line: design.page(span.file).line_at(span.start as usize) }
}

/// From its first line to its `end`.
fn block_at(design: &Design, head: Spot, block: Block) -> Vec<Spot> {
    let page = design.page(head.file);
    let end = (head.line..page.line_count()).find(|&line| page.declaration(line) == Some(&Declaration::End(block)));
    (head.line..=end.unwrap_or(head.line)).map(|line| Spot { line, ..head }).collect()
}

/// What a line names.
#[derive(Clone, Copy)]
enum Named {
    Symbol(Symbol),
    /// By its heading.
    Phrase(Block, Span),
}

impl Named {
    /// With the lines that declare it.
    fn declaration(self, design: &Design) -> Option<(Kind, String, Vec<Spot>)> {
        let game = design.compiled();
        let symbol = match self {
            Named::Symbol(symbol) => symbol,
            Named::Phrase(block, heading) => {
                let lines = block_at(design, spot_of(design, heading), block);
                return Some((Kind::Phrase, design.slice(heading).into(), lines));
            }
        };
        let name = Analysis::of(game).name_of(symbol)?;
        let own_line = vec![spot_of(design, name.span)];
        let (kind, lines) = match symbol {
            Symbol::Thing(_) => {
                let bodies = design.bodies_of(&Owner::Thing(name.text.clone()));
                (Kind::Thing, bodies.into_iter().flat_map(|body| block_at(design, body.head, body.block)).collect())
            }
            Symbol::Variable(id) if game.symbols.variable(id).kind == VariableKind::Global => (Kind::Global, own_line),
            Symbol::List(_) => (Kind::List, own_line),
            _ => return None,
        };
        Some((kind, name.text.clone(), lines))
    }
}

fn names_by_line(design: &Design) -> BTreeMap<Spot, Vec<Named>> {
    let game = design.compiled();
    let mut names: BTreeMap<Spot, Vec<Named>> = BTreeMap::new();
    for &(span, symbol) in &game.mentions {
        names.entry(spot_of(design, span)).or_default().push(Named::Symbol(symbol));
    }
    for clause in &game.outline.clauses {
        if let Some(used) = clause.lowered.as_ref().and_then(|lowered| lowered.used()) {
            let phrase = game.symbols.phrases.get(used.phrase);
            let named = Named::Phrase(Block::of_phrase(phrase.role()), phrase.span());
            names.entry(spot_of(design, clause.text)).or_default().push(named);
        }
    }
    names
}

impl Luggage {
    /// `events` is the text of those lines.
    pub fn pack(project: &Project, events: &str, copied: Vec<Spot>) -> Luggage {
        let design = &Design::new(project.compiled());
        let mut names = names_by_line(design);
        let mut packed: BTreeSet<_> = copied.iter().copied().collect();
        let mut unread = copied;
        let mut parts = BTreeMap::new();
        while let Some(spot) = unread.pop() {
            for named in names.remove(&spot).unwrap_or_default() {
                let Some((kind, name, spots)) = named.declaration(design) else { continue };
                let Some(&head) = spots.first().filter(|head| !packed.contains(head)) else { continue };
                let sheet = design.page(head.file).source_file().path.file_name().unwrap_or_default().into();
                let lines = spots.iter().map(|spot| design.page(spot.file).text(spot.line).to_owned()).collect();
                parts.insert(head, Part { kind, name, sheet, lines });
                packed.extend(&spots);
                unread.extend(spots);
            }
        }
        let mut luggage = Luggage { events: events.into(), parts: parts.into_values().collect(), ..Luggage::default() };
        let mut room = MOST_CARRIED;
        for (span, path) in quoted_paths(project) {
            let quoted = design.slice(span).to_owned();
            let is_wanted = packed.contains(&spot_of(design, span)) && !luggage.files.contains_key(&quoted);
            if !is_wanted || project.files().entry(&path).is_none() {
                continue;
            }
            if !project.is_on_disk() || project.is_held(&path) {
                let Ok(bytes) = project.files().read(&path, room) else { continue };
                room = room.saturating_sub(bytes.len() as u64);
                luggage.carried.insert(quoted.clone(), BASE64_STANDARD.encode(bytes));
            }
            luggage.files.insert(quoted, path);
        }
        luggage
    }

    /// A clipboard may change the ends of lines.
    pub fn goes_with(&self, pasted: &str) -> bool {
        self.events.trim_end().lines().eq(pasted.trim_end().lines())
    }

    /// Includes the library's sheets for the families that came from those, so that their events come too.
    pub fn include_movements(&self, project: &Project, library: &Library) -> Change {
        let mut lacking = Vec::from_iter(self.parts.iter().filter(|part| !part.is_in(project.compiled())));
        lacking.retain(|part| library.movements.iter().any(|sheet| sheet.ends_with(&part.sheet)));
        if lacking.is_empty() {
            return Change::default();
        }
        let mut movements = Movement::all(library);
        movements.retain(|it| lacking.iter().any(|part| it.sheet().ends_with(&part.sheet) && part.name == it.family));
        movements.dedup_by(|a, b| a.sheet() == b.sheet());
        let design = Design::new(project.compiled());
        movements.iter().map(|movement| design.include_movement(project, movement)).collect()
    }

    /// Declares what the game lacks and copies the files. Gives the events too, as that sheet must write their paths.
    pub fn unpack(&self, project: &Project, sheet: FileId) -> (Change, String) {
        let design = Design::new(project.compiled());
        let mut parts = Vec::from_iter(self.parts.iter().filter(|part| !part.is_in(design.compiled())).cloned());
        let mut events = self.events.clone();
        let mut files = Vec::new();
        for (quoted, origin) in &self.files {
            let mut lines = Vec::from_iter(parts.iter_mut().flat_map(|part| &mut part.lines));
            lines.retain(|line| line.contains(quoted));
            if lines.is_empty() && !events.contains(quoted) {
                continue;
            }
            let bytes = match self.carried.get(quoted) {
                Some(carried) => BASE64_STANDARD.decode(carried).ok(),
                None => project.host().files().read(origin, LARGEST_FILE).ok(),
            };
            let Some(bytes) = bytes else { continue };
            let place = place_for(project, quoted, origin, bytes, &mut files);
            for line in lines {
                *line = line.replace(quoted, &quote(&project.spell_path(FileId::MAIN, &place)));
            }
            events = events.replace(quoted, &quote(&project.spell_path(sheet, &place)));
        }

        let page = design.page(FileId::MAIN);
        let mut changes = Vec::new();
        let mut plan = page.plan();
        for (kind, line) in [(Kind::Thing, design.line_for_new(Block::Object)), (Kind::Phrase, page.line_count())] {
            let blocks = Vec::from_iter(parts.iter().filter(|part| part.kind == kind).map(|part| part.lines.clone()));
            if !blocks.is_empty() {
                plan.insert_apart(line, blocks.join(&String::new()), 0);
            }
        }
        for part in parts.iter().filter(|part| matches!(part.kind, Kind::Global | Kind::List)) {
            changes.push(design.add_line(&Owner::Game, &|it| variable_of(it).is_some(), part.lines[0].trim()));
        }
        changes.push(plan.finish());
        (Change { files, ..changes.into_iter().collect() }, events)
    }
}

/// Where the game has that file, or else a free place like the one that it had. A copy to make is added to `files`.
fn place_for(project: &Project, quoted: &str, origin: &Path, bytes: Vec<u8>, files: &mut Vec<NewFile>) -> PathBuf {
    let is_at = |path: &Path| project.files().read(path, bytes.len() as u64).is_ok_and(|there| there == bytes);
    if project.compiled().assets.iter().any(|asset| asset == origin) && is_at(origin) {
        return origin.into();
    }
    let written = PathBuf::from(quoted.trim_matches(['"', '“', '”', '„']).replace('\\', "/"));
    let alike = PathBuf::from_iter(written.components().filter(|part| matches!(part, Component::Normal(_))));
    let (stem, ending) = (alike.file_stem().unwrap_or_default(), alike.extension().unwrap_or_default());
    let numbered =
        (2..).map(|number| alike.with_file_name(format!("{}-{number}.{}", stem.display(), ending.display())));
    let is_free = |path: &PathBuf| {
        project.files().entry(&project.folder().join(path)).is_none() && files.iter().all(|file| file.path != *path)
    };
    let mut places = std::iter::once(alike.clone()).chain(numbered);
    let path = places.find(|path| is_free(path) || is_at(&project.folder().join(path))).expect("numbers never end");
    let place = project.folder().join(&path);
    if is_free(&path) {
        files.push(NewFile { path, bytes: bytes.into(), origin: None });
    }
    place
}
