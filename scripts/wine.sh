#!/usr/bin/env bash
# Runs Windows Python on this checkout's source under Wine, and first sets up what that needs.
#
#   scripts/wine.sh -m pytest tests/core
#   scripts/wine.sh -m symscout search --no-daemon retry
#
# It needs Debian on x86-64, and micromamba. All checkouts share one Wine folder.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
shared=${XDG_CACHE_HOME:-$HOME/.cache}/symscout-wine
environment=$checkout/.venv/windows
python_version=3.11
mingw=x86_64-w64-mingw32

export WINEPREFIX=$shared/prefix WINEDEBUG=${WINEDEBUG:--all}
# Wine's own C runtime lacks functions that NumPy calls, and its debugger would hold a crash open.
export WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe=d;mscoree=d;mshtml=d;winemenubuilder.exe=d"
# Wine asks its mount manager, another process, about the volume of each file. That slows the tests.
WINEDLLOVERRIDES+=";mountmgr.sys=d"
# Wine decodes file names by the locale.
export LC_ALL=C.UTF-8
unset PYTHONDONTWRITEBYTECODE
# Windows' sockets refuse the very long timeouts that Linux's take.
unset HF_HUB_ETAG_TIMEOUT

on_windows() { printf 'Z:%s' "${1//\//\\}"; }
WINEPATH=$(on_windows "$environment/Scripts")
for folder in python python/Library/bin git/bin; do
    WINEPATH+=";$(on_windows "$shared/$folder")"
done
export WINEPATH

install_wine() {
    local packages=(wine wine64 gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev make xz-utils)
    dpkg --status "${packages[@]}" &>/dev/null && return
    local as_root=()
    [[ $EUID == 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${packages[@]}"
}

make_prefix() {
    wine winecfg -v win10
    # Wheels that are written in Rust load this library, which Wine 8 lacks.
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -e $library ]] || $mingw-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *buffer, unsigned long size);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long size) {
    return SystemFunction036(buffer, size);
}
C
}

install_python() {
    command -v micromamba >/dev/null || { echo "Install micromamba first." && exit 1; }
    rm -rf "$shared/python"
    CONDA_OVERRIDE_WIN=10 micromamba create --yes --platform win-64 --prefix "$shared/python" \
        --override-channels --channel conda-forge "python=$python_version"
}

# Git's own Windows port, from the distribution's source package. It needs no shell or other DLL.
build_git() (
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
    mkdir -p lists/partial
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Component: main' |
        sort -u >sources.list
    own=(-o "Dir::Etc::SourceList=$scratch/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch/lists")
    apt-get "${own[@]}" -qq update
    apt-get "${own[@]}" -qq source --download-only git
    tar --extract --strip-components 1 --file git_*.orig.tar.xz
    # Git spells these headers as only a file system that ignores case finds them.
    for header in NTSecAPI.h Psapi.h tlHelp32.h; do
        echo "#include <${header,,}>" >$header
    done
    make --silent --jobs "$(nproc)" git.exe \
        uname_S=MINGW uname_R=3 MSYSTEM=MINGW64 CFLAGS="-O0 -w" LDFLAGS="-static -s" \
        CC=$mingw-gcc AR=$mingw-ar RC="$mingw-windres -O coff" USE_LIBPCRE= USE_GETTEXT_SCHEME= \
        NO_CURL=1 NO_EXPAT=1 NO_GETTEXT=1 NO_ICONV=1 NO_OPENSSL=1
    install -D git.exe "$shared/git/bin/git.exe"
)

# pip would judge the requirements' markers by this system, where uv can be told another.
install_wheels() {
    python3 -m venv "$shared/uv"
    "$shared/uv/bin/pip" install --quiet uv
    "$shared/uv/bin/uv" pip install --quiet --python "$shared/uv/bin/python" \
        --python-platform windows --python-version "$python_version" --only-binary :all: \
        --target "$shared/python/Lib/site-packages" --constraints "$checkout/constraints.txt" \
        --requirements "$checkout/pyproject.toml" --extra dev pip
}

make_environment() {
    wine "$shared/python/python.exe" -m venv --system-site-packages --without-pip \
        "$(on_windows "$environment")"
    wine "$environment/Scripts/python.exe" -m pip install --quiet --no-index --no-deps \
        --no-build-isolation --editable "$(on_windows "$checkout")"
}

# Runs a step unless its marker exists.
once() {
    [[ -e $1 ]] && return
    echo "Setting up Wine: ${2//_/ }"
    "$2" </dev/null 9>&-
    touch "$1"
}

# Under Wine 8, Python cannot start with a file as its output.
[[ ! -f /dev/fd/1 ]] || exec > >(cat)
[[ ! -f /dev/fd/2 ]] || exec 2> >(cat >&2)

mkdir -p "$shared"
{
    flock 9
    install_wine
    once "$shared/prefix.ready" make_prefix
    once "$shared/python.ready" install_python
    once "$shared/git.ready" build_git
    pins=$(cksum <"$checkout/constraints.txt")
    once "$shared/wheels-${pins%% *}.ready" install_wheels
    once "$environment/ready" make_environment
} 9>"$shared/lock" >&2

# Started apart, Wine's services hold none of the caller's pipes open, and serve the next run too.
if wineserver --persistent=120 </dev/null &>/dev/null; then
    wine cmd /c exit </dev/null &>/dev/null
fi
exec wine "$environment/Scripts/python.exe" "$@"
