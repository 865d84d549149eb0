//! Making things, animations and frames of pictures.

use super::marks::stretch;
use super::{Outline, Sprite, nested, words};
use crate::Project;
use crate::assets::NewFile;
use crate::gestures::Change;
use crate::gestures::canvas::seen_part;
use crate::gestures::design::{Design, Owner};
use fastloop_assets::{Picture, Pixels};
use fastloop_compiler::artwork::{Cut, Still};
use fastloop_program::{Point, Rect, Size, name_key};
use fastloop_syntax::{Animation, Block, Declaration, FileId, Frames, Name, Span, quote};
use std::path::Path;

/// What pictures are chosen for.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// An object or a backdrop of that name.
    NewThing(Block, String),
    /// In the place of all that the thing looks like now.
    Look(Owner),
    Animations(Owner),
    /// After a frame of the animation of that name.
    Frames(Owner, String, usize),
}

impl Target {
    pub fn thing(&self) -> &str {
        match self {
            Target::NewThing(_, name) => name,
            Target::Look(owner) | Target::Animations(owner) | Target::Frames(owner, ..) => match owner {
                Owner::Thing(name) => name,
                _ => "",
            },
        }
    }
}

/// Paths are as the game's own sheet writes them.
#[derive(Clone)]
pub struct NewClip {
    /// If it names a file, that says the same as `stills`, and is shorter.
    pub line: Animation,
    pub stills: Vec<Still>,
}

fn named(text: String) -> Name {
    Name { text, span: Span::default() }
}

impl NewClip {
    pub fn listed(name: &str, stills: Vec<Still>) -> NewClip {
        NewClip { line: Animation { name: named(name.to_owned()), ..Animation::default() }, stills }
    }

    fn still(file: &Name, picture: &Picture, frame: usize, part: Option<Rect>) -> Still {
        let part = part.map(|area| (area.corner(), area.size())).filter(|&(_, size)| size != picture.size());
        let whole = &picture.frames[frame];
        let frame = (picture.frames.len() > 1).then_some(frame);
        let cut = Cut { file: file.clone(), frame, part, content: Some(picture.fingerprint()) };
        Still::new(part.map_or(whole.clone(), |(corner, size)| whole.part(corner, size)), Some(cut), 0.1)
    }

    /// Those parts of a picture, in that order.
    pub fn of_parts(project: &Project, name: &str, path: &Path, picture: &Picture, parts: &[Rect]) -> NewClip {
        let file = named(project.spell_path(FileId::MAIN, path));
        let mut clip =
            NewClip::listed(name, parts.iter().map(|&it| NewClip::still(&file, picture, 0, Some(it))).collect());
        let (cell, columns) = (parts[0].size(), picture.size().width / parts[0].width);
        let first = parts[0].top / cell.height * columns + parts[0].left / cell.width;
        let nth = |at: i32| Rect::new(Point::new(at % columns * cell.width, at / columns * cell.height), cell);
        if picture.frames.len() == 1
            && cell != picture.size()
            && parts.iter().zip(first..).all(|(&it, at)| it == nth(at))
        {
            clip.line.file = Some(file);
            clip.line.cell = Some(words::xy(Point::new(cell.width, cell.height)));
            clip.line.frames = Some((Frames::Range(first + 1, first + parts.len() as i32), Span::default()));
        }
        clip
    }

    /// One for each tag of a file that has frames, or else one for them all.
    pub fn of_frames(project: &Project, name: &str, path: &Path, picture: &Picture) -> Vec<NewClip> {
        let file = named(project.spell_path(FileId::MAIN, path));
        let clip = |name: &str, frames: std::ops::RangeInclusive<usize>| {
            let mut clip = NewClip::listed(name, frames.map(|it| NewClip::still(&file, picture, it, None)).collect());
            clip.line.file = Some(file.clone());
            clip
        };
        if picture.tags.is_empty() {
            return vec![clip(name, 0..=picture.frames.len() - 1)];
        }
        picture.tags.iter().map(|tag| clip(&tag.name, tag.frames.clone())).collect()
    }

    pub(super) fn rename(&mut self, name: String) {
        // Its old name may have chosen a tag.
        if name != self.line.name.text && self.line.frames.is_none() {
            self.line.file = None;
        }
        self.line.name.text = name;
    }

