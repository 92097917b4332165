// three's CityGenerator at its defaults, seen from the street under one sun with a shadow map, with no post-processing.
import {
  CityGenerator,
  createBuildingMaterial,
  createRoadMaterial,
} from 'three/examples/jsm/generators/CityGenerator.js';
import {
  DirectionalLight,
  HemisphereLight,
  Mesh,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  WebGPURenderer,
} from 'three/webgpu';

const renderer = new WebGPURenderer({ antialias: true, forceWebGL: true });
renderer.setSize(innerWidth, innerHeight);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const generator = new CityGenerator();
const road = new Mesh(new PlaneGeometry(400, 400).rotateX(-Math.PI / 2), createRoadMaterial(generator.layout));
road.receiveShadow = true;
const sun = new DirectionalLight(0xffffff, 3);
sun.position.set(120, 200, 80);
sun.castShadow = true;
sun.shadow.mapSize.set(2048, 2048);
Object.assign(sun.shadow.camera, { left: -150, right: 150, top: 150, bottom: -150 });
const scene = new Scene().add(
  generator.build({ building: createBuildingMaterial(generator.layout) }),
  road,
  sun,
  new HemisphereLight(),
);

const camera = new PerspectiveCamera(62, innerWidth / innerHeight, 0.2, 2000);
camera.position.set(-90, 1.7, 0);
camera.lookAt(0, 1.7, 0);

await renderer.init();
window.drawFrame = async () => {
  // Shadows are drawn once for each animation frame.
  await new Promise(requestAnimationFrame);
  renderer.render(scene, camera);
  return renderer.domElement;
};
