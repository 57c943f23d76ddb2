"""Whatever a test asks for, its server listens on loopback."""

import json
import os
import signal
import socket
import stat
import subprocess
import sys
import threading
import webbrowser

import httpx
import ifaddr
import pytest
import segno

from tests.test_schemas import validator
from tretten_replay.web import network
from tretten_replay.web.keys import keys_file, keys_of
from tretten_replay.web.server import Server

ADAPTERS = {
    "lo": ["127.0.0.1"],
    "docker0": ["172.17.0.1"],
    "VirtualBox Host-Only Ethernet Adapter": ["192.168.56.1"],
    "tailscale0": ["100.101.1.2"],
    "eth0": ["169.254.3.4"],
    "wlan0": [("fe80::1", 0, 2), "10.0.0.7"],
    "eth1": ["192.168.1.20"],
}
IN_ORDER = ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1", "100.101.1.2"]


@pytest.fixture
def serve(tretten, monkeypatch):
    """It says that it is ready and stops, on a computer with made-up `adapters`."""
    listen, reach_of, asked = network.listen, network.reach_of, []

    def on_loopback(host, _port):
        asked.append(host)
        return listen(network.LOOPBACK, 0)

    def run(*flags, adapters=ADAPTERS):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])
            for name, ips in adapters.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        result = tretten("serve", *flags)
        result.host = asked[-1] if asked else None
        return result

    monkeypatch.setattr(network, "listen", on_loopback)
    monkeypatch.setattr(network, "reach_of", lambda _ip, _port, a: reach_of(asked[-1], 1313, a))
    monkeypatch.setattr(Server, "take_over", lambda server, _listener: server.on_ready())
    return run


def test_it_listens_on_loopback_and_says_how_to_let_phones_in(serve, private_store):
    result = serve()
    assert result.host == "127.0.0.1"
    assert f"To record, open http://127.0.0.1:1313/?key={keys_of(private_store).record}" in (
        result.stdout
    )
    assert "--lan" in result.stdout and "█" not in result.stdout
    assert not private_store.exists()


def test_phones_fall_back_on_a_locale_that_was_asked_for(serve, monkeypatch):
    fallbacks = []
    monkeypatch.setattr(Server, "__init__", lambda _, *given: fallbacks.append(given[-1]))
    monkeypatch.setattr(Server, "take_over", lambda *_: None)
    monkeypatch.setenv("LANG", "vi_VN.UTF-8")
    serve(), serve("--locale", "no")
    assert fallbacks == ["en", "nb"]


def test_a_home_network_comes_first_and_the_others_are_offered(serve):
    result = serve("--lan", "--json")
    (ready,) = result.objects
    assert result.host == "0.0.0.0" and validator("serve.output").is_valid(ready)
    assert [ready["url"], *ready["other_urls"]] == [f"http://{ip}:1313" for ip in IN_ORDER]
    said = serve("--lan").stdout
    assert all(f"http://{ip}:1313/?key={ready['record_key']}" in said for ip in IN_ORDER)
    assert "firewall" in said


def test_the_code_in_the_terminal_is_the_link_to_record(serve):
    link = serve("--lan", "--json").objects[0]["record_link"]
    lines = [line for line in serve("--lan").stdout.splitlines() if line.startswith(("█", "▀"))]
    dark = [[char not in light for char in line] for line in lines for light in ("█▀", "█▄")]
    code = [list(map(bool, row)) for row in segno.make_qr(link).matrix_iter(border=2)]
    assert dark[: len(code)] == code and len(lines) <= 19


@pytest.mark.parametrize(
    ("host", "url"),
    [("10.0.0.7", "10.0.0.7"), ("::1", "[::1]"), ("0.0.0.0", "192.168.1.20")],
)
def test_host(serve, host, url):
    assert serve("--host", host, "--json").objects[0]["url"] == f"http://{url}:1313"


def test_a_computer_on_no_network_is_told_so(serve):
    result = serve("--lan", adapters={"lo": ["127.0.0.1"]})
    assert "on no network" in result.stderr and "http://127.0.0.1:1313/" in result.stdout


def test_open_goes_by_loopback(serve, monkeypatch):
    links, opened = [], threading.Event()
    monkeypatch.setattr(webbrowser, "open", lambda link: (links.append(link), opened.set()))
    (ready,) = serve("--lan", "--open", "--json").objects
    assert opened.wait(10) and links == [f"http://127.0.0.1:1313/?key={ready['record_key']}"]


def test_keys_outlive_a_restart_until_they_are_renewed(serve, private_store):
    def keys(*flags):
        (ready,) = serve("--json", *flags).objects
        return {ready["record_key"], ready["watch_key"]}

    first = keys()
    assert len(first) == 2 and keys() == first
    renewed = keys("--new-keys")
    assert not renewed & first and keys() == renewed
    assert list(private_store.parent.iterdir()) == [keys_file(private_store)]
    assert os.name == "nt" or stat.S_IMODE(keys_file(private_store).stat().st_mode) == 0o600


@pytest.mark.parametrize("content", [b"", b"record \nwatch \n", b"\xff" * 500])
def test_damaged_keys_let_nobody_in(serve, private_store, content):
    keys_file(private_store).write_bytes(content)
    result = serve()
    assert result.exit_code == 2 and "--new-keys" in result.stderr
    assert serve("--new-keys").exit_code == 0


def test_a_file_that_is_no_store_is_refused_at_once(serve, private_store):
    private_store.write_text("Players: Ada, Bo\n" * 100)
    result = serve()
    assert result.exit_code == 2 and "not a tretten store" in result.stderr
    assert not keys_file(private_store).exists()


def test_a_port_in_use_is_said_and_revokes_nothing(tretten, private_store):
    keys = keys_of(private_store)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = tretten("serve", "--port", port, "--new-keys")
    assert result.exit_code == 2 and f"port {port} is in use" in result.stderr
    assert keys_of(private_store) == keys


@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
def test_ctrl_c_ends_it_quietly_with_a_stream_open():
    command = [sys.executable, "-m", "tretten_replay", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            ready = json.loads(server.stdout.readline())
            key = {"authorization": f"Bearer {ready['record_key']}"}
            with httpx.Client(base_url=ready["url"], headers=key, trust_env=False) as client:
                game = client.post("/api/games", json={"players": ["Ada", "Bo"]}).json()["game"]
                with client.stream("GET", f"/api/games/{game}/events") as stream:
                    server.send_signal(signal.SIGINT)
                    assert game in stream.read().decode()  # which ends as it should
            assert server.communicate(timeout=20) == (b"", b"") and server.returncode == 0
        finally:
            server.kill()


def test_no_other_command_imports_the_server():
    script = """
import sys, pkgutil, importlib, tretten_replay.cli as cli
for module in pkgutil.iter_modules(cli.__path__):
    importlib.import_module(f"{cli.__name__}.{module.name}")
its_own = {"fastapi", "starlette", "uvicorn", "segno", "ifaddr", "tretten_replay.web"}
print(*its_own & {*sys.modules})
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == []
