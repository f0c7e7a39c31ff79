using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.ExceptionServices;

namespace Wits {

/// <summary>Which way values go.</summary>
[Flags]
internal enum Flow { ToBrain = 1, FromBrain = 2, Both = 3 }

/// <summary>
/// Moves a C# type, or a member of one, into and out of packets. Codecs nest as the path does:
/// <c>Bag.Items.Weight</c> is two members, a collection, a member and a number. They are immutable,
/// and are put together from generic classes, so no code is generated at run time.
/// </summary>
internal abstract class Codec {
  /// <summary>The type that its values have in a key of type <c>any</c>.</summary>
  public abstract KeyType Natural { get; }

  /// <summary>Whether it changes a part of what it is given, rather than replacing it.</summary>
  public virtual bool IsPartial => false;

  /// <summary>Whether the C# type lies in memory just as its natural type does.</summary>
  public virtual bool IsVerbatim => false;

  public virtual bool Fits(KeyType type, Flow flow) => type == Natural;

  /// <summary>Why values cannot go this way, whatever their type; null if they can.</summary>
  public virtual string Obstacle(Flow flow) => null;

  /// <summary>Whether taking a value may give another object than the one it was given.</summary>
  public virtual bool Replaces => true;

  /// <summary>Adds to the packet, which may be in the middle of a collection.</summary>
  public abstract void PutBoxed(object value, Packet packet);
  /// <summary>For a member of an object, which is changed in place.</summary>
  public abstract void TakeInto(object owner, Packet packet);

  /// <summary>Why it cannot serve a key of this type; null if it can.</summary>
  public string Objection(KeyType type, Flow flow) {
    if (type.Kind == Kind.Any || Fits(type, flow)) return Obstacle(flow);
    return $"it is of type {Natural}, but the brain has {type}";
  }

  /// <summary>For a path of members, joined by dots. An empty one means the type itself.</summary>
  public static Codec For(Type type, string path) =>
      For(type, path.Length == 0 ? new string[0] : path.Split('.'));

  public static Codec For(Type type, string[] path) {
    Type item = ItemType(type);
    if (path.Length > 0) {
      return item != null && Members.Has(item, path[0])
                 ? OfCollection(type, item, Members.CodecOf(item, path))
                 : Members.CodecOf(type, path);
    }
    if (item == null) return Leaves.For(type);
    // Not by recursion: a class may be a collection of its own kind.
    return ItemType(item) == null ? OfCollection(type, item, Leaves.For(item)) : throw Nested(type);
  }

  /// <summary>An instance of a generic class.</summary>
  public static object Make(Type generic, Type[] types, params object[] arguments) {
    try {
      return Activator.CreateInstance(generic.MakeGenericType(types), arguments);
    } catch (TargetInvocationException wrapped) {
      ExceptionDispatchInfo.Capture(wrapped.InnerException).Throw();
      throw;
    }
  }

  static Codec OfCollection(Type type, Type item, Codec items) {
    if (items.Natural.Shape != Shape.Single || (type.IsArray && type.GetArrayRank() > 2)) {
      throw Nested(type);
    }
    if (!type.IsArray) return (Codec)Make(typeof(CollectionCodec<,>), new[] { type, item }, items);
    Type generic = type.GetArrayRank() == 1 ? typeof(ArrayCodec<>) : typeof(GridCodec<>);
    return (Codec)Make(generic, new[] { item }, items);
  }

  static WitsException Nested(Type type) =>
      WitsException.WrongType($"{type.Name} nests collections: for a grid, use T[,]");

  static Type ItemType(Type type) {
    if (type.IsArray) return type.GetElementType();
    if (type.IsValueType) return null;
    return type.GetInterfaces()
        .Concat(new[] { type })
        .FirstOrDefault(face => face.IsGenericType &&
                                face.GetGenericTypeDefinition() == typeof(ICollection<>))
        ?.GetGenericArguments()[0];
  }
}

internal abstract class Codec<T> : Codec {
  static Codec<T> _plain;

  /// <summary>The codec of the type itself. Making it twice, in a race, does no harm.</summary>
  public static Codec<T> Plain => _plain ?? (_plain = (Codec<T>)For(typeof(T), ""));

  public abstract void Put(ref T value, Packet packet);
  public abstract void Take(ref T value, Packet packet);

  public override void PutBoxed(object value, Packet packet) {
    T typed = (T)value;
    Put(ref typed, packet);
  }

  public override void TakeInto(object owner, Packet packet) {
    T typed = (T)owner;
    TakeWhole(ref typed, packet);
  }

  /// <summary>Fills a packet that was just begun.</summary>
  public void PutWhole(ref T value, Packet packet) {
    if (Natural.Kind != Kind.Any) packet.ExpectShape(Natural.Kind, Natural.Shape);
    Put(ref value, packet);
  }

  /// <summary>Takes all of a packet, from its start.</summary>
  public void TakeWhole(ref T value, Packet packet) {
    if (Natural.Kind != Kind.Any) packet.ExpectShape(Natural.Kind, Natural.Shape);
    packet.Rewind();
    Take(ref value, packet);
  }
}

}
