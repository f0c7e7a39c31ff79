using System;
using System.Runtime.InteropServices;
using System.Text;

#if NET8_0_OR_GREATER
#pragma warning disable CS9191  // .NET Standard wants the `ref`.
#endif

namespace Wits {

/// <summary>
/// One value on its way to or from the runtime, packed as the runtime packs collections: items side
/// by side, and before the texts of a collection, where each ends. It is reused, so it makes no
/// garbage, and it owns its bytes, so the game's code cannot leave it dangling.
/// </summary>
internal sealed class Packet {
  public readonly Lexicon Lexicon;
  public Kind Kind;
  public Shape Shape;
  public int Count;
  public int Columns;
  public int Length;
  public byte[] Bytes = new byte[16];
  int _item;

  public Packet(Lexicon lexicon) { Lexicon = lexicon; }

  public KeyType Type => new KeyType(Kind, Shape);
  /// <summary>False if nothing was put for a key of type <c>any</c>, or if one is unset.</summary>
  public bool IsSet => Kind != Kind.None && Kind != Kind.Any;

  public static int SizeOf(Kind kind) {
    switch (kind) {
      case Kind.Bool: return 1;
      case Kind.Int: case Kind.Float: return 4;
      case Kind.Double: case Kind.Symbol: case Kind.Entity: return 8;
      case Kind.Vec3: return 12;
      default: return 0;
    }
  }

  /// <summary>Starts an empty value for a key of this type.</summary>
  public void Begin(KeyType type) {
    Kind = type.Kind;
    Shape = type.Shape;
    Count = Columns = Length = _item = 0;
  }

  public void BeginItems(Kind natural, Shape shape, int count, int columns) {
    if (Kind == Kind.Any) {
      Kind = natural;
      Shape = shape;
    }
    if (Shape != shape) throw Mismatch(new KeyType(natural, shape));
    Count = count;
    Columns = columns;
    if (Kind == Kind.String) Room(checked(count * 4));
  }

  /// <summary>Stands for a null: zero, an empty collection, or nothing for <c>any</c>.</summary>
  public void PutNothing() {
    if (Shape != Shape.Single && Count == 0) return;
    if (Kind == Kind.String) {
      PutText("");
    } else {
      int size = SizeOf(Kind);
      int start = Room(size);
      Array.Clear(Bytes, start, size);
    }
  }

  public void PutNumber(double number, Kind natural) {
    if (Kind == Kind.Any) Kind = natural;
    if (Kind == Kind.Bool && natural == Kind.Bool) {
      int start = Room(1);
      Bytes[start] = (byte)number;
    } else if (Kind == Kind.Int && natural != Kind.Bool) {
      if (!(number >= int.MinValue && number <= int.MaxValue) || number != (int)number) {
        throw new WitsException(ErrorCode.OutOfRange, $"{number} does not fit an int");
      }
      Put((int)number);
    } else if (Kind == Kind.Float && natural != Kind.Bool) {
      Put((float)number);
    } else if (Kind == Kind.Double && natural != Kind.Bool) {
      Put(number);
    } else {
      throw Mismatch(natural);
    }
  }

  public void PutPlain<T>(T value, Kind kind) where T : struct {
    if (Kind == Kind.Any) Kind = kind;
    if (Kind != kind) throw Mismatch(kind);
    Put(value);
  }

  public void PutText(string text) {
    if (Kind == Kind.Any) Kind = Kind.String;
    if (Kind == Kind.Symbol) {
      Put(Lexicon.Remember(text));
      return;
    }
    if (Kind != Kind.String) throw Mismatch(Kind.String);
    int start = Room(Encoding.UTF8.GetByteCount(text));
    Encoding.UTF8.GetBytes(text, 0, text.Length, Bytes, start);
    if (Shape == Shape.Single) return;
    int end = Length;
    MemoryMarshal.Write(new Span<byte>(Bytes, 4 * _item++, 4), ref end);
  }

  /// <summary>Makes the next item that is taken the first.</summary>
  public void Rewind() { _item = 0; }

  public void ExpectShape(Kind natural, Shape shape) {
    if (IsSet && Shape != shape) throw Mismatch(new KeyType(natural, shape));
  }

  public void Skip() { ++_item; }

  public double TakeNumber(Kind natural) {
    if (!IsSet) return 0;
    if ((natural == Kind.Bool) != (Kind == Kind.Bool)) throw Mismatch(natural);
    switch (Kind) {
      case Kind.Bool: return Take<byte>();
      case Kind.Int: return Take<int>();
      case Kind.Float: return Take<float>();
      case Kind.Double: return Take<double>();
      default: throw Mismatch(natural);
    }
  }

  public T TakePlain<T>(Kind kind) where T : struct {
    if (!IsSet) return default(T);
    if (Kind != kind) throw Mismatch(kind);
    return Take<T>();
  }

  public string TakeText() {
    if (!IsSet) return null;
    if (Kind == Kind.Symbol) return Lexicon.Spell(Take<Symbol>());
    int length = NextText(out int start);
    return Lexicon.Text(Bytes, start, length);
  }

  /// <summary>A symbol, or the symbol that a text spells.</summary>
  public Symbol TakeSymbol() {
    if (!IsSet || Kind == Kind.Symbol) return TakePlain<Symbol>(Kind.Symbol);
    int length = NextText(out int start);
    return Symbol.Of(Bytes, start, length);
  }

  public bool SameAs(Packet other) =>
      Kind == other.Kind && Shape == other.Shape && Count == other.Count &&
      Columns == other.Columns && Contents.SequenceEqual(other.Contents);

  public void CopyFrom(Packet other) {
    Begin(other.Type);
    Count = other.Count;
    Columns = other.Columns;
    Room(other.Length);
    Buffer.BlockCopy(other.Bytes, 0, Bytes, 0, Length);
  }

  /// <summary>Adds so many bytes at the end, and gives where they start.</summary>
  public int Room(int size) {
    int start = Length;
    Length = checked(start + size);
    if (Length > Bytes.Length) Array.Resize(ref Bytes, Math.Max(Length, 2 * Bytes.Length));
    return start;
  }

  public WitsException Mismatch(KeyType other) =>
      WitsException.WrongType($"the brain's value is of type {Type}, and the C# one of {other}");

  ReadOnlySpan<byte> Contents => new ReadOnlySpan<byte>(Bytes, 0, Length);

  void Put<T>(T value) where T : struct {
    int size = SizeOf(Kind);
    int start = Room(size);
    MemoryMarshal.Write(new Span<byte>(Bytes, start, size), ref value);
  }

  T Take<T>() where T : struct {
    int size = SizeOf(Kind);
    return MemoryMarshal.Read<T>(new ReadOnlySpan<byte>(Bytes, size * _item++, size));
  }

  int NextText(out int start) {
    if (Kind != Kind.String) throw Mismatch(Kind.String);
    start = 0;
    if (Shape == Shape.Single) return Length;
    start = _item == 0 ? 4 * Count : BitConverter.ToInt32(Bytes, 4 * (_item - 1));
    return BitConverter.ToInt32(Bytes, 4 * _item++) - start;
  }
}

}
