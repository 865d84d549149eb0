//! Objects that show words or a number: strings, counters, scores, lives and buttons.

use super::assets::LONGEST_SIDE;
use super::cast::Who;
use super::expressions::{Term, filled};
use super::facts::Fact;
use super::fractions::Holder;
use super::looks::lost_picture;
use super::naming;
use super::scenery::shade;
use super::translator::Translator;
use crate::builder::{Affects, Block, Mark};
use crate::mfa::{self, Counter, Fill, Object, Tally, Words};
use fastloop_syntax::quote;

const DIGITS: &str = "0123456789-+.e";
/// The box of a number drawn in pictures has room for so many.
const ROOM: u32 = 10;
const USUAL_FONT_SIZE: i32 = 13;
/// Where a button's text starts in its data, if its characters take one byte and if they take two.
const BUTTON_TEXT: [usize; 2] = [94, 126];

fn box_size((width, height): (i32, i32)) -> (i32, i32) {
    let side = |length: i32| length.unsigned_abs().clamp(1, LONGEST_SIDE) as i32;
    (side(width), side(height))
}

impl Translator<'_, '_> {
    pub fn font_size(&self, font: u32) -> i32 {
        let size = self.project.fonts.get(&font).map_or(USUAL_FONT_SIZE, |font| match font.height {
            0 => USUAL_FONT_SIZE,
            em @ ..0 => em.saturating_neg(),
            line => line / 6 * 5,
        });
        size.clamp(4, 500)
    }

    fn lettering(&mut self, block: &mut Block, font: u32, colour: u32) {
        if let Some(font) = self.project.fonts.get(&font) {
            self.faces.insert(naming::name(&font.face, "with no name"));
            if font.is_bold {
                block.line("font sans bold");
            }
        }
        block.line(format_args!("font size {}", self.font_size(font)));
        block.line(format_args!("font colour {}", naming::colour(colour)));
    }

    pub fn string(&mut self, block: &mut Block, words: &Words) {
        block.size = Some(box_size(words.size));
        // A text of several lines is given to each instance.
        let first = words.paragraphs.first().filter(|first| !first.contains('\n'));
        block.line(format_args!("text {}", naming::text(first.map_or("", String::as_str))));
        self.lettering(block, words.font, words.colour);
        block.line(format_args!("align {}", ["left", "centre", "right", "right"][words.alignment as usize & 3]));
        block.line(format_args!("align {}", ["top", "middle", "bottom", "bottom"][words.alignment as usize >> 2 & 3]));
    }

    /// Gives the action that keeps it up to date, if it shows.
    pub fn counter(&mut self, block: &mut Block, who: Who, object: &Object<'_>, counter: &Counter) -> Option<String> {
        let [least, most] = self.limits(who);
        let (value, start) = (format!("counter({})", self.quoted(who)), counter.start);
        let slots = [Term::new(self.quoted(who)), Term::new(value.clone()), least, most];
        let share = match slots[2].number {
            Some(0) => "$1 * 1.0 / $3",
            _ => "($1 - $2) * 1.0 / ($3 - $2)",
        };
        let action = match counter.display {
            1 | 5 => {
                let pictures = if counter.display == 1 { &counter.pictures[..] } else { &[] };
                self.number_display(block, who, pictures, (counter.size, counter.font, counter.colour), start);
                let is_decimal = self.cast.kin(who).any(|kin| self.knows(&Fact::Decimal(Holder::Counter(kin))));
                let shown = if is_decimal { format!("val(rounded text({value}, 4))") } else { value };
                self.shows_number(who, object, &shown)
            }
            2 | 3 => {
                self.bar(block, who, counter);
                filled(&format!("set {} scale($0) to {share}", if counter.display == 2 { "Y" } else { "X" }), &slots)
            }
            4 if self.strip(block, who, &counter.pictures).is_some() => {
                filled(&format!("show frame 1 + int({share} * {}) of $0", counter.pictures.len() - 1), &slots)
            }
            _ => {
                block.size = Some((1, 1));
                block.line("opacity 0");
                return None;
            }
        };
        self.note_values_of(who, &action);
        Some(action)
    }

    fn shows_number(&self, who: Who, object: &Object<'_>, value: &str) -> String {
        let text = object.digits.map_or(format!("str({value})"), |digits| format!("pad(int({value}), {digits})"));
        format!("set text({}) to {text}", self.quoted(who))
    }

    /// It is placed by its bottom right.
    fn number_display(
        &mut self,
        block: &mut Block,
        who: Who,
        pictures: &[u32],
        text: ((i32, i32), u32, u32),
        start: i32,
    ) {
        block.line(format_args!("text \"{start}\""));
        let (size, font, colour) = text;
        let size = match self.picture_font(block, who, pictures, DIGITS) {
            Some((width, height)) => box_size(((width * ROOM) as i32, height as i32)),
            None => {
                self.lettering(block, font, colour);
                box_size(size)
            }
        };
        block.size = Some(size);
        block.line("align right");
        block.line(format_args!("hot spot {}, {}", size.0, size.1));
    }

