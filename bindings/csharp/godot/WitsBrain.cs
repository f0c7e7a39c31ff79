using System;
using System.Collections.Generic;
using System.Linq;
using Godot;
using Dictionary = Godot.Collections.Dictionary;

namespace Wits.Godot4 {

/// <summary>Makes its parent a character for as long as it is in the tree.</summary>
[GlobalClass]
public partial class WitsBrain : Node {
  readonly Dictionary<int, SignalAction> _running = new Dictionary<int, SignalAction>();
  int _latestRun;

  /// <summary>For an action that no C# class carries out. Answer it with Complete.</summary>
  [Signal]
  public delegate void ActionStartedEventHandler(int run, string action, Dictionary arguments);
  [Signal] public delegate void ActionHaltedEventHandler(int run, string action);
  /// <summary>The brain ran <c>despawn</c>. Freeing the parent is up to the game.</summary>
  [Signal] public delegate void DespawnedEventHandler();

  [Export(PropertyHint.File, "*.yaml,*.xml")] public string BrainFile { get; set; } = "";
  /// <summary>
  /// From each key to a method of the parent's, or a property such as <c>velocity:x</c>.
  /// </summary>
  [Export] public Dictionary Sensors { get; set; } = new Dictionary();
  /// <summary>From each key to a property of the parent's.</summary>
  [Export] public Dictionary Actuators { get; set; } = new Dictionary();
  /// <summary>What a save knows it by. Without one, it starts afresh after a load.</summary>
  [Export] public string Id { get; set; } = "";

  /// <summary>Null outside the tree, or if its brain has errors.</summary>
  public Character Character { get; private set; }

  Character Present =>
      Character ?? throw new InvalidOperationException("this brain is not running");

  public override void _EnterTree() {
    WitsWorld host = WitsWorld.Instance ?? throw new InvalidOperationException(
                                               "enable the Wits plugin in Project Settings");
    Node body = GetParent();
    Character = host.World.Add(host.BrainOf(BrainFile), body, this);
    Character.Id = Id;
    Character.Removed += OnRemoved;
    if (Character.IsEmbodied) SensePlace(body);
    foreach (KeyValuePair<Variant, Variant> link in Sensors) {
      Sense(link.Key.AsString(), body, link.Value.AsString());
    }
    foreach (KeyValuePair<Variant, Variant> link in Actuators) {
      NodePath property = PropertyOf(body, link.Value.AsString());
      Character.Actuate<object>(link.Key.AsString(),
                                value => body.SetIndexed(property, Wrap(value)));
    }
  }

  public override void _ExitTree() => Character?.Remove();

  /// <summary>Ends an action. One that was halted meanwhile is ignored.</summary>
  public void Complete(int run, bool success) {
    if (!_running.TryGetValue(run, out SignalAction action)) return;
    action.State = success ? Readiness.Ready : Readiness.Abort;
  }

  public Variant GetKey(string key) => Wrap(Present.Get<object>(key));
  public void SetKey(string key, Variant value) => Present.Set(key, Unwrap(value));
  /// <summary>For an event without a value, give null.</summary>
  public void Send(string name, Variant value) => Present.Send(name, Unwrap(value));
  public string Why() => Present.Why();

  internal int Begin(SignalAction action, Dictionary<string, object> arguments) {
    int run = ++_latestRun;
    _running.Add(run, action);
    var wrapped = new Dictionary();
    foreach (KeyValuePair<string, object> each in arguments) wrapped[each.Key] = Wrap(each.Value);
    EmitSignal("ActionStarted", run, action.ActionName, wrapped);
    return run;
  }

  internal void End(int run, SignalAction action) {
    if (_running.Remove(run) && action.Halted) EmitSignal("ActionHalted", run, action.ActionName);
  }

  void OnRemoved(Character character) {
    if (Character == character) Character = null;
    if (character.DespawnedItself) EmitSignal("Despawned");
  }

  void SensePlace(Node body) {
    if (body is Node3D solid) {
      Character.Sense("position", () => solid.GlobalPosition)
          .Sense("facing", () => -solid.GlobalTransform.Basis.Z);
    } else if (body is Node2D flat) {
      Character.Sense("position", () => flat.GlobalPosition)
          .Sense("facing", () => flat.GlobalTransform.X);
    }
  }

  void Sense(string key, Node body, string member) {
    if (body.HasMethod(member)) {
      StringName method = member;
      Character.Sense(key, () => Unwrap(body.Call(method)));
    } else {
      NodePath property = PropertyOf(body, member);
      Character.Sense(key, () => Unwrap(body.GetIndexed(property)));
    }
  }

  /// <summary>
  /// Godot would read a misspelt property as null, and not write it, without a word.
  /// </summary>
  static NodePath PropertyOf(Node body, string path) {
    string name = path.TrimStart(':').Split(':')[0];
    if (body.GetPropertyList().Any(property => property["name"].AsString() == name)) return path;
    throw new ArgumentException($"{body.Name} has no property or method '{name}'");
  }

  static object Unwrap(Variant value) {
    object held = value.Obj;
    if (held is Godot.Collections.Array items) return items.Select(Unwrap).ToArray();
    return held is StringName name ? name.ToString() : held;
  }

  Variant Wrap(object value) {
    if (value is bool truth) return truth;
    if (value is int whole) return whole;
    if (value is float || value is double) return Convert.ToDouble(value);
    if (value is string text) return text;
    if (value is Vec3 flat && GetParent() is Node2D) return new Vector2(flat.X, flat.Y);
    if (value is Vec3 solid) return new Vector3(solid.X, solid.Y, solid.Z);
    if (value is Character other) return other.Part<Node>();
    if (value is object[] items) return new Godot.Collections.Array(items.Select(Wrap));
    if (value is object[,]) throw new NotSupportedException("GDScript cannot be given a grid");
    return default(Variant);
  }
}

}
