"""Which addresses lead only to this machine, and at which its neighbours reach it."""

from ipaddress import ip_address

import ifaddr


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def network_addresses() -> dict[str, str]:
    """Each that the internet cannot reach, with its adapter's name. A home network's comes first."""
    found = {
        ip.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := ip_address(ip.ip)).is_global or address.is_loopback or address.is_link_local)
    }
    # Virtual machines and containers mostly take 172.
    return dict(sorted(found.items(), key=lambda each: (each[0][:8] != "192.168.", each[0][:3] != "10.")))
