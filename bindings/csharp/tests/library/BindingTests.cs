using System;
using System.Collections.Generic;
using System.Linq;

namespace Wits.Tests {

sealed class BindingTests : Fixture {
  struct Stats {
    public byte Level;
    public double Luck;
    public Vector3 Aim;
  }

  struct Label {
    public string Text;
    public int Size;
  }

  struct Cell {
    public int m_X, m_Y;
  }

  sealed class Item {
    public float Weight { get; set; }
  }

  sealed class Family : List<Family> {
    public int Age = 3;
    public Family Young => this;
  }

  abstract class Animal {
    [Sensor] short _legs = 4;

    public short Legs => _legs;
    public virtual int Teeth { get; set; }
    [Trigger] protected virtual bool IsHungry() => false;
  }

  sealed class Deer : Animal {
    [Sensor("Fear")] public float m_Fright = 0.25f;
    [Sensor(Optional = true)] public int Antlers = 2;
    [Sensor("load", Path = "Weight")] public readonly List<Item> Bag = new List<Item>();
    [Actuator(When = nameof(Listens))] public Mood Mood { get; private set; }

    public bool Listening = true;
    public Stats Stats;
    public Label Label;
    public Cell Cell;
    public Vector3 Place { get; set; }
    public Item Held;
    public string Name = null;
    public Mood[] Moods;
    public int[,] Map;
    public Stats[] History;
    public HashSet<int> Seen;
    public Dictionary<string, int> Stock;
    public Deer Friend = null;
    public List<Deer> Herd;
    public override int Teeth => base.Teeth + 1;
    public int Broken => throw new InvalidOperationException("bang");

    protected override bool IsHungry() => true;
    bool Listens() => Listening;
  }

  const string Keys = @"
blackboard:
  legs: 0
  is_hungry: false
  fear: 0.0
  load: list<float>
  mood: {type: symbol, value: angry}
";

  readonly Deer _deer = new Deer();

  static string Lower(string name) => name.ToLowerInvariant();

  Character With(string type) => World.Add(Load("blackboard:\n  x: " + type));

  T Sensed<T>(string type, string member) {
    Character doe = With(type).Sense("x", _deer, member);
    Update();
    T value = doe.Get<T>("x");
    doe.Remove();
    return value;
  }

  void Actuated<T>(string type, string member, T value) {
    Character doe = With(type).Actuate("x", _deer, member);
    doe.Set("x", value);
    Update();
    doe.Remove();
  }

  public void AttributesBindFieldsPropertiesAndTriggers() {
    _deer.Bag.AddRange(new[] { new Item { Weight = 2 }, null, new Item { Weight = 3 } });
    Character doe = World.Add(Load(Keys), _deer);
    GC.Collect();
    Update();
    Check.Equal((doe.Get<int>("legs"), doe.Get<bool>("is_hungry"), doe.Get<float>("fear")),
                ((int)_deer.Legs, true, 0.25f));
    Check.Items(doe.Get<float[]>("load"), "2 0 3");
    Check.Equal(_deer.Mood, Mood.Angry);
    Check.Items(Bindable.KeysOf(typeof(Deer)).OrderBy(Lower),
                "antlers Fear is_hungry legs load mood");
  }

