using System;
using System.Collections.Generic;

namespace Wits.Tests {

abstract class Fixture : IDisposable {
  protected readonly World World = new World();
  protected readonly Bundle Bundle = new Bundle();
  protected readonly List<string> Errors = new List<string>();

  protected Fixture() { World.Failed += (exception, character) => Errors.Add(exception.Message); }

  protected Runtime Runtime => World.Runtime;

  /// <summary>It fails a test that has not expected all of its errors.</summary>
  public void Dispose() {
    World.Dispose();
    Check.Items(Errors, "");
  }

  protected Brain Load(string yaml, string name = "deer") {
    Write(yaml, name);
    return Runtime.LoadBrain(name + ".yaml", Bundle);
  }

  protected void Write(string yaml, string name = "deer") =>
      Bundle.Add(name + ".yaml", "wits: 1\n" + yaml);

  protected void Update(int frames = 1) {
    for (int i = 0; i < frames; ++i) World.Update(0.1);
  }

  protected void ExpectError(string part) {
    Check.That(Errors.RemoveAll(error => error.Contains(part)) > 0,
               $"'{part}' is not among: {string.Join("; ", Errors)}");
  }
}

}
