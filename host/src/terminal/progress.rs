//! Progress bars on standard error. They show only in a terminal, and vanish when dropped.

use std::borrow::Cow;
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A bar for work of a known length.
pub(crate) fn bar(length: u64, message: impl Into<Cow<'static, str>>) -> ProgressBar {
    show(ProgressBar::new(length), "{msg} {wide_bar} {percent:>3}% {elapsed}", message.into())
}

/// A spinner for work of unknown length.
pub(crate) fn spinner(message: impl Into<Cow<'static, str>>) -> ProgressBar {
    show(ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}", message.into())
}

fn show(bar: ProgressBar, template: &str, message: Cow<'static, str>) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("both templates are valid");
    let bar = BARS.add(bar.with_style(style).with_message(message));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// Takes the bars off the screen while `print` runs.
pub(super) fn suspend<T>(print: impl FnOnce() -> T) -> T {
    BARS.suspend(print)
}
