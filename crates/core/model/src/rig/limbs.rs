//! Finds a biped's arms and legs. Each is a chain of parts on one side of it. Names choose among
//! chains, and among the links of one, but cannot make a limb of what is not one.

use glam::Vec3;

use super::figure::Figure;

/// Its top, its middle and its end, such as a thigh, a shin and a foot.
pub type Limb = [Option<usize>; 3];

/// The words that the parts of a limb go by.
struct Kind {
    top: &'static str,
    /// Of the whole limb, which some rigs use for its top and others for its middle.
    whole: &'static str,
    middle: &'static str,
    end: &'static str,
    /// Of what joins it to the trunk, or else of its top.
    root: &'static str,
}

const ARM: Kind = Kind {
    top: "upperarm uparm armupper humerus shldr bicep",
    whole: "arm wing",
    middle: "forearm lowerarm lowarm armlower elbow",
    end: "hand wrist",
    root: "shoulder clavicle collar",
};
const LEG: Kind = Kind {
    top: "upperleg upleg legupper thigh femur",
    whole: "leg",
    middle: "shin calf lowerleg lowleg leglower knee tibia",
    end: "foot ankle",
    root: "hip",
};

/// An unnamed leg reaches at least this far down, as a share of the figure's height.
const LOW: f32 = 0.3;
/// A link that is less than this share of its limb is a collar bone or a hip.
const SHORT_LINK: f32 = 0.22;
/// How far along a limb its middle can be.
const MIDDLE: std::ops::Range<f32> = 0.2..0.7;

/// One side of a figure.
pub struct Side<'a> {
    figure: &'a Figure<'a>,
    side: i8,
    /// From each part where the side leaves the trunk, out to the farthest part below it.
    chains: Vec<Vec<usize>>,
}

impl<'a> Side<'a> {
    pub fn new(figure: &'a Figure<'a>, side: i8) -> Self {
        let is_top = |&part: &usize| {
            figure.sides[part] == side
                && figure.parent(part).is_some_and(|parent| figure.sides[parent] != side)
                && figure.words[part].is_of_the_body()
                && !figure.upwards(part).any(|above| figure.is_named(above, "head"))
        };
        let chain = |top: usize| {
            let from = figure.pivot(top);
            let reach = |part: usize| {
                let bounds = figure.bounds(part);
                (bounds.min - from).abs().max((bounds.max - from).abs()).length()
            };
            let next = |&part: &usize| {
                let children = figure.children[part].iter().copied();
                children
                    .filter(|&child| figure.words[child].is_of_the_body())
                    .max_by(|&one, &other| reach(one).total_cmp(&reach(other)))
            };
            std::iter::successors(Some(top), next).collect()
        };
        Self { figure, side, chains: figure.parts().filter(is_top).map(chain).collect() }
    }

    /// Its arm and its leg.
    pub fn limbs(&self) -> [Limb; 2] {
        let figure = self.figure;
        let bounds = |chain: &[usize]| figure.bounds(chain[0]);
        let low = |chain: &[usize]| figure.share_of_height(bounds(chain).min.y);
        let is_low = |chain: &[usize]| low(chain) < LOW;
        let leg = self.best(&LEG, &ARM, is_low, |chain| -low(chain));
        let hip = leg.first().map_or(f32::MIN, |&top| figure.bounds(top).max.y);
        let is_high = |chain: &[usize]| !leg.contains(&chain[0]) && bounds(chain).max.y > hip;
        let arm = self.best(&ARM, &LEG, is_high, |chain| bounds(chain).size().length());
        [self.divide(&arm, &ARM), self.divide(&leg, &LEG)]
    }

    /// How surely names say that a chain is the top of this kind of limb.
    fn sureness(&self, chain: &[usize], kind: &Kind) -> u8 {
        let has = |words: &str| chain.iter().any(|&part| self.figure.is_named(part, words));
        let is_whole = |&part: &usize| {
            self.figure.is_named(part, kind.whole) && !self.figure.is_named(part, kind.middle)
        };
        if has(kind.top) {
            3
        } else if chain.iter().any(is_whole) {
            2
        } else {
            u8::from(has(kind.root) && (has(kind.middle) || has(kind.end)))
        }
    }

