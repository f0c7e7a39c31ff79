using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Wits.Aot;

namespace Wits {

/// <summary>Finds fields, properties, and methods that take nothing and give a value.</summary>
internal static class Members {
  public const BindingFlags OfInstances =
      BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

  /// <summary>A name without its case, its <c>_</c> and Unity's <c>m_</c>.</summary>
  public static string PlainName(string name) =>
      Names.Fold(name.StartsWith("m_", StringComparison.Ordinal) ? name.Substring(2) : name);

  /// <summary>Its own first, then those of its base classes, private ones too.</summary>
  public static IEnumerable<MemberInfo> Of(Type type) {
    IEnumerable<Type> levels = type.IsInterface ? new[] { type }.Concat(type.GetInterfaces())
                                                : Ancestry(type);
    return levels.SelectMany(level => level.GetMembers(OfInstances | BindingFlags.DeclaredOnly))
        .Where(member => TypeOf(member) != null);
  }

  public static bool Has(Type type, string name) => Find(type, name) != null;

  /// <summary>The member of exactly this name, or else one like it, a public one first.</summary>
  public static MemberInfo Find(Type type, string name) {
    string plain = PlainName(name);
    return Of(type)
        .Where(member => PlainName(member.Name) == plain)
        .OrderBy(member => member.Name != name)
        .ThenBy(member => !IsPublic(member))
        .FirstOrDefault();
  }

  public static bool IsPublic(MemberInfo member) =>
      (member as FieldInfo)?.IsPublic ?? (member as MethodInfo)?.IsPublic ??
      ((PropertyInfo)member).GetAccessors().Length > 0;

  /// <summary>The type of its value; null if it has none that can be bound.</summary>
  public static Type TypeOf(MemberInfo member) {
    Type type = null;
    if (member is FieldInfo field) {
      type = field.FieldType;
    } else if (member is PropertyInfo property && property.GetIndexParameters().Length == 0) {
      type = property.PropertyType;
    } else if (member is MethodInfo method && !method.IsSpecialName && !method.IsGenericMethod &&
               method.GetParameters().Length == 0 && method.ReturnType != typeof(void)) {
      type = method.ReturnType;
    }
    return type == null || type.IsByRef || type.IsPointer || type.IsByRefLike ? null : type;
  }

  public static Codec CodecOf(Type owner, string[] path) {
    MemberInfo member = Find(owner, path[0]) ??
                        throw new WitsException(
                            ErrorCode.UnknownKey,
                            $"{owner.Name} has no field, property or method '{path[0]}'");
    Type[] types = { owner, TypeOf(member) };
    Codec inner = Codec.For(types[1], path.Skip(1).ToArray());
    return (Codec)Codec.Make(typeof(MemberCodec<,>), types, Access.To(owner, member), inner);
  }

  static IEnumerable<Type> Ancestry(Type type) {
    for (; type != null && type != typeof(object); type = type.BaseType) yield return type;
  }
}

internal sealed class MemberCodec<TOwner, T> : Codec<TOwner> {
  readonly Access<TOwner, T> _access;
  readonly Codec<T> _inner;
  readonly bool _nullable = !typeof(TOwner).IsValueType;
  readonly bool _copied = typeof(T).IsValueType;
  readonly bool _partial;

  [Preserve]
  public MemberCodec(Access<TOwner, T> access, Codec<T> inner) {
    _access = access;
    _inner = inner;
    _partial = inner.IsPartial;
    Natural = inner.Natural;
  }

  public override KeyType Natural { get; }
  public override bool IsPartial => true;
  public override bool Replaces => !_nullable && _inner.Replaces;
  public override bool Fits(KeyType type, Flow flow) => _inner.Fits(type, flow);

  public override string Obstacle(Flow flow) {
    bool writes = (flow & Flow.FromBrain) != 0;
    if (!_access.CanGet && (flow != Flow.FromBrain || _partial)) return $"{_access} has no getter";
    if (!_access.CanSet && writes && _inner.Replaces) return $"{_access} cannot be written";
    return _inner.Obstacle(flow);
  }

  public override void Put(ref TOwner owner, Packet packet) {
    if (_nullable && owner == null) {
      packet.PutNothing();
      return;
    }
    T value = _access.Get(ref owner);
    _inner.Put(ref value, packet);
  }

  public override void Take(ref TOwner owner, Packet packet) {
    if (_nullable && owner == null) {
      packet.Skip();
      return;
    }
    T earlier = _partial ? _access.Get(ref owner) : default(T);
    T value = earlier;
    _inner.Take(ref value, packet);
    if (_partial && !_copied && ReferenceEquals(value, earlier)) return;
    if (_access.CanSet) {
      _access.Set(ref owner, value);
    } else if (!_copied) {
      throw WitsException.WrongType($"{_access} is null, and cannot be written");
    }
  }
}

}
