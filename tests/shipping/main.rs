//! Starting a game and sending it out. `scripts/` checks what needs a browser or an install.

mod export;
mod fusion;
mod gif;
mod new;
mod overwriting;

use assert_cmd::Command;
use std::path::Path;

/// With `folder` as the working folder, and the user's data inside it.
fn fastloop(folder: &Path, arguments: &[&str]) -> assert_cmd::assert::Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fastloop"));
    command.current_dir(folder).env("FASTLOOP_DATA", folder.join("data")).args(arguments).assert()
}

fn fails_with(outcome: assert_cmd::assert::Assert, status: i32, words: &str) {
    let message = String::from_utf8_lossy(&outcome.get_output().stderr).into_owned();
    outcome.code(status);
    assert!(message.contains(words), "{message}");
}

fn printed(outcome: assert_cmd::assert::Assert) -> String {
    String::from_utf8_lossy(&outcome.success().get_output().stdout).into_owned()
}

#[test]
fn the_help_has_examples_and_each_shell_has_completions() {
    let here = Path::new(".");
    assert!(printed(fastloop(here, &["--help"])).contains("fastloop new my-game"));
    assert_eq!(printed(fastloop(here, &["--version"])).trim(), concat!("fastloop ", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(printed(fastloop(here, &["completions", shell])).contains("screenshot"), "{shell}");
    }
}

#[test]
fn the_manual_lists_every_option_of_every_command() {
    let manual = include_str!("../../docs/commands.md");
    let help = |words: &[&str]| printed(fastloop(Path::new("."), words));
    let all = help(&["--help"]);
    let commands =
        all.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|it| it.split_whitespace().next());
    let commands = Vec::from_iter(commands.filter(|&command| command != "help"));
    assert!(commands.len() > 10);
    assert!(manual.contains("| `--no-native` | With any command"));
    for command in commands {
        let row = manual.lines().find(|row| row.starts_with(&format!("| `{command}"))).expect(command);
        let help = help(&[command, "--help"]);
        let options = help.lines().filter(|line| line.trim_start().starts_with('-'));
        for option in options.filter_map(|line| line.split_whitespace().find(|word| word.starts_with("--"))) {
            let is_listed = [' ', '`'].iter().any(|end| row.contains(&format!("`{option}{end}")));
            assert!(
                is_listed || ["--help", "--no-native"].contains(&option),
                "docs/commands.md lacks {command} {option}"
            );
        }
    }
}

#[test]
fn run_and_test_leave_saves_alone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::write(folder.join("game.sheet"), "saved global best\n+ always\n- add 1 to best").unwrap();
    std::fs::write(folder.join("a.replay"), "play \"game.sheet\"\nwait 3\nexpect best = 3").unwrap();
    for _ in 0..2 {
        assert_eq!(printed(fastloop(folder, &["run", ".", "--watch", "best", "--last"])), "frame,best\n60,60\n");
        fastloop(folder, &["test"]).success();
    }
    assert!(!folder.join("data").exists());
}
