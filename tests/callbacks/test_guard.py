from urllib.parse import urlsplit

import pytest
from flask import Flask

from analysis.errors import InputError
from callbacks.current import attach, public_url
from callbacks.guard import protect
from workspace.access import Access, checked_url

KEY = "a key with spaces & more"
PUBLIC = "https://lab.example.org/weave/"


def client_of(access):
    server = Flask(__name__)
    server.add_url_rule("/", "home", lambda: "secret", methods=["GET", "POST", "PUT"])
    server.add_url_rule("/url", "url", lambda: str(public_url()))
    server.add_url_rule("/shared/<token>", "shared", lambda token: "view", methods=["GET", "POST"])
    attach(server, None, access)
    protect(server, access)
    return server.test_client()


@pytest.fixture
def client():
    return client_of(Access())


@pytest.fixture
def locked():
    return client_of(Access(key=KEY))


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("127.0.0.1:8050", 200),
        ("LOCALHOST:8050", 200),
        ("[::1]:8050", 200),
        ("other.example:8050", 403),
        ("localhost.other.example", 403),
    ],
)
def test_only_this_computers_names_are_served(client, host, status):
    assert client.get("/", headers={"Host": host}).status_code == status


def test_a_proxy_does_not_open_a_server_that_has_no_key(client):
    answer = client.get("/", headers={"X-Forwarded-For": "192.0.2.1"})
    assert answer.status_code == 403
    assert "--public-url" in answer.text


@pytest.mark.parametrize("method", ["POST", "PUT"])
@pytest.mark.parametrize("key", [None, KEY])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:9999"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_writes_from_other_sites_are_refused(method, key, headers, status):
    headers = headers | {"Authorization": f"Bearer {KEY}"}
    answer = client_of(Access(key=key)).open("/", method=method, headers=headers)
    assert answer.status_code == status


def test_a_proxy_need_not_pass_on_the_host():
    headers = {"Origin": "https://lab.example.org", "Authorization": f"Bearer {KEY}"}
    assert client_of(Access(key=KEY, public_url=PUBLIC)).post("/", headers=headers).text == "secret"


def test_the_link_signs_in_and_takes_the_key_out_of_the_address(locked):
    answer = locked.get(Access(key=KEY).link("/") + "&of=a&of=b")
    assert answer.headers["Location"] == "/?of=a&of=b"
    cookie = answer.headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    assert "Secure" not in cookie
    assert "spaces" not in cookie
    assert locked.get("/").text == "secret"


def test_behind_tls_the_cookie_is_secure_and_stays_under_the_prefix():
    answer = client_of(Access(key=KEY, public_url=PUBLIC)).get("/", query_string={"key": KEY})
    assert answer.headers["Location"] == "/weave/"
    assert {"Secure", "Path=/weave"} <= set(answer.headers["Set-Cookie"].split("; "))


def test_the_form_signs_in_and_says_when_the_key_is_wrong(locked):
    as_browser = {"Accept": "text/html"}
    assert "Access key" in locked.get("/", headers=as_browser).text
    assert "not the key" in locked.post("/", data={"key": "ünknown"}, headers=as_browser).text
    assert locked.get("/").status_code == 401
    assert locked.post("/", data={"key": f" {KEY}\n"}, follow_redirects=True).text == "secret"


@pytest.mark.parametrize("path", ["//other.example/", "/\\other.example"])
def test_signing_in_never_leads_to_another_site(locked, path):
    answer = locked.get("/", query_string={"key": KEY}, environ_overrides={"PATH_INFO": path})
    location = answer.headers["Location"]
    assert not urlsplit(location.replace("\\", "/")).netloc


def test_a_share_link_can_be_read_without_the_key_and_no_more(locked):
    assert locked.get("/shared/token").text == "view"
    assert locked.post("/shared/token").status_code == 401
    assert locked.get("/shared/token/../../").status_code == 401


def test_the_address_for_colleagues():
    def told(access, host):
        headers = {"Host": host, "Authorization": f"Bearer {KEY}"}
        return client_of(access).get("/url", headers=headers).text

    anywhere = Access("0.0.0.0", KEY, "http://own-name:8050/", on_every_address=True)
    assert told(Access(), "localhost") == "None"
    assert told(Access(key=KEY, public_url=PUBLIC), "127.0.0.1:8050") == PUBLIC
    assert told(anywhere, "127.0.0.1:8050") == "http://own-name:8050/"
    assert told(anywhere, "lab.example.org:8050") == "http://lab.example.org:8050/"


def test_a_public_url_is_written_as_a_browser_would():
    assert checked_url("HTTPS://Lab.example.org:443/Weave") == "https://lab.example.org/Weave/"
    assert checked_url("http://[::1]:8443") == "http://[::1]:8443/"


@pytest.mark.parametrize(
    "text", ["", "lab.example.org", "/weave", "https://a/b?c", "https://a/../"]
)
def test_anything_else_is_not_a_public_url(text):
    with pytest.raises(InputError, match="--public-url"):
        checked_url(text)
