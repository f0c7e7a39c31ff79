using System;
using System.Collections.Generic;
using System.Linq;

namespace Wits.Tests {

sealed class CallbackTests : Fixture {
  public void CallbacksConditionsFunctionsAndConstants() {
    var told = new List<string>();
    Key<int> holes = null;
    Runtime.Actions.AddConstant("deep", 3);
    Runtime.Actions.AddFunction("twice", call => 2 * call.Argument<int>(0),
                                new Parameter("n", Kind.Int));
    Runtime.Actions.AddCondition("few", call => call.Argument<int>(0) < 7,
                                 new Parameter("n", Kind.Int));
    var hooks = new Hooks {
      Prerequisite = call => call.Argument<int>(0) == 6 ? Readiness.Ready : Readiness.Abort,
      OnEnd = call => told.Add($"end:{call.Status}"),
      OnHalt = call => told.Add("halt"),
    };
    Runtime.Actions.AddCallback("dig", call => {
      if (call.Starting) return call.SleepSeconds(0.25);
      call.Set(holes, call.Get(holes) + call.Argument<int>(0));
      return Status.Success;
    }, hooks, new Parameter("depth", Kind.Int, "twice(deep)"));
    Brain brain = Load("blackboard: {holes: 0}\nbehaviors: {main: [{few: holes}, dig]}");
    holes = brain.Key<int>("holes");
    Agent doe = Runtime.Spawn(brain);
    GC.Collect();
    Update(20);
    Check.Equal(Runtime.Get(doe, holes), 12);
    Runtime.Set(doe, holes, 0);
    Update();
    Runtime.Despawn(doe);
    Check.Items(told, "end:Success end:Success halt");
  }

  public void AnExceptionFailsItsNodeAndComesOutOfTheStep() {
    Runtime.Actions.AddCallback("burst", call => throw new InvalidOperationException("bang"));
    Runtime.Actions.AddFunction<int>("broken", call => throw new InvalidOperationException("bang"));
    foreach (string node in new[] { "burst", "{check: broken() > 0}" }) {
      Brain brain = Load("blackboard: {went_on: false}\n" +
                         $"behaviors: {{main: {{selector: [{node}, {{set: went_on = true}}]}}}}");
      Agent doe = Runtime.Spawn(brain);
      Check.Equal(Check.Fails(ErrorCode.Callback, () => Runtime.Step(0.1)).InnerException.Message,
                  "bang");
      Check.That(Runtime.Faults.Any(fault => fault.Message.Contains("InvalidOperationException")));
      Check.That(Runtime.Get(doe, brain.Key<bool>("went_on")));
      Update();
      ExpectError("bang");
      Runtime.Despawn(doe);
      Runtime.Step(0.1);
    }
  }

  public void AnExceptionInAHookComesOutOfTheCallThatRanIt() {
    Runtime.Actions.AddCallback("stay", call => Status.Running,
                                new Hooks { OnHalt = call => throw new Exception("bang") });
    Agent doe = Runtime.Spawn(Load("behaviors: {main: stay}"));
    Runtime.Step(0.1);
    Check.Fails(ErrorCode.Callback, () => Runtime.Despawn(doe), "bang");
    Check.That(!Runtime.IsAlive(doe));
  }

  public void LineOfSight() {
    Write("senses: {sight: {vision: {of: deer}}}\nbehaviors: {main: succeed}");
    foreach (bool? clear in new bool?[] { true, false, null }) {
      using (var runtime =
                 new Runtime(new RuntimeOptions { LineOfSight = (from, to) => clear.Value })) {
        Brain brain = runtime.LoadBrain("deer.yaml", Bundle);
        var herd = new Agent[2];
        runtime.Spawn(brain, herd);
        if (clear == null) Check.Fails(ErrorCode.Callback, () => runtime.Step(0.1));
        if (clear != null) runtime.Step(0.1);
        Check.Equal(runtime.Get(herd[0], brain.Key<bool>("sight.sensed")), clear == true);
      }
    }
  }

  public void ACallbackCannotPullTheRuntimeFromUnderItself() {
    Brain brain = null;
    Call kept = default(Call);
    Runtime.Actions.AddCallback("meddle", call => {
      kept = call;
      Check.Fails(ErrorCode.InCallback, () => Runtime.Step(0.1));
      Check.Fails(ErrorCode.InCallback, () => Runtime.Spawn(brain));
      Check.Fails(ErrorCode.InCallback, () => Runtime.Reload(brain));
      Check.Fails(ErrorCode.InCallback, () => Runtime.Dispose());
      return Status.Success;
    });
    Agent doe = Runtime.Spawn(brain = Load("behaviors: {main: meddle}"));
    Runtime.Step(0.1);
    Check.Equal(Runtime.StatusOf(doe), Status.Success);
    Check.Fails(ErrorCode.StaleHandle, () => kept.Argument<int>(0));
  }

  public void TheLastStepsInstructionsAreGoneInACallback() {
    Instruction kept = default(Instruction);
    Runtime.Actions.AddCallback("peek", call => {
      Check.Equal(Runtime.Instructions.Count, 0);
      Check.Fails(ErrorCode.StaleHandle, () => kept.Argument<string>(0));
      return Status.Success;
    });
    Runtime.Spawn(Load("actions: {say: {text: string}}\nbehaviors: {main: {say: \"'hi'\"}}"));
    Runtime.Step(0.1);
    Check.Fails(ErrorCode.OutOfRange, () => Runtime.Step(-1));
    kept = Runtime.Instructions[0];
    Check.Equal(kept.Argument<string>(0), "hi");
    Agent stag = Runtime.Spawn(Load("behaviors: {main: peek}", "stag"));
    Runtime.Step(0.1);
    Check.Equal(Runtime.StatusOf(stag), Status.Success);
  }

  public void CallbacksAndTheGameSpellEachOthersSymbols() {
    Key<string> word = null;
    Runtime.Actions.AddCallback("rhyme", call => {
      call.Set(word, call.Get(word) + "s");
      return Status.Success;
    });
    Brain brain = Load("blackboard: {word: symbol}\nbehaviors: {main: rhyme}");
    Agent doe = Runtime.Spawn(brain);
    Runtime.Set(doe, word = brain.Key<string>("word"), "fern");
    Runtime.Step(0.1);
    Check.Equal(Runtime.Get(doe, word), "ferns");
  }

  public void ThreadsChangeNothing() {
    Write("blackboard: {word: string}\nbehaviors: {main: {set: word = pick()}}");
    Check.Equal(HashOn(threads: 3), HashOn(threads: 1));
  }

  ulong HashOn(int threads) {
    using (var runtime = new Runtime(new RuntimeOptions { Threads = threads })) {
      runtime.Actions.AddFunction("pick", call => new string('a', (int)(call.Random() * 40)));
      runtime.Spawn(runtime.LoadBrain("deer.yaml", Bundle), new Agent[3000]);
      for (int i = 0; i < 3; ++i) runtime.Step(0.1);
      return runtime.StateHash();
    }
  }
}

}
