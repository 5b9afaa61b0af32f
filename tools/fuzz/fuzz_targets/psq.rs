#![no_main]

use tengen::formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tengen_fuzz::records::check(Format::Psq, bytes));
