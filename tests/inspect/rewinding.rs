//! `why` and `trace` run a frame again with nothing cached, and must still see what `run` saw, under any limit.

use crate::{folder_of, run};
use assert_cmd::Command;
use tempfile::TempDir;

const FRAMES: u64 = 120;

/// Each frame looks at all the ground that earlier ones did, and at some more. Line 12 begins the event.
fn surveying(test: &str) -> TempDir {
    let sheet = format!(
        r#"global found
backdrop "Moor" 16 x 16
    shape polygon 0,0 16,0 16,16 4,16
end backdrop
object "Stake" 6 x 6
    shape circle
end object
level "Wide"
    place "Moor" at 0, 0 size 4000 x 4000
    place "Stake" at 0, 0
end level
+ repeat frame * 9 times
+ {test}
    - add 1 to found
+ repeat 1500 times
    - do nothing
"#
    );
    folder_of(&[("game.sheet", &sheet)])
}

fn least_work_limit(folder: &TempDir) -> u64 {
    let is_enough = |limit: u64| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fastloop"));
        let arguments = format!("run game.sheet --frames {FRAMES} --work-limit {limit}");
        command.current_dir(folder).args(arguments.split(' ')).output().unwrap().status.success()
    };
    let limits: Vec<u64> = (1..1 << 16).collect();
    limits[limits.partition_point(|&limit| !is_enough(limit))]
}

fn check(test: &str) {
    let folder = surveying(test);
    let least = least_work_limit(&folder);
    let ask = |command: &str, limit: u64, status| run(&folder, &format!("{command}|--work-limit|{limit}"), status);
    let running = format!("run|game.sheet|--frames|{FRAMES}|--watch|found");
    let questions = [
        format!("why|game.sheet|--frame|{FRAMES}|--value|found"),
        format!("why|game.sheet|--frame|{FRAMES}|--line|12"),
        format!("trace|game.sheet|--frame|{FRAMES}|--value|found"),
    ];

    let (table, _) = ask(&running, least, 0);
    let found: Vec<u64> = table.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().parse().unwrap()).collect();
    let [.., before, last] = found[..] else { panic!("{table}") };
    assert!(last - before > 500, "{table}");
    let answers = [
        format!("on frame {FRAMES}, found changed from {} to {last}\n", last - 1),
        format!("the event ran {} times on frame {FRAMES}\n", last - before),
        format!("changed found: {} → {last}\n", last - 1),
    ];
    for (question, right) in questions.iter().zip(answers) {
        let (answer, _) = ask(question, least, 0);
        assert!(answer.contains(&right), "{question} should say {right}, and says {answer}");
    }

    // With one unit less the last frame fails, and with a quarter less an earlier one does.
    for limit in [least - 1, least * 3 / 4] {
        let (_, fault) = ask(&running, limit, 1);
        assert_eq!(fault.contains(&format!("frame {FRAMES} is past the work limit")), limit == least - 1, "{fault}");
        for question in &questions {
            let (_, said) = ask(question, limit, 1);
            assert!(said.starts_with(fault.trim_end()), "{question} says {said}, and not {fault}");
        }
    }
}

#[test]
fn a_frame_that_looks_at_single_pixels_comes_back_the_same() {
    check("backdrop at repeat index mod 60 * 64, repeat index / 60 * 64");
}

#[test]
fn a_frame_that_tests_an_instance_comes_back_the_same() {
    check("\"Stake\" overlapping backdrop at offset repeat index mod 60 * 64, repeat index / 60 * 64");
}
