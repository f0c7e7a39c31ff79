using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.AI;
using Wits.Samples;
using Wits.Unity;
using Object = UnityEngine.Object;

namespace Wits.Tests {

sealed class UnityTests : IDisposable {
  sealed class Lamp : MonoBehaviour {
    public float fuel = 3;
    public bool lit = false;
  }

  readonly TemporaryFolder _folder = new TemporaryFolder();

  public void Dispose() {
    Player.Quit();
    _folder.Dispose();
    NavMesh.HalfSide = -1;
    GUILayout.Pressed = null;
    string[] lines = Player.Console.ToArray();
    Player.Console.Clear();
    Check.Items(lines, "");
  }

  static void ExpectLine(string part) => Check.That(
      Player.Console.RemoveAll(line => line.Contains(part)) > 0, $"'{part}' was not logged");

  static BrainAsset Import(string path, string dependencies = "") {
    var context = new AssetImportContext(path);
    new BrainImporter().OnImportAsset(context);
    Check.Items(context.Dependencies.Select(Path.GetFileName), dependencies);
    typeof(BrainReloader)
        .GetMethod("OnPostprocessAllAssets", BindingFlags.Static | BindingFlags.NonPublic)
        .Invoke(null, new object[] { new[] { path }, null, null, null });
    return AssetDatabase.LoadAssetAtPath<BrainAsset>(path);
  }

  BrainAsset Asset(string yaml, string name = "doe") =>
      Import(_folder.Write(name + ".brain.yaml", "wits: 1\n" + yaml));

  static WitsBrain Prefab(BrainAsset asset) {
    var prefab = new GameObject("prefab");
    prefab.SetActive(false);
    prefab.AddComponent<NavMeshAgent>();
    prefab.AddComponent<Animator>();
    prefab.AddComponent<Lamp>();
    WitsBrain brain = prefab.AddComponent<WitsBrain>();
    brain.brain = asset;
    return brain;
  }

  static WitsBrain Spawn(WitsBrain prefab, float x = 0) {
    GameObject made =
        Object.Instantiate(prefab.gameObject, new Vector3(x, 0, 0), Quaternion.identity);
    made.SetActive(true);
    return made.GetComponent<WitsBrain>();
  }

  /// <summary>Runs one action once.</summary>
  WitsBrain Doing(string action, string parameters, string arguments, string name) => Spawn(Prefab(
      Asset($"loop: false\nblackboard: {{stop: false}}\nactions: {{{action}: {{{parameters}}}}}\n" +
                $"behaviors: {{main: {{if: '!stop', {action}: {{{arguments}}}}}}}",
            name)));

  static Status? StatusOf(WitsBrain brain) =>
      brain.Character.World.Runtime.StatusOf(brain.Character.Agent);

  public void TheDeerSampleRuns() {
    string sample = Environment.GetEnvironmentVariable("WITS_SAMPLE");
    Meadow meadow = new GameObject("meadow").AddComponent<Meadow>();
    meadow.deerBrain = Import(Path.Combine(sample, "deer.brain.yaml"));
    meadow.wolfBrain = Import(Path.Combine(sample, "wolf.brain.yaml"));
    Player.Run(0.05f);
    Deer[] herd =
        WitsWorld.Instance.World.Characters().Select(each => each.Part<Deer>()).Take(12).ToArray();
    Character wolf = WitsWorld.Instance.World.Characters()[12];
    var grazers = new HashSet<Deer>();
    var runners = new HashSet<Deer>();
    Action look = () => {
      grazers.UnionWith(
          herd.Where(doe => doe.GetComponent<Renderer>().material.color.Equals(Color.green)));
      runners.UnionWith(
          herd.Where(doe => doe.GetComponent<NavMeshAgent>().speed == 7 &&
                            doe.GetComponent<Renderer>().material.color.Equals(Color.red)));
    };
    Player.Run(5, look);
    Check.That(grazers.Count >= 4 && runners.Count == 0 && herd.Any(doe => doe.hunger < 0.3f));
    Player.Run(9, look);
    Check.That(wolf.Part<Transform>().position.x < 15, "the wolf did not come");
    Check.That(runners.Count >= 3, $"only {runners.Count} fled");
    Check.That(runners.Any(doe => Vector3.Distance(doe.transform.position, doe.home) > 9));
  }

