using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wits.Unity {

/// <summary>
/// An imported brain file with all the files that it names, so a player needs none.
/// </summary>
public sealed class BrainAsset : ScriptableObject {
  [Serializable]
  public struct Key {
    public string name;
    public Kind kind;
    public Shape shape;
  }

  [HideInInspector] public string path;
  [HideInInspector] public Bundle files = new Bundle();
  /// <summary>For the inspector.</summary>
  public List<Key> keys = new List<Key>();
}

}
