using System;
using System.Collections.Generic;
using System.Linq;
using Godot;
using Wits.Godot4;
using Dictionary = Godot.Collections.Dictionary;

namespace Wits.Tests {

sealed class GodotTests : IDisposable {
  const string Goer = @"tags: [goer]
loop: false
blackboard: {goal: vec3}
actions: {go_to: {to: vec3, speed: 2}}
behaviors: {main: {go_to: goal}}";

  readonly TemporaryFolder _folder = new TemporaryFolder();
  readonly WitsWorld _host;

  public GodotTests() {
    ProjectSettings.Folder = Environment.GetEnvironmentVariable("WITS_PROJECT");
    _host = new WitsWorld();
    _host._EnterTree();
    ProjectSettings.Folder = _folder.Root;
  }

  public void Dispose() {
    _host._ExitTree();
    _folder.Dispose();
    string[] lines = GD.Output.ToArray();
    GD.Output.Clear();
    Check.Items(lines, "");
  }

  WitsBrain Give(Node body, string yaml, WitsBrain brain = null) {
    _folder.Write("ai/doe.brain.yaml", "wits: 1\n" + yaml);
    brain = brain ?? new WitsBrain { BrainFile = "res://ai/doe.brain.yaml" };
    body.AddChild(brain);
    return brain;
  }

  void Run(int frames) {
    for (int i = 0; i < frames; ++i) _host._PhysicsProcess(0.1);
  }

  Status? StatusOf(WitsBrain brain) => _host.World.Runtime.StatusOf(brain.Character.Agent);

  public void AScriptsVariablesAndFunctionsAreBound() {
    _folder.Write("shared.yaml", "wits: 1\nblackboard: {hurt: false, friend: entity, pal: entity}");
    var body = new Node3D { GlobalPosition = new Vector3(1, 2, 3) };
    body.Variables["health"] = 40;
    body.Variables["sizes"] = new Godot.Collections.Array(new Variant[] { 1, 2.5 });
    body.Variables["friend"] = body;
    body.Variables["mood"] = body.Variables["pal"] = body.Variables["way"] = default(Variant);
    body.Functions["is_hurt"] = () => true;
    WitsBrain brain = Give(body,
                           @"include: ../shared.yaml
tags: [doe]
blackboard: {health: 0.0, sizes: list<float>, mood: symbol, way: list<vec3>}
behaviors:
  main:
    if: hurt && health == 40 && sizes[1] == 2.5
    set: [mood = 'afraid', pal = friend, 'way = [position, facing]']",
                           new WitsBrain {
                             BrainFile = "uid://doe",
                             Sensors = { ["health"] = "health", ["sizes"] = "sizes",
                                         ["friend"] = "friend", ["hurt"] = "is_hurt" },
                             Actuators = { ["mood"] = "mood", ["pal"] = "pal", ["way"] = "way" },
                           });
    Run(1);
    Check.Equal((body.Variables["mood"].Obj, body.Variables["pal"].Obj),
                ((object) "afraid", (object)body));
    Check.Items(
        ((Godot.Collections.Array)body.Variables["way"].Obj).Select(each => ((Vector3)each.Obj).Z),
        "3 -1");
    Check.Equal(brain.GetKey("health").Obj, 40.0);
    Check.Fails(ErrorCode.WrongType, () => brain.SetKey("health", "full"));
    var misspelt = new WitsBrain { BrainFile = "uid://doe", Sensors = { ["health"] = "helth" } };
    Check.Has(Check.Throws<ArgumentException>(() => body.AddChild(misspelt)).Message, "'helth'");
  }

  public void ActionsBecomeSignals() {
    WitsBrain brain = Give(new Node(), @"events: {shot: }
actions: {eat: {bites: 3}}
behaviors: {main: {priority: [[{receive: shot}, despawn], [eat, {eat: 5}]]}}");
    var heard = new List<string>();
    brain.Listener = (signal, values) =>
        heard.Add(signal + string.Concat(values.Select(
                               each => ":" + ((each.Obj as Dictionary)?["bites"] ?? each).Obj)));
    Run(3);
    Check.Has(brain.Why(), "eat");
    brain.Complete(1, true);
    Run(1);
    brain.Complete(1, false);
    brain.Send("shot", default(Variant));
    Run(1);
    Check.Items(heard, "ActionStarted:1:eat:3 ActionStarted:2:eat:5 ActionHalted:2:eat Despawned");
    Check.Throws<InvalidOperationException>(() => brain.Why());
    brain._ExitTree();
  }

  public void AParameterMayHaveAnyName() {
    WitsBrain brain = Give(new Node(), @"actions: {play: {state: symbol, run: true, arguments: 2}}
behaviors: {main: {play: graze}}");
    Dictionary given = null;
    brain.Listener = (signal, values) => given = given ?? (Dictionary)values[2].Obj;
    Run(1);
    Check.Items(new[] { "state", "run", "arguments" }.Select(name => given[name].Obj),
                "graze True 2");
  }

  public void GoToMovesEveryKindOfBody() {
    Node[] bodies = { new Node3D(), new CharacterBody3D(), new Node2D(), new CharacterBody2D() };
    foreach (Node body in bodies) {
      body.AddChild(body is Node3D ? (Node) new NavigationAgent3D() : new NavigationAgent2D());
    }
    WitsBrain[] brains =
        bodies.Concat(new[] { new Node3D() }).Select(body => Give(body, Goer)).ToArray();
    foreach (WitsBrain brain in brains) brain.SetKey("goal", new Vector2(4, 3));
    brains[1].SetKey("goal", new Vector3(20, 0, 0));
    Run(60);
    Check.Items(brains.Select(StatusOf), "Success Failure Success Success Failure");
    Check.Items(brains.Select(brain => Math.Round(brain.Character.Get<Vec3>("position").X)),
                "4 10 4 4 0");
    Check.Equal(((CharacterBody3D)bodies[1]).Velocity.X, 0f);
    Check.That(brains[2].GetKey("goal").Obj is Vector2);
  }

  public void PatternsSavesAndReloading() {
    _folder.Write("ai/deep/a.asp", "a.");
    const string yaml =
        "blackboard: {n: 0}\nbehaviors: {main: {set: n += 1}, other: {rules: {files: '**/*.asp'}}}";
    WitsBrain brain =
        Give(new Node(), yaml, new WitsBrain { BrainFile = "res://ai/doe.brain.yaml", Id = "doe" });
    Run(2);
    byte[] save = _host.Save();
    Check.Items(_host.IdsIn(save), "doe");
    Run(2);
    _host.Load(save);
    _folder.Write("ai/doe.brain.yaml", "wits: 1\n" + yaml.Replace("+= 1", "+= 10"));
    _host.Reload();
    Run(1);
    Check.Equal(brain.GetKey("n").Obj, 12L);
  }
}

}
