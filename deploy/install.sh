#!/bin/bash
# Installs or upgrades the box. docs/install.md lists all that it changes.
set -euo pipefail

deploy=$(dirname "$(realpath "$0")")
checkout=$(dirname "$deploy")
# shellcheck source=deploy/common.sh
source "$deploy/common.sh"
# In /run, so that a second install before the reboot still asks for one.
readonly reboot_due=/run/genius-reboot-due

usage() {
    cat <<END
Usage: sudo $0 [--serial] [--bluetooth]

Install Genius on Raspberry Pi OS, or upgrade it and keep its settings and records.

  --serial     also play from a serial monitor on GPIO14/15 (turns off the serial console)
  --bluetooth  also play from a phone over Bluetooth LE

Both are written to $settings, so an upgrade need not repeat them.
END
}

serial=false
bluetooth=false
for option; do
    case $option in
    --serial) serial=true ;;
    --bluetooth) bluetooth=true ;;
    -h | --help) usage && exit ;;
    *) die "there is no option $option. See --help." ;;
    esac
done

check_system() {
    [[ -f $boot/config.txt ]] ||
        die "$boot/config.txt is missing. This needs Raspberry Pi OS, Bookworm or later."
    [[ $(findmnt --noheadings --output FSTYPE /) != overlay ]] ||
        die "the read-only overlay is on, so a reboot would undo this. Turn it off in raspi-config."
}

# The real file changes only once the new version has accepted this copy.
draft_settings() {
    if [[ -e $settings ]]; then cp "$settings" "$draft"; else cp "$deploy/genius.toml" "$draft"; fi
    if $serial && [[ -z $(setting serial.port) ]]; then setting serial.port '"auto"'; fi
    if $bluetooth; then setting bluetooth.enabled true; fi
    bluetooth=$(setting bluetooth.enabled)
    [[ $bluetooth == true ]] || bluetooth=false
}

setting() { python3 "$deploy/setting.py" "$draft" "$@" || die "mend $settings and run this again."; }

install_packages() {
    # PyPI has no wheels of lgpio and systemd-python for every Python that a Pi may have.
    local wanted=(python3-venv python3-pip python3-lgpio python3-systemd) missing=() package
    # On 32 bits it has none of gpiod and msgspec either, so pip may have to compile them.
    if [[ $(getconf LONG_BIT) == 32 ]]; then wanted+=(gcc libc6-dev python3-dev); fi
    if $bluetooth; then wanted+=(bluez rfkill); fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query --show -f '${db:Status-Status}' "$package" 2>&1) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing from apt: ${missing[*]}"
    apt-get -qq update
    # A new card is often busy with its first automatic update.
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
        install --no-install-recommends "${missing[@]}" >/dev/null
}

# Each version has a venv of its own, so the old one plays on until the new one is whole.
build_release() {
    local project=$checkout
    if $bluetooth; then project+='[bluetooth]'; fi
    say "Building in $release. This can take some minutes."
    python3 -m venv --system-site-packages --without-pip "$release"
    # A Zero 2 W has 512 MB: /tmp may be in RAM, and compiling dbus-fast's optional C takes a lot.
    TMPDIR=$work SKIP_CYTHON=1 "$release/bin/python" -m pip install --quiet --no-cache-dir \
        --disable-pip-version-check --no-warn-conflicts \
        --constraint "$checkout/requirements.lock" "$project"
    data=$("$release/bin/python" -I "$deploy/data_files.py" "$draft") ||
        die "the new version cannot start with $settings."
}

add_users() {
    if ! getent passwd genius >/dev/null; then
        useradd --system --user-group --home-dir "$state" --shell /usr/sbin/nologin genius
        say "Made the user genius, which runs the service."
    fi
    local owner=${SUDO_USER:-root} group
    [[ $owner != root ]] || return 0
    # The first is for the admin commands, the others for doctor and selftest.
    for group in genius gpio i2c; do
        if [[ " $(id --name --groups "$owner") " != *" $group "* ]]; then
            usermod --append --groups "$group" "$owner"
            say "Added $owner to the group $group. That counts from the next login."
        fi
    done
}

