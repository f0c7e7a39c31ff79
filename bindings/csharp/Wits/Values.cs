using System;
using System.Buffers;
using System.Runtime.InteropServices;
using System.Text;

namespace Wits {

/// <summary>What a behaviour or an instruction gives.</summary>
public enum Status {
  Running,
  Success,
  Failure,
  /// <summary>The parent acts as if the node were not there.</summary>
  Skipped,
}

/// <summary>
/// What an action says before it starts, and when it is asked whether it is done.
/// </summary>
public enum Readiness {
  Ready,
  /// <summary>There is no need.</summary>
  Skip,
  /// <summary>Ask again in the next frame.</summary>
  Wait,
  /// <summary>It cannot be done: the action fails.</summary>
  Abort,
}

public enum Kind : byte { None, Bool, Int, Float, Double, Vec3, Symbol, Entity, String, Any }

public enum Shape : byte { Single, List, Grid }

/// <summary>Whose a key is: see docs/embedding.md.</summary>
public enum Scope : byte { Agent, Published, Group, Global }

/// <summary>The type of a key or of a parameter.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct KeyType : IEquatable<KeyType> {
  public readonly Kind Kind;
  public readonly Shape Shape;

  public KeyType(Kind kind, Shape shape = Shape.Single) {
    Kind = kind;
    Shape = shape;
  }

  public static implicit operator KeyType(Kind kind) => new KeyType(kind);
  public static bool operator ==(KeyType a, KeyType b) => a.Equals(b);
  public static bool operator !=(KeyType a, KeyType b) => !a.Equals(b);
  public bool Equals(KeyType other) => Kind == other.Kind && Shape == other.Shape;
  public override bool Equals(object other) => other is KeyType type && Equals(type);
  public override int GetHashCode() => (int)Kind * 4 + (int)Shape;

  /// <summary>As brain files spell it.</summary>
  public override string ToString() =>
      (Shape == Shape.Single ? Kind.ToString() : $"{Shape}<{Kind}>").ToLowerInvariant();
}

/// <summary>A point or a direction. An engine's own vector type does as well.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Vec3 : IEquatable<Vec3> {
  public float X, Y, Z;

  public Vec3(float x, float y, float z) {
    X = x;
    Y = y;
    Z = z;
  }

  public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
  public override bool Equals(object other) => other is Vec3 vector && Equals(vector);
  public override int GetHashCode() => (X, Y, Z).GetHashCode();
  public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
}

/// <summary>An agent of one runtime. It goes stale at despawning.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Agent : IEquatable<Agent> {
  /// <summary>
  /// Small, and constant while the agent lives, so it can index the game's arrays.
  /// </summary>
  public readonly uint Index;
  public readonly uint Generation;

  public Agent(uint index, uint generation) {
    Index = index;
    Generation = generation;
  }

  public bool IsNull => Generation == 0;

  public static bool operator ==(Agent a, Agent b) => a.Equals(b);
  public static bool operator !=(Agent a, Agent b) => !a.Equals(b);
  public bool Equals(Agent other) => Index == other.Index && Generation == other.Generation;
  public override bool Equals(object other) => other is Agent agent && Equals(agent);
  public override int GetHashCode() => (int)(Index ^ (Generation << 20));
  public override string ToString() => IsNull ? "no agent" : $"agent {Index}";
}

/// <summary>A name that compares as one integer.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Symbol : IEquatable<Symbol> {
  /// <summary>The FNV-1a hash of its UTF-8; 0 for the empty name.</summary>
  public readonly ulong Id;

  public Symbol(string name) {
    if (name == null) throw new ArgumentNullException(nameof(name));
    byte[] utf8 = ArrayPool<byte>.Shared.Rent(Encoding.UTF8.GetMaxByteCount(name.Length));
    this = Of(utf8, 0, Encoding.UTF8.GetBytes(name, 0, name.Length, utf8, 0));
    ArrayPool<byte>.Shared.Return(utf8);
  }

  internal Symbol(ulong id) { Id = id; }

  internal static Symbol Of(byte[] utf8, int start, int length) {
    ulong id = length == 0 ? 0 : 0xCBF29CE484222325;
    for (int i = start; i < start + length; ++i) id = unchecked((id ^ utf8[i]) * 0x100000001B3);
    return new Symbol(id);
  }

  public static bool operator ==(Symbol a, Symbol b) => a.Id == b.Id;
  public static bool operator !=(Symbol a, Symbol b) => a.Id != b.Id;
  public bool Equals(Symbol other) => Id == other.Id;
  public override bool Equals(object other) => other is Symbol symbol && Equals(symbol);
  public override int GetHashCode() => Id.GetHashCode();
}

/// <summary>Names one run of one instruction.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Ticket : IEquatable<Ticket> {
  public readonly Agent Agent;
  public readonly uint Slot;
  public readonly uint Serial;

  public Ticket(Agent agent, uint slot, uint serial) {
    Agent = agent;
    Slot = slot;
    Serial = serial;
  }

  public bool Equals(Ticket other) =>
      Agent == other.Agent && Slot == other.Slot && Serial == other.Serial;
  public override bool Equals(object other) => other is Ticket ticket && Equals(ticket);
  public override int GetHashCode() => Agent.GetHashCode() ^ (int)(Slot * 31 + Serial * 961);
}

/// <summary>How an instruction ended.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Completion {
  public Ticket Ticket;
  public Status Status;

  public Completion(Ticket ticket, Status status) {
    Ticket = ticket;
    Status = status;
  }
}

[StructLayout(LayoutKind.Sequential)]
public struct Placement {
  public Agent Agent;
  public Vec3 Position;
  /// <summary>Zero sees all around.</summary>
  public Vec3 Facing;
}

[StructLayout(LayoutKind.Sequential)]
public struct Noise {
  public Vec3 Position;
  /// <summary>It falls to 0 at this many times a listener's range.</summary>
  public float Loudness;
  public Symbol Kind;
  /// <summary>An agent does not hear itself.</summary>
  public Agent Source;
}

}
