// Bundles Studio into the folder that is given, or into dist/.
import { build } from "esbuild";
import process from "node:process";

await build({
  entryPoints: { studio: "src/main.tsx", index: "src/index.html" },
  outdir: process.argv[2] ?? "dist",
  loader: { ".html": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