  public void SensorsByName() {
    _deer.Stats = new Stats { Level = 3, Luck = 0.1, Aim = new Vector3(1, 2, 3) };
    _deer.Label = new Label { Text = "doe", Size = 9 };
    _deer.Cell = new Cell { m_X = 4, m_Y = 5 };
    _deer.Place = new Vector3(4, 5, 6);
    _deer.Moods = new[] { Mood.OnAlert, Mood.Angry };
    _deer.Map = new[,] { { 1, 2, 3 }, { 4, 5, 6 } };
    _deer.History = new[] { _deer.Stats, default(Stats) };
    _deer.Seen = new HashSet<int> { 8 };
    _deer.Stock = new Dictionary<string, int> { ["wood"] = 3, ["hay"] = 1 };
    Check.Equal(Sensed<int>("int", "stats.level"), 3);
    Check.Equal(Sensed<float>("float", "Stats.Level"), 3f);
    Check.Equal(Sensed<double>("double", "stats.luck"), 0.1);
    Check.Equal(Sensed<float>("float", "stats.aim.z"), 3f);
    Check.Equal(Sensed<string>("string", "label.text"), "doe");
    Check.Equal(Sensed<int>("int", "label.size"), 9);
    Check.Equal(Sensed<Vec3>("vec3", "cell"), new Vec3(4, 5, 0));
    Check.Equal(Sensed<Vec3>("vec3", "place"), new Vec3(4, 5, 6));
    Check.Equal(Sensed<float>("float", "place.sum"), 15f);
    Check.Equal(Sensed<int>("int", "teeth"), 1);
    Check.Items(Sensed<int[]>("list<int>", "moods"), "1 7");
    Check.Items(Sensed<string[]>("list<symbol>", "moods"), "on_alert angry");
    Check.Items(Sensed<string[]>("list<string>", "moods"), "OnAlert Angry");
    Check.Equal(Sensed<int>("int", "moods.length"), 2);
    Check.Equal(Sensed<int[,]>("grid<int>", "map")[1, 0], 4);
    Check.Items(Sensed<float[]>("list<float>", "history.aim.y"), "2 0");
    Check.Items(Sensed<int[]>("list<int>", "seen"), "8");
    Check.Items(Sensed<string[]>("list<string>", "stock.keys"), "wood hay");
    Check.Items(Sensed<int[]>("list<int>", "stock.values"), "3 1");
    Check.Equal(Sensed<object>("any", "stats.level"), 3);
  }

  public void ANullIsZeroOrEmptyOrUnset() {
    Check.Equal(Sensed<float>("float", "held.weight"), 0f);
    Check.Equal(Sensed<string>("string", "name"), "");
    Check.Equal(Sensed<object>("any", "name"), null);
    Check.Items(Sensed<int[]>("list<int>", "moods"), "");
    Check.Items(Sensed<string[]>("list<string>", "friend.stock.keys"), "");
    Check.Equal(Sensed<Agent>("entity", "friend"), default(Agent));
    Actuated("float", "held.weight", 1f);
    Check.Equal(_deer.Held, null);
  }

  public void ActuatorsByName() {
    _deer.Held = new Item();
    _deer.Bag.Add(new Item());
    _deer.History = new Stats[2];
    Actuated("int", "stats.level", 5);
    Actuated("float", "stats.aim.y", 2f);
    Actuated("int", "label.size", 6);
    Actuated("float", "place.z", 7f);
    Actuated("vec3", "cell", new Vec3(1.6f, -2.2f, 9));
    Actuated("int", "teeth", 30);
    Actuated("float", "held.weight", 1.5f);
    Actuated("symbol", "name", "Faline");
    Actuated("list<string>", "moods", new[] { "on_alert", "Angry" });
    Actuated("grid<int>", "map", new[,] { { 1, 2 } });
    Actuated("list<int>", "seen", new[] { 4, 4, 5 });
    Actuated("list<float>", "bag.weight", new[] { 8f, 9f });
    Actuated("list<double>", "history.luck", new[] { 0.5 });
    Check.Equal((_deer.Stats.Level, _deer.Stats.Aim.y, _deer.Label.Size, _deer.Place.z),
                ((byte)5, 2f, 6, 7f));
    Check.Equal((_deer.Cell.m_X, _deer.Cell.m_Y, _deer.Teeth, _deer.Held.Weight, _deer.Name),
                (2, -2, 31, 1.5f, "Faline"));
    Check.Items(_deer.Moods, "OnAlert Angry");
    Check.Equal(_deer.Map[0, 1], 2);
    Check.Items(_deer.Seen, "4 5");
    Check.Items(_deer.Bag.Select(item => item.Weight), "8");
    Check.Items(_deer.History.Select(stats => stats.Luck * 2), "1 0");
  }

  public void AnActuatorWritesChangesWhileItsTriggerHolds() {
    Character doe = World.Add(Load(Keys), _deer);
    var written = new List<Mood>();
    doe.Actuate<Mood>("mood", written.Add);
    Update(3);
    _deer.Listening = false;
    doe.Set("mood", Mood.OnAlert);
    Update();
    _deer.Listening = true;
    Update();
    Check.Equal(_deer.Mood, Mood.Angry);
    Check.Items(written, "Angry OnAlert");
  }

  public void ASensedActuatorTakesOnlyWhatTheBrainWrites() {
    int turn = 5;
    int writes = 0;
    World.Add(Load("blackboard: {turn: 9}\nbehaviors: {main: {if: turn == 0, set: turn = 1}}"))
        .Actuate<int>("turn", value => { turn = value; ++writes; })
        .Sense("turn", () => turn);
    Update();
    Check.Equal((turn, writes), (5, 0));
    for (int round = 1; round <= 2; ++round) {
      turn = 0;
      Update();
      Check.Equal((turn, writes), (1, round));
    }
  }

