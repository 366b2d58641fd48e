/// `min` and `max` for inner loops. In wasm, those are calls to a library, for the sake of their rule for NaN.
pub trait Extremes {
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
}

/// Both give `self` if either is NaN.
impl Extremes for f64 {
    fn lesser(self, other: Self) -> Self {
        if other < self { other } else { self }
    }

    fn greater(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}
