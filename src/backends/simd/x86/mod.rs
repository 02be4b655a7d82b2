//! The kernel's vectors on x86-64 processors, chosen at run time.
//!
//! Each vector type is private to its file, and only that file's `try_` functions hand it to the kernel, after asking
//! the processor. So wherever one of its methods runs, its instructions are there.

#![allow(unsafe_code, reason = "a vector instruction is unsafe until the processor is known to have it")]

/// Defines methods of a vector type that are one instruction each.
macro_rules! instructions {
    ($($method:ident = $instruction:ident;)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: the processor has the vector's instructions, and this one touches no memory.
            Self(unsafe { $instruction(self.0, other.0) })
        }
    )*};
}

pub(super) mod avx2;
pub(super) mod avx512;
