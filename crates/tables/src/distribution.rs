//! The exact distribution of a formula: in how many ways each total can come up.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{One, Pow, Zero};

use crate::formula::{Handful, Reading, Term, within_limit};
use crate::{Error, Facts};

const TOTAL_LIMIT: usize = 100_000;
const TOO_MANY_TOTALS: Error = Error::PastLimit("exact odds have at most 100,000 different totals");

/// The work that exact odds may still do, in units of roughly a nanosecond.
///
/// It is counted, not timed, so that the same formula gets the same answer on every machine.
#[derive(Debug)]
pub(crate) struct Budget(u64);

impl Default for Budget {
    fn default() -> Self {
        Self(1_000_000_000)
    }
}

impl Budget {
    /// Pays in advance for `steps` of `cost` each.
    pub(crate) fn spend(&mut self, steps: usize, cost: u64) -> Result<(), Error> {
        self.0 = self.0.checked_sub((steps as u64).saturating_mul(cost)).ok_or(Error::PastLimit(
            "exact odds may take about a second of work, and these need more. Rolling has no such limit",
        ))?;
        Ok(())
    }
}

/// How many machine words a number takes.
pub(crate) fn words(number: &BigUint) -> u64 {
    number.bits() / 64 + 1
}

#[derive(Clone, Debug)]
pub(crate) struct Distribution {
    /// Lowest total first, and none with no ways.
    pub ways: Vec<(i64, BigUint)>,
    pub all: BigUint,
}

impl Distribution {
    pub(crate) fn certain(value: i64) -> Self {
        Self { ways: vec![(value, BigUint::one())], all: BigUint::one() }
    }

    pub(crate) fn of(term: &Term, facts: &Facts, budget: &mut Budget) -> Result<Self, Error> {
        match term {
            Term::Number(number) => Ok(Self::certain(*number)),
            Term::Fact(name) => Ok(Self::certain(within_limit(facts.number(name)?)?)),
            Term::Dice(handful) => Self::of_handful(*handful, budget),
            Term::Pair(operator, left, right) => {
                let (left, right) = (Self::of(left, facts, budget)?, Self::of(right, facts, budget)?);
                let pairs = left.ways.len().saturating_mul(right.ways.len());
                budget.spend(pairs, 130 + 2 * words(&left.all) * words(&right.all))?;
                let mut ways = BTreeMap::<i64, BigUint>::new();
                for (a, a_ways) in &left.ways {
                    for (b, b_ways) in &right.ways {
                        *ways.entry(operator.apply(*a, *b)?).or_default() += a_ways * b_ways;
                    }
                    if ways.len() > TOTAL_LIMIT {
                        return Err(TOO_MANY_TOTALS);
                    }
                }
                Ok(Self { ways: ways.into_iter().collect(), all: left.all * right.all })
            }
        }
    }

    fn of_handful(Handful { count, die, reading }: Handful, budget: &mut Budget) -> Result<Self, Error> {
        let all = BigUint::from(die.sides()).pow(count);
        let mut work = Work { budget, words: words(&all) };
        let faces: Vec<i64> = die.faces().collect();
        let counted = match reading {
            Reading::Highest(kept) | Reading::Lowest(kept) => kept,
            Reading::Sum => count,
            Reading::Passes(..) => 0,
        };
        if (faces[faces.len() - 1] - faces[0]) * i64::from(counted) >= TOTAL_LIMIT as i64 {
            return Err(TOO_MANY_TOTALS);
        }
        let ways = match reading {
            Reading::Sum => work.sum(count, &faces)?.totals().collect(),
            Reading::Passes(least, most) => {
                let mut passes: Vec<i64> = faces.iter().map(|face| (least..=most).contains(face).into()).collect();
                passes.sort_unstable();
                work.sum(count, &passes)?.totals().collect()
            }
            Reading::Highest(kept) => work.highest(count, kept, &faces)?.totals().collect(),
            Reading::Lowest(kept) => {
                let upside_down: Vec<i64> = faces.iter().rev().map(|face| -face).collect();
                work.highest(count, kept, &upside_down)?.totals().rev().map(|(total, ways)| (-total, ways)).collect()
            }
        };
        Ok(Self { ways, all })
    }
}

