//! Fonts, outlines, tints, blending and fades, for things and levels that have been declared.

use super::Declarer;
use super::appearance::{lines, within};
use super::blocks::Blocks;
use crate::Thing;
use fastloop_program::{AlignDown, Blend, Column, Fade, Fades, ObjectId, Outline, Tint};
use fastloop_syntax::{self as syntax, Block, Declaration, Diagnostic, Span, Style};

const WIDEST_OUTLINE: i32 = 16;
const LONGEST_FADE: i32 = 10_000;

/// The blocks that such a line may stand in. Outside any, it is the default for all.
pub(super) fn homes(style: &Style) -> &'static [Option<Block>] {
    match style {
        Style::Font(_) | Style::PictureFont(_) => &[Some(Block::Object), None],
        Style::Outline { .. } | Style::AlignDown(_) | Style::Tint(_) => &[Some(Block::Object)],
        Style::Blend(_) => &[Some(Block::Object), Some(Block::Backdrop)],
        Style::FadeOut(_) | Style::FadeIn(_) => &[Some(Block::Level), None],
    }
}

fn as_style((declaration, span): (&Declaration, Span)) -> Option<(&Style, Span)> {
    if let Declaration::Style(style) = declaration { Some((style, span)) } else { None }
}

impl Declarer<'_, '_> {
    pub(super) fn styles(&mut self, blocks: &Blocks<'_>) {
        let mut typeface = None;
        let mut fades = Fades::default();
        for (style, span) in blocks.settings.iter().copied().filter_map(as_style) {
            let outcome = match style {
                Style::Font(_) | Style::PictureFont(_) => self.typeface(style, span).map(|found| typeface = found),
                _ => amend_fades(&mut fades, style, span),
            };
            self.report.take(outcome);
        }
        for object in &mut self.declared.program.objects {
            object.appearance.lettering.typeface = typeface;
        }
        for level in &mut self.declared.program.levels {
            level.fades = fades;
        }
        self.declared.fades = fades;
        // An extension has the last word, wherever it stands.
        let blocks_where = |extends: bool| blocks.bodies.iter().filter(move |body| body.extends == extends);
        for body in blocks_where(false).chain(blocks_where(true)) {
            for (style, span) in lines(&[body]).filter_map(as_style) {
                let outcome = self.style(body.block, &body.name.text, style, span);
                self.report.take(outcome);
            }
        }
    }

    /// A block whose name is at fault has had its error, and is passed over.
    fn style(&mut self, block: Block, name: &str, style: &Style, span: Span) -> Result<(), Diagnostic> {
        let symbols = &self.declared.symbols;
        let program = &mut self.declared.program;
        if block == Block::Level {
            let Some(level) = symbols.levels.get(name) else { return Ok(()) };
            return amend_fades(&mut program.levels[level].fades, style, span);
        }
        match (symbols.things.get(name), style) {
            (Some(Thing::Subject(subject)), _) if !symbols.is_family(subject) => {
                let object = symbols.object(subject);
                return self.style_object(object, style, span);
            }
            (Some(Thing::Backdrop(backdrop)), &Style::Blend(blend)) => {
                program.backdrops[backdrop].appearance.blend = blend_of(blend)
            }
            _ => {}
        }
        Ok(())
    }

    fn style_object(&mut self, object: ObjectId, style: &Style, span: Span) -> Result<(), Diagnostic> {
        if let Style::Font(_) | Style::PictureFont(_) = style {
            let typeface = self.typeface(style, span)?;
            self.declared.program.objects[object].appearance.lettering.typeface = typeface;
        }
        let appearance = &mut self.declared.program.objects[object].appearance;
        match *style {
            Style::Outline { colour, width } => {
                let width = within(width.unwrap_or(1), 0..=WIDEST_OUTLINE, "an outline's width", span)?;
                appearance.lettering.outline = (width > 0).then_some(Outline { colour, width });
            }
            Style::AlignDown(align) => {
                appearance.lettering.align_down = match align {
                    syntax::AlignDown::Top => AlignDown::Top,
                    syntax::AlignDown::Middle => AlignDown::Middle,
                    syntax::AlignDown::Bottom => AlignDown::Bottom,
                }
            }
            Style::Blend(blend) => appearance.blend = blend_of(blend),
            Style::Tint(colour) => {
                self.declared.property_starts.push((object, Column::TINT, Tint::Multiply(colour).to_column()))
            }
            Style::Font(_) | Style::PictureFont(_) | Style::FadeOut(_) | Style::FadeIn(_) => {}
        }
        Ok(())
    }
}

fn amend_fades(fades: &mut Fades, style: &Style, span: Span) -> Result<(), Diagnostic> {
    let (fade, written) = match style {
        Style::FadeOut(written) => (&mut fades.leaving, written),
        Style::FadeIn(written) => (&mut fades.arriving, written),
        _ => unreachable!("no other line of style stands there"),
    };
    let frames = within(written.frames, 0..=LONGEST_FADE, "the length of a fade", span)?;
    *fade = Fade { frames: frames as u32, colour: written.colour.unwrap_or(0) };
    Ok(())
}

fn blend_of(blend: syntax::Blend) -> Blend {
    match blend {
        syntax::Blend::Normal => Blend::Normal,
        syntax::Blend::Add => Blend::Add,
        syntax::Blend::Subtract => Blend::Subtract,
        syntax::Blend::Multiply => Blend::Multiply,
    }
}
