//! The bytes of a saved bake: parts, each under a key made of all that decided it, behind one checksum.

use crate::level::{Level, coordinates};
use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};
use std::fmt::Debug;
use twox_hash::XxHash64;

const SIGNATURE: &[u8] = b"WAYLEAP-BAKE";
/// It is part of the checksum, so another release's bytes are never parsed.
const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), " ", env!("WAYLEAP_SOURCE_HASH"));

pub type Key = [u8; 32];

#[derive(Default)]
pub struct Archive(Vec<(Key, Vec<u8>)>);

impl Archive {
    /// It is empty unless the bytes are whole, and this release's.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let parts = || {
            let (sum, body) = bytes.strip_prefix(SIGNATURE)?.split_first_chunk()?;
            (*sum == checksum(body)).then_some(())?;
            postcard::from_bytes::<Vec<(Key, &[u8])>>(body).ok()
        };
        Self(parts().into_iter().flatten().map(|(key, part)| (key, part.to_vec())).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body = encode(&self.0);
        [SIGNATURE, &checksum(&body), &body].concat()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn put(&mut self, key: Key, part: &impl Serialize) {
        if self.0.iter().all(|(other, _)| *other != key) {
            self.0.push((key, encode(part)));
        }
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        postcard::from_bytes(&self.0.iter().find(|(other, _)| *other == key)?.1).ok()
    }
}

/// For a part that is decided by a level and something else. `Debug` gives every field, and every number exactly.
pub fn key(level: &Level, file_hash: Option<&str>, other: &dyn Debug) -> Key {
    // The hash of a mesh that was supplied as triangles is only the caller's word for them.
    let coordinates = coordinates(level.mesh_triangles());
    let mix = |sum: u64, value: f64| (sum ^ value.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    Sha256::digest(format!("{file_hash:?} {} {:?} {other:?}", coordinates.fold(1, mix), level.settings)).into()
}

/// It guards against damage, not forgery. SHA-256 would take as long as the rest of a load.
fn checksum(body: &[u8]) -> [u8; 8] {
    XxHash64::oneshot(XxHash64::oneshot(0, RELEASE.as_bytes()), body).to_le_bytes()
}

fn encode(part: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(part).expect("every list in a part knows its length")
}
