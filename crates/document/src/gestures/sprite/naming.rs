//! Sorting loose picture files into animations, and naming those, by the files' names.

use super::{NewClip, Target};
use crate::Project;
use crate::assets::{NewFile, bring, read_picture};
use crate::gestures::cutting::{Grid, is_clear};
use fastloop_program::{Point, Rect, name_key};
use indexmap::IndexMap;
use std::path::{Path, PathBuf};

const STARTS: [&str; 3] = ["idle", "stand", "standing"];
const PLAYED_ONCE: [&str; 9] = ["jump", "die", "death", "dead", "hit", "hurt", "attack", "explode", "explosion"];
const PLAYED_IN_A_LOOP: [&str; 6] = ["run", "walk", "fall", "fly", "swim", "climb"];

fn is_deed(word: &str) -> bool {
    STARTS.contains(&word) || PLAYED_ONCE.contains(&word) || PLAYED_IN_A_LOOP.contains(&word)
}

pub(super) fn first_free(wish: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(wish.to_owned()).chain((2..).map(|number| format!("{wish} {number}")));
    names.find(|name| !is_taken(name)).expect("numbers never end")
}

/// `heroRun_03 (32x32)` has the words `hero` and `run`.
fn words_in(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().collect();
    let is_one_word =
        |a: &char, b: &char| a.is_alphabetic() == b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase());
    let words = letters.chunk_by(is_one_word).filter(|run| run[0].is_alphabetic());
    let words = words.map(|run| String::from_iter(run).to_lowercase());
    words.filter(|word| !["x", "frame", "sheet", "spritesheet", "strip", "anim"].contains(&word.as_str())).collect()
}

fn folder_words(path: &Path) -> Vec<String> {
    words_in(&path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy())
}

/// A file that has only a number goes by its folder.
fn file_words(path: &Path) -> Vec<String> {
    let own = words_in(&path.file_stem().unwrap_or_default().to_string_lossy());
    if own.is_empty() { folder_words(path) } else { own }
}

fn titled(words: &[String], otherwise: &str) -> String {
    let joined = words.join(" ");
    let mut letters = joined.chars();
    letters.next().map_or(otherwise.to_owned(), |first| first.to_uppercase().chain(letters).collect())
}

/// The name of an animation that is cut from that file, without the words of its thing's name.
pub fn title_of(path: &Path, thing: &str) -> String {
    let known = words_in(thing);
    titled(&Vec::from_iter(file_words(path).into_iter().filter(|word| !known.contains(word))), "Idle")
}

fn shared_words(names: &[Vec<String>]) -> usize {
    (0..names[0].len()).take_while(|&at| names.iter().all(|name| name.get(at) == names[0].get(at))).count()
}

/// What the files' names start with, or else their folder's name. No thing has it yet.
pub fn name_for_thing(project: &Project, sources: &[PathBuf]) -> String {
    let names: Vec<_> = sources.iter().map(|path| file_words(path)).collect();
    let words = match &names[0][..shared_words(&names)] {
        [] => {
            let folder = sources[0].ancestors().find(|folder| sources.iter().all(|path| path.starts_with(folder)));
            words_in(&folder.and_then(Path::file_name).unwrap_or_default().to_string_lossy())
        }
        [thing @ .., deed] if !thing.is_empty() && is_deed(deed) => thing.to_vec(),
        shared => shared.to_vec(),
    };
    first_free(&titled(&words, "Thing"), |name| project.compiled().symbols.things.get(name).is_some())
}

/// The files of each, if their names look more like those of several things than of one thing's animations.
pub fn several_things(sources: &[PathBuf]) -> Option<Vec<Vec<PathBuf>>> {
    let mut things: IndexMap<String, Vec<PathBuf>> = IndexMap::new();
    for source in sources {
        things.entry(file_words(source).into_iter().next()?).or_default().push(source.clone());
    }
    (things.len() > 1 && !things.keys().any(|word| is_deed(word))).then(|| things.into_values().collect())
}

/// Files whose names differ only by a number are the frames of one animation. A lone strip is cut up, and a file with
/// frames brings its own animations.
pub fn clips_of_files(
    project: &Project,
    sources: &[PathBuf],
    target: &Target,
) -> Result<(Vec<NewClip>, Vec<NewFile>), String> {
    let brought = bring(project, sources)?;
    let mut groups: IndexMap<_, Vec<usize>> = IndexMap::new();
    for (index, source) in sources.iter().enumerate() {
        groups.entry((file_words(source), source.parent())).or_default().push(index);
    }
    let names: Vec<_> = groups.keys().map(|(words, _)| words.clone()).collect();
    let shared = shared_words(&names);
    let mut clips: Vec<NewClip> = Vec::new();
    for ((words, _), members) in &groups {
        let first = &sources[members[0]];
        let name = if groups.len() == 1 { title_of(first, target.thing()) } else { titled(&words[shared..], "Idle") };
        let mut frames = Vec::new();
        for &member in members {
            let (picture, path) = (read_picture(project, &sources[member])?, &brought.paths[member]);
            let pixels = &picture.frames[0];
            let stem = sources[member].file_stem().unwrap_or_default().to_string_lossy();
            let mut cells = if members.len() == 1 { Grid::guess(pixels, &stem).cells(pixels.size) } else { Vec::new() };
            cells.retain(|&cell| !is_clear(pixels, cell));
            if picture.frames.len() > 1 {
                clips.extend(NewClip::of_frames(project, &name, path, &picture));
            } else if cells.len() > 1 {
                clips.push(NewClip::of_parts(project, &name, path, &picture, &cells));
            } else {
                frames.extend(
                    NewClip::of_parts(project, &name, path, &picture, &[Rect::new(Point::ZERO, pixels.size)]).stills,
                );
            }
        }
        clips.extend((!frames.is_empty()).then(|| NewClip::listed(&name, frames)));
    }
    let mut taken = Vec::new();
    for clip in &mut clips {
        let key = name_key(&clip.line.name.text);
        if PLAYED_ONCE.contains(&key.as_str()) && clip.stills.len() > 1 {
            clip.line.looping = Some(false);
        }
        clip.rename(first_free(&clip.line.name.text, |name| taken.contains(&name_key(name))));
        taken.push(name_key(&clip.line.name.text));
    }
    if !matches!(target, Target::Frames(..)) {
        // A thing starts in its first.
        clips.sort_by_key(|clip| {
            let key = name_key(&clip.line.name.text);
            (!STARTS.contains(&key.as_str()), PLAYED_ONCE.contains(&key.as_str()))
        });
    }
    Ok((clips, brought.files))
}
