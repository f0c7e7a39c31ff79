using System;

namespace Wits {

/// <summary>
/// Binds a member to a key, when its object is given to <see cref="Character.Bind"/>.
/// </summary>
public abstract class BindingAttribute : Aot.PreserveAttribute {
  internal BindingAttribute(string key) { Key = key; }

  /// <summary>By default the member's name. Letter case and <c>_</c> do not count.</summary>
  public string Key { get; }
  /// <summary>
  /// A member of the value, or of each of its items, such as <c>"Stats.Health"</c>.
  /// </summary>
  public string Path { get; set; }
  /// <summary>Whether a brain may lack the key.</summary>
  public bool Optional { get; set; }
}

/// <summary>Before each step, the key gets the value of this field, property or method.</summary>
[AttributeUsage(AttributeTargets.Field | AttributeTargets.Property | AttributeTargets.Method,
                AllowMultiple = true)]
public sealed class SensorAttribute : BindingAttribute {
  public SensorAttribute(string key = null) : base(key) {}
}

/// <summary>
/// Before each step, a bool key gets what this method gives. A guard, or a rule brain's
/// <c>when</c>, reads that key.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class TriggerAttribute : BindingAttribute {
  public TriggerAttribute(string key = null) : base(key) {}
}

/// <summary>
/// This field or property gets the key's value at first, and whenever that changes.
/// </summary>
[AttributeUsage(AttributeTargets.Field | AttributeTargets.Property, AllowMultiple = true)]
public sealed class ActuatorAttribute : BindingAttribute {
  public ActuatorAttribute(string key = null) : base(key) {}

  /// <summary>
  /// A boolean method, property or field. While it is false, new values are dropped.
  /// </summary>
  public string When { get; set; }
}

/// <summary>For an action class whose own name is not the one that brain files use.</summary>
[AttributeUsage(AttributeTargets.Class, Inherited = false)]
public sealed class ActionNameAttribute : Aot.PreserveAttribute {
  public ActionNameAttribute(string name) { Name = name; }

  public string Name { get; }
}

}
