namespace Wits.Tests {

enum Mood : byte { Calm, OnAlert, Angry = 7 }

/// <summary>An engine's own vector.</summary>
struct Vector3 {
  public float x, y, z;

  public Vector3(float x, float y, float z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  public float Sum => x + y + z;
  public override string ToString() => $"({x},{y},{z})";
}

}
