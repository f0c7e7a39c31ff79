using System.Collections.Generic;

namespace Wits.Tests {

/// <summary>
/// Characters of several brains with every kind of binding, whose actions never rest.
/// </summary>
static class Crowd {
  const string Yaml = @"wits: 1
blackboard:
  fear: 0.0
  level: 0
  home: vec3
  mood: symbol
  name: string
  loads: list<float>
  names: list<string>
  map: grid<int>
  friend: entity
  scared: false
  pace: 0.0
  word: string
  route: list<vec3>
actions:
  walk: {to: vec3, gait: symbol, word: string, with_whom: entity}
behaviors:
  main:
    priority:
      - {if: scared, wait: 0.1s}
      - - set: [pace += 1, ""word = word == 'a' ? 'bb' : 'a'"", 'route = [home, vec3(pace, 0, 0)]']
        - walk: {to: home, gait: angry, word: word, with_whom: friend}";

  public sealed class Body {
    [Sensor] public float Fear = 1;
    [Sensor("level", Path = "y")] public Cell Cell = default(Cell);
    [Sensor] public Vector3 Home { get; set; }
    [Sensor, Actuator] public Mood Mood { get; set; }
    [Sensor] public string Name = "doe";
    [Sensor("loads", Path = "Fear")] public List<Body> Others = new List<Body>();
    [Sensor] public HashSet<string> Names = new HashSet<string> { "a", "b" };
    [Sensor] public int[,] Map = new int[2, 2];
    [Sensor] public Body Friend;
    [Actuator(When = nameof(IsWilling))] public float Pace = 0;
    [Actuator] public string Word { get; set; }
    [Actuator] public List<Vector3> Route = null;

    public int Walks;
    int _asked;

    [Trigger] bool Scared() => ++_asked % 7 == 0;
    bool IsWilling() => _asked % 3 != 0;
  }

  public struct Cell {
    public short Y;
  }

  sealed class Walk : CharacterAction {
    public Vector3 To = default(Vector3);
    public Mood Gait = Mood.Calm;
    public string Word = null;
    public Body WithWhom = null;
    int _left;

    public override void Do() => _left = 2;
    public override Readiness Done() => --_left > 0 ? Readiness.Wait : Readiness.Ready;
    public override void Clean() => ++WithWhom.Walks;
  }

  /// <summary>Gives the first body, which every walk is counted in.</summary>
  public static Body Fill(World world, int brains, int each) {
    world.Classes.Add<Walk>();
    Body first = null;
    for (int kind = 0; kind < brains; ++kind) {
      string path = $"kind{kind}.yaml";
      Brain brain = world.Runtime.LoadBrain(path, new Bundle().Add(path, Yaml));
      for (int i = 0; i < each; ++i) {
        var body = new Body { Cell = new Cell { Y = 1 } };
        body.Friend = first = first ?? body;
        body.Others.Add(first);
        world.Add(brain, body);
      }
    }
    return first;
  }
}

}
