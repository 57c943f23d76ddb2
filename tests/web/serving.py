"""A store that is served on loopback, from a thread."""

import json
import threading
from contextlib import contextmanager

import httpx

from tretten_replay.web.keys import keys_of
from tretten_replay.web.network import LOOPBACK, Reach, listen
from tretten_replay.web.server import Server
from tretten_replay.web.site import Site

NAME = "table.test"  # the browser maps it to loopback, and so takes it for no secure context
PLAYERS = ("Ada", "Bo", "Cam", "Dag")


@contextmanager
def states(client, game):
    """What a game's stream pushes, one state at a time."""
    with client.stream("GET", f"/api/games/{game}/events") as stream:
        assert stream.status_code == 200
        yield (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))


class Served:
    """`recorder`, `watcher` and `stranger` are HTTP clients, with each key and with none."""

    def __init__(self, path, locale="en"):
        self.locale = locale
        self.path, self.keys, self.port = path, keys_of(path), 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        self.recorder, self.watcher, self.stranger = map(self.client, (*self.keys, None))

    def client(self, key):
        headers = {"authorization": f"Bearer {key}"} if key else {}
        return httpx.Client(base_url=self.url, headers=headers, trust_env=False, verify=False)

    def start(self):
        """After `stop`, it comes back on the same port."""
        listener, ready = listen(LOOPBACK, self.port), threading.Event()
        self.port = listener.getsockname()[1]
        self.site = Site(self.path, self.keys, Reach(port=self.port, aliases=[NAME]))
        self.server = Server(self.site, ready.set, self.locale)
        self._thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self._thread.start()
        assert ready.wait(20)

    def stop(self):
        self.server.should_exit = True
        self._thread.join()

    def close(self):
        for client in (self.recorder, self.watcher, self.stranger):
            client.close()
        self.stop()

    def link(self, route="", role="record"):
        """For the browser. `route` is a path or a hash, such as `/club` or `#/g/ID`."""
        path, mark, rest = route.partition("#")
        key = getattr(self.keys, role)
        return f"http://{NAME}:{self.port}{path or '/'}?key={key}{mark}{rest}"

    def game(self, *lines, players=PLAYERS, **more):
        """Start a game, send it lines, and give its id."""
        reply = self.recorder.post("/api/games", json={"players": list(players), **more})
        assert reply.is_success, reply.text
        self.send(reply.json()["game"], *lines)
        return reply.json()["game"]

    def send(self, game, *lines, **more):
        seq = self.recorder.get(f"/api/games/{game}").json()["seq"]
        for line in lines:
            body = {"id": f"{game[-40:]}/{seq}/{line[:9]}", "after": seq, "line": line, **more}
            reply = self.recorder.post(f"/api/games/{game}/lines", json=body)
            assert reply.is_success and not reply.json().get("question"), (line, reply.text)
            seq = reply.json()["seq"]
        return seq
