using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wits.Unity {

/// <summary>
/// Makes its object a character for as long as it is enabled. It binds the members of the object's
/// components that have attributes, and those that its links name.
/// </summary>
[AddComponentMenu("Wits/Wits Brain"), DisallowMultipleComponent]
public sealed class WitsBrain : MonoBehaviour {
  public enum Role { Sensor, Actuator }

  /// <summary>A binding that was chosen in the inspector.</summary>
  [Serializable]
  public sealed class Link {
    public string key;
    public Role role;
    public Component component;
    [Tooltip("A field, a property or a method, or a path such as stats.health.")]
    public string member;
    [Tooltip("For an actuator: a boolean method. While it is false, new values are dropped.")]
    public string when;
  }

  public BrainAsset brain;
  [Tooltip("What a save knows it by. Without one, it starts afresh after a load.")]
  public string id;
  [Tooltip("It decides only every so many steps."), Range(1, 255)]
  public int interval = 1;
  public List<Link> links = new List<Link>();

  /// <summary>Null while it is disabled, or if its brain has errors.</summary>
  public Character Character { get; private set; }

  void OnEnable() {
    if (brain == null) {
      Debug.LogError($"{name} has no brain file.", this);
      return;
    }
    WitsWorld host = WitsWorld.Instance;
    Character = host.World.Add(host.BrainOf(brain), gameObject);
    Character.Id = id;
    Character.Removed += OnRemoved;
    if (interval > 1) host.World.Runtime.SetInterval(Character.Agent, interval);
    if (Character.IsEmbodied) {
      // Not by name: a player's build strips the engine's properties that no code calls.
      Transform place = transform;
      Character.Sense("position", () => place.position).Sense("facing", () => place.forward);
    }
    foreach (Component component in GetComponents<Component>()) {
      // A missing script is null.
      if (component != null) Attempt(() => Character.Bind(component));
    }
    foreach (Link link in links) Attempt(() => Bind(link));
  }

  void OnDisable() => Character?.Remove();

  void OnRemoved(Character character) {
    if (Character == character) Character = null;
    if (character.DespawnedItself) Destroy(gameObject);
  }

  void Bind(Link link) {
    if (link.component == null) throw new ArgumentException($"'{link.key}' has no component");
    if (link.role == Role.Sensor) {
      Character.Sense(link.key, link.component, link.member);
    } else {
      Character.Actuate(link.key, link.component, link.member, link.when);
    }
  }

  /// <summary>One binding's mistake leaves the others working.</summary>
  void Attempt(Action bind) {
    try {
      bind();
    } catch (Exception mistake) when (mistake is WitsException || mistake is ArgumentException) {
      Debug.LogError($"{name}: {mistake.Message}", this);
    }
  }
}

}
