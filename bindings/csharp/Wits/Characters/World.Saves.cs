using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Wits {

// A world's save is its runtime's, with a roster of the characters as the host's data.
public sealed partial class World {
  const string RosterFormat = "wits roster 1";

  /// <summary>All agents, in the middle of anything. The game saves its own objects.</summary>
  public byte[] Save() {
    Character[] characters = Characters();
    ExpectDistinctIds(characters);
    Enter();
    try {
      _runner.Report(Runtime);
      return Runtime.Save(WriteRoster(characters));
    } finally {
      Leave();
    }
  }

  /// <summary>
  /// The ids of the saved characters, so that the game can add them before it loads.
  /// </summary>
  public IReadOnlyList<string> IdsIn(byte[] save) =>
      ReadRoster(save).Select(saved => saved.Id).Where(id => id != "").ToArray();

  /// <summary>
  /// Each character gets the agent that was saved under its id and brain, or else a new one. Saved
  /// characters that are not here are dropped. Running actions are halted, and the saved ones start
  /// again. It warns of what edited brains could not take over, and of characters saved with no id.
  /// </summary>
  public IReadOnlyList<Diagnostic> Load(byte[] save) {
    List<Saved> roster = ReadRoster(save);
    ExpectDistinctIds(Characters());
    Loaded loaded;
    Enter();
    try {
      Character[] characters = Characters();
      loaded = Runtime.Load(save, characters.Select(each => each.Brain).Distinct().ToArray());
      Reassign(characters, roster);
      foreach (Character character in characters) _runner.HaltAll(character);
      _runner.ForgetResults();
      _runner.Accept(loaded.Instructions);
      _runner.CarryOut();
    } finally {
      Leave();
    }
    ThrowUnheard();
    int nameless = roster.Count(saved => saved.Id == "");
    if (nameless == 0) return loaded.Warnings;
    var lost = new Diagnostic(
        $"the save had no Id for {nameless} of its characters, who are dropped",
        "give each character an Id before saving");
    return loaded.Warnings.Concat(new[] { lost }).ToArray();
  }

  sealed class Saved {
    public string Id;
    public Agent Agent;
  }

  void Reassign(Character[] characters, List<Saved> roster) {
    ILookup<string, Saved> byId = roster.ToLookup(saved => saved.Id);
    _byAgent.Clear();
    foreach (Character character in characters) {
      Saved saved = string.IsNullOrEmpty(character.Id) ? null : byId[character.Id].FirstOrDefault();
      bool found = saved != null && Runtime.Runs(saved.Agent, character.Brain);
      character.Agent = found ? saved.Agent : Runtime.Spawn(character.Brain);
      _byAgent[character.Agent] = character;
      foreach (Binding actuator in character.Actuators) actuator.HasSeen = false;
    }
    foreach (Saved saved in roster.Where(saved => Find(saved.Agent) == null)) {
      MarkLeaving(saved.Agent);
    }
  }

  static void ExpectDistinctIds(Character[] characters) {
    var ids = new HashSet<string>();
    foreach (string id in characters.Select(character => character.Id)) {
      if (!string.IsNullOrEmpty(id) && !ids.Add(id)) {
        throw new WitsException(ErrorCode.Invalid, $"two characters have the id '{id}'");
      }
    }
  }

  static byte[] WriteRoster(Character[] characters) {
    var bytes = new MemoryStream();
    using (var writer = new BinaryWriter(bytes)) {
      writer.Write(RosterFormat);
      foreach (Character character in characters) {
        writer.Write(character.Id ?? "");
        writer.Write(character.Agent.Index);
        writer.Write(character.Agent.Generation);
      }
    }
    return bytes.ToArray();
  }

  List<Saved> ReadRoster(byte[] save) {
    var roster = new List<Saved>();
    var bytes = new MemoryStream(Runtime.HostDataOf(save));
    try {
      var reader = new BinaryReader(bytes);
      if (reader.ReadString() != RosterFormat) throw new FormatException();
      while (bytes.Position < bytes.Length) {
        roster.Add(new Saved {
          Id = reader.ReadString(),
          Agent = new Agent(reader.ReadUInt32(), reader.ReadUInt32()),
        });
      }
    } catch (Exception exception) when (exception is IOException || exception is FormatException) {
      throw new WitsException(ErrorCode.Invalid,
                              "World.Save of this version did not make the save");
    }
    return roster;
  }
}

}
