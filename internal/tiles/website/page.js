// Flies over the tiles that lie beside this file. The address keeps the view, as #LAT,LON,HEIGHT,HEADING,PITCH.

/**
 * Its counterpart is manifest in website.go.
 * @typedef {object} Manifest
 * @property {number} radius
 * @property {number} highest
 * @property {{gas: number, dust: number, dust_color: number[], scale_height: number}} air
 * @property {number} zoom
 * @property {number[]} start
 */

const { Cartesian3, Ellipsoid, Math: { toDegrees, toRadians } } = Cesium;
const EARTH_RADIUS = 6371e3;

/** @type {Manifest} */
const manifest = await (await fetch("tiles.json")).json();
const { radius, air } = manifest;
Ellipsoid.default = new Ellipsoid(radius, radius, radius); // before anything that reads it

const terrain = await Cesium.CesiumTerrainProvider.fromUrl("terrain", {
  requestVertexNormals: true,
  requestWaterMask: true,
});

/** Asks only for the tiles that the terrain has too. Cesium enlarges a coarser one for the others. */
class Imagery extends Cesium.UrlTemplateImageryProvider {
  constructor() {
    const tilingScheme = new Cesium.GeographicTilingScheme();
    super({ url: "imagery/{z}/{x}/{reverseY}.png", tilingScheme, maximumLevel: manifest.zoom, hasAlphaChannel: false });
    this.errorEvent.addEventListener(() => {}); // or each refusal is logged
  }

  /**
   * @override
   * @type {import("cesium").ImageryProvider["requestImage"]}
   */
  requestImage(x, y, zoom, request) {
    return terrain.getTileDataAvailable(x, y, zoom)
      ? super.requestImage(x, y, zoom, request)
      : Promise.reject(new Error("no such tile"));
  }
}

// Cesium's air is Earth's. Other worlds get a sky of one colour.
const earthlike = air.gas > 0.3 && air.dust < 10 && radius > EARTH_RADIUS / 2 && radius < EARTH_RADIUS * 2;

/** @param {number} height in metres */
function plainSky(height) {
  const [gasScatter, dustScatter] = [[0.5, 1, 2.2], 0.035]; // optical depths toward the horizon
  const density = Math.exp(-Math.max(height, 0) / air.scale_height);
  const depths = air.dust_color.map((share, i) => air.gas * gasScatter[i] + air.dust * dustScatter * share ** 2);
  return new Cesium.Color(...depths.map((depth) => (1 - Math.exp(-depth * density)) ** (1 / 2.2)));
}

export const widget = new Cesium.CesiumWidget("globe", {
  terrainProvider: terrain,
  baseLayer: new Cesium.ImageryLayer(new Imagery()),
  skyBox: false, // with Earth's sun and moon
  skyAtmosphere: earthlike && new Cesium.SkyAtmosphere(),
  scene3DOnly: true,
  requestRenderMode: true,
  maximumRenderTimeChange: Infinity,
});
const { scene, camera } = widget;
const { globe } = scene;
globe.baseColor = Cesium.Color.DIMGRAY;
globe.showGroundAtmosphere = scene.fog.enabled = earthlike;
globe.enableLighting = true;
globe.maximumScreenSpaceError = 1.5;
globe.lambertDiffuseMultiplier = 0.6;
globe.vertexShadowDarkness = 0.55;
globe.depthTestAgainstTerrain = true;

// Above these heights the controls ignore the terrain. Cesium's own suit mountains as low as Earth's for their radius.
const controls = scene.screenSpaceCameraController;
controls.minimumCollisionTerrainHeight = Math.max(controls.minimumCollisionTerrainHeight, 2 * manifest.highest);
controls.minimumPickingTerrainHeight = Math.max(controls.minimumPickingTerrainHeight, 4 * manifest.highest);
controls.maximumZoomDistance = 10 * radius;

// Cesium's own effect adds the same pale blue to all water. This mirrors the sky where the water is seen from low down.
globe.showWaterEffect = false;
globe.material = new Cesium.Material({
  fabric: {
    source: `czm_material czm_getMaterial(czm_materialInput surface) {
      czm_material sky = czm_getDefaultMaterial(surface);
      sky.diffuse = vec3(0.55, 0.72, 0.9);
      sky.alpha = 0.0;
      #ifdef HAS_WATER_MASK
      vec3 up = normalize(-surface.positionToEyeEC - czm_view[3].xyz); // the tile's 8-bit normals would show as bands
      float grazing = 1.0 - abs(dot(up, normalize(surface.positionToEyeEC)));
      sky.alpha = surface.waterMask * surface.waterMask * (0.03 + 0.7 * pow(max(grazing, 0.0), 5.0));
      #endif
      return sky;
    }`,
  },
});

// The sun follows the camera, and stands in the north-west, as it does in the imagery.
const light = (scene.light = new Cesium.DirectionalLight({ direction: Cartesian3.UNIT_X }));
scene.preRender.addEventListener(() => {
  const local = Cesium.Transforms.eastNorthUpToFixedFrame(camera.positionWC);
  Cesium.Matrix4.multiplyByPointAsVector(local, new Cartesian3(0.5, -0.5, -Math.SQRT1_2), light.direction);
  scene.backgroundColor = earthlike ? Cesium.Color.BLACK : plainSky(camera.positionCartographic.height);
});

/** Moves the camera to the view in the address, or else to the first one. */
function goToAddress() {
  const given = location.hash.slice(1).split(",").map(Number);
  const valid = given.length === manifest.start.length && given.every(Number.isFinite) && given[2] > -radius / 2;
  const [latitude, longitude, height, heading, pitch] = valid ? given : manifest.start;
  camera.setView({
    destination: Cartesian3.fromDegrees(longitude, latitude, height),
    orientation: { heading: toRadians(heading), pitch: toRadians(pitch), roll: 0 },
  });
}

/** Puts the view into the address, and shows the flags that give it in planet's other commands. */
function describeView() {
  const place = camera.positionCartographic;
  const [latitude, longitude] = [place.latitude, place.longitude].map((angle) => toDegrees(angle).toFixed(6));
  const look = [camera.heading, camera.pitch].map((angle) => Number(toDegrees(angle).toFixed(1)) % 360);
  const altitude = place.height - (globe.getHeight(place) ?? 0);
  history.replaceState(null, "", `#${latitude},${longitude},${place.height.toFixed(1)},${look}`);
  const caption = /** @type {HTMLElement} */ (document.getElementById("caption"));
  caption.textContent = `--at ${latitude},${longitude},${altitude.toFixed(1)} --look ${look}`;
}

/** Keeps the vertical field of view at planet's 60°. Cesium's is that of the longer side. */
function fitWindow() {
  const frustum = /** @type {import("cesium").PerspectiveFrustum} */ (camera.frustum);
  frustum.fov = 2 * Math.atan(Math.max(innerWidth / innerHeight, 1) * Math.tan(toRadians(30)));
}

addEventListener("hashchange", goToAddress);
addEventListener("resize", fitWindow);
camera.moveEnd.addEventListener(describeView);
globe.tileLoadProgressEvent.addEventListener((waiting) => waiting === 0 && describeView());
fitWindow();
goToAddress();
describeView();
