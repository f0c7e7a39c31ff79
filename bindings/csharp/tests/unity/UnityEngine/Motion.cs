using System;
using System.Collections.Generic;

namespace UnityEngine {

public struct AnimatorStateInfo {
  public int shortNameHash { get; internal set; }
  public int fullPathHash => 0;
  public float normalizedTime { get; internal set; }
}

/// <summary>It has the states Eat and Rear, which last a second each.</summary>
public class Animator : Behaviour {
  /// <summary>The tests' own.</summary>
  public readonly List<string> Triggers = new List<string>();

  AnimatorStateInfo _current, _next;
  int _wanted;
  float _fade;

  public static int StringToHash(string name) => name.GetHashCode();
  public bool HasState(int layerIndex, int stateID) =>
      stateID == StringToHash("Eat") || stateID == StringToHash("Rear");
  public bool IsInTransition(int layerIndex) => _next.shortNameHash != 0;
  public AnimatorStateInfo GetCurrentAnimatorStateInfo(int layerIndex) => _current;
  public AnimatorStateInfo GetNextAnimatorStateInfo(int layerIndex) => _next;
  public void SetTrigger(string name) => Triggers.Add(name);

  public void CrossFadeInFixedTime(int stateHashName, float fixedTransitionDuration, int layer,
                                   float fixedTimeOffset) {
    _wanted = stateHashName;
    _fade = fixedTransitionDuration;
  }

  void Simulate() {
    if (_wanted != 0) _next = new AnimatorStateInfo { shortNameHash = _wanted };
    _wanted = 0;
    _current.normalizedTime += Time.deltaTime;
    _next.normalizedTime += Time.deltaTime;
    if (!IsInTransition(0) || _next.normalizedTime < _fade) return;
    _current = _next;
    _next = default(AnimatorStateInfo);
  }
}

namespace AI {

public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }

/// <summary>It takes a frame to find a path, and then walks straight.</summary>
public sealed class NavMeshAgent : Behaviour {
  Vector3? _end;

  public float speed { get; set; } = 3.5f;
  public float stoppingDistance { get; set; }
  public float baseOffset { get; set; }
  public int areaMask { get; set; } = -1;
  public bool pathPending { get; private set; }
  public NavMeshPathStatus pathStatus { get; private set; }
  public bool hasPath => _end != null;
  public bool isOnNavMesh => gameObject.Active && NavMesh.Holds(transform.position);
  public float remainingDistance =>
      pathPending || _end == null ? 0 : Vector3.Distance(OnMesh.transform.position, _end.Value);

  NavMeshAgent OnMesh => isOnNavMesh ? this : throw new InvalidOperationException("off the mesh");

  public bool SetDestination(Vector3 target) {
    OnMesh._end = NavMesh.Nearest(target);
    pathStatus =
        NavMesh.Holds(target) ? NavMeshPathStatus.PathComplete : NavMeshPathStatus.PathPartial;
    return pathPending = true;
  }

  public void ResetPath() => OnMesh._end = null;

  void Simulate() {
    if (remainingDistance > stoppingDistance) {
      transform.LookAt(_end.Value);
      transform.position += transform.forward * Math.Min(remainingDistance, speed * Time.deltaTime);
    }
    pathPending = false;
  }
}

public struct NavMeshHit {
  public Vector3 position { get; set; }
}

public struct NavMeshBuildSettings {}

public enum NavMeshBuildSourceShape { Box = 2 }

public struct NavMeshBuildSource {
  public NavMeshBuildSourceShape shape { get; set; }
  public Vector3 size { get; set; }
  public Matrix4x4 transform { get; set; }
}

public sealed class NavMeshData : Object {
  internal float HalfSide;
}

public struct NavMeshDataInstance {
  public void Remove() => NavMesh.HalfSide = -1;
}

public static class NavMeshBuilder {
  public static NavMeshData BuildNavMeshData(NavMeshBuildSettings buildSettings,
                                             List<NavMeshBuildSource> sources, Bounds localBounds,
                                             Vector3 position, Quaternion rotation) =>
      new NavMeshData { HalfSide = sources[0].size.x / 2 };
}

/// <summary>A square around the origin.</summary>
public static class NavMesh {
  /// <summary>The tests' own.</summary>
  public static float HalfSide = -1;

  public static NavMeshBuildSettings GetSettingsByID(int agentTypeID) =>
      default(NavMeshBuildSettings);

  public static NavMeshDataInstance AddNavMeshData(NavMeshData navMeshData) {
    HalfSide = navMeshData.HalfSide;
    return default(NavMeshDataInstance);
  }

  public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance,
                                    int areaMask) {
    hit = new NavMeshHit { position = Nearest(sourcePosition) };
    return Vector3.Distance(hit.position, sourcePosition) <= maxDistance;
  }

  internal static bool Holds(Vector3 point) =>
      Math.Max(Math.Abs(point.x), Math.Abs(point.z)) <= HalfSide + 0.01;

  internal static Vector3 Nearest(Vector3 point) => new Vector3(Clamp(point.x), 0, Clamp(point.z));

  static float Clamp(float along) => Math.Max(-HalfSide, Math.Min(HalfSide, along));
}

}

}
