//! Following lines and clauses from one version of a game to the next.

use fastloop_compiler::Compiled;
use fastloop_program::ClauseId;
use fastloop_syntax::Text;
use similar::{Algorithm, DiffTag};
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// After this long the diff settles for a rougher answer.
const PATIENCE: Duration = Duration::from_millis(200);

/// For each line of `old`, its place in `new`. A line that was changed where it stands keeps its place.
pub fn map_lines(old: &str, new: &str) -> Vec<Option<usize>> {
    let lines = |text| Text::whole(0, text).lines().map(|line| line.str.trim()).collect::<Vec<_>>();
    let (old, new) = (lines(old), lines(new));
    let mut places = vec![None; old.len()];
    let deadline = Some(Instant::now() + PATIENCE);
    for step in similar::capture_diff_slices_deadline(Algorithm::Patience, &old, &new, deadline) {
        if let (DiffTag::Equal | DiffTag::Replace, from, to) = step.as_tag_tuple() {
            from.zip(to).for_each(|(from, to)| places[from] = Some(to));
        }
    }
    places
}

/// For each clause of `old`, the clause of `new` that it has become.
pub fn map_clauses(old: &Compiled, new: &Compiled) -> Vec<Option<ClauseId>> {
    let files: Vec<_> = (old.sources.files.iter().enumerate())
        .map(|(index, before)| {
            let files = &new.sources.files;
            // After Save As the files have other paths, but the same order.
            let same_place = (index == 0 || files.len() == old.sources.files.len()).then_some(index);
            let file = files.iter().position(|after| after.path == before.path).or(same_place)?;
            Some((file as u32, map_lines(&before.text, &files[file].text)))
        })
        .collect();
    let by_line: HashMap<_, _> = (new.outline.clauses.iter().zip(0..))
        .map(|(clause, id)| ((clause.span.file, new.sources.line_number(clause.span) as usize - 1, clause.role), id))
        .collect();
    let find = |clause: &fastloop_compiler::Clause| {
        let (file, places) = files[clause.span.file as usize].as_ref()?;
        by_line.get(&(*file, places[old.sources.line_number(clause.span) as usize - 1]?, clause.role)).copied()
    };
    old.outline.clauses.iter().map(find).collect()
}
