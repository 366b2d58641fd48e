//! Names the stages of long work for a profiler. Without one nothing is timed, and no result depends on the clock.

use std::sync::OnceLock;

static PROFILER: OnceLock<Profiler> = OnceLock::new();

pub struct Profiler {
    pub now: fn() -> f64,
    /// Is given the name and the start of each stage as it ends.
    pub record: fn(&str, f64),
}

/// It lasts until it is dropped, pauses included.
#[must_use]
pub struct Stage {
    name: &'static str,
    start: f64,
}

impl Profiler {
    /// Only the first is heard.
    #[cfg(target_arch = "wasm32")]
    pub fn install(self) {
        PROFILER.get_or_init(|| self);
    }
}

impl Stage {
    pub fn begin(name: &'static str) -> Self {
        Self { name, start: PROFILER.get().map_or(0.0, |profiler| (profiler.now)()) }
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        if let Some(profiler) = PROFILER.get() {
            (profiler.record)(self.name, self.start);
        }
    }
}
