using System;
using System.Buffers;
using System.Collections;
using System.Collections.Generic;
using Wits.Aot;

namespace Wits {

/// <summary>
/// What the codecs of collections share. Whole items make the collection as long as the brain's.
/// Members of items are written into those that exist.
/// </summary>
internal abstract class ItemsCodec<TCollection, TItem> : Codec<TCollection>
    where TCollection : class {
  protected readonly Codec<TItem> Items;
  readonly Shape _shape;

  protected ItemsCodec(Codec<TItem> items, Shape shape) {
    Items = items;
    _shape = shape;
  }

  public override KeyType Natural => new KeyType(Items.Natural.Kind, _shape);
  public override bool IsPartial => true;
  public override bool Replaces => !Items.IsPartial;
  public override bool Fits(KeyType type, Flow flow) =>
      type.Shape == _shape && Items.Fits(type.Kind, flow);
  public override string Obstacle(Flow flow) => Items.Obstacle(flow);

  public sealed override void Put(ref TCollection value, Packet packet) {
    if (value == null) {
      packet.PutNothing();
    } else {
      PutAll(value, packet);
    }
  }

  protected abstract void PutAll(TCollection value, Packet packet);

  protected void Begin(Packet packet, IEnumerable items, int count, int columns) {
    if (packet.Count != 0) throw WitsException.WrongType("a collection cannot hold another");
    Kind kind = Items.Natural.Kind;
    packet.BeginItems(kind == Kind.Any ? ObjectCodec.KindOf(items) : kind, _shape, count, columns);
  }

  protected void TakeItem(ref TItem item, Packet packet) {
    if (typeof(TItem) == typeof(object)) {
      item = (TItem)ObjectCodec.TakeItem(packet);
    } else {
      Items.Take(ref item, packet);
    }
  }
}

internal sealed class ArrayCodec<T> : ItemsCodec<T[], T> {
  [Preserve]
  public ArrayCodec(Codec<T> items) : base(items, Shape.List) {}

  protected override void PutAll(T[] value, Packet packet) {
    Begin(packet, value, value.Length, 0);
    for (int i = 0; i < value.Length; ++i) {
      T item = value[i];
      Items.Put(ref item, packet);
    }
  }

  public override void Take(ref T[] value, Packet packet) {
    if (Replaces && value?.Length != packet.Count) value = new T[packet.Count];
    int count = Math.Min(value?.Length ?? 0, packet.Count);
    for (int i = 0; i < count; ++i) TakeItem(ref value[i], packet);
  }
}

internal sealed class GridCodec<T> : ItemsCodec<T[,], T> {
  [Preserve]
  public GridCodec(Codec<T> items) : base(items, Shape.Grid) {}

  protected override void PutAll(T[,] value, Packet packet) {
    int columns = value.GetLength(1);
    Begin(packet, value, value.Length, value.Length == 0 ? 0 : columns);
    for (int i = 0; i < value.Length; ++i) {
      T item = value[i / columns, i % columns];
      Items.Put(ref item, packet);
    }
  }

  public override void Take(ref T[,] value, Packet packet) {
    int columns = packet.Columns;
    int rows = columns == 0 ? 0 : packet.Count / columns;
    if (Replaces && (value?.GetLength(0) != rows || value.GetLength(1) != columns)) {
      value = new T[rows, columns];
    }
    for (int i = 0; value != null && i < packet.Count; ++i) {
      if (i / columns < value.GetLength(0) && i % columns < value.GetLength(1)) {
        T item = value[i / columns, i % columns];
        TakeItem(ref item, packet);
        value[i / columns, i % columns] = item;
      } else {
        packet.Skip();
      }
    }
  }
}

/// <summary>A list, a set, or a dictionary's keys or values. It is refilled in place.</summary>
internal sealed class CollectionCodec<TCollection, T> : ItemsCodec<TCollection, T>
    where TCollection : class, ICollection<T> {
  [Preserve]
  public CollectionCodec(Codec<T> items) : base(items, Shape.List) {}

  public override bool Replaces => false;

  protected override void PutAll(TCollection value, Packet packet) {
    int count = value.Count;
    Begin(packet, value, count, 0);
    // An enumerator would be boxed.
    T[] copy = ArrayPool<T>.Shared.Rent(count);
    try {
      value.CopyTo(copy, 0);
      for (int i = 0; i < count; ++i) Items.Put(ref copy[i], packet);
    } finally {
      Array.Clear(copy, 0, count);
      ArrayPool<T>.Shared.Return(copy);
    }
  }

  public override void Take(ref TCollection value, Packet packet) {
    if (Items.IsPartial) {
      if (value != null) TakeMembers(value, packet);
      return;
    }
    value = value ?? new List<T>() as TCollection ?? Activator.CreateInstance<TCollection>();
    value.Clear();
    for (int i = 0; i < packet.Count; ++i) {
      T item = default(T);
      TakeItem(ref item, packet);
      value.Add(item);
    }
  }

  void TakeMembers(TCollection value, Packet packet) {
    var list = value as IList<T> ??
               throw WitsException.WrongType("only a list's items can be written one by one");
    for (int i = 0; i < Math.Min(list.Count, packet.Count); ++i) {
      T item = list[i];
      Items.Take(ref item, packet);
      if (typeof(T).IsValueType) list[i] = item;
    }
  }
}

}
