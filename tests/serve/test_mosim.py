"""Against peers that Thrift generates from MOSIM's own interface definitions."""

import importlib
import socket
import subprocess
import sys
import tempfile
import threading
import unittest
from types import SimpleNamespace
from typing import Any

from harness import CORPUS, PATIENCE, TURTLE, Case, eventually
from test_ajan import LISTENER, PREFIXES
from thrift.protocol.TBinaryProtocol import TBinaryProtocol
from thrift_peer import ThriftServer, connect

m: Any = SimpleNamespace()  # Every generated struct and service, by name.


def setUpModule() -> None:
    if not (CORPUS / "mosim").is_dir():
        raise unittest.SkipTest("needs the corpus")
    folder = unittest.enterModuleContext(tempfile.TemporaryDirectory())
    definitions = CORPUS / "mosim/current/mmi.thrift"
    subprocess.run(["thrift", "-r", "-out", folder, "--gen", "py", definitions], check=True)
    sys.path.insert(0, folder)
    for part in "agent avatar constraints core cosim math mmu register scene services".split():
        package = importlib.import_module("MMIStandard." + part)
        for name in package.__all__:
            module = importlib.import_module(f"{package.__name__}.{name}")
            vars(m).update(vars(module) if name == "ttypes" else {name: module})


def transform(name: str, x: float, z: float) -> Any:
    return m.MTransform(name, m.MVector3(x, 0, z), m.MQuaternion(0, 0, 0, 1), m.MVector3(1, 1, 1))


class World:
    """A co-simulator and its scene. Subclasses say what an instruction does."""

    def __init__(self) -> None:
        self.objects: dict[str, Any] = {}
        self.listeners: dict[tuple[str, str], int] = {}
        self.instructions: list[Any] = []
        self.aborted: list[str] = []
        self.lock = threading.RLock()

    def add(self, name: str, x: float, z: float, **properties: str) -> Any:
        thing = m.MSceneObject(name, name, transform(name, x, z), Properties=properties)
        return self.objects.setdefault(name, thing)

    def carry_out(self, instruction: Any) -> str:
        """Gives the event that ends it, if one does."""
        return "end"

    def tell(self, port: int, kind: str, instruction: str) -> None:
        events = m.MCoSimulationEvents([m.MSimulationEvent("", kind, instruction)], 0, 0)
        with connect(port) as protocol:
            m.MCoSimulationEventCallback.Client(protocol).OnEvent(events)

    def GetSceneObjects(self) -> list[Any]:
        with self.lock:
            return list(self.objects.values())

    def AssignInstruction(self, instruction: Any, properties: dict[str, str]) -> Any:
        instruction.validate()
        with self.lock:
            self.instructions.append(instruction)
            kind = self.carry_out(instruction)
        if kind:
            self.tell(self.listeners[instruction.AvatarID, kind], kind, instruction.ID)
        return m.MBoolResponse(True)

    def RegisterAtEvent(self, address: Any, kind: str, avatar: str) -> Any:
        self.listeners[avatar, kind] = address.Port
        return m.MBoolResponse(True)

    def UnregisterAtEvent(self, address: Any, kind: str, avatar: str) -> Any:
        return m.MBoolResponse(self.listeners.pop((avatar, kind)) == address.Port)

    def AbortInstructions(self, ids: list[str]) -> Any:
        self.aborted += ids
        return m.MBoolResponse(True)

    def AbortInstruction(self, instruction: str) -> Any:
        return self.AbortInstructions([instruction])

    def Abort(self, avatar: str) -> Any:
        return self.AbortInstructions(["all of " + avatar])


