"""The access key of a real server. All requests go to 127.0.0.1."""

import os
import re

import pytest
import requests

from analysis.errors import InputError
from app import create_app
from tests.server import Server
from tests.tab import Tab
from workspace.access import Access, stored_key
from workspace.workspace import Workspace

OWN_KEY = "a key of our own choosing"


def status(url, key=None, **arguments):
    with requests.Session() as http:
        http.trust_env = False
        return http.get(url, params={"key": key}, timeout=30, **arguments).status_code


def test_every_route_but_health_and_share_links_needs_the_key(tmp_path, monkeypatch):
    monkeypatch.setattr("workspace.jobs.WORKERS", 0)
    server = create_app(Workspace(tmp_path), Access(key=OWN_KEY)).server
    client, rules = server.test_client(), list(server.url_map.iter_rules())
    assert len(rules) > 10
    for rule in rules:
        address = re.sub("<.*?>", "x", rule.rule)
        for method in rule.methods:
            is_open = rule.endpoint in ("health", "shared") and method != "POST"
            assert (client.open(address, method=method).status_code != 401) == is_open, rule


def test_another_host_gets_a_key_that_lasts_until_it_is_changed(tmp_path):
    old = stored_key(tmp_path, renew=False)
    assert stored_key(tmp_path, renew=False) == old
    with Server(tmp_path, options=["--host", "0.0.0.0"]) as server:
        assert server.key == old
        assert [status(server.url, key) for key in (None, "wrong", old)] == [401, 401, 200]
        assert status(server.url + "health") == 200

        tab = Tab(server.url, old)
        large = bytes(3 * 10**6)
        assert tab.upload("large.csv", large).ok
        del tab.http.headers["Authorization"]
        assert [tab.upload("more.csv", each).status_code for each in (large, b"a")] == [401, 401]
        assert len(list(tmp_path.glob("datasets/*/uploads/*"))) == 1
        tab.get(f"?key={old}")
    assert "wrong access key" in server.log()
    assert old not in server.log()
    assert os.name == "nt" or (tmp_path / "access-key").stat().st_mode & 0o077 == 0

    with Server(tmp_path, options=["--new-key"]) as server:
        assert [status(server.url, key) for key in (old, server.key)] == [401, 200]
        assert status(server.url, cookies=tab.http.cookies) == 401


def test_a_chosen_key_and_a_prefix_that_a_proxy_passes_on_or_takes_off(tmp_path):
    options, environment = ["--public-url", "http://lab.test/weave"], {"ONCOWEAVE_KEY": OWN_KEY}
    with Server(tmp_path, options=options, environment=environment) as server:
        assert server.link == "http://lab.test/weave/?key=a%20key%20of%20our%20own%20choosing"
        assert status(server.url + "weave/") == 401
        for base in (server.url, server.url + "weave/"):
            tab = Tab(base, OWN_KEY)
            linked = re.findall('(?:src|href)="(.*?)"', tab.get("status").text)
            assert linked
            assert all(address.startswith(("/weave/", "data:")) for address in linked)
        assert tab.http.get(server.url + "weave").url == server.url + "weave/"


def test_a_short_key_is_refused(tmp_path):
    (tmp_path / "access-key").write_text("secret\n")
    with pytest.raises(InputError, match="at least 16"):
        stored_key(tmp_path, renew=False)
