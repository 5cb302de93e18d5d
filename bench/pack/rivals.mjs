// Packs a folder with one of the npm rivals: node rivals.mjs TOOL FOLDER OUT
// Each trims, merges duplicates, may rotate, leaves no padding and writes one RGBA PNG of at most 4096x4096.
import fs from "node:fs";
import path from "node:path";

/** @type {Record<string, (folder: string, out: string) => Promise<void>>} */
const tools = {
  async "free-tex-packer-core"(folder, out) {
    const { packAsync } = (await import("free-tex-packer-core")).default;
    const images = fs.readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".png"))
      .map((name) => ({ path: name, contents: fs.readFileSync(path.join(folder, name)) }));
    const files = await packAsync(images, {
      textureName: "sheet", width: 4096, height: 4096, padding: 0, allowRotation: true, allowTrim: true,
      detectIdentical: true, exporter: "JsonHash", packer: "MaxRectsPacker", packerMethod: "Smart",
    });
    for (const file of files) fs.writeFileSync(path.join(out, file.name), file.buffer);
  },

  async "@assetpack/core"(folder, out) {
    const { AssetPack } = await import("@assetpack/core");
    const { texturePacker } = await import("@assetpack/core/texture-packer");
    await new AssetPack({
      entry: path.dirname(folder), output: out, cache: false, logLevel: "error",
      ignore: fs.readdirSync(path.dirname(folder)).filter((name) => name !== path.basename(folder)).flatMap((name) => [name, `${name}/**`]),
      assetSettings: [{ files: [path.basename(folder)], metaData: { tps: true } }],
      pipes: [texturePacker({
        texturePacker: { padding: 0, nameStyle: "relative", allowTrim: true, allowRotation: true, alphaThreshold: 0.1 },
        resolutionOptions: { resolutions: { default: 1 }, maximumTextureSize: 4096 },
      })],
    }).run();
  },
};

const [tool, folder, out] = process.argv.slice(2);
await tools[tool](folder, out);
