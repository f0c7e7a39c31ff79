using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Wits {

/// <summary>
/// See docs/embedding.md, docs/jobs.md and docs/rules.md. Null means the default.
/// </summary>
public sealed class RuntimeOptions {
  public ulong Seed;
  /// <summary>How many share a step, the caller's included. Results never depend on it.</summary>
  public int Threads = 1;
  /// <summary>Whether nothing blocks the view. Vision asks it from any thread of a step.</summary>
  public Func<Vec3, Vec3, bool> LineOfSight;
  /// <summary>The budget of jobs, such as planning, in units of a few nanoseconds.</summary>
  public ulong? WorkPerStep;
  /// <summary>Above 0, jobs get this much wall time, and no step waits for the solver.</summary>
  public double SecondsPerStep;
  public int? SolverWorkers;
  /// <summary>Solves rules on threads: for trusted programs, where no process can start.</summary>
  public bool SolverInProcess;
  /// <summary>A folder that gets the facts of each decision of a rule brain.</summary>
  public string KeepFacts;
}

/// <summary>
/// Holds brains and agents, and steps them. One thread at a time uses it, and runtimes share
/// nothing. Its native memory is freed only by <see cref="Dispose"/>.
/// </summary>
public sealed unsafe partial class Runtime : IDisposable {
  readonly List<GCHandle> _kept = new List<GCHandle>();
  readonly List<Brain> _brains = new List<Brain>();
  readonly List<Agent> _despawned = new List<Agent>();
  readonly InstructionList _instructions;
  readonly IntPtr _user;
  NativeInstance* _instance;
  Handle _handle;
  NativeFrame _frame;
  Diagnostic[] _faults = Array.Empty<Diagnostic>();
  Exception _thrown;

  internal readonly ThreadLocal<CallStack> Stacks;
  /// <summary>By the symbol's id. Callbacks add to it from any thread.</summary>
  internal readonly ConcurrentDictionary<ulong, string> Spellings =
      new ConcurrentDictionary<ulong, string>();
  internal readonly Dictionary<int, string> ActionNames = new Dictionary<int, string>();
  internal readonly Lexicon Lexicon;
  internal readonly Func<Vec3, Vec3, bool> LineOfSight;
  /// <summary>Knows the objects that entities stand for, if there is one.</summary>
  internal World World;

  public Runtime(RuntimeOptions options = null) {
    options = options ?? new RuntimeOptions();
    _instructions = new InstructionList(this);
    Stacks = new ThreadLocal<CallStack>(() => new CallStack(this));
    Lexicon = new Lexicon(this);
    _packet = new Packet(Lexicon);
    LineOfSight = options.LineOfSight;
    NativeRuntimeDesc desc = Describe(options);
    _instance = (NativeInstance*)Marshal.AllocHGlobal(sizeof(NativeInstance));
    *_instance = default(NativeInstance);
    try {
      Check(Native.wits_open(_instance));
      desc.User = _user = Keep(this);
      Handle handle;
      using (var texts = new Utf8()) {
        desc.KeepFacts = texts.Optional(options.KeepFacts);
        Check(Native.wits_create_runtime(_instance, &desc, &handle));
      }
      _handle = handle;
      Actions = new Actions(this);
    } catch {
      Dispose();
      throw;
    }
  }

  public Actions Actions { get; }
  public bool IsDisposed => _instance == null;
  /// <summary>Steps completed.</summary>
  public ulong Tick => Opened._frame.Tick;
  /// <summary>Simulated seconds.</summary>
  public double Time => Opened._frame.Time;
  /// <summary>What the last step has the game start and stop.</summary>
  public InstructionList Instructions => Opened._instructions;
  /// <summary>The agents that brains despawned in the last step.</summary>
  public IReadOnlyList<Agent> Despawned => Opened._despawned;
  /// <summary>
  /// What went wrong in the last step. The node concerned failed, and all else went on.
  /// </summary>
  public IReadOnlyList<Diagnostic> Faults => Opened._faults;

  /// <summary>Equal for equal histories, on any number of threads and from any language.</summary>
  public ulong StateHash() {
    ulong hash;
    Check(Native.wits_state_hash(Handle, &hash));
    return hash;
  }

  /// <summary>Loads a YAML, XML or Turtle file, or throws with all of its problems.</summary>
  /// <param name="path">The files that it names are relative to it.</param>
  /// <param name="files">By default the disk.</param>
  public Brain LoadBrain(string path, Files files = null) {
    var brain = new Brain(Opened, path, files);
    _brains.Add(brain);
    return brain;
  }

  /// <summary>A new agent, which first decides in the next step.</summary>
  public Agent Spawn(Brain brain) {
    Agent agent;
    Spawn(brain, new Span<Agent>(&agent, 1));
    return agent;
  }

  /// <summary>Fills <paramref name="agents"/> with new ones.</summary>
  public void Spawn(Brain brain, Span<Agent> agents) {
    fixed (Agent* first = &MemoryMarshal.GetReference(agents)) {
      Check(Native.wits_spawn(Handle, HandleOf(brain), first, (UIntPtr)agents.Length));
    }
  }

  /// <summary>Halts whatever it runs. The next step lists the stops of its instructions.</summary>
  public void Despawn(Agent agent) => Despawn(new ReadOnlySpan<Agent>(&agent, 1));

  public void Despawn(ReadOnlySpan<Agent> agents) {
    fixed (Agent* first = &MemoryMarshal.GetReference(agents)) {
      CheckWithCallbacks(Native.wits_despawn(Handle, first, (UIntPtr)agents.Length));
    }
  }

  public bool IsAlive(Agent agent) => Native.wits_alive(Handle, agent) == CBool.True;

  /// <summary>What its root gave last; null before its first tick.</summary>
  public Status? StatusOf(Agent agent) {
    Status status;
    Check(Native.wits_status_of(Handle, &agent, (UIntPtr)1, &status));
    return status < 0 ? (Status?)null : status;
  }

  /// <summary>The agent decides only every so many steps, 1 to 255.</summary>
  public void SetInterval(Agent agent, int steps) =>
      Check(Native.wits_set_intervals(Handle, &agent, (UIntPtr)1, (uint*)&steps));

  /// <summary>
  /// Advances the clock and lets every agent that needs to decide. If a callback threw, its node
  /// failed, the step was completed, and this throws with that exception inside.
  /// </summary>
  public void Step(double seconds) {
    Handle handle = Handle;
    // The step frees their arguments, and its callbacks might still ask for them.
    if (!InCallback) _instructions.Clear();
    ErrorCode code = Native.wits_step(handle, seconds);
    if (code != ErrorCode.InCallback) ReadFrame();
    CheckWithCallbacks(code);
  }

  /// <summary>Reports how an instruction ended. False if it was stopped meanwhile.</summary>
  public bool Complete(Ticket ticket, Status status) {
    var completion = new Completion(ticket, status);
    return Complete(new ReadOnlySpan<Completion>(&completion, 1));
  }

  /// <summary>The same for many. False if any was stopped meanwhile; the others count.</summary>
  public bool Complete(ReadOnlySpan<Completion> completions) {
    fixed (Completion* first = &MemoryMarshal.GetReference(completions)) {
      ErrorCode code = Native.wits_complete(Handle, first, (UIntPtr)completions.Length);
      if (code != ErrorCode.StaleTicket) Check(code);
      return code == ErrorCode.None;
    }
  }

  /// <summary>Ends all that it holds, Studio too. No action is halted.</summary>
  public void Dispose() {
    if (IsDisposed) return;
    ErrorCode code = Native.wits_close(_instance);
    if (code == ErrorCode.InCallback) throw Refusal(code);
    _instructions.Clear();
    Marshal.FreeHGlobal((IntPtr)_instance);
    _instance = null;
    foreach (GCHandle kept in _kept) kept.Free();
    Stacks.Dispose();
  }

  internal NativeInstance* Instance => Opened._instance;
  internal Handle Handle => Opened._handle;

  Runtime Opened => IsDisposed ? throw new ObjectDisposedException(nameof(Runtime)) : this;

  internal void ExpectOpen() {
    if (IsDisposed) throw new ObjectDisposedException(nameof(Runtime));
  }

  /// <summary>A pointer by which native code can give the object back.</summary>
  internal IntPtr Keep(object target) {
    var kept = GCHandle.Alloc(target);
    _kept.Add(kept);
    return GCHandle.ToIntPtr(kept);
  }

  internal void NoteThrown(Exception exception) =>
      Interlocked.CompareExchange(ref _thrown, exception, null);

  internal static WitsException Refusal(ErrorCode code) =>
      new WitsException(code, Utf8.Read(Native.wits_error_text(code)));

  internal void Check(ErrorCode code) {
    if (code != ErrorCode.None) throw Failure(code);
  }

  internal Diagnostic[] LatestDiagnostics() {
    NativeDiagnostic* diagnostics;
    UIntPtr count;
    Native.wits_diagnostics(Instance, &diagnostics, &count);
    return Diagnostic.Read(diagnostics, count);
  }

  /// <summary>A call from a callback leaves the instance's message as it was.</summary>
  WitsException Failure(ErrorCode code) {
    if (code == ErrorCode.InCallback || InCallback) return Refusal(code);
    string message = Utf8.Read(Native.wits_message(_instance)).TrimEnd('\n');
    if (message.Length == 0) return Refusal(code);
    return new WitsException(code, message, null,
                             code == ErrorCode.Diagnostics ? LatestDiagnostics() : null);
  }

  bool InCallback => Stacks.IsValueCreated && Stacks.Value.Present != 0;

  void CheckWithCallbacks(ErrorCode code) {
    if (_thrown != null && code != ErrorCode.InCallback) {
      Exception thrown = Interlocked.Exchange(ref _thrown, null);
      throw new WitsException(ErrorCode.Callback, "a callback threw: " + thrown.Message, thrown);
    }
    Check(code);
  }

  Handle HandleOf(Brain brain) =>
      (brain ?? throw new ArgumentNullException(nameof(brain))).HandleIn(this);

  /// <summary>After every call that may have moved the frame's arrays.</summary>
  void ReadFrame() {
    NativeFrame frame;
    _instructions.Clear();
    Check(Native.wits_read_frame(_handle, &frame, (UIntPtr)sizeof(NativeFrame)));
    _frame = frame;
    _instructions.Fill(frame.Instructions, frame.InstructionCount, frame.Arguments);
    _faults = Diagnostic.Read(frame.Faults, frame.FaultCount);
    _despawned.Clear();
    for (int i = 0; i < (int)frame.DespawnedCount; ++i) _despawned.Add(frame.Despawned[i]);
  }

  static NativeRuntimeDesc Describe(RuntimeOptions options) {
    if (options.Threads < 1 || options.SolverWorkers < 1) {
      throw new ArgumentOutOfRangeException(nameof(options), "threads and workers count from 1");
    }
    NativeRuntimeDesc desc;
    Native.wits_default_runtime_desc(&desc, (UIntPtr)sizeof(NativeRuntimeDesc));
    desc.Seed = options.Seed;
    desc.Threads = (uint)options.Threads;
    desc.LineOfSight = options.LineOfSight == null ? IntPtr.Zero : Callbacks.Sight;
    desc.WorkPerStep = options.WorkPerStep ?? desc.WorkPerStep;
    desc.SecondsPerStep = options.SecondsPerStep;
    desc.SolverWorkers = (uint?)options.SolverWorkers ?? desc.SolverWorkers;
    desc.SolverInProcess = options.SolverInProcess ? CBool.True : CBool.False;
    return desc;
  }
}

}
