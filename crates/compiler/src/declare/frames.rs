//! `frame` lines: the pictures of an animation one by one, and what each has of its own.

use super::Declarer;
use super::appearance::within;
use crate::artwork::{Clip, Still};
use crate::symbols::Namespace;
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Point, Size};
use fastloop_syntax::{self as syntax, Diagnostic, DiagnosticCode, Marks, Span, Xy};

const LONGEST_MILLISECONDS: i32 = 3_600_000;

/// An `animation` line, and what stands under it.
pub(super) struct Lines<'a> {
    pub head: &'a syntax::Animation,
    pub rows: Vec<Span>,
    pub frames: Vec<(&'a syntax::Frame, Span)>,
}

pub(super) fn misplaced(span: Span, message: &str, help: &str) -> Diagnostic {
    Diagnostic::error(DiagnosticCode::InvalidFrames, span, message).help(help)
}

pub(super) fn near_place(at: Xy, what: &str) -> Result<Point, Diagnostic> {
    let near = |number| within(number, -PICTURE_SIDE..=PICTURE_SIDE, what, at.span);
    Ok(Point::new(near(at.x)?, near(at.y)?))
}

fn checked(marks: &Marks) -> Result<Marks, Diagnostic> {
    if let Some((milliseconds, span)) = marks.milliseconds {
        within(milliseconds, 1..=LONGEST_MILLISECONDS, "a frame's time in milliseconds", span)?;
    }
    if let Some(spot) = marks.hot_spot {
        near_place(spot, "a frame's hot spot")?;
    }
    let mut names = Namespace::default();
    for point in &marks.points {
        names.declare(&point.name, ())?;
        near_place(point.at, "a point's place")?;
    }
    Ok(marks.clone())
}

impl Lines<'_> {
    /// Whether each of its frames has a line that names a file.
    pub fn is_listed(&self) -> Result<bool, Diagnostic> {
        let Some(&(_, span)) = self.frames.iter().find(|(frame, _)| frame.file.is_some()) else { return Ok(false) };
        let head = self.head;
        if head.file.is_some() || head.cell.is_some() || head.frames.is_some() || !self.rows.is_empty() {
            let help =
                "Take its frames from one file, draw them in rows, or give each a `frame` line, but do not mix these.";
            return Err(misplaced(span, "the animation above has its frames already", help));
        }
        Ok(true)
    }

    /// Gives frames what the lines with their numbers say.
    pub fn amend(&self, clip: &mut Clip) -> Result<(), Diagnostic> {
        for &(frame, span) in self.frames.iter().filter(|(frame, _)| frame.file.is_none()) {
            let (number, place) = frame.number.expect("a frame has a file or a number");
            if frame.part.is_some() {
                let help = "Name it, as in: frame \"sheet.png\" part 16 x 16 at 32, 0";
                return Err(misplaced(span, "a part is cut from a file, and this line names none", help));
            }
            let marks = checked(&frame.marks)?;
            let count = clip.stills.len();
            match usize::try_from(number).ok().and_then(|number| clip.stills.get_mut(number.checked_sub(1)?)) {
                Some(still) if still.marks == Marks::default() => still.marks = marks,
                Some(_) => return Err(misplaced(span, "that frame has a line already", "Put both on one line.")),
                None if clip.is_unread => {}
                None => {
                    let message = format!("the animation \"{}\" has only the frames 1 to {count}", clip.name.text);
                    return Err(misplaced(place, &message, "Frames count from 1, within their animation."));
                }
            }
        }
        Ok(())
    }
}

impl Declarer<'_, '_> {
    pub(super) fn listed_stills(&mut self, lines: &Lines<'_>) -> Result<Vec<Still>, Diagnostic> {
        let mut stills = Vec::new();
        for (frame, _) in &lines.frames {
            let Some(file) = &frame.file else { continue };
            let still = self.still_of_file(file, frame.number, frame.part, Size::new(16, 16))?;
            stills.push(Still { marks: checked(&frame.marks)?, ..still });
        }
        Ok(stills)
    }
}
