using System;
using System.Collections.Generic;

namespace Wits {

/// <summary>Why a call failed. These are the C API's codes.</summary>
public enum ErrorCode {
  None,
  Null,
  Closed,
  StaleHandle,
  StaleAgent,
  StaleTicket,
  UnknownKey,
  UnknownEvent,
  WrongType,
  OutOfRange,
  Invalid,
  /// <summary>A file or a save has errors.</summary>
  Diagnostics,
  InCallback,
  /// <summary>A callback threw the inner exception. The call still ran to its end.</summary>
  Callback,
  NotBuilt,
  Internal,
}

public sealed class WitsException : Exception {
  internal WitsException(ErrorCode code, string message, Exception inner = null,
                         IReadOnlyList<Diagnostic> diagnostics = null)
      : base(message, inner) {
    Code = code;
    Diagnostics = diagnostics ?? Array.Empty<Diagnostic>();
  }

  public ErrorCode Code { get; }
  /// <summary>Every problem of a file or a save.</summary>
  public IReadOnlyList<Diagnostic> Diagnostics { get; }

  internal static WitsException WrongType(string message) =>
      new WitsException(ErrorCode.WrongType, message);
}

/// <summary>A problem of a file, or a fault of a step.</summary>
public sealed unsafe class Diagnostic {
  readonly string _text;

  Diagnostic(NativeDiagnostic* native) {
    File = Utf8.Read(native->Where.File);
    Line = (int)native->Where.Line;
    Column = (int)native->Where.Column;
    Message = Utf8.Read(native->Message);
    Hint = Utf8.Read(native->Hint);
    IsError = native->Severity != 0;
    _text = Utf8.Read(native->Text);
  }

  /// <summary>A warning that has no place in a file.</summary>
  internal Diagnostic(string message, string hint) {
    File = "";
    Message = message;
    Hint = hint;
    _text = $"warning: {message}; {hint}";
  }

  public string File { get; }
  /// <summary>From 1, like the column; 0 if unknown.</summary>
  public int Line { get; }
  public int Column { get; }
  public string Message { get; }
  public string Hint { get; }
  /// <summary>Otherwise it is a warning.</summary>
  public bool IsError { get; }

  /// <summary><c>file:line:column: message; hint</c></summary>
  public override string ToString() => _text;

  internal static Diagnostic[] Read(NativeDiagnostic* natives, UIntPtr count) {
    if ((ulong)count == 0) return Array.Empty<Diagnostic>();
    var diagnostics = new Diagnostic[(int)count];
    for (int i = 0; i < diagnostics.Length; ++i) diagnostics[i] = new Diagnostic(natives + i);
    return diagnostics;
  }
}

}
