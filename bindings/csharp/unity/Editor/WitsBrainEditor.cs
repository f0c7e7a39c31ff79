using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Wits.Unity {

/// <summary>
/// Offers the members that fit each key. In play mode it tells why the character acts.
/// </summary>
[CustomEditor(typeof(WitsBrain))]
public sealed class WitsBrainEditor : Editor {
  WitsBrain Brain => (WitsBrain)target;

  public override bool RequiresConstantRepaint() => Brain.Character != null;

  public override void OnInspectorGUI() {
    DrawDefaultInspector();
    if (Brain.Character != null) {
      Brain.Character.World.Runtime.Watch(Brain.Character.Agent);
      EditorGUILayout.HelpBox(Brain.Character.Why(), MessageType.None);
    } else if (Brain.brain != null) {
      string[] marked = Components().SelectMany(part => Bindable.KeysOf(part.GetType())).ToArray();
      if (marked.Length > 0) {
        EditorGUILayout.HelpBox("Bound by attribute: " + string.Join(", ", marked),
                                MessageType.None);
      }
      if (GUILayout.Button("Add a sensor")) ShowMenu(WitsBrain.Role.Sensor);
      if (GUILayout.Button("Add an actuator")) ShowMenu(WitsBrain.Role.Actuator);
    }
  }

  void OnDisable() {
    if (Brain != null && Brain.Character != null) {
      Brain.Character.World.Runtime.Watch(Brain.Character.Agent, false);
    }
  }

  IEnumerable<Component> Components() =>
      Brain.GetComponents<Component>().Where(part => part != null && part != Brain);

  void ShowMenu(WitsBrain.Role role) {
    var menu = new GenericMenu();
    foreach (BrainAsset.Key key in Brain.brain.keys) {
      var type = new KeyType(key.kind, key.shape);
      foreach (Component part in Components()) {
        IEnumerable<string> members = role == WitsBrain.Role.Sensor
                                          ? Bindable.Sensors(part.GetType(), type)
                                          : Bindable.Actuators(part.GetType(), type);
        foreach (string member in members) {
          var link =
              new WitsBrain.Link { key = key.name, role = role, component = part, member = member };
          var label = new GUIContent($"{key.name} ({type})/{part.GetType().Name}/{member}");
          menu.AddItem(label, false, () => Add(link));
        }
      }
    }
    menu.ShowAsContext();
  }

  void Add(WitsBrain.Link link) {
    Undo.RecordObject(Brain, "Bind " + link.key);
    Brain.links.Add(link);
    PrefabUtility.RecordPrefabInstancePropertyModifications(Brain);
  }
}

}
