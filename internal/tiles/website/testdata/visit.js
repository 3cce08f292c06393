// Opens pages in headless Chromium, which can reach no host but 127.0.0.1. It reads a list of visits as JSON, and
// prints what it found in each. The Go test that runs it does the judging.
import { text } from "node:stream/consumers";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: "/usr/bin/chromium-headless-shell",
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});

// In the page: goes to a view, if one is given, and draws it once all its tiles are there.
async function settle(view) {
  // Without a GPU, the frames on the way would take most of the time. So only the last is rasterised.
  const gl = WebGL2RenderingContext.prototype;
  const { drawElements } = gl;
  gl.drawElements = () => {};
  const { scene } = (await import(new URL("page.js", location.href))).widget;
  if (view) {
    await new Promise((moved) => {
      addEventListener("hashchange", moved);
      location.hash = view;
    });
  }
  for (let calm = 0; calm < 3; calm = scene.globe.tilesLoaded ? calm + 1 : 0) {
    scene.requestRender();
    await new Promise(requestAnimationFrame);
  }
  gl.drawElements = drawElements;
  scene.requestRender();
  await new Promise((drawn) => scene.postRender.addEventListener(drawn));
}

// In the page: returns Cesium's heights at some places, each at its zoom, or else at the deepest there is.
async function measure(places) {
  const { terrainProvider } = (await import(new URL("page.js", location.href))).widget;
  const heights = [];
  for (const { zoom, points } of places) {
    const at = points.map(([latitude, longitude]) => Cesium.Cartographic.fromDegrees(longitude, latitude));
    await (zoom === undefined
      ? Cesium.sampleTerrainMostDetailed(terrainProvider, at, true)
      : Cesium.sampleTerrain(terrainProvider, zoom, at, true));
    heights.push(at.map(({ height }) => height));
  }
  return heights;
}

const findings = [];
const context = await browser.newContext();
for (const { url, width, height, shots, places } of JSON.parse(await text(process.stdin))) {
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => {
    if (/^http/.test(request.url()) && new URL(request.url()).origin !== new URL(url).origin) {
      problems.push(`it asked for ${request.url()}`);
    }
  });
  await page.setViewportSize({ width, height });
  await page.goto(url, { timeout: 0 });
  const captions = [];
  for (const { view, path } of shots) {
    await page.evaluate(settle, view);
    captions.push(await page.textContent("#caption"));
    await page.screenshot({ path, timeout: 0, style: "#caption, .cesium-widget-credits { display: none }" });
  }
  findings.push({ heights: await page.evaluate(measure, places), captions, problems });
  await page.close();
}
await browser.close();
console.log(JSON.stringify(findings));
