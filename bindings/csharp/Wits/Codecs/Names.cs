using System.Text;

namespace Wits {

/// <summary>How C# names meet those of brain files.</summary>
internal static class Names {
  /// <summary>Letter case and <c>_</c> do not count: <c>WolfNear</c> is <c>wolf_near</c>.</summary>
  public static string Fold(string name) => name.Replace("_", "").ToLowerInvariant();

  public static string SnakeCase(string name) {
    var snake = new StringBuilder();
    for (int i = 0; i < name.Length; ++i) {
      if (i > 0 && StartsWord(name, i)) snake.Append('_');
      snake.Append(char.ToLowerInvariant(name[i]));
    }
    return snake.ToString();
  }

  static bool StartsWord(string name, int i) {
    if (!char.IsUpper(name[i]) || name[i - 1] == '_') return false;
    return !char.IsUpper(name[i - 1]) || (i + 1 < name.Length && char.IsLower(name[i + 1]));
  }
}

}
