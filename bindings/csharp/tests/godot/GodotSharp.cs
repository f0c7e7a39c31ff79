// Stand-ins for the little of Godot 4 that the add-on uses, with GodotSharp's signatures and a
// simple imitation of its behaviour. Members that Godot lacks are marked as the tests' own.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Godot {

public enum Error { Ok }
public enum PropertyHint { File = 13 }

public sealed class GlobalClassAttribute : Attribute {}
public sealed class SignalAttribute : Attribute {}

public sealed class ExportAttribute : Attribute {
  public ExportAttribute(PropertyHint hint = 0, string hintString = "") {}
}

public sealed class StringName {
  string _text;

  public static implicit operator StringName(string from) => new StringName { _text = from };
  public override string ToString() => _text;
}

public sealed class NodePath {
  internal string Text;

  public static implicit operator NodePath(string from) => new NodePath { Text = from };
}

public struct Variant {
  public object Obj { get; private set; }

  public string AsString() => Obj.ToString();
  public bool AsBool() => (bool)Obj;
  public ulong AsUInt64() => (ulong)(long)Obj;

  public static implicit operator Variant(bool from) => new Variant { Obj = from };
  public static implicit operator Variant(int from) => new Variant { Obj = (long)from };
  public static implicit operator Variant(float from) => new Variant { Obj = (double)from };
  public static implicit operator Variant(double from) => new Variant { Obj = from };
  public static implicit operator Variant(string from) => new Variant { Obj = from };
  public static implicit operator Variant(Vector2 from) => new Variant { Obj = from };
  public static implicit operator Variant(Vector3 from) => new Variant { Obj = from };
  public static implicit operator Variant(GodotObject from) => new Variant { Obj = from };
  public static implicit operator Variant(Collections.Array from) => new Variant { Obj = from };
  public static implicit operator Variant(Collections.Dictionary from) =>
      new Variant { Obj = from };
}

namespace Collections {

public sealed class Array : List<Variant> {
  public Array(IEnumerable<Variant> collection) : base(collection) {}
}

public sealed class Array<T> : List<T> {}

public sealed class Dictionary : Dictionary<Variant, Variant> {}

}

public class GodotObject {
  /// <summary>The tests' own: what a GDScript on it would declare, and connect to.</summary>
  public readonly Dictionary<string, Variant> Variables = new Dictionary<string, Variant>();
  public readonly Dictionary<string, Func<Variant>> Functions =
      new Dictionary<string, Func<Variant>>();
  public Action<string, Variant[]> Listener;

  public Variant GetIndexed(NodePath propertyPath) => Variables[propertyPath.Text];
  public void SetIndexed(NodePath propertyPath,
                         Variant value) => Variables[propertyPath.Text] = value;
  public bool HasMethod(StringName method) => Functions.ContainsKey(method.ToString());
  public Variant Call(StringName method, params Variant[] args) => Functions[method.ToString()]();

  public Collections.Array<Collections.Dictionary> GetPropertyList() {
    var list = new Collections.Array<Collections.Dictionary>();
    list.AddRange(Variables.Keys.Select(name => new Collections.Dictionary { ["name"] = name }));
    return list;
  }

  public Error EmitSignal(StringName signal, params Variant[] args) {
    Type declared = GetType().GetNestedType(signal + "EventHandler");
    if (declared?.GetMethod("Invoke").GetParameters().Length != args.Length) {
      throw new ArgumentException($"{signal} is not declared so");
    }
    Listener?.Invoke(signal.ToString(), args);
    return Error.Ok;
  }
}

public class Node : GodotObject {
  readonly Collections.Array<Node> _children = new Collections.Array<Node>();
  Node _parent;

  public StringName Name { get; set; } = "node";

  public Node GetParent() => _parent;
  public Collections.Array<Node> GetChildren(bool includeInternal = false) => _children;

  public void AddChild(Node node) {
    _children.Add(node);
    node._parent = this;
    node._EnterTree();
  }

  public virtual void _EnterTree() {}
  public virtual void _ExitTree() {}
  public virtual void _PhysicsProcess(double delta) {}
}

public static class GD {
  /// <summary>The tests' own.</summary>
  public static readonly List<string> Output = new List<string>();

  public static void PushError(string message) => Output.Add(message);
  public static void PushWarning(string message) => Output.Add(message);
}

public static class ProjectSettings {
  /// <summary>The tests' own.</summary>
  public static string Folder;

  public static Variant GetSetting(string name,
                                   Variant defaultValue = default(Variant)) => defaultValue;
  public static string GlobalizePath(string path) => path.Replace("res://", Folder + "/");
}

public static class OS {
  public static bool HasFeature(string tagName) => tagName == "editor";
  public static string GetExecutablePath() => Assembly.GetEntryAssembly().Location;
}

public static class ResourceUid {
  public static long TextToId(string textId) => 1;
  public static string GetIdPath(long id) => "res://ai/doe.brain.yaml";
}

public class FileAccess {
  public static bool FileExists(string path) => File.Exists(ProjectSettings.GlobalizePath(path));
  public static byte[] GetFileAsBytes(string path) =>
      File.ReadAllBytes(ProjectSettings.GlobalizePath(path));
}

public class DirAccess {
  public static string[] GetFilesAt(string path) => Names(Directory.GetFiles, path);
  public static string[] GetDirectoriesAt(string path) => Names(Directory.GetDirectories, path);

  static string[] Names(Func<string, string[]> list, string path) =>
      list(ProjectSettings.GlobalizePath(path)).Select(Path.GetFileName).ToArray();
}

}

#if !NET
// Part of .NET, which Godot runs on, but not of Mono.
namespace System.Runtime.InteropServices {

public delegate IntPtr DllImportResolver(string libraryName, Assembly assembly,
                                         DllImportSearchPath? searchPath);

public static class NativeLibrary {
  public static void SetDllImportResolver(Assembly assembly, DllImportResolver resolver) {}

  public static bool TryLoad(string libraryPath, out IntPtr handle) {
    handle = IntPtr.Zero;
    return false;
  }
}

}
#endif
