using System;
using System.Collections.Generic;
using System.Linq;

namespace Wits.Tests {

sealed class RuntimeTests : Fixture {
  const string Keys = @"
blackboard:
  alive: true
  wood: 3
  fear: 0.5
  age: double
  home: vec3
  mood: {type: symbol, value: on_alert}
  motto: string
  friend: entity
  route: list<vec3>
  names: list<string>
  walls: grid<bool>
  thing: any
groups:
  herd: {alarm: false}
global:
  day: 1
";
  const string Walker = @"
blackboard: {stop: false}
actions:
  walk: {to: vec3, speed: 1.5, gait: symbol}
behaviors:
  main: {if: '!stop', walk: {to: [1, 2, 3], gait: trot}}
";

  T RoundTrip<T>(Agent agent, Key<T> key, T value) {
    Runtime.Set(agent, key, value);
    return Runtime.Get(agent, key);
  }

  public void EveryTypeGoesThereAndBack() {
    Brain brain = Load(Keys);
    Agent doe = Runtime.Spawn(brain);
    Check.Equal(Runtime.Get(doe, brain.Key<int>("wood")), 3);
    Check.Equal(Runtime.Get(doe, brain.Key<Mood>("mood")), Mood.OnAlert);
    Check.Equal(Runtime.Get(doe, brain.Key<string>("mood")), "on_alert");
    Check.Equal(RoundTrip(doe, brain.Key<bool>("alive"), false), false);
    Check.Equal(RoundTrip(doe, brain.Key<long>("wood"), -7L), -7L);
    Check.Equal(RoundTrip(doe, brain.Key<float>("fear"), 0.1f), 0.1f);
    Check.Equal(RoundTrip(doe, brain.Key<double>("age"), 0.1), 0.1);
    Check.Equal(RoundTrip(doe, brain.Key<Vec3>("home"), new Vec3(1, 2, 3)), new Vec3(1, 2, 3));
    Check.Equal(Runtime.Get(doe, brain.Key<Vector3>("home")).Sum, 6f);
    Check.Equal(RoundTrip(doe, brain.Key<string>("mood"), "süß"), "süß");
    Check.Equal(Runtime.Get(doe, brain.Key<Symbol>("mood")), new Symbol("süß"));
    Check.Equal(RoundTrip(doe, brain.Key<string>("motto"), "a\0é🦌"), "a\0é🦌");
    Check.Equal(RoundTrip(doe, brain.Key<Agent>("friend"), doe), doe);
    Check.Items(RoundTrip(doe, brain.Key<Vec3[]>("route"), new Vec3[2]), "(0, 0, 0) (0, 0, 0)");
    Check.Items(
        RoundTrip(doe, brain.Key<List<string>>("names"), new List<string> { "é", "", "bc" }),
        "é  bc");
    bool[,] walls = RoundTrip(doe, brain.Key<bool[,]>("walls"), new[,] { { true }, { false } });
    Check.Equal((walls.GetLength(0), walls[0, 0], walls[1, 0]), (2, true, false));
    Check.Equal(Runtime.Get(doe, brain.Key<object>("thing")), null);
    Check.Equal(RoundTrip(doe, brain.Key<object>("thing"), 2.5), 2.5);
    Check.Items((object[])RoundTrip(doe, brain.Key<object>("thing"), new object[] { "a", "b" }),
                "a b");
  }

  public void RandomListsOfTextsSurvive() {
    Brain brain = Load(Keys);
    Agent doe = Runtime.Spawn(brain);
    var random = new Random(1);
    for (int round = 0; round < 200; ++round) {
      string[] texts = Enumerable.Range(0, random.Next(9))
          .Select(_ => new string((char)random.Next(0xD000), random.Next(40)))
          .ToArray();
      Check.That(RoundTrip(doe, brain.Key<string[]>("names"), texts).SequenceEqual(texts));
    }
  }

  public void SharedKeys() {
    Brain brain = Load(Keys);
    Agent doe = Runtime.Spawn(brain);
    Runtime.SetShared(brain.Key<int>("global.day"), 9);
    Runtime.SetShared(brain.Key<bool>("herd.alarm"), true, group: 2);
    Check.Equal(Runtime.Get(doe, brain.Key<int>("global.day")), 9);
    Check.Equal(Runtime.GetShared(brain.Key<bool>("herd.alarm"), 2), true);
    Check.Equal(Runtime.GetShared(brain.Key<bool>("herd.alarm"), 0), false);
  }

