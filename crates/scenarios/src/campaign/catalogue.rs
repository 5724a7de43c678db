//! Every campaign that has a name.

use std::sync::LazyLock;

use galloper_model::Period;

use super::Campaign;

macro_rules! files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../campaigns/", $name, ".toml")))),*] };
}

const FILES: [(&str, &str); 6] =
    files!["over-the-border", "the-long-retreat", "the-siege", "the-ilmen-line", "the-mountain-gates", "the-valley"];

impl Campaign {
    /// Those that come with Galloper, each with its name. They are read once, when first asked for.
    pub fn shipped() -> &'static [(&'static str, Self)] {
        static SHIPPED: LazyLock<Vec<(&str, Campaign)>> = LazyLock::new(|| {
            let read = |(name, text)| match Campaign::read(text) {
                Ok(campaign) => (name, campaign),
                Err(faults) => panic!("the campaign {name} has faults: {faults}"),
            };
            FILES.into_iter().map(read).collect()
        });
        &SHIPPED
    }

    /// A shipped one, or one that is generated: `chain:N` or `map:PERIOD:N`. Letter case doesn't matter.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        match name.split(':').map(str::trim).collect::<Vec<_>>()[..] {
            ["chain", seed] => Some(Self::generated_chain(seed.parse().ok()?)),
            ["map", period, seed] => {
                Some(Self::generated_map(period.parse::<Period>().ok()?, None, seed.parse().ok()?))
            }
            [name] => Self::shipped().iter().find(|(known, _)| *known == name).map(|(_, it)| it.clone()),
            _ => None,
        }
    }
}
