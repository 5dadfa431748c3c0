//! Where the class listens, and which addresses pupils are told.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::str::FromStr;

use anyhow::Result;

use crate::system::failure::Code;

/// The one after the page's.
const USUAL_PORT: u16 = 2824;

/// The value of `--class`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::web) struct ClassAddress {
    ip: IpAddr,
    port: Option<u16>,
}

impl FromStr for ClassAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let with_port = |it: SocketAddr| ClassAddress { ip: it.ip(), port: Some(it.port()) };
        (text.parse().map(with_port))
            .or_else(|_| text.parse().map(|ip| ClassAddress { ip, port: None }))
            .map_err(
                |_| "give an IP address of this computer, as 192.168.1.20 or 192.168.1.20:8080",
            )
    }
}

impl ClassAddress {
    /// With no port it takes the usual one if that is free.
    pub(super) fn bind(self) -> Result<TcpListener> {
        let ports = self.port.map_or([USUAL_PORT, 0], |port| [port; 2]);
        let addresses = ports.map(|port| SocketAddr::new(self.ip, port));
        Ok(TcpListener::bind(&addresses[..]).map_err(|error| {
            Code::Usage.error(
                format!("cannot serve the class at {}: {error}", addresses[0]),
                "give --class an address of this computer and a free port, or no address at all",
            )
        })?)
    }
}

/// The addresses at which another device may find this listener, the likeliest first.
pub(super) fn reachable(listener: SocketAddr) -> Vec<SocketAddr> {
    if !listener.ip().is_unspecified() {
        return vec![listener];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    // A point-to-point link is a VPN or a modem, with no classroom at its other end.
    let shared = interfaces.filter(|it| it.is_oper_up() && !it.is_p2p());
    let networks = shared.filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) => Some((interface.name, ip)),
        IpAddr::V6(_) => None,
    });
    ranked(networks).into_iter().map(|ip| (ip, listener.port()).into()).collect()
}

/// Wi-Fi comes first. Last are networks that this computer is the router of, as for the brick's
/// cable or for containers.
fn ranked(networks: impl IntoIterator<Item = (String, Ipv4Addr)>) -> Vec<Ipv4Addr> {
    let mut networks = Vec::from_iter(networks);
    networks.retain(|(_, ip)| !ip.is_loopback() && !ip.is_link_local());
    networks.sort_by_key(|(name, ip)| (!name.starts_with(['w', 'W']), ip.octets()[3] == 1));
    networks.into_iter().map(|(_, ip)| ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pupils_are_sent_to_the_wifi_before_the_cable_and_never_to_loopback() {
        let networks = [
            ("lo", [127, 0, 0, 1]),
            ("enx02", [10, 42, 0, 1]),
            ("enp3s0", [10, 3, 0, 77]),
            ("usb0", [169, 254, 8, 9]),
            ("wlp2s0", [192, 168, 1, 20]),
        ];
        let order = ranked(networks.map(|(name, ip)| (name.to_owned(), ip.into())));
        assert_eq!(order, [4, 2, 1].map(|at| Ipv4Addr::from(networks[at].1)));
    }

    #[test]
    fn an_address_may_have_a_port() {
        let port = |text: &str| text.parse::<ClassAddress>().map(|address| address.port).ok();
        assert_eq!([port("127.0.0.1"), port("::1")], [Some(None); 2]);
        assert_eq!([port("127.0.0.1:80"), port("[::1]:80")], [Some(Some(80)); 2]);
        assert_eq!([port(""), port("wifi"), port("127.0.0.1:99999")], [None; 3]);
    }
}
