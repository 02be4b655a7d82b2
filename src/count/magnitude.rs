//! A rough number of any size. The empty 25x25 board already has more solutions than a float can hold.

use std::f64::consts::LN_10;
use std::fmt;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// The significant digits that a magnitude prints with, unless a precision is asked for.
const USUAL_DIGITS: usize = 3;
/// The significant digits that a magnitude has in JSON.
const JSON_DIGITS: usize = 9;

/// A number that is not negative, kept as its logarithm. It prints as `872` or `6.67e21`, and a precision such as `{:.5}`
/// sets the significant digits.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Magnitude {
    ln: f64,
}

impl Magnitude {
    pub(super) fn from_ln(ln: f64) -> Self {
        Self { ln }
    }

    pub(super) fn of(number: &BigUint) -> Self {
        let dropped_bits = number.bits().saturating_sub(u64::BITS.into());
        let leading = (number >> dropped_bits).iter_u64_digits().next().unwrap_or(0);
        Self { ln: (leading as f64).ln() + dropped_bits as f64 * 2f64.ln() }
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self { ln: self.ln.max(other.ln) }
    }

    /// The logarithm to base 10, which is minus infinity for zero.
    pub fn log10(self) -> f64 {
        self.ln / LN_10
    }

    /// The nearest whole number, which is infinite beyond about 1.8e308.
    pub fn to_f64(self) -> f64 {
        self.ln.exp().round()
    }
}

impl fmt::Display for Magnitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision().unwrap_or(USUAL_DIGITS).max(1);
        if self.log10() < digits.max(6) as f64 {
            return write!(f, "{:.0}", self.to_f64());
        }
        // Rounding may carry, so the leading digits get an exponent of their own, which is 0 or 1.
        let leading = format!("{:.*e}", digits - 1, 10f64.powf(self.log10().fract()));
        let (mantissa, carry) = leading.split_once('e').expect("that format has an exponent");
        write!(f, "{mantissa}e{}", self.log10().floor() + f64::from(carry == "1"))
    }
}

/// In JSON it is a number, which the format allows to be of any size.
impl Serialize for Magnitude {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(format!("{self:.JSON_DIGITS$}")).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_any_size_print_to_three_digits() {
        let shown = |text: &str| Magnitude::of(&text.parse().unwrap()).to_string();
        assert_eq!(["0", "1", "872", "999999"].map(shown), ["0", "1", "872", "999999"]);
        assert_eq!(["9999999", "6670903752021072936960"].map(shown), ["1.00e7", "6.67e21"]);
        assert_eq!(shown(&format!("4365{}", "1".repeat(400))), "4.37e403");
    }

    #[test]
    fn json_holds_a_number_beyond_the_floats() {
        let huge = Magnitude::of(&(BigUint::from(10u8).pow(400) * 25u8));
        assert_eq!(serde_json::to_string(&[huge]).unwrap(), "[2.50000000e401]");
    }
}
