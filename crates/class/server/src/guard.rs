//! Slows the guessing of codes and passwords.
//!
//! A whole school may have one address, so an address is never shut out. Once it has made many
//! wrong guesses, all of its tries wait their turn, the right ones too: an answer that came sooner
//! for those would give them away.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use crate::allowance::Allowance;

const FREE_GUESSES: f64 = 100.0;
const FREE_GUESSES_A_SECOND: f64 = 1.0;
const TURN: Duration = Duration::from_millis(200);
/// A longer queue is refused, and the page tries again.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

struct Guesser {
    free: Allowance,
    next_turn: Instant,
}

#[derive(Debug, PartialEq)]
pub enum Turn {
    Now,
    After(Duration),
    Refused,
}

#[derive(Default)]
pub struct Guard(BTreeMap<IpAddr, Guesser>);

/// One IPv6 customer has a whole /64.
fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(own) => Ipv6Addr::from_bits(own.to_bits() >> 64 << 64).into(),
        four @ IpAddr::V4(_) => four,
    }
}

impl Guard {
    /// A try counts as wrong until it is [forgiven](Self::forgive), since many may come at once.
    pub fn turn(&mut self, address: IpAddr, now: Instant) -> Turn {
        let guesser = self.0.entry(network(address)).or_insert_with(|| Guesser {
            free: Allowance::new(FREE_GUESSES, FREE_GUESSES_A_SECOND, now),
            next_turn: now,
        });
        if guesser.free.take(1.0, now) {
            return Turn::Now;
        }
        let wait = guesser.next_turn.duration_since(now) + TURN;
        if wait > LONGEST_WAIT {
            return Turn::Refused;
        }
        guesser.next_turn = now + wait;
        Turn::After(wait)
    }

    /// For a try that had its turn at once, and was right.
    pub fn forgive(&mut self, address: IpAddr) {
        if let Some(guesser) = self.0.get_mut(&network(address)) {
            guesser.free.give(1.0);
        }
    }

    pub fn tidy(&mut self, now: Instant) {
        self.0.retain(|_, guesser| !guesser.free.is_full(now));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_that_guesses_is_slowed_and_never_shut_out() {
        let (mut guard, start) = (Guard::default(), Instant::now());
        let [school, neighbour, other] =
            ["2001:db8::1", "2001:db8::2", "10.0.0.1"].map(|text| text.parse().unwrap());
        for _ in 0..3000 {
            assert_eq!(guard.turn(school, start), Turn::Now, "right codes cost nothing");
            guard.forgive(school);
        }
        let turns: Vec<_> = (0..200).map(|_| guard.turn(neighbour, start)).collect();
        assert_eq!(turns[99..=101], [Turn::Now, Turn::After(TURN), Turn::After(2 * TURN)]);
        assert_eq!(turns[149..=150], [Turn::After(LONGEST_WAIT), Turn::Refused]);
        assert_eq!(guard.turn(other, start), Turn::Now);
        assert_eq!(guard.turn(school, start + 2 * TURN), Turn::After(LONGEST_WAIT - TURN));
        assert_eq!(guard.turn(school, start + Duration::from_secs(2)), Turn::Now);
    }
}
