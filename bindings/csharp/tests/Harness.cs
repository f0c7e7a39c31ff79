using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Wits.Tests {

/// <summary>
/// Runs each public method of each class named *Tests, on an instance of its own.
/// </summary>
static class Harness {
  static int Main(string[] words) {
    MethodInfo[] tests =
        typeof(Harness).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Instance |
                                                BindingFlags.DeclaredOnly))
            .Where(test => test.Name != "Dispose" && words.All(NameOf(test).Contains))
            .ToArray();
    int failures = tests.Count(test => !Passes(test));
    Console.WriteLine($"{tests.Length - failures} of {tests.Length} passed");
    return failures == 0 && tests.Length > 0 ? 0 : 1;
  }

  static string NameOf(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

  static bool Passes(MethodInfo test) {
    try {
      object fixture = Activator.CreateInstance(test.DeclaringType);
      using (fixture as IDisposable) test.Invoke(fixture, null);
      return true;
    } catch (Exception failure) {
      Console.WriteLine(
          $"{NameOf(test)}: {(failure as TargetInvocationException)?.InnerException ?? failure}");
      return false;
    }
  }
}

static class Check {
  public static void That(bool truth, string what = "it is false") {
    if (!truth) throw new Exception(what);
  }

  public static void Equal<T>(T actual, T expected) =>
      That(EqualityComparer<T>.Default.Equals(actual, expected), $"{actual} is not {expected}");

  /// <summary>The items as texts, with spaces between them.</summary>
  public static void Items(IEnumerable actual, string expected) =>
      Equal(string.Join(" ", actual.Cast<object>()), expected);

  public static void Has(string text, string part) =>
      That(text.Contains(part), $"'{part}' is not in: {text}");

  public static T Throws<T>(Action action) where T : Exception {
    try {
      action();
    } catch (T expected) {
      return expected;
    }
    throw new Exception($"no {typeof(T).Name} was thrown");
  }

  public static WitsException Fails(ErrorCode code, Action action, string part = "") {
    WitsException failure = Throws<WitsException>(action);
    That(failure.Code == code, $"{failure.Code} is not {code}: {failure.Message}");
    Has(failure.Message, part);
    return failure;
  }

  /// <summary>The bytes that so many calls allocate, after as many to warm up.</summary>
  public static long Garbage(int times, Action action) {
    for (int i = 0; i < times; ++i) action();
    long before = GC.GetAllocatedBytesForCurrentThread();
    for (int i = 0; i < times; ++i) action();
    return GC.GetAllocatedBytesForCurrentThread() - before;
  }
}

sealed class TemporaryFolder : IDisposable {
  public readonly string Root =
      Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName()))
          .FullName;

  public string Write(string name, string text) {
    string path = Path.Combine(Root, name);
    Directory.CreateDirectory(Path.GetDirectoryName(path));
    File.WriteAllText(path, text);
    return path;
  }

  public void Dispose() => Directory.Delete(Root, recursive: true);
}

}
