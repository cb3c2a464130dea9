//! Links a program against the runtime in this very process, for the REPL and for programs that are compiled while they run.

use pjuliac_ir::Import;
use pjuliac_runtime::host::{Fault, Host, Loaded, SCRATCH_SIZE};

use super::place::{Canvas, Cursor, PAGE, Placement};
use super::{Object, Target};

/// Loads a program that uses the host's globals. Its structs are the caller's to define.
pub fn load(object: &Object, host: &mut Host, address_of: impl Fn(Import) -> u64) -> Result<Loaded, Fault> {
    let mut placement = Placement::new(object);
    let mut place_at = |base| {
        let mut cursor = Cursor(base);
        placement.place_code(&mut cursor);
        cursor.take(0, PAGE);
        placement.place_constants(&mut cursor);

        cursor.0
    };
    let mut pages = host.map(place_at(0) as usize)?;
    let base = pages.address();
    place_at(base);
    host.reserve_globals(object.description.global_count as usize);
    placement.places.globals = host.globals_address();
    assert!(
        object.description.scratch_size as usize <= SCRATCH_SIZE,
        "a call passes less than the scratch area holds"
    );
    placement.scratch = host.scratch_address();
    for relocation in &object.code_relocations {
        if let Target::Import(import) = relocation.target {
            placement.imports.insert(import, address_of(import));
        }
    }
    let program =
        placement.write(&mut Canvas { base, bytes: pages.bytes() }, |symbol| host.address_of(symbol));
    pages.seal(program)
}