  public void BulkAccess() {
    Brain brain = Load("blackboard: {a: 0, b: 0, home: vec3}");
    var herd = new Agent[3];
    Runtime.Spawn(brain, herd);
    Runtime.SetRows<int>(herd, new[] { brain.Key<int>("a"), brain.Key<int>("b") },
                         new[] { 1, 2, 3, 4, 5, 6 });
    var read = new int[3];
    Runtime.GetMany<int>(herd, brain.Key<int>("b"), read);
    Check.Items(read, "2 4 6");
    var homes = new[] { default(Vector3), new Vector3(1, 2, 3), default(Vector3) };
    Runtime.SetMany<Vector3>(herd, brain.Key<Vector3>("home"), homes);
    Check.Equal(Runtime.Get(herd[1], brain.Key<Vec3>("home")), new Vec3(1, 2, 3));
    Runtime.SetMany<int>(new Agent[0], brain.Key<int>("a"), new int[0]);

    Check.Throws<ArgumentException>(
        () => Runtime.SetMany<int>(herd, brain.Key<int>("a"), new int[2]));
    Check.Fails(ErrorCode.WrongType,
                () => Runtime.SetMany<short>(herd, brain.Key<short>("a"), new short[3]));
    Runtime.Despawn(herd[0]);
    Check.Fails(ErrorCode.StaleAgent, () => Runtime.SetMany<int>(herd, brain.Key<int>("a"), read));
    Check.Equal(Runtime.Get(herd[2], brain.Key<int>("a")), 6);
  }

  public void InstructionsStartStopAndComplete() {
    Brain brain = Load(Walker);
    Agent doe = Runtime.Spawn(brain);
    Check.Equal(Runtime.StatusOf(doe), null);
    Runtime.Step(0.5);
    Instruction walk = Runtime.Instructions[0];
    Check.Equal((walk.IsStart, walk.Name, walk.Agent, walk.ArgumentCount), (true, "walk", doe, 3));
    Check.Equal(walk.Action, Runtime.Actions.IdOf("walk"));
    Check.Equal((walk.Argument<Vec3>(0), walk.Number(1), walk.Argument<string>(2)),
                (new Vec3(1, 2, 3), 1.5, "trot"));
    Check.Fails(ErrorCode.WrongType, () => walk.Number(0));
    Check.Fails(ErrorCode.WrongType, () => walk.Argument<float[]>(1));
    Check.Throws<ArgumentOutOfRangeException>(() => walk.Number(3));
    Ticket ticket = walk.Ticket;
    Check.That(Runtime.Complete(ticket, Status.Success));
    Runtime.Step(0.5);
    Check.Equal((Runtime.StatusOf(doe), Runtime.Tick, Runtime.Time), (Status.Success, 2UL, 1.0));
    Check.Fails(ErrorCode.StaleHandle, () => walk.Number(1));
    Check.That(!Runtime.Complete(ticket, Status.Success));

    Runtime.Step(0.5);
    Runtime.Set(doe, brain.Key<bool>("stop"), true);
    Runtime.Step(0.5);
    Check.Equal((Runtime.Instructions.Count, Runtime.Instructions[0].IsStart), (1, false));
  }

