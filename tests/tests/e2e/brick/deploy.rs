//! `cuber deploy`, to a folder and through a real sshd on loopback.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use cuber_tests::{Run, cuber, paths};
use tempfile::TempDir;

use super::process::Process;

/// A laptop's files, and a folder that stands for the brick's.
struct Site(TempDir);

impl Site {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A space, a quote and a dollar must all reach the remote shell as text.
    fn brick(&self) -> PathBuf {
        self.path("teacher's $cuber")
    }

    fn deploy(&self, route: &[String]) -> Command {
        let mut command = cuber();
        command.args(["deploy", "--sizes", "2", "--key"]).arg(self.path("key")).args(route);
        command
    }

    fn by_card(&self) -> Vec<String> {
        vec!["--to".into(), self.brick().display().to_string()]
    }

    /// Sets up an sshd of our own, with keys of its own.
    fn by_ssh(&self) -> (Process, Vec<String>) {
        for key in ["host", "user"] {
            Command::new("ssh-keygen")
                .args(["-q", "-t", "ed25519", "-N", "", "-f"])
                .arg(self.path(key))
                .succeeds();
        }
        let (at, user) = (self.0.path().display(), Command::new("id").arg("-un").succeeds());
        if user == "root" {
            // sshd insists on this folder, which is otherwise made as the system's service starts.
            fs::create_dir_all("/run/sshd").unwrap();
        }
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let server = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {at}/host\nAuthorizedKeysFile {at}/user.pub\n\
             AuthenticationMethods publickey\nStrictModes no\nPidFile none\n\
             SetEnv HOME={at} PATH={at}/bin:/usr/bin:/bin\n"
        );
        let client = format!(
            "HostName 127.0.0.1\nPort {port}\nIdentityFile {at}/user\nIdentitiesOnly yes\n\
             IdentityAgent none\nBatchMode yes\nUserKnownHostsFile {at}/known\n\
             StrictHostKeyChecking accept-new\n"
        );
        fs::write(self.path("sshd_config"), server).unwrap();
        fs::write(self.path("ssh_config"), client).unwrap();
        let mut sshd = Process::start(
            Command::new("/usr/sbin/sshd").arg("-Def").arg(self.path("sshd_config")),
        );
        sshd.after("Server listening");
        let (config, folder) = (format!("{at}/ssh_config"), self.brick().display().to_string());
        let route = [&format!("{user}@127.0.0.1"), "--ssh-config", &config, "--folder", &folder];
        (sshd, route.map(str::to_owned).into())
    }

    fn solves(&self) -> bool {
        let mut firmware = Command::new("qemu-arm");
        firmware.arg(self.brick().join("cuber-brick")).args(["solve", "UULLURURFFFFRRDDLDLDBBBB"]);
        firmware.output().unwrap().status.success()
    }

    fn tables(&self) -> Vec<PathBuf> {
        let names = solver::tables::files(cube::Size::TWO, solver::Effort::Brick);
        names.iter().map(|name| self.brick().join("tables").join(name)).collect()
    }
}

fn inode(path: &Path) -> u64 {
    path.metadata().unwrap().ino()
}

fn installs_mends_and_respects_profiles(site: &Site, route: &[String]) {
    let file = |name| site.brick().join(name);
    assert!(site.deploy(route).succeeds().starts_with("Installed"));
    assert!(site.solves());
    assert_eq!(fs::read(file("pairing.key")).unwrap(), fs::read(site.path("key")).unwrap());
    for key in [file("pairing.key"), site.path("key")] {
        assert_eq!(key.metadata().unwrap().mode() & 0o777, 0o600);
    }
    assert!(site.deploy(route).succeeds().ends_with("is up to date."));

    // A table is cut short, one is left from an older release, one profile is tuned, and the
    // other is as an older release shipped it.
    let program = inode(&file("cuber-brick"));
    site.tables().iter().for_each(|table| fs::write(table, "").unwrap());
    for name in [
        "tables/old.txt",
        "profiles/crane.toml",
        "profiles/mindcuber.toml",
        ".shipped/profiles/mindcuber.toml",
    ] {
        fs::write(file(name), "mine").unwrap();
    }
    assert!(!site.solves());
    let report = site.deploy(route).succeeds();
    let expected =
        format!("Kept your own profiles/crane.toml.\nInstalled {} files", site.tables().len() + 1);
    assert!(report.starts_with(&expected), "{report}");
    assert!(site.solves() && !file("tables/old.txt").exists() && !file(".incoming").exists());
    assert_eq!(inode(&file("cuber-brick")), program);
    assert_eq!(fs::read_to_string(file("profiles/crane.toml")).unwrap(), "mine");
    assert_ne!(fs::read_to_string(file("profiles/mindcuber.toml")).unwrap(), "mine");
}

#[test]
fn through_ssh() {
    let site = Site::new();
    let (_sshd, route) = site.by_ssh();
    installs_mends_and_respects_profiles(&site, &route);
}

#[test]
fn to_a_folder() {
    let site = Site::new();
    installs_mends_and_respects_profiles(&site, &site.by_card());
}

