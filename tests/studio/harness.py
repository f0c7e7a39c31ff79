"""Starts `wits` with Studio, and checks each of its answers against the OpenAPI file."""

import http.client
import json
import os
import re
import shutil
import signal
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from urllib.parse import urlencode

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parents[2]
API = yaml.safe_load((ROOT / "tools/server/studio/openapi.yaml").read_text(encoding="utf-8"))
WITS = os.environ.get("WITS", str(ROOT / "build/release/bin/wits"))
YARD = Path(__file__).parent / "yard"
BRAIN = "hen.brain.yaml"
PATIENCE = 120


def closed(schema):
    """The schema with its references written out, and with no room for undeclared fields."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    made = {key: closed(value) for key, value in schema.items() if key != "$ref"}
    if "$ref" in schema:
        base = closed(API["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
        if "properties" in made:
            made["properties"] |= base["properties"]
        made = base | made
    if "properties" in made:
        made.setdefault("additionalProperties", False)
    return made


def check(schema, value):
    jsonschema.Draft202012Validator(closed(schema)).validate(value)


class Studio:
    """A running `wits`, on a port of its own."""

    def __init__(self, *arguments, **options):
        self.errors = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen(
            [WITS, *map(str, arguments), "--port", "0"],
            stdout=subprocess.PIPE, stderr=self.errors, text=True, **options,
        )
        self.address = self.process.stdout.readline().strip()
        found = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/#token=([0-9a-f]{32})", self.address)
        assert found, self.end()
        self.port, self.token = int(found[1]), found[2]

    def end(self):
        """Ends it as Ctrl-C does, and gives all else that it printed."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        return self.wait()

    def wait(self):
        if self.errors.closed:
            return ""
        try:
            printed = self.process.communicate(timeout=PATIENCE)[0]
        finally:
            self.process.kill()
        with self.errors:
            self.errors.seek(0)
            printed += self.errors.read()
        assert self.process.returncode == 0, printed
        return printed

    def send(self, method, target, body=None, headers=None):
        """Gives the response, with its `body`. A header of None is left out."""
        headers = {"Authorization": f"Bearer {self.token}"} | (headers or {})
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, target, body, {k: v for k, v in headers.items() if v})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def ask(self, method, route, query=None, body=None):
        operation = API["paths"][f"/api/{route}"][method.lower()]
        if body is not None:
            check(operation["requestBody"]["content"]["application/json"]["schema"], body)
        assert set(query or ()) <= {one["name"] for one in operation.get("parameters", ())}
        target = f"/api/{route}?{urlencode(query or {}, doseq=True)}"
        response = self.send(method, target, None if body is None else json.dumps(body))
        assert response.status == 200, response.body
        content = operation["responses"]["200"]["content"][response.getheader("Content-Type")]
        if response.getheader("Content-Type") != "application/json":
            return response.body
        answer = json.loads(response.body)
        check(content.get("schema", {}), answer)
        return answer

    def get(self, route, **query):
        return self.ask("GET", route, query)

    def post(self, route, **body):
        return self.ask("POST", route, body=body)

    def order(self, command, preview=False, **arguments):
        return self.post("order", command=command, arguments=arguments, preview=preview)

    def agents(self, kind, **query):
        """Those of a kind in a frame, by index, as (x, z, action)."""
        scene, frame = self.get("scene", **query), self.get("frame", **query)
        _, revision, count = struct.unpack_from("<III", frame)
        assert revision == scene["revision"] and len(frame) == 12 + 20 * count
        actions = dict(enumerate(one["name"] for one in scene["actions"])) | {65535: None}
        return {
            index: (x, z, actions[action])
            for index, x, z, of, action, _, _ in struct.iter_unpack("<IffHHhH", frame[12:])
            if scene["kinds"][of]["name"] == kind
        }

    def keys(self, agent, **query):
        mind = self.get("agent", agent=agent, **query)["mind"]
        return {key["text"]: key["value"] for key in mind["keys"]}

    def history(self, **query):
        while not (answer := self.get("history", **query))["complete"]:
            pass
        return answer

    def file(self, path):
        return next(one for one in self.get("files") if one["path"] == path)

    def await_state(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds(state := self.get("state")):
            assert time.monotonic() < deadline, state
            time.sleep(0.02)
        return state


class Case(unittest.TestCase):
    def setUp(self):
        self.outside = Path(tempfile.mkdtemp(prefix="wits-studio-"))
        self.addCleanup(shutil.rmtree, self.outside)
        self.folder = self.outside / "scene"

    def start(self, *arguments, **options):
        studio = Studio(*arguments, **options)
        self.addCleanup(studio.end)
        return studio

    def show(self, example, *arguments):
        """A copy of an example, or of the scene `yard` here, paused at its start."""
        source = YARD if example == "yard" else ROOT / "examples" / example
        shutil.copytree(source, self.folder, dirs_exist_ok=True)
        return self.start("run", self.folder, "--studio", "--no-open", "--paused", *arguments)


def run_wits(*arguments):
    return subprocess.run([WITS, *map(str, arguments)], capture_output=True, text=True, check=False)
