using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Godot;

namespace Wits.Godot4 {

/// <summary>The autoload that steps all brains, once a physics frame.</summary>
public partial class WitsWorld : Node {
  const string Root = "res://";

  readonly Dictionary<string, Brain> _brains = new Dictionary<string, Brain>();

  static WitsWorld() {
    IntPtr library = FindLibrary();
    NativeLibrary.SetDllImportResolver(
        typeof(World).Assembly, (name, assembly, search) => name == "wits" ? library : IntPtr.Zero);
  }

  public static WitsWorld Instance { get; private set; }
  public World World { get; private set; }

  public override void _EnterTree() {
    World = new World(new RuntimeOptions {
      Seed = ProjectSettings.GetSetting("wits/seed", 0).AsUInt64(),
      SolverInProcess = ProjectSettings.GetSetting("wits/solver_in_process", false).AsBool(),
    });
    World.Failed += (exception, character) => GD.PushError($"{character}: {exception}");
    World.Faulted += fault => GD.PushWarning(fault.ToString());
    World.Classes.Add("go_to", () => new GoTo())
        .AddAll(new[] { typeof(WitsWorld).Assembly })
        .AddFallback(() => new SignalAction());
    Instance = this;
  }

  public override void _PhysicsProcess(double delta) => World.Update(delta);

  public override void _ExitTree() {
    World.Dispose();
    _brains.Clear();
    Instance = null;
  }

  public byte[] Save() => World.Save();
  public string[] IdsIn(byte[] save) => World.IdsIn(save).ToArray();
  public void Load(byte[] save) => Warn(World.Load(save));
  /// <summary>Reads all brain files again, and moves the characters over.</summary>
  public void Reload() => Warn(World.Runtime.Reload(_brains.Values.ToArray()));
  /// <summary>Gives the address to open in a browser.</summary>
  public string AttachStudio() => World.Runtime.AttachStudio();

  internal Brain BrainOf(string file) {
    string path = ProjectFiles.PathOf(file);
    if (_brains.TryGetValue(path, out Brain brain)) return brain;
    brain = _brains[path] = World.Runtime.LoadBrain(path, new ProjectFiles());
    Warn(brain.Warnings);
    return brain;
  }

  static void Warn(IEnumerable<Diagnostic> warnings) {
    foreach (Diagnostic warning in warnings) GD.PushWarning(warning.ToString());
  }

  /// <summary>In the add-on's folder, or in an exported game, beside the program.</summary>
  static IntPtr FindLibrary() {
    string folder = OS.HasFeature("editor")
                        ? ProjectSettings.GlobalizePath(Root + "addons/wits/native")
                        : System.IO.Path.GetDirectoryName(OS.GetExecutablePath());
    foreach (string file in new[] { "libwits.so", "wits.dll", "libwits.dylib" }) {
      if (NativeLibrary.TryLoad(System.IO.Path.Combine(folder, file), out IntPtr found)) {
        return found;
      }
    }
    return IntPtr.Zero;
  }

  /// <summary>
  /// The project's files, packed or not. Wits sees their paths without the scheme.
  /// </summary>
  sealed class ProjectFiles : Files {
    public static string PathOf(string file) {
      if (file.StartsWith("uid://")) file = ResourceUid.GetIdPath(ResourceUid.TextToId(file));
      return file.StartsWith(Root) ? file.Substring(Root.Length) : file;
    }

    public override byte[] Read(string path) => Godot.FileAccess.FileExists(Root + path)
                                                    ? Godot.FileAccess.GetFileAsBytes(Root + path)
                                                    : null;

    public override IEnumerable<string> List(string folder) =>
        DirAccess.GetFilesAt(Root + folder)
            .Concat(DirAccess.GetDirectoriesAt(Root + folder).Select(name => name + "/"));
  }
}

}
