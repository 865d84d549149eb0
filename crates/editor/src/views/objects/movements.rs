//! The menus of ready movements and behaviours.

use crate::theme;
use crate::views::fields::section;
use egui::{Align2, AtomExt, Button, RichText, ScrollArea, Ui, vec2};
use fastloop_document::gestures::form::in_plain_words;
use fastloop_document::gestures::movements::Movement;

const WIDTH: f32 = 400.0;
const NAME_WIDTH: f32 = 112.0;

/// Headings, each over some of the library's families and what those give.
pub type Menu = &'static [(&'static str, &'static [(&'static str, &'static str)])];

pub const MOVEMENTS: Menu = &[
    (
        "Steered by the player",
        &[
            ("Platformer", "Runs, jumps and climbs"),
            ("Top Down", "Walks in eight directions"),
            ("Stepper", "Steps from square to square"),
            ("Car", "Drives, seen from above"),
            ("Runner", "Runs with momentum, over hills and round loops"),
        ],
    ),
    (
        "Moves by itself",
        &[
            ("Path Follower", "Patrols along a line or through points"),
            ("Chaser", "Finds its way round obstacles"),
            ("Bouncer", "Bounces like a ball"),
            ("Swayer", "Bobs, rocks or circles"),
            ("Particle", "Flies off and fades, as a spark does"),
        ],
    ),
    (
        "Goes with a movement",
        &[
            ("Moving Platform", "Carries a Platformer"),
            ("Chased", "Is what a Chaser goes after"),
            ("Loop Half", "Is half of a Runner's loop"),
        ],
    ),
];

pub const BEHAVIOURS: Menu = &[
    (
        "In the level",
        &[
            ("Camera Target", "The view follows it, and can shake and zoom"),
            ("Kept Inside", "The level's edges stop it"),
            ("Wrapper", "It leaves at one side and comes in at the other"),
        ],
    ),
    (
        "Effects",
        &[
            ("Flasher", "Blinks, as after a hit"),
            ("Fader", "Fades in and out"),
            ("Tweener", "Glides to a position, an angle, a size or an opacity"),
        ],
    ),
    (
        "Buttons and bars",
        &[
            ("Button", "Can be clicked or tapped"),
            ("Bar", "Shows health or fuel as a length"),
            ("Draggable", "Can be dragged with the mouse"),
        ],
    ),
];

fn is_listed(movement: &Movement) -> bool {
    let mut listed = MOVEMENTS.iter().chain(BEHAVIOURS).flat_map(|&(_, entries)| entries);
    listed.any(|&(family, _)| family == movement.family)
}

/// Gives the one that was clicked. Those of `all` that no menu lists come after the movements.
pub fn choose<'a>(
    ui: &mut Ui,
    menu: Menu,
    all: &'a [Movement],
    is_free: &dyn Fn(&Movement) -> bool,
) -> Option<&'a Movement> {
    let find = |&(family, gives): &(&str, &'a str)| Some((all.iter().find(|it| it.family == family)?, gives));
    let mut groups =
        Vec::from_iter(menu.iter().map(|&(heading, its)| (heading, Vec::from_iter(its.iter().filter_map(find)))));
    if menu == MOVEMENTS {
        groups.push(("Others", all.iter().filter(|it| !is_listed(it)).map(|it| (it, it.about.as_str())).collect()));
    }
    let mut chosen = None;
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.ctx().content_rect().height() * 0.85;
    ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
        for (heading, entries) in groups.into_iter().filter(|(_, entries)| !entries.is_empty()) {
            section(ui, heading);
            for (movement, gives) in entries {
                let name =
                    movement.family.as_str().atom_size(vec2(NAME_WIDTH, theme::ICON)).atom_align(Align2::LEFT_CENTER);
                let gives = RichText::new(gives).weak().small().atom_shrink(true);
                let button = ui.add_enabled(is_free(movement), Button::new((name, gives)).right_text("").truncate());
                if button.accessible_name(&movement.family).on_hover_text(in_plain_words(&movement.about)).clicked() {
                    chosen = Some(movement);
                }
            }
        }
    });
    chosen
}
