//! Prints a replay's inputs, and the state and screen that they end in, for `scripts/web/check.js`.
//! A page has only inputs, so the state is the one that they reach without the replay's `set` lines.

use fastloop_host::Disk;
use fastloop_program::Point;
use fastloop_render::{Picture, Renderer};
use fastloop_runtime::Input;
use fastloop_session::replay::Remark;
use fastloop_session::{Options, Session};
use serde_json::json;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a replay")?;
    let session = Session::open(path.as_ref(), &Options::default(), &Disk)?;
    let senses = &session.loaded.program().code.senses;
    // A replay's conditions leave their working in spare registers, so the world to compare is a second one.
    let (mut guide, mut world, mut playback) = (session.start(), session.start(), session.playback(true));
    let mut frames = Vec::new();
    while !world.has_ended() {
        let mut refusal = None;
        let next = playback.next_input(&mut guide, &mut |remark| {
            if let Remark::Failed(failure) = remark {
                refusal = Some(failure.render(&session.replay.sources));
            }
        });
        if let Some(refusal) = refusal {
            return Err(refusal.into());
        }
        let Some(input) = next else { break };
        guide.run_frame(input)?;
        let held = input.held & senses.controls;
        let pointer = if senses.pointer { input.pointer } else { Point::ZERO };
        world.run_frame(Input { held, pointer })?;
        let names = Vec::from_iter(held.iter().map(|control| control.to_string()));
        frames.push(json!({ "held": names, "pointer": [pointer.x, pointer.y] }));
    }
    let mut picture = Picture::default();
    Renderer::default().draw_screen(&world, &mut picture);
    let screen: String = picture.bytes().iter().map(|byte| format!("{byte:02x}")).collect();
    let (seed, state) = (session.seed.to_string(), format!("{world:?}"));
    println!("{}", json!({ "seed": seed, "level": session.level, "frames": frames, "state": state, "screen": screen }));
    Ok(())
}
