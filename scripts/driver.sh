#!/bin/sh
# Runs a command on another OpenGL driver than the machine's own, with no need of a GPU.
# Usage: scripts/driver.sh zink|amd|macos COMMAND...
#
#   zink   OpenGL over a software Vulkan. It queues work as a card does, and its timer queries are true.
#   amd    The driver of a Radeon RX 6800. It compiles shaders for real, and executes nothing.
#   macos  The machine's own Mesa, told to offer no more than macOS does.
#
# The first two need Debian 12, whose backports have Mesa 25. That is unpacked into the user's cache, not installed.
set -eu

driver=$1
shift
root=${XDG_CACHE_HOME:-$HOME/.cache}/planet-mesa
libraries=$root/usr/lib/$(uname -m)-linux-gnu

unpack_mesa() {
    work=$(mktemp -d)
    mkdir -p "$work/lists/partial" "$root.$$"
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | head -n 1)
    if [ -z "$mirror" ]; then
        echo "The driver $driver needs Debian 12, after an apt-get update." >&2
        exit 1
    fi
    printf 'deb %s %s main\n' "$mirror" bookworm "$mirror" bookworm-backports >"$work/sources.list"
    apt="apt-get -qq -oDir::Etc::SourceList=$work/sources.list -oDir::Etc::SourceParts=- -oDir::State::Lists=$work/lists
        -oDir::Cache=$work/cache -oAPT::Sandbox::User=$(id -un)"
    $apt update
    (cd "$work" && $apt -t bookworm-backports download mesa-drm-shim mesa-libgallium libegl-mesa0 libgbm1 libgl1-mesa-dri \
        libdrm2 libdrm-amdgpu1 libdrm-intel1 libdrm-nouveau2 libdrm-radeon1 mesa-vulkan-drivers libvulkan1)
    for package in "$work"/*.deb; do
        dpkg -x "$package" "$root.$$"
    done
    mv -T "$root.$$" "$root" 2>/dev/null || rm -r "$root.$$" # another run was quicker
    rm -r "$work"
}

use_mesa() {
    [ -d "$root" ] || unpack_mesa
    export LD_LIBRARY_PATH="$libraries" MESA_SHADER_CACHE_DIR="$root/shader-cache"
    export __EGL_VENDOR_LIBRARY_FILENAMES="$root/usr/share/glvnd/egl_vendor.d/50_mesa.json"
}

case $driver in
zink)
    use_mesa
    printf '{"file_format_version": "1.0.0", "ICD": {"api_version": "1.3.0", "library_path": "%s"}}\n' \
        "$libraries/libvulkan_lvp.so" >"$root/lavapipe.json"
    export VK_ICD_FILENAMES="$root/lavapipe.json" LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=zink MESA_LOADER_DRIVER_OVERRIDE=zink
    # Mesa 25.0.7's driver thread can spin for good. The likely cause is its tracking of render passes, which
    # reallocates fences that this thread may be waiting on.
    export ZINK_DEBUG=norp
    ;;
amd)
    use_mesa
    export LD_PRELOAD="$libraries/libamdgpu_noop_drm_shim.so" AMDGPU_GPU_ID=navi21
    export GALLIUM_THREAD=0 MESA_SHADER_CACHE_DISABLE=true # so that it reports on every shader, as it is built
    ;;
macos)
    export MESA_GL_VERSION_OVERRIDE=4.1 MESA_GLSL_VERSION_OVERRIDE=410 MESA_SHADER_CACHE_DISABLE=true
    export MESA_EXTENSION_OVERRIDE="-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object -GL_ARB_clip_control
        -GL_KHR_debug -GL_ARB_shading_language_420pack -GL_ARB_shader_image_load_store -GL_ARB_direct_state_access
        -GL_ARB_buffer_storage -GL_ARB_gpu_shader_int64"
    MESA_EXTENSION_OVERRIDE=$(echo $MESA_EXTENSION_OVERRIDE) # on one line
    ;;
*)
    echo "There is no driver $driver; choose zink, amd or macos." >&2
    exit 2
    ;;
esac
exec "$@"
