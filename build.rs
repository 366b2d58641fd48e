//! Gives the crate a fingerprint of its own source, so that a saved bake is used only by the engine that made it.

use sha2::{Digest, Sha256};
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = Sha256::new();
    add("src", &mut hasher)?;
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=WAYLEAP_SOURCE_HASH={:x}", hasher.finalize());
    Ok(())
}

/// The same on every platform, whatever its paths and line endings are like.
fn add(folder: &str, hasher: &mut Sha256) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            add(&path, hasher)?;
        } else if path.ends_with(".rs") {
            hasher.update(format!("{path}\0{}\0", fs::read_to_string(&path)?.replace('\r', "")));
        }
    }
    Ok(())
}
