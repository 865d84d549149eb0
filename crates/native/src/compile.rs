//! Compiling a level: its entries, the routines that they call, and the kernels that they run.

use crate::emit::{self, FunctionKey, Unit};
use crate::profile::Notes;
use crate::raw::{Code, KernelCode, VEC};
use crate::routines::Routines;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};
use fastloop_program::{Address, IndexVec, KernelId, LevelId};
use fastloop_runtime::Game;
use std::sync::{LazyLock, Mutex};

/// Past so many instructions, the rest of a game is left to the interpreter.
const MOST_INSTRUCTIONS: usize = 200_000;

/// `None` on a processor that Cranelift does not know.
static PROCESSOR: LazyLock<Option<OwnedTargetIsa>> = LazyLock::new(|| {
    let mut flags = settings::builder();
    let verifies = if cfg!(debug_assertions) { "true" } else { "false" };
    for (name, value) in [
        ("opt_level", "speed"),
        ("enable_verifier", verifies),
        // The emitter knows what is in memory far better.
        ("enable_alias_analysis", "false"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).expect("Cranelift has this setting");
    }
    cranelift_native::builder().ok()?.finish(settings::Flags::new(flags)).ok()
});

/// `None` if machine code cannot be made or run here.
pub(crate) fn compile(game: &Game, level: LevelId, notes: &Notes, long_turn: usize) -> Option<Code> {
    let module = JITModule::new(JITBuilder::with_isa(PROCESSOR.clone()?, default_libcall_names()));
    let routines = Routines::new(&game.program().code, notes, long_turn);
    let mut unit = Unit::new(game, level, notes, &routines, (*VEC)?, module);
    for start in notes.entries() {
        unit.function(FunctionKey::entry(start));
    }
    let mut context = unit.module.make_context();
    let mut define = |unit: &mut Unit<'_>, id: FuncId, function| {
        context.clear();
        context.func = function;
        let defined = unit.module.define_function(id, &mut context);
        debug_assert!(!matches!(defined, Err(cranelift_module::ModuleError::Compilation(_))), "{defined:?}");
        defined.ok()
    };

    let mut entries = Vec::new();
    while let Some((key, id)) = unit.waiting.pop_front() {
        let function = if unit.size < MOST_INSTRUCTIONS {
            emit::function(&mut unit, key)
        } else {
            emit::giving_up(&mut unit, key)
        };
        define(&mut unit, id, function)?;
        if !key.is_called {
            entries.push((Address::from_raw(key.start), id));
        }
    }
    let mut kernels = Vec::new();
    for (kernel, object) in std::mem::take(&mut unit.kernels) {
        if unit.size >= MOST_INSTRUCTIONS {
            break;
        }
        let Some(functions) = emit::kernel(&mut unit, kernel, object) else { continue };
        let mut ids = Vec::new();
        for function in functions {
            let id = unit.module.declare_anonymous_function(&function.signature).ok()?;
            define(&mut unit, id, function)?;
            ids.push(id);
        }
        kernels.push(((kernel, object), ids));
    }

    let Unit { mut module, sites, lists, tables, size, .. } = unit;
    module.finalize_definitions().ok()?;
    let address = |id: FuncId| module.get_finalized_function(id).expose_provenance();
    let mut entries = Vec::from_iter(entries.into_iter().map(|(start, id)| (start, address(id))));
    entries.sort_unstable();
    let mut loops: IndexVec<KernelId, _> = game.program().code.kernels.iter().map(|_| Vec::new()).collect();
    kernels.sort_unstable();
    for ((kernel, object), ids) in kernels {
        loops[kernel].push(KernelCode { object, listed: address(ids[0]), ranged: address(ids[1]) });
    }
    Some(Code {
        module: Mutex::new(Some(module)),
        entries,
        kernels: loops,
        sites,
        lists: lists.into_iter().collect(),
        _tables: tables.into_values().collect(),
        size,
        has_long_turns: routines.has_long_turns(),
    })
}
