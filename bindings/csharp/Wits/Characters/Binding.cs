using System;

namespace Wits {

/// <summary>Joins one key of one character to a value of the game's.</summary>
internal abstract class Binding {
  readonly Codec _codec;
  readonly string _title;
  int _version;

  protected Binding(string keyName, Codec codec, Flow flow, string title) {
    KeyName = keyName ?? throw new ArgumentNullException("key");
    _codec = codec;
    Flow = flow;
    _title = title;
  }

  public string KeyName { get; }
  public Flow Flow { get; }
  public Character Character;
  /// <summary>Null if a reload took it away, or after unbinding.</summary>
  public KeyInfo Key;
  /// <summary>The object whose member it is, if any.</summary>
  public object Target;

  /// <summary>For a sensor: its key has actuators, which must not echo what was sensed.</summary>
  public bool IsActuated;
  /// <summary>For an actuator: the value that the key was last seen to have.</summary>
  public Packet Seen;
  public bool HasSeen;
  public Func<bool> When;

  public abstract void Sense(Packet packet);
  public abstract void Actuate(Packet packet);

  public bool SharesKeyWith(Binding other) => Key?.Name == other.Key?.Name;

  /// <summary>
  /// Finds the key, at first and after each reload. It throws once for each brain.
  /// </summary>
  public bool Resolve(Brain brain) {
    if (_version != brain.Version) {
      _version = brain.Version;
      Key = null;
      Key = brain.KeyFor(KeyName, _codec, Flow, _title);
    }
    return Key != null;
  }
}

internal sealed class MemberBinding : Binding {
  readonly Codec _codec;

  public MemberBinding(string key, object target, MemberPath path, Flow flow)
      : base(key, path.Codec, flow, path.Title) {
    Target = target;
    _codec = path.Codec;
  }

  public override void Sense(Packet packet) => _codec.PutBoxed(Target, packet);
  public override void Actuate(Packet packet) => _codec.TakeInto(Target, packet);
}

internal sealed class DelegateBinding<T> : Binding {
  readonly Func<T> _read;
  readonly Action<T> _write;

  public DelegateBinding(string key, Func<T> read)
      : base(key, Codec<T>.Plain, Flow.ToBrain, "a sensor") {
    _read = read ?? throw new ArgumentNullException(nameof(read));
  }

  public DelegateBinding(string key, Action<T> write)
      : base(key, Codec<T>.Plain, Flow.FromBrain, "an actuator") {
    _write = write ?? throw new ArgumentNullException(nameof(write));
  }

  public override void Sense(Packet packet) {
    T value = _read();
    Codec<T>.Plain.Put(ref value, packet);
  }

  public override void Actuate(Packet packet) {
    T value = default(T);
    Codec<T>.Plain.TakeWhole(ref value, packet);
    _write(value);
  }
}

}
