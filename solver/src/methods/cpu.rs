//! What only some processors can do. Nothing here changes an answer.

#![allow(unsafe_code)]

/// Which instructions the hot loops may use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cpu {
    #[cfg(target_arch = "x86_64")]
    wide: bool,
}

#[cfg(target_arch = "x86_64")]
impl Cpu {
    pub(super) fn detect(portable: bool) -> Cpu {
        let wide = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        Cpu { wide: wide && !portable }
    }

    /// Runs `work`, compiled for AVX2 if that is allowed. Only what is inlined into it gains.
    #[inline(always)]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn wide<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `wide` is set only by `detect`, which has found these three features.
        if self.wide { unsafe { wide(work) } } else { work() }
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl Cpu {
    pub(super) fn detect(_portable: bool) -> Cpu {
        Cpu {}
    }

    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Starts to fetch a byte from memory, so that it is at hand when it is read.
#[inline(always)]
pub(super) fn prefetch(bytes: &[u8], at: usize) {
    let address = bytes.as_ptr().wrapping_add(at);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that cannot fault at any address, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
