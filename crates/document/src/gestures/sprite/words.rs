//! How animations, frames, masks and drawn rows are written.

use crate::Project;
use crate::gestures::cells::{EMPTY, free_character};
use fastloop_assets::Pixels;
use fastloop_compiler::artwork::{Cut, Still};
use fastloop_program::Point;
use fastloop_syntax::{Animation, FileId, Frames, Marks, Mask, MaskShape, Xy, quote};
use indexmap::IndexMap;

pub fn xy(Point { x, y }: Point) -> Xy {
    Xy { x, y, ..Xy::default() }
}

pub fn point(at: Xy) -> Point {
    Point::new(at.x, at.y)
}

pub fn head(line: &Animation) -> String {
    let mut words = format!("animation {}", quote(&line.name.text));
    words.extend(line.file.as_ref().map(|file| format!(" from {}", quote(&file.text))));
    words.extend(line.cell.map(|cell| format!(" cell {} x {}", cell.x, cell.y)));
    words.extend(line.frames.map(|(frames, _)| match frames {
        Frames::Count(count) => format!(" frames {count}"),
        Frames::Range(first, last) => format!(" frames {first} to {last}"),
    }));
    words.extend(line.speed.map(|(speed, _)| format!(" speed {speed}")));
    words.extend(line.looping.map(|looping| if looping { " loop" } else { " once" }));
    words
}

pub fn polygon(corners: impl IntoIterator<Item = Point>) -> String {
    corners.into_iter().fold("polygon".to_owned(), |words, Point { x, y }| format!("{words} {x},{y}"))
}

pub fn mask(mask: &Mask) -> String {
    let mut words = match &mask.shape {
        MaskShape::Box(size) => format!("mask {} x {}", size.x, size.y),
        MaskShape::Circle(size) => format!("mask circle {} x {}", size.x, size.y),
        MaskShape::Polygon(corners) => format!("mask {}", polygon(corners.iter().copied().map(point))),
        MaskShape::Image(path) => format!("mask {}", quote(&path.text)),
        MaskShape::FollowsPicture => return "mask follows picture".into(),
    };
    words.extend(mask.at.map(|at| format!(" at {}, {}", at.x, at.y)));
    words + if mask.fixed { " fixed" } else { "" }
}

pub fn named_point(name: &str, Point { x, y }: Point) -> String {
    format!("point {} at {x}, {y}", quote(name))
}

pub fn hot_spot(Point { x, y }: Point) -> String {
    format!("hot spot {x}, {y}")
}

fn marks(marks: &Marks) -> String {
    let mut parts = Vec::from_iter(marks.milliseconds.map(|(time, _)| format!("for {time} ms")));
    parts.extend(marks.hot_spot.map(|at| hot_spot(point(at))));
    parts.extend(marks.points.iter().map(|it| named_point(&it.name.text, point(it.at))));
    parts.extend(marks.mask.as_ref().map(mask));
    parts.into_iter().flat_map(|part| [" ".to_owned(), part]).collect()
}

/// Its file, as the sheet `file` writes it.
pub fn path(project: &Project, cut: &Cut, file: FileId) -> String {
    let written = &cut.file;
    if written.span.file == file {
        return written.text.clone();
    }
    project.spell_path(file, &project.locate(written.span.file, &written.text))
}

/// The lines of frames that all come from files.
pub fn listed(project: &Project, stills: &[Still], file: FileId) -> Vec<String> {
    let line = |still: &Still| {
        let cut = still.cut.as_ref().expect("a drawn frame is given a file before it is listed");
        let mut words = "frame ".to_owned();
        words.extend(cut.frame.map(|frame| format!("{} of ", frame.wrapping_add(1))));
        words += &quote(&path(project, cut, file));
        words
            .extend(cut.part.map(|(at, size)| format!(" part {} x {} at {}, {}", size.width, size.height, at.x, at.y)));
        words + &marks(&still.marks)
    };
    stills.iter().map(line).collect()
}

/// The lines of those frames that have marks.
pub fn amendments(stills: &[Still]) -> Vec<String> {
    let marked = stills.iter().zip(1..).filter(|(still, _)| still.marks != Marks::default());
    marked.map(|(still, number)| format!("frame {number}{}", marks(&still.marks))).collect()
}

/// The `ink` lines that are lacking, and rows with the frames side by side. All are of one height.
pub fn rows(frames: &[&Pixels], mut inks: IndexMap<char, u32>) -> (Vec<String>, Vec<String>) {
    let known = inks.len();
    let mut cell = |pixel: u32| {
        let colour = pixel & 0xff_ffff;
        match inks.iter().find(|(_, ink)| **ink == colour) {
            _ if pixel >> 24 == 0 => EMPTY,
            Some((&character, _)) => character,
            None => {
                let character = free_character([], |it| inks.contains_key(&it));
                inks.insert(character, colour);
                character
            }
        }
    };
    let mut rows = vec!["|".to_owned(); frames[0].size.height as usize];
    for frame in frames {
        for (row, pixels) in rows.iter_mut().zip(frame.cells.chunks(frame.size.width as usize)) {
            row.extend(pixels.iter().map(|&pixel| cell(pixel)));
            row.push('|');
        }
    }
    (inks.iter().skip(known).map(|(character, colour)| format!("ink {character} #{colour:06x}")).collect(), rows)
}
