//! Numbers that look random, and are the same every time.

/// Four from 0 up to 1, unlike those of any key near this one.
pub fn chances(key: [u32; 3]) -> [f32; 4] {
    let stir = |bits: u64, more: u32| {
        let bits = (bits ^ u64::from(more)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits ^ bits >> 29
    };
    let bits = stir(key.into_iter().fold(1, stir), 0);
    [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65_536.0)
}
