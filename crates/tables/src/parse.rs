//! The grammar of dice formulas, and their limits.

use winnow::ascii::{digit1, multispace0};
use winnow::combinator::{alt, cut_err, delimited, eof, fail, not, opt, preceded, separated, terminated};
use winnow::error::{ContextError, ErrMode, StrContext, StrContextValue};
use winnow::token::{one_of, take_while};
use winnow::{ModalResult, Parser};

use crate::formula::{Handful, Operator, Reading, Term, within_limit};
use crate::{Die, Error};

const LENGTH_LIMIT: usize = 500;
const BRACKET_LIMIT: i32 = 32;
const DICE_LIMIT: u64 = 200;
const SIDE_LIMIT: u32 = 1000;

pub(crate) fn formula(text: &str) -> Result<Term, Error> {
    if text.chars().count() > LENGTH_LIMIT {
        return Err(Error::PastLimit("a formula has at most 500 characters"));
    }
    let mut depth = 0;
    for character in text.chars() {
        depth += i32::from(character == '(') - i32::from(character == ')');
        if depth > BRACKET_LIMIT {
            return Err(Error::PastLimit("a formula is at most 32 brackets deep"));
        }
    }
    let term = whole(text, |input| {
        terminated(sum, (multispace0, cut_err(eof).context(expected("+, -, * or /")))).parse_next(input)
    })?;
    check_limits(&term)?;
    Ok(term)
}

fn check_limits(term: &Term) -> Result<(), Error> {
    let mut dice = 0;
    for leaf in term.leaves() {
        match *leaf {
            Term::Number(number) => _ = within_limit(number)?,
            Term::Dice(Handful { count, die, reading }) => {
                dice += u64::from(count);
                match (die.sides(), reading) {
                    _ if dice > DICE_LIMIT => return Err(Error::PastLimit("a formula has at most 200 dice")),
                    (0, _) => return Err(Error::NoSides),
                    (sides, _) if sides > SIDE_LIMIT => return Err(Error::PastLimit("a die has at most 1,000 sides")),
                    (_, Reading::Highest(kept) | Reading::Lowest(kept)) if kept > count => {
                        return Err(Error::KeepsTooMany { kept, rolled: count });
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Runs a parser over all of `text`, in lower case, with typeset signs and spaces made plain.
pub(crate) fn whole<T>(text: &str, mut parser: fn(&mut &str) -> ModalResult<T>) -> Result<T, Error> {
    let plain: String = text
        .replace('≥', ">=")
        .replace('≤', "<=")
        .chars()
        .map(|character| match character {
            '−' | '–' | '—' => '-',
            '×' => '*',
            '÷' => '/',
            _ if character.is_whitespace() => ' ',
            _ => character.to_ascii_lowercase(),
        })
        .collect();
    parser.parse(&plain).map_err(|error| Error::Unreadable {
        text: text.into(),
        at: plain[..error.offset()].chars().count() + 1,
        expected: match error.inner().context().next() {
            Some(StrContext::Expected(what)) => what.to_string(),
            _ => "nothing more".into(),
        },
    })
}

pub(crate) fn expected(what: &'static str) -> StrContext {
    StrContext::Expected(StrContextValue::Description(what))
}

/// A word or sign, after any spaces.
pub(crate) fn token<'a>(token: &'static str) -> impl Parser<&'a str, &'a str, ErrMode<ContextError>> {
    preceded(multispace0, token)
}

pub(crate) fn name(input: &mut &str) -> ModalResult<String> {
    let name = (one_of(|c: char| c.is_ascii_alphabetic()), take_while(0.., in_a_name)).take();
    preceded(multispace0, name).map(String::from).parse_next(input)
}

fn in_a_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// A number too large to hold becomes the largest that can be, which is past every limit.
fn number(input: &mut &str) -> ModalResult<u32> {
    preceded(multispace0, digit1).map(|digits: &str| digits.parse().unwrap_or(u32::MAX)).parse_next(input)
}

fn sum(input: &mut &str) -> ModalResult<Term> {
    chain(input, product, [("+", Operator::Add), ("-", Operator::Subtract)])
}

fn product(input: &mut &str) -> ModalResult<Term> {
    chain(input, factor, [("*", Operator::Multiply), ("/", Operator::Divide)])
}

fn chain(
    input: &mut &str,
    operand: fn(&mut &str) -> ModalResult<Term>,
    [first, second]: [(&'static str, Operator); 2],
) -> ModalResult<Term> {
    let mut left = operand(input)?;
    while let Some(operator) =
        opt(alt((token(first.0).value(first.1), token(second.0).value(second.1)))).parse_next(input)?
    {
        left = pair(operator, left, operand(input)?);
    }
    Ok(left)
}

fn pair(operator: Operator, left: Term, right: Term) -> Term {
    Term::Pair(operator, Box::new(left), Box::new(right))
}

fn factor(input: &mut &str) -> ModalResult<Term> {
    let signs: &str = take_while(0.., ['+', '-', ' ']).parse_next(input)?;
    let term = alt((
        delimited('(', sum, closing_bracket),
        extreme,
        handful.map(Term::Dice),
        number.map(|number| Term::Number(number.into())),
        name.map(Term::Fact),
        cut_err(fail).context(expected("a number, a die such as d6, or the name of a fact")),
    ))
    .parse_next(input)?;
    let negative = signs.matches('-').count() % 2 == 1;
    Ok(if negative { pair(Operator::Subtract, Term::Number(0), term) } else { term })
}

fn closing_bracket(input: &mut &str) -> ModalResult<()> {
    cut_err(token(")")).context(expected("a closing bracket")).void().parse_next(input)
}

fn extreme(input: &mut &str) -> ModalResult<Term> {
    let operator =
        terminated(alt(("min".value(Operator::Min), "max".value(Operator::Max))), token("(")).parse_next(input)?;
    let terms: Vec<Term> = terminated(separated(1.., sum, token(",")), closing_bracket).parse_next(input)?;
    Ok(terms.into_iter().reduce(|left, right| pair(operator, left, right)).unwrap_or(Term::Number(0)))
}

fn handful(input: &mut &str) -> ModalResult<Handful> {
    let die = alt((
        token("%").value(Die::Plain(100)),
        token("av").value(Die::Average),
        number.map(|sides| if sides == 66 { Die::D66 } else { Die::Plain(sides) }),
    ));
    // What follows must not carry on as a name, or `davout` would be an average die.
    let (count, _, die, reading, ()) =
        (opt(number), token("d"), die, opt(reading), not(one_of(in_a_name))).parse_next(input)?;
    Ok(Handful { count: count.unwrap_or(1), die, reading: reading.unwrap_or(Reading::Sum) })
}

fn reading(input: &mut &str) -> ModalResult<Reading> {
    let kept = || opt(number).map(|kept| kept.unwrap_or(1));
    let face = || cut_err(number).context(expected("the face to pass on")).map(i64::from);
    alt((
        preceded((token("k"), token("h")), kept()).map(Reading::Highest),
        preceded((token("k"), token("l")), kept()).map(Reading::Lowest),
        preceded((token(">"), token("=")), face()).map(|face| Reading::Passes(face, i64::MAX)),
        preceded((token("<"), token("=")), face()).map(|face| Reading::Passes(0, face)),
        preceded(token(">"), face()).map(|face| Reading::Passes(face + 1, i64::MAX)),
        preceded(token("<"), face()).map(|face| Reading::Passes(0, face - 1)),
        preceded(token("="), face()).map(|face| Reading::Passes(face, face)),
    ))
    .parse_next(input)
}
