using System;

namespace Wits.Tests {

/// <summary>The twin of tests/bindings/herd.cpp.</summary>
sealed class Herd : IDisposable {
  public const string BrainFile = "tests/bindings/deer.brain.yaml";
  const uint Never = uint.MaxValue;

  readonly Runtime _runtime = new Runtime(new RuntimeOptions { Seed = 7 });
  readonly int _play;
  readonly Key<bool> _deadKey, _spottedKey;
  readonly Key<float> _heardKey;
  readonly Agent[] _deer;
  readonly bool[] _dead, _spotted;
  readonly float[] _heard;
  readonly uint[] _due;
  readonly Ticket[] _tickets;
  readonly Completion[] _done;

  public Herd(string path, int size) {
    _deer = new Agent[size];
    Brain brain = _runtime.LoadBrain(path);
    _runtime.Spawn(brain, _deer);
    _play = _runtime.Actions.IdOf("play");
    _deadKey = brain.Key<bool>("dead");
    _spottedKey = brain.Key<bool>("spotted");
    _heardKey = brain.Key<float>("heard");
    _dead = new bool[size];
    _spotted = new bool[size];
    _heard = new float[size];
    _due = new uint[size];
    _tickets = new Ticket[size];
    _done = new Completion[size];
    for (int i = 0; i < size; ++i) _due[i] = Never;
  }

  public ulong Hash => _runtime.StateHash();

  public void Step(uint t) {
    Sense(t);
    int done = FindDue(t);
    _runtime.SetMany<bool>(_deer, _deadKey, _dead);
    _runtime.SetMany<bool>(_deer, _spottedKey, _spotted);
    _runtime.SetMany<float>(_deer, _heardKey, _heard);
    _runtime.Complete(new ReadOnlySpan<Completion>(_done, 0, done));
    _runtime.Step(1.0 / 60);
    foreach (Instruction instruction in _runtime.Instructions) Obey(instruction, t);
  }

  public void Dispose() => _runtime.Dispose();

  void Sense(uint t) {
    bool[] dead = _dead, spotted = _spotted;
    float[] heard = _heard;
    for (int i = 0; i < dead.Length; ++i) {
      uint h = (uint)i * 0x85EBCA6B + ((t + (uint)i) >> 5) * 0x9E3779B9;
      h = (h ^ h >> 16) * 0x85EBCA6B;
      h = (h ^ h >> 13) * 0xC2B2AE35;
      h ^= h >> 16;
      dead[i] = (h & 255) == 0;
      spotted[i] = (h >> 8 & 31) == 0;
      heard[i] = (int)(h >> 16 & 255) * (1f / 256);
    }
  }

  int FindDue(uint t) {
    uint[] due = _due;
    int count = 0;
    for (int i = 0; i < due.Length; ++i) {
      if (due[i] == t) _done[count++] = new Completion(_tickets[i], Status.Success);
    }
    return count;
  }

  void Obey(Instruction instruction, uint t) {
    Ticket ticket = instruction.Ticket;
    uint i = ticket.Agent.Index;
    if (!instruction.IsStart) {
      _due[i] = Never;
      return;
    }
    _tickets[i] = ticket;
    int length = (int)instruction.Number(0);
    _due[i] =
        t + (uint)(instruction.Action == _play ? length : length / (int)instruction.Number(1));
  }
}

}
