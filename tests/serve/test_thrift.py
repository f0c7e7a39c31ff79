"""MAJANService and the driving of a co-simulator, by the field ids alone."""

import queue
import socket
import threading
from typing import Any

from harness import PATIENCE, TURTLE, Case, Service, eventually
from test_ajan import LISTENER, PREFIXES
from test_execution import PORTER, WANTS
from thrift.protocol.TBinaryProtocol import TBinaryProtocol
from thrift_peer import Struct, call, connect, serve_by_ids

WALKER = """
wits: 1
name: walker
loop: false
beliefs: {}
behaviors: {main: {motion: Walk, instruct: 'CONSTRUCT { [] mosim:%s } {}'}}
"""


class Cosimulator(Case):
    def setUp(self) -> None:
        self.calls: dict[str, queue.Queue[Struct]] = {}
        self.accepts = True
        self.answering = threading.Event()
        self.answering.set()
        self.addCleanup(self.answering.set)
        self.cosimulator = self.enterContext(serve_by_ids(self.answer))

    def answer(self, name: str, fields: Struct) -> Any:
        self.calls.setdefault(name, queue.Queue()).put(fields)
        self.answering.wait(PATIENCE)
        return {1: self.accepts}

    def next_call(self, name: str) -> Struct:
        return self.calls.setdefault(name, queue.Queue()).get(timeout=PATIENCE)

    def start_porter(self, *options: str) -> tuple[Service, str]:
        service = self.serve("--template", PORTER, "--cosim", self.cosimulator.host, *options)
        return service, service.create("ann", "porter", WANTS, autonomous=True)

    def start_walker(self, details: str, *options: str) -> tuple[Service, str]:
        service = self.serve(*options)
        service.add_brain(WALKER % details)
        return service, service.create("ann", "walker", autonomous=True)

    def tell(self, port: int, kind: str, instruction: str) -> None:
        with connect(port) as protocol:
            call(protocol, "OnFrameEnd", {1: "ann", 2: []})
            call(protocol, "OnEvent", {1: [{1: "", 2: kind, 3: instruction}], 2: 0.0, 3: 1})

    def test_instructions_events_and_aborts(self) -> None:
        service, agent = self.start_porter()
        registered = self.next_call("RegisterAtEvent")
        port = registered[1][2]
        self.assertEqual(registered, {1: {1: "127.0.0.1", 2: port}, 2: "end", 3: "ann"})
        walk = self.next_call("AssignInstruction")[1]
        self.assertEqual(walk, {**walk, 3: "Locomotion/Walk", 4: "ann", 5: {"TargetID": "door"}})
        self.tell(port, "start", walk[1])
        self.tell(port, "initError", "another instruction")
        self.tell(port, "initError", walk[1])
        again = self.next_call("AssignInstruction")[1]
        self.assertEqual(again[3], "Locomotion/Walk")
        self.tell(port, "end", again[1])
        wave = self.next_call("AssignInstruction")[1]
        self.assertEqual(wave[3], "Pose/Wave")
        service.ok("DELETE", agent)
        self.assertEqual(self.next_call("AbortInstruction"), {1: wave[1]})
        self.assertEqual(self.next_call("UnregisterAtEvent")[1][2], port)

    def test_the_field_ids_of_2021_and_the_abort_at_the_end(self) -> None:
        service, _ = self.start_porter("--mosim-2021")
        walk = self.next_call("AssignInstruction")[1]
        self.assertEqual(walk[4], {"TargetID": "door"})
        service.stop()
        self.assertEqual(self.next_call("AbortInstruction"), {1: walk[1]})

    def test_a_motion_may_name_only_a_listed_cosimulator(self) -> None:
        details = f'host "127.0.0.1" ; mosim:port {self.cosimulator.port} ; mosim:endCondition "x"'
        service, agent = self.start_walker(details)
        self.assertEqual(service.final_state(agent), "FAILED")
        self.assertIn("--allow-host", service.log())
        self.assertEqual(self.calls, {})
        options = ("--allow-host", self.cosimulator.host, "--thrift-port", "0")
        service, agent = self.start_walker(details, *options)
        walk = self.next_call("AssignInstruction")[1]
        self.assertEqual(walk[8], "x")
        with connect(service.said["thrift_port"], TBinaryProtocol) as protocol:
            call(protocol, "ReceiveAsync", walk[1], 1)
        self.assertEqual(service.final_state(agent), "SUCCEEDED")

    def test_a_peer_that_refuses_forgets_stalls_or_is_dead_fails_the_leaf(self) -> None:
        def cause(host: str, *options: str) -> str:
            service, agent = self.start_walker('actionName "x"', "--cosim", host, *options)
            self.assertEqual(service.final_state(agent), "FAILED")
            return service.log()

        host = self.cosimulator.host
        self.assertIn("did not end", cause(host, "--motion-timeout", "0.2"))
        self.next_call("AbortInstruction")
        self.accepts = False
        self.assertIn("refused 'Walk'", cause(host))
        self.answering.clear()
        self.assertIn("in time", cause(host, "--timeout", "0.2"))
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            self.assertIn("cannot reach", cause(f"127.0.0.1:{deaf.getsockname()[1]}"))


class AjanService(Case):
    def setUp(self) -> None:
        self.service = self.serve("--thrift-port", "0")
        self.service.ok("POST", "/v1/templates", PREFIXES + LISTENER, TURTLE)
        self.port = self.service.said["thrift_port"]

    def test_an_agents_life(self) -> None:
        url = self.service.url + "ajan/agents/ann"
        template = "http://example.org/agents#Listener"
        fact, bad = {1: TURTLE, 2: "<urn:a> <urn:b> 1 ."}, {1: TURTLE, 2: "<urn:a> ."}
        with connect(self.port, TBinaryProtocol) as ajan:
            self.assertEqual(call(ajan, "CreateAgent", "ann", template, bad), "null")
            self.assertEqual(call(ajan, "CreateAgent", "ann", template, fact), url)
            self.assertEqual(call(ajan, "ExecuteAgent", "bob", "tell", fact), "null")
            self.assertEqual(call(ajan, "ExecuteAgent", "ann", "tell", bad), "null")
            untyped = {2: "<urn:c> <urn:b> 2 ."}
            self.assertEqual(call(ajan, "ExecuteAgent", "ann", "tell", untyped), url)
            eventually(lambda: self.service.ask("/v1/agents/ann", "?a <urn:b> 1 . ?c <urn:b> 2"))
            self.assertIs(call(ajan, "DeleteAgent", "ann"), True)
            self.assertIs(call(ajan, "DeleteAgent", "ann"), False)

    def test_malformed_messages_end_only_their_connection(self) -> None:
        start = b"\x80\x01\x00\x01\x00\x00\x00\x0bDeleteAgent\x00\x00\x00\x00"
        huge_text, deep = b"\x0b\x00\x01\x7f\xff\xff\xff", b"\x0c\x00\x09" * 200
        for message in b"GET / HTTP/1.1\r\n\r\n", start + huge_text, start + deep:
            with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as connection:
                connection.sendall(message)
                self.assertEqual(connection.recv(1), b"")
        with connect(self.port, TBinaryProtocol) as ajan:
            self.assertIs(call(ajan, "DeleteAgent", "nobody"), False)
