"""Behaviour execution over HTTP, and the command itself."""

import re
import signal
import subprocess
import threading
from urllib.parse import quote

import yaml
from harness import PATIENCE, ROOT, TURTLE, WITS, Case, Client, Service, openapi, wits

PORTER = "docs/service/porter.brain.yaml"
WANTS = '<http://example.org/me> <http://example.org/wants> "door" .'


class Execution(Case):
    def setUp(self) -> None:
        self.service = self.serve("--template", PORTER, "--max-agents", "20", "--max-body", "64")

    def run_once(self, agent: str) -> dict[str, str]:
        return self.service.ok("POST", agent + "/run").json["instruction"]

    def test_openapi_is_served_and_has_every_route(self) -> None:
        served = yaml.safe_load(self.service.ok("GET", "/openapi.yaml").text)
        self.assertEqual(served["paths"], openapi()["paths"])
        stated = [
            f"{method.upper()} {path}"
            for path, item in served["paths"].items()
            for method in item.keys() - {"parameters"}
        ]
        self.assertCountEqual(stated, self.service.ok("GET", "/").json["routes"])

    def test_an_agents_life(self) -> None:
        service = self.service
        agent = service.create("ann", "porter")
        self.assertEqual(service.ok("GET", "/v1/agents").json["agents"], ["ann"])
        self.assertEqual(service.state(agent), "FRESH")
        service.ok("POST", agent + "/initialize")
        self.assertTrue(service.ask(agent, "ex:me ex:is ex:Ready"))
        self.assertIsNone(self.run_once(agent))
        service.ok("POST", agent + "/perceive", WANTS, TURTLE)
        walk = self.run_once(agent)
        self.assertEqual(walk["type"], "Locomotion/Walk")
        self.assertEqual(walk["properties"], {"TargetID": "door"})
        self.assertEqual(service.ok("GET", agent).json["state"], "RUNNING")
        done = f"{agent}/instructions/{walk['id']}"
        service.ok("POST", done, {"result": {"graph": "<urn:a> <urn:at> <urn:door> ."}})
        self.assertEqual(service.call("POST", done).status, 404)
        wave = self.run_once(agent)
        self.assertIn("<urn:door>", service.ok("GET", agent + "/knowledge").text)
        service.ok("POST", agent + "/abort")
        self.assertEqual(service.state(agent), "ABORTED")
        self.assertEqual(self.run_once(agent), {**wave, "stop": True})
        self.assertEqual(service.call("DELETE", "/v1/templates/porter").status, 409)
        service.ok("DELETE", agent)
        self.assertEqual(service.call("GET", agent).status, 404)
        service.ok("DELETE", "/v1/templates/porter")
        self.assertEqual(service.ok("GET", "/v1/templates").json["templates"], [])

    def test_deleting_gives_the_stop_that_is_left(self) -> None:
        agent = self.service.create("ann", "porter", WANTS)
        walk = self.run_once(agent)
        left = self.service.ok("DELETE", agent).json["instructions"]
        self.assertEqual(left, [{**walk, "stop": True}])

    def test_scene_changes(self) -> None:
        agent = self.service.create("ann", "porter")
        box = {"id": "b", "position": [1, 0, 2.5], "properties": {"type": "Box"}}
        self.service.ok("POST", agent + "/perceive", {"objects": [box]})
        self.assertTrue(self.service.ask(agent, "?b a mosim:Box ; mosim:posZ ?z FILTER (?z = 2.5)"))
        self.service.ok("POST", agent + "/perceive", {"removed": ["b"]})
        self.assertFalse(self.service.ask(agent, "?b a mosim:Box"))

    def test_templates_of_several_files_see_nothing_else(self) -> None:
        text = (ROOT / "examples/workshop/worker.brain.yaml").read_text()
        brain = {"name": "examples/workshop/worker.brain.yaml", "text": text}
        self.assertEqual(self.service.call("POST", "/v1/templates", {"files": [brain]}).status, 400)
        product = {"name": "examples/workshop/bicycle.ttl", "text": ""}
        added = self.service.ok("POST", "/v1/templates", {"files": [brain, product]})
        self.assertEqual(added.json["templates"], ["worker"])

    def test_bad_input_is_placed_and_changes_nothing(self) -> None:
        service = self.service
        agent = service.create("ann", "porter", WANTS)
        before = service.ok("GET", agent + "/knowledge").text
        turtle = "<urn:a> <urn:b> 1 .\n<urn:a> <urn:b> http://a.test/c ."
        new = {"name": "bob", "template": "porter"}
        for path, body, kind, place, words in [
            (agent + "/perceive", turtle, TURTLE, (2, 17), "angle brackets"),
            ("/v1/agents", {**new, "knowledge": {"graph": turtle}}, "", (2, 17), "angle brackets"),
            ("/v1/agents", '{\n "name": x}', "", (2, 10), "not JSON"),
            ("/v1/agents", {**new, "autonomus": True}, "", (0, 0), "did you mean 'autonomous'"),
            ("/v1/agents", {**new, "name": 7}, "", (0, 0), "string"),
            ("/v1/agents", "[" * 50_000, "", (0, 0), "deeper"),
            ("/v1/agents", '{"name": 1e999}', "", (0, 0), "overflow"),
            (agent + "/perceive", {"objects": [{"id": "b", "position": [1]}]}, "", (0, 0), "three"),
            ("/v1/templates", "wits: 1\nbehavors: {}", "application/yaml", (2, 1), "behaviors"),
        ]:
            with self.subTest(words):
                reply = service.call("POST", path, body, kind)
                self.assertEqual(reply.status, 400)
                first = reply.json["diagnostics"][0]
                self.assertEqual((first["line"], first["column"]), place)
                self.assertIn(words, first["message"])
        self.assertEqual(service.call("POST", agent + "/perceive", "x", "image/png").status, 415)
        self.assertEqual(service.call("POST", "/v1/agents", {**new, "name": "ann"}).status, 409)
        self.assertEqual(service.call("POST", "/v1/agents", {**new, "template": "x"}).status, 404)
        self.assertEqual(service.ok("GET", agent + "/knowledge").text, before)
        self.assertEqual(service.ok("GET", "/v1/agents").json["agents"], ["ann"])

    def test_names_stay_text(self) -> None:
        for name in ["a/b?c#d", "Zoë 100%", '> . <urn:x> "y', "a%2Fb", "{agent}"]:
            with self.subTest(name):
                agent = self.service.create(name, "porter")
                info = self.service.ok("GET", agent).json
                self.assertEqual(info["name"], name)
                self.assertEqual(info["url"], f"{self.service.url}ajan/agents/{quote(name, '')}")
                described = self.service.ok("GET", "/ajan/agents/" + quote(name, ""))
                self.assertIn(f"<{info['url']}>", described.text)
        new = {"name": "a\r\nSet-Cookie: b", "template": "porter"}
        self.assertEqual(self.service.call("POST", "/v1/agents", new).status, 400)

    def test_limits(self) -> None:
        agents = [self.service.create(f"a{number}", "porter") for number in range(20)]
        one_more = {"name": "z", "template": "porter"}
        self.assertEqual(self.service.call("POST", "/v1/agents", one_more).status, 429)
        large = "#" * (64 * 1024 + 1)
        self.assertEqual(self.service.call("POST", agents[0] + "/perceive", large).status, 413)
        self.assertEqual(self.service.call("GET", "/", Host="elsewhere.test").status, 403)
        self.assertEqual(self.service.call("GET", "/", Origin="http://elsewhere.test").status, 403)


