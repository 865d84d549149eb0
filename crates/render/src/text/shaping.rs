//! A paragraph to lines of glyphs: in the order in which they are seen, joined as their scripts ask, and wrapped.

use super::face::Face;
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use std::ops::Range;
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

/// Its lengths are in the units of its face.
#[derive(Clone, Copy)]
pub(super) struct Shaped {
    /// Among the typeface's.
    pub face: usize,
    pub glyph: u32,
    pub advance: i32,
    pub right: i32,
    pub up: i32,
    /// The byte of the paragraph at which its letter starts.
    cluster: usize,
}

/// A stretch that is shaped as one.
struct Item {
    bytes: Range<usize>,
    face: usize,
    /// `None` while it has only what all scripts share.
    script: Option<Script>,
}

/// Whether it steers shaping or direction, and has no glyph of its own.
pub(super) fn is_unseen(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// With `wrap`, a size and a width in pixels, lines are parted so that they fit.
pub(super) fn lines(faces: &[&mut Face], text: &str, wrap: Option<(i32, i64)>) -> Vec<Vec<Shaped>> {
    let paragraph = ParagraphBidiInfo::new(text, None);
    let whole = shape_line(faces, &paragraph, 0..text.len());
    match wrap {
        Some((size, room)) if width(faces, &whole, size) > room => {
            let parts = wrapped(faces, text, &whole, size, room);
            parts.into_iter().map(|bytes| shape_line(faces, &paragraph, bytes)).collect()
        }
        _ => vec![whole],
    }
}

/// Each glyph starts on a whole pixel, so that a letter looks the same wherever it stands.
pub(super) fn width(faces: &[&mut Face], line: &[Shaped], size: i32) -> i64 {
    line.iter().map(|shaped| faces[shaped.face].pixels(shaped.advance, size)).sum()
}

/// Where Unicode lets a line end, or else between two letters.
fn wrapped(faces: &[&mut Face], text: &str, whole: &[Shaped], size: i32, room: i64) -> Vec<Range<usize>> {
    let mut widths = vec![None; text.len()];
    for shaped in whole {
        *widths[shaped.cluster].get_or_insert(0) += faces[shaped.face].pixels(shaped.advance, size);
    }
    let breaks: Vec<_> = unicode_linebreak::linebreaks(text).map(|(at, _)| at).collect();
    let mut lines = Vec::new();
    let (mut start, mut used) = (0, 0);
    // With the width that is used before it.
    let mut last_break = None;
    for (at, width) in widths.into_iter().enumerate() {
        let Some(width) = width else { continue };
        if at > start && breaks.binary_search(&at).is_ok() {
            last_break = Some((at, used));
        }
        while at > start && used + width > room && !text[at..].starts_with(' ') {
            let (end, used_before) = last_break.take().unwrap_or((at, used));
            lines.push(start..start + text[start..end].trim_end().len());
            start = end;
            used -= used_before;
        }
        used += width;
    }
    lines.push(start..text.len());
    lines
}

fn shape_line(faces: &[&mut Face], paragraph: &ParagraphBidiInfo<'_>, bytes: Range<usize>) -> Vec<Shaped> {
    let mut line = Vec::new();
    if bytes.is_empty() {
        return line;
    }
    let (levels, runs) = paragraph.visual_runs(bytes);
    for run in runs {
        let is_leftward = levels[run.start].is_rtl();
        let mut items = items(faces, paragraph.text, run);
        if is_leftward {
            items.reverse();
        }
        for item in items {
            shape_item(faces[item.face], paragraph.text, &item, is_leftward, &mut line);
        }
    }
    line
}

/// Parted wherever the script or the face changes. Spaces, digits and marks stay with what is before them.
fn items(faces: &[&mut Face], text: &str, bytes: Range<usize>) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for (at, character) in text[bytes.clone()].char_indices() {
        let own = bytes.start + at..bytes.start + at + character.len_utf8();
        let script = Some(character.script())
            .filter(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown));
        let face = match items.last() {
            _ if faces.len() == 1 => 0,
            Some(last) if script.is_none() && (is_unseen(character) || faces[last.face].has(character)) => last.face,
            _ => faces.iter().position(|face| face.has(character)).unwrap_or(0),
        };
        match items.last_mut() {
            Some(last) if last.face == face && last.script.zip(script).is_none_or(|(one, other)| one == other) => {
                last.bytes.end = own.end;
                last.script = last.script.or(script);
            }
            _ => items.push(Item { bytes: own, face, script }),
        }
    }
    items
}

fn shape_item(face: &Face, text: &str, item: &Item, is_leftward: bool, line: &mut Vec<Shaped>) {
    let mut buffer = Buffer::new();
    buffer.push_str(&text[item.bytes.clone()]);
    buffer.set_direction(if is_leftward { Direction::RightToLeft } else { Direction::LeftToRight });
    buffer.guess_segment_properties();
    // Only a font whose tables never end fails here, and then these letters are left out.
    if harfrust::shape(&ShaperFont::new(&face.shaper), &mut buffer, ShapeOptions::new()).is_err() {
        return;
    }
    for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
        line.push(Shaped {
            face: item.face,
            glyph: info.glyph_id,
            advance: position.x_advance,
            right: position.x_offset,
            up: position.y_offset,
            cluster: item.bytes.start + info.cluster as usize,
        });
    }
}
