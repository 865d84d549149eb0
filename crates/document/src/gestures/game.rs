//! Changing what a game declares outside any block: its controls, globals, lists, grids and included sheets.

use super::design::{Design, Owner, Spot, variable_of};
use super::{Change, Edit};
use crate::Project;
use fastloop_compiler::vocabulary::lone_control;
use fastloop_program::{Control, Size, Type};
use fastloop_syntax::{Declaration, FileId, Literal, Span, Text, quote, tokens};

const NEW_GRID: Size = Size { width: 10, height: 10 };

/// How long a global keeps its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    ForTheRun,
    Saved,
    Constant,
}

impl Keeping {
    pub fn of(declaration: &Declaration) -> Option<Keeping> {
        match declaration {
            Declaration::Global(_) => Some(Keeping::ForTheRun),
            Declaration::SavedGlobal(_) => Some(Keeping::Saved),
            Declaration::Constant(_) => Some(Keeping::Constant),
            _ => None,
        }
    }
}

/// The line of a list or a grid, in its parts.
#[derive(Clone, Debug, PartialEq)]
pub struct Collection {
    pub name: String,
    pub is_saved: bool,
    pub grid: Option<Size>,
    /// As they are written. A grid has at most one, which fills it.
    pub items: Vec<String>,
    /// What a list with no items is for.
    pub holds: Type,
}

impl Collection {
    pub fn code(&self) -> String {
        let saved = if self.is_saved { "saved " } else { "" };
        let name = quote(&self.name);
        let start = match (self.items.is_empty(), self.holds) {
            (false, _) => format!(" = {}", self.items.join(", ")),
            (true, Type::Text) => " of text".to_owned(),
            (true, Type::Decimal) => " of decimals".to_owned(),
            (true, Type::Whole) => String::new(),
        };
        match self.grid {
            Some(Size { width, height }) => format!("{saved}grid {name} {width} x {height}{start}"),
            None => format!("{saved}list {name}{start}"),
        }
    }
}

impl Design {
    pub fn set_keeping(&self, spot: Spot, keeping: Keeping) -> Change {
        let Some(variable) = self.declaration(spot).and_then(variable_of) else { return Change::default() };
        let keyword = match keeping {
            Keeping::ForTheRun => "global ",
            Keeping::Saved => "saved global ",
            Keeping::Constant => "constant ",
        };
        let mut change = Change::from(Edit::at(Span { end: variable.name.span.start, ..self.code(spot) }, keyword));
        if variable.literal.is_none() && keeping == Keeping::Constant {
            change.edits.extend(self.set_start(variable, "0").edits);
        }
        change
    }

    pub fn collection(&self, declaration: &Declaration) -> Option<Collection> {
        let written = |item: &(Literal, Span)| self.slice(item.1).to_owned();
        match declaration {
            Declaration::List(list) => Some(Collection {
                name: list.name.text.clone(),
                is_saved: list.saved,
                grid: None,
                items: list.items.iter().map(written).collect(),
                holds: match list.zero {
                    Some(Literal::Text(_)) => Type::Text,
                    Some(_) => Type::Decimal,
                    None => Type::Whole,
                },
            }),
            Declaration::NamedGrid { saved, name, size, fill } => Some(Collection {
                name: name.text.clone(),
                is_saved: *saved,
                grid: Some(Size::new(size.x, size.y)),
                items: fill.iter().map(written).collect(),
                holds: Type::Whole,
            }),
            _ => None,
        }
    }

    /// What was typed, parted at its commas. If one item is a text, the numbers among them are too.
    pub fn items(&self, typed: &str) -> Vec<String> {
        let commas = tokens(Text::lone(typed)).filter(|token| token.is(",")).map(|token| token.span().start as usize);
        let mut items = Vec::new();
        let mut start = 0;
        for end in commas.chain([typed.len()]) {
            items.push(typed[start..end].trim());
            start = end + 1;
        }
        let items: Vec<_> = items.into_iter().filter(|item| !item.is_empty()).map(|item| self.start(item)).collect();
        let has_text = items.iter().any(|item| item.starts_with(['"', '“']));
        let as_text = |item: String| if has_text && item.parse::<f64>().is_ok() { quote(&item) } else { item };
        items.into_iter().map(as_text).collect()
    }

    pub fn add_list(&self, name: &str, is_grid: bool) -> Result<Change, String> {
        if name.trim().is_empty() {
            return Err("Type a name.".into());
        } else if self.compiled().symbols.lists.get(name).is_some() {
            return Err(format!("There is already a list or a grid called {name}."));
        }
        let grid = is_grid.then_some(NEW_GRID);
        let list = Collection { name: name.into(), is_saved: false, grid, items: Vec::new(), holds: Type::Whole };
        let is_alike = |it: &Declaration| Keeping::of(it).is_some() || self.collection(it).is_some();
        Ok(self.add_line(&Owner::Game, &is_alike, &list.code()))
    }

    /// With no keys, it has its usual ones again.
    pub fn bind(&self, control: Control, keys: &[&str]) -> Change {
        let is_its = |declaration: &Declaration| match declaration {
            Declaration::Control { control: name, .. } => {
                lone_control(self.compiled().sources.text(*name)).is_ok_and(|named| named == control)
            }
            _ => false,
        };
        if keys.is_empty() {
            return self.remove_lines(&Owner::Game, &is_its);
        }
        let keys = Vec::from_iter(keys.iter().map(|key| format!("key {}", quote(key))));
        self.set_line(&Owner::Game, &is_its, &format!("control {control} = {}", keys.join(", ")))
    }

    pub fn include(&self, written: &str) -> Change {
        self.add_line(&Owner::Game, &|_| false, &format!("include {}", quote(written)))
    }

    /// An empty sheet beside the game's own, which includes it.
    pub fn add_sheet(&self, project: &Project, name: &str) -> Result<Change, String> {
        let stem = name.trim().trim_end_matches(".sheet");
        if stem.is_empty() || stem.contains(|letter: char| "/\\:*?\"<>|".contains(letter) || letter.is_control()) {
            return Err("Type a name that a file can have, such as: enemies".into());
        }
        let written = format!("{stem}.sheet");
        let path = self.page(FileId::MAIN).source_file().path.with_file_name(&written);
        let is_included = self.compiled().sources.files.iter().any(|file| file.path == path);
        if is_included {
            return Err(format!("The game has {written} already."));
        }
        let mut change = self.include(&written);
        if project.files().entry(&path).is_none() {
            change.new_files.push((path, String::new()));
        }
        Ok(change)
    }
}
