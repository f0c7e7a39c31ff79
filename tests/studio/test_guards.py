"""Who may call, which files are reached, and what bad requests and bad clients come to."""

import json
import os
import socket
from pathlib import Path

from harness import API, BRAIN, PATIENCE, YARD, Case, run_wits

ROUTES = [(method.upper(), path) for path, methods in API["paths"].items() for method in methods]


class Guards(Case):
    def assert_refused(self, response, status, words=""):
        self.assertEqual(response.status, status, response.body)
        self.assertIn(words, json.loads(response.body)["error"])

    def test_each_route_needs_the_token_the_host_and_the_origin(self):
        studio = self.show("yard")
        other = self.start("run", YARD, "--studio", "--no-open", "--paused")
        for method, path in ROUTES:
            body = "{}" if method == "POST" else None
            for status, headers in (
                (401, {"Authorization": None}), (401, {"Authorization": f"Bearer {other.token}"}),
                (403, {"Host": f"wits.invalid:{studio.port}"}),
                (403, {"Origin": f"http://127.0.0.1:{other.port}"}), (403, {"Origin": "null"}),
            ):
                self.assert_refused(studio.send(method, path, body, headers), status)
            own = studio.send(method, path, body, {"Origin": f"http://127.0.0.1:{studio.port}"})
            self.assertIn(own.status, (200, 400), path)

    def test_it_listens_on_loopback_alone(self):
        studio = self.show("yard")
        tables = [Path("/proc/net") / name for name in ("tcp", "tcp6")]
        rows = [row.split() for table in tables if table.exists()
                for row in table.read_text().splitlines()]
        port = f":{studio.port:04X}"
        listening = [row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"]
        self.assertEqual(listening, ["0100007F" + port])
        taken = run_wits("run", YARD, "--studio", "--no-open", "--port", studio.port)
        self.assertEqual(taken.returncode, 2)
        self.assertIn(str(studio.port), taken.stderr)

    def test_the_page_is_served_and_opened_without_a_shell(self):
        for name in ("index.html", "studio.js", "other.js"):
            (self.outside / name).write_text(name)
        opener = self.outside / "xdg-open"
        opener.write_text('#!/bin/sh\necho "$# $1" >"$0.part" && mv "$0.part" "$0.called"\n')
        opener.chmod(0o755)
        settings = {"WITS_STUDIO_DIR": str(self.outside), "PATH": f"{self.outside}:/usr/bin:/bin"}
        studio = self.start("run", YARD, "--studio", "--paused", env=os.environ | settings)
        page = studio.send("GET", "/", headers={"Authorization": None})
        self.assertEqual((page.status, page.body), (200, b"index.html"))
        self.assertIn("default-src 'self'", page.getheader("Content-Security-Policy"))
        self.assertIn("text/javascript", studio.send("GET", "/studio.js").getheader("Content-Type"))
        for path in ("/other.js", "/../index.html", "/%2e%2e/index.html"):
            self.assert_refused(studio.send("GET", path), 404)
        called = self.outside / "xdg-open.called"
        studio.await_state(lambda _: called.exists())
        self.assertEqual(called.read_text(), f"1 {studio.address}\n")

    def test_nothing_outside_the_folder_is_read_or_written(self):
        studio = self.show("yard")
        secret = self.outside / "secret.brain.yaml"
        secret.write_text("wits: 1\npassword_swordfish: 1\n")
        (self.folder / "link.brain.yaml").symlink_to(secret)
        (self.folder / "loose.brain.yaml").symlink_to(self.outside / "new.yaml")
        (self.folder / "up").symlink_to(self.outside)
        scene = studio.file("scene.yaml")["text"]
        for path in ("../secret.brain.yaml", str(secret), "link.brain.yaml", "loose.brain.yaml",
                     "up/secret.brain.yaml", "up/../scene/../secret.brain.yaml"):
            state = studio.post("drafts", **{"scene.yaml": scene.replace(BRAIN, path)})
            self.assertFalse(state["applied"])
            self.assertNotIn("swordfish", json.dumps([state, studio.get("files")]))
            save = json.dumps({"path": path, "text": "spoilt", "stamp": ""})
            self.assert_refused(studio.send("POST", "/api/save", save), 403)
            self.assert_refused(studio.send("POST", "/api/drafts", json.dumps({path: ""})), 403)
        for path in ("stranger.txt", BRAIN + "\0", "", "."):
            save = json.dumps({"path": path, "text": "spoilt", "stamp": ""})
            self.assert_refused(studio.send("POST", "/api/save", save), 403)

        # A file of the scene that turns into a link.
        (self.folder / BRAIN).unlink()
        (self.folder / BRAIN).symlink_to(secret)
        self.assertNotIn("swordfish", json.dumps([studio.post("drafts"), studio.get("files")]))
        save = json.dumps({"path": BRAIN, "text": "spoilt", "stamp": ""})
        self.assert_refused(studio.send("POST", "/api/save", save), 403)
        self.assertIn("swordfish", secret.read_text())
        self.assertEqual(sorted(os.listdir(self.outside)), ["scene", secret.name])

    def test_a_brain_from_outside_still_reloads_but_is_not_shown(self):
        self.folder.mkdir()
        (self.outside / BRAIN).write_text((YARD / BRAIN).read_text())
        scene = (YARD / "scene.yaml").read_text().replace(BRAIN, "../" + BRAIN)
        (self.folder / "scene.yaml").write_text(scene)
        studio = self.start("run", "scene.yaml", "--studio", "--no-open", cwd=self.folder)
        self.assertEqual([one["path"] for one in studio.get("files")], ["scene.yaml"])
        self.assertTrue(studio.post("drafts")["applied"])

    def test_a_bad_request_is_told_what_is_wrong(self):
        studio = self.show("yard")
        for target, words in (
            ("frame?tick=-1", "'tick'"), ("values?tick=1.5", "'tick'"), ("agent", "is missing"),
            ("scene?tick=" + "9" * 30, "'tick'"), ("why?agent=4294967296", "'agent'"),
            ("find", "'where'"), ("influence", "'name'"), ("history?series=eggs", "key:NAME"),
        ):
            self.assert_refused(studio.send("GET", f"/api/{target}"), 400, words)
        for route, body, words in (
            ("control", "{", "not JSON"), ("control", "[]", "object"), ("save", b"\xff", "JSON"),
            ("control", '{"pause": true}', "did you mean 'paused'"),
            ("control", '{"paused": false, "speed": 0}', "'speed'"),
            ("control", '{"speed": 1e999}', "too large"), ("control", '{"step": -1}', "'step'"),
            ("control", '{"breakpoints": [{"node": 1}]}', "'brain'"),
            ("control", '{"breakpoints": [3]}', "object"), ("control", "[" * 10**5, "deeper"),
            ("control", json.dumps(dict.fromkeys(range(10**5))), "values"),
            ("query", '{"agent": 0}', "'query'"), ("order", '{"command": "buy"}', "'arguments'"),
            ("drafts", '{"a": 1}', "text"), ("save", '{"path": "a", "text": "b"}', "'stamp'"),
        ):
            self.assert_refused(studio.send("POST", f"/api/{route}", body), 400, words)
        self.assert_refused(studio.send("GET", "/api/save"), 405)
        state = studio.get("state")
        self.assertEqual((state["tick"], state["paused"]), (0, True))
        self.assertEqual(run_wits("run", YARD, "--no-open").returncode, 2)

    def test_stalled_clients_hold_up_neither_the_run_nor_its_end(self):
        studio = self.show("yard", "--ticks", 600)
        head = f"Host: 127.0.0.1:{studio.port}\r\nAuthorization: Bearer {studio.token}\r\n"
        unread = f"GET /api/history?agent=0 HTTP/1.1\r\n{head}\r\n" * 200
        half_sent = f"POST /api/control HTTP/1.1\r\n{head}Content-Length: 99\r\n\r\n{{"
        for bytes_sent in (unread, half_sent, "GET /api/fr", unread):
            client = socket.create_connection(("127.0.0.1", studio.port), timeout=PATIENCE)
            self.addCleanup(client.close)
            client.sendall(bytes_sent.encode())
        client.close()
        self.assertEqual(studio.post("control", step=500)["tick"], 500)
        studio.post("control", paused=False)
        plain = json.loads(run_wits("run", YARD, "--ticks", 600, "--json").stdout)
        self.assertIn(plain["state_hash"], studio.wait())
