//! The bar above the event sheet, and the menu of what can be done to a selection.

use super::SheetView;
use crate::command::{Command, Commands};
use crate::verbs::{DebugVerb, SheetVerb, Verb, menu_items};
use egui::{Align, ComboBox, Layout, TextEdit, Ui};
use fastloop_document::gestures::rows::Row;
use fastloop_syntax::Role;

impl SheetView {
    pub fn toolbar(&mut self, ui: &mut Ui, commands: &mut Commands) {
        crate::theme::tool_row(ui, 590.0, |ui| {
            use SheetVerb::*;
            for (text, verb) in
                [("+ Event", AddEvent), ("+ Condition", AddCondition), ("+ Action", AddAction), ("+ Group", AddGroup)]
            {
                let button = ui.add_enabled(self.allows(verb), egui::Button::new(text));
                if button
                    .on_hover_text(Verb::from(verb).hint(ui))
                    .on_disabled_hover_text("Select an event first")
                    .clicked()
                {
                    commands.push(Command::Do(verb.into()));
                }
            }
            let own = ui
                .menu_button("+ Phrase", |ui| menu_items(ui, [AddOwnCondition.into(), AddOwnAction.into()], commands));
            own.response.on_hover_text("A condition or an action of your own");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.filters(ui));
        });
    }

    fn filters(&mut self, ui: &mut Ui) {
        let before = self.filter.thing.clone();
        let chosen = self.filter.thing.as_deref().unwrap_or("All objects").to_owned();
        let list = ComboBox::from_id_salt("filter").width(104.0).truncate().selected_text(chosen).show_ui(ui, |ui| {
            ui.selectable_value(&mut self.filter.thing, None, "All objects");
            for name in self.sheet.page.compiled.symbols.things.names() {
                ui.selectable_value(&mut self.filter.thing, Some(name.to_owned()), name);
            }
        });
        list.response.accessible_name("Filter by object");
        let field =
            TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(ui.available_width().min(170.0));
        let field = ui.add(field).accessible_name("Search events");
        if std::mem::take(&mut self.wants_search) {
            field.request_focus();
        }
        if field.changed() || before != self.filter.thing {
            self.refilter();
            self.scroll_to = self.shown.first().copied();
        }
    }

    pub fn allows(&self, verb: SheetVerb) -> bool {
        use SheetVerb::*;
        let row = self.present_row().map(|row| &self.sheet.rows[row]);
        match verb {
            AddEvent | AddGroup | AddOwnCondition | AddOwnAction | Paste | SelectAll => true,
            AddAction | AddChild if self.present_row().is_some_and(|row| self.sheet.only_tests(row)) => false,
            AddCondition | AddAction => row.is_some_and(Row::is_event),
            AddChild => row.is_some_and(|row| row.event.is_some()),
            Negate => self.present_clause().is_some_and(|clause| clause.role == Role::Condition),
            Fold => row.is_some_and(|row| row.is_block() || row.nesting > row.depth),
            _ => self.has_picked(),
        }
    }
}

pub fn menu(ui: &mut Ui, view: &SheetView, commands: &mut Commands) {
    use SheetVerb::*;
    let sections: [&[SheetVerb]; 3] = [
        &[Change, Negate, Disable, Title],
        &[AddCondition, AddAction, AddEvent, AddChild],
        &[Cut, Copy, Paste, Duplicate, Delete],
    ];
    for section in sections {
        for &verb in section {
            Verb::from(verb).menu_item(ui, view.allows(verb), commands);
        }
        ui.separator();
    }
    Verb::Rename.menu_item(ui, true, commands);
    for verb in [DebugVerb::Breakpoint, DebugVerb::Why] {
        Verb::from(verb).menu_item(ui, view.selected().is_some(), commands);
    }
}
