//! Endless frames meet the work limit under every command, and long ones do no more work than they need.

use crate::{folder_of, run};
use tempfile::TempDir;

const LIMIT: u64 = 1_000_000;

/// `passes` of a loop that runs `events`. Line 4 starts it, and the event on line 5 counts.
fn looping(passes: i32, events: &str) -> TempDir {
    let sheet = format!(
        r#"global passes
global hits
+ always
    - start fastloop("again") {passes} times
+ on loop "again"
    - add 1 to passes
object "Dust" 2 x 2
end object
object "Rock" 2 x 2
end object
level "Field"
    place "Rock" at 50, 50
end level
{events}"#
    );
    folder_of(&[("game.sheet", &sheet)])
}

const MAKING_AND_DESTROYING: &str = r#"+ on loop "again"
    - create "Dust" at 0, 0
    - destroy "Dust"
+ on loop "again"
+ "Dust" overlapping "Rock"
    - add 1 to hits
"#;

fn testing_a_family(members: usize) -> String {
    let mut text = "family \"Kinds\"\nend family\n".to_owned();
    for member in 0..members {
        text += &format!("object \"Kind {member}\" 2 x 2\n    in family \"Kinds\"\nend object\n");
    }
    text + "+ on loop \"again\"\n+ \"Rock\" overlapping \"Kinds\"\n    - add 1 to hits\n"
}

/// So many specks, with a condition and an action of their own.
fn among_specks(count: usize, events: &str) -> String {
    format!(
        r#"+ start of level
+ repeat {count} times
    - create "Dust" at 0, 0
condition "Dust" is far
+ X position > 9
end condition
action shake "Dust"
+ always
    - toggle Y position
end action
{events}"#
    )
}

const TURNS: &str = "group \"G\" for each \"Dust\"\n+ on loop \"again\"\n    - add 1 to hits\nend group";
const TESTS: &str = "+ on loop \"again\"\n+ \"Dust\" is far\n    - add 1 to hits";
const USES: &str = "+ on loop \"again\"\n    - shake \"Dust\"";
const WAITS: &str = "+ on loop \"again\"\n+ selected count(\"Dust\") > 0\n    - wait 1 frames";

/// Gives the answer.
#[track_caller]
fn meets_the_limit(folder: &TempDir, command: &str) -> String {
    let (answer, message) = run(folder, &format!("{command}|--work-limit|{LIMIT}"), 1);
    let says_where =
        message.contains(&format!("frame 1 is past the work limit of {LIMIT}")) && message.contains("game.sheet:4:");
    assert!(says_where, "{command}: {message}");
    answer
}

fn passes_before_the_limit(folder: &TempDir) -> u64 {
    let answer = meets_the_limit(folder, "why|game.sheet|--frame|1|--value|passes");
    answer.lines().next().and_then(|line| line.rsplit(' ').next()?.parse().ok()).expect(&answer)
}

#[test]
fn an_endless_loop_meets_the_limit_under_every_command() {
    for events in ["", MAKING_AND_DESTROYING, &testing_a_family(100)] {
        let folder = looping(-1, events);
        meets_the_limit(&folder, "run|game.sheet|--frames|1");
        meets_the_limit(&folder, "trace|game.sheet|--frame|1|--line|3");
        let (answer, _) = run(&folder, &format!("explore|game.sheet|--reach|hits = 1|--work-limit|{LIMIT}"), 3);
        assert!(answer.starts_with("undecided") && answer.ends_with("past the work limit\n"), "{answer}");
        let answer = meets_the_limit(&folder, "why|game.sheet|--frame|1|--line|5");
        let ran = format!("game.sheet:5: the event ran {} times on frame 1\n", passes_before_the_limit(&folder));
        assert!(answer.starts_with(&ran), "{answer}");
    }
}

#[test]
fn making_an_instance_and_going_through_a_family_are_paid_for() {
    let passes = |events: &str| passes_before_the_limit(&looping(-1, events));
    assert!(passes(MAKING_AND_DESTROYING) < passes("") / 4);
    assert!(passes(&testing_a_family(200)) < passes(&testing_a_family(2)) / 5);
}

#[test]
fn each_turn_each_use_and_each_instance_that_waits_is_paid_for() {
    for events in [TURNS, TESTS, USES, WAITS] {
        let [few, many] = [2, 2000].map(|count| passes_before_the_limit(&looping(-1, &among_specks(count, events))));
        assert!(many < few / 20, "{few} passes and {many} of:\n{events}");
    }
}

/// Going through the destroyed on each pass would be billions of looks.
#[test]
fn instances_destroyed_earlier_in_the_frame_add_no_work() {
    for passes in [1000, 100_000] {
        let command = format!("run|game.sheet|--frames|1|--last|--watch|passes|--work-limit|{}", passes * 100);
        let (table, _) = run(&looping(passes, MAKING_AND_DESTROYING), &command, 0);
        assert!(table.ends_with(&format!("1,{passes}\n")), "{table}");
    }
}

#[test]
fn a_family_that_overlaps_itself_does_work_by_its_size_and_not_by_its_square() {
    for members in [100, 1000] {
        let mut sheet = "global hits\nfamily \"All\"\nend family\n".to_owned();
        let mut places = String::new();
        for member in 0..members {
            sheet += &format!("object \"{member}\" 4 x 4\n    in family \"All\"\nend object\n");
            places += &format!("    place \"{member}\" at {}, 0\n", member / 2 * 10);
        }
        sheet += &format!("level \"Row\"\n{places}end level\n");
        sheet += "+ \"All\" overlapping \"All\"\n    - set hits to selected count(\"All\")\n";
        let command = format!("run|game.sheet|--frames|1|--last|--watch|hits|--work-limit|{}", members * 50);
        let (table, _) = run(&folder_of(&[("game.sheet", &sheet)]), &command, 0);
        assert!(table.ends_with(&format!("1,{members}\n")), "{table}");
    }
}
