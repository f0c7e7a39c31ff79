using UnityEngine;

namespace Wits.Samples {

public enum Mood { Calm, Grazing, Afraid }

public sealed class Deer : MonoBehaviour {
  public float hunger = 0.5f;

  [Sensor] public Vector3 home;

  [Actuator]
  public Mood Mood {
    set => GetComponent<Renderer>().material.color =
        value == Mood.Afraid ? Color.red : value == Mood.Grazing ? Color.green : Color.white;
  }

  [Trigger] bool Hungry() => hunger > 0.1f;

  void Start() => home = transform.position;
  void Update() => hunger += 0.03f * Time.deltaTime;
}

}
