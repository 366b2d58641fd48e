//! Finishes a compiled wasm module. As a workspace member, it shares `Cargo.lock` with the crate, so it always has the
//! matching version of wasm-bindgen.

mod copies;
mod data;
mod extremes;
mod lean;

use std::{env, error::Error, fs, path::Path};
use walrus::Module;
use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: wayleap-module bind MODULE FOLDER | watch MODULE OUT | cut MODULE RAN RARE OUT [NAME...]";

fn main() -> Result<(), Box<dyn Error>> {
    match env::args().collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>()[1..] {
        ["bind", module, folder] => {
            let mut bindgen = Bindgen::new();
            let mut bound = bindgen
                .input_path(module)
                .web(true)?
                .typescript(true)
                .omit_default_module_path(true)
                .generate_output()?;
            copies::unroll(bound.wasm_mut())?;
            extremes::unbranch(bound.wasm_mut());
            bound.emit(folder)?;
            let name = Path::new(module).file_stem().ok_or(USAGE)?.display();
            let (whole, uncut) = (format!("{folder}/{name}_bg.wasm"), format!("{folder}/uncut.wasm"));
            // Lean modules are cut from one whose constants are still apart.
            fs::rename(&whole, &uncut)?;
            let mut module = Module::from_file(uncut)?;
            data::pack(&mut module);
            module.emit_wasm_file(whole)?;
        }
        ["watch", module, out] => lean::watched(Module::from_file(module)?).emit_wasm_file(out)?,
        ["cut", module, ran, rare, out, ref whole @ ..] => {
            lean::cut(Module::from_file(module)?, &fs::read(ran)?, rare.parse()?, whole).emit_wasm_file(out)?
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
