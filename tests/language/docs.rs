//! The manual stays true.

use crate::{files_in, in_project};
use fastloop_compiler::{compile, vocabulary};
use fastloop_host::{Disk, Files};
use fastloop_syntax::Role;
use std::path::{Path, PathBuf};

#[test]
fn the_reference_is_what_the_vocabulary_says() {
    let (path, page) = (in_project("docs/reference.md"), vocabulary::reference());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "run: UPDATE_DOCS=1 cargo test --test language reference");
}

#[test]
fn all_spellings_of_a_phrase_have_the_same_slots() {
    for phrase in
        [Role::Condition, Role::Action].into_iter().flat_map(vocabulary::phrases).chain(vocabulary::built_ins())
    {
        let kinds = |pattern: &fastloop_syntax::Pattern| pattern.slots.iter().map(|slot| slot.kind).collect::<Vec<_>>();
        assert!(
            phrase.patterns().iter().all(|pattern| kinds(pattern) == kinds(phrase.pattern())),
            "{}",
            phrase.usage()
        );
    }
}

/// A sheet in the docs stands beside the movement sheets, as in a folder made by `fastloop new`.
struct Quoted<'a>(&'a str);

impl Files for Quoted<'_> {
    fn read(&self, path: &Path, limit: u64) -> std::io::Result<Vec<u8>> {
        match path.to_str() {
            Some("quoted.sheet") => Ok(self.0.into()),
            _ => ["", "sheets", "docs"]
                .iter()
                .find_map(|folder| Disk.read(&in_project(folder).join(path), limit).ok())
                .ok_or(std::io::ErrorKind::NotFound.into()),
        }
    }
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = [
        files_in("docs", "md"),
        files_in("examples", "md"),
        files_in("templates", "md"),
        vec![in_project("README.md")],
    ]
    .concat();
    paths.into_iter().map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
}

#[test]
fn every_sheet_in_the_docs_compiles() {
    let mut count = 0;
    for (path, page) in pages() {
        for block in page.split("```sheet\n").skip(1) {
            let compiled = compile(Path::new("quoted.sheet"), &Quoted(block.split_once("```").unwrap().0)).unwrap();
            assert!(
                compiled.program.is_some(),
                "{}\n{}",
                path.display(),
                fastloop_session::Problem::all(compiled.diagnostics.clone(), &compiled.sources).unwrap()
            );
            count += 1;
        }
    }
    assert!(count >= 5);
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        for link in page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.contains("://"))
        {
            assert!(path.parent().unwrap().join(link).exists(), "{} links to {link}", path.display());
        }
    }
}

#[test]
fn each_code_that_check_can_give_is_listed() {
    use fastloop_syntax::DiagnosticCode;
    let page = std::fs::read_to_string(in_project("docs/editors.md")).unwrap();
    // From here on they are of the importer, of renaming and of other commands.
    let of_check = DiagnosticCode::ALL.iter().take_while(|&&code| code != DiagnosticCode::ImportGuessed);
    for code in of_check {
        assert!(page.contains(&format!("`{code}`")), "docs/editors.md lacks {code}");
    }
}
