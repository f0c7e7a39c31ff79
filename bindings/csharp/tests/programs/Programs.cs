using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace Wits.Tests {

/// <summary>What the tests and the benchmark watch from outside.</summary>
static class Programs {
  static void Main(string[] words) {
    if (words[0] == "declarations") Declarations.Print();
    if (words[0] == "herd") TimeHerd(int.Parse(words[1]), uint.Parse(words[2]));
    if (words[0] == "frames") RunFrames(int.Parse(words[1]), int.Parse(words[2]));
  }

  /// <summary>
  /// Prints what wits-herd prints. The time includes that of compiling just in time.
  /// </summary>
  static void TimeHerd(int agents, uint steps) {
    using (var herd = new Herd(Herd.BrainFile, agents)) {
      CpuSeconds();
      double begin = CpuSeconds();
      for (uint t = 0; t < steps; ++t) herd.Step(t);
      double nanoseconds = (CpuSeconds() - begin) * 1e9 / agents / steps;
      Console.WriteLine(FormattableString.Invariant($"{herd.Hash:x16} {nanoseconds:F2}"));
    }
  }

  static double CpuSeconds() => Process.GetCurrentProcess().TotalProcessorTime.TotalSeconds;

  /// <summary>Marks off frames, for a count of the native calls that Mono traces in each.</summary>
  static void RunFrames(int brains, int each) {
    using (var world = new World()) {
      Crowd.Body first = Crowd.Fill(world, brains, each);
      for (int frame = 0; frame < 12; ++frame) {
        Mark();
        world.Update(0.1);
      }
      Mark();
      if (first.Walks < brains * each) throw new Exception("the crowd did not walk");
    }
  }

  [MethodImpl(MethodImplOptions.NoInlining)]
  static void Mark() {}
}

}
