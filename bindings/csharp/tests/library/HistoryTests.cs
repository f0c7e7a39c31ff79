using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Sockets;
using System.Text;
using System.Threading;

namespace Wits.Tests {

sealed class HistoryTests : Fixture {
  sealed class Say : CharacterAction {
    public string Word = null;

    public override void Do() => Character.Part<List<string>>().Add(Word);
    public override Readiness Done() => Word == "long" ? Readiness.Wait : Readiness.Ready;

    public override void Clean() {
      if (Halted) Character.Part<List<string>>().Add("halted");
    }
  }

  const string Talker = @"
blackboard: {n: 0, tired: false}
actions: {say: {word: string}}
behaviors:
  main:
    priority:
      - {if: tired, name: rest, wait: 1s}
      - [{set: n += 1}, {say: ""'short'""}, {say: ""'long'""}]";

  readonly List<string> _said = new List<string>();

  public HistoryTests() { World.Classes.Add<Say>(); }

  Character Add(Brain brain, string id) {
    Character character = World.Add(brain, _said);
    character.Id = id;
    return character;
  }

  public void BrainsOfOneNameEachGetTheirOwnAgentsBack() {
    Character friend = World.Add(Load("blackboard: {gifts: 0}", "friends/guard"));
    Character foe = World.Add(Load("blackboard: {blows: 0}", "foes/guard"));
    friend.Id = "friend";
    foe.Id = "foe";
    friend.Set("gifts", 1);
    foe.Set("blows", 2);
    Check.Items(World.Load(World.Save()), "");
    Check.Items(Runtime.Load(Runtime.Save()).Warnings, "");
    Check.Equal((friend.Get<int>("gifts"), foe.Get<int>("blows")), (1, 2));
  }

  public void ACharacterSavedWithoutAnIdIsWarnedOf() {
    Character doe = World.Add(Load("blackboard: {n: 1}"));
    doe.Set("n", 7);
    Check.Equal(World.Load(World.Save()).Single().Message,
                "the save had no Id for 1 of its characters, who are dropped");
    Check.Equal(doe.Get<int>("n"), 1);
  }

  public void ASnapshotFromBeforeAReloadIsStale() {
    Character doe = World.Add(Load("blackboard: {n: 1}"));
    Snapshot snapshot = Runtime.TakeSnapshot();
    Runtime.Reload(doe.Brain);
    Check.Fails(ErrorCode.StaleHandle, () => Runtime.Restore(snapshot), "before a reload");
    Runtime.Restore(Runtime.TakeSnapshot(snapshot));
    Check.Equal(doe.Get<int>("n"), 1);
  }

  public void ASaveGoesOnAlikeInAnotherRuntime() {
    Agent doe = Runtime.Spawn(Load(Talker));
    Runtime.Step(0.1);
    using (var folder = new TemporaryFolder())
    using (var other = new Runtime()) {
      string path = Path.Combine(folder.Root, "a.save");
      Runtime.WriteSave(path, Runtime.Save(new byte[] { 0, 7 }));
      Brain brain = other.LoadBrain("deer.yaml", Bundle);
      Loaded loaded = other.Load(File.ReadAllBytes(path));
      Check.Equal(other.StateHash(), Runtime.StateHash());
      Check.Items(loaded.HostData, "0 7");
      Agent twin = other.LoadAgent(Runtime.SaveAgent(doe), brain).Agent;
      Check.That(twin != doe && other.Get(twin, brain.Key<int>("n")) == 1);
      Check.Equal(loaded.Instructions[0].Argument<string>(0), "short");
      Check.That(other.Complete(loaded.Instructions[0].Ticket, Status.Success));
    }
  }

  public void ADamagedSaveChangesNothing() {
    Character doe = Add(Load(Talker), "doe");
    byte[] save = World.Save();
    Update(3);
    ulong hash = Runtime.StateHash();
    Check.Throws<WitsException>(() => World.Load(save.Take(save.Length / 2).ToArray()));
    Check.Throws<WitsException>(() => World.Load(new byte[0]));
    Check.Fails(ErrorCode.Invalid, () => World.Load(Runtime.Save(new byte[] { 255, 255, 255 })));
    Check.Equal((Runtime.StateHash(), doe.Get<int>("n")), (hash, 1));
    Add(doe.Brain, "doe");
    Check.Fails(ErrorCode.Invalid, () => World.Save(), "two characters");
  }

