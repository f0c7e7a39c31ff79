using UnityEngine;
using UnityEngine.AI;
using UnityEngine.Scripting;

namespace Wits.Unity {

/// <summary>
/// Steers the character's NavMeshAgent. It fails off the mesh, or if no path gets there.
/// </summary>
public abstract class NavMeshAction : CharacterAction {
  const float Tolerance = 0.05f;

  /// <summary>0 keeps the agent's own.</summary>
  [Preserve] public float Speed;
  /// <summary>
  /// How near is near enough, if that is more than the agent's stopping distance.
  /// </summary>
  [Preserve] public float Within;

  float _usualSpeed;
  bool _moving;
  bool _accepted;

  protected NavMeshAgent Mover { get; private set; }
  protected abstract Vector3 Destination { get; }

  bool CanMove => Mover != null && Mover.isOnNavMesh;

  public override void Init() => Mover = Character.Part<NavMeshAgent>();
  public override Readiness Prerequisite() => CanMove ? Readiness.Ready : Readiness.Abort;

  public override void Do() {
    _moving = true;
    _usualSpeed = Mover.speed;
    if (Speed > 0) Mover.speed = Speed;
    Aim();
  }

  public override Readiness Done() {
    if (!CanMove || !_accepted) return Readiness.Abort;
    if (Mover.pathPending) return Readiness.Wait;
    if (Mover.pathStatus == NavMeshPathStatus.PathInvalid) return Readiness.Abort;
    float reach = Mathf.Max(Within, Mover.stoppingDistance) + Tolerance;
    if (Mover.remainingDistance > reach) return Readiness.Wait;
    return Mover.pathStatus == NavMeshPathStatus.PathComplete ? Readiness.Ready : Readiness.Abort;
  }

  public override void Clean() {
    if (_moving && Mover != null && Speed > 0) Mover.speed = _usualSpeed;
    if (_moving && CanMove) Mover.ResetPath();
    _moving = false;
    Mover = null;
  }

  protected void Aim() => _accepted = Mover.SetDestination(Destination);
}

[Preserve]
public sealed class GoTo : NavMeshAction {
  [Preserve] public Vector3 To;

  protected override Vector3 Destination => To;
}

/// <summary>Goes to another character, wherever that moves. It fails if that one is gone.</summary>
[Preserve]
public sealed class Follow : NavMeshAction {
  const float Slack = 0.5f;

  [Preserve] public Transform Target;

  Vector3 _aimedAt;

  protected override Vector3 Destination => _aimedAt = Target.position;

  public override Readiness Prerequisite() =>
      Target == null ? Readiness.Abort : base.Prerequisite();

  public override Readiness Done() {
    if (Target == null) return Readiness.Abort;
    Readiness state = base.Done();
    if (state == Readiness.Abort || Mover.pathPending) return state;
    if (Vector3.Distance(Target.position, _aimedAt) < Slack) return state;
    Aim();
    return Readiness.Wait;
  }
}

/// <summary>Goes straight away from a point, or as near to that as the mesh allows.</summary>
[Preserve]
public sealed class Flee : NavMeshAction {
  [Preserve] public Vector3 From;
  [Preserve] public float Distance = 10;

  protected override Vector3 Destination {
    get {
      Vector3 here = Mover.transform.position;
      Vector3 away = here + (here - From).normalized * Distance;
      return NavMesh.SamplePosition(away, out NavMeshHit hit, Distance, Mover.areaMask)
                 ? hit.position
                 : away;
    }
  }
}

}
