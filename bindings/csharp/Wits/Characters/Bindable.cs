using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Wits {

/// <summary>What an inspector needs to offer members for keys.</summary>
public static class Bindable {
  /// <summary>The type's own public members that can be a sensor for a key of this type.</summary>
  public static IEnumerable<string> Sensors(Type type, KeyType key) =>
      Fitting(type, key, Flow.ToBrain);

  /// <summary>Those that can be an actuator for it.</summary>
  public static IEnumerable<string> Actuators(Type type, KeyType key) =>
      Fitting(type, key, Flow.FromBrain);

  /// <summary>The names of the keys that the type binds by attribute.</summary>
  public static IEnumerable<string> KeysOf(Type type) =>
      Marked(type).Select(mark => mark.Key).Distinct();

  internal static Mark[] Marked(Type type) {
    // An attribute on a virtual member counts once, and calls the override.
    return Members.Of(type)
        .SelectMany(member => member.GetCustomAttributes<BindingAttribute>(false)
                        .Select(attribute => new Mark(member, attribute)))
        .GroupBy(mark => (mark.Key, mark.Path, mark.Attribute is ActuatorAttribute))
        .Select(alike => alike.First())
        .ToArray();
  }

  static IEnumerable<string> Fitting(Type type, KeyType key, Flow flow) =>
      Members.Of(type ?? throw new ArgumentNullException(nameof(type)))
          .Where(member => Members.IsPublic(member) && !member.IsDefined(typeof(ObsoleteAttribute)))
          .Where(member => !(member is MethodInfo method) || method.ReturnType == typeof(bool))
          .Select(member => member.Name)
          .Distinct()
          .Where(name => Fits(type, name, key, flow));

  static bool Fits(Type type, string member, KeyType key, Flow flow) {
    try {
      return Codec.For(type, member).Objection(key, flow) == null;
    } catch (WitsException) {
      return false;
    }
  }
}

/// <summary>A member that bears a binding attribute.</summary>
internal sealed class Mark {
  public Mark(MemberInfo member, BindingAttribute attribute) {
    Attribute = attribute;
    string name = member.Name.StartsWith("m_", StringComparison.Ordinal) ? member.Name.Substring(2)
                                                                         : member.Name;
    Key = attribute.Key ?? Names.SnakeCase(name.TrimStart('_'));
    Path = attribute.Path == null ? member.Name : member.Name + "." + attribute.Path;
  }

  public BindingAttribute Attribute { get; }
  public string Key { get; }
  public string Path { get; }
}

internal sealed class MemberPath {
  public MemberPath(Type type, string path) {
    if (string.IsNullOrEmpty(path)) throw new ArgumentException("no member is named", "member");
    if (type.IsValueType) throw new ArgumentException("a struct's copy cannot be bound", "target");
    Codec = Members.CodecOf(type, path.Split('.'));
    Title = type.Name + "." + path;
  }

  public Codec Codec { get; }
  public string Title { get; }
}

/// <summary>Reflection is done once for each class, so that spawning is quick.</summary>
internal sealed class Reflections {
  readonly Dictionary<Type, Mark[]> _marks = new Dictionary<Type, Mark[]>();
  readonly Dictionary<(Type, string), MemberPath> _paths =
      new Dictionary<(Type, string), MemberPath>();

  public Mark[] MarksOf(Type type) =>
      _marks.TryGetValue(type, out Mark[] marks) ? marks : _marks[type] = Bindable.Marked(type);

  public MemberPath PathOf(Type type, string member) =>
      _paths.TryGetValue((type, member), out MemberPath path)
          ? path
          : _paths[(type, member)] = new MemberPath(type, member);
}

}
