//! Who may use the server: this machine's own browser or, under `--lan`, any that has been given the token.

use std::net::Ipv4Addr;

use axum::http::{HeaderMap, Uri, header};
use constant_time_eq::constant_time_eq;

#[derive(Clone, Debug)]
pub(crate) struct Access {
    /// This machine's addresses on its networks, with the likeliest to be the home's first.
    addresses: Vec<Ipv4Addr>,
    /// What every path must begin with: nothing, or a slash and the token.
    base: String,
}

impl Access {
    pub(crate) fn loopback() -> Self {
        Self { addresses: Vec::new(), base: String::new() }
    }

    /// The token is in the path, so it needs no cookie, and every link carries it.
    pub(crate) fn lan() -> anyhow::Result<Self> {
        let addresses = if_addrs::get_if_addrs()?.into_iter().filter_map(|interface| match interface.addr {
            if_addrs::IfAddr::V4(address) if !address.is_loopback() => Some(address.ip),
            _ => None,
        });
        let mut addresses: Vec<_> = addresses.collect();
        addresses.sort_by_key(|address| (!address.is_private(), address.octets()[0] != 192));
        let token =
            [crate::server::fresh_seed(), crate::server::fresh_seed()].map(|half| format!("{half:016x}")).concat();
        Ok(Self { addresses, base: format!("/{token}") })
    }

    pub(crate) fn listens_on(&self) -> Ipv4Addr {
        if self.base.is_empty() { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED }
    }

    pub(crate) fn base(&self) -> &str {
        &self.base
    }

    /// The address of the home page: first for this machine, and then for others.
    pub(crate) fn links(&self, port: u16) -> Vec<String> {
        let addresses = [&Ipv4Addr::LOCALHOST].into_iter().chain(&self.addresses);
        addresses.map(|address| format!("http://{address}:{port}{}/", self.base)).collect()
    }

    /// `Host` keeps out a site that has pointed its own name at this machine, and `Origin` one that posts to it.
    pub(crate) fn knows(&self, headers: &HeaderMap) -> bool {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
        let is_ours = |address| address == Ipv4Addr::LOCALHOST || self.addresses.contains(&address);
        (name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(is_ours))
            && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
    }

    /// What is asked for, once the token is taken off it. There is nothing if the token isn't there.
    pub(crate) fn admit(&self, uri: &Uri) -> Option<Uri> {
        let (token, rest) = uri.path_and_query()?.as_str().split_at_checked(self.base.len())?;
        let rest = Some(if rest.is_empty() { "/" } else { rest }).filter(|rest| rest.starts_with('/'))?;
        constant_time_eq(token.as_bytes(), self.base.as_bytes()).then(|| rest.parse().ok())?
    }
}
