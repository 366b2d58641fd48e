use super::{Field, Refusal, limits};
use crate::model::Model;
use sha2::{Digest, Sha256};
use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

/// The bytes of the files that a scenario names, by their `url`. The crate itself reads no disk and no network.
#[derive(Clone, Debug, Default)]
pub struct Files(BTreeMap<String, Arc<File>>);

#[derive(Debug)]
pub struct File {
    pub bytes: Vec<u8>,
    /// Of a mesh that the caller has decoded. There are then no bytes.
    pub model: Option<Arc<Model>>,
    pub hash: String,
}

impl Files {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn insert(&mut self, url: impl Into<String>, bytes: Vec<u8>) {
        self.0.insert(url.into(), Arc::new(File { hash: file_hash(&bytes), bytes, model: None }));
    }

    /// Supplies a mesh in a format that the crate does not read, such as glTF: nine coordinates for each triangle, in
    /// the file's own units and axes. `hash` is what `level.mesh.hash` is held against.
    pub fn insert_triangles(&mut self, url: impl Into<String>, corners: Vec<f64>, hash: impl Into<String>) {
        self.insert_model(url, Model { corners, ..Model::default() }, hash);
    }

    /// The same with its nodes, which may then have roles.
    pub fn insert_model(&mut self, url: impl Into<String>, model: Model, hash: impl Into<String>) {
        self.0
            .insert(url.into(), Arc::new(File { bytes: Vec::new(), model: Some(Arc::new(model)), hash: hash.into() }));
    }

    pub(crate) fn get(&self, url: &str, field: &Field) -> Result<&File, Refusal> {
        let file = self.0.get(url).ok_or_else(|| field.refuse(format!("the file {url} was not supplied.")))?;
        limits::check_bytes(url, file.bytes.len(), limits::FILE_BYTES).map_err(|message| field.refuse(message))?;
        Ok(file)
    }
}

/// The first 16 hexadecimal digits of the SHA-256 of some bytes.
pub fn file_hash(bytes: &[u8]) -> String {
    short_hex(&Sha256::digest(bytes))
}

pub fn short_hex(digest: &[u8]) -> String {
    digest[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A file's text. Bytes that are not UTF-8 can only be in names and comments, which are not read.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}
