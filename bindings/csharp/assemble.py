#!/usr/bin/env python3
"""Puts together the Unity package or the Godot add-on, with native libraries."""

import argparse
import hashlib
import re
import shutil
import sys
import tarfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

# Each one's folder, and in Unity's words its build target, processor and editor's system.
PLATFORMS = {
    "linux": ("Linux/x86_64", "Standalone: Linux64", "x86_64", "Linux"),
    "windows": ("Windows/x86_64", "Standalone: Win64", "x86_64", "Windows"),
    "macos": ("macOS", "Standalone: OSXUniversal", "AnyCPU", "OSX"),
    "android": ("Android/arm64-v8a", "Android: Android", "ARM64", None),
    "ios": ("iOS", "iPhone: iOS", "AnyCPU", None),
}
# The names under which DllImport("wits") finds the library.
LOADABLE_NAMES = {"libwits.dll": "wits.dll", "libwits.so.1": "libwits.so",
                  "libwits.1.dylib": "libwits.dylib"}
PLUGIN_ENDINGS = {".so", ".dll", ".dylib", ".a"}


def version():
    text = (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
    return re.search(r"project\(wits\s+VERSION ([\d.]+)", text)[1]


def copy_sources(layer, package, manifest):
    """The engine's layer, with the library's sources beside it: the engine compiles both."""
    shutil.copytree(HERE / layer, package)
    shutil.copytree(HERE / "Wits", package / "Library",
                    ignore=shutil.ignore_patterns("*.csproj", "bin", "obj"))
    shutil.copy(ROOT / "LICENSE", package / "LICENSE.md")
    text = (package / manifest).read_text(encoding="utf-8")
    (package / manifest).write_text(text.replace('"0.0.0"', f'"{version()}"'), encoding="utf-8")


def copy_files(files, folder):
    folder.mkdir(parents=True, exist_ok=True)
    return [Path(shutil.copy(file, folder / LOADABLE_NAMES.get(file.name, file.name)))
            for file in files]


def plugin_settings(platform):
    _, target, processor, editor = PLATFORMS[platform]
    targets = [("Any: ", 0, {}), (target, 1, {"CPU": processor})]
    targets.append(("Editor: Editor", int(editor is not None),
                    {"CPU": processor, "DefaultValueInitialized": "true", "OS": editor or "AnyOS"}))
    lines = ["PluginImporter:", "  serializedVersion: 2", "  platformData:"]
    for name, enabled, settings in targets:
        pairs = ", ".join(f"{key}: {value}" for key, value in settings.items())
        lines += ["  - first:", f"      {name}", "    second:", f"      enabled: {enabled}",
                  f"      settings: {{{pairs}}}"]
    return "\n".join(lines) + "\n"


def write_metas(package, settings):
    """Unity passes over a package's file that has no .meta. The ids follow from the paths, so
    scenes keep their components from one version to the next."""
    for path in sorted(package.rglob("*")):
        relative = path.relative_to(package)
        if any(part.endswith("~") for part in relative.parts):
            continue
        guid = hashlib.sha256(f"org.wits.unity/{relative.as_posix()}".encode()).hexdigest()[:32]
        rest = "folderAsset: yes\n" if path.is_dir() else settings.get(path, "")
        Path(f"{path}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n{rest}",
                                        encoding="utf-8")


def assemble_unity(package, natives):
    copy_sources("unity", package, "package.json")
    (package / "Wits.Managed.asmdef").rename(package / "Library/Wits.Managed.asmdef")
    settings = {}
    for platform, files in natives.items():
        for file in copy_files(files, package / "Plugins" / PLATFORMS[platform][0]):
            if file.suffix in PLUGIN_ENDINGS:
                settings[file] = plugin_settings(platform)
    write_metas(package, settings)
    with tarfile.open(package.with_name(f"{package.name}-{version()}.tgz"), "w:gz") as archive:
        archive.add(package, "package")


def assemble_godot(package, natives):
    copy_sources("godot", package, "plugin.cfg")
    copy_files([file for files in natives.values() for file in files], package / "native")
    (package / "native/.gdignore").touch()


ENGINES = {"unity": ("org.wits.unity", assemble_unity), "godot": ("addons/wits", assemble_godot)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", choices=ENGINES)
    parser.add_argument("folder", type=Path, help="it gets org.wits.unity/ or addons/wits/")
    for platform in PLATFORMS:
        parser.add_argument(f"--{platform}", nargs="+", type=Path, metavar="FILE",
                            help="the native library, and any files that go beside it")
    options = parser.parse_args()
    natives = {name: files for name in PLATFORMS if (files := getattr(options, name))}
    if not natives:
        parser.error("give a native library, as in --linux build/release/lib/libwits.so")
    if options.engine == "godot" and natives.keys() & {"android", "ios"}:
        parser.error("the Godot add-on is for desktop platforms only")
    for file in (file for files in natives.values() for file in files if not file.is_file()):
        parser.error(f"there is no file {file}")
    name, assemble = ENGINES[options.engine]
    package = options.folder / name
    if package.exists():
        parser.error(f"{package} exists; remove it first")
    assemble(package, natives)
    print(package)


if __name__ == "__main__":
    sys.exit(main())
