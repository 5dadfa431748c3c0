//! Whatever is read as the body of a message on the link reads back when written.
#![no_main]

use std::fmt::Debug;

use robot::call::Call;
use robot::companion::{Answer, Order, Reply, Request};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(text: &str) {
    let Ok(body) = serde_json::from_str::<T>(text) else { return };
    let written = serde_json::to_string(&body).unwrap();
    assert_eq!(serde_json::from_str::<T>(&written).unwrap(), body);
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check::<Call>(text);
    check::<Order>(text);
    check::<Reply>(text);
    check::<Request>(text);
    check::<Answer>(text);
});
