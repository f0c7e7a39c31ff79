using System;
using System.Runtime.InteropServices;

#if NET8_0_OR_GREATER
#pragma warning disable CS9191  // .NET Standard wants the `ref`.
#endif

namespace Wits {

/// <summary>
/// Reads and writes numbers whose type is known only at run time, without boxing.
/// </summary>
internal static unsafe class Scalar {
  /// <summary>Enough for three doubles.</summary>
  public const int Room = 24;

  public static bool Supports(Type type) {
    TypeCode code = Type.GetTypeCode(type);
    return code == TypeCode.Boolean || (code >= TypeCode.SByte && code <= TypeCode.Double);
  }

  public static Kind KindOf(TypeCode code) =>
      code == TypeCode.Boolean  ? Kind.Bool
      : code == TypeCode.Single ? Kind.Float
      : code == TypeCode.Double ? Kind.Double
                                : Kind.Int;

  public static TypeCode CodeOf(Kind kind) =>
      kind == Kind.Bool    ? TypeCode.Boolean
      : kind == Kind.Float ? TypeCode.Single
      : kind == Kind.Int   ? TypeCode.Int32
                           : TypeCode.Double;

  public static void Store<T>(ref T value, byte* bytes) where T : struct =>
      MemoryMarshal.Write(new Span<byte>(bytes, Room), ref value);

  public static T Load<T>(byte* bytes) where T : struct =>
      MemoryMarshal.Read<T>(new ReadOnlySpan<byte>(bytes, Room));

  public static double Read(TypeCode code, byte* bytes, int index) {
    switch (code) {
      case TypeCode.Single: return ((float*)bytes)[index];
      case TypeCode.Double: return ((double*)bytes)[index];
      case TypeCode.SByte: return ((sbyte*)bytes)[index];
      case TypeCode.Int16: return ((short*)bytes)[index];
      case TypeCode.UInt16: return ((ushort*)bytes)[index];
      case TypeCode.Int32: return ((int*)bytes)[index];
      case TypeCode.UInt32: return ((uint*)bytes)[index];
      case TypeCode.Int64: return ((long*)bytes)[index];
      case TypeCode.UInt64: return ((ulong*)bytes)[index];
      default: return bytes[index];
    }
  }

  public static void Write(TypeCode code, byte* bytes, int index, double number) {
    switch (code) {
      case TypeCode.Single: ((float*)bytes)[index] = (float)number; return;
      case TypeCode.Double: ((double*)bytes)[index] = number; return;
      case TypeCode.SByte: ((sbyte*)bytes)[index] = (sbyte)number; break;
      case TypeCode.Int16: ((short*)bytes)[index] = (short)number; break;
      case TypeCode.UInt16: ((ushort*)bytes)[index] = (ushort)number; break;
      case TypeCode.Int32: ((int*)bytes)[index] = (int)number; break;
      case TypeCode.UInt32: ((uint*)bytes)[index] = (uint)number; break;
      case TypeCode.Int64: ((long*)bytes)[index] = (long)number; break;
      case TypeCode.UInt64: ((ulong*)bytes)[index] = (ulong)number; break;
      default: bytes[index] = (byte)number; break;
    }
    if (Read(code, bytes, index) != number) {
      throw new WitsException(ErrorCode.OutOfRange, $"{number} does not fit a C# {code}");
    }
  }
}

}
