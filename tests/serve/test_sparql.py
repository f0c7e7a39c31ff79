"""The SPARQL protocol, and calls to other hosts from leaves, SERVICE and LOAD."""

import json
import threading
from urllib.parse import urlencode

from harness import PATIENCE, TURTLE, Answer, Case, Client, Reply, Visit, eventually, wits

PORTER = "docs/service/porter.brain.yaml"
QUERY = "application/sparql-query"
UPDATE = "application/sparql-update"
FORM = "application/x-www-form-urlencoded"
FACT = "<urn:a> <urn:b> <urn:c> ."


class Endpoint(Case):
    def setUp(self) -> None:
        self.service = self.serve("--template", PORTER, "--max-work", "50000")
        self.agent = self.service.create("ann", "porter", 'ex:a ex:n 1, 2 ; ex:name "Zoë" .')
        self.path = self.agent + "/sparql"

    def post(self, text: str, kind: str = QUERY, **headers: str) -> Reply:
        return self.service.call("POST", self.path, text, kind, **headers)

    def test_every_form_of_request(self) -> None:
        query = "SELECT ?name { ?who ex:name ?name }" + " " * 10_000
        form = urlencode({"query": query})
        got = self.service.ok("GET", f"{self.path}?{form}")
        for reply in got, self.post(query), self.post(form, FORM + "; charset=UTF-8"):
            self.assertEqual(reply.json["results"]["bindings"][0]["name"]["value"], "Zoë")
        self.assertEqual(self.post("INSERT DATA { ex:a ex:n 3 }", UPDATE).status, 204)
        removal = urlencode({"update": "DELETE DATA { ex:a ex:n 1 }"})
        self.assertEqual(self.post(removal, FORM).status, 204)
        self.assertTrue(self.service.ask(self.agent, "?a ex:n 3 FILTER NOT EXISTS { ?a ex:n 1 }"))
        self.assertEqual(self.service.call("GET", f"{self.path}?{removal}").status, 400)
        self.assertEqual(self.service.call("GET", self.path).status, 400)
        self.assertEqual(self.post(form + "&" + removal, FORM).status, 400)
        self.assertEqual(self.post("CLEAR ALL", QUERY).status, 400)
        self.assertEqual(self.post(query, TURTLE).status, 415)

    def test_content_negotiation(self) -> None:
        select = "SELECT ?n { ?a ex:n ?n } ORDER BY ?n"
        construct = "CONSTRUCT WHERE { ?a ex:name ?name }"
        for query, kind, words in [
            (select, "text/csv", "n\r\n1\r\n2\r\n"),
            (select, "text/tab-separated-values", "?n\n"),
            (select, "application/sparql-results+xml", '<variable name="n"'),
            (construct, "application/n-triples", '<http://example.org/name> "Zoë" .'),
            (construct, "application/ld+json", '"@id"'),
        ]:
            with self.subTest(kind):
                reply = self.post(query, Accept=f"text/html, {kind};q=0.9, */*;q=0.1")
                self.assertEqual(reply.headers.get_content_type(), kind)
                self.assertIn(words, reply.text)
        self.assertEqual(self.post(construct).headers.get_content_type(), TURTLE)
        self.assertEqual(self.post(select, Accept=TURTLE).status, 406)
        self.assertEqual(self.post(construct, Accept="application/rdf+xml").status, 406)

    def test_the_protocols_dataset(self) -> None:
        self.post("INSERT DATA {GRAPH <urn:g> {ex:a ex:n 7} GRAPH <urn:h> {ex:a ex:n 8}}", UPDATE)
        self.path += "?default-graph-uri=urn:g&named-graph-uri=urn:h"
        both = "SELECT ?n ?m { ?a ex:n ?n GRAPH ?g { ?a ex:n ?m } }"
        self.assertEqual(self.post(both, Accept="text/csv").text.split(), ["n,m", "7,8"])

    def test_an_update_wakes_an_autonomous_agent(self) -> None:
        self.service.add_brain(
            "wits: 1\nname: guard\nbeliefs: {}\nloop: false\n"
            "behaviors: {main: {await: 'ASK { <urn:a> <urn:b> <urn:c> }'}}"
        )
        guard = self.service.create("gus", "guard", autonomous=True)
        self.assertEqual(self.service.state(guard), "RUNNING")
        self.service.ok("POST", guard + "/sparql", f"INSERT DATA {{ {FACT} }}", UPDATE)
        self.assertEqual(self.service.final_state(guard), "SUCCEEDED")

    def test_bad_and_runaway_requests_change_nothing(self) -> None:
        before = self.service.ok("GET", self.agent + "/knowledge").text
        bad = self.post("CLEAR ALL ;\nINSERT DATA { http://a.test/x ex:n 1 }", UPDATE)
        self.assertEqual(bad.status, 400)
        self.assertRegex(bad.cause, r"^update:2:15: .*angle brackets")
        self.assertRegex(self.post("ASK { ?a ?b “c” }").cause, r"^query:1:13: .*curly")
        join = " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(20))
        self.assertEqual(self.post(f"SELECT (COUNT(*) AS ?n) {{ {join} }}").status, 422)
        runaway = f"INSERT DATA {{ {FACT} }} ; INSERT {{ ?s1 ex:x ?o19 }} WHERE {{ {join} }}"
        self.assertEqual(self.post(runaway, UPDATE).status, 422)
        self.assertEqual(self.service.ok("GET", self.agent + "/knowledge").text, before)


