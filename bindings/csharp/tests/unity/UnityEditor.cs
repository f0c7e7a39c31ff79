// Stand-ins for the little of Unity's editor that the package uses. See UnityEngine/Objects.cs.
using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor {

public class CustomEditor : Attribute {
  public CustomEditor(Type inspectedType) {}
}

public class Editor : ScriptableObject {
  public Object target { get; set; }

  public virtual void OnInspectorGUI() {}
  public virtual bool RequiresConstantRepaint() => false;
  public bool DrawDefaultInspector() => false;
}

public enum MessageType { None }

public sealed class EditorGUILayout {
  /// <summary>The tests' own.</summary>
  public static string Shown;

  public static void HelpBox(string message, MessageType type) => Shown = message;
}

public sealed class GenericMenu {
  public delegate void MenuFunction();

  /// <summary>The tests' own.</summary>
  public static Dictionary<string, MenuFunction> Shown;

  readonly Dictionary<string, MenuFunction> _items = new Dictionary<string, MenuFunction>();

  public void AddItem(GUIContent content, bool on,
                      MenuFunction func) => _items[content.text] = func;
  public void ShowAsContext() => Shown = _items;
}

public class Undo {
  public static void RecordObject(Object objectToUndo, string name) {}
}

public sealed class PrefabUtility {
  public static void RecordPrefabInstancePropertyModifications(Object targetObject) {}
}

public static class AssemblyReloadEvents {
  public delegate void AssemblyReloadCallback();

  public static event AssemblyReloadCallback beforeAssemblyReload;

  /// <summary>The tests' own.</summary>
  public static void Announce() => beforeAssemblyReload?.Invoke();
}

public class AssetPostprocessor {}

public sealed class AssetDatabase {
  /// <summary>The tests' own.</summary>
  public static readonly Dictionary<string, Object> Assets = new Dictionary<string, Object>();

  public static T LoadAssetAtPath<T>(string assetPath) where T : Object => Assets[assetPath] as T;
}

namespace AssetImporters {

public class ScriptedImporterAttribute : Attribute {
  public ScriptedImporterAttribute(int version, string ext) {}
}

public abstract class ScriptedImporter : Object {
  public abstract void OnImportAsset(AssetImportContext ctx);
}

public class AssetImportContext {
  /// <summary>The tests' own, like the constructor.</summary>
  public readonly List<string> Dependencies = new List<string>();

  public AssetImportContext(string path) { assetPath = path; }

  public string assetPath { get; }

  public void AddObjectToAsset(string identifier, Object obj) {}
  public void SetMainObject(Object obj) => AssetDatabase.Assets[assetPath] = obj;
  public void DependsOnSourceAsset(string path) => Dependencies.Add(path);
  public void LogImportWarning(string msg, Object obj = null) => Debug.LogWarning(msg);
}

}

}
