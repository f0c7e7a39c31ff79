using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Wits.Aot;

#if NET8_0_OR_GREATER
#pragma warning disable CS9191  // .NET Standard wants the `ref`.
#endif

namespace Wits {

/// <summary>
/// Reads and writes one member of any instance, without boxing where that can be.
/// </summary>
internal abstract class Access {
  readonly MemberInfo _member;

  protected Access(MemberInfo member) { _member = member; }

  public virtual bool CanGet => true;
  public virtual bool CanSet => !((FieldInfo)_member).IsInitOnly;

  public override string ToString() => $"{_member.DeclaringType.Name}.{_member.Name}";

  public static Access To(Type owner, MemberInfo member) =>
      (Access)Codec.Make(ClassFor(owner, member), new[] { owner, Members.TypeOf(member) }, member);

  static Type ClassFor(Type owner, MemberInfo member) {
    if (!(member is FieldInfo field)) {
      return owner.IsValueType ? typeof(StructProperty<,>) : typeof(ClassProperty<,>);
    }
    if (!IsPlain(field.FieldType)) return typeof(ReflectedField<,>);
    if (!owner.IsValueType) return typeof(ClassField<,>);
    return IsPlain(owner) ? typeof(StructField<,>) : typeof(ReflectedField<,>);
  }

  /// <summary>Whether it is nothing but numbers, so that it can be copied as bytes.</summary>
  static bool IsPlain(Type type) {
    if (type.IsPrimitive || type.IsEnum) return true;
    if (!type.IsValueType || Nullable.GetUnderlyingType(type) != null) return false;
    FieldInfo[] fields = type.GetFields(Members.OfInstances);
    return fields.Length > 0 && fields.All(field => IsPlain(field.FieldType));
  }

  protected static MethodInfo Getter(MemberInfo member) =>
      member as MethodInfo ?? Accessor((PropertyInfo)member, found => found.GetGetMethod(true));

  protected static MethodInfo Setter(MemberInfo member) =>
      member is PropertyInfo own ? Accessor(own, found => found.GetSetMethod(true)) : null;

  protected static TDelegate Bind<TDelegate>(MethodInfo method) where TDelegate : class =>
      method == null ? null : Delegate.CreateDelegate(typeof(TDelegate), method) as TDelegate;

  /// <summary>An override may leave one accessor to its base class.</summary>
  static MethodInfo Accessor(PropertyInfo property, Func<PropertyInfo, MethodInfo> pick) =>
      Members.Of(property.DeclaringType)
          .OfType<PropertyInfo>()
          .Where(other => other.Name == property.Name)
          .Where(other => other.PropertyType == property.PropertyType)
          .Select(pick)
          .FirstOrDefault(accessor => accessor != null);
}

internal abstract class Access<TOwner, T> : Access {
  protected Access(MemberInfo member) : base(member) {}

  public abstract T Get(ref TOwner owner);
  public abstract void Set(ref TOwner owner, T value);
}

internal sealed class ClassProperty<TOwner, T> : Access<TOwner, T> where TOwner : class {
  readonly Func<TOwner, T> _get;
  readonly Action<TOwner, T> _set;

  [Preserve]
  public ClassProperty(MemberInfo member) : base(member) {
    _get = Bind<Func<TOwner, T>>(Getter(member));
    _set = Bind<Action<TOwner, T>>(Setter(member));
  }

  public override bool CanGet => _get != null;
  public override bool CanSet => _set != null;
  public override T Get(ref TOwner owner) => _get(owner);
  public override void Set(ref TOwner owner, T value) => _set(owner, value);
}

internal sealed class StructProperty<TOwner, T> : Access<TOwner, T> where TOwner : struct {
  delegate T Read(ref TOwner owner);
  delegate void Write(ref TOwner owner, T value);

  readonly Read _read;
  readonly Write _write;

  [Preserve]
  public StructProperty(MemberInfo member) : base(member) {
    _read = Bind<Read>(Getter(member));
    _write = Bind<Write>(Setter(member));
  }