def fact(visit: Visit) -> Answer:
    return 200, {"Content-Type": TURTLE}, FACT


def caller(url: str, timeout: str = "100s") -> str:
    leaf = {"call": url, "request": "CONSTRUCT { <urn:q> <urn:q> 1 } {}", "timeout": timeout}
    brain = {"wits": 1, "name": "caller", "loop": False, "beliefs": {}, "behaviors": {"main": leaf}}
    return json.dumps(brain)


class Outside(Case):
    def test_a_leaf_calls_a_listed_host(self) -> None:
        peer = self.peer(fact)
        service = self.serve("--allow-host", peer.host)
        service.add_brain(caller(peer.url + "/x"))
        agent = service.create("ann", "caller", autonomous=True)
        self.assertEqual(service.final_state(agent), "SUCCEEDED")
        self.assertTrue(service.ask(agent, FACT))
        self.assertIn("<urn:q>", peer.visits[0].body)

    def test_no_call_reaches_a_host_that_is_not_listed(self) -> None:
        unlisted = self.peer(fact)
        listed = self.peer(lambda _: (307, {"Location": unlisted.url}, ""))
        for options, url in ([], unlisted.url), (["--allow-host", listed.host], listed.url):
            service = self.serve(*options)
            service.add_brain(caller(url))
            agent = service.create("ann", "caller", autonomous=True)
            self.assertEqual(service.final_state(agent), "FAILED")
            load, ask = f"LOAD <{url}>", f"ASK {{ SERVICE <{url}> {{ ?s ?p ?o }} }}"
            folder = self.folder({"load.ru": load, "ask.rq": ask})
            for text, kind in (load, UPDATE), (ask, QUERY):
                refusal = service.call("POST", agent + "/sparql", text, kind)
                self.assertIn("--allow-host", refusal.text)
            for command, name in ("update", "load.ru"), ("query", "ask.rq"):
                self.assertIn("--allow-host", wits(command, folder / name, *options).stderr)
        self.assertEqual((len(listed.visits), len(unlisted.visits)), (5, 0))

    def test_service_and_load(self) -> None:
        far = self.serve("--template", PORTER)
        endpoint = far.url + far.create("bob", "porter", FACT)[1:] + "/sparql"
        peer = self.peer(fact)
        options = ["--allow-host", far.url.split("/")[2], "--allow-host", peer.host]
        query = f"SELECT ?o {{ SERVICE <{endpoint}> {{ <urn:a> <urn:b> ?o }} }}"
        folder = self.folder({"far.rq": query, "load.ru": f"LOAD <{peer.url}>"})
        self.assertIn("urn:c", wits("query", folder / "far.rq", *options).stdout)
        self.assertEqual(wits("update", folder / "load.ru", *options).stdout, FACT + "\n")
        service = self.serve("--template", PORTER, *options)
        agent = service.create("ann", "porter")
        self.assertIn("urn:c", service.ok("POST", agent + "/sparql", query, QUERY).text)
        service.ok("POST", agent + "/sparql", f"LOAD <{peer.url}>", UPDATE)
        self.assertTrue(service.ask(agent, FACT))

    def test_a_slow_peer_holds_up_nobody_else(self) -> None:
        release = threading.Event()
        self.addCleanup(release.set)

        def slowly(visit: Visit) -> Answer:
            release.wait(PATIENCE)
            return fact(visit)

        peer = self.peer(slowly)
        service = self.serve("--allow-host", peer.host, "--timeout", "100", "--template", PORTER)
        service.add_brain(caller(peer.url, "300ms"))
        self.assertEqual(service.final_state(service.create("a", "caller", "", True)), "FAILED")
        agent = service.create("ann", "porter")
        other = Client(service.url)
        self.addCleanup(other.connection.close)
        request = ("POST", agent + "/sparql", f"LOAD <{peer.url}/load>", UPDATE)
        loading = threading.Thread(target=other.ok, args=request)
        loading.start()
        eventually(lambda: [visit for visit in peer.visits if visit.path == "/load"])
        service.ok("POST", agent + "/perceive", "<urn:new> <urn:new> 1 .", TURTLE)
        release.set()
        loading.join()
        self.assertTrue(service.ask(agent, FACT + " <urn:new> <urn:new> 1"))

    def test_a_scene_calls_a_listed_host(self) -> None:
        peer = self.peer(fact)
        brain = json.loads(caller(peer.url))
        brain["global"] = {"answered": 0}
        brain["behaviors"]["main"] = [brain["behaviors"]["main"], {"set": "global.answered = 1"}]
        scene = {
            "wits": 1,
            "map": {"size": [4, 4]},
            "populations": {"caller": {"brain": "brain.yaml", "count": 1}},
            "metrics": {"answered": "global.answered"},
        }
        folder = self.folder({"brain.yaml": json.dumps(brain), "scene.yaml": json.dumps(scene)})
        for options, answered in ([], 0), (["--allow-host", peer.host], 1):
            recording = folder / "run.rec"
            ran = wits("run", folder, "--ticks", "6000", "--record", recording, "--json", *options)
            self.assertEqual(ran.returncode, 0, ran.stderr)
            self.assertEqual(json.loads(ran.stdout)["metrics"]["answered"], answered)
            replayed = wits("replay", recording)
            self.assertEqual(replayed.returncode, 0, replayed.stderr)
            self.assertEqual(len(peer.visits), answered)
