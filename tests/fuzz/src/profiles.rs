//! Whatever is read as a robot's profile or a colour profile reads back when written.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(profile) = robot::profile::Profile::parse(text, "fuzz") {
        let written = profile.to_toml();
        assert_eq!(robot::profile::Profile::parse(&written, "fuzz").unwrap().to_toml(), written);
        for size in profile.sizes() {
            for adjustment in profile.adjustments(size) {
                profile.value(adjustment, size);
            }
        }
    }
    if let Ok(profile) = calibration::Profile::from_toml(text) {
        let written = profile.to_toml();
        assert_eq!(calibration::Profile::from_toml(&written).unwrap().to_toml(), written);
        profile.separations();
    }
});
