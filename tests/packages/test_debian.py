"""The Debian package, unpacked in a fresh folder."""

import json
import re

from harness import Outside


class DebianPackage(Outside):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.package = cls.pack("DEB")
        cls.call("dpkg-deb", "--extract", cls.package, "root")
        cls.prefix = cls.home / "root/usr"

    def packages_in(self, field):
        listed = self.call("dpkg-deb", "--field", self.package, field).stdout
        return {entry.split()[0] for entry in listed.split(",")}

    def test_the_deer_run(self):
        done = self.call(self.prefix / "bin/wits", "run", "deer", "--ticks", 30, "--json")
        self.assertEqual(json.loads(done.stdout)["ticks"], 30)

    def test_it_depends_on_every_library_that_it_loads(self):
        needed = {"libclingo.so.3"}
        for file in [*self.prefix.glob("bin/*"), *self.prefix.glob("lib*/**/*.so")]:
            needed.update(re.findall(r"NEEDED +(\S+)", self.call("objdump", "-p", file).stdout))
        files = self.call("dpkg-query", "--listfiles", *self.installed("Depends")).stdout
        provided = {line.rpartition("/")[2] for line in files.splitlines()}
        provided.update(file.name for file in self.prefix.rglob("*.so*"))
        self.assertEqual(needed - provided, set())

    def test_it_recommends_what_the_static_libraries_need(self):
        (module,) = self.prefix.rglob("wits-cxx.pc")
        required = re.search(r"^Requires:(.*)", module.read_text(encoding="utf-8"), re.MULTILINE)
        files = self.call("dpkg-query", "--listfiles", *self.installed("Recommends")).stdout
        for name in required[1].split():
            self.assertIn(f"/pkgconfig/{name}.pc\n", files)

    def installed(self, field):
        """The packages of a field, by the names that dpkg has for them."""
        return self.call("dpkg-query", "--show", "--showformat=${binary:Package} ",
                         *self.packages_in(field)).stdout.split()
