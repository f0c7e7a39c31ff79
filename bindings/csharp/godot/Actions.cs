using System.Collections.Generic;
using System.Linq;
using Godot;

namespace Wits.Godot4 {

/// <summary>Hands an action to whoever listens to the brain's signals.</summary>
internal sealed class SignalAction : CharacterAction {
  readonly Dictionary<string, object> _arguments = new Dictionary<string, object>();
  int _run;

  public Readiness State { get; set; }

  public override void Do() {
    State = Readiness.Wait;
    _run = Character.Part<WitsBrain>().Begin(this, _arguments);
  }

  public override Readiness Done() => State;
  public override void Clean() => Character.Part<WitsBrain>()?.End(_run, this);
  protected override void Receive(string parameter, object value) => _arguments[parameter] = value;
}

/// <summary>
/// Moves the character along the path of its NavigationAgent3D or NavigationAgent2D child. It fails
/// without one, or if the path ends short of the goal.
/// </summary>
internal sealed class GoTo : CharacterAction {
  public Vector3 To = Vector3.Zero;
  public float Speed = 1;

  Node _body;
  Node _agent;

  // Not public, so that AddAll finds no rival to a class of the game's with this name.
  internal GoTo() {}

  public override Readiness Prerequisite() {
    _body = Character.Part<Node>();
    _agent = _body.GetChildren().FirstOrDefault(Guides);
    return _agent == null ? Readiness.Abort : Readiness.Ready;
  }

  public override void Do() {
    if (_agent is NavigationAgent3D solid) solid.TargetPosition = To;
    if (_agent is NavigationAgent2D flat) flat.TargetPosition = new Vector2(To.X, To.Y);
  }

  public override Readiness Done() {
    // Godot's 2D and 3D classes have no common base.
    var solid = _agent as NavigationAgent3D;
    var flat = _agent as NavigationAgent2D;
    if (solid?.IsNavigationFinished() ?? flat.IsNavigationFinished()) {
      bool arrived = solid?.IsTargetReachable() ?? flat.IsTargetReachable();
      return arrived ? Readiness.Ready : Readiness.Abort;
    }
    if (solid != null) Move((Node3D)_body, solid.GetNextPathPosition());
    if (flat != null) Move((Node2D)_body, flat.GetNextPathPosition());
    return Readiness.Wait;
  }

  public override void Clean() {
    if (_agent != null && _body is CharacterBody3D solid) solid.Velocity = Vector3.Zero;
    if (_agent != null && _body is CharacterBody2D flat) flat.Velocity = Vector2.Zero;
    _body = _agent = null;
  }

  bool Guides(Node child) => (_body is Node3D && child is NavigationAgent3D) ||
                             (_body is Node2D && child is NavigationAgent2D);

  void Move(Node3D body, Vector3 next) {
    if (body is CharacterBody3D walker) {
      walker.Velocity = body.GlobalPosition.DirectionTo(next) * Speed;
      walker.MoveAndSlide();
    } else {
      body.GlobalPosition = body.GlobalPosition.MoveToward(next, Speed * DeltaTime);
    }
  }

  void Move(Node2D body, Vector2 next) {
    if (body is CharacterBody2D walker) {
      walker.Velocity = body.GlobalPosition.DirectionTo(next) * Speed;
      walker.MoveAndSlide();
    } else {
      body.GlobalPosition = body.GlobalPosition.MoveToward(next, Speed * DeltaTime);
    }
  }
}

}
