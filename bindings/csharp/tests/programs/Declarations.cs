using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Wits.Tests {

/// <summary>
/// Finds each imported function in the native library, and prints all that C# believes of wits.h as
/// C++ assertions, for the compiler to hold against the header. See agree.hpp.
/// </summary>
static class Declarations {
  const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

  static readonly Dictionary<string, string> Spellings = new Dictionary<string, string> {
    ["Void"] = "void", ["Byte"] = "Byte", ["UInt16"] = "uint16_t", ["Int32"] = "int32_t",
    ["UInt32"] = "uint32_t", ["UInt64"] = "uint64_t", ["Single"] = "float", ["Double"] = "double",
    ["UIntPtr"] = "size_t", ["IntPtr"] = "Pointer", ["Handle"] = "Handle", ["CBool"] = "bool",
    ["Symbol"] = "wits_symbol", ["KeyType"] = "wits_type", ["Completion"] = "wits_result",
    ["NativeValue.Number"] = "as.number", ["NativeValue.Count"] = "as.contents.count",
    ["NativeValue.Columns"] = "as.contents.columns", ["NativeValue.Data"] = "as.contents.data",
    ["ErrorCode.None"] = "WITS_OK",
  };
  static readonly Dictionary<string, string> Prefixes = new Dictionary<string, string> {
    ["ErrorCode"] = "ERROR_", ["Status"] = "", ["Readiness"] = "", ["Kind"] = "KIND_",
    ["Shape"] = "SHAPE_", ["Scope"] = "SCOPE_", ["Form"] = "FORM_",
  };
  static readonly HashSet<Type> Seen = new HashSet<Type>();

  public static void Print() {
    Type[] types = typeof(Runtime).Assembly.GetTypes();
    Console.WriteLine("#include \"agree.hpp\"");
    foreach (MethodInfo method in types.SelectMany(
                 type => type.GetMethods(BindingFlags.Static | BindingFlags.Public |
                                         BindingFlags.NonPublic))) {
      if ((method.Attributes & MethodAttributes.PinvokeImpl) == 0) continue;
      Marshal.Prelink(method);
      Assert($"agree<decltype({method.Name}), {Signature(method)}>");
    }
    foreach (Type callback in types.Where(
                 type => type.IsDefined(typeof(UnmanagedFunctionPointerAttribute)))) {
      string signature = Signature(callback.GetMethod("Invoke"));
      Assert($"agree<wits_{Snake(callback.Name)}, std::add_pointer_t<{signature}>>");
    }
  }

  static void Assert(string claim) => Console.WriteLine($"static_assert({claim});");

  static string Snake(string name) =>
      Regex.Replace(name, "(?<=[a-z])[A-Z]", "_$0").ToLowerInvariant();

  static string Signature(MethodInfo method) {
    IEnumerable<string> types = method.GetParameters().Select(each => Spell(each.ParameterType));
    return $"{Spell(method.ReturnType)}({string.Join(", ", types)})";
  }

  /// <summary>A struct or an enum is checked when it is first met.</summary>
  static string Spell(Type type) {
    if (type.IsPointer) return Spell(type.GetElementType()) + "*";
    if (type.IsEnum && Prefixes.ContainsKey(type.Name)) {
      if (Seen.Add(type)) CheckConstants(type);
      return Spell(Enum.GetUnderlyingType(type));
    }
    if (!Spellings.TryGetValue(type.Name, out string name)) {
      name = "wits_" + Snake(type.Name.Replace("Native", ""));
    }
    if (type.Namespace != "Wits" || !Seen.Add(type)) return name;
    string layout = name == "Handle" ? "wits_runtime" : name;
    Assert(
        $"sizeof({layout}) == {Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type)}");
    if (!type.IsEnum && type != typeof(Symbol)) {
      foreach (FieldInfo field in type.GetFields(Fields)) CheckField(layout, field);
    }
    return name;
  }

  static void CheckField(string layout, FieldInfo field) {
    Type owner = field.DeclaringType;
    if (!Spellings.TryGetValue($"{owner.Name}.{field.Name}", out string name)) {
      name = Snake(field.Name);
    }
    var buffer = field.GetCustomAttribute<FixedBufferAttribute>();
    string type =
        buffer == null ? Spell(field.FieldType) : $"{Spell(buffer.ElementType)}[{buffer.Length}]";
    Assert($"offsetof({layout}, {name}) == {Marshal.OffsetOf(owner, field.Name)}");
    Assert($"agree<decltype({layout}::{name}), {type}>".Replace("::as.", "{}.as."));
  }

  static void CheckConstants(Type type) {
    foreach (string name in Enum.GetNames(type)) {
      if (!Spellings.TryGetValue($"{type.Name}.{name}", out string constant)) {
        constant = $"WITS_{Prefixes[type.Name]}{Snake(name).ToUpperInvariant()}";
      }
      Assert($"{constant} == {Convert.ToInt32(Enum.Parse(type, name))}");
    }
  }
}

}