    /// The parts of a limb, from the trunk out. Failing names, it is the chain with the best
    /// `score` of those that `could_be` one.
    fn best(
        &self,
        kind: &Kind,
        other: &Kind,
        could_be: impl Fn(&[usize]) -> bool,
        score: impl Fn(&[usize]) -> f32,
    ) -> Vec<usize> {
        let chains = self.chains.iter().map(Vec::as_slice);
        let chains: Vec<_> = chains.filter(|chain| self.sureness(chain, other) < 2).collect();
        let ranked = chains.iter().map(|&chain| (self.sureness(chain, kind), chain));
        let best = ranked
            .filter(|&(sureness, chain)| sureness > 0 || could_be(chain))
            .max_by(|one, other| one.0.cmp(&other.0).then(score(one.1).total_cmp(&score(other.1))));
        let Some((sureness, best)) = best else { return Vec::new() };

        // In some models no part lies inside another, and a limb is a stack of them.
        let mut stack = vec![best];
        while stack.len() < 3 {
            let (top, bottom) = (stack[0][0], stack[stack.len() - 1][0]);
            let above = chains.iter().find(|chain| self.rests_on(chain[0], top));
            let below = chains.iter().find(|chain| self.rests_on(bottom, chain[0]));
            match (above.filter(|_| sureness < 3), below) {
                (Some(chain), _) => stack.insert(0, chain),
                (None, Some(chain)) => stack.push(chain),
                (None, None) => break,
            }
        }
        stack.concat()
    }

    fn rests_on(&self, upper: usize, lower: usize) -> bool {
        let [upper, lower] = [upper, lower].map(|part| self.figure.bounds(part));
        let slack = 0.03 * self.figure.whole.size().y;
        upper.center().y > lower.max.y
            && (lower.min.y..lower.max.y + slack).contains(&upper.min.y)
            && (upper.center().x - lower.center().x).abs()
                < 0.5 * upper.size().x.min(lower.size().x)
    }

    /// Where a chain ends: across its last part from that part's pivot.
    fn tip(&self, last: usize) -> Vec3 {
        2.0 * self.figure.bounds(last).center() - self.figure.pivot(last)
    }

    /// The place in a chain of the limb's top, which is past any collar bone or hip.
    fn top(&self, chain: &[usize], tip: Vec3, kind: &Kind) -> usize {
        let figure = self.figure;
        let named = |words: &str| chain.iter().position(|&part| figure.is_named(part, words));
        let whole = named(kind.whole).filter(|&whole| named(kind.middle) > Some(whole));
        let is_root = |at: usize| {
            let Some(&next) = chain.get(at + 1) else { return false };
            let link = figure.pivot(next) - figure.pivot(chain[at]);
            let share = link.length() / tip.distance(figure.pivot(chain[at]));
            let is_sideways = link.x.abs() > 0.3 * link.length();
            let leaves_a_limb = at + 2 < chain.len() || figure.is_named(next, kind.whole);
            leaves_a_limb && (share < 0.05 || share < SHORT_LINK && is_sideways)
        };
        named(kind.top).or(whole).or((0..chain.len()).find(|&at| !is_root(at))).unwrap_or(0)
    }

    fn divide(&self, chain: &[usize], kind: &Kind) -> Limb {
        let figure = self.figure;
        let Some(&last) = chain.last() else { return [None; 3] };
        let tip = self.tip(last);
        let chain = &chain[self.top(chain, tip, kind)..];
        let (top, rest) = (chain[0], &chain[1..]);
        let from_top = |point: Vec3| point.distance(figure.pivot(top));
        let share = |part: usize| from_top(figure.pivot(part)) / from_top(tip);
        let named = |parts: &[usize], words: &str| {
            parts.iter().copied().find(|&part| figure.is_named(part, words))
        };
        // Rigs that were animated by their feet keep those apart from the legs.
        let is_apart = |&part: &usize| {
            figure.sides[part] == self.side
                && figure.words[part].is_of_the_body()
                && !figure.holds(part, top)
                && !figure.holds(top, part)
        };
        let apart: Vec<_> = figure.parts().filter(is_apart).collect();

        let end = named(rest, kind.end);
        let between = &rest[..rest.iter().take_while(|&&part| Some(part) != end).count()];
        let miss = |part: usize| (share(part) - 0.45).abs();
        let halfway = between.iter().copied().filter(|&part| MIDDLE.contains(&share(part)));
        let middle = named(between, kind.middle)
            .or(halfway.min_by(|&one, &other| miss(one).total_cmp(&miss(other))))
            .or(named(&apart, kind.middle));
        // One of several is a finger.
        let is_alone = |part: usize| {
            let parent = figure.parent(part).filter(|parent| chain.contains(parent));
            parent.is_none_or(|parent| figure.children[parent].len() == 1)
        };
        let far = rest.iter().copied().find(|&part| share(part) >= MIDDLE.end);
        let far = far.filter(|&part| is_alone(part) && Some(part) != middle);
        [Some(top), middle, end.or(named(&apart, kind.end)).or(far)]
    }

    /// Whether names say that it has an arm, and that it has a leg.
    pub fn has_named(&self) -> [bool; 2] {
        [ARM, LEG].map(|kind| self.chains.iter().any(|chain| self.sureness(chain, &kind) > 0))
    }
}
