using System;
using System.Runtime.InteropServices;
using Wits.Aot;

namespace Wits {

[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
internal unsafe delegate void ReadFn(IntPtr user, byte* path, IntPtr file);
[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
internal unsafe delegate Status RunFn(NativeCall* call);
[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
internal unsafe delegate Readiness PrerequisiteFn(NativeCall* call);
[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
internal unsafe delegate void HookFn(NativeCall* call);
[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
internal unsafe delegate CBool SightFn(IntPtr user, Vec3* from, Vec3* to);
[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
internal delegate ErrorCode ReloadFn(IntPtr user, IntPtr read, IntPtr readUser);

/// <summary>
/// Where native code enters C#. The methods are static, as compiling ahead of time demands, and no
/// exception leaves them.
/// </summary>
internal static unsafe class Callbacks {
  // A function pointer is good only while its delegate lives.
  static readonly Delegate[] Kept = {
    new ReadFn(OnRead), new RunFn(OnRun), new PrerequisiteFn(OnPrerequisite), new HookFn(OnEnd),
    new HookFn(OnHalt), new SightFn(OnSight), new ReloadFn(OnReload),
  };

  public static readonly IntPtr Read = Marshal.GetFunctionPointerForDelegate(Kept[0]);
  public static readonly IntPtr Run = Marshal.GetFunctionPointerForDelegate(Kept[1]);
  public static readonly IntPtr Prerequisite = Marshal.GetFunctionPointerForDelegate(Kept[2]);
  public static readonly IntPtr End = Marshal.GetFunctionPointerForDelegate(Kept[3]);
  public static readonly IntPtr Halt = Marshal.GetFunctionPointerForDelegate(Kept[4]);
  public static readonly IntPtr Sight = Marshal.GetFunctionPointerForDelegate(Kept[5]);
  public static readonly IntPtr Reload = Marshal.GetFunctionPointerForDelegate(Kept[6]);

  static T Target<T>(IntPtr user) => (T)GCHandle.FromIntPtr(user).Target;

  [MonoPInvokeCallback(typeof(ReadFn))]
  static void OnRead(IntPtr user, byte* path, IntPtr file) {
    try {
      Target<Brain>(user).Read(path, file);
    } catch (Exception exception) {
      using (var texts = new Utf8()) {
        Native.wits_refuse_file(file, texts.Message(exception.Message));
      }
    }
  }

  [MonoPInvokeCallback(typeof(RunFn))]
  static Status OnRun(NativeCall* call) =>
      (Status)Target<Callback>(call->User).Invoke(Callback.Moment.Run, call, (int)Status.Failure);

  [MonoPInvokeCallback(typeof(PrerequisiteFn))]
  static Readiness OnPrerequisite(NativeCall* call) =>
      (Readiness)Target<Callback>(call->User)
          .Invoke(Callback.Moment.Prerequisite, call, (int)Readiness.Abort);

  [MonoPInvokeCallback(typeof(HookFn))]
  static void OnEnd(NativeCall* call) =>
      Target<Callback>(call->User).Invoke(Callback.Moment.End, call, 0);

  [MonoPInvokeCallback(typeof(HookFn))]
  static void OnHalt(NativeCall* call) =>
      Target<Callback>(call->User).Invoke(Callback.Moment.Halt, call, 0);

  [MonoPInvokeCallback(typeof(SightFn))]
  static CBool OnSight(IntPtr user, Vec3* from, Vec3* to) {
    Runtime runtime = Target<Runtime>(user);
    try {
      return runtime.LineOfSight(*from, *to) ? CBool.True : CBool.False;
    } catch (Exception exception) {
      runtime.NoteThrown(exception);
      return CBool.False;
    }
  }

  [MonoPInvokeCallback(typeof(ReloadFn))]
  static ErrorCode OnReload(IntPtr user, IntPtr read, IntPtr readUser) {
    Runtime runtime = Target<Runtime>(user);
    try {
      runtime.ReloadForStudio(Marshal.GetDelegateForFunctionPointer<ReadFn>(read), readUser);
      return ErrorCode.None;
    } catch (WitsException refusal) {
      return refusal.Code;
    } catch (Exception exception) {
      runtime.NoteThrown(exception);
      return ErrorCode.Callback;
    }
  }
}

}
