//! What a running game keeps when it is carried into an edited sheet.

use crate::{load, played};
use fastloop_program::Point;
use fastloop_runtime::Input;

const OWNERS: &str = r#"
    object "Cart" 4 x 4
    end object
    object "Boat" 4 x 4
    end object
    + start of level
        - create "Cart" at 0, 0
        - create "Boat" at 0, 50
"#;

fn flags(events: &str) -> String {
    format!("object \"Flag\" 1 x 1\nend object\n{events}")
}

#[test]
fn an_attachment_follows_its_owner_to_another_place_in_the_sheet_and_lets_go_of_one_that_is_gone() {
    let attaching =
        |owner: &str| format!("- create \"Flag\" at 1, 2 from \"{owner}\"\n- attach \"Flag\" to \"{owner}\"\n");
    let before = played(&flags(&format!("{OWNERS}{}{}", attaching("Cart"), attaching("Boat"))), 0, 1);
    let edited = flags(
        "object \"Boat\" 4 x 4\nend object\n+ always\n- add 5 to X position(\"Boat\")\n+ never\n- detach \"Flag\"",
    );
    let mut world = before.carried_over(load(&edited).unwrap().game);
    world.run_frame(Input::default()).unwrap();
    let flags = world.instances().take(2).map(|flag| (world.position(flag), world.attached_to(flag).is_some()));
    assert_eq!(Vec::from_iter(flags), [(Point::new(1, 2), false), (Point::new(6, 52), true)]);
}

#[test]
fn a_constant_takes_its_new_value() {
    let world = played("constant speed = 1", 0, 1).carried_over(load("constant speed = 1 + 1").unwrap().game);
    assert_eq!(world.register(world.program().globals[0].register).to_string(), "2");
}
