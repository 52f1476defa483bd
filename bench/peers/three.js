// A crowd as a three.js user would make it: a tree of objects for each figure, a GSAP tween for each joint, and one
// instanced mesh for each kind of segment. GSAP is a global.

import * as THREE from "./three.module.js";

const limb = (...kinds) =>
  kinds.reduceRight((inner, kind) => [kind, inner].filter(Boolean), undefined);
const [ARM, LEG] = [limb("arm", "forearm", "hand"), limb("leg", "shin", "foot")];
const FIGURE = [
  ["upper_body", ["head"], ARM, ARM],
  ["lower_body", LEG, LEG],
];

/** Gives, for each frame, the time to tween, solve and fill instances, and the time with drawing too. */
export async function crowd(count, frames) {
  const { gsap } = window;
  const [figures, segments] = [new THREE.Group(), new Map()];
  const grow = (parent, phase, [kind, ...children]) => {
    const joint = new THREE.Object3D();
    joint.position.y = 0.3;
    parent.add(joint);
    segments
      .set(kind, segments.get(kind) ?? [])
      .get(kind)
      .push(joint);
    gsap.to(joint.rotation, {
      x: 0.35,
      duration: 1,
      delay: phase,
      ease: "power1.inOut",
      yoyo: true,
      repeat: -1,
    });
    children.forEach((child) => grow(joint, phase, child));
  };
  for (let index = 0; index < count; index++) {
    const [figure, phase] = [new THREE.Object3D(), Math.random()];
    figure.position.set(index % 32, 0, Math.floor(index / 32));
    figures.add(figure);
    FIGURE.forEach((part) => grow(figure, phase, part));
  }

  const [scene, camera, renderer] = [
    new THREE.Scene(),
    new THREE.PerspectiveCamera(),
    new THREE.WebGLRenderer({ antialias: true }),
  ];
  const material = new THREE.MeshLambertMaterial();
  const meshes = [...segments.values()].map((joints) => {
    const mesh = Object.assign(
      new THREE.InstancedMesh(new THREE.CapsuleGeometry(0.05, 0.3), material, joints.length),
      { castShadow: true, frustumCulled: false },
    );
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    return [mesh, joints];
  });
  const ground = Object.assign(
    new THREE.Mesh(new THREE.PlaneGeometry(99, 99), new THREE.MeshLambertMaterial()),
    { receiveShadow: true },
  );
  scene.add(
    ground,
    Object.assign(new THREE.DirectionalLight(), { castShadow: true }),
    ...meshes.map(([mesh]) => mesh),
  );
  renderer.shadowMap.enabled = true;
  renderer.setSize(560, 400);
  document.body.append(renderer.domElement);

  gsap.ticker.remove(gsap.updateRoot);
  const [log, first] = [[], performance.now()];
  for (let frame = 0; frame < 120 + frames; frame++) {
    await new Promise(window.nextFrame);
    const start = performance.now();
    gsap.updateRoot((start - first) / 1000);
    figures.updateMatrixWorld();
    for (const [mesh, joints] of meshes) {
      for (let index = 0; index < joints.length; index++)
        mesh.setMatrixAt(index, joints[index].matrixWorld);
      mesh.instanceMatrix.needsUpdate = true;
    }
    const simulated = performance.now();
    renderer.render(scene, camera);
    log.push({ simulate_ms: simulated - start, cost: performance.now() - start });
  }
  if (new Set(figures.children.map((figure) => figure.children[0].rotation.x)).size < count / 2)
    throw new Error("the figures are not moving");
  return log.slice(120);
}
