//! Drawing the one line of a row that is no event: a group, a sheet's own phrase, or an included file.

use super::clause::problem_on;
use super::{Pass, SheetView};
use crate::command::{Command, Commands, RunCommand};
use crate::theme::{self, BODY_TEXT, GAP, RADIUS, SMALL_TEXT, TIGHT};
use crate::views::{problems, spot};
use crate::words::shortened;
use egui::{Align2, Color32, FontId, Id, Popup, Pos2, Rect, Response, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use fastloop_debugger::{Followed, Identity};
use fastloop_document::gestures::rows::{Row, RowKind};
use fastloop_syntax::Block;
use std::path::Path;

const MARK_WIDTH: f32 = 26.0;

impl SheetView {
    pub(super) fn heading(&mut self, ui: &Ui, index: usize, body: Rect, pass: &mut Pass<'_>) {
        let row = &self.sheet.rows[index];
        let colours = theme::colours(ui);
        let folded = self.is_folded(index);
        let arrow = if folded { "▶" } else { "▼" };
        let mut remarks = Vec::new();
        let (mark, name, colour) = match &row.kind {
            RowKind::Group { name, .. } => (arrow, shortened(name).into_owned(), colours.text),
            RowKind::Phrase { role, heading } => {
                remarks.push(format!("your own {}", Block::of_phrase(*role).keyword()));
                (arrow, shortened(self.sheet.page.slice(*heading)).replace('"', ""), colours.keyword)
            }
            RowKind::Include(_) if let Some(run) = self.folded_includes(index) => {
                let stem = |row: &Row| match &row.kind {
                    RowKind::Include(path) => Some(Path::new(path).file_stem()?.to_string_lossy().into_owned()),
                    _ => None,
                };
                remarks.push(Vec::from_iter(self.sheet.rows[run.clone()].iter().filter_map(stem)).join(", "));
                ("▶", format!("{} included sheets", run.len()), colours.accent)
            }
            RowKind::Include(path) => {
                remarks.push("included here · double-click to open".into());
                (
                    if self.includes_from(index).is_some() { "▼" } else { "→" },
                    shortened(path).into_owned(),
                    colours.accent,
                )
            }
            RowKind::Event | RowKind::Comment | RowKind::Stray => {
                remarks.push("cannot be read".into());
                ("✗", self.label(index), colours.bad)
            }
        };
        if folded {
            let events = self.sheet.rows[index..row.end_row].iter().filter(|row| row.is_event());
            remarks.push(format!("events: {}", events.count()));
        }

        let painter = ui.painter().with_clip_rect(body.intersect(ui.clip_rect()));
        let at = body.left_center();
        painter.rect_filled(body, RADIUS, if row.is_block() { colours.control } else { colours.card });
        painter.text(at + vec2(MARK_WIDTH / 2.0, 0.0), Align2::CENTER_CENTER, mark, FontId::proportional(9.0), colour);
        let name =
            painter.text(at + vec2(MARK_WIDTH, 0.0), Align2::LEFT_CENTER, name, theme::bold(ui, BODY_TEXT), colour);
        let mut next = name.right_center() + vec2(GAP, 0.0);
        if let RowKind::Group { for_each, .. } = &row.kind
            && (for_each.is_some() || self.sheet.own_in(index).is_none())
        {
            next = self.for_each_chooser(ui, index, for_each.as_deref(), next, pass.commands);
        }
        if let RowKind::Group { inactive, level, .. } = &row.kind {
            next = self.start_chooser(ui, index, (*inactive, level.as_deref()), next, pass.commands);
        }
        if let Some(followed) = self.followed_in(index, pass) {
            next = self.instance_chooser(ui, index, followed, next, pass.commands);
        }
        let rows = &self.sheet.rows[self.folded_includes(index).unwrap_or(index..index + 1)];
        let (remark, colour) = match rows.iter().find_map(|row| problem_on(&self.sheet, row.head, pass.problems)) {
            Some(problem) => {
                let (sign, colour) = problems::mark(ui, problem);
                let words = format!("{sign} {}", problems::sentence(problem));
                let place = ui.interact(body.with_min_x(next.x), Id::unique(("problem", index)), Sense::hover());
                place.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &words));
                place.on_hover_text(&words);
                (words, colour)
            }
            None => (remarks.join(" · "), colours.weak),
        };
        painter.text(next, Align2::LEFT_CENTER, remark, FontId::proportional(SMALL_TEXT), colour);

        let label = || format!("{} {}", if folded { "Unfold" } else { "Fold" }, self.label(index));
        if row.is_block()
            && spot(ui, body.with_max_x(body.left() + MARK_WIDTH), Id::unique(("fold", index)), label).clicked()
        {
            self.fold(index);
        }
        if self.includes_from(index).is_some() {
            let lists = self.lists_includes;
            let handle = if lists { body.with_max_x(body.left() + MARK_WIDTH) } else { body };
            let label = || format!("{} the included sheets", if lists { "Fold" } else { "Unfold" });
            if spot(ui, handle, Id::unique(("includes", index)), label).clicked() {
                self.selection = Default::default();
                self.list_includes(!lists);
            }
        }
    }

    /// The instance that is shown under the heading of a `for each` group or a phrase.
    pub(super) fn followed_in<'a>(&self, index: usize, pass: &Pass<'a>) -> Option<&'a Followed> {
        let rows = &self.sheet.rows;
        if !matches!(rows[index].kind, RowKind::Group { for_each: Some(_), .. } | RowKind::Phrase { .. }) {
            return None;
        }
        let is_phrase = |row: usize| matches!(rows[row].kind, RowKind::Phrase { .. });
        let is_own = |&row: &usize| !self.sheet.ancestors(row).take_while(|&above| above != index).any(is_phrase);
        let event = (index + 1..rows[index].end_row).filter(is_own).find_map(|row| rows[row].event)?;
        pass.decorations.followed(event)
    }

    /// Gives where the line goes on.
    fn instance_chooser(&self, ui: &Ui, index: usize, followed: &Followed, at: Pos2, commands: &mut Commands) -> Pos2 {
        let colours = theme::colours(ui);
        let name = |one: &Identity| format!("{} {}", shortened(&one.object), one.id);
        let shown = name(&followed.own);
        let (words, colour, hint) = if followed.is_in_its_turn {
            (format!("{shown}'s turn"), colours.warning, "The marks and values below are those of this instance.")
        } else {
            (format!("showing {shown} ▾"), colours.good, "The marks and values below are one instance's. Choose whose.")
        };
        let label = || format!("{} shows {shown}", self.label(index));
        let chooser = chip(ui, at, words, colour, Id::unique(("instance", index)), label);
        if !followed.is_in_its_turn {
            Popup::menu(&chooser).show(|ui| {
                ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    for one in &followed.among {
                        if ui.selectable_label(*one == followed.own, format!("Show {}", name(one))).clicked() {
                            commands.push(RunCommand::FollowInstance(one.id).into());
                        }
                    }
                    if followed.among.is_empty() {
                        ui.weak("None has had a turn in this frame.");
                    }
                });
            });
        }
        chooser.on_hover_text(hint).rect.right_center() + vec2(TIGHT, 0.0)
    }

    /// `start` is whether it starts switched off, and the one level in which it starts on. Gives where the line goes on.
    fn start_chooser(&self, ui: &Ui, index: usize, start: (bool, Option<&str>), at: Pos2, out: &mut Commands) -> Pos2 {
        let colours = theme::colours(ui);
        let in_words = |start: (bool, Option<&str>)| match start {
            (_, Some(level)) => format!("on in {} alone", shortened(level)),
            (true, None) => "starts switched off".to_owned(),
            (false, None) => "starts on".to_owned(),
        };
        let colour = if start == (false, None) { colours.weak } else { colours.accent };
        let label = || format!("How {} starts", self.label(index));
        let chooser = chip(ui, at, format!("{} ▾", in_words(start)), colour, Id::unique(("start", index)), label);
        Popup::menu(&chooser).show(|ui| {
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                let levels = self.sheet.page.compiled.symbols.levels.names().map(|level| (false, Some(level)));
                for choice in [(false, None), (true, None)].into_iter().chain(levels) {
                    if ui.selectable_label(choice == start, in_words(choice)).clicked() && choice != start {
                        out.push(Command::Edit(self.sheet.set_group_start(index, choice.0, choice.1)));
                    }
                }
            });
        });
        chooser.rect.right_center() + vec2(TIGHT, 0.0)
    }

    /// Gives where the line goes on.
    fn for_each_chooser(&self, ui: &Ui, index: usize, owner: Option<&str>, at: Pos2, commands: &mut Commands) -> Pos2 {
        let colours = theme::colours(ui);
        let (words, colour) = match owner {
            Some(owner) => (format!("for each {} ▾", shortened(owner)), colours.accent),
            None => ("runs once ▾".to_owned(), colours.weak),
        };
        let label = || format!("Who {} runs for", self.label(index));
        let chooser = chip(ui, at, words, colour, Id::unique(("for each", index)), label);
        let rect = chooser.rect;
        Popup::menu(&chooser).show(|ui| {
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                let subjects = self.sheet.page.compiled.symbols.named_subjects();
                for choice in std::iter::once(None).chain(subjects.map(|(_, subject)| Some(subject.name.as_str()))) {
                    let words = choice.map_or("Once".to_owned(), |name| format!("For each {}", shortened(name)));
                    if ui.selectable_label(choice == owner, words).clicked() && choice != owner {
                        commands.push(Command::Edit(self.sheet.set_for_each(index, choice)));
                    }
                }
            });
        });
        chooser.on_hover_text("A group can run for each instance of an object in turn. Its events call that one self.");
        rect.right_center() + vec2(TIGHT, 0.0)
    }
}

/// Small words in a heading, to be clicked.
pub(super) fn chip(ui: &Ui, at: Pos2, words: String, colour: Color32, id: Id, label: impl Fn() -> String) -> Response {
    let words = ui.painter().layout_no_wrap(words, FontId::proportional(SMALL_TEXT), colour);
    let rect = Align2::LEFT_CENTER.anchor_size(at, words.size() + vec2(2.0 * TIGHT, TIGHT));
    let chip = spot(ui, rect, id, label);
    if chip.hovered() {
        ui.painter().rect_filled(rect, RADIUS, theme::colours(ui).hover);
    }
    ui.painter().galley(rect.center() - words.size() / 2.0, words, colour);
    chip
}
