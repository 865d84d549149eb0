//! What `web/player.js` calls. Bytes pass either way through one buffer.

#![allow(unsafe_code, reason = "only to give the functions their plain names")]

mod meshes;

use crate::shipped;
use fastloop_assets::sound::Playback;
use fastloop_program::{Control, Controls, LevelId, ListId, Point, SoundId, Value};
use fastloop_render::{Picture, Renderer};
use fastloop_runtime::{Game, Input, Output, SharedItems, World};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

const RUNNING: u32 = 0;
const ENDED: u32 = 1;
const FAULT: u32 = 2;

struct Player {
    world: World,
    places: Vec<String>,
    held: Controls,
    renderer: Renderer,
    picture: Picture,
    /// The sound that is being handed over.
    sound: Option<Playback>,
    lists_given: BTreeMap<ListId, SharedItems>,
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static PLAYER: RefCell<Option<Player>> = RefCell::default();
}

fn with_player<T>(action: impl FnOnce(&mut Player) -> T) -> T {
    PLAYER.with_borrow_mut(|player| action(player.as_mut().expect("`load` comes first")))
}

fn reply(bytes: impl AsRef<[u8]>) {
    BUFFER.with_borrow_mut(|buffer| bytes.as_ref().clone_into(buffer));
}

#[unsafe(no_mangle)]
extern "C" fn buffer_resize(length: usize) -> *const u8 {
    BUFFER.set(vec![0; length]);
    buffer_start()
}

#[unsafe(no_mangle)]
extern "C" fn buffer_start() -> *const u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn buffer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Takes the program from the buffer.
#[unsafe(no_mangle)]
extern "C" fn load() {
    let (program, places) = shipped::decode(&BUFFER.take()).expect("the page holds a program of this version");
    let world = World::new(Game::new(Arc::new(program)), LevelId::FIRST, 0);
    PLAYER.set(Some(Player {
        world,
        places,
        held: Controls::NONE,
        renderer: Renderer::default(),
        picture: Picture::default(),
        sound: None,
        lists_given: BTreeMap::new(),
    }));
}

#[unsafe(no_mangle)]
extern "C" fn start(level: u32, seed: u64) {
    with_player(|Player { world, .. }| {
        let level = LevelId::from_raw(level).min(world.program().levels.last_idx());
        *world = World::new(world.game().clone(), level, seed);
    });
}

/// For the next frame only.
#[unsafe(no_mangle)]
extern "C" fn hold(control: usize) {
    let control = Control::all().nth(control).expect("the page numbers the controls as we do");
    with_player(|player| player.held.set(control, true));
}

/// After a fault, the buffer says what it was.
#[unsafe(no_mangle)]
extern "C" fn run_frame(x: i32, y: i32) -> u32 {
    with_player(|Player { world, places, held, .. }| {
        match world.run_frame(Input { held: std::mem::take(held), pointer: Point::new(x, y) }) {
            Ok(()) if world.has_ended() => ENDED,
            Ok(()) => RUNNING,
            Err(fault) => {
                reply(shipped::explain(fault, places));
                FAULT
            }
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn draw() {
    with_player(|player| {
        player.renderer.draw_screen(&player.world, &mut player.picture);
        reply(player.picture.bytes());
    });
}

#[unsafe(no_mangle)]
extern "C" fn is_pointer_hidden() -> u32 {
    with_player(|player| player.world.is_pointer_hidden().into())
}

/// The last frame's sound, as the JSON of `Cue` in `web/sound.js`.
#[unsafe(no_mangle)]
extern "C" fn outputs() {
    let cue = |output: &Output| {
        Some(match output {
            Output::Sound { sound, volume } => format!(r#"["effect",{sound},{volume}]"#),
            Output::Music { sound, looping } => format!(r#"["music",{sound},{looping}]"#),
            Output::MusicVolume(volume) => format!(r#"["music volume",{volume}]"#),
            Output::StopMusic => r#"["stop music"]"#.to_owned(),
            Output::StopEffects => r#"["stop effects"]"#.to_owned(),
            Output::OnChannel { channel, sound, times } => {
                format!(r#"["channel",{channel},{sound},{}]"#, times.unwrap_or(0))
            }
            Output::ChannelVolume { channel, volume } => format!(r#"["channel volume",{channel},{volume}]"#),
            Output::StopChannel(channel) => format!(r#"["stop channel",{channel}]"#),
            Output::StopSound(sound) => format!(r#"["stop sound",{sound}]"#),
            Output::Log(_) => return None,
        })
    };
    let cues: Vec<_> = with_player(|player| player.world.outputs().iter().filter_map(cue).collect());
    reply(format!("[{}]", cues.join(",")));
}

/// Browsers differ in the files that they decode and in how they trim them, so they are given only samples.
#[unsafe(no_mangle)]
extern "C" fn open_sound(sound: usize) {
    with_player(|player| {
        player.sound = Playback::start(&player.world.program().sounds[SoundId::new(sound)].bytes, false)
    });
}

/// Up to so many more samples of the open sound, as pairs of 32-bit floats. None are left at its end.
#[unsafe(no_mangle)]
extern "C" fn read_sound(most: usize) {
    let mut bytes = Vec::new();
    with_player(|player| {
        for [left, right] in player.sound.iter_mut().flatten().take(most) {
            bytes.extend_from_slice(&left.to_le_bytes());
            bytes.extend_from_slice(&right.to_le_bytes());
        }
    });
    BUFFER.set(bytes);
}

/// Saved values are numbered with the globals first, and then the lists.
fn saved_list(world: &World, number: usize) -> Option<ListId> {
    number.checked_sub(world.program().globals.len()).map(ListId::new)
}

/// Gives 0, and no text, for a list that has not changed since it was last asked for.
#[unsafe(no_mangle)]
extern "C" fn saved(number: usize) -> u32 {
    with_player(|Player { world, lists_given, .. }| {
        let Some(list) = saved_list(world, number) else {
            reply(world.register(world.program().globals[number].register).to_string());
            return 1;
        };
        let items = world.shared_list(list);
        if lists_given.insert(list, items.clone()).is_some_and(|before| SharedItems::ptr_eq(&before, &items)) {
            return 0;
        }
        reply(world.program().lists[list].to_saved(&items));
        1
    })
}

/// To the buffer's text, unless that no longer fits the value's type.
#[unsafe(no_mangle)]
extern "C" fn set_saved(number: usize) {
    let text = String::from_utf8_lossy(&BUFFER.take()).into_owned();
    with_player(|Player { world, .. }| {
        if let Some(list) = saved_list(world, number) {
            if let Some(items) = world.program().lists[list].items_from_saved(&text) {
                let outcome = world.set_item_count(list, items.len()).and_then(|()| world.set_items(list, 0, &items));
                outcome.expect("a browser stores far less than the memory limit");
            }
            return;
        }
        let register = world.program().globals[number].register;
        if let Some(value) = Value::from_saved(&text, register.kind) {
            world.set_register(register, &value);
        }
    });
}

/// The whole world as text, to compare with a native run.
#[unsafe(no_mangle)]
extern "C" fn state() {
    with_player(|player| reply(format!("{:?}", player.world)));
}
