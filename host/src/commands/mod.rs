//! The commands. Each is a module with clap `Args`, whose doc comment is its help, and a `run`.

mod apply;
mod calibrate;
mod check;
mod companion;
mod compare;
mod completions;
mod deploy;
mod doctor;
mod demo;
mod man;
pub(crate) mod methods;
mod replay;
mod resolve;
mod scan;
mod scramble;
mod show;
mod simulate;
mod solve;
mod tables;
mod track;
mod tune;

macro_rules! commands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub(crate) enum Command {
            $($variant($module::Args),)*
        }

        impl Command {
            pub(crate) fn run(self) -> anyhow::Result<()> {
                match self {
                    $(Self::$variant(args) => $module::run(args),)*
                }
            }
        }
    };
}

// In the order of `cuber --help`.
commands! {
    Solve => solve,
    Scramble => scramble,
    Demo => demo,
    Show => show,
    Apply => apply,
    Methods => methods,
    Compare => compare,
    Simulate => simulate,
    Replay => replay,
    Deploy => deploy,
    Companion => companion,
    Doctor => doctor,
    Tune => tune,
    Scan => scan,
    Resolve => resolve,
    Track => track,
    Check => check,
    Calibrate => calibrate,
    Tables => tables,
    Completions => completions,
    Man => man,
}
