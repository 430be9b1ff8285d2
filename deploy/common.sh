# What install.sh and uninstall.sh share.
# shellcheck shell=bash disable=SC2034

readonly prefix=/opt/genius
readonly current=$prefix/current
readonly command=/usr/local/bin/genius
readonly unit=/etc/systemd/system/genius.service
readonly settings=/etc/genius/genius.toml
readonly state=/var/lib/genius
readonly boot=/boot/firmware

say() { printf '* %s\n' "$*"; }

die() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 1
}

# Goes on only as root, and only one script at a time.
begin() {
    ((EUID == 0)) || die "this needs root. Run: sudo $0"
    exec 9>/run/genius-install.lock
    flock --nonblock 9 || die "another install or uninstall is running. Wait for it to end."
    # Whatever root's own umask is, the service must be able to read its files.
    umask 022
}
