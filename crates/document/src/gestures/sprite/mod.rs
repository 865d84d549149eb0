//! A thing's pictures and animations, with its mask, hot spot and points.

mod adding;
mod animations;
mod footing;
mod marks;
mod naming;
mod painting;
mod words;

pub use adding::{NewClip, Target, add_clips};
pub use marks::{Mark, MarkKind, Outline, Scope};
pub use naming::{clips_of_files, name_for_thing, several_things, title_of};

use super::Plan;
use super::design::{Body, Design, INDENT, Owner, Spot};
use crate::Project;
use fastloop_compiler::artwork::{Artwork, Still};
use fastloop_program::name_key;
use fastloop_syntax::{Animation, Block, Declaration, LineKind};

/// An animation and one of its frames, from 0.
pub type FrameAt = (usize, usize);

pub struct Sprite<'a> {
    project: &'a Project,
    design: &'a Design,
    pub owner: Owner,
    pub name: &'a str,
    pub is_object: bool,
    pub art: &'a Artwork,
}

/// An `animation` line and those under it.
struct ClipLines<'a> {
    body: &'a Body,
    head: Spot,
    line: &'a Animation,
    rows: Vec<Spot>,
    frames: Vec<Spot>,
}

impl ClipLines<'_> {
    fn spots(&self) -> Vec<Spot> {
        let mut spots = [&[self.head], &self.rows[..], &self.frames].concat();
        spots.sort();
        spots
    }

    /// The line after its last.
    fn end(&self) -> usize {
        self.rows.iter().chain(&self.frames).map(|spot| spot.line).max().unwrap_or(self.head.line) + 1
    }
}

impl<'a> Sprite<'a> {
    /// `None` for a family, and for a thing whose look has an error.
    pub fn of(project: &'a Project, design: &'a Design, owner: &Owner) -> Option<Sprite<'a>> {
        let body = *design.bodies_of(owner).first()?;
        let art = design.compiled().symbols.artwork(&body.name)?;
        let is_object = body.block == Block::Object;
        Some(Sprite { project, design, owner: owner.clone(), name: &body.name, is_object, art })
    }

    /// With no frame, its own rows or image.
    pub fn still(&self, at: Option<FrameAt>) -> Option<&'a Still> {
        match at {
            Some((clip, frame)) => self.art.clips.get(clip)?.stills.get(frame),
            None => self.art.picture.as_ref(),
        }
    }

    /// `None` for an animation that an `image` brings with it.
    fn lines_of(&self, clip: usize) -> Option<ClipLines<'a>> {
        let key = name_key(&self.art.clips[clip].name.text);
        let is_head = |spot: &Spot| matches!(self.design.declaration(*spot), Some(Declaration::Animation(_)));
        for body in self.design.bodies_of(&self.owner).into_iter().rev() {
            let its_line = |spot| match self.design.declaration(spot) {
                Some(Declaration::Animation(line)) if name_key(&line.name.text) == key => Some((spot, line)),
                _ => None,
            };
            let Some((head, line)) = body.spots().find_map(its_line) else { continue };
            let under = || body.spots().filter(|spot| spot.line > head.line).take_while(|spot| !is_head(spot));
            let is_row = |spot: &Spot| matches!(self.design.page(spot.file).line(spot.line).kind, LineKind::Row(_));
            let is_listed =
                |spot| matches!(self.design.declaration(spot), Some(Declaration::Frame(frame)) if frame.file.is_some());
            let is_drawn = line.file.is_none() && !under().any(is_listed);
            let rows = under().filter(|spot| is_drawn && is_row(spot)).collect();
            let is_frame = |spot: &Spot| matches!(self.design.declaration(*spot), Some(Declaration::Frame(_)));
            return Some(ClipLines { body, head, line, rows, frames: under().filter(is_frame).collect() });
        }
        None
    }

    /// Whether it has a line of its own, and frames that are known.
    pub fn can_change(&self, clip: usize) -> bool {
        !self.art.clips[clip].is_unread && self.lines_of(clip).is_some()
    }

    /// Rewrites the old lines in their places, so that they keep their comments. More go above `end`.
    fn replace_lines(&self, plan: &mut Plan<'_>, body: &Body, old: &[Spot], new: Vec<String>, end: usize) {
        for (&spot, text) in old.iter().zip(&new) {
            if self.design.slice(self.design.code(spot)) != text {
                plan.replace(self.design.code(spot), text);
            }
        }
        for spot in old.iter().skip(new.len()) {
            plan.remove(spot.line);
        }
        plan.insert(end, new.iter().skip(old.len()).map(|line| self.design.indented(body, &nested(line))));
    }
}

/// Frames stand in from their animation.
fn nested(line: &str) -> String {
    if line.starts_with("frame ") { format!("{INDENT}{line}") } else { line.to_owned() }
}
