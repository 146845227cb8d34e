//! Sums and sigmoids that the compiler can vectorise, and that round alike on every machine.

/// The partial sums of a dot product. Fixing their number fixes the order of the additions.
const LANES: usize = 16;

/// 1/(1 + e⁻ˣ), to about six digits.
#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x.clamp(-30.0, 30.0)))
}

/// The standard library's `exp` differs between systems in its last digit, and a whole training
/// run would follow from that.
#[inline(always)]
fn exp(x: f32) -> f32 {
    // Adding this rounds to a whole number, and leaves that number in the lowest bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let power_of_two = f32::from_bits(shifted.to_bits().wrapping_add(127) << 23);
    let rest = x - (shifted - ROUNDER) * std::f32::consts::LN_2;
    let taylor = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    power_of_two * taylor.into_iter().fold(1.0 / 720.0, |sum, term| sum * rest + term)
}

/// Adds `factor` times each of `terms` to its place in `sums`.
#[inline(always)]
pub fn add_scaled(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

#[inline(always)]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let ((left, left_rest), (right, right_rest)) =
        (left.as_chunks::<LANES>(), right.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    let mut add = |left: &[f32], right: &[f32]| {
        for ((sum, left), right) in sums.iter_mut().zip(left).zip(right) {
            *sum += left * right;
        }
    };
    left.iter().zip(right).for_each(|(left, right)| add(left, right));
    add(left_rest, right_rest);
    sums.iter().sum()
}
