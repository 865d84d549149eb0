//! Any gestures, on generated sheets.

use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::{Design, Owner};
use fastloop_document::gestures::events::{Picked, Place};
use fastloop_document::gestures::level::Level;
use fastloop_document::gestures::rework::{Item, Rework};
use fastloop_document::gestures::rows::Sheet;
use fastloop_document::{Origin, Project};
use fastloop_host::{InMemory, Memory};
use fastloop_program::Point;
use fastloop_syntax::{Block, FileId, Role};
use fastrand::Rng;
use similar::{ChangeTag, TextDiff};
use std::sync::Arc;

fn open(seed: u64) -> Project {
    let sheet = fastloop_testkit::random_sheet(seed);
    let sheet = match seed % 3 {
        0 => format!("\u{feff}{}", sheet.replace('\n', "\r\n")),
        1 => sheet.trim_end().replace("\n+ ", "\n\n// A title\n+   "),
        _ => sheet,
    };
    let files = InMemory::default().with("game.sheet", sheet);
    Project::open(Arc::new(Memory::default()), Origin::BuiltIn { path: "game.sheet".into(), files }).unwrap()
}

/// A gesture's name and edits, and the most lines with words that it may take out and put in.
fn gesture(project: &Project, rng: &mut Rng) -> Option<(&'static str, Change, usize, usize)> {
    let (sheet, design) = (Sheet::new(project.page(FileId::MAIN)), Design::new(project.compiled()));
    let events: Vec<_> = (0..sheet.rows.len()).filter(|&row| sheet.rows[row].is_event()).collect();
    let (index, other) = (*rng.choice(&events)?, *rng.choice(&events)?);
    let (row, place) = (&sheet.rows[index], [Place::Before, Place::After, Place::Inside][rng.usize(..3)](other));
    let (clause, size) = (rng.choice(&row.clauses)?, row.lines().len());
    let (rows, clauses) = (Picked::Rows([index].into()), Picked::Clauses([clause.line].into()));
    let level = Level::of(&design, design.declared(Block::Level).next()?);
    let (number, thing) = (rng.i32(..1000), Owner::Thing("A".into()));
    Some(match rng.u8(..18) {
        0 => ("add an event", sheet.add_event(place, "always"), 0, 2),
        1 => ("add a condition", sheet.add_clause(index, Role::Condition, "g0 > 1", None), 1, 1),
        2 => ("add an action", sheet.add_clause(index, Role::Action, "add 1 to g0", None), 1, 1),
        3 => ("add a group", sheet.add_group(Place::End, &format!("Group {number}")), 0, 2),
        4 => ("write a title", sheet.set_title(index, "Заголовок"), row.title.len(), 1),
        5 => ("negate", sheet.negate(&[row.head].into()), 1, 1),
        6 if clause.role == Role::Action && row.event.is_some() => ("switch an action", sheet.toggle(&clauses), 1, 2),
        6 => return None,
        7 if row.parent.is_none_or(|parent| sheet.rows[parent].event.is_some()) => {
            ("switch an event", sheet.toggle(&rows), size, size + 1)
        }
        7 => return None,
        8 => ("delete a clause", sheet.delete(&clauses), 1, 1),
        9 => ("delete an event", sheet.delete(&rows), size, 1),
        10 => ("duplicate", sheet.duplicate(&rows), 0, size),
        11 => ("move", sheet.move_rows(&[index].into(), place)?, size + 1, size + 1),
        12 => {
            // The body of a condition gains `do nothing`.
            let lacks_action = row.clauses.iter().all(|clause| clause.role == Role::Condition);
            (
                "paste",
                sheet.paste(&Sheet::of_text(&sheet.copy(&rows))?, None, place),
                0,
                size + usize::from(lacks_action),
            )
        }
        13 => ("add a value", design.add_value(&thing, &format!("value{}", number.unsigned_abs())).ok()?, 0, 1),
        14 => ("declare", design.declare(Block::Object, &format!("Thing {number}")).ok()?, 0, 3),
        15 => (
            "place",
            level.rework(&Rework { added: vec![Item::thing("A", Point::new(number, 3), 0)], ..Rework::default() }),
            0,
            1,
        ),
        _ => {
            let mut items = level.body.spots().filter_map(|spot| Some((spot, level.item(spot)?)));
            let (spot, mut item) = items.find(|(_, item)| item.name == "A")?;
            item.at = Point::new(number, 7);
            item.set_value("v", rng.bool().then(|| "3".into()));
            (
                "drag, and set an instance's value",
                level.rework(&Rework { rewritten: vec![(spot, item)], ..Rework::default() }),
                1,
                1,
            )
        }
    })
}

/// How many lines with words are taken out and put in. The last line may gain or lose its end.
fn difference(before: &str, after: &str) -> (usize, usize) {
    let lines = |text| str::lines(text).filter(|line| !line.trim().is_empty()).collect::<Vec<_>>();
    let (before, after) = (lines(before), lines(after));
    let diff = TextDiff::from_slices(&before, &after);
    let count = |tag| diff.iter_all_changes().filter(|change| change.tag() == tag).count();
    (count(ChangeTag::Delete), count(ChangeTag::Insert))
}

#[test]
fn gestures_change_only_the_lines_that_they_must_and_undo_gives_back_every_byte() {
    let mut made = 0;
    for seed in 0..12 {
        let (mut project, mut rng) = (open(seed), Rng::with_seed(seed));
        let mut texts = vec![project.text(FileId::MAIN).clone()];
        for _ in 0..15 {
            let Some((name, change, most_out, most_in)) = gesture(&project, &mut rng) else { continue };
            project.apply(change, None).unwrap();
            project.settle();
            let (before, after) = (texts.last().unwrap(), project.text(FileId::MAIN));
            let (taken_out, put_in) = difference(before, after);
            let shown = || TextDiff::from_lines(before.as_str(), after.as_str()).unified_diff().to_string();
            assert!(taken_out <= most_out && put_in <= most_in, "seed {seed}, {name}\n{}", shown());
            assert!(
                Sheet::new(project.page(FileId::MAIN)).is_readable(project.compiled()),
                "seed {seed}, {name}\n{}",
                shown()
            );
            let windows_ends = if seed % 3 == 0 { after.matches('\n').count() } else { 0 };
            assert_eq!(after.matches("\r\n").count(), windows_ends, "seed {seed}, {name}");
            if before != after {
                texts.push(after.clone());
                made += 1;
            }
        }
        for text in texts.iter().rev().skip(1) {
            project.undo();
            assert_eq!(project.text(FileId::MAIN), text, "seed {seed}");
        }
        assert!(!project.can_undo() && !project.has_unsaved_changes());
        while project.can_redo() {
            project.redo();
        }
        assert_eq!(Some(project.text(FileId::MAIN)), texts.last());
    }
    assert!(made > 120);
}