    /// Each picture is centred in a cell as large as the largest. Gives the cell's size.
    fn picture_font(&mut self, block: &mut Block, who: Who, handles: &[u32], letters: &str) -> Option<(u32, u32)> {
        let handles = handles.get(..letters.len())?;
        let Some(pictures) = handles.iter().map(|&handle| self.assets.pixels(handle)).collect::<Option<Vec<_>>>()
        else {
            lost_picture(block, Affects::Looks);
            return None;
        };
        let (width, height) =
            pictures.iter().fold((1, 1), |most, it| (most.0.max(it.width()), most.1.max(it.height())));
        let pixel = |x: u32, y: u32| {
            let picture = &pictures[(x / width) as usize];
            let within =
                (x % width).checked_sub((width - picture.width()) / 2).zip(y.checked_sub(height - picture.height()));
            within.and_then(|(x, y)| picture.get_pixel_checked(x, y)).map_or([0; 4], |pixel| pixel.0)
        };
        let size = (width * pictures.len() as u32, height);
        let path = self.assets.drawn(format!("font {handles:?}"), &self.cast[who].name, size, pixel)?;
        block.line(format_args!("font {} letters {}", quote(&path), quote(letters)));
        Some((width, height))
    }

    /// It is placed by its top left, and its hot spot is at the end that it grows from.
    fn bar(&mut self, block: &mut Block, who: Who, counter: &Counter) {
        let (width, height) = box_size(counter.size);
        let size = (width as u32, height as u32);
        let recipe = format!("bar {:?} {size:?}", counter.fill);
        let shaded = match counter.fill {
            Fill::Gradient { .. } => {
                self.assets.drawn(recipe, &self.cast[who].name, size, |x, y| shade(counter.fill, (x, y), size))
            }
            _ => None,
        };
        match shaded {
            Some(path) => block.line(format_args!("image {}", quote(&path))),
            None => {
                block.size = Some((width, height));
                block.line(format_args!("colour {}", naming::colour(counter.colour)));
            }
        }
        if let spot @ ((1.., _) | (_, 1..)) = bar_hot_spot(counter) {
            block.line(format_args!("hot spot {}, {}", spot.0, spot.1));
        }
    }

    fn strip(&mut self, block: &mut Block, who: Who, handles: &[u32]) -> Option<()> {
        let paths = handles.iter().map(|&handle| self.assets.picture(handle, &self.cast[who].name));
        let paths = paths.collect::<Option<Vec<_>>>().filter(|paths| !paths.is_empty())?;
        block.line(format_args!("animation \"Values\" speed {}", self.slowest(paths.len())));
        for (path, handle) in paths.iter().zip(handles) {
            let (x, y) = self.project.pictures[handle].hot_spot;
            block.line(format_args!("frame {} hot spot {x}, {y}", quote(path)));
        }
        Some(())
    }

    /// Gives the action that keeps it up to date.
    pub fn tally_display(
        &mut self,
        block: &mut Block,
        who: Who,
        object: &Object<'_>,
        tally: &Tally,
        is_lives: bool,
    ) -> String {
        let value = self.tally(tally.player.clamp(1, 4) as u16 - 1, is_lives);
        let pictures = if tally.is_text { &[][..] } else { &tally.pictures };
        if let ([_], true) = (pictures, is_lives)
            && let Some((width, height)) = self.picture_font(block, who, pictures, "o")
        {
            let row = "o".repeat(2 * ROOM as usize);
            block.size = Some(box_size(((width * 2 * ROOM) as i32, height as i32)));
            block.line("text \"o\"");
            block.line("align left");
            return format!("set text({}) to left part(\"{row}\", {value})", self.quoted(who));
        }
        self.number_display(block, who, pictures, (tally.size, tally.font, tally.colour), 0);
        self.shows_number(who, object, &value)
    }

    pub fn button(&mut self, block: &mut Block, who: Who, object: &Object<'_>, data: &[u8]) {
        let short = |at: usize| data.get(at..at + 2).map_or(0, |bytes| i16::from_le_bytes([bytes[0], bytes[1]]).into());
        let (width, height) = box_size((short(0), short(2)));
        let size = (width as u32, height as u32);
        let face = |x: u32, y: u32| {
            let is_rim = x == 0 || y == 0 || x + 1 == size.0 || y + 1 == size.1;
            if is_rim { [0x70, 0x70, 0x70, 0xff] } else { [0xe1, 0xe1, 0xe1, 0xff] }
        };
        match self.assets.drawn(format!("button {size:?}"), &self.cast[who].name, size, face) {
            Some(path) => block.line(format_args!("image {}", quote(&path))),
            None => block.size = Some((width, height)),
        }
        let is_unicode = self.project.extensions.get(&object.kind).is_some_and(|extension| extension.is_unicode);
        let text = mfa::text_in(data.get(BUTTON_TEXT[usize::from(is_unicode)]..).unwrap_or_default(), is_unicode);
        block.line(format_args!("text {}", quote(&naming::name(&text, ""))));
        block.line(format_args!("font size {USUAL_FONT_SIZE}"));
        block.line("font colour #000000");
        block.line("align centre");
        if short(4) != 0 {
            block.lost(Mark::new(
                "check boxes, radio buttons and picture buttons",
                Affects::Looks,
                "it is a push button",
            ));
        }
    }

    pub fn score_table(&mut self, block: &mut Block) {
        block.size = Some((240, 200));
        for line in ["text \"\"", "font size 16", "font colour #000000", "align top"] {
            block.line(line);
        }
        block.lost(Mark::new(
            "a Hi-Score object's settings",
            Affects::Looks,
            "it lists ten scores, and asks for no name",
        ));
    }
}

pub fn bar_hot_spot(counter: &Counter) -> (i32, i32) {
    let (width, height) = box_size(counter.size);
    match (counter.display, counter.grows_backward) {
        (2, true) => (0, height),
        (3, true) => (width, 0),
        _ => (0, 0),
    }
}