#[test]
fn an_interrupted_deploy_leaves_the_old_installation_and_the_next_carries_on() {
    let site = Site::new();
    let (sshd, route) = site.by_ssh();
    site.deploy(&site.by_card()).succeeds();
    let old = [site.brick().join("cuber-brick"), site.brick().join("pairing.key")];
    let inodes = old.each_ref().map(|file| inode(file));

    // A new key is sent whole, and then the connection dies in the middle of new firmware.
    fs::remove_file(site.path("key")).unwrap();
    let newer = [fs::read(&old[0]).unwrap(), b"newer".into()].concat();
    fs::write(site.path("newer"), &newer).unwrap();
    let route =
        [route, vec!["--firmware".into(), site.path("newer").display().to_string()]].concat();
    let authorized = fs::read_to_string(site.path("user.pub")).unwrap();
    let cut = r#"command="stdbuf -o0 head -c 100000 | sh -c \"$SSH_ORIGINAL_COMMAND\"" "#;
    fs::write(site.path("user.pub"), format!("{cut}{authorized}")).unwrap();
    assert!(site.deploy(&route).refuses().contains("deploy again"));
    assert!(site.solves() && old.each_ref().map(|file| inode(file)) == inodes);

    let staged_key = inode(&site.brick().join(".incoming/pairing.key"));
    fs::write(site.path("user.pub"), authorized).unwrap();
    site.deploy(&route).succeeds();
    assert!(fs::read(&old[0]).unwrap() == newer && inode(&old[1]) == staged_key);

    drop(sshd);
    assert!(site.deploy(&route).refuses().contains("check that the brick is on"));
}

#[test]
fn the_top_of_a_card_means_the_robot_s_home_and_foreign_folders_are_refused() {
    let site = Site::new();
    fs::create_dir_all(site.brick().join("tables")).unwrap();
    fs::write(site.brick().join("tables/marks.txt"), "mine").unwrap();
    assert!(site.deploy(&site.by_card()).refuses().contains("install into another folder"));

    fs::create_dir_all(site.brick().join("home/robot")).unwrap();
    site.deploy(&site.by_card()).succeeds();
    assert!(site.brick().join("home/robot/cuber/cuber-brick").is_file());

    let unmounted = ["--to".into(), site.path("media/card").display().to_string()];
    assert!(site.deploy(&unmounted).refuses().contains("mount the card"));
}

#[test]
fn autostart_is_linked_on_a_card_and_a_folder_that_is_no_card_is_named() {
    let site = Site::new();
    let deploy = |flags: &[&str]| {
        let mut command = site.deploy(&site.by_card());
        command.args(flags);
        command
    };
    assert!(deploy(&["--autostart"]).refuses().contains("is not an ev3dev card"));
    assert!(!site.brick().exists());
    let notes = || String::from_utf8(deploy(&[]).output().unwrap().stderr).unwrap();
    assert!(notes().contains("is not an ev3dev card"));

    fs::create_dir_all(site.brick().join("home/robot")).unwrap();
    deploy(&["--autostart"]).succeeds();
    assert!(!notes().contains("is not an ev3dev card"));
    let link = site.brick().join("etc/systemd/system/multi-user.target.wants/cuber-brick.service");
    assert_eq!(link.read_link().unwrap(), Path::new("/home/robot/cuber/cuber-brick.service"));
    let unit =
        fs::read_to_string(site.brick().join("home/robot/cuber/cuber-brick.service")).unwrap();
    assert!(unit.contains("\nUser=robot\nWorkingDirectory=/home/robot/cuber\n"), "{unit}");
    for _ in 0..2 {
        deploy(&["--no-autostart"]).succeeds();
        assert!(!link.is_symlink());
    }
}

#[test]
fn autostart_through_ssh_asks_systemd_and_says_when_sudo_refuses() {
    let site = Site::new();
    fs::create_dir(site.path("bin")).unwrap();
    let mock = |name: &str, script: &str| {
        let path = site.path("bin").join(name);
        fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    };
    mock("systemctl", "true");
    mock("sudo", r#"printf '%s|' "$@" >"$HOME/asked""#);
    let (_sshd, route) = site.by_ssh();
    // Nothing below may reach this machine's own systemd.
    let mut which = Command::new("ssh");
    which.args(["-F", &route[2], &route[0], "command -v sudo"]);
    assert_eq!(Path::new(&which.succeeds()), site.path("bin/sudo"));
    let asked = |flag: &str| {
        site.deploy(&route).arg(flag).succeeds();
        fs::read_to_string(site.path("asked")).unwrap()
    };
    let unit = site.brick().join("cuber-brick.service");
    assert_eq!(asked("--autostart"), format!("systemctl|--force|enable|{}|", unit.display()));
    assert!(unit.is_file());
    assert_eq!(asked("--no-autostart"), "systemctl|disable|cuber-brick.service|");
    mock("sudo", "false");
    assert!(site.deploy(&route).arg("--autostart").refuses().contains("give `sudo` the brick's"));
}

#[test]
fn the_firmware_is_found_in_a_package_and_else_its_source_is_named() {
    let site = Site::new();
    ["bin", "lib/cuber"].iter().for_each(|it| fs::create_dir_all(site.path(it)).unwrap());
    // `cp`, since a file that this process has had open for writing may refuse to run.
    Command::new("cp").arg(paths::cuber()).arg(site.path("bin")).succeeds();
    let deploy = site.deploy(&site.by_card());
    let mut installed = Command::new(site.path("bin/cuber"));
    installed.args(deploy.get_args()).env("CUBER_TABLES", paths::tables());
    assert!(installed.refuses().contains("comes with each of Cuber's packages"));
    symlink(paths::brick().join("cuber-brick"), site.path("lib/cuber/cuber-brick")).unwrap();
    installed.succeeds();
    assert!(site.solves());
    assert!(
        installed.arg("--firmware").arg(paths::cuber()).refuses().contains("is not the brick's")
    );
}
