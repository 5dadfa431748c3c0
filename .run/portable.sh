# shellcheck shell=bash
# The packages that need nothing: cuber with OpenCV and the C++ library inside, for any Linux and
# for Windows, both on x86-64.

PORTABLE_NEEDS=(
    build-essential clang libclang-dev nodejs:node npm:npm cmake:cmake ninja-build:ninja
    python3-pip:pip3 g++-mingw-w64-x86-64-posix zip:zip
)
LINUX_TARGET=x86_64-unknown-linux-gnu
WINDOWS_TARGET=x86_64-pc-windows-gnu
MINGW=x86_64-w64-mingw32
# That of Debian 10 and RHEL 8.
OLDEST_GLIBC=2.28
OLD_TOOLS=$cache/gcc-12-glibc-$OLDEST_GLIBC
OLD_GCC=$OLD_TOOLS/bin/x86_64-conda-linux-gnu

portable_cuber() { echo "$root/target/cross/$1/release/cuber"; }

build_for_linux() {
    local folder=$root/target/cross/$LINUX_TARGET/static
    install_old_tools
    build_opencv "$LINUX_TARGET" "$OLD_GCC-gcc" "$OLD_GCC-g++" Linux
    mkdir -p "$folder"
    # Rust asks for the shared unwinder by name.
    echo 'INPUT(libgcc_eh.a)' >"$folder/libgcc_s.a"
    build_portable "$LINUX_TARGET" "$OLD_GCC-g++" 'libstdc++.a -lpthread -ldl -lm'
}

build_for_windows() {
    local folder=$root/target/cross/$WINDOWS_TARGET/static
    build_opencv "$WINDOWS_TARGET" "$MINGW-gcc-posix" "$MINGW-g++-posix" Windows
    mkdir -p "$folder"
    (cd .run/windows && "$MINGW-windres" cuber.rc "$folder/resources.o")
    # The main thread gets as much stack as it has on Linux.
    build_portable "$WINDOWS_TARGET" "$MINGW-g++-posix" \
        'libstdc++.a libwinpthread.a -lstrmiids -lole32 -loleaut32 -luuid' \
        -Clink-arg="$folder/resources.o" -Clink-arg=-Wl,--stack,8388608
}

# Takes the target, its C++ compiler, the libraries that OpenCV uses, and flags for rustc.
build_portable() {
    local opencv folder=$root/target/cross/$1/static
    opencv=$(opencv_for "$1")
    say "Building cuber for $1"
    # One linker script stands for all the static libraries, which then need no order.
    echo "GROUP($(printf '"%s" ' "$opencv"/lib/*.a) $3)" >"$folder/libopencv_static.a"
    (
        export OPENCV_INCLUDE_PATHS=$opencv/include OPENCV_LINK_PATHS=$folder
        export OPENCV_LINK_LIBS=opencv_static "CXX_${1//-/_}=$2" "CXXSTDLIB_${1//-/_}="
        # Windows may need it for its standard library, and if it changed between the two builds,
        # each would compile the other's macros anew.
        export RUSTC_BOOTSTRAP=1
        cross_cargo "$1" rustc --release --package cuber --bin cuber --no-default-features -- \
            -Clinker="${2/g++/gcc}" -Cstrip=symbols "${@:4}"
    )
}

# A program runs on the C library that it was linked with, and on later ones.
install_old_tools() {
    if [[ ! -x $OLD_GCC-g++ ]]; then
        has_conda || fail "the archive for Linux is compiled by conda-forge's GCC; install \
micromamba, mamba or conda, or name the other packages, as in: ./run package debian windows"
        from_conda_forge "GCC with glibc $OLDEST_GLIBC" "$OLD_TOOLS" \
            gxx_impl_linux-64=12 "sysroot_linux-64=$OLDEST_GLIBC"
    fi
    # It would have every program look for libraries in this folder.
    sed -i 's/%{!static:-rpath [^}]*}//' "$OLD_TOOLS"/lib/gcc/*/*/specs
}

pack_linux() {
    local name=cuber-$version-x86_64-linux program
    build_for_linux
    program=$(portable_cuber "$LINUX_TARGET")
    lay_out "$draft/$name" "$program" "$LINUX_TARGET"
    tar --directory "$draft" --owner=0 --group=0 --sort=name -czf "$PACKAGES/$name.tar.gz" "$name"
}

# A batch file for a double click. Its window stays open after an error.
write_shortcut() { printf '@"%%~dp0cuber.exe" %s %%* || pause\r\n' "$1"; }

pack_windows() {
    local name=cuber-$version-x86_64-windows
    build_for_windows
    check_licences "$WINDOWS_TARGET"
    install -D "$(portable_cuber "$WINDOWS_TARGET").exe" "$draft/$name/cuber.exe"
    install -D target/brick/cuber-brick "$draft/$name/firmware/cuber-brick"
    write_shortcut companion >"$draft/$name/companion.cmd"
    write_shortcut "demo --class" >"$draft/$name/class.cmd"
    cp -r README.md docs "$draft/$name"
    print_notices "$WINDOWS_TARGET" >"$draft/$name/copyright.txt"
    rm -f "$PACKAGES/$name.zip"
    (cd "$draft" && zip --quiet --recurse-paths -X "$PACKAGES/$name.zip" "$name")
}
