using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Wits.Aot;

namespace Wits {

/// <summary>The codecs of single values.</summary>
internal static class Leaves {
  public static Codec For(Type type) {
    if (type == typeof(string)) return new TextCodec();
    if (type == typeof(object)) return new ObjectCodec();
    if (type == typeof(Symbol)) return new PlainCodec<Symbol>(Kind.Symbol);
    if (type == typeof(Agent)) return new PlainCodec<Agent>(Kind.Entity);
    if (type.IsEnum) return Make(typeof(EnumCodec<>), type);
    if (Scalar.Supports(type)) return Make(typeof(NumberCodec<>), type);
    if (type.IsValueType && Axes(type) is FieldInfo[] axes) {
      return Make(typeof(VectorCodec<>), type, axes.Length, Type.GetTypeCode(axes[0].FieldType));
    }
    if (type.IsClass || type.IsInterface) return Make(typeof(EntityCodec<>), type);
    throw WitsException.WrongType($"a key cannot hold a {type.Name}: name one of its members");
  }

  static Codec Make(Type generic, Type type, params object[] arguments) =>
      (Codec)Codec.Make(generic, new[] { type }, arguments);

  /// <summary>Every engine's vector is x, y and perhaps z, of one type, and nothing else.</summary>
  static FieldInfo[] Axes(Type type) {
    FieldInfo[] fields = type.GetFields(Members.OfInstances);
    string names = string.Concat(fields.Select(field => Members.PlainName(field.Name)));
    bool alike = fields.All(field => field.FieldType == fields[0].FieldType);
    return (names == "xy" || names == "xyz") && names.Length == fields.Length && alike &&
                   fields[0].FieldType != typeof(bool) && Scalar.Supports(fields[0].FieldType)
               ? fields
               : null;
  }
}

internal unsafe class NumberCodec<T> : Codec<T> where T : struct {
  readonly TypeCode _code = Type.GetTypeCode(typeof(T));
  readonly Kind _kind = Scalar.KindOf(Type.GetTypeCode(typeof(T)));

  [Preserve]
  public NumberCodec() {}

  public override KeyType Natural => _kind;
  public override bool IsVerbatim => _code == Scalar.CodeOf(_kind);

  /// <summary>An int may become a float, but no float an int.</summary>
  public override bool Fits(KeyType type, Flow flow) {
    if (type == _kind) return true;
    if (_kind == Kind.Bool) return false;
    if (type == Kind.Int) return flow == Flow.FromBrain;
    bool real = type == Kind.Float || type == Kind.Double;
    return real && (_kind != Kind.Int || flow == Flow.ToBrain);
  }

  public override void Put(ref T value, Packet packet) => packet.PutNumber(NumberOf(value), _kind);

  public override void Take(ref T value, Packet packet) {
    byte* bytes = stackalloc byte[Scalar.Room];
    Scalar.Write(_code, bytes, 0, packet.TakeNumber(_kind));
    value = Scalar.Load<T>(bytes);
  }

  protected double NumberOf(T value) {
    byte* bytes = stackalloc byte[Scalar.Room];
    Scalar.Store(ref value, bytes);
    return Scalar.Read(_code, bytes, 0);
  }
}

/// <summary>
/// An int by its number, a string by its name, a symbol by its name in snake case.
/// </summary>
internal sealed class EnumCodec<T> : NumberCodec<T> where T : struct {
  readonly Dictionary<long, string[]> _spellings = new Dictionary<long, string[]>();
  readonly Dictionary<ulong, T> _values = new Dictionary<ulong, T>();

  [Preserve]
  public EnumCodec() {
    foreach (string name in Enum.GetNames(typeof(T))) {
      var value = (T)Enum.Parse(typeof(T), name);
      string[] spellings = { name, Names.SnakeCase(name) };
      if (!_spellings.ContainsKey((long)NumberOf(value))) {
        _spellings.Add((long)NumberOf(value), spellings);
      }
      foreach (string spelling in spellings) _values[new Symbol(spelling).Id] = value;
    }
  }

