// Scratch's own editor from npm, as a site that opens a project in which the cat moves.
//
// It is not in package.json, since it would bring a thousand packages that its bundle already holds.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { block, flatten } from "./peers/scratch-project.js";

const VERSION = "15.1.1";
const SHA512 =
  "PJu+9HlhtETpKeVvIAVA7GTcbemBcLrXEe35GP4dnET2/AKP9riAAUAd0aP5jsddIGA2PzHyHjWihHMe3Ix7vw==";
const FOLDER = `target/scratch-gui-${VERSION}`;

/** Gives the folder of its files, which are fetched the first time. */
export function scratchFolder() {
  const built = join(FOLDER, "package/dist");
  if (existsSync(built)) return built;
  mkdirSync(FOLDER, { recursive: true });
  const run = (command, ...given) =>
    execFileSync(command, given, { cwd: FOLDER, encoding: "utf8" }).trim();
  const archive = run("npm", "pack", "--silent", `@scratch/scratch-gui-standalone@${VERSION}`);
  const hash = createHash("sha512").update(readFileSync(join(FOLDER, archive)));
  assert.equal(hash.digest("base64"), SHA512);
  run("tar", "-xzf", archive, "--exclude=*.map", "--exclude=*.gif", "package/dist");
  rmSync(join(FOLDER, archive));
  return built;
}

/** The costumes are those of a new project, which the bundle has in it. */
function project() {
  const costume = (name, assetId) => ({
    name,
    assetId,
    md5ext: `${assetId}.svg`,
    dataFormat: "svg",
  });
  const [blocks, empty] = [{}, { variables: {}, blocks: {}, sounds: [] }];
  flatten(blocks, [block("event_whenflagclicked"), block("motion_movesteps", { STEPS: 10 })]);
  const backdrop = costume("backdrop1", "cd21514d0531fdffb22204e0ec5ed84a");
  const cat = costume("costume1", "bcf454acf82e4504149f7ffe07081dbc");
  const targets = [
    { ...empty, isStage: true, name: "Stage", costumes: [backdrop] },
    { ...empty, isStage: false, name: "Cat", costumes: [cat], blocks },
  ];
  return JSON.stringify({ targets, meta: { semver: "3.0.0" } });
}

/** As the package's own playground starts it. */
const PAGE = `<!doctype html><meta charset="utf-8">
<style>html, body, #app { height: 100%; margin: 0 }</style><div id="app"></div>
<script src="scratch-gui-standalone.js"></script>
<script>
  const app = document.getElementById("app");
  GUI.setAppElement(app);
  GUI.createStandaloneRoot(new GUI.EditorState({}), app).render({
    canSave: false,
    projectHost: location.origin + "/projects",
    assetHost: location.origin,
    projectId: "1",
    onVmInit: (vm) => (window.vm = vm),
    onProjectLoaded: () => (window.isLoaded = true),
  });
</script>`;

/** What its site has besides that folder, by path. */
export const SCRATCH_FILES = { "/index.html": PAGE, "/projects/1": project() };
