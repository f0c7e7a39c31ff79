// Stand-ins for the little of Unity that the package uses, with Unity's signatures and a simple
// imitation of its behaviour. Members in PascalCase that Unity lacks are marked as the tests' own.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine {

public class Object {
  internal bool Destroyed;

  public string name { get; set; }

  // A destroyed object equals null.
  public static bool operator ==(Object x, Object y) => ReferenceEquals(Living(x), Living(y));
  public static bool operator !=(Object x, Object y) => !(x == y);
  public override bool Equals(object other) => this == other as Object;
  public override int GetHashCode() => base.GetHashCode();

  public static void Destroy(Object obj) => Player.Doomed.Add(obj);
  public static void DontDestroyOnLoad(Object target) {}

  public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation)
      where T : Object => (original as GameObject).Copy(position) as T;

  static Object Living(Object x) => ReferenceEquals(x, null) || x.Destroyed ? null : x;
}

public class ScriptableObject : Object {
  public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
}

public enum PrimitiveType { Capsule = 1, Cube = 3 }

public sealed class GameObject : Object {
  internal readonly List<Component> Components = new List<Component>();
  internal bool Active = true;

  public GameObject(string name) {
    this.name = name;
    transform = AddComponent<Transform>();
    Player.Objects.Add(this);
  }

  public Transform transform { get; }

  public static GameObject CreatePrimitive(PrimitiveType type) {
    var made = new GameObject(type.ToString());
    made.AddComponent<Renderer>();
    return made;
  }

  public T AddComponent<T>() where T : Component {
    var component = (T)Attach(typeof(T));
    if (Active) component.Tell("OnEnable");
    return component;
  }

  public T GetComponent<T>() => Components.OfType<T>().FirstOrDefault();
  public T GetComponentInChildren<T>() => GetComponent<T>();

  public void SetActive(bool value) {
    if (Active == value) return;
    Active = value;
    foreach (Component each in Components.ToArray()) each.Tell(value ? "OnEnable" : "OnDisable");
  }

  internal GameObject Copy(Vector3 position) {
    var copy = new GameObject(name + "(Clone)") { Active = false };
    foreach (Component each in Components.Skip(1)) copy.Attach(each.GetType());
    for (int i = 1; i < Components.Count; ++i) CopyFields(Components[i], copy.Components[i], copy);
    copy.transform.position = position;
    copy.SetActive(Active);
    return copy;
  }

  Component Attach(Type type) {
    var component = (Component)Activator.CreateInstance(type);
    component.gameObject = this;
    component.name = name;
    Components.Add(component);
    return component;
  }

  /// <summary>As Unity serialises: public fields, deeply, with references into the copy.</summary>
  object CopyFields(object from, object to, GameObject copy) {
    foreach (FieldInfo field in from.GetType().GetFields().Where(each => !each.IsStatic)) {
      field.SetValue(to, CopyValue(field.GetValue(from), copy));
    }
    return to;
  }

  object CopyValue(object value, GameObject copy) {
    if (value is Component own && own.gameObject == this) {
      return copy.Components[Components.IndexOf(own)];
    }
    if (value == null || value is Object || value is string || value is ValueType) return value;
    object made = Activator.CreateInstance(value.GetType());
    if (!(value is IList items)) return CopyFields(value, made, copy);
    foreach (object item in items) ((IList)made).Add(CopyValue(item, copy));
    return made;
  }
}

public class Component : Object {
  internal bool Started;

  public GameObject gameObject { get; internal set; }
  public Transform transform => gameObject.transform;

  public T GetComponent<T>() => gameObject.GetComponent<T>();
  public T[] GetComponents<T>() => gameObject.Components.OfType<T>().ToArray();

  internal void Tell(string message) {
    try {
      GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)
          ?.Invoke(this, null);
    } catch (TargetInvocationException thrown) {
      Debug.LogException(thrown.InnerException, this);
    }
  }
}

public class Behaviour : Component {}

public class MonoBehaviour : Behaviour {}

/// <summary>The tests' own: the player's loop and its console.</summary>
public static class Player {
  public static readonly List<GameObject> Objects = new List<GameObject>();
  public static readonly List<string> Console = new List<string>();
  internal static readonly List<Object> Doomed = new List<Object>();

  public static void Run(float seconds, Action afterEachFrame = null) {
    for (int frame = 0; frame < Math.Round(seconds / Time.deltaTime); ++frame) {
      foreach (Component each in Enabled().Where(each => !each.Started)) {
        each.Started = true;
        each.Tell("Start");
      }
      foreach (string message in new[] { "FixedUpdate", "Update", "Simulate" }) {
        foreach (Component each in Enabled()) {
          if (each.gameObject.Active && each.Started) each.Tell(message);
        }
      }
      DestroyTheDoomed();
      afterEachFrame?.Invoke();
    }
  }

  public static void Quit() {
    Doomed.AddRange(Objects);
    DestroyTheDoomed();
  }

  static Component[] Enabled() =>
      Objects.Where(each => each.Active)
          .SelectMany(each => each.Components)
          .OrderBy(each => each.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0)
          .ToArray();

  static void DestroyTheDoomed() {
    for (int i = 0; i < Doomed.Count; ++i) {
      var whole = Doomed[i] as GameObject;
      foreach (Component each in whole?.Components.ToArray() ?? new[] { (Component)Doomed[i] }) {
        if (each.Destroyed) continue;
        if (each.gameObject.Active) each.Tell("OnDisable");
        each.Tell("OnDestroy");
        each.Destroyed = true;
        each.gameObject.Components.RemoveAll(other => other.Destroyed);
      }
      Doomed[i].Destroyed = true;
    }
    Objects.RemoveAll(each => each.Destroyed);
    Doomed.Clear();
  }
}

public static class Debug {
  public static bool isDebugBuild => true;

  public static void Log(object message) => Player.Console.Add($"{message}");
  public static void LogWarning(object message) => Log($"warning: {message}");
  public static void LogError(object message) => Log($"error: {message}");
  public static void LogError(object message, Object context) => LogError(message);
  public static void LogException(Exception exception, Object context) => LogError(exception);
}

public static class Time {
  public static float deltaTime => 0.05f;
  public static float fixedDeltaTime => 0.02f;
}

public static class Application {
  public static bool isEditor => false;
  public static string productName => "Test";
}

public sealed class AddComponentMenu : Attribute {
  public AddComponentMenu(string menuName) {}
}

public class DefaultExecutionOrder : Attribute {
  public DefaultExecutionOrder(int order) { this.order = order; }

  public int order { get; }
}

public sealed class DisallowMultipleComponent : Attribute {}

public sealed class HideInInspector : Attribute {}

public class TooltipAttribute : Attribute {
  public TooltipAttribute(string tooltip) {}
}

public sealed class RangeAttribute : Attribute {
  public RangeAttribute(float min, float max) {}
}

namespace Scripting {
public class PreserveAttribute : Attribute {}
}

}
