using System;
using System.Collections.Generic;

namespace Wits {

/// <summary>Any keys of any agents, to be read or written in one call.</summary>
internal sealed unsafe class Cells {
  readonly List<int> _withContents = new List<int>();
  NativeCell[] _cells = new NativeCell[16];
  byte[] _contents = new byte[256];
  int _count;
  int _length;

  public void Clear() {
    _count = _length = 0;
    _withContents.Clear();
  }

  public void Add(Agent agent, KeyInfo key) {
    if (_count == _cells.Length) Array.Resize(ref _cells, 2 * _count);
    ref NativeCell cell = ref _cells[_count++];
    cell.Key = key.Native;
    cell.Agent = agent;
  }

  /// <summary>With the value that it is to write.</summary>
  public void Add(Agent agent, KeyInfo key, Packet packet) {
    Add(agent, key);
    fixed (byte* bytes = packet.Bytes) _cells[_count - 1].Value = Packing.Of(packet, bytes);
    if (!Packing.HasContents(packet.Kind, packet.Shape)) return;
    _withContents.Add(_count - 1);
    int start = (_length + 7) & ~7;
    _length = checked(start + packet.Length);
    if (_length > _contents.Length) Array.Resize(ref _contents, checked(2 * _length));
    Buffer.BlockCopy(packet.Bytes, 0, _contents, start, packet.Length);
    // An offset until the contents are pinned.
    _cells[_count - 1].Value.Data = (byte*)start;
  }

  public ErrorCode Write(Handle runtime) {
    fixed (NativeCell* cells = _cells)
    fixed (byte* contents = _contents) {
      foreach (int i in _withContents) cells[i].Value.Data = contents + (long)cells[i].Value.Data;
      return Native.wits_set_cells(runtime, cells, (UIntPtr)_count);
    }
  }

  public ErrorCode Read(Handle runtime) {
    fixed (NativeCell* cells = _cells) {
      return Native.wits_get_cells(runtime, cells, (UIntPtr)_count);
    }
  }

  /// <summary>Only until the runtime next changes.</summary>
  public void CopyValue(int index, Packet packet) {
    fixed (NativeCell* cell = &_cells[index]) Packing.Copy(&cell->Value, packet);
  }
}

}
