//! The document as text. Only the lines in view are laid out, so a huge sheet types like a small one.

mod suggestions;
mod typing;

use super::{highlighted, problems};
use crate::command::{Command, Commands};
use crate::theme::{self, BODY_TEXT, GAP, SMALL_TEXT};
use crate::views::text::typing::{Cursor, line_around, word_around};
use egui::text::CCursor;
use egui::{
    Align2, Event, EventFilter, FontId, Galley, Id, ImeEvent, Key, Pos2, Rect, Response, ScrollArea, Sense, Stroke, Ui,
    WidgetInfo, pos2, vec2,
};
use fastloop_compiler::Compiled;
use fastloop_document::Project;
use fastloop_document::gestures::Edit;
use fastloop_syntax::{Diagnostic, FileId, Text};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use suggestions::Suggestions;

const LINE_HEIGHT: f32 = 19.0;
const GUTTER: f32 = 52.0;
/// No more bytes of a line are drawn.
const LONGEST_SHOWN: usize = 4096;
/// No character is narrower than this, for each of its bytes.
const LEAST_BYTE_WIDTH: f32 = 2.0;

#[derive(Default)]
pub struct TextView {
    cursor: Cursor,
    /// The file and the text that the cursor is a place in. `None` if it was just put in the present one.
    seen: Option<(PathBuf, Arc<String>)>,
    wants_keys: bool,
    follows_cursor: bool,
    lines: Vec<Range<usize>>,
    /// The file and the revision that `lines` are of.
    indexed: Option<(FileId, u64)>,
    widest: f32,
    /// How many bytes of a line can lie left of the view's right edge.
    reach: usize,
    suggestions: Suggestions,
    /// For the colours of its own phrases.
    game: Option<Arc<Compiled>>,
}

fn id() -> Id {
    Id::unique("sheet text")
}

impl TextView {
    pub fn offset(&self) -> usize {
        self.cursor.at
    }

    pub fn go_to(&mut self, selection: Range<usize>) {
        self.cursor = Cursor { anchor: selection.start, at: selection.end };
        self.seen = None;
        self.follows_cursor = true;
        self.suggestions.close();
        self.take_keys();
    }

    /// Unless something else has them.
    pub fn take_keys(&mut self) {
        self.wants_keys = true;
    }

    /// The next key must not land in, or replace, text that the user never pointed at.
    fn follow_text(&mut self, path: &Path, text: &Arc<String>) {
        if let Some((old_path, old)) = &self.seen
            && old != text
        {
            self.cursor = if old_path == path { self.cursor.carried(old, text) } else { Cursor::default() };
            self.follows_cursor |= old_path != path;
            self.suggestions.close();
        }
        self.cursor.keep_within(text);
    }

