namespace Wits {

/// <summary>
/// An action as a class. Its fields and properties get the arguments of the same names. Instances
/// are pooled: one serves many runs, of many characters, so set up each run's state in Init or Do.
/// </summary>
public abstract class CharacterAction {
  /// <summary>Whom it acts for.</summary>
  public Character Character { get; internal set; }
  /// <summary>As the brain file spells it.</summary>
  public string ActionName { get; internal set; }
  /// <summary>In Clean: whether it was stopped from outside, rather than having ended.</summary>
  public bool Halted { get; internal set; }
  /// <summary>The seconds that the present frame lasts.</summary>
  public float DeltaTime => (float)Character.World.DeltaTime;

  /// <summary>Called before each Prerequisite.</summary>
  public virtual void Init() {}

  /// <summary>
  /// Ready calls Do; Skip passes over it; Wait asks again next frame; Abort fails.
  /// </summary>
  public virtual Readiness Prerequisite() => Readiness.Ready;

  /// <summary>Called once.</summary>
  public abstract void Do();

  /// <summary>
  /// Asked in each frame after Do while it gives Wait. Abort fails; the others succeed.
  /// </summary>
  public virtual Readiness Done() => Readiness.Ready;

  /// <summary>Called once at the end of each run, however it ends.</summary>
  public virtual void Clean() {}

  /// <summary>Gets each argument for which the class has no member, boxed.</summary>
  protected virtual void Receive(string parameter, object value) {
    throw new WitsException(
        ErrorCode.UnknownKey,
        $"{GetType().Name} has no field or property for the parameter '{parameter}'");
  }

  internal void Give(string parameter, object value) => Receive(parameter, value);
}

}
