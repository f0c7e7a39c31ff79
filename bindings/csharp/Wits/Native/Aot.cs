using System;

// Unity's linker and IL2CPP know these attributes by their names, so Wits needs no Unity assembly.
namespace Wits.Aot {

/// <summary>Keeps a member that only reflection uses from being stripped.</summary>
[AttributeUsage(AttributeTargets.All)]
public class PreserveAttribute : Attribute {}

/// <summary>Has a static method compiled so that native code can call it.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute : Attribute {
  public MonoPInvokeCallbackAttribute(Type signature) {}
}

}
