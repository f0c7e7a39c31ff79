using UnityEngine;

namespace Wits.Samples {

public sealed class Graze : CharacterAction {
  public float Seconds;

  Deer _deer;
  float _left;

  public override Readiness Prerequisite() {
    _deer = Character.Part<Deer>();
    return _deer.hunger > 0 ? Readiness.Ready : Readiness.Skip;
  }

  public override void Do() => _left = Seconds;

  public override Readiness Done() {
    _deer.hunger = Mathf.Max(0, _deer.hunger - 0.2f * DeltaTime);
    _left -= DeltaTime;
    return _left > 0 ? Readiness.Wait : Readiness.Ready;
  }
}

}
