using System.Text;

namespace Wits {

/// <summary>Turns texts, symbols and entities into objects without making garbage.</summary>
internal sealed class Lexicon {
  const int RecentTexts = 1024;

  readonly Runtime _runtime;
  string[] _recent;
  ulong[] _recentHashes;

  public Lexicon(Runtime runtime) { _runtime = runtime; }

  public World World => _runtime.World;

  public Symbol Remember(string text) {
    var symbol = new Symbol(text);
    if (!_runtime.Spellings.ContainsKey(symbol.Id)) _runtime.Spellings[symbol.Id] = text;
    return symbol;
  }

  public string Spell(Symbol symbol) {
    if (symbol.Id == 0) return "";
    if (_runtime.Spellings.TryGetValue(symbol.Id, out string text)) return text;
    throw WitsException.WrongType("no brain spells this symbol: read it as a Symbol");
  }

  /// <summary>A text that was seen lately gives the same string again.</summary>
  public string Text(byte[] utf8, int start, int length) {
    if (length == 0) return "";
    if (_recent == null) {
      _recent = new string[RecentTexts];
      _recentHashes = new ulong[RecentTexts];
    }
    ulong hash = Symbol.Of(utf8, start, length).Id;
    int slot = (int)(hash % RecentTexts);
    for (int way = slot; way <= slot + 1; ++way) {
      string known = _recent[way % RecentTexts];
      if (known != null && _recentHashes[way % RecentTexts] == hash) return known;
    }
    // The earlier text moves up, so two that take turns do not evict each other.
    _recent[(slot + 1) % RecentTexts] = _recent[slot];
    _recentHashes[(slot + 1) % RecentTexts] = _recentHashes[slot];
    _recentHashes[slot] = hash;
    return _recent[slot] = Encoding.UTF8.GetString(utf8, start, length);
  }
}

}
