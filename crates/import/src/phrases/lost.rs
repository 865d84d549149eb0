//! What Fusion has and we lack, by name, so that a mark can say what it stands for.

use super::Code::{self, *};
use crate::Affects::{self, *};

/// What was lost, what that affects, and Fusion's words for it.
pub type Lost = (&'static str, Affects, &'static str);

const PHYSICS: &str = "physics";
const SHADERS: &str = "shaders";
const FONT_CHANGES: &str = "changes of font";
const DESKTOP: &str = "the desktop's menus, files and clipboard";
const SOUND_CONTROL: &str = "pausing, panning and tuning sounds";
const PICKING: &str = "picking among all objects";
const WINDOW: &str = "changes to the window";

/// Extensions that only draw or play something.
pub const FOR_LOOKS: [&str; 12] = [
    "perspective.mfx",
    "layer.mfx",
    "fontpacker.mfx",
    "kcboxb.mfx",
    "kcwctrl.mfx",
    "kccursor.mfx",
    "kcpict.mfx",
    "kcdbl.mfx",
    "lens.mfx",
    "txtblt.mfx",
    "box2dparticules.mfx",
    "soundplayer.mfx",
];

/// Actions that are for Fusion's own tools, and change nothing in a game.
pub fn is_for_the_editor(code: Code) -> bool {
    matches!(code, System(23 | 24 | 39..=41) | Storyboard(19 | 20) | Object(62))
}

pub fn condition(code: Code) -> Option<Lost> {
    Some(match code {
        System(-14 | -19..=-17) => (DESKTOP, Play, "a menu entry is chosen, ticked or shown"),
        System(-15) => (DESKTOP, Play, "files were dropped"),
        System(-21) => (DESKTOP, Play, "the window is closed"),
        System(-22) => (DESKTOP, Play, "the clipboard holds text"),
        Sound(-4 | -5) => ("tests of the music", Play, "the music has ended"),
        Sound(-6 | -7 | -9) => (SOUND_CONTROL, Play, "a sound is paused"),
        Storyboard(-8) => ("events at the end of a pause", Play, "end of pause"),
        Storyboard(-9 | -10) => ("saved positions", Play, "a position was saved or loaded"),
        Timer(-5) => ("idle time", Play, "no input for a time"),
        Create(_) => (PICKING, Play, "pick or count all objects"),
        Input(-10) => ("tests of the pointer", Play, "the pointer is shown"),
        Input(-11) => ("the mouse wheel", Play, "the wheel turned up"),
        Input(-12) => ("the mouse wheel", Play, "the wheel turned down"),
        Object(-40..=-37) => (FONT_CHANGES, Play, "its font has a style"),
        Object(-49) => ("instance values", Play, "compare the instance value"),
        _ => return None,
    })
}

pub fn action(code: Code) -> Option<Lost> {
    Some(match code {
        System(2 | 22) => (DESKTOP, Play, "run a program"),
        System(20 | 21) => (DESKTOP, Play, "set the clipboard"),
        System(25 | 26) => (DESKTOP, Play, "unpack or release a file"),
        System(16) => ("setting a loop's index", Play, "set the loop's index"),
        System(17) => ("seeding the random numbers", Play, "randomize"),
        System(44) => ("leaving child events", Play, "break"),
        Sound(7 | 13 | 24) => (SOUND_CONTROL, Looks, "pause a sound"),
        Sound(8 | 14 | 25) => (SOUND_CONTROL, Looks, "resume a sound"),
        Sound(18) => (SOUND_CONTROL, Looks, "set the pan"),
        Sound(20 | 21) => (SOUND_CONTROL, Looks, "set the volume"),
        Sound(32) => (SOUND_CONTROL, Looks, "set the frequency"),
        Sound(_) => ("other sound actions", Looks, "a sound action"),
        Storyboard(14 | 15) => (WINDOW, Looks, "switch full screen"),
        Storyboard(16) => ("changes of the frame rate", Play, "set the frame rate"),
        Storyboard(21 | 22 | 26 | 27) => ("changes of a frame's size", Play, "set the frame's size"),
        Storyboard(24) => ("deleting single pasted backdrops", Play, "delete the created backdrops at a point"),
        Create(1) => ("creating by name", Play, "create an object by name"),
        Player(8) => ("changes of the controls", Play, "choose the input device"),
        Player(9) => {
            ("changes of the controls", Play, "set the key of a control, of which 0 is up, 3 right and 4 fire 1")
        }
        Player(10) => ("players' names", Looks, "set the player's name"),
        Object(11 | 12) => ("going to the next or the previous movement", Play, "change the movement"),
        Object(25) => ("swapping places", Play, "swap position with another object"),
        Object(38) => ("changes of ink effect", Looks, "set the ink effect"),
        Object(50..=55) => (FONT_CHANGES, Looks, "change the font"),
        Object(63) => (SHADERS, Looks, "set the effect"),
        Object(64 | 67) => (SHADERS, Looks, "set an effect's parameter"),
        Object(68) => (PHYSICS, Play, "set the friction"),
        Object(69) => (PHYSICS, Play, "set the elasticity"),
        Object(70 | 71) => (PHYSICS, Play, "apply an impulse"),
        Object(72 | 73) => (PHYSICS, Play, "apply a force"),
        Object(74 | 75) => (PHYSICS, Play, "set the velocity"),
        Object(78 | 79) => (PHYSICS, Play, "stop the force"),
        Active(84) => ("replacing colours", Looks, "replace a colour"),
        Active(89) => ("loading pictures", Looks, "load a picture"),
        Counter(85 | 86) => ("changes of a bar's colour", Looks, "set the colour"),
        _ => return None,
    })
}

pub fn expression(code: Code) -> Option<Lost> {
    Some(match code {
        System(9 | 37 | 38 | 55 | 57) => (DESKTOP, Play, "a file, the command line or the clipboard"),
        Storyboard(9) => ("reading the collision mask", Play, "collision mask"),
        Timer(5) => ("the index of a timer event", Play, "timer event index"),
        Create(0) => (PICKING, Play, "number of all objects"),
        Input(2) => ("the mouse wheel", Play, "wheel step"),
        Object(20 | 22) => (FONT_CHANGES, Play, "font"),
        Object(28) => ("reading a tint", Play, "RGB coefficient"),
        Object(29) => (SHADERS, Play, "effect parameter"),
        Object(34) => ("the index of a for-each loop", Play, "for-each index"),
        Object(35..=39 | 42 | 43) => (PHYSICS, Play, "a physical property"),
        Object(46) => ("instance values", Play, "instance value"),
        Active(80) => ("reading a pixel's colour", Play, "colour at"),
        _ => return None,
    })
}
