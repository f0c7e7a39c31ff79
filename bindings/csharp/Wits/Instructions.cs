using System;
using System.Runtime.CompilerServices;

namespace Wits {

/// <summary>An order to start or to stop an action. It is good until the next step.</summary>
public unsafe struct Instruction {
  readonly InstructionList _list;
  readonly int _edition;
  readonly int _index;

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  internal Instruction(InstructionList list, int index) {
    _list = list;
    _edition = list.Edition;
    _index = index;
  }

  /// <summary>Otherwise it is a stop.</summary>
  public bool IsStart => Items[_index].Order == 0;
  /// <summary>Keep it, to report the result with.</summary>
  public Ticket Ticket => Items[_index].Ticket;
  public Agent Agent => Items[_index].Ticket.Agent;
  /// <summary>See <see cref="Actions.IdOf"/>.</summary>
  public int Action => (int)Items[_index].Action;
  public string Name => _list.NameOf(Action);
  /// <summary>One for each parameter, in order; none for a stop.</summary>
  public int ArgumentCount => (int)Items[_index].ArgumentCount;

  NativeInstruction[] Items {
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    get => _list != null && _list.Edition == _edition ? _list.Items : throw Stale();
  }

  /// <summary>An argument, as any type that a key of its type can be read as.</summary>
  public T Argument<T>(int index) {
    T value = default(T);
    Codec<T>.Plain.TakeWhole(ref value, Pack(index));
    return value;
  }

  /// <summary>An argument that is an int, a float or a double, by the quickest way.</summary>
  public double Number(int index) => _list.Number(Position(index));

  internal Packet Pack(int index) {
    int position = Position(index);
    return _list.Pack(position);
  }

  [MethodImpl(MethodImplOptions.AggressiveInlining)]
  int Position(int index) {
    ref NativeInstruction native = ref Items[_index];
    if ((uint)index >= native.ArgumentCount) throw new ArgumentOutOfRangeException(nameof(index));
    return (int)native.FirstArgument + index;
  }

  static WitsException Stale() =>
      new WitsException(ErrorCode.StaleHandle, "an Instruction is good only until the next step");
}

/// <summary>
/// Instructions in order. An agent's stops of earlier ones come before its starts.
/// </summary>
public sealed unsafe class InstructionList {
  readonly Runtime _runtime;
  NativeValue* _arguments;
  Packet[] _ownArguments;

  internal NativeInstruction[] Items = new NativeInstruction[0];
  /// <summary>Counts up whenever the runtime's arguments may have moved.</summary>
  internal int Edition;

  internal InstructionList(Runtime runtime) { _runtime = runtime; }

  public int Count { get; private set; }

  public Instruction this[int index] {
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    get {
      if ((uint)index >= (uint)Count) throw new ArgumentOutOfRangeException(nameof(index));
      return new Instruction(this, index);
    }
  }

  public Enumerator GetEnumerator() => new Enumerator(this);

  public struct Enumerator {
    readonly InstructionList _list;
    int _next;

    internal Enumerator(InstructionList list) {
      _list = list;
      _next = 0;
    }

    public Instruction Current => _list[_next - 1];
    public bool MoveNext() => _next++ < _list.Count;
  }

  internal void Clear() {
    ++Edition;
    Count = 0;
  }

  internal void Fill(NativeInstruction* instructions, UIntPtr count, NativeValue* arguments) {
    ++Edition;
    Count = (int)count;
    if (Count > Items.Length) Items = new NativeInstruction[2 * Count];
    long size = Count * (long)sizeof(NativeInstruction);
    fixed (NativeInstruction* items = Items) Buffer.MemoryCopy(instructions, items, size, size);
    _arguments = arguments;
  }

  /// <summary>Copies the arguments, so that the list lasts.</summary>
  internal void OwnArguments(UIntPtr count) {
    _ownArguments = new Packet[(int)count];
    for (int i = 0; i < _ownArguments.Length; ++i) {
      Packing.Copy(_arguments + i, _ownArguments[i] = new Packet(_runtime.Lexicon));
    }
    _arguments = null;
  }

  internal string NameOf(int action) => _runtime.ActionNames[action];

  internal Packet Pack(int position) {
    if (_ownArguments != null) return _ownArguments[position];
    Packet packet = _runtime.Packet;
    Packing.Copy(_arguments + position, packet);
    return packet;
  }

  internal double Number(int position) {
    if (_arguments != null) {
      NativeValue* value = _arguments + position;
      Kind kind = value->Type.Kind;
      if (kind >= Kind.Int && kind <= Kind.Double && value->Type.Shape == Shape.Single) {
        return value->Number;
      }
    }
    double number = 0;
    Codec<double>.Plain.TakeWhole(ref number, Pack(position));
    return number;
  }
}

}