  public void CharactersFindTheirSavedAgentsById() {
    Brain brain = Load(Talker);
    Character gone = Add(brain, "gone"), doe = Add(brain, "doe");
    Add(brain, null).Remove();
    Agent goneAgent = gone.Agent;
    Update(2);
    doe.Set("n", 40);
    byte[] save = World.Save();
    Check.Items(World.IdsIn(save), "gone doe");
    gone.Remove();
    doe.Remove();

    doe = Add(brain, "doe");
    Character fawn = Add(brain, "fawn");
    Update(2);
    _said.Clear();
    World.Load(save);
    Check.Items(_said, "halted halted long");
    Check.Equal((doe.Get<int>("n"), fawn.Get<int>("n"), Runtime.IsAlive(goneAgent)),
                (40, 0, false));
    doe.Set("tired", true);
    Update();
    Check.Items(_said.Skip(3).OrderBy(word => word), "halted short");
  }

  public void ASnapshotRollsBack() {
    Runtime.Spawn(Load("blackboard: {x: 0.0}\nbehaviors: {main: {set: x += random()}}"));
    using (Snapshot snapshot = Runtime.TakeSnapshot()) {
      Runtime.Step(0.1);
      ulong hash = Runtime.StateHash();
      Runtime.Restore(snapshot);
      Check.That(Runtime.Tick == 0 && Runtime.StateHash() != hash);
      Runtime.Step(0.1);
      Check.Equal(Runtime.StateHash(), hash);
    }
  }

  public void ReloadingKeepsKeysBindingsAndRunningActions() {
    Brain brain = Load(Talker);
    Key<int> n = brain.Key<int>("n");
    Key<bool> tired = brain.Key<bool>("tired");
    int shown = 0;
    Character doe =
        Add(brain, "doe").Actuate<int>("n", value => shown = value).Sense("tired", () => false);
    Update(2);
    Write("behaviors: [");
    Check.Fails(ErrorCode.Diagnostics, () => Runtime.Reload(brain));
    Write(Talker.Replace("{n: 0, tired: false}", "{first: 2.5, n: 0}").Replace("tired", "n > 8"));
    Check.That(brain.FilesChanged() || brain.FilesChanged());
    Runtime.Reload(brain);
    Update(2);
    Check.Equal(Errors.Count, 1);
    ExpectError("has no key 'tired'");
    Check.Fails(ErrorCode.UnknownKey, () => Runtime.Get(doe.Agent, tired));
    Check.Items(_said, "short long");
    Runtime.Set(doe.Agent, n, 9);
    Update();
    Check.Equal((shown, _said.Last()), (9, "halted"));
  }

  public void WhyAndWhyNot() {
    Character doe = Add(Load(Talker), "doe");
    Runtime.Watch(doe.Agent);
    Update();
    Check.Has(doe.Why(), "say");
    Check.Has(doe.WhyNot("rest"), "tired");
    Check.Throws<WitsException>(() => doe.WhyNot("nothing"));
  }

  public void ARunIsRecorded() {
    using (var folder = new TemporaryFolder()) {
      string path = Path.Combine(folder.Root, "a.rec");
      Runtime.StartRecorder(path);
      Add(Load(Talker), "doe");
      Update(3);
      Runtime.StopRecorder();
      Check.That(new FileInfo(path).Length > 100);
    }
  }

  public void StudioIsServedAndReloadsEdits() {
    using (var folder = new TemporaryFolder()) {
      const string yaml = "wits: 1\nblackboard: {n: 0}\nbehaviors: {main: {set: n = 1}}";
      Character doe = Add(Runtime.LoadBrain(folder.Write("deer.brain.yaml", yaml)), "doe");
      var address = new Uri(Runtime.AttachStudio("meadow", folder.Root, port: 0));
      Check.Equal(address.Host, "127.0.0.1");
      Update();
      Check.Has(FirstLineFrom(address), "200");
      folder.Write("deer.brain.yaml", yaml.Replace("n = 1", "n = 22"));
      for (int wait = 0; wait < 2000 && doe.Get<int>("n") == 1; ++wait) {
        Thread.Sleep(10);
        Update();
      }
      Check.Equal(doe.Get<int>("n"), 22);
      Runtime.DetachStudio();
      doe.Brain.FilesChanged();
    }
  }

  static string FirstLineFrom(Uri address) {
    using (var client = new TcpClient(address.Host, address.Port)) {
      byte[] request =
          Encoding.ASCII.GetBytes($"GET / HTTP/1.1\r\nHost: {address.Authority}\r\n\r\n");
      client.GetStream().Write(request, 0, request.Length);
      return new StreamReader(client.GetStream()).ReadLine();
    }
  }
}

}
