//! Colours, spacing and type, named once for every panel.
//!
//! The text face has these symbols, which go with a colour so that no state shows by colour alone:
//! ← ↑ → ↓ ↺ ↻ ↳ ⇤ ⇥ ■ □ ▲ ▶ ▷ ▼ ◀ ◁ ◆ ◇ ○ ● ★ ⚠ ✓ ✗ × … •

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, RichText, Stroke, Style,
    TextStyle, Theme, Ui, vec2,
};

pub const TIGHT: f32 = 4.0;
pub const GAP: f32 = 8.0;
pub const WIDE: f32 = 16.0;
pub const RADIUS: u8 = 4;
/// The side of a thing's picture in a line of text.
pub const ICON: f32 = 16.0;
pub const SMALL_TEXT: f32 = 11.0;
pub const BODY_TEXT: f32 = 13.0;
pub const HEADING_TEXT: f32 = 16.0;
/// As in Windows. A click is timed by the picture that sees it, so less would lose some on a slow computer.
const DOUBLE_CLICK_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Colours {
    /// Behind bars and side panels.
    pub panel: Color32,
    /// Behind a document: the sheet, a level, the game's picture.
    pub canvas: Color32,
    /// An event's actions, a field, a dialog.
    pub card: Color32,
    /// An event's conditions.
    pub card_shaded: Color32,
    /// A button, or a group's heading.
    pub control: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Text on `accent`.
    pub on_accent: Color32,
    pub selected: Color32,
    /// True, or ran.
    pub good: Color32,
    /// Behind an event that ran.
    pub lit: Color32,
    /// An error, false, a breakpoint.
    pub bad: Color32,
    pub warning: Color32,
    /// Behind the clause that the debugger stands at.
    pub present: Color32,
    pub keyword: Color32,
    pub object: Color32,
    pub number: Color32,
    pub quoted: Color32,
    pub comment: Color32,
}

/// From `0xrrggbb`.
pub const fn rgb(colour: u32) -> Color32 {
    Color32::from_rgb((colour >> 16) as u8, (colour >> 8) as u8, colour as u8)
}

pub const DARK: Colours = Colours {
    panel: rgb(0x1e2128),
    canvas: rgb(0x15171c),
    card: rgb(0x22262e),
    card_shaded: rgb(0x2a2f39),
    control: rgb(0x323844),
    hover: rgb(0x3e4554),
    line: rgb(0x3a404d),
    text: rgb(0xe2e5eb),
    weak: rgb(0x9aa3b2),
    accent: rgb(0x6aa9ff),
    on_accent: rgb(0x0d1521),
    selected: rgb(0x27456e),
    good: rgb(0x5fd38d),
    lit: rgb(0x213a30),
    bad: rgb(0xff7b7b),
    warning: rgb(0xf2c14e),
    present: rgb(0x574815),
    keyword: rgb(0xc9a7ff),
    object: rgb(0x82c4ff),
    number: rgb(0xffb86b),
    quoted: rgb(0x9fdc8f),
    comment: rgb(0xb3b98f),
};

pub const LIGHT: Colours = Colours {
    panel: rgb(0xf4f5f8),
    canvas: rgb(0xe6e9ee),
    card: rgb(0xffffff),
    card_shaded: rgb(0xf3f5f9),
    control: rgb(0xdce1e9),
    hover: rgb(0xcdd4e0),
    line: rgb(0xc8ced9),
    text: rgb(0x1c2230),
    weak: rgb(0x5a6475),
    accent: rgb(0x1c63d1),
    on_accent: rgb(0xffffff),
    selected: rgb(0xc9defc),
    good: rgb(0x14743c),
    lit: rgb(0xdcf5e4),
    bad: rgb(0xc62828),
    warning: rgb(0x8f5f00),
    present: rgb(0xffe99a),
    keyword: rgb(0x7236c4),
    object: rgb(0x0b5cad),
    number: rgb(0xb04a00),
    quoted: rgb(0x26702a),
    comment: rgb(0x5f6430),
};

pub fn colours(ui: &Ui) -> &'static Colours {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