class Command(Case):
    def test_tokens(self) -> None:
        made_up = self.serve("--require-token")
        self.assertEqual(made_up.call("GET", "/").status, 401)
        made_up.ok("GET", "/", Authorization="Bearer " + made_up.said["token"])
        folder = self.folder({"token": "\ufeffsesame\r\n"})
        given = self.serve("--token-file", str(folder / "token"))
        self.assertIsNone(given.said["token"])
        self.assertEqual(given.call("GET", "/").status, 401)
        given.ok("GET", "/?token=sesame")

    def test_a_public_address_names_the_agents(self) -> None:
        service = self.serve("--template", PORTER, "--url", "https://Wits.test:8443/")
        agent = service.ok("GET", service.create("ann", "porter"), Host="wits.test:8443").json
        self.assertEqual(agent["url"], "https://wits.test:8443/ajan/agents/ann")

    def test_ctrl_c_ends_it_with_a_client_connected(self) -> None:
        service = self.serve()
        self.assertEqual(service.ok("GET", "/ajan/ping").text, "pong")
        service.stop(signal.SIGINT)

    def test_bad_options(self) -> None:
        taken = self.serve().url.split(":")[-1].strip("/")
        for options, words in [
            (["--port", taken], "already in use"),
            (["--template", "nowhere.yaml"], "nowhere.yaml"),
            (["--allow-host", "http://a.test"], "no scheme"),
            (["--cosim", "a.test"], "HOST:PORT"),
            (["--timeout", "0"], "seconds"),
        ]:
            with self.subTest(words):
                ended = wits("serve", *options)
                self.assertEqual(ended.returncode, 2)
                self.assertIn(words, ended.stderr)

    def test_the_manuals_session(self) -> None:
        page = (ROOT / "docs/service.md").read_text()
        lines = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", page.replace("\\\n", ""), re.M)
        service = self.serve(*lines[0][0].split()[2:])
        self.assertEqual(lines[0][1], "Serving 1 template at http://127.0.0.1:8080/\n")
        for command, output in lines[1:]:
            command = command.replace("localhost:8080/", service.url)
            ran = subprocess.run(command, shell=True, capture_output=True, text=True, check=True)
            pattern = ".*".join(map(re.escape, output.strip().split("...")))
            self.assertRegex(ran.stdout.strip(), f"(?s)^{pattern}$")


