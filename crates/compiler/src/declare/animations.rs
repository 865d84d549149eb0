//! Animations: from strips and sprite sheets, from files that have frames, and from drawn rows.

use super::frames::Lines;
use super::pictures::{USUAL_SPEED, stand_in};
use super::{Declarer, checked_size};
use crate::artwork::{Clip, Still};
use crate::assets;
use fastloop_assets::{Direction, Picture, Pixels, Point, Size, Tag};
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Animation, Cel, TICKS_PER_FRAME, name_key};
use fastloop_syntax::{self as syntax, Diagnostic, DiagnosticCode, Frames, Name, Span, Xy, nearest};
use indexmap::IndexMap;
use std::ops::Range;

const MOST_FRAMES: usize = 10_000;

/// An animation whose frames have no lines, such as a tile's.
pub(super) struct Reel {
    pub name: Name,
    /// Each with the seconds that it lasts.
    pub frames: Vec<(Pixels, f64)>,
    pub looping: bool,
}

/// In Aseprite each way of a ping-pong counts as one repeat, and the frame where it turns shows once.
fn order_of(tag: &Tag) -> Vec<usize> {
    let mut way: Vec<_> = tag.frames.clone().collect();
    let bounces = matches!(tag.direction, Direction::PingPong | Direction::PingPongReverse) && way.len() > 1;
    if matches!(tag.direction, Direction::Reverse | Direction::PingPongReverse) {
        way.reverse();
    }
    let mut order = way.clone();
    for _ in 1..tag.repeats.unwrap_or(1 + u16::from(bounces)) {
        if order.len() > MOST_FRAMES {
            break;
        }
        if bounces {
            way.reverse();
        }
        order.extend(&way[usize::from(bounces)..]);
    }
    if bounces && tag.repeats.is_none() {
        order.pop();
    }
    order
}

fn tag_named<'a>(file: &'a Picture, name: &Name) -> Result<&'a Tag, Diagnostic> {
    let key = name_key(&name.text);
    if let Some(tag) = file.tags.iter().find(|tag| name_key(&tag.name) == key) {
        return Ok(tag);
    }
    let help = match nearest(&name.text, file.tags.iter().map(|tag| tag.name.as_str())) {
        Some(near) => format!("Did you mean \"{near}\"?"),
        None => "Name one of its tags, or choose frames, as in: frames 1 to 4".to_owned(),
    };
    let message = format!("that file has no tag \"{}\"", name.text);
    Err(Diagnostic::error(DiagnosticCode::UnknownAnimation, name.span, message).help(help))
}

/// Which of so many frames the line asks for.
fn chosen(frames: Option<(Frames, Span)>, available: usize) -> Result<Range<usize>, Diagnostic> {
    let (first, last, span) = match frames {
        None => return Ok(0..available),
        Some((Frames::Count(count), span)) => (1, count, span),
        Some((Frames::Range(first, last), span)) => (first, last, span),
    };
    if first < 1 || first > last || last as usize > available {
        let message = format!("this animation has only the frames 1 to {available} to choose from");
        let help = "Frames count from 1, and the lower number comes first. In an image, `cell W x H` gives their size.";
        return Err(Diagnostic::error(DiagnosticCode::InvalidFrames, span, message).help(help));
    }
    Ok(first as usize - 1..last as usize)
}

/// The frames that a line cuts a picture into, row by row.
struct Grid {
    cell: Size,
    columns: usize,
    count: usize,
}

impl Grid {
    fn of(line: &syntax::Animation, Size { width, height }: Size) -> Result<Grid, Diagnostic> {
        let misfit = |span: Span, into: &str| {
            let message = format!("this picture is {width} x {height}, which does not cut into {into}");
            let help = "Say how many frames lie side by side with `frames N`, or give their size with `cell W x H`.";
            Err(Diagnostic::error(DiagnosticCode::InvalidFrames, span, message).help(help))
        };
        let stated = match (line.cell, line.frames) {
            (Some(cell), _) if cell.x > width || cell.y > height => return misfit(cell.span, "cells of this size"),
            (Some(cell), _) => cell,
            (None, Some((Frames::Count(count), span))) if count < 1 || width % count != 0 => {
                return misfit(span, &format!("{count} equal frames"));
            }
            (None, Some((Frames::Count(count), span))) => Xy { x: width / count, y: height, span },
            (None, _) if width % height != 0 => return misfit(line.name.span, "square frames"),
            (None, _) => Xy { x: height, y: height, span: line.name.span },
        };
        let cell = checked_size(stated, PICTURE_SIDE, "a frame")?;
        let columns = (width / cell.width) as usize;

        Ok(Grid { cell, columns, count: columns * (height / cell.height) as usize })
    }

