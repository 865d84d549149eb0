//! Animations: from strips and sprite sheets, from Aseprite's tags, and from drawn rows.

use super::pictures::{PictureFile, Pixels};
use super::{Declarer, checked_size};
use asefile::{AnimationDirection, Tag};
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Animation, Frame, TICKS_PER_FRAME, name_key};
use fastloop_syntax::{self as syntax, Diagnostic, DiagnosticCode, Frames, Name, Span, nearest};
use indexmap::IndexMap;
use std::ops::Range;

const USUAL_SPEED: f64 = 10.0;
const MOST_FRAMES: usize = 10_000;

/// An animation before it is scaled and placed.
pub(super) struct Reel {
    pub name: Name,
    /// Each with the seconds that it lasts.
    pub frames: Vec<(Pixels, f64)>,
    pub looping: bool,
}

/// The animations that an Aseprite file brings with it when it is a thing's `image`.
pub(super) fn of_tags(file: &PictureFile, span: Span) -> Vec<Reel> {
    let name = |text: &str| Name { text: text.to_owned(), span };
    if file.tags.is_empty() && file.frames.len() > 1 {
        return vec![Reel { name: name("Default"), frames: timed(file, 0..file.frames.len()), looping: true }];
    }
    file.tags.iter().map(|tag| of_tag(file, tag, name(tag.name()))).collect()
}

fn timed(file: &PictureFile, order: impl IntoIterator<Item = usize>) -> Vec<(Pixels, f64)> {
    order.into_iter().map(|at| (file.frames[at].clone(), f64::from(file.durations[at]) / 1000.0)).collect()
}

/// In Aseprite each way of a ping-pong counts as one repeat, and the frame where it turns shows once.
fn of_tag(file: &PictureFile, tag: &Tag, name: Name) -> Reel {
    let mut way: Vec<_> = (tag.from_frame() as usize..=tag.to_frame() as usize).collect();
    let bounces = tag.animation_direction() == AnimationDirection::PingPong && way.len() > 1;
    if tag.animation_direction() == AnimationDirection::Reverse {
        way.reverse();
    }
    let mut order = way.clone();
    for _ in 1..tag.repeat().map_or(1 + u32::from(bounces), u32::from) {
        if order.len() > MOST_FRAMES {
            break;
        } else if bounces {
            way.reverse();
        }
        order.extend(&way[usize::from(bounces)..]);
    }
    let looping = tag.repeat().is_none();
    if bounces && looping {
        order.pop();
    }
    Reel { name, frames: timed(file, order), looping }
}

/// Which of so many frames the line asks for.
fn chosen(frames: Option<(Frames, Span)>, available: usize) -> Result<Range<usize>, Diagnostic> {
    let (first, last, span) = match frames {
        None => return Ok(0..available),
        Some((Frames::Count(count), span)) => (1, count, span),
        Some((Frames::Range(first, last), span)) => (first, last, span),
    };
    if first < 1 || first > last || last as usize > available {
        let error = Diagnostic::error(
            DiagnosticCode::InvalidFrames,
            span,
            format!("this animation has only the frames 1 to {available} to choose from"),
        );
        return Err(error.help(
            "Frames count from 1, and the lower number comes first. In an image, `cell W x H` gives their size.",
        ));
    }
    Ok(first as usize - 1..last as usize)
}

