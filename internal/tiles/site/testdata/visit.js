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

// In the page: draws until every tile in view is there, and returns Cesium's heights at some places.
async function settle(places) {
  const { widget } = await import(new URL("page.js", location.href));
  const { scene, terrainProvider } = widget;
  for (let calm = 0; calm < 3; calm = scene.globe.tilesLoaded ? calm + 1 : 0) {
    await new Promise(requestAnimationFrame);
  }
  scene.requestRender();
  await new Promise((drawn) => scene.postRender.addEventListener(drawn));
  const heights = [];
  for (const { zoom, lat, lon } of places) {
    const at = [Cesium.Cartographic.fromDegrees(lon, lat)];
    heights.push(zoom < 0
      ? Cesium.sampleTerrainMostDetailed(terrainProvider, at, true)
      : Cesium.sampleTerrain(terrainProvider, zoom, at, true));
  }
  return (await Promise.all(heights)).map(([found]) => found.height);
}

const findings = [];
const context = await browser.newContext();
for (const { url, width, height, screenshot, places } of JSON.parse(await text(process.stdin))) {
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
  await page.goto(url);
  const heights = await page.evaluate(settle, places ?? []);
  const caption = await page.textContent("#caption");
  await page.screenshot({ path: screenshot, timeout: 0, style: "#caption, .cesium-widget-credits { display: none }" });
  findings.push({ heights, caption, problems });
  await page.close();
}
await browser.close();
console.log(JSON.stringify(findings));
