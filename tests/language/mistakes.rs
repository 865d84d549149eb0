//! What a newcomer is told. Each mistake costs one error, whose words are in the snapshot.

use fastloop_compiler::compile;
use fastloop_host::InMemory;
use std::fmt::Write;
use std::path::Path;

const GAME: &str = r#"global score
global name = "Ada"
object "Player" 16 x 16
    value speed
end object
object "Coin" 8 x 8
end object
backdrop "Wall" 16 x 16
end backdrop
level "Meadow"
end level
"#;

/// Lines are parted by `;;`.
const MISTAKES: &[&str] = &[
    "always;;- add 1 to score",
    "+ always;;add 1 to score",
    "if score > 3;;- end game",
    "+ if score > 3;;- end game",
    "+ when score > 3;;- end game",
    "+ score > 3 then;;- end game",
    "+ score > 3 and score < 9;;- end game",
    "+ score < 3 or score > 9;;- end game",
    "+ score > 3 && score < 9;;- end game",
    "+ 3 < score < 9;;- end game",
    "+ score => 3;;- end game",
    "+ score is 3;;- end game",
    "+ score is greater than 3;;- end game",
    "+ score;;- end game",
    "+ alwys;;- end game",
    "+ always;;+ add 1 to score",
    "+ always;;- score > 3",
    "+ always;;- score = 5",
    "+ always;;- score += 1",
    "+ always;;- score++",
    "+ always;;- set score = 5",
    "+ always;;- set score 5",
    "+ always;;- add 1 score",
    "+ always;;- add score to 1",
    "+ always;;- subtract 1 to score",
    "+ always;;- increase score by 1",
    "+ always;;- add 1 to score;",
    "+ always;;- add 1,5 to score",
    "+ score > 1,5;;- end game",
    "+ always;;- set score to 10 % 3",
    "+ always;;- set score to 2(score + 1)",
    "+ always;;- set score to score +",
    "+ always;;- set score to random(1, 6)",
    "+ always;;- set score to random",
    "+ always;;- set score to sqr(4)",
    "+ always;;- set score to 3000000000",
    "+ always;;- set score to true",
    "+ always;;- set name to Bob",
    "+ always;;- set name to 'Bob'",
    "+ always;;- set name to \"Score: \" + score",
    "+ always;;- add 1 to speed",
    "+ always;;- add 1 to Player.speed",
    "+ always;;- add 1 to sped(\"Player\")",
    "+ always;;- add 1 to speed(\"Coin\")",
    "+ always;;- add 1 to score(\"Player\")",
    "+ always;;- add 1 to X position",
    "+ always;;- destroy Coin",
    "+ always;;- destroy \"Coins\"",
    "+ always;;- destroy \"Wall\"",
    "+ always;;- delete \"Coin\"",
    "+ always;;- create \"Coin\"",
    "+ always;;- create \"Coin\" at (10, 20)",
    "+ always;;- move \"Player\" to 10, 20",
    "+ always;;- set colour(\"Player\") to red",
    "+ always;;- go to level 2",
    "+ always;;- start fastloop(\"move\") 5",
    "+ always;;- start fastloop(move) 5 times",
    "+ on loop move;;- end game",
    "+ Player overlapping Coin;;- end game",
    "+ \"Player\" touches \"Coin\";;- end game",
    "+ \"Player\" is not overlapping \"Coin\";;- end game",
    "+ \"Player\" is standing on \"Coin\";;- end game",
    "+ \"Player\" overlapping ground;;- end game",
    "+ player presses jump;;- end game",
    "+ player presses space;;- end game",
    "+ player presses \"Z\";;- end game",
    "+ player presses fire1;;- end game",
    "+ repeat while right;;- end game",
    "+ key \"Z\" pressed;;- end game",
    "+ every 2 seconds;;- end game",
    "+ start of game;;- end game",
    "+ score > 1;;+ on loop \"move\";;- end game",
    "+ else;;- end game",
    "- end game",
    "# a comment",
    "object Enemy 16 x 16;;end object",
    "object \"Enemy\";;end object",
    "object \"Enemy\" 16, 16;;end object",
    "object \"Enemy\" 16 x 16;;+ always;;- end game",
    "object \"Enemy\" 16 x 16;;colour red;;end object",
    "object \"Enemy\" 16 x 16;;speed = 3;;end object",
    "object \"Enemy\" 16 x 16;;end",
    "value lives = 3",
    "global lives: 3",
    "global gravity = 0,5",
    "global time to live = 3",
    "global 2nd try",
    "place \"Player\" at 0, 0",
    "level \"Cave\";;place \"Player\" 10, 20;;end level",
    "level \"Cave\";;grid 16 x 16;;|#|;;end level",
    "level \"Cave\";;key # \"Wall\";;|#|;;end level",
    "group \"Jumping\";;+ always;;- end game",
    "+ always;;- destroy self",
    "+ X position(self) > 0;;- end game",
    "group \"G\" for each \"Wall\";;end group",
    "group \"G\" for each Player;;end group",
    "group \"G\" for each \"Player\";;group \"H\" for each \"Coin\";;end group;;end group",
    "group \"G\" for each \"Coin\";;+ speed > 0;;- end game;;end group",
    "group \"G\" for each \"Player\";;+ sped > 0;;- end game;;end group",
    "group \"G\" for each \"Player\";;+ always;;- set score to self;;end group",
    "+ score > 0;;- end game;;group \"G\" for each \"Player\";;+ else;;- end game;;end group",
    "+ always;;- let a = 1;;+ a > 0;;- end game",
    "+ always;;- let a = 1;;- let a = 2",
    "+ always;;- let a to 1",
    "+ always;;- let a = 1;;- set a to \"one\"",
    "+ always;;- set score to call \"F\"",
    "+ always;;- return 1",
    "+ always;;- wait 10",
    "+ always;;- wait 2 seconds",
    "+ on call \"F\";;- wait 1 frames;;- return 1",
    "+ repeat 2 times;;- wait 1 frames;;- break",
    "condition \"Player\" is fast;;end condition",
    "condition \"Player\" is fast;;+ speed > 3;;- end game;;end condition",
    "condition \"Player\" is fast;;+ speed > 3",
    "condition \"Player\" is near \"Coin\";;+ always;;end condition",
    "condition \"Player\" is > {limit};;+ always;;end condition",
    "condition not ready;;+ always;;end condition",
    "action push \"Player\" {dx} {dy};;end action",
    "action push \"Player\" by {dx;;end action",
    "action stop \"Player\";;+ start of level;;- set speed to 0;;end action",
    "action stop \"Player\";;+ always;;- return 1;;end action",
    "action brake \"Player\";;end action;;+ always;;- brake \"Coin\"",
    "action brake \"Player\";;end action;;+ always;;- brak \"Player\"",
    "condition \"Player\" is fast;;+ speed > 3;;end condition;;+ \"Player\" is not fast;;- end game",
    "action slow \"Player\" by {amount};;+ always;;- subtract amount from speed;;- add amount to score;;end action;;+ always;;- slow \"Player\" by 1;;- slow \"Player\" by \"lots\"",
    "action slow \"Player\" by amount;;+ always;;- subtract amount from speed;;end action",
    "group \"G\" for each \"Player\";;+ X position(\"self\") > 3;;- end game;;end group",
    "+ \"Player\" cannot see \"Coin\";;- end game",
    "+ on call \"f\";;- return 1;;+ always;;- set score to f(1)",
    "group \"G\" for each \"Player\";;+ always;;- set position to 1, 2;;end group",
    "family \"F\";;end family;;object \"A\" 2 x 2;;in family \"F\";;value angle;;end object;;+ angle(\"F\") > 1;;- end game",
    "+ always;;- draw line from 0, 0 to 5, 5",
    "+ always;;- set score to factorial(2)",
    "global `slide from`;;+ always;;- set slide from to 1",
];

#[test]
fn each_mistake_gets_one_error_that_leads_to_the_fix() {
    let mut answers = String::new();
    for mistake in MISTAKES {
        let sheet = format!("{GAME}{}\n", mistake.replace(";;", "\n"));
        let compiled = compile(Path::new("game.sheet"), &InMemory::default().with("game.sheet", sheet)).unwrap();
        writeln!(answers, "{}", mistake.replace(";;", "\n")).unwrap();
        for error in compiled.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()) {
            writeln!(
                answers,
                "    at `{}`: {}\n    {}",
                compiled.sources.text(error.span).str,
                error.message,
                error.help.replace('\n', "\n        ")
            )
            .unwrap();
        }
        answers.push('\n');
    }
    insta::assert_snapshot!("answers", answers);
    assert_eq!(answers.matches("\n    at `").count(), MISTAKES.len());
}
