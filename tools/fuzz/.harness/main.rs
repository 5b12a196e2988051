//! Joins libFuzzer to the target that `FUZZ_TARGET` names. `tools/fuzz/run` starts it.

#![no_main]

use std::sync::LazyLock;

use fuzz_targets::Target;

static TARGET: LazyLock<Target> = LazyLock::new(Target::from_environment);

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&TARGET); }, |input: &[u8]| {
    let _ = (TARGET.run)(input);
});
