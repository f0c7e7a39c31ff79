using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;
using Wits.Unity;

namespace Wits.Samples {

/// <summary>
/// Builds the whole sample when the game starts. Add it to an object of an empty scene, and give it
/// the two brain files.
/// </summary>
public sealed class Meadow : MonoBehaviour {
  const float Side = 80;

  public BrainAsset deerBrain;
  public BrainAsset wolfBrain;
  public int deer = 12;

  NavMeshDataInstance _mesh;

  void Start() {
    MakeGround();
    GameObject doe = MakePrefab(PrimitiveType.Capsule, deerBrain);
    doe.AddComponent<Deer>();
    for (int i = 0; i < deer; ++i) Spawn(doe, new Vector3(i % 4 * 3 - 5, 0, i / 4 * 3 - 3));
    Spawn(MakePrefab(PrimitiveType.Cube, wolfBrain), new Vector3(25, 0, 0));
    if (Camera.main == null) return;
    Camera.main.transform.position = new Vector3(0, 45, -35);
    Camera.main.transform.LookAt(Vector3.zero);
  }

  void OnDestroy() => _mesh.Remove();

  void MakeGround() {
    var size = new Vector3(Side, 0.1f, Side);
    GameObject.CreatePrimitive(PrimitiveType.Cube).transform.localScale = size;
    var ground = new NavMeshBuildSource {
      shape = NavMeshBuildSourceShape.Box, size = size, transform = Matrix4x4.identity,
    };
    _mesh = NavMesh.AddNavMeshData(NavMeshBuilder.BuildNavMeshData(
        NavMesh.GetSettingsByID(0), new List<NavMeshBuildSource> { ground },
        new Bounds(Vector3.zero, new Vector3(Side, 10, Side)), Vector3.zero, Quaternion.identity));
  }

  /// <summary>An inactive object does for a prefab.</summary>
  static GameObject MakePrefab(PrimitiveType shape, BrainAsset brain) {
    GameObject prefab = GameObject.CreatePrimitive(shape);
    prefab.SetActive(false);
    prefab.AddComponent<NavMeshAgent>().baseOffset = 1;
    prefab.AddComponent<WitsBrain>().brain = brain;
    return prefab;
  }

  static void Spawn(GameObject prefab, Vector3 position) =>
      Instantiate(prefab, position, Quaternion.identity).SetActive(true);
}

}
