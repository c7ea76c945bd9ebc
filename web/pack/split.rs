//! Splits a WebAssembly module into an early part, and a late one that is loaded when first called.
//!
//! In the early part, each late function becomes a *stub*. That has the worker load the late part
//! if it is not there yet, and then calls through a table, which the late part fills as it starts.
//! The late part imports the memory, the tables, the globals and the early functions that it calls.
//! Helpers that only late functions call go with them.
//!
//! Any choice of late functions gives the same results. It decides only what is loaded when.
//!
//! Both parts begin as a copy of the whole, so an item has the same index in each.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use walrus::ir::Value;
use walrus::passes::gc;
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, FunctionBuilder, FunctionId, FunctionKind,
    GlobalKind, ImportedFunction, Module, ModuleConfig, RefType, TableId,
};

/// The function that the stubs call, in the file that the binding's other imports come from.
const LOADER: (&str, &str) = ("../src/core/outside.ts", "loadLatePart");

/// What the late part calls the module that it imports from.
const EARLY: &str = "early";

/// A function with fewer instructions is hardly larger than its stub. It may also stand for others
/// with the same code, which are needed early.
const SMALLEST_LATE: u64 = 40;

/// Gives the early and the late part. `is_late` is asked about the name of each function.
pub fn split(wasm: &[u8], is_late: impl Fn(&str) -> bool) -> Result<[Vec<u8>; 2]> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    let mut early = config.parse(wasm)?;
    let mut late = config.parse(wasm)?;

    let chosen = early.funcs.iter_local().filter(|&(id, body)| {
        body.size() >= SMALLEST_LATE && early.funcs.get(id).name.as_deref().is_some_and(&is_late)
    });
    let chosen: Vec<FunctionId> = chosen.map(|(id, _)| id).collect();
    replace_by_stubs(&mut early, &chosen);
    gc::run(&mut early);

    let chosen: Vec<usize> = chosen.iter().map(FunctionId::index).collect();
    let mut kept: HashSet<usize> = early.funcs.iter().map(|it| it.id().index()).collect();
    for index in &chosen {
        kept.remove(index);
    }
    reduce_to_late_part(&mut late, &chosen, &kept);

    export_what_is_imported(&mut early, &late);
    Ok([early.emit_wasm(), late.emit_wasm()])
}

fn replace_by_stubs(module: &mut Module, functions: &[FunctionId]) {
    let table = add_late_table(module, functions.len());
    let no_values = module.types.add(&[], &[]);
    let (load, _) = module.add_import_func(LOADER.0, LOADER.1, no_values);

    for (slot, &function) in (0..).zip(functions) {
        let signature = module.funcs.get(function).ty();
        let (parameters, results) = module.types.params_results(signature);
        let (parameters, results) = (parameters.to_vec(), results.to_vec());
        let arguments: Vec<_> = parameters.iter().map(|&kind| module.locals.add(kind)).collect();

        let mut stub = FunctionBuilder::new(&mut module.types, &parameters, &results);
        let mut body = stub.func_body();
        body.i32_const(slot).table_get(table).ref_is_null();
        body.if_else(None, |absent| _ = absent.call(load), |_present| {});
        for &argument in &arguments {
            body.local_get(argument);
        }
        body.i32_const(slot).call_indirect(signature, table);
        module.funcs.get_mut(function).kind = FunctionKind::Local(stub.local_func(arguments));
    }
}

fn add_late_table(module: &mut Module, slots: usize) -> TableId {
    module.tables.add_local(false, slots as u64, None, RefType::FUNCREF)
}

/// Leaves a module that puts the `chosen` functions into their table, and imports the `kept` ones.
fn reduce_to_late_part(module: &mut Module, chosen: &[usize], kept: &HashSet<usize>) {
    let table = add_late_table(module, chosen.len());
    remove_initialisation(module);
    import_state(module);

    let mut functions = HashMap::new();
    for function in module.funcs.iter_mut() {
        let id = function.id();
        functions.insert(id.index(), id);
        if kept.contains(&id.index()) {
            let import = module.imports.add(EARLY, &name(id.into()), id);
            function.kind = FunctionKind::Import(ImportedFunction { import, ty: function.ty() });
        }
    }

    let filling = module.elements.add(
        ElementKind::Active { table, offset: ConstExpr::Value(Value::I32(0)) },
        ElementItems::Functions(chosen.iter().map(|index| functions[index]).collect()),
    );
    module.tables.get_mut(table).elem_segments.insert(filling);
    gc::run(module);
}

/// The early part has done all that, and has all the ties to JavaScript.
fn remove_initialisation(module: &mut Module) {
    module.start = None;
    module.imports = Default::default();
    module.exports = Default::default();
    module.data = Default::default();
    module.elements = Default::default();
    for memory in module.memories.iter_mut() {
        memory.data_segments.clear();
    }
    for table in module.tables.iter_mut() {
        table.elem_segments.clear();
    }
}

fn import_state(module: &mut Module) {
    for memory in module.memories.iter_mut() {
        memory.import = Some(module.imports.add(EARLY, &name(memory.id().into()), memory.id()));
    }
    for table in module.tables.iter_mut() {
        table.import = Some(module.imports.add(EARLY, &name(table.id().into()), table.id()));
    }
    for id in Vec::from_iter(module.globals.iter().map(|global| global.id())) {
        let import = module.imports.add(EARLY, &name(id.into()), id);
        module.globals.get_mut(id).kind = GlobalKind::Import(import);
    }
}

fn export_what_is_imported(early: &mut Module, late: &Module) {
    let wanted: HashSet<&str> = late.imports.iter().map(|import| &import.name[..]).collect();
    let items = (early.funcs.iter().map(|it| it.id().into()))
        .chain(early.memories.iter().map(|it| it.id().into()))
        .chain(early.tables.iter().map(|it| it.id().into()))
        .chain(early.globals.iter().map(|it| it.id().into()));

    for item in items {
        if wanted.contains(&name(item)[..]) {
            early.exports.add(&name(item), item);
        }
    }
}

/// The name by which an item passes from the early part to the late one.
fn name(item: ExportItem) -> String {
    match item {
        ExportItem::Function(id) => format!("f{}", id.index()),
        ExportItem::Table(id) => format!("t{}", id.index()),
        ExportItem::Memory(id) => format!("m{}", id.index()),
        ExportItem::Global(id) => format!("g{}", id.index()),
        ExportItem::Tag(id) => format!("x{}", id.index()),
    }
}
