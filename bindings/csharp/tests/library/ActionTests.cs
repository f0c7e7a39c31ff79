using System;
using System.Collections.Generic;
using System.Linq;

namespace Wits.Tests {

sealed class ActionTests : Fixture {
  /// <summary>Notes each call, and answers as the test tells it.</summary>
  sealed class Scripted : CharacterAction {
    readonly ActionTests _test;

    public Scripted(ActionTests test) {
      _test = test;
      ++test._made;
    }

    public override void Init() => Note("init");
    public override Readiness Prerequisite() => Note("ask", _test._prerequisite);
    public override void Do() => Note("do");
    public override Readiness Done() => Note("done", _test._done);
    public override void Clean() => Note(Halted ? "halted" : "clean");

    Readiness Note(string call, Readiness answer = Readiness.Ready) {
      _test._calls.Add(call);
      _test._during?.Invoke(call, Character);
      return answer;
    }
  }

  [ActionName("fetch")]
  sealed class Errand : CharacterAction {
    public Vector3 To = default(Vector3);
    public float TopSpeed { get; set; }
    public Mood Mood = Mood.Calm;
    public List<string> Goods = null;
    public Character Helper = null;
    string name = null;

    public override void Do() => Character.Part<List<string>>().Add(
        $"{To} {TopSpeed} {Mood} {Goods[1]} {Helper.Brain} {name}");
  }

  static class Rivals {
    public sealed class Twin : CharacterAction {
      public override void Do() {}
    }
  }

  sealed class Twin : CharacterAction {
    public override void Do() {}
  }

  const string Actor = @"
blackboard: {stop: false}
loop: false
actions: [act]
behaviors: {main: {if: '!stop', do: act}}";

  readonly List<string> _calls = new List<string>();
  Readiness _prerequisite = Readiness.Ready;
  Readiness _done = Readiness.Wait;
  Action<string, Character> _during;
  int _made;

  public ActionTests() { World.Classes.Add("Act", () => new Scripted(this)); }

  void ExpectFrame(string calls) {
    _calls.Clear();
    Update();
    Check.Items(_calls, calls);
  }

  public void AnActionWaitsStartsAndEnds() {
    Character doe = World.Add(Load(Actor));
    _prerequisite = Readiness.Wait;
    ExpectFrame("init ask");
    _prerequisite = Readiness.Ready;
    ExpectFrame("init ask do");
    ExpectFrame("done");
    _done = Readiness.Ready;
    ExpectFrame("done clean");
    Check.Equal(Runtime.StatusOf(doe.Agent), Status.Success);
    ExpectFrame("");
  }

  public void EachAnswerGivesItsStatus() {
    Brain brain = Load(Actor);
    Action<Readiness, Readiness, string, Status> expect = (prerequisite, done, calls, status) => {
      _prerequisite = prerequisite;
      _done = done;
      _calls.Clear();
      Character doe = World.Add(brain);
      Update(2);
      Check.Items(_calls, calls);
      Check.Equal(Runtime.StatusOf(doe.Agent), status);
    };
    expect(Readiness.Skip, Readiness.Wait, "init ask clean", Status.Skipped);
    expect(Readiness.Abort, Readiness.Wait, "init ask clean", Status.Failure);
    expect(Readiness.Ready, Readiness.Abort, "init ask do done clean", Status.Failure);
    expect(Readiness.Ready, Readiness.Skip, "init ask do done clean", Status.Success);
  }

  public void AHaltedActionIsCleanedOnce() {
    Brain brain = Load(Actor);
    Character stopped = World.Add(brain), removed = World.Add(brain);
    World.Add(brain);
    Update();
    stopped.Set("stop", true);
    ExpectFrame("done done done halted");
    removed.Remove();
    removed.Remove();
    World.Dispose();
    Check.Items(_calls, "done done done halted halted halted");
  }