impl Declarer<'_> {
    /// `rows` are those under the line.
    pub(super) fn reel(
        &mut self,
        line: &syntax::Animation,
        rows: &[Span],
        inks: &IndexMap<char, u32>,
    ) -> Result<Reel, Diagnostic> {
        let name = line.name.clone();
        let untimed = |frames: Vec<Pixels>| Reel {
            name: name.clone(),
            frames: frames.into_iter().map(|frame| (frame, 1.0 / USUAL_SPEED)).collect(),
            looping: true,
        };
        let mut reel = match line.file.as_ref().map(|path| self.picture_named(path)).transpose()? {
            None => untimed(self.drawn_frames(line, rows, inks)?),
            Some(file) if !file.is_aseprite() => untimed(self.cut(line, &file.frames[0])?),
            Some(file) if line.frames.is_some() || file.tags.is_empty() => {
                Reel { frames: timed(&file, chosen(line.frames, file.frames.len())?), name, looping: true }
            }
            Some(file) => match file.tags.iter().find(|tag| name_key(tag.name()) == name_key(&name.text)) {
                Some(tag) => of_tag(&file, tag, name),
                None => {
                    let help = match nearest(&name.text, file.tags.iter().map(Tag::name)) {
                        Some(near) => format!("Did you mean \"{near}\"?"),
                        None => "Name one of its tags, or choose frames, as in: frames 1 to 4".to_owned(),
                    };
                    return Err(Diagnostic::error(
                        DiagnosticCode::UnknownAnimation,
                        name.span,
                        format!("that file has no tag \"{}\"", name.text),
                    )
                    .help(help));
                }
            },
        };
        if let Some((speed, span)) = line.speed {
            if speed <= 0.0 {
                return Err(Diagnostic::error(
                    DiagnosticCode::OutOfRange,
                    span,
                    "an animation's speed must be above 0",
                )
                .help("It is in frames a second, as in: speed 12"));
            }
            reel.frames.iter_mut().for_each(|frame| frame.1 = 1.0 / speed);
        }
        reel.looping = line.looping.unwrap_or(reel.looping);
        Ok(reel)
    }

    fn cut(&mut self, line: &syntax::Animation, sheet: &Pixels) -> Result<Vec<Pixels>, Diagnostic> {
        let (width, height) = sheet.size;
        let misfit = |span: Span, into: String| {
            let error = Diagnostic::error(
                DiagnosticCode::InvalidFrames,
                span,
                format!("this picture is {width} x {height}, which does not cut into {into}"),
            );
            Err(error
                .help("Say how many frames lie side by side with `frames N`, or give their size with `cell W x H`."))
        };
        let cell = match (line.cell, line.frames) {
            (Some(cell), _) if cell.x > width || cell.y > height => {
                return misfit(cell.span, "cells of this size".into());
            }
            (Some(cell), _) => checked_size(cell, PICTURE_SIDE, "a frame")?,
            (None, Some((Frames::Count(count), span))) if count < 1 || width % count != 0 => {
                return misfit(span, format!("{count} equal frames"));
            }
            (None, Some((Frames::Count(count), _))) => (width / count, height),
            (None, _) if width % height != 0 => return misfit(line.name.span, "square frames".into()),
            (None, _) => (height, height),
        };
        let columns = width / cell.0;
        let frames = chosen(line.frames, (columns * (height / cell.1)) as usize)?;
        self.pictures.reserve(cell, frames.len(), line.name.span)?;
        Ok(frames.map(|at| sheet.part((at as i32 % columns * cell.0, at as i32 / columns * cell.1), cell)).collect())
    }

    fn drawn_frames(
        &mut self,
        line: &syntax::Animation,
        rows: &[Span],
        inks: &IndexMap<char, u32>,
    ) -> Result<Vec<Pixels>, Diagnostic> {
        let mut frames: Vec<Vec<Span>> = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            let (row, mut start) = (self.sources.text(row), 0);
            let parts = row.str.split('|').map(|part| {
                start += part.len() + 1;
                row.slice(start - part.len() - 1..start - 1)
            });
            // `||` and `| |` part two frames as `|` does.
            let parts: Vec<_> = parts.filter(|part| !matches!(part.str, "" | " ")).collect();
            if index == 0 {
                frames.resize(parts.len(), Vec::new());
            } else if parts.len() != frames.len() {
                let message = format!("this row has {} frames, but the first has {}", parts.len(), frames.len());
                return Err(Diagnostic::error(DiagnosticCode::InvalidFrames, row.span, message)
                    .help("Put a | between each two frames, in every row."));
            }
            frames.iter_mut().zip(parts).for_each(|(frame, part)| frame.push(part.span));
        }
        let frames = frames.iter().map(|rows| self.inked(rows, inks)).collect::<Result<Vec<_>, _>>()?;
        match &frames[..] {
            [] => Err(Diagnostic::error(
                DiagnosticCode::InvalidFrames,
                line.name.span,
                format!("the animation \"{}\" has no frames", line.name.text),
            )
            .help("Name an image with from \"run.png\", or draw rows such as |.AA.|.BB.| under this line.")),
            [strip] if line.frames.is_some() || line.cell.is_some() => self.cut(line, strip),
            _ => Ok(frames[chosen(line.frames, frames.len())?].to_vec()),
        }
    }

    /// `place` makes a frame of each picture.
    pub(super) fn animation(
        &mut self,
        reel: Reel,
        place: impl Fn(Pixels) -> Result<Frame, Diagnostic>,
    ) -> Result<Animation, Diagnostic> {
        let ticks_a_second = f64::from(self.declared.program.rate) * f64::from(TICKS_PER_FRAME);
        let (mut seconds, mut ends) = (0.0, Vec::<i32>::new());
        for (_, duration) in &reel.frames {
            seconds += duration;
            ends.push(((seconds * ticks_a_second).round() as i32).max(ends.last().unwrap_or(&0).saturating_add(1)));
        }
        if ends.len() > MOST_FRAMES || ends.last() == Some(&i32::MAX) {
            let message =
                format!("the animation \"{}\" is past the limit of 10,000 frames, or lasts too long", reel.name.text);
            return Err(Diagnostic::error(DiagnosticCode::PastLimit, reel.name.span, message)
                .help("Use fewer frames or repeats, or a higher speed."));
        }
        self.pictures.reserve((0, 0), ends.len(), reel.name.span)?;
        let frames = reel.frames.into_iter().map(|(pixels, _)| place(pixels)).collect::<Result<_, _>>()?;
        let name_id = self.declared.symbols.animations.intern(&reel.name);
        Ok(Animation { name: reel.name.text, name_id, frames, ends, looping: reel.looping })
    }
}
