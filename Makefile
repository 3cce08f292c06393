# make run ARGS="--seed 7" passes flags to planet. It shows terra, unless they choose another world.
.PHONY: run build server install dist test thorough portable hidden zink registers readers lint race fuzz cross freeze gpu-check results

WORLD = $(if $(filter --preset% --world%,$(ARGS)),,--preset terra)

run: build
	@if [ "$$(uname)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		./planet render -o planet.png $(WORLD) $(ARGS) && echo "There is no display, so here is a picture instead: $$PWD/planet.png"; \
	else \
		./planet $(WORLD) $(ARGS); \
	fi

build:
	@scripts/setup.sh run
	go build -o planet ./cmd/planet

# The build without a window. It starts on machines that have no X11.
server:
	@scripts/setup.sh run
	go build -tags nowindow -o planet-server ./cmd/planet

install:
	@scripts/setup.sh run
	go install ./cmd/planet

dist:
	@scripts/setup.sh run
	scripts/dist.sh

# Tests this machine's graphics card and times it. ARGS="--device 1" chooses among several.
gpu-check: server
	@scripts/gpu-check.sh ./planet-server $(ARGS)

# Makes the study in results/ again. ARGS=--overwrite discards an earlier one.
results: server
	scripts/results.sh ./planet-server $(ARGS)

test:
	@scripts/setup.sh test
	go test -timeout 40m ./...
	@$(MAKE) --no-print-directory portable hidden

# All the tests that need no other program's reader. The last two need Debian 12.
thorough: test zink registers

# The heights must keep their bits where the compiler fuses multiplications, and on another processor.
portable:
	if [ "$$(go env GOARCH)" = amd64 ] && grep -qw fma /proc/cpuinfo; then CGO_ENABLED=0 GOAMD64=v3 go test -run Fingerprints ./world; fi
	CGO_ENABLED=0 GOARCH=arm64 go test -exec qemu-aarch64 -run Fingerprints ./world

# macOS and Windows do headless work in a hidden window. This runs their code on Linux.
hidden:
	xvfb-run -a go test -tags hiddenwindow -run 'TestMidpoints|TestShaderErrors' ./gpu

# zink queues work as a card does, and takes the shaders that cards get, which llvmpipe does not.
zink:
	scripts/driver.sh zink go test -count 1 -short -timeout 30m ./internal/methods
	scripts/driver.sh zink go test -count 1 -run 'TestTheGPUGives.*/(earth|moon|stack)$$|MeshesFormations|Calls|Changes|Look|Waiting' ./gpu ./render ./internal/experiment
	scripts/driver.sh zink go test -count 1 -run 'ShaderMesh|WhatTheMeterMeasures' ./gpu ./internal/viewer/errorview

# AMD's two compilers must fit every shader into 128 registers.
registers:
	scripts/driver.sh amd go test -count 1 -tags registers -run Registers ./internal/methods
	AMD_DEBUG=useaco scripts/driver.sh amd go test -count 1 -tags registers -run Registers/earth ./internal/methods

# Programs that others wrote must accept the exports.
READERS = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/planet-readers
readers:
	@scripts/setup.sh readers
	[ -d "$(READERS)/node_modules/gltf-validator" ] || npm install --silent --prefix "$(READERS)" gltf-validator@2.0.0-dev.3.10
	@$(MAKE) --no-print-directory $(SITE)/node_modules
	NODE_PATH="$(READERS)/node_modules" go test -tags readers -run '^TestReader' ./app ./elevation ./internal/experiment/imagemetric

# golangci-lint caches findings by a file's text, but with its path. So two checkouts cannot share a cache.
lint: export GOLANGCI_LINT_CACHE = $(CURDIR)/.lint-cache
lint:
	go vet ./...
	go vet -tags nowindow ./cmd/planet ./internal/viewer
	golangci-lint run
	for example in examples/*/; do (cd $$example && golangci-lint run) || exit; done
	ruff check --no-cache --line-length 120 --select E,W,F,I,B,UP,ANN,NPY,PTH examples
	ruff format --no-cache --line-length 120 --check examples/*.py
	mypy --strict --cache-dir /dev/null --python-executable /usr/bin/python3 examples/*.py

# CesiumJS, and what checks the page and drives a browser.
SITE = internal/tiles/website
$(SITE)/node_modules: $(SITE)/package-lock.json
	npm ci --silent --ignore-scripts --prefix $(SITE)

.PHONY: lint-page
lint-page: $(SITE)/node_modules
	npm run --silent --prefix $(SITE) lint

# Each package that starts goroutines, and the exports, which drive those of the rest.
race:
	@scripts/setup.sh test
	go test -race -timeout 60m ./elevation/... ./world ./terrain ./texturing ./lod/... ./roam ./patch ./internal/export/mapfile ./internal/camera/viewpoint
	go test -race -timeout 60m ./internal/tiles/server ./internal/formation/...
	go test -race -timeout 60m ./internal/methods -run 'TestRefinersSpread|TestRefinersReport'
	go test -race -timeout 60m ./app -run 'TestTiles|TestCube|TestPrints|TestASmallPatch|TestSample|TestSignals'

FUZZTIME = 10m
fuzz:
	grep -ro --include='*_test.go' '^func Fuzz[A-Za-z]*' . | sed 's|/[^/]*:func||' | while read -r package target; do \
		go test $$package -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x || exit; \
	done

cross:
	@scripts/setup.sh cross
	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc go build -o planet.exe ./cmd/planet
	GOOS=darwin GOARCH=arm64 go vet ./world ./roam ./patch ./lod/... ./internal/system/memory ./internal/output/outfile ./internal/export/mapfile

freeze:
	go test ./app ./internal/compat -run StayAsReleased -add
