//! Getting the page in front of the user.

use std::env;

use super::class::ClassAddress;

#[derive(clap::Args)]
pub(crate) struct PageArgs {
    /// Print the page's address, and open no browser
    #[arg(long)]
    no_open: bool,

    /// The page's port; 0 picks a free one [default: 2823, or a free one]
    #[arg(long, value_name = "P")]
    pub(super) port: Option<u16>,

    /// Let pupils' devices join, at this IP address of this computer, with or without a port
    /// [default: every network, on port 2824 or a free one]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    pub(super) class: Option<ClassAddress>,
}

#[derive(PartialEq)]
pub(crate) enum Shown {
    AsAsked,
    NoDisplay,
}

impl PageArgs {
    /// Prints the address, as the first line of standard output, and opens a browser on it.
    pub(crate) fn announce(&self, url: &str) -> Shown {
        outln!("{url}");
        note!("The classroom page is at {url}");
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        let has_display = cfg!(any(windows, target_os = "macos"))
            || ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(is_set);
        if self.no_open {
            return Shown::AsAsked;
        }
        if !has_display {
            return Shown::NoDisplay;
        }
        // Some launchers return only when the browser ends.
        let url = url.to_owned();
        std::thread::spawn(move || {
            if let Err(error) = webbrowser::open(&url) {
                note!("No browser started ({error}); open that address in one yourself.");
            }
        });
        Shown::AsAsked
    }
}