  public void ArgumentsGoIntoMembers() {
    World.Classes.AddAll(new[] { typeof(Errand).Assembly });
    var notes = new List<string>();
    Character doe = World.Add(Load(@"
blackboard: {friend: entity}
actions:
  fetch: {to: vec3, top_speed: 2, mood: symbol, goods: list<string>, helper: entity, name: string}
behaviors:
  main:
    fetch: {to: [1, 2, 3], mood: on_alert, goods: ""['a', 'b']"", helper: friend, name: ""'x'""}
"), notes);
    doe.Set("friend", World.Add(Load("", "stag")));
    Update();
    Check.Items(notes, "(1,2,3) 2 OnAlert b stag x");
  }

  public void AnActionThatCannotBeCarriedOutFailsWithTheCause() {
    World.Classes.AddAll(new[] { typeof(Errand).Assembly });
    Action<string, string, string> expect = (action, parameters, cause) => {
      Character doe = World.Add(Load(
          $"loop: false\nactions: {{{action}: {{{parameters}}}}}\nbehaviors: {{main: {action}}}"));
      Update(2);
      ExpectError(cause);
      Check.Equal(Runtime.StatusOf(doe.Agent), Status.Failure);
    };
    expect("dance", "", "no class carries out the action 'dance'");
    expect("twin", "", "give one an ActionName");
    expect("fetch", "to: 1", "Errand.To does not fit");
    expect("fetch", "halted: false", "no field or property for the parameter 'halted'");
  }

  public void AnExceptionFailsOnlyItsOwnAction() {
    Brain brain = Load(Actor);
    _done = Readiness.Ready;
    foreach (string thrower in new[] { "init", "ask", "do", "done", "clean" }) {
      Character doe = World.Add(brain), stag = World.Add(brain);
      _during = (call, who) => Check.That(call != thrower || who != doe, "bang");
      _calls.Clear();
      Update(2);
      ExpectError("bang");
      Check.Equal(_calls.Count(call => call == "clean"), 2);
      Check.Equal(Runtime.StatusOf(doe.Agent),
                  thrower == "clean" ? Status.Success : Status.Failure);
      Check.Equal(Runtime.StatusOf(stag.Agent), Status.Success);
    }
  }

  public void WithNoListenerTheUpdateEndsAndThenThrows() {
    Write(Actor);
    using (var world = new World()) {
      world.Classes.Add("act", () => new Scripted(this));
      Brain brain = world.Runtime.LoadBrain("deer.yaml", Bundle);
      world.Add(brain);
      world.Add(brain);
      _during = (call, who) => Check.That(call != "do", "bang");
      Check.Equal(Check.Throws<AggregateException>(() => world.Update(0.1)).InnerExceptions.Count,
                  2);
      world.Update(0.1);
    }
  }

  public void InstancesArePooled() {
    _done = Readiness.Ready;
    Brain brain = Load("actions: [act]\nbehaviors: {main: [act, act]}");
    for (int i = 0; i < 3; ++i) World.Add(brain);
    Update(50);
    Check.That(_calls.Count(call => call == "do") > 90);
    Check.Equal(_made, 3);
  }

  public void AnActionMayRemoveItsOwnCharacterAtAnyPoint() {
    Brain brain = Load(Actor);
    foreach (string point in new[] { "init", "init ask", "init ask do", "init ask do done" }) {
      _calls.Clear();
      _during = (call, who) => {
        if (call != point.Split(' ').Last()) return;
        who.Remove();
        _calls.Add("returns");
      };
      Character doe = World.Add(brain);
      Update(3);
      Check.Items(_calls, point + " returns halted");
      Check.That(doe.IsRemoved && !doe.DespawnedItself && !Runtime.IsAlive(doe.Agent));
      Check.Fails(ErrorCode.StaleAgent, () => doe.Set("stop", true));
    }
  }

  public void ActionsAndSensorsAddAndRemoveCharactersAtRandom() {
    Brain brain = Load(@"
blackboard: {n: 0, m: 0}
actions: [act]
behaviors: {main: {if: n > 0, do: [{set: m += 1}, act]}}");
    var random = new Random(5);
    var all = new List<Character>();
    var running = new HashSet<Character>();
    Action add = null;
    Func<int> meddle = () => {
      if (random.Next(9) == 0) all[random.Next(all.Count)].Remove();
      if (random.Next(9) == 0 && World.Count < 20) add();
      return random.Next(5);
    };
    add = () => all.Add(World.Add(brain).Sense("n", meddle).Actuate<int>("m", m => meddle()));
    _during = (call, who) => {
      if (call == "init") Check.That(running.Add(who), "it started twice");
      if (call == "clean" || call == "halted") Check.That(running.Remove(who), "it ended twice");
      meddle();
    };
    for (int frame = 0; frame < 200; ++frame) {
      _done = (Readiness)random.Next(4);
      add();
      Update();
      Check.That(!running.Any(each => each.IsRemoved));
      Check.That(all.All(each => Runtime.IsAlive(each.Agent) != each.IsRemoved));
    }
    Check.That(all.Count(each => each.IsRemoved) > 200);
    _during = null;
  }

  public void ABrainDespawnsItsCharacter() {
    Character doe = World.Add(Load(@"
blackboard: {n: 3}
actions: [act]
behaviors: {main: {parallel: [act, [{wait: 0.15s}, despawn]]}}")).Actuate<int>("n", n => {});
    int heir = 8;
    doe.Removed += gone =>
        World.Add(gone.Brain).Sense("n", () => heir).Actuate<int>("n", n => heir = n);
    Update(3);
    Check.That(doe.DespawnedItself);
    Check.Equal((_calls.Last(), World.Count, heir), ("halted", 1, 8));
  }

  public void AnActionMayDisposeOfTheWorldButNotUpdateIt() {
    Brain brain = Load(Actor);
    World.Add(brain);
    World.Add(brain);
    _during = (call, who) => {
      if (call != "do") return;
      Check.Fails(ErrorCode.InCallback, () => Update());
      World.Dispose();
    };
    ExpectFrame("init ask do init ask do halted halted");
    Check.That(Runtime.IsDisposed);
  }

  public void FaultsAreTold() {
    var faults = new List<Diagnostic>();
    World.Faulted += faults.Add;
    World.Add(Load("blackboard: {a: list<int>}\nbehaviors: {main: {check: 'a[2] > 0'}}"));
    Update();
    Check.Items(faults.Select(fault => fault.Line), "3");
  }
}

}