    pub fn show(&mut self, ui: &mut Ui, project: &Project, file: FileId, commands: &mut Commands) {
        self.game = Some(project.compiled().clone());
        let mut text = project.text(file).clone();
        let path = &project.compiled().sources.file(file).path;
        self.follow_text(path, &text);
        // A dialog shields the view for one more pass after it closes.
        let (is_shielded, is_free) =
            ui.memory(|memory| (memory.top_modal_layer().is_some(), memory.focused().is_none()));
        if !is_shielded && std::mem::take(&mut self.wants_keys) && is_free {
            ui.memory_mut(|memory| memory.request_focus(id()));
        }
        if ui.memory(|memory| memory.has_focus(id())) {
            self.hear_keys(ui, &mut text, project, file, commands);
        }
        self.seen = Some((path.clone(), text.clone()));
        let version = Some((file, project.revision()));
        if self.indexed != version || !Arc::ptr_eq(&text, project.text(file)) {
            self.index_lines(&text);
            self.indexed = version;
        }
        let sources = &project.compiled().sources;
        let own = project.problems().iter().filter(|problem| problem.span.file == file);
        let mut problems: Vec<_> = own.map(|it| (sources.line_number(it.span) as usize - 1, it)).collect();
        problems.dedup_by_key(|(line, _)| *line);

        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::colours(ui).card);
        ScrollArea::both().id_salt(("text", file)).auto_shrink(false).show_viewport(ui, |ui, viewport| {
            self.reach = (viewport.right() / LEAST_BYTE_WIDTH) as usize;
            let size = vec2(self.widest + GUTTER + 4.0 * GAP, (self.lines.len() + 4) as f32 * LINE_HEIGHT);
            let (_, whole) = ui.allocate_space(size.max(viewport.size()));
            let response = ui.interact(whole, id(), Sense::click_and_drag()).on_hover_cursor(egui::CursorIcon::Text);
            response.widget_info(|| WidgetInfo::labeled(egui::Role::MultilineTextInput, true, "Sheet text"));
            let corner = whole.min + vec2(GUTTER, theme::TIGHT);
            self.hear_pointer(ui, &response, &text, corner);
            let first = (viewport.top() / LINE_HEIGHT) as usize;
            for line in first.saturating_sub(1)..((viewport.bottom() / LINE_HEIGHT) as usize + 1).min(self.lines.len())
            {
                let problem = problems.binary_search_by_key(&line, |(line, _)| *line).ok().map(|at| problems[at].1);
                self.line(ui, &text, line, corner + vec2(0.0, line as f32 * LINE_HEIGHT), problem);
            }
            let caret = self.caret(ui, &text, corner, response.has_focus());
            if let Some(chosen) = self.suggestions.show(ui, caret) {
                let mut new = String::clone(&text);
                self.suggestions.accept(chosen, &mut new, &mut self.cursor);
                commands.push(typed(file, &text, new));
                self.go_to(self.cursor.range());
            }
        });
    }

    fn caret(&mut self, ui: &Ui, text: &str, corner: Pos2, has_keys: bool) -> Rect {
        let line = self.line_of(self.cursor.at);
        let x = self.x_of(&self.galley(ui, text, line), text, line, self.cursor.at);
        let caret = Rect::from_min_size(corner + vec2(x, line as f32 * LINE_HEIGHT), vec2(1.5, LINE_HEIGHT));
        if std::mem::take(&mut self.follows_cursor) {
            let is_near = ui.clip_rect().expand(4.0 * LINE_HEIGHT).y_range().contains(caret.top());
            let align = if is_near { None } else { Some(egui::Align::Center) };
            let around = caret.expand2(vec2(GUTTER + GAP, LINE_HEIGHT));
            ui.scroll_to_rect_animation(around, align, egui::style::ScrollAnimation::none());
        }
        if has_keys {
            ui.painter().rect_filled(caret, 0, theme::colours(ui).accent);
            let escape = self.suggestions.is_open();
            let filter = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), filter));
        }
        caret
    }

    fn index_lines(&mut self, text: &str) {
        self.lines.clear();
        self.lines.extend(Text::lone(text).lines().map(|line| line.span.range()));
        if let Some(first) = self.lines.first_mut() {
            // It leaves out a byte order mark.
            *first = line_around(text, first.end);
        }
        if text.is_empty() || text.ends_with(['\r', '\n']) {
            self.lines.push(text.len()..text.len());
        }
    }

    fn hear_keys(&mut self, ui: &Ui, text: &mut Arc<String>, project: &Project, file: FileId, commands: &mut Commands) {
        let page = (ui.available_height() / LINE_HEIGHT) as isize - 1;
        for event in ui.input(|input| input.events.clone()) {
            let before = self.cursor;
            match &event {
                Event::Text(new) | Event::Ime(ImeEvent::Commit(new)) | Event::Paste(new) => {
                    self.cursor.insert(Arc::make_mut(text), new)
                }
                Event::Copy | Event::Cut if !self.cursor.range().is_empty() => {
                    ui.ctx().copy_text(text[self.cursor.range()].to_owned());
                    if event == Event::Cut {
                        self.cursor.insert(Arc::make_mut(text), "");
                    }
                }
                &Event::Key { key, modifiers, pressed: true, .. } => match key {
                    _ if self.suggestions.hear(key, text, &mut self.cursor) => {}
                    Key::Space if modifiers.command => self.suggestions.find(project, file, text, self.cursor),
                    _ if self.cursor.navigate(text, key, modifiers, page) => {
                        self.suggestions.close();
                        commands.push(Command::EndStep);
                    }
                    Key::Enter | Key::Tab | Key::Delete | Key::Backspace => {
                        self.cursor.edit(Arc::make_mut(text), key, modifiers);
                        self.suggestions.close();
                        if key == Key::Enter {
                            commands.push(Command::EndStep);
                        }
                    }
                    _ => {}
                },
                _ => {}
            }
            if matches!(event, Event::Text(_)) {
                self.suggestions.find(project, file, text, self.cursor);
            }
            self.follows_cursor |= self.cursor != before;
        }
        if !Arc::ptr_eq(text, project.text(file)) {
            commands.push(typed(file, project.text(file), String::clone(text)));
        }
    }

    fn hear_pointer(&mut self, ui: &Ui, response: &Response, text: &str, corner: Pos2) {
        let Some(pointer) = response.interact_pointer_pos() else { return };
        let line = (((pointer.y - corner.y) / LINE_HEIGHT) as usize).min(self.lines.len() - 1);
        let column = self.galley(ui, text, line).cursor_from_pos(vec2(pointer.x - corner.x, 0.0)).index.0;
        let range = self.lines[line].clone();
        let at = text[range.clone()].char_indices().nth(column).map_or(range.end, |(offset, _)| range.start + offset);
        let (pressed, extends) = ui.input(|input| (input.pointer.any_pressed(), input.modifiers.shift));
        self.cursor = if response.triple_clicked() || response.double_clicked() {
            let whole = if response.triple_clicked() { range } else { word_around(text, at) };
            Cursor { anchor: whole.start, at: whole.end }
        } else if pressed && !extends {
            Cursor::new(at)
        } else {
            Cursor { at, ..self.cursor }
        };
        self.follows_cursor = response.dragged();
        self.suggestions.close();
        response.request_focus();
    }

    fn line_of(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset).saturating_sub(1)
    }

    fn galley(&self, ui: &Ui, text: &str, line: usize) -> Arc<Galley> {
        let words = &text[self.lines[line].clone()];
        let most = if line == self.line_of(self.cursor.at) { LONGEST_SHOWN } else { self.reach.min(LONGEST_SHOWN) };
        let words = &words[..words.floor_char_boundary(most)];
        let game = self.game.as_ref().expect("`show` has set it");
        ui.painter().layout_job(highlighted(
            ui,
            words,
            fastloop_analysis::highlight(words, &game.symbols.phrases),
            FontId::monospace(BODY_TEXT),
        ))
    }

    fn x_of(&self, galley: &Galley, text: &str, line: usize, offset: usize) -> f32 {
        let Range { start, end } = self.lines[line];
        let column =
            text[start..text.floor_char_boundary(offset.clamp(start, end.min(start + LONGEST_SHOWN)))].chars().count();
        galley.pos_from_cursor(CCursor::new(column)).left()
    }

    fn line(&mut self, ui: &Ui, text: &str, line: usize, corner: Pos2, problem: Option<&Diagnostic>) {
        let painter = ui.painter();
        let colours = theme::colours(ui);
        let galley = self.galley(ui, text, line);
        let range = self.lines[line].clone();
        let selection = self.cursor.range();
        let middle = corner.y + LINE_HEIGHT / 2.0;
        let across =
            |part: Range<usize>| [part.start, part.end].map(|offset| corner.x + self.x_of(&galley, text, line, offset));
        let rows = corner.y..=corner.y + LINE_HEIGHT;
        if selection.is_empty() && self.line_of(selection.start) == line {
            painter.rect_filled(Rect::from_x_y_ranges(ui.clip_rect().x_range(), rows), 0, colours.card_shaded);
        } else if selection.start <= range.end && selection.end > range.start {
            let [left, right] = across(selection.clone());
            let past_end = if selection.end > range.end { GAP } else { 0.0 };
            painter.rect_filled(Rect::from_x_y_ranges(left..=right + past_end, rows), 0, colours.selected);
        }
        let small = FontId::proportional(SMALL_TEXT);
        painter.text(pos2(corner.x - 1.5 * GAP, middle), Align2::RIGHT_CENTER, line + 1, small.clone(), colours.weak);
        let mut right = corner.x + galley.size().x;
        if let Some(problem) = problem {
            let (sign, colour) = problems::mark(ui, problem);
            let [from, to] = across(problem.span.range());
            painter.hline(from..=to.max(from + GAP), corner.y + LINE_HEIGHT - 1.5, Stroke::new(1.5, colour));
            let words = format!("{sign} {}", problems::sentence(problem));
            right = painter.text(pos2(right + theme::WIDE, middle), Align2::LEFT_CENTER, &words, small, colour).right();
            let whole = Rect::from_min_max(corner, pos2(right, corner.y + LINE_HEIGHT));
            ui.interact(whole, id().with(line), Sense::hover()).accessible_name(&words).on_hover_text(words);
        }
        self.widest = self.widest.max(right - corner.x);
        painter.galley(pos2(corner.x, middle - galley.size().y / 2.0), galley, colours.text);
    }
}

/// The history keeps only the bytes that differ.
fn typed(file: FileId, old: &str, new: String) -> Command {
    Command::Adjust(Edit { file, range: 0..old.len(), text: new }.into(), "typing")
}
