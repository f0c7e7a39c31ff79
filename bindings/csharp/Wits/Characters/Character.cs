using System;
using System.Collections.Generic;
using System.Linq;

namespace Wits {

/// <summary>
/// An agent together with the game's objects that it senses, steers and acts through.
/// </summary>
public sealed class Character {
  internal readonly List<object> Parts = new List<object>();
  internal readonly List<Binding> Sensors = new List<Binding>();
  internal readonly List<Binding> Actuators = new List<Binding>();
  internal readonly List<Run> Runs = new List<Run>();

  internal Character(World world, Brain brain, Agent agent) {
    World = world;
    Brain = brain;
    Agent = agent;
  }

  /// <summary>It was removed, by the game or by its brain's <c>despawn</c>.</summary>
  public event Action<Character> Removed;

  public World World { get; }
  public Brain Brain { get; }
  public Agent Agent { get; internal set; }
  /// <summary>What a save knows it by. Without one, it starts afresh after a load.</summary>
  public string Id { get; set; }
  public bool IsRemoved { get; internal set; }
  /// <summary>Whether it was its brain that removed it.</summary>
  public bool DespawnedItself { get; internal set; }
  /// <summary>
  /// Whether it has the keys <c>position</c> and <c>facing</c>, as senses and tags imply.
  /// </summary>
  public bool IsEmbodied => IsPublishedVector("position") && IsPublishedVector("facing");

  /// <summary>The first of its objects that is a T, or null.</summary>
  public T Part<T>() where T : class {
    foreach (object part in Parts) {
      if (part is T found) return found;
    }
    return null;
  }

  /// <summary>
  /// Makes the object a part, which stands for this character in keys of type entity, and binds its
  /// members that have attributes. If some do not fit, it binds the others and then throws.
  /// </summary>
  public Character Bind(object part) {
    ExpectPresent();
    if (part == null) throw new ArgumentNullException(nameof(part));
    if (Parts.Exists(other => ReferenceEquals(other, part))) return this;
    World.Claim(part, this);
    Parts.Add(part);
    var problems = new List<WitsException>();
    foreach (Mark mark in World.Reflections.MarksOf(part.GetType())) {
      try {
        BindMarked(part, mark);
      } catch (WitsException problem) {
        problems.Add(problem);
      }
    }
    if (problems.Count == 0) return this;
    throw new WitsException(problems[0].Code, string.Join("\n", problems.Select(p => p.Message)));
  }

  /// <summary>The object is no longer a part, and none of its members is bound.</summary>
  public void Unbind(object part) {
    if (part == null) throw new ArgumentNullException(nameof(part));
    if (Parts.RemoveAll(other => ReferenceEquals(other, part)) > 0) World.Release(part, this);
    foreach (Binding binding in Sensors.Concat(Actuators)) {
      if (ReferenceEquals(binding.Target, part)) binding.Key = null;
    }
    Sensors.RemoveAll(binding => ReferenceEquals(binding.Target, part));
    Actuators.RemoveAll(binding => ReferenceEquals(binding.Target, part));
  }

  /// <summary>Before each step, the key gets a member's value.</summary>
  /// <param name="key">Letter case and <c>_</c> do not count, here or in the member.</param>
  /// <param name="target">Any object. It need not be a part.</param>
  /// <param name="member">
  /// A field, property or method, or a path such as <c>"bag.items.weight"</c>.
  /// </param>
  public Character Sense(string key, object target, string member) =>
      Add(new MemberBinding(key, target, PathOf(target, member), Flow.ToBrain));

  public Character Sense<T>(string key, Func<T> read) => Add(new DelegateBinding<T>(key, read));

  /// <summary>
  /// The member gets the key's value at first, and whenever that changes. While the boolean member
  /// <paramref name="when"/> is false, new values are dropped.
  /// </summary>
  public Character Actuate(string key, object target, string member, string when = null) =>
      Add(new MemberBinding(key, target, PathOf(target, member), Flow.FromBrain) {
        When = string.IsNullOrEmpty(when) ? null : TestOf(target, when),
      });

  public Character Actuate<T>(string key, Action<T> write, Func<bool> when = null) =>
      Add(new DelegateBinding<T>(key, write) { When = when });

  /// <summary>Reads a key now, with a native call of its own.</summary>
  public T Get<T>(string key) => Runtime.Get(Agent, Brain.Key<T>(key, Flow.FromBrain));

  /// <summary>Writes a key now, with a native call of its own.</summary>
  public void Set<T>(string key, T value) =>
      Runtime.Set(Agent, Brain.Key<T>(key, Flow.ToBrain), value);

  public void Send(string name) => Runtime.Send(Agent, name);
  public void Send<T>(string name, T value) => Runtime.Send(Agent, name, value);
  public string Why() => Runtime.Why(Agent);
  public string WhyNot(string name) => Runtime.WhyNot(Agent, name);

  /// <summary>
  /// Halts its actions and despawns its agent. Any action may do this, its own too.
  /// </summary>
  public void Remove() => World.Remove(this);

  public override string ToString() => $"{Id ?? Brain.Name} ({Agent})";

  internal void AnnounceRemoval() => Removed?.Invoke(this);

  Runtime Runtime {
    get {
      ExpectPresent();
      return World.Runtime;
    }
  }

  bool IsPublishedVector(string name) =>
      Brain.FindKey(name) is KeyInfo key && key.Scope == Scope.Published && key.Type == Kind.Vec3;

  void ExpectPresent() {
    World.Runtime.ExpectOpen();
    if (IsRemoved) throw new WitsException(ErrorCode.StaleAgent, $"{this} was removed");
  }

  MemberPath PathOf(object target, string member) => World.Reflections.PathOf(
      (target ?? throw new ArgumentNullException(nameof(target))).GetType(), member);

  void BindMarked(object part, Mark mark) {
    if (mark.Attribute.Optional && Brain.FindKey(mark.Key) == null) return;
    if (mark.Attribute is ActuatorAttribute actuator) {
      Actuate(mark.Key, part, mark.Path, actuator.When);
      return;
    }
    if (mark.Attribute is TriggerAttribute) ExpectTest(PathOf(part, mark.Path));
    Sense(mark.Key, part, mark.Path);
  }

  static void ExpectTest(MemberPath path) {
    if (path.Codec.Objection(Kind.Bool, Flow.ToBrain) != null) {
      throw WitsException.WrongType($"{path.Title} is a trigger, so it must give a bool");
    }
  }

  Func<bool> TestOf(object target, string member) {
    MemberPath path = PathOf(target, member);
    ExpectTest(path);
    var packet = new Packet(World.Runtime.Lexicon);
    return () => {
      packet.Begin(Kind.Bool);
      path.Codec.PutBoxed(target, packet);
      return packet.TakeNumber(Kind.Bool) != 0;
    };
  }

  Character Add(Binding binding) {
    ExpectPresent();
    binding.Resolve(Brain);
    binding.Character = this;
    if (binding.Flow == Flow.FromBrain) binding.Seen = new Packet(World.Runtime.Lexicon);
    (binding.Flow == Flow.ToBrain ? Sensors : Actuators).Add(binding);
    foreach (Binding sensor in Sensors) {
      sensor.IsActuated = Actuators.Exists(sensor.SharesKeyWith);
    }
    return this;
  }
}

}