  public override bool Fits(KeyType type, Flow flow) =>
      type == Kind.Int || type == Kind.Symbol || type == Kind.String;

  public override void Put(ref T value, Packet packet) {
    if (packet.Kind != Kind.Symbol && packet.Kind != Kind.String) {
      base.Put(ref value, packet);
    } else if (_spellings.TryGetValue((long)NumberOf(value), out string[] spellings)) {
      packet.PutText(spellings[packet.Kind == Kind.Symbol ? 1 : 0]);
    } else {
      throw new WitsException(ErrorCode.OutOfRange, $"{value} has no name in {typeof(T).Name}");
    }
  }

  public override void Take(ref T value, Packet packet) {
    if (packet.Kind != Kind.Symbol && packet.Kind != Kind.String) {
      base.Take(ref value, packet);
      return;
    }
    ulong name = packet.TakeSymbol().Id;
    if (_values.TryGetValue(name, out T named) || name == 0) {
      value = named;
    } else {
      string names = string.Join(", ", Enum.GetNames(typeof(T)));
      throw new WitsException(ErrorCode.OutOfRange, $"the brain's value is none of {names}");
    }
  }
}

internal sealed unsafe class VectorCodec<T> : Codec<T> where T : struct {
  readonly int _axes;
  readonly TypeCode _code;

  [Preserve]
  public VectorCodec(int axes, TypeCode code) {
    _axes = axes;
    _code = code;
  }

  public override KeyType Natural => Kind.Vec3;
  public override bool IsVerbatim => _axes == 3 && _code == TypeCode.Single;

  public override void Put(ref T value, Packet packet) {
    byte* bytes = stackalloc byte[Scalar.Room];
    Scalar.Store(ref value, bytes);
    var vector = default(Vec3);
    for (int axis = 0; axis < _axes; ++axis) {
      ((float*)&vector)[axis] = (float)Scalar.Read(_code, bytes, axis);
    }
    packet.PutPlain(vector, Kind.Vec3);
  }

  public override void Take(ref T value, Packet packet) {
    byte* bytes = stackalloc byte[Scalar.Room];
    Vec3 vector = packet.TakePlain<Vec3>(Kind.Vec3);
    bool whole = Scalar.KindOf(_code) == Kind.Int;
    for (int axis = 0; axis < _axes; ++axis) {
      double number = ((float*)&vector)[axis];
      Scalar.Write(_code, bytes, axis, whole ? Math.Round(number) : number);
    }
    value = Scalar.Load<T>(bytes);
  }
}

internal sealed class PlainCodec<T> : Codec<T> where T : struct {
  readonly Kind _kind;

  public PlainCodec(Kind kind) { _kind = kind; }

  public override KeyType Natural => _kind;
  public override bool IsVerbatim => true;
  public override void Put(ref T value, Packet packet) => packet.PutPlain(value, _kind);
  public override void Take(ref T value, Packet packet) => value = packet.TakePlain<T>(_kind);
}

internal sealed class TextCodec : Codec<string> {
  public override KeyType Natural => Kind.String;
  public override bool Fits(KeyType type, Flow flow) => type == Kind.String || type == Kind.Symbol;

  public override void Put(ref string value, Packet packet) {
    if (value == null) {
      packet.PutNothing();
    } else {
      packet.PutText(value);
    }
  }

  public override void Take(ref string value, Packet packet) => value = packet.TakeText();
}

/// <summary>
/// A character, or a part of one, stands for its agent. Any other object is none.
/// </summary>
internal sealed class EntityCodec<T> : Codec<T> where T : class {
  [Preserve]
  public EntityCodec() {}

  public override KeyType Natural => Kind.Entity;

  public override void Put(ref T value, Packet packet) {
    Character character = packet.Lexicon.World?.Find(value);
    packet.PutPlain(character?.Agent ?? default(Agent), Kind.Entity);
  }

  public override void Take(ref T value, Packet packet) {
    Agent agent = packet.TakePlain<Agent>(Kind.Entity);
    Character character = packet.Lexicon.World?.Find(agent);
    value = character as T ?? character?.Part<T>();
  }
}

}
