using System;

namespace Wits {

/// <summary>A parameter of an action, a condition or a function.</summary>
public sealed class Parameter {
  /// <param name="name">As brain files spell it.</param>
  /// <param name="type">What its arguments are converted to.</param>
  /// <param name="fallback">An expression for when the argument is left out.</param>
  public Parameter(string name, KeyType type, string fallback = null) {
    Name = name ?? throw new ArgumentNullException(nameof(name));
    Type = type;
    Fallback = fallback;
  }

  public string Name { get; }
  public KeyType Type { get; }
  public string Fallback { get; }
}

/// <summary>What else a callback action is asked and told.</summary>
public sealed class Hooks {
  /// <summary>Asked before each start.</summary>
  public Func<Call, Readiness> Prerequisite;
  /// <summary>Called once when it finishes by itself.</summary>
  public Action<Call> OnEnd;
  /// <summary>Called once when it is halted, by despawning too.</summary>
  public Action<Call> OnHalt;
}

/// <summary>
/// What the game offers to the brains that are loaded from now on. An action that a brain file
/// declares needs nothing here: it is an instruction. Callbacks run inside the step, on its
/// threads.
/// </summary>
public sealed unsafe class Actions {
  readonly Runtime _runtime;

  internal Actions(Runtime runtime) {
    _runtime = runtime;
    Handle handle;
    runtime.Check(Native.wits_create_actions(runtime.Instance, &handle));
    Handle = handle;
  }

  internal Handle Handle { get; }

  /// <summary>What <see cref="Instruction.Action"/> is for this name, in every brain.</summary>
  public int IdOf(string name) {
    uint id;
    using (var texts = new Utf8()) {
      _runtime.Check(
          Native.wits_action_id(_runtime.Instance, texts.Required(name, nameof(name)), &id));
    }
    return (int)id;
  }

  /// <summary>
  /// An action that the game carries out between steps. It gives the action's id.
  /// </summary>
  public int AddInstruction(string name, params Parameter[] parameters) =>
      Define(name, Describe(Form.Instruction, null), parameters);

  /// <summary>An action that is called on every tick while it runs, unless it sleeps.</summary>
  public void AddCallback(string name, Func<Call, Status> run, params Parameter[] parameters) =>
      AddCallback(name, run, new Hooks(), parameters);

  public void AddCallback(string name, Func<Call, Status> run, Hooks hooks,
                          params Parameter[] parameters) {
    if (hooks == null) throw new ArgumentNullException(nameof(hooks));
    NativeActionDesc desc = Describe(Form.Callback, new Callback(_runtime, name, run, hooks));
    if (hooks.Prerequisite != null) desc.Prerequisite = Callbacks.Prerequisite;
    if (hooks.OnEnd != null) desc.OnEnd = Callbacks.End;
    if (hooks.OnHalt != null) desc.OnHalt = Callbacks.Halt;
    Define(name, desc, parameters);
  }

  /// <summary>A test of its arguments alone, so that the agents that it guards can sleep.</summary>
  public void AddCondition(string name, Func<Call, bool> test, params Parameter[] parameters) {
    if (test == null) throw new ArgumentNullException(nameof(test));
    var callback =
        new Callback(_runtime, name, call => test(call) ? Status.Success : Status.Failure);
    Define(name, Describe(Form.Condition, callback), parameters);
  }

  /// <summary>A function for expressions. A guard that calls it is tested on every tick.</summary>
  public void AddFunction<T>(string name, Func<Call, T> function, params Parameter[] parameters) {
    if (function == null) throw new ArgumentNullException(nameof(function));
    NativeActionDesc desc =
        Describe(Form.Function, new Callback(_runtime, name, call => call.Return(function(call))));
    desc.Result = Codec<T>.Plain.Natural;
    Define(name, desc, parameters);
  }

  /// <summary>A named constant for expressions.</summary>
  public void AddConstant<T>(string name, T value) {
    _runtime.ExpectOpen();
    Packet packet = _runtime.Packet;
    Packing.Pack(value, Kind.Any, packet);
    using (var texts = new Utf8())
    fixed (byte* bytes = packet.Bytes) {
      NativeValue native = Packing.Of(packet, bytes);
      _runtime.Check(Native.wits_add_constant(Handle, texts.Required(name, nameof(name)), &native));
    }
  }

  NativeActionDesc Describe(Form form, Callback callback) {
    _runtime.ExpectOpen();
    NativeActionDesc desc;
    _runtime.Check(Native.wits_default_action_desc(&desc, (UIntPtr)sizeof(NativeActionDesc)));
    desc.Form = form;
    if (callback == null) return desc;
    desc.User = _runtime.Keep(callback);
    desc.Run = Callbacks.Run;
    return desc;
  }

  int Define(string name, NativeActionDesc desc, Parameter[] parameters) {
    if (parameters == null || Array.IndexOf(parameters, null) >= 0) {
      throw new ArgumentNullException(nameof(parameters));
    }
    uint id;
    using (var texts = new Utf8())
    fixed (NativeParameter* natives = new NativeParameter[parameters.Length]) {
      for (int i = 0; i < parameters.Length; ++i) {
        natives[i].Name = texts.Optional(parameters[i].Name);
        natives[i].Fallback = texts.Optional(parameters[i].Fallback);
        natives[i].Type = parameters[i].Type;
      }
      desc.Name = texts.Required(name, nameof(name));
      desc.Parameters = natives;
      desc.ParameterCount = (UIntPtr)parameters.Length;
      _runtime.Check(Native.wits_add_action(Handle, &desc, &id));
    }
    return (int)id;
  }
}

}
