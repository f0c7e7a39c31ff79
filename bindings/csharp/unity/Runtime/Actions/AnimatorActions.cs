using System;
using UnityEngine;
using UnityEngine.Scripting;

namespace Wits.Unity {

/// <summary>Drives the Animator of the character or of a child. Without one, it fails.</summary>
public abstract class AnimatorAction : CharacterAction {
  protected Animator Animator { get; private set; }

  public override void Init() =>
      Animator = Character.Part<GameObject>().GetComponentInChildren<Animator>();
  public override Readiness Prerequisite() => Animator != null ? Readiness.Ready : Readiness.Abort;
  public override void Clean() => Animator = null;
}

/// <summary>
/// Fades to a state, and succeeds when that has played, or its controller has left it.
/// </summary>
[Preserve]
public sealed class Play : AnimatorAction {
  /// <summary>The Animator has its own time to update, so a state shows a little later.</summary>
  const float Patience = 0.25f;

  /// <summary>The state's name.</summary>
  [Preserve] public string Clip;
  [Preserve] public int Layer;
  [Preserve] public float Fade = 0.15f;
  /// <summary>
  /// How often it plays. With 0, the action ends as soon as the state is entered.
  /// </summary>
  [Preserve] public float Times = 1;

  int _state;
  float _elapsed;
  bool _entered;

  public override void Do() {
    _state = Animator.StringToHash(Clip);
    if (!Animator.HasState(Layer, _state)) {
      throw new ArgumentException($"{Animator.name} has no state '{Clip}' in layer {Layer}");
    }
    _elapsed = 0;
    _entered = false;
    Animator.CrossFadeInFixedTime(_state, Fade, Layer, 0);
  }

  public override Readiness Done() {
    if (Animator == null) return Readiness.Abort;
    _elapsed += DeltaTime;
    AnimatorStateInfo info = Animator.IsInTransition(Layer)
                                 ? Animator.GetNextAnimatorStateInfo(Layer)
                                 : Animator.GetCurrentAnimatorStateInfo(Layer);
    if (info.shortNameHash == _state || info.fullPathHash == _state) {
      _entered = true;
      return info.normalizedTime >= Times ? Readiness.Ready : Readiness.Wait;
    }
    if (_entered) return Readiness.Ready;
    return _elapsed < Fade + Patience ? Readiness.Wait : Readiness.Abort;
  }
}

[Preserve]
public sealed class SetTrigger : AnimatorAction {
  [Preserve] public string Trigger;

  public override void Do() => Animator.SetTrigger(Trigger);
}

}
