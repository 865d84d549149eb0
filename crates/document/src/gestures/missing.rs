//! Declaring a name that a line uses and the game lacks.

use super::Change;
use super::design::{Design, Owner};
use super::events::Place;
use super::rows::Sheet;
use fastloop_syntax::{Block, Diagnostic, DiagnosticCode, FileId, Name, Sources};

#[derive(Clone, Debug, PartialEq)]
pub struct Missing {
    name: String,
    kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Block(Block),
    Global,
    /// Of that object or family.
    Value(String),
    List,
    Grid,
}

impl Missing {
    pub fn of(error: &Diagnostic, sources: &Sources) -> Option<Missing> {
        if !matches!(error.code, DiagnosticCode::UnknownName | DiagnosticCode::UnknownValue) {
            return None;
        }
        let before = sources.file(error.span.file).text[..error.span.start as usize].trim_end();
        // Only its words say what kind of name was wanted.
        let kind = match error.message.split_once(" called ")?.0 {
            "nothing is" => Kind::Global,
            "there is no object, family or backdrop" if before.ends_with("family") => Kind::Block(Block::Family),
            "there is no object, family or backdrop" => Kind::Block(Block::Object),
            "there is no level" => Kind::Block(Block::Level),
            "there is no group" => Kind::Block(Block::Group),
            "there is no list" => Kind::List,
            "there is no grid" => Kind::Grid,
            other => Kind::Value(other.strip_prefix('"')?.strip_suffix("\" has no value")?.to_owned()),
        };
        Some(Missing { name: Name::read(sources.text(error.span)).text, kind })
    }

    /// Such as `a global called score`.
    pub fn in_words(&self) -> String {
        let what = match &self.kind {
            Kind::Block(Block::Object) => "an object".to_owned(),
            Kind::Block(block) => format!("a {}", block.keyword()),
            Kind::Global => "a global".to_owned(),
            Kind::Value(owner) => format!("a value of {owner}"),
            Kind::List => "a list".to_owned(),
            Kind::Grid => "a grid".to_owned(),
        };
        format!("{what} called {}", self.name)
    }

    pub fn declare(&self, design: &Design) -> Result<Change, String> {
        let name = &self.name;
        match &self.kind {
            Kind::Block(Block::Group) => {
                let sheet = Sheet::new(design.page(FileId::MAIN).clone());
                Ok(Change { focus: None, ..sheet.add_group(Place::End, name) })
            }
            Kind::Block(block) => design.declare(*block, name),
            Kind::Global => design.add_value(&Owner::Game, name),
            Kind::Value(owner) => design.add_value(&Owner::Thing(owner.clone()), name),
            Kind::List => design.add_list(name, false),
            Kind::Grid => design.add_list(name, true),
        }
    }
}
