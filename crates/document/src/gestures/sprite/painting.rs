//! Keeping what is painted. Rows stay rows, and a file of the user's is never painted on: a copy takes its place.

use super::{FrameAt, Sprite, words};
use crate::assets::{NewFile, quoted_paths};
use crate::gestures::Change;
use crate::gestures::canvas::{flipped, png_of};
use crate::gestures::cells::Rows;
use fastloop_assets::Pixels;
use fastloop_compiler::artwork::{Cut, Still};
use fastloop_program::{Axis, Point, Rect};
use fastloop_syntax::{Declaration, FileId, Name, Span, quote};
use std::path::{Path, PathBuf};

/// The one folder whose files are painted on.
const PAINTED: &str = "painted";
/// A shape that is no larger becomes rows, which can be read and merged.
const MOST_ROWS: i32 = 48;
const USUAL_SECONDS: f64 = 0.1;

impl Sprite<'_> {
    /// From the game's folder, if it may be painted on: it was painted here, and nothing else shows it.
    pub fn own_file(&self, still: &Still) -> Option<PathBuf> {
        let cut = still.cut.as_ref().filter(|cut| cut.part.is_none() && cut.frame.is_none())?;
        let path = self.project.locate(cut.file.span.file, &cut.file.text);
        let inside = path.strip_prefix(self.project.folder()).ok().filter(|inside| inside.starts_with(PAINTED))?;
        let uses = quoted_paths(self.project).into_iter().filter(|(_, used)| *used == path).count();
        (uses == 1 && crate::assets::has_ending(inside, &["png"])).then(|| inside.to_owned())
    }

    fn new_file(&self, what: &str, pixels: &Pixels, files: &mut Vec<NewFile>) -> Cut {
        let words = format!("{} {what}", self.name).to_lowercase();
        let words: Vec<_> = words.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").chars().take(40).collect();
        let is_free = |path: &PathBuf| {
            files.iter().all(|file| file.path != *path)
                && self.project.files().entry(&self.project.folder().join(path)).is_none()
        };
        let mut paths = (1..).map(|number| Path::new(PAINTED).join(format!("{stem}-{number}.png")));
        let path = paths.find(is_free).expect("numbers never end");
        let text = self.project.spell_path(FileId::MAIN, &self.project.folder().join(&path));
        files.push(NewFile { path, bytes: png_of(pixels).into(), origin: None });
        Cut { file: Name { text, span: Span::default() }, frame: None, part: None, content: None }
    }

    /// Gives a file to each still that has none. One from a GIF keeps its time, unless the animation has a speed.
    pub(super) fn give_files(&self, clip: &str, stills: &mut [Still], has_speed: bool, files: &mut Vec<NewFile>) {
        for still in stills.iter_mut().filter(|still| still.cut.is_none()) {
            still.cut = Some(self.new_file(clip, &still.pixels, files));
            if !has_speed && still.seconds != USUAL_SECONDS && still.marks.milliseconds.is_none() {
                still.marks.milliseconds = Some((((still.seconds * 1000.0).round() as i32).max(1), Span::default()));
            }
        }
    }

    /// With no frame, its own picture, which a shape then becomes.
    pub fn paint(&self, at: Option<FrameAt>, pixels: Pixels) -> Change {
        match at {
            Some((clip, frame)) => self.repaint(clip, Some(frame), &|still| still.pixels = pixels.clone()),
            None => self.paint_picture(&pixels),
        }
    }

    /// Changes one frame, or all.
    pub fn repaint(&self, clip: usize, frame: Option<usize>, change: &dyn Fn(&mut Still)) -> Change {
        let old = &self.art.clips[clip].stills;
        let mut stills = old.clone();
        let mut files = Vec::new();
        for (index, still) in stills.iter_mut().enumerate() {
            if frame.is_some_and(|frame| frame != index) || still.is_unread() {
                continue;
            }
            change(still);
            if still.pixels == old[index].pixels {
                continue;
            }
            still.place = Rect::new(still.place.corner(), self.art.zoom.applied_to(still.pixels.size));
            match self.own_file(still) {
                Some(path) => files.push(NewFile { path, bytes: png_of(&still.pixels).into(), origin: None }),
                None => still.cut = None,
            }
        }
        if stills.iter().zip(old).all(|(new, old)| new.pixels == old.pixels && new.marks == old.marks) {
            return Change::default();
        }
        [self.set_frames(clip, stills), Change { files, ..Change::default() }].into_iter().collect()
    }

    /// A frame's own hot spot, points and mask are mirrored with it.
    pub fn flip(&self, clip: usize, frame: Option<usize>, axis: Axis) -> Change {
        self.repaint(clip, frame, &|still| {
            still.pixels = flipped(&still.pixels, axis);
            let far = Point::new(still.place.width, still.place.height).along(axis);
            super::marks::move_own_marks(still, &|edge| edge.with(axis, far - edge.along(axis)), &|pixel| {
                pixel.with(axis, far - 1 - pixel.along(axis))
            });
        })
    }

    fn paint_picture(&self, pixels: &Pixels) -> Change {
        let design = self.design;
        let mut files = Vec::new();
        let Some(body) = design.look_body(&self.owner) else { return Change::default() };
        let mut image = || {
            let cut = self.new_file("", pixels, &mut files);
            format!("image {}", quote(&words::path(self.project, &cut, body.head.file)))
        };
        let change = match &self.art.picture {
            Some(still) if still.is_unread() || still.pixels == *pixels => return Change::default(),
            Some(still) if let Some(path) = self.own_file(still) => {
                files.push(NewFile { path, bytes: png_of(pixels).into(), origin: None });
                design.drop_sizes(&self.owner)
            }
            Some(Still { cut: Some(_), .. }) => {
                let line = design.set_line(&self.owner, &|it| matches!(it, Declaration::Image(_)), &image());
                [line, design.drop_sizes(&self.owner)].into_iter().collect()
            }
            Some(_) => {
                let old: Vec<_> = Rows::of(design, body).spots().collect();
                let (inks, rows) = words::rows(&[pixels], self.inks());
                let mut plan = design.page(body.head.file).plan();
                plan.insert(old[0].line, inks.iter().map(|ink| design.indented(body, ink)));
                self.replace_lines(&mut plan, body, &old, rows, old[old.len() - 1].line + 1);
                [plan.finish(), design.drop_sizes(&self.owner)].into_iter().collect()
            }
            None if pixels.size.longer_side() <= MOST_ROWS => {
                let (inks, rows) = words::rows(&[pixels], Default::default());
                design.redress(&self.owner, [inks, rows].concat(), None, &|it| matches!(it, Declaration::Colour(_)))
            }
            None => design.redress(&self.owner, vec![image()], None, &|it| matches!(it, Declaration::Colour(_))),
        };
        Change { files, ..change }
    }

    /// In the place of `like`, and of its size.
    pub fn blank_frame(&self, like: &Still) -> Still {
        let mut still = Still::new(Pixels::from_fn(like.pixels.size, |_, _| 0), None, like.seconds);
        still.place = like.place;
        still.marks.hot_spot = like.marks.hot_spot;
        still
    }
}
