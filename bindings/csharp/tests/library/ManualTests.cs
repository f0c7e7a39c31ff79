using System;
using System.Collections.Generic;
using System.IO;
using System.Text.RegularExpressions;

namespace Wits.Tests {

/// <summary>The manual's C#, run with the manual's brain files.</summary>
sealed class ManualTests : Fixture {
  enum Stance { Stand, Fight, Flee }

  sealed class Guard {
    [Sensor] public int Health = 100;
    [Sensor("threats", Path = "Size")] public List<Wolf> Wolves = new List<Wolf>();
    [Actuator] public Stance Stance { get; set; }

    [Trigger] bool Alarmed() => Wolves.Count > 0;
  }

  sealed class Wolf {
    public float Size;
  }

  sealed class Shout : CharacterAction {
    public float Seconds = 1;

    public override Readiness Prerequisite() =>
        Character.Part<Guard>().Health > 0 ? Readiness.Ready : Readiness.Abort;
    public override void Do() => Console.WriteLine("Wolves!");
    public override Readiness Done() =>
        (Seconds -= DeltaTime) > 0 ? Readiness.Wait : Readiness.Ready;
  }

  sealed class Frog {
    [Sensor, Actuator] public int Lane;

    public readonly List<string> Hops = new List<string>();

    [Trigger] bool Landed() => Hops.Count == 0;
  }

  sealed class Car {
    [Sensor] public int Lane;
  }

  sealed class Hop : CharacterAction {
    public int ToLane { get; set; }

    public override Readiness Prerequisite() =>
        Character.Part<Frog>().Lane == ToLane ? Readiness.Skip : Readiness.Ready;
    public override void Do() => Character.Part<Frog>().Hops.Add($"to{ToLane}");
  }

  /// <summary>The brain files that a page shows under their names.</summary>
  static Bundle FilesOf(string page) {
    var files = new Bundle();
    foreach (Match block in Regex.Matches(File.ReadAllText($"docs/{page}.md"),
                                          @"^```yaml (\S+)\n(.*?)^```",
                                          RegexOptions.Multiline | RegexOptions.Singleline)) {
      files.Add(block.Groups[1].Value, block.Groups[2].Value);
    }
    return files;
  }

  public void TheGuardFleesFromALargeWolf() {
    Bundle files = FilesOf("csharp");
    var guard = new Guard();
    TextWriter console = Console.Out, shouts = new StringWriter();
    Console.SetOut(shouts);
    using (var world = new World()) {
      world.Classes.Add<Shout>();
      Brain brain = world.Runtime.LoadBrain("guard.brain.yaml", files);
      world.Add(brain, guard);
      guard.Wolves.Add(new Wolf { Size = 3 });
      world.Update(1.0 / 60);
    }
    Console.SetOut(console);
    Check.Equal((guard.Stance, shouts.ToString().Trim()), (Stance.Flee, "Wolves!"));
  }

  public void TheFrogPlansAroundCarsThatCameLater() {
    Bundle files = FilesOf("thinkengine");
    World.Classes.Add<Hop>();
    var frog = new Frog { Lane = 1 };
    Brain frogs = Runtime.LoadBrain("frog.brain.yaml", files);
    World.Faulted += fault => Errors.Add(fault.ToString());
    World.Add(frogs, frog);
    Brain cars = Runtime.LoadBrain("car.brain.yaml", files);
    foreach (int lane in new[] { 2, 3 }) World.Add(cars, new Car { Lane = lane });
    Update(10);
    Check.Items(frog.Hops, "to4");
    Check.Has(frogs.FactTemplate(), "car_lane(");
  }

  public void ARuleBrainSteersAProperty() {
    var frog = new Frog { Lane = 1 };
    World.Add(Load(@"
blackboard: {lane: 0, landed: false}
behaviors:
  main:
    rules:
      when: landed
      sensors: [lane]
      actuators: [lane]
      program: 'setOnActuator(lane(deer,I,L+1)) :- lane(deer,I,L), L < 3.'"), frog);
    frog.Hops.Add("in the air");
    Update(10);
    Check.Equal(frog.Lane, 1);
    frog.Hops.Clear();
    Update(10);
    Check.Equal(frog.Lane, 3);
  }
}

}
