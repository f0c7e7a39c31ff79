namespace UnityEngine {

public class GUIContent {
  public GUIContent(string text) { this.text = text; }

  public string text { get; set; }
}

public sealed class GUILayoutOption {}

public class GUILayout {
  /// <summary>The tests' own: the button that is being pressed.</summary>
  public static string Pressed;

  public static bool Button(string text, params GUILayoutOption[] options) => text == Pressed;
}

}
