using System;
using System.Collections.Generic;

namespace Wits {

/// <summary>Takes action instances through their runs, and gathers their results.</summary>
internal sealed class ActionRunner {
  readonly World _world;
  readonly List<Run> _runs = new List<Run>();
  readonly List<(Run Run, bool Start)> _orders = new List<(Run, bool)>();
  Completion[] _results = new Completion[16];
  int _resultCount;

  public ActionRunner(World world) { _world = world; }

  /// <summary>Gives each start an instance with its arguments. No action is called yet.</summary>
  public void Accept(InstructionList instructions) {
    foreach (Instruction instruction in instructions) {
      Character character = _world.Find(instruction.Agent);
      if (character == null) continue;
      if (instruction.IsStart) {
        AcceptStart(character, instruction);
      } else if (Find(character, instruction.Ticket) is Run run) {
        _orders.Add((run, false));
      }
    }
  }

  /// <summary>Stops and starts what was accepted, in order.</summary>
  public void CarryOut() {
    for (int i = 0; i < _orders.Count; ++i) {
      if (_orders[i].Start) {
        Advance(_orders[i].Run);
      } else {
        Halt(_orders[i].Run);
      }
    }
    _orders.Clear();
  }

  /// <summary>Asks every run again, and pools those that are over.</summary>
  public void Poll() {
    int kept = 0;
    for (int i = 0; i < _runs.Count; ++i) {
      Run run = _runs[i];
      Advance(run);
      if (run.At == Run.Stage.Over) {
        run.Pool.Return(run);
      } else {
        _runs[kept++] = run;
      }
    }
    _runs.RemoveRange(kept, _runs.Count - kept);
  }

  public void HaltAll(Character character) {
    foreach (Run run in character.Runs.ToArray()) Halt(run);
  }

  public void Report(Runtime runtime) {
    int count = _resultCount;
    _resultCount = 0;
    runtime.Complete(new ReadOnlySpan<Completion>(_results, 0, count));
  }

  public void ForgetResults() { _resultCount = 0; }

  static Run Find(Character character, Ticket ticket) {
    foreach (Run run in character.Runs) {
      if (run.Ticket.Equals(ticket)) return run;
    }
    return null;
  }

  void AcceptStart(Character character, Instruction instruction) {
    Ticket ticket = instruction.Ticket;
    try {
      Run run = _world.Classes.PoolFor(character.Brain, instruction).Take(character, instruction);
      if (character.IsRemoved) return;
      character.Runs.Add(run);
      _runs.Add(run);
      _orders.Add((run, true));
    } catch (Exception exception) {
      AddResult(ticket, Status.Failure);
      _world.Report(exception, character);
    }
  }

  void Advance(Run run) {
    if (run.At == Run.Stage.Over) return;
    Status status;
    run.Busy = true;
    try {
      status = run.At == Run.Stage.Doing ? AskIfDone(run.Action) : TryToStart(run);
    } catch (Exception exception) {
      status = Status.Failure;
      _world.Report(exception, run.Action.Character);
    }
    run.Busy = false;
    if (!run.Action.Halted) {
      if (status == Status.Running) return;
      AddResult(run.Ticket, status);
    }
    End(run);
  }

  static Status TryToStart(Run run) {
    CharacterAction action = run.Action;
    run.At = Run.Stage.Waiting;
    action.Init();
    Readiness readiness = action.Halted ? Readiness.Wait : action.Prerequisite();
    if (readiness == Readiness.Wait || action.Halted) return Status.Running;
    if (readiness == Readiness.Skip) return Status.Skipped;
    if (readiness != Readiness.Ready) return Status.Failure;
    run.At = Run.Stage.Doing;
    action.Do();
    return Status.Running;
  }

  static Status AskIfDone(CharacterAction action) {
    Readiness readiness = action.Done();
    if (readiness == Readiness.Wait) return Status.Running;
    return readiness == Readiness.Abort ? Status.Failure : Status.Success;
  }

  void Halt(Run run) {
    if (run.At == Run.Stage.Over) return;
    run.Action.Halted = true;
    if (!run.Busy) End(run);
  }

  void End(Run run) {
    bool began = run.At != Run.Stage.Starting;
    Character character = run.Action.Character;
    run.At = Run.Stage.Over;
    character.Runs.Remove(run);
    try {
      if (began) run.Action.Clean();
    } catch (Exception exception) {
      _world.Report(exception, character);
    }
  }

  void AddResult(Ticket ticket, Status status) {
    if (_resultCount == _results.Length) Array.Resize(ref _results, 2 * _resultCount);
    _results[_resultCount++] = new Completion(ticket, status);
  }
}

}
