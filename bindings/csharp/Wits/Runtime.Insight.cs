using System;
using System.IO;
using System.Linq;

namespace Wits {

// Why, recording and Studio. None of them changes a result.
public sealed unsafe partial class Runtime {
  string _studioFolder;
  ReadFn _studioRead;
  IntPtr _studioUser;

  /// <summary>
  /// From now on, takes down the agent's decisions, so that Why can tell their grounds.
  /// </summary>
  public void Watch(Agent agent, bool on = true) =>
      Check(Native.wits_watch(Handle, agent, on ? CBool.True : CBool.False));

  /// <summary>Why the agent does what it does, as <c>wits why</c> prints it.</summary>
  public string Why(Agent agent) => Explain(agent, null);

  /// <summary>Why it does not run this behaviour, label, action, state or expert.</summary>
  public string WhyNot(Agent agent, string name) =>
      Explain(agent, name ?? throw new ArgumentNullException(nameof(name)));

  /// <summary>Records the run into a file, for <c>wits why</c> and <c>wits studio</c>.</summary>
  public void StartRecorder(string path) {
    NativeRecorderDesc desc;
    Native.wits_default_recorder_desc(&desc, (UIntPtr)sizeof(NativeRecorderDesc));
    using (var texts = new Utf8()) {
      desc.Path = texts.Required(path, nameof(path));
      Check(Native.wits_start_recorder(Handle, &desc));
    }
  }

  /// <summary>It throws unless all was written. Detach Studio first.</summary>
  public void StopRecorder() => Check(Native.wits_stop_recorder(Handle));

  /// <summary>Serves Studio on 127.0.0.1, and gives the address to open in a browser.</summary>
  /// <param name="name">What Studio calls the game.</param>
  /// <param name="folder">Studio may edit the brain files in it, which are then reloaded.</param>
  /// <param name="port">0 takes any that is free. By default it tries Studio's usual one.</param>
  public string AttachStudio(string name = "game", string folder = null, int? port = null) {
    NativeStudioDesc desc;
    NativeText address;
    Native.wits_default_studio_desc(&desc, (UIntPtr)sizeof(NativeStudioDesc));
    string root = folder == null ? null : Path.GetFullPath(folder + Path.DirectorySeparatorChar);
    using (var texts = new Utf8()) {
      desc.Name = texts.Required(name, nameof(name));
      desc.Folder = texts.Optional(folder);
      desc.Reload = folder == null ? IntPtr.Zero : Callbacks.Reload;
      desc.User = _user;
      desc.Port = port ?? desc.Port;
      Check(Native.wits_attach_studio(Handle, &desc, &address));
    }
    _studioFolder = root;
    return Utf8.Read(address.Data);
  }

  public void DetachStudio() => Check(Native.wits_detach_studio(Handle));

  internal void ReloadForStudio(ReadFn read, IntPtr user) {
    _studioRead = read;
    _studioUser = user;
    try {
      Reload(_brains.Where(IsStudios).ToArray());
    } finally {
      _studioRead = null;
      _instructions.Clear();  // A step is about to begin.
    }
  }

  /// <summary>False unless Studio is reloading. Its reader is good only meanwhile.</summary>
  internal bool ReadForStudio(byte* path, IntPtr file) {
    _studioRead?.Invoke(_studioUser, path, file);
    return _studioRead != null;
  }

  bool IsStudios(Brain brain) =>
      File.Exists(brain.Path) &&
      Path.GetFullPath(brain.Path).StartsWith(_studioFolder, StringComparison.Ordinal);

  string Explain(Agent agent, string whyNot) {
    const uint plainText = 0;
    NativeText text;
    using (var texts = new Utf8()) {
      Check(Native.wits_why(Handle, agent, texts.Optional(whyNot), plainText, &text));
    }
    return Utf8.Read(text.Data);
  }
}

}