    fn corner(&self, at: usize) -> Point {
        Point { x: (at % self.columns) as i32 * self.cell.width, y: (at / self.columns) as i32 * self.cell.height }
    }
}

fn too_long(name: &Name) -> Diagnostic {
    let message = format!("the animation \"{}\" is past the limit of 10,000 frames, or lasts too long", name.text);
    Diagnostic::error(DiagnosticCode::PastLimit, name.span, message)
        .help("Use fewer frames or repeats, or a higher speed.")
}

impl Declarer<'_, '_> {
    /// The animations that a file brings with it when it is a thing's `image`, each by the key of its name.
    pub(super) fn clips_of_image(&mut self, written: &Name) -> Result<IndexMap<String, Clip>, Diagnostic> {
        let mut clips = IndexMap::new();
        let Some(file) = self.picture_if_readable(written)? else {
            let path = written.text.to_lowercase();
            let may_have_some = [".ase", ".aseprite", ".gif", ".webp"].iter().any(|ending| path.ends_with(ending));
            self.declared.symbols.has_unread_pictures |= may_have_some;
            return Ok(clips);
        };
        let Size { width, height } = file.size();
        checked_size(Xy { x: width, y: height, span: written.span }, PICTURE_SIDE, "a picture")?;
        let clip = |name: &str, stills, looping| Clip {
            name: Name { text: name.to_owned(), span: written.span },
            stills,
            looping,
            is_unread: false,
        };
        if file.tags.is_empty() && file.frames.len() > 1 {
            let stills = self.whole_frames(written, &file, 0..file.frames.len())?;
            clips.insert(name_key("Default"), clip("Default", stills, true));
        }
        for tag in &file.tags {
            let key = name_key(&tag.name);
            if clips.contains_key(&key) {
                self.warn_of_repeated_tag(written, tag);
                continue;
            }
            let stills = self.whole_frames(written, &file, order_of(tag))?;
            clips.insert(key, clip(&tag.name, stills, tag.repeats.is_none()));
        }
        Ok(clips)
    }

    fn whole_frames(
        &mut self,
        written: &Name,
        file: &Picture,
        order: impl IntoIterator<Item = usize>,
    ) -> Result<Vec<Still>, Diagnostic> {
        order.into_iter().map(|frame| self.cut(written, file, frame, None)).collect()
    }

    fn warn_of_repeated_tag(&mut self, written: &Name, tag: &Tag) {
        let (first, last) = (tag.frames.start() + 1, tag.frames.end() + 1);
        let what = format!("the second tag called \"{}\", on the frames {first} to {last},", tag.name);
        assets::warn_unused(self.report, written, &what, "In Aseprite, give each tag a name of its own.");
    }

    pub(super) fn clip(&mut self, lines: &Lines<'_>, inks: &IndexMap<char, u32>) -> Result<Clip, Diagnostic> {
        let line = lines.head;
        let of = |stills| Clip { name: line.name.clone(), stills, looping: true, is_unread: false };
        let mut clip = match &line.file {
            _ if lines.is_listed()? => of(self.listed_stills(lines)?),
            Some(written) => self.clip_of_file(line, written)?,
            None => {
                let frames = self.drawn_frames(line, &lines.rows, inks)?;
                of(frames.into_iter().map(|frame| Still::new(frame, None, 1.0 / USUAL_SPEED)).collect())
            }
        };
        if let Some((speed, span)) = line.speed {
            if speed <= 0.0 {
                let error = Diagnostic::error(DiagnosticCode::OutOfRange, span, "an animation's speed must be above 0");
                return Err(error.help("It is in frames a second, as in: speed 12"));
            }
            for still in &mut clip.stills {
                still.seconds = 1.0 / speed;
            }
        }
        clip.looping = line.looping.unwrap_or(clip.looping);
        lines.amend(&mut clip)?;
        Ok(clip)
    }

    fn clip_of_file(&mut self, line: &syntax::Animation, written: &Name) -> Result<Clip, Diagnostic> {
        let name = line.name.clone();
        let Some(file) = self.picture_if_readable(written)? else {
            let size = line.cell.map_or(Ok(Size::new(16, 16)), |cell| checked_size(cell, PICTURE_SIDE, "a frame"))?;
            self.reserve(size, 1, written.span)?;
            return Ok(Clip {
                name,
                stills: vec![stand_in(written, None, None, size)],
                looping: true,
                is_unread: true,
            });
        };
        let mut order: Vec<_> = (0..file.frames.len()).collect();
        let mut looping = true;
        if line.frames.is_none() && !file.tags.is_empty() {
            let tag = tag_named(&file, &line.name)?;
            order = order_of(tag);
            looping = tag.repeats.is_none();
            let key = name_key(&tag.name);
            for twin in file.tags.iter().filter(|other| name_key(&other.name) == key).skip(1) {
                self.warn_of_repeated_tag(written, twin);
            }
        }
        if file.is_timed() && line.cell.is_none() {
            let order = order[chosen(line.frames, order.len())?].iter().copied();
            return Ok(Clip { name, stills: self.whole_frames(written, &file, order)?, looping, is_unread: false });
        }

        // The cells of one frame of the file come before those of the next.
        let grid = Grid::of(line, file.size())?;
        let cells = chosen(line.frames, order.len() * grid.count)?;
        if cells.len() > MOST_FRAMES {
            return Err(too_long(&name));
        }
        let mut stills = Vec::new();
        for at in cells {
            let (frame, corner) = (order[at / grid.count], grid.corner(at % grid.count));
            stills.push(self.cut(written, &file, frame, Some((corner, grid.cell)))?);
        }
        Ok(Clip { name, stills, looping, is_unread: false })
    }

