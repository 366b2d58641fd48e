//! A link's fragment is `v1.` and then the scenario's JSON, compressed with zlib and written in base64url.
//! zlib's Adler-32 is the checksum. Anything from an `&` on is not part of the scenario.

use crate::input::{Refusal, limits};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate, inflate};

const CODEC: u32 = 1;

// Neither is inlined, so that a lean engine can keep them whole.
#[inline(never)]
pub fn encode(json: &str) -> String {
    format!("v{CODEC}.{}", URL_SAFE_NO_PAD.encode(deflate::compress_to_vec_zlib(json.as_bytes(), 10)))
}

#[inline(never)]
pub fn decode(link: &str) -> Result<String, Refusal> {
    limits::check_bytes("The link", link.len(), limits::SCENARIO_BYTES).map_err(Refusal::new)?;
    let damaged = || Refusal::new("This link is damaged or incomplete: it may have been cut short when it was copied.");
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment).split('&').next().unwrap_or_default();
    let (codec, payload) =
        fragment.trim().strip_prefix('v').and_then(|rest| rest.split_once('.')).ok_or_else(damaged)?;
    if codec.parse::<u32>().map_err(|_| damaged())? != CODEC {
        return Err(Refusal::new(format!("This link has version {codec}, which needs a later release of Wayleap.")));
    }
    // Mail wraps long lines, and a sentence's full stop or bracket may be taken for part of the link.
    let payload: String = payload.trim_end_matches(['.', ',', ')', '>']).split_whitespace().collect();
    let compressed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| damaged())?;
    match inflate::decompress_to_vec_zlib_with_limit(&compressed, limits::SCENARIO_BYTES) {
        Ok(json) => String::from_utf8(json).map_err(|_| damaged()),
        Err(error) if error.status == inflate::TINFLStatus::HasMoreOutput => Err(Refusal::new(format!(
            "This link holds a scenario over the limit of {} MB.",
            limits::SCENARIO_BYTES >> 20
        ))),
        Err(_) => Err(damaged()),
    }
}
