using System;
using System.Collections.Generic;

namespace Wits {

/// <summary>
/// Moves the values of all sensors in one native call, and of all actuators in another.
/// </summary>
internal sealed class Exchange {
  readonly World _world;
  readonly Cells _cells = new Cells();
  readonly List<Binding> _asked = new List<Binding>();
  readonly List<Binding> _changed = new List<Binding>();
  readonly Packet _packet;
  /// <summary>
  /// A character that came later waits, or its actuators would overwrite what it senses.
  /// </summary>
  int _sensed;

  public Exchange(World world) {
    _world = world;
    _packet = new Packet(world.Runtime.Lexicon);
  }

  // The loops count, because the game's code may add and remove characters and bindings.
  public void Sense(List<Character> characters) {
    _cells.Clear();
    for (int i = 0; i < characters.Count; ++i) {
      Character character = characters[i];
      for (int j = 0; j < character.Sensors.Count && !character.IsRemoved; ++j) {
        Sense(character.Sensors[j]);
      }
    }
    _sensed = characters.Count;
    Check(_cells.Write(_world.Runtime.Handle));
  }

  public void Actuate(List<Character> characters) {
    _cells.Clear();
    _asked.Clear();
    for (int i = 0; i < _sensed; ++i) {
      Character character = characters[i];
      for (int j = 0; j < character.Actuators.Count && !character.IsRemoved; ++j) {
        Ask(character.Actuators[j]);
      }
    }
    ErrorCode code = _cells.Read(_world.Runtime.Handle);
    // What was read points into the runtime, so it is all copied before the game's code runs.
    NoteChanges();
    Check(code);
    foreach (Binding actuator in _changed) Apply(actuator);
  }

  void Sense(Binding sensor) {
    try {
      if (!sensor.Resolve(sensor.Character.Brain)) return;
      KeyInfo key = sensor.Key;
      _packet.Begin(key.Type);
      sensor.Sense(_packet);
      _cells.Add(sensor.Character.Agent, key, _packet);
      if (!sensor.IsActuated) return;
      foreach (Binding actuator in sensor.Character.Actuators) {
        if (sensor.SharesKeyWith(actuator)) See(actuator);
      }
    } catch (Exception exception) {
      _world.Report(exception, sensor.Character);
    }
  }

  void Ask(Binding actuator) {
    try {
      if (!actuator.Resolve(actuator.Character.Brain)) return;
      _cells.Add(actuator.Character.Agent, actuator.Key);
      _asked.Add(actuator);
    } catch (WitsException exception) {
      _world.Report(exception, actuator.Character);
    }
  }

  void NoteChanges() {
    _changed.Clear();
    for (int i = 0; i < _asked.Count; ++i) {
      Binding actuator = _asked[i];
      _cells.CopyValue(i, _packet);
      if (actuator.HasSeen && _packet.SameAs(actuator.Seen)) continue;
      See(actuator);
      if (_packet.IsSet) _changed.Add(actuator);
    }
  }

  void See(Binding actuator) {
    actuator.Seen.CopyFrom(_packet);
    actuator.HasSeen = true;
  }

  void Apply(Binding actuator) {
    if (actuator.Character.IsRemoved || actuator.Key == null) return;
    try {
      if (actuator.When == null || actuator.When()) actuator.Actuate(actuator.Seen);
    } catch (Exception exception) {
      _world.Report(exception, actuator.Character);
    }
  }

  void Check(ErrorCode code) {
    try {
      _world.Runtime.Check(code);
    } catch (WitsException exception) {
      _world.Report(exception, null);
    }
  }
}

}
