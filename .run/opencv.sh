# shellcheck shell=bash
# A small static OpenCV for the packages that need nothing, built once for each target.

# OpenCV's makers publish its whole source, with zlib and libjpeg-turbo, inside this Python package.
OPENCV_PACKAGE='opencv-python-headless'
OPENCV_VERSION=4.12.0.88
OPENCV_SHA256=cfdc017ddf2e59b6c2f53bc12d74b6b0be7ded4ec59083ea70763921af2b6c09

# imgcodecs is there for videoio, whose cameras may send JPEG.
OPENCV_OPTIONS=(
    -DBUILD_LIST='core,imgproc,imgcodecs,videoio' -DBUILD_SHARED_LIBS=OFF
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG' -DCPU_DISPATCH=
    -DBUILD_{ZLIB,JPEG}'=ON' -DENABLE_{LIBJPEG_TURBO_SIMD,PRECOMPILED_HEADERS}'=OFF'
    -DBUILD_{TESTS,PERF_TESTS,opencv_apps,JAVA}'=OFF' -D{CV_TRACE,VIDEOIO_ENABLE_PLUGINS}'=OFF'
    -DWITH_{PNG,WEBP,AVIF,TIFF,OPENEXR,OPENJPEG,JASPER,IMGCODEC_{GIF,HDR,PFM,PXM,SUNRASTER}}'=OFF'
    -DWITH_{FFMPEG,GSTREAMER,1394,MSMF,OBSENSOR,GTK,WIN32UI,VTK,VA,VA_INTEL,DIRECTX,DIRECTML}'=OFF'
    -DWITH_{IPP,ITT,OPENCL,LAPACK,EIGEN,ADE,PROTOBUF,FLATBUFFERS}'=OFF'
)

# Where it is installed for a target. Another version or other options make another folder.
opencv_for() { echo "$cache/opencv-$1-$(cksum <<<"$OPENCV_VERSION ${OPENCV_OPTIONS[*]}" | cut -d' ' -f1)"; }

# Takes the target, its C and C++ compilers, and CMake's name for its system.
build_opencv() {
    local prefix draft
    prefix=$(opencv_for "$1")
    [[ ! -d $prefix ]] || return 0
    draft=$prefix.draft
    mkdir -p "$draft"
    unpack_opencv "$draft/source"
    say "Building OpenCV for $1, once; it takes several minutes"
    {
        cmake -S "$draft/source" -B "$draft/build" -G Ninja "${OPENCV_OPTIONS[@]}" \
            -DCMAKE_C_COMPILER="$2" -DCMAKE_CXX_COMPILER="$3" \
            -DCMAKE_SYSTEM_NAME="$4" -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
            -DCMAKE_INSTALL_PREFIX="$draft/opencv" -DOPENCV_INCLUDE_INSTALL_PATH=include \
            -DOPENCV_{LIB,LIB_ARCHIVE,3P_LIB}_INSTALL_PATH=lib -DOPENCV_LICENSES_INSTALL_PATH=licences &&
            cmake --build "$draft/build" --parallel "$(nproc)" --target install
    } &>"$draft/log" || fail "OpenCV did not build; the reason is in $draft/log"
    cp "$draft"/source/{LICENSE,COPYRIGHT} "$draft/opencv/licences"
    mv "$draft/opencv" "$prefix"
    rm -r "$draft"
}

unpack_opencv() {
    local name=$OPENCV_PACKAGE-$OPENCV_VERSION
    [[ -f $cache/$name.tar.gz ]] || download_opencv
    sha256sum --check --quiet <<<"$OPENCV_SHA256  $cache/$name.tar.gz" ||
        fail "$cache/$name.tar.gz is damaged; remove it, and try again"
    mkdir -p "$1"
    tar --directory "$1" --strip-components 2 -xzf "$cache/$name.tar.gz" "$name/opencv"
}

download_opencv() {
    local pins
    pins=$(mktemp --directory)
    say "Downloading with pip: the source of OpenCV, in $cache"
    # pip runs the package's setup.py even to download it, so it must check the sum first. That
    # script fails with a later scikit-build.
    echo "$OPENCV_PACKAGE==$OPENCV_VERSION --hash=sha256:$OPENCV_SHA256" >"$pins/source"
    echo scikit-build==0.18.1 >"$pins/tools"
    PIP_CONSTRAINT=$pins/tools PIP_BUILD_CONSTRAINT=$pins/tools \
        pip3 download --quiet --no-deps --no-binary "$OPENCV_PACKAGE" --dest "$cache" \
        --requirement "$pins/source" >&2
    rm -r "$pins"
}
