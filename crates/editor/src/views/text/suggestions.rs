//! The list of what could be typed next, under the cursor.

use crate::theme;
use crate::views::text::typing::{Cursor, line_around};
use egui::{Area, Button, Frame, Id, Key, Order, Rect, Sense, Ui, vec2};
use fastloop_analysis::{Analysis, Completion};
use fastloop_document::Project;
use fastloop_syntax::FileId;
use std::sync::Arc;

const MOST_SHOWN: usize = 8;
/// In bytes.
const LONGEST_COMPLETED: usize = 4096;
const WIDTH: f32 = 340.0;
const TALLEST: f32 = 260.0;

#[derive(Default)]
pub struct Suggestions {
    /// Their ranges are in the whole text.
    list: Vec<Completion>,
    /// `None` until an arrow key is pressed, so that Enter still ends a line.
    chosen: Option<usize>,
}

impl Suggestions {
    pub fn is_open(&self) -> bool {
        !self.list.is_empty()
    }

    pub fn close(&mut self) {
        *self = Suggestions::default();
    }

    pub fn find(&mut self, project: &Project, file: FileId, text: &str, cursor: Cursor) {
        let compiled = project.compiled();
        let line = line_around(text, cursor.at);
        if line.len() > LONGEST_COMPLETED {
            return self.close();
        }
        let above =
            compiled.outline.clauses.iter().rfind(|it| it.span.file == file && it.span.start as usize <= cursor.at);
        let mut list =
            Analysis::of(compiled).complete_line(&text[line.clone()], cursor.at - line.start, above.map(|it| it.event));
        for it in &mut list {
            it.replace = it.replace.start + line.start..it.replace.end + line.start;
        }
        list.retain(|it| it.text != text[it.replace.clone()] && !text[line.clone()].trim().is_empty());
        *self = Suggestions { list, chosen: None };
    }

    /// Gives whether the key was for the list.
    pub fn hear(&mut self, key: Key, text: &mut Arc<String>, cursor: &mut Cursor) -> bool {
        match (key, self.chosen) {
            _ if !self.is_open() => return false,
            (Key::ArrowDown, chosen) => self.chosen = Some(chosen.map_or(0, |at| at + 1).min(self.list.len() - 1)),
            (Key::ArrowUp, Some(chosen)) => self.chosen = chosen.checked_sub(1),
            (Key::Escape, _) => self.close(),
            (Key::Tab, chosen) | (Key::Enter, chosen @ Some(_)) => {
                self.accept(chosen.unwrap_or(0), Arc::make_mut(text), cursor)
            }
            _ => return false,
        }
        true
    }

    /// The first part that is to be typed over is left selected.
    pub fn accept(&mut self, index: usize, text: &mut String, cursor: &mut Cursor) {
        let Completion { text: new, replace, placeholders, .. } = self.list.swap_remove(index);
        if text.get(replace.clone()).is_some() {
            text.replace_range(replace.clone(), &new);
            let selected = placeholders.first().cloned().unwrap_or(new.len()..new.len());
            *cursor = Cursor { anchor: replace.start + selected.start, at: replace.start + selected.end };
        }
        self.close();
    }

    /// Gives the one that was clicked.
    pub fn show(&self, ui: &Ui, caret: Rect) -> Option<usize> {
        let present = self.list.get(self.chosen.unwrap_or(0))?;
        if !ui.is_rect_visible(caret) {
            return None;
        }
        let first = (self.chosen.unwrap_or(0) + 1).saturating_sub(MOST_SHOWN);
        let (pivot, at) = if caret.bottom() + TALLEST > ui.ctx().content_rect().bottom() {
            (egui::Align2::LEFT_BOTTOM, caret.left_top())
        } else {
            (egui::Align2::LEFT_TOP, caret.left_bottom())
        };
        let mut clicked = None;
        Area::new(Id::unique("suggestions")).order(Order::Foreground).pivot(pivot).fixed_pos(at).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, suggestion) in self.list.iter().enumerate().skip(first).take(MOST_SHOWN) {
                    let key = if index == self.chosen.unwrap_or(0) { "Tab" } else { "" };
                    let button = Button::selectable(self.chosen == Some(index), &suggestion.text).shortcut_text(key);
                    let button = ui.add(button.sense(Sense::CLICK).truncate().min_size(vec2(WIDTH, 0.0)));
                    if button.accessible_name(format!("Use {}", suggestion.text)).clicked() {
                        clicked = Some(index);
                    }
                }
                ui.add_space(theme::TIGHT);
                ui.label(
                    egui::RichText::new(fastloop_document::gestures::form::in_plain_words(&present.help))
                        .small()
                        .weak(),
                );
            });
        });
        clicked
    }
}