class Load(Case):
    CLIENTS = 8

    def churn(self, service: Service, count: int) -> None:
        """Clients create, run and delete agents. Each gets its own instructions, each once."""
        seen: list[str] = []

        def work(number: int) -> None:
            client = Client(service.url, checks=False)
            for index in range(number, count, self.CLIENTS):
                agent = client.create(f"a{index}", "porter", WANTS.replace("door", str(index)))
                walk = client.ok("POST", agent + "/run").json["instruction"]
                client.ok("POST", f"{agent}/instructions/{walk['id']}")
                wave = client.ok("POST", agent + "/run").json["instruction"]
                (stop,) = client.ok("DELETE", agent).json["instructions"]
                assert (walk["type"], wave["type"]) == ("Locomotion/Walk", "Pose/Wave")
                assert walk["properties"] == wave["properties"] == {"TargetID": str(index)}
                assert stop == {**wave, "stop": True}
                seen.extend([walk["id"], wave["id"]])
            client.connection.close()

        clients = [threading.Thread(target=work, args=(n,)) for n in range(self.CLIENTS)]
        for client in clients:
            client.start()
        for client in clients:
            client.join(2 * PATIENCE)
        self.assertEqual(len(set(seen)), 2 * count)

    def test_eight_clients_lose_nothing_and_leak_nothing(self) -> None:
        service = self.serve("--template", PORTER)
        with open(WITS, "rb") as program:
            sanitized = re.search(rb"__[at]san_init", program.read())
        if sanitized:
            # The sanitizer looks for leaks when the service ends.
            return self.churn(service, 400)

        def resident_kib() -> int:
            with open(f"/proc/{service.process.pid}/status", encoding="ascii") as status:
                return int(status.read().split("RssAnon:")[1].split()[0])

        self.churn(service, 1000)
        warm = resident_kib()
        self.churn(service, 10_000)
        print(f"resident KiB: {warm} when warm, {resident_kib()} after 10,000 more agents")
        self.assertLess(resident_kib() - warm, 600)
