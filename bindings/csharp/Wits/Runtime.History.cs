using System;
using System.Collections.Generic;
using System.Linq;

namespace Wits {

/// <summary>What came back from a save.</summary>
public sealed class Loaded {
  internal Loaded() {}

  /// <summary>Those that were in flight. Start them again, and complete them as usual.</summary>
  public InstructionList Instructions { get; internal set; }
  public byte[] HostData { get; internal set; }
  /// <summary>The new one, from <see cref="Runtime.LoadAgent"/>.</summary>
  public Agent Agent { get; internal set; }
  /// <summary>What edited brains could not take over.</summary>
  public IReadOnlyList<Diagnostic> Warnings { get; internal set; }
}

/// <summary>A runtime's whole state, in memory, for rollback.</summary>
public sealed class Snapshot : IDisposable {
  readonly Runtime _runtime;
  bool _disposed;

  internal Handle Handle;
  /// <summary>How many reloads came before it.</summary>
  internal int Reloads;

  internal Snapshot(Runtime runtime) { _runtime = runtime; }

  public void Dispose() {
    if (!_disposed && !_runtime.IsDisposed) _runtime.Check(Native.wits_destroy_snapshot(Handle));
    _disposed = true;
  }

  internal Handle HandleIn(Runtime runtime) {
    if (_disposed) throw new ObjectDisposedException(nameof(Snapshot));
    if (runtime == _runtime) return Handle;
    throw new WitsException(ErrorCode.StaleHandle, "the snapshot is another runtime's");
  }
}

// Saves, rollback and hot reload: see docs/saving.md.
public sealed unsafe partial class Runtime {
  int _reloads;

  /// <param name="into">An earlier one, whose room is used again.</param>
  public Snapshot TakeSnapshot(Snapshot into = null) {
    into = into ?? new Snapshot(this);
    Handle snapshot = into.HandleIn(this);
    Check(Native.wits_take_snapshot(Handle, &snapshot));
    into.Handle = snapshot;
    into.Reloads = _reloads;
    return into;
  }

  /// <summary>
  /// No action is halted: the game restores its own side. A snapshot from before a reload is stale,
  /// because its agents' brains are gone.
  /// </summary>
  public void Restore(Snapshot snapshot) {
    if (snapshot == null) throw new ArgumentNullException(nameof(snapshot));
    Handle handle = snapshot.HandleIn(this);
    if (snapshot.Reloads != _reloads) {
      throw new WitsException(ErrorCode.StaleHandle, "the snapshot is from before a reload");
    }
    Check(Native.wits_restore(Handle, handle));
    ReadFrame();
  }

  /// <summary>The whole state, as bytes that are the same on every machine.</summary>
  /// <param name="hostData">The game's own, which comes back from loading.</param>
  public byte[] Save(byte[] hostData = null) {
    NativeText save;
    fixed (byte* data = hostData) {
      Check(Native.wits_save_runtime(Handle, new NativeText(data, hostData?.Length ?? 0), &save));
    }
    return save.ToArray();
  }

  /// <summary>One agent's own and published keys, and all that it runs.</summary>
  public byte[] SaveAgent(Agent agent, byte[] hostData = null) {
    NativeText save;
    fixed (byte* data = hostData) {
      var text = new NativeText(data, hostData?.Length ?? 0);
      Check(Native.wits_save_agent(Handle, agent, text, &save));
    }
    return save.ToArray();
  }

  /// <summary>
  /// Replaces the state. Agents get their handles back, and their brains by name from those that
  /// were loaded. After an exception all is as it was.
  /// </summary>
  public Loaded Load(byte[] save) => Load(save, Array.Empty<Brain>());

  /// <summary>No other brain of their names is offered than those that are in use.</summary>
  internal Loaded Load(byte[] save, Brain[] inUse) {
    IEnumerable<Brain> others =
        _brains.Where(brain => inUse.All(used => used.Name != brain.Name)).Reverse();
    Handle[] brains = inUse.Concat(others).Select(HandleOf).ToArray();
    NativeLoaded loaded;
    fixed (byte* bytes = save)
    fixed (Handle* first = brains) {
      Check(Native.wits_load_runtime(Handle, TextOf(save, bytes), first, (UIntPtr)brains.Length,
                                     &loaded, (UIntPtr)sizeof(NativeLoaded)));
    }
    return Resume(&loaded);
  }

  /// <summary>Adds the saved agent, under a new handle.</summary>
  public Loaded LoadAgent(byte[] save, Brain brain) {
    NativeLoaded loaded;
    fixed (byte* bytes = save) {
      Check(Native.wits_load_agent(Handle, TextOf(save, bytes), HandleOf(brain), &loaded,
                                   (UIntPtr)sizeof(NativeLoaded)));
    }
    return Resume(&loaded);
  }

  /// <summary>What the game saved beside the state, for when it needs that first.</summary>
  public byte[] HostDataOf(byte[] save) {
    NativeText data;
    fixed (byte* bytes = save) {
      Check(Native.wits_host_data_of(Instance, TextOf(save, bytes), &data));
      return data.ToArray();
    }
  }

  /// <summary>
  /// Replaces the file in one move: it holds the old save or the new, whatever happens.
  /// </summary>
  public void WriteSave(string path, byte[] save) {
    using (var texts = new Utf8())
    fixed (byte* bytes = save) {
      Check(Native.wits_write_save(Instance, texts.Required(path, nameof(path)),
                                   TextOf(save, bytes)));
    }
  }

  /// <summary>
  /// Reads the brains' files again and moves their agents over. It gives warnings of what had to be
  /// halted. After an exception the earlier brains run on.
  /// </summary>
  public IReadOnlyList<Diagnostic> Reload(params Brain[] brains) {
    brains = (brains ?? throw new ArgumentNullException(nameof(brains))).Distinct().ToArray();
    Handle[] earlier = brains.Select(HandleOf).ToArray();
    var edited = new Handle[brains.Length];
    var warnings = new Diagnostic[brains.Length][];
    int compiled = 0;
    try {
      for (; compiled < brains.Length; ++compiled) {
        edited[compiled] = brains[compiled].Compile(out warnings[compiled]);
      }
      fixed (Handle* from = earlier, to = edited) {
        Check(Native.wits_reload(Handle, from, to, (UIntPtr)brains.Length));
      }
    } catch {
      while (compiled > 0) Native.wits_destroy_brain(edited[--compiled]);
      throw;
    }
    ++_reloads;
    Diagnostic[] losses = LatestDiagnostics();
    for (int i = 0; i < brains.Length; ++i) brains[i].Become(edited[i], warnings[i]);
    ReadFrame();
    CheckWithCallbacks(ErrorCode.None);
    return losses;
  }

  /// <summary>Whether the agent lives, and has this brain.</summary>
  internal bool Runs(Agent agent, Brain brain) {
    Handle its;
    return Native.wits_brain_of(Handle, agent, &its) == ErrorCode.None &&
           its.Id == HandleOf(brain).Id;
  }

  static NativeText TextOf(byte[] save, byte* pinned) =>
      new NativeText(pinned, (save ?? throw new ArgumentNullException(nameof(save))).Length);

  Loaded Resume(NativeLoaded* native) {
    var loaded = new Loaded {
      Instructions = new InstructionList(this),
      HostData = native->HostData.ToArray(),
      Agent = native->Agent,
    };
    loaded.Instructions.Fill(native->Instructions, native->InstructionCount, native->Arguments);
    loaded.Instructions.OwnArguments(native->ArgumentCount);
    loaded.Warnings = LatestDiagnostics();
    ReadFrame();
    return loaded;
  }
}

}
