//! What the screen shows under a zoom and an offset.

use crate::played;
use fastloop_render::{Picture, Renderer};

#[test]
fn the_level_is_zoomed_and_shifted_and_what_is_fixed_is_not() {
    let sheet = r#"
        screen 8 x 4
        background #000000
        object "Dot" 1 x 1
            colour #000001
        end object
        object "Label" 1 x 1
            colour #000002
            fixed to screen
        end object
        level "L"
            place "Dot" at 3, 1
            place "Label" at 0, 3
        end level
        + always
            - set view zoom to 2
            - set view offset X to 3
            - set view offset Y to 1
    "#;
    let mut picture = Picture::default();
    Renderer::default().draw_screen(&played(sheet, 0, 1), &mut picture);
    let rows = picture.bytes().chunks(8 * 4).map(|row| row.chunks(4).map(|pixel| pixel[2].to_string()).collect());
    assert_eq!(Vec::<String>::from_iter(rows), ["00000000", "00000110", "00000110", "20000000"]);
}
