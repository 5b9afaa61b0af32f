//! The vector instructions that this machine has, for the kernels of both networks.
//!
//! Each `unsafe` here rests on one fact: a value of an instruction set, such as [`Avx2`], is made
//! only where the processor has those instructions.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "argued above")]

/// Defines a type whose values prove that the processor has these features.
macro_rules! instruction_set {
    ($name:ident, $detected:ident, $($feature:tt),+) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            fn detect() -> Option<Self> {
                ($(std::arch::$detected!($feature))&&+).then_some(Self(()))
            }

            /// Whatever is inlined into `work` is compiled with these instructions.
            #[inline]
            pub fn enable<T>(self, work: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])+
                fn enabled<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                unsafe { enabled(work) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
instruction_set!(Avx2, is_x86_feature_detected, "avx2", "fma", "bmi1");
#[cfg(target_arch = "x86_64")]
instruction_set!(AvxVnni, is_x86_feature_detected, "avx2", "fma", "bmi1", "avxvnni");
#[cfg(target_arch = "x86_64")]
instruction_set!(Avx512, is_x86_feature_detected, "avx512f", "avx512bw");
#[cfg(target_arch = "x86_64")]
instruction_set!(Avx512Vnni, is_x86_feature_detected, "avx512f", "avx512bw", "avx512vnni");
#[cfg(target_arch = "aarch64")]
instruction_set!(Neon, is_aarch64_feature_detected, "neon");

/// Plain arrays, which the compiler turns into whatever vectors every such processor has.
#[derive(Clone, Copy)]
pub struct Portable;

/// With VNNI the kernels are the same, and the compiler fuses integer products with their sums.
#[derive(Clone, Copy, Debug)]
pub enum Processor {
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni(Avx512Vnni, Avx512, Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512, Avx2),
    #[cfg(target_arch = "x86_64")]
    AvxVnni(AvxVnni, Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    Portable,
}

impl Processor {
    /// The ways that this machine can compute, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let avx512 = Avx512::detect().zip(Avx2::detect());
        let detected = [
            #[cfg(target_arch = "x86_64")]
            Avx512Vnni::detect()
                .zip(avx512)
                .map(|(vnni, (wide, narrow))| Self::Avx512Vnni(vnni, wide, narrow)),
            #[cfg(target_arch = "x86_64")]
            avx512.map(|(wide, narrow)| Self::Avx512(wide, narrow)),
            #[cfg(target_arch = "x86_64")]
            AvxVnni::detect().zip(Avx2::detect()).map(|(vnni, avx2)| Self::AvxVnni(vnni, avx2)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
            Some(Self::Portable),
        ];
        detected.into_iter().flatten()
    }

    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    /// Whether it multiplies 16-bit integers twice as fast as floats. NEON does not.
    pub const fn has_fast_integers(self) -> bool {
        cfg!(target_arch = "x86_64") && !matches!(self, Self::Portable)
    }

    /// For kernels that use nothing newer than AVX2.
    #[must_use]
    pub const fn up_to_avx2(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Vnni(.., avx2) | Self::Avx512(_, avx2) | Self::AvxVnni(_, avx2) => {
                Self::Avx2(avx2)
            }
            narrow => narrow,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Vnni(..) => "AVX-512 VNNI",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(..) => "AVX-512",
            #[cfg(target_arch = "x86_64")]
            Self::AvxVnni(..) => "AVX-VNNI",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "NEON",
            Self::Portable => "portable",
        }
    }
}