  public void NoActuatorOfASensedKeyEchoes() {
    var written = new List<int>();
    World.Add(Load("blackboard: {turn: 9}"))
        .Actuate<int>("turn", written.Add)
        .Sense("turn", () => 5)
        .Actuate<int>("turn", written.Add);
    Update();
    Check.Items(written, "");
  }

  public void AnIntegerMayBecomeAFloatButNoFloatAnInteger() {
    Character real = With("float"), whole = With("int");
    real.Set("x", 3);
    whole.Set("x", 4);
    Check.Equal((real.Get<float>("x"), whole.Get<float>("x")), (3f, 4f));
    Check.Fails(ErrorCode.WrongType, () => real.Get<int>("x"));
    Check.Fails(ErrorCode.WrongType, () => whole.Set("x", 4f));
  }

  public void ACollectionOfItsOwnTypeHasAnEnd() {
    Check.That(!Bindable.Sensors(typeof(Family), Kind.Entity).Contains("Young"));
    Character doe = With("list<int>").Sense("x", new Family { new Family() }, "young.age");
    Update();
    Check.Items(doe.Get<int[]>("x"), "3");
  }

  public void PartsStandForTheirCharacters() {
    Brain brain = Load(Keys);
    Deer stag = new Deer(), fawn = new Deer();
    Character character = World.Add(brain, stag);
    World.Add(brain, fawn);
    _deer.Herd = new List<Deer> { stag, new Deer(), fawn };
    Agent[] herd = Sensed<Agent[]>("list<entity>", "herd");
    Check.Items(herd.Select(agent => World.Find(agent)?.Part<Deer>() == fawn), "False False True");
    Check.Equal((herd[0], herd[1]), (character.Agent, default(Agent)));
    Actuated("entity", "friend", character);
    Check.Equal(_deer.Friend, stag);
    character.Unbind(stag);
    stag.m_Fright = 1;
    Check.Equal(Sensed<Agent>("entity", "friend"), default(Agent));
    Check.Equal(character.Get<float>("fear"), 0.25f);
  }

  public void MistakesAreToldAtBinding() {
    Character doe = With("int");
    Check.Fails(ErrorCode.UnknownKey, () => doe.Sense("y", _deer, "teeth"), "has no key 'y'");
    Check.Fails(ErrorCode.UnknownKey, () => doe.Sense("x", _deer, "stats.lvl"), "Stats has no");
    Check.Fails(ErrorCode.WrongType, () => doe.Sense("x", _deer, "stats.luck"), "Deer.stats.luck");
    Check.Fails(ErrorCode.WrongType, () => doe.Sense("x", _deer, "stats"),
                "name one of its members");
    Check.Fails(ErrorCode.WrongType, () => doe.Actuate("x", _deer, "Legs"), "cannot be written");
    Check.Fails(ErrorCode.WrongType, () => doe.Actuate("x", _deer, "teeth", "teeth"),
                "must give a bool");
    Check.Throws<ArgumentException>(() => doe.Sense("x", _deer, ""));
    Check.Throws<ArgumentException>(() => doe.Sense("x", _deer.Stats, "level"));
    string all = Check.Fails(ErrorCode.UnknownKey, () => World.Add(doe.Brain, _deer)).Message;
    Check.Equal((all.Split('\n').Length, World.Count), (5, 1));
  }

  public void OneFailingBindingLeavesTheOthers() {
    Character doe = World.Add(Load(Keys)).Sense("legs", _deer, "broken").Sense("fear", () => 1f);
    doe.Actuate<float>("fear", value => Check.That(value == 1)).Actuate("mood", _deer, "mood");
    doe.Set("mood", "bored");
    Update();
    ExpectError("bang");
    ExpectError("none of Calm, OnAlert, Angry");
    Check.Equal(doe.Get<float>("fear"), 1f);
  }

  public void AnInspectorIsOfferedWhatFits() {
    Check.Items(Bindable.Sensors(typeof(Deer), Kind.Vec3).OrderBy(name => name), "Cell Place");
    Check.That(Bindable.Sensors(typeof(Deer), Kind.Int).Contains("Legs"));
    Check.That(!Bindable.Actuators(typeof(Deer), Kind.Int).Contains("Legs"));
  }
}

}
