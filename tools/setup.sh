# shellcheck shell=bash
# Installs what is missing. Sourced by tools/run, tools/test and .ci/run.

say() { printf '%s\n' "$*" >&2; }

has() { command -v "$1" >/dev/null; }

is_present() {
    case $1 in
        sdl2) has pkg-config && pkg-config --exists sdl2 ;;
        venv) has python3 && python3 -c 'import ensurepip, venv' 2>/dev/null ;;
        *) has "$1" ;;
    esac
}

# package_for MANAGER NEED
package_for() {
    case $1:$2 in
        apt-get:cc) echo build-essential ;;
        *:cc) echo gcc ;;
        apt-get:pkg-config) echo pkg-config ;;
        dnf:pkg-config) echo pkgconf-pkg-config ;;
        *:pkg-config) echo pkgconf ;;
        apt-get:sdl2) echo libsdl2-dev ;;
        dnf:sdl2) echo SDL2-devel ;;
        pacman:sdl2) echo sdl2-compat ;;
        apt-get:venv) echo python3-venv ;;
        dnf:venv) echo python3 ;;
        *:venv) echo python ;;
        dnf:shellcheck) echo ShellCheck ;;
        dnf:ffmpeg) echo ffmpeg-free ;;
        apt-get:Xvfb) echo xvfb ;;
        dnf:Xvfb) echo xorg-x11-server-Xvfb ;;
        pacman:Xvfb) echo xorg-server-xvfb ;;
        *) echo "$2" ;;
    esac
}

# install_command MANAGER PACKAGES: the command that installs them, as this user would type it.
install_command() {
    local root=
    [ "$(id -u)" = 0 ] || root='sudo '
    case $1 in
        apt-get) echo "${root}apt-get update; ${root}apt-get install -y --no-install-recommends $2" ;;
        dnf) echo "${root}dnf install -y $2" ;;
        pacman) echo "${root}pacman -S --needed --noconfirm $2" ;;
        brew) echo "brew install $2" ;;
    esac
}

# install_packages MANAGER PACKAGES: installs them, or says how to and exits.
install_packages() {
    local command
    command=$(install_command "$1" "$2")
    say "Installing with $1: $2"
    if ! DEBIAN_FRONTEND=noninteractive "$BASH" -c "$command" >&2 </dev/null; then
        say "Could not install them. Run this, then try again:"
        say "    $command"
        exit 2
    fi
}

# need NAME...: installs those that are missing.
need() {
    local name manager missing='' packages=''
    for name; do is_present "$name" || missing+=" $name"; done
    [ -n "$missing" ] || return 0
    for manager in apt-get dnf pacman brew ''; do has "$manager" && break; done
    if [ -z "$manager" ]; then
        say "Missing:$missing. Found none of apt, dnf, pacman and brew: install them, then run this again."
        exit 2
    fi
    for name in $missing; do packages+=" $(package_for "$manager" "$name")"; done
    install_packages "$manager" "${packages# }"
}

need_rust() {
    # rustup changes the PATH of new shells only.
    has cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    if ! has cargo; then
        say "Rust is missing. Run this, then try again:"
        say "    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh"
        exit 2
    fi
}
