//! A frame's work, and the fault that too much of it gives, depend on the program, the world and the input alone.

use fastloop_program::{ClauseId, Control, Controls, Senses};
use fastloop_runtime::{Ending, Game, Input, Limit, Listener, Notice, Probe, Progress, Scope, Until, Watch, World};
use fastloop_testkit::{Case, PLENTY_OF_WORK, Run, for_each_game, for_each_wild_game, same};

const FRAMES: usize = 5;

/// Runs one frame, and leaves any fault in the world.
type Way = fn(&Case, &mut World, Input);

const WAYS: [(&str, Way); 9] = [
    ("again", free),
    ("sliced", sliced),
    ("stepped", stepped),
    ("counted", counted),
    ("probed", probed),
    ("cloned", cloned),
    ("restored", restored),
    ("cloned between steps", cloned_between_steps),
    ("restored between slices", restored_between_slices),
];

fn free(_: &Case, world: &mut World, input: Input) {
    _ = world.run_frame(input);
}

fn sliced(case: &Case, world: &mut World, input: Input) {
    world.begin_unmarked_frame(input);
    while world.resume(Until::work(case.seed % 40)) == Ok(Progress::GaveWay) {}
}

fn stepped(_: &Case, world: &mut World, input: Input) {
    world.begin_frame(input);
    while world.step() == Ok(Progress::Stopped) {}
}

fn counted(case: &Case, world: &mut World, input: Input) {
    let mut watch = Watch::new(case.loaded.program());
    world.begin_frame(input);
    while world.resume_watched(Until::work(100), &mut watch, &mut ()) == Ok(Progress::GaveWay) {}
}

/// Asks of the world, at every chance, what fills and uses the caches.
struct Prober {
    probes: Vec<Probe>,
    chances: usize,
}

impl Prober {
    fn probe(&mut self, world: &mut World) {
        self.chances += 1;
        if self.chances < 100 || self.chances.is_multiple_of(17) {
            let scope = if self.chances.is_multiple_of(2) { Scope::Fresh } else { Scope::Present };
            _ = world.evaluate(&self.probes[self.chances % self.probes.len()], scope);
        }
    }
}

impl Listener for Prober {
    fn stops_before(&mut self, _: ClauseId, world: &mut World) -> bool {
        self.probe(world);
        false
    }

    fn ended(&mut self, _: ClauseId, _: Ending, world: &mut World) {
        self.probe(world);
    }

    fn notice(&mut self, _: Notice, world: &mut World) {
        self.probe(world);
    }
}

fn probed(case: &Case, world: &mut World, input: Input) {
    let conditions = [
        r#""F" overlapping backdrop at offset v("A"), 1"#,
        r#""G" overlapping "F""#,
        r#""B" touching colour #00ff00"#,
        r#"hp("F") * d("D") > g0 + 1"#,
        r#"str(mp("G")) + gt <> "1""#,
    ];
    // Cutting a sheet down may take away what one names.
    let compile = |text| case.loaded.typed("check", text, |loaded, text| loaded.check(text, None)).ok();
    let probes =
        conditions.into_iter().chain(["always", "never"]).filter_map(compile).map(|check| check.probe).collect();
    let mut watch = Watch::new(case.loaded.program());
    watch.attend_to_all(true);
    watch.attend_to_own_changes();
    world.begin_frame(input);
    _ = world.resume_watched(Until::END, &mut watch, &mut Prober { probes, chances: 0 });
}

fn cloned(case: &Case, world: &mut World, input: Input) {
    *world = world.clone();
    free(case, world, input);
}

fn restored(case: &Case, world: &mut World, input: Input) {
    *world = world.snapshot(None).restore();
    free(case, world, input);
}

fn cloned_between_steps(_: &Case, world: &mut World, input: Input) {
    world.begin_frame(input);
    while world.resume(Until::step(world.steps_begun() * 5 / 4 + 3)) == Ok(Progress::Stopped) {
        *world = world.clone();
    }
}

fn restored_between_slices(_: &Case, world: &mut World, input: Input) {
    world.begin_unmarked_frame(input);
    while world.resume(Until::work(30 + world.work_done() / 4)) == Ok(Progress::GaveWay) {
        *world = world.snapshot(None).restore();
    }
}

/// Gives how many runs met a limit after a frame had filled the caches.
fn check_every_way(case: &Case) -> Result<usize, String> {
    let mut later_faults = 0;
    // The first run of all is the only one to find the game's own caches empty.
    let first = Run::free(case, PLENTY_OF_WORK);
    first.compare(&Run::free(case, PLENTY_OF_WORK))?;
    for limit in first.telling_limits(case.seed) {
        let right = Run::free(case, limit);
        later_faults += usize::from(right.frames.len() > 1 && right.last().fault().is_some());
        for (name, way) in WAYS {
            let found = Run::of(case, limit, |world, input| way(case, world, input));
            right.compare(&found).map_err(|fault| format!("{name}, under a limit of {limit}, {fault}"))?;
        }
    }
    Ok(later_faults)
}

#[test]
fn every_way_of_running_gives_the_same_world_work_and_fault() {
    let mut later_faults = 0;
    for_each_game(80, FRAMES, |case| check_every_way(case).map(|count| later_faults += count));
    assert!(later_faults > 30, "only {later_faults} faults came after the first frame");
}

#[test]
fn the_largest_and_smallest_numbers_do_not_change_that() {
    for_each_wild_game(60, FRAMES, |case| check_every_way(case).map(|_| ()));
}

