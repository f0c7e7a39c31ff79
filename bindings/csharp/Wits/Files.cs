using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Wits {

/// <summary>
/// Where a brain's files come from. An exception is reported as the file's problem.
/// </summary>
[Serializable]
public abstract class Files {
  public static readonly Files Disk = new DiskFiles();

  public abstract byte[] Read(string path);

  /// <summary>For patterns: the names in a folder, with a slash after those of folders.</summary>
  public virtual IEnumerable<string> List(string folder) =>
      throw new NotSupportedException("folders cannot be listed here");

  /// <summary>The runtime asks for a folder's names as if they were the file FOLDER/*.</summary>
  internal virtual byte[] Answer(string path) {
    if (path != "*" && !path.EndsWith("/*", StringComparison.Ordinal)) return Read(path);
    IEnumerable<string> names = List(path.Substring(0, path.Length - 1));
    return Encoding.UTF8.GetBytes(string.Concat(names.Select(name => name + "\n")));
  }

  sealed class DiskFiles : Files {
    public override byte[] Read(string path) => File.ReadAllBytes(path);

    public override IEnumerable<string> List(string folder) =>
        new DirectoryInfo(folder.Length == 0 ? "." : folder)
            .EnumerateFileSystemInfos()
            .Select(entry => IsFolder(entry) ? entry.Name + "/" : entry.Name)
            .OrderBy(name => name, StringComparer.Ordinal);

    // Following links could go round for ever.
    static bool IsFolder(FileSystemInfo entry) =>
        entry is DirectoryInfo && (entry.Attributes & FileAttributes.ReparsePoint) == 0;
  }
}

/// <summary>
/// Files in memory, such as a brain's with all that it includes, for a game that ships no folder of
/// them. Its fields are public so that an engine can serialise it.
/// </summary>
[Serializable]
public sealed class Bundle : Files {
  [Serializable]
  public sealed class Entry {
    /// <summary>A folder's list of names is under FOLDER/*.</summary>
    public string Path;
    public byte[] Bytes;
  }

  public List<Entry> Entries = new List<Entry>();

  /// <summary>
  /// Files that come from <paramref name="source"/>, and are added to this bundle.
  /// </summary>
  public Files Gathering(Files source) =>
      new Gatherer(this, source ?? throw new ArgumentNullException(nameof(source)));

  public Bundle Add(string path, string text) => Add(path, Encoding.UTF8.GetBytes(text));

  /// <summary>It replaces a file of the same path.</summary>
  public Bundle Add(string path, byte[] bytes) {
    if (path == null) throw new ArgumentNullException(nameof(path));
    Entries.RemoveAll(entry => entry.Path == path);
    Entries.Add(new Entry { Path = path, Bytes = bytes });
    return this;
  }

  public override byte[] Read(string path) =>
      Find(path) ?? throw new FileNotFoundException("the bundle has no such file");

  public override IEnumerable<string> List(string folder) =>
      Entries.Select(entry => entry.Path)
          .Where(path => path.StartsWith(folder, StringComparison.Ordinal) && !path.EndsWith("*"))
          .Select(path => path.Substring(folder.Length).Split('/'))
          .Select(steps => steps.Length > 1 ? steps[0] + "/" : steps[0])
          .Distinct();

  internal override byte[] Answer(string path) => Find(path) ?? base.Answer(path);

  byte[] Find(string path) => Entries.Find(entry => entry.Path == path)?.Bytes;

  sealed class Gatherer : Files {
    readonly Bundle _bundle;
    readonly Files _source;

    public Gatherer(Bundle bundle, Files source) {
      _bundle = bundle;
      _source = source;
    }

    public override byte[] Read(string path) => Answer(path);

    internal override byte[] Answer(string path) {
      byte[] bytes = _source.Answer(path);
      _bundle.Add(path, bytes);
      return bytes;
    }
  }
}

}
