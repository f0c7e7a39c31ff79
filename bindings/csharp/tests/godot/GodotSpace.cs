using System;

namespace Godot {

public struct Vector3 {
  public float X, Y, Z;

  public Vector3(float x, float y, float z) {
    X = x;
    Y = y;
    Z = z;
  }

  public static Vector3 Zero => default(Vector3);

  public float DistanceTo(Vector3 to) =>
      (float)Math.Sqrt(Math.Pow(to.X - X, 2) + Math.Pow(to.Y - Y, 2) + Math.Pow(to.Z - Z, 2));
  public Vector3 DirectionTo(Vector3 to) => (to + -this) * (1 / DistanceTo(to));
  public Vector3 MoveToward(Vector3 to, float delta) =>
      DistanceTo(to) <= delta ? to : this + DirectionTo(to) * delta;

  public static Vector3 operator +(Vector3 a, Vector3 b) =>
      new Vector3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
  public static Vector3 operator *(Vector3 a, float scale) =>
      new Vector3(a.X * scale, a.Y * scale, a.Z * scale);
  public static Vector3 operator -(Vector3 a) => a * -1;
}

public struct Vector2 {
  public float X, Y;

  public Vector2(float x, float y) {
    X = x;
    Y = y;
  }

  public static Vector2 Zero => default(Vector2);
  internal Vector3 Solid => new Vector3(X, Y, 0);

  public Vector2 DirectionTo(Vector2 to) => Flat(Solid.DirectionTo(to.Solid));
  public Vector2 MoveToward(Vector2 to, float delta) => Flat(Solid.MoveToward(to.Solid, delta));
  public static Vector2 operator *(Vector2 a, float scale) => Flat(a.Solid * scale);

  internal static Vector2 Flat(Vector3 solid) => new Vector2(solid.X, solid.Y);
}

public struct Basis {
  public Vector3 Z => new Vector3(0, 0, 1);
}

public struct Transform3D {
  public Basis Basis;
}

public struct Transform2D {
  public Vector2 X;
}

public class Node3D : Node {
  public Vector3 GlobalPosition { get; set; }
  public Transform3D GlobalTransform { get; set; }
}

public class Node2D : Node {
  public Vector2 GlobalPosition { get; set; }
  public Transform2D GlobalTransform { get; set; }
}

// Frames last a tenth of a second.
public class CharacterBody3D : Node3D {
  public Vector3 Velocity { get; set; }

  public bool MoveAndSlide() {
    GlobalPosition += Velocity * 0.1f;
    return false;
  }
}

public class CharacterBody2D : Node2D {
  public Vector2 Velocity { get; set; }

  public bool MoveAndSlide() {
    GlobalPosition = Vector2.Flat(GlobalPosition.Solid + Velocity.Solid * 0.1f);
    return false;
  }
}

// Paths are straight, and end where x is 10.
public class NavigationAgent3D : Node {
  public Vector3 TargetPosition { get; set; }

  public Vector3 GetNextPathPosition() =>
      new Vector3(Math.Min(10, TargetPosition.X), TargetPosition.Y, TargetPosition.Z);
  public bool IsTargetReachable() => TargetPosition.X <= 10;
  public bool IsNavigationFinished() =>
      ((Node3D)GetParent()).GlobalPosition.DistanceTo(GetNextPathPosition()) < 0.25;
}

public class NavigationAgent2D : Node {
  public Vector2 TargetPosition { get; set; }

  public Vector2 GetNextPathPosition() =>
      new Vector2(Math.Min(10, TargetPosition.X), TargetPosition.Y);
  public bool IsTargetReachable() => TargetPosition.X <= 10;
  public bool IsNavigationFinished() =>
      ((Node2D)GetParent()).GlobalPosition.Solid.DistanceTo(GetNextPathPosition().Solid) < 0.25;
}

}