#[test]
fn a_limit_stops_just_the_frames_that_do_more_work() {
    for_each_game(60, FRAMES, |case| {
        let unlimited = Run::free(case, PLENTY_OF_WORK);
        let most = unlimited.most_work();
        for limit in [most, most.saturating_sub(1), most / 2] {
            let mut limited = Run::free(case, limit);
            let finished = unlimited.frames.iter().take_while(|world| world.work_done() <= limit).count();
            let expected = if finished < FRAMES { Some(Limit::Work) } else { None };
            let found = limited.frames.get(finished).and_then(World::fault).map(|fault| fault.limit);
            same(format_args!("under a limit of {limit}, the fault on frame {}", finished + 1), expected, found)?;
            limited.frames.truncate(finished);
            Run { frames: unlimited.frames[..finished].to_vec() }.compare(&limited)?;
        }
        Ok(())
    });
}

/// What the search of inputs leaves out of a state must be something that neither the sheet nor the limit can tell.
#[test]
fn a_decoded_world_goes_on_as_the_one_that_was_encoded() {
    for_each_game(80, FRAMES + 3, |case| {
        let senses = case.loaded.program().code.senses;
        for limit in Run::free(case, PLENTY_OF_WORK).telling_limits(case.seed) {
            let mut before = case.world();
            for (after, &input) in Run::free(case, limit).frames.into_iter().zip(&case.inputs) {
                // Into a new world of a new game, so that nothing but the bytes carries over.
                let mut decoded = World::new(Game::new(before.game().program().clone()), Default::default(), 0);
                decoded.set_work_limit(limit);
                decoded.decode(&senses, &encoded(&before, &senses));
                _ = decoded.run_frame(input);
                let what = format!("under a limit of {limit}, on frame {}", after.frames_run());
                same(format_args!("{what}, the fault"), after.fault(), decoded.fault())?;
                same(format_args!("{what}, the work"), after.work_done(), decoded.work_done())?;
                for global in &case.loaded.program().globals {
                    same(&global.name, after.register(global.register), decoded.register(global.register))?;
                }
                if after.fault().is_none() {
                    same(format_args!("{what}, the state"), encoded(&after, &senses), encoded(&decoded, &senses))?;
                }
                before = after;
            }
        }
        Ok(())
    });
}

/// An edit that changes nothing must lose nothing.
#[test]
fn a_world_that_is_carried_over_to_the_same_game_goes_on_as_it_would_have() {
    let mut waits = 0;
    for_each_game(60, FRAMES + 3, |case| {
        let senses = case.loaded.program().code.senses;
        let mut carried = case.world();
        for (right, &input) in Run::free(case, PLENTY_OF_WORK).frames.iter().zip(&case.inputs) {
            waits += carried.waiting().count();
            carried = carried.carried_over(Game::new(case.loaded.game.program().clone()));
            _ = carried.run_frame(input);
            let frame = right.frames_run();
            same(format_args!("on frame {frame}, what was asked for"), right.outputs(), carried.outputs())?;
            same(format_args!("on frame {frame}, the state"), encoded(right, &senses), encoded(&carried, &senses))?;
        }
        Ok(())
    });
    assert!(waits > 100, "{waits}");
}

#[test]
fn a_state_holds_what_is_waiting_and_what_each_instance_remembers_but_no_local() {
    let differs = |events: &str| {
        let things = "object \"A\" 1 x 1\nend object\nlevel \"L\"\nplace \"A\" at 0, 0\nend level";
        let sheet = format!("{things}\ngroup \"G\" for each \"A\"\n{events}\nend group");
        let game = crate::load(&sheet).unwrap().game;
        let [idle, moved] = [Controls::NONE, [Control::LEFT].into_iter().collect()].map(|held| {
            let mut world = World::new(game.clone(), Default::default(), 0);
            world.run_frame(Input { held, ..Input::default() }).unwrap();
            encoded(&world, &game.program().code.senses)
        });
        idle != moved
    };
    let left = "repeat while left pressed";
    assert!(!differs(&format!(
        "+ {left}\n- let k = 7\n- let t = call \"f\" with k\n+ on call \"f\" with n\n- return str(n)"
    )));
    assert!(differs(&format!("+ {left}\n- wait 3 frames\n- destroy self")));
    assert!(differs(&format!("+ {left}\n+ run this event once\n- do nothing")));
    assert!(differs(&format!("+ {left}\n+ only one action when event loops\n- do nothing")));
    let keeping = |rest| {
        format!("+ always\n- let k = call \"f\"\n- wait 3 frames\n- {rest}\n+ on call \"f\"\n+ {left}\n- return 1")
    };
    assert!(differs(&keeping("add k to X position")));
    assert!(!differs(&keeping("add 1 to X position")));
}

#[test]
fn a_wait_forgets_its_destroyed_instances_as_the_encoding_does() {
    let things = "object \"A\" 1 x 1\nend object\nlevel \"L\"\nplace \"A\" at 0, 0\nend level";
    let game = crate::load(&format!("{things}\n+ frame = 1\n- destroy \"A\"\n- wait 1 frames")).unwrap().game;
    let senses = game.program().code.senses;
    let [mut played, mut decoded] = [(); 2].map(|()| World::new(game.clone(), Default::default(), 0));
    played.run_frame(Input::default()).unwrap();
    decoded.decode(&senses, &encoded(&played, &senses));
    for world in [&mut played, &mut decoded] {
        world.run_frame(Input::default()).unwrap();
    }
    assert_eq!(played.work_done(), decoded.work_done());
}

fn encoded(world: &World, senses: &Senses) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.encode(senses, &mut bytes);
    bytes
}