  public void AnAssetHoldsItsFilesAndReloads() {
    string part = _folder.Write("part.yaml", "wits: 1\nbehaviors: {main: {set: n = 1}}");
    string path =
        _folder.Write("doe.brain.yaml", "wits: 1\ninclude: part.yaml\nblackboard: {n: 0}");
    BrainAsset asset = Import(path, "part.yaml");
    File.Delete(part);
    WitsBrain doe = Spawn(Prefab(asset));
    Player.Run(0.1f);
    Check.Equal(doe.Character.Get<int>("n"), 1);
    _folder.Write("part.yaml", "wits: 1\nbehaviors: {main: {set: m = 2}}");
    Import(path, "part.yaml");
    ExpectLine("part.yaml:2:");
    _folder.Write("part.yaml", "wits: 1\nbehaviors: {main: {set: n += 10}}");
    Import(path, "part.yaml");
    Player.Run(0.05f);
    Check.Equal(doe.Character.Get<int>("n"), 11);
  }

  public void AnAssetDependsOnAFileThatIsStillMissing() {
    Import(_folder.Write("doe.brain.yaml", "wits: 1\ninclude: part.yaml"), "part.yaml");
    ExpectLine("part.yaml");
  }

  public void TheGameSuppliesFunctionsThatTheImporterLacks() {
    _folder.Write("part.yaml", "wits: 1\nblackboard: {n: 0}");
    string path = _folder.Write(
        "doe.brain.yaml", "wits: 1\nbehaviors: {main: {set: n = luck()}}\ninclude: part.yaml");
    BrainAsset asset = Import(path, "part.yaml");
    ExpectLine("luck");
    Action<World> offer = world => world.Runtime.Actions.AddFunction("luck", call => 7);
    WitsWorld.Created += offer;
    WitsBrain doe = Spawn(Prefab(asset));
    WitsWorld.Created -= offer;
    Player.Run(0.1f);
    Check.Equal(doe.Character.Get<int>("n"), 7);
  }

  public void DisablingTheWorldOnlyPausesIt() {
    WitsBrain doe = Spawn(Prefab(Asset("blackboard: {n: 0}\nbehaviors: {main: {set: n += 1}}")));
    WitsWorld host = WitsWorld.Instance;
    foreach (bool active in new[] { true, false, true }) {
      host.gameObject.SetActive(active);
      Player.Run(0.1f);
    }
    Check.Equal(doe.Character?.Get<int>("n"), 4);
    Runtime runtime = host.World.Runtime;
    Player.Quit();
    Check.That(runtime.IsDisposed);
  }

  public void RecompilingInPlayModeEndsTheWorldAndMakesAnother() {
    WitsBrain doe = Spawn(Prefab(Asset("behaviors: {main: succeed}")));
    Runtime earlier = doe.Character.World.Runtime;
    AssemblyReloadEvents.Announce();
    foreach (GameObject each in Player.Objects) each.SetActive(false);
    Check.That(earlier.IsDisposed);
    Player.Objects.Last().SetActive(true);
    doe.gameObject.SetActive(true);
    Player.Run(0.1f);
    Check.Equal(StatusOf(doe), Status.Success);
  }

  public void TheInspectorsLinksFollowAPrefabIntoItsCopies() {
    WitsBrain prefab =
        Prefab(Asset("blackboard: {oil: 0.0, on: false}\nbehaviors: {main: {set: on = oil > 1}}"));
    var inspector = new WitsBrainEditor { target = prefab };
    GUILayout.Pressed = "Add a sensor";
    inspector.OnInspectorGUI();
    Check.That(!GenericMenu.Shown.ContainsKey("oil (float)/Lamp/lit"));
    GenericMenu.Shown["oil (float)/Lamp/fuel"]();
    GUILayout.Pressed = "Add an actuator";
    inspector.OnInspectorGUI();
    GenericMenu.Shown["on (bool)/Lamp/lit"]();
    prefab.links.Insert(0, new WitsBrain.Link { key = "oil", component = prefab, member = "fule" });

    WitsBrain full = Spawn(prefab), dry = Spawn(prefab);
    ExpectLine("WitsBrain has no field, property or method 'fule'");
    dry.GetComponent<Lamp>().fuel = 0;
    Player.Run(0.1f);
    Check.Items(new[] { full, dry, prefab }.Select(each => each.GetComponent<Lamp>().lit),
                "True False False");
    new WitsBrainEditor { target = full }.OnInspectorGUI();
    Check.Has(EditorGUILayout.Shown, "doe");
  }