class Workshop(World):
    """The first grasp fails, and the seat is moved while a worker walks to it."""

    def __init__(self) -> None:
        super().__init__()
        self.add("bench", 0, 0, type="Bench")
        for distance, kind in enumerate(["frame", "wheel", "seat"], 1):
            self.add(kind, distance, 0, type="Part", kind=kind)
        self.near = ""
        self.fitted: list[str] = []
        self.slipped = False
        self.futile_walk = ""
        self.assembled = threading.Event()

    def carry_out(self, instruction: Any) -> str:
        motion, target = instruction.MotionType, instruction.Properties.get("TargetID")
        if motion in ("Locomotion/Walk", "Object/Carry"):
            if target == "seat" and not self.futile_walk:
                self.objects["seat"].Transform = transform("seat", 9, 9)
                self.futile_walk = instruction.ID
                return ""
            self.near = target
        elif self.near != target:
            return "initError"
        elif motion == "Pose/Grasp" and not self.slipped:
            self.slipped = True
            return "initError"
        elif motion == "Pose/Grasp":
            self.objects[target].Properties["carrier"] = instruction.AvatarID
        elif motion == "Object/Move":
            part = self.objects.pop(instruction.Properties["SubjectID"])
            assert part.Properties["carrier"] == instruction.AvatarID
            self.fitted.append(part.ID)
        elif motion == "Object/Assemble":
            self.assembled.set()
        return "end"


class Services(World):
    """The other services that AJAN's leaves call."""

    def __init__(self) -> None:
        super().__init__()
        turtle = "<http://www.dfki.de/mosim-ns#This> <urn:weighs> 2 ."
        self.add("the shelf", 5, 0, contains="{bolt}")
        self.bolt = self.add("bolt", 4, 3, type="Part", isLocatedAt="the shelf", RDF=turtle)
        self.bolt.Collider = m.MCollider("c", 1, None, m.MSphereColliderProperties(0.5))
        self.bolt.Mesh = m.MMesh("mesh", [m.MVector3(1, 2, 3)] * 20, [0, 1, 2])
        velocity = m.MVelocityConstraint("bolt", WeightingFactor=2.0)
        self.bolt.Constraints = [m.MConstraint("grip", None, velocity, Properties={"Hand": "Left"})]
        self.asked: dict[str, Any] = {}

    def GetAvailableMMUs(self, session: str) -> dict[Any, list[Any]]:
        class Key(m.MMUDescription):
            __hash__ = object.__hash__

        parameters = [m.MParameter("TargetID", "", "", True), m.MParameter("Hand", "", "", False)]
        mmu = Key("Reach", "7", "", "Pose/Reach", Language="", Author="", Version="")
        mmu.Parameters = parameters
        return {mmu: [m.MIPAddress("127.0.0.1", 1)]}

    def GetGlobalJointPosition(self, avatar: str, joint: int) -> Any:
        assert (avatar, joint) == ("ann", m.MJointType.Root)
        return m.MVector3(0, 0, 0)

    def GetGlobalJointRotation(self, avatar: str, joint: int) -> Any:
        return m.MQuaternion(0, 0, 0, 1)

    def EstimateWalkPoints(self, objects: list[Any], target: Any, *_: Any) -> list[Any]:
        self.asked["target"] = target
        return [m.MWalkPoint(m.MGeometryConstraint("", transform("point", 3, 3)), 1)]

    def ComputePath(self, start: Any, goal: Any, *_: Any) -> Any:
        self.asked["path"] = (start.Values, goal.Values)

        def corner(x: float, z: float) -> Any:
            limits = m.MInterval3(*(m.MInterval(value, value) for value in (x, 0, z)))
            return m.MGeometryConstraint("", None, m.MTranslationConstraint(0, limits))

        return m.MPathConstraint([corner(0, 0), corner(3, 0), corner(3, 3)])


