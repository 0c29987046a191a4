import pytest
from flask import Flask

from callbacks.guard import protect


@pytest.fixture
def client():
    server = Flask(__name__)
    server.add_url_rule("/", view_func=lambda: "secret", methods=["GET", "POST", "PUT"])
    protect(server, "127.0.0.1")
    return server.test_client()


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


@pytest.mark.parametrize("method", ["POST", "PUT"])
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
def test_writes_from_other_sites_are_refused(client, method, headers, status):
    assert client.open("/", method=method, headers=headers).status_code == status
