//! Writes the JavaScript bindings of a wasm module. As a workspace member, it shares `Cargo.lock`
//! with the crate, so it always has the matching version of wasm-bindgen.

use std::{env, error::Error};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: wayleap-bindgen MODULE.wasm FOLDER".into());
    };
    Bindgen::new().input_path(module).web(true)?.typescript(true).omit_default_module_path(true).generate(folder)?;
    Ok(())
}
