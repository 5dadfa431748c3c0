//! Whatever is read as the colours of a scan becomes a legal cube or a refusal.
#![no_main]

use calibration::{Options, Readings, resolve};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(readings) = Readings::from_json(text) else { return };
    if let Ok(resolution) = resolve(&readings, &Options::default()) {
        assert_eq!(resolution.cube.check(), Ok(()));
    }
});
