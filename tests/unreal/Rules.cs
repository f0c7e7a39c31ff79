// A stand-in for UnrealBuildTool. It prints the compiler's flags that Wits.Build.cs asks for.

using System;
using System.Collections.Generic;

namespace UnrealBuildTool
{
    public enum UnrealTargetPlatform { Linux, Win64 }

    public class ReadOnlyTargetRules
    {
        public UnrealTargetPlatform Platform = UnrealTargetPlatform.Linux;
    }

    public class ModuleRules
    {
        public enum ModuleType { CPlusPlus, External }

        public ModuleType Type;
        public string ModuleDirectory = Environment.GetCommandLineArgs()[1];
        public List<string> PublicSystemIncludePaths = new List<string>();
        public List<string> PublicAdditionalLibraries = new List<string>();

        public ModuleRules(ReadOnlyTargetRules target) { }

        static void Main()
        {
            var rules = new Wits(new ReadOnlyTargetRules());
            rules.PublicSystemIncludePaths.ForEach(path => Console.WriteLine("-isystem" + path));
            rules.PublicAdditionalLibraries.ForEach(Console.WriteLine);
        }
    }
}
