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

#[test]
fn a_layer_with_parallax_draws_its_instances_and_backdrops_behind_the_view_and_in_its_order() {
    let sheet = r#"
        screen 8 x 1
        background #000000
        object "Dot" 1 x 1
            colour #000001
        end object
        backdrop "Bar" 2 x 1
            colour #000002
        end backdrop
        level "L"
            size 40 x 1
            place "Dot" at 4, 0
            place "Bar" at 9, 0
            layer -1 "Far" parallax 0.5
                place "Dot" at 4, 0
                place "Dot" at 7, 0
                place "Bar" at 9, 0
        end level
        + always
            - set view X to 4
    "#;
    let mut picture = Picture::default();
    Renderer::default().draw_screen(&played(sheet, 0, 1), &mut picture);
    assert_eq!(String::from_iter(picture.bytes().chunks(4).map(|pixel| pixel[2].to_string())), "10100222");
}