/// Sets the fonts and both themes. The fonts show from the next pass on.
pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let regular = FontData::from_static(include_bytes!("../fonts/Inter-Regular.otf"));
    let bold = FontData::from_static(include_bytes!("../fonts/Inter-SemiBold.otf"));
    fonts.font_data.extend([("regular".into(), regular.into()), ("bold".into(), bold.into())]);
    let fallbacks = fonts.families[&FontFamily::Monospace].clone();
    for (family, face) in [(FontFamily::Proportional, "regular"), (bold_family(), "bold")] {
        fonts.families.insert(family, [&[face.to_owned()], &fallbacks[..]].concat());
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("regular".into());
    ctx.set_fonts(fonts);
    ctx.options_mut(|options| options.input_options.max_double_click_delay = DOUBLE_CLICK_SECONDS);
    ctx.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
}

fn bold_family() -> FontFamily {
    FontFamily::Name("bold".into())
}

pub fn bold(ui: &Ui, size: f32) -> FontId {
    let installed = ui.ctx().fonts(|fonts| fonts.definitions().families.contains_key(&bold_family()));
    FontId::new(size, if installed { bold_family() } else { FontFamily::Proportional })
}

pub fn strong(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(ui, BODY_TEXT))
}

pub fn heading(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(ui, HEADING_TEXT))
}

/// The one button of a dialog or a bar that most people want.
pub fn main_button(ui: &Ui, text: &str) -> egui::Button<'static> {
    egui::Button::new(strong(ui, text).color(colours(ui).on_accent)).fill(colours(ui).accent)
}

/// Around a bar or a side panel.
pub fn bar(ui: &Ui) -> egui::Frame {
    egui::Frame::new().fill(colours(ui).panel).inner_margin(Margin::symmetric(GAP as i8, TIGHT as i8))
}

/// A row of tools. With less room than `least_width` it scrolls, so that its two ends never run into each other.
pub fn tool_row(ui: &mut Ui, least_width: f32, tools: impl FnOnce(&mut Ui)) {
    let width = ui.available_width().max(least_width);
    egui::ScrollArea::horizontal().id_salt(least_width as u32).show(ui, |ui| {
        ui.set_width(width);
        ui.horizontal(tools);
    });
}

fn dress(style: &mut Style, colours: &Colours) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(SMALL_TEXT)),
        (TextStyle::Body, FontId::proportional(BODY_TEXT)),
        (TextStyle::Button, FontId::proportional(BODY_TEXT)),
        (TextStyle::Heading, FontId::proportional(HEADING_TEXT)),
        (TextStyle::Monospace, FontId::monospace(BODY_TEXT)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(GAP - 2.0, TIGHT + 1.0);
    style.spacing.button_padding = vec2(GAP, TIGHT - 1.0);
    style.spacing.interact_size.y = 22.0;
    style.spacing.window_margin = Margin::same(WIDE as i8);

    let visuals = &mut style.visuals;
    // A blinking caret would keep a paused editor drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = colours.accent;
    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.panel;
    visuals.faint_bg_color = colours.card_shaded;
    visuals.extreme_bg_color = colours.canvas;
    visuals.text_edit_bg_color = Some(if visuals.dark_mode { colours.canvas } else { colours.card });
    visuals.window_stroke = Stroke::new(1.0, colours.line);
    visuals.weak_text_color = Some(colours.weak);
    visuals.hyperlink_color = colours.accent;
    visuals.warn_fg_color = colours.warning;
    visuals.error_fg_color = colours.bad;
    visuals.selection.bg_fill = colours.selected;
    visuals.selection.stroke = Stroke::new(1.0, colours.text);
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, colours.panel, Stroke::new(1.0, colours.line)),
        // The edge is what shows a white field on a white card.
        (&mut widgets.inactive, colours.control, Stroke::new(1.0, colours.control)),
        (&mut widgets.hovered, colours.hover, Stroke::new(1.0, colours.hover)),
        (&mut widgets.active, colours.hover, Stroke::new(1.0, colours.accent)),
        (&mut widgets.open, colours.hover, Stroke::NONE),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = edge;
        widget.fg_stroke.color = colours.text;
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
}
