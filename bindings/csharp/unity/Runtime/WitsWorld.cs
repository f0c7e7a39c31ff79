using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Wits.Unity {

/// <summary>
/// Steps all brains, once a frame. The first brain makes one; add your own to the first scene to
/// change its settings. It outlives scenes, and disabling it pauses all brains.
/// </summary>
[AddComponentMenu("Wits/Wits World"), DefaultExecutionOrder(-100), DisallowMultipleComponent]
public sealed class WitsWorld : MonoBehaviour {
  static readonly string[] Foreign = { "System.", "Unity.", "UnityEngine", "UnityEditor",
                                       "mscorlib" };
  static WitsWorld _instance;

  public int seed;
  [Tooltip("Steps in FixedUpdate rather than in Update.")]
  public bool fixedSteps;
  [Tooltip("Colliders on these layers block vision.")]
  public LayerMask obstacles;
  [Tooltip("Above 0, planning gets this much time a frame, and no frame waits for the solver.")]
  public float thinkingMilliseconds;
  [Tooltip("Solves rule brains on threads, so that the game needs no wits-asp-worker.")]
  public bool solverInProcess;
  [Tooltip("Serves Studio in the editor and in development builds, and logs its address.")]
  public bool studio;

  readonly Dictionary<string, Brain> _brains = new Dictionary<string, Brain>();

  /// <summary>Before any brain is loaded: the time to add functions and action classes.</summary>
  public static event Action<World> Created;

  public static WitsWorld Instance =>
      _instance != null ? _instance : new GameObject("Wits").AddComponent<WitsWorld>();

  public World World { get; private set; }

  /// <summary>Each asset is compiled once.</summary>
  public Brain BrainOf(BrainAsset asset) {
    if (_brains.TryGetValue(asset.path, out Brain brain)) return brain;
    return _brains[asset.path] = World.Runtime.LoadBrain(asset.path, asset.files);
  }

  /// <summary>Moves the running characters of this asset into its present contents.</summary>
  public static void Reload(BrainAsset asset) {
    if (_instance == null || !_instance._brains.TryGetValue(asset.path, out Brain brain)) return;
    brain.Files = asset.files;
    foreach (Diagnostic loss in _instance.World.Runtime.Reload(brain)) Debug.LogWarning(loss);
  }

  void OnEnable() {
    if (World != null) return;
    if (_instance != null) {
      Destroy(this);
      return;
    }
    World = new World(new RuntimeOptions {
      Seed = (uint)seed,
      LineOfSight = obstacles.value == 0 ? null : (Func<Vec3, Vec3, bool>)IsClear,
      SecondsPerStep = thinkingMilliseconds / 1000,
      SolverInProcess = solverInProcess,
    });
    _instance = this;
#if UNITY_EDITOR
    // Recompiling in play mode drops all C# objects without OnDestroy.
    UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += OnDestroy;
#endif
    DontDestroyOnLoad(transform.root.gameObject);
    World.Failed += (exception, character) =>
        Debug.LogException(exception, character?.Part<GameObject>());
    World.Faulted += fault => Debug.LogWarning(fault);
    // The game's classes come second, so that they replace ready ones of the same name.
    World.Classes.AddAll(new[] { typeof(WitsWorld).Assembly })
        .AddAll(AppDomain.CurrentDomain.GetAssemblies().Where(IsTheGames));
    Created?.Invoke(World);
    if (studio && Debug.isDebugBuild) {
      string folder = Application.isEditor ? "Assets" : null;
      Debug.Log("Wits Studio: " + World.Runtime.AttachStudio(Application.productName, folder));
    }
  }

  void Update() {
    if (!fixedSteps) World?.Update(Time.deltaTime);
  }

  void FixedUpdate() {
    if (fixedSteps) World?.Update(Time.fixedDeltaTime);
  }

  void OnDestroy() {
    if (World == null) return;
#if UNITY_EDITOR
    UnityEditor.AssemblyReloadEvents.beforeAssemblyReload -= OnDestroy;
#endif
    World.Dispose();
    World = null;
    _brains.Clear();
    _instance = null;
  }

  bool IsClear(Vec3 from, Vec3 to) =>
      !Physics.Linecast(new Vector3(from.X, from.Y, from.Z), new Vector3(to.X, to.Y, to.Z),
                        obstacles.value);

  static bool IsTheGames(Assembly assembly) =>
      assembly != typeof(WitsWorld).Assembly && !assembly.IsDynamic &&
      !Foreign.Any(prefix => assembly.FullName.StartsWith(prefix, StringComparison.Ordinal));
}

}
