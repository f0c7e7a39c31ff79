"""AJAN's own routes."""

import json
import threading
import unittest
from urllib.parse import urlsplit

from harness import CORPUS, TURTLE, Answer, Case, Client, Visit, eventually

PREFIXES = """
@prefix ajan: <http://www.ajan.de/ajan-ns#> .
@prefix bt: <http://www.ajan.de/behavior/bt-ns#> .
@prefix strips: <http://www.ajan.de/behavior/strips-ns#> .
@prefix : <http://example.org/agents#> .
"""
LISTENER = """
:Listener a ajan:AgentTemplate ; ajan:behavior :Listening ; ajan:event :News ; ajan:endpoint :Ear .
:News a ajan:ModelEvent .
:Ear a ajan:Endpoint ; ajan:capability "tell" ; ajan:event :News .
:Listening a ajan:Behavior ; ajan:trigger :News ; ajan:bt :Tree .
:Tree a bt:Root ; bt:hasChild [ a bt:HandleEvent ; ajan:event :News ; bt:validate [
  a bt:ConstructQuery ; bt:targetBase ajan:AgentKnowledge ; bt:sparql "CONSTRUCT WHERE {?s ?p ?o}" ]
] .
"""


def initialisation(name: str, template: str = ":Listener", more: str = "") -> str:
    return f"""{PREFIXES} [] a ajan:AgentInitialisation ;
        ajan:agentId "{name}" ; ajan:agentTemplate {template} {more} ."""


class Routes(Case):
    def setUp(self) -> None:
        self.service = self.serve()
        self.service.ok("POST", "/v1/templates", PREFIXES + LISTENER, TURTLE)

    def test_an_agents_life(self) -> None:
        service = self.service
        more = "; ajan:agentInitKnowledge :Start . :Start :near [ :x 1 ] . :Other :x 2"
        made = service.ok("POST", "/ajan/agents", initialisation("ann", more=more), TURTLE)
        url = service.url + "ajan/agents/ann"
        self.assertEqual(made.headers["Location"], url)
        self.assertIn(f"<{url}>", service.ok("GET", "/ajan/agents").text)
        agent = "/v1/agents/ann"
        self.assertTrue(service.ask(agent, f"<{url}> a <http://www.ajan.de/ajan-ns#This>"))
        self.assertTrue(service.ask(agent, "?s ?x 1"))
        self.assertFalse(service.ask(agent, "?s ?x 2"))

        service.ok("POST", "/ajan/agents/ann?capability=unknown", "<urn:a> <urn:b> 3 .", TURTLE)
        news = json.dumps({"@id": "urn:a", "urn:b": 4})
        service.ok("POST", "/ajan/agents/ann?capability=tell", news, "application/ld+json")
        service.ok("POST", agent + "/events/tell", "<urn:c> <urn:b> 5 .", TURTLE)
        self.assertTrue(service.ask(agent, "?a ?p 4 . ?c ?p 5 FILTER NOT EXISTS { ?s ?p 3 }"))
        behavior = "/ajan/agents/ann/behaviors/Listening?method="
        self.assertIn("SUCCEEDED", service.ok("GET", behavior + "info&mode=normal").text)
        self.assertIn("CONSTRUCT WHERE", service.ok("GET", behavior + "info&mode=detail").text)
        service.ok("GET", behavior + "knowledge")
        self.assertEqual(service.call("GET", behavior + "debug&mode=pause").status, 501)
        described = service.ok("GET", "/ajan/agents/ann", Accept="application/ld+json").json
        self.assertIn(url, [node["@id"] for node in described])
        service.ok("DELETE", "/ajan/agents/ann")
        self.assertEqual(service.call("POST", "/ajan/agents/ann?capability=tell").status, 404)

    def test_refusals_change_nothing(self) -> None:
        def post(body: str, kind: str = TURTLE, **headers: str) -> tuple[int, str]:
            reply = self.service.call("POST", "/ajan/agents", body, kind, **headers)
            return reply.status, reply.text

        status, text = post(initialisation("ann") + "\n:a :b http://a.test/c .")
        self.assertEqual(status, 400)
        self.assertRegex(text, "^body:8:7: .*angle brackets")
        self.assertEqual(post(initialisation("ann") + initialisation("bob"))[0], 400)
        self.assertEqual(post(initialisation("ann", ":Nobody"))[0], 404)
        self.assertEqual(post(initialisation("ann"), "application/rdf+xml")[0], 415)
        self.assertEqual(post(initialisation("ann"), Accept="application/rdf+xml")[0], 406)
        self.assertEqual(self.service.ok("GET", "/v1/agents").json["agents"], [])


@unittest.skipUnless((CORPUS / "ajan").is_dir(), "needs the corpus")
class BlocksWorld(Case):
    RESULTS = {
        "/pickUp": "ajan:GreenBlock strips:is ajan:Holding .",
        "/stack": """ajan:Arm strips:is ajan:Empty .
                     ajan:GreenBlock strips:is ajan:Clear ; ajan:on ajan:PurpleBlock .""",
        "/unStack": """ajan:GreenBlock strips:is ajan:Holding .
                       ajan:PurpleBlock strips:is ajan:Clear .""",
        "/putDown": """ajan:Arm strips:is ajan:Empty .
                       ajan:GreenBlock strips:is ajan:Table, ajan:Clear .""",
    }

    def move_block(self, visit: Visit) -> Answer:
        """Accepts the action, and reports its result to the address that came with it."""
        key = "http://www.ajan.de/actn#asyncRequestURI"
        (address,) = [node[key][0] for node in json.loads(visit.body) if key in node]
        url = address.get("@id") or address["@value"]

        def report() -> None:
            client = Client(url)
            path = url[url.index(urlsplit(url).path):]
            client.ok("POST", path, PREFIXES + self.RESULTS[visit.path], TURTLE)
            client.connection.close()

        threading.Timer(0.05, report).start()
        return 200, {}, ""

    def test_it_stacks_and_unstacks(self) -> None:
        world = self.peer(self.move_block)
        files = {
            path.name: path.read_text().replace("localhost:4203", world.host)
            for path in (CORPUS / "ajan/blocks-world").iterdir()
        }
        service = self.serve("--template", str(self.folder(files)), "--allow-host", world.host)
        template = next(name for name in service.said["templates"] if "AG_ca5c06d0" in name)
        service.ok("POST", "/ajan/agents", initialisation("ann", f"<{template}>"), TURTLE)
        service.ok("POST", "/ajan/agents/ann?capability=blocksworld", "<urn:a> <urn:b> 1 .", TURTLE)

        def states() -> dict[str, str]:
            behaviors = service.ok("GET", "/v1/agents/ann").json["behaviors"]
            return {behavior["label"]: behavior["state"] for behavior in behaviors}

        eventually(lambda: states()["Blocksworld Behavior"] != "RUNNING")
        self.assertEqual([visit.path for visit in world.visits], list(self.RESULTS), service.log())
        self.assertEqual(states()["Blocksworld Behavior"], "SUCCEEDED")
        known = service.ok("GET", "/v1/agents/ann/knowledge", Accept="application/n-triples").text
        self.assertRegex(known, "GreenBlock> <[^>]*#is> <[^>]*#Table>")
        self.assertNotIn("#Holding>", known)
