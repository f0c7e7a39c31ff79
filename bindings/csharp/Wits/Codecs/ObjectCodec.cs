using System;
using System.Collections;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Wits {

/// <summary>For scripting languages: any value, boxed. A collection is an array of those.</summary>
internal sealed class ObjectCodec : Codec<object> {
  static readonly ConditionalWeakTable<Type, Codec> Known = new ConditionalWeakTable<Type, Codec>();

  public override KeyType Natural => Kind.Any;
  public override bool Fits(KeyType type, Flow flow) => true;

  public override void Put(ref object value, Packet packet) {
    if (value == null) {
      packet.PutNothing();
    } else if (value.GetType() == typeof(object)) {
      packet.PutPlain(default(Agent), Kind.Entity);
    } else {
      Codec codec = CodecOf(value);
      if (packet.Count == 0 && packet.Kind != Kind.Any) {
        packet.ExpectShape(codec.Natural.Kind, codec.Natural.Shape);
      }
      codec.PutBoxed(value, packet);
    }
  }

  public override void Take(ref object value, Packet packet) {
    if (packet.Shape == Shape.Single) {
      value = TakeItem(packet);
    } else if (packet.Shape == Shape.List) {
      var items = new object[packet.Count];
      for (int i = 0; i < items.Length; ++i) items[i] = TakeItem(packet);
      value = items;
    } else {
      int columns = packet.Columns;
      var cells = new object[columns == 0 ? 0 : packet.Count / columns, columns];
      for (int i = 0; i < cells.Length; ++i) cells[i / columns, i % columns] = TakeItem(packet);
      value = cells;
    }
  }

  /// <summary>The kind that a collection of boxed items has in a key of type any.</summary>
  public static Kind KindOf(IEnumerable items) {
    object first = items.Cast<object>().FirstOrDefault(item => item != null);
    return first == null ? Kind.Int : CodecOf(first).Natural.Kind;
  }

  static Codec CodecOf(object value) => Known.GetValue(value.GetType(), type => For(type, ""));

  public static object TakeItem(Packet packet) {
    switch (packet.Kind) {
      case Kind.Bool: return packet.TakeNumber(Kind.Bool) != 0;
      case Kind.Int: return packet.TakePlain<int>(Kind.Int);
      case Kind.Float: return packet.TakePlain<float>(Kind.Float);
      case Kind.Double: return packet.TakePlain<double>(Kind.Double);
      case Kind.Vec3: return packet.TakePlain<Vec3>(Kind.Vec3);
      case Kind.Symbol: case Kind.String: return packet.TakeText();
      case Kind.Entity:
        Agent agent = packet.TakePlain<Agent>(Kind.Entity);
        return agent.IsNull ? null : packet.Lexicon.World?.Find(agent) ?? (object)agent;
      default: return null;
    }
  }
}

}
