"""Runs `wits serve` and mock HTTP peers on free ports of loopback."""

import http.client
import json
import os
import re
import signal
import subprocess
import tempfile
import threading
import time
import unittest
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlencode, urlsplit

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parents[2]
WITS = os.environ.get("WITS", str(ROOT / "build/debug/bin/wits"))
CORPUS = (ROOT / os.environ.get("WITS_SHARED", "../shared") / "corpus").resolve()
# Only a failing test waits this many seconds.
PATIENCE = float(os.environ.get("WITS_PATIENCE", 120))
TURTLE = "text/turtle"

T = TypeVar("T")


def eventually(probe: Callable[[], T]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


@cache
def openapi() -> Any:
    def as_json_schema(node: Any) -> Any:
        if isinstance(node, dict):
            node = {key: as_json_schema(value) for key, value in node.items()}
            if node.get("nullable"):
                node["type"] = [node["type"], "null"]
        return node

    return as_json_schema(yaml.safe_load((ROOT / "tools/server/agents/openapi.yaml").read_text()))


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self) -> Any:
        return json.loads(self.text)

    @property
    def cause(self) -> str:
        return "{file}:{line}:{column}: {message}".format(**self.json["diagnostics"][0])


def check_against_openapi(method: str, path: str, reply: Reply) -> None:
    """The status, the media type and the JSON are as the OpenAPI file says."""
    spec = openapi()
    if reply.status in (401, 403, 405, 413):
        stated = {"$ref": "TextRefusal" if path.startswith("/ajan/") else "Refusal"}
    else:
        pattern = next(p for p in spec["paths"] if re.fullmatch(re.sub("{.*?}", "[^/]+", p), path))
        responses = spec["paths"][pattern][method.lower()]["responses"]
        stated = responses[str(reply.status) if reply.status < 400 else "default"]
    if "$ref" in stated:
        stated = spec["components"]["responses"][stated["$ref"].split("/")[-1]]
    assert bool(reply.headers["Content-Type"]) == ("content" in stated)
    if "content" in stated:
        if schema := stated["content"][reply.headers.get_content_type()].get("schema"):
            jsonschema.Draft7Validator({**schema, "components": spec["components"]}).validate(
                reply.json
            )


class Client:
    """One connection, which stays open."""

    def __init__(self, url: str, checks: bool = True) -> None:
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
        self.checks = checks

    def call(self, method: str, path: str, body: Any = None, kind: str = "", **more: str) -> Reply:
        if isinstance(body, dict):
            body, kind = json.dumps(body), "application/json"
        headers = {**more, **({"Content-Type": kind} if kind else {})}
        self.connection.request(method, path, body and body.encode(), headers)
        answer = self.connection.getresponse()
        reply = Reply(answer.status, answer.headers, answer.read().decode())
        if self.checks:
            check_against_openapi(method, urlsplit(path).path, reply)
        return reply

    def ok(self, method: str, path: str, body: Any = None, kind: str = "", **more: str) -> Reply:
        reply = self.call(method, path, body, kind, **more)
        assert reply.status < 300, f"{method} {path}: {reply.status} {reply.text}"
        return reply

    def add_brain(self, text: str) -> None:
        self.ok("POST", "/v1/templates", text, "application/yaml")

    def create(self, name: str, template: str, turtle: str = "", autonomous: bool = False) -> str:
        """Gives the agent's path."""
        agent = {"name": name, "template": template, "autonomous": autonomous}
        self.ok("POST", "/v1/agents", {**agent, "knowledge": {"graph": turtle}})
        return "/v1/agents/" + quote(name, safe="")

    def state(self, agent: str) -> str:
        return str(self.ok("GET", agent + "/state").json["state"])

    def final_state(self, agent: str) -> str:
        eventually(lambda: self.state(agent) != "RUNNING")
        return self.state(agent)

    def ask(self, agent: str, pattern: str) -> bool:
        query = urlencode({"query": "ASK {" + pattern + "}"})
        return bool(self.ok("GET", f"{agent}/sparql?{query}").json["boolean"])


class Service(Client):
    def __init__(self, *options: str) -> None:
        self.errors = tempfile.TemporaryFile("a+")
        command = [WITS, "serve", "--port", "0", "--json", *options]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self.errors, text=True, cwd=ROOT
        )
        assert self.process.stdout
        with self.process.stdout as lines:
            text = ""
            while (line := lines.readline()) not in ("}\n", ""):
                text += line
        self.said = json.loads(text + "}")
        assert "url" in self.said, (self.process.wait(), self.log())
        self.url: str = self.said["url"]
        super().__init__(self.url)

    def log(self) -> str:
        self.errors.seek(0)
        return self.errors.read()

    def stop(self, how: int = signal.SIGTERM) -> None:
        """It must end cleanly, which under a sanitizer also means without leaks or races."""
        if self.errors.closed:
            return
        self.process.send_signal(how)
        try:
            assert self.process.wait(PATIENCE) == 0, self.log()
        finally:
            self.process.kill()
            self.connection.close()
            self.errors.close()


@dataclass
class Visit:
    path: str
    headers: Any
    body: str


Answer = tuple[int, dict[str, str], str]


class Peer:
    """A mock HTTP service, which remembers its visits."""

    def __init__(self, answer: Callable[[Visit], Answer]) -> None:
        self.visits: list[Visit] = []
        visits = self.visits

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                body = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
                visits.append(visit := Visit(self.path, self.headers, body))
                status, headers, text = answer(visit)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(text.encode())

            do_POST = do_GET

            def log_message(self, *words: Any) -> None:
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.handle_error = lambda *_: None  # type: ignore  # Wits may hang up on it.
        self.host = f"127.0.0.1:{self.server.server_port}"
        self.url = "http://" + self.host
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self) -> None:
        self.server.shutdown()
        self.server.server_close()


class Case(unittest.TestCase):
    def serve(self, *options: str) -> Service:
        service = Service(*options)
        self.addCleanup(service.stop)
        return service

    def peer(self, answer: Callable[[Visit], Answer]) -> Peer:
        peer = Peer(answer)
        self.addCleanup(peer.stop)
        return peer

    def folder(self, files: dict[str, str]) -> Path:
        path = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in files.items():
            (path / name).write_text(text, encoding="utf-8")
        return path


def wits(*words: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [WITS, *words], capture_output=True, text=True, timeout=PATIENCE, cwd=ROOT, check=False
    )
