using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Wits {

/// <summary>
/// The classes that carry out the actions that brain files declare. In names, letter case and
/// <c>_</c> do not count: <c>GoTo</c> serves <c>go_to</c>. Adding a name again replaces it.
/// </summary>
public sealed class ActionClasses {
  readonly Dictionary<string, Func<CharacterAction>> _makers =
      new Dictionary<string, Func<CharacterAction>>();
  readonly Dictionary<(Brain, int, int), ActionPool> _pools =
      new Dictionary<(Brain, int, int), ActionPool>();
  Func<CharacterAction> _fallback;

  internal ActionClasses() {}

  public ActionClasses Add<T>() where T : CharacterAction, new() =>
      Add(NameOf(typeof(T)), () => new T());

  public ActionClasses Add(string name, Func<CharacterAction> make) {
    if (name == null) throw new ArgumentNullException(nameof(name));
    _makers[Names.Fold(name)] = make ?? throw new ArgumentNullException(nameof(make));
    _pools.Clear();
    return this;
  }

  /// <summary>Every action class of the assemblies that can be made without arguments.</summary>
  public ActionClasses AddAll(IEnumerable<Assembly> assemblies) {
    IEnumerable<Type> classes =
        (assemblies ?? throw new ArgumentNullException(nameof(assemblies)))
            .SelectMany(TypesOf)
            .Where(type => type.IsSubclassOf(typeof(CharacterAction)) && !type.IsAbstract &&
                           !type.ContainsGenericParameters &&
                           type.GetConstructor(Type.EmptyTypes) != null);
    foreach (IGrouping<string, Type> alike in classes.GroupBy(type => Names.Fold(NameOf(type)))) {
      Type[] rivals = alike.ToArray();
      Add(alike.Key, () => MakeOnly(rivals));
    }
    return this;
  }

  /// <summary>
  /// Carries out the actions that have no class. Otherwise they fail, with an error. It gets all
  /// arguments through Receive, whatever its own members are called.
  /// </summary>
  public ActionClasses AddFallback(Func<CharacterAction> make) {
    _fallback = make ?? throw new ArgumentNullException(nameof(make));
    _pools.Clear();
    return this;
  }

  internal ActionPool PoolFor(Brain brain, Instruction instruction) {
    var key = (brain, brain.Version, instruction.Action);
    if (_pools.TryGetValue(key, out ActionPool pool)) return pool;
    string name = instruction.Name;
    bool hasClass = _makers.TryGetValue(Names.Fold(name), out Func<CharacterAction> make);
    make = make ?? _fallback ?? throw new WitsException(
        ErrorCode.Invalid, $"no class carries out the action '{name}' of the brain '{brain.Name}'");
    return _pools[key] = new ActionPool(name, brain.Parameters[instruction.Action], make, hasClass);
  }

  static string NameOf(Type type) =>
      type.GetCustomAttribute<ActionNameAttribute>()?.Name ?? type.Name;

  /// <summary>Two classes of one name are a mistake only if a brain uses that name.</summary>
  static CharacterAction MakeOnly(Type[] rivals) {
    if (rivals.Length == 1) return (CharacterAction)Activator.CreateInstance(rivals[0]);
    string names = string.Join(" and ", rivals.Select(type => type.FullName));
    throw new WitsException(ErrorCode.Invalid, $"{names} are one action; give one an ActionName");
  }

  static IEnumerable<Type> TypesOf(Assembly assembly) {
    try {
      return assembly.GetTypes();
    } catch (ReflectionTypeLoadException partly) {
      return partly.Types.Where(type => type != null);
    }
  }
}

}