# Notes the files as they are now, missing ones too, for roll_back.
remember() {
    local file
    for file; do
        # Bookworm's cp fails when given both --parents and --archive.
        mkdir -p "$work${file%/*}"
        if [[ -e $file ]]; then cp --archive "$file" "$work$file"; fi
        remembered+=("$file")
    done
}

roll_back() {
    systemctl stop genius
    local file
    for file in "${remembered[@]}"; do
        if [[ -e $work$file ]]; then
            cp --archive --remove-destination --no-target-directory "$work$file" "$file"
        else
            rm -f "$file"
        fi
    done
    sync
    systemctl daemon-reload
    systemctl start genius
}

switch_release() {
    if $upgrade; then
        must_roll_back=true
        systemctl stop genius
        # A new version migrates the database as it starts, and the old one could not read that.
        local files
        mapfile -t files <<<"$data"
        remember "$current" "$unit" "$settings" "$state/last-good.toml" "${files[@]}"
    fi
    if ! cmp --silent "$draft" "$settings"; then
        mkdir -p "${settings%/*}"
        cat "$draft" >"$settings"
        say "Wrote $settings."
    fi
    install --mode 644 "$checkout/systemd/genius.service" "$unit"
    # After a power cut the link must not lead to files that never reached the card.
    sync
    ln --symbolic --force --no-dereference "$release" "$current"
    ln --symbolic --force "$current/bin/genius" "$command"
    systemctl enable --quiet genius
}

# Whether the service gets ready and is still the same process a little later.
starts() {
    systemctl start genius 2>/dev/null || return
    local first
    first=$(systemctl show --property MainPID genius)
    sleep 3
    systemctl is-active --quiet genius && [[ $(systemctl show --property MainPID genius) == "$first" ]]
}

set_bluez() {
    local conf=/etc/bluetooth/main.conf section=$1 key=$2 line="$2 = $3"
    if ! grep -qx "$line" "$conf"; then
        sed -i -e "/^$key\b/d" -e "/^\[$section\]/a $line" "$conf"
        systemctl try-restart bluetooth
        say "Set $line in $conf."
    fi
}

set_up_bluetooth() {
    # Otherwise BlueZ explores each phone that connects, and an iPhone then asks to pair.
    set_bluez General ReverseServiceDiscovery false
    # Bookworm's BlueZ offers three ATT channels, and over those a client fails with ATT error 14.
    set_bluez GATT Channels 1
    # Trixie starts with the radio blocked. systemd keeps this across boots.
    rfkill unblock bluetooth
    systemctl enable --quiet --now bluetooth
    say "Bluetooth is on."
}

set_up_boot() {
    local changes
    changes=$("$current/bin/python" -I "$deploy/boot_files.py" "$boot" "$settings")
    if [[ $changes ]]; then
        echo "$changes"
        touch "$reboot_due"
    fi
}

clean_up() {
    local status=$?
    # This also runs after Ctrl-C or a dropped SSH connection, and must reach its end.
    set +e
    trap '' HUP INT PIPE TERM
    if $must_roll_back; then roll_back; fi
    find "$prefix" -mindepth 1 -maxdepth 1 -type d ! -path "$(readlink "$current")" -exec rm -rf {} +
    if ((status)) && $upgrade && [[ ! -d $release ]]; then
        echo "The upgrade failed. The box keeps its old version, settings and records." >&2
    fi
}

begin
check_system
if [[ -e $current ]]; then upgrade=true; else upgrade=false; fi
must_roll_back=false
remembered=()
mkdir -p "$prefix"
release=$(mktemp --dry-run "$prefix/venv-XXXXXX")
work=$(mktemp --directory "$prefix/work-XXXXXX")
draft=$work/genius.toml
trap clean_up EXIT

draft_settings
install_packages
build_release
add_users
switch_release
if starts; then
    running=true
    must_roll_back=false
else
    running=false
    journalctl --unit genius --lines 15 --output cat --no-pager >&2
    # A first install stays in place, so that `genius doctor` can say what is wrong.
    if $upgrade; then die "the new version does not start."; fi
fi
if $bluetooth; then set_up_bluetooth; fi
set_up_boot
sync
say "Installed $("$command" --version). It starts at every boot."

if [[ -e $reboot_due ]]; then
    echo "Reboot to finish: sudo reboot"
else
    echo "No reboot is needed."
fi
$running || die "the service does not start yet. Run: genius doctor"
