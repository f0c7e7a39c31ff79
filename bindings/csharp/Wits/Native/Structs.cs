using System;
using System.Runtime.InteropServices;

// The structs of wits.h. A test has the C compiler compare each field with the header's.
#pragma warning disable 649  // Native code fills them in.

namespace Wits {

/// <summary>C's one-byte bool, which needs no marshalling.</summary>
internal enum CBool : byte { False, True }

internal enum Form : uint { Instruction, Callback, Instant, Condition, Batched, Function }

internal unsafe struct NativeInstance {
  public fixed ulong Opaque[4];
}

/// <summary>Of actions, a brain, a runtime or a snapshot.</summary>
internal unsafe struct Handle {
  public NativeInstance* Instance;
  public ulong Id;
}

internal unsafe struct NativeText {
  public byte* Data;
  public UIntPtr Size;

  public NativeText(byte* data, int size) {
    Data = data;
    Size = (UIntPtr)size;
  }

  public byte[] ToArray() => new ReadOnlySpan<byte>(Data, checked((int)Size)).ToArray();
}

internal unsafe struct NativeLocation {
  public byte* File;
  public uint Line, Column;
}

internal unsafe struct NativeDiagnostic {
  public NativeLocation Where;
  public byte* Message, Hint, Text;
  public uint Severity, Reserved;
}

[StructLayout(LayoutKind.Explicit, Size = 24)]
internal unsafe struct NativeValue {
  [FieldOffset(0)] public KeyType Type;
  [FieldOffset(4)] public uint Size;
  [FieldOffset(8)] public double Number;
  [FieldOffset(8)] public uint Count;
  [FieldOffset(12)] public uint Columns;
  [FieldOffset(16)] public byte* Data;
}

internal struct NativeKey {
  public Handle Brain;
  public uint Index, Reserved;
}

internal unsafe struct NativeParameter {
  public byte* Name, Fallback;
  public KeyType Type;
  public byte Direction;
  public CBool Optional;
  public uint Reserved;
}

internal unsafe struct NativeBrainDesc {
  public UIntPtr Size;
  public Handle Actions;
  public byte* Path;
  public NativeText Text;
  public IntPtr Read, User;
  public byte* Name, Root;
  public IntPtr Tags;
  public UIntPtr TagCount;
  public IntPtr Keys;
  public UIntPtr KeyCount;
  public IntPtr Events;
  public UIntPtr EventCount;
  public IntPtr Behaviors;
  public UIntPtr BehaviorCount;
  public IntPtr Faculties;
  public UIntPtr FacultyCount;
  public uint Flags, Reserved;
}

internal unsafe struct NativeKeyInfo {
  public byte* Name;
  public NativeKey Key;
  public NativeValue Initial;
  public NativeLocation Where;
  public KeyType Type;
  public Scope Scope;
  public CBool Internal;
  public uint Reserved;
}

internal unsafe struct NativeActionInfo {
  public byte* Name;
  public NativeParameter* Parameters;
  public UIntPtr ParameterCount;
  public uint Id;
  public Form Form;
  public uint MinChildren, MaxChildren;
  public KeyType Result;
  public CBool Declared;
  public fixed byte Reserved[5];
}

internal unsafe struct NativeSymbolInfo {
  public Symbol Symbol;
  public byte* Name;
}

internal unsafe struct NativeEventDeclaration {
  public byte* Name;
  public KeyType Type;
  public ushort Reserved;
  public uint Capacity;
}

internal unsafe struct NativeBrainInfo {
  public byte* Name;
  public NativeKeyInfo* Keys;
  public UIntPtr KeyCount;
  public NativeActionInfo* Actions;
  public UIntPtr ActionCount;
  public NativeEventDeclaration* Events;
  public UIntPtr EventCount;
  public IntPtr Nodes;
  public UIntPtr NodeCount;
  public NativeSymbolInfo* Symbols;
  public UIntPtr SymbolCount;
}

internal unsafe struct NativeCall {
  public IntPtr User, State;
  public NativeValue* Arguments;
  public UIntPtr ArgumentCount, ChildCount;
  public Agent Agent;
  public ulong Tick;
  public double Time, Dt;
  public CBool Starting;
  public fixed byte Reserved[3];
  public Status Status;
}

internal unsafe struct NativeActionDesc {
  public UIntPtr Size;
  public byte* Name;
  public NativeParameter* Parameters;
  public UIntPtr ParameterCount;
  public IntPtr User, Run, Update, Prerequisite, OnEnd, OnHalt, OnLoad, InitialState;
  public uint StateSize, StateVersion;
  public Form Form;
  public uint MinChildren, MaxChildren;
  public KeyType Result;
  public CBool KeepState, Pure;
}

internal unsafe struct NativeEvent {
  public Symbol Name;
  public NativeValue Value;
  public Agent To, From;
  public CBool Broadcast;
  public fixed byte Reserved[7];
}

internal unsafe struct NativeRuntimeDesc {
  public UIntPtr Size;
  public IntPtr User, RunTasks, Allocate, Deallocate, Log, LineOfSight;
  public byte* KeepFacts;
  public ulong Seed, WorkPerStep;
  public double SecondsPerStep;
  public ulong SolverMaxMemoryBytes;
  public uint Threads, LongJobs, SolverWorkers;
  public CBool CacheJobs, SolverInProcess;
  public fixed byte Reserved[2];
}

internal struct NativeInstruction {
  public Ticket Ticket;
  public uint Order, Action, FirstArgument, ArgumentCount;
}

internal unsafe struct NativeFrame {
  public ulong Tick;
  public double Time;
  public UIntPtr AgentCount;
  public NativeInstruction* Instructions;
  public UIntPtr InstructionCount;
  public NativeValue* Arguments;
  public UIntPtr ArgumentCount;
  public IntPtr Spawned;
  public UIntPtr SpawnedCount;
  public Agent* Despawned;
  public UIntPtr DespawnedCount;
  public NativeDiagnostic* Faults;
  public UIntPtr FaultCount;
  public IntPtr Trace;
  public UIntPtr TraceCount;
}

internal unsafe struct NativeColumn {
  public NativeKey Key;
  public Agent* Agents;
  public byte* Values;
  public UIntPtr Count, AgentStride, ValueStride;
  public Kind Kind;
  public fixed byte Reserved[7];
}

internal struct NativeCell {
  public NativeKey Key;
  public Agent Agent;
  public uint Group, Reserved;
  public NativeValue Value;
}

internal unsafe struct NativeLoaded {
  public NativeInstruction* Instructions;
  public UIntPtr InstructionCount;
  public NativeValue* Arguments;
  public UIntPtr ArgumentCount;
  public NativeText HostData;
  public Agent Agent;
}

internal unsafe struct NativeRecorderDesc {
  public UIntPtr Size;
  public byte* Path;
  public NativeText About;
  public IntPtr HostData, User;
  public double KeepSeconds;
  public uint KeyframeSteps, Reserved;
}

internal unsafe struct NativeStudioDesc {
  public UIntPtr Size;
  public byte* Name, Folder;
  public IntPtr Reload, User;
  public int Port;
  public uint Reserved;
}

}