class Mosim(Case):
    def offer(self, service: Any, world: World) -> ThriftServer:
        processor = service.Processor(world)
        return self.enterContext(ThriftServer(lambda both: processor.process(both, both)))

    def test_the_workshop_recovers_from_a_failed_grasp_and_a_moved_part(self) -> None:
        world = Workshop()
        service = self.serve(
            *("--template", "examples/workshop/worker.brain.yaml"),
            *("--cosim", self.offer(m.MCoSimulationAccess, world).host),
            *("--scene", self.offer(m.MSceneAccess, world).host),
        )
        service.create("ann", "worker", autonomous=True)
        self.assertTrue(world.assembled.wait(PATIENCE), service.log())
        self.assertEqual(world.fitted, ["frame", "wheel", "seat"])
        self.assertEqual(world.aborted, [world.futile_walk])
        done = [(one.MotionType, one.Properties["TargetID"]) for one in world.instructions]
        self.assertEqual(done.count(("Pose/Grasp", "frame")), 2)
        self.assertEqual(done.count(("Locomotion/Walk", "seat")), 2)

    def test_every_leaf(self) -> None:
        world = Services()
        peers = {
            "cosim": self.offer(m.MCoSimulationAccess, world),
            "scene": self.offer(m.MSceneAccess, world),
            "register": self.offer(m.MMIRegisterService, world),
            "skeleton": self.offer(m.MSkeletonAccess, world),
            "points": self.offer(m.MWalkPointEstimationService, world),
            "paths": self.offer(m.MPathPlanningService, world),
        }
        options = [word for peer in peers.values() for word in ("--allow-host", peer.host)]
        service = self.serve("--template", "tests/serve/leaves.ttl", *options)
        # The port is reserved, and Wits may still listen on it.
        reserved = self.enterContext(socket.socket())
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        known = f"<urn:callback> <urn:port> {reserved.getsockname()[1]} ."
        for name, peer in peers.items():
            known += f' <urn:{name}> <urn:host> "127.0.0.1" ; <urn:port> {peer.port} .'
        agent = service.create("ann", service.said["templates"][0], known, autonomous=True)
        self.assertEqual(service.final_state(agent), "SUCCEEDED", service.log())

        scene = f"tcp://{peers['scene'].host}/"
        for pattern in [
            f"<{scene}bolt> a mosim:MSceneObject, mosim:Part ; <urn:weighs> 2",
            f"<{scene}bolt> mosim:isLocatedAt <{scene}the%20shelf> ; mosim:collider/mosim:id 'c'",
            f"?shelf rdfs:label 'the shelf' ; mosim:contains <{scene}bolt>",
            "?grip mosim:constraintProperty [ mosim:key 'Hand' ; mosim:value 'Left' ]",
            "?mmu mosim:motionType 'Pose/Reach' ; mosim:parameter 'TargetID'",
            "?point a mosim:MWalkPoint ; mosim:pathLength ?length FILTER (?length = 6)",
        ]:
            self.assertTrue(service.ask(agent, pattern), pattern)
        self.assertEqual(world.asked, {"target": world.bolt, "path": ([0, 0, 0], [3, 0, 3])})
        constraints = {one.ID: one for one in world.instructions[0].Constraints}
        self.assertEqual(constraints["grip"], world.bolt.Constraints[0])
        facing = constraints["point"].GeometryConstraint.ParentToConstraint.Rotation
        self.assertAlmostEqual(facing.Y, 0.5**0.5)
        self.assertEqual((world.aborted, world.listeners), (["x", "y", "all of ann"], {}))

    def test_majanservice(self) -> None:
        service = self.serve("--thrift-port", "0")
        service.ok("POST", "/v1/templates", PREFIXES + LISTENER, TURTLE)
        fact = m.MRDFGraph(TURTLE, "<urn:a> <urn:b> 1 .")
        with connect(service.said["thrift_port"], TBinaryProtocol) as protocol:
            ajan = m.MAJANService.Client(protocol)
            url = ajan.CreateAgent("ann", "http://example.org/agents#Listener", m.MRDFGraph())
            self.assertEqual(url, service.url + "ajan/agents/ann")
            self.assertEqual(ajan.ExecuteAgent("ann", "tell", fact), url)
            eventually(lambda: service.ask("/v1/agents/ann", fact.Graph))
            ajan.ReceiveAsync("unknown", 1)
            self.assertTrue(ajan.DeleteAgent("ann"))