  public void EventsNoisesAndPlaces() {
    Brain brain = Load(@"
blackboard: {told: symbol}
events: {order: symbol, bell: }
senses: {ears: {hearing: {range: 10}}}
behaviors: {main: [{receive: order}, {set: told = order.value}]}");
    Agent doe = Runtime.Spawn(brain);
    Runtime.Place(new[] { new Placement { Agent = doe, Position = new Vec3(50, 0, 0) } });
    Runtime.MakeNoise(new Noise { Position = new Vec3(51, 0, 0), Loudness = 1 });
    Runtime.Send(doe, "order", Mood.OnAlert);
    Runtime.Broadcast("bell");
    Runtime.Step(0.1);
    Check.Equal(Runtime.Get(doe, brain.Key<string>("told")), "on_alert");
    Check.Equal(Runtime.Get(doe, brain.Key<int>("bell.pending")), 1);
    Check.Equal(Runtime.Get(doe, brain.Key<Vec3>("ears.position")), new Vec3(51, 0, 0));
    Check.Fails(ErrorCode.UnknownEvent, () => Runtime.Send(doe, "gong"));
  }

  public void ABadFileTellsEveryProblemWithItsPlace() {
    WitsException refusal =
        Check.Fails(ErrorCode.Diagnostics, () => Load("behaviors:\n  main: [wiat, {check: nope}]"));
    Check.Items(refusal.Diagnostics.Select(each => $"{each.File}:{each.Line}"),
                "deer.yaml:3 deer.yaml:3");
    Check.Has(refusal.Message, "did you mean 'wait'");
    Check.Fails(ErrorCode.Diagnostics, () => Runtime.LoadBrain("absent.yaml"), "absent.yaml");
    Check.Fails(ErrorCode.Diagnostics, () => Runtime.LoadBrain("absent.yaml", Bundle),
                "no such file");
  }

  public void ABundleGathersAllThatABrainNames() {
    using (var folder = new TemporaryFolder()) {
      folder.Write("parts/legs.yaml", "\uFEFFwits: 1\r\nblackboard: {legs: 4}\r\n");
      folder.Write("rules/deep/Deer1.asp", "a.");
      string path = folder.Write("hjört.brain.yaml", @"wits: 1
include: parts/legs.yaml
behaviors: {main: {rules: {files: '**/Deer*.asp'}}}");
      Runtime.LoadBrain(path, Bundle.Gathering(Files.Disk));
      folder.Write("parts/legs.yaml", "broken");
      Brain brain = Runtime.LoadBrain(path, Bundle);
      Check.Equal((brain.Name, Runtime.Get(Runtime.Spawn(brain), brain.Key<int>("legs"))),
                  ("hjört", 4));
      Check.That(Bundle.Entries.Exists(entry => entry.Path.EndsWith("deep/Deer1.asp")));
    }
  }

  public void WrongKeysAndTypesAreRefused() {
    Brain brain = Load(Keys);
    Agent doe = Runtime.Spawn(brain);
    Check.Fails(ErrorCode.UnknownKey, () => brain.Key<int>("wod"), "wood");
    Check.Fails(ErrorCode.WrongType, () => brain.Key<int>("fear"), "the brain has float");
    Check.Fails(ErrorCode.WrongType, () => brain.Key<bool>("wood"));
    Check.Fails(ErrorCode.WrongType, () => brain.Key<Vec3>("route"));
    Check.Fails(ErrorCode.WrongType, () => brain.Key<DateTime>("wood"));
    Check.Fails(ErrorCode.WrongType, () => brain.Key<bool[][]>("walls"), "T[,]");
    Check.Fails(ErrorCode.OutOfRange, () => Runtime.Set(doe, brain.Key<long>("wood"), 1L << 40));
    Check.Fails(ErrorCode.OutOfRange, () => Runtime.Set(doe, brain.Key<Mood>("mood"), (Mood)3));
    Runtime.Set(doe, brain.Key<int>("wood"), 300);
    Check.Fails(ErrorCode.OutOfRange, () => Runtime.Get(doe, brain.Key<byte>("wood")));
    Runtime.Set(doe, brain.Key<string>("thing"), "text");
    Check.Fails(ErrorCode.WrongType, () => Runtime.Get(doe, brain.Key<int>("thing")));
    Check.Fails(ErrorCode.UnknownKey, () => Runtime.Get(doe, Load(Keys, "wolf").Key<int>("wood")));
  }

  public void NoBoxedValueGetsIntoAKeyThatItDoesNotFit() {
    Brain brain = Load(Keys);
    Agent doe = Runtime.Spawn(brain);
    var values = new Dictionary<object, string> {
      [true] = "alive thing",
      [2] = "wood fear age herd global.day thing",
      [2.5] = "fear age thing",
      ["a"] = "mood motto thing",
      [new Vec3(1, 0, 0)] = "home thing",
      [new[] { "a" }] = "names thing",
      [new object[] { "a", 1 }] = "",
      [new object[] { new[] { "a" } }] = "",
      [new object[] { new string[0] }] = "",
      [new bool[1, 1]] = "walls thing",
    };
    foreach (KeyValuePair<object, string> value in values) {
      IEnumerable<string> takers = brain.Keys.Select(key => key.Name).Where(name => {
        try {
          Runtime.Set(doe, brain.Key<object>(name), value.Key);
          return name != "herd.alarm";
        } catch (WitsException) {
          return false;
        }
      });
      Check.Items(takers.OrderBy(name => name),
                  string.Join(" ", value.Value.Split(' ').OrderBy(name => name)));
    }
  }

  public void StaleHandlesAreRefused() {
    Brain brain = Load(Keys);
    Key<int> wood = brain.Key<int>("wood");
    Agent doe = Runtime.Spawn(brain);
    Runtime.Despawn(doe);
    Check.That(!Runtime.IsAlive(doe));
    foreach (Agent agent in new[] { doe, default(Agent), new Agent(1 << 30, 1) }) {
      Check.Fails(ErrorCode.StaleAgent, () => Runtime.Get(agent, wood));
      Check.Fails(ErrorCode.StaleAgent, () => Runtime.Set(agent, wood, 1));
      Check.Fails(ErrorCode.StaleAgent, () => Runtime.Despawn(agent));
      Check.Throws<WitsException>(() => Runtime.Why(agent));
    }
    Check.Fails(ErrorCode.StaleHandle, () => default(Instruction).Number(0));
    Check.Fails(ErrorCode.StaleHandle, () => default(Call).Random());
    Check.Fails(ErrorCode.OutOfRange, () => Runtime.Step(double.NaN));
    using (var other = new Runtime()) {
      Check.Fails(ErrorCode.StaleHandle, () => other.Spawn(brain));
      Check.Fails(ErrorCode.StaleHandle, () => other.Get(doe, wood));
      Check.Fails(ErrorCode.StaleHandle, () => other.Restore(Runtime.TakeSnapshot()));
    }
  }

  public void NullsAreRefused() {
    Brain brain = Load(Keys);
    Agent doe = Runtime.Spawn(brain);
    Action[] calls = {
      () => Runtime.LoadBrain(null),
      () => Runtime.Spawn(null),
      () => brain.Key<int>(null),
      () => Runtime.Get<int>(doe, null),
      () => Runtime.Send(doe, null),
      () => Runtime.Load(null),
      () => Runtime.Restore(null),
      () => Runtime.Reload(null),
      () => Runtime.Reload(brain, null),
      () => Runtime.WhyNot(doe, null),
      () => Runtime.Actions.AddInstruction(null),
      () => Runtime.Actions.AddCallback("a", null),
      () => Runtime.Actions.AddInstruction("a", null),
      () => Runtime.SetRows<int>(new Agent[0], null, new int[0]),
      () => Runtime.WriteSave("a", null),
      () => World.Add(null),
      () => World.Add(brain, null, null),
      () => World.Load(null),
      () => World.Add(brain).Sense("wood", null, "a"),
      () => World.Add(brain).Sense<int>("wood", null),
      () => World.Add(brain).Sense(null, () => 1),
      () => World.Classes.Add("a", null),
    };
    foreach (Action call in calls) Check.Throws<ArgumentNullException>(call);
  }

  public void UseAfterDisposeIsRefused() {
    Brain brain = Load(Walker);
    Key<bool> stop = brain.Key<bool>("stop");
    Character character = World.Add(brain);
    Agent doe = character.Agent;
    Snapshot snapshot = Runtime.TakeSnapshot();
    Runtime.Step(0.1);
    Instruction walk = Runtime.Instructions[0];
    Runtime.Dispose();
    Runtime.Dispose();
    snapshot.Dispose();
    Action[] calls = {
      () => Runtime.Step(0.1), () => Runtime.Spawn(brain), () => Runtime.Get(doe, stop),
      () => Runtime.Set(doe, stop, true), () => Runtime.Save(), () => Runtime.Why(doe),
      () => Runtime.Restore(snapshot), () => Runtime.Reload(brain), () => brain.FilesChanged(),
      () => Load(Walker), () => Runtime.Actions.AddInstruction("a"), () => Runtime.StateHash(),
      () => Runtime.Actions.AddConstant("a", 1), () => Runtime.Send(doe, "a"), () => Update(),
      () => Runtime.AttachStudio(port: 0), () => Runtime.IsAlive(doe), () => World.Add(brain),
      () => character.Get<bool>("stop"), () => World.Save(), () => Runtime.Instructions.ToString(),
      () => Runtime.SetMany<bool>(new[] { doe }, stop, new bool[1]),
    };
    foreach (Action call in calls) Check.Throws<ObjectDisposedException>(call);
    Check.Fails(ErrorCode.StaleHandle, () => walk.Argument<Vec3>(0));
  }
}

}
