using System;
using System.Runtime.InteropServices;

namespace Wits {

// What agents know and sense.
public sealed unsafe partial class Runtime {
  readonly Packet _packet;

  /// <summary>Reads a key of any scope, as the agent sees it.</summary>
  public T Get<T>(Agent agent, Key<T> key) => GetCell(Living(agent), 0, key);

  /// <summary>Writes a key of any scope, at once.</summary>
  public void Set<T>(Agent agent, Key<T> key, T value) => SetCell(Living(agent), 0, key, value);

  /// <summary>Reads a global key, or that of a group.</summary>
  public T GetShared<T>(Key<T> key, int group = 0) => GetCell(default(Agent), group, key);

  public void SetShared<T>(Key<T> key, T value, int group = 0) =>
      SetCell(default(Agent), group, key, value);

  /// <summary>
  /// Reads <c>values[i]</c> for <c>agents[i]</c> in one call. A T must lie in memory as the key's
  /// type does: bool, int, an enum of ints, float, double, three floats, Symbol or Agent.
  /// </summary>
  public void GetMany<T>(ReadOnlySpan<Agent> agents, Key<T> key, Span<T> values) where T : struct {
    NativeColumn column = ColumnOf(key, agents.Length, values.Length, 1);
    fixed (Agent* who = &MemoryMarshal.GetReference(agents))
    fixed (byte* what = &MemoryMarshal.GetReference(MemoryMarshal.AsBytes(values))) {
      column.Agents = who;
      column.Values = what;
      Check(Native.wits_get_columns(Handle, &column, (UIntPtr)1));
    }
  }

  /// <summary>Writes likewise. If an agent is stale it throws, having written the others.</summary>
  public void SetMany<T>(ReadOnlySpan<Agent> agents, Key<T> key, ReadOnlySpan<T> values)
      where T : struct {
    NativeColumn column = ColumnOf(key, agents.Length, values.Length, 1);
    SetColumns(agents, &column, 1, MemoryMarshal.AsBytes(values));
  }

  /// <summary>
  /// Writes several keys in one visit: the rows have a value for each, agent by agent.
  /// </summary>
  public void SetRows<T>(ReadOnlySpan<Agent> agents, Key<T>[] keys, ReadOnlySpan<T> rows)
      where T : struct {
    if (keys == null) throw new ArgumentNullException(nameof(keys));
    if (keys.Length < 1 || keys.Length > MostKeysInRow) {
      throw new ArgumentOutOfRangeException(nameof(keys), $"a row has 1 to {MostKeysInRow} keys");
    }
    NativeColumn* columns = stackalloc NativeColumn[keys.Length];
    for (int i = 0; i < keys.Length; ++i) {
      columns[i] = ColumnOf(keys[i], agents.Length, rows.Length, keys.Length);
    }
    SetColumns(agents, columns, keys.Length, MemoryMarshal.AsBytes(rows));
  }

  /// <summary>Sets <c>position</c> and <c>facing</c> of agents that have senses or tags.</summary>
  public void Place(ReadOnlySpan<Placement> placements) {
    fixed (Placement* first = &MemoryMarshal.GetReference(placements)) {
      Check(Native.wits_place(Handle, first, (UIntPtr)placements.Length));
    }
  }

  /// <summary>Listeners hear it in the next step.</summary>
  public void MakeNoise(Noise noise) => Check(Native.wits_make_noises(Handle, &noise, (UIntPtr)1));

  /// <summary>Puts an event into the agent's mailbox.</summary>
  public void Send(Agent to, string name) => Send(to, name, (object)null);

  public void Send<T>(Agent to, string name, T value, Agent from = default(Agent)) =>
      Post(new NativeEvent { To = to, From = from }, name, value);

  /// <summary>To every agent whose brain declares the event.</summary>
  public void Broadcast(string name) => Broadcast(name, (object)null);

  public void Broadcast<T>(string name, T value) =>
      Post(new NativeEvent { Broadcast = CBool.True }, name, value);

  const int MostKeysInRow = 256;

  /// <summary>Room for one value. Callbacks, which may run at once, each have their own.</summary>
  internal Packet Packet => InCallback ? Stacks.Value.Packet : _packet;

  internal KeyInfo InfoOf<T>(Key<T> key) =>
      (key ?? throw new ArgumentNullException(nameof(key))).In(this);

  /// <summary>In a cell, the null agent would mean a shared key.</summary>
  static Agent Living(Agent agent) => agent.IsNull ? throw Refusal(ErrorCode.StaleAgent) : agent;

  T GetCell<T>(Agent agent, int group, Key<T> key) {
    var cell = new NativeCell { Key = InfoOf(key).Native, Agent = agent, Group = (uint)group };
    Check(Native.wits_get_cells(Handle, &cell, (UIntPtr)1));
    return Packing.Read<T>(&cell.Value, Packet);
  }

  void SetCell<T>(Agent agent, int group, Key<T> key, T value) {
    KeyInfo info = InfoOf(key);
    Packet packet = Packet;
    Packing.Pack(value, info.Type, packet);
    fixed (byte* bytes = packet.Bytes) {
      var cell = new NativeCell {
        Key = info.Native, Agent = agent, Group = (uint)group, Value = Packing.Of(packet, bytes),
      };
      Check(Native.wits_set_cells(Handle, &cell, (UIntPtr)1));
    }
  }

  NativeColumn ColumnOf<T>(Key<T> key, int agents, int values, int width) {
    KeyInfo info = InfoOf(key);
    Codec codec = Codec<T>.Plain;
    if (!codec.IsVerbatim || (info.Type != codec.Natural && info.Type != Kind.Any)) {
      throw WitsException.WrongType($"a {typeof(T).Name} does not lie in memory as a {info.Type}");
    }
    if (values != (long)agents * width) {
      throw new ArgumentException(
          $"{agents} agents need {(long)agents * width} values, not {values}");
    }
    return new NativeColumn {
      Key = info.Native,
      Count = (UIntPtr)agents,
      ValueStride = (UIntPtr)(width * Packet.SizeOf(codec.Natural.Kind)),
      Kind = codec.Natural.Kind,
    };
  }

  void SetColumns(ReadOnlySpan<Agent> agents, NativeColumn* columns, int count,
                  ReadOnlySpan<byte> rows) {
    fixed (Agent* who = &MemoryMarshal.GetReference(agents))
    fixed (byte* what = &MemoryMarshal.GetReference(rows)) {
      for (int i = 0; i < count; ++i) {
        columns[i].Agents = who;
        columns[i].Values = what + i * Packet.SizeOf(columns[i].Kind);
      }
      Check(Native.wits_set_columns(Handle, columns, (UIntPtr)count));
    }
  }

  void Post<T>(NativeEvent message, string name, T value) {
    ExpectOpen();
    message.Name = new Symbol(name);
    Packet packet = Packet;
    Packing.Pack(value, value == null ? Kind.Any : TypeOfEvent(name), packet);
    fixed (byte* bytes = packet.Bytes) {
      message.Value = Packing.Of(packet, bytes);
      Check(Native.wits_send(Handle, &message, (UIntPtr)1));
    }
  }

  /// <summary>
  /// What all brains that declare it agree on, so that an enum can become a symbol.
  /// </summary>
  KeyType TypeOfEvent(string name) {
    KeyType agreed = Kind.None;
    foreach (Brain brain in _brains) {
      if (!brain.Events.TryGetValue(name, out KeyType type) || type == Kind.None) continue;
      agreed = agreed == Kind.None || agreed == type ? type : Kind.Any;
    }
    return agreed == Kind.None ? Kind.Any : agreed;
  }
}

}
