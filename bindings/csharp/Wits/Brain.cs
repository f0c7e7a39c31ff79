using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Wits {

/// <summary>A key, as its brain declares it.</summary>
public sealed class KeyInfo {
  internal KeyInfo(string name, KeyType type, Scope scope, NativeKey native) {
    Name = name;
    Type = type;
    Scope = scope;
    Native = native;
  }

  public string Name { get; }
  public KeyType Type { get; }
  public Scope Scope { get; }
  internal readonly NativeKey Native;
}

/// <summary>
/// A compiled brain file, which any number of its runtime's agents share. After
/// <see cref="Wits.Runtime.Reload(Brain[])"/> it and its keys stand for the edited one.
/// </summary>
public sealed unsafe class Brain {
  readonly Dictionary<(string, Type, int), object> _typedKeys =
      new Dictionary<(string, Type, int), object>();
  readonly IntPtr _user;
  Dictionary<string, KeyInfo> _keys;
  Handle _handle;

  internal Brain(Runtime runtime, string path, Files files) {
    Runtime = runtime;
    Path = path;
    Files = files;
    _user = runtime.Keep(this);
    Handle handle = Compile(out Diagnostic[] warnings);
    Become(handle, warnings);
  }

  public Runtime Runtime { get; }
  public string Path { get; }
  /// <summary>Where it is read from when it is reloaded; null for the disk.</summary>
  public Files Files { get; set; }
  /// <summary>What saves and senses know it by.</summary>
  public string Name { get; private set; }
  public IReadOnlyList<KeyInfo> Keys { get; private set; }
  public IReadOnlyList<Diagnostic> Warnings { get; private set; }

  /// <summary>Counts up with each reload.</summary>
  internal int Version { get; private set; }
  internal Dictionary<int, Parameter[]> Parameters { get; private set; }
  internal Dictionary<string, KeyType> Events { get; private set; }

  /// <summary>
  /// The key of this name, whose letter case and <c>_</c> need not match; or null.
  /// </summary>
  public KeyInfo FindKey(string name) {
    if (name == null) throw new ArgumentNullException(nameof(name));
    if (_keys.TryGetValue(name, out KeyInfo key)) return key;
    string folded = Names.Fold(name);
    return Keys.FirstOrDefault(other => Names.Fold(other.Name) == folded);
  }

  /// <summary>It throws unless the brain has the key, and a T can hold its values.</summary>
  public Key<T> Key<T>(string name) => Key<T>(name, Flow.Both);

  /// <summary>
  /// Reads its files again. True once for each edit, at the second call that sees it.
  /// </summary>
  public bool FilesChanged() {
    CBool changed;
    Runtime.Check(Native.wits_brain_changed(HandleIn(Runtime), &changed));
    return changed == CBool.True;
  }

  /// <summary>The facts that its rule brains get and the atoms that they obey.</summary>
  public string FactTemplate() {
    NativeText text;
    Runtime.Check(Native.wits_fact_template(HandleIn(Runtime), &text));
    return Utf8.Read(text.Data);
  }

  public override string ToString() => Name;

  internal Handle HandleIn(Runtime runtime) {
    runtime.ExpectOpen();
    if (runtime == Runtime) return _handle;
    throw new WitsException(ErrorCode.StaleHandle, $"the brain '{Name}' is another runtime's");
  }

  internal Key<T> Key<T>(string name, Flow flow) {
    var id = (name, typeof(T), (int)flow);
    lock (_typedKeys) {
      if (!_typedKeys.TryGetValue(id, out object key)) {
        _typedKeys.Add(id, key = new Key<T>(this, name, flow));
      }
      return (Key<T>)key;
    }
  }

  /// <summary>The key, if the codec can serve it.</summary>
  internal KeyInfo KeyFor(string name, Codec codec, Flow flow, string user) {
    KeyInfo key = FindKey(name) ?? throw new WitsException(
        ErrorCode.UnknownKey,
        $"{user}: the brain '{Name}' has no key '{name}'; it has " +
        (Keys.Count == 0 ? "none" : string.Join(", ", Keys.Take(30).Select(other => other.Name))));
    string objection = codec.Objection(key.Type, flow);
    if (objection == null) return key;
    throw WitsException.WrongType($"{user} does not fit the key '{key.Name}': {objection}");
  }

  internal Handle Compile(out Diagnostic[] warnings) {
    NativeBrainDesc desc;
    Handle handle;
    Runtime.Check(Native.wits_default_brain_desc(&desc, (UIntPtr)sizeof(NativeBrainDesc)));
    using (var texts = new Utf8()) {
      desc.Actions = Runtime.Actions.Handle;
      desc.Path = texts.Required(Path, "path");
      desc.Read = Callbacks.Read;
      desc.User = _user;
      Runtime.Check(Native.wits_create_brain(Runtime.Instance, &desc, &handle));
    }
    warnings = Runtime.LatestDiagnostics();
    return handle;
  }

  internal void Read(byte* path, IntPtr file) {
    if (Runtime.ReadForStudio(path, file) || Files == null) return;
    byte[] bytes = Files.Answer(Utf8.Read(path)) ?? throw new FileNotFoundException("no such file");
    byte none = 0;
    fixed (byte* start = bytes) {
      Native.wits_give_file(file, start == null ? &none : start, (UIntPtr)bytes.Length);
    }
  }

  /// <summary>Takes over a compiled brain, and lets the earlier one go.</summary>
  internal void Become(Handle handle, Diagnostic[] warnings) {
    NativeBrainInfo info;
    Runtime.Check(Native.wits_describe_brain(handle, &info, (UIntPtr)sizeof(NativeBrainInfo)));
    if (Version++ > 0) Native.wits_destroy_brain(_handle);
    _handle = handle;
    Warnings = warnings;
    Name = Utf8.Read(info.Name);
    ListKeys(&info);
    ListActions(&info);
    Events = new Dictionary<string, KeyType>();
    for (int i = 0; i < (int)info.EventCount; ++i) {
      Events[Utf8.Read(info.Events[i].Name)] = info.Events[i].Type;
    }
    for (int i = 0; i < (int)info.SymbolCount; ++i) {
      Runtime.Spellings[info.Symbols[i].Symbol.Id] = Utf8.Read(info.Symbols[i].Name);
    }
  }

  void ListKeys(NativeBrainInfo* info) {
    var keys = new List<KeyInfo>();
    _keys = new Dictionary<string, KeyInfo>();
    for (NativeKeyInfo* key = info->Keys; key < info->Keys + (int)info->KeyCount; ++key) {
      if (key->Internal == CBool.True) continue;
      keys.Add(new KeyInfo(Utf8.Read(key->Name), key->Type, key->Scope, key->Key));
    }
    foreach (KeyInfo key in keys) _keys[key.Name] = key;
    Keys = keys;
  }

  void ListActions(NativeBrainInfo* info) {
    Parameters = new Dictionary<int, Parameter[]>();
    for (int i = 0; i < (int)info->ActionCount; ++i) {
      NativeActionInfo* action = info->Actions + i;
      var parameters = new Parameter[(int)action->ParameterCount];
      for (int j = 0; j < parameters.Length; ++j) {
        NativeParameter* parameter = action->Parameters + j;
        parameters[j] = new Parameter(Utf8.Read(parameter->Name), parameter->Type);
      }
      Parameters[(int)action->Id] = parameters;
      Runtime.ActionNames[(int)action->Id] = Utf8.Read(action->Name);
    }
  }
}

/// <summary>A key of one brain, found and checked once.</summary>
public sealed class Key<T> {
  readonly string _name;
  readonly Flow _flow;
  KeyInfo _info;
  volatile int _version;

  internal Key(Brain brain, string name, Flow flow) {
    Brain = brain;
    _name = name;
    _flow = flow;
    Find();
  }

  public Brain Brain { get; }

  internal KeyInfo In(Runtime runtime) {
    Brain.HandleIn(runtime);
    if (_version != Brain.Version) Find();
    return _info;
  }

  void Find() {
    _info = Brain.KeyFor(_name, Codec<T>.Plain, _flow, $"Key<{typeof(T).Name}>");
    _version = Brain.Version;
  }
}

}
