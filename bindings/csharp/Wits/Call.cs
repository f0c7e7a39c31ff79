using System;

namespace Wits {

/// <summary>
/// What a callback is given. It is good on that thread, until the callback returns.
/// </summary>
public unsafe struct Call {
  readonly CallStack _stack;
  readonly long _serial;
  readonly NativeCall* _native;

  internal Call(CallStack stack, NativeCall* native) {
    _stack = stack;
    _serial = stack.Present;
    _native = native;
  }

  /// <summary>Null in a condition.</summary>
  public Agent Agent => Pointer->Agent;
  /// <summary>True on the first tick of a run.</summary>
  public bool Starting => Pointer->Starting == CBool.True;
  /// <summary>Simulated seconds.</summary>
  public double Time => Pointer->Time;
  /// <summary>This step's length times the agent's interval.</summary>
  public double DeltaTime => Pointer->Dt;
  /// <summary>For <see cref="Hooks.OnEnd"/>: how it ended.</summary>
  public Status Status => Pointer->Status;

  NativeCall* Pointer =>
      _stack != null && _stack.Thread == Environment.CurrentManagedThreadId &&
              _stack.Present == _serial
          ? _native
          : throw new WitsException(ErrorCode.StaleHandle, "a Call is good only in its callback");

  public T Argument<T>(int index) {
    NativeCall* call = Pointer;
    if (index < 0) throw new ArgumentOutOfRangeException(nameof(index));
    if (index < (int)call->ArgumentCount && call->Arguments != null) {
      return Packing.Read<T>(call->Arguments + index, _stack.Packet);
    }
    NativeValue value;
    Check(Native.wits_call_argument(call, (UIntPtr)index, &value));
    return Packing.Read<T>(&value, _stack.Packet);
  }

  public T Get<T>(Key<T> key) {
    NativeValue value;
    Check(Native.wits_call_get(Pointer, _stack.Runtime.InfoOf(key).Native, &value));
    return Packing.Read<T>(&value, _stack.Packet);
  }

  public void Set<T>(Key<T> key, T value) {
    NativeCall* call = Pointer;
    KeyInfo info = _stack.Runtime.InfoOf(key);
    Packing.Pack(value, info.Type, _stack.Packet);
    fixed (byte* bytes = _stack.Packet.Bytes) {
      NativeValue native = Packing.Of(_stack.Packet, bytes);
      Check(Native.wits_call_set(call, info.Native, &native));
    }
  }

  /// <summary>The next number in [0, 1) of the agent's own random stream.</summary>
  public double Random() {
    double number;
    Check(Native.wits_call_random(Pointer, &number));
    return number;
  }

  /// <summary>
  /// Return this from an action: it is running, and is next called after that long.
  /// </summary>
  public Status SleepSeconds(double seconds) =>
      Native.wits_call_sleep_seconds(Pointer, seconds);

  internal Status Return<T>(T value) {
    Packing.Pack(value, Codec<T>.Plain.Natural, _stack.Packet);
    fixed (byte* bytes = _stack.Packet.Bytes) {
      NativeValue native = Packing.Of(_stack.Packet, bytes);
      Check(Native.wits_call_return(Pointer, &native));
    }
    return Status.Success;
  }

  static void Check(ErrorCode code) {
    if (code != ErrorCode.None) throw Runtime.Refusal(code);
  }
}

/// <summary>The callbacks of one runtime on one thread. An argument may call another.</summary>
internal sealed class CallStack {
  public readonly Runtime Runtime;
  public readonly Packet Packet;
  public readonly int Thread = Environment.CurrentManagedThreadId;
  /// <summary>The number of the innermost call; 0 outside all.</summary>
  public long Present;
  public long Latest;

  public CallStack(Runtime runtime) {
    Runtime = runtime;
    Packet = new Packet(new Lexicon(runtime));
  }
}

/// <summary>The game's functions for one action.</summary>
internal sealed unsafe class Callback {
  public enum Moment { Run, Prerequisite, End, Halt }

  readonly Runtime _runtime;
  readonly string _name;
  readonly Func<Call, Status> _run;
  readonly Hooks _hooks;

  public Callback(Runtime runtime, string name, Func<Call, Status> run, Hooks hooks = null) {
    _runtime = runtime;
    _name = name;
    _run = run ?? throw new ArgumentNullException(nameof(run));
    _hooks = hooks;
  }

  /// <summary>
  /// After an exception it gives <paramref name="failure"/>, and reports a fault.
  /// </summary>
  public int Invoke(Moment moment, NativeCall* native, int failure) {
    CallStack stack = _runtime.Stacks.Value;
    long outer = stack.Present;
    stack.Present = ++stack.Latest;
    try {
      var call = new Call(stack, native);
      if (moment == Moment.Run) return (int)_run(call);
      if (moment == Moment.Prerequisite) return (int)_hooks.Prerequisite(call);
      (moment == Moment.End ? _hooks.OnEnd : _hooks.OnHalt)(call);
      return 0;
    } catch (Exception exception) {
      _runtime.NoteThrown(exception);
      using (var texts = new Utf8()) {
        Native.wits_call_fault(native,
                               texts.Message($"'{_name}' threw {exception.GetType().Name}"));
      }
      return failure;
    } finally {
      stack.Present = outer;
    }
  }
}

}
