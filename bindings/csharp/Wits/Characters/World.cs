using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Wits {

/// <summary>
/// A runtime with the game's objects bound to it. However many characters, brains and bindings it
/// has, an update makes five native calls, and once warm, no garbage.
/// </summary>
public sealed partial class World : IDisposable {
  readonly List<Character> _characters = new List<Character>();
  readonly Dictionary<Agent, Character> _byAgent = new Dictionary<Agent, Character>();
  readonly Dictionary<object, Character> _byPart =
      new Dictionary<object, Character>(new Identity());
  readonly List<Exception> _unheard = new List<Exception>();
  readonly ActionRunner _runner;
  readonly Exchange _exchange;
  Agent[] _leaving = new Agent[16];
  int _leavingCount;
  /// <summary>The game's code is being called, so despawning and disposing wait.</summary>
  bool _busy;
  bool _closing;

  internal readonly Reflections Reflections = new Reflections();

  public World(RuntimeOptions options = null) {
    Runtime = new Runtime(options) { World = this };
    _runner = new ActionRunner(this);
    _exchange = new Exchange(this);
  }

  /// <summary>
  /// The game's code threw, or a binding does not fit. The action concerned has failed, and all
  /// else goes on. The character may be null. With no listener, they are thrown when the update is
  /// over.
  /// </summary>
  public event Action<Exception, Character> Failed;
  /// <summary>Something went wrong in a brain, such as an index past a list's end.</summary>
  public event Action<Diagnostic> Faulted;

  /// <summary>
  /// For brains, shared keys, reloading and Studio. Leave stepping and loading to the world.
  /// </summary>
  public Runtime Runtime { get; }
  public ActionClasses Classes { get; } = new ActionClasses();
  /// <summary>What the latest update was given.</summary>
  public double DeltaTime { get; private set; }
  public int Count => _byAgent.Count;
  /// <summary>A copy, in the order of their adding.</summary>
  public Character[] Characters() => _characters.Where(each => !each.IsRemoved).ToArray();

  /// <summary>
  /// A new character, at any time but in a callback. It decides in the next step.
  /// </summary>
  /// <param name="brain">One that this world's runtime has loaded.</param>
  /// <param name="parts">
  /// See <see cref="Character.Bind"/>. If one throws, no character is added.
  /// </param>
  public Character Add(Brain brain, params object[] parts) {
    if (parts == null) throw new ArgumentNullException(nameof(parts));
    if (_closing) throw new ObjectDisposedException(nameof(World));
    var character = new Character(this, brain, Runtime.Spawn(brain));
    _characters.Add(character);
    _byAgent.Add(character.Agent, character);
    try {
      foreach (object part in parts) character.Bind(part);
    } catch {
      character.Remove();
      throw;
    }
    return character;
  }

  /// <summary>Null if it has no character.</summary>
  public Character Find(Agent agent) =>
      _byAgent.TryGetValue(agent, out Character found) ? found : null;

  /// <summary>The character that the object is, or is a part of; or null.</summary>
  public Character Find(object part) {
    if (part is Character own) return own.World == this && !own.IsRemoved ? own : null;
    return part != null && _byPart.TryGetValue(part, out Character found) ? found : null;
  }

  /// <summary>
  /// One frame: asks the running actions whether they are done, reads the sensors, steps, writes
  /// the actuators, and then stops and starts actions.
  /// </summary>
  public void Update(double seconds) {
    if (!(seconds >= 0 && seconds <= 24 * 3600)) {
      throw new ArgumentOutOfRangeException(nameof(seconds), "a frame lasts from 0 to a day");
    }
    Enter();
    try {
      DeltaTime = seconds;
      _characters.RemoveAll(character => character.IsRemoved);
      _runner.Poll();
      _exchange.Sense(_characters);
      _runner.Report(Runtime);
      Despawn();
      Step(seconds);
      _exchange.Actuate(_characters);
      _runner.CarryOut();
    } finally {
      Leave();
    }
    ThrowUnheard();
  }

  /// <summary>Removes all characters, which halts their actions, and ends the runtime.</summary>
  public void Dispose() {
    if (Runtime.IsDisposed) return;
    _closing = true;
    if (_busy) return;
    Enter();
    Leave();
    ThrowUnheard();
  }

  internal void Claim(object part, Character character) {
    if (!_byPart.ContainsKey(part)) _byPart.Add(part, character);
  }

  internal void Release(object part, Character character) {
    if (Find(part) == character) _byPart.Remove(part);
  }

  internal void Remove(Character character) {
    if (character.IsRemoved || Runtime.IsDisposed) return;
    if (_busy) {
      Dismiss(character, itself: false);
      return;
    }
    Enter();
    Dismiss(character, itself: false);
    Leave();
    ThrowUnheard();
  }

  /// <summary>It never throws, so that a frame is always finished.</summary>
  internal void Report(Exception exception, Character character) {
    try {
      if (Failed == null) _unheard.Add(exception);
      Failed?.Invoke(exception, character);
    } catch (Exception listeners) {
      _unheard.Add(listeners);
    }
  }

  void Step(double seconds) {
    try {
      Runtime.Step(seconds);
    } catch (WitsException exception) when (exception.Code == ErrorCode.Callback) {
      Report(exception.InnerException ?? exception, null);
    }
    IReadOnlyList<Diagnostic> faults = Runtime.Faults;
    _runner.Accept(Runtime.Instructions);
    for (int i = 0; i < Runtime.Despawned.Count; ++i) {
      if (Find(Runtime.Despawned[i]) is Character gone) Dismiss(gone, itself: true);
    }
    for (int i = 0; i < faults.Count; ++i) {
      try {
        Faulted?.Invoke(faults[i]);
      } catch (Exception exception) {
        Report(exception, null);
      }
    }
  }

  void Dismiss(Character character, bool itself) {
    character.IsRemoved = true;
    character.DespawnedItself = itself;
    _byAgent.Remove(character.Agent);
    foreach (object part in character.Parts) Release(part, character);
    if (!itself) MarkLeaving(character.Agent);
    _runner.HaltAll(character);
    try {
      character.AnnounceRemoval();
    } catch (Exception exception) {
      Report(exception, character);
    }
  }

  void MarkLeaving(Agent agent) {
    if (_leavingCount == _leaving.Length) Array.Resize(ref _leaving, 2 * _leavingCount);
    _leaving[_leavingCount++] = agent;
  }

  void Despawn() {
    int count = _leavingCount;
    _leavingCount = 0;
    try {
      if (count > 0) Runtime.Despawn(new ReadOnlySpan<Agent>(_leaving, 0, count));
    } catch (WitsException exception) {
      // Its brain may have despawned it in the same frame.
      if (exception.Code != ErrorCode.StaleAgent) {
        Report(exception.InnerException ?? exception, null);
      }
    }
  }

  void Enter() {
    Runtime.ExpectOpen();
    if (_busy) {
      throw new WitsException(ErrorCode.InCallback, "this cannot be done while the world updates");
    }
    _busy = true;
  }

  void Leave() {
    try {
      for (int i = 0; _closing && i < _characters.Count; ++i) Remove(_characters[i]);
      if (!Runtime.IsDisposed) Despawn();
      if (_closing) Runtime.Dispose();
    } finally {
      _busy = false;
    }
  }

  void ThrowUnheard() {
    if (_unheard.Count == 0) return;
    var all = new AggregateException(_unheard);
    _unheard.Clear();
    throw all;
  }

  /// <summary>Engines give their objects an equality of their own.</summary>
  sealed class Identity : IEqualityComparer<object> {
    bool IEqualityComparer<object>.Equals(object a, object b) => ReferenceEquals(a, b);
    int IEqualityComparer<object>.GetHashCode(object part) => RuntimeHelpers.GetHashCode(part);
  }
}

}