    fn lines(&self, project: &Project, file: FileId) -> Vec<String> {
        let mut line = self.line.clone();
        let Some((written, cut)) = line.file.as_mut().zip(self.stills[0].cut.as_ref()) else {
            let frames = words::listed(project, &self.stills, file);
            return std::iter::once(words::head(&line)).chain(frames.iter().map(|it| nested(it))).collect();
        };
        written.text = words::path(project, cut, file);
        vec![words::head(&line)]
    }
}

/// A single whole picture needs no animation.
fn look_lines(project: &Project, clips: &[NewClip], file: FileId) -> Vec<String> {
    if let [only] = clips
        && let [Still { cut: Some(cut @ Cut { frame: None, part: None, .. }), .. }] = &only.stills[..]
    {
        return vec![format!("image {}", quote(&words::path(project, cut, file)))];
    }
    clips.iter().flat_map(|clip| clip.lines(project, file)).collect()
}

/// A box slides along walls and floors, where the pixels of a figure would catch.
fn mask_line(first: &Pixels) -> Option<String> {
    let has_gaps = first.cells.iter().any(|cell| cell >> 24 == 0);
    has_gaps.then(|| words::mask(&Outline::Box(seen_part(first)).line(false)))
}

/// `files` are those that the clips need.
pub fn add_clips(
    project: &Project,
    target: &Target,
    clips: Vec<NewClip>,
    files: Vec<NewFile>,
) -> Result<Change, String> {
    let design = &Design::new(project.compiled());
    let sprite = |owner| Sprite::of(project, design, owner).ok_or("Its look has an error. Mend that first.");
    let mut change = match target {
        Target::NewThing(block, name) => {
            let mut lines = look_lines(project, &clips, FileId::MAIN);
            let first = &clips[0].stills[0].pixels;
            if *block == Block::Object {
                lines.extend(mask_line(first));
                lines.push(words::hot_spot(seen_part(first).middle()));
            }
            design.declare_with(*block, name, "", &lines)?
        }
        Target::Look(owner) => match sprite(owner) {
            Ok(sprite) => sprite.wear(&clips),
            Err(_) => design.redress(owner, look_lines(project, &clips, design.home_file(owner)), None, &|_| false),
        },
        Target::Animations(owner) => sprite(owner)?.add(clips),
        Target::Frames(owner, name, after) => {
            let sprite = sprite(owner)?;
            let clip =
                sprite.art.clips.iter().position(|clip| clip.name.text == *name).ok_or("That animation is gone.")?;
            let mut stills = sprite.art.clips[clip].stills.clone();
            let at = (after + 1).min(stills.len());
            stills.splice(at..at, clips.into_iter().flat_map(|clip| clip.stills));
            sprite.set_frames(clip, stills)
        }
    };
    change.files.extend(files);
    Ok(change)
}

