using System;
using System.Runtime.InteropServices;

namespace Wits {

/// <summary>
/// The functions of wits.h that this library calls. All that they take is blittable, so a call
/// copies and allocates nothing.
/// </summary>
internal static unsafe class Native {
#if UNITY_IOS && !UNITY_EDITOR
  const string Library = "__Internal";
#else
  const string Library = "wits";
#endif
  const CallingConvention C = CallingConvention.Cdecl;

  [DllImport(Library, CallingConvention = C)]
  public static extern byte* wits_error_text(ErrorCode error);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_open(NativeInstance* instance);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_close(NativeInstance* instance);
  [DllImport(Library, CallingConvention = C)]
  public static extern byte* wits_message(NativeInstance* instance);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_diagnostics(
      NativeInstance* instance, NativeDiagnostic** diagnostics, UIntPtr* count);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_give_file(IntPtr file, byte* bytes, UIntPtr size);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_refuse_file(IntPtr file, byte* why);

  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_default_brain_desc(NativeBrainDesc* desc, UIntPtr size);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_create_brain(
      NativeInstance* instance, NativeBrainDesc* desc, Handle* brain);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_destroy_brain(Handle brain);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_brain_changed(Handle brain, CBool* changed);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_describe_brain(
      Handle brain, NativeBrainInfo* info, UIntPtr size);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_fact_template(Handle brain, NativeText* text);

  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_create_actions(NativeInstance* instance, Handle* actions);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_action_id(NativeInstance* instance, byte* name, uint* id);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_default_action_desc(NativeActionDesc* desc, UIntPtr size);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_add_action(Handle actions, NativeActionDesc* desc, uint* id);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_add_constant(Handle actions, byte* name, NativeValue* value);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_call_argument(
      NativeCall* call, UIntPtr index, NativeValue* value);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_call_get(NativeCall* call, NativeKey key, NativeValue* value);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_call_set(NativeCall* call, NativeKey key, NativeValue* value);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_call_random(NativeCall* call, double* number);
  [DllImport(Library, CallingConvention = C)]
  public static extern Status wits_call_sleep_seconds(NativeCall* call, double seconds);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_call_fault(NativeCall* call, byte* message);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_call_return(NativeCall* call, NativeValue* value);

  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_default_runtime_desc(NativeRuntimeDesc* desc, UIntPtr size);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_create_runtime(
      NativeInstance* instance, NativeRuntimeDesc* desc, Handle* runtime);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_spawn(
      Handle runtime, Handle brain, Agent* agents, UIntPtr count);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_despawn(Handle runtime, Agent* agents, UIntPtr count);
  [DllImport(Library, CallingConvention = C)]
  public static extern CBool wits_alive(Handle runtime, Agent agent);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_brain_of(Handle runtime, Agent agent, Handle* brain);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_status_of(
      Handle runtime, Agent* agents, UIntPtr count, Status* statuses);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_set_intervals(
      Handle runtime, Agent* agents, UIntPtr count, uint* steps);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_place(Handle runtime, Placement* placements, UIntPtr count);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_make_noises(Handle runtime, Noise* noises, UIntPtr count);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_send(Handle runtime, NativeEvent* events, UIntPtr count);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_step(Handle runtime, double dt);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_read_frame(Handle runtime, NativeFrame* frame, UIntPtr size);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_complete(Handle runtime, Completion* results, UIntPtr count);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_state_hash(Handle runtime, ulong* hash);

  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_get_columns(
      Handle runtime, NativeColumn* columns, UIntPtr count);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_set_columns(
      Handle runtime, NativeColumn* columns, UIntPtr count);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_get_cells(
      Handle runtime, NativeCell* cells, UIntPtr count);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_set_cells(
      Handle runtime, NativeCell* cells, UIntPtr count);

  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_take_snapshot(Handle runtime, Handle* snapshot);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_restore(Handle runtime, Handle snapshot);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_destroy_snapshot(Handle snapshot);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_save_runtime(
      Handle runtime, NativeText hostData, NativeText* save);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_save_agent(
      Handle runtime, Agent agent, NativeText hostData, NativeText* save);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_load_runtime(
      Handle runtime, NativeText save, Handle* brains, UIntPtr brainCount,
      NativeLoaded* loaded, UIntPtr size);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_load_agent(
      Handle runtime, NativeText save, Handle brain, NativeLoaded* loaded, UIntPtr size);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_host_data_of(
      NativeInstance* instance, NativeText save, NativeText* hostData);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_write_save(
      NativeInstance* instance, byte* path, NativeText save);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_reload(
      Handle runtime, Handle* earlier, Handle* edited, UIntPtr count);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_default_recorder_desc(NativeRecorderDesc* desc, UIntPtr size);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_start_recorder(Handle runtime, NativeRecorderDesc* desc);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_stop_recorder(Handle runtime);

  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_watch(Handle runtime, Agent agent, CBool on);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_why(
      Handle runtime, Agent agent, byte* whyNot, uint format, NativeText* text);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_default_studio_desc(NativeStudioDesc* desc, UIntPtr size);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_attach_studio(
      Handle runtime, NativeStudioDesc* desc, NativeText* address);
  [DllImport(Library, CallingConvention = C)]
  public static extern ErrorCode wits_detach_studio(Handle runtime);
}

}
