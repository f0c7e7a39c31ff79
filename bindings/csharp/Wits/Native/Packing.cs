using System;

namespace Wits {

/// <summary>Between packets and the C API's values.</summary>
internal static unsafe class Packing {
  public static bool HasContents(Kind kind, Shape shape) =>
      shape != Shape.Single || kind == Kind.String;

  /// <param name="packet">The value.</param>
  /// <param name="bytes">
  /// The packet's bytes, or a copy, pinned for as long as the value is used.
  /// </param>
  public static NativeValue Of(Packet packet, byte* bytes) {
    var value = default(NativeValue);
    if (!packet.IsSet) return value;
    value.Type = packet.Type;
    if (HasContents(packet.Kind, packet.Shape)) {
      value.Size = (uint)packet.Length;
      value.Count = (uint)packet.Count;
      value.Columns = (uint)packet.Columns;
      value.Data = bytes;
    } else if (packet.Kind <= Kind.Double) {
      value.Number = Scalar.Read(Scalar.CodeOf(packet.Kind), bytes, 0);
    } else {
      Buffer.MemoryCopy(bytes, &value.Number, 16, packet.Length);
    }
    return value;
  }

  public static void Copy(NativeValue* value, Packet packet) {
    packet.Begin(value->Type);
    if (!packet.IsSet) return;
    bool contents = HasContents(packet.Kind, packet.Shape);
    if (!contents && packet.Kind <= Kind.Double) {
      packet.PutNumber(value->Number, packet.Kind);
      return;
    }
    if (packet.Shape != Shape.Single) {
      packet.Count = (int)value->Count;
      packet.Columns = packet.Count == 0 ? 0 : (int)value->Columns;
    }
    int size = contents ? (int)value->Size : Packet.SizeOf(packet.Kind);
    packet.Room(size);
    new ReadOnlySpan<byte>(contents ? value->Data : (byte*)&value->Number, size)
        .CopyTo(new Span<byte>(packet.Bytes));
  }

  public static T Read<T>(NativeValue* value, Packet packet) {
    T result = default(T);
    Copy(value, packet);
    Codec<T>.Plain.TakeWhole(ref result, packet);
    return result;
  }

  public static void Pack<T>(T value, KeyType type, Packet packet) {
    packet.Begin(type);
    Codec<T>.Plain.PutWhole(ref value, packet);
  }
}

}