  public override bool CanGet => _read != null;
  public override bool CanSet => _write != null;
  public override T Get(ref TOwner owner) => _read(ref owner);
  public override void Set(ref TOwner owner, T value) => _write(ref owner, value);
}

/// <summary>Boxes nothing for a reference in a class; a struct that holds one is boxed.</summary>
internal sealed class ReflectedField<TOwner, T> : Access<TOwner, T> {
  readonly FieldInfo _field;

  [Preserve]
  public ReflectedField(MemberInfo member) : base(member) { _field = (FieldInfo)member; }

  public override T Get(ref TOwner owner) => (T)_field.GetValue(owner);

  public override void Set(ref TOwner owner, T value) {
    object boxed = owner;
    _field.SetValue(boxed, value);
    owner = (TOwner)boxed;
  }
}

/// <summary>
/// A plain field, by its offset. Reflection would box each value, and generating code is not
/// possible ahead of time.
/// </summary>
internal abstract unsafe class PlainField<TOwner, T> : Access<TOwner, T> where T : struct {
  protected readonly int Size = MemoryMarshal.AsBytes(new Span<T>(new T[1])).Length;

  protected PlainField(MemberInfo member) : base(member) {}

  /// <summary>
  /// No runtime tells offsets, so this marks the field in a blank instance and looks for the mark.
  /// </summary>
  protected static int OffsetOf(FieldInfo field, Type owner) {
    object blank = RuntimeHelpers.GetUninitializedObject(owner);
    GC.SuppressFinalize(blank);
    var mark = new T[1];
    MemoryMarshal.AsBytes(new Span<T>(mark)).Fill(1);
    field.SetValue(blank, mark[0]);
    int offset = 0;
    fixed (byte* bytes = &RawObject.Of(blank).First) {
      while (bytes[offset] == 0) ++offset;
    }
    return offset;
  }
}

internal sealed unsafe class ClassField<TOwner, T> : PlainField<TOwner, T>
    where TOwner : class where T : struct {
  readonly FieldInfo _field;
  int _offset = -1;

  [Preserve]
  public ClassField(MemberInfo member) : base(member) { _field = (FieldInfo)member; }

  public override T Get(ref TOwner owner) {
    fixed (byte* bytes = &RawObject.Of(owner).First) {
      return MemoryMarshal.Read<T>(new ReadOnlySpan<byte>(bytes + Offset(owner), Size));
    }
  }

  public override void Set(ref TOwner owner, T value) {
    fixed (byte* bytes = &RawObject.Of(owner).First) {
      MemoryMarshal.Write(new Span<byte>(bytes + Offset(owner), Size), ref value);
    }
  }

  /// <summary>Found with the first instance, because the class itself may be abstract.</summary>
  int Offset(TOwner owner) => _offset >= 0 ? _offset : _offset = OffsetOf(_field, owner.GetType());
}

internal sealed class StructField<TOwner, T> : PlainField<TOwner, T>
    where TOwner : struct where T : struct {
  readonly int _offset;

  [Preserve]
  public StructField(MemberInfo member) : base(member) {
    _offset = OffsetOf((FieldInfo)member, typeof(TOwner));
  }

  public override T Get(ref TOwner owner) => MemoryMarshal.Read<T>(BytesOf(ref owner));
  public override void Set(ref TOwner owner, T value) =>
      MemoryMarshal.Write(BytesOf(ref owner), ref value);

  Span<byte> BytesOf(ref TOwner owner) =>
      MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref owner, 1)).Slice(_offset, Size);
}

/// <summary>Any object, seen as the bytes of its fields.</summary>
internal sealed class RawObject {
  public byte First = 0;

  public static RawObject Of(object instance) => new Alias { Instance = instance }.Raw;

  [StructLayout(LayoutKind.Explicit)]
  struct Alias {
    [FieldOffset(0)] public object Instance;
    [FieldOffset(0)] public RawObject Raw;
  }
}

}
