# Sourced by the witness scripts: a small Debian 13 in a folder, which has LibreOffice 25.2 and
# Wine 10. Needs root, on Debian or Ubuntu for x86-64. Delete the folder to start afresh.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
root=${SHEETLIFE_WITNESSES:-/var/tmp/sheetlife-witnesses}

[ "$(id -u)" = 0 ] || { echo "$0: run this as root: it uses chroot" >&2; exit 2; }
if [ -z "${SHEETLIFE_TEST_DATA:-}" ] && [ -d "$checkout/../shared/schemas" ]; then
    export SHEETLIFE_TEST_DATA="$(cd "$checkout/../shared" && pwd)"
fi

# Runs a command there, in the current folder. The mounts are private, and end with the command.
in_trixie() {
    unshare --mount bash -ec '
        root=$1
        for folder in /proc /dev /tmp "$2" ${3:+"$3"}; do
            mkdir -p "$root$folder" && mount --rbind "$folder" "$root$folder"
        done
        shift 3
        exec chroot "$root" env --chdir="$PWD" PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 "$@"
    ' - "$root" "$checkout" "${SHEETLIFE_TEST_DATA:-}" "$@"
}

install_in_trixie() {
    if [ ! -e "$root/ready" ]; then
        command -v debootstrap >/dev/null ||
            { apt-get update -qq && apt-get install -y -qq debootstrap >/dev/null; }
        debootstrap --variant=minbase trixie "$root" >/dev/null
        cp /etc/hosts /etc/resolv.conf "$root/etc/"
        touch "$root/ready"
    fi
    in_trixie dpkg -s "$@" >/dev/null 2>&1 && return
    in_trixie apt-get update -qq
    in_trixie env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

install_libreoffice() {
    install_in_trixie libreoffice-calc libreoffice-l10n-ru python3-uno fonts-liberation poppler-utils
    in_trixie soffice --version | grep "LibreOffice 25\.2"
}

# install_libraries FOLDER EXTRAS PIP-OPTION...: what sheetlife needs, for another Python than ours.
install_libraries() {
    local folder=$1 extras=$2 wanted
    shift 2
    wanted=$(cat "$checkout/pyproject.toml" - <<<"$extras $*" | sha256sum)
    [ "$(cat "$folder/wanted" 2>/dev/null)" != "$wanted" ] || return 0
    local tools=$root/opt/tools
    python3 -m venv "$tools"
    "$tools/bin/pip" install -q uv
    "$tools/bin/uv" pip install -q --system-certs --python "$tools/bin/python" --target "$folder" \
        --link-mode copy -r "$checkout/pyproject.toml" $(printf -- '--extra %s ' $extras) "$@"
    echo "$wanted" >"$folder/wanted"
}
