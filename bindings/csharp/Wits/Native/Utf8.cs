using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Wits {

/// <summary>C strings that last until it is disposed of.</summary>
internal sealed unsafe class Utf8 : IDisposable {
  readonly List<GCHandle> _pins = new List<GCHandle>();

  public static string Read(byte* text) {
    int length = 0;
    while (text != null && text[length] != 0) ++length;
    return length == 0 ? "" : Encoding.UTF8.GetString(text, length);
  }

  public byte* Required(string text, string parameter) =>
      Optional(text ?? throw new ArgumentNullException(parameter));

  public byte* Optional(string text) {
    if (text == null) return null;
    if (text.IndexOf('\0') >= 0) throw new ArgumentException("a name cannot hold a null character");
    var pin = GCHandle.Alloc(Encoding.UTF8.GetBytes(text + "\0"), GCHandleType.Pinned);
    _pins.Add(pin);
    return (byte*)pin.AddrOfPinnedObject();
  }

  /// <summary>For any text, such as an exception's.</summary>
  public byte* Message(string text) => Optional((text ?? "").Replace('\0', ' '));

  public void Dispose() {
    foreach (GCHandle pin in _pins) pin.Free();
    _pins.Clear();
  }
}

}
