//! Renaming anything in a generated sheet leaves its run as it was.

use crate::{load, played};
use fastloop_analysis::Workspace;
use fastloop_compiler::{Symbol, VariableKind};
use fastloop_host::InMemory;
use fastloop_runtime::World;
use fastloop_testkit::random_sheet;

/// It holds no names.
fn state(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.encode(&world.program().code.senses, &mut bytes);
    bytes
}

#[test]
fn renaming_a_thing_a_value_a_parameter_or_a_local_never_changes_a_run() {
    for seed in 0..12 {
        let sheet = random_sheet(seed);
        let right = played(&sheet, seed, 5);
        let game = load(&sheet).unwrap().compiled;
        let files = InMemory::default().with("game.sheet", sheet.as_str());
        let mut all = Vec::from_iter(game.symbols.things.iter().map(|(name, thing)| (name, Symbol::Thing(thing))));
        let named = game.symbols.variables.iter_enumerated().filter(|(_, it)| it.kind != VariableKind::Result);
        all.extend(named.map(|(id, variable)| (&variable.name, Symbol::Variable(id))));
        for (name, symbol) in all.into_iter().skip(seed as usize % 6).step_by(6) {
            let what = format!("seed {seed}, `{}`", name.text);
            let rename = Workspace::new(&files).rename(&game, symbol, "fresh name");
            let renamed = rename.unwrap_or_else(|problem| panic!("{what}: {problem}")).files[0].edited();
            assert!(renamed.contains("fresh name"), "{what}");
            let found = played(&renamed, seed, 5);
            assert!(state(&right) == state(&found) && right.outputs() == found.outputs(), "{what}");
        }
    }
}
