// An exported glTF file as three.js draws it: its own materials, camera and animation, a sky light, and a sun with one
// shadow map. Behind it is one flat colour, and edges are not smoothed.

import * as THREE from "./three.module.js";
import { GLTFLoader } from "./addons/loaders/GLTFLoader.js";

/** Half the side of what the shadow map covers, in metres, which is about what Runaway's does. */
const SHADOW_REACH = 12;

let drawFrame;

export async function load(path, [width, height], shadowSide) {
  const { scene, cameras, animations } = await new GLTFLoader().loadAsync(path);
  scene.traverse((node) => Object.assign(node, { castShadow: node.isMesh, receiveShadow: true }));
  const sun = Object.assign(new THREE.DirectionalLight("white", 2), { castShadow: true });
  sun.position.set(8, 16, 12);
  sun.shadow.mapSize.setScalar(shadowSide);
  sun.shadow.normalBias = 0.05;
  const [low, high] = [-SHADOW_REACH, SHADOW_REACH];
  Object.assign(sun.shadow.camera, { left: low, right: high, bottom: low, top: high });
  const world = new THREE.Scene().add(scene, sun, new THREE.HemisphereLight("white", "gray", 1.5));

  const [camera] = cameras;
  camera.aspect = width / height;
  camera.updateProjectionMatrix();
  const mixer = new THREE.AnimationMixer(scene);
  animations.forEach((clip) => mixer.clipAction(clip).play());

  const renderer = new THREE.WebGLRenderer();
  renderer.shadowMap.enabled = true;
  renderer.setClearColor("skyblue");
  renderer.setSize(width, height);
  document.body.append(renderer.domElement);
  const gl = renderer.getContext();
  const finish = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  drawFrame = () => {
    finish();
    const start = performance.now();
    mixer.update(1 / 60);
    renderer.render(world, camera);
    finish();
    return { cost: performance.now() - start, ...renderer.info.render };
  };
}

/** Gives, for each frame, the time until its pixels are done. */
export const draw = (count) => Array.from({ length: count }, drawFrame);
