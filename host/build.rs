//! Bundles the classroom page into `OUT_DIR`, from where `web::assets` embeds it.
//!
//! npm works in `OUT_DIR` too, so the sources stay untouched, as `cargo install` expects.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const MANIFESTS: [&str; 3] = ["package.json", "package-lock.json", ".npmrc"];

fn main() -> ExitCode {
    let Err(error) = bundle() else { return ExitCode::SUCCESS };
    println!("cargo::error=cannot bundle the classroom page: {error}");
    ExitCode::FAILURE
}

fn bundle() -> Result<()> {
    let page = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("page");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for source in MANIFESTS.iter().chain(&["src", "tsconfig.json"]) {
        println!("cargo::rerun-if-changed=page/{source}");
    }
    install(&page, &out)?;
    npm(Command::new(NPM)
        .args(["exec", "--no", "--", "esbuild", "--bundle", "--minify", "--format=esm"])
        .args(["--target=es2022", "--loader:.woff2=dataurl", "--outdir=.", "--log-level=warning"])
        .arg(page.join("src/main.tsx"))
        .env("NODE_PATH", out.join("node_modules"))
        .current_dir(&out))
}

/// Installs the locked dependencies, unless this very lockfile is already installed.
fn install(page: &Path, out: &Path) -> Result<()> {
    let lockfile = fs::read(page.join("package-lock.json"))?;
    let installed = out.join("node_modules/installed-lock.json");
    if fs::read(&installed).is_ok_and(|installed| installed == lockfile) {
        return Ok(());
    }
    for name in MANIFESTS {
        fs::write(out.join(name), fs::read(page.join(name))?)?;
    }
    npm(Command::new(NPM).args(["ci", "--omit=dev", "--prefer-offline"]).current_dir(out))?;
    Ok(fs::write(installed, lockfile)?)
}

fn npm(command: &mut Command) -> Result<()> {
    let status = command.status().map_err(|error| {
        format!(
            "npm did not start ({error}); install Node.js 18 or later with npm, then build again"
        )
    })?;
    if status.success() { Ok(()) } else { Err("npm failed; its own words are below".into()) }
}
