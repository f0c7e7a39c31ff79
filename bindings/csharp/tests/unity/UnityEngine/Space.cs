using System;

namespace UnityEngine {

public struct Vector3 {
  public float x, y, z;

  public Vector3(float x, float y, float z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  public static Vector3 zero => default(Vector3);
  public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z);
  public Vector3 normalized => magnitude > 1e-5f ? this * (1 / magnitude) : zero;

  public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
  public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y,
                                                                        a.z + b.z);
  public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
  public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
}

public struct Quaternion {
  public static Quaternion identity => default(Quaternion);
}

public struct Matrix4x4 {
  public static Matrix4x4 identity => default(Matrix4x4);
}

public struct Bounds {
  public Bounds(Vector3 center, Vector3 size) {}
}

public struct Mathf {
  public static float Max(float a, float b) => Math.Max(a, b);
}

public class Transform : Component {
  public Vector3 position { get; set; }
  public Vector3 forward { get; set; } = new Vector3(0, 0, 1);
  public Vector3 localScale { get; set; }
  public Transform root => this;

  public void LookAt(Vector3 worldPosition) => forward = (worldPosition - position).normalized;
}

public struct LayerMask {
  public int value { get; set; }
}

public class Physics {
  /// <summary>There is one wall, on layer 3, where x is 0.</summary>
  public static bool Linecast(Vector3 start, Vector3 end, int layerMask) =>
      (layerMask & 8) != 0 && start.x * end.x < 0;
}

public sealed class Camera : Behaviour {
  public static Camera main => null;
}

public struct Color {
  public float r, g, b;

  public static Color red => new Color { r = 1 };
  public static Color green => new Color { g = 1 };
  public static Color white => new Color { r = 1, g = 1, b = 1 };
}

public class Material : Object {
  public Color color { get; set; }
}

public class Renderer : Component {
  public Material material { get; set; } = new Material();
}

}
