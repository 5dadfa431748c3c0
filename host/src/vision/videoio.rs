//! The way in to OpenCV's videoio module, which reads cameras, videos and streams.
//!
//! A Linux distribution's build of it pulls in over 200 libraries, which take 0.2 s to load. So
//! nothing here names a function of that module, which lets the linker drop it, and it is loaded
//! when it is first wanted. Make every `VideoCapture` with [`capture`] to keep it so.

use opencv::core::{self, LogLevel};
use opencv::videoio::VideoCapture;

use super::VisionError;

/// The OpenCV of the portable packages is built without it.
pub(super) const HAS_FFMPEG: bool = cfg!(feature = "system-libraries");

/// One that is not open yet.
pub(super) fn capture() -> Result<VideoCapture, VisionError> {
    core::set_log_level(LogLevel::LOG_LEVEL_SILENT)?;
    #[cfg(all(target_os = "linux", feature = "system-libraries"))]
    return on_demand::capture();
    #[cfg(not(all(target_os = "linux", feature = "system-libraries")))]
    Ok(VideoCapture::default()?)
}

/// All that is used of a `VideoCapture` is virtual, so only its constructor has to be looked up.
#[cfg(all(target_os = "linux", feature = "system-libraries"))]
#[allow(unsafe_code)]
mod on_demand {
    use std::ffi::{CStr, CString, c_void};
    use std::sync::LazyLock;

    use opencv::traits::Boxed;

    use super::{VideoCapture, VisionError};

    type Constructor = unsafe extern "C" fn(*mut c_void);

    /// `cv::VideoCapture::VideoCapture()`
    const CONSTRUCTOR: &CStr = c"_ZN2cv12VideoCaptureC1Ev";
    /// `cv::getVersionMajor()`, or any other function of the core module.
    const IN_CORE: &CStr = c"_ZN2cv15getVersionMajorEv";
    /// Room for a `cv::VideoCapture`, which takes 48 bytes in OpenCV 4.
    const ROOM: usize = 1024;

    pub(super) fn capture() -> Result<VideoCapture, VisionError> {
        static LOADED: LazyLock<Result<Constructor, String>> = LazyLock::new(load);
        let construct = LOADED.clone().map_err(VisionError::NoVideoModule)?;
        // SAFETY: the object is constructed in memory that is large enough and aligned, and that
        // C++'s `delete`, which the wrapper calls when it is dropped, hands to `free`.
        unsafe {
            let object = libc::malloc(ROOM);
            if object.is_null() {
                return Err(VisionError::Io(std::io::ErrorKind::OutOfMemory.into()));
            }
            construct(object);
            Ok(VideoCapture::from_raw(object))
        }
    }

    fn load() -> Result<Constructor, String> {
        let core = core_library().ok_or("the core module is not a shared library")?;
        // Beside the core module and of its version, however the distribution spells that.
        let path = CString::new(core.replace("libopencv_core", "libopencv_videoio"));
        let path = path.map_err(|error| error.to_string())?;
        // SAFETY: the library is OpenCV's own and is never closed, and the symbol's name spells out
        // the type that it is given. After a failure `dlerror` returns a C string.
        unsafe {
            let library = libc::dlopen(path.as_ptr(), libc::RTLD_LAZY);
            let found = if library.is_null() {
                library
            } else {
                libc::dlsym(library, CONSTRUCTOR.as_ptr())
            };
            if found.is_null() {
                return Err(CStr::from_ptr(libc::dlerror()).to_string_lossy().into_owned());
            }
            Ok(std::mem::transmute::<*mut c_void, Constructor>(found))
        }
    }

    fn core_library() -> Option<String> {
        // SAFETY: `Dl_info` is all pointers, which may be null, and `dladdr` puts a C string in it
        // when it succeeds.
        unsafe {
            let mut info: libc::Dl_info = std::mem::zeroed();
            let function = libc::dlsym(libc::RTLD_DEFAULT, IN_CORE.as_ptr());
            (libc::dladdr(function, &mut info) != 0)
                .then(|| CStr::from_ptr(info.dli_fname).to_string_lossy().into_owned())
        }
    }
}
