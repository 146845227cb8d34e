//! `bind MODULE FOLDER` writes a module's JavaScript glue, for `scripts/site.py`.
//!
//! The `wasm-bindgen` command does the same, but must be installed at the exact version in
//! `Cargo.lock`. This gets that version from the lock itself.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bind MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("kingmoot").remove_name_section(true);
    Ok(bindgen.web(true)?.generate(folder)?)
}
