using System.Collections.Generic;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Wits.Unity {

/// <summary>
/// Makes an asset of each <c>NAME.brain.yaml</c>, again when any of its files changes.
/// </summary>
[ScriptedImporter(1, Extension)]
public sealed class BrainImporter : ScriptedImporter {
  internal const string Extension = "brain.yaml";

  public override void OnImportAsset(AssetImportContext context) {
    var asset = ScriptableObject.CreateInstance<BrainAsset>();
    asset.path = context.assetPath;
    // An error is only a warning here: the game may yet supply a function that the brain calls.
    foreach (Diagnostic problem in Gather(asset, new Dependencies(context))) {
      context.LogImportWarning(problem.ToString());
    }
    context.AddObjectToAsset("brain", asset);
    context.SetMainObject(asset);
  }

  static IReadOnlyList<Diagnostic> Gather(BrainAsset asset, Files source) {
    using (var runtime = new Runtime()) {
      try {
        Brain brain = runtime.LoadBrain(asset.path, asset.files.Gathering(source));
        foreach (KeyInfo key in brain.Keys) {
          asset.keys.Add(
              new BrainAsset.Key { name = key.Name, kind = key.Type.Kind, shape = key.Type.Shape });
        }
        return brain.Warnings;
      } catch (WitsException refusal) when (refusal.Code == ErrorCode.Diagnostics) {
        return refusal.Diagnostics;
      }
    }
  }

  /// <summary>The disk. The asset depends on each file that it names, even a missing one.</summary>
  sealed class Dependencies : Files {
    readonly AssetImportContext _context;

    public Dependencies(AssetImportContext context) { _context = context; }

    public override byte[] Read(string path) {
      if (path != _context.assetPath) _context.DependsOnSourceAsset(path);
      return Disk.Read(path);
    }

    public override IEnumerable<string> List(string folder) => Disk.List(folder);
  }
}

/// <summary>
/// Reloads a brain that is edited in play mode. After a broken edit, the old one runs on.
/// </summary>
public sealed class BrainReloader : AssetPostprocessor {
  static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved,
                                     string[] movedFrom) {
    foreach (string path in imported) {
      if (!path.EndsWith(BrainImporter.Extension)) continue;
      try {
        var asset = AssetDatabase.LoadAssetAtPath<BrainAsset>(path);
        if (asset != null) WitsWorld.Reload(asset);
      } catch (WitsException refusal) {
        Debug.LogError(refusal.Message);
      }
    }
  }
}

}
