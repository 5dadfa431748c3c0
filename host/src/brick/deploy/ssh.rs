//! Installing through the system's `ssh`. One session does it all, so a password is asked once.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use super::autostart::UNIT;
use super::{FileToInstall, Place, STAGING, Target};

const RECEIVER: &str = include_str!("receive.sh");
const CUT_OFF: &str = "the transfer was cut off; check the connection and the room on the brick's \
    card, then deploy again, which carries on where this stopped";
const NO_SSH: &str = if cfg!(windows) {
    "cannot start `ssh`; add OpenSSH Client under Optional features in Windows' settings"
} else {
    "cannot start `ssh`; install the OpenSSH client, or write to the card with --to"
};

pub(crate) struct Ssh {
    // First, so that the receiver sees the end of its input before `_process` waits for it.
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    _process: Reaped,
    login: Login,
}

struct Login {
    host: String,
    config: Option<PathBuf>,
}

impl Login {
    /// `ssh` hands its command to the remote shell as one string, so every word is quoted.
    fn command(&self, flags: &[&str], script: &str, arguments: &[&str]) -> Result<Command> {
        let mut ssh = Command::new("ssh");
        if let Some(config) = &self.config {
            ssh.arg("-F").arg(config);
        }
        if !self.host.contains('@') {
            ssh.args(["-l", "robot"]);
        }
        ssh.args(flags).args(["-o", "ConnectTimeout=20", "-o", "ServerAliveInterval=15"]);
        let command = shlex::try_join([&["sh", "-c", script, "cuber"], arguments].concat())?;
        ssh.args(["--", &self.host, &command]);
        Ok(ssh)
    }
}

struct Reaped(Child);

impl Drop for Reaped {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

impl Ssh {
    /// Logs in to `[USER@]HOST` or an `ssh://` URI, to install into `folder` there.
    pub(crate) fn open(host: &str, config: Option<&Path>, folder: &str) -> Result<Self> {
        let login = Login { host: host.to_owned(), config: config.map(Path::to_owned) };
        // A terminal would change the bytes of the files. Tables are text, and compress well.
        let mut ssh = login.command(&["-T", "-C"], RECEIVER, &[folder, STAGING])?;
        ssh.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = ssh.spawn().context(NO_SSH)?;
        let (Some(requests), Some(answers)) = (process.stdin.take(), process.stdout.take()) else {
            bail!("cannot talk to `ssh`");
        };
        let mut session =
            Self { requests, answers: BufReader::new(answers), _process: Reaped(process), login };
        // Whatever the user's shell prints as it starts comes before the first "ok".
        ensure!(
            session.answer().is_ok(),
            "cannot log in to {host} and open the folder {folder}; check that the brick is on and \
             connected, and give the address at the top of its screen as HOST (ev3dev's password \
             is \"maker\")"
        );
        Ok(session)
    }

    fn ask(&mut self, request: &str, body: impl Read) -> Result<Vec<String>> {
        let line = format!("{request}\n");
        io::copy(&mut line.as_bytes().chain(body), &mut self.requests).context(CUT_OFF)?;
        self.answer()
    }

    fn answer(&mut self) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for line in self.answers.by_ref().lines() {
            match line.context(CUT_OFF)? {
                line if line == "ok" => return Ok(lines),
                line => lines.push(line),
            }
        }
        bail!(CUT_OFF)
    }
}

impl Target for Ssh {
    fn digest(&mut self, path: &str) -> Result<Option<String>> {
        let lines = self.ask(&format!("digest {path}"), io::empty())?;
        Ok(lines.first().and_then(|line| line.split(' ').next()).map(str::to_owned))
    }

    fn tables(&mut self) -> Result<Vec<String>> {
        self.ask("tables", io::empty())
    }

    fn stage(&mut self, file: &FileToInstall, content: &mut dyn Read) -> Result<()> {
        let request = format!("stage\n{:o} {} {}", file.mode(), file.bytes, file.path);
        // The receiver counts bytes, so a file that has changed length since must not shift them.
        self.ask(&request, content.chain(io::repeat(0)).take(file.bytes)).map(drop)
    }

    fn commit(&mut self, staged: &[&str], stale: &[String]) -> Result<()> {
        let moves = staged.iter().map(|path| format!("move {path}\n"));
        let removals = stale.iter().map(|path| format!("remove {path}\n"));
        let list = moves.chain(removals).collect::<String>() + "end\n";
        self.ask(&format!("commit {}", list.len()), list.as_bytes()).map(drop)
    }

    fn place(&mut self) -> Result<Place> {
        let Ok([user, folder]) = <[String; 2]>::try_from(self.ask("place", io::empty())?) else {
            bail!("the brick does not say where its folder is; choose a plainer one with --folder");
        };
        Ok(Place { user, folder })
    }

    /// `sudo` asks for its password on a terminal, which takes a session of its own.
    fn start_at_boot(&mut self, place: Option<&Place>) -> Result<()> {
        let (script, unit) = match place {
            Some(place) => (r#"sudo systemctl --force enable "$1""#, place.unit_path()),
            None => (
                r#"! systemctl --quiet is-enabled "$1" 2>/dev/null || sudo systemctl disable "$1""#,
                UNIT.to_owned(),
            ),
        };
        note!("Changing what the brick starts needs its password again.");
        let mut ssh = self.login.command(&["-t", "-o", "LogLevel=ERROR"], script, &[&unit])?;
        ensure!(
            ssh.stdout(io::stderr()).status().context("cannot start `ssh`")?.success(),
            "the firmware is installed, but what the brick starts is unchanged; deploy again from \
             a terminal, and give `sudo` the brick's password (ev3dev's is \"maker\")"
        );
        Ok(())
    }
}