  public void ObjectsComeAndGo() {
    WitsBrain prefab =
        Prefab(Asset("blackboard: {dead: false}\nbehaviors: {main: {if: dead, do: despawn}}"));
    WitsBrain doe = Spawn(prefab), stag = Spawn(prefab), fawn = Spawn(prefab);
    World world = WitsWorld.Instance.World;
    doe.gameObject.SetActive(false);
    Object.Destroy(stag.gameObject);
    fawn.Character.Set("dead", true);
    Player.Run(0.1f);
    Check.That(world.Count == 0 && fawn == null && doe != null);
    doe.gameObject.SetActive(true);
    new GameObject("second").AddComponent<WitsWorld>();
    Player.Run(0.1f);
    Check.That(doe.Character.World == world && world.Count == 1);
    Spawn(Prefab(null));
    ExpectLine("has no brain file");
  }

  public void ObstaclesBlockVision() {
    var settings = new GameObject("settings");
    settings.SetActive(false);
    settings.AddComponent<WitsWorld>().obstacles = new LayerMask { value = 8 };
    settings.SetActive(true);
    WitsBrain prefab =
        Prefab(Asset("senses: {sight: {vision: {of: doe}}}\nbehaviors: {main: succeed}"));
    WitsBrain[] herd = new[] { -1f, 1, 2 }.Select(x => Spawn(prefab, x)).ToArray();
    Player.Run(0.1f);
    Check.Items(herd.Select(doe => doe.Character.Get<bool>("sight.sensed")), "False True True");
  }

  public void GoToArrivesFailsOrIsHalted() {
    const string parameters = "to: vec3, speed: 10, within: 0";
    WitsBrain lost = Doing("go_to", parameters, "to: [1, 0, 0]", "lost");
    Player.Run(0.2f);
    NavMesh.HalfSide = 10;
    WitsBrain near = Doing("go_to", parameters, "to: [5, 0, 0], within: 2", "near");
    WitsBrain far = Doing("go_to", parameters, "to: [50, 0, 0]", "far");
    WitsBrain halted = Doing("go_to", parameters, "to: [9, 0, 0]", "halted");
    WitsBrain disabled = Doing("go_to", parameters, "to: [9, 0, 0]", "disabled");
    Player.Run(0.3f);
    halted.Character.Set("stop", true);
    disabled.gameObject.SetActive(false);
    Player.Run(2);
    Check.Items(new[] { lost, near, far }.Select(StatusOf), "Failure Success Failure");
    Check.Items(new[] { near, far, halted }.Select(each => each.transform.position.x), "3 10 2.5");
    Check.That(new[] { near, far, halted }.Select(each => each.GetComponent<NavMeshAgent>())
                   .All(mover => mover.speed == 3.5f && !mover.hasPath));
  }

  public void PlayLastsAsLongAsItsState() {
    const string parameters = "clip: symbol, times: 1";
    WitsBrain once = Doing("play", parameters, "clip: Eat", "once");
    WitsBrain twice = Doing("play", parameters, "clip: Eat, times: 2", "twice");
    WitsBrain misspelt = Doing("play", parameters, "clip: Eet", "misspelt");
    WitsBrain trigger = Doing("set_trigger", "trigger: symbol", "trigger: Jump", "trigger");
    Player.Run(0.9f);
    Check.Items(new[] { once, twice, misspelt, trigger }.Select(StatusOf),
                "Running Running Failure Success");
    ExpectLine("has no state 'Eet'");
    Check.Items(trigger.GetComponent<Animator>().Triggers, "Jump");
    Player.Run(0.4f);
    Check.Items(new[] { once, twice }.Select(StatusOf), "Success Running");
  }
}

}
