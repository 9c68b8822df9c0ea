import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"origin": "http://127.0.0.1:{port}"}, 200),
        ({"host": "localhost:{port}", "origin": "http://localhost:{port}"}, 200),
        ({"host": "other.invalid:{port}"}, 403),
        ({"host": "other.invalid:{port}", "origin": "http://other.invalid:{port}"}, 403),
        ({"origin": "http://other.invalid"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_served(prefect_server, headers, status):
    client = prefect_server.client
    headers = {name: value.format(port=client.base_url.port) for name, value in headers.items()}
    response = client.post("/flows/count", json={}, headers=headers)
    assert response.status_code == status
    assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize("auth", [None, ("matinee", "wrong")])
@pytest.mark.parametrize("path", ["/flows/count", "/matinee/settle"])
def test_the_password_is_needed(prefect_server, path, auth):
    assert prefect_server.client.post(path, json={}, auth=auth).status_code == 401


def test_a_websocket_from_another_origin_is_refused(prefect_server):
    host = f"127.0.0.1:{prefect_server.client.base_url.port}"
    options = {"uri": f"ws://{host}/api/events/in", "subprotocols": ["prefect"], "proxy": None}
    with connect(origin=f"http://{host}", **options) as accepted:
        assert accepted.subprotocol == "prefect"
    with pytest.raises(InvalidStatus, match="403"), connect(origin="http://other.invalid", **options):
        pass


def test_analytics_are_off(prefect_server):
    assert prefect_server.client.get("/admin/settings").json()["server"]["analytics_enabled"] is False
