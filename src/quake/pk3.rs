//! Takes one compiled map out of a .pk3, which is a zip archive.

use super::{limits, tokens};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

/// The most maps that a refusal names.
const LISTED: usize = 60;

/// The map's name, and its .bsp.
pub fn extract(bytes: &[u8], wanted: Option<&str>) -> Result<(String, Vec<u8>), String> {
    let archive = ZipArchive::from_slice(bytes).map_err(|_| "is cut short, or is not a zip archive")?;
    let (mut entries, mut maps) = (archive.entries(), Vec::new());
    while let Some(entry) = entries.next_entry().map_err(|_| "is damaged in its list of files")? {
        let path = tokens::decoded(entry.file_path().as_bytes());
        // An archive made on a Mac has a hidden twin of each file.
        if let (name, true) = base_name(&path)
            && !name.starts_with("._")
        {
            maps.push((name.to_owned(), entry));
        }
    }
    maps.sort_by(|a, b| a.0.cmp(&b.0));
    let names = || {
        let names: Vec<_> = maps.iter().take(LISTED).map(|(name, _)| name.as_str()).collect();
        names.join(", ") + if maps.len() > LISTED { " and more" } else { "" }
    };
    let (name, entry) = match (wanted, &maps[..]) {
        (_, []) => return Err("holds no .bsp".into()),
        (None, [only]) => only,
        (None, _) => {
            return Err(format!("holds {} maps, so set level.mesh.map to one of them: {}", maps.len(), names()));
        }
        (Some(wanted), _) => {
            let found = maps.iter().find(|(name, _)| name.eq_ignore_ascii_case(base_name(wanted).0));
            found.ok_or_else(|| format!("holds no map called \"{wanted:.40}\", only {}", names()))?
        }
    };
    Ok((name.clone(), inflated(&archive, entry).map_err(|error| format!("holds {name}.bsp, which {error}"))?))
}

/// Without folders or ".bsp", and whether it ended so.
fn base_name(path: &str) -> (&str, bool) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.')
        .filter(|(_, end)| end.eq_ignore_ascii_case("bsp"))
        .map_or((name, false), |(base, _)| (base, true))
}

fn inflated(archive: &ZipSliceArchive<&[u8]>, entry: &ZipFileHeaderRecord) -> Result<Vec<u8>, String> {
    if entry.uncompressed_size_hint() > limits::INFLATED_BYTES as u64 {
        return Err(format!("is larger than {} MB", limits::INFLATED_BYTES >> 20));
    }
    let packed = archive.get_entry(entry.wayfinder()).map_err(|_| "is damaged")?.data();
    let bytes = match entry.compression_method() {
        CompressionMethod::STORE => packed.to_vec(),
        // The claimed size is only a limit: the buffer grows as it is filled.
        CompressionMethod::DEFLATE => {
            decompress_to_vec_with_limit(packed, entry.uncompressed_size_hint() as usize).map_err(|_| "is damaged")?
        }
        _ => return Err("is compressed by a method other than deflate".into()),
    };
    if rawzip::crc32(&bytes) == entry.crc32() { Ok(bytes) } else { Err("is damaged: its checksum is wrong".into()) }
}
