// Writes kg/site/vendor from the pinned packages: each library as one ES module, with its licences beside it.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const VENDOR = "../kg/site/vendor";
const LIBRARIES = { codemirror: "codemirror.js", oxigraph: "node_modules/oxigraph/web.js" };
// Oxigraph's package has no licence file. Of its two licences we take Apache 2.0, whose text is also ours.
const LICENCE_FILES = { oxigraph: "../LICENSE" };

function notice(name) {
  const { version, license, repository } = JSON.parse(readFileSync(`node_modules/${name}/package.json`));
  const text = readFileSync(LICENCE_FILES[name] ?? `node_modules/${name}/LICENSE`, "utf8");
  return `${name} ${version} (${license})\n${repository.url ?? repository}\n\n${text.trimEnd()}\n`;
}

rmSync(VENDOR, { recursive: true, force: true });
mkdirSync(VENDOR);
for (const [name, entry] of Object.entries(LIBRARIES)) {
  const { metafile } = buildSync({
    entryPoints: [entry],
    outfile: `${VENDOR}/${name}.js`,
    banner: { js: `// Third-party code. Its licences are in ${name}.LICENSE.txt.` },
    bundle: true,
    format: "esm",
    minify: true,
    metafile: true,
  });
  const packages = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  writeFileSync(`${VENDOR}/${name}.LICENSE.txt`, [...new Set(packages)].sort().map(notice).join("\n----\n\n"));
}
// Compressed here, because many static hosts send WebAssembly as it is.
writeFileSync(`${VENDOR}/oxigraph.wasm.gz`, gzipSync(readFileSync("node_modules/oxigraph/web_bg.wasm"), { level: 9 }));
