//! Wide multiplication, for hashing.

/// The high half of a 128-bit product.
#[doc(hidden)]
#[inline(always)]
pub const fn high_product(one: u64, other: u64) -> u64 {
    // WebAssembly has no such instruction, and the call in its place slows the search by a tenth.
    if cfg!(target_family = "wasm") {
        by_halves(one, other)
    } else {
        ((one as u128 * other as u128) >> 64) as u64
    }
}

#[inline(always)]
const fn by_halves(one: u64, other: u64) -> u64 {
    const LOW: u64 = u32::MAX as u64;
    let first = (one >> 32) * (other & LOW) + (((one & LOW) * (other & LOW)) >> 32);
    let second = (one & LOW) * (other >> 32) + (first & LOW);
    (one >> 32) * (other >> 32) + (first >> 32) + (second >> 32)
}

#[test]
fn a_product_by_halves_is_the_wide_one() {
    let numbers = [0, 1, u32::MAX.into(), 1 << 32, 0x9e37_79b9_7f4a_7c15, u64::MAX];
    for (one, other) in numbers.into_iter().flat_map(|one| numbers.map(|other| (one, other))) {
        assert_eq!(by_halves(one, other), high_product(one, other));
    }
}
