# shellcheck shell=bash
# Installs what this machine lacks: Debian packages, and Rust.

# A need is a Debian package. After a colon comes a program that serves as well, wherever it is from.
LAPTOP_NEEDS=(
    build-essential pkg-config:pkg-config libopencv-dev libheif-dev clang libclang-dev
    nodejs:node npm:npm
)
FIRMWARE_NEEDS=(build-essential gcc-arm-linux-gnueabi:arm-linux-gnueabi-gcc libc6-dev-armel-cross)
TEST_NEEDS=(
    qemu-user:qemu-arm fuse3:fusermount3 fonts-dejavu-core shellcheck:shellcheck
    openssh-client:ssh openssh-server procps:ps python3-pip:pip3
)
# It takes half the processor time of a whole Chromium. Elsewhere, $CHROMIUM names a browser.
! grep -qsx ID=debian /etc/os-release || TEST_NEEDS+=(chromium-headless-shell)

# Debian keeps a recent Rust under these names, for its browsers.
DEBIAN_RUST=(rustc-web cargo-web rustfmt-web rust-web-clippy rust-web-src ca-certificates)
OLDEST_RUST=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
OLDEST_NODE=18

# Where rustup puts Rust. It is not on the PATH of a shell that is older than the installation.
PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH

has() { command -v "$1" >/dev/null; }

set_up() {
    install_packages "$@"
    install_rust
    [[ $* != *nodejs* ]] || is_at_least "$OLDEST_NODE" "$(node --version | tr -d v)" ||
        fail "the page is built with Node.js $OLDEST_NODE or later; install it from https://nodejs.org"
}

install_packages() {
    local need missing=()
    for need in "$@"; do
        is_met "$need" || [[ " ${missing[*]} " == *" ${need%:*} "* ]] || missing+=("${need%:*}")
    done
    ((${#missing[@]})) || return 0
    if ! has apt-get; then
        say "This is not Debian or Ubuntu. If a step fails, install the like of: ${missing[*]}"
        return
    fi
    say "Installing with apt-get: ${missing[*]}"
    apt_get update
    apt_get install --yes --no-install-recommends "${missing[@]}"
    if [[ ${missing[*]} == *openssh-server* && -d /run/systemd/system ]]; then
        say "Turning off the new ssh service: the tests start their own, on loopback"
        as_root systemctl disable --now ssh.socket ssh.service
    fi
}

is_met() {
    if [[ $1 == *:* ]]; then
        has "${1#*:}"
    else
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
    fi
}

apt_get() { as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"; }

as_root() {
    if ((EUID == 0)); then
        "$@" >&2
    elif has sudo; then
        sudo "$@" >&2
    else
        fail "installing needs root, and there is no sudo; run this once as root"
    fi
}

rust_version() { rustc --version 2>/dev/null | cut -d' ' -f2; }

is_at_least() { printf '%s\n' "$1" "$2" | sort --version-sort --check=quiet; }

is_recent() { is_at_least "$OLDEST_RUST" "$1"; }

install_rust() {
    if has cargo && is_recent "$(rust_version)"; then
        return
    elif has rustup; then
        say "Installing with rustup: the stable Rust, as Cuber needs $OLDEST_RUST or later"
        rustup toolchain install stable --profile minimal --component clippy,rustfmt >&2
        export RUSTUP_TOOLCHAIN=stable
    elif ! has cargo && debian_has_rust; then
        install_packages "${DEBIAN_RUST[@]}"
    else
        install_rustup
    fi
    is_recent "$(rust_version)" ||
        fail "Cuber needs Rust $OLDEST_RUST or later; install it from https://rustup.rs"
}

debian_has_rust() {
    has apt-get && apt_get update &&
        is_recent "$(LC_ALL=C apt-cache policy rustc-web | sed -n 's/.*Candidate: \([0-9]\)/\1/p')"
}

install_rustup() {
    install_packages curl:curl ca-certificates
    say "Installing Rust with rustup, in the home folder"
    curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs |
        sh -s -- -y --no-modify-path --profile minimal --component clippy,rustfmt >&2 ||
        fail "Rust could not be downloaded; check the network, or install $OLDEST_RUST or later"
    hash -r
}

install_page_tools() {
    [[ host/page/node_modules/.package-lock.json -nt host/page/package-lock.json ]] && return
    say "Installing with npm: the page's libraries and tools, in host/page/node_modules"
    (cd host/page && npm ci --no-audit --no-fund)
}

# The library that the original robots' programs use. Only its display needs its dependencies.
install_python_ev3dev2() {
    [[ -d $root/target/python/ev3dev2 ]] && return
    say "Installing with pip: python-ev3dev2, in target/python"
    pip3 install --quiet --no-deps --target "$root/target/python" python-ev3dev2==2.1.0.post1 >&2
}
