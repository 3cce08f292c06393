// index.html loads CesiumJS as a plain script, which defines this name.
declare const Cesium: typeof import("cesium");
