using System;
using System.Collections.Generic;
using System.Reflection;

namespace Wits {

/// <summary>One run of an action. It is pooled with its instance.</summary>
internal sealed class Run {
  public enum Stage { Starting, Waiting, Doing, Over }

  public ActionPool Pool;
  public CharacterAction Action;
  public Ticket Ticket;
  public Stage At;
  /// <summary>
  /// The game's code for it is on the stack, so a halt must wait until that returns.
  /// </summary>
  public bool Busy;
}

/// <summary>The instances of one class, for one action of one brain.</summary>
internal sealed class ActionPool {
  readonly Stack<Run> _idle = new Stack<Run>();
  readonly Func<CharacterAction> _make;
  readonly string _name;
  readonly Parameter[] _parameters;
  Codec[] _members;
  Type _type;

  public ActionPool(string name, Parameter[] parameters, Func<CharacterAction> make,
                    bool fillsMembers) {
    _name = name;
    _parameters = parameters;
    _make = make;
    if (!fillsMembers) _members = new Codec[parameters.Length];
  }

  public Run Take(Character character, Instruction instruction) {
    Run run = _idle.Count > 0 ? _idle.Pop() : Make();
    run.Ticket = instruction.Ticket;
    run.At = Run.Stage.Starting;
    run.Action.Character = character;
    run.Action.Halted = false;
    for (int i = 0; i < _parameters.Length; ++i) {
      if (_members[i] != null) {
        _members[i].TakeInto(run.Action, instruction.Pack(i));
      } else {
        run.Action.Give(_parameters[i].Name, instruction.Argument<object>(i));
      }
    }
    return run;
  }

  public void Return(Run run) {
    run.Action.Character = null;
    _idle.Push(run);
  }

  Run Make() {
    CharacterAction action = _make();
    if (action == null || action.ActionName != null ||
        action.GetType() != (_type ?? action.GetType())) {
      throw new WitsException(ErrorCode.Invalid, $"{_name} needs new instances, of one class");
    }
    _members = _members ?? Array.ConvertAll(_parameters, each => MemberFor(action.GetType(), each));
    _type = action.GetType();
    action.ActionName = _name;
    return new Run { Pool = this, Action = action };
  }

  Codec MemberFor(Type type, Parameter parameter) {
    MemberInfo member = Members.Find(type, parameter.Name);
    if (member == null || member is MethodInfo || member.DeclaringType == typeof(CharacterAction)) {
      return null;
    }
    Codec codec = Members.CodecOf(type, new[] { member.Name });
    string objection = codec.Objection(parameter.Type, Flow.FromBrain);
    if (objection == null) return codec;
    throw WitsException.WrongType(
        $"{type.Name}.{member.Name} does not fit the parameter of {_name}: {objection}");
  }
}

}
