# make run ARGS="--seed 7" passes flags to planet.
.PHONY: run build server test portable readers lint

run: build
	@if [ "$$(uname)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		./planet render -o planet.png $(ARGS) && echo "There is no display, so here is a picture instead: $$PWD/planet.png"; \
	else \
		./planet $(ARGS); \
	fi

build:
	@scripts/setup.sh run
	go build -o planet ./cmd/planet

# The build without a window. It starts on machines that have no X11.
server:
	@scripts/setup.sh run
	go build -tags nowindow -o planet-server ./cmd/planet

test:
	@scripts/setup.sh test
	go test -timeout 30m ./...
	@$(MAKE) --no-print-directory portable

# The heights must keep their bits where the compiler fuses multiplications, and on another processor.
portable:
	if [ "$$(go env GOARCH)" = amd64 ] && grep -qw fma /proc/cpuinfo; then CGO_ENABLED=0 GOAMD64=v3 go test -run Fingerprints ./world; fi
	CGO_ENABLED=0 GOARCH=arm64 go test -exec qemu-aarch64 -run Fingerprints ./world

# Programs that others wrote must accept the exports.
READERS = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/planet-readers
readers:
	@scripts/setup.sh readers
	[ -d "$(READERS)/node_modules/gltf-validator" ] || npm install --silent --prefix "$(READERS)" gltf-validator@2.0.0-dev.3.10
	NODE_PATH="$(READERS)/node_modules" go test -tags readers -run '^TestReader' ./app

lint:
	go vet ./...
	go vet -tags nowindow ./cmd/planet ./internal/viewer
	golangci-lint run
