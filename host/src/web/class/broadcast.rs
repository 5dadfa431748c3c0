//! What pupils see of the teacher's page. A topic stays the teacher's unless it is listed here.

use std::time::Duration;

use serde_json::Value;

use crate::web::allowance::PUPILS_METHODS;
use crate::web::topics::Topics;

/// Slower than the teacher's frames, since each value crosses the Wi-Fi once for every device.
const INTERVAL: Duration = Duration::from_millis(80);
/// Slower still for values of many kilobytes, such as the brick's screen.
const BULKY_INTERVAL: Duration = Duration::from_millis(250);

/// Starts to pass the teacher's topics on, and returns the pupils' copies.
pub(super) fn start(page: &Topics) -> Topics {
    let mut pupils = Topics::default();
    let mut relay = |name, interval, trim: fn(&mut Value)| {
        tokio::spawn(page.relay(name, pupils.open(name), interval, trim));
    };
    relay("library", BULKY_INTERVAL, trim_library);
    relay("run", BULKY_INTERVAL, |_| ());
    relay("mechanism", INTERVAL, |_| ());
    relay("sight", BULKY_INTERVAL, trim_sight);
    pupils
}

fn trim_library(library: &mut Value) {
    if let Some(Value::Array(methods)) = library.get_mut("methods") {
        methods.retain(|method| PUPILS_METHODS.iter().any(|name| method["name"] == *name));
    }
}

/// The webcam's photos may show the room, so pupils learn only which faces have been seen.
fn trim_sight(sight: &mut Value) {
    if let Some(Value::Object(photos)) = sight.get_mut("photos") {
        photos.values_mut().for_each(|photo| *photo = Value::Null);
    }
}