/// The ways of making each total from `lowest` up.
struct Sums {
    lowest: i64,
    ways: Vec<BigUint>,
}

impl Sums {
    fn of_no_dice() -> Self {
        Self { lowest: 0, ways: vec![BigUint::one()] }
    }

    fn totals(self) -> impl DoubleEndedIterator<Item = (i64, BigUint)> {
        let lowest = self.lowest;
        self.ways
            .into_iter()
            .enumerate()
            .map(move |(i, ways)| (lowest + i as i64, ways))
            .filter(|(_, it)| !it.is_zero())
    }
}

/// Counting the ways for one handful of dice. Faces are always given lowest first.
struct Work<'a> {
    budget: &'a mut Budget,
    words: u64,
}

impl Work<'_> {
    fn sum(&mut self, count: u32, faces: &[i64]) -> Result<Sums, Error> {
        (0..count).try_fold(Sums::of_no_dice(), |sums, _| self.add_a_die(&sums, faces))
    }

    fn add_a_die(&mut self, sums: &Sums, faces: &[i64]) -> Result<Sums, Error> {
        let lowest = sums.lowest + faces[0];
        let length = sums.ways.len() + (faces[faces.len() - 1] - faces[0]) as usize;
        if faces.windows(2).all(|pair| pair[1] == pair[0] + 1) {
            // An ordinary die: each new count is the sum of a window sliding over the old ones.
            self.budget.spend(length, 70 + 3 * self.words)?;
            let mut window = BigUint::zero();
            let slide = |i: usize| {
                if let Some(entering) = sums.ways.get(i) {
                    window += entering;
                }
                if let Some(leaving) = i.checked_sub(faces.len()) {
                    window -= &sums.ways[leaving];
                }
                window.clone()
            };
            return Ok(Sums { lowest, ways: (0..length).map(slide).collect() });
        }
        let mut ways = vec![BigUint::zero(); length];
        for alike in faces.chunk_by(i64::eq) {
            self.budget.spend(sums.ways.len(), 40 + 3 * self.words)?;
            for (new, old) in ways[(alike[0] - faces[0]) as usize..].iter_mut().zip(&sums.ways) {
                *new += old * alike.len();
            }
        }
        Ok(Sums { lowest, ways })
    }

    /// Splits every roll by the face of the lowest die kept, and by how many dice beat that face.
    fn highest(&mut self, count: u32, kept: u32, faces: &[i64]) -> Result<Sums, Error> {
        if kept == 0 {
            return Ok(Sums { lowest: 0, ways: vec![BigUint::from(faces.len()).pow(count)] });
        }
        let lowest = faces[0] * i64::from(kept);
        let length = (faces[faces.len() - 1] * i64::from(kept) - lowest) as usize + 1;
        let mut ways = vec![BigUint::zero(); length];
        let mut below = 0;
        for level in faces.chunk_by(i64::eq) {
            let higher = &faces[below + level.len()..];
            let mut above = Sums::of_no_dice();
            for beating in 0..kept {
                let rest = self.at_least(kept - beating, count - beating, level.len(), below)?;
                let arrangements = num_integer::binomial(BigUint::from(count), BigUint::from(beating)) * rest;
                let start = (above.lowest + level[0] * i64::from(kept - beating) - lowest) as usize;
                self.budget.spend(above.ways.len(), 60 + self.words * self.words)?;
                for (new, old) in ways[start..].iter_mut().zip(&above.ways) {
                    *new += old * &arrangements;
                }
                if higher.is_empty() || beating + 1 == kept {
                    break;
                }
                above = self.add_a_die(&above, higher)?;
            }
            below += level.len();
        }
        Ok(Sums { lowest, ways })
    }

    /// The ways for `dice` to show `level` or `lower` faces, with `needed` or more of them `level`.
    fn at_least(&mut self, needed: u32, dice: u32, level: usize, lower: usize) -> Result<BigUint, Error> {
        self.budget.spend(dice as usize, 200 + 30 * self.words)?;
        // Starts with every die level, then lets one more be lower at each step.
        let mut term = BigUint::from(level).pow(dice);
        let mut ways = term.clone();
        for lowered in 0..dice - needed {
            term = term * (dice - lowered) * lower / (lowered + 1) / level;
            ways += &term;
        }
        Ok(ways)
    }
}
