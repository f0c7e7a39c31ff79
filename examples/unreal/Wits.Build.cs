using System.IO;
using UnrealBuildTool;

// Lies in Source/ThirdParty/Wits, with wits_unreal.hpp and an installation for each platform.
public class Wits : ModuleRules
{
    public Wits(ReadOnlyTargetRules Target) : base(Target)
    {
        Type = ModuleType.External;
        string prefix = Path.Combine(ModuleDirectory, Target.Platform.ToString());
        PublicSystemIncludePaths.Add(ModuleDirectory);
        PublicSystemIncludePaths.Add(Path.Combine(prefix, "include"));
        foreach (string name in new[] { "tree", "utility", "planner", "runtime", "core" })
        {
            string file = Target.Platform == UnrealTargetPlatform.Win64
                ? "wits_" + name + ".lib"
                : "libwits_" + name + ".a";
            PublicAdditionalLibraries.Add(Path.Combine(prefix, "lib", file));
        }
    }
}
