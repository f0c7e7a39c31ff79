namespace Wits.Tests {

sealed class GarbageTests : Fixture {
  object _kept;

  public void TheMeasureSeesOneSmallObject() {
    Check.That(Check.Garbage(1, () => _kept = new object()) > 0 && _kept != null);
  }

  public void AWorldsUpdateMakesNone() {
    Crowd.Body first = Crowd.Fill(World, brains: 2, each: 20);
    Check.Equal(Check.Garbage(100, () => Update()), 0L);
    Check.That(first.Walks > 1000 && first.Route.Count == 2 && first.Pace > 0);
  }

  public void InstructionsAndBulkAccessMakeNone() {
    using (var herd = new Herd(Herd.BrainFile, 500)) {
      uint t = 0;
      for (; t < 100; ++t) herd.Step(t);
      Check.Equal(Check.Garbage(100, () => herd.Step(t++)), 0L);
    }
  }

  public void SingleKeysEventsCallbacksAndRollbackMakeNone() {
    Key<Vector3> home = null;
    Runtime.Actions.AddCallback("dig", call => {
      call.Set(home, new Vector3(call.Argument<float>(0), (float)call.Random(), 0));
      return Status.Success;
    }, new Parameter("depth", Kind.Float, "2"));
    Character doe =
        World.Add(Load("blackboard: {home: vec3}\nevents: {bell: int}\nbehaviors: {main: dig}"));
    home = doe.Brain.Key<Vector3>("home");
    Snapshot snapshot = Runtime.TakeSnapshot();
    Check.Equal(Check.Garbage(50, () => {
      doe.Set("home", doe.Get<Vector3>("home"));
      doe.Send("bell", 3);
      Runtime.Restore(Runtime.TakeSnapshot(snapshot));
      Update();
    }), 0L);
    Check.Equal(doe.Get<Vector3>("home").x, 2f);
  }
}

}
