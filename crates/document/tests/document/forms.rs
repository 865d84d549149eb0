//! The whole vocabulary, as the picker offers it.

use fastloop_compiler::vocabulary::{built_ins, phrases};
use fastloop_document::gestures::form::{Form, Holds, Trial, Wording};
use fastloop_document::gestures::rows::Sheet;
use fastloop_host::InMemory;
use fastloop_syntax::{Role, SlotKind};
use std::collections::BTreeSet;

const ROLES: [Role; 2] = [Role::Condition, Role::Action];
const GAME: &str = r#"global score = 0
list "Waves" = 1, 2
grid "Board" 2 x 2

object "Hero"
    value speed = 0
    point "Hand" at 0, 0
    ink a #ffffff
    |a|
    animation "Walk"
    |a|
end object

level "Yard"
end level

+ always
    - do nothing
"#;

fn game() -> Sheet {
    let sheet = Sheet::of_text(GAME).unwrap();
    assert_eq!(sheet.page.compiled.diagnostics, []);
    sheet
}

fn offered(sheet: &Sheet, role: Role, object: Option<&str>) -> Vec<Form> {
    Form::offered(&sheet.page.compiled, role, object, None)
}

/// Every field is filled, with a name that the form offers where it has any.
fn filled(sheet: &Sheet, mut form: Form) -> Form {
    for index in 0..form.fields.len() {
        let slot = &form.slots()[index];
        let offered = form.names_for(index, &sheet.page.compiled, None).into_iter().next();
        assert!(offered.is_some() || matches!(Holds::of(slot), None | Some(Holds::Sound)), "{}", form.summary());
        let usual = match slot.kind {
            _ if !form.fields[index].is_empty() => continue,
            SlotKind::Object | SlotKind::Thing => "Hero",
            SlotKind::Number | SlotKind::Count | SlotKind::Value | SlotKind::Values => "1",
            SlotKind::Text => "\"speed\"",
            SlotKind::Control | SlotKind::Controls => "left",
            SlotKind::Condition => "score < 1",
            SlotKind::Settings => "speed = 1",
            SlotKind::Colour => "#102030",
            _ => "score",
        };
        form.fields[index] = offered.unwrap_or(usual.into());
    }
    form
}

#[test]
fn each_phrase_has_a_form_whose_words_are_read_as_a_phrase_again() {
    let sheet = game();
    for role in ROLES {
        let forms = offered(&sheet, role, None);
        for phrase in phrases(role) {
            let form = forms.iter().find(|form| matches!(form.phrase, Wording::BuiltIn(its) if its == phrase));
            let words = filled(&sheet, form.unwrap_or_else(|| panic!("{phrase:?} has no form")).clone()).words();
            let read = Form::read(&sheet.page.compiled, role, &words, None);
            assert_eq!(read.map(|form| form.words()), Some(words));
        }
    }
}

#[test]
fn each_property_that_can_be_set_has_an_action_that_compiles() {
    let sheet = game();
    let trial = Trial::new(&sheet, None, Some(0), usize::MAX, Role::Action);
    for property in built_ins().filter(|phrase| phrase.can_be_set()) {
        let is_of_object = property.pattern().slots.iter().any(|slot| slot.kind == SlotKind::Object);
        let starts = ["(", " to "].map(|next| format!("set {}{next}", property.name()));
        let forms = offered(&sheet, Role::Action, is_of_object.then_some("Hero"));
        let is_its = |form: &Form| starts.iter().any(|start| form.summary().starts_with(start));
        let mut form = filled(&sheet, forms.into_iter().rfind(is_its).unwrap_or_else(|| panic!("{property:?}")));
        if property.name().starts_with("text") {
            *form.fields.last_mut().unwrap() = "\"words\"".into();
        }
        let trouble = trial.error(&form.words(), &InMemory::default());
        assert_eq!(trouble.map(|trouble| trouble.error.message), None, "{}", form.words());
    }
}

#[test]
fn each_field_is_called_by_what_it_holds() {
    let sheet = game();
    let mut vague = Vec::new();
    for form in ROLES.into_iter().flat_map(|role| offered(&sheet, role, None)) {
        let captions: BTreeSet<_> = (0..form.fields.len()).map(|index| form.caption(index)).collect();
        let is_vague = |caption: &String| {
            let is_letter = caption.len() == 1 && caption != "X" && caption != "Y";
            is_letter || caption.contains(['.', '…', '#']) || ["Number", "Run", "Thing", "Target"].contains(&&**caption)
        };
        if captions.len() < form.fields.len() || captions.iter().any(is_vague) {
            vague.push(format!("{}: {captions:?}", form.summary()));
        }
    }
    assert!(vague.is_empty(), "{vague:#?}");
}

#[test]
fn a_form_takes_over_the_fields_of_one_that_was_given_up() {
    let sheet = game();
    let compiled = &sheet.page.compiled;
    let taken = |role, earlier: &str, object, start: &str| {
        let earlier = Form::read(compiled, role, earlier, None).unwrap();
        let mut forms = offered(&sheet, role, object).into_iter();
        let mut form = forms.find(|form| form.summary().contains(start)).unwrap();
        form.take_fields_of(&earlier, compiled, None);
        form.words()
    };
    assert_eq!(
        taken(Role::Condition, r#""Hero" collides with "Coin""#, None, "is next to"),
        r#""Hero" is next to "Coin""#
    );
    assert_eq!(
        taken(Role::Condition, r#""Hero" collides with ladder"#, Some("Coin"), "is next to"),
        r#""Coin" is next to ladder"#
    );
    assert_eq!(taken(Role::Action, r#"play music "a.ogg""#, None, "› once"), r#"play music "a.ogg" once"#);
}

#[test]
fn the_words_that_people_try_find_what_they_mean_first() {
    let sheet = game();
    for (role, object, search, meant) in [
        (Role::Condition, Some("Hero"), "collision", "Hero collides with"),
        (Role::Condition, Some("Hero"), "touch", "Hero collides with"),
        (Role::Condition, Some("Hero"), "on ground", "Hero is standing on"),
        (Role::Condition, Some("Hero"), "off screen", "Hero is outside the screen"),
        (Role::Condition, None, "current level", "level name ="),
        (Role::Condition, None, "level is", "level name ="),
        (Role::Condition, None, "keyboard", "player presses"),
        (Role::Condition, None, "seconds", "every"),
        (Role::Condition, Some("Hero"), "how many", "count(Hero) ="),
        (Role::Action, Some("Hero"), "mirror", "set X flip(Hero) to"),
        (Role::Action, Some("Hero"), "rotate", "set angle(Hero) to"),
        (Role::Action, Some("Hero"), "Killed", "destroy Hero"),
        (Role::Action, None, "shake", "set view offset X to"),
        (Role::Action, None, "spawn", "create"),
        (Role::Action, None, "add score", "add ‹amount› to score"),
    ] {
        let forms = offered(&sheet, role, object);
        let best = forms.iter().filter(|form| form.fit(search).is_some()).min_by_key(|form| form.fit(search));
        let best = best.map(Form::summary).unwrap_or_default();
        assert!(best.starts_with(meant), "{search} finds {best:?}");
    }
    assert!(offered(&sheet, Role::Action, None).iter().all(|form| form.fit("xylophone").is_none()));
}