impl Sprite<'_> {
    fn is_placed(&self) -> bool {
        let key = name_key(self.name);
        let Some(program) = self.project.program() else { return false };
        let object = program.objects.position(|it| name_key(&it.name) == key && !it.fixed_to_screen);
        program.levels.iter().flat_map(|level| &level.instances).any(|instance| Some(instance.object) == object)
    }

    /// Instances go on standing where they stand, and the hot spot and the points keep their places in the mask.
    fn wear(&self, clips: &[NewClip]) -> Change {
        let design = self.design;
        let first = &clips[0].stills[0].pixels;
        let mut lines = look_lines(self.project, clips, design.home_file(&self.owner));
        if self.is_object {
            let (old, new) = (self.body(), seen_part(first));
            let feet = |area: Rect| area.corner() + Point::new(area.width / 2, area.height);
            let hot_spot = match self.art.hot_spot {
                Point::ZERO if self.is_placed() => feet(new) - feet(old),
                Point::ZERO if self.design.last(&self.owner, &|it| *it == Declaration::FixedToScreen).is_some() => {
                    Point::ZERO
                }
                Point::ZERO => new.middle(),
                spot => stretch(old, new)(spot),
            };
            let is_fixed = self.mask_line().is_some_and(|mask| mask.fixed);
            lines.extend(if is_fixed { Some(words::mask(&Outline::Box(new).line(true))) } else { mask_line(first) });
            lines.extend((hot_spot != Point::ZERO).then(|| words::hot_spot(hot_spot)));
            lines.extend(
                self.points(None).into_iter().map(|(name, at)| words::named_point(name, stretch(old, new)(at))),
            );
        }
        use Declaration::{Colour, HotSpot, Mask};
        design.redress(&self.owner, lines, None, &|it| {
            matches!(it, Colour(_) | Mask(_) | HotSpot(_) | Declaration::Point(_))
        })
    }

    /// A thing's own picture becomes its first animation, as animations are drawn in its place.
    pub fn add(&self, mut clips: Vec<NewClip>) -> Change {
        match &self.art.picture {
            _ if !self.art.clips.is_empty() => self.append(clips),
            None => self.wear(&clips),
            Some(picture) => {
                let is_taken = clips.iter().any(|clip| name_key(&clip.line.name.text) == "idle");
                let still = Still { seconds: 0.1, ..picture.clone() };
                clips.insert(0, NewClip::listed(if is_taken { "Still" } else { "Idle" }, vec![still]));
                self.animate(clips)
            }
        }
    }

    /// Its picture, or its shape, becomes the one frame of an animation.
    pub fn animate_picture(&self, name: &str) -> Change {
        let shape = || Still::new(crate::gestures::canvas::pixels_of(&self.art.look), None, 0.1);
        let still = self.art.picture.clone().map_or_else(shape, |picture| Still { seconds: 0.1, ..picture });
        self.animate(vec![NewClip::listed(name, vec![still])])
    }

    fn animate(&self, clips: Vec<NewClip>) -> Change {
        use Declaration::{Colour, Image, Shape};
        let design = self.design;
        let rows = design.look_body(&self.owner).map(|body| crate::gestures::cells::Rows::of(design, body));
        let looks = design.lines(&self.owner).filter(|(_, it)| matches!(it, Image(_) | Shape(_) | Colour(_)));
        let mut spent: Vec<_> = looks.map(|(spot, _)| spot).chain(rows.iter().flat_map(|rows| rows.spots())).collect();
        spent.sort();
        [design.remove(spent), design.drop_sizes(&self.owner), self.append(clips)].into_iter().collect()
    }

    /// Small frames that have no file are drawn in rows, unless the thing's pictures are files.
    pub(super) fn append(&self, clips: Vec<NewClip>) -> Change {
        let Some(body) = self.design.home_body(&self.owner) else { return Change::default() };
        let mut own = self.art.clips.iter().flat_map(|clip| &clip.stills).chain(&self.art.picture);
        let is_drawn_in_rows = own.all(|still| still.cut.is_none());
        let (mut names, mut lines, mut files) = (Vec::new(), Vec::new(), Vec::new());
        for mut clip in clips {
            names.push(self.free_name(&clip.line.name.text, &names));
            clip.rename(names[names.len() - 1].clone());
            let fits = |it: &Still| it.cut.is_none() && it.pixels.size.area() <= Size::new(64, 64).area();
            if is_drawn_in_rows && lines.is_empty() && clip.stills.iter().all(fits) {
                let (inks, rows) = words::rows(&Vec::from_iter(clip.stills.iter().map(|it| &it.pixels)), self.inks());
                let marks = words::amendments(&clip.stills).iter().map(|it| nested(it)).collect();
                lines.extend([inks, vec![words::head(&clip.line)], rows, marks].concat());
            } else {
                self.give_files(&clip.line.name.text, &mut clip.stills, clip.line.speed.is_some(), &mut files);
                lines.extend(clip.lines(self.project, body.head.file));
            }
        }
        let last = (0..self.art.clips.len()).filter_map(|it| self.lines_of(it)).filter(|it| it.body.head == body.head);
        let has_own_rows = self.art.picture.as_ref().is_some_and(|picture| picture.cut.is_none());
        let end = last.map(|lines| lines.end()).max().filter(|_| !has_own_rows).unwrap_or(body.inside.end);
        let mut plan = self.design.page(body.head.file).plan();
        plan.insert(end, lines.iter().map(|line| self.design.indented(body, line)));
        Change { files, ..plan.finish() }
    }
}
