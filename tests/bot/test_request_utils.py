from ipaddress import ip_network
from unittest.mock import Mock

import pytest
from aiohttp.test_utils import make_mocked_request

from purlieu.request_utils import get_client_address


@pytest.mark.parametrize(
    ("peer_address", "forwarded_for", "expected"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "192.0.2.66, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("::ffff:10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "nonsense", "10.0.0.1"),
        ("2001:db8::1234", "", "2001:db8::/64"),
    ],
)
def test_get_client_address_uses_forwarded_header_only_from_trusted_proxy(peer_address, forwarded_for, expected):
    transport = Mock(get_extra_info={"peername": (peer_address, 1)}.get)
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": forwarded_for}, transport=transport)
    assert get_client_address(request, [ip_network("10.0.0.0/8")]) == expected