    fn drawn_frames(
        &mut self,
        line: &syntax::Animation,
        rows: &[Span],
        inks: &IndexMap<char, u32>,
    ) -> Result<Vec<Pixels>, Diagnostic> {
        let mut frames = Vec::new();
        for rows in self.rows_of_each_frame(rows)? {
            frames.push(self.inked(&rows, inks)?);
        }
        match &frames[..] {
            [] => {
                let message = format!("the animation \"{}\" has no frames", line.name.text);
                let help = "Name an image with from \"run.png\", or draw rows such as |.AA.|.BB.| under this line.";
                Err(Diagnostic::error(DiagnosticCode::InvalidFrames, line.name.span, message).help(help))
            }
            [strip] if line.frames.is_some() || line.cell.is_some() => {
                let grid = Grid::of(line, strip.size)?;
                let cells = chosen(line.frames, grid.count)?;
                self.reserve(grid.cell, cells.len(), line.name.span)?;
                Ok(cells.map(|at| strip.part(grid.corner(at), grid.cell)).collect())
            }
            _ => Ok(frames[chosen(line.frames, frames.len())?].to_vec()),
        }
    }

    /// Each row holds a row of every frame, with a `|` between them.
    fn rows_of_each_frame(&self, rows: &[Span]) -> Result<Vec<Vec<Span>>, Diagnostic> {
        let mut frames: Vec<Vec<Span>> = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            let row = self.sources.text(row);
            let mut parts = Vec::new();
            let mut start = 0;
            for part in row.str.split('|') {
                // `||` and `| |` part two frames as `|` does.
                if !matches!(part, "" | " ") {
                    parts.push(row.slice(start..start + part.len()).span);
                }
                start += part.len() + 1;
            }
            if index == 0 {
                frames.resize(parts.len(), Vec::new());
            } else if parts.len() != frames.len() {
                let message = format!("this row has {} frames, but the first has {}", parts.len(), frames.len());
                let error = Diagnostic::error(DiagnosticCode::InvalidFrames, row.span, message);
                return Err(error.help("Put a | between each two frames, in every row."));
            }
            for (frame, part) in frames.iter_mut().zip(parts) {
                frame.push(part);
            }
        }
        Ok(frames)
    }

    /// `place` makes a cel of each picture.
    pub(super) fn animation(
        &mut self,
        reel: Reel,
        place: impl Fn(Pixels) -> Result<Cel, Diagnostic>,
    ) -> Result<Animation, Diagnostic> {
        let ends = self.ends_of_frames(&reel.name, reel.frames.iter().map(|&(_, seconds)| seconds))?;
        let cels = reel.frames.into_iter().map(|(pixels, _)| place(pixels)).collect::<Result<_, _>>()?;
        Ok(self.named_animation(&reel.name, cels, ends, reel.looping))
    }

    pub(super) fn named_animation(&mut self, name: &Name, cels: Vec<Cel>, ends: Vec<i32>, looping: bool) -> Animation {
        let name_id = self.declared.symbols.animations.intern(name);
        Animation { name: name.text.clone(), name_id, cels, ends, looping, marks: Vec::new() }
    }

    /// In ticks, from the seconds that each frame lasts.
    pub(super) fn ends_of_frames(
        &mut self,
        name: &Name,
        durations: impl Iterator<Item = f64>,
    ) -> Result<Vec<i32>, Diagnostic> {
        let ticks_a_second = f64::from(self.declared.program.rate) * f64::from(TICKS_PER_FRAME);
        let mut seconds = 0.0;
        let mut end = 0i32;
        let mut ends = Vec::new();
        for duration in durations {
            seconds += duration;
            end = ((seconds * ticks_a_second).round() as i32).max(end.saturating_add(1));
            ends.push(end);
        }
        if ends.len() > MOST_FRAMES || end == i32::MAX {
            return Err(too_long(name));
        }
        self.reserve(Size::default(), ends.len(), name.span)?;
        Ok(ends)
    }
}
