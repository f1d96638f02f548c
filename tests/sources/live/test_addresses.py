"""The rules as pure functions: nothing here is looked up or connected to."""

import pytest
from httpx2 import URL
from hypothesis import given, settings
from hypothesis import strategies as st

from quoth.errors import RequestError
from quoth.sources.web import addresses, github

PRIVATE = """127.0.0.1 127.8.9.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1
    100.100.100.200 192.0.0.192 168.63.129.16 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0
    fd00:ec2::254 fec0::1 ff02::1 ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1
    2002:7f00:1::""".split()


@pytest.mark.parametrize("address", PRIVATE)
def test_private_addresses(address):
    assert not addresses.is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_public_addresses(address):
    assert addresses.is_public(address)


@settings(derandomize=True, deadline=None)
@given(st.ip_addresses(v=4))
def test_wrapping_an_address_changes_nothing(ip):
    assert addresses.is_public(f"::ffff:{ip}") == addresses.is_public(str(ip))
    assert addresses.is_public(f"64:ff9b::{ip}") == addresses.is_public(str(ip))


@pytest.mark.parametrize(
    ("home", "url", "is_same"),
    [
        ("https://a.test/x", "https://A.test:443/y", True),
        ("http://a.test", "https://a.test", True),
        ("https://a.test", "http://a.test", False),
        ("https://a.test", "https://a.test:8443", False),
        ("https://a.test", "https://b.a.test", False),
        ("https://a.test", "https://a.test@b.test", False),
    ],
)
def test_same_site(home, url, is_same):
    assert addresses.is_same_site(URL(home), URL(url)) == is_same


def test_citations_and_messages_hold_no_secret():
    url = URL("https://ann:hunter2@a.test/p%20q?id=7&access_token=s3&X-Amz-Signature=s4#top")
    assert addresses.cited(url) == "https://a.test/p%20q?id=7"
    assert addresses.shown(url) == "https://a.test/p%20q"


@pytest.mark.parametrize(
    "address", ["file:///x", "ftp://a.test", "http://", "http://a:99999", "http://ann:hun/ter2@a"]
)
def test_what_cannot_be_fetched_is_not_repeated(address):
    with pytest.raises(RequestError, match="not a valid") as caught:
        addresses.parse(address)
    assert "hun" not in str(caught.value)


def test_each_github_token_is_for_its_own_api(monkeypatch):
    public, own = URL("https://github.com/a/b/issues/1"), URL("https://git.test/a/b/issues/1")
    monkeypatch.setenv("GITHUB_TOKEN", "public")
    assert github.api_for(public) == ("https://api.github.com", "public")
    assert github.api_for(own) is None
    monkeypatch.setenv("QUOTH_GITHUB_API", "https://mirror.test")
    assert github.api_for(public) == ("https://mirror.test", "")
    monkeypatch.delenv("QUOTH_GITHUB_API")
    monkeypatch.setenv("QUOTH_GITHUB_URL", "https://git.test")
    monkeypatch.setenv("QUOTH_GITHUB_TOKEN", "own")
    assert github.api_for(own) == ("https://git.test/api/v3", "own")
    assert github.api_for(public) == ("https://api.github.com", "public")
