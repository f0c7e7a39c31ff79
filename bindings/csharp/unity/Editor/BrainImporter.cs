using System.Collections.Generic;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Wits.Unity {

/// <summary>
/// Makes an asset of each <c>NAME.brain.yaml</c>, again when any of its files changes.
/// </summary>
[ScriptedImporter(1, Extension)]
public sealed class BrainImporter : ScriptedImporter {
  public const string Extension = "brain.yaml";

  public override void OnImportAsset(AssetImportContext context) {
    var asset = ScriptableObject.CreateInstance<BrainAsset>();
    asset.path = context.assetPath;
    // An error is only a warning here: the game may yet supply a function that the brain calls.
    foreach (Diagnostic problem in Gather(asset)) context.LogImportWarning(problem.ToString());
    foreach (Bundle.Entry file in asset.files.Entries) {
      if (file.Path != asset.path && File.Exists(file.Path)) {
        context.DependsOnSourceAsset(file.Path);
      }
    }
    context.AddObjectToAsset("brain", asset);
    context.SetMainObject(asset);
  }

  static IReadOnlyList<Diagnostic> Gather(BrainAsset asset) {
    using (var runtime = new Runtime()) {
      try {
        Brain brain = runtime.LoadBrain(asset.path, asset.files.Gathering(Files.Disk));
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
